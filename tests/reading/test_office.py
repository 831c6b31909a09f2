"""Workbooks and Word files, made by other libraries than those that read them where we can."""

import io
import re
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
import xlwt
from odf import opendocument, style, table, text
from openpyxl.styles import Border, Side
from PIL import Image
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, TALL, changed, spelt
from saved_grids import saved, squares

from publisher.errors import BitpressError
from publisher.logic.puzzle import puzzle_from_id


def at(top, left, rows):
    """The cells of a grid, from 0. An empty square is None."""
    return {
        (top + r, left + c): None if held == "." else int(held) if held.isdigit() else held
        for r, row in enumerate(rows)
        for c, held in enumerate(row)
    }


def xlsx(sheets, ruled):
    book, thin = openpyxl.Workbook(), Side("thin")
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for (r, c), value in cells.items():
            cell = sheet.cell(r + 1, c + 1, value)
            if ruled and len(str(value or "")) < 2:
                cell.border = Border(thin, thin, thin, thin)
    return book


def xls(sheets, ruled):
    book = xlwt.Workbook()
    box = xlwt.easyxf("borders: left thin, right thin, top thin, bottom thin" if ruled else "")
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for (r, c), value in cells.items():
            sheet.write(r, c, value, *[box] * (len(str(value or "")) < 2))
    return book


def ods(sheets, ruled):
    book, box = opendocument.OpenDocumentSpreadsheet(), style.Style(name="b", family="table-cell")
    box.addElement(style.TableCellProperties(border="0.5pt solid #000000" if ruled else "none"))
    book.automaticstyles.addElement(box)
    for name, cells in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for r in range(max(r for r, _ in cells) + 1):
            sheet.addElement(row := table.TableRow())
            for c in range(max(c for _, c in cells) + 1):
                value = cells.get((r, c))
                is_square = (r, c) in cells and len(str(value or "")) < 2
                row.addElement(cell := table.TableCell(**{"stylename": box} if is_square else {}))
                if value is not None:
                    cell.setAttribute("valuetype", "string")
                    cell.addElement(text.P(text=str(value)))
    return book


@pytest.mark.parametrize("kind", [xlsx, xls, ods])
@pytest.mark.parametrize("ruled", [True, False])
def test_several_grids_and_sheets(entries, kind, ruled):
    first = {(0, 1): "No. 1", (0, 8): "No. 2 (hard)", (11, 1): "No. 3"}
    first |= at(1, 1, SIX) | at(1, 8, EIGHT) | at(12, 1, TALL)
    second = {(0, 0): "No. 2", (10, 0): "No. 1"} | at(1, 0, EIGHT_ANSWER) | at(11, 0, SIX_ANSWER)
    first[1, 6], first[2, 6] = None, 1  # so that no outer column is empty
    six = changed(SIX, 2, 6, "1")
    found = entries(saved(kind({"Puzzles": first, "Solutions": second}, ruled)))
    assert [(e.name, e.place, e.grid.rows, e.answer and e.answer.grid.rows) for e in found] == [
        ("No. 1", "Puzzles, B2:G7", six, SIX_ANSWER),
        ("No. 2 (hard)", "Puzzles, I2:P9", EIGHT, EIGHT_ANSWER),
        ("No. 3", "Puzzles, B13:I24", TALL, None),
    ]


@pytest.mark.parametrize("kind", [xlsx, xls, ods])
def test_borders_show_empty_outer_lines(grids, kind):
    assert grids(saved(kind({"A": at(3, 3, SHY)}, True))) == [SHY]


def test_an_outline_is_enough(grids):
    book, thick = xlsx({"A": at(3, 3, SHY)}, False), Side("medium")
    for r, c in at(3, 3, SHY):
        sides = (thick if edge else None for edge in (c == 3, c == 8, r == 3, r == 8))
        book["A"].cell(r + 1, c + 1).border = Border(*sides)
    assert grids(saved(book)) == [SHY]


def test_numbers_around_a_grid_show_its_extent(grids):
    numbers = {(0, n): n for n in range(1, 7)} | {(n, 0): n for n in range(1, 7)}
    assert grids(saved(xlsx({"A": numbers | at(1, 1, SHY)}, False))) == [SHY]


def test_without_borders_a_grid_is_read_rightly_or_the_option_is_named(grids):
    for number in range(40):
        rows = list(puzzle_from_id(f"{('6x6', '8x8')[number % 2]}-easy-{number}").rows)
        data = saved(xlsx({"A": at(2, 2, rows)}, False))
        (found,) = grids(data)
        if found != rows:
            span = f"C3:{chr(66 + len(rows))}{2 + len(rows)}"
            assert f"--cells {span}" in found
            assert grids(data, cells=(span,)) == [rows]


