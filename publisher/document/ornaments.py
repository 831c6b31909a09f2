"""Small drawings beside a grid: its number, a label, its level mark and its QR code."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from publisher.document.faces import NOTO_SANS, Face, Family
from publisher.document.measures import MM
from publisher.document.picture import INNER_LINE
from publisher.document.shapes import Outline, Patches, Phrase, Shape
from publisher.errors import BitpressError
from publisher.logic.levels import GENERATED, LEVELS, Level

MODULE = 0.42 * MM  # of a QR code: the least that a phone reads from newsprint or a photocopy
QUIET_ZONE = 4 * MODULE


@dataclass(frozen=True)
class Numeral:
    """A number in the bold of the givens. `spoken` is what a screen reader says for it."""

    number: int
    size: float
    font: Family = NOTO_SANS
    spoken: str = ""

    @property
    def width(self) -> float:
        return self.size * self.font.bold.advance(str(self.number))

    @property
    def height(self) -> float:
        return self.size * self.font.bold.digit_height

    def shapes(self) -> Iterator[Shape]:
        yield Phrase(0, 0, str(self.number), self.size, self.font.bold)


@dataclass(frozen=True)
class Label:
    """A short line, without kerning. Its box stands on the baseline and is as high as a digit.

    `link` is the page or the web address that it leads to. A screen reader skips it if `silent`.
    """

    text: str
    size: float
    face: Face
    link: int | str | None = None
    silent: bool = False

    @property
    def spoken(self) -> str:
        return "" if self.silent else self.text

    @property
    def width(self) -> float:
        return self.size * self._face.advance(self.text)

    @property
    def height(self) -> float:
        return self.size * self.face.digit_height

    @property
    def _face(self) -> Face:
        for face in (self.face, NOTO_SANS.face(self.face.bold)):
            if not face.lacks(set(self.text)):
                return face
        raise BitpressError(f"No font has all the characters of {self.text!r}. Change that text.")

    def shapes(self) -> Iterator[Shape]:
        yield Phrase(0, 0, self.text, self.size, self._face)


@dataclass(frozen=True)
class LevelMark:
    """Four little squares, one filled for easy and all for expert."""

    level: Level
    height: float

    @property
    def width(self) -> float:
        return self.height * (1.4 * len(GENERATED) - 0.4)

    def shapes(self) -> Iterator[Shape]:
        side, inset = self.height, INNER_LINE / 2
        lefts = [1.4 * side * n for n in range(len(GENERATED))]
        filled = LEVELS.index(self.level) + 1
        yield Patches([(left, 0, side, side) for left in lefts[:filled]])
        for left in lefts[filled:]:
            yield Outline(left + inset, inset, side - INNER_LINE, side - INNER_LINE, INNER_LINE)


@dataclass(frozen=True)
class QrCode:
    """Leave QUIET_ZONE clear around it."""

    modules: tuple[bytes, ...]
    link: str | None = None
    spoken: str = ""

    @classmethod
    def of(cls, link: str, spoken: str = "") -> "QrCode":
        import segno

        # The mask is fixed because trying all eight takes most of a book's time.
        return cls(tuple(map(bytes, segno.make_qr(link, error="m", mask=2).matrix)), link, spoken)

    @property
    def width(self) -> float:
        return len(self.modules) * MODULE

    @property
    def height(self) -> float:
        return self.width

    def shapes(self) -> Iterator[Shape]:
        runs = []
        for row, modules in enumerate(reversed(self.modules)):
            column = 0
            for dark, run in groupby(modules):
                length = len(list(run))
                if dark:
                    runs.append((column * MODULE, row * MODULE, length * MODULE, MODULE))
                column += length
        yield Patches(runs)
