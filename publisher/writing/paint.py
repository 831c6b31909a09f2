"""Drawings onto pages with ReportLab, as vector lines and real text."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import count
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
from publisher.paths import BUILT_IN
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


@lru_cache(maxsize=4096)
def _rectangle(edges: tuple[float, ...]) -> str:
    return "{:.2f} {:.2f} {:.2f} {:.2f} re ".format(*edges)


@lru_cache(maxsize=4096)
def _line(ends: tuple[float, ...]) -> str:
    return "{:.2f} {:.2f} m {:.2f} {:.2f} l S\n".format(*ends)


class _Painter:
    """Lines and letters come by the hundred, so they go as literals and not a call each."""

    def __init__(self, grey: bool) -> None:
        # Without initialFontName, ReportLab leaves an unembedded Helvetica in the file.
        font = _font_name(NOTO_SANS.bold, True)
        self.canvas = Canvas(BytesIO(), invariant=True, pageCompression=0, initialFontName=font)
        self._grey, self._serials = grey, count()
        self._encoded, self._image = cache(self._encode), cache(self._image_name)
        self._circle = cache(self._circle_path)

    def page(self, page: Page) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width, page.height))
        for drawing, box in page.placed:
            canvas.saveState()
            canvas.addLiteral(f"/{drawing.tag if isinstance(drawing, Picture) else 'BP_mark'} BMC")
            canvas.addLiteral(f"1 0 0 1 {box.left:.4f} {box.bottom:.4f} cm")
            for shape in drawing.shapes():
                self._draw(shape)
            canvas.addLiteral("EMC")
            canvas.restoreState()
        canvas.showPage()

    def _draw(self, shape: Shape) -> None:
        canvas = self.canvas
        match shape:
            case Patches(rectangles, grey):
                canvas.addLiteral(f"{grey} g {''.join(map(_rectangle, rectangles))}f 0 g")
            case Strokes(lines, weight):
                canvas.addLiteral(f"{weight:.4f} w\n{''.join(map(_line, lines))}")
            case Outline(left, bottom, width, height, weight):
                edges = f"{left:.4f} {bottom:.4f} {width:.4f} {height:.4f}"
                canvas.addLiteral(f"{weight:.4f} w {edges} re S")
            case Wedge(corners):
                first, *others = (f"{x:.2f} {y:.2f}" for x, y in corners)
                canvas.addLiteral(f"{first} m {' l '.join(others)} l f")
            case Disc(x, y, radius, black, weight):
                moved = f"q 1 0 0 1 {x:.3f} {y:.3f} cm {weight:.4f} w {0 if black else 1} g"
                canvas.addLiteral(f"{moved} {self._circle(radius)} B Q")
            case Stamp(x, y, side, image, ground):
                canvas.saveState()
                canvas.transform(side, 0, 0, side, x - side / 2, y - side / 2)
                canvas.doForm(self._image(image, ground))
                canvas.restoreState()
            case Phrase(x, baseline, text, size, face):
                font, shown = self._encoded(text, face)
                canvas.addLiteral(
                    f"BT {font} {size:.3f} Tf {x:.2f} {baseline:.2f} Td {shown} Tj ET"
                )
            case Letters():
                canvas.addLiteral(self._letters(shape))

    def _circle_path(self, radius: float) -> str:
        path = self.canvas.beginPath()
        path.circle(0, 0, radius)
        return str(path.getCode())

    def _image_name(self, file: ImageFile, ground: float) -> str:
        """Of a form, since ReportLab would hash an image each time that it is drawn."""
        image, name = tile(file, ground), f"Symbol{next(self._serials)}"
        self.canvas.beginForm(name, 0, 0, 1, 1)
        self.canvas.drawImage(ImageReader(image.convert("L") if self._grey else image), 0, 0, 1, 1)
        self.canvas.endForm()
        return name

    def _letters(self, letters: Letters) -> str:
        """A row is one operator, in which a number moves back by thousandths of an em."""
        x, _, text, size, face, pitch = letters
        used = sorted(set(text) - {" ", "\n"})
        encoded = {each: self._encoded(each, face) for each in used}
        widths = {each: 1000 * face.advance(each) for each in used}
        code, step = [f"BT {encoded[used[0]][0]} {size:.3f} Tf"], 1000 * pitch / size
        for baseline, row in letters.rows():
            parts, end = [], 0.0
            for index, each in enumerate(row):
                if each != " ":
                    back = round(end - index * step + widths[each] / 2)
                    parts.append(f"{back}{encoded[each][1]}")
                    end += widths[each] - back
            if parts:
                code.append(f"1 0 0 1 {x:.2f} {baseline:.2f} Tm [{''.join(parts)}] TJ")
        return "\n".join([*code, "ET"])

    def _encode(self, text: str, face: Face) -> tuple[str, str]:
        """The names that this PDF has for the font and for the characters."""
        encoder = self.canvas.beginText()
        encoder.setFont(_font_name(face, text.isascii()), 1)
        encoder.textOut(text)
        if len(found := _SHOWN.findall(encoder.getCode())) != 1:
            raise BitpressError("The labels beside the grids use over 200 different characters.")
        return found[0][0], found[0][1]
