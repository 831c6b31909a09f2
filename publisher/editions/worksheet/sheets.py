"""The pupils' pages. Nothing here may show a level: not a mark, a word, an id or a link."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

from publisher.document.measures import MM, Frame, in_mm, parse_paper
from publisher.document.model import Measure, Pages
from publisher.document.ornaments import QUIET_ZONE, QrCode
from publisher.document.packing import SLACK, Cells, Place, Room, cell_for, equal_slots, too_large
from publisher.document.picture import Picture
from publisher.document.shapes import Group, Member
from publisher.document.style import HouseStyle
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.teaching import technique
from publisher.editions.worksheet.course import Week, step_needed
from publisher.editions.worksheet.drawings import (
    Colouring,
    GridKind,
    TickOrCross,
    pictured_rules,
    wording,
)
from publisher.editions.worksheet.fairness import Hand
from publisher.editions.worksheet.lettering import painted
from publisher.editions.worksheet.practice import marked_answer
from publisher.errors import BitpressError, warn
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid, Sign
from publisher.logic.levels import TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.play_links import sheet_link
from publisher.settings.worksheet import MAX_WEEKS, WorksheetSettings

MARGIN, TIGHT_MARGIN, SAFE = 13 * MM, 9 * MM, 6.5 * MM
GAP, TIGHT_GAP, CAPTION = 9 * MM, 4.5 * MM, 5.5 * MM
WIDEST_GAP = 22 * MM
LABELS = 0.5  # the cells that row and column numbers take
CELLS = Cells(smallest=6 * MM, preferred=10 * MM, largest=24 * MM)
# Across and down, for each number of puzzles on a page.
SPLITS = {1: [(1, 1)], 2: [(1, 2), (2, 1)], 4: [(2, 2), (4, 1), (1, 4)], 6: [(2, 3), (3, 2)]}

Draw = Callable[[NumberedPuzzle, float], Picture]  # takes the cell


@dataclass(frozen=True)
class PupilSheet:
    """`name` is empty where the pupil writes it in."""

    name: str
    class_name: str
    code: str
    entries: tuple[NumberedPuzzle, ...]

    @property
    def puzzles(self) -> Hand:
        return [entry.puzzle for entry in self.entries]

    @property
    def boards(self) -> list[GridKind]:
        return boards_of(self.puzzles)


class Tip(NamedTuple):
    """A step's name, and how it works."""

    name: str
    text: str


@dataclass(frozen=True)
class Task:
    """A puzzle at its place. `number` counts on its own sheet, and `place` is the grid's."""

    number: int
    place: Place
    grid: Picture
    hint: str
    byline: str
    code: QrCode | None


