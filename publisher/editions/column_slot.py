"""Where the parts of a strip stand, and how large they are. The puzzle comes first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from math import ceil, inf
from typing import Literal, NamedTuple

from publisher.document.fonts import Fonts
from publisher.document.measures import MM, in_mm
from publisher.document.packing import Place
from publisher.document.picture import (
    ANSWER_BORDER,
    BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    cell_to_fill,
)
from publisher.errors import BitpressError

# In points. layouts/column/strip.css sets the text to the same measures.
GAP, LEADING = 6.0, 1.28
SMALLEST_TYPE, USUAL_TYPE, LARGEST_TYPE = 7.0, 8.0, 10.5
CAPTION, FACTS = 12.25, 15.0  # the depths of those lines
BESIDE_CODE = 62.0  # the least room for text beside a QR code
NARROWEST_TEXT, WIDE = 24 * MM, 70 * MM
# Answers in a strip may have smaller cells than any puzzle. 7 pt digits still fit these.
TINY_CELL = 2.7 * MM
ANSWER_SHARE = 0.5  # of the puzzle's width, at the most, unless its cells would be under that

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


UPRIGHT = StripForm("above", "beside"), StripForm("above", "below")
SIDEWAYS = (
    StripForm("left", "below"),
    StripForm("left", "beside"),
    StripForm("left", "end"),
    StripForm("inset", "below"),
)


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

    `rules` come in two parts where they begin above the answer and end beside it. `filled` says
    how well they and the answer use their room, to choose between layouts.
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


class TooShallow(BitpressError):
    def __init__(self, message: str, least: float) -> None:
        super().__init__(message, field="height")
        self.least = least


class StripSlot:
    """Without a `height`, each strip is as deep as it needs to be."""

    def __init__(self, width: float, height: float | None, fonts: Fonts) -> None:
        self._width, self._height, self._fonts = width, height, fonts
        self.layout, self.misfit = cache(self._layout), cache(self._misfit)
        self._advance = cache(self._advance_of)

    def _layout(self, contents: StripContents) -> SlotLayout:
        if not contents.rules:
            return self._answer_alone(contents)
        if self._height is not None:
            return self._within(contents, self._height)
        usual = self._at_full_width(contents._replace(note=""))
        if contents.note and self._height_for(contents, SMALLEST_ANSWER_CELL) <= usual.height:
            return self._within(contents, usual.height)  # a note does not change a strip's size
        return self._at_full_width(contents)

    def _misfit(self, contents: StripContents) -> TooShallow | None:
        if self._height is None:
            return None
        size = "x".join(map(str, contents.shape))
        if contents.rules:
            least = self._height_for(contents, SMALLEST_ANSWER_CELL)
            what = f"A {size} grid with its rules{', the note' if contents.note else ''}"
            if contents.answer:
                what += f" and the previous answer ({'x'.join(map(str, contents.answer))})"
        else:
            least = CAPTION + _extent(contents.shape, TINY_CELL, ANSWER_BORDER)[1]
            what = f"A {size} answer"
        if least <= self._height:
            return None
        text = f"{what} does not fit this strip. A height of {_whole_mm(least)} would do"
        cell = min(SMALLEST_CELL, cell_to_fill(self._width, contents.shape[0]))
        if contents.rules and (roomy := self._height_for(contents, cell)) > least + MM:
            text += f", and one of {_whole_mm(roomy)} leaves more room to write"
        return TooShallow(text + ".", least)

    def _height_for(self, contents: StripContents, cell: float) -> float:
        plans = (self._plan(contents, form, StripSizes(cell)) for form in self._forms(contents))
        return min((plan.height for plan in plans if plan), default=inf)

    def _answer_alone(self, contents: StripContents) -> SlotLayout:
        tallest = ((self._height or inf) - CAPTION - ANSWER_BORDER) / contents.shape[1]
        cell = min(cell_to_fill(self._width, contents.shape[0], "answer"), tallest)
        width, height = _extent(contents.shape, cell, ANSWER_BORDER)
        at = Place(max(0, self._width - max(width, contents.caption)) / 2, 0, width)
        return SlotLayout(StripSizes(cell), self._height or CAPTION + height, at)

    def _at_full_width(self, contents: StripContents) -> SlotLayout:
        """The shallowest layout in which the grid fills the column."""
        cell = cell_to_fill(self._width, contents.shape[0])
        share = ANSWER_SHARE if self._width <= 55 * MM else 0.34
        answer_cell = max(
            TINY_CELL, min(share * self._width / (contents.answer or (1,))[0], 0.6 * cell)
        )
        sizes = StripSizes(cell, answer_cell, USUAL_TYPE if self._width > 190 else SMALLEST_TYPE)
        plans = (self._plan(contents, form, sizes) for form in UPRIGHT)
        return min(filter(None, plans), key=lambda plan: plan.height)

    def _within(self, contents: StripContents, height: float) -> SlotLayout:
        """The grid takes all that it can. What is left goes to the type and the previous answer."""
        natural = SIDEWAYS if self._width > height else UPRIGHT

        def merit(form: StripForm) -> float:
            """A strip turns only for a clearly larger grid, so that its days look alike."""
            cell = self._largest_cell(contents, form, height)
            return cell * 1.15 if form in natural else cell

        merits = {form: merit(form) for form in self._forms(contents)}
        best = [form for form in merits if merits[form] >= 0.995 * max(merits.values())]
        return max((self._filled(contents, f, height) for f in best), key=lambda each: each.filled)

    def _forms(self, contents: StripContents) -> list[StripForm]:
        """In a wide strip, an answer under the rules would stand beside a blank."""
        forms = [*UPRIGHT, *SIDEWAYS]
        if self._width >= max(WIDE, _answer_extent(contents, TINY_CELL)[0] + GAP + 35 * MM):
            forms.remove(StripForm("above", "below"))
        return forms

    def _fits(
        self, contents: StripContents, form: StripForm, sizes: StripSizes, height: float
    ) -> bool:
        plan = self._plan(contents, form, sizes)
        return plan is not None and plan.height <= height

    def _largest_cell(self, contents: StripContents, form: StripForm, height: float) -> float:
        def fits(cell: float) -> bool:
            return self._fits(contents, form, StripSizes(cell), height)

        full = cell_to_fill(self._width, contents.shape[0])
        return _largest(SMALLEST_ANSWER_CELL, full, fits) if fits(SMALLEST_ANSWER_CELL) else 0

    def _filled(self, contents: StripContents, form: StripForm, height: float) -> SlotLayout:
        sizes = StripSizes(self._largest_cell(contents, form, height))

        def grow(key: str, most: float) -> StripSizes:
            def fits(value: float) -> bool:
                return self._fits(contents, form, sizes._replace(**{key: value}), height)

            return sizes._replace(**{key: _largest(getattr(sizes, key), most, fits)})

        sizes = grow("type", USUAL_TYPE)
        if contents.answer:
            widest = ANSWER_SHARE * sizes.cell * contents.shape[0] - ANSWER_BORDER
            sizes = grow("answer_cell", min(0.6 * sizes.cell, widest / contents.answer[0]))
        plan = self._plan(contents, form, sizes)
        assert plan is not None
        sizes = grow(
            "type", min(plan.rules[-1].place.width / 14, 9 if contents.answer else LARGEST_TYPE)
        )
        rounded = sizes._replace(type=int(4 * sizes.type) / 4)
        if self._fits(contents, form, rounded, height):
            plan = self._plan(contents, form, rounded) or plan
        return _spread(plan, form, height)

    def _plan(
        self, contents: StripContents, form: StripForm, sizes: StripSizes
    ) -> SlotLayout | None:
        """The parts, close together. None if they are too wide for the strip."""
        width = self._width
        border = BORDER if sizes.cell >= SMALLEST_CELL else ANSWER_BORDER
        grid_width, grid_height = _extent(contents.shape, sizes.cell, border)
        answer_width, answer_depth = _answer_extent(contents, sizes.answer_cell)
        aside = bool(contents.answer) and form.answer != "below"
        left = 0 if form.grid == "above" else grid_width + 1.5 * GAP
        right = width - answer_width - GAP if aside else width
        head_left = left if form.grid == "left" else 0
        head_width = (right if form.answer == "end" else width) - head_left
        flows = aside and form.grid == "above" and not contents.code
        narrowest = self._longest_word(contents, sizes.type) if flows else NARROWEST_TEXT
        if (
            right - left < min(width, max(narrowest, contents.code))
            or answer_width > width - left + 0.01
            or (head_width < width and head_width < max(contents.facts, 2.5 * contents.logo[0]))
        ):
            return None

        title_size, head = self._head(contents, Place(head_left, 0, head_width))
        grid_top = 0 if form.grid == "left" else head.depth
        grid = Place((width - grid_width) / 2 if form.grid == "above" else 0, grid_top, grid_width)
        top = head.depth + grid_height + 4 if form.grid == "above" else head.depth
        room = Place(left, top, right - left)
        rules = (
            self._round_answer(contents, sizes.type, room, answer_depth)
            if flows
            else [self._rules(contents, sizes.type, room)]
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

    def _head(self, contents: StripContents, place: Place) -> tuple[float, StripText]:
        """The title's size, and all from the rule above it to the line with the number."""
        fonts, width, largest = self._fonts, place.width, 15 if place.width > 190 else 12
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
        return StripText(_lowered(place, 4), lines, 4 + 9 * len(lines))

    def _rules(self, contents: StripContents, size: float, place: Place) -> StripText:
        """They flow round a QR code if there is room, and else stand under it."""
        code, leading, width = contents.code and contents.code + GAP, LEADING * size, place.width
        beside = ceil(code / leading) if width - code >= BESIDE_CODE else 0
        lines = self._wrapped(contents.rules, size, width, first=(beside, width - code))
        room = width - code if len(lines) < beside else width
        depth = leading * (len(lines) + len(self._wrapped(contents.see, size, room, bold=True)))
        return StripText(place, lines, max(code, depth) if beside else code + depth)

    def _round_answer(
        self, contents: StripContents, size: float, beside: Place, depth: float
    ) -> list[StripText]:
        """The rules, with as many lines across the strip as will not fit beside the answer."""
        leading = LEADING * size
        see = len(self._wrapped(contents.see, size, beside.width, bold=True))
        for across in count():
            lines = self._wrapped(contents.rules, size, beside.width, first=(across, self._width))
            rest = leading * (len(lines[across:]) + see)
            if rest <= depth + leading or not lines[across:]:
                break
        above = StripText(beside._replace(width=self._width), lines[:across], leading * across)
        below = StripText(_lowered(beside, above.depth), lines[across:], rest)
        return [above, below] if across else [below]

    def _longest_word(self, contents: StripContents, size: float) -> float:
        words = f"{contents.rules} {contents.see}".split(" ")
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

    def _advance_of(self, text: str, bold: bool) -> float:
        return 1.015 * self._fonts.text.face(bold).advance(text)  # kerning can widen it


