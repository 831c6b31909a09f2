"""The parts of a mended copy, for the writers of Word and Excel files."""

from collections.abc import Collection
from typing import NamedTuple

from publisher.checking.phrases import mark_of
from publisher.logic.grid import EMPTY, Grid, Sign, Square

FRAME, FILL = "C00000", "FFF2A8"
MARK = "A mended copy, made by Bitpress"  # among the file's properties


class Heading(NamedTuple):
    text: str
    rank: int


class TableCell(NamedTuple):
    """A square, or else a narrow cell between squares. A marked square is framed.

    Only a marked cell with text is filled: the colour of an empty one could pass for a symbol.
    """

    text: str = ""
    is_marked: bool = False
    is_square: bool = False


class MarkedGrid(NamedTuple):
    grid: Grid
    marked: Collection[Square | Sign]

    def rows(self) -> list[list[TableCell]]:
        """With signs, every second row and column is a narrow one that holds them."""
        grid, step = self.grid, 2 if self.grid.signs else 1
        width, height = (step * (side - 1) + 1 for side in (grid.width, grid.height))
        rows = [[TableCell()] * width for _ in range(height)]
        for r, c in grid.squares():
            square = TableCell(grid[r, c].strip(EMPTY), (r, c) in self.marked, is_square=True)
            rows[step * (r - 1)][step * (c - 1)] = square
        for sign in grid.signs:
            between = TableCell(mark_of(sign), sign in self.marked)
            rows[sign.row + sign.row2 - 2][sign.column + sign.column2 - 2] = between
        return rows


OfficePart = str | Heading | MarkedGrid
