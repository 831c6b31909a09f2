"""Pages of captioned puzzles and answers.

Numbers and marks are painted with their grid. As elements of the page they would double the time
that a book takes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from publisher.document import packing
from publisher.document.fonts import text_width
from publisher.document.ornaments import QUIET_ZONE, LevelMark, Numeral, QrCode
from publisher.document.packing import Place, Room
from publisher.document.picture import BORDER, Picture, Style
from publisher.document.shapes import Group, Member
from publisher.editions.selection import NumberedPuzzle
from publisher.language.catalogue import Words
from publisher.play_links import play_link

LARGE_PRINT = 18.0


@dataclass
class Slot:
    """A grid under its caption. The template writes in `see`: the page of its answer or puzzle.

    That text stands on `baseline`, from the top: at the right, or if `stacked` under the number.
    """

    place: Place
    grid: Picture
    drawing: Group
    baseline: float = 0
    stacked: bool = False
    see: int | None = None

    @classmethod
    def of(cls, place: Place, grid: Picture, head: float = 0, *caption: Member) -> "Slot":
        """The caption's drawings are placed from the top left corner of the grid."""
        members = [Member(grid, (place.width - grid.width) / 2, 0)]
        members += (member._replace(bottom=member.bottom + grid.height) for member in caption)
        return cls(place, grid, Group(place.width, grid.height + head, members))


@dataclass(frozen=True)
class Pager:
    """Fills an area with slots. `size` is that of the body type, and `small` of the captions."""

    width: float
    height: float
    words: Words
    size: float = 10
    play_url: str | None = None
    _codes: dict[int, QrCode] = field(default_factory=dict)

    @property
    def large_print(self) -> bool:
        return self.size >= LARGE_PRINT

    @property
    def small(self) -> float:
        return self.size if self.large_print else 0.8 * self.size

    @property
    def cells(self) -> packing.Cells:
        return packing.LARGE_WRITING if self.large_print else packing.WRITING

    def style(self, symbols: str) -> Style:
        return Style(symbols, True, LARGE_PRINT if self.large_print else 7)

    def puzzles(
        self, entries: Sequence[NumberedPuzzle], per_page: int | None = None
    ) -> list[list[Slot]]:
        """Pages of puzzles. A new size starts a new page."""
        pages = []
        for shape, members in groupby(entries, lambda e: (e.puzzle.width, e.puzzle.height)):
            run = list(members)
            room, stacked = self._puzzle_room(run, self.width)
            plan = packing.arrange(shape, room, self.cells, per_page)
            if room.caption > (grid_width := shape[0] * plan.cell + BORDER):
                room, stacked = self._puzzle_room(run, grid_width)
                plan = packing.arrange(shape, room, self.cells, per_page)
            for lot in packing.batched(run, len(plan.places)):
                placed = zip(lot, plan.places, strict=False)
                pages.append([self._slot(*pair, plan.cell, room.head, stacked) for pair in placed])
        return pages

    def answers(self, entries: Sequence[NumberedPuzzle], first_top: float = 0) -> list[list[Slot]]:
        """Pages of answers. The first leaves `first_top` for a heading."""
        pointer = self.words("pages.puzzle_on", page=888)
        caption = text_width(f"{entries[-1].number} {pointer}", self.small)
        room = Room(
            self.width, self.height, 1.5 * self.small, 0, caption, gap=min(1.3 * self.size, 16)
        )
        cells = packing.LARGE_READING if self.large_print else packing.READING
        shapes = [(entry.puzzle.width, entry.puzzle.height) for entry in entries]

        def slot(index: int, cell: float, place: Place) -> Slot:
            number, puzzle, symbols = entries[index]
            picture = Picture.of_answer(puzzle, number, cell, self.style(symbols))
            lift = 0.4 * self.small
            made = Slot.of(place, picture, room.head, Member(Numeral(number, self.small), 0, lift))
            return replace(made, baseline=room.head - lift)

        shelved = packing.shelve(shapes, room, cells, first_top)
        return [[slot(*placed) for placed in page] for page in shelved]

    def _slot(
        self, entry: NumberedPuzzle, place: Place, cell: float, head: float, stacked: bool
    ) -> Slot:
        number, puzzle, symbols = entry
        picture = Picture.of_puzzle(puzzle, number, cell, self.style(symbols))
        numeral, mark = Numeral(number, 1.3 * self.size), LevelMark(puzzle.level, 0.52 * self.size)
        lift = 0.55 * self.size
        line = lift + stacked * 1.4 * self.small
        caption = [
            Member(numeral, 0, line),
            Member(mark, numeral.width + lift, line + (numeral.height - mark.height) / 2),
        ]
        if code := self._code(entry):
            caption.append(Member(code, place.width - code.width, QUIET_ZONE))
        made = Slot.of(place, picture, head, *caption)
        return replace(made, baseline=head - lift, stacked=stacked)

    def _code(self, entry: NumberedPuzzle) -> QrCode | None:
        if self.play_url and entry.number not in self._codes:
            self._codes[entry.number] = QrCode.of(play_link(self.play_url, entry.puzzle))
        return self._codes.get(entry.number)

    def _puzzle_room(self, run: list[NumberedPuzzle], width: float) -> tuple[Room, bool]:
        """Number and mark stand left and the answer's page right, or else one under the other."""
        label = text_width(str(run[-1].number), 1.3 * self.size) + 3.4 * self.size
        pointer = text_width(self.words("pages.answer_on", page=888), self.small, bold=False)
        room = Room(self.width, self.height, 1.9 * self.size, 0, label + pointer, 2 * self.size)
        code = max((code.width + QUIET_ZONE for code in map(self._code, run) if code), default=0)
        if not code and room.caption <= width:
            return room, False
        head = max(room.head + 1.4 * self.small, code)
        return replace(room, head=head, caption=max(label, pointer) + code), True


def cross_refer(pages: Sequence[tuple[int, list[Slot]]]) -> None:
    """Point each puzzle to its answer's page and back, given each page's number and slots."""
    where = {(s.grid.role, s.grid.number): number for number, slots in pages for s in slots}
    for _, slots in pages:
        for slot in slots:
            other = {"puzzle": "answer", "answer": "puzzle"}.get(slot.grid.role)
            slot.see = where.get((other, slot.grid.number))  # type: ignore[arg-type]
