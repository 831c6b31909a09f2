"""The characters, outlines and images on a PDF's pages, through PDFium."""

import re
import zlib
from collections.abc import Generator, Iterator
from ctypes import (
    addressof,
    c_double,
    c_float,
    c_int,
    c_uint,
    c_ulong,
    c_ushort,
    create_string_buffer,
)
from functools import partial
from itertools import pairwise
from math import hypot, prod
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from publisher.document.pdfium import open_pdf
from publisher.errors import BitpressError
from publisher.reading.files.pdf_visible import Doubt, Ink, render, visible
from publisher.reading.files.source import opening
from publisher.reading.seen import Colour, Glyph, Graphic, PagePoint, PrintedFile, PrintedPage

MAX_PAGES = 2000
FARTHEST = 1e6  # points: a damaged file may put things at infinity

_BOLD = re.compile(rb"bold|black|heavy|cmbx|sfbx", re.I)


class _Drawn(NamedTuple):
    """An object on a page. `matrix` leads from its own space to the page as it is seen."""

    handle: Any
    kind: int
    matrix: PdfMatrix
    tag: str = ""
    doubt: Doubt | None = None


def read(data: bytes) -> list[PrintedFile]:
    return [PrintedFile(_pages(data))]


def _pages(data: bytes) -> Generator[PrintedPage, None, None]:
    has_layered_forms = bool(re.search(rb"/OC\s*[\d<]", data))  # which PDFium does not tell
    with opening("a PDF"), open_pdf(data) as document:
        if len(document) > MAX_PAGES:
            raise BitpressError(
                f"It has {len(document):,} pages, and the limit is {MAX_PAGES:,}. "
                "Split it into parts."
            )
        for index in range(len(document)):
            page = document[index]
            # Comments and form fields lie over the page, and may fill or cover a square.
            if pdfium.FPDFPage_GetAnnotCount(page) and pdfium.FPDFPage_Flatten(page, 0) == 1:
                page.close()
                page = document[index]
            yield _PageReader(page, has_layered_forms).read(f"page {index + 1}")
            page.close()


def _upright(page: Any) -> PdfMatrix:
    """From the page's own space to points from its top left corner, as it is shown."""
    left, bottom, right, top = page.get_bbox()
    turned = PdfMatrix(1, 0, 0, -1, 0, 0).rotate(page.get_rotation(), ccw=True)
    x, y, _, _ = turned.on_rect(left, bottom, right, top)
    return turned.translate(-x, -y)


def _turns(matrix: PdfMatrix) -> int:
    a, b = matrix.a, matrix.b
    return (0 if a > 0 else 2) if abs(a) >= abs(b) else (3 if b > 0 else 1)


