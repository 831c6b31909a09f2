"""What is seen is what is read, in every format."""

import io

import docx
import pikepdf
import pytest
import xlwt
from odf import table as odf_table
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import Color, Font
from samples import EIGHT, SIX, SIX_ANSWER, changed, spelt
from saved_grids import (
    FORMATS,
    MERGING,
    Square,
    old_workbook,
    open_document,
    proof,
    saved,
    squares,
    web_page,
    word,
    workbook,
)

from publisher.errors import BitpressError
from publisher.reading.manuscript import manuscript_from
from publisher.reading.pieces import Skipped

every_format = pytest.mark.parametrize("kind", FORMATS)


def only(data, name="a"):
    (entry,) = manuscript_from(data, name).entries
    return entry


def read(data):
    """The rows or the key of the fault, and the keys of the notes."""
    entry = only(data)
    return entry.fault.key if entry.fault else entry.grid.rows, [note.key for note in entry.notes]


def full(given, other):
    """The answer, with one look for the givens and one for the rest."""
    return squares(
        SIX_ANSWER, lambda r, c, held: Square(held, **(other if SIX[r][c] == "." else given))
    )


def painted(rows, looks):
    return squares(rows, lambda r, c, held: looks.get(held, Square()))


@every_format
@pytest.mark.parametrize(
    ("look", "key"),
    [
        ({"colour": "white"}, "invisible-text"),
        ({"colour": "yellow", "fill": "yellow"}, "invisible-text"),
        ({"struck": True}, "struck-out"),
    ],
)
def test_text_that_does_not_show_is_left_out_and_counted(kind, look, key):
    entry = only(FORMATS[kind](full({}, look)))
    assert entry.grid.rows == SIX
    assert [(note.key, note.values) for note in entry.notes] == [(key, {"count": 27})]


@every_format
def test_white_on_black_shows(kind):
    look = {"colour": "white", "fill": "black"}
    grid = squares(SIX, lambda r, c, held: Square(held.strip("."), **look))
    assert read(FORMATS[kind](grid)) == (SIX, [])


@every_format
@pytest.mark.parametrize(
    ("given", "other", "key"),
    [
        ({"bold": True}, {}, "givens-bold"),
        ({"bold": True}, {"colour": "blue"}, "givens-bold"),
        ({"colour": "red"}, {}, "givens-coloured"),
        ({}, {"colour": "blue"}, "givens-coloured"),
        ({}, {"colour": "gray25"}, "givens-coloured"),
        ({"fill": "yellow"}, {}, "givens-coloured"),
    ],
)
def test_a_full_grid_with_marked_givens_is_a_puzzle_and_its_answer(kind, given, other, key):
    entry = only(FORMATS[kind](full(given, other)))
    assert (entry.grid.rows, entry.answer.grid.rows) == (SIX, SIX_ANSWER)
    assert [note.key for note in entry.notes] == [key]


@every_format
def test_decoration_marks_no_givens(kind):
    def look(r, c, held):
        return Square(
            held, r == 0, False, "red" if held == "1" else None, "yellow" if (r + c) % 2 else None
        )

    assert read(FORMATS[kind](squares(SIX_ANSWER, look))) == (SIX_ANSWER, [])


@every_format
@pytest.mark.parametrize(
    "looks",
    [
        {"0": Square(fill="yellow"), "1": Square(fill="blue")},
        {"0": Square("o"), "1": Square(fill="black")},
        {"0": Square(fill="gray25"), "1": Square("1")},
        {".": Square(fill="gray25"), "1": Square(fill="black")},
    ],
)
def test_fills_stand_in_for_digits(kind, looks):
    assert read(FORMATS[kind](painted(SIX, looks))) == (SIX, ["fills"])


@every_format
def test_fills_that_are_no_symbols(kind):
    digits = {"0": Square("0"), "1": Square("1")}
    assert read(FORMATS[kind](painted(SIX, digits | {".": Square(fill="yellow")}))) == (SIX, [])
    chequered = squares(
        SIX, lambda r, c, x: Square(x.strip("."), fill="gray25" if (r + c) % 2 else None)
    )
    assert read(FORMATS[kind](chequered)) == (SIX, [])
    marked = changed(SIX, 1, 1, "m")
    light, dark = (painted(marked, digits | {"m": Square(fill=f)}) for f in ("yellow", "black"))
    assert read(FORMATS[kind](light)) == (SIX, ["fills-ignored"])
    assert read(FORMATS[kind](dark))[0] == "unclear-colours"
    assert read(FORMATS[kind](painted(SIX, {"1": Square(fill="black")})))[0] == "unclear-colours"


def test_fills_and_merged_squares_without_borders():
    looks = {"0": Square(fill="yellow"), "1": Square(fill="blue")}
    assert read(saved(workbook(painted(EIGHT, looks), ruled=False))) == (EIGHT, ["fills"])
    assert read(saved(workbook(squares(SIX), ruled=False, scale=2))) == (SIX, ["merged"])


