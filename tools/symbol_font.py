"""Draws the sun and the moon, and saves them in layouts/symbols/ as a font and as SVG.

As the letters of a font they are painted, proofed and read back in the same way as digits.
"""

from math import acos, atan2, cos, hypot, pi, sin, tau
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

FOLDER = Path(__file__).resolve().parents[1] / "layouts" / "symbols"
WIDTH, X, Y = 1160, 580, 357  # the middle is at half the height of a digit


def at(x, y, radius, angle):
    return round(x + radius * cos(angle)), round(y + radius * sin(angle))


def arc(pen, x, y, radius, start, end, steps=12):
    step = (end - start) / steps
    for n in range(steps):
        control = at(x, y, radius / cos(step / 2), start + (n + 0.5) * step)
        pen.qCurveTo(control, at(x, y, radius, start + (n + 1) * step))


def sun(pen):
    for radius, end in ((305, -tau), (222, tau)):
        pen.moveTo(at(X, Y, radius, 0))
        arc(pen, X, Y, radius, 0, end)
        pen.closePath()
    for ray in range(8):
        angle = ray * tau / 8
        inner, outer = at(X, Y, 412, angle), at(X, Y, 518, angle)
        pen.moveTo(at(*outer, 42, angle + pi / 2))
        arc(pen, *outer, 42, angle + pi / 2, angle - pi / 2, 4)
        pen.lineTo(at(*inner, 42, angle - pi / 2))
        arc(pen, *inner, 42, angle - pi / 2, angle - 3 * pi / 2, 4)
        pen.closePath()


def moon(pen):
    """A disc, less a smaller one to its upper right."""
    x, y, radius, bite, right, up = X + 10, Y + 10, 465, 385, 245, 170
    apart, towards = hypot(right, up), atan2(up, right)
    outer = acos((apart**2 + radius**2 - bite**2) / (2 * apart * radius))
    inner = acos((apart**2 + bite**2 - radius**2) / (2 * apart * bite))
    pen.moveTo(at(x, y, radius, towards - outer))
    arc(pen, x, y, radius, towards - outer, towards + outer - tau)
    arc(pen, x + right, y + up, bite, towards + pi - inner, towards + pi + inner)
    pen.closePath()


def main():
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for draw in (sun, moon):
        draw(outline := TTGlyphPen(None))
        glyphs[draw.__name__] = outline.glyph()
        draw(path := SVGPathPen(None))
        (FOLDER / f"{draw.__name__}.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {-Y - X} {WIDTH} {WIDTH}">'
            f'<path transform="scale(1 -1)" fill="currentColor" d="{path.getCommands()}"/></svg>\n'
        )
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("☀"): "sun", ord("☾"): "moon"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (WIDTH, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=920, descent=-210)
    font.setupNameTable(
        {"familyName": "SunAndMoon", "styleName": "Regular", "psName": "SunAndMoon"}
    )
    font.setupOS2(sTypoAscender=920, sTypoDescender=-210, fsType=0)
    font.setupPost()
    font.updateHead(created=3_850_000_000, modified=3_850_000_000)
    font.font.recalcTimestamp = False
    font.save(FOLDER / "SunAndMoon.ttf")


if __name__ == "__main__":
    main()
