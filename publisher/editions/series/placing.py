"""Where an issue's grids stand. Unlike a book's page, one of an issue mixes sizes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf
from typing import NamedTuple

from publisher.batch.issue import Listing
from publisher.document.measures import MM
from publisher.document.packing import (
    READING,
    WRITING,
    Place,
    Room,
    cell_for,
    shelves,
    spread,
    too_large,
)
from publisher.document.picture import ANSWER_BORDER, BORDER, cell_to_fill
from publisher.editions.fitting import largest_that

SNUG = 7.5 * MM  # puzzles share a row or a page as long as their cells keep this
SHRINK = 0.85  # and keep this share of their columns, so that they still line up with the margins
LARGEST = 15 * MM  # of a cell: a 6x6 grid then fills half the width of A4 or letter
LARGEST_ALONE = 26 * MM  # for an issue's only puzzle
SWELL = 1.45  # how much larger than the others a grid may be for having a row to itself
ANSWER_COLUMN = 34 * MM  # at the least


class Spot(NamedTuple):
    """Where a grid stands. `place` includes its caption, whose height is `head`."""

    listing: Listing
    cell: float
    place: Place
    head: float


@dataclass(frozen=True)
class _PuzzleRow:
    """Puzzles side by side, each in a column. The row's `height` is that of its tallest grid."""

    listings: Sequence[Listing]
    column: float
    head: float
    squeeze: float
    largest: float

    def cells(self, height: float) -> list[float]:
        puzzles = [listing.puzzle for listing in self.listings]
        fitting = (min((self.column - BORDER) / p.width, height / p.height) for p in puzzles)
        return [min(cell, self.largest) for cell in fitting]

    def height(self, cells: list[float]) -> float:
        return max(c * each.puzzle.height for c, each in zip(cells, self.listings, strict=True))

    def least(self) -> float:
        share = SHRINK if len(self.listings) > 1 else 0
        liked = [min(cell, max(SNUG, share * cell)) for cell in self.cells(inf)]
        return self.height([cell - self.squeeze * (cell - WRITING.smallest) for cell in liked])

    def depth(self, limit: float) -> float:
        """The row's depth with its captions, if no grid is taller than `limit`."""
        return self.head + self.height(self.cells(limit)) + BORDER


def place_puzzles(
    listings: Sequence[Listing],
    room: Room,
    first_top: float,
    head: Callable[[Sequence[Listing], float], float],
    squeeze: float = 0,
) -> list[list[Spot]]:
    """The first page starts at `first_top`. `head` sizes a row's captions, given its columns.

    With a `squeeze` of 1, cells go down to the smallest that can be written in to save a page.
    """

    def size(row: _PuzzleRow) -> tuple[float, float]:
        # A puzzle shrinks further to stand under the masthead than to join another puzzle.
        depth = row.depth(row.least())
        if row is rows[0] and first_top + depth > room.height:
            smallest = row.depth(row.height([WRITING.smallest] * len(row.listings)))
            depth = max(smallest, room.height - first_top)
        return room.width, depth

    def may_share(held: list[_PuzzleRow]) -> bool:
        return not _too_many([each for row in held for each in row.listings])

    def spots(pages: list[list[_PuzzleRow]]) -> list[list[Spot]]:
        return [list(_spots(page, room, 0 if n else first_top)) for n, page in enumerate(pages)]

    rows = list(_rows(listings, room, head, squeeze))
    packed = shelves(rows, size, room, first_top, same_page=may_share)
    pages = [[shelf.items[0] for shelf in page] for page in packed]
    settled = [spot for n, page in enumerate(spots(pages)) if n == 0 or page[1:] for spot in page]
    return spots([[_in_proportion(row, settled) for row in page] for page in pages])


def _in_proportion(row: _PuzzleRow, settled: list[Spot]) -> _PuzzleRow:
    """Keep a grid that is alone in its row from growing much larger than the others."""
    listing, *beside = row.listings
    others = [spot for spot in settled if spot.listing is not listing]
    if beside or listing.per_page == 1 or not others:
        return row
    widest = max(spot.cell * spot.listing.puzzle.width for spot in others)
    cell = SWELL * min(max(spot.cell for spot in others), widest / listing.puzzle.width)
    return replace(row, largest=min(row.largest, max(SNUG, cell)))


def refuse_too_large(listing: Listing, room: Room) -> None:
    shape = listing.puzzle.width, listing.puzzle.height
    if cell_for(shape, room, 1, 1) < WRITING.smallest:
        raise too_large(shape, room, WRITING)


def _too_many(listings: Sequence[Listing]) -> bool:
    return any(each.per_page and each.per_page < len(listings) for each in listings)