@pytest.mark.parametrize("kind", MERGING)
def test_merged_cells_are_one_square(kind):
    assert read(MERGING[kind](squares(SIX), 2)) == (SIX, ["merged"])


def test_two_squares_merged_by_accident_are_a_fault():
    book, document = workbook(squares(SIX)), word(squares(SIX))
    book.active.merge_cells("B3:C3")
    document.tables[0].cell(1, 0).merge(document.tables[0].cell(2, 0))
    assert [read(saved(each))[0] for each in (book, document)] == ["row-length"] * 2
    page = proof(squares(changed(SIX, 1, 2, ".")))
    page.drawCentredString(124, 684, "1")
    assert "merged" in only(page.getpdfdata()).fault


def test_hidden_rows_and_columns():
    wider = squares([row[:2] + "1" + row[2:] for row in [*SIX[:3], "111111", *SIX[3:]]])
    new, old, sheet = workbook(wider), old_workbook(wider), open_document(wider, True)
    new.active.row_dimensions[6].hidden = new.active.column_dimensions["D"].hidden = True
    old.get_sheet(0).row(5).hidden = old.get_sheet(0).col(3).hidden = True
    (made,) = sheet.getElementsByType(odf_table.Table)
    made.childNodes[3].setAttribute("visibility", "filter")
    for column in ({"visibility": "collapse"}, {"numbercolumnsrepeated": 2}):
        made.insertBefore(odf_table.TableColumn(**column), made.firstChild)
    css = b"<style>tr:nth-child(4), td:nth-child(3) { display: none }</style>"
    for data in (saved(new), saved(old), saved(sheet), web_page(wider) + css):
        assert read(data) == (SIX, ["hidden-rows", "hidden-columns"])
    assert only(saved(new)).place == "Sheet, B3:H9"


def test_what_is_wholly_hidden_is_listed():
    book = workbook(squares(SIX))
    book.copy_worksheet(book.active).sheet_state = "hidden"
    for r, row in enumerate(SIX_ANSWER, 12):
        book.active.append([])
        for c, held in enumerate(row, 2):
            book.active.cell(r, c, int(held))
        book.active.row_dimensions[r].hidden = True
    entries, unjudged = manuscript_from(saved(book), "a")
    assert [(entry.grid.rows, entry.answer) for entry in entries] == [(SIX, None)]
    assert [each[:2] for each in unjudged] == [
        (Skipped.HIDDEN_GRID, "Sheet, B12:G17"),
        (Skipped.HIDDEN_SHEET, "Sheet Copy"),
    ]


@every_format
def test_a_file_that_shows_nothing_says_so(kind):
    with pytest.raises(BitpressError, match="hidden parts"):
        only(FORMATS[kind](full({"colour": "white"}, {"colour": "white"})))


@pytest.mark.parametrize(
    "code", [";;;", '"";"";""', "[White]0", '[=1]"";[=0]" ";0', "#;;;[Color2]@"]
)
def test_a_number_format_that_shows_nothing(code):
    book = workbook(squares(SIX))
    book.active["B3"].value, book.active["B3"].number_format = 0, code
    assert read(saved(book)) == (SIX, ["invisible-text"])


def test_signs_from_a_number_format_and_hidden_zeros():
    book = workbook(squares(SIX, lambda r, c, x: Square({"0": "0", "1": "7"}.get(x, ""))))
    for row in book.active["B3:G8"]:
        for cell in row:
            cell.number_format = '"●";;"○"'
    assert read(saved(book)) == (SIX, [])
    book = workbook(squares(SIX))
    book.active.sheet_view.showZeros = False
    assert read(saved(book)) == ([row.replace("0", ".") for row in SIX], ["invisible-text"])


def test_theme_colours_rich_text_and_conditions():
    book = workbook(squares(changed(SIX, 1, 1, "0")))
    book.active["B3"].font = Font(color=Color(theme=0, tint=-0.05))
    book.active["C3"] = CellRichText(TextBlock(InlineFont(strike=True), "0"), "1")
    book.active["D3"] = 2
    book.active.conditional_formatting.add(
        "B3:G8", CellIsRule("equal", ["2"], font=Font(color="FFFFFF"))
    )
    assert read(saved(book)) == (SIX, ["invisible-text", "struck-out"])
    book.active.conditional_formatting.add(
        "C4:G8", FormulaRule(["$A$1=1"], font=Font(color="FFFFFF"))
    )
    assert "conditional formatting" in only(saved(book)).fault


def test_a_formula_with_no_saved_value():
    loose, sheet = workbook(squares(EIGHT), ruled=False), open_document(squares(SIX), True)
    loose.active["D3"] = "=1-B3"
    sheet.getElementsByType(odf_table.TableCell)[0].setAttribute("formula", "of:=1-[.B1]")
    old = xlwt.Workbook()
    tab = old.add_sheet("A")
    for r, row in enumerate(EIGHT):
        for c, held in enumerate(row):
            tab.write(r, c, xlwt.Formula("1-1") if (r, c) == (0, 1) else held.strip("."))
    assert [read(saved(each))[0] for each in (loose, sheet, old)] == ["formula"] * 3


