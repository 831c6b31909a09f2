"""The report as a document, for print."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from publisher.checking.describe import Figure, Mark, in_rows
from publisher.document import picture
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Flow, PdfOptions, refuse_too_many
from publisher.document.packing import Room, cell_for, equal_slots
from publisher.document.shapes import Patches, Shape
from publisher.document.style import HouseStyle

SMALLEST_CELL, LARGEST_CELL = 3.8 * MM, 5.2 * MM
MARGIN, ALLEY, ROW_NUMBERS = 18 * MM, 4 * MM, 6 * MM

_FRAMED: dict[Mark, picture.Mark] = {
    "suspect": "target",
    "add": "target",
    "clash": "target",
    "wrong": "wrong",
}


class _Marked(picture.Picture):
    """Every marked square is shaded: in so small a cell, a frame alone is easily missed."""

    def shapes(self) -> Iterator[Shape]:
        left, top = self.outline.left + self.border / 2, self.outline.top - self.border / 2
        cell = self.cell
        if self.marks:
            corners = ((left + (c - 1) * cell, top - r * cell) for r, c in self.marks)
            yield Patches([(x, y, cell, cell) for x, y in corners], picture.TINT)
        yield from super().shapes()


def document(values: dict[str, Any], style: HouseStyle, paper: str) -> Document:
    """`values` are the report's contents."""
    refuse_too_many(len(values["sections"]))
    frame = Frame.plain(*parse_paper(paper), MARGIN)
    room = Room(frame.area_width, inf, gap=ALLEY, edge=ROW_NUMBERS)

    def legible(text: str) -> str:
        """A heading in a script that our fonts lack must not stop the report."""
        return text.translate(dict.fromkeys(map(ord, style.fonts.missing(text)), "?"))

    values = values | {"rows_of": partial(_rows_of, room), "legible": legible}
    shown = sorted(values["sections"], key=lambda section: section.is_sound)
    run = Flow("report/print.html", frame, values, shown, "shown")
    return Document([run], style, PdfOptions(style.words("report.title"), style.words.lang))


def _rows_of(room: Room, figures: list[Figure]) -> list[list[tuple[Figure, _Marked]]]:
    """The figures with their pictures, as many side by side as stay legible."""
    if not figures:
        return []
    shape = max(figure.grid.width for figure in figures), 1
    splits = [(across, 1) for across in range(len(figures), 0, -1)]
    rows = in_rows(figures, equal_slots(shape, room, splits, LARGEST_CELL, SMALLEST_CELL).across)
    cell = min(cell_for(shape, room, max(map(len, rows)), 1), LARGEST_CELL)
    return [[(figure, _picture(figure, cell)) for figure in row] for row in rows]


def _picture(figure: Figure, cell: float) -> _Marked:
    marks = {at: _FRAMED.get(mark, "because") for at, mark in figure.marks.items()}
    return _Marked(figure.grid, cell, givens=figure.givens, marks=marks, labels=True)
