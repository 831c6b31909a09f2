"""How many grids a page holds, and where each stands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from publisher.document.measures import MM, in_mm
from publisher.document.picture import BORDER
from publisher.errors import BitpressError

T = TypeVar("T")

SLACK = 0.01  # for rounding errors


@dataclass(frozen=True)
class Room:
    """An area to fill with grids, and what each needs around it.

    `head` and `foot` are the heights of the captions, and `caption` their width. `edge` is what
    a grid takes beyond its cells, across and down: its border, or its row and column numbers.
    """

    width: float
    height: float
    head: float = 0
    foot: float = 0
    caption: float = 0
    gap: float = 0
    edge: float = BORDER

    def column(self, across: int) -> float:
        """The width of one of so many columns."""
        return (self.width - (across - 1) * self.gap) / across


class Cells(NamedTuple):
    """Cell sizes: below `smallest` a grid is refused, and below `preferred` fewer go on a page."""

    smallest: float
    preferred: float
    largest: float


WRITING = Cells(6 * MM, 8 * MM, 14 * MM)
LARGE_WRITING = Cells(10 * MM, 11 * MM, 17 * MM)
READING = Cells(3.5 * MM, 3.65 * MM, 5.5 * MM)
LARGE_READING = Cells(8.5 * MM, 8.5 * MM, 11 * MM)  # 18 pt fills three quarters of it


class Place(NamedTuple):
    """Where a grid with its captions stands, counted from the top left of the room."""

    left: float
    top: float
    width: float


@dataclass(frozen=True)
class Arrangement:
    cell: float
    across: int
    places: list[Place]


@dataclass
class Shelf(Generic[T]):
    """A row of items, and where each starts."""

    top: float
    height: float
    items: list[T]
    lefts: list[float]


def cell_for(shape: tuple[int, int], room: Room, across: int, down: int) -> float:
    """The largest cell with which so many grids fit."""
    width = room.column(across)
    height = (room.height - (down - 1) * room.gap) / down - room.head - room.foot
    if width < room.caption and across > 1:
        return 0
    return min((width - room.edge) / shape[0], (height - room.edge) / shape[1])


def equal_slots(
    shape: tuple[int, int],
    room: Room,
    splits: Iterable[tuple[int, int]],
    largest: float,
    enough: float | None = None,
    gap: Callable[[float, int], float] | None = None,
    above: float = 0.3,
) -> Arrangement:
    """A page of grids of one shape. Each split is a number of grids across and down.

    The first split whose cell is `enough` wins, or else the one with the largest cell. Spare room
    parts the grids by up to `gap(spare, count)`, and the share `above` of the rest goes on top.
    """
    cells = {split: cell_for(shape, room, *split) for split in splits}
    wanted = min(enough or largest, max(cells.values()))
    across, down = next(split for split, cell in cells.items() if cell >= wanted)
    cell = min(cells[across, down], largest)
    width = min(max(shape[0] * cell + room.edge, room.caption), room.width)
    height = shape[1] * cell + room.edge + room.head + room.foot

    def starts(length: float, size: float, count: int, before: float) -> list[float]:
        widest = gap(length - count * size, count) if gap else 2.5 * room.gap
        return spread(length, size, count, widest, before)

    lefts, tops = starts(room.width, width, across, 0.5), starts(room.height, height, down, above)
    return Arrangement(cell, across, [Place(left, top, width) for top in tops for left in lefts])


def shelves(
    items: Iterable[T],
    size: Callable[[T], tuple[float, float]],
    room: Room,
    first_top: float = 0,
    alley: float | None = None,
    same_row: Callable[[T, T], bool] | None = None,
    same_page: Callable[[list[T]], bool] | None = None,
    whole_rows: bool = True,
) -> list[list[Shelf[T]]]:
    """Pages of rows, filled in order with items of any width and height.

    Rows are `room.gap` apart, and so are their items unless there is an `alley`. `same_row` says
    whether an item may follow another in its row, and `same_page` whether items may share a page.
    An item that is too tall for the rest of a page takes its row along, if `whole_rows`.
    """
    pages: list[list[Shelf[T]]] = [[]]
    shelf, left = Shelf[T](first_top, 0, [], []), 0.0
    for item in items:
        width, height = size(item)
        parted = shelf.items and same_row and not same_row(shelf.items[-1], item)
        if shelf.items and (parted or left + width > room.width + SLACK):
            pages[-1].append(shelf)
            shelf, left = Shelf(shelf.top + shelf.height + room.gap, 0, [], []), 0
        crowded = same_page and not same_page(
            [*(each for row in (*pages[-1], shelf) for each in row.items), item]
        )
        if crowded or (shelf.top and shelf.top + height > room.height + SLACK):
            if shelf.items and (crowded or not whole_rows):
                pages[-1].append(shelf)
                shelf, left = Shelf(0, 0, [], []), 0
            pages.append([])
            shelf.top = 0
        shelf.items.append(item)
        shelf.lefts.append(left)
        shelf.height = max(shelf.height, height)
        left += width + (room.gap if alley is None else alley)
    if shelf.items:
        pages[-1].append(shelf)
    return pages


def arrange(
    shape: tuple[int, int], room: Room, cells: Cells, per_page: int | None = None
) -> Arrangement:
    """`per_page` grids, or else as many, up to 6, as keep the preferred cell."""

    def best(count: int) -> Arrangement:
        splits = [(n, count // n) for n in range(1, count + 1) if count % n == 0]
        return equal_slots(shape, room, splits, cells.largest)

    chosen = per_page or next((n for n in (6, 4, 2) if best(n).cell >= cells.preferred), 1)
    if best(chosen).cell < cells.smallest:
        most = next((n for n in range(chosen, 0, -1) if best(n).cell >= cells.smallest), 0)
        raise too_large(shape, room, cells, chosen, most)
    return best(chosen)


def spread(room: float, size: float, count: int, gap: float, before: float = 0.5) -> list[float]:
    """Where things of one size start. They are spread over the room, at most `gap` apart."""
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


def batched(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
