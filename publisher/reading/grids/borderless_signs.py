"""Grids with signs among cells that have no borders: a square in every second row and column.

0,=,.,,1
,,×,,
.,,.,,.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from publisher.groups import connected
from publisher.reading.grids import signs
from publisher.reading.grids.area import Area, InCells
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.marks import is_sound, mark_of
from publisher.reading.seen import Cell

FEWEST_MARKS = 4
FARTHEST = 8  # cells between the marks of one grid whose empty squares hold nothing


def grids(area: Area) -> Iterator[InCells]:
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
        squares = product(range(box.top, box.bottom, 2), range(box.left, box.right, 2))
        is_whole = group.issuperset(squares) and min(box.width, box.height) >= 7
        if is_whole and signs.between_squares(area.texts(box)) is not None:
            marks -= group
            yield box, [area.grid(box)]
    for group in _groups(marks, FARTHEST):
        if start := _first_square(area, group):
            yield _grid(area, _extent(group, start))


def _groups(marks: set[Cell], reach: int) -> list[set[Cell]]:
    steps = list(product(range(-reach, reach + 1), repeat=2))

    def near(cell: Cell) -> set[Cell]:
        return marks.intersection((cell[0] + down, cell[1] + across) for down, across in steps)

    return [set(group) for group in connected(marks, near) if len(group) >= FEWEST_MARKS]


def _first_square(area: Area, group: set[Cell]) -> Cell | None:
    """Whether the squares are in even (0) or odd (1) rows and columns, if signs part them."""
    squares = Counter((r % 2, c % 2) for r, c in group if area.left[r, c] not in signs.MEANING)
    if not squares:
        return None
    ((row, column), count), others = squares.most_common(1)[0], len(group) - squares.total()
    between = sum((r + c - row - column) % 2 for r, c in group if area.left[r, c] in signs.MEANING)
    are_parted = between >= max(1, 0.8 * others) and count >= 0.85 * squares.total()
    return (row, column) if are_parted else None


def _extent(group: set[Cell], start: Cell) -> CellRange:
    """A sign at the edge has a square beyond it."""
    (row, column), (top, left, bottom, right) = start, CellRange.around(group)
    return CellRange(
        max(top - (top - row) % 2, 0),
        max(left - (left - column) % 2, 0),
        bottom + (bottom - 1 - row) % 2,
        right + (right - 1 - column) % 2,
    )


def _grid(area: Area, box: CellRange) -> InCells:
    """Outer rows may be empty. Unless they show as fields, the puzzle must be square and sound."""
    if area.sheet is None and area.holds(box):
        frame = area.frame(box)
        if frame.is_square and signs.between_squares(area.texts(frame)):
            return frame, [area.grid(frame)]
    grid = area.grid(box)
    is_square = box.width == box.height == 2 * len(grid.rows) - 1 and len(grid.rows) % 2 == 0
    if not (grid.fault or (is_square and is_sound(grid.rows, area.options, grid.signs))):
        grid = grid._replace(fault=signs.UNCLEAR)
    return box, [grid]
