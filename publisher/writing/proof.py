"""The last check before print: every grid is read back from the finished file."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_double, c_uint
from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from publisher.document.measures import Box
from publisher.document.pdfium import open_pdf
from publisher.document.picture import CORNER_SHIFT, LETTERS, Picture
from publisher.errors import BitpressError
from publisher.logic.grid import DIFFERENT, EMPTY, SAME, Grid, Sign, Square
from publisher.logic.rules import is_solution
from publisher.messages import Option
from publisher.printers.ink import stray_ink
from publisher.writing.images import TILE_PIXELS, difference, likeness, tile

_CIRCLE_SEGMENTS = 13  # a move and four curves
_SHOWN = LETTERS | {"circles": {"0": "○", "1": "●"}, "pictures": {"0": "▢", "1": "▣"}}
ALIKE = 20  # two pictures that differ by less are hard to tell apart
_LEVEL, _SLANTED = "─", "╱"  # the short strokes that signs are made of
_SIGN_STROKES = {_LEVEL * 2: SAME, _SLANTED * 2: DIFFERENT}
_HEIGHT = itemgetter(1)

SeenMark = tuple[float, float, str]  # where its middle is, and a character that stands for it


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
                pictures = [printed.picture for printed in on_page]
                if any(p.style.symbols not in LETTERS or p.grid.signs for p in pictures):
                    shapes = _Shapes(pictures, known)
                    seen += shapes.on(page, None, pypdfium2.PdfMatrix())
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
    count, characters = owner.count_chars(), owner.get_text_range()
    if len(characters) != count:  # PDFium leaves a few characters out of its text, such as hyphens
        characters = [chr(code_at(text, index)) for index in range(count)]
    for index, character in enumerate(characters):
        if character > " ":
            box_at(text, index, *edges)
            yield (left.value + right.value) / 2, (bottom.value + top.value) / 2, character


class _Shapes:
    """Finds circles, pictures and the strokes of signs. `known` remembers images by their data."""

    def __init__(self, pictures: list[Picture], known: dict[bytes, str]) -> None:
        self._pictures, self._known = pictures[0].style.pictures, known
        self._longest_stroke = max(
            (each.cell / 2 for each in pictures if each.grid.signs), default=0
        )

    def on(self, page: Any, form: Any, matrix: Any) -> Iterator[SeenMark]:
        red, other = c_uint(), c_uint()
        for shape in page.get_objects(max_depth=1, form=form):
            if shape.type == pdfium.FPDF_PAGEOBJ_FORM:
                yield from self.on(page, shape, shape.get_matrix().multiply(matrix))
                continue
            segments = pdfium.FPDFPath_CountSegments(shape)
            if shape.type != pdfium.FPDF_PAGEOBJ_IMAGE and segments not in (2, _CIRCLE_SEGMENTS):
                continue
            left, bottom, right, top = matrix.on_rect(*shape.get_bounds())
            if shape.type == pdfium.FPDF_PAGEOBJ_IMAGE:
                shown = self._picture(shape)
            elif segments == _CIRCLE_SEGMENTS:
                pdfium.FPDFPageObj_GetFillColor(shape, red, other, other, other)
                shown = "○" if red.value > 127 else "●"
            elif max(right - left, top - bottom) < self._longest_stroke:
                shown = _SLANTED if top - bottom > 0.8 * (right - left) else _LEVEL
            else:
                continue
            yield (left + right) / 2, (bottom + top) / 2, shown

    def _picture(self, image: Any) -> str:
        """The character for the symbol that it looks like."""
        if not self._pictures or image.get_px_size() != (TILE_PIXELS, TILE_PIXELS):
            return "?"
        if (data := bytes(image.get_data())) not in self._known:
            shown = likeness(image.get_bitmap().to_pil())
            alike = [difference(shown, likeness(tile(file))) < ALIKE for file in self._pictures]
            if all(alike):
                names = " and ".join(file.name for file in self._pictures)
                raise BitpressError(
                    f"{names} look alike in black and white. Give ",
                    Option("symbol_pictures"),
                    " that differ in shape.",
                )
            self._known[data] = "▢▣"[alike.index(True)] if any(alike) else "?"
        return self._known[data]


def _read_grid(printed: Printed, seen: list[SeenMark]) -> Grid:
    """A square with anything else in it, or two things, or one off centre, reads as "?".

    `seen` is sorted from the foot of the page up.
    """
    picture, (left, bottom, right, top) = printed.picture, printed.box
    grid, inset = picture.grid, picture.border / 2
    meant = {shown: symbol for symbol, shown in _SHOWN[picture.style.symbols].items()}
    left, bottom, right, top = left + inset, bottom + inset, right - inset, top - inset
    cell = (right - left) / grid.width
    band = seen[bisect(seen, bottom, key=_HEIGHT) : bisect(seen, top, key=_HEIGHT)]
    inside = [each for each in reversed(band) if left < each[0] < right]
    corners = {(r - 1) * grid.width + c - 1: list(str(n)) for (r, c), n in picture.numbers.items()}
    cells, strokes = [EMPTY] * len(grid.cells), defaultdict[tuple[Square, Square], str](str)
    for x, y, shown in inside:
        across, down = (x - left) / cell, (top - y) / cell
        if shown in (_LEVEL, _SLANTED):
            strokes[_square(across - 0.25, down - 0.25), _square(across + 0.25, down + 0.25)] += (
                shown
            )
            continue
        index = min(int(down) * grid.width + int(across), len(cells) - 1)
        if index in corners and shown in corners[index]:  # it stands higher, so it comes first
            corners[index].remove(shown)
            continue
        aside = CORNER_SHIFT if index in corners else 0
        centred = 0.35 < across % 1 - aside < 0.65 and 0.35 < down % 1 - aside < 0.65
        cells[index] = meant.get(shown, "?") if centred and cells[index] == EMPTY else "?"
    signs = (
        Sign.between(*pair, _SIGN_STROKES[s]) for pair, s in strokes.items() if s in _SIGN_STROKES
    )
    return Grid(grid.width, grid.height, "".join(cells), tuple(sorted(signs)))


def _square(across: float, down: float) -> Square:
    return int(down) + 1, int(across) + 1


def _compare(printed: Printed, read: Grid) -> None:
    picture, puzzle = printed.picture, printed.picture.puzzle
    if puzzle is None:
        right = read == picture.grid
    elif picture.role == "puzzle":
        right = read == puzzle.grid
    else:
        signed = replace(read, signs=puzzle.signs)
        right = signed == puzzle.answer and is_solution(signed, puzzle.grid, puzzle.rules)
    if not right:
        what = f"{picture.role} {picture.number}" if puzzle else "a diagram"
        signs = " with other signs" if read.signs != picture.grid.signs else ""
        raise BitpressError(
            f"The proof failed: {what} on page {printed.page} reads back as "
            f"{'/'.join(read.rows)}{signs}. "
            "If text runs over the grid, shorten it or mend the layout."
        )
