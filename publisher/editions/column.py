"""Newspaper columns: sheets of them to cut up, or one strip a puzzle. Black ink only."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from publisher.document.measures import MM, Frame, in_mm, parse_length
from publisher.document.model import Document, Flow, Pages, PdfOptions, Run
from publisher.document.ornaments import Label, LevelMark, QrCode
from publisher.document.packing import Place, Room, shelves, spread
from publisher.document.picture import (
    ANSWER_BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    Picture,
    Role,
    cell_to_fill,
)
from publisher.document.shapes import Group, Member
from publisher.document.style import HouseStyle
from publisher.editions.column_parts import SlotLayout, StripContents
from publisher.editions.column_slot import StripSlot, TooShallow
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.series.wording import byline, long_date
from publisher.errors import BitpressError, warn
from publisher.language.sentences import short_rules
from publisher.messages import Option
from publisher.play_links import play_link

TEMPLATE = "column/strip.html"
NARROWEST, WIDEST, TALLEST = 25 * MM, 500 * MM, 1000 * MM
MARGIN, SIDE_MARGIN, ALLEY, GAP = 13 * MM, 8 * MM, 4 * MM, 7 * MM


@dataclass(frozen=True)
class ColumnItem:
    """A puzzle or an answer as it stands in a column. `see` says where the puzzle's answer is."""

    number: int
    grid: Picture
    level: str = ""
    mark: LevelMark | None = None
    rules: str = ""
    code: QrCode | None = None
    previous: Picture | None = None
    see: str = ""
    heading: str = ""
    byline: str = ""
    note: str = ""


class Strip(NamedTuple):
    """An item with its grids at their final size, and its place on the page."""

    place: Place
    item: ColumnItem
    layout: SlotLayout


