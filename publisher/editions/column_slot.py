"""A strip of a fixed width and height: where its parts stand, and how large they are."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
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

# In points. layouts/column/slot.css sets the text to the same measures.
GAP, LEADING = 6.0, 1.28
SMALLEST_TYPE, USUAL_TYPE, LARGEST_TYPE = 7.0, 8.0, 10.5
CAPTION, FACTS = 12.25, 15.0  # the depths of those lines
BESIDE_CODE = 62.0  # the least room for text beside a QR code
NARROWEST_TEXT, WIDE = 24 * MM, 70 * MM

Sides = tuple[int, int]


class StripContents(NamedTuple):
    """All that decides a strip's layout.

    `facts` is the width of its number and level, and `caption` that of the answer's caption.
    A strip without rules holds an answer alone.
    """

    shape: Sides
    answer: Sides | None = None
    title: str = ""
    heading: str = ""
    facts: float = 0
    rules: str = ""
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
    answer_cell: float = SMALLEST_ANSWER_CELL
    type: float = SMALLEST_TYPE


@dataclass(frozen=True)
class SlotLayout:
    """Places count from the strip's top left. `depth` is the least height that holds them.

    `filled` is how far down the rules and the answer reach, less something for blanks beside them.
    """

    sizes: StripSizes
    depth: float
    filled: float
    title_size: float
    head: Place
    grid: Place
    rules: Place
    answer: Place  # or the note that stands in for it


class TooShallow(BitpressError):
    def __init__(self, message: str, least: float) -> None:
        super().__init__(message, field="height")
        self.least = least


class StripSlot:
    def __init__(self, width: float, height: float, fonts: Fonts) -> None:
        self._width, self.height, self._fonts = width, height, fonts
        self.layout, self.misfit = cache(self._layout), cache(self._misfit)

    def _layout(self, contents: StripContents) -> SlotLayout:
        """The grid takes all that it can. What is left goes to the type and the previous answer."""
        if not contents.rules:
            return self._answer_alone(contents.shape, contents.caption)
        natural = SIDEWAYS if self._width > self.height else UPRIGHT

        def merit(form: StripForm) -> float:
            """A strip turns only for a clearly larger grid, so that its days look alike."""
            cell = self._largest_cell(contents, form)
            return cell * 1.15 if form in natural else cell

        merits = {form: merit(form) for form in self._forms(contents)}
        best = [form for form in merits if merits[form] >= 0.98 * max(merits.values())]
        return max((self._filled(contents, form) for form in best), key=lambda each: each.filled)

    def _misfit(self, contents: StripContents) -> TooShallow | None:
        def height_for(cell: float) -> float:
            plans = (self._plan(contents, form, StripSizes(cell)) for form in self._forms(contents))
            return min((plan.depth for plan in plans if plan), default=inf)

        size = "x".join(map(str, contents.shape))
        if not contents.rules:
            least = CAPTION + _extent(contents.shape, SMALLEST_ANSWER_CELL, ANSWER_BORDER)[1]
            text = (
                f"A {size} answer does not fit this strip. A height of {_whole_mm(least)} would do."
            )
            return TooShallow(text, least) if least > self.height else None
        if (least := height_for(SMALLEST_ANSWER_CELL)) <= self.height:
            return None
        what = f"A {size} grid with its rules"
        if contents.answer:
            what += f" and the previous answer ({'x'.join(map(str, contents.answer))})"
        text = f"{what} does not fit this strip. A height of {_whole_mm(least)} would do"
        roomy = height_for(min(SMALLEST_CELL, cell_to_fill(self._width, contents.shape[0])))
        if roomy > least + MM:
            text += f", and one of {_whole_mm(roomy)} leaves more room to write"
        return TooShallow(text + ".", least)

    def _answer_alone(self, shape: Sides, caption: float) -> SlotLayout:
        tallest = (self.height - CAPTION - ANSWER_BORDER) / shape[1]
        cell = min(cell_to_fill(self._width, shape[0], "answer"), tallest)
        width, height = _extent(shape, cell, ANSWER_BORDER)
        place = Place(max(0, self._width - max(width, caption)) / 2, 0, width)
        return SlotLayout(StripSizes(cell), CAPTION + height, 0, 0, place, place, place, place)

    def _forms(self, contents: StripContents) -> list[StripForm]:
        """In a wide strip, an answer under the rules would stand beside a blank."""
        forms = [*UPRIGHT, *SIDEWAYS]
        answer = _answer_width(contents, SMALLEST_ANSWER_CELL)
        if self._width >= max(WIDE, answer + GAP + NARROWEST_TEXT):
            forms.remove(StripForm("above", "below"))
        return forms

    def _fits(self, contents: StripContents, form: StripForm, sizes: StripSizes) -> bool:
        plan = self._plan(contents, form, sizes)
        return plan is not None and plan.depth <= self.height

    def _largest_cell(self, contents: StripContents, form: StripForm) -> float:
        if not self._fits(contents, form, StripSizes(SMALLEST_ANSWER_CELL)):
            return 0
        full = cell_to_fill(self._width, contents.shape[0])
        return _largest(
            SMALLEST_ANSWER_CELL, full, lambda c: self._fits(contents, form, StripSizes(c))
        )

    def _filled(self, contents: StripContents, form: StripForm) -> SlotLayout:
        sizes = StripSizes(self._largest_cell(contents, form))

        def grow(key: str, most: float) -> StripSizes:
            def fits(value: float) -> bool:
                return self._fits(contents, form, sizes._replace(**{key: value}))

            return sizes._replace(**{key: _largest(getattr(sizes, key), most, fits)})

        sizes = grow("type", USUAL_TYPE)
        if contents.answer:  # it stays plainly smaller than the puzzle
            widest = (0.5 if form == UPRIGHT[0] else 0.75) * sizes.cell * contents.shape[0]
            sizes = grow("answer_cell", min(0.7 * sizes.cell, widest / contents.answer[0]))
        plan = self._plan(contents, form, sizes)
        assert plan is not None
        sizes = grow("type", min(plan.rules.width / 14, 9 if contents.answer else LARGEST_TYPE))
        plan = self._plan(contents, form, sizes._replace(type=int(4 * sizes.type) / 4)) or plan
        return self._spread(plan, contents, form)

    def _spread(self, plan: SlotLayout, contents: StripContents, form: StripForm) -> SlotLayout:
        """Some of the spare height goes under the grid, and the answer moves to the foot."""
        air = min((self.height - plan.depth) / 2, 1.5 * GAP) if form.grid == "above" else 0
        rules, answer = plan.rules._replace(top=plan.rules.top + air), plan.answer
        depth = self._foot_depth(contents, plan.sizes, answer.width)
        if contents.answer and form.answer != "below":
            answer = answer._replace(top=answer.top + air)
        else:
            answer = answer._replace(top=self.height - depth)
        return replace(plan, rules=rules, answer=answer)

    def _plan(
        self, contents: StripContents, form: StripForm, sizes: StripSizes
    ) -> SlotLayout | None:
        """None if it is too wide for the strip."""
        width = self._width
        border = BORDER if sizes.cell >= SMALLEST_CELL else ANSWER_BORDER
        grid_width, grid_height = _extent(contents.shape, sizes.cell, border)
        answer_width = _answer_width(contents, sizes.answer_cell)
        aside = bool(contents.answer) and form.answer != "below"
        left = 0 if form.grid == "above" else grid_width + 1.5 * GAP
        right = width - answer_width - 1.5 * GAP if aside else width
        head_left = left if form.grid == "left" else 0
        head = Place(head_left, 0, (right if form.answer == "end" else width) - head_left)
        if (
            right - left < max(NARROWEST_TEXT, contents.code)
            or answer_width > width - left + 0.01
            or (head.width < width and head.width < max(contents.facts, 2.5 * contents.logo[0]))
        ):
            return None

        title_size, head_depth = self._head(contents, head.width)
        grid_top = 0 if form.grid == "left" else head_depth
        grid = Place((width - grid_width) / 2 if form.grid == "above" else 0, grid_top, grid_width)
        rules_top = head_depth + grid_height + GAP if form.grid == "above" else head_depth
        rules = Place(left, rules_top, right - left)
        bottom = rules_top + self._rules_depth(contents, sizes.type, rules.width)
        foot = self._foot_depth(contents, sizes, width - left)
        if aside:
            answer = Place(
                width - answer_width, 0 if form.answer == "end" else rules_top, answer_width
            )
        else:
            inset = (width - left - answer_width) / 2 if contents.answer else 0
            answer = Place(
                left + inset, bottom + (GAP / 2 if foot else 0), width - left - 2 * inset
            )
        depth = max(grid_top + grid_height, bottom + 0.2, answer.top + foot)
        filled = (bottom + answer.top + foot) / 2 if aside else answer.top + foot - 15 * MM
        return SlotLayout(sizes, depth, filled, title_size, head, grid, rules, answer)

    def _head(self, contents: StripContents, width: float) -> tuple[float, float]:
        """The title's size, and the depth from the rule above it to the line with the number."""
        fonts, largest = self._fonts, 15 if width > 190 else 12
        room = width - contents.logo[0] - 4 if contents.logo[0] else width
        on_one_line = room / max(fonts.width(contents.title + " ", 1), 1)
        size = max(9.0, int(2 * min(largest, on_one_line)) / 2)
        depth = 6 + max(
            1.15 * size * fonts.line_count(contents.title, size, room), contents.logo[1] + 1
        )
        if contents.heading:
            depth += 11 * fonts.line_count(contents.heading, 8.5, width, bold=False)
        return size, depth + FACTS * (1 if contents.facts <= width else 2)

    def _rules_depth(self, contents: StripContents, size: float, width: float) -> float:
        def depth(room: float) -> float:
            return LEADING * size * self._fonts.line_count(contents.rules, size, room, bold=False)

        if not contents.code:
            return depth(width)
        code = contents.code + GAP
        if width - code < BESIDE_CODE:
            return code + depth(width)
        return min(max(code, depth(width - code)), code + LEADING * size + depth(width))

    def _foot_depth(self, contents: StripContents, sizes: StripSizes, width: float) -> float:
        if contents.answer:
            return CAPTION + _extent(contents.answer, sizes.answer_cell, ANSWER_BORDER)[1]
        return 5 + 9 * self._fonts.line_count(contents.note, 7, width) if contents.note else 0


def _extent(shape: Sides | None, cell: float, border: float) -> tuple[float, float]:
    return (shape[0] * cell + border, shape[1] * cell + border) if shape else (0, 0)


def _answer_width(contents: StripContents, cell: float) -> float:
    grid = _extent(contents.answer, cell, ANSWER_BORDER)[0]
    return max(grid, contents.caption) if contents.answer else 0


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