class SheetPlanner:
    def __init__(
        self, settings: WorksheetSettings, style: HouseStyle, measure: Measure, week: Week | None
    ) -> None:
        self._settings, self._style, self._measure, self.week = settings, style, measure, week
        self.title = self._title(week and week.number)
        self._tips: list[TechniqueName | None] = [week.step if week else settings.practise]
        # The steps that take a whole line are too hard to spot while they are new.
        self._names_lines = settings.practise in ("line", "rule3")
        self._grid_style = style.grid(tint=False)
        self.frame = replace(Frame.plain(*parse_paper(settings.paper), MARGIN), safe=SAFE)
        self._gap = GAP
        self._only_4x4 = False
        self._rules = cache(
            partial(
                pictured_rules,
                words=style.words,
                style=self._grid_style,
                children=settings.children,
            )
        )
        self._head_heights: dict[tuple[object, ...], float] = {}

    def _title(self, week: int | None) -> str:
        title = self._settings.title or self._style.words("puzzle.plural")
        return self._style.words("worksheet.week", title=title, number=week) if week else title

    def per_page(self, boards: Collection[GridKind], fewest: int = 1, most: int = 4) -> int:
        """The number asked for, or else the most, up to four, that leave cells of 10 mm.

        It is the same for the whole class, or it would show who has which work.
        """
        self._only_4x4 = all(board[:2] == (4, 4) for board in boards)
        counts = [n for n in (4, 2, 1) if fewest <= n <= max(most, 1)] or [6]
        roomy = (n for n in counts if self._cell(boards, n) >= CELLS.preferred)
        count: int = self._settings.work.per_page or next(roomy, counts[-1])
        if self._cell(boards, count) < CELLS.preferred:
            usual = self.frame, self._gap
            self.frame = replace(self.frame, inside=TIGHT_MARGIN, outside=TIGHT_MARGIN)
            self._gap = TIGHT_GAP
            if self._cell(boards, count) < CELLS.preferred:  # tight margins are not enough
                self.frame, self._gap = usual
        self._check_cells(boards, count)
        return count

    def pages(self, sheets: Sequence[PupilSheet], per_page: int) -> tuple[Pages, list[Picture]]:
        """The pages, and the grids that they must hold."""
        drawn = Colouring if self._settings.symbols == "circles" else Picture

        def draw(entry: NumberedPuzzle, cell: float) -> Picture:
            return drawn.of_puzzle(entry.puzzle, entry.number, cell, self._grid_style)

        return self._pages(sheets, per_page, draw, self.title)

    def answer_pages(
        self, sheets: Sequence[PupilSheet], per_page: int
    ) -> tuple[Pages, list[Picture]]:
        """The sheets filled in, each answer where its puzzle stands."""
        draw = partial(marked_answer, style=self._grid_style, kind=self._settings.practise)
        return self._pages(sheets, per_page, draw, self._style.words("worksheet.key"))

    def _pages(
        self, sheets: Sequence[PupilSheet], per_page: int, draw: Draw, title: str
    ) -> tuple[Pages, list[Picture]]:
        steps = [step_needed(s.puzzles, self.week) if self.week else self._tips[0] for s in sheets]
        self._tips = list(dict.fromkeys([*self._tips, *steps]))
        pages = [
            self._page(sheet, sheet.boards, self._tasks(sheet, per_page, draw), step)
            for sheet, step in zip(sheets, steps, strict=True)
        ]
        grids = [task.grid for page in pages for task in page["tasks"]]
        return self._run(pages, title, self._settings.two_sided), grids

    def _check_cells(self, boards: Collection[GridKind], count: int) -> None:
        cell, shape = self._cell(boards, count), bounds(boards)
        fewer = [n for n in (4, 2, 1) if n < count]
        if cell < CELLS.smallest:
            most = next((n for n in fewer if self._cell(boards, n) >= CELLS.smallest), 0)
            raise too_large(shape, self._room(boards), CELLS, count, most)
        if cell < CELLS.preferred - 0.05 * MM:
            roomy = next((n for n in fewer if self._cell(boards, n) >= CELLS.preferred), None)
            cure = Option("per_page", roomy) if roomy else "a smaller size or larger paper"
            warn(
                f"The {shape[0]}x{shape[1]} grids have cells of {in_mm(cell)}. A young child needs "
                f"{in_mm(CELLS.preferred)}, which ",
                cure,
                " would give.",
            )

    def _cell(self, boards: Collection[GridKind], count: int) -> float:
        """The cell of the largest of these grids, with `count` of them on a page."""
        room = self._room(boards)
        return max(cell_for(bounds(boards), room, *split) for split in SPLITS[count])

    def _room(self, boards: Collection[GridKind]) -> Room:
        head = CAPTION
        if self._settings.play_url:
            stand_ins = map(_stand_in, set(boards))
            head = max(code.height for code in map(self._code, stand_ins) if code) + QUIET_ZONE
        height = self.frame.area_height - self._head_height(boards)
        return Room(self.frame.area_width, height, head, gap=self._gap)

    def _head_height(self, boards: Collection[GridKind]) -> float:
        """Under the class's longest tip, so that everyone's grids stand in the same places."""
        return max(self._measured_head(boards, step) for step in self._tips)

    def _measured_head(self, boards: Collection[GridKind], step: TechniqueName | None) -> float:
        key = wording(boards), self.frame, step
        if key not in self._head_heights:
            # With one title for all weeks, a step's head is typeset once in a course.
            page = self._page(PupilSheet("", "", "W4W4", ()), boards, [], step)
            empty = self._run([page], self._title(self.week and MAX_WEEKS))
            head = self._measure(empty, self._style)[0].anchors.get("head-1")
            if head is None:
                raise BitpressError("worksheet/sheets.html must give its head the id head-NUMBER.")
            self._head_heights[key] = head.top - head.bottom
        return self._head_heights[key]

    def _page(
        self,
        sheet: PupilSheet,
        boards: Collection[GridKind],
        tasks: list[Task],
        step: TechniqueName | None,
    ) -> dict[str, Any]:
        words, has_signs = self._style.words, any(board.signs for board in boards)
        rules = self._rules(wording(boards), self._only_4x4)
        tip = step and Tip(words(f"kinds.{step}"), technique(step, has_signs, words))
        fields = {"name": sheet.name, "class_name": sheet.class_name, "code": sheet.code}
        # One box for all the grids is quicker to typeset than one each.
        width, height = self.frame.area_width, self.frame.area_height - SLACK
        members = [
            Member(t.grid, t.place.left, height - t.place.top - t.grid.height) for t in tasks
        ]
        grids = {"grids": Group(width, height, members), "corner": Place(0, 0, width)}
        return {**fields, **grids, "rules": rules, "tip": tip, "tasks": tasks}

    def _run(self, pages: list[dict[str, Any]], title: str, two_sided: bool = False) -> Pages:
        values = {
            "title": title,
            "week": self.week,
            "symbols": self._settings.symbols,
            "practise": self._settings.practise,
            "scan": bool(self._settings.play_url),
            "two_sided": two_sided,
            "painted": partial(painted, self._style.fonts),
            "tick": TickOrCross(True, self._style.words("worksheet.right")),
            "cross": TickOrCross(False, self._style.words("worksheet.wrong")),
        }
        each = 2 if two_sided else 1
        return Pages("worksheet/sheets.html", self.frame, pages, values, "sheets", each)

    def _tasks(self, sheet: PupilSheet, per_page: int, draw: Draw) -> list[Task]:
        """Every grid fills the same space, whatever its size."""
        shape, room = bounds(sheet.boards), self._room(sheet.boards)
        # Two puzzles fill a page best one above the other, so that may cost the cells a little.
        enough = max(0.85 * self._cell(sheet.boards, per_page), CELLS.preferred)
        slots = equal_slots(
            shape, room, SPLITS[per_page], CELLS.largest, enough, self._even_gap, above=0.4
        )
        top = self._head_height(sheet.boards) + room.head
        tasks: list[Task] = []
        for entry, slot in zip(sheet.entries, slots.places, strict=False):
            puzzle = entry.puzzle
            spare = LABELS if self._names_lines else 0
            scale = min(shape[0] / (puzzle.width + spare), shape[1] / (puzzle.height + spare))
            grid = draw(entry, slots.cell * scale)
            grid = replace(grid, labels=self._names_lines, caption_number=len(tasks) + 1)
            place = Place(slot.left + (slot.width - grid.width) / 2, top + slot.top, grid.width)
            byline = (
                self._style.words("pages.byline", author=puzzle.author) if puzzle.author else ""
            )
            hint, code = self._hint(puzzle), self._code(puzzle)
            tasks.append(Task(len(tasks) + 1, place, grid, hint, byline, code))
        return tasks

    def _even_gap(self, spare: float, count: int) -> float:
        """A gap between grids that leaves about half as much at either edge."""
        return max(self._gap, min(spare / (count - 0.4), WIDEST_GAP))

    def _hint(self, puzzle: Puzzle) -> str:
        if not self._names_lines:
            return ""
        words, step = self._style.words, ENGINE.next_step(puzzle.grid, puzzle.rules)
        line = step and words(f"lines.{step.line.direction}", count=1, numbers=step.line.number)
        return words("worksheet.look_at", line=line)

    def _code(self, puzzle: Puzzle) -> QrCode | None:
        site, symbols = self._settings.play_url, self._settings.symbols
        return QrCode.of(sheet_link(site, puzzle, symbols)) if site else None


def boards_of(puzzles: Iterable[Puzzle]) -> list[GridKind]:
    return [GridKind(p.width, p.height, p.rules, bool(p.signs)) for p in puzzles]


def _stand_in(board: GridKind) -> Puzzle:
    """A blank puzzle whose QR code is as large as that of any of its kind."""
    blank = Grid.blank(board.width, board.height)
    blank = blank.with_signs([Sign(1, 1, 1, 2, "=")] if board.signs else [])
    return Puzzle.of(blank, blank, "easy", 0, board.rules)


def bounds(boards: Collection[GridKind]) -> tuple[int, int]:
    return max(board[0] for board in boards), max(board[1] for board in boards)
