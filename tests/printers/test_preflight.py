"""Each rule, with a PDF that breaks it and nothing else."""

import tomllib
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from publisher.errors import BitpressWarning
from publisher.printers.cover import Binding
from publisher.printers.preflight import preflight
from publisher.printers.profiles import printer_named

# ReportLab's own font. It keeps one copy of each, so one of ours would change other tests' PDFs.
pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))


def book(on_page_3=None, pages=24, size=(432, 648), blank=(), edit=None, **saving):
    file = BytesIO()
    canvas = Canvas(file, pagesize=size, initialFontName="Vera")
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


def as_pdfx(pdf):
    """By hand, and not by the product's writer."""
    date = "D:20270101000000Z"
    pdf.docinfo.GTS_PDFXVersion, pdf.docinfo.GTS_PDFXConformance = "PDF/X-1:2001", "PDF/X-1a:2001"
    pdf.docinfo.Title, pdf.docinfo.CreationDate, pdf.docinfo.ModDate = "A book", date, date
    pdf.docinfo.Trapped = Name("/False")
    registered = {"OutputConditionIdentifier": "FOGRA39", "RegistryName": "http://www.color.org"}
    pdf.Root.OutputIntents = [Dictionary(S=Name.GTS_PDFX, **registered)]
    for page in pdf.pages:
        page.obj.TrimBox = list(page.mediabox)


PDFX = {"blank": (24,), "edit": as_pdfx, "force_version": "1.3"}
LULU = {"size": (450, 666), "pages": 32}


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
        ({"pages": 800, "size": (594, 432)}, "kdp", []),
        ({"pages": 802, "size": (594, 594)}, "kdp", [("pages", ())]),
        ({"size": (441, 666)}, "kdp", []),
        (PDFX | {"blank": ()}, "ingram", [("last-page", (24,))]),
        (PDFX, "ingram", []),
        (PDFX | {"pages": 10, "blank": (10,)}, "ingram", [("pages", ())]),
        (PDFX | {"size": (441, 666)}, "ingram", []),
        ({"pages": 32}, "lulu", [("size", tuple(range(1, 33)))]),
        (LULU, "lulu", []),
        (LULU | {"pages": 30}, "lulu", [("pages", ())]),
        (LULU | {"pages": 802}, "lulu", [("pages", ())]),
    ],
)
def test_a_file_that_breaks_a_rule(made, printer, expected):
    assert faults(book(**made), printer) == expected


def test_kdp_lets_art_run_into_a_bleed_but_not_text():
    def band(c):
        c.rect(100, 0, 341, 50, stroke=0, fill=1)

    def text(c):
        band(c)
        c.drawString(408, 300, "W")

    assert faults(book(band, size=(441, 666))) == []
    assert faults(book(text, size=(441, 666))) == [("margin", (3,))]


def test_lulus_gutter_and_tints():
    def near_the_spine(c):
        c.rect(9 + 50, 99, 50, 50)

    def tint(c):
        c.setFillGray(0.85)
        c.rect(99, 99, 50, 50, stroke=0, fill=1)

    assert faults(book(near_the_spine, **LULU | {"pages": 150}), "lulu") == []
    assert faults(book(near_the_spine, **LULU | {"pages": 152}), "lulu") == [("margin", (3,))]
    assert faults(book(tint, **LULU), "lulu") == [("grey", (3,))]
    assert faults(book(tint)) == []


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda pdf: pdf.docinfo.__delitem__("/GTS_PDFXConformance"), ("pdfx-id", ())),
        (lambda pdf: pdf.docinfo.__delitem__("/Trapped"), ("pdfx-id", ())),
        (lambda pdf: pdf.docinfo.__delitem__("/Title"), ("pdfx-id", ())),
        (lambda pdf: pdf.Root.__delitem__("/OutputIntents"), ("pdfx-intent", ())),
        (lambda pdf: pdf.pages[2].obj.__delitem__("/TrimBox"), ("pdfx-boxes", (3,))),
        (lambda pdf: setattr(pdf.pages[2].obj, "TrimBox", [0, 0, 500, 700]), ("pdfx-boxes", (3,))),
        (lambda pdf: setattr(pdf.Root, "OpenAction", Dictionary(JS="1")), ("pdfx-content", ())),
        (
            lambda pdf: setattr(pdf.pages[2].obj, "Group", Dictionary(S=Name.Transparency)),
            ("transparency", (3,)),
        ),
    ],
)
def test_each_thing_that_pdfx_asks(spoil, expected):
    content = book(**PDFX | {"edit": lambda pdf: (as_pdfx(pdf), spoil(pdf))})
    assert faults(content, "ingram") == [expected]


