"""The pupils' pages. Nothing here may show a level: not a mark, a word, an id or a link."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from publisher.document.measures import MM, Frame, in_mm, parse_paper
from publisher.document.ornaments import QUIET_ZONE, QrCode
from publisher.document.packing import Cells, Place, Room, cell_for, spread, too_large
from publisher.document.picture import BORDER, Picture, Style
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.worksheet.drawings import (
    Board,
    Colouring,
    PicturedRule,
    TickOrCross,
    pictured_rules,
    wording,
)
from publisher.errors import BitpressError, warn
from publisher.language.catalogue import Words
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.play_links import play_link
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.typeset import Part, Typesetter

MARGIN, TIGHT_MARGIN, SAFE = 13 * MM, 9 * MM, 6.5 * MM
GAP, TIGHT_GAP, CAPTION = 9 * MM, 4.5 * MM, 5.5 * MM
WIDEST_GAP = 22 * MM
CELLS = Cells(smallest=6 * MM, preferred=10 * MM, largest=24 * MM)
# Across and down, for each number of puzzles on a page.
SPLITS = {1: [(1, 1)], 2: [(1, 2), (2, 1)], 4: [(2, 2), (4, 1), (1, 4)], 6: [(2, 3), (3, 2)]}


@dataclass(frozen=True)
class PupilSheet:
    """`name` is empty where the pupil writes it in."""

    name: str
    code: str
    entries: tuple[NumberedPuzzle, ...]

    @property
    def boards(self) -> list[Board]:
        return [(e.puzzle.width, e.puzzle.height, e.puzzle.rules) for e in self.entries]


@dataclass(frozen=True)
class Task:
    """A puzzle at its place. `number` counts on its own sheet, and `place` is the grid's."""

    number: int
    place: Place
    grid: Picture
    hint: str
    code: QrCode | None


