"""Newspaper columns: sheets of them to cut up, or one strip a puzzle. Black ink only."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from publisher.document.measures import MM, Frame, in_mm
from publisher.document.model import Document, Measure, Pages, PdfOptions
from publisher.document.ornaments import LevelMark, QrCode
from publisher.document.packing import Place, Room, shelves, spread
from publisher.document.picture import (
    ANSWER_BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    Picture,
    Role,
    cell_to_fill,
)
from publisher.document.style import HouseStyle
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError, warn
from publisher.language.sentences import short_rules
from publisher.play_links import play_link

NARROWEST, WIDEST = 25 * MM, 500 * MM
MARGIN, SIDE_MARGIN, ALLEY, GAP = 13 * MM, 8 * MM, 4 * MM, 7 * MM


@dataclass(frozen=True)
class ColumnItem:
    """A puzzle or an answer as it stands in a column. `see` is the page of the answer."""

    number: int
    grid: Picture
    level: str = ""
    mark: LevelMark | None = None
    rules: str = ""
    code: QrCode | None = None
    previous: Picture | None = None
    see: int | None = None
    heading: str = ""


ColumnPage = list[tuple[Place, ColumnItem]]


class ColumnSetter:
    """Sets items at one width."""

    def __init__(
        self,
        width: float,
        title: str | None,
        style: HouseStyle,
        measure: Measure,
        play_url: str | None,
    ) -> None:
        if not NARROWEST <= width <= WIDEST:
            raise BitpressError(
                f"A column is from {in_mm(NARROWEST)} to {in_mm(WIDEST)} wide, not {in_mm(width)}. "
                "Change the width."
            )
        self._width, self._style, self._measure, self._play_url = width, style, measure, play_url
        self._title = title or style.words("puzzle.name")
        self._heights: dict[object, float] = {}
        self._checked: set[int] = set()

    def puzzle(self, entry: NumberedPuzzle, previous: NumberedPuzzle | None = None) -> ColumnItem:
        """`previous` is the puzzle whose answer goes beneath, small."""
        number, puzzle, symbols = entry.number, entry.puzzle, entry.symbols
        words, answer = self._style.words.with_symbols(symbols), None
        if previous:
            full = self._cell(previous.puzzle.width, "answer")
            cell = min(full, max(SMALLEST_ANSWER_CELL, 0.5 * full))
            style = self._style.grid(previous.symbols, tint=False)
            answer = Picture.of_answer(previous.puzzle, previous.number, cell, style)
        return ColumnItem(
            number,
            Picture.of_puzzle(
                puzzle, number, self._cell(puzzle.width), self._style.grid(symbols, tint=False)
            ),
            words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 4.5),
            short_rules(puzzle.width, puzzle.height, puzzle.rules, words),
            QrCode.of(play_link(self._play_url, puzzle)) if self._play_url else None,
            answer,
        )

    def answer(self, entry: NumberedPuzzle) -> ColumnItem:
        cell, style = (
            self._cell(entry.puzzle.width, "answer"),
            self._style.grid(entry.symbols, tint=False),
        )
        return ColumnItem(entry.number, Picture.of_answer(entry.puzzle, entry.number, cell, style))

    def strips(self, items: Iterable[ColumnItem]) -> dict[str, Document]:
        """By file name, a page for each that is as wide as the column and as tall as the item."""
        documents = {}
        for item in items:
            name = "puzzle" if item.grid.role == "puzzle" else "answers/answer"
            grids = [grid for grid in (item.grid, item.previous) if grid]
            page = self._alone(item, self._height(item))
            documents[f"{name}-{item.number:03}.pdf"] = self._document(page, grids)
        return documents

    def sheets(self, entries: Sequence[NumberedPuzzle], paper: tuple[float, float]) -> Document:
        frame = replace(Frame.plain(*paper, MARGIN), outside=SIDE_MARGIN, inside=SIDE_MARGIN)
        puzzles = self._pack([replace(self.puzzle(entry), see=888) for entry in entries], frame)
        answers = self._pack([self.answer(entry) for entry in entries], frame)
        numbered = enumerate(answers, len(puzzles) + 1)
        page_of = {item.number: number for number, page in numbered for _, item in page}
        puzzles = [[(at, replace(i, see=page_of[i.number])) for at, i in page] for page in puzzles]
        grids = [item.grid for page in puzzles + answers for _, item in page]
        return self._document(self._pages(frame, puzzles + answers), grids)

    def _pack(self, items: list[ColumnItem], frame: Frame) -> list[ColumnPage]:
        """In rows of as many columns as the paper holds, centred on the page."""
        width, room = self._width, Room(frame.area_width, frame.area_height, gap=GAP)
        across, tallest = int((room.width + ALLEY) / (width + ALLEY)), max(map(self._height, items))
        if not across or tallest > room.height:
            raise BitpressError(
                f"A column of {in_mm(width)} by {in_mm(tallest)} does not fit this paper, which "
                f"holds {in_mm(room.width)} by {in_mm(room.height)}. Use a larger --paper, a "
                "smaller --width, or --strip."
            )
        lefts = spread(room.width, width, across, 2 * ALLEY)
        pages = shelves(items, lambda item: (width, self._height(item)), room, alley=ALLEY)
        return [
            [
                (Place(lefts[n], row.top, width), item)
                for row in page
                for n, item in enumerate(row.items)
            ]
            for page in pages
        ]

    def _document(self, pages: Pages, grids: list[Picture]) -> Document:
        options = PdfOptions(self._title, self._style.words.lang, grey=True)
        return Document([pages], self._style, options, grids)

    def _pages(self, frame: Frame, pages: list[ColumnPage]) -> Pages:
        return Pages(
            "column/column.html", frame, pages, {"title": self._title, "width": self._width}
        )

    def _alone(self, item: ColumnItem, height: float) -> Pages:
        frame = Frame.plain(self._width, height, 0)
        return self._pages(frame, [[(Place(0, 0, self._width), item)]])

    def _height(self, item: ColumnItem) -> float:
        """Measured once for all items that look alike."""
        pictures = [(p.height, len(str(p.number))) for p in (item.grid, item.previous) if p]
        texts = item.heading, item.level, item.rules
        likeness = *pictures, *texts, item.code and item.code.width, bool(item.see)
        if likeness not in self._heights:
            page = self._measure(self._alone(item, 14_000), self._style)[0]
            if (box := page.anchors.get(f"item-{item.grid.role}-{item.number}")) is None:
                raise BitpressError("column.html must give each item its id, item-ROLE-NUMBER.")
            self._heights[likeness] = box.top - box.bottom + 0.02
        return self._heights[likeness]

    def _cell(self, columns: int, role: Role = "puzzle") -> float:
        if columns not in self._checked:
            check_width(self._width, columns)
            self._checked.add(columns)
        return cell_to_fill(self._width, columns, role)


def check_width(width: float, columns: int) -> None:
    """Refuse a grid that would be illegible at this width, and warn of a cramped one."""
    if (cell := cell_to_fill(width, columns)) < SMALLEST_ANSWER_CELL:
        raise BitpressError(
            f"A grid {columns} squares wide does not fit in {in_mm(width)}: its cells would be "
            f"under {in_mm(SMALLEST_ANSWER_CELL)}. Change the width or the size: use at most "
            f"{int((width - ANSWER_BORDER) / SMALLEST_ANSWER_CELL)} squares, or a width "
            f"of {int((columns * SMALLEST_ANSWER_CELL + ANSWER_BORDER) / MM) + 1} mm or more."
        )
    if cell < SMALLEST_CELL:
        warn(
            f"With {columns} squares across {in_mm(width)}, a cell is {in_mm(cell)}: "
            f"under {in_mm(SMALLEST_CELL)} is cramped to write in. A greater width would help."
        )
