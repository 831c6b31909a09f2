"""The report as a document, for print. Grids and their captions are painted, which is quick."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple

from publisher.checking.describe import Figure, Highlight, in_rows, marks_in
from publisher.document import picture
from publisher.document.faces import Family
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Flow, PdfOptions, refuse_too_many
from publisher.document.packing import Room, cell_for, equal_slots
from publisher.document.shapes import Group, Member, Outline, Patches, Phrase, Shape
from publisher.document.style import HouseStyle
from publisher.editions.report.marked import MarkedPicture
from publisher.editions.report.report import Contents, Entry, values
from publisher.reading.pictures.found import PictureGrid

LARGEST_CELL, LARGEST_WITH_SIGNS = 5.2 * MM, 7.5 * MM
SMALLEST_SHARE = 0.67  # of the largest cell, down to which figures shrink to share a row
MARGIN, ALLEY, ROW_NUMBERS = 18 * MM, 3 * MM, 5 * MM
TYPE_SIZE, LEADING = 7.6, 11  # of captions

_UNFRAMED = ("conflict", "differs", "spare")


@dataclass(frozen=True)
class _Legend:
    """A figure's title, and beneath it a sample and the meaning of each mark."""

    title: str
    keys: dict[Highlight, str]
    font: Family

    @property
    def spoken(self) -> str:
        return self.title

    @property
    def width(self) -> float:
        lines = [self.font.regular.advance(text) + 1.45 for text in self.keys.values()]
        return TYPE_SIZE * max([self.font.bold.advance(self.title), *lines])

    @property
    def height(self) -> float:
        return LEADING * (1 + len(self.keys)) + 3

    def shapes(self) -> Iterator[Shape]:
        yield Phrase(0, LEADING * len(self.keys) + 2, self.title, TYPE_SIZE, self.font.bold)
        for line, (mark, text) in enumerate(reversed(self.keys.items())):
            y, weight = LEADING * line + 1, 0.75 if mark in _UNFRAMED else 1.5
            inner = TYPE_SIZE - weight
            yield Patches([(0, y, TYPE_SIZE, TYPE_SIZE)], picture.TINT)
            yield Outline(weight / 2, y + weight / 2, inner, inner, weight)
            yield Phrase(1.45 * TYPE_SIZE, y + 1, text, TYPE_SIZE, self.font.regular)


class FigureRow(NamedTuple):
    """If the first figure was read from a picture, that `original` stands before the others."""

    drawn: Group
    first: picture.Picture
    original: PictureGrid | None
    kind: str


def document(
    contents: Contents, lacking: Collection[str], style: HouseStyle, paper: str
) -> Document:
    """The characters in `lacking` are shown by their numbers."""
    refuse_too_many(len(contents.entries))
    frame = Frame.plain(*parse_paper(paper), MARGIN)
    numbers = {ord(character): f"[U+{ord(character):04X}]" for character in lacking}
    more = {
        "rows_of": partial(
            _rows_of, Room(frame.area_width, inf, gap=ALLEY, edge=ROW_NUMBERS), style
        ),
        "legible": lambda text: text.translate(numbers),
        "lacking": bool(lacking),
    }
    shared: dict[str, Any] = values(contents, style) | more
    run = Flow("report/print.html", frame, shared, shared.pop("shown"), "shown")
    return Document(
        [run], style, PdfOptions(style.words("report.title"), style.words.lang, tagged=True)
    )


def _rows_of(room: Room, style: HouseStyle, entry: Entry) -> Iterator[FigureRow]:
    """As many figures side by side as stay legible. A grid from a picture stands beside it."""
    largest = LARGEST_WITH_SIGNS if any(f.grid.signs for f in entry.figures) else LARGEST_CELL
    shape = max((figure.grid.width for figure in entry.figures), default=1), 1
    for figure in entry.figures:
        if original := entry.pictures.get(figure.kind):
            cell = min(cell_for(shape, room, 2, 1), largest)
            yield _row([figure], cell, style, original)
    if figures := [figure for figure in entry.figures if figure.kind not in entry.pictures]:
        caption = max(_legend(figure, style).width for figure in figures) + ROW_NUMBERS
        room = Room(room.width, inf, caption=caption, gap=ALLEY, edge=ROW_NUMBERS)
        splits = [(across, 1) for across in range(len(figures), 0, -1)]
        most = equal_slots(shape, room, splits, largest, largest * SMALLEST_SHARE).across
        rows = in_rows(figures, most)
        cell = min(cell_for(shape, room, max(map(len, rows)), 1), largest)
        yield from (_row(row, cell, style) for row in rows)


def _row(
    figures: list[Figure], cell: float, style: HouseStyle, original: PictureGrid | None = None
) -> FigureRow:
    pairs = [(_picture(figure, cell), _legend(figure, style)) for figure in figures]
    height = max(grid.height + legend.height for grid, legend in pairs)
    members, left = list[Member](), 0.0
    for grid, legend in pairs:
        foot, indent = height - grid.height, grid.outline.left
        members += [Member(legend, left + indent, foot - legend.height), Member(grid, left, foot)]
        left += max(grid.width, indent + legend.width) + ALLEY
    return FigureRow(Group(left - ALLEY, height, members), pairs[0][0], original, figures[0].kind)


def _legend(figure: Figure, style: HouseStyle) -> _Legend:
    keys = {mark: style.words(f"check.mark.{mark}") for mark in marks_in(figure)}
    return _Legend(style.words(f"check.figure.{figure.kind}"), keys, style.fonts.text)


def _picture(figure: Figure, cell: float) -> MarkedPicture:
    def mark(highlight: Highlight) -> picture.Mark:
        return (
            "because" if highlight in _UNFRAMED else "wrong" if highlight == "wrong" else "target"
        )

    return MarkedPicture(
        figure.grid,
        cell,
        givens=figure.givens,
        marks={at: mark(highlight) for at, highlight in figure.marks.items()},
        labels=True,
        sign_marks={sign: mark(highlight) for sign, highlight in figure.sign_marks.items()},
    )