def test_word_hides_by_style_and_in_typed_rows():
    document = word(squares(changed(SIX, 1, 1, "0")))
    document.styles.add_style("Key", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.tables[0].cell(0, 0).paragraphs[0].runs[0].style = "Key"
    document.add_paragraph("Typed")
    for r, row in enumerate(EIGHT):
        if r == 3:
            document.add_paragraph().add_run("11111111").font.strike = True
        document.add_paragraph(row).add_run("0").font.hidden = True
    document.add_paragraph("Bold")
    for row, puzzle in zip(
        ["100101", "011010", "110100", "001011", "101001", "010110"], SIX, strict=True
    ):
        line = document.add_paragraph()
        for held, given in zip(row, puzzle, strict=True):
            line.add_run(f"{held} ").bold = given != "."
    document.add_paragraph("The end")
    document.add_paragraph().add_run(spelt(SIX_ANSWER), "Key")
    entries, unjudged = manuscript_from(saved(document), "a")
    assert [(e.grid.rows, {n.key for n in e.notes}) for e in entries] == [
        (SIX, {"hidden-text"}),
        (EIGHT, {"hidden-text", "struck-out"}),
        ([row.translate(str.maketrans("01", "10")) for row in SIX], {"givens-bold"}),
    ]
    assert [each.kind for each in unjudged] == [Skipped.HIDDEN_GRID]


def test_style_sheets_and_forms_in_a_web_page():
    cells = {".": '<input placeholder="0">', "0": '<input value="0">', "1": "1<i class=x>0</i>"}
    rows = "".join("<tr>" + "".join(f"<td>{cells[held]}" for held in row) for row in SIX)
    page = f"<html><style>td .x {{ display: none }}</style><!-- 0 --><table>{rows}</table>"
    assert read(page.encode()) == (SIX, ["placeholder", "hidden-text"])


def test_a_correction_on_a_patch_in_a_pdf():
    page = proof(squares(changed(SIX, 1, 2, "0")))
    page.setFillGray(1)
    page.rect(126, 678, 20, 20, stroke=0, fill=1)
    page.setFillGray(0)
    page.drawCentredString(136, 684, "1")
    assert read(page.getpdfdata()) == (SIX, ["covered-text"])


@pytest.mark.parametrize(
    ("before", "after", "key"),
    [
        ("q 0 0 10 10 re W n", "Q", "covered-text"),
        ("q 3 Tr", "Q", "invisible-text"),
        ("/OC /Key BDC", "EMC", "hidden-text"),
    ],
)
@pytest.mark.parametrize("in_form", [False, True])
def test_text_that_a_pdf_does_not_paint(before, after, key, in_form):
    page = proof(squares(SIX))
    page.addLiteral(before)
    page.drawCentredString(112, 684, "0")
    page.addLiteral(after)
    with pikepdf.open(io.BytesIO(page.getpdfdata())) as pdf:
        layer = pdf.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="Key"))
        pdf.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
        pdf.pages[0].Resources.Properties = {"/Key": layer}
        if in_form:
            pdf.add_blank_page(page_size=(600, 850)).add_overlay(pdf.pages[0])
            del pdf.pages[0]
        assert read(saved(pdf)) == (SIX, [key])


def test_a_comment_that_covers_a_square():
    with pikepdf.open(io.BytesIO(proof(squares(changed(SIX, 1, 1, "0"))).getpdfdata())) as pdf:
        patch = pdf.make_stream(
            b"1 g 0 0 18 18 re f", Subtype=pikepdf.Name.Form, BBox=[0, 0, 18, 18]
        )
        comment = {"/Subtype": pikepdf.Name.Square, "/Rect": [103, 679, 121, 697], "/F": 4}
        pdf.pages[0].Annots = [
            pdf.make_indirect(pikepdf.Dictionary(comment | {"/AP": {"/N": patch}}))
        ]
        assert read(saved(pdf)) == (SIX, ["covered-text"])


def test_an_answer_with_bold_givens_is_no_second_puzzle():
    document = word(squares(SIX))
    document.element.body.append(word(full({"bold": True}, {})).tables[0]._tbl)
    entry = only(saved(document))
    assert (entry.grid.rows, entry.answer.grid.rows, entry.notes) == (SIX, SIX_ANSWER, ())


def test_a_numbered_grid_with_bold_givens_is_a_puzzle_though_it_repeats_one():
    document = word(squares(SIX))
    document.add_paragraph("Puzzle 2")
    document.element.body.append(word(full({"bold": True}, {})).tables[0]._tbl)
    assert [entry.grid.rows for entry in manuscript_from(saved(document), "a").entries] == [SIX] * 2
