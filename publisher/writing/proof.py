"""The last check before print: every grid is read back from the finished file."""

from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_double, c_uint
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from publisher.document.measures import Box
from publisher.document.pdfium import open_pdf
from publisher.document.picture import LETTERS, Picture
from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.rules import is_solution
from publisher.printers.ink import stray_ink

_CIRCLE_SEGMENTS = 13  # a move and four curves


class Printed(NamedTuple):
    """A grid in the finished file: its page, from 1, and its outline."""

    picture: Picture
    page: int
    box: Box


def proof(pdf: bytes, grids: list[Printed], margins: list[float]) -> None:
    """`margins` gives, for each page, the edge that must stay free of ink."""
    by_page: dict[int, list[Printed]] = defaultdict(list)
    for printed in grids:
        by_page[printed.page].append(printed)
    with open_pdf(pdf) as document:
        for number, margin in enumerate(margins, 1):
            page = document[number - 1]
            width, height = page.get_size()
            if margin and stray_ink(page, Box(margin, margin, width - margin, height - margin)):
                raise BitpressError(
                    f"On page {number}, text runs into the margin. Choose a larger page or a "
                    "shorter text, or mend the layout."
                )
            if on_page := by_page[number]:
                seen = list(_characters(page))
                if any(printed.picture.style.symbols == "circles" for printed in on_page):
                    seen += _circles(page, None, pypdfium2.PdfMatrix())
                for printed in on_page:
                    _compare(printed, _read_grid(printed, seen))
            page.close()


def _characters(page: Any) -> Iterator[tuple[float, float, str]]:
    owner = page.get_textpage()  # pdfium frees the text with this
    text = owner.raw
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    code_at, box_at = pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetCharBox
    edges = byref(left), byref(right), byref(bottom), byref(top)
    for index in range(pdfium.FPDFText_CountChars(text)):
        if (code := code_at(text, index)) > 0x20:
            box_at(text, index, *edges)
            yield (left.value + right.value) / 2, (bottom.value + top.value) / 2, chr(code)


def _circles(page: Any, form: Any, matrix: Any) -> Iterator[tuple[float, float, str]]:
    red, other = c_uint(), c_uint()
    for shape in page.get_objects(max_depth=1, form=form):
        if shape.type == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _circles(page, shape, shape.get_matrix().multiply(matrix))
        elif pdfium.FPDFPath_CountSegments(shape) == _CIRCLE_SEGMENTS:
            left, bottom, right, top = shape.get_bounds()
            pdfium.FPDFPageObj_GetFillColor(shape, red, other, other, other)
            x, y = matrix.on_point((left + right) / 2, (bottom + top) / 2)
            yield x, y, "○" if red.value > 127 else "●"


def _read_grid(printed: Printed, seen: list[tuple[float, float, str]]) -> Grid:
    """A square with anything else in it, or two things, or one off centre, reads as "?"."""
    grid, (left, bottom, right, top) = printed.picture.grid, printed.box
    shown = LETTERS.get(printed.picture.style.symbols, {"0": "○", "1": "●"})
    meant = {sign: symbol for symbol, sign in shown.items()}
    inset = printed.picture.border / 2
    left, bottom, right, top = left + inset, bottom + inset, right - inset, top - inset
    cell = (right - left) / grid.width
    cells = [EMPTY] * len(grid.cells)
    for x, y, sign in [each for each in seen if left < each[0] < right and bottom < each[1] < top]:
        across, down = (x - left) / cell, (top - y) / cell
        index = int(down) * grid.width + int(across)
        clean = 0.35 < across % 1 < 0.65 and 0.35 < down % 1 < 0.65 and cells[index] == EMPTY
        cells[min(index, len(cells) - 1)] = meant.get(sign, "?") if clean else "?"
    return Grid(grid.width, grid.height, "".join(cells))


def _compare(printed: Printed, read: Grid) -> None:
    picture, puzzle = printed.picture, printed.picture.puzzle
    if puzzle is None:
        right = read == picture.grid
    elif picture.role == "puzzle":
        right = read == puzzle.grid
    else:
        right = read == puzzle.answer and is_solution(read, puzzle.grid, puzzle.rules)
    if not right:
        what = f"{picture.role} {picture.number}" if puzzle else "a diagram"
        raise BitpressError(
            f"The proof failed: {what} on page {printed.page} reads back as "
            f"{'/'.join(read.rows)}. If text runs over the grid, shorten it or mend the layout."
        )
