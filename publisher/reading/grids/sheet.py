"""The grids that show on a sheet, under the cell names that the file has for them."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from publisher.reading.grids import cells, extent, looks, pictured, records, text
from publisher.reading.grids.area import Area
from publisher.reading.grids.extent import CellRange
from publisher.reading.grids.headings import ANSWER
from publisher.reading.pieces import (
    CaptionLine,
    Piece,
    RawGrid,
    ReadOptions,
    Skipped,
    Unjudged,
    has_fault,
)
from publisher.reading.seen import Cell, Sheet, column_letters, look_of

_UNNAMED = re.compile(r"(?:Sheet|Blad|Feuil|Feuille|Tabelle|Hoja|table) ?\d*")


def read(stored: Sheet, options: ReadOptions) -> Iterator[Piece]:
    """A sheet's name labels its grids, and is the heading of a lone one."""
    name = stored.name
    if stored.hidden:
        yield Unjudged(Skipped.HIDDEN_SHEET, name)
        return
    pieces = _in_visible_sheet(stored, options)
    if sum(isinstance(piece, RawGrid) for piece in pieces) == 1 and not _UNNAMED.fullmatch(name):
        yield CaptionLine(name, states_size=False)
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
        bottom, right = _stored(down, box.bottom - 1), _stored(across, box.right - 1)
        return CellRange(top, left, bottom + 1, right + 1)

    def as_shown(box: CellRange) -> CellRange:
        return CellRange(*map(_shown, (down, across) * 2, box))

    named = (each.rpartition("!") for each in options.cells)
    asked = [
        as_shown(CellRange.parse(span)) for tab, _, span in named if tab.strip("'") in ("", name)
    ]
    area = Area.of(rows, row, options, name)._replace(as_stored=as_stored)
    listed = records.in_table(rows, row, options)
    if listed:
        area = area._replace(left={})
    else:
        area = cells.take_grids(area, asked, extent.bordered(sheet.borders))
    found, reaches, unread = [], [], set[Cell]()
    for box, pieces in area.found:
        reach = _reach(down, box.top, box.bottom), _reach(across, box.left, box.right)
        reaches.append(reach)
        found.append((box, looks.with_notes(pieces, looks.hidden_lines(stored, *reach))))
        if has_fault(pieces):
            unread.update(box.cells())
    for (r, c), picture in sheet.pictures:
        top, left = _shown(down, r), _shown(across, c)
        if (top, left) not in unread:  # or else it is a symbol, and is reported with its grid
            place = f"{name}, {column_letters(c)}{r + 1}"
            box = CellRange(top, left, top + 1, left + 1)
            found.append((box, [*pictured.read(picture._replace(place=place))]))
    pieces = text.read_all(cells.arranged(area._replace(found=tuple(found))), options)
    return [*listed, *pieces, *_hidden_elsewhere(stored, reaches, bool(listed))]


def _reach(numbers: list[int], start: int, stop: int) -> range:
    """A grid's rows or columns in the file. A hidden one at its edge may be one of its own."""
    return range(_stored(numbers, start - 1) + 1, _stored(numbers, stop))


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
