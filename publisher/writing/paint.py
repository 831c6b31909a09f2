"""Drawings onto pages with ReportLab, as vector lines and real text."""

import re
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from itertools import groupby, starmap
from threading import Lock

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from publisher.document.fonts import NOTO_SANS, Face
from publisher.document.picture import Picture
from publisher.document.shapes import (
    Disc,
    Letters,
    Outline,
    Patches,
    Shape,
    Strokes,
    Wedge,
)
from publisher.writing.page import Page

_SHOWN = re.compile(r"(/\S+) \S+ Tf [^(/]*(\(.*\) Tj)")
_LOCK = Lock()  # ReportLab's fonts are shared by all its documents


def paint(pages: Iterable[Page]) -> bytes:
    """A PDF of the pages' drawings alone."""
    with _LOCK:
        painter = _Painter()
        for page in pages:
            painter.page(page)
        return bytes(painter.canvas.getpdfdata())


@cache
def _font_name(face: Face) -> str:
    pdfmetrics.registerFont(TTFont(str(face.path), face.path, asciiReadable=False))
    return str(face.path)


class _Painter:
    """Lines and letters come by the hundred, so they go as literals and not a call each."""

    def __init__(self) -> None:
        # Without initialFontName, ReportLab leaves an unembedded Helvetica in the file.
        font = _font_name(NOTO_SANS.bold)
        self.canvas = Canvas(BytesIO(), invariant=True, pageCompression=0, initialFontName=font)
        self._operators = cache(self._text_operators)

    def page(self, page: Page) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width, page.height))
        for drawing, box in page.placed:
            canvas.saveState()
            canvas.addLiteral(f"/{drawing.tag if isinstance(drawing, Picture) else 'BP_mark'} BMC")
            canvas.translate(box.left, box.bottom)
            for is_text, shapes in groupby(drawing.shapes(), lambda s: isinstance(s, Letters)):
                if is_text:
                    self._write(shapes)
                else:
                    self._draw(shapes)
            canvas.addLiteral("EMC")
            canvas.restoreState()
        canvas.showPage()

    def _draw(self, shapes: Iterable[Shape]) -> None:
        canvas = self.canvas
        for shape in shapes:
            if isinstance(shape, Strokes | Outline | Disc):
                canvas.setLineWidth(shape.weight)
            match shape:
                case Patches(rectangles, grey):
                    path = "".join(starmap("{:.2f} {:.2f} {:.2f} {:.2f} re ".format, rectangles))
                    canvas.addLiteral(f"{grey} g {path}f 0 g")
                case Strokes(lines):
                    stroke = "{:.2f} {:.2f} m {:.2f} {:.2f} l S"
                    canvas.addLiteral("\n".join(starmap(stroke.format, lines)))
                case Outline(left, bottom, width, height):
                    canvas.rect(left, bottom, width, height)
                case Wedge(corners):
                    first, *others = (f"{x:.2f} {y:.2f}" for x, y in corners)
                    canvas.addLiteral(f"{first} m {' l '.join(others)} l f")
                case Disc(x, y, radius, black):
                    canvas.setFillGray(0 if black else 1)
                    canvas.circle(x, y, radius, stroke=1, fill=1)
                    canvas.setFillGray(0)

    def _write(self, shapes: Iterable[Shape]) -> None:
        code, setting = ["BT"], ""
        for run in shapes:
            if isinstance(run, Letters):
                own, half, shown = self._operators(*run[2:])
                if own != setting:
                    code.append(setting := own)
                code.append(f"1 0 0 1 {run.x - half:.2f} {run.baseline:.2f} Tm {shown}")
        self.canvas.addLiteral("\n".join([*code, "ET"]))

    def _text_operators(
        self, text: str, size: float, face: Face, pitch: float
    ) -> tuple[str, float, str]:
        """Those that set the font, half a character's width, and those that show the text."""
        encoder, width = self.canvas.beginText(), size * face.advance(text[0])
        encoder.setFont(_font_name(face), size)
        encoder.textOut(text)
        ((font, shown),) = _SHOWN.findall(encoder.getCode())
        return f"{font} {size:.3f} Tf {pitch - width:.3f} Tc", width / 2, shown
