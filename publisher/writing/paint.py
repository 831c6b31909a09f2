"""Drawings onto pages with ReportLab, as vector lines and real text."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from io import BytesIO
from itertools import count
from threading import Lock
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import xObjectName
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from publisher.document.faces import NOTO_SANS, Face
from publisher.document.shapes import (
    Disc,
    ImageFile,
    Letters,
    Loop,
    Outline,
    Patches,
    Phrase,
    Shape,
    Stamp,
    Strokes,
)
from publisher.errors import BitpressError
from publisher.paths import BUILT_IN
from publisher.writing.font_files import true_type
from publisher.writing.images import tile
from publisher.writing.page import Page, Placed

_SHOWN = re.compile(r"(/\S+) \S+ Tf [^(/]*(\((?:\\.|[^\\)])*\)) Tj")
_SERIALS = count()
_LOCK = Lock()  # ReportLab's fonts are shared by all its documents


class Painted(NamedTuple):
    """`inks` has the operators for each drawing of each page. They use the resources of `pdf`."""

    inks: list[list[bytes]]
    pdf: bytes


def paint(pages: Iterable[Page], grey: bool) -> Painted:
    with _LOCK:
        painter = _Painter(grey)
        inks = [[painter.ink(each) for each in page.placed] for page in pages]
        return Painted(inks, painter.resources())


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
    """Lines and letters come by the hundred, so we write their operators ourselves."""

    def __init__(self, grey: bool) -> None:
        # Without initialFontName, ReportLab leaves an unembedded Helvetica in the file.
        font = _font_name(NOTO_SANS.bold, True)
        self.canvas = Canvas(BytesIO(), invariant=True, pageCompression=0, initialFontName=font)
        self._grey, self._forms = grey, dict[tuple[ImageFile, float], str]()
        self._encoded = cache(partial(_encode, self.canvas))
        self._circle = cache(partial(_circle_path, self.canvas))

    def ink(self, placed: Placed) -> bytes:
        drawing, box, _ = placed
        shapes = "\n".join(map(self._operators, drawing.shapes()))
        return f"q\n1 0 0 1 {box.left:.4f} {box.bottom:.4f} cm\n{shapes}\nQ".encode()

    def resources(self) -> bytes:
        """A PDF whose one page has all the fonts and pictures."""
        for name in self._forms.values():
            self.canvas.doForm(name)
        self.canvas.showPage()
        return bytes(self.canvas.getpdfdata())

    def _operators(self, shape: Shape) -> str:
        match shape:
            case Patches(rectangles, grey):
                return f"{grey} g {''.join(map(_rectangle, rectangles))}f 0 g"
            case Strokes(lines, weight):
                return f"{weight:.4f} w\n{''.join(map(_line, lines))}"
            case Outline(left, bottom, width, height, weight):
                return f"{weight:.4f} w {left:.4f} {bottom:.4f} {width:.4f} {height:.4f} re S"
            case Loop(corners, weight):
                first, *others = (f"{x:.2f} {y:.2f}" for x, y in corners)
                return f"{weight:.4f} w {first} m {' l '.join(others)} l s"
            case Disc(x, y, radius, black, weight):
                moved = f"q 1 0 0 1 {x:.3f} {y:.3f} cm {weight:.4f} w {0 if black else 1} g"
                return f"{moved} {self._circle(radius)} B Q"
            case Stamp(x, y, side, image, ground):
                place = f"{side:.4f} 0 0 {side:.4f} {x - side / 2:.4f} {y - side / 2:.4f} cm"
                return f"q {place} /{xObjectName(self._image_name(image, ground))} Do Q"
            case Phrase(x, baseline, text, size, face):
                shown = "".join(
                    f"{font} {size:.3f} Tf {codes} Tj " for font, codes in self._encoded(text, face)
                )
                return f"BT {x:.2f} {baseline:.2f} Td {shown}ET"
            case Letters():
                return self._letters(shape)

    def _image_name(self, file: ImageFile, ground: float) -> str:
        """Of a form, since ReportLab would hash an image each time that it is drawn."""
        if (file, ground) not in self._forms:
            name = self._forms[file, ground] = f"Symbol{len(self._forms)}"
            image = tile(file, ground)
            self.canvas.beginForm(name, 0, 0, 1, 1)
            self.canvas.drawImage(
                ImageReader(image.convert("L") if self._grey else image), 0, 0, 1, 1
            )
            self.canvas.endForm()
        return self._forms[file, ground]

    def _letters(self, letters: Letters) -> str:
        """A row is one operator, in which a number moves back by thousandths of an em."""
        x, _, text, size, face, pitch = letters
        used = sorted(set(text) - {" ", "\n"})
        encoded = {each: self._encoded(each, face)[0] for each in used}
        widths = {each: 1000 * face.advance(each) for each in used}
        if len({font for font, _ in encoded.values()}) > 1:
            raise BitpressError("The labels beside the grids use over 200 different characters.")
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


def _circle_path(canvas: Canvas, radius: float) -> str:
    path = canvas.beginPath()
    path.circle(0, 0, radius)
    return str(path.getCode())


def _encode(canvas: Canvas, text: str, face: Face) -> list[tuple[str, str]]:
    """This PDF's names for the font and the characters. ReportLab starts a font each 256."""
    encoder = canvas.beginText()
    encoder.setFont(_font_name(face, text.isascii()), 1)
    encoder.textOut(text)
    return _SHOWN.findall(encoder.getCode())
