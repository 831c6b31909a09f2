"""Where the parts of a strip stand, once its form and its sizes are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import Literal, NamedTuple

from publisher.document.fonts import Fonts
from publisher.document.measures import MM
from publisher.document.packing import Place
from publisher.document.picture import (
    ANSWER_BORDER,
    BORDER,
    SMALLEST_CELL,
)

# In points. layouts/column/strip.css sets the text to the same measures.
GAP, LEADING = 6.0, 1.28
SMALLEST_TYPE, USUAL_TYPE, LARGEST_TYPE = 7.0, 8.0, 10.5
CAPTION, FACTS = 12.25, 15.0  # the depths of those lines
BESIDE_CODE = 62.0  # the least room for text beside a QR code
NARROWEST_TEXT = 24 * MM
# Answers in a strip may have smaller cells than any puzzle. 7 pt digits still fit these.
TINY_CELL = 2.7 * MM

Sides = tuple[int, int]
_NOWHERE = Place(0, 0, 0)


class StripContents(NamedTuple):
    """All that decides a strip's layout.

    `facts` is the width of its number and level, and `caption` that of the answer's caption.
    `see` says where the strip's own answer stands. A strip without rules holds an answer alone.
    """

    shape: Sides
    answer: Sides | None = None
    title: str = ""
    headings: tuple[str, ...] = ()
    facts: float = 0
    rules: str = ""
    see: str = ""
    code: float = 0
    note: str = ""
    caption: float = 0
    logo: tuple[float, float] = (0, 0)


class StripForm(NamedTuple):
    """Where the grid stands to the rules, and where the previous answer does.

    An "inset" grid is to their left, under the title. An answer at the "end" takes the full height.
    """

    grid: Literal["above", "left", "inset"]
    answer: Literal["beside", "below", "end"]


class StripSizes(NamedTuple):
    cell: float
    answer_cell: float = TINY_CELL
    type: float = SMALLEST_TYPE


class StripText(NamedTuple):
    """Lines that the program has broken, and their place."""

    place: Place
    lines: Sequence[str] = ()
    depth: float = 0

    @property
    def bottom(self) -> float:
        return self.place.top + self.depth


_NO_TEXT = StripText(_NOWHERE)


@dataclass(frozen=True)
class SlotLayout:
    """Places count from the strip's top left. The lines of `head` are the heading and byline.

    `rules` come in two parts where they begin above the answer and end beside it. Of layouts with
    the same grid, the one with the highest `filled` leaves the least blank room.
    """

    sizes: StripSizes
    height: float
    grid: Place
    title_size: float = 0
    head: StripText = _NO_TEXT
    rules: Sequence[StripText] = ()
    answer: Place = _NOWHERE
    note: StripText = _NO_TEXT
    filled: float = 0


@dataclass(frozen=True)
class StripParts:
    contents: StripContents
    width: float
    fonts: Fonts

    def plan(self, form: StripForm, sizes: StripSizes) -> SlotLayout | None:
        """The parts, close together. None if they are too wide for the strip."""
        contents, width = self.contents, self.width
        border = BORDER if sizes.cell >= SMALLEST_CELL else ANSWER_BORDER
        grid_width, grid_height = extent(contents.shape, sizes.cell, border)
        answer_width, answer_depth = answer_extent(contents, sizes.answer_cell)
        aside = bool(contents.answer) and form.answer != "below"
        left = 0 if form.grid == "above" else grid_width + 1.5 * GAP
        right = width - answer_width - GAP if aside else width
        head_left = left if form.grid == "left" else 0
        head_width = (right if form.answer == "end" else width) - head_left
        flows = aside and form.grid == "above" and not contents.code
        narrowest = self._longest_word(sizes.type) if flows else NARROWEST_TEXT
        if (
            right - left < min(width, max(narrowest, contents.code))
            or answer_width > width - left + 0.01
            or (head_width < width and head_width < max(contents.facts, 2.5 * contents.logo[0]))
        ):
            return None

        title_size, head = self._head(Place(head_left, 0, head_width))
        grid_top = 0 if form.grid == "left" else head.depth
        grid = Place((width - grid_width) / 2 if form.grid == "above" else 0, grid_top, grid_width)
        top = head.depth + grid_height + 4 if form.grid == "above" else head.depth
        room = Place(left, top, right - left)
        rules = (
            self._round_answer(sizes.type, room, answer_depth)
            if flows
            else [self._rules(sizes.type, room)]
        )
        bottom = rules[-1].bottom + 0.2
        if aside:
            beside = 0 if form.answer == "end" else rules[-1].place.top + (len(rules) - 1)
            answer = Place(width - answer_width, beside, answer_width)
        else:
            answer = Place(left, bottom + (GAP / 2 if contents.answer else 0), answer_width)
        foot, under_grid = answer.top + answer_depth, grid_top + grid_height
        lowest = max(bottom, foot, 0 if head_left else under_grid)
        note = self._note(contents.note, Place(head_left, lowest, width - head_left))
        filled = (bottom + foot) / 2 if aside else foot - 15 * MM
        height = max(note.bottom, under_grid)
        return SlotLayout(sizes, height, grid, title_size, head, rules, answer, note, filled)

    def _head(self, place: Place) -> tuple[float, StripText]:
        """The title's size, and all from the rule above it to the line with the number."""
        contents, fonts, width = self.contents, self.fonts, place.width
        largest = 15 if width > 190 else 12
        room = width - contents.logo[0] - 4 if contents.logo[0] else width
        on_one_line = room / max(fonts.width(contents.title + " ", 1), 1)
        size = max(9.0, int(2 * min(largest, on_one_line)) / 2)
        title = max(
            1.15 * size * fonts.line_count(contents.title, size, room), contents.logo[1] + 1
        )
        lines = self._wrapped("\n".join(contents.headings), 8.5, width)
        facts = FACTS * (1 if contents.facts <= width else 2)
        return size, StripText(place, lines, 6 + title + 11 * len(lines) + facts)

    def _note(self, text: str, place: Place) -> StripText:
        if not (lines := self._wrapped(text, 7, place.width)):
            return StripText(place)
        return StripText(lowered(place, 4), lines, 4 + 9 * len(lines))

    def _rules(self, size: float, place: Place) -> StripText:
        """They flow round a QR code if there is room, and else stand under it."""
        contents = self.contents
        code, leading, width = contents.code and contents.code + GAP, LEADING * size, place.width
        beside = ceil(code / leading) if width - code >= BESIDE_CODE else 0
        lines = self._wrapped(contents.rules, size, width, first=(beside, width - code))
        room = width - code if len(lines) < beside else width
        depth = leading * (len(lines) + len(self._wrapped(contents.see, size, room, bold=True)))
        return StripText(place, lines, max(code, depth) if beside else code + depth)

    def _round_answer(self, size: float, beside: Place, depth: float) -> list[StripText]:
        """The rules, with as many lines across the strip as will not fit beside the answer."""
        contents, leading = self.contents, LEADING * size
        see = len(self._wrapped(contents.see, size, beside.width, bold=True))
        for across in count():
            lines = self._wrapped(contents.rules, size, beside.width, first=(across, self.width))
            rest = leading * (len(lines[across:]) + see)
            if rest <= depth + leading or not lines[across:]:
                break
        above = StripText(beside._replace(width=self.width), lines[:across], leading * across)
        below = StripText(lowered(beside, above.depth), lines[across:], rest)
        return [above, below] if across else [below]

    def _longest_word(self, size: float) -> float:
        words = f"{self.contents.rules} {self.contents.see}".split(" ")
        return max(7.5 * size, *(size * self._advance(word, False) for word in words))

    def _wrapped(
        self,
        text: str,
        size: float,
        width: float,
        bold: bool = False,
        first: tuple[int, float] = (0, 0),
    ) -> list[str]:
        """The text, line by line. `first` is how many lines have another width, and that width.

        `Fonts.line_count` allows a margin, but each spare line here is taken from the grid.
        """
        lines: list[str] = []

        def fits(line: str, number: int) -> bool:
            room = first[1] if number <= first[0] else width
            return size * self._advance(line, bold) <= room

        for paragraph in text.splitlines():
            lines.append("")
            for word in paragraph.split(" "):
                if lines[-1] and not fits(f"{lines[-1]} {word}", len(lines)):
                    lines.append("")
                lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
                while not fits(line := lines[-1], len(lines)):  # one long word
                    cut = max(
                        n for n in range(1, len(line)) if n == 1 or fits(line[:n], len(lines))
                    )
                    lines[-1:] = line[:cut], line[cut:]
        return lines

    def _advance(self, text: str, bold: bool) -> float:
        return 1.015 * self.fonts.text.face(bold).advance(text)  # kerning can widen it


def lowered(place: Place, by: float) -> Place:
    return place._replace(top=place.top + by)


def extent(shape: Sides | None, cell: float, border: float) -> tuple[float, float]:
    return (shape[0] * cell + border, shape[1] * cell + border) if shape else (0, 0)


def answer_extent(contents: StripContents, cell: float) -> tuple[float, float]:
    """The width and depth of the previous answer with its caption."""
    width, height = extent(contents.answer, cell, ANSWER_BORDER)
    return (max(width, contents.caption), CAPTION + height) if contents.answer else (0, 0)
