"""How many grids a page holds, and where each stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from publisher.document.measures import MM, in_mm
from publisher.document.picture import BORDER
from publisher.errors import BitpressError

T = TypeVar("T")


@dataclass(frozen=True)
class Room:
    """An area to fill with grids, and what each needs around it.

    `head` and `foot` are the heights of the captions, and `caption` their width.
    """

    width: float
    height: float
    head: float
    foot: float
    caption: float
    gap: float


class Cells(NamedTuple):
    """The least that a cell may be, the least that we like, and the most that looks well."""

    smallest: float
    preferred: float
    largest: float


WRITING = Cells(6 * MM, 8 * MM, 14 * MM)
LARGE_WRITING = Cells(10 * MM, 11 * MM, 17 * MM)
READING = Cells(3.5 * MM, 3.65 * MM, 5.5 * MM)
LARGE_READING = Cells(8.5 * MM, 8.5 * MM, 11 * MM)  # 18 pt fills three quarters of it


class Place(NamedTuple):
    """Of a grid with its captions, from the top left of the room."""

    left: float
    top: float
    width: float


@dataclass(frozen=True)
class Arrangement:
    cell: float
    places: list[Place]


def cell_for(shape: tuple[int, int], room: Room, across: int, down: int) -> float:
    """The largest cell with which so many grids fit."""
    width = (room.width - (across - 1) * room.gap) / across
    height = (room.height - (down - 1) * room.gap) / down - room.head - room.foot
    if width < room.caption and across > 1:
        return 0
    return min((width - BORDER) / shape[0], (height - BORDER) / shape[1])


def arrange(
    shape: tuple[int, int], room: Room, cells: Cells, per_page: int | None = None
) -> Arrangement:
    """`per_page` grids, or else as many, up to 6, as keep the preferred cell."""

    def best(count: int) -> tuple[float, int, int]:
        splits = [(a, count // a) for a in range(1, count + 1) if count % a == 0]
        sized = [(min(cells.largest, cell_for(shape, room, *split)), *split) for split in splits]
        return max(sized, key=lambda option: option[0])

    chosen = per_page or next((n for n in (6, 4, 2) if best(n)[0] >= cells.preferred), 1)
    cell, across, down = best(chosen)
    if cell < cells.smallest:
        most = next((n for n in range(chosen, 0, -1) if best(n)[0] >= cells.smallest), 0)
        raise too_large(shape, room, cells, chosen, most)
    width = min(max(shape[0] * cell + BORDER, room.caption), room.width)
    height = shape[1] * cell + BORDER + room.head + room.foot
    lefts = spread(room.width, width, across, 2.5 * room.gap)
    tops = spread(room.height, height, down, 2.5 * room.gap, before=0.3)
    return Arrangement(cell, [Place(left, top, width) for top in tops for left in lefts])


def spread(room: float, size: float, count: int, gap: float, before: float = 0.5) -> list[float]:
    """Where things of one size start: from edge to edge, unless that parts them by over `gap`."""
    gap = min(gap, (room - count * size) / (count - 1)) if count > 1 else 0
    start = (room - count * size - (count - 1) * gap) * before
    return [start + n * (size + gap) for n in range(count)]


def too_large(
    shape: tuple[int, int], room: Room, cells: Cells, asked: int = 1, most: int = 0
) -> BitpressError:
    size, least = f"{shape[0]}x{shape[1]}", in_mm(cells.smallest)
    if most:
        return BitpressError(
            f"{asked} grids of {size} do not fit on a page with cells of {least} or more; "
            f"{most} would. Ask for {most} a page, or choose a larger page."
        )
    spare = (room.width, room.height - room.head - room.foot)
    width, height = (max(0, min(32, int((side - BORDER) / cells.smallest))) for side in spare)
    return BitpressError(
        f"A {size} grid does not fit on this page with cells of {least} or more; the largest that "
        f"fits is {width}x{height}. Choose a smaller size or a larger page."
    )


def shelve(
    shapes: Sequence[tuple[int, int]], room: Room, cells: Cells, first_top: float = 0
) -> list[list[tuple[int, float, Place]]]:
    """Answers in rows, as close as stays legible: by page, each one's index, cell and place.

    The first page starts at `first_top`, below its heading.
    """
    pages: list[list[tuple[int, float, Place]]] = [[]]
    top, index = first_top, 0
    while index < len(shapes):
        shape = shapes[index]
        fitting = (n for n in range(12, 1, -1) if cell_for(shape, room, n, 1) >= cells.preferred)
        across = next(fitting, 1)
        halved = cell_for(shape, room, across, 2) >= cells.preferred
        cell = min(cells.largest, cell_for(shape, room, across, 1 + halved))
        if cell < cells.smallest:
            raise too_large(shape, room, cells)
        under_heading = cell_for(shape, replace(room, height=room.height - first_top), across, 1)
        if index == 0 and under_heading >= cells.smallest:
            cell = min(cell, under_heading)
        height = room.head + shape[1] * cell + BORDER + room.foot
        if top + height > room.height + 0.01:
            pages.append([])
            top = 0
        width = min(max(shape[0] * cell + BORDER, room.caption), room.width)
        for left in spread(room.width, width, across, room.width):
            if index < len(shapes) and shapes[index] == shape:
                pages[-1].append((index, cell, Place(left, top, width)))
                index += 1
        top += height + room.gap
    return pages


def batched(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
