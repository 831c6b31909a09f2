"""A drawing as SVG. Its letters are outlines, so it needs no font."""

from base64 import b64encode
from functools import cache
from io import BytesIO

from fontTools.pens.svgPathPen import SVGPathPen

from publisher.document.faces import Face, open_glyphs
from publisher.document.measures import MM
from publisher.document.shapes import (
    Disc,
    Drawing,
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


def svg(drawing: Drawing) -> bytes:
    shapes = list(drawing.shapes())
    texts = [shape for shape in shapes if isinstance(shape, Letters | Phrase)]
    used = {(c, each.face) for each in texts for c in each.text if not c.isspace()}
    letters = sorted(used, key=lambda letter: (letter[0], letter[1].bold))
    stamps = dict.fromkeys((s.image, s.ground) for s in shapes if isinstance(s, Stamp))
    images = {stamp: number for number, stamp in enumerate(stamps)}
    width, height = _numbers(drawing.width), _numbers(drawing.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        # Layout programs disagree about a pixel and even a point, but not about a millimetre.
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{_numbers(drawing.width / MM)}mm" height="{_numbers(drawing.height / MM)}mm" '
        f'viewBox="0 0 {width} {height}">',
        "<defs>",
        *(f'<path id="{_name(*letter)}" d="{_glyph(*letter)[0]}"/>' for letter in letters),
        *(_image(number, *stamp) for stamp, number in images.items()),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        f'<g transform="matrix(1 0 0 -1 0 {height})">',  # shapes and glyphs count from the bottom
        *(_element(shape, images) for shape in shapes),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape, images: dict[tuple[ImageFile, float], int]) -> str:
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
        case Loop(corners, weight):
            path = "L".join(_numbers(*corner) for corner in corners)
            return f'<path d="M{path}Z" fill="none" {_stroke(weight)}/>'
        case Disc(x, y, radius, black, weight):
            place = f'cx="{_numbers(x)}" cy="{_numbers(y)}" r="{_numbers(radius)}"'
            return f'<circle {place} fill="{"#000" if black else "#fff"}" {_stroke(weight)}/>'
        case Stamp(x, y, side, image, ground):
            move = f"matrix({_numbers(side, 0, 0, -side, x - side / 2, y + side / 2)})"
            return f'<use xlink:href="#picture-{images[image, ground]}" transform="{move}"/>'
        case Letters(x, _, _, size, face, pitch):
            return "\n".join(
                _letter(each, x + n * pitch - size * face.advance(each) / 2, baseline, size, face)
                for baseline, row in shape.rows()
                for n, each in enumerate(row)
                if each != " "
            )
        case Phrase(x, baseline, text, size, face):
            return "\n".join(
                _letter(each, x + size * face.advance(text[:n]), baseline, size, face)
                for n, each in enumerate(text)
                if each != " "
            )


def _letter(character: str, left: float, baseline: float, size: float, face: Face) -> str:
    move = f"translate({_numbers(left, baseline)}) scale({size / _glyph(character, face)[1]:.6f})"
    return f'<use xlink:href="#{_name(character, face)}" transform="{move}"/>'


def _name(character: str, face: Face) -> str:
    return f"{'bold' if face.bold else 'regular'}-{ord(character):x}"


@cache
def _glyph(character: str, face: Face) -> tuple[str, int]:
    """Its outline, and the units in an em."""
    with open_glyphs(face) as (_, glyphs, outlines, em):
        pen = SVGPathPen(outlines, _numbers)
        outlines[glyphs[character]].draw(pen)
        return pen.getCommands(), em


def _image(number: int, file: ImageFile, ground: float) -> str:
    from publisher.writing.images import tile

    tile(file, ground).save(png := BytesIO(), "PNG")
    link = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    return f'<image id="picture-{number}" width="1" height="1" xlink:href="{link}"/>'


def _rectangle(left: float, bottom: float, width: float, height: float) -> str:
    return f"M{_numbers(left, bottom)}h{_numbers(width)}v{_numbers(height)}h{_numbers(-width)}Z"


def _stroke(weight: float) -> str:
    return f'stroke="#000" stroke-width="{_numbers(weight)}"'


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(number, 3):.8g}" for number in numbers)
