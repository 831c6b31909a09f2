"""The grids among the cells of a sheet or the fields of a CSV file."""

import re
from collections.abc import Iterable, Iterator

from publisher.logic.grid import MAX_SIDE
from publisher.reading.files.sheets import delimited
from publisher.reading.grids import borderless, extent, records, table
from publisher.reading.grids.arrange import Patch, Phrase, arrange
from publisher.reading.grids.borderless import Area
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.headings import ANSWER
from publisher.reading.pieces import Caption, Locate, Piece, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Cell, Sheet

_UNNAMED = re.compile(r"(?:Sheet|Blad|Feuil|Feuille|Tabelle|Hoja) ?\d*")


def in_sheet(sheet: Sheet, options: ReadOptions) -> Iterator[Piece]:
    """A sheet's name labels its grids, and is the heading of a lone one."""
    name = sheet.name
    named = (each.rpartition("!") for each in options.cells)
    ranges = tuple(span for tab, _, span in named if tab.strip("'") in ("", name))
    area = Area.of(
        sheet.rows, lambda r: f"{name}, row {r + 1}", options._replace(cells=ranges), name
    )
    pieces = records.in_table(sheet.rows, area.row, options) or _search(
        area, extent.bordered(sheet.borders)
    )
    if sum(isinstance(piece, RawGrid) for piece in pieces) == 1 and not _UNNAMED.fullmatch(name):
        yield Caption(name, states_size=False)
    for piece in pieces:
        if isinstance(piece, RawGrid):
            if ANSWER.search(name) and piece.is_answer is False and not piece.answer:
                piece = piece._replace(is_answer=None)
            piece = piece._replace(labels=(*piece.labels, name))
        yield piece


def in_csv(text: str, options: ReadOptions) -> list[Piece]:
    """A square in each field, or a puzzle in each row."""
    rows = delimited(text)
    step = 1 if len(rows) < 6 or any(rows[1::2]) else 2  # an empty line may follow every row
    rows = rows[::step]

    def locate(row: int) -> str:
        return f"line {row * step + 1}"

    return records.in_table(rows, locate, options) or in_fields(rows, locate, options)


def in_fields(rows: table.Texts, line: Locate, options: ReadOptions) -> list[Piece]:
    return _search(Area.of(rows, line, options), [])


def _search(area: Area, bordered: Iterable[CellRange]) -> list[Piece]:
    """Take out the grids, the surest first. What is left is the words about them."""
    asked = map(CellRange.parse, area.options.cells)
    named = [Patch(*b, [area.grid(b)]) for b in asked if not area.left.keys().isdisjoint(b.cells())]
    area = area.without(named)
    ruled = list(_tables(area, bordered))
    area = area.without(ruled)
    numbered = list(_tables(area, _numbered(area.left)))
    area = area.without(numbered)
    area = area.without([], _numbers(area.left))
    loose = list(borderless.grids(area))
    words = [Phrase(r, c, r + 1, c + 1, text) for (r, c), text in area.without(loose).left.items()]
    patches = named + ruled + numbered + loose
    return arrange(patches, words, lambda top: area.row(int(top)), 1, area.options)


def _tables(area: Area, boxes: Iterable[CellRange]) -> Iterator[Patch]:
    taken = set(area.taken)
    for box in boxes:
        if max(box.width, box.height) > 2 * MAX_SIDE + 1 or not taken.isdisjoint(box.cells()):
            continue  # a whole sheet that is ruled says nothing of its grids
        texts, place = area.texts(box), area.place(box)
        if any(map(any, texts)) or box.width == box.height:
            pieces = table.read(texts, place, area.locate(box), area.options)
        else:
            pieces = [Unjudged(Skipped.EMPTY, place)]
        if pieces:
            taken.update(box.cells())
            yield Patch(*box, pieces)


def _numbered(texts: dict[Cell, str]) -> Iterator[CellRange]:
    """The grids that have their columns numbered above them, and their rows to their left."""
    for r, c in texts:
        if (width := _count(texts, r, c, 0, 1)) and (height := _count(texts, r + 1, c - 1, 1, 0)):
            yield CellRange(r + 1, c, r + 1 + height, c + width)


def _numbers(texts: dict[Cell, str]) -> Iterator[Cell]:
    """The cells that number rows or columns."""
    for r, c in texts:
        for down, across in ((0, 1), (1, 0)):
            yield from (
                (r + n * down, c + n * across) for n in range(_count(texts, r, c, down, across))
            )


def _count(texts: dict[Cell, str], r: int, c: int, down: int, across: int) -> int:
    """How many cells count up from this one, if they are enough to number a grid."""
    cells = ((r + n * down, c + n * across) for n in range(2 * MAX_SIDE))
    labels = (table.ordinal(texts.get(cell, "")) for cell in cells)
    if (first := next(labels)) not in (0, 1):
        return 0
    length = next((n for n, label in enumerate(labels, 1) if label != first + n), 0)
    return length if length >= 4 else 0
