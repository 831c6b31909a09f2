"""Where a grid begins and ends among a sheet's cells: by its borders, or by its shape."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise, product
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.groups import connected
from publisher.logic.grid import MAX_SIDE
from publisher.messages import Option
from publisher.reading.seen import Cell, column_letters

WIDEST_GAP = 2  # empty lines in a row that a puzzle may hold, or hide at its edges


class CellRange(NamedTuple):
    """`bottom` and `right` lie just outside it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "CellRange":
        rows, columns = zip(*cells, strict=True)
        return cls(min(rows), min(columns), max(rows) + 1, max(columns) + 1)

    @classmethod
    def parse(cls, text: str) -> "CellRange":
        found = re.fullmatch(r"([A-Z]{1,3})([1-9]\d{0,6}):([A-Z]{1,3})([1-9]\d{0,6})", text.upper())
        if found:
            left, right = (
                sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(found[k])))
                for k in (1, 3)
            )
            box = cls(int(found[2]) - 1, left - 1, int(found[4]), right)
            if 2 <= min(box.width, box.height) <= max(box.width, box.height) < 2 * MAX_SIDE:
                return box
        raise BitpressError(
            f"{text!r} is not the range of a grid. Write it as ", Option("cells", "B2:G7"), "."
        )

    def __str__(self) -> str:
        first, last = column_letters(self.left), column_letters(self.right - 1)
        return f"{first}{self.top + 1}:{last}{self.bottom}"

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def is_even(self) -> bool:
        return self.width % 2 == self.height % 2 == 0

    @property
    def is_square(self) -> bool:
        return self.width == self.height

    def cells(self) -> Iterator[Cell]:
        return product(range(self.top, self.bottom), range(self.left, self.right))


def bordered(borders: Mapping[Cell, frozenset[str]]) -> Iterator[CellRange]:
    """Each rectangle that borders enclose, whether or not its inner lines are ruled."""
    level, upright = set[Cell](), set[Cell]()  # the cells with a line on top, and on the left
    for (r, c), sides in chain(borders.items(), _between_boxes(borders).items()):
        for side in sides:
            lines = level if side in ("top", "bottom") else upright
            lines.add((r + (side == "bottom"), c + (side == "right")))

    def joined_to(corner: Cell) -> Iterator[Cell]:
        r, c = corner
        yield from ((r, other) for other in (c - 1, c + 1) if (r, min(c, other)) in level)
        yield from ((other, c) for other in (r - 1, r + 1) if (min(r, other), c) in upright)

    for corners in connected(sorted(level | upright), joined_to):
        top, left, bottom, right = CellRange.around(corners)
        box = CellRange(top, left, bottom - 1, right - 1)
        own = upright.intersection(corners)
        ruled = [(r, c) in own for r in range(top, box.bottom) for c in (left, box.right)]
        if min(box.width, box.height) >= 3 and 10 * sum(ruled) >= 7 * len(ruled):
            yield box


def _between_boxes(borders: Mapping[Cell, frozenset[str]]) -> dict[Cell, frozenset[str]]:
    """Where squares are ruled and the narrow cells for signs are not, those count as ruled too."""
    boxes = {cell for cell, sides in borders.items() if len(sides) == 4}
    lone = {
        (r, c)
        for r, c in boxes
        if boxes.isdisjoint([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
    }
    return {
        (r + down, c + across): borders[r, c]
        for r, c in lone
        for down, across in ((0, 1), (1, 0))
        if (r + 2 * down, c + 2 * across) in lone
    }


def carve(cells: list[Cell]) -> list[list[Cell]]:
    """Part marks into grids along empty lines, in the way that gives the likeliest shapes."""
    return min((_best_cut(cells, axis, again=True) for axis in (0, 1)), key=lambda cut: cut[0])[1]


def _best_cut(cells: list[Cell], axis: int, again: bool) -> tuple[float, list[list[Cell]]]:
    cells = sorted(cells, key=lambda cell: cell[axis])
    at = [cell[axis] for cell in cells]
    starts = [0, *(bisect_left(at, b) for a, b in pairwise(sorted(set(at))) if b - a > 1), len(at)]
    best: list[tuple[float, int, list[list[Cell]]]] = [(0, 0, [])]
    for end in range(1, len(starts)):
        choices = []
        for start in reversed(range(end)):
            part = cells[starts[start] : starts[end]]
            cost, parts = _best_cut(part, 1 - axis, False) if again else (_oddness(part), [part])
            choices.append((best[start][0] + cost, start, parts))
            first = starts[start]
            if (
                not first
                or at[first] - at[first - 1] > WIDEST_GAP + 1
                or at[starts[end] - 1] - at[first - 1] >= MAX_SIDE
            ):
                break
        best.append(min(choices, key=lambda option: option[0]))
    found, end = [], len(starts) - 1
    while end:
        _, end, parts = best[end]
        found += parts
    return best[-1][0], found


def _oddness(cells: list[Cell]) -> float:
    """How unlike a grid some marks are. Most grids are square and even, with few empty lines."""
    box = CellRange.around(cells)
    short, long = sorted((box.width, box.height))
    used = (sorted(set(along)) for along in zip(*cells, strict=True))
    empty = sum((b - a - 1) ** 2 for along in used for a, b in pairwise(along))
    if short < 3 or long > MAX_SIDE:
        shape = 8.0
    elif long - short <= 1:
        shape = 0 if box.is_even else 1 if long > short else 1.5
    else:
        shape = (2.5 if box.is_even else 5) + 3 * (long > 2 * short)
    return 0.3 + shape + empty


def widenings(box: CellRange) -> Iterator[CellRange]:
    """The extents that a grid with these marks may have, if outer lines of it are empty."""
    for down, across in product(range(WIDEST_GAP + 1), repeat=2):
        height, width = box.height + down, box.width + across
        is_even = height % 2 == width % 2 == 0
        is_square = height == width and down + across < (4 if is_even else 2)
        is_oblong = is_even and max(down, across) <= 1 < abs(box.height - box.width)
        if is_square or is_oblong:
            for top, left in product(
                range(box.top - down, box.top + 1), range(box.left - across, box.left + 1)
            ):
                if top >= 0 and left >= 0:
                    yield CellRange(top, left, top + height, left + width)