class _PageReader:
    def __init__(self, page: Any, has_layered_forms: bool) -> None:
        self.page, self.has_layered_forms = page, has_layered_forms
        self.upright = _upright(page)
        self.mark_names: dict[int, str] = {}
        self.bold_fonts: dict[int, bool] = {}
        self.channels = c_uint(), c_uint(), c_uint(), c_uint()

    def read(self, place: str) -> PrintedPage:
        graphics: list[Graphic] = []
        texts: dict[int, tuple[_Drawn, int]] = {}
        for drawn in self._objects(_Drawn(self.page.raw, 0, self.upright)):
            if drawn.kind == pdfium.FPDF_PAGEOBJ_TEXT:
                texts[addressof(drawn.handle.contents)] = drawn, len(graphics)
            elif drawn.kind == pdfium.FPDF_PAGEOBJ_PATH:
                graphics += _as_frame(list(self._outlines(drawn)))
            else:
                graphics.append(_image(drawn))
        glyphs = visible(self.page, list(self._glyphs(texts)), graphics)
        edges = (0.0, 0.0, self.page.get_width(), self.page.get_height())
        return PrintedPage(place, edges, glyphs, graphics, partial(render, self.page))

    def _objects(self, parent: _Drawn) -> Iterator[_Drawn]:
        """In the order of painting, with those inside forms."""
        count, get = pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject
        if parent.kind == pdfium.FPDF_PAGEOBJ_FORM:
            count, get = pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject
        own = pdfium.FS_MATRIX()
        for index in range(count(parent.handle)):
            handle = get(parent.handle, index)
            kind, tag, doubt = pdfium.FPDFPageObj_GetType(handle), parent.tag, parent.doubt
            for n in range(pdfium.FPDFPageObj_CountMarks(handle)):
                name = self._mark_name(pdfium.FPDFPageObj_GetMark(handle, n))
                tag = name if name.startswith("BP_") else tag
                doubt = "hidden-text" if name == "OC" else doubt  # on a layer, which may be off
            # PDFium forgets a rectangular clip that cuts nothing off.
            if pdfium.FPDFClipPath_CountPaths(pdfium.FPDFPageObj_GetClipPath(handle)) > 0:
                doubt = doubt or "covered-text"
            if not pdfium.FPDFPageObj_GetMatrix(handle, own):  # a gradient
                yield _Drawn(handle, kind, parent.matrix, tag)
                continue
            matrix = PdfMatrix.from_raw(own).multiply(parent.matrix)
            drawn = _Drawn(handle, kind, matrix, tag, doubt)
            if kind != pdfium.FPDF_PAGEOBJ_FORM:
                yield drawn
            elif self.has_layered_forms or not self._fill(handle)[1]:
                yield from self._objects(drawn._replace(doubt="hidden-text"))
            else:
                yield from self._objects(drawn)

    def _mark_name(self, mark: Any) -> str:
        if (key := addressof(mark.contents)) not in self.mark_names:
            name = (c_ushort * 64)()
            pdfium.FPDFPageObjMark_GetName(mark, name, 128, c_ulong())
            self.mark_names[key] = bytes(name).decode("utf-16-le", "replace").rstrip("\0")
        return self.mark_names[key]

    def _fill(self, handle: Any) -> tuple[Colour, int]:
        """The colour, and how opaque it is."""
        red, green, blue, alpha = self.channels
        if not pdfium.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha):
            return (0, 0, 0), 255
        return (red.value, green.value, blue.value), alpha.value

    def _ink(self, drawn: _Drawn, graphics_before: int) -> Ink:
        font = pdfium.FPDFTextObj_GetFont(drawn.handle)
        if (key := addressof(font.contents)) not in self.bold_fonts:
            pdfium.FPDFFont_GetBaseFontName(font, name := create_string_buffer(200), 200)
            self.bold_fonts[key] = bool(_BOLD.search(name.value))
        mode = pdfium.FPDFTextObj_GetTextRenderMode(drawn.handle)
        colour, alpha = self._fill(drawn.handle)
        is_bold = self.bold_fonts[key] or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        is_faint = alpha < 64 or mode > pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        doubt = "invisible-text" if is_faint else drawn.doubt
        return Ink(drawn.handle, graphics_before, is_bold, colour, doubt)

    def _glyphs(self, texts: dict[int, tuple[_Drawn, int]]) -> Iterator[tuple[Glyph, Ink]]:
        text = self.page.get_textpage()  # PDFium frees the text with this
        raw, on_page = text.raw, self.upright.on_point
        box, x, y, size = pdfium.FS_RECTF(), c_double(), c_double(), c_float()
        owner, last = 0, None
        for index in range(text.count_chars()):
            handle = pdfium.FPDFText_GetTextObject(raw, index)
            code = pdfium.FPDFText_GetUnicode(raw, index)
            is_added_space = code <= 32 and pdfium.FPDFText_IsGenerated(raw, index)
            if not handle or code > 0x10FFFF or is_added_space:
                continue
            if owner != (owner := addressof(handle.contents)):
                (drawn, before), last = texts[owner], None
                pdfium.FPDFTextObj_GetFontSize(handle, size)
                ink, turns = self._ink(drawn, before), _turns(drawn.matrix)
                height = abs(size.value) * hypot(drawn.matrix.c, drawn.matrix.d)
            pdfium.FPDFText_GetLooseCharBox(raw, index, box)
            (x0, y0), (x1, y1) = on_page(box.left, box.top), on_page(box.right, box.bottom)
            (left, right), (top, bottom) = sorted((x0, x1)), sorted((y0, y1))
            if not turns:  # a font's own idea of its height may be anything
                pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
                _, base = on_page(x.value, y.value)
                top, bottom = base - 0.8 * height, base + 0.2 * height
            if not abs(left) + abs(top) + abs(right) + abs(bottom) < FARTHEST:
                continue
            if last and last.text == " " and (space := last.right - last.left) > 1:
                for n in range(min(round((left - last.right) / space), 100)):  # PDFium keeps one
                    start = last.right + n * space
                    yield last._replace(left=start, right=start + space), ink
            sign = "-" if code == 2 else chr(code)  # PDFium's code for a hyphen that ends a line
            sign = "\ufffd" if code == 0 or 0xD800 <= code < 0xE000 else sign
            yield (last := Glyph(left, top, right, bottom, sign, turns, drawn.tag)), ink

    def _outlines(self, drawn: _Drawn) -> Iterator[Graphic]:
        """One path may hold many outlines."""
        fills, strokes, x, y = c_int(), c_int(), c_float(), c_float()
        pdfium.FPDFPath_GetDrawMode(drawn.handle, fills, strokes)
        colour, alpha = self._fill(drawn.handle)
        fill = colour if fills.value and alpha else None
        parts: list[list[tuple[PagePoint, int]]] = []
        for index in range(pdfium.FPDFPath_CountSegments(drawn.handle)):
            segment = pdfium.FPDFPath_GetPathSegment(drawn.handle, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            kind = pdfium.FPDFPathSegment_GetType(segment)
            if kind == pdfium.FPDF_SEGMENT_MOVETO or not parts:
                parts.append([])
            parts[-1].append((drawn.matrix.on_point(x.value, y.value), kind))
        is_stroked, turns = bool(strokes.value), _turns(drawn.matrix)
        for part in parts:
            points, kinds = zip(*part, strict=True)
            xs, ys = zip(*points, strict=True)
            left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
            lines = list(pairwise(points))
            if not lines or not abs(left) + abs(top) + abs(right) + abs(bottom) < FARTHEST:
                continue
            if pdfium.FPDF_SEGMENT_BEZIERTO in kinds:  # a tile with round corners is a square
                is_tile = 3 <= kinds.count(pdfium.FPDF_SEGMENT_LINETO) <= 5
                lines = _sides(left, top, right, bottom) if is_tile else []
            yield Graphic(left, top, right, bottom, lines, fill, is_stroked, None, turns, drawn.tag)


def _sides(
    left: float, top: float, right: float, bottom: float
) -> list[tuple[PagePoint, PagePoint]]:
    return list(pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]))


