"""A cover's words, broken into even lines and made as large as their place allows."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from publisher.document.faces import NOTO_SANS, Face, open_glyphs
from publisher.editions.fitting import largest_that
from publisher.errors import BitpressError, warn
from publisher.messages import Option

SMALLEST = 7.0
_DESCENT, _ACCENT = 0.2, 0.17  # of the type size
_MOST_GROWTH = 1.7  # of a short line that is justified


class TitleLine(NamedTuple):
    """`baseline` counts down from the top of the first line's capitals."""

    text: str
    size: float
    baseline: float


class Lettering(NamedTuple):
    """`font` is CSS."""

    lines: list[TitleLine]
    width: float
    height: float
    font: Markup


class Letterer(NamedTuple):
    """`font` is the CSS that selects `face`. Type under `least` draws a warning."""

    face: Face
    font: str
    least: float = SMALLEST

    def line(self, text: str, size: float) -> Lettering:
        face, font = self._font_for(text)
        return _stacked([text], [size], 1, face, font)

    def fit(
        self,
        text: str,
        width: float,
        height: float,
        largest: float = 1000,
        leading: float = 1.1,
        justify: bool = False,
    ) -> Lettering:
        """With `justify`, short lines grow towards the width of the longest."""
        face, font = self._font_for(text)
        if not text.strip():
            return Lettering([], 0, 0, font)
        largest = max(largest, self.least)

        def at(size: float) -> Lettering:
            lines = _even_lines(text, face, width / size)
            return _stacked(lines, [size] * len(lines), leading, face, font)

        if at(SMALLEST).height > height:
            raise too_long(text)
        longest = max(face.advance(word) for word in _words(text))
        unbroken = width / longest - 0.01
        ceiling = min(largest, unbroken) if unbroken >= SMALLEST else largest
        size = largest_size(lambda size: at(size).height <= height, ceiling)
        self.warn_if_small(text, size)
        if not justify:
            return at(size)
        lines = [line.text for line in at(size).lines]

        def grown(measure: float) -> Lettering:
            sizes = [min(measure / face.advance(line), largest) for line in lines]
            floor = min(sizes)
            sizes = [min(each, _MOST_GROWTH * floor) for each in sizes]
            return _stacked(lines, sizes, leading, face, font)

        justified = grown(largest_size(lambda measure: grown(measure).height <= height, width))
        least = min(line.size for line in justified.lines)
        return justified if least >= max(0.8 * size, self.least) else at(size)

    def warn_if_small(self, text: str, size: float) -> None:
        if size < self.least - 0.01 and self.least > SMALLEST:
            warn(
                f"On the cover, {_start(text)} fits only in {int(size)} pt type, and large print "
                f"is {self.least:g} pt. Shorten it, or choose a larger ",
                Option("trim"),
                ".",
            )

    def _font_for(self, text: str) -> tuple[Face, Markup]:
        """A display face has few scripts, and one text should not mix two faces."""
        if self.face.lacks(set(text) - {"\n"}):
            return NOTO_SANS.bold, Markup("font-family:'Noto Sans Text';font-weight:bold")
        return self.face, Markup(self.font)


def too_long(text: str) -> BitpressError:
    return BitpressError(
        f"The text {_start(text)} is too long for its place on the cover, even in "
        f"{SMALLEST:g} pt type. Shorten it, or choose a larger ",
        Option("trim"),
        ".",
    )


def largest_size(fits: Callable[[float], bool], high: float) -> float:
    return largest_that(fits, SMALLEST, high, within=0.05)


@cache
def outline(face: Face, character: str) -> str:
    """The character as an SVG path that is 100 high and centred on the origin."""
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    with open_glyphs(face) as (_, names, outlines, _):
        glyph, bounds = outlines[names[character]], BoundsPen(outlines)
        glyph.draw(bounds)
        left, bottom, right, top = bounds.bounds
        scale, pen = 100 / (top - bottom), SVGPathPen(outlines, lambda n: f"{n:.2f}")
        x, y = -scale * (left + right) / 2, scale * (bottom + top) / 2
        glyph.draw(TransformPen(pen, (scale, 0, 0, -scale, x, y)))
    return str(pen.getCommands())


def _start(text: str) -> str:
    text = " ".join(text.split())
    return repr(text if len(text) <= 30 else text[:30] + "…")


def _words(text: str) -> list[str]:
    """The words, each with the space or hyphen after which a line may break."""
    return re.findall(r"[^ \n-]+-* *|-+ *", text)


def _phrases(text: str, face: Face, ems: float) -> list[str]:
    """In a longer text, a small word such as "and" stays with the next."""
    words, phrases = _words(text), [""]
    for word in words:
        small = re.fullmatch("[a-z&]{1,3} ", phrases[-1]) and len(words) > 3
        if not phrases[-1] or (small and face.advance(phrases[-1] + word) <= ems):
            phrases[-1] += word
        else:
            phrases.append(word)
    return phrases


def _even_lines(text: str, face: Face, ems: float) -> list[str]:
    """As few lines as fit, in the narrowest measure that needs no more."""
    lines = []
    for paragraph in filter(str.strip, text.split("\n")):
        words = [
            part for word in _phrases(paragraph, face, ems) for part in _broken(word, face, ems)
        ]
        widths = [(face.advance(word), face.advance(word.rstrip())) for word in words]
        count, low, high = len(_starts(widths, ems)), max(bare for _, bare in widths), ems
        while count > 1 and high - low > 0.05:
            middle = (low + high) / 2
            low, high = (low, middle) if len(_starts(widths, middle)) == count else (middle, high)
        starts = _starts(widths, high)
        ends = [*starts[1:], len(words)]
        lines += ["".join(words[a:b]).rstrip() for a, b in zip(starts, ends, strict=True)]
    return lines


def _starts(widths: list[tuple[float, float]], ems: float) -> list[int]:
    """The first word of each line. `widths` are with and without the space that follows."""
    starts, used = [0], 0.0
    for index, (spaced, bare) in enumerate(widths):
        if used and used + bare > ems:
            starts.append(index)
            used = 0
        used += spaced
    return starts


def _broken(word: str, face: Face, ems: float) -> list[str]:
    if face.advance(word.rstrip()) <= ems:
        return [word]
    parts = [""]
    for character in word:
        if parts[-1] and character != " " and face.advance(parts[-1] + character) > ems:
            parts.append("")
        parts[-1] += character
    return parts


def _stacked(
    texts: list[str], sizes: list[float], leading: float, face: Face, font: Markup
) -> Lettering:
    lines, y, cap = list[TitleLine](), 0.0, face.digit_height
    for text, size in zip(texts, sizes, strict=True):
        if lines:
            y += max(leading - cap, 0.1) * lines[-1].size
        accented = any(letter.isupper() and not letter.isascii() for letter in text)
        y += (cap + (_ACCENT if accented else 0)) * size
        lines.append(TitleLine(text, size, y))
    below = _DESCENT * sizes[-1] * (1 if set(texts[-1]) & set("gjpqyQ,;()ç") else 0.3)
    width = max(face.advance(line.text) * line.size for line in lines)
    return Lettering(lines, width, y + below, font)
