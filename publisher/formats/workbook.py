"""The sheets of an xlsx, xls or ods file."""

from collections.abc import Iterator

from publisher.formats import cells, records, sheets
from publisher.formats.extent import Box
from publisher.formats.headings import ANSWER
from publisher.formats.pieces import Aside, Drawing, Hints, Piece
from publisher.formats.source import members


def read(data: bytes, hints: Hints) -> Iterator[Piece]:
    for sheet in sheets.workbook(data):
        for piece in _sheet(sheet, hints):
            if isinstance(piece, Drawing):
                piece.labels += (sheet.name,)
                if ANSWER.search(sheet.name) and piece.is_answer is False and not piece.answer:
                    piece.is_answer = None
            yield piece
    pictures = [name for name in members(data) if name.startswith(("xl/media/", "Pictures/"))]
    yield from [Aside.PICTURE] * len(pictures)


def _sheet(sheet: sheets.Sheet, hints: Hints) -> list[Piece]:
    def row(r: int) -> str:
        return f"{sheet.name}, row {r + 1}"

    def place(box: Box) -> str:
        return f"{sheet.name}, {box}"

    found = records.in_table(sheet.rows, row, hints)
    if found:
        return found
    named = (text.rpartition("!") for text in hints.cells)
    ranges = tuple(cells for name, _, cells in named if name.strip("'") in ("", sheet.name))
    return cells.in_sheet(sheet, place, row, hints._replace(cells=ranges))
