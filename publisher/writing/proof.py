"""The last check before print: every grid is read back from the finished file."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_double, c_uint
from operator import itemgetter
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from publisher.document.measures import Box
from publisher.document.pdfium import open_pdf
from publisher.document.picture import CORNER_SHIFT, LETTERS, Picture
from publisher.document.shapes import ImageFile
from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.rules import is_solution
from publisher.printers.ink import stray_ink
from publisher.writing.images import TILE_PIXELS, difference, likeness, tile

_CIRCLE_SEGMENTS = 13  # a move and four curves
_SIGNS = LETTERS | {"circles": {"0": "○", "1": "●"}, "pictures": {"0": "▢", "1": "▣"}}
ALIKE = 20  # two pictures that differ by less are hard to tell apart
_HEIGHT = itemgetter(1)

SeenMark = tuple[float, float, str]  # a sign, and where its middle is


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
    known: dict[bytes, str] = {}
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
                styles = [printed.picture.style for printed in on_page]
                if drawn := [style for style in styles if style.symbols not in LETTERS]:
                    signs = _Signs(drawn[0].pictures, known)
                    seen += signs.on(page, None, pypdfium2.PdfMatrix())
                seen.sort(key=_HEIGHT)
                for printed in on_page:
                    _compare(printed, _read_grid(printed, seen))
            page.close()


def _characters(page: Any) -> Iterator[SeenMark]:
    owner = page.get_textpage()  # pdfium frees the text with this
    text = owner.raw
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    code_at, box_at = pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetCharBox
    edges = byref(left), byref(right), byref(bottom), byref(top)
    count, signs = owner.count_chars(), owner.get_text_range()
    if len(signs) != count:  # PDFium leaves a few characters out of its text, such as hyphens
        signs = [chr(code_at(text, index)) for index in range(count)]
    for index, sign in enumerate(signs):
        if sign > " ":
            box_at(text, index, *edges)
            yield (left.value + right.value) / 2, (bottom.value + top.value) / 2, sign


class _Signs:
    """Finds the circles and the symbols' pictures. `known` remembers images by their data."""

    def __init__(self, pictures: tuple[ImageFile, ...], known: dict[bytes, str]) -> None:
        self._pictures, self._known = pictures, known

    def on(self, page: Any, form: Any, matrix: Any) -> Iterator[SeenMark]:
        red, other = c_uint(), c_uint()
        for shape in page.get_objects(max_depth=1, form=form):
            if shape.type == pdfium.FPDF_PAGEOBJ_FORM:
                yield from self.on(page, shape, shape.get_matrix().multiply(matrix))
                continue
            if shape.type == pdfium.FPDF_PAGEOBJ_IMAGE:
                sign = self._picture(shape)
            elif pdfium.FPDFPath_CountSegments(shape) == _CIRCLE_SEGMENTS:
                pdfium.FPDFPageObj_GetFillColor(shape, red, other, other, other)
                sign = "○" if red.value > 127 else "●"
            else:
                continue
            left, bottom, right, top = shape.get_bounds()
            x, y = matrix.on_point((left + right) / 2, (bottom + top) / 2)
            yield x, y, sign

    def _picture(self, image: Any) -> str:
        """The sign of the symbol that it looks like."""
        if not self._pictures or image.get_px_size() != (TILE_PIXELS, TILE_PIXELS):
            return "?"
        if (data := bytes(image.get_data())) not in self._known:
            shown = likeness(image.get_bitmap().to_pil())
            alike = [difference(shown, likeness(tile(file))) < ALIKE for file in self._pictures]
            if all(alike):
                names = " and ".join(file.name for file in self._pictures)
                raise BitpressError(
                    f"{names} look alike in black and white. Give --symbol-pictures that differ "
                    "in shape."
                )
            self._known[data] = "▢▣"[alike.index(True)] if any(alike) else "?"
        return self._known[data]


def _read_grid(printed: Printed, seen: list[SeenMark]) -> Grid:
    """A square with anything else in it, or two things, or one off centre, reads as "?".

    `seen` is sorted from the foot of the page up.
    """
    picture, (left, bottom, right, top) = printed.picture, printed.box
    grid, inset = picture.grid, picture.border / 2
    meant = {sign: symbol for symbol, sign in _SIGNS[picture.style.symbols].items()}
    left, bottom, right, top = left + inset, bottom + inset, right - inset, top - inset
    cell = (right - left) / grid.width
    band = seen[bisect(seen, bottom, key=_HEIGHT) : bisect(seen, top, key=_HEIGHT)]
    inside = [each for each in reversed(band) if left < each[0] < right]
    corners = {(r - 1) * grid.width + c - 1: list(str(n)) for (r, c), n in picture.numbers.items()}
    cells = [EMPTY] * len(grid.cells)
    for x, y, sign in inside:
        across, down = (x - left) / cell, (top - y) / cell
        index = min(int(down) * grid.width + int(across), len(cells) - 1)
        if index in corners and sign in corners[index]:  # it stands higher, so it comes first
            corners[index].remove(sign)
            continue
        aside = CORNER_SHIFT if index in corners else 0
        centred = 0.35 < across % 1 - aside < 0.65 and 0.35 < down % 1 - aside < 0.65
        cells[index] = meant.get(sign, "?") if centred and cells[index] == EMPTY else "?"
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
