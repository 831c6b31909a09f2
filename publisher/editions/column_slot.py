"""The form and the sizes with which a strip fills its slot. The puzzle comes first."""

from dataclasses import replace
from functools import cached_property
from math import ceil, inf

from publisher.document.fonts import Fonts
from publisher.document.measures import MM, in_mm
from publisher.document.packing import Place
from publisher.document.picture import (
    ANSWER_BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    cell_to_fill,
)
from publisher.editions.column_parts import (
    CAPTION,
    GAP,
    LARGEST_TYPE,
    SMALLEST_TYPE,
    TINY_CELL,
    USUAL_TYPE,
    SlotLayout,
    StripContents,
    StripForm,
    StripParts,
    StripSizes,
    answer_extent,
    extent,
    lowered,
)
from publisher.editions.fitting import largest_that
from publisher.errors import BitpressError

WIDE = 70 * MM
ANSWER_SHARE = 0.5  # of the puzzle's width, at the most, unless its cells would be tiny
PRECISION = 0.01  # of the sizes that are searched for

UPRIGHT = StripForm("above", "beside"), StripForm("above", "below")
SIDEWAYS = (
    StripForm("left", "below"),
    StripForm("left", "beside"),
    StripForm("left", "end"),
    StripForm("inset", "below"),
)


class TooShallow(BitpressError):
    def __init__(self, message: str, least: float) -> None:
        super().__init__(message, field="height")
        self.least = least


class StripSlot:
    """Without a `height`, the strip is as deep as it needs to be."""

    def __init__(
        self, contents: StripContents, width: float, height: float | None, fonts: Fonts
    ) -> None:
        self._contents, self._width, self._height = contents, width, height
        self._parts = StripParts(contents, width, fonts)

    @cached_property
    def layout(self) -> SlotLayout:
        if not self._contents.rules:
            return self._answer_alone()
        if self._height is not None:
            return self._within(self._height)
        if self._contents.note:  # it does not change the strip's size, if the grid can make room
            usual = self._at_full_width(self._contents._replace(note=""))
            if self._height_for(SMALLEST_ANSWER_CELL) <= usual.height:
                return self._within(usual.height)
        return self._at_full_width(self._contents)

    @cached_property
    def misfit(self) -> TooShallow | None:
        if self._height is None:
            return None
        contents = self._contents
        size = "x".join(map(str, contents.shape))
        if contents.rules:
            least = self._height_for(SMALLEST_ANSWER_CELL)
            what = f"A {size} grid with its rules{', the note' if contents.note else ''}"
            if contents.answer:
                what += f" and the previous answer ({'x'.join(map(str, contents.answer))})"
        else:
            least = CAPTION + extent(contents.shape, TINY_CELL, ANSWER_BORDER)[1]
            what = f"A {size} answer"
        if least <= self._height:
            return None
        text = f"{what} does not fit this strip. A height of {_whole_mm(least)} would do"
        cell = min(SMALLEST_CELL, cell_to_fill(self._width, contents.shape[0]))
        if contents.rules and (roomy := self._height_for(cell)) > least + MM:
            text += f", and one of {_whole_mm(roomy)} leaves more room to write"
        return TooShallow(text + ".", least)

    def _height_for(self, cell: float) -> float:
        plans = (self._parts.plan(form, StripSizes(cell)) for form in self._forms())
        return min((plan.height for plan in plans if plan), default=inf)

    def _answer_alone(self) -> SlotLayout:
        contents = self._contents
        tallest = ((self._height or inf) - CAPTION - ANSWER_BORDER) / contents.shape[1]
        cell = min(cell_to_fill(self._width, contents.shape[0], "answer"), tallest)
        width, height = extent(contents.shape, cell, ANSWER_BORDER)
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
        parts = replace(self._parts, contents=contents)
        plans = (parts.plan(form, sizes) for form in UPRIGHT)
        return min(filter(None, plans), key=lambda plan: plan.height)

    def _within(self, height: float) -> SlotLayout:
        """The grid takes all that it can. What is left goes to the type and the previous answer."""
        natural = SIDEWAYS if self._width > height else UPRIGHT

        def merit(form: StripForm) -> float:
            """A strip turns only for a clearly larger grid, so that its days look alike."""
            cell = self._largest_cell(form, height)
            return cell * 1.15 if form in natural else cell

        merits = {form: merit(form) for form in self._forms()}
        best = [form for form in merits if merits[form] >= 0.995 * max(merits.values())]
        return max((self._filled(f, height) for f in best), key=lambda each: each.filled)

    def _forms(self) -> list[StripForm]:
        """In a wide strip, an answer under the rules would stand beside a blank."""
        forms = [*UPRIGHT, *SIDEWAYS]
        if self._width >= max(WIDE, answer_extent(self._contents, TINY_CELL)[0] + GAP + 35 * MM):
            forms.remove(StripForm("above", "below"))
        return forms

    def _fits(self, form: StripForm, sizes: StripSizes, height: float) -> bool:
        plan = self._parts.plan(form, sizes)
        return plan is not None and plan.height <= height

    def _largest_cell(self, form: StripForm, height: float) -> float:
        def fits(cell: float) -> bool:
            return self._fits(form, StripSizes(cell), height)

        full = cell_to_fill(self._width, self._contents.shape[0])
        if not fits(SMALLEST_ANSWER_CELL):
            return 0
        return largest_that(fits, SMALLEST_ANSWER_CELL, full, PRECISION)

    def _filled(self, form: StripForm, height: float) -> SlotLayout:
        contents, sizes = self._contents, StripSizes(self._largest_cell(form, height))

        def grow(key: str, most: float) -> StripSizes:
            def fits(value: float) -> bool:
                return self._fits(form, sizes._replace(**{key: value}), height)

            return sizes._replace(**{key: largest_that(fits, getattr(sizes, key), most, PRECISION)})

        sizes = grow("type", USUAL_TYPE)
        if contents.answer:
            widest = ANSWER_SHARE * sizes.cell * contents.shape[0] - ANSWER_BORDER
            sizes = grow("answer_cell", min(0.6 * sizes.cell, widest / contents.answer[0]))
        plan = self._parts.plan(form, sizes)
        assert plan is not None
        sizes = grow(
            "type", min(plan.rules[-1].place.width / 14, 9 if contents.answer else LARGEST_TYPE)
        )
        rounded = sizes._replace(type=int(4 * sizes.type) / 4)
        if self._fits(form, rounded, height):
            plan = self._parts.plan(form, rounded) or plan
        return _spread(plan, form, height)


def _spread(plan: SlotLayout, form: StripForm, height: float) -> SlotLayout:
    """Some of the spare height goes under the grid. A note, and an answer below, go to the foot."""
    spare = height - plan.note.bottom
    air = min(spare / 2, 1.5 * GAP) if form.grid == "above" else 0
    answer = lowered(plan.answer, spare if form.answer == "below" else air)
    rules = [text._replace(place=lowered(text.place, air)) for text in plan.rules]
    note = plan.note._replace(place=lowered(plan.note.place, spare))
    return replace(plan, height=height, rules=rules, answer=answer, note=note)


def _whole_mm(length: float) -> str:
    return in_mm(ceil(length / MM) * MM)
