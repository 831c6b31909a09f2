"""Grids among cells that have neither borders nor numbers to show where they end."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from typing import NamedTuple

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import extent, table
from publisher.reading.grids.arrange import Patch
from publisher.reading.grids.extent import WIDEST_GAP, CellRange
from publisher.reading.grids.headings import stated_size
from publisher.reading.grids.marks import BLANKS, is_sound, known_marks, mark_of
from publisher.reading.grids.one_line import FEWEST_SQUARES, is_nearly_full
from publisher.reading.messages import Message
from publisher.reading.pieces import Locate, RawGrid, ReadOptions
from publisher.reading.seen import Cell

FEWEST_MARKS = 3  # fewer are a note or a number, unless they are all that there is


class Area(NamedTuple):
    """Cells that are being searched. `left` has the texts that no grid has `taken`.

    Delimited text has no `sheet`. Unlike a sheet, it shows its empty outer cells.
    """

    rows: table.Texts
    row: Locate
    options: ReadOptions
    sheet: str | None
    left: dict[Cell, str]
    taken: Set[Cell] = frozenset()

    @classmethod
    def of(
        cls, rows: table.Texts, row: Locate, options: ReadOptions, sheet: str | None = None
    ) -> "Area":
        left = {(r, c): text for r, line in enumerate(rows) for c, text in enumerate(line) if text}
        return cls(rows, row, options, sheet, left)

    def without(self, patches: list[Patch], cells: Iterable[Cell] = ()) -> "Area":
        boxes = (CellRange(*map(int, patch[:4])) for patch in patches)
        taken = {*self.taken, *cells, *(cell for box in boxes for cell in box.cells())}
        return self._replace(
            left={k: v for k, v in self.left.items() if k not in taken}, taken=taken
        )

    def place(self, box: CellRange) -> str:
        return self.row(box.top) if self.sheet is None else f"{self.sheet}, {box}"

    def locate(self, box: CellRange) -> Locate:
        return lambda r: self.row(box.top + r)

    def texts(self, box: CellRange) -> list[list[str]]:
        columns = range(box.left, box.right)
        return [[self.left.get((r, c), "") for c in columns] for r in range(box.top, box.bottom)]

    def grid(self, box: CellRange) -> RawGrid:
        return table.as_grid(self.texts(box), self.place(box), self.locate(box))

    def is_sound(self, box: CellRange) -> bool:
        return is_sound(self.grid(box).rows, self.options)

    def fields(self, box: CellRange) -> int:
        return min(map(len, self.rows[box.top : box.bottom]))


def grids(area: Area) -> Iterator[Patch]:
    occupied = {*area.left, *area.taken}
    for marks in _clusters(area):
        box = _without_number(area, marks)
        grid = area.grid(box)
        text = "".join(grid.rows)
        shows_edges = " " not in text or not BLANKS.isdisjoint(text) or is_nearly_full(grid)
        if not (shows_edges or grid.fault or max(box.width, box.height) > MAX_SIDE):
            box, grid = _widened(area, box, _extents(area, box, occupied))
        if area.sheet is None:
            grid = grid._replace(fault=_ragged(area, box) or grid.fault)
        occupied.update(box.cells())
        yield Patch(*box, [grid])


def _clusters(area: Area) -> Iterator[list[Cell]]:
    """The marks of each grid."""
    by_row: dict[int, list[int]] = defaultdict(list)
    for r, c in area.left:
        by_row[r].append(c)
    marks: list[Cell] = []
    breaks = [r for r, row in enumerate(area.rows) if area.sheet is None and len(row) < 2]
    rightmost = max((c for (_, c), text in area.left.items() if mark_of(text)), default=0)
    for r, columns in by_row.items():
        if not _is_heading(area, r, columns, bool(marks) and marks[-1][0] == r - 1):
            marks += ((r, c) for c in columns if mark_of(area.left[r, c]))
        elif columns[0] <= rightmost:
            breaks.append(r)
    breaks.sort()
    for _, band in groupby(marks, lambda cell: bisect_right(breaks, cell[0])):
        yield from (part for part in _carved(area, list(band)) if _looks_like_grid(area, part))


def _carved(area: Area, marks: list[Cell]) -> list[list[Cell]]:
    """A sound puzzle stays whole, unless each of its parts is sound by itself."""
    parts, box = extent.carve(marks), CellRange.around(marks)
    if len(parts) == 1 or max(box.width, box.height) > MAX_SIDE or not area.is_sound(box):
        return parts
    extents = (extent.widenings(CellRange.around(part)) for part in parts)
    return parts if all(any(map(area.is_sound, boxes)) for boxes in extents) else [marks]


def _is_heading(area: Area, r: int, columns: list[int], follows_marks: bool) -> bool:
    """Whether a row holds words, a size, or a number after a word, and no squares."""
    texts, known = [area.left[r, c] for c in columns], known_marks(area.options)
    if area.sheet is None and len(area.rows[r]) == 1:
        return True
    if follows_marks and max(map(len, texts)) <= 2:
        return False
    is_size = len(texts) <= 2 and all(text.isdigit() and text not in known for text in texts)
    labels = [area.left.get((r, c - 1), "") for c in columns if mark_of(area.left[r, c])]
    return is_size or (len(labels) <= 2 and all(len(t) > 2 and not mark_of(t) for t in labels))


def _looks_like_grid(area: Area, marks: list[Cell]) -> bool:
    known = sum(mark_of(area.left[cell]) in known_marks(area.options) for cell in marks)
    box = CellRange.around(marks)
    if area.sheet is None and known == len(area.left):
        return True
    if min(box.width, box.height) == 1:
        return known == box.width >= FEWEST_SQUARES
    is_large = min(box.width, box.height) >= 4
    beside = ((r, c) for r in range(box.top, box.bottom) for c in (box.left - 1, box.right))
    is_part_of_a_list = 2 * sum(cell in area.left for cell in beside) > box.height
    return is_large or (2 * known >= len(marks) >= FEWEST_MARKS and not is_part_of_a_list)


def _without_number(area: Area, marks: list[Cell]) -> CellRange:
    """A lone digit above the corner of a whole square grid is the puzzle's number."""
    box = CellRange.around(marks)
    rest = [cell for cell in marks if cell != (box.top, box.left)]
    if not rest or area.left.get((box.top, box.left), "0") not in "123456789":
        return box
    below = CellRange.around(rest)
    is_whole = below.top > box.top and below.is_even and below.height == box.width
    return below if is_whole and not area.is_sound(box) else box


