"""How puzzles of one size stand on a page: their caption, their cell and their number."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import floor

from publisher.document import packing
from publisher.document.ornaments import QUIET_ZONE
from publisher.document.packing import SLACK, Cells, Place, Room
from publisher.document.picture import BORDER
from publisher.editions.book import slots
from publisher.editions.book.design import CELL_FOR_LABELS, Design
from publisher.editions.book.slots import LEADING, Caption, shape_of
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError


@dataclass(frozen=True)
class GridLayout:
    """`room` is the whole type area."""

    shape: tuple[int, int]
    caption: Caption
    room: Room
    cell: float
    across: int
    down: int

    @property
    def count(self) -> int:
        return self.across * self.down

    def places(self, top: float = 0) -> list[Place]:
        """As many rows as fit below `top`. If some must go, the others stay where they were."""
        room = replace(self.room, height=self.room.height - top)
        height = self.shape[1] * self.cell + room.edge + room.head + room.foot
        rows = floor((room.height + room.gap + SLACK) / (height + room.gap))
        if rows < 1:
            return []
        if rows < self.down and (lower := self.places()[-rows * self.across :])[0].top >= top:
            return lower

        def gap(spare: float, count: int) -> float:
            return max(2.5 * room.gap, spare / (count + 0.5))

        split = self.across, min(rows, self.down)
        found = packing.equal_slots(self.shape, room, [split], self.cell, gap=gap)
        return [place._replace(top=place.top + top) for place in found.places]


def grid_layout(
    entries: Sequence[NumberedPuzzle],
    count: int | None,
    cells: Cells,
    design: Design,
    top: float = 0,
) -> GridLayout:
    """`count` on a page, or as many as keep the preferred cell. All of them fit below `top`.

    Hints name rows and columns, so those are numbered wherever there is room.
    """
    if any(entry.puzzle.level in design.book.hinted_levels for entry in entries):
        numbered = cells
        if design.book.large_print:
            least = max(cells.preferred, CELL_FOR_LABELS)
            numbered = Cells(least, least, cells.largest)
        with suppress(BitpressError):
            return _with_bylines(entries, count, numbered, design, top, labels=True)
    return _with_bylines(entries, count, cells, design, top, labels=False)


def _with_bylines(
    entries: Sequence[NumberedPuzzle],
    count: int | None,
    cells: Cells,
    design: Design,
    top: float,
    labels: bool,
) -> GridLayout:
    """Room for a byline narrows the grid, and the byline may then take another line."""
    credited, foot = [entry for entry in entries if entry.puzzle.author], 0.0
    while True:
        captions = [replace(each, labels=labels, foot=foot) for each in _captions(entries, design)]
        layout = _with_best_caption(shape_of(entries[0]), captions, count, cells, design, top)
        width = layout.places()[0].width
        lines = max((len(slots.byline(entry, design, width)) for entry in credited), default=0)
        if (needed := lines * LEADING * design.small) <= foot:
            return layout
        foot = needed


def _with_best_caption(
    shape: tuple[int, int],
    captions: list[Caption],
    count: int | None,
    cells: Cells,
    design: Design,
    top: float,
) -> GridLayout:
    """The first caption that is no wider than its grid, or else the last and narrowest."""
    *on_one_line, stacked = captions
    label = slots.label_size(design) if stacked.labels else 0
    indent = label * (0.6 * len(str(shape[1])) + 0.6)

    def arranged(caption: Caption, least_width: float, count: int | None) -> GridLayout:
        head = caption.height + 1.3 * label - indent  # `edge` counts the indent down as well
        gap, edge = design.gap, BORDER + indent
        room = Room(design.width, design.height, head, caption.foot, least_width, gap, edge)
        found = packing.arrange(shape, replace(room, height=room.height - top), cells, count)
        down = len(found.places) // found.across
        return GridLayout(shape, caption, room, found.cell, found.across, down)

    def unstacked(count: int | None) -> GridLayout | None:
        if not on_one_line:
            return None
        found = arranged(on_one_line[0], 0, count)
        fitting = (each for each in on_one_line if each.width <= shape[0] * found.cell + BORDER)
        return replace(found, caption=caption) if (caption := next(fitting, None)) else None

    if best := unstacked(count):
        return best
    narrow = arranged(stacked, stacked.width + indent, count)
    return unstacked(narrow.count) or narrow


def _captions(entries: Sequence[NumberedPuzzle], design: Design) -> Iterator[Caption]:
    """From the widest to the narrowest."""
    width = design.caption_width

    def pointer(key: str) -> float:
        return width(design.style.words(key, page=888))

    marked = slots.number_and_mark_width(max(entries, key=lambda entry: entry.number), design)
    kinds = {(entry.puzzle.level, entry.day): entry for entry in entries}.values()
    left = marked + max(width(slots.level_text(entry, design)) for entry in kinds)
    height, full = 1.9 * design.size, pointer("pages.answer_on")
    codes = filter(None, (slots.qr_code(entry, design) for entry in entries))
    code = max((each.width + QUIET_ZONE for each in codes), default=0)
    if not code:
        yield Caption(height, left + full + 0.3 * design.small)
        yield Caption(height, left + pointer("pages.answer_short"), "pages.answer_short")
    two_lines = max(height + LEADING * design.small, code)
    yield Caption(two_lines, max(left, full) + code, stacked=True)
