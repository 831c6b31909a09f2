"""The grids among the cells of a sheet or the fields of a CSV file."""

from collections.abc import Iterable, Iterator

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import borderless, borderless_signs, looks, table
from publisher.reading.grids.area import Area, InCells
from publisher.reading.grids.arrange import Patch, TextRun, arrange
from publisher.reading.grids.extent import CellRange
from publisher.reading.pieces import Locate, Piece, ReadOptions
from publisher.reading.seen import Cell, Passage


def in_fields(rows: table.CellTexts, line: Locate, options: ReadOptions) -> list[Piece | Passage]:
    asked = [CellRange.parse(text.rpartition("!")[2]) for text in options.cells]
    return arranged(take_grids(Area.of(rows, line, options), asked, []))


def take_grids(area: Area, asked: list[CellRange], bordered: Iterable[CellRange]) -> Area:
    """Take out the grids, the surest first."""
    filled = (box for box in asked if not area.left.keys().isdisjoint(box.cells()))
    area = area.take((box, [area.grid(box)]) for box in filled)
    area = area.take(_tables(area, bordered))
    area = area.take(_tables(area, _numbered(area.left)))
    area = area.take(borderless_signs.grids(area))
    return area.take(borderless.grids(area.without(_numbers(area.left))))


def arranged(area: Area) -> list[Piece | Passage]:
    """The grids that were found, each after its words: those are what is left of the cells."""
    left = area.without(_numbers(area.left)).left
    words = [TextRun(r, c, r + 1, c + 1, text) for (r, c), text in left.items() if text]
    patches = [Patch(*box, pieces) for box, pieces in area.found]
    return arrange(patches, words, lambda top: area.row(int(top)), 1)


def _tables(area: Area, boxes: Iterable[CellRange]) -> Iterator[InCells]:
    taken = set(area.taken)
    for box in boxes:
        if max(box.width, box.height) > 4 * MAX_SIDE or not taken.isdisjoint(box.cells()):
            continue
        texts, place = area.texts(box), area.place(box)
        squares, _ = table.without_merged(texts)
        if not squares or max(len(squares), *map(len, squares)) > 2 * MAX_SIDE + 1:
            continue  # a whole sheet that is ruled says nothing of its grids
        if looks.shows_something(squares):
            pieces = table.read(texts, place, area.locate(box), area.options)
        elif len(squares) < 3:
            continue
        else:
            pieces = [table.empty(squares, place, is_puzzle=len(squares) == len(squares[0]))]
        if pieces:
            taken.update(box.cells())
            yield box, pieces


def _numbered(texts: dict[Cell, str]) -> Iterator[CellRange]:
    """The grids that have their columns numbered above them, and their rows to their left."""
    for r, c in texts:
        if (width := _count(texts, r, c, 0, 1)) and (height := _count(texts, r + 1, c - 1, 1, 0)):
            yield CellRange(r + 1, c, r + 1 + height, c + width)


def _numbers(texts: dict[Cell, str]) -> Iterator[Cell]:
    """The cells that number rows or columns."""
    for r, c in texts:
        for down, across in ((0, 1), (1, 0)):
            count = _count(texts, r, c, down, across)
            yield from ((r + n * down, c + n * across) for n in range(count))


def _count(texts: dict[Cell, str], r: int, c: int, down: int, across: int) -> int:
    """How many cells count up from this one, if they are enough to number a grid."""
    cells = ((r + n * down, c + n * across) for n in range(2 * MAX_SIDE))
    labels = (table.ordinal(texts.get(cell, "")) for cell in cells)
    if (first := next(labels)) not in (0, 1):
        return 0
    length = next((n for n, label in enumerate(labels, 1) if label != first + n), 0)
    return length if length >= 4 else 0
