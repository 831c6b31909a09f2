"""Each rule, with a PDF that breaks it and nothing else."""

from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from publisher.layout import BUILT_IN
from publisher.printers.preflight import preflight
from publisher.printers.profiles import printer_named

pdfmetrics.registerFont(ttfonts.TTFont("Noto", BUILT_IN / "fonts/NotoSans-Regular.ttf"))


def book(on_page_3=None, pages=24, size=(432, 648), blank=(), edit=None, **saving):
    file = BytesIO()
    canvas = Canvas(file, pagesize=size, initialFontName="Noto")
    for number in range(1, pages + 1):
        canvas.setPageSize(size)
        if number not in blank:
            canvas.drawString(200, 300, "Text")
        if number == 3 and on_page_3:
            on_page_3(canvas)
        canvas.showPage()
    canvas.save()
    with pikepdf.open(file) as pdf:
        del pdf.docinfo
        if edit:
            edit(pdf)
        pdf.save(edited := BytesIO(), **saving)
    return edited.getvalue()


def faults(content, printer="kdp", **options):
    return [(f.rule, f.pages) for f in preflight(content, printer_named(printer), **options)]


def picture(mode, colour, pixels=300):
    image = ImageReader(Image.new(mode, (pixels, pixels), colour))
    return lambda c: c.drawImage(image, 100, 100, 72, 72, mask="auto")


def in_a_form(c):
    c.beginForm("small")
    c.drawString(200, 200, "Text")
    c.endForm()
    c.scale(0.5, 0.5)
    c.doForm("small")


BREAKS = {
    "type": [lambda c: (c.setFontSize(6.5), c.drawString(99, 99, "a")), in_a_form],
    "line": [
        lambda c: (c.setLineWidth(0.5), c.line(99, 99, 200, 99)),
        lambda c: (c.scale(0.5, 0.5), c.line(99, 99, 200, 99)),
        lambda c: c.rect(99, 99, 100, 0.4, stroke=0, fill=1),
    ],
    "grey": [lambda c: (c.setFillGray(0.95), c.rect(99, 99, 50, 50, stroke=0, fill=1))],
    "colour": [
        lambda c: (c.setFillColorRGB(0.8, 0, 0), c.drawString(99, 99, "a")),
        lambda c: (c.setStrokeColorCMYK(1, 0, 0, 0), c.line(99, 99, 200, 99)),
        picture("RGB", "red"),
    ],
    "image": [picture("L", 99, pixels=200)],
    "transparency": [
        lambda c: (c.setFillAlpha(0.5), c.drawString(99, 99, "a")),
        picture("RGBA", (9, 9, 9, 99)),
    ],
    "annotations": [lambda c: c.textAnnotation("note", Rect=(99, 99, 120, 120))],
    "margin": [
        lambda c: c.drawString(24, 300, "gutter"),
        lambda c: c.drawString(410, 300, "W"),
        lambda c: c.drawString(200, 19, "g"),
        lambda c: c.line(0, 640, 8, 640),
    ],
    "size": [lambda c: c.setPageSize((432, 600))],
}


@pytest.mark.parametrize(
    ("rule", "draw"), [(r, draw) for r, ways in BREAKS.items() for draw in ways]
)
def test_a_page_that_breaks_a_rule(rule, draw):
    assert set(faults(book(draw))) == {(rule, (3,))}


@pytest.mark.parametrize(
    "draw",
    [
        None,
        picture("RGB", (99, 99, 99)),
        lambda c: (c.setFillGray(1), c.rect(0, 0, 432, 200, stroke=0, fill=1)),
        lambda c: (c.setFontSize(4), c.scale(2, 2), c.drawString(99, 99, "a")),
    ],
)
def test_what_only_looks_like_a_fault(draw):
    assert faults(book(draw)) == []


def test_an_unembedded_font():
    content = book(lambda c: (c.setFont("Helvetica", 12), c.drawString(99, 99, "a")))
    ((rule, pages),) = faults(content, "home")
    assert (rule, 3 in pages) == ("fonts", True)


def test_the_gutter_follows_the_page_count():
    def near_the_spine(c):
        c.rect(30, 99, 50, 50)

    assert faults(book(near_the_spine, pages=150)) == []
    assert faults(book(near_the_spine, pages=152)) == [("margin", (3,))]


def bookmark(pdf):
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("One", 0))


@pytest.mark.parametrize(
    ("made", "printer", "expected"),
    [
        ({"pages": 22}, "kdp", [("pages", ())]),
        ({"pages": 25}, "kdp", [("pages", ())]),
        ({"pages": 592, "size": (612, 792)}, "kdp", [("pages", ())]),
        ({"size": (700, 900)}, "kdp", [("size", ())]),
        ({"blank": (5, 6)}, "kdp", []),
        ({"blank": (5, 6, 7)}, "kdp", [("blank", (5, 6, 7))]),
        ({"edit": bookmark}, "kdp", [("bookmarks", ())]),
        ({"edit": lambda pdf: pdf.docinfo.__setitem__("/Title", "A")}, "kdp", [("metadata", ())]),
        ({"encryption": pikepdf.Encryption(owner="a", user="")}, "kdp", [("encryption", ())]),
        ({"encryption": pikepdf.Encryption(owner="a", user="b")}, "kdp", [("encryption", ())]),
        ({}, "ingram", [("last-page", (24,))]),
        ({"blank": (24,)}, "ingram", []),
        ({"pages": 2}, "lulu", [("size", (1, 2))]),
        ({"size": (450, 666)}, "lulu", []),
    ],
)
def test_a_file_that_breaks_a_rule(made, printer, expected):
    assert faults(book(**made), printer) == expected


def test_the_command(bitpress):
    Path("b.pdf").write_bytes(book(BREAKS["type"][0]))
    result = bitpress("preflight", "b.pdf", "--printer", "kdp")
    assert result.exit_code == 1
    assert "Page 3: Type is as small as 6.5 pt. Use 7 pt or more." in result.stdout
    assert bitpress("preflight", "b.pdf", "--trim", "a5").exit_code == 1
    assert bitpress("preflight", "b.pdf").exit_code == 0
    for content, message in ((b"%PDF-1.4 no", "damaged"), (book(pages=2001), "limit is 2,000")):
        Path("b.pdf").write_bytes(content)
        result = bitpress("preflight", "b.pdf")
        assert (result.exit_code, message in result.stderr) == (2, True)
