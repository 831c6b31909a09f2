"""A grid in a report or a letter, with the squares and signs that the text speaks of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from publisher.document.picture import TINT, Mark, Picture
from publisher.document.shapes import Outline, Patches, Shape
from publisher.logic.grid import Sign

RING = 0.5  # of a cell: the side of the frame around a sign


@dataclass(frozen=True)
class MarkedPicture(Picture):
    """Every marked square is shaded: in so small a cell, a frame alone is easily missed."""

    sign_marks: Mapping[Sign, Mark] = field(default_factory=dict)

    def shapes(self) -> Iterator[Shape]:
        left, top = self.outline.left + self.border / 2, self.outline.top - self.border / 2
        cell, side = self.cell, RING * self.cell
        if self.marks:
            corners = ((left + (c - 1) * cell, top - r * cell) for r, c in self.marks)
            yield Patches([(x, y, cell, cell) for x, y in corners], TINT)
        yield from super().shapes()
        for (row, column, row2, column2, _), mark in self.sign_marks.items():
            x, y = left + (column + column2 - 1) * cell / 2, top - (row + row2 - 1) * cell / 2
            yield Outline(
                x - side / 2, y - side / 2, side, side, 0.75 if mark == "because" else 1.5
            )
