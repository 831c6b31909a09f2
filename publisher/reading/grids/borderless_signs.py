"""Grids with signs among cells that have no borders: a square in every second row and column.

0,=,.,,1
,,×,,
.,,.,,.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from publisher.reading.grids import signs
from publisher.reading.grids.area import Area
from publisher.reading.grids.arrange import Patch
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.marks import is_sound, mark_of
from publisher.reading.pieces import RawGrid
from publisher.reading.seen import Cell

FEWEST_MARKS = 4
FARTHEST = 8  # cells between the marks of one grid whose empty squares hold nothing


def grids(area: Area) -> Iterator[Patch]:
    held = set(area.left.values())
    if not (held & signs.SURE or (held & signs.MEANING.keys() and held & {"0", "1"})):
        return
    marks = {
        cell
        for cell, text in area.left.items()
        if text in signs.MEANING or (text and mark_of(text))
    }
    for group in _groups(marks, 2):  # first those with a dot in each empty square
        box = CellRange.around(group)
        is_whole = group.issuperset(
            product(range(box.top, box.bottom, 2), range(box.left, box.right, 2))
        )
        if (
            is_whole
            and min(box.width, box.height) >= 7
            and signs.between_squares(area.texts(box)) is not None
        ):
            marks -= group
            yield Patch(*box, [area.grid(box)])
    for group in _groups(marks, FARTHEST):
        if start := _first_square(area, group):
            box = _extent(group, start)
            frame = _frame(area, box)
            yield Patch(*frame, [area.grid(frame)]) if frame else Patch(*box, [_grid(area, box)])


def _groups(marks: set[Cell], reach: int) -> list[set[Cell]]:
    steps = list(product(range(-reach, reach + 1), repeat=2))
    left, groups = set(marks), []
    while left:
        group = [left.pop()]
        for r, c in group:  # which grows as we go
            near = left.intersection((r + down, c + across) for down, across in steps)
            left -= near
            group += near
        groups.append(set(group))
    return [group for group in groups if len(group) >= FEWEST_MARKS]


def _first_square(area: Area, group: set[Cell]) -> Cell | None:
    """Whether the squares are in even (0) or odd (1) rows and columns, if signs part them."""
    squares = Counter((r % 2, c % 2) for r, c in group if area.left[r, c] not in signs.MEANING)
    if not squares:
        return None
    ((row, column), count), others = squares.most_common(1)[0], len(group) - squares.total()
    between = sum((r + c - row - column) % 2 for r, c in group if area.left[r, c] in signs.MEANING)
    return (
        (row, column)
        if between >= max(1, 0.8 * others) and count >= 0.85 * squares.total()
        else None
    )


def _extent(group: set[Cell], start: Cell) -> CellRange:
    """A sign at the edge has a square beyond it."""
    (row, column), (top, left, bottom, right) = start, CellRange.around(group)
    return CellRange(
        max(top - (top - row) % 2, 0),
        max(left - (left - column) % 2, 0),
        bottom + (bottom - 1 - row) % 2,
        right + (right - 1 - column) % 2,
    )


def _frame(area: Area, box: CellRange) -> CellRange | None:
    """Delimited text shows its empty cells: all its fields here, if they make a square."""
    if area.sheet is not None or not area.holds(box):
        return None
    top, bottom, width = box.top, box.bottom, area.fields(box)
    while top and area.rows[top - 1] == [""] * width:
        top -= 1
    while area.rows[bottom : bottom + 1] == [[""] * width]:
        bottom += 1
    frame = CellRange(top, 0, bottom, width)
    return frame if frame.height == width and signs.between_squares(area.texts(frame)) else None


def _grid(area: Area, box: CellRange) -> RawGrid:
    """Outer rows may be empty and unseen, so it must be a square grid and a sound puzzle."""
    grid = area.grid(box)
    is_square = box.width == box.height == 2 * len(grid.rows) - 1 and len(grid.rows) % 2 == 0
    if grid.fault or (is_square and is_sound(grid.rows, area.options, grid.signs)):
        return grid
    return grid._replace(fault=signs.UNCLEAR)