def _spread(plan: SlotLayout, form: StripForm, height: float) -> SlotLayout:
    """Some of the spare height goes under the grid. A note, and an answer above it, sink."""
    spare = height - plan.note.bottom
    air = min(spare / 2, 1.5 * GAP) if form.grid == "above" else 0
    answer = _lowered(plan.answer, spare if form.answer == "below" else air)
    rules = [text._replace(place=_lowered(text.place, air)) for text in plan.rules]
    note = plan.note._replace(place=_lowered(plan.note.place, spare))
    return replace(plan, height=height, rules=rules, answer=answer, note=note)


def _lowered(place: Place, by: float) -> Place:
    return place._replace(top=place.top + by)


def _extent(shape: Sides | None, cell: float, border: float) -> tuple[float, float]:
    return (shape[0] * cell + border, shape[1] * cell + border) if shape else (0, 0)


def _answer_extent(contents: StripContents, cell: float) -> tuple[float, float]:
    """The width and depth of the previous answer with its caption."""
    width, height = _extent(contents.answer, cell, ANSWER_BORDER)
    return (max(width, contents.caption), CAPTION + height) if contents.answer else (0, 0)


def _largest(least: float, most: float, fits: Callable[[float], bool]) -> float:
    """By halving. `least` is known to fit."""
    if most <= least or fits(most):
        return max(least, most)
    while most - least > 0.01:
        middle = (least + most) / 2
        least, most = (middle, most) if fits(middle) else (least, middle)
    return least


def _whole_mm(length: float) -> str:
    return in_mm(ceil(length / MM) * MM)
