"""A children's chart: a winding trail with a star to colour for each puzzle."""

from math import ceil, floor, sqrt
from typing import NamedTuple

from publisher.document.packing import batched
from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.design import Design

_HEAD, _SMALLEST_PITCH, _LARGEST_PITCH = 7, 4.2, 8  # in type sizes


class Trail(NamedTuple):
    """One page of it. `stops` are the middles of a friend, of the stars and of the other friend."""

    numbers: list[int]
    stops: list[tuple[float, float]]
    pitch: float


def trails(chapters: list[Chapter], design: Design) -> list[Trail]:
    """As few pages as hold the stars, shared evenly."""
    numbers = sorted(entry.number for entry in entries_of(chapters))
    top = _HEAD * design.size
    width, height = design.width, design.height - top
    across, down = (max(2, floor(n / (_SMALLEST_PITCH * design.size))) for n in (width, height))
    pages = ceil(len(numbers) / (across * down - 2))
    per_page = ceil(len(numbers) / pages)

    stops = per_page + 2
    across = min(across, max(ceil(sqrt(stops * width / height)), ceil(stops / down)))
    down = ceil(stops / across)
    pitch = min(width / across, height / down, _LARGEST_PITCH * design.size)

    def stop(index: int) -> tuple[float, float]:
        row, column = divmod(index, across)
        column = across - 1 - column if row % 2 else column
        return width * (column + 0.5) / across, top + height * (row + 0.5) / down

    return [
        Trail(list(own), list(map(stop, range(len(own) + 2))), pitch)
        for own in batched(numbers, per_page)
    ]
