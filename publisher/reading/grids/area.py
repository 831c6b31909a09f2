"""The cells of a sheet or of delimited text, while grids are taken out of them."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import looks, table
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.marks import is_sound
from publisher.reading.pieces import Locate, Piece, RawGrid, ReadOptions
from publisher.reading.seen import Cell

InCells = tuple[CellRange, list[Piece]]  # a grid's cells, and what was read in them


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
    found: tuple[InCells, ...] = ()
    as_stored: Callable[[CellRange], CellRange] = lambda box: box  # with hidden rows and columns

    @classmethod
    def of(
        cls, rows: table.CellTexts, row: Locate, options: ReadOptions, sheet: str | None = None
    ) -> "Area":
        marks = looks.textless_marks(rows) if sheet is not None else set()
        cells = (((r, c), text) for r, line in enumerate(rows) for c, text in enumerate(line))
        left = {cell: text for cell, text in cells if text or cell in marks}
        return cls(rows, row, options, sheet, left)

    def take(self, grids: Iterable[InCells]) -> "Area":
        found = tuple(grids)
        rest = self.without(cell for box, _ in found for cell in box.cells())
        return rest._replace(found=self.found + found)

    def without(self, cells: Iterable[Cell]) -> "Area":
        if not (gone := set(cells)):
            return self
        left = {cell: text for cell, text in self.left.items() if cell not in gone}
        return self._replace(left=left, taken=self.taken | gone)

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

    def reaches(self, bottom: int) -> bool:
        return self.sheet is not None or bottom <= len(self.rows)

    def holds(self, box: CellRange) -> bool:
        """A sheet has no end, where delimited text has only the fields that are written."""
        return self.sheet is not None or (
            self.reaches(box.bottom) and self.fields(box) >= box.right
        )

    def fields(self, box: CellRange) -> int:
        return min(map(len, self.rows[box.top : box.bottom]))

    def frame(self, box: CellRange) -> CellRange:
        """In delimited text: all the fields of these lines, and of the empty ones beside them."""
        top, bottom, empty = box.top, box.bottom, [""] * self.fields(box)
        while top and self.rows[top - 1] == empty and box.top - top <= 2 * MAX_SIDE:
            top -= 1
        while self.rows[bottom : bottom + 1] == [empty] and bottom - box.bottom <= 2 * MAX_SIDE:
            bottom += 1
        return CellRange(top, 0, bottom, len(empty))
