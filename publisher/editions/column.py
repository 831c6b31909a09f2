"""Newspaper columns: sheets of them to cut up, or one strip a puzzle. Black ink only."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from publisher.document.measures import MM, Frame, in_mm
from publisher.document.model import Document, Flow, Measure, Pages, PdfOptions, Run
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
from publisher.editions.column_slot import SlotLayout, StripContents, StripSlot, TooShallow
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError, warn
from publisher.language.sentences import short_rules
from publisher.play_links import play_link

NARROWEST, WIDEST, TALLEST = 25 * MM, 500 * MM, 1000 * MM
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
    note: str = ""  # at the foot of a slot that has no previous answer
    caption: float = 0  # the width of its answer's caption
    layout: SlotLayout | None = None


ColumnPage = list[tuple[Place, ColumnItem]]


class ColumnSetter:
    """Sets items at one width, and at one height or else at the height that each needs."""

    def __init__(
        self,
        width: float,
        height: float | None,
        title: str | None,
        style: HouseStyle,
        measure: Measure,
        play_url: str | None,
    ) -> None:
        if not NARROWEST <= width <= WIDEST:
            raise BitpressError(
                f"A column is from {in_mm(NARROWEST)} to {in_mm(WIDEST)} wide, not {in_mm(width)}. "
                "Change the width.",
                field="width",
            )
        if height is not None and height > TALLEST:
            text = f"A strip is {in_mm(TALLEST)} high at the most. Change the height."
            raise BitpressError(text, field="height")
        self._width, self._style, self._measure, self._play_url = width, style, measure, play_url
        self._slot = None if height is None else StripSlot(width, height, style.fonts)
        own = style.layout.own
        if (
            self._slot
            and own
            and (own / "column/column.html").exists()
            and not (own / "column/slot.html").exists()
        ):
            warn(
                f"With a height, column/slot.html sets the strips, and {own}/column/column.html "
                "does not. To change them, copy that file too, with `bitpress new layout`."
            )
        self._title = title or style.words("puzzle.name")
        self._logo_room = _logo_room(style, width)
        self._heights: dict[object, float] = {}
        self._warned: set[int] = set()

    def puzzle(self, entry: NumberedPuzzle, previous: NumberedPuzzle | None = None) -> ColumnItem:
        """`previous` is the puzzle whose answer goes with it, small."""
        puzzle, words = entry.puzzle, self._style.words.with_symbols(entry.symbols)
        return ColumnItem(
            entry.number,
            self._picture(entry, "puzzle"),
            words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 4.5),
            short_rules(puzzle.width, puzzle.height, puzzle.rules, words),
            QrCode.of(play_link(self._play_url, puzzle)) if self._play_url else None,
            previous and self._picture(previous, "answer", 0.34 if self._width > 55 * MM else 0.5),
            caption=self._caption(entry.number),
        )

    def answer(self, entry: NumberedPuzzle) -> ColumnItem:
        picture = self._picture(entry, "answer")
        return ColumnItem(entry.number, picture, caption=self._caption(entry.number))

    def misfit(self, item: ColumnItem) -> TooShallow | None:
        return self._slot.misfit(self._contents(item)) if self._slot else None

    def strips(self, items: Sequence[ColumnItem]) -> dict[str, Document]:
        """By file name, a page for each that is exactly as large as the item."""
        documents = {}
        for item in self._fitted(items):
            name = "puzzle" if item.grid.role == "puzzle" else "answers/answer"
            grids = [grid for grid in (item.grid, item.previous) if grid]
            page = self._alone(item, self._height(item))
            documents[f"{name}-{item.number:03}.pdf"] = self._document([page], grids)
        return documents

    def sheets(
        self, items: Sequence[ColumnItem], answers: list[ColumnItem], paper: tuple[float, float]
    ) -> Document:
        frame = replace(Frame.plain(*paper, MARGIN), outside=SIDE_MARGIN, inside=SIDE_MARGIN)
        front = self._pack(self._fitted([replace(item, see=888) for item in items]), frame)
        back = self._pack(answers, frame)
        numbered = enumerate(back, len(front) + 1)
        page_of = {item.number: number for number, page in numbered for _, item in page}
        front = [[(at, replace(i, see=page_of[i.number])) for at, i in page] for page in front]
        grids = [item.grid for page in front + back for _, item in page]
        runs = [front, back] if self._slot else [front + back]
        return self._document([self._pages(frame, pages) for pages in runs], grids)

    def _picture(self, entry: NumberedPuzzle, role: Role, share: float = 1) -> Picture:
        """It takes this share of the column's width, as far as it stays legible."""
        refuse_too_narrow(self._width, entry.puzzle.width)
        cell = max(
            SMALLEST_ANSWER_CELL, share * cell_to_fill(self._width, entry.puzzle.width, role)
        )
        draw = Picture.of_puzzle if role == "puzzle" else Picture.of_answer
        return draw(entry.puzzle, entry.number, cell, self._style.grid(entry.symbols, tint=False))

    def _caption(self, number: int) -> float:
        return self._style.fonts.width(
            _padded(self._style.words("puzzle.answer", number=number)), 8
        )

    def _fitted(self, items: Sequence[ColumnItem]) -> list[ColumnItem]:
        """In a slot, each gets its layout. Of misfits, the one that needs most is told."""
        if misfits := list(filter(None, map(self.misfit, items))):
            raise max(misfits, key=lambda error: error.least)
        fitted = [self._in_slot(self._slot, item) for item in items] if self._slot else list(items)
        for picture in (item.grid for item in fitted if item.grid.role == "puzzle"):
            if picture.grid.width not in self._warned and picture.cell < SMALLEST_CELL:
                self._warned.add(picture.grid.width)
                warn_of_cramped(picture.grid.width, picture.cell)
        return fitted

    def _in_slot(self, slot: StripSlot, item: ColumnItem) -> ColumnItem:
        layout = slot.layout(self._contents(item))
        previous = item.previous and replace(item.previous, cell=layout.sizes.answer_cell)
        grid = replace(item.grid, cell=layout.sizes.cell)
        return replace(item, grid=grid, previous=previous, layout=layout)

    def _contents(self, item: ColumnItem) -> StripContents:
        words, shape = self._style.words, (item.grid.grid.width, item.grid.grid.height)
        if item.mark is None:
            return StripContents(shape, caption=item.caption)
        facts = _padded(f"{words('column.number', number=item.number)} {item.level}")
        see = item.see and words("pages.answer_on", page=item.see)
        return StripContents(
            shape,
            (item.previous.grid.width, item.previous.grid.height) if item.previous else None,
            self._title,
            item.heading,
            self._style.fonts.width(facts, 8) + item.mark.width + 4,
            " ".join([item.rules, words("pages.scan")] if item.code else [item.rules])
            + (f"\n{see}" if see else ""),
            item.code.width if item.code else 0,
            item.note,
            item.caption,
            self._logo_room,
        )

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

    def _document(self, runs: Sequence[Run], grids: list[Picture]) -> Document:
        options = PdfOptions(self._title, self._style.words.lang, grey=True)
        return Document(runs, self._style, options, grids)

    def _pages(self, frame: Frame, pages: list[ColumnPage]) -> Pages:
        template = "column/slot.html" if pages[0][0][1].layout else "column/column.html"
        values = {
            "title": self._title,
            "width": self._width,
            "height": self._slot and self._slot.height,
            "logo_room": self._logo_room,
            "label": None if frame.bottom or self._style.layout.own else self._label,
        }
        return Pages(template, frame, pages, values)

    def _label(self, text: str, size: float, heading: bool) -> Group:
        """Its box is as wide for number 1 as for 100, so that their strips are typeset as one."""
        fonts = self._style.fonts
        label = Label(text, size, (fonts.heading if heading else fonts.text).bold)
        widest = replace(label, text=_padded(text))
        return Group(max(widest.width, label.width), label.height, [Member(label, 0, 0)])

    def _alone(self, item: ColumnItem, height: float) -> Flow:
        """Every strip is page 1, so that those which look alike are typeset once."""
        run = self._pages(Frame.plain(self._width, height, 0), [[(Place(0, 0, self._width), item)]])
        return Flow(run.template, run.frame, {**run.values, "pages": run.items}, restart=True)

    def _height(self, item: ColumnItem) -> float:
        """Measured once for all items that look alike."""
        if self._slot and item.layout:
            return self._slot.height
        pictures = [(p.height, len(str(p.number))) for p in (item.grid, item.previous) if p]
        texts = item.heading, item.level, item.rules
        likeness = *pictures, *texts, item.code and item.code.width, bool(item.see)
        if likeness not in self._heights:
            page = self._measure(self._alone(item, 14_000), self._style)[0]
            boxes = (box for name, box in page.anchors.items() if name.startswith("item-"))
            if (box := next(boxes, None)) is None:
                raise BitpressError("column.html must give each item its id, item-ROLE-NUMBER.")
            self._heights[likeness] = box.top - box.bottom + 0.02
        return self._heights[likeness]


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
