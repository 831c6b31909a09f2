"""A drawing as SVG. Its letters are outlines, so it needs no font."""

from functools import cache

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from publisher.document.fonts import Face
from publisher.document.measures import MM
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


def svg(drawing: Drawing) -> bytes:
    shapes = list(drawing.shapes())
    used = {(c, s.face) for s in shapes if isinstance(s, Letters) for c in s.text}
    letters = sorted(used, key=lambda letter: (letter[0], letter[1].bold))
    width, height = _numbers(drawing.width), _numbers(drawing.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        # Layout programs disagree about a pixel and even a point, but not about a millimetre.
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{_numbers(drawing.width / MM)}mm" height="{_numbers(drawing.height / MM)}mm" '
        f'viewBox="0 0 {width} {height}">',
        "<defs>",
        *(f'<path id="{_name(*letter)}" d="{_glyph(*letter)[0]}"/>' for letter in letters),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        f'<g transform="matrix(1 0 0 -1 0 {height})">',  # shapes and glyphs count from the bottom
        *map(_element, shapes),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Patches(rectangles, grey):
            path = "".join(_rectangle(*rectangle) for rectangle in rectangles)
            return f'<path d="{path}" fill="#{f"{round(255 * grey):02x}" * 3}"/>'
        case Strokes(lines, weight):
            path = "".join(f"M{_numbers(a, b)}L{_numbers(c, d)}" for a, b, c, d in lines)
            return f'<path d="{path}" fill="none" {_stroke(weight)}/>'
        case Outline(left, bottom, width, height, weight):
            path = _rectangle(left, bottom, width, height)
            return f'<path d="{path}" fill="none" {_stroke(weight)}/>'
        case Wedge(corners):
            return f'<path d="M{"L".join(_numbers(*corner) for corner in corners)}Z"/>'
        case Disc(x, y, radius, black, weight):
            place = f'cx="{_numbers(x)}" cy="{_numbers(y)}" r="{_numbers(radius)}"'
            return f'<circle {place} fill="{"#000" if black else "#fff"}" {_stroke(weight)}/>'
        case Letters():
            return "\n".join(_letter(shape, index) for index in range(len(shape.text)))


def _letter(run: Letters, index: int) -> str:
    character = run.text[index]
    left = run.x + index * run.pitch - run.size * run.face.advance(character) / 2
    scale = run.size / _glyph(character, run.face)[1]
    move = f"translate({_numbers(left, run.baseline)}) scale({scale:.6f})"
    return f'<use xlink:href="#{_name(character, run.face)}" transform="{move}"/>'


def _name(character: str, face: Face) -> str:
    return f"{'bold' if face.bold else 'regular'}-{ord(character):x}"


@cache
def _glyph(character: str, face: Face) -> tuple[str, int]:
    """Its outline, and the units in an em."""
    with TTFont(face.path, lazy=True) as font:
        glyphs = font.getGlyphSet()
        pen = SVGPathPen(glyphs, _numbers)
        glyphs[font.getBestCmap()[ord(character)]].draw(pen)
        return pen.getCommands(), font["head"].unitsPerEm


def _rectangle(left: float, bottom: float, width: float, height: float) -> str:
    return f"M{_numbers(left, bottom)}h{_numbers(width)}v{_numbers(height)}h{_numbers(-width)}Z"


def _stroke(weight: float) -> str:
    return f'stroke="#000" stroke-width="{_numbers(weight)}"'


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(number, 3):.8g}" for number in numbers)
