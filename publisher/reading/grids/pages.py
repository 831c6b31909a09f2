"""The grids on printed pages: ruled, typed or scanned.

Each page is first taken apart by itself. Then headers and footers go, what a page's end cut is
joined, and only then are tables and lines of text read.
"""

from collections.abc import Iterable, Iterator

from publisher.reading.grids import (
    captions_below,
    margins,
    page_ends,
    page_sides,
    printed_text,
    ruled,
    scans,
    table,
    tagged,
)
from publisher.reading.grids.arrange import Patch, TextRun, arrange, middle, phrases
from publisher.reading.grids.captions_below import LINE_HEIGHT
from publisher.reading.grids.page import PageContent
from publisher.reading.grids.ruled import RuledTable
from publisher.reading.pieces import Piece, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Graphic, Passage, PrintedPage

WIDEST_SPACE = 6.0  # points


def read(printed: Iterable[PrintedPage], options: ReadOptions) -> list[Piece]:
    ours: list[Piece] = []
    pages: list[PageContent] = []
    gridless: set[int | None] = set()  # pictures that need no second look, such as a logo
    for page in printed:
        ours += tagged.read(page)
        content = _content(_untagged(page), gridless)
        if ours and not (content.tables or content.grids):
            content.words = []
        pages.append(content)
    margins.remove(pages)
    page_sides.join(pages, options)
    page_ends.join(pages, options)
    _read_tables(pages, options)
    captions_below.fetch_back(pages)
    others = printed_text.read(_arranged(pages, options), options)
    return _with_ours(ours, others) if ours else others


def _untagged(page: PrintedPage) -> PrintedPage:
    return page._replace(
        glyphs=[glyph for glyph in page.glyphs if not glyph.tag],
        graphics=[graphic for graphic in page.graphics if not graphic.tag],
    )


def _content(page: PrintedPage, gridless: set[int | None]) -> PageContent:
    tables = list(ruled.tables(page))
    pictures = scans.pictures(page) or ([] if tables else scans.outlined(page))
    pictured = _pictured(page, pictures, tables, gridless)
    tables = [t for t in tables if not any(each.holds(*middle(t.patch)) for each in pictured)]
    words, has_other = _words(page, tables, pictured), bool(pictures) and not pictured
    return PageContent(page.place, *page.edges[2:], words, tables, pictured, has_other)


def _pictured(
    page: PrintedPage, pictures: list[Graphic], tables: list[RuledTable], gridless: set[int | None]
) -> list[Patch]:
    """A ruled grid may lie on a picture, and is not read twice."""
    known = [t.patch for t in tables if t.drawn or (t.width >= 4 and any(map(any, t.rows)))]
    pictured: list[Patch] = []
    for picture in pictures:
        if picture.image is None or picture.image not in gridless:
            pictured += (found := list(scans.read(picture, page, known + pictured)))
            if not found:
                gridless.add(picture.image)
    return pictured


def _words(page: PrintedPage, tables: list[RuledTable], pictured: list[Patch]) -> list[TextRun]:
    taken = {id(glyph) for each in tables for glyph in each.glyphs[page.place]}
    outside = [glyph for glyph in page.glyphs if id(glyph) not in taken]
    if pictured:  # the hidden text of a scan is a program's guess at what the picture says
        shown = (glyph for glyph in outside if not glyph.look.left_out)
        outside = [g for g in shown if not any(patch.holds(*middle(g)) for patch in pictured)]
    grids = [*pictured, *(each.patch for each in tables)]
    return [
        w for w in phrases(outside, WIDEST_SPACE) if not any(_numbers_a_row(w, p) for p in grids)
    ]


def _numbers_a_row(phrase: TextRun, patch: Patch) -> bool:
    x, y = middle(phrase)
    beside = patch.top < y < patch.bottom and patch.left - 30 < x < patch.right + 30
    return beside and table.ordinal(phrase.text) is not None


def _arranged(pages: list[PageContent], options: ReadOptions) -> Iterator[Piece | Passage]:
    is_headed = False  # by the last line of the page before
    for page in pages:
        below = not is_headed and captions_below.are_used(page)
        is_headed = not below and captions_below.ends_with_caption(page)
        parts = arrange(
            page.grids, page.words, page.place_at, LINE_HEIGHT, below=below, is_printed=True
        )
        yield from (p for p in parts if page.grids or not printed_text.is_index(p, options))
        if page.has_other_picture:
            yield Unjudged(Skipped.PICTURE, page.place)


def _read_tables(pages: list[PageContent], options: ReadOptions) -> None:
    """The text of a table that holds no puzzle goes back among its page's words."""
    by_place = {page.place: page for page in pages}
    for page in pages:
        for found in page.tables:
            if pieces := ruled.read(ruled.without_margin_rows(found), options):
                page.grids.append(found.patch._replace(pieces=pieces))
            else:
                for place, glyphs in found.glyphs.items():
                    by_place[place].words += phrases(glyphs, WIDEST_SPACE)


def _with_ours(ours: list[Piece], others: list[Piece]) -> list[Piece]:
    grids = [piece for piece in ours if isinstance(piece, RawGrid)]
    numbers = [grid.number for grid in grids if not grid.is_answer]
    if len(set(numbers)) == len(numbers):  # a folded booklet has its pages out of order
        grids.sort(key=lambda grid: (grid.is_answer, grid.number))
    # A typesetter may have placed other grids beside ours.
    grids += (p for p in others if isinstance(p, RawGrid) and (p.fault or len(p.rows) >= 4))
    return [*grids, *(piece for piece in ours + others if isinstance(piece, Unjudged))]
