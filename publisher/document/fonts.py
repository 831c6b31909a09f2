"""The fonts that we ship: how wide a text runs, and whether they can set it at all."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from publisher.errors import BitpressError
from publisher.layout import BUILT_IN, Layout

SYMBOL_HEIGHT = 0.714  # of a digit or a capital, in ems
_ROOM_TO_SPARE = 1.08  # the serif runs wider than the sans that we measure with


def font_file(bold: bool) -> Path:
    return BUILT_IN / "fonts" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@cache
def font_name(bold: bool) -> str:
    """Registers the font with ReportLab on first use."""
    path = font_file(bold)
    pdfmetrics.registerFont(TTFont(path.stem, str(path)))
    return path.stem


@cache
def advance(character: str, bold: bool) -> float:
    return float(pdfmetrics.stringWidth(character, font_name(bold), 1))


def text_width(text: str, size: float, bold: bool = True) -> float:
    """Room enough for the text in any of our fonts."""
    ems = sum(advance(character, bold) if character < "\u2e80" else 1 for character in text)
    return ems * size * _ROOM_TO_SPARE


def line_count(text: str, size: float, width: float, bold: bool = True) -> int:
    count = 0
    for paragraph in text.split("\n"):
        used = width
        for word in re.findall(r"\S+", paragraph, re.ASCII) or [""]:  # a no-break space holds
            run = text_width(word + " ", size, bold)
            if used + run > width:
                count, used = count + 1 + int(run // width), run % width
            else:
                used += run
    return count


def fitted(
    text: str,
    width: float,
    height: float,
    largest: float,
    smallest: float = 7,
    leading: float = 1.2,
    bold: bool = True,
) -> float:
    """The largest type size at which the text fits, with no word broken if that can be had."""
    sizes = [half / 2 for half in range(int(2 * max(largest, smallest)), int(2 * smallest) - 1, -1)]
    fit = [s for s in sizes if line_count(text, s, width, bold) * s * leading <= height]
    if not fit:
        raise BitpressError(
            f"The text {shortened(text, 30, 1)!r} is too long for its place on the page, even in "
            f"{smallest:g} pt type. Shorten it, or choose a larger page."
        )
    longest = max((text_width(word, 1, bold) for word in text.split()), default=0)
    return next((size for size in fit if longest * size <= width), fit[-1])


def shortened(text: str, width: float, size: float) -> str:
    """The text on one line, cut after a word if it must be."""
    text = " ".join(text.split())
    if text_width(text, size, bold=False) <= width:
        return text
    text = text[: int(5 * width / size)]
    while text and text_width(text + "…", size, bold=False) > width:
        text = text.rpartition(" ")[0] or text[:-1]
    return text.rstrip(" ,:;") + "…"


def refuse_missing_characters(text: str, layout: Layout, cure: str = "Remove it") -> None:
    """A character that no font has would print as a box, or in whatever font the machine has."""
    rare = {c for c in set(text) if not (" " <= c <= "~" or "\xa0" <= c <= "ÿ" or c in "\n\r\t’–…")}
    for path in (path for folder in layout.folders for path in sorted(folder.glob("fonts/*.?tf"))):
        rare = {c for c in rare if ord(c) not in _characters_of(path)}
    if rare:
        at = min(map(text.index, rare))
        around = text[max(0, at - 30) : at].split("\n")[-1] + text[at : at + 30].split("\n")[0]
        raise BitpressError(
            f"No font has the character U+{ord(text[at]):04X} "
            f"({unicodedata.name(text[at], 'unnamed').lower()}) in {around.strip()!r}. {cure}, "
            "or add a font that has it to a layout of your own (bitpress new layout)."
        )


@cache
def _characters_of(path: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont as Font
    from fontTools.ttLib import TTLibError

    try:
        with Font(path, lazy=True) as font:
            return frozenset(code for code in font.getBestCmap() if code >= ord(" "))
    except TTLibError as error:
        raise BitpressError(f"{path} is not a font: {error}. Remove or replace it.") from error
