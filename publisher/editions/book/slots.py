"""A grid under its caption, at its place on a page."""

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

_qr_code = lru_cache(MAX_PUZZLES)(QrCode.of)  # a book is planned more than once


@dataclass(frozen=True)
class Caption:
    """How the puzzles of one size are captioned. `width` is the least that holds it.

    Number, mark and level stand left. The answer's page stands right or, if `stacked`, beneath.
    """

    height: float
    width: float
    see_key: str = "pages.answer_on"
    stacked: bool = False
    labels: bool = False


@dataclass
class Slot:
    """`see` is the page of its answer or puzzle. Unless painted, a template sets it on `baseline`.

    Drawings are made on first use, since most plans are made only to count pages.
    """

    design: Design
    entry: NumberedPuzzle
    place: Place
    cell: float
    caption: Caption
    see: int | None = None

    @property
    def stacked(self) -> bool:
        return self.caption.stacked

    @property
    def baseline(self) -> float:
        return self.caption.height - 0.55 * self.design.size

    @cached_property
    def grid(self) -> Picture:
        """Empty, to practise in."""
        puzzle, style = self.entry.puzzle, self.design.grid_style(self.entry.symbols)
        return Picture(Grid.blank(puzzle.width, puzzle.height), self.cell, style)

    @property
    def drawing(self) -> Group:
        grid = Member(self.grid, (self.place.width - self.grid.width) / 2, 0)
        height = self.grid.height + self.caption.height
        return Group(self.place.width, height, [grid, *self._ornaments()])

    def _ornaments(self) -> list[Member]:
        return []


class PuzzleSlot(Slot):
    """`level` is the level in words. It starts at `level_left`, and `level_rise` above `see`."""

    @cached_property
    def grid(self) -> Picture:
        entry, design = self.entry, self.design
        picture = Picture.of_puzzle(
            entry.puzzle, entry.number, self.cell, design.grid_style(entry.symbols)
        )
        if self.caption.labels:
            return replace(picture, labels=True, label_size=label_size(design))
        return picture

    @property
    def level(self) -> str:
        return level_text(self.entry, self.design)

    @property
    def indent(self) -> float:
        """Past the numbers of the rows."""
        return self.grid.outline.left

    @property
    def level_left(self) -> float:
        return self.indent + number_and_mark_width(self.entry, self.design)

    @property
    def level_rise(self) -> float:
        return 1.4 * self.design.small if self.stacked else 0

    def _ornaments(self) -> list[Member]:
        numeral, mark = _number_and_mark(self.entry, self.design)
        space = 0.55 * self.design.size
        line = self.grid.height + space + self.level_rise
        members = [
            Member(numeral, self.indent, line),
            Member(mark, self.indent + numeral.width + space, line),
        ]
        if face := self.design.caption_face:
            pointer = self.design.style.words(self.caption.see_key, page=self.see)
            see = Label(pointer, self.design.small, face)
            left = self.indent if self.stacked else self.place.width - see.width
            members.append(
                Member(Label(self.level, self.design.small, face), self.level_left, line)
            )
            members.append(Member(see, left, line - self.level_rise))
        if code := qr_code(self.entry, self.design):
            members.append(
                Member(code, self.place.width - code.width, self.grid.height + QUIET_ZONE)
            )
        return members


class AnswerSlot(Slot):
    """`see` starts at `indent`, just after the number."""

    @cached_property
    def grid(self) -> Picture:
        style = self.design.grid_style(self.entry.symbols)
        return Picture.of_answer(self.entry.puzzle, self.entry.number, self.cell, style)

    @property
    def baseline(self) -> float:
        return self.caption.height - 0.4 * self.design.small

    @property
    def indent(self) -> float:
        return self._numeral.width + 0.6 * self.design.small

    @property
    def _numeral(self) -> Numeral:
        return Numeral(self.entry.number, self.design.small, self.design.style.fonts.grid)

    def _ornaments(self) -> list[Member]:
        line = self.grid.height + 0.4 * self.design.small
        members = [Member(self._numeral, 0, line)]
        if face := self.design.caption_face:
            pointer = self.design.style.words("pages.puzzle_on", page=self.see)
            members.append(Member(Label(pointer, self.design.small, face), self.indent, line))
        return members


def shape_of(entry: NumberedPuzzle) -> tuple[int, int]:
    return entry.puzzle.width, entry.puzzle.height


def label_size(design: Design) -> float:
    """Of the numbers of rows and columns."""
    return design.size if design.book.large_print else max(7, 0.7 * design.size)


def level_text(entry: NumberedPuzzle, design: Design) -> str:
    level = design.style.words(f"levels.{entry.puzzle.level}")
    return f"{level} · {long_date(entry.day, design.style.words)}" if entry.day else level


def number_and_mark_width(entry: NumberedPuzzle, design: Design) -> float:
    return sum(each.width for each in _number_and_mark(entry, design)) + design.size


def qr_code(entry: NumberedPuzzle, design: Design) -> QrCode | None:
    address = design.book.play_url
    return _qr_code(play_link(address, entry.puzzle)) if address else None


def _number_and_mark(entry: NumberedPuzzle, design: Design) -> tuple[Numeral, LevelMark]:
    numeral = Numeral(entry.number, 1.3 * design.size, design.style.fonts.grid)
    return numeral, LevelMark(entry.puzzle.level, 0.52 * design.size)
