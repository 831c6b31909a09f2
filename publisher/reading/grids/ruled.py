"""A ruled table on a printed page, from its lines to the text of its cells."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import TypeVar

from publisher.reading.files.visible import BLACK, WHITE, cell_text
from publisher.reading.grids import looks, on_lines, pictured, records, ruling, signs, table
from publisher.reading.grids.arrange import Patch, lines_of, middle, phrases
from publisher.reading.grids.headings import is_numbered, names_a_grid
from publisher.reading.grids.marks import is_sound, known_marks, mark_of
from publisher.reading.grids.on_lines import is_coloured, is_shown
from publisher.reading.grids.ruling import RuledLines
from publisher.reading.messages import Remark
from publisher.reading.pieces import NO_OPTIONS, GridSize, Piece, RawGrid, ReadOptions, Unjudged
from publisher.reading.seen import (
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


Thing = TypeVar("Thing", Glyph, Graphic)


@dataclass(eq=False)
class RuledTable:
    """A table, or as much of it as one page holds. `page_ends` joins it to the rest.

    `places` and `heights` have one item for each row. `title` is the first row's text, read across
    its columns. `glyphs` are kept by page, in case the table is no grid and they are words.
    """

    lattice: RuledLines
    rows: list[list[str]]
    places: list[str]
    heights: list[float]
    signs: dict[Cell, str]
    title: str
    glyphs: dict[str, list[Glyph]]
    drawn: RawGrid | Unjudged | None = None  # if its symbols had to be read as a picture

    @property
    def patch(self) -> Patch:
        """As it is drawn: a lattice with gaps reaches half a gap further."""
        xs, ys, (across, down) = self.lattice
        x, y = across / 2, down / 2
        return Patch(ys[0] + y, xs[0] + x, ys[-1] - y, xs[-1] - x, [])

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def shape(self) -> GridSize:
        """Without a title, or the numbers of rows and columns."""
        rows = [row for row in self.rows[bool(self.title) :] if not table.numbers_columns(row)]
        return len(table.without_row_numbers(rows)[0]) if rows else self.width, len(rows)

    @property
    def holds_marks(self) -> bool:
        """Whether it holds marks rather than words. A title may be all that fits on a page."""
        if self.title and len(self.rows) == 1:
            return self.width >= 4 and is_numbered(self.title) and "/" not in self.title
        filled = [mark_of(cell) for row in self.rows[bool(self.title) :] for cell in row if cell]
        return 2 * filled.count(None) <= len(filled)

    def joined(self, other: "RuledTable", at: Cell, rows: list[list[str]]) -> "RuledTable":
        """The whole of a table that was cut. `at` is where the other part's first cell lies."""
        moved = {(r + 2 * at[0], c + 2 * at[1]): mark for (r, c), mark in other.signs.items()}
        drawn = unreadable(self.places[0]) if self.drawn or other.drawn else None
        signs, glyphs = self.signs | moved, self.glyphs | other.glyphs
        return replace(self, rows=rows, signs=signs, glyphs=glyphs, drawn=drawn)


def lattices(graphics: list[Graphic]) -> Iterator[RuledLines]:
    """White on a white page draws no line."""
    if len(graphics) > MAX_GRAPHICS:
        graphics = []
    grounds = [each for each in graphics if is_coloured(each) and min(each.size) > 40][:50]

    def shows(graphic: Graphic) -> bool:
        x, y = middle(graphic)
        on_a_ground = (g.left < x < g.right and g.top < y < g.bottom for g in grounds)
        return graphic.is_stroked or is_coloured(graphic) or any(on_a_ground)

    shown = filter(shows, graphics)
    return ruling.lattices(line for graphic in shown for line in graphic.lines)


def within(lattice: RuledLines, things: list[Thing], margin: float = 0) -> list[Thing]:
    """Those that have their middle in it, or at most `margin` above or below."""
    left, right = 2 * lattice.xs[0], 2 * lattice.xs[-1]
    top, bottom = 2 * (lattice.ys[0] - margin), 2 * (lattice.ys[-1] + margin)
    return [
        g for g in things if top < g.top + g.bottom < bottom and left < g.left + g.right < right
    ]


