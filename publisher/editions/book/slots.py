"""Pages of captioned puzzles and answers.

Numbers and marks are painted with their grid. As elements of the page they would double the time
that a book takes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from math import inf

from publisher.document import packing
from publisher.document.model import MAX_PUZZLES
from publisher.document.ornaments import QUIET_ZONE, LevelMark, Numeral, QrCode
from publisher.document.packing import Place, Room
from publisher.document.picture import BORDER, GridStyle, Picture
from publisher.document.shapes import Group, Member
from publisher.document.style import HouseStyle
from publisher.editions.selection import NumberedPuzzle
from publisher.play_links import play_link

LARGE_PRINT = 18.0

_qr_code = lru_cache(MAX_PUZZLES)(QrCode.of)  # a book is planned more than once


@dataclass
class Slot:
    """A grid under its caption. The template writes in `see`: the page of its answer or puzzle.

    That text stands on `baseline`, from the top: at the right, or if `stacked` under the number.
    """

    place: Place
    grid: Picture
    head: float = 0
    caption: Sequence[Member] = ()
    baseline: float = 0
    stacked: bool = False
    see: int | None = None

    @property
    def drawing(self) -> Group:
        grid = Member(self.grid, (self.place.width - self.grid.width) / 2, 0)
        return Group(self.place.width, self.grid.height + self.head, [grid, *self.caption])

    def at(self, top: float) -> "Slot":
        return replace(self, place=self.place._replace(top=top))


@dataclass(frozen=True)
class TypeArea:
    """Fills an area with slots. `size` is that of the body type, and `small` of the captions."""

    width: float
    height: float
    style: HouseStyle
    size: float = 10
    play_url: str | None = None

    @property
    def large_print(self) -> bool:
        return self.size >= LARGE_PRINT

    @property
    def small(self) -> float:
        return self.size if self.large_print else 0.8 * self.size

    @property
    def cells(self) -> packing.Cells:
        return packing.LARGE_WRITING if self.large_print else packing.WRITING

    def grid_style(self, symbols: str) -> GridStyle:
        return self.style.grid(symbols, True, LARGE_PRINT if self.large_print else 7)

    def puzzles(
        self, entries: Sequence[NumberedPuzzle], per_page: int | None = None
    ) -> list[list[Slot]]:
        """Pages of puzzles. A new size starts a new page."""
        pages = []
        for shape, members in groupby(entries, _shape):
            run = list(members)
            room, stacked = self._puzzle_room(run, self.width)
            plan = packing.arrange(shape, room, self.cells, per_page)
            if room.caption > (grid_width := shape[0] * plan.cell + BORDER):
                room, stacked = self._puzzle_room(run, grid_width)
                plan = packing.arrange(shape, room, self.cells, per_page)
            for on_page in packing.batched(run, len(plan.places)):
                placed = zip(on_page, plan.places, strict=False)
                pages.append([self._slot(*pair, plan.cell, room.head, stacked) for pair in placed])
        return pages

    def answers(self, entries: Sequence[NumberedPuzzle], first_top: float = 0) -> list[list[Slot]]:
        """Pages of answers. The first leaves `first_top` for a heading."""
        pointer = self.style.words("pages.puzzle_on", page=888)
        caption = self.style.fonts.width(f"{entries[-1].number} {pointer}", self.small)
        room = Room(self.width, self.height, 1.5 * self.small, 0, caption, min(1.3 * self.size, 16))
        rows: list[list[Slot]] = []
        for shape, run in groupby(entries, _shape):
            across, cell = self._answer_cell(shape, room, 0 if rows else first_top)
            width = min(max(shape[0] * cell + BORDER, caption), self.width)
            places = [Place(x, 0, width) for x in packing.spread(self.width, width, across, inf)]
            for row in packing.batched(list(run), across):
                rows.append([self._answer(*pair, cell) for pair in zip(row, places, strict=False)])
        pages = packing.shelves(
            rows, lambda row: (self.width, row[0].drawing.height + 0.5), room, first_top
        )
        return [[slot.at(shelf.top) for shelf in page for slot in shelf.items[0]] for page in pages]

    def _answer(self, entry: NumberedPuzzle, place: Place, cell: float) -> Slot:
        picture = Picture.of_answer(
            entry.puzzle, entry.number, cell, self.grid_style(entry.symbols)
        )
        numeral = Numeral(entry.number, self.small, self.style.fonts.grid)
        caption = Member(numeral, 0, picture.height + 0.4 * self.small)
        return Slot(place, picture, 1.5 * self.small, [caption], baseline=1.1 * self.small)

    def _answer_cell(self, shape: tuple[int, int], room: Room, top: float) -> tuple[int, float]:
        """As many across as stay legible, and their cell."""
        cells = packing.LARGE_READING if self.large_print else packing.READING
        splits = [(across, down) for across in range(12, 0, -1) for down in (2, 1)]
        best = packing.equal_slots(shape, room, splits, cells.largest, cells.preferred)
        if best.cell < cells.smallest:
            raise packing.too_large(shape, room, cells)
        lower = packing.cell_for(shape, replace(room, height=room.height - top), best.across, 1)
        return best.across, min(best.cell, lower) if lower >= cells.smallest else best.cell

    def _slot(
        self, entry: NumberedPuzzle, place: Place, cell: float, head: float, stacked: bool
    ) -> Slot:
        number, puzzle, symbols = entry
        picture = Picture.of_puzzle(puzzle, number, cell, self.grid_style(symbols))
        numeral = Numeral(number, 1.3 * self.size, self.style.fonts.grid)
        mark = LevelMark(puzzle.level, 0.52 * self.size)
        lift = 0.55 * self.size
        line = picture.height + lift + (1.4 * self.small if stacked else 0)
        caption = [
            Member(numeral, 0, line),
            Member(mark, numeral.width + lift, line + (numeral.height - mark.height) / 2),
        ]
        if code := self._code(entry):
            caption.append(Member(code, place.width - code.width, picture.height + QUIET_ZONE))
        return Slot(place, picture, head, caption, head - lift, stacked)

    def _code(self, entry: NumberedPuzzle) -> QrCode | None:
        return _qr_code(play_link(self.play_url, entry.puzzle)) if self.play_url else None

    def _puzzle_room(self, run: list[NumberedPuzzle], width: float) -> tuple[Room, bool]:
        """Number and mark stand left and the answer's page right, or else one under the other."""
        fonts, words = self.style.fonts, self.style.words
        label = fonts.width(str(run[-1].number), 1.3 * self.size) + 3.4 * self.size
        pointer = fonts.width(words("pages.answer_on", page=888), self.small, bold=False)
        room = Room(self.width, self.height, 1.9 * self.size, 0, label + pointer, 2 * self.size)
        code = max((code.width + QUIET_ZONE for code in map(self._code, run) if code), default=0)
        if not code and room.caption <= width:
            return room, False
        head = max(room.head + 1.4 * self.small, code)
        return replace(room, head=head, caption=max(label, pointer) + code), True


def _shape(entry: NumberedPuzzle) -> tuple[int, int]:
    return entry.puzzle.width, entry.puzzle.height
