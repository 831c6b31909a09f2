"""Pages of answers: as few as stay legible, with one cell for each size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from publisher.document import packing
from publisher.document.measures import MM, in_mm
from publisher.document.packing import LARGE_READING, Place, Room
from publisher.document.picture import BORDER
from publisher.editions.book.design import Design
from publisher.editions.book.slots import AnswerSlot, Caption, Slot, shape_of
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError
from publisher.messages import Option

_MOST_ACROSS = 12


class _Row(NamedTuple):
    """Answers of one shape, in a row with places for `across`."""

    entries: Sequence[NumberedPuzzle]
    shape: tuple[int, int]
    across: int


def answer_pages(entries: Sequence[NumberedPuzzle], design: Design) -> list[list[Slot]]:
    """The slots of each page. The first page leaves room for a heading."""
    widest = f"{max(entry.number for entry in entries)}  "
    widest += design.style.words("pages.puzzle_on", page=888)
    caption = design.style.fonts.width(widest, design.small, bold=False)
    gap = min(1.3 * design.size, 16)
    room = Room(design.width, design.height, 1.5 * design.small, 0, caption, gap)
    if design.book.answers_per_page:
        return list(_counted_pages(entries, design.book.answers_per_page, room, design))
    pages = _fewest_pages(entries, room, design)
    tops = [design.heading_room] + [0] * (len(pages) - 1)
    cells = _cells(pages, tops, room, design)
    return [
        _filled(rows, cells, top, room, design, ends=rows is pages[-1])
        for rows, top in zip(pages, tops, strict=True)
    ]


def _largest(design: Design) -> float:
    """An ordinary book's answers grow no larger than the smallest in large print."""
    cells = design.answer_cells
    return (
        cells.largest if design.book.large_print else max(cells.preferred, LARGE_READING.smallest)
    )


def _fewest_pages(
    entries: Sequence[NumberedPuzzle], room: Room, design: Design
) -> list[list[_Row]]:
    """Starts from the preferred cell, and enlarges it for as long as that adds no page."""
    runs = [(shape, list(run)) for shape, run in groupby(entries, shape_of)]
    cell = design.answer_cells.preferred
    pages = _shelved(runs, cell, room, design)
    while (cell := cell + 0.25 * MM) <= _largest(design):
        larger = _shelved(runs, cell, room, design)
        if len(larger) > len(pages):
            break
        pages = larger
    return pages


def _shelved(
    runs: list[tuple[tuple[int, int], list[NumberedPuzzle]]],
    cell: float,
    room: Room,
    design: Design,
) -> list[list[_Row]]:
    cells, rows = design.answer_cells, []
    for shape, run in runs:
        splits = [(across, 1) for across in range(_MOST_ACROSS, 0, -1)]
        fitted = packing.equal_slots(shape, room, splits, cell, cell)
        if fitted.cell < cells.smallest:
            raise packing.too_large(shape, room, cells)
        for members in packing.batched(run, fitted.across):
            height = room.head + shape[1] * fitted.cell + BORDER
            rows.append((_Row(members, shape, fitted.across), height))
    first, height = rows[0]
    if _tallest_cell([first], [inf], room, design.heading_room) >= cells.smallest:
        rows[0] = first, min(height, room.height - design.heading_room)  # stays on the first page
    pages = packing.shelves(rows, lambda row: (room.width, row[1]), room, design.heading_room)
    return [[shelf.items[0][0] for shelf in page] for page in pages]


def _tallest_cell(rows: list[_Row], widest: list[float], room: Room, top: float) -> float:
    """The cell at which the rows fill the page's height. Each row stops growing at its `widest`."""
    height = room.height - top + room.gap - len(rows) * (room.head + BORDER + room.gap)
    squares = sum(row.shape[1] for row in rows)
    for most, count in sorted(zip(widest, (row.shape[1] for row in rows), strict=True)):
        if most * squares >= height:
            return height / squares
        height, squares = height - most * count, squares - count
    return inf


