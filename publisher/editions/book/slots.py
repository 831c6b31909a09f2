"""A grid with its caption, at its place on a page. Both are painted, which is quick."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from publisher.document.model import MAX_PUZZLES
from publisher.document.ornaments import QUIET_ZONE, Label, LevelMark, Numeral, QrCode
from publisher.document.packing import Place
from publisher.document.picture import Picture
from publisher.document.shapes import Group, Member
from publisher.editions.book.design import Design
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.series.wording import long_date
from publisher.logic.grid import Grid
from publisher.play_links import play_link

LEADING = 1.4  # of a caption's lines

_qr_code = lru_cache(MAX_PUZZLES)(QrCode.of)  # a book is planned more than once


@dataclass(frozen=True)
class Caption:
    """How the puzzles of one size are captioned. `width` is the least that holds the caption.

    Number, mark and level stand left. The answer's page stands right or, if `stacked`, beneath.
    `labels` numbers the rows and columns, and `foot` is the room for a byline under the grid.
    """

    height: float
    width: float
    see_key: str = "pages.answer_on"
    stacked: bool = False
    labels: bool = False
    foot: float = 0


@dataclass
class Slot:
    """An empty grid to practise in. In the subclasses, `see` is the page of the answer or puzzle.

    Drawings are made on first use, since most plans are made only to count pages.
    """

    design: Design
    entry: NumberedPuzzle
    place: Place
    cell: float
    caption: Caption
    see: int | None = None

    @cached_property
    def grid(self) -> Picture:
        puzzle, style = self.entry.puzzle, self.design.grid_style(self.entry.symbols)
        return Picture(Grid.blank(puzzle.width, puzzle.height), self.cell, style)

    @property
    def drawing(self) -> Group:
        """Its members are in reading order, and count their places from the foot of the grid."""
        grid = Member(self.grid, (self.place.width - self.grid.width) / 2, 0)
        height = self.grid.height + self.caption.height
        return Group(self.place.width, height, [*self._above(), grid, *self._below()])

    def _above(self) -> list[Member]:
        return []

    def _below(self) -> list[Member]:
        return []

    def _label(self, text: str, link: int | None = None) -> Label:
        return Label(text, self.design.small, self.design.caption_face, link)


class PuzzleSlot(Slot):
    @cached_property
    def grid(self) -> Picture:
        entry, design = self.entry, self.design
        picture = Picture.of_puzzle(
            entry.puzzle, entry.number, self.cell, design.grid_style(entry.symbols)
        )
        if self.caption.labels:
            return replace(picture, labels=True, label_size=label_size(design))
        return picture

    def _above(self) -> list[Member]:
        design, stacked = self.design, self.caption.stacked
        numeral, mark = _number_and_mark(self.entry, design)
        level = self._label(level_text(self.entry, design))
        see = self._label(design.style.words(self.caption.see_key, page=self.see), self.see)
        indent, space = self.grid.outline.left, 0.55 * design.size
        lower = self.grid.height + space
        line = lower + (LEADING * design.small if stacked else 0)
        members = [
            Member(numeral, indent, line),
            Member(mark, indent + numeral.width + space, line),
            Member(level, indent + numeral.width + mark.width + design.size, line),
            Member(see, indent if stacked else self.place.width - see.width, lower),
        ]
        if code := qr_code(self.entry, design):
            members.append(
                Member(code, self.place.width - code.width, self.grid.height + QUIET_ZONE)
            )
        return members

    def _below(self) -> list[Member]:
        right, small = (self.place.width + self.grid.width) / 2, self.design.small
        labels = map(self._label, byline(self.entry, self.design, self.place.width))
        return [
            Member(label, max(right - label.width, 0), -LEADING * small * line)
            for line, label in enumerate(labels, 1)
        ]


class AnswerSlot(Slot):
    @cached_property
    def grid(self) -> Picture:
        style = self.design.grid_style(self.entry.symbols)
        return Picture.of_answer(self.entry.puzzle, self.entry.number, self.cell, style)

    def _above(self) -> list[Member]:
        small, style, number = self.design.small, self.design.style, self.entry.number
        spoken = style.words("puzzle.answer", number=number)
        numeral, line = Numeral(number, small, style.fonts.grid, spoken), self.grid.height
        see = self._label(style.words("pages.puzzle_on", page=self.see), self.see)
        return [
            Member(numeral, 0, line + 0.4 * small),
            Member(see, numeral.width + 0.6 * small, line + 0.4 * small),
        ]


def shape_of(entry: NumberedPuzzle) -> tuple[int, int]:
    return entry.puzzle.width, entry.puzzle.height


def label_size(design: Design) -> float:
    """The type size of the row and column numbers."""
    return design.size if design.book.large_print else max(7, 0.7 * design.size)


def level_text(entry: NumberedPuzzle, design: Design) -> str:
    level = design.style.words(f"levels.{entry.puzzle.level}")
    return f"{level} · {long_date(entry.day, design.style.words)}" if entry.day else level


def byline(entry: NumberedPuzzle, design: Design, width: float) -> list[str]:
    """The author's credit in lines of that width. It has no lines if there is no author."""
    if not entry.puzzle.author:
        return []
    first, *words = design.style.words("pages.byline", author=entry.puzzle.author).split()
    lines = [first]
    for word in words:
        if design.caption_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def number_and_mark_width(entry: NumberedPuzzle, design: Design) -> float:
    return sum(each.width for each in _number_and_mark(entry, design)) + design.size


def qr_code(entry: NumberedPuzzle, design: Design) -> QrCode | None:
    if not (address := design.book.play_url):
        return None
    return _qr_code(play_link(address, entry.puzzle), design.style.words("pages.scan"))


def _number_and_mark(entry: NumberedPuzzle, design: Design) -> tuple[Numeral, LevelMark]:
    spoken = design.style.words("puzzle.numbered", number=entry.number)
    numeral = Numeral(entry.number, 1.3 * design.size, design.style.fonts.grid, spoken)
    return numeral, LevelMark(entry.puzzle.level, 0.52 * design.size)
