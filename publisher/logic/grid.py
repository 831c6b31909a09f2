"""The grid, its squares, its lines and the signs between its squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from publisher.errors import BitpressError

Symbol = str  # "0" or "1"
Square = tuple[int, int]  # row and column, from 1
Fill = tuple[int, int, Symbol]  # a square and what goes in it
Direction = Literal["row", "column"]
SignMark = Literal["=", "x"]  # the same symbol on both sides, or different ones

EMPTY = "."
SYMBOLS = "01"
OTHER = {"0": "1", "1": "0"}
SAME: SignMark = "="
DIFFERENT: SignMark = "x"
MIN_SIDE = 2
MAX_SIDE = 32

_SWAP = str.maketrans("01", "10")
_SIGN_EXAMPLE = '[1, 2, 1, 3, "="]'
# For each of `_mirrors`: whether it is upside down, and whether its rows run backwards.
_FLIPS = ((False, False), (True, False), (True, True), (False, True))
_AGREEING = {("0", "0"), ("1", "1"), (EMPTY, "0"), (EMPTY, "1"), (EMPTY, EMPTY)}


class Sign(NamedTuple):
    """A sign between two neighbours, the left or upper square first."""

    row: int
    column: int
    row2: int
    column2: int
    mark: SignMark

    @classmethod
    def between(cls, one: Square, other: Square, mark: SignMark) -> Sign:
        return cls(*min(one, other), *max(one, other), mark)

    @property
    def squares(self) -> tuple[Square, Square]:
        return (self.row, self.column), (self.row2, self.column2)

    @property
    def direction(self) -> Direction:
        """Whether its two squares share a row or a column."""
        return "row" if self.row == self.row2 else "column"

    def flipped(self) -> Sign:
        return self._replace(mark=DIFFERENT if self.mark == SAME else SAME)

    def is_broken_in(self, grid: Grid) -> bool:
        one, other = (grid[square] for square in self.squares)
        return EMPTY not in (one, other) and (one == other) != (self.mark == SAME)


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
    """`cells` holds the squares row by row, each "0", "1" or ".". `signs` is sorted."""

    width: int
    height: int
    cells: str
    signs: tuple[Sign, ...] = ()

    @classmethod
    def from_rows(cls, rows: Iterable[str], signs: Iterable[Sequence[Any]] = ()) -> Grid:
        rows = list(rows)
        width = len(rows[0]) if rows else 0
        cells = "".join(rows)
        if cells.strip("01.") or len(set(map(len, rows))) > 1:
            raise BitpressError(_fault_in(rows))
        if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= len(rows) <= MAX_SIDE):
            raise BitpressError(
                f"The grid is {width}x{len(rows)}; each side must be from {MIN_SIDE} to {MAX_SIDE}."
            )
        return cls(width, len(rows), cells).with_signs(signs)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Grid:
        return cls.from_rows(record["rows"], record.get("signs") or ())

    @classmethod
    def blank(cls, width: int, height: int) -> Grid:
        return cls(width, height, EMPTY * (width * height))

    def __getitem__(self, square: Square) -> str:
        return self.cells[(square[0] - 1) * self.width + square[1] - 1]

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in (self._spaced() if self.signs else self.rows))

    def _spaced(self) -> list[str]:
        """The rows with room for the signs: "0 .=. 1", and a line for those below it."""
        across = 2 * self.width - 1
        text = list((" " * across).join(map(" ".join, self.rows)))
        for row, column, row2, column2, mark in self.signs:
            text[(row + row2 - 2) * across + column + column2 - 2] = mark
        joined = "".join(text)
        return [joined[start : start + across] for start in range(0, len(joined), across)]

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

    @property
    def key(self) -> str:
        """A text that only this grid has, signs included."""
        return f"{self.width}:{self.cells}{_sign_text(self)}"

    def record(self) -> dict[str, Any]:
        signs = {"signs": [list(sign) for sign in self.signs]} if self.signs else {}
        return {"rows": self.rows, **signs}

    def with_signs(self, signs: Iterable[Sequence[Any]]) -> Grid:
        """The same squares with these signs and no others. They are checked and sorted."""
        if isinstance(signs, str | Mapping) or not isinstance(signs, Iterable):
            raise BitpressError(f"The signs must be a list, such as [{_SIGN_EXAMPLE}].")
        checked = sorted({_checked_sign(sign, self) for sign in signs})
        for one, other in pairwise(checked):
            if one.squares == other.squares:
                raise BitpressError(
                    f"There are both = and x after row {one.row}, column {one.column}. Keep one."
                )
        return Grid(self.width, self.height, self.cells, tuple(checked))

    def with_cells(self, cells: str) -> Grid:
        return Grid(self.width, self.height, cells, self.signs)

    def text(self, line: Line) -> str:
        return self.cells[line.span]

    def marks(self, line: Line) -> str:
        """The line's signs: "= x" for 0=0 1x0. A line that has none gives ""."""
        return _marks(self.signs, self.width, self.height).get(line[:2], "") if self.signs else ""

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
        return self.with_cells("".join(cells))

    def without(self, squares: Iterable[Square]) -> Grid:
        return self.filled((*square, EMPTY) for square in squares)

    def agrees_with(self, full: Grid) -> bool:
        """Whether `full` keeps every given of this grid."""
        same_size = (self.width, self.height) == (full.width, full.height)
        return same_size and _AGREEING.issuperset(zip(self.cells, full.cells, strict=True))

    def images(self) -> Iterator[Grid]:
        """The eight turns and mirror images, this grid first."""
        for lines, turned in ((self.rows, False), (self.columns, True)):
            for cells, flips in zip(_mirrors(lines), _FLIPS, strict=True):
                signs = sorted(self._moved(sign, turned, *flips) for sign in self.signs)
                yield Grid(len(lines[0]), len(lines), cells, tuple(signs))

    def _moved(self, sign: Sign, turned: bool, upside_down: bool, backwards: bool) -> Sign:
        width, height = (self.height, self.width) if turned else (self.width, self.height)
        one, other = (
            (height + 1 - row if upside_down else row, width + 1 - column if backwards else column)
            for row, column in (square[::-1] if turned else square for square in sign.squares)
        )
        return Sign.between(one, other, sign.mark)

    def swapped(self) -> Grid:
        return self.with_cells(self.cells.translate(_SWAP))

    def canonical(self) -> str:
        """A text shared by just the grids that are this one turned, mirrored or swapped.

        Ledgers store a digest of it, so it must never change.
        """
        rows = self._spaced() if self.signs else self.rows
        images: list[str] = []
        if self.width >= self.height:
            images += _mirrors(rows)
        if self.width <= self.height:
            text, across = "".join(rows), len(rows[0])
            images += _mirrors([text[column::across] for column in range(across)])
        images += "/".join(images).translate(_SWAP).split("/")
        return f"{max(self.width, self.height)}:{min(images)}"


