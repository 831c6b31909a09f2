"""Grids among cells that have neither borders nor numbers to show where they end."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from itertools import groupby
from typing import NamedTuple

from publisher.logic.grid import MAX_SIDE
from publisher.messages import Option
from publisher.reading.grids import extent, looks, table
from publisher.reading.grids.arrange import Patch
from publisher.reading.grids.extent import WIDEST_GAP, CellRange
from publisher.reading.grids.headings import names_a_grid, stated_size
from publisher.reading.grids.marks import BLANKS, is_nearly_full, is_sound, known_marks, mark_of
from publisher.reading.grids.one_line import FEWEST_SQUARES
from publisher.reading.messages import Remark, either
from publisher.reading.pieces import Locate, RawGrid, ReadOptions
from publisher.reading.seen import Cell

FEWEST_MARKS = 3  # fewer are a note or a number, unless they are all that there is


class Area(NamedTuple):
    """Cells that are being searched. `left` has the texts that no grid has `taken`.

    Delimited text has no `sheet`. Unlike a sheet, it shows its empty outer cells.
    """

    rows: table.CellTexts
    row: Locate
    options: ReadOptions
    sheet: str | None
    left: dict[Cell, str]
    taken: Set[Cell] = frozenset()
    as_stored: Callable[[CellRange], CellRange] = lambda box: box  # with hidden rows and columns

    @classmethod
    def of(
        cls, rows: table.CellTexts, row: Locate, options: ReadOptions, sheet: str | None = None
    ) -> "Area":
        marks = looks.textless_marks(rows) if sheet is not None else set()
        cells = (((r, c), text) for r, line in enumerate(rows) for c, text in enumerate(line))
        left = {cell: text for cell, text in cells if text or cell in marks}
        return cls(rows, row, options, sheet, left)

    def without(self, patches: list[Patch], cells: Iterable[Cell] = ()) -> "Area":
        boxes = (CellRange(*map(int, patch[:4])) for patch in patches)
        taken = {*self.taken, *cells, *(cell for box in boxes for cell in box.cells())}
        return self._replace(
            left={k: v for k, v in self.left.items() if k not in taken}, taken=taken
        )

    def place(self, box: CellRange) -> str:
        return self.row(box.top) if self.sheet is None else f"{self.sheet}, {self.as_stored(box)}"

    def locate(self, box: CellRange) -> Locate:
        return lambda r: self.row(box.top + r)

    def texts(self, box: CellRange) -> list[list[str]]:
        texts = []
        for r in range(box.top, box.bottom):
            row = list(self.rows[r][box.left : box.right]) if r < len(self.rows) else []
            texts.append(row + [""] * (box.width - len(row)))
        return texts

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
        if not (text.strip() or grid.fault):
            continue  # its fills are decoration
        shows_edges = " " not in text or not BLANKS.isdisjoint(text) or is_nearly_full(grid)
        if grid.is_settled and "." in text:  # its dots are for cells without a fill
            shows_edges = False
        if not (shows_edges or grid.fault or max(box.width, box.height) > MAX_SIDE):
            box, grid = _widened(area, box, _extents(area, box, occupied))
        if damaged := _with_bad_square(area, CellRange.around(marks), box, grid, occupied):
            box, grid = damaged, area.grid(damaged)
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
    bands: list[list[Cell]] = []
    for _, group in groupby(marks, lambda cell: bisect_right(breaks, cell[0])):
        band = list(group)
        if bands and _are_one_grid(area, bands[-1], band, by_row):
            band = bands.pop() + band
        bands.append(band)
    parts = (part for band in bands for part in _carved(area, band))
    return (part for part in parts if _looks_like_grid(area, part))


def _are_one_grid(
    area: Area, upper: list[Cell], lower: list[Cell], by_row: dict[int, list[int]]
) -> bool:
    """Whether what parts these marks is no heading, but a word typed into a square."""
    gap = range(upper[-1][0] + 1, lower[0][0])
    if len(gap) > WIDEST_GAP + 1:
        return False
    words = [
        area.left[r, c] for r in gap for c in by_row.get(r, ()) if not mark_of(area.left[r, c])
    ]
    box = CellRange.around(upper + lower)
    is_thin = min(gap.start - box.top, box.bottom - gap.stop) < 4
    is_small = box.height <= box.width + (WIDEST_GAP if is_thin else 0)
    return len(words) == 1 and is_small and not names_a_grid(words[0])


def _with_bad_square(
    area: Area, marks: CellRange, box: CellRange, grid: RawGrid, occupied: Set[Cell]
) -> CellRange | None:
    """A square extent that takes in one text beside the marks, if that is likely a typing error."""
    if marks.is_even and marks.width == marks.height:
        return None
    is_usual = not grid.fault and (box.is_even or box.width == box.height)
    is_usual &= bool(area.sheet) or box.bottom <= len(area.rows)
    for wider in extent.widenings(marks):
        beside = occupied & set(wider.cells()) - set(marks.cells())
        strays = [cell for cell in beside if not mark_of(area.left.get(cell, "taken"))]
        if wider.width != wider.height or len(strays) != 1 or strays[0] not in area.left:
            continue
        text, is_above = area.left[strays[0]], strays[0][0] < marks.top
        is_number = is_above and text.rstrip(".)").isdigit() and bool(text.strip("01.)"))
        is_word = text[0] != "#" and len(text) > 2 and (is_above or area.sheet is not None)
        is_whole = marks == box and marks.width == marks.height
        if not (names_a_grid(text) or (is_usual and (is_number or is_word or is_whole))) and (
            area.sheet or (wider.bottom <= len(area.rows) and area.fields(wider) >= wider.right)
        ):
            return wider
    return None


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
        cures = either(Option("cells", str(area.as_stored(choice))) for choice in choices)
        text = (
            "An outer row or column of this grid may be empty, and nothing shows which. Put "
            "borders round it, or add " + cures + "."
        )
        return box, area.grid(box)._replace(fault=Remark(text, "unclear-edges"))
    (chosen,) = likely
    frame = _frame(area, box) if area.sheet is None else None
    if chosen == frame or (not frame and chosen == box and box.width == box.height and box.is_even):
        return chosen, area.grid(chosen)
    grid, cells = area.grid(chosen), str(area.as_stored(chosen))
    note = f"No borders show the grid's edges. It was read as the cells {cells}."
    return chosen, grid._replace(notes=(*grid.notes, Remark(note, "extent", cells=cells)))


def _extents(area: Area, box: CellRange, occupied: Set[Cell]) -> list[CellRange]:
    """Those that the neighbouring cells, a stated size and the file's own edges allow."""
    inside = set(box.cells())

    def is_free(wider: CellRange) -> bool:
        return occupied.isdisjoint(set(wider.cells()) - inside)

    found = list(filter(is_free, extent.widenings(box)))
    if area.sheet is None and (frame := _frame(area, box)) and is_free(frame):
        is_doubtful = _is_padded(area, frame) and not area.is_sound(frame)
        return [e for e in found if is_doubtful and area.is_sound(e)] or [frame]
    above = CellRange(box.top - 3, box.left - 2, box.top, box.right).cells()
    stated = [stated_size(area.left[cell]) for cell in above if cell in area.left]
    size = next(filter(None, [area.options.size, *reversed(stated)]), None)
    found = [e for e in found if size and {*size} == {e.width, e.height}] or found
    if area.sheet is None:
        shown = [e for e in found if e.bottom <= len(area.rows) and area.fields(e) >= e.right]
        filling = [e for e in shown if e.width == area.fields(e)]
        sound = [e for e in shown if _is_padded(area, e) and area.is_sound(e)]
        found = sound or [e for e in shown if e.is_even] or filling or found
    return found or [box]


def _is_padded(area: Area, box: CellRange) -> bool:
    """A sheet saved as CSV fills every line with empty fields, also those around a grid."""
    near = area.rows[max(box.top - 1, 0) : box.bottom + 1]
    return len(near) > box.height and len(set(map(len, near))) == 1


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
    text = (
        f"The row at {area.row(r)} has {len(rows[r])} fields, and the others have {usual}. "
        "Add or remove a separator there."
    )
    return Remark(text, "row-length", row=r - box.top + 1, count=len(rows[r]), usual=usual)
