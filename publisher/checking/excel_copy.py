"""A mended copy as an Excel file, with page breaks that cut no grid."""

import textwrap
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break

from publisher.checking.office import FILL, FRAME, MARK, Heading, MarkedGrid, OfficePart
from publisher.document.measures import parse_paper

MARGIN = 50  # points
SQUARE_WIDTH, SIGN_WIDTH = 3.7, 1.9  # of columns, in digits
DIGIT = 7  # points at most, whichever font the program puts in Calibri's place
SQUARE_HEIGHT, SIGN_HEIGHT, LINE_HEIGHT, HEADING_HEIGHT = 21, 12, 15, 18  # of rows, in points
TEXT_COLUMNS, LETTERS_A_LINE = 18, 60  # the least that a note spans, and what fits in that
SAFE = 0.94  # of a page's height: programs round each row to whole pixels

_PLAIN, _FRAMED = (Border(*[side] * 4) for side in (Side("thin"), Side("thick", FRAME)))
_CENTRED, _FILLED = Alignment("center", "center"), PatternFill("solid", FILL)


def as_xlsx(parts: Sequence[OfficePart], title: str, paper: str) -> bytes:
    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.sheet_view.showGridLines = title, False
    book.properties.creator, book.properties.description = None, MARK
    writer = _SheetWriter(sheet, [part for part in parts if isinstance(part, MarkedGrid)])
    blocks = [writer.write(block) for block in _blocks(parts)]
    _set_pages(sheet, blocks, DIGIT * sum(writer.widths), "letter" if paper == "letter" else "a4")
    book.save(file := BytesIO())
    return file.getvalue()


def _blocks(parts: Sequence[OfficePart]) -> Iterator[list[OfficePart]]:
    """What stays together on a page: a grid with its heading and notes, or a note on its own."""
    block: list[OfficePart] = []
    for part in parts:
        block.append(part)
        if isinstance(part, MarkedGrid) or not isinstance(block[0], Heading):
            yield block
            block = []


class _SheetWriter:
    """Grids with signs need narrow columns, so any without signs stand to the right of those."""

    def __init__(self, sheet: Any, tables: list[MarkedGrid]) -> None:
        grids = [table.grid for table in tables]
        signed = max((grid.width for grid in grids if grid.signs), default=0)
        plain = max((grid.width for grid in grids if not grid.signs), default=0)
        self._sheet, self._row, self._plain_column = sheet, 1, 2 + 2 * signed
        self.widths = [SIGN_WIDTH, *[SQUARE_WIDTH, SIGN_WIDTH] * signed]
        self.widths += [SQUARE_WIDTH] * max(plain + 1, TEXT_COLUMNS - signed)
        for column, width in enumerate(self.widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width

    def write(self, block: list[OfficePart]) -> range:
        """Returns the rows that the block takes."""
        first, last = self._row, block[-1]
        column = self._plain_column if isinstance(last, MarkedGrid) and not last.grid.signs else 2
        for part in block:
            if isinstance(part, MarkedGrid):
                self._grid(part, column)
            elif isinstance(part, Heading):
                self._text(part.text, column, Font("Calibri", 12, b=True))
                self._end_row(HEADING_HEIGHT)
            else:
                self._note(part, column)
        return range(first, self._row)

    def _grid(self, table: MarkedGrid, first_column: int) -> None:
        for row in table.rows():
            for column, held in enumerate(row, first_column):
                cell = self._sheet.cell(self._row, column)
                if held.is_square:
                    cell.value = int(held.text) if held.text else None
                    cell.border = _FRAMED if held.is_marked else _PLAIN
                elif held.text:
                    self._text(held.text, column, Font("Calibri", 9))
                cell.alignment = _CENTRED
                if held.is_marked and held.text:
                    cell.fill = _FILLED
            self._end_row(SQUARE_HEIGHT if row[0].is_square else SIGN_HEIGHT)
        self._end_row(LINE_HEIGHT)

    def _note(self, note: str, column: int) -> None:
        """In long cells that wrap: a short line would be read back as a heading."""
        for text in textwrap.wrap(note, 500):
            cell = self._text(text, column, Font("Calibri", 10))
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            self._sheet.merge_cells(None, self._row, column, self._row, len(self.widths))
            self._end_row(LINE_HEIGHT * len(textwrap.wrap(text, LETTERS_A_LINE)))

    def _text(self, text: str, column: int, font: Font) -> Any:
        cell = self._sheet.cell(self._row, column, text)
        cell.data_type, cell.font = "s", font  # a text that starts with = is no formula
        return cell

    def _end_row(self, height: float) -> None:
        self._sheet.row_dimensions[self._row].height = height
        self._row += 1


def _set_pages(sheet: Any, blocks: list[range], width: float, paper: str) -> None:
    """Shrinks the print until the largest block fits a page, and breaks pages between blocks."""
    page_width, page_height = (side - 2 * MARGIN for side in parse_paper(paper))
    heights = [sum(sheet.row_dimensions[row].height for row in rows) for rows in blocks]
    percent = max(10, int(100 * min(1, page_width / width, SAFE * page_height / max(heights))))
    sheet.page_setup.scale = percent
    sheet.page_setup.paperSize = sheet.PAPERSIZE_LETTER if paper == "letter" else sheet.PAPERSIZE_A4
    sheet.page_margins = PageMargins(*[MARGIN / 72] * 4)
    used = 0.0
    for rows, height in zip(blocks, heights, strict=True):
        if used and (used + height) * percent / 100 > SAFE * page_height:
            sheet.row_breaks.append(Break(rows.start - 1))
            used = 0
        used += height
