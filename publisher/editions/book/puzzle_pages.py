"""Pages of puzzles, and of empty grids to practise in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from publisher.document import packing
from publisher.document.ornaments import QUIET_ZONE
from publisher.document.packing import Arrangement, Room
from publisher.document.picture import BORDER
from publisher.editions.book import slots
from publisher.editions.book.design import Design
from publisher.editions.book.slots import Caption, PuzzleSlot, Slot, shape_of
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError

_COUNTS = (1, 2, 4, 6)  # of puzzles on a page, where the book leaves it to us


def puzzle_pages(
    entries: Sequence[NumberedPuzzle], per_page: int | None, design: Design
) -> Iterator[list[Slot]]:
    """A new size starts a new page. The last few of a size grow to fill theirs."""
    for _, members in groupby(entries, shape_of):
        run = list(members)
        caption, usual = _arranged(run, per_page, design)
        for on_page in packing.batched(run, len(usual.places)):
            fewer = next((count for count in _COUNTS if count >= len(on_page)), 0)
            own_caption, arranged = caption, usual
            if per_page is None and fewer < len(usual.places):
                own_caption, arranged = _arranged(run, fewer, design)
            yield [
                PuzzleSlot(design, entry, place, arranged.cell, own_caption)
                for entry, place in zip(on_page, arranged.places, strict=False)
            ]


def practice_page(like: NumberedPuzzle, design: Design, top: float) -> list[Slot]:
    """`top` is left for a heading, under which the largest grids must shrink a little."""
    room = Room(design.width, design.height - top, gap=2 * design.size)
    arranged = packing.arrange(shape_of(like), room, design.cells._replace(smallest=0))
    places = (place._replace(top=place.top + top) for place in arranged.places)
    return [Slot(design, like, place, arranged.cell, Caption(0, 0)) for place in places]


def _arranged(
    run: list[NumberedPuzzle], per_page: int | None, design: Design
) -> tuple[Caption, Arrangement]:
    """Hints name rows and columns, so those are numbered wherever there is room."""
    if any(entry.puzzle.level in design.book.hinted_levels for entry in run):
        with suppress(BitpressError):
            return _with_best_caption(run, per_page, design, labels=True)
    return _with_best_caption(run, per_page, design, labels=False)


def _with_best_caption(
    run: list[NumberedPuzzle], per_page: int | None, design: Design, labels: bool
) -> tuple[Caption, Arrangement]:
    """The first caption that is no wider than its grid, or else the narrowest."""
    shape, label = shape_of(run[0]), slots.label_size(design) if labels else 0
    indent = label * (0.6 * len(str(shape[1])) + 0.6)
    *roomy, narrowest = (replace(each, labels=labels) for each in _captions(run, design))

    def arranged(caption: Caption, least_width: float, count: int | None) -> Arrangement:
        head = caption.height + 1.3 * label - indent  # `edge` counts the indent down as well
        room = Room(design.width, design.height, head, 0, least_width, 2 * design.size)
        room = replace(room, edge=BORDER + indent)
        return _spread(packing.arrange(shape, room, design.cells, count), shape, room)

    def on_one_line(count: int | None) -> tuple[Caption, Arrangement] | None:
        found = arranged(roomy[0], 0, count) if roomy else None
        fitting = (each for each in roomy if found and each.width <= shape[0] * found.cell + BORDER)
        return (caption, found) if found and (caption := next(fitting, None)) else None

    if best := on_one_line(per_page):
        return best
    stacked = arranged(narrowest, narrowest.width + indent, per_page)
    return on_one_line(len(stacked.places)) or (narrowest, stacked)


def _spread(arranged: Arrangement, shape: tuple[int, int], room: Room) -> Arrangement:
    """Spare height goes between the rows, with a little above and more below."""
    split = arranged.across, len(arranged.places) // arranged.across

    def gap(spare: float, count: int) -> float:
        return max(2.5 * room.gap, spare / (count + 0.5))

    return packing.equal_slots(shape, room, [split], arranged.cell, gap=gap)


def _captions(run: list[NumberedPuzzle], design: Design) -> Iterator[Caption]:
    width = design.caption_width

    def pointer(key: str) -> float:
        return width(design.style.words(key, page=888))

    marked = slots.number_and_mark_width(max(run, key=lambda entry: entry.number), design)
    kinds = {(entry.puzzle.level, entry.day): entry for entry in run}.values()
    left = marked + max(width(slots.level_text(entry, design)) for entry in kinds)
    height, full = 1.9 * design.size, pointer("pages.answer_on")
    codes = filter(None, (slots.qr_code(entry, design) for entry in run))
    code = max((each.width + QUIET_ZONE for each in codes), default=0)
    if not code:
        yield Caption(height, left + full + 0.3 * design.small)
        short = left + pointer("pages.answer_short")
        if not design.caption_face:  # a template may write the full form, and no level
            short = max(short, marked + full - design.small)
        yield Caption(height, short, "pages.answer_short")
    yield Caption(max(height + 1.4 * design.small, code), max(left, full) + code, stacked=True)
