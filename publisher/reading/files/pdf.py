"""The characters, lines and images on a PDF's pages, through PDFium."""

from collections.abc import Iterator
from ctypes import addressof, byref, c_double, c_float, c_int, c_uint, c_ulong, c_ushort
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from publisher.document.pdfium import open_pdf
from publisher.errors import BitpressError
from publisher.reading.files.source import opening
from publisher.reading.pieces import ReadOptions
from publisher.reading.seen import Glyph, Graphic, Point, PrintedFile, PrintedPage

MAX_PAGES = 2000


class _Object(NamedTuple):
    """Something drawn on a page. `matrix` leads from its own space to the page as it is seen."""

    handle: Any
    kind: int
    matrix: Any
    tag: str


def read(data: bytes, options: ReadOptions) -> list[PrintedFile]:
    return [PrintedFile(_pages(data))]


def _pages(data: bytes) -> Iterator[PrintedPage]:
    with opening("a PDF"), open_pdf(data) as document:
        if len(document) > MAX_PAGES:
            raise BitpressError(
                f"It has {len(document):,} pages, and the limit is {MAX_PAGES:,}. "
                "Split it into parts."
            )
        for number, page in enumerate(document, 1):
            left, _, _, top = page.get_bbox()
            upright = PdfMatrix(1, 0, 0, -1, -left, top).rotate(page.get_rotation(), ccw=True)
            objects = list(_objects(page.raw, upright))
            graphics = [found for each in objects if (found := _graphic(each))]
            yield PrintedPage(f"page {number}", list(_glyphs(page, objects, upright)), graphics)
            page.close()


def _objects(parent: Any, outer: Any, tag: str | None = None) -> Iterator[_Object]:
    """In the order of painting. A form passes its `tag` on to what it holds."""
    count, get = pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject
    if tag is None:
        count, get = pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject
    own = pdfium.FS_MATRIX()
    for index in range(count(parent)):
        handle = get(parent, index)
        pdfium.FPDFPageObj_GetMatrix(handle, own)
        matrix = PdfMatrix.from_raw(own).multiply(outer)
        found = _Object(
            handle, pdfium.FPDFPageObj_GetType(handle), matrix, _tag(handle) or tag or ""
        )
        if found.kind == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _objects(handle, matrix, found.tag)
        else:
            yield found


def _tag(handle: Any) -> str:
    """The label that Bitpress puts on its own grids."""
    for index in range(pdfium.FPDFPageObj_CountMarks(handle)):
        name, mark = (c_ushort * 64)(), pdfium.FPDFPageObj_GetMark(handle, index)
        pdfium.FPDFPageObjMark_GetName(mark, name, 128, byref(c_ulong()))
        if (text := bytes(name).decode("utf-16-le", "replace").rstrip("\0")).startswith("BP_"):
            return text
    return ""


def _glyphs(page: Any, objects: list[_Object], upright: Any) -> Iterator[Glyph]:
    owners = {addressof(each.handle.contents): each for each in objects}
    text = page.get_textpage()
    box, x, y, size = pdfium.FS_RECTF(), c_double(), c_double(), c_float()
    for index in range(text.count_chars()):
        handle = pdfium.FPDFText_GetTextObject(text.raw, index)
        if not handle or pdfium.FPDFText_IsGenerated(text.raw, index):
            continue
        owner, code = (
            owners[addressof(handle.contents)],
            pdfium.FPDFText_GetUnicode(text.raw, index),
        )
        pdfium.FPDFText_GetLooseCharBox(text.raw, index, box)
        left, top, right, bottom = upright.on_rect(box.left, box.bottom, box.right, box.top)
        a, b, c, d = owner.matrix.get()[:4]
        turns = (0 if a > 0 else 2) if abs(a) >= abs(b) else (3 if b > 0 else 1)
        if not turns:  # a font's own idea of its height may be anything
            pdfium.FPDFText_GetCharOrigin(text.raw, index, x, y)
            pdfium.FPDFTextObj_GetFontSize(handle, size)
            base, height = upright.on_point(x.value, y.value)[1], size.value * hypot(c, d)
            top, bottom = base - 0.8 * height, base + 0.2 * height
        character = "-" if code == 2 else chr(code)  # PDFium's code for a hyphen that ends a line
        if abs(left) + abs(top) + abs(right) + abs(bottom) < 1e6:  # damage may give infinity
            yield Glyph(left, top, right, bottom, character, turns, owner.tag)


def _graphic(drawn: _Object) -> Graphic | None:
    if drawn.kind == pdfium.FPDF_PAGEOBJ_IMAGE:
        return Graphic(*drawn.matrix.on_rect(0, 0, 1, 1))._replace(is_image=True)
    points: list[Point] = []
    lines, x, y, is_round = [], c_float(), c_float(), False
    for index in range(pdfium.FPDFPath_CountSegments(drawn.handle)):
        segment = pdfium.FPDFPath_GetPathSegment(drawn.handle, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(drawn.matrix.on_point(x.value, y.value))
        kind = pdfium.FPDFPathSegment_GetType(segment)
        is_round |= kind == pdfium.FPDF_SEGMENT_BEZIERTO
        if kind == pdfium.FPDF_SEGMENT_LINETO and index:
            lines.append((points[-2], points[-1]))
    if not points or not all(abs(x) + abs(y) < 1e6 for x, y in points):
        return None
    (left, *_, right), (top, *_, bottom) = (sorted(each * 2) for each in zip(*points, strict=True))
    if is_round:  # a tile with round corners counts as a square
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        lines = list(pairwise(corners)) if len(lines) > 2 else []
    red, other, fills = c_uint(), c_uint(), c_int()
    pdfium.FPDFPath_GetDrawMode(drawn.handle, fills, c_int())
    pdfium.FPDFPageObj_GetFillColor(drawn.handle, red, other, other, other)
    is_ink = is_round or bool(fills.value and red.value < 128)
    return Graphic(left, top, right, bottom, lines, is_ink, tag=drawn.tag)
