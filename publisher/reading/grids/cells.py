"""The grids among the cells of a sheet or the fields of a CSV file."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from publisher.logic.grid import MAX_SIDE
from publisher.reading.files.sheets import delimited
from publisher.reading.grids import borderless, extent, looks, pictured, records, table
from publisher.reading.grids.arrange import Patch, Phrase, arrange
from publisher.reading.grids.borderless import Area
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.headings import ANSWER
from publisher.reading.pieces import Caption, Locate, Piece, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Cell, Sheet, look_of

_UNNAMED = re.compile(r"(?:Sheet|Blad|Feuil|Feuille|Tabelle|Hoja|table) ?\d*")


def in_sheet(stored: Sheet, options: ReadOptions) -> Iterator[Piece]:
    """A sheet's name labels its grids, and is the heading of a lone one."""
    name = stored.name
    if stored.hidden:
        yield Unjudged(Skipped.HIDDEN_SHEET, name)
        return
    pieces = _in_visible_sheet(stored, options)
    if sum(isinstance(piece, RawGrid) for piece in pieces) == 1 and not _UNNAMED.fullmatch(name):
        yield Caption(name, states_size=False)
    for piece in pieces:
        if isinstance(piece, RawGrid):
            if ANSWER.search(name) and piece.is_answer is False and not piece.answer:
                piece = piece._replace(is_answer=None)
            piece = piece._replace(labels=(*piece.labels, name))
        yield piece


def _in_visible_sheet(stored: Sheet, options: ReadOptions) -> list[Piece]:
    sheet, down, across = looks.without_hidden_lines(stored)
    name, rows = sheet.name, sheet.rows

    def row(r: int) -> str:
        return f"{name}, row {_stored(down, r) + 1}"

    def as_stored(box: CellRange) -> CellRange:
        top, left = _stored(down, box.top), _stored(across, box.left)
        return CellRange(
            top, left, _stored(down, box.bottom - 1) + 1, _stored(across, box.right - 1) + 1
        )

    def as_shown(box: CellRange) -> CellRange:
        return CellRange(*map(_shown, (down, across) * 2, box))

    named = (each.rpartition("!") for each in options.cells)
    asked = [
        as_shown(CellRange.parse(span)) for tab, _, span in named if tab.strip("'") in ("", name)
    ]
    area = Area.of(rows, row, options, name)._replace(as_stored=as_stored)
    listed = records.in_table(rows, row, options)
    patches = [] if listed else _patches(area, asked, extent.bordered(sheet.borders))
    # A hidden line at a grid's edge may be one of its own.
    boxes = [CellRange(*map(int, patch[:4])) for patch in patches]
    reaches = [
        (
            range(_stored(down, box.top - 1) + 1, _stored(down, box.bottom)),
            range(_stored(across, box.left - 1) + 1, _stored(across, box.right)),
        )
        for box in boxes
    ]
    noted = [
        patch._replace(pieces=looks.with_notes(patch.pieces, looks.hidden_lines(stored, *reach)))
        for patch, reach in zip(patches, reaches, strict=True)
    ]
    for (r, c), picture in sheet.pictures:
        top, left = _shown(down, r), _shown(across, c)
        if not any(patch.holds(left + 0.5, top + 0.5) and _is_unread(patch) for patch in patches):
            place = f"{name}, {str(CellRange(r, c, r + 1, c + 1)).partition(':')[0]}"
            noted.append(
                Patch(top, left, top + 1, left + 1, [*pictured.read(picture._replace(place=place))])
            )
    rest = area._replace(left={}) if listed else area.without(patches)
    return [*listed, *_arranged(rest, noted), *_hidden_elsewhere(stored, reaches, bool(listed))]


def _is_unread(patch: Patch) -> bool:
    return any(isinstance(piece, RawGrid) and piece.fault for piece in patch.pieces)


def _stored(numbers: list[int], shown: int) -> int:
    """The number in the file of a row or column that shows, also past those listed."""
    if shown < 0 or not numbers:
        return shown
    return numbers[shown] if shown < len(numbers) else numbers[-1] + 1 + shown - len(numbers)


def _shown(numbers: list[int], stored: int) -> int:
    return bisect_left(numbers, stored) + max(stored - 1 - max(numbers[-1:], default=0), 0)


def _hidden_elsewhere(
    sheet: Sheet, grids: list[tuple[range, range]], is_list: bool
) -> list[Unjudged]:
    """What is stored and not shown outside the grids, if it may be a puzzle."""
    hidden = [
        (r, c)
        for r, row in enumerate(sheet.rows)
        for c, cell in enumerate(row)
        if (cell and (r in sheet.hidden_rows or c in sheet.hidden_columns))
        or (type(cell) is not str and look_of(cell).left_out)
        if not any(r in down and c in across for down, across in grids)
    ]
    if len(hidden) < (1 if is_list else 4):
        return []
    return [Unjudged(Skipped.HIDDEN_GRID, f"{sheet.name}, {CellRange.around(hidden)}")]


def in_csv(text: str, options: ReadOptions) -> list[Piece]:
    """A square in each field, or a puzzle in each row."""
    rows = delimited(text)
    step = 1 if len(rows) < 6 or any(rows[1::2]) else 2  # an empty line may follow every row
    rows = rows[::step]

    def locate(row: int) -> str:
        return f"line {row * step + 1}"

    return records.in_table(rows, locate, options) or in_fields(rows, locate, options)


def in_fields(rows: table.Texts, line: Locate, options: ReadOptions) -> list[Piece]:
    area = Area.of(rows, line, options)
    patches = _patches(
        area, [CellRange.parse(text.rpartition("!")[2]) for text in options.cells], []
    )
    return _arranged(area.without(patches), patches)


def _patches(area: Area, asked: list[CellRange], bordered: Iterable[CellRange]) -> list[Patch]:
    """Take out the grids, the surest first."""
    named = [Patch(*b, [area.grid(b)]) for b in asked if not area.left.keys().isdisjoint(b.cells())]
    area = area.without(named)
    ruled = list(_tables(area, bordered))
    area = area.without(ruled)
    numbered = list(_tables(area, _numbered(area.left)))
    area = area.without(numbered)
    return [*named, *ruled, *numbered, *borderless.grids(area.without([], _numbers(area.left)))]


def _arranged(rest: Area, patches: list[Patch]) -> list[Piece]:
    """What is left of the cells is the words about the grids."""
    left = rest.without([], _numbers(rest.left)).left
    words = [Phrase(r, c, r + 1, c + 1, text) for (r, c), text in left.items() if text]
    return arrange(patches, words, lambda top: rest.row(int(top)), 1, rest.options)


def _tables(area: Area, boxes: Iterable[CellRange]) -> Iterator[Patch]:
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
