"""Fonts: how wide a text runs, and whether it can be set at all."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.layout import BUILT_IN, Layout

_ROOM_TO_SPARE = 1.08  # for letter spacing, and for a layout that names a wider font


class Face(NamedTuple):
    """One font file. Its measures are in ems."""

    path: Path
    bold: bool = False

    @property
    def digit_height(self) -> float:
        return _metrics(self.path)[1]

    def advance(self, text: str) -> float:
        advances = _metrics(self.path)[0]
        return sum(advances.get(character, 1) for character in text)


class Family(NamedTuple):
    regular: Face
    bold: Face

    def face(self, bold: bool) -> Face:
        return self.bold if bold else self.regular


NOTO_SANS = Family(
    Face(BUILT_IN / "fonts/NotoSans-Regular.ttf"), Face(BUILT_IN / "fonts/NotoSans-Bold.ttf", True)
)


@dataclass(frozen=True)
class Fonts:
    """`grid` is for the symbols and numbers that are painted, and `text` for what is typeset."""

    grid: Family
    text: Family
    layout: Layout

    def width(self, text: str, size: float, bold: bool = True) -> float:
        """Room enough for the text in any of these fonts."""
        painted, typeset = (family.face(bold).advance(text) for family in (self.grid, self.text))
        return size * max(painted * _ROOM_TO_SPARE, typeset)

    def line_count(self, text: str, size: float, width: float, bold: bool = True) -> int:
        count = 0
        for paragraph in text.split("\n"):
            used = width
            for word in re.findall(r"\S+", paragraph, re.ASCII) or [""]:  # not at a no-break space
                run = self.width(word + " ", size, bold)
                if used + run > width:
                    count, used = count + 1 + int(run // width), run % width
                else:
                    used += run
        return count

    def fitted(
        self,
        text: str,
        width: float,
        height: float,
        largest: float,
        smallest: float = 7,
        leading: float = 1.2,
        bold: bool = True,
    ) -> float:
        """The largest type size at which the text fits, with no word broken if possible."""
        halves = range(int(2 * max(largest, smallest)), int(2 * smallest) - 1, -1)
        sizes = [half / 2 for half in halves]
        fit = [s for s in sizes if self.line_count(text, s, width, bold) * s * leading <= height]
        if not fit:
            raise BitpressError(
                f"The text {self.shortened(text, 30, 1)!r} is too long for its place on the page, "
                f"even in {smallest:g} pt type. Shorten it, or choose a larger page."
            )
        longest = max((self.width(word, 1, bold) for word in text.split()), default=0)
        return next((size for size in fit if longest * size <= width), fit[-1])

    def shortened(self, text: str, width: float, size: float) -> str:
        """The text on one line, cut after a word if it must be."""
        text = " ".join(text.split())
        if self.width(text, size, bold=False) <= width:
            return text
        text = text[: int(5 * width / size)]
        while text and self.width(text + "…", size, bold=False) > width:
            text = text.rpartition(" ")[0] or text[:-1]
        return text.rstrip(" ,:;") + "…"

    def missing(self, text: str) -> set[str]:
        """The characters that no font of the layout has."""
        rare = set(text) - set("\n\r\t") - _metrics(self.grid.regular.path)[0].keys()
        for folder in self.layout.folders:
            for path in sorted(folder.glob("fonts/*.?tf")) if rare else ():
                rare -= _metrics(path)[0].keys()
        return rare

    def refuse_missing(self, text: str, cure: str = "Remove it") -> None:
        """Such a character would print as a box, or in whatever font the machine has."""
        if missing := self.missing(text):
            at = min(map(text.index, missing))
            around = text[max(0, at - 30) : at].split("\n")[-1] + text[at : at + 30].split("\n")[0]
            raise BitpressError(
                f"No font has the character U+{ord(text[at]):04X} "
                f"({unicodedata.name(text[at], 'unnamed').lower()}) in {around.strip()!r}. {cure}, "
                "or add a font that has it to a layout of your own (bitpress new layout)."
            )


@cache
def _metrics(path: Path) -> tuple[dict[str, float], float]:
    """The advance of each character, and the height of a digit."""
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, lazy=True) as font:
            em, widths = font["head"].unitsPerEm, font["hmtx"]
            glyphs = {chr(code): name for code, name in font.getBestCmap().items() if code >= 32}
            capitals = getattr(font["OS/2"], "sCapHeight", 0) / em or 0.7
            return {character: widths[name][0] / em for character, name in glyphs.items()}, capitals
    except (OSError, KeyError, TTLibError) as error:
        raise BitpressError(f"{path} is not a font: {error}. Remove or replace it.") from error
