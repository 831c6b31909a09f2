"""One grid, saved in every format that can give its squares a look."""

import io
from html import escape
from typing import NamedTuple

import docx
import odf.opendocument
import openpyxl
import xlwt
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import RGBColor
from odf import style, table, text
from openpyxl import styles
from reportlab.pdfgen.canvas import Canvas

COLOURS = {"black": "000000", "white": "FFFFFF", "red": "FF0000", "gray25": "C0C0C0"}
COLOURS |= {"yellow": "FFFF00", "blue": "0000FF"}


class Square(NamedTuple):
    text: str = ""
    bold: bool = False
    struck: bool = False
    colour: str | None = None
    fill: str | None = None


def squares(rows, look=lambda r, c, held: Square(held.strip("."))):
    return [[look(r, c, held) for c, held in enumerate(row)] for r, row in enumerate(rows)]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def _each(grid):
    return ((r, c, square) for r, row in enumerate(grid) for c, square in enumerate(row))


def _typed(square):
    return int(square.text) if square.text in ("0", "1", "7", "10") else square.text or None


def workbook(grid, ruled=True, scale=1):
    """The grid from B3, with each square merged from `scale` cells a side."""
    book, thin = openpyxl.Workbook(), styles.Side("thin")
    sheet = book.active
    sheet["B1"] = "Puzzle 1"
    for r, c, square in _each(grid):
        top, left = 3 + scale * r, 2 + scale * c
        cell = sheet.cell(top, left, _typed(square))
        cell.font = styles.Font(
            b=square.bold, strike=square.struck, color=COLOURS.get(square.colour)
        )
        if square.fill:
            cell.fill = styles.PatternFill("solid", COLOURS[square.fill])
        if ruled:
            cell.border = styles.Border(thin, thin, thin, thin)
        if scale > 1:
            sheet.merge_cells(None, top, left, top + scale - 1, left + scale - 1)
    return book


def old_workbook(grid, scale=1):
    book = xlwt.Workbook(style_compression=2)
    sheet = book.add_sheet("Sheet")
    sheet.write(0, 1, "Puzzle 1")
    for r, c, square in _each(grid):
        look = "borders: left thin, right thin, top thin, bottom thin; "
        look += f"font: bold {square.bold}, struck_out {square.struck}, "
        look += f"colour {square.colour or 'black'}; "
        look += f"pattern: pattern solid, fore_colour {square.fill}" if square.fill else ""
        top, left = 2 + scale * r, 1 + scale * c
        span = top, top + scale - 1, left, left + scale - 1
        sheet.write_merge(*span, _typed(square), xlwt.easyxf(look))
    return book


def word(grid, scale=1):
    document = docx.Document()
    document.add_paragraph("Puzzle 1")
    made = document.add_table(scale * len(grid), scale * len(grid[0]))
    cells = [row.cells for row in made.rows]
    for r, c, square in _each(grid):
        cell = cells[scale * r][scale * c]
        if scale > 1:
            cell = cell.merge(cells[scale * r + scale - 1][scale * c + scale - 1])
        run = cell.paragraphs[0].add_run(square.text)
        run.bold, run.font.strike = square.bold, square.struck
        if square.colour:
            run.font.color.rgb = RGBColor.from_string(COLOURS[square.colour])
        if square.fill:
            shading = {qn("w:val"): "clear", qn("w:fill"): COLOURS[square.fill]}
            cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", shading))
    return document


def open_document(grid, is_sheet, scale=1):
    kind = "OpenDocumentSpreadsheet" if is_sheet else "OpenDocumentText"
    document, made = getattr(odf.opendocument, kind)(), table.Table(name="Sheet")
    (document.spreadsheet if is_sheet else document.text).addElement(made)
    for r, line in enumerate(grid):
        rows = [table.TableRow() for _ in range(scale)]
        for c, square in enumerate(line):
            look = style.Style(name=f"s{r}-{c}", family="table-cell")
            fill = f"#{COLOURS[square.fill]}" if square.fill else "transparent"
            look.addElement(
                style.TableCellProperties(border="1pt solid #000", backgroundcolor=fill)
            )
            font = style.TextProperties(
                fontweight="bold" if square.bold else "normal",
                textlinethroughstyle="solid" if square.struck else "none",
                color=f"#{COLOURS[square.colour or 'black']}",
            )
            look.addElement(font)
            document.automaticstyles.addElement(look)
            cell = table.TableCell(
                stylename=look, numbercolumnsspanned=scale, numberrowsspanned=scale
            )
            if square.text:
                cell.addElement(text.P(text=square.text))
            for n in range(scale * scale):
                rows[n // scale].addElement(table.CoveredTableCell() if n else cell)
        for row in rows:
            made.addElement(row)
    return document


def web_page(grid, scale=1):
    def cell(square):
        look = "font-weight: bold;" if square.bold else ""
        look += f"color: #{COLOURS[square.colour]};" if square.colour else ""
        look += f"background: #{COLOURS[square.fill]};" if square.fill else ""
        held = f"<s>{square.text}</s>" if square.struck else escape(square.text)
        return f'<td colspan={scale} rowspan={scale} style="{look}">{held or "&nbsp;"}'

    rows = ("<tr>" + "".join(map(cell, row)) + "<tr>" * (scale - 1) for row in grid)
    return f"<html><h1>Puzzle 1</h1><table>{''.join(rows)}</table>".encode()


def proof(grid):
    """Squares of 24 points, from 100 across and 700 up."""
    canvas = Canvas(io.BytesIO())
    canvas.drawString(100, 712, "Puzzle 1")
    for r, c, square in _each(grid):
        x, y = 100 + 24 * c, 676 - 24 * r
        canvas.setFillColor(f"#{COLOURS[square.fill or 'white']}")
        canvas.rect(x, y, 24, 24, fill=bool(square.fill))
        canvas.setFillColor(f"#{COLOURS[square.colour or 'black']}")
        canvas.setFont(
            "Helvetica-Bold" if square.bold else "Helvetica", 12 if len(square.text) < 3 else 5
        )
        canvas.drawCentredString(x + 12, y + 8, square.text)
        if square.struck:
            canvas.line(x + 8, y + 12, x + 16, y + 12)
    return canvas


MERGING = {
    "xlsx": lambda grid, scale=1: saved(workbook(grid, scale=scale)),
    "xls": lambda grid, scale=1: saved(old_workbook(grid, scale)),
    "ods": lambda grid, scale=1: saved(open_document(grid, True, scale)),
    "odt": lambda grid, scale=1: saved(open_document(grid, False, scale)),
    "docx": lambda grid, scale=1: saved(word(grid, scale)),
    "html": web_page,
}
FORMATS = MERGING | {"pdf": lambda grid: proof(grid).getpdfdata()}