def _as_frame(outlines: list[Graphic]) -> list[Graphic]:
    """A filled rectangle with another inside it is a border, of which some sides may be missing."""
    if len(outlines) != 2 or any(each.is_stroked or len(each.lines) != 4 for each in outlines):
        return outlines
    inner, outer = sorted(outlines, key=lambda each: prod(each.size))
    widths = [inner.left - outer.left, inner.top - outer.top]
    widths += [outer.right - inner.right, outer.bottom - inner.bottom]
    if min(widths) < -0.01:
        return outlines
    sides = (
        outer._replace(right=inner.left),
        outer._replace(bottom=inner.top),
        outer._replace(left=inner.right),
        outer._replace(top=inner.bottom),
    )
    shown = (side for side, width in zip(sides, widths, strict=True) if width > 0.01)
    return [side._replace(lines=_sides(*side[:4])) for side in shown]


def _image(drawn: _Drawn) -> Graphic:
    """A gradient counts as a graphic of no one colour."""
    corners, checksum, resolution = [0.0, 0.0, 1.0, 1.0], None, 0.0
    if drawn.kind == pdfium.FPDF_PAGEOBJ_IMAGE:
        size = pdfium.FPDFImageObj_GetImageDataRaw(drawn.handle, None, 0)
        pdfium.FPDFImageObj_GetImageDataRaw(drawn.handle, data := create_string_buffer(size), size)
        checksum = zlib.crc32(data.raw)
        pdfium.FPDFImageObj_GetImagePixelSize(drawn.handle, width := c_uint(), c_uint())
        resolution = width.value / (hypot(drawn.matrix.a, drawn.matrix.b) or 1)
    else:
        bounds = [c_float() for _ in corners]
        pdfium.FPDFPageObj_GetBounds(drawn.handle, *bounds)
        corners = [each.value for each in bounds]
    edges = drawn.matrix.on_rect(*corners)
    left, top, right, bottom = (max(-FARTHEST, min(FARTHEST, edge)) for edge in edges)
    image = Graphic(left, top, right, bottom, image=checksum, resolution=resolution)
    return image._replace(turns=_turns(drawn.matrix), tag=drawn.tag)