class ColumnSetter:
    """Sets items at one width, and at one height or else at the height that each needs."""

    def __init__(
        self,
        width: str,
        height: str | None,
        title: str | None,
        style: HouseStyle,
        play_url: str | None,
    ) -> None:
        self._width, self._height = parse_length(width), parse_length(height) if height else None
        if not NARROWEST <= self._width <= WIDEST:
            raise BitpressError(
                f"A column is from {in_mm(NARROWEST)} to {in_mm(WIDEST)} wide, not "
                f"{in_mm(self._width)}. Change the width.",
                field="width",
            )
        if self._height and self._height > TALLEST:
            text = f"A strip is {in_mm(TALLEST)} high at the most. Change the height."
            raise BitpressError(text, field="height")
        self._style, self._play_url = style, play_url
        self._slot = cache(lambda held: StripSlot(held, self._width, self._height, style.fonts))
        self._title = title or style.words("puzzle.name")
        self._logo_room = _logo_room(style, self._width)
        self._warned: set[int] = set()

    def puzzle(self, entry: NumberedPuzzle, previous: NumberedPuzzle | None = None) -> ColumnItem:
        """`previous` is the puzzle whose answer goes with it, small."""
        puzzle, words = entry.puzzle, self._style.words.with_symbols(entry.symbols)
        rules = short_rules(
            puzzle.width, puzzle.height, puzzle.rules, words, signs=bool(puzzle.signs)
        )
        return ColumnItem(
            entry.number,
            self._picture(entry, "puzzle"),
            words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 4.5),
            f"{rules} {words('pages.scan')}" if self._play_url else rules,
            QrCode.of(play_link(self._play_url, puzzle)) if self._play_url else None,
            previous and self._picture(previous, "answer"),
            heading=long_date(entry.day, words) if entry.day else "",
            byline=byline(puzzle, words),
        )

    def answer(self, entry: NumberedPuzzle) -> ColumnItem:
        return ColumnItem(entry.number, self._picture(entry, "answer"))

    def misfit(self, item: ColumnItem) -> TooShallow | None:
        self._style.fonts.refuse_missing(f"{item.heading}\n{item.byline}\n{item.note}")
        return self._slot(self._contents(item)).misfit

    def strips(self, items: Sequence[ColumnItem]) -> dict[str, Document]:
        """By file name, a page for each that is exactly as large as the item."""
        documents = {}
        for strip in self._fitted(items):
            item, frame = strip.item, Frame.plain(self._width, strip.layout.height, 0)
            # Every strip is page 1, so that those which look alike are typeset once.
            page = Flow(TEMPLATE, frame, self._values() | {"pages": [[strip]]}, restart=True)
            name = "puzzle" if item.grid.role == "puzzle" else "answers/answer"
            grids = [grid for grid in (item.grid, item.previous) if grid]
            documents[f"{name}-{item.number:03}.pdf"] = self._document(page, grids)
        return documents

    def sheets(
        self, items: Sequence[ColumnItem], answers: list[ColumnItem], paper: tuple[float, float]
    ) -> Document:
        def see(item: ColumnItem, page: int) -> ColumnItem:
            return replace(item, see=self._style.words("pages.answer_on", page=page))

        frame = replace(Frame.plain(*paper, MARGIN), outside=SIDE_MARGIN, inside=SIDE_MARGIN)
        front = self._pack(self._fitted([see(item, 888) for item in items]), frame)
        back = self._pack(self._fitted(answers), frame)
        numbered = enumerate(back, len(front) + 1)
        page_of = {strip.item.number: number for number, page in numbered for strip in page}
        front = [[s._replace(item=see(s.item, page_of[s.item.number])) for s in p] for p in front]
        grids = [strip.item.grid for page in front + back for strip in page]
        return self._document(Pages(TEMPLATE, frame, front + back, self._values()), grids)

    def _picture(self, entry: NumberedPuzzle, role: Role) -> Picture:
        """As wide as the column, until `_fitted` gives it its size."""
        refuse_too_narrow(self._width, entry.puzzle.width)
        cell = cell_to_fill(self._width, entry.puzzle.width, role)
        draw = Picture.of_puzzle if role == "puzzle" else Picture.of_answer
        return draw(entry.puzzle, entry.number, cell, self._style.grid(entry.symbols, tint=False))

    def _fitted(self, items: Sequence[ColumnItem]) -> list[Strip]:
        """If several strips do not fit, report the one that needs the most height."""
        if misfits := list(filter(None, map(self.misfit, items))):
            raise max(misfits, key=lambda error: error.least)
        strips = []
        for item in items:
            layout, columns = self._slot(self._contents(item)).layout, item.grid.grid.width
            previous = item.previous and replace(item.previous, cell=layout.sizes.answer_cell)
            item = replace(item, grid=replace(item.grid, cell=layout.sizes.cell), previous=previous)
            strips.append(Strip(Place(0, 0, self._width), item, layout))
            if item.mark and columns not in self._warned and item.grid.cell < SMALLEST_CELL:
                self._warned.add(columns)
                warn_of_cramped(columns, item.grid.cell)
        return strips

    def _contents(self, item: ColumnItem) -> StripContents:
        words, fonts = self._style.words, self._style.fonts
        shape = item.grid.grid.width, item.grid.grid.height
        caption = fonts.width(_padded(words("puzzle.answer", number=item.number)), 8)
        if item.mark is None:
            return StripContents(shape, caption=caption)
        facts = _padded(f"{words('column.number', number=item.number)} {item.level}")
        return StripContents(
            shape,
            (item.previous.grid.width, item.previous.grid.height) if item.previous else None,
            self._title,
            tuple(filter(None, (item.heading, item.byline))),
            fonts.width(facts, 8) + item.mark.width + 4,
            item.rules,
            item.see,
            item.code.width if item.code else 0,
            item.note,
            caption,
            self._logo_room,
        )

    def _pack(self, strips: list[Strip], frame: Frame) -> list[list[Strip]]:
        """In rows of as many columns as the paper holds, centred on the page."""
        width, room = self._width, Room(frame.area_width, frame.area_height, gap=GAP)
        across = int((room.width + ALLEY) / (width + ALLEY))
        if (tallest := max(strip.layout.height for strip in strips)) > room.height or not across:
            raise BitpressError(
                f"A column of {in_mm(width)} by {in_mm(tallest)} does not fit this paper, which "
                f"holds {in_mm(room.width)} by {in_mm(room.height)}. Use a larger ",
                Option("paper"),
                ", a smaller ",
                Option("width"),
                ", or ",
                Option("strip", True),
                ".",
            )
        lefts = spread(room.width, width, across, 2 * ALLEY)
        pages = shelves(strips, lambda strip: (width, strip.layout.height), room, alley=ALLEY)
        return [
            [
                strip._replace(place=Place(lefts[n], row.top, width))
                for row in page
                for n, strip in enumerate(row.items)
            ]
            for page in pages
        ]

    def _document(self, run: Run, grids: list[Picture]) -> Document:
        options = PdfOptions(self._title, self._style.words.lang, grey=True)
        return Document([run], self._style, options, grids)

    def _values(self) -> dict[str, object]:
        return {"title": self._title, "logo_room": self._logo_room, "label": self._label}

    def _label(self, text: str, size: float, heading: bool) -> Group:
        """Its box is as wide for number 1 as for 100, so that their strips are typeset as one."""
        fonts = self._style.fonts
        label = Label(text, size, (fonts.heading if heading else fonts.text).bold)
        widest = replace(label, text=_padded(text))
        return Group(max(widest.width, label.width), label.height, [Member(label, 0, 0)])


def _padded(text: str) -> str:
    """With room for three digits, so that a strip's layout stays the same from day to day."""
    return re.sub(r"\d+", lambda number: "0" * max(3, len(number[0])), text)


def _logo_room(style: HouseStyle, width: float) -> tuple[float, float]:
    """The size of the logo beside the title. A wide one takes up to a third of the column."""
    if style.logo is None:
        return 0, 0
    from publisher.writing.images import fitted_image

    fitted, _ = fitted_image(style.logo, min(width / 3, 26 * MM), 6 * MM, "white", True, False)
    return fitted.width, fitted.height


def refuse_too_narrow(width: float, columns: int) -> None:
    if cell_to_fill(width, columns) < SMALLEST_ANSWER_CELL:
        raise BitpressError(
            f"A grid {columns} squares wide does not fit in {in_mm(width)}: its cells would be "
            f"under {in_mm(SMALLEST_ANSWER_CELL)}. Change the width or the size: use at most "
            f"{int((width - ANSWER_BORDER) / SMALLEST_ANSWER_CELL)} squares, or a width "
            f"of {int((columns * SMALLEST_ANSWER_CELL + ANSWER_BORDER) / MM) + 1} mm or more.",
            field="width",
        )


def warn_of_cramped(columns: int, cell: float) -> None:
    warn(
        f"In a grid {columns} squares wide, a cell is {in_mm(min(cell, 5.9 * MM))}: under "
        f"{in_mm(SMALLEST_CELL)} is cramped to write in. More room would help."
    )
