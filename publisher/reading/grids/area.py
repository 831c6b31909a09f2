"""The cells of a sheet or of delimited text, while grids are taken out of them."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from publisher.reading.grids import looks, table
from publisher.reading.grids.arrange import Patch
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.marks import is_sound
from publisher.reading.pieces import Locate, RawGrid, ReadOptions
from publisher.reading.seen import Cell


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
        if not patches and not (cells := list(cells)):
            return self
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

    def reaches(self, bottom: int) -> bool:
        return self.sheet is not None or bottom <= len(self.rows)

    def holds(self, box: CellRange) -> bool:
        """A sheet has no end, where delimited text has only the fields that are written."""
        return self.sheet is not None or (
            self.reaches(box.bottom) and self.fields(box) >= box.right
        )

    def fields(self, box: CellRange) -> int:
        return min(map(len, self.rows[box.top : box.bottom]))