def tables(page: PrintedPage) -> Iterator[RuledTable]:
    """The smaller first, since a grid may lie inside a table that lays out the page."""
    taken: list[RuledLines] = []
    for found in sorted(lattices(page.graphics), key=lambda each: each.xs[-1] - each.xs[0]):
        if any(found.holds(other.xs[1], other.ys[0] + 1) for other in taken):
            continue
        lattice = _without_side_margins(ruling.with_gaps(found), page.glyphs)
        if len(lattice.xs) > 4 or (len(lattice.xs) > 2 and len(lattice.xs) == len(lattice.ys)):
            taken.append(lattice)
        yield table_in(lattice, page)


def _without_side_margins(lattice: RuledLines, glyphs: list[Glyph]) -> RuledLines:
    xs, widths = lattice.xs, [b - a for a, b in pairwise(lattice.xs)]
    marks = [middle(p)[0] for p in phrases(within(lattice, glyphs), 3) if len(p.text) == 1]
    start, stop = ruling.regular_part(widths, lambda c: any(xs[c] < x < xs[c + 1] for x in marks))
    return lattice._replace(xs=xs[start : stop + 1])


def without_margin_rows(found: RuledTable) -> RuledTable:
    def has_mark(r: int) -> bool:
        return any(found.rows[r]) if found.title else 1 in map(len, found.rows[r])

    kept = slice(*ruling.regular_part(found.heights, has_mark))
    moved = {(r - 2 * kept.start, c): mark for (r, c), mark in found.signs.items()}
    rows, places, heights = found.rows[kept], found.places[kept], found.heights[kept]
    return replace(found, rows=rows, places=places, heights=heights, signs=moved)


def table_in(lattice: RuledLines, page: PrintedPage) -> RuledTable:
    own = _own_glyphs(lattice, page.glyphs)
    marks, glyphs, graphics = on_lines.find(
        lattice, own, within(lattice, page.graphics, ruling.NEAR)
    )
    used = {lattice.cell_at(*middle(glyph)) for glyph in glyphs if glyph.text.strip()}
    shapes = [graphic for graphic in graphics if _is_symbol(graphic, lattice, used)]
    circles = [] if used else _circles(shapes)
    rows = _cells(lattice, circles or glyphs, {} if shapes else _fills(lattice, used, page))
    heights = [b - a for a, b in pairwise(lattice.ys)]
    turns = next((g.turns for g in glyphs if not g.look.left_out), shapes[0].turns if shapes else 0)
    for _ in range(turns):  # answers are often upside down
        marks = {(c, 2 * len(rows) - 2 - r): mark for (r, c), mark in marks.items()}
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]
        heights = [1.0] * len(rows)
    places, title = [page.place] * len(rows), _title(lattice, own)
    found = RuledTable(lattice, rows, places, heights, marks, title, {page.place: own})
    if shapes and not circles and _may_be_grid(found):
        found.drawn = _in_shapes(found, page, turns)
    return found


def _own_glyphs(lattice: RuledLines, glyphs: list[Glyph]) -> list[Glyph]:
    """Those in the table, and any line of signs on its top or bottom edge, where a page cut it."""
    half = lattice.gap[1] / 2
    top, bottom = lattice.ys[0] + half, lattice.ys[-1] - half
    above, inside, below = parts = [list[Glyph]() for _ in range(3)]
    for glyph in within(lattice, glyphs, max(half, ruling.NEAR)):
        parts[bisect((top, bottom), middle(glyph)[1])].append(glyph)
    edges = (
        e for e in (above, below) if all(g.text in signs.MEANING or g.text.isspace() for g in e)
    )
    return [*inside, *chain(*edges)]


def _title(lattice: RuledLines, glyphs: list[Glyph]) -> str:
    first = [g for g in glyphs if middle(g)[1] < lattice.ys[1] and not g.look.left_out]
    text = " ".join(phrase.text for phrase in phrases(first, 3))
    return text if re.search(r"[^\W\d_]{3}", text) else ""


