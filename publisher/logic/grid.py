"""The grid, its squares and its lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from publisher.errors import BitpressError

Symbol = str  # "0" or "1"
Square = tuple[int, int]  # row and column, from 1
Fill = tuple[int, int, Symbol]  # a square and what goes in it
Direction = Literal["row", "column"]

EMPTY = "."
SYMBOLS = "01"
OTHER = {"0": "1", "1": "0"}
MIN_SIDE = 2
MAX_SIDE = 32

_SWAP = str.maketrans("01", "10")
_AGREEING = {("0", "0"), ("1", "1"), (EMPTY, "0"), (EMPTY, "1"), (EMPTY, EMPTY)}


class Line(NamedTuple):
    direction: Direction
    number: int  # from 1
    span: slice  # where it lies in a grid's cells

    def square(self, position: int) -> Square:
        """The square at `position`, counted from 0 along the line."""
        if self.direction == "row":
            return self.number, position + 1
        return position + 1, self.number


@cache
def lines_of(width: int, height: int) -> tuple[Line, ...]:
    """The rows from the top, then the columns from the left."""
    rows = [Line("row", r + 1, slice(r * width, (r + 1) * width)) for r in range(height)]
    columns = [Line("column", c + 1, slice(c, None, width)) for c in range(width)]
    return (*rows, *columns)


@dataclass(frozen=True, slots=True)
class Grid:
    """`cells` holds the squares row by row, each "0", "1" or "."."""

    width: int
    height: int
    cells: str

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> Grid:
        rows = list(rows)
        width = len(rows[0]) if rows else 0
        cells = "".join(rows)
        if cells.strip("01.") or len(set(map(len, rows))) > 1:
            raise BitpressError(_fault_in(rows))
        if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= len(rows) <= MAX_SIDE):
            raise BitpressError(
                f"The grid is {width}x{len(rows)}; each side must be from {MIN_SIDE} to {MAX_SIDE}."
            )
        return cls(width, len(rows), cells)

    @classmethod
    def blank(cls, width: int, height: int) -> Grid:
        return cls(width, height, EMPTY * (width * height))

    def __getitem__(self, square: Square) -> str:
        return self.cells[(square[0] - 1) * self.width + square[1] - 1]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def rows(self) -> list[str]:
        cells, width = self.cells, self.width
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    @property
    def columns(self) -> list[str]:
        return [self.cells[c :: self.width] for c in range(self.width)]

    @property
    def lines(self) -> tuple[Line, ...]:
        return lines_of(self.width, self.height)

    @property
    def is_full(self) -> bool:
        return EMPTY not in self.cells

    def text(self, line: Line) -> str:
        return self.cells[line.span]

    def parallels(self, line: Line) -> list[Line]:
        return [o for o in self.lines if o.direction == line.direction and o.number != line.number]

    def crossing(self, square: Square) -> tuple[Line, Line]:
        return self.lines[square[0] - 1], self.lines[self.height + square[1] - 1]

    def squares(self) -> list[Square]:
        return [(r + 1, c + 1) for r in range(self.height) for c in range(self.width)]

    def empties(self) -> list[Square]:
        return [square for square in self.squares() if self[square] == EMPTY]

    def givens(self) -> list[Fill]:
        return [(*square, self[square]) for square in self.squares() if self[square] != EMPTY]

    def filled(self, fills: Iterable[Fill]) -> Grid:
        cells = list(self.cells)
        for row, column, symbol in fills:
            cells[(row - 1) * self.width + column - 1] = symbol
        return Grid(self.width, self.height, "".join(cells))

    def without(self, squares: Iterable[Square]) -> Grid:
        return self.filled((*square, EMPTY) for square in squares)

    def agrees_with(self, full: Grid) -> bool:
        """Whether `full` keeps every given of this grid."""
        same_size = (self.width, self.height) == (full.width, full.height)
        return same_size and _AGREEING.issuperset(zip(self.cells, full.cells, strict=True))

    def images(self) -> Iterator[Grid]:
        """The eight turns and mirror images, this grid first."""
        for lines in (self.rows, self.columns):
            for cells in _mirrors(lines):
                yield Grid(len(lines[0]), len(lines), cells)

    def swapped(self) -> Grid:
        return Grid(self.width, self.height, self.cells.translate(_SWAP))

    def canonical(self) -> str:
        """A text shared by just the grids that are this one turned, mirrored or swapped."""
        images: list[str] = []
        if self.width >= self.height:
            images += _mirrors(self.rows)
        if self.width <= self.height:
            images += _mirrors(self.columns)
        images += " ".join(images).translate(_SWAP).split()
        return f"{max(self.width, self.height)}:{min(images)}"


def _mirrors(lines: list[str]) -> tuple[str, str, str, str]:
    upright, flipped = "".join(lines), "".join(reversed(lines))
    return upright, flipped, upright[::-1], flipped[::-1]


def _fault_in(rows: list[str]) -> str:
    for number, row in enumerate(rows, 1):
        if stray := row.strip("01."):
            return f"Row {number} holds {stray[0]!r}; write each square as 0, 1 or a dot."
    number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != len(rows[0]))
    return f"Row {number} has {len(row)} squares and row 1 has {len(rows[0])}; make them equal."