def test_rows_and_records_in_cells(entries):
    typed = {(0, 0): "Monday"} | {(r + 1, 0): row for r, row in enumerate(SIX)}
    listed = {(0, 0): "Name", (0, 1): "Level", (0, 2): "Puzzle", (1, 0): "Friday", (1, 1): "hard"}
    listed[1, 2] = "".join(EIGHT)
    found = entries(saved(xlsx({"A": typed, "B": listed}, False)))
    assert [(e.name, e.grid.rows) for e in found] == [("Monday", SIX), ("Friday", EIGHT)]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("slip", [7, "l", 10])
def test_a_slip_in_a_cell(grids, ruled, slip):
    (found,) = grids(saved(xlsx({"A": at(0, 0, EIGHT) | {(2, 3): slip}}, ruled)))
    assert "Square 4 of A, row 3" in found and str(slip) in found


def test_a_far_cell_is_refused_quickly(entries):
    with pytest.raises(BitpressError, match="5,000,000 cells"):
        entries(saved(xlsx({"A": {(0, 0): 1, (99_999, 16_000): 1}}, False)))


def test_the_limit_holds_once_unzipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(101_000_000))
    with pytest.raises(BitpressError, match=r"unzipped.*100 MB"):
        entries(file.getvalue())


def add_table(parent, rows):
    made = parent.add_table(len(rows), len(rows[0]))
    for row, held in zip(made.rows, rows, strict=True):
        for cell, mark in zip(row.cells, held, strict=True):
            cell.text = mark.strip(".")
    return made


def test_word(entries):
    document = docx.Document()
    add_table(document, [["Author", "Fee"], ["The editor", "10"]])
    document.add_heading("Typed")
    for row in EIGHT:
        document.add_paragraph(row.replace("...", "…"))
    document.add_paragraph("Broken lines\n" + spelt(TALL, "OX-", " "))
    titled = add_table(document, ["......", *SHY])
    titled.cell(0, 0).merge(titled.cell(0, 5)).text = "Merged title"
    page = document.add_table(2, 2)
    for column, (name, rows) in enumerate([("Nested", SIX), ("Solution", SIX_ANSWER)]):
        page.cell(0, column).text = name
        add_table(page.cell(1, column), rows)
    found = entries(saved(document))
    assert [(e.name, e.grid.rows) for e in found] == [
        ("Typed", EIGHT),
        ("Broken lines", TALL),
        ("Merged title", SHY),
        ("Nested", SIX),
    ]
    assert found[-1].answer.grid.rows == SIX_ANSWER


def test_tracked_changes_count_as_accepted(grids):
    document = docx.Document()
    made = add_table(document, changed(SIX, 1, 1, "1"))
    for cell, change in ((made.cell(0, 0), "w:del"), (made.cell(0, 1), "w:ins")):
        run = cell.paragraphs[0].runs[0].element
        run.addprevious(tracked := docx.oxml.OxmlElement(change))
        tracked.append(run)
    assert grids(saved(document)) == [SIX]


def test_a_column_of_grids_with_no_borders_or_headings(grids):
    puzzles = [list(puzzle_from_id(f"14x14-medium-{number}").rows) for number in range(40)]
    cells = {k: v for n, rows in enumerate(puzzles) for k, v in at(16 * n, 0, rows).items()}
    found = grids(saved(xlsx({"A": cells}, False)))
    assert all(read == rows or "--cells" in read for read, rows in zip(found, puzzles, strict=True))


def test_a_stray_cell_far_from_the_grid(grids):
    assert grids(saved(xlsx({"A": at(0, 0, SIX) | {(900, 300): "note"}}, True))) == [SIX]


def test_rows_typed_in_a_text_box_on_a_sheet(entries):
    book, picture = xlsx({"A": at(0, 0, SIX)}, True), io.BytesIO()
    Image.new("L", (80, 80)).save(picture, "PNG")
    book["A"].add_image(openpyxl.drawing.image.Image(picture), "J3")
    rows = "".join(f"<a:p><a:r><a:t>{row}</a:t></a:r></a:p>" for row in EIGHT)
    box = f'<sp xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><txBody><a:bodyPr/>{rows}</txBody></sp>'
    made = zipfile.ZipFile(io.BytesIO(saved(book)))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as edited:
        for name in made.namelist():
            edited.writestr(name, re.sub(rb"<pic>.*</pic>", box.encode(), made.read(name)))
    found = [(entry.place, entry.grid.rows) for entry in entries(file.getvalue())]
    assert found == [("A, A1:F6", SIX), ("A, row 3", EIGHT)]


def test_header_cells_of_a_web_table_are_bold(grids):
    cells = squares(SIX_ANSWER, lambda r, c, held: f"<{'td' if SIX[r][c] == '.' else 'th'}>{held}")
    assert grids("<table>" + "".join("<tr>" + "".join(row) for row in cells), "a.html") == [SIX]


def test_a_sheet_in_colours_that_libreoffice_saved_as_a_web_page(grids):
    page = Path(__file__).parents[1] / "data" / "printouts" / "colours.html"
    assert grids(page.read_bytes(), "a.html") == [
        [".....1", "0..1.1", "......", "..11..", ".0....", "..1..."]
    ]
