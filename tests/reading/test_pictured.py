"""Pictures reach the picture reader from every format, and its doubts come back."""

import base64
import io
import subprocess
import sys
from email.message import EmailMessage
from functools import cache
from pathlib import Path

import docx
import odf.draw
import odf.text
import openpyxl.drawing.image
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from samples import EIGHT, SIX
from saved_grids import Square, open_document, proof, saved, squares, word, workbook

from publisher.errors import BitpressError
from publisher.reading.manuscript import manuscript_from
from publisher.reading.pieces import ReadOptions, Skipped


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@cache
def screenshot():
    with pypdfium2.PdfDocument(proof(squares(EIGHT)).getpdfdata()) as pdf:
        return png(pdf[0].render(scale=2, crop=(80, 490, 280, 134)).to_pil())


def logo():
    return png(Image.radial_gradient("L"))


def in_word(picture):
    document = word(squares(SIX))
    document.add_paragraph("Puzzle 2")
    document.add_picture(io.BytesIO(picture))
    return saved(document)


def in_workbook(picture):
    book = workbook(squares(SIX))
    book.active["B11"] = "Puzzle 2"
    book.active.add_image(openpyxl.drawing.image.Image(io.BytesIO(picture)), "B12")
    return saved(book)


def in_open_document(picture):
    document = open_document(squares(SIX), False)
    document.text.addElement(paragraph := odf.text.P(text="Puzzle 2"))
    paragraph.addElement(frame := odf.draw.Frame())
    frame.addElement(odf.draw.Image(href=document.addPictureFromString(picture, "image/png")))
    return saved(document)


def in_web_page(picture):
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return f'<html><p>{"<br>".join(SIX)}<h2>Puzzle 2</h2><img src="{source}">'.encode()


def in_mail(picture):
    (message := EmailMessage()).set_content("\n".join(SIX))
    message.add_attachment(picture, "image", "png", filename="photo.png")
    return message.as_bytes()


def in_pdf(picture):
    page = proof(squares(SIX))
    page.drawString(110, 410, "Puzzle 2")
    page.drawImage(ImageReader(io.BytesIO(picture)), 100, 180, 235, 218)
    return page.getpdfdata()


HOLDERS = {
    in_word: "picture 1",
    in_workbook: "Sheet, B12",
    in_open_document: "picture 1",
    in_web_page: "picture 1",
    in_mail: "photo.png",
    in_pdf: "page 1",
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_picture_inside_a_file_is_read_or_listed(holder):
    heading = None if holder is in_mail else "Puzzle 2"
    (typed, pictured), unjudged = manuscript_from(holder(screenshot()), "a")
    assert (typed.grid.rows, typed.picture, unjudged) == (SIX, None, [])
    assert (pictured.grid.rows, pictured.name) == (EIGHT, heading)
    assert pictured.place.startswith(HOLDERS[holder])
    assert pictured.picture.doubtful == () and pictured.picture.straightened
    (_,), (listed,) = manuscript_from(holder(logo()), "a")
    assert listed[:3] == (Skipped.PICTURE, HOLDERS[holder], heading)


def test_options_for_text_leave_a_picture_alone():
    (entry,) = manuscript_from(screenshot(), "a", ReadOptions(blank="0", marks="AB")).entries
    assert entry.grid.rows == EIGHT


def test_a_lone_picture_without_a_grid_is_an_error():
    with pytest.raises(BitpressError, match="No grid was found in its text or pictures"):
        manuscript_from(logo(), "a.png")
    with pytest.raises(BitpressError, match="damaged"):
        manuscript_from(screenshot()[:300], "a.png")


def test_a_missing_picture_is_unread_if_its_heading_names_a_puzzle():
    page = f"<html><p>{'<br>'.join(SIX)}<p>Regards<img src=logo.png><p>Puzzle 2<img src=2.png>"
    (_, unread), (listed,) = manuscript_from(page.encode(), "a")
    assert (unread.name, unread.fault.key) == ("Puzzle 2", "unreadable-picture")
    assert listed[:3] == (Skipped.PICTURE, "picture 1", "Regards")


def test_a_picture_in_a_square_is_no_empty_square():
    document = word(squares(SIX))
    document.tables[0].cell(2, 2).paragraphs[0].add_run().add_picture(io.BytesIO(logo()), 99_000)
    (entry,) = manuscript_from(saved(document), "a").entries
    assert (entry.fault.key, entry.fault.values) == ("unreadable-picture", {"row": 3, "column": 3})


def test_pictures_in_a_table_that_lays_out_the_page():
    document = docx.Document()
    made = document.add_table(1, 2)
    for n, cell in enumerate(made.rows[0].cells, 1):
        cell.text = f"Puzzle {n}"
        cell.add_paragraph().add_run().add_picture(io.BytesIO(screenshot()))
    found = [(e.name, e.grid.rows) for e in manuscript_from(saved(document), "a").entries]
    assert found == [("Puzzle 1", EIGHT), ("Puzzle 2", EIGHT)]


@pytest.mark.parametrize("typed", ["", "0"])
def test_symbols_drawn_as_shapes_in_a_pdf(typed):
    page = proof(squares(EIGHT, lambda r, c, held: Square("O" if held == typed else "")))
    for r, row in enumerate(EIGHT):
        for c, held in enumerate(row):
            if held not in (".", typed):
                page.circle(112 + 24 * c, 688 - 24 * r, 7, fill=held == "1")
    (entry,) = manuscript_from(page.getpdfdata(), "a").entries
    assert (entry.name, entry.grid.rows) == ("Puzzle 1", EIGHT)
    assert bool(entry.picture) == bool(typed)  # plain circles need no picture


def test_a_scan_is_read_and_not_the_text_under_it():
    page = proof(squares(SIX))
    page.drawImage(ImageReader(io.BytesIO(screenshot())), 60, 420, 352, 327)
    (entry,) = manuscript_from(page.getpdfdata(), "a").entries
    assert entry.grid.rows == EIGHT


@pytest.mark.slow
def test_files_without_pictures_load_no_picture_reader():
    script = (
        "import sys, pathlib; from publisher.reading.manuscript import read_manuscript\n"
        "for name in sys.argv[1:]: read_manuscript(pathlib.Path(name))\n"
        "assert 'cv2' not in sys.modules"
    )
    samples = Path(__file__).parents[1] / "data" / "manuscripts"
    files = [samples / name for name in ("plain.txt", "tables.docx", "tables.pdf", "workbook.xlsx")]
    subprocess.run([sys.executable, "-c", script, *files], check=True)
