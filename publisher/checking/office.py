"""Headings, sentences and grids as a Word or an Excel file."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from publisher.document.measures import MM, parse_paper
from publisher.logic.grid import EMPTY, Grid, Square

MARGIN, CELL = 20 * MM, 7.5 * MM
FRAME, FILL = "C00000", "FFF2A8"


class Heading(NamedTuple):
    text: str
    rank: int


class MarkedGrid(NamedTuple):
    """A marked square is framed. An empty one gets no fill, which could pass for a symbol."""

    grid: Grid
    marked: Collection[Square]

    def rows(self) -> Iterator[list[tuple[str, bool]]]:
        for r, row in enumerate(self.grid.rows, 1):
            yield [(held.strip(EMPTY), (r, c) in self.marked) for c, held in enumerate(row, 1)]


OfficePart = str | Heading | MarkedGrid


def as_docx(pieces: Sequence[OfficePart], title: str, paper: str) -> bytes:
    from docx import Document
    from docx.oxml import parse_xml
    from docx.shared import Pt, RGBColor

    document, (width, height) = Document(), parse_paper(paper)
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.comments = title, "", ""
    page.page_width, page.page_height = Pt(width), Pt(height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
    document.styles["Normal"].font.name = "Calibri"
    for rank in (1, 2):
        heading = document.styles[f"Heading {rank}"]
        heading.font.color.rgb, heading.paragraph_format.space_after = RGBColor(0, 0, 0), Pt(6)
    for piece in pieces:
        if isinstance(piece, MarkedGrid):
            cell = min(CELL, (width - 2 * MARGIN) / piece.grid.width)
            document.element.body[-1].addprevious(parse_xml(_word_table(piece, round(20 * cell))))
        elif isinstance(piece, Heading):
            document.add_heading(*piece)
        else:
            spacing = document.add_paragraph(piece).paragraph_format
            spacing.keep_with_next, spacing.space_before = True, Pt(6)
    document.add_paragraph()  # Word wants one after a table
    document.save(file := BytesIO())
    return file.getvalue()


def _word_table(table: MarkedGrid, side: int) -> str:
    """As XML, since python-docx has no borders or shading. `side` is in twentieths of a point."""

    def borders(edges: str, weight: int, colour: str) -> str:
        line = f'w:val="single" w:sz="{weight}" w:color="{colour}"'
        return "".join(f"<w:{edge} {line}/>" for edge in edges.split())

    def cell(symbol: str, marked: bool, last: bool) -> str:
        marks = f"<w:tcBorders>{borders(outer, 18, FRAME)}</w:tcBorders>" if marked else ""
        fill = f'<w:shd w:val="clear" w:fill="{FILL}"/>' if marked and symbol else ""
        keep = "" if last else "<w:keepNext/>"
        return (
            f'<w:tc><w:tcPr><w:tcW w:w="{side}" w:type="dxa"/>{marks}{fill}'
            f'<w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr>{keep}<w:spacing w:after="0"/>'
            f'<w:jc w:val="center"/></w:pPr><w:r><w:t>{symbol}</w:t></w:r></w:p></w:tc>'
        )

    outer, columns = "top left bottom right", f'<w:gridCol w:w="{side}"/>' * table.grid.width
    rows = "".join(
        f'<w:tr><w:trPr><w:trHeight w:val="{side}" w:hRule="exact"/></w:trPr>'
        f"{''.join(cell(*square, r == table.grid.height) for square in row)}</w:tr>"
        for r, row in enumerate(table.rows(), 1)
    )
    return (
        '<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:tblPr>'
        f"<w:tblBorders>{borders(outer, 12, '000000')}{borders('insideH insideV', 4, '000000')}"
        '</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="0" w:type="dxa"/>'
        '<w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"
    )


def as_xlsx(pieces: Sequence[OfficePart], title: str, paper: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.sheet_view.showGridLines, book.properties.creator = title, False, None
    sheet.page_setup.paperSize = sheet.PAPERSIZE_LETTER if paper == "letter" else sheet.PAPERSIZE_A4
    for column in range(1, 35):
        sheet.column_dimensions[get_column_letter(column)].width = 3.7
    plain, framed = (Border(*[side] * 4) for side in (Side("thin"), Side("thick", FRAME)))
    centred, fill, row = Alignment("center", "center"), PatternFill("solid", FILL), 1
    for piece in pieces:
        if isinstance(piece, MarkedGrid):
            for squares in piece.rows():
                sheet.row_dimensions[row].height = 20
                for column, (symbol, marked) in enumerate(squares, 2):
                    cell = sheet.cell(row, column, int(symbol) if symbol else None)
                    cell.border, cell.alignment = framed if marked else plain, centred
                    if marked and symbol:
                        cell.fill = fill
                row += 1
            row += 1
            continue
        is_heading = isinstance(piece, Heading)
        for line in [piece.text] if isinstance(piece, Heading) else textwrap.wrap(piece, 500):
            cell = sheet.cell(row, 2, line)
            cell.data_type = "s"  # a name that starts with = is no formula
            cell.font = Font("Calibri", 12 if is_heading else 10, b=is_heading)
            row += 1
    book.save(file := BytesIO())
    return file.getvalue()
