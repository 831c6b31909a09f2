"""A ruled table on a printed page, from its lines to its squares."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from publisher.reading.files.visible import BLACK, WHITE, are_alike, cell_text
from publisher.reading.grids import looks, pictured, ruling, table
from publisher.reading.grids.arrange import middle, phrases
from publisher.reading.grids.headings import names_a_grid
from publisher.reading.grids.ruling import RuledLines
from publisher.reading.messages import Remark
from publisher.reading.pieces import Piece, RawGrid, ReadOptions, Unjudged
from publisher.reading.seen import (
    PLAIN,
    Cell,
    CellText,
    Colour,
    Glyph,
    Graphic,
    Look,
    PrintedPage,
    Span,
    look_of,
)

MAX_GRAPHICS = 50_000  # on a page: more are a drawing, and no grid
SMALLEST_CELL = 6.0  # points
CELL_PIXELS = 48  # the side of a square whose shapes are to be read


def lattices(graphics: list[Graphic]) -> Iterator[RuledLines]:
    """White on a white page draws no line."""
    if len(graphics) > MAX_GRAPHICS:
        graphics = []
    grounds = [
        g for g in graphics if _is_coloured(g) and min(g.right - g.left, g.bottom - g.top) > 40
    ]
    shown = (
        each
        for each in graphics
        if each.is_stroked
        or _is_coloured(each)
        or any(_covers(g, *middle(each)) for g in grounds[:50])
    )
    return ruling.lattices(line for graphic in shown for line in graphic.lines)


def within(lattice: RuledLines, glyphs: list[Glyph]) -> list[Glyph]:
    left, right, top, bottom = (2 * each[end] for each in lattice for end in (0, -1))
    return [
        g for g in glyphs if left < g.left + g.right < right and top < g.top + g.bottom < bottom
    ]


def read(
    lattice: RuledLines, glyphs: list[Glyph], page: PrintedPage, options: ReadOptions
) -> list[Piece]:
    """Nothing if the table is no grid."""
    width, height = len(lattice.xs) - 1, len(lattice.ys) - 1
    shown = [glyph for glyph in glyphs if glyph.text.strip() and not glyph.look.left_out]
    pitches = [b - a for a, b in pairwise(lattice.xs)]
    if shown and width < 4 and width != height:
        return []
    if not shown and (width < 4 or min(pitches) < max(SMALLEST_CELL, max(pitches) / 1.5)):
        return []  # a form or a barcode
    used = {_cell_at(lattice, *middle(glyph)) for glyph in glyphs if glyph.text.strip()}
    squares = cells(lattice, glyphs, _fills(lattice, used, page))
    # A title in a merged first row is cut up by the columns beneath it.
    first = phrases([glyph for glyph in shown if middle(glyph)[1] < lattice.ys[1]], 3)
    title = " ".join(phrase.text for phrase in first)
    if re.search(r"[^\W\d_]{3}", title) and (
        names_a_grid(title) or not table.lacks_a_row(width, height - 1)
    ):
        squares = [[title], *squares[1:]]
    found = (
        table.read(squares, page.place, None, options) if looks.shows_something(squares) else None
    )
    if found != [] and any(_is_symbol(graphic, lattice, used) for graphic in page.graphics):
        return [in_shapes(lattice, page)]
    if found is None:
        return [table.empty(squares, page.place, is_puzzle=height < 4)]  # or the end of a cut one
    return found


def cells(
    lattice: RuledLines, glyphs: list[Glyph], fills: dict[Cell, Colour] | None = None
) -> list[list[str]]:
    """The text of each cell, the right way up."""
    xs, ys = lattice
    rows = [[""] * (len(xs) - 1) for _ in ys[1:]]
    for (r, c), fill in (fills or {}).items():
        rows[r][c] = cell_text([], Look(fill=fill))
    held: dict[Cell, list[Glyph]] = {}
    for glyph in glyphs:
        left, top, right, bottom, text, _, _, look = glyph
        if text.isspace():
            continue
        x, y = (left + right) / 2, (top + bottom) / 2
        r, c = bisect(ys, y) - 1, bisect(xs, x) - 1
        if earlier := held.setdefault((r, c), []):
            if any(_is_same(glyph, each) for each in earlier):
                continue
            spans = [Span(each.text, each.look) for each in (*earlier, glyph)]
            text = cell_text(spans, Look(fill=look.fill))
        elif look != PLAIN:
            text = _alone(text, look)
        across, down = (right - left) / 4, (bottom - top) / 4
        is_clear = xs[c] + across < x < xs[c + 1] - across and ys[r] + down < y < ys[r + 1] - down
        if not (is_clear or look.left_out):  # two squares may be merged
            text = CellText(text, look_of(text)._replace(unknown="line"))
        rows[r][c] = text
        earlier.append(glyph)
    for _ in range(next((g.turns for g in glyphs if not g.look.left_out), 0)):
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]  # as answers often are
    return rows


def in_shapes(lattice: RuledLines, page: PrintedPage, turns: int = 0) -> RawGrid | Unjudged:
    """A grid whose symbols are drawn. Unless they are plain circles, it is read as a picture."""
    has_text = any(glyph.text.strip() for glyph in within(lattice, page.glyphs))
    if not has_text and (circles := _circles(lattice, page.graphics, turns)):
        return table.as_grid(cells(lattice, circles), page.place)
    from PIL import ImageOps

    from publisher.reading.pictures.read import read_image

    xs, ys = lattice
    pitch = min((xs[-1] - xs[0]) / (len(xs) - 1), (ys[-1] - ys[0]) / (len(ys) - 1))
    image = page.render((xs[0] - 2, ys[0] - 2, xs[-1] + 2, ys[-1] + 2), CELL_PIXELS / pitch)
    found = read_image(ImageOps.expand(image.rotate(-90 * turns, expand=True), 24, "white"))
    if len(found) != 1:
        return unreadable(page)
    piece = pictured.piece(found[0], page.place)
    if isinstance(piece, RawGrid) and not piece.fault:
        return (
            piece if sorted(piece.shape) == sorted((len(xs) - 1, len(ys) - 1)) else unreadable(page)
        )
    return piece


def _circles(lattice: RuledLines, graphics: list[Graphic], turns: int) -> list[Glyph]:
    """Black and white circles of one size as characters, if the grid holds nothing else."""
    shapes = [graphic for graphic in graphics if _is_symbol(graphic, lattice, set())]
    sizes = [side for each in shapes for side in (each.right - each.left, each.bottom - each.top)]
    signs = {None: "○", WHITE: "○", BLACK: "●"}
    if not shapes or max(sizes) - min(sizes) > 0.05 * max(sizes):
        return []
    if any(each.lines or each.image is not None or each.fill not in signs for each in shapes):
        return []
    return [Glyph(*each[:4], signs[each.fill], turns) for each in shapes]


def unreadable(page: PrintedPage) -> RawGrid:
    text = (
        "The squares hold shapes or pictures that could not be read. Ask for the file that it "
        "was made from; for a PDF from Bitpress, that is the .manifest.json beside it."
    )
    return RawGrid(page.place, [], fault=Remark(text, "unreadable-picture"))


@lru_cache(maxsize=256)
def _alone(text: str, look: Look) -> str:
    return cell_text([Span(text, look)], Look(fill=look.fill))


def _is_same(one: Glyph, other: Glyph) -> bool:
    """False bold prints a character twice."""
    is_near = abs(one.left - other.left) + abs(one.top - other.top) < 1.5
    return is_near and (one.text, one.look.left_out) == (other.text, other.look.left_out)


def _cell_at(lattice: RuledLines, x: float, y: float) -> Cell:
    return bisect(lattice.ys, y) - 1, bisect(lattice.xs, x) - 1


def _is_coloured(graphic: Graphic) -> bool:
    return graphic.fill is not None and not are_alike(graphic.fill, WHITE)


def _covers(graphic: Graphic, x: float, y: float) -> bool:
    return graphic.left < x < graphic.right and graphic.top < y < graphic.bottom


def _fills(lattice: RuledLines, used: set[Cell], page: PrintedPage) -> dict[Cell, Colour]:
    """The colour in the middle of each empty square, from the page as it shows."""
    xs, ys = ([(a + b) / 2 for a, b in pairwise(lines)] for lines in lattice)
    coloured = (
        (r, c)
        for each in page.graphics
        if _is_coloured(each)
        for r in range(bisect(ys, each.top), bisect(ys, each.bottom))
        for c in range(bisect(xs, each.left), bisect(xs, each.right))
    )
    if used.issuperset(coloured):
        return {}
    image = page.render(page.edges, 1)
    scale = image.width / page.edges[2]
    return {
        (r, c): image.getpixel((int(x * scale), int(y * scale)))
        for r, y in enumerate(ys)
        for c, x in enumerate(xs)
        if (r, c) not in used and 0 <= x * scale < image.width and 0 <= y * scale < image.height
    }


def _is_symbol(graphic: Graphic, lattice: RuledLines, used: set[Cell]) -> bool:
    """Whether it is drawn inside a square without text, and is not that square's tile or fill."""
    x, y = middle(graphic)
    if not lattice.holds(x, y) or (cell := _cell_at(lattice, x, y)) in used:
        return False
    (top, bottom), (left, right) = lattice.ys[cell[0] :][:2], lattice.xs[cell[1] :][:2]
    across, down = (
        (graphic.right - graphic.left) / (right - left),
        (graphic.bottom - graphic.top) / (bottom - top),
    )
    is_inside = (
        min(x - left, right - x, y - top, bottom - y) > 1.5 and 0.2 < max(across, down) < 1.1
    )
    is_tile = len(graphic.lines) >= 3 and min(across, down) > 0.75
    is_shown = graphic.is_stroked or graphic.image is not None or _is_coloured(graphic)
    return is_inside and is_shown and not is_tile