def test_pdfx_is_an_old_pdf_with_no_rgb():
    assert faults(book(**PDFX | {"force_version": "1.6"}), "ingram") == [("pdfx-version", ())]
    for draw in (picture("RGB", (99, 99, 99)), text_in("setFillColorRGB", 0, 0, 0)):
        assert faults(book(draw, **PDFX), "ingram") == [("rgb", (3,))]


def text_in(setter, *colour):
    return lambda c: (getattr(c, setter)(*colour), c.drawString(99, 300, "a"))


def cover(draw=None, spine=0.2252 * 72, bleed=9, **saving):
    """For 100 white pages of 6x9 in."""
    file = BytesIO()
    size = 2 * (432 + bleed) + spine, 648 + 2 * bleed
    canvas = Canvas(file, pagesize=size, initialFontName="Vera")
    canvas.setFillColorCMYK(0.8, 0.4, 0, 0)
    canvas.rect(0, 0, *size, stroke=0, fill=1)
    canvas.drawString(600, 400, "Title")
    if draw:
        draw(canvas)
    canvas.save()
    with pikepdf.open(file) as pdf:
        del pdf.docinfo
        if saving:
            as_pdfx(pdf)
        pdf.save(edited := BytesIO(), **saving)
    return edited.getvalue()


def on_the_spine(c):
    c.setFontSize(7)
    c.drawString(447, 300, "a")


@pytest.mark.parametrize(
    ("made", "pages", "expected"),
    [
        ({}, 100, []),
        ({}, 120, ["size"]),
        ({"bleed": 0}, 100, ["size"]),
        ({"draw": lambda c: c.drawString(2, 300, "Cut")}, 100, ["margin"]),
        ({"draw": lambda c: c.drawString(16, 300, "Near")}, 100, ["margin"]),
        ({"draw": lambda c: c.drawString(19, 300, "Clear")}, 100, []),
        ({"draw": lambda c: c.drawString(430, 300, "Folded")}, 100, ["spine"]),
        ({"draw": on_the_spine}, 100, []),
        ({"draw": on_the_spine, "spine": 0.002252 * 78 * 72}, 78, ["spine"]),
        ({"draw": lambda c: c.drawString(300, 60, "Praise")}, 100, ["barcode"]),
        ({"draw": picture("RGB", "red", pixels=200)}, 100, ["image"]),
    ],
)
def test_a_cover(made, pages, expected):
    found = faults(cover(**made), trim=(432, 648), binding=Binding(pages))
    assert [rule for rule, _ in found] == expected


def test_a_cover_for_ingram_is_cmyk_with_little_ink():
    def rules(draw=None, **saving):
        known = {"trim": (432, 648), "binding": Binding(spine=0.2252 * 72)}
        return [rule for rule, _ in faults(cover(draw, **saving), "ingram", **known)]

    assert rules(force_version="1.3") == []
    assert rules(text_in("setFillColorRGB", 1, 0, 0), force_version="1.3") == ["rgb"]
    assert rules(text_in("setFillColorCMYK", 0.6, 0.5, 0.5, 1), force_version="1.3") == ["ink"]
    assert rules(picture("CMYK", (200, 200, 200, 200)), force_version="1.3") == ["ink"]
    assert rules(picture("CMYK", (9, 9, 9, 200)), force_version="1.3") == []
    assert rules(lambda c: c.drawString(19, 300, "Near"), force_version="1.3") == ["margin"]
    lost = "/lab-d65 cs 50 20 20 scn 99 99 50 50 re f"
    assert rules(lambda c: c.addLiteral(lost), force_version="1.3") == ["colour-space"]
    assert {"pdfx-id", "pdfx-intent", "pdfx-boxes"} <= set(rules())


def test_a_cover_of_an_unknown_book_says_what_was_not_checked():
    with pytest.warns(BitpressWarning, match="give --trim and --pages"):
        assert faults(cover()) == []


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


def test_every_figure_of_a_printer_names_its_source():
    tables = tomllib.loads(files("publisher.printers").joinpath("printers.toml").read_text("utf-8"))
    assert all(part["source"] for parts in tables.values() for part in parts)
