"""Where a grid ends, if neither borders nor numbers show it: its outer lines may be empty."""

from collections import Counter
from collections.abc import Iterator, Set

from publisher.logic.grid import MAX_SIDE
from publisher.messages import Option
from publisher.reading.grids import extent
from publisher.reading.grids.area import Area, InCells
from publisher.reading.grids.clusters import clusters
from publisher.reading.grids.extent import WIDEST_GAP, CellRange
from publisher.reading.grids.headings import names_a_grid, stated_size
from publisher.reading.grids.marks import BLANKS, is_nearly_full, mark_of
from publisher.reading.messages import Remark, either
from publisher.reading.pieces import RawGrid
from publisher.reading.seen import Cell


def grids(area: Area) -> Iterator[InCells]:
    occupied = {*area.left, *area.taken}
    for marks in clusters(area):
        box = _without_number(area, marks)
        grid = area.grid(box)
        text = grid.cells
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
        yield box, [grid]


def _with_bad_square(
    area: Area, marks: CellRange, box: CellRange, grid: RawGrid, occupied: Set[Cell]
) -> CellRange | None:
    """A square extent that takes in one text beside the marks, if that is likely a typing error.

    #REF!,,,        <- the only thing in the first row
    ,1,,0
    """
    if marks.is_even and marks.is_square:
        return None
    is_usual = not grid.fault and (box.is_even or box.is_square) and area.reaches(box.bottom)
    is_whole = marks == box and marks.is_square
    for wider in extent.widenings(marks):
        beside = occupied & set(wider.cells()) - set(marks.cells())
        strays = [cell for cell in beside if not mark_of(area.left.get(cell, "taken"))]
        if not wider.is_square or len(strays) != 1 or strays[0] not in area.left:
            continue
        text, is_above = area.left[strays[0]], strays[0][0] < marks.top
        is_caption = is_usual and (is_whole or _may_be_caption(text, is_above, area))
        if not (names_a_grid(text) or is_caption) and area.holds(wider):
            return wider
    return None


def _may_be_caption(text: str, is_above: bool, area: Area) -> bool:
    is_number = is_above and text.rstrip(".)").isdigit() and bool(text.strip("01.)"))
    return is_number or (text[0] != "#" and len(text) > 2 and (is_above or area.sheet is not None))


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
        is_plain = box.is_square and box in likely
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
    frame = _frame(area, box)
    grid, cells = area.grid(chosen), str(area.as_stored(chosen))
    if chosen == frame or (not frame and chosen == box and box.is_square and box.is_even):
        return chosen, grid
    note = f"No borders show the grid's edges. It was read as the cells {cells}."
    return chosen, grid.with_notes(Remark(note, "extent", cells=cells))


def _extents(area: Area, box: CellRange, occupied: Set[Cell]) -> list[CellRange]:
    """The extents that the neighbouring cells, a stated size and the file's own edges allow."""
    inside = set(box.cells())

    def is_free(wider: CellRange) -> bool:
        return occupied.isdisjoint(set(wider.cells()) - inside)

    found = list(filter(is_free, extent.widenings(box)))
    if (frame := _frame(area, box)) and is_free(frame):
        is_doubtful = _is_padded(area, frame) and not area.is_sound(frame)
        return [e for e in found if is_doubtful and area.is_sound(e)] or [frame]
    found = _of_stated_size(area, box, found) or found
    if area.sheet is None:
        found = _within_fields(area, found) or found
    return found or [box]


def _of_stated_size(area: Area, box: CellRange, extents: list[CellRange]) -> list[CellRange]:
    above = CellRange(box.top - 3, box.left - 2, box.top, box.right).cells()
    stated = [stated_size(area.left[cell]) for cell in above if cell in area.left]
    size = next(filter(None, [area.options.size, *reversed(stated)]), None)
    return [e for e in extents if size and {*size} == {e.width, e.height}]


def _within_fields(area: Area, extents: list[CellRange]) -> list[CellRange]:
    """Of extents in delimited text, prefer sound ones, then even ones, then full lines."""
    shown = list(filter(area.holds, extents))
    sound = [e for e in shown if _is_padded(area, e) and area.is_sound(e)]
    return (
        sound or [e for e in shown if e.is_even] or [e for e in shown if e.width == area.fields(e)]
    )


def _is_padded(area: Area, box: CellRange) -> bool:
    """A sheet saved as CSV fills every line with empty fields, also those around a grid."""
    near = area.rows[max(box.top - 1, 0) : box.bottom + 1]
    return len(near) > box.height and len(set(map(len, near))) == 1


def _frame(area: Area, box: CellRange) -> CellRange | None:
    """The frame of these cells in delimited text, if it has the shape of a grid."""
    if area.sheet is not None:
        return None
    frame = area.frame(box)
    hidden = max(frame.width - box.width, frame.height - box.height)
    if box.is_even and box.is_square:
        # A spreadsheet saves the empty cells before a grid, and never those after it.
        is_grid = frame.is_square and frame[2:] != box[2:]
    else:
        is_grid = frame.is_square or (frame.is_even and hidden <= WIDEST_GAP)
    return frame if is_grid and frame.right >= box.right and hidden <= WIDEST_GAP + 1 else None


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
