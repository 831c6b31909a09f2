"""Links and bookmarks."""

from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Object, OutlineItem, Pdf

from publisher.document.measures import Box
from publisher.writing.page import Page, Placed


def add_bookmarks(pdf: Pdf, pages: Sequence[Page]) -> None:
    items = [OutlineItem(label, n) for n, page in enumerate(pages) for label in page.bookmarks]
    if items:
        with pdf.open_outline() as outline:
            outline.root.extend(items)


def add_links(pdf: Pdf, pages: Sequence[Page]) -> None:
    """For a file without tags. In one with tags, each link belongs to an element."""
    targets = [page.obj for page in pdf.pages]
    for target, page in zip(targets, pages, strict=True):
        for link in (*page.links, *filter(None, map(drawn_link, page.placed))):
            add_link(pdf, targets, target, *link)


def drawn_link(placed: Placed) -> tuple[int | str, Box] | None:
    target = getattr(placed.drawing, "link", None)
    return (target, placed.box) if target else None


def add_link(
    pdf: Pdf, pages: Sequence[Object], page: Object, target: int | str, box: Box
) -> Object | None:
    """`target` is a page's number or an address. None if there is no such page."""
    if isinstance(target, int) and not 1 <= target <= len(pages):
        return None
    source = "<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[{:.2f} {:.2f} {:.2f} {:.2f}]>>"
    link = pdf.make_indirect(Object.parse(source.format(*box).encode()))
    if isinstance(target, int):
        link.Dest = Array([pages[target - 1], Name.Fit])
    else:
        link.A = Dictionary(S=Name.URI, URI=target)
    if "/Annots" not in page:
        page.Annots = Array()
    page.Annots.append(link)
    return link
