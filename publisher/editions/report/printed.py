"""The report as a PDF, through the press."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from publisher.checking.describe import Figure, Mark, in_rows
from publisher.document import picture
from publisher.document.fonts import refuse_missing_characters
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.shapes import Patches, Shape
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import refuse_too_many, run_press
from publisher.writing.typeset import Part, Typesetter

SMALLEST_CELL, LARGEST_CELL = 3.8 * MM, 5.2 * MM
MARGIN, ALLEY, ROW_NUMBERS = 18 * MM, 4 * MM, 6 * MM
SECTIONS_A_PART = 100  # WeasyPrint slows down on one long document

_PAINTED: dict[Mark, picture.Mark] = {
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


def printed(sections: Sequence[object], values: dict[str, Any], paper: str) -> bytes:
    """`values` go to the template, with a run of the sections as `shown`."""
    refuse_too_many(len(sections))
    frame = Frame.plain(*parse_paper(paper), MARGIN)
    setter, parts, page = Typesetter(Words(), Layout()), list[Part](), 1
    values = values | {"rows_of": partial(_rows_of, frame.area_width), "legible": _legible}
    for start in range(0, len(sections), SECTIONS_A_PART):
        shown = sections[start : start + SECTIONS_A_PART]
        parts.append(setter.set("report/print.html", frame, page, shown=shown, **values))
        page += len(parts[-1].pages)
    return run_press(parts, PdfOptions(values["title"])).pdf


def _rows_of(width: float, figures: list[Figure]) -> list[list[tuple[Figure, _Marked]]]:
    """The figures with their pictures, as many side by side as stay legible."""
    if not figures:
        return []
    across = max(figure.grid.width for figure in figures)

    def cell_for(beside: int) -> float:
        return ((width + ALLEY) / beside - ALLEY - ROW_NUMBERS) / across

    fitting = (n for n in range(len(figures), 1, -1) if cell_for(n) >= SMALLEST_CELL)
    rows = in_rows(figures, next(fitting, 1))
    cell = min(cell_for(max(map(len, rows))), LARGEST_CELL)
    return [[(figure, _picture(figure, cell)) for figure in row] for row in rows]


def _picture(figure: Figure, cell: float) -> _Marked:
    marks = {at: _PAINTED.get(mark, "because") for at, mark in figure.marks.items()}
    return _Marked(figure.grid, cell, givens=figure.givens, marks=marks, labels=True)


def _legible(text: str) -> str:
    """A heading in a script that our fonts lack must not stop the report."""
    if _is_printable(text):
        return text
    return "".join(character if _is_printable(character) else "?" for character in text)


def _is_printable(text: str) -> bool:
    try:
        refuse_missing_characters(text, Layout())
    except BitpressError:
        return False
    return True
