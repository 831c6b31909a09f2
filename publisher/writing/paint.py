"""Drawings onto pages with ReportLab, as vector lines and real text."""

import re
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from itertools import count, groupby, pairwise, starmap
from threading import Lock

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from publisher.document.faces import NOTO_SANS, Face
from publisher.document.picture import Picture
from publisher.document.shapes import (
    Disc,
    ImageFile,
    Letters,
    Outline,
    Patches,
    Phrase,
    Shape,
    Stamp,
    Strokes,
    Wedge,
)
from publisher.errors import BitpressError
from publisher.layout import BUILT_IN
from publisher.writing.font_files import true_type
from publisher.writing.images import tile
from publisher.writing.page import Page

_SHOWN = re.compile(r"(/\S+) \S+ Tf [^(/]*(\((?:\\.|[^\\)])*\)) Tj")
_SERIALS = count()
_LOCK = Lock()  # ReportLab's fonts are shared by all its documents


def paint(pages: Iterable[Page], grey: bool) -> bytes:
    """A PDF of the pages' drawings alone."""
    with _LOCK:
        painter = _Painter(grey)
        for page in pages:
            painter.page(page)
        return bytes(painter.canvas.getpdfdata())


@cache
def _font_name(face: Face, plain_text: bool) -> str:
    """Registers it. A user's font is converted first, which is quickest for ASCII alone."""
    ours = face.path.is_relative_to(BUILT_IN) and face.path.suffix == ".ttf"
    if ours and not plain_text:
        return _font_name(face, True)
    characters = "".join(map(chr, range(128 if plain_text else 0x2200)))
    name = f"Font{next(_SERIALS)}"
    file = face.path if ours else BytesIO(true_type(face, characters))
    pdfmetrics.registerFont(TTFont(name, file, asciiReadable=False))
    return name


class _Painter:
    """Lines and letters come by the hundred, so they go as literals and not a call each."""

    def __init__(self, grey: bool) -> None:
        # Without initialFontName, ReportLab leaves an unembedded Helvetica in the file.
        font = _font_name(NOTO_SANS.bold, True)
        self.canvas = Canvas(BytesIO(), invariant=True, pageCompression=0, initialFontName=font)
        self._grey, self._serials = grey, count()
        self._operators, self._image = cache(self._text_operators), cache(self._image_name)

    def page(self, page: Page) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width, page.height))
        for drawing, box in page.placed:
            canvas.saveState()
            canvas.addLiteral(f"/{drawing.tag if isinstance(drawing, Picture) else 'BP_mark'} BMC")
            canvas.translate(box.left, box.bottom)
            for is_text, shapes in groupby(
                drawing.shapes(), lambda s: isinstance(s, Letters | Phrase)
            ):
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
                case Stamp(x, y, side, image, ground):
                    canvas.saveState()
                    canvas.transform(side, 0, 0, side, x - side / 2, y - side / 2)
                    canvas.doForm(self._image(image, ground))
                    canvas.restoreState()

    def _image_name(self, file: ImageFile, ground: float) -> str:
        """Of a form, since ReportLab would hash an image each time that it is drawn."""
        image, name = tile(file, ground), f"Symbol{next(self._serials)}"
        self.canvas.beginForm(name, 0, 0, 1, 1)
        self.canvas.drawImage(ImageReader(image.convert("L") if self._grey else image), 0, 0, 1, 1)
        self.canvas.endForm()
        return name

    def _write(self, shapes: Iterable[Shape]) -> None:
        code, setting = ["BT"], ""
        for run in shapes:
            if isinstance(run, Letters | Phrase):
                own, back, shown = self._operators(*run[2:])
                if own != setting:
                    code.append(setting := own)
                code.append(f"1 0 0 1 {run.x - back:.2f} {run.baseline:.2f} Tm {shown}")
        self.canvas.addLiteral("\n".join([*code, "ET"]))

    def _text_operators(
        self, text: str, size: float, face: Face, pitch: float | None = None
    ) -> tuple[str, float, str]:
        """Those that set the font, how far before its `x` the text starts, and those to show it."""
        font, shown = self._encoded(text, face)
        if pitch is None:
            return f"{font} {size:.3f} Tf 0 Tc", 0, f"{shown} Tj"
        first, *_ = widths = [face.advance(character) for character in text]
        setting = f"{font} {size:.3f} Tf {pitch - size * first:.3f} Tc"
        if len(set(widths)) == 1:
            return setting, size * first / 2, f"{shown} Tj"
        # A number in TJ moves the next character back, in thousandths of an em.
        moves = [f"{500 * (one + other) - 1000 * first:.1f}" for one, other in pairwise(widths)]
        pairs = zip(text, [*moves, ""], strict=True)
        shown = "".join(self._encoded(character, face)[1] + move for character, move in pairs)
        return setting, size * first / 2, f"[{shown}] TJ"

    def _encoded(self, text: str, face: Face) -> tuple[str, str]:
        """The names that this PDF has for the font and for the characters."""
        encoder = self.canvas.beginText()
        encoder.setFont(_font_name(face, text.isascii()), 1)
        encoder.textOut(text)
        if len(found := _SHOWN.findall(encoder.getCode())) != 1:
            raise BitpressError("The labels beside the grids use over 200 different characters.")
        return found[0][0], found[0][1]