@lru_cache(maxsize=64)
def _marks(signs: tuple[Sign, ...], width: int, height: int) -> dict[tuple[Direction, int], str]:
    found: dict[tuple[Direction, int], str] = {}
    for sign in signs:
        in_row = sign.direction == "row"
        number, after = (sign.row, sign.column) if in_row else (sign.column, sign.row)
        marks = found.get((sign.direction, number), " " * ((width if in_row else height) - 1))
        found[sign.direction, number] = marks[: after - 1] + sign.mark + marks[after:]
    return found


def _sign_text(grid: Grid) -> str:
    return "".join(f" {s.row},{s.column}{s.mark}{s.row2},{s.column2}" for s in grid.signs)


def _checked_sign(sign: Any, grid: Grid) -> Sign:
    shown = str(list(sign) if isinstance(sign, tuple) else sign)[:40]
    is_five = isinstance(sign, list | tuple) and len(sign) == 5
    if not is_five or {type(n) for n in sign[:4]} != {int} or sign[4] not in (*"=xX×",):
        raise BitpressError(
            f"{shown} is not a sign. Write the row and column of both squares, then = or x, "
            f"as in {_SIGN_EXAMPLE}."
        )
    r, c, r2, c2, mark = sign
    if not (min(r, c, r2, c2) >= 1 and max(r, r2) <= grid.height and max(c, c2) <= grid.width):
        raise BitpressError(
            f"The sign {shown} lies outside the {grid.size} grid. Count rows and columns from 1."
        )
    if abs(r - r2) + abs(c - c2) != 1:
        raise BitpressError(f"The sign {shown} must stand between two neighbouring squares.")
    return Sign.between((r, c), (r2, c2), SAME if mark == SAME else DIFFERENT)


def _mirrors(lines: list[str]) -> tuple[str, str, str, str]:
    upright, flipped = "".join(lines), "".join(reversed(lines))
    return upright, flipped, upright[::-1], flipped[::-1]


def _fault_in(rows: list[str]) -> str:
    for number, row in enumerate(rows, 1):
        if stray := row.strip("01."):
            return f"Row {number} holds {stray[0]!r}; write each square as 0, 1 or a dot."
    number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != len(rows[0]))
    return f"Row {number} has {len(row)} squares and row 1 has {len(rows[0])}; make them equal."
