"""Fonts: how wide a text runs, and whether it can be set at all."""

import re
import unicodedata
from dataclasses import dataclass

from publisher.document.faces import Face, Family
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.messages import Option

_ROOM_TO_SPARE = 1.08  # for letter spacing, and for a layout that names a wider font


@dataclass(frozen=True)
class Fonts:
    """`grid` is for the symbols and numbers that are painted, and the others are typeset."""

    grid: Family
    text: Family
    heading: Family
    layout: Layout

    def width(self, text: str, size: float, bold: bool = True) -> float:
        """Room enough for the text in any of these fonts."""
        faces = {self.text.bold, self.heading.bold} if bold else {self.text.regular}
        painted = self.grid.face(bold).advance(text) * _ROOM_TO_SPARE
        return size * max(painted, *(face.advance(text) for face in faces))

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
        rare = self.text.regular.lacks(set(text) - set("\n\r\t"))
        rare = self.heading.regular.lacks(rare)
        for folder in self.layout.folders:
            for path in sorted(folder.glob("fonts/*.?tf")) if rare else ():
                rare = Face(path).lacks(rare)
        return rare

    def refuse_missing(self, text: str, cure: str = "Remove it") -> None:
        """Such a character would print as a box, or in whatever font the machine has."""
        if missing := self.missing(text):
            at = min(map(text.index, missing))
            around = text[max(0, at - 30) : at].split("\n")[-1] + text[at : at + 30].split("\n")[0]
            raise BitpressError(
                f"No font has the character U+{ord(text[at]):04X} "
                f"({unicodedata.name(text[at], 'unnamed').lower()}) in {around.strip()!r}. {cure}, "
                "or choose a ",
                Option("font"),
                " that has it.",
            )
