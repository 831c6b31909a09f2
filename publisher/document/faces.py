"""Font files: their measures, and which of them make a family."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from publisher.errors import BitpressError
from publisher.paths import BUILT_IN, open_file, read_file

ENDINGS = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_NO_EMBEDDING = 0x0002  # the bits of OS/2.fsType for a restricted licence


class Face(NamedTuple):
    """One weight of a font. `member` counts in a collection. Its measures are in ems."""

    path: Path
    bold: bool = False
    member: int = 0
    modified: int = 0  # so that nothing cached outlives the file

    @property
    def digit_height(self) -> float:
        return _metrics(self)[1]

    def advance(self, text: str) -> float:
        return _advance(self, text)

    def lacks(self, characters: set[str]) -> set[str]:
        advances = _metrics(self)[0]
        return {character for character in characters if character not in advances}


class Family(NamedTuple):
    regular: Face
    bold: Face
    italic: Face | None = None

    @property
    def has_bold(self) -> bool:
        with open_font(self.bold) as font:
            return has_weights(font) or _style_of(font)[1]

    def face(self, bold: bool) -> Face:
        return self.bold if bold else self.regular


class Glyphs(NamedTuple):
    """A face as fontTools opens it: each character's glyph name, and the outlines by name."""

    font: Any
    names: dict[str, str]
    outlines: Any
    em: int


NOTO_SANS = Family(
    Face(BUILT_IN / "fonts/NotoSans-Regular.ttf"), Face(BUILT_IN / "fonts/NotoSans-Bold.ttf", True)
)
SUN_AND_MOON = Face(BUILT_IN / "symbols/SunAndMoon.ttf")


@contextmanager
def open_font(face: Face) -> Iterator[Any]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(BytesIO(read_file(face.path)), fontNumber=face.member, lazy=True) as font:
            yield font
    except BitpressError:
        raise
    except Exception as error:  # a damaged font can make fontTools raise anything
        raise BitpressError(
            f"{face.path} cannot be read as a font ({error}). Use a .ttf or .otf file."
        ) from error


@contextmanager
def open_glyphs(face: Face) -> Iterator[Glyphs]:
    """Digits are of full height, even in a font whose usual ones are old-style."""
    with open_font(face) as font:
        if "glyf" in font:  # the glyphs' real names are slow to read, and not needed
            font.setGlyphOrder([f"g{n}" for n in range(font["maxp"].numGlyphs)])
        weight = {"wght": 700 if face.bold else 400} if has_weights(font) else None
        outlines = font.getGlyphSet(location=weight)
        names = {chr(code): name for code, name in font.getBestCmap().items() if code >= 32}
        if _top(names.get("1"), outlines) < 0.85 * _top(names.get("X"), outlines):
            lining = _substitutes(font, "lnum")
            names |= {c: lining[name] for c, name in names.items() if name in lining}
        yield Glyphs(font, names, outlines, font["head"].unitsPerEm)


def has_weights(font: Any) -> bool:
    return "fvar" in font and any(axis.axisTag == "wght" for axis in font["fvar"].axes)


def family_of(path: Path) -> Family:
    """The font in this file, with the bold and the italic of its family from the same folder."""
    given = Face(path, modified=path.stat().st_mtime_ns)
    with open_font(given) as font:
        name, variable = _style_of(font)[0], has_weights(font)
        if "OS/2" in font and font["OS/2"].fsType & 0x000F == _NO_EMBEDDING:
            raise BitpressError(f"The licence of {path} forbids embedding it. Choose another font.")
    styles: dict[tuple[bool, bool], Face] = {}
    for face in _faces_beside(path):
        with suppress(BitpressError), open_font(face) as font:
            family, bold, italic = _style_of(font)
            if family == name:
                styles.setdefault((bold, italic), face._replace(bold=bold))
    bold_face = given._replace(bold=True)
    if not variable:
        bold_face = styles.get((True, False), bold_face)
    return Family(given, bold_face, styles.get((False, True)))


def _faces_beside(path: Path) -> Iterator[Face]:
    """Only files that start alike are opened, since a system's font folder holds hundreds."""
    from fontTools.ttLib.sfnt import readTTCHeader

    for other in sorted(path.parent.iterdir()):
        if other.suffix.lower() in ENDINGS and other.name[:3].lower() == path.name[:3].lower():
            with suppress(OSError), open_file(other) as file:
                count = readTTCHeader(file).numFonts if file.read(4) == b"ttcf" else 1
                yield from (Face(other, False, n, other.stat().st_mtime_ns) for n in range(count))


def _style_of(font: Any) -> tuple[str, bool, bool]:
    """Its family, and whether it is that family's bold and its italic."""
    style = font["head"].macStyle
    return font["name"].getDebugName(1), bool(style & 1), bool(style & 2)


def _top(name: str | None, outlines: Any) -> float:
    from fontTools.pens.boundsPen import BoundsPen

    pen = BoundsPen(outlines)
    if name is not None:
        outlines[name].draw(pen)
    return pen.bounds[3] if pen.bounds else 0


def _substitutes(font: Any, feature: str) -> dict[str, str]:
    """The glyphs that an OpenType feature swaps, one for one."""
    if "GSUB" not in font:
        return {}
    table, found = font["GSUB"].table, dict[str, str]()
    for record in table.FeatureList.FeatureRecord:
        for index in record.Feature.LookupListIndex if record.FeatureTag == feature else ():
            for part in table.LookupList.Lookup[index].SubTable:
                found |= getattr(getattr(part, "ExtSubTable", part), "mapping", {})
    return {old: new for old, new in found.items() if isinstance(new, str)}


@lru_cache(maxsize=4096)
def _advance(face: Face, text: str) -> float:
    advances = _metrics(face)[0]
    return sum(advances.get(character, 1) for character in text)


@cache
def _metrics(face: Face) -> tuple[dict[str, float], float]:
    """The advance of each character, and the height of a digit."""
    with open_glyphs(face) as (font, names, outlines, em):
        height = _top(names.get("1"), outlines) / em or 0.714
        if has_weights(font):
            return {each: outlines[name].width / em for each, name in names.items()}, height
        widths = font["hmtx"].metrics
        return {each: widths[name][0] / em for each, name in names.items()}, height
