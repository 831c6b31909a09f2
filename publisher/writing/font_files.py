"""A face as the file that ReportLab, WeasyPrint or a browser can read."""

import re
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from publisher.document.faces import Face, open_font, open_glyphs
from publisher.paths import read_file

_SOME_DAY = 3_850_000_000  # in seconds from 1904; fixed, so that files repeat byte for byte
_LATIN = [*range(0x180), *range(0x218, 0x21C), *range(0x2010, 0x2040), *map(ord, "€™−")]


def true_type(face: Face, characters: str) -> bytes:
    """These characters as plain TrueType. ReportLab reads no CFF, and knows no variable fonts."""
    with open_glyphs(face) as (font, glyphs, outlines, em):
        names = {c: f"u{ord(c):04X}" for c in characters if c in glyphs}
        drawn, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": em // 2}
        for character, name in names.items():
            recording, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
            (glyph := outlines[glyphs[character]]).draw(recording)
            recording.replay(Cu2QuPen(pen, em / 2000, reverse_direction="glyf" not in font))
            drawn[name], widths[name] = pen.glyph(), round(glyph.width)
        head = font["head"].checkSumAdjustment, face.member
        ascent, descent = font["hhea"].ascent, font["hhea"].descent
        family = re.sub(r"[^\w-]", "", font["name"].getDebugName(6) or "Font", flags=re.ASCII)
    # ReportLab takes two fonts of one name for the same.
    family += "-" + sha256(repr((face.bold, widths, head)).encode()).hexdigest()[:6]
    style = "Bold" if face.bold else "Regular"
    builder, file = FontBuilder(em), BytesIO()
    builder.setupGlyphOrder(list(drawn))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics({n: (widths[n], drawn[n].xMin) for n in drawn})
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable({"familyName": family, "styleName": style, "psName": family})
    builder.setupOS2(sTypoAscender=ascent, sTypoDescender=descent, fsType=0)
    builder.setupPost()
    builder.updateHead(created=_SOME_DAY, modified=_SOME_DAY)
    builder.font.recalcTimestamp = False
    builder.save(file)
    return file.getvalue()


@cache
def single_font(face: Face) -> bytes:
    """The face alone: out of its collection, or a variable font's Latin letters at one weight."""
    with open_font(face) as font:
        if "fvar" not in font and face.path.suffix.lower() != ".ttc":
            return read_file(face.path)
        return _saved(font, face, None)


def web_font(face: Face) -> bytes:
    """As WOFF, with the Latin letters and punctuation only."""
    with open_font(face) as font:
        return _saved(font, face, "woff")


def _saved(font: Any, face: Face, flavor: str | None) -> bytes:
    from fontTools.subset import Options, Subsetter
    from fontTools.varLib.instancer import instantiateVariableFont

    if flavor or "fvar" in font:  # the fewer glyphs, the sooner a weight is worked out
        options = Options(notdef_outline=True, name_IDs=["*"], drop_tables=["FFTM", "DSIG"])
        options.layout_features += ["lnum", "tnum"]
        subsetter = Subsetter(options)
        subsetter.populate(unicodes=_LATIN)
        subsetter.subset(font)
    if "fvar" in font:
        axes = {axis.axisTag: axis for axis in font["fvar"].axes}
        place = {tag: axis.defaultValue for tag, axis in axes.items()}
        if weight := axes.get("wght"):
            place["wght"] = min(max(700 if face.bold else 400, weight.minValue), weight.maxValue)
        font = instantiateVariableFont(font, place, inplace=True, optimize=False)
    file = BytesIO()
    font.flavor, font.recalcTimestamp = flavor, False
    font.save(file)
    return file.getvalue()
