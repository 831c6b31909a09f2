"""The sheets of an xlsx, xls or ods file."""

import re
from collections.abc import Iterator

from publisher.reading.files import sheets
from publisher.reading.files.source import members
from publisher.reading.grids import cells, records, text
from publisher.reading.grids.extent import Box
from publisher.reading.grids.headings import ANSWER
from publisher.reading.pieces import Caption, Piece, RawGrid, ReadOptions, Skipped

_UNNAMED = re.compile(r"(?:Sheet|Blad|Feuil|Feuille|Tabelle|Hoja) ?\d*")


def read(data: bytes, hints: ReadOptions) -> Iterator[Piece]:
    for sheet in sheets.workbook(data):
        pieces = list(text.expand(_sheet(sheet, hints), hints))
        drawings = [piece for piece in pieces if isinstance(piece, RawGrid)]
        if len(drawings) == 1 and not _UNNAMED.fullmatch(sheet.name):
            yield Caption(sheet.name, states_size=False)
        for piece in pieces:
            if isinstance(piece, RawGrid):
                piece.labels += (sheet.name,)
                if ANSWER.search(sheet.name) and piece.is_answer is False and not piece.answer:
                    piece.is_answer = None
            yield piece
    pictures = [name for name in members(data) if name.startswith(("xl/media/", "Pictures/"))]
    yield from [Skipped.PICTURE] * len(pictures)


def _sheet(sheet: sheets.Sheet, hints: ReadOptions) -> list[Piece]:
    def row(r: int) -> str:
        return f"{sheet.name}, row {r + 1}"

    def place(box: Box) -> str:
        return f"{sheet.name}, {box}"

    found = records.in_table(sheet.rows, row, hints)
    if found:
        return found
    named = (each.rpartition("!") for each in hints.cells)
    ranges = tuple(span for name, _, span in named if name.strip("'") in ("", sheet.name))
    return cells.in_sheet(sheet, place, row, hints._replace(cells=ranges))