def _cells(
    pages: list[list[_Row]], tops: list[float], room: Room, design: Design
) -> dict[tuple[int, int], float]:
    """One cell for each shape: the largest that fits on all of its pages."""
    cells: dict[tuple[int, int], float] = {}
    for rows, top in zip(pages, tops, strict=True):
        widest = [packing.cell_for(row.shape, room, row.across, 1) for row in rows]
        limit = min(_largest(design), _tallest_cell(rows, widest, room, top))
        for row, most in zip(rows, widest, strict=True):
            cells[row.shape] = min(cells.get(row.shape, inf), most, limit)
    return cells


def _filled(
    rows: list[_Row],
    cells: dict[tuple[int, int], float],
    top: float,
    room: Room,
    design: Design,
    ends: bool,
) -> list[Slot]:
    """The spare height goes between the rows, except on the page that `ends` the answers."""
    grids = sum(row.shape[1] * cells[row.shape] for row in rows)
    spare = room.height - top - grids - len(rows) * (room.head + BORDER)
    widest_gap = 3 * room.gap if ends else max(3 * room.gap, spare / (len(rows) + 0.5))
    gap = min(spare / max(len(rows) - 1, 1), widest_gap)
    top += 0 if ends else 0.3 * (spare - (len(rows) - 1) * gap)
    slots: list[Slot] = []
    for row in rows:
        cell = cells[row.shape]
        width = min(max(row.shape[0] * cell + BORDER, room.caption), room.width)
        lefts = packing.spread(
            room.width, width, row.across, inf if row.across > 2 else 3 * room.gap
        )
        slots += (
            AnswerSlot(design, entry, Place(left, top, width), cell, Caption(room.head, width))
            for entry, left in zip(row.entries, lefts, strict=False)
        )
        top += room.head + row.shape[1] * cell + BORDER + gap
    return slots


def _counted_pages(
    entries: Sequence[NumberedPuzzle], count: int, room: Room, design: Design
) -> Iterator[list[Slot]]:
    """`count` on a page. The first takes fewer if its heading leaves no room for them."""
    opening = (
        _in_equal_slots(entries[:fewer], fewer, room, design, design.heading_room)
        for fewer in range(count, 0, -1)
    )
    first = next(filter(None, opening), [])
    yield first
    for on_page in packing.batched(entries[len(first) :], count):
        if not (slots := _in_equal_slots(on_page, count, room, design, 0)):
            raise _too_many(on_page, count, room, design)
        yield slots


def _in_equal_slots(
    entries: Sequence[NumberedPuzzle], count: int, room: Room, design: Design, top: float
) -> list[Slot]:
    """Empty if they would be too small to read."""
    cells, room = design.answer_cells, replace(room, height=room.height - top)
    columns, rows = map(max, zip(*map(shape_of, entries), strict=True))
    splits = [(across, ceil(count / across)) for across in range(1, count + 1)]
    arranged = packing.equal_slots((columns, rows), room, splits, cells.largest, above=0)
    if arranged.cell < cells.smallest:
        return []
    slots: list[Slot] = []
    for entry, place in zip(entries, arranged.places, strict=False):
        scale = min(columns / entry.puzzle.width, rows / entry.puzzle.height)
        cell = min(arranged.cell * scale, cells.largest)
        width = min(max(entry.puzzle.width * cell + BORDER, room.caption), place.width)
        own = Place(place.left + (place.width - width) / 2, place.top + top, width)
        slots.append(AnswerSlot(design, entry, own, cell, Caption(room.head, width)))
    return slots


def _too_many(
    entries: Sequence[NumberedPuzzle], asked: int, room: Room, design: Design
) -> BitpressError:
    largest = max(entries, key=lambda entry: entry.puzzle.width * entry.puzzle.height)
    fitting = (n for n in range(asked, 0, -1) if _in_equal_slots([largest], n, room, design, 0))
    if not (most := next(fitting, 0)):
        return packing.too_large(shape_of(largest), room, design.answer_cells)
    return BitpressError(
        f"{asked} answers of {largest.puzzle.grid.size} do not fit on a page with cells of "
        f"{in_mm(design.answer_cells.smallest)} or more; {most} would. Use ",
        Option("answers_per_page", most),
        ", or choose a larger page.",
    )
