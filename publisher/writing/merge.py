"""The set text and the painted grids into one PDF, with pikepdf."""

import re
from contextlib import ExitStack
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf

from publisher.document.model import PdfOptions as PdfOptions
from publisher.errors import BitpressError
from publisher.writing.paint import paint
from publisher.writing.typeset import Page, Part

# WeasyPrint writes one operator a line, and its strings in hex.
_RGB = re.compile(rb"^([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)$", re.MULTILINE)


def merge(parts: list[Part], options: PdfOptions) -> bytes:
    pages = [page for part in parts for page in part.pages]
    with ExitStack() as stack:
        pdf = stack.enter_context(Pdf.new())
        for index, part in enumerate(parts):
            source = stack.enter_context(Pdf.open(BytesIO(part.pdf)))
            _label_fonts(source, part, index)
            _to_grey(source, options.grey)
            pdf.pages.extend(source.pages)
            for target in pdf.pages[-len(part.pages) :]:
                _set_boxes(target, part.frame.bleed)
        painted = paint((page.width, page.height, page.placed) for page in pages)
        overlays = stack.enter_context(Pdf.open(BytesIO(painted)))
        for target, overlay, page in zip(pdf.pages, overlays.pages, pages, strict=True):
            if page.placed:
                _lay_over(pdf, target, overlay)
        if options.links:
            _add_links(pdf, pages)
        if options.booklet:
            _impose(pdf)
        if options.title is not None:
            pdf.docinfo["/Title"] = options.title
            if options.author:
                pdf.docinfo["/Author"] = options.author
            pdf.Root.Lang = options.lang
            pdf.Root.ViewerPreferences = Dictionary(
                DisplayDocTitle=True, PrintScaling=Name("/None")
            )
        file = BytesIO()
        pdf.save(file, deterministic_id=True, min_version="1.6")
    return file.getvalue()


def _label_fonts(source: Pdf, part: Part, index: int) -> None:
    """Refuse a font of the machine's, and give each part's subsets names of their own."""
    declared = tuple(family.strip().replace(" ", "-") for family in part.families)
    mark = "".join(chr(ord("A") + index // 26**place % 26) for place in range(2))
    for held in source.objects:
        for key in ("/BaseFont", "/FontName"):
            if isinstance(held, Dictionary) and key in held:
                subset, _, family = str(held[key]).partition("+")
                if not family.startswith(declared):
                    raise BitpressError(
                        f"Some text would be set in {family}, a font of this machine. Name only "
                        "fonts that the layout declares with @font-face and that have its letters."
                    )
                held[key] = Name(f"{subset[:-2]}{mark}+{family}")


def _to_grey(source: Pdf, colours_too: bool) -> None:
    """CSS black is RGB, which a press would separate into four inks."""

    def grey(match: re.Match[bytes]) -> bytes:
        red, green, blue = map(float, match.groups()[:3])
        if not (colours_too or red == green == blue):
            return match[0]
        level = 0.299 * red + 0.587 * green + 0.114 * blue
        return b"%.4g %s" % (level, b"g" if match[4] == b"rg" else b"G")

    forms = [
        o for o in source.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form"
    ]
    for stream in [page.Contents for page in source.pages] + forms:
        stream.write(b"q\n" + _RGB.sub(grey, stream.read_bytes()) + b"\nQ")


def _set_boxes(page: pikepdf.Page, bleed: float) -> None:
    _, _, width, height = map(float, page.mediabox)
    page.obj.BleedBox = Array([0, 0, width, height])
    page.obj.TrimBox = Array([bleed, bleed, width - bleed, height - bleed])


def _lay_over(pdf: Pdf, target: pikepdf.Page, overlay: pikepdf.Page) -> None:
    """Not add_overlay, which picks random names and writes into resources that pages share."""
    resources = Dictionary(dict(target.Resources.items()))
    resources.XObject = Dictionary(dict(resources.get("/XObject", Dictionary()).items()))
    resources.XObject.Grids = pdf.copy_foreign(overlay.as_form_xobject())
    target.obj.Resources = resources
    target.contents_add(b"\n/Grids Do\n")


def _add_links(pdf: Pdf, pages: list[Page]) -> None:
    targets = list(pdf.pages)
    with pdf.open_outline() as outline:
        for index, page in enumerate(pages):
            outline.root.extend(pikepdf.OutlineItem(label, index) for label in page.bookmarks)
            links = [
                Dictionary(
                    Type=Name.Annot,
                    Subtype=Name.Link,
                    Rect=Array(list(box)),
                    Border=Array([0, 0, 0]),
                    Dest=Array([targets[number - 1].obj, Name.Fit]),
                )
                for number, box in page.links
                if 1 <= number <= len(pages)
            ]
            if links:
                targets[index].obj.Annots = Array([pdf.make_indirect(link) for link in links])


def booklet_sides(count: int) -> list[tuple[int, int]]:
    """The left and right page of each side of a folded booklet: (N, 1), (2, N-1), …"""
    return [(count + 1 - n, n) if n % 2 else (n, count + 1 - n) for n in range(1, count // 2 + 1)]


def _impose(pdf: Pdf) -> None:
    forms = [page.as_form_xobject() for page in pdf.pages]
    for form in forms:
        form.write(form.read_bytes())  # else it is read from its page, which is about to go
    _, _, width, height = map(float, pdf.pages[0].mediabox)
    del pdf.pages[:]
    for left, right in booklet_sides(len(forms)):
        side = pdf.add_blank_page(page_size=(2 * width, height))
        side.obj.Resources = Dictionary(XObject=Dictionary(L=forms[left - 1], R=forms[right - 1]))
        side.obj.Contents = pdf.make_stream(b"/L Do q 1 0 0 1 %.4f 0 cm /R Do Q" % width)