class SheetSetter:
    def __init__(
        self, worksheet: WorksheetSettings, title: str, words: Words, setter: Typesetter
    ) -> None:
        self._worksheet, self._title, self._words, self._setter = worksheet, title, words, setter
        self._style = Style(worksheet.symbols, tint=False)
        self._frame = replace(Frame.plain(*parse_paper(worksheet.paper), MARGIN), safe=SAFE)
        self._tight = False
        self._small = False
        self._tops: dict[tuple[tuple[str, ...], bool], float] = {}

    def per_page(self, boards: Collection[Board], fewest: int = 1, most: int = 4) -> int:
        """As asked, or else as many, up to four, as leave cells for a child's pencil.

        It is the same for the whole class, or it would tell who has which work.
        """
        self._small = all(board[:2] == (4, 4) for board in boards)
        counts = [n for n in (4, 2, 1) if fewest <= n <= max(most, 1)] or [6]
        roomy = (n for n in counts if self._cell(boards, n) >= CELLS.preferred)
        count: int = self._worksheet.work.per_page or next(roomy, counts[-1])
        if self._cell(boards, count) < CELLS.preferred:
            self._tight = True  # give up some margin, if that is all it takes
            self._tight = self._cell(boards, count) >= CELLS.preferred
        self._judge(boards, count)
        return count

    def set(self, sheets: Sequence[PupilSheet], per_page: int) -> tuple[Part, list[Picture]]:
        """The pages, and the grids that they must hold."""
        pages = [self._page(sheet, self._tasks(sheet, per_page)) for sheet in sheets]
        part = self._set(pages, self._worksheet.two_sided)
        if len(part.pages) != len(sheets) * (1 + self._worksheet.two_sided):
            raise BitpressError("worksheet/sheets.html must give each sheet one page. Mend it.")
        return part, [task.grid for page in pages for task in page["tasks"]]

    def blank(self) -> Part:
        return self._setter.set("worksheet/blank.html", self.frame)

    @property
    def frame(self) -> Frame:
        side = TIGHT_MARGIN if self._tight else MARGIN
        return replace(self._frame, inside=side, outside=side)

    def _judge(self, boards: Collection[Board], count: int) -> None:
        cell, shape = self._cell(boards, count), bounds(boards)
        fewer = [n for n in (4, 2, 1) if n < count]
        if cell < CELLS.smallest:
            most = next((n for n in fewer if self._cell(boards, n) >= CELLS.smallest), 0)
            raise too_large(shape, self._room(boards), CELLS, count, most)
        if cell < CELLS.preferred - 0.05 * MM:
            roomy = next((n for n in fewer if self._cell(boards, n) >= CELLS.preferred), None)
            cure = f"--per-page {roomy}" if roomy else "a smaller size or larger paper"
            warn(
                f"The {shape[0]}x{shape[1]} grids have cells of {in_mm(cell)}. A young child needs "
                f"{in_mm(CELLS.preferred)}, which {cure} would give."
            )

    def _cell(self, boards: Collection[Board], count: int) -> float:
        """The smallest that any of these grids gets."""
        room = self._room(boards)
        return max(cell_for(bounds(boards), room, *split) for split in SPLITS[count])

    def _room(self, boards: Collection[Board]) -> Room:
        head = CAPTION
        if self._worksheet.play_url:
            stand_ins = (  # a code's size depends on the board alone
                Puzzle(tuple(Grid.blank(width, height).rows), (), "easy", 0, rules.rule3, rules.odd)
                for width, height, rules in set(boards)
            )
            head = max(code.height for code in map(self._code, stand_ins) if code) + QUIET_ZONE
        height = self.frame.area_height - self._top(boards)
        return Room(self.frame.area_width, height, head, 0, 0, TIGHT_GAP if self._tight else GAP)

    def _top(self, boards: Iterable[Board]) -> float:
        """Where the puzzles may start: found by setting all that stands above them."""
        key = wording(boards), self._tight
        if key not in self._tops:
            page = {"name": "", "code": "W4W4", "rules": self._rules(key[0]), "tasks": []}
            anchors = self._set([page], two_sided=False).pages[0].anchors
            if "head-1" not in anchors:
                raise BitpressError("worksheet/sheets.html must give its head the id head-NUMBER.")
            self._tops[key] = anchors["head-1"].top - anchors["head-1"].bottom
        return self._tops[key]

    def _rules(self, keys: tuple[str, ...]) -> list[PicturedRule]:
        return pictured_rules(keys, self._small, self._words, self._style)

    def _page(self, sheet: PupilSheet, tasks: list[Task]) -> dict[str, Any]:
        rules = self._rules(wording(sheet.boards))
        return {"name": sheet.name, "code": sheet.code, "rules": rules, "tasks": tasks}

    def _set(self, pages: list[dict[str, Any]], two_sided: bool) -> Part:
        return self._setter.set(
            "worksheet/sheets.html",
            self.frame,
            title=self._title,
            sheets=pages,
            symbols=self._worksheet.symbols,
            practise=self._worksheet.practise,
            scan=bool(self._worksheet.play_url),
            two_sided=two_sided,
            tick=TickOrCross(right=True),
            cross=TickOrCross(right=False),
        )

    def _tasks(self, sheet: PupilSheet, per_page: int) -> list[Task]:
        """Every grid fills the same space, whatever its size."""
        shape, room, top = bounds(sheet.boards), self._room(sheet.boards), self._top(sheet.boards)
        across, down = _split(shape, room, per_page)
        cell = min(cell_for(shape, room, across, down), CELLS.largest)
        width, height = shape[0] * cell + BORDER, shape[1] * cell + BORDER + room.head
        lefts = spread(room.width, width, across, _even(room.width, width, across, room.gap))
        tops = spread(room.height, height, down, _even(room.height, height, down, room.gap), 0.4)
        corners = [(left, top + below + room.head) for below in tops for left in lefts]
        drawn = Colouring if self._worksheet.symbols == "circles" else Picture
        tasks = []
        for number, ((serial, puzzle, _), (left, above)) in enumerate(
            zip(sheet.entries, corners, strict=False), 1
        ):
            own = min(cell * shape[0] / puzzle.width, cell * shape[1] / puzzle.height)
            grid = drawn.of_puzzle(puzzle, serial, own, self._style)
            place = Place(left + (width - grid.width) / 2, above, grid.width)
            tasks.append(Task(number, place, grid, self._hint(puzzle), self._code(puzzle)))
        return tasks

    def _hint(self, puzzle: Puzzle) -> str:
        """The steps that take a whole line are too hard to spot while they are new."""
        if self._worksheet.practise not in ("line", "rule3"):
            return ""
        step = ENGINE.next_step(puzzle.grid, puzzle.rules)
        line = step and self._words(
            f"lines.{step.line.direction}", count=1, numbers=step.line.number
        )
        return self._words("worksheet.look_at", line=line)

    def _code(self, puzzle: Puzzle) -> QrCode | None:
        """The link holds the grid and not the id, which names the level."""
        site = self._worksheet.play_url
        return QrCode.of(play_link(site, replace(puzzle, id=None))) if site else None


def bounds(boards: Collection[Board]) -> tuple[int, int]:
    return max(board[0] for board in boards), max(board[1] for board in boards)


def _split(shape: tuple[int, int], room: Room, count: int) -> tuple[int, int]:
    """The first that costs the cells little: two puzzles fill a page best one above the other."""
    cells = {split: cell_for(shape, room, *split) for split in SPLITS[count]}
    best = max(cells.values())
    enough = min(best, max(0.85 * best, CELLS.preferred))
    return next(split for split, cell in cells.items() if cell >= enough)


def _even(room: float, size: float, count: int, least: float) -> float:
    """A gap that leaves about half as much at either edge."""
    return max(least, min((room - count * size) / (count - 0.4), WIDEST_GAP))
