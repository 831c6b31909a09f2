"""Newspaper columns: sheets of them to cut up, or one strip a puzzle. Black ink only."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from publisher.document.measures import MM, Frame, in_mm
from publisher.document.ornaments import LevelMark, QrCode
from publisher.document.packing import Place, batched
from publisher.document.picture import (
    ANSWER_BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    Picture,
    Role,
    Style,
    cell_to_fill,
)
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError, warn
from publisher.jobs.publication import Publication
from publisher.language.catalogue import Words
from publisher.language.sentences import short_rules
from publisher.play_links import play_link
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import Proofed, run_press
from publisher.writing.typeset import Part, Typesetter

NARROWEST, WIDEST = 25 * MM, 500 * MM
MARGIN, ALLEY, GAP = 13 * MM, 4 * MM, 7 * MM
PAGES_A_PART = 50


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


class ColumnSetter:
    """Sets items at one width."""

    def __init__(
        self,
        width: float,
        title: str | None,
        words: Words,
        setter: Typesetter,
        play_url: str | None = None,
    ) -> None:
        if not NARROWEST <= width <= WIDEST:
            raise BitpressError(
                f"A column is from {in_mm(NARROWEST)} to {in_mm(WIDEST)} wide, not {in_mm(width)}. "
                "Change the width."
            )
        self.width, self._words, self._setter, self._play_url = width, words, setter, play_url
        self.title = title or words("puzzle.name")
        self._heights: dict[object, float] = {}
        self._warned: set[int] = set()

    def puzzle(self, entry: NumberedPuzzle, previous: NumberedPuzzle | None = None) -> ColumnItem:
        """`previous` is the puzzle whose answer goes beneath, small."""
        number, puzzle, symbols = entry
        words, answer = self._words.with_symbols(symbols), None
        if previous:
            full = self._cell(previous.puzzle.width, "answer")
            cell = min(full, max(SMALLEST_ANSWER_CELL, 0.5 * full))
            style = Style(previous.symbols, tint=False)
            answer = Picture.of_answer(previous.puzzle, previous.number, cell, style)
        return ColumnItem(
            number,
            Picture.of_puzzle(puzzle, number, self._cell(puzzle.width), Style(symbols, tint=False)),
            words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 4.5),
            short_rules(puzzle.width, puzzle.height, puzzle.rules, words),
            QrCode.of(play_link(self._play_url, puzzle)) if self._play_url else None,
            answer,
        )

    def answer(self, entry: NumberedPuzzle) -> ColumnItem:
        cell, style = self._cell(entry.puzzle.width, "answer"), Style(entry.symbols, tint=False)
        return ColumnItem(entry.number, Picture.of_answer(entry.puzzle, entry.number, cell, style))

    def strip(self, item: ColumnItem) -> Proofed:
        """A page exactly as wide as the column and as tall as the item."""
        frame = Frame.plain(self.width, self.height(item), 0)
        part = self.set(frame, [[(Place(0, 0, self.width), item)]])
        expected = filter(None, (item.grid, item.previous))
        return run_press([part], PdfOptions(self.title, self._words.lang, grey=True), expected)

    def set(
        self, frame: Frame, pages: Sequence[list[tuple[Place, ColumnItem]]], first: int = 1
    ) -> Part:
        values = {"title": self.title, "width": self.width, "pages": pages}
        return self._setter.set("column/column.html", frame, first, **values)

    def height(self, item: ColumnItem) -> float:
        """Found by setting it, once for all items that look alike."""
        pictures = [(p.height, len(str(p.number))) for p in (item.grid, item.previous) if p]
        texts = item.heading, item.level, item.rules
        likeness = *pictures, *texts, item.code and item.code.width, bool(item.see)
        if likeness not in self._heights:
            tall = Frame.plain(self.width, 14_000, 0)
            page = self.set(tall, [[(Place(0, 0, self.width), item)]]).pages[0]
            if (box := page.anchors.get(f"item-{item.grid.role}-{item.number}")) is None:
                raise BitpressError("column.html must give each item its id, item-ROLE-NUMBER.")
            self._heights[likeness] = box.top - box.bottom + 0.02
        return self._heights[likeness]

    def _cell(self, columns: int, role: Role = "puzzle") -> float:
        cell = cell_to_fill(self.width, columns, role)
        if cell < SMALLEST_ANSWER_CELL:
            raise BitpressError(
                f"A grid {columns} squares wide does not fit a column of {in_mm(self.width)}: its "
                f"cells would be under {in_mm(SMALLEST_ANSWER_CELL)}. Use at most "
                f"{int((self.width - ANSWER_BORDER) / SMALLEST_ANSWER_CELL)} squares, or a width "
                f"of {int((columns * SMALLEST_ANSWER_CELL + ANSWER_BORDER) / MM) + 1} mm or more."
            )
        if role == "puzzle" and cell < SMALLEST_CELL and columns not in self._warned:
            self._warned.add(columns)
            warn(
                f"With {columns} squares across {in_mm(self.width)}, a cell is {in_mm(cell)}: "
                f"under {in_mm(SMALLEST_CELL)} is cramped to write in. A wider column would help."
            )
        return cell


def sheets(
    setter: ColumnSetter, entries: list[NumberedPuzzle], frame: Frame, options: PdfOptions
) -> Proofed:
    puzzles = _pack(setter, [replace(setter.puzzle(entry), see=888) for entry in entries], frame)
    answers = _pack(setter, [setter.answer(entry) for entry in entries], frame)
    numbered = enumerate(answers, len(puzzles) + 1)
    page_of = {item.number: number for number, page in numbered for _, item in page}
    puzzles = [[(at, replace(i, see=page_of[i.number])) for at, i in page] for page in puzzles]
    pages = puzzles + answers
    lots = enumerate(batched(pages, PAGES_A_PART))
    parts = [setter.set(frame, lot, 1 + n * PAGES_A_PART) for n, lot in lots]
    return run_press(parts, options, (item.grid for page in pages for _, item in page))


def _pack(
    setter: ColumnSetter, items: list[ColumnItem], frame: Frame
) -> list[list[tuple[Place, ColumnItem]]]:
    """In rows of as many columns as the paper holds."""
    width = setter.width
    across = int((frame.area_width + ALLEY) / (width + ALLEY))
    tallest = max(map(setter.height, items))
    if not across or tallest > frame.area_height:
        raise BitpressError(
            f"A column of {in_mm(width)} by {in_mm(tallest)} does not fit this paper, which holds "
            f"{in_mm(frame.area_width)} by {in_mm(frame.area_height)}. Use a larger --paper, a "
            "smaller --width, or --strip."
        )
    alley = min(2 * ALLEY, (frame.area_width - across * width) / max(1, across - 1))
    left = (frame.area_width - across * (width + alley) + alley) / 2
    pages: list[list[tuple[Place, ColumnItem]]] = [[]]
    top = 0.0
    for row in batched(items, across):
        height = max(map(setter.height, row))
        if top + height > frame.area_height:
            pages.append([])
            top = 0
        pages[-1] += [(Place(left + n * (width + alley), top, width), i) for n, i in enumerate(row)]
        top += height + GAP
    return pages


def write_column(*arguments: Any) -> Publication:
    from publisher.jobs.column import write_column

    return write_column(*arguments)