def _may_be_grid(found: RuledTable) -> bool:
    """False for a form, a barcode, or a table that is too narrow."""
    pitches = [b - a for a, b in pairwise(found.lattice.xs)]
    if any(map(any, found.rows)):
        return found.width >= 4 or found.width == len(found.rows)
    return found.width >= 4 and min(pitches) >= max(SMALLEST_CELL, max(pitches) / 1.5)


def read(found: RuledTable, options: ReadOptions) -> list[Piece]:
    """A grid, or a puzzle for each row. Nothing if the table is neither."""
    if found.title and (listed := records.in_table(found.rows, found.places.__getitem__, options)):
        return listed
    if not _may_be_grid(found):
        return []
    rows, place, marks = found.rows, found.places[0], found.signs
    # A title in a merged first row is cut up by the columns beneath it.
    lacks_a_row = table.lacks_a_row(found.width, len(rows) - 1)
    if found.title and (names_a_grid(found.title) or not lacks_a_row):
        rows = [[found.title], *rows[1:]]
        marks = {(r - 2, c): mark for (r, c), mark in marks.items() if r > 0}
    pieces = table.read(rows, place, None, options) if looks.shows_something(rows) else None
    if found.drawn and pieces != []:
        return [found.drawn]
    if pieces is None:
        pieces = [table.empty(rows, place, is_puzzle=bool(marks))]
    if pieces and isinstance(grid := pieces[-1], RawGrid):
        is_whole = grid.shape == (found.width, sum(len(row) == found.width for row in rows))
        if marks:
            grid = signs.added_to(grid, marks) if is_whole else grid._replace(fault=signs.UNCLEAR)
        pieces[-1] = _with_page_note(grid, found)
    return pieces


def is_sound_grid(found: RuledTable, options: ReadOptions) -> bool:
    grids = (p for p in read(found, options) if isinstance(p, RawGrid) and not p.fault)
    return any(min(g.shape) >= 4 and is_sound(g.rows, options, g.signs) for g in grids)


def _with_page_note(grid: RawGrid, found: RuledTable) -> RawGrid:
    if len(found.glyphs) == 1:
        return grid
    last = list(found.glyphs)[-1]
    text = f"The grid runs on to {last}, and was read as one."
    return grid.with_notes(Remark(text, "runs-on", page=last.split()[-1]))


def _cells(lattice: RuledLines, glyphs: list[Glyph], fills: dict[Cell, Colour]) -> list[list[str]]:
    rows = [[""] * (len(lattice.xs) - 1) for _ in lattice.ys[1:]]
    for (r, c), fill in fills.items():
        rows[r][c] = cell_text([], Look(fill=fill))
    held: dict[Cell, list[Glyph]] = {}
    for glyph in glyphs:
        own = held.setdefault(lattice.cell_at(*middle(glyph)), [])
        if not any(_is_same(glyph, earlier) for earlier in own[-2:]):
            own.append(glyph)
    for (r, c), own in held.items():
        if marks := [glyph for glyph in own if not glyph.text.isspace()]:
            text = (
                _alone(marks[0].text, marks[0].look) if len(marks) == 1 else _of_several(own, marks)
            )
            if not _is_clear(marks[-1], lattice, r, c):  # two squares may be merged
                text = CellText(text, look_of(text)._replace(unknown="line"))
            rows[r][c] = text
    return rows


def _of_several(glyphs: list[Glyph], marks: list[Glyph]) -> str:
    """Words wrap at a space, and a grid anywhere, unless each of its rows has a line."""
    text = cell_text([Span(each.text, each.look) for each in marks], Look(fill=marks[-1].look.fill))
    if len(text) < 4:
        return text
    lines = [" ".join(run.text for run in line) for line in lines_of(phrases(glyphs, 3))]
    if not known_marks(NO_OPTIONS) | {"/"} >= set(text):
        return " ".join(lines)
    are_rows = "/" not in text and len(lines) >= 4 and len(set(map(len, lines))) == 1
    return ("\n" if are_rows else "").join(lines)