def _widened(area: Area, box: CellRange, extents: list[CellRange]) -> tuple[CellRange, RawGrid]:
    """The grid's true extent, though outer rows or columns of it may be empty."""
    likely = extents if len(extents) == 1 else list(filter(area.is_sound, extents))
    if box in extents and box.is_even:  # as most grids are, so it takes a sound rival to doubt it
        is_plain = box.width == box.height and box in likely
        likely = [box] if is_plain else list(dict.fromkeys([box, *likely]))
    if len(likely) != 1:
        choices = sorted(likely or extents, key=lambda choice: not choice.is_even)
        return box, area.grid(box)._replace(
            fault="An outer row or column of this grid may be empty, and nothing shows which. "
            f"Put borders round it, or add {' or '.join(f'--cells {c}' for c in choices)}."
        )
    (chosen,) = likely
    if area.sheet is None or (chosen == box and box.width == box.height and box.is_even):
        return chosen, area.grid(chosen)
    note = f"No borders show the grid's edges. It was read as the cells {chosen}."
    return chosen, area.grid(chosen)._replace(notes=(Message(note, "extent", cells=str(chosen)),))


def _extents(area: Area, box: CellRange, occupied: Set[Cell]) -> list[CellRange]:
    """Those that the neighbouring cells, a stated size and the file's own edges allow."""
    inside = set(box.cells())

    def is_free(wider: CellRange) -> bool:
        return occupied.isdisjoint(set(wider.cells()) - inside)

    if area.sheet is None and (frame := _frame(area, box)) and is_free(frame):
        return [frame]
    found = list(filter(is_free, extent.widenings(box)))
    above = CellRange(box.top - 3, box.left - 2, box.top, box.right).cells()
    stated = [stated_size(area.left[cell]) for cell in above if cell in area.left]
    size = next(filter(None, [area.options.size, *reversed(stated)]), None)
    found = [e for e in found if size and {*size} == {e.width, e.height}] or found
    if area.sheet is None:
        shown = [e for e in found if e.bottom <= len(area.rows) and area.fields(e) >= e.right]
        filling = [e for e in shown if e.width == area.fields(e)]
        found = [e for e in shown if e.is_even] or filling or found
    return found or [box]


def _frame(area: Area, box: CellRange) -> CellRange | None:
    """All the fields of a grid's lines and of the empty ones beside them, if that is a grid."""
    top, bottom, fields = box.top, box.bottom, area.fields(box)
    empty = [""] * fields
    while top and area.rows[top - 1] == empty and box.top - top <= MAX_SIDE:
        top -= 1
    while area.rows[bottom : bottom + 1] == [empty] and bottom - box.bottom <= MAX_SIDE:
        bottom += 1
    frame = CellRange(top, 0, bottom, fields)
    hidden = max(frame.width - box.width, frame.height - box.height)
    if box.is_even and box.width == box.height:
        # A spreadsheet saves the empty cells before a grid, and never those after it.
        is_grid = frame.width == frame.height and (frame.bottom, fields) != box[2:]
    else:
        is_grid = frame.width == frame.height or (frame.is_even and hidden <= WIDEST_GAP)
    return frame if is_grid and fields >= box.right and hidden <= WIDEST_GAP + 1 else None


def _ragged(area: Area, box: CellRange) -> str | None:
    """A lost separator shifts the rest of its row. Some writers drop all those at the end."""
    rows = {r: area.rows[r] for r in range(box.top, min(box.bottom, len(area.rows)))}
    lengths = Counter(map(len, rows.values()))
    if len(lengths) == 1 or not any(row and not row[-1] for row in rows.values()):
        return None
    usual = lengths.most_common(1)[0][0]
    r = next(r for r, row in rows.items() if len(row) != usual)
    return (
        f"The row at {area.row(r)} has {len(rows[r])} fields, and the others have {usual}. "
        "Add or remove a separator there."
    )