def _rows(
    listings: Sequence[Listing],
    room: Room,
    head: Callable[[Sequence[Listing], float], float],
    squeeze: float,
) -> Iterator[_PuzzleRow]:
    def run(across: int) -> int:
        """How many of the next puzzles are narrow enough for a row of `across` columns."""
        if room.column(across) < room.caption or _too_many(listings[:across]):
            return 0
        widest = (room.column(across) - BORDER) / SNUG
        return len(list(takewhile(lambda each: each.puzzle.width <= widest, listings[:5])))

    across, largest = 1, LARGEST if listings[1:] else LARGEST_ALONE
    while listings:
        before, across = across, 3 if run(3) in (3, 5) else 2 if run(2) >= 2 else 1
        # An odd one out keeps the size of those above it.
        width = room.column(before if across == 1 and run(before) else across)
        row = _PuzzleRow(listings[:across], width, head(listings[:across], width), squeeze, largest)
        for each in row.listings:
            refuse_too_large(each, replace(room, head=row.head))
        yield row
        listings = listings[across:]


def _spots(rows: list[_PuzzleRow], room: Room, top: float) -> Iterator[Spot]:
    """Make the grids as large as the page allows. The tallest shrink first."""

    def limits(height: float) -> list[float]:
        return [max(height, row.least()) if len(rows) > 1 else height for row in rows]

    def spare(height: float) -> float:
        depths = sum(row.depth(limit) for row, limit in zip(rows, limits(height), strict=True))
        return room.height - top - depths - (len(rows) - 1) * room.gap

    tallest = largest_that(lambda height: spare(height) >= 0, 0, room.height, within=0.001)
    air = min(max(0, spare(tallest)) / (len(rows) + 1), 0.8 * room.gap)
    if top:
        top += air
    elif len(rows) == 1:  # alone on its page, it stands a little above the middle
        top = 0.35 * max(0, spare(tallest))
    for row, limit in zip(rows, limits(tallest), strict=True):
        cells = row.cells(limit)
        sized = list(zip(row.listings, cells, strict=True))
        widths = [max(each.puzzle.width * cell + BORDER, room.caption) for each, cell in sized]
        lefts = spread(room.width, max(widths), len(sized), room.width)
        for (listing, cell), left, width in zip(sized, lefts, widths, strict=True):
            place = Place(left + (max(widths) - width) / 2, top, width)
            yield Spot(listing, cell, place, row.head)
        top += row.depth(limit) + room.gap + air


def place_answers(
    listings: Sequence[Listing], room: Room, first_top: float, largest: Callable[[Listing], float]
) -> list[list[Spot]]:
    """Use the fewest pages, and then the fewest columns. `largest` limits an answer's cells."""
    most = max(1, int((room.width + room.gap) / (ANSWER_COLUMN + room.gap)))
    narrowest = min(largest(each) * each.puzzle.width for each in listings)
    counts = [n for n in range(2, most) if room.column(n) <= 1.45 * narrowest]
    return min(
        (_in_columns(listings, room, first_top, n, largest) for n in [*counts, most]), key=len
    )


def place_in_band(listings: Sequence[Listing], room: Room, left: float) -> list[Spot] | None:
    """Answers side by side in the lower right corner of the room, if they fit right of `left`."""
    columns = sum(each.puzzle.width for each in listings)
    rows = max(each.puzzle.height for each in listings)
    spare = room.width - left - len(listings) * (ANSWER_BORDER + room.gap)
    if (cell := min(spare / columns, READING.largest)) < READING.smallest:
        return None
    cell = min(cell, max(READING.smallest, 0.16 * room.height / rows))
    top, right, spots = room.height - room.head - rows * cell - ANSWER_BORDER, room.width, []
    for listing in reversed(listings):
        width = listing.puzzle.width * cell + ANSWER_BORDER
        spots.append(Spot(listing, cell, Place(right - width, top, width), room.head))
        right -= width + room.gap
    return spots[::-1]


def _in_columns(
    listings: Sequence[Listing],
    room: Room,
    first_top: float,
    columns: int,
    largest: Callable[[Listing], float],
) -> list[list[Spot]]:
    """An answer takes as many columns as it needs to be legible."""
    widths = [n * (room.column(columns) + room.gap) - room.gap for n in range(1, columns + 1)]

    def sized(listing: Listing) -> Spot:
        across, down = listing.puzzle.width, listing.puzzle.height
        legible = (w for w in widths if cell_to_fill(w, across, "answer") >= READING.smallest)
        width = next(legible, room.width)
        tallest = (room.height - first_top - room.head - BORDER) / down
        squat = max(READING.preferred, 1.4 * width / down)  # so as not to tower over its row
        cell = min(cell_to_fill(width, across, "answer"), tallest, squat, largest(listing))
        if cell < READING.smallest:
            raise too_large((across, down), room, READING)
        return Spot(listing, cell, Place(0, 0, width), room.head)

    def size(spot: Spot) -> tuple[float, float]:
        return spot.place.width, spot.head + spot.listing.puzzle.height * spot.cell + ANSWER_BORDER

    def placed(spot: Spot, left: float, top: float) -> Spot:
        width = spot.listing.puzzle.width * spot.cell + ANSWER_BORDER
        start, span = (0, room.width) if len(listings) == 1 else (left, spot.place.width)
        return spot._replace(place=Place(start + (span - width) / 2, top, width))

    return [
        [placed(spot, row.lefts[n], row.top) for row in page for n, spot in enumerate(row.items)]
        for page in shelves(map(sized, listings), size, room, first_top, whole_rows=False)
    ]