def _is_clear(glyph: Glyph, lattice: RuledLines, r: int, c: int) -> bool:
    (x, y), (xs, ys, _) = middle(glyph), lattice
    across, down = (glyph.right - glyph.left) / 4, (glyph.bottom - glyph.top) / 4
    is_inside = xs[c] + across < x < xs[c + 1] - across and ys[r] + down < y < ys[r + 1] - down
    return is_inside or bool(glyph.look.left_out)


def _in_shapes(found: RuledTable, page: PrintedPage, turns: int) -> RawGrid | Unjudged:
    """A grid whose symbols are drawn is read as a picture. No mark on its lines may be lost."""
    from PIL import ImageOps

    from publisher.reading.pictures.read import read_image

    xs, ys, _ = found.lattice
    pitch = min((xs[-1] - xs[0]) / (len(xs) - 1), (ys[-1] - ys[0]) / (len(ys) - 1))
    image = page.render((xs[0] - 2, ys[0] - 2, xs[-1] + 2, ys[-1] + 2), CELL_PIXELS / pitch)
    grids = read_image(ImageOps.expand(image.rotate(-90 * turns, expand=True), 24, "white"))
    piece = pictured.piece(grids[0], page.place) if len(grids) == 1 else unreadable(page.place)
    if not isinstance(piece, RawGrid) or piece.fault:
        return piece
    if sorted(piece.shape) != sorted((len(xs) - 1, len(ys) - 1)):
        return unreadable(page.place)
    return piece if len(piece.signs) >= len(found.signs) else signs.added_to(piece, found.signs)


def _circles(shapes: list[Graphic]) -> list[Glyph]:
    """Black and white circles of one size as characters, if the grid holds nothing else."""
    sizes = [side for each in shapes for side in each.size]
    marks = {None: "○", WHITE: "○", BLACK: "●"}
    if not shapes or max(sizes) - min(sizes) > 0.05 * max(sizes):
        return []
    if any(each.lines or each.image is not None or each.fill not in marks for each in shapes):
        return []
    return [Glyph(*each[:4], marks[each.fill], each.turns) for each in shapes]


def unreadable(place: str) -> RawGrid:
    text = (
        "The squares hold shapes or pictures that could not be read. Ask for the file that it "
        "was made from; for a PDF from Bitpress, that is the .manifest.json beside it."
    )
    return RawGrid(place, [], fault=Remark(text, "unreadable-picture"))


@lru_cache(maxsize=256)
def _alone(text: str, look: Look) -> str:
    return cell_text([Span(text, look)], Look(fill=look.fill))


def _is_same(one: Glyph, other: Glyph) -> bool:
    """False bold prints a character twice."""
    is_near = abs(one.left - other.left) + abs(one.top - other.top) < 1.5
    return is_near and (one.text, one.look.left_out) == (other.text, other.look.left_out)


def _fills(lattice: RuledLines, used: set[Cell], page: PrintedPage) -> dict[Cell, Colour]:
    """The colour in the middle of each empty square, from the page as it shows."""
    xs, ys = ([(a + b) / 2 for a, b in pairwise(lines)] for lines in lattice[:2])
    coloured = (
        (r, c)
        for each in page.graphics
        if is_coloured(each)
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
    """Whether it is drawn inside a square without text, and is not that square's tile or side."""
    x, y = middle(graphic)
    if not lattice.holds(x, y) or (cell := lattice.cell_at(x, y)) in used or not is_shown(graphic):
        return False
    (top, bottom), (left, right) = lattice.ys[cell[0] :][:2], lattice.xs[cell[1] :][:2]
    width, height = max(right - left - lattice.gap[0], 1), max(bottom - top - lattice.gap[1], 1)
    across, down = graphic.size[0] / width, graphic.size[1] / height
    rim = min(width / 2 - abs(x - (left + right) / 2), height / 2 - abs(y - (top + bottom) / 2))
    is_side = min(across, down) < 0.15 and rim < ruling.NEAR
    is_tile = len(graphic.lines) >= 3 and min(across, down) > 0.75
    is_cut_tile = across > 0.9 and (height < width / 2 or down < 0.25)
    return rim > 1.5 and 0.2 < max(across, down) < 1.1 and not (is_side or is_tile or is_cut_tile)
