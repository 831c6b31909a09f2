"""Drawings onto pages with ReportLab, as vector lines and real text."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from publisher.document.fonts import NOTO_SANS, Face
from publisher.document.measures import Box
from publisher.document.picture import Picture
from publisher.document.shapes import (
    Disc,
    Drawing,
    Letters,
    Outline,
    Patches,
    Shape,
    Strokes,
    Wedge,
)

_Spelling = tuple[str, float, str]


class Placed(NamedTuple):
    drawing: Drawing
    box: Box


@cache
def font_name(face: Face) -> str:
    pdfmetrics.registerFont(TTFont(face.path.stem, str(face.path)))
    return face.path.stem


def paint(pages: Iterable[tuple[float, float, list[Placed]]]) -> bytes:
    """A PDF with one page for each width, height and list of drawings."""
    rl_config.useA85 = 0
    file = BytesIO()
    # Without initialFontName, ReportLab leaves an unembedded Helvetica in the file.
    canvas = Canvas(
        file, invariant=True, pageCompression=1, initialFontName=font_name(NOTO_SANS.bold)
    )
    spell = cache(partial(_spell, canvas))
    for width, height, placed in pages:
        canvas.setPageSize((width, height))
        for drawing, box in placed:
            canvas.saveState()
            canvas.addLiteral(f"/{drawing.tag if isinstance(drawing, Picture) else 'BP_mark'} BMC")
            canvas.translate(box.left, box.bottom)
            for is_text, shapes in groupby(drawing.shapes(), lambda s: isinstance(s, Letters)):
                if is_text:
                    _write(canvas, shapes, spell)
                else:
                    _draw(canvas, shapes)
            canvas.addLiteral("EMC")
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    """Lines and rectangles come by the hundred, so they go as literals and not a call each."""
    for shape in shapes:
        if isinstance(shape, Strokes | Outline | Disc):
            canvas.setLineWidth(shape.weight)
        match shape:
            case Patches(rectangles, grey):
                path = "".join(f"{x:.2f} {y:.2f} {w:.2f} {h:.2f} re " for x, y, w, h in rectangles)
                canvas.addLiteral(f"{grey} g {path}f 0 g")
            case Strokes(lines):
                spelt = (f"{a:.2f} {b:.2f} m {c:.2f} {d:.2f} l S" for a, b, c, d in lines)
                canvas.addLiteral("\n".join(spelt))
            case Outline(left, bottom, width, height):
                canvas.rect(left, bottom, width, height)
            case Wedge(corners):
                path = canvas.beginPath()
                path.moveTo(*corners[0])
                for corner in corners[1:]:
                    path.lineTo(*corner)
                canvas.drawPath(path, stroke=0, fill=1)
            case Disc(x, y, radius, black):
                canvas.setFillGray(0 if black else 1)
                canvas.circle(x, y, radius, stroke=1, fill=1)
                canvas.setFillGray(0)


def _write(canvas: Canvas, shapes: Iterable[Shape], spell: Callable[..., _Spelling]) -> None:
    """As literals too: a text object spends longer on spelling numbers than on all the rest."""
    code, setting = ["BT"], ""
    for run in shapes:
        if isinstance(run, Letters):
            own, half, shown = spell(*run[2:])
            if own != setting:
                code.append(setting := own)
            code.append(f"1 0 0 1 {run.x - half:.2f} {run.baseline:.2f} Tm {shown}")
    canvas.addLiteral("\n".join([*code, "ET"]))


def _spell(canvas: Canvas, text: str, size: float, face: Face, pitch: float) -> _Spelling:
    """The operators that set the font, half a character's width, and those that show the text."""
    font, width = pdfmetrics.getFont(font_name(face)), size * face.advance(text[0])
    ((subset, encoded),) = font.splitString(text, canvas._doc)
    name = font.getSubsetInternalName(subset, canvas._doc)
    return f"{name} {size:.3f} Tf {pitch - width:.3f} Tc", width / 2, f"<{encoded.hex()}> Tj"
