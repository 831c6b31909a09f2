import shutil
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pdfplumber
import pikepdf
import printed
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from publisher.document.measures import Frame
from publisher.document.model import Document, Flow, PdfOptions, ReadyPages
from publisher.document.picture import Picture
from publisher.errors import BitpressError, BitpressWarning
from publisher.logic.puzzle import puzzle_from_id
from publisher.paths import BUILT_IN
from publisher.printers.survey import survey
from publisher.writing.pdf import to_pdf
from publisher.writing.png import to_png
from publisher.writing.runs import can_print
from publisher.writing.svg import svg

PUZZLE = puzzle_from_id("6x6-easy-1")
FRAME = Frame.plain(300, 400, 30)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0H2L1 1Z" fill="red"/></svg>'  # noqa: E501


def one_page(style, grey=False, **values):
    return to_pdf(Document([Flow("page.html", FRAME, values)], style, PdfOptions(grey=grey)))


def surveyed(pdf):
    with pikepdf.open(BytesIO(pdf)) as opened:
        return survey(opened.pages[0])


def pixels(pdf):
    with pypdfium2.PdfDocument(pdf) as opened:
        return opened[0].render().to_pil().convert("RGB")


def test_a_cff_font_reaches_text_headings_and_digits(style_with, house):
    fonts = {"font": house / "Quill-Regular.otf", "heading_font": house / "Banner.otf"}
    style = style_with("<h1>H</h1><p>t<b>b</b>é</p>{{ box(grid) }}", **fonts)
    proofed = one_page(style, grid=Picture.of_answer(PUZZLE, 1, 20, style.grid()))
    with pdfplumber.open(BytesIO(proofed.pdf)) as pdf:
        page, (left, *_) = proofed.grids[0].box, proofed.grids[0].box
        assert printed.rows_in(pdf.pages[0], page, 6, 6) == list(PUZZLE.solution)
        names = {(c["text"], c["fontname"].split("+")[1]) for c in pdf.pages[0].chars}
        middles = [(c["x0"] + c["x1"]) / 2 for c in pdf.pages[0].chars if c["text"] in "01"]
    text = {"H": "House-Heading-Bold", "t": "House-Text", "b": "House-Text-Bold"}
    assert {*text.items(), ("é", "Noto-Sans-Text")} <= names
    assert {name[:10] for sign, name in names if sign in "01"} == {"Quill-Bold", "Quill-Regu"}
    assert all((x - left - 0.75) % 20 == pytest.approx(10, abs=0.05) for x in middles)


def test_the_font_reaches_svg_and_png(style_with, house):
    styles = style_with(""), style_with("", font=house / "Quill-Regular.otf")
    pictures = [Picture.of_puzzle(PUZZLE, 1, 20, style.grid()) for style in styles]
    outlines = [ElementTree.fromstring(svg(each)).find(".//*[@id='bold-30']") for each in pictures]
    assert ["C" in outline.get("d") for outline in outlines] == [False, True]  # cubic curves
    usual, own = (to_png(Document.of_picture(each, styles[0]), 72) for each in pictures)
    assert usual != own


def test_fonts_that_will_not_do(style_with, house, tmp_path):
    alone = shutil.copy(house / "Quill-Regular.otf", tmp_path / "alone.otf")
    with pytest.warns(BitpressWarning, match="No bold of alone.otf"):
        style_with("", font=alone)
    with TTFont(house / "Quill-Regular.otf") as font:
        font["OS/2"].fsType = 2
        font.save(alone)
    with pytest.raises(BitpressError, match="forbids embedding"):
        style_with("", font=alone)
    with pytest.raises(BitpressError, match="cannot be read as a font"):
        style_with("", font=house / "box.png")
    with pytest.raises(BitpressError, match="has no 0"):
        style_with("", font=BUILT_IN / "symbols/SunAndMoon.ttf")


@pytest.mark.parametrize("kind", ["png", "jpg", "svg", "pdf"])
def test_a_logo_keeps_its_colour_or_turns_grey_and_opaque(style_with, house, tmp_path, kind):
    logo = tmp_path / f"logo.{kind}"
    with Image.open(house / "ball.png") as image:
        if kind == "svg":
            logo.write_text(SVG)
        else:
            (image if kind == "png" else image.convert("RGB")).save(logo)
    style = style_with("{{ image(logo, 100, 100) }}", logo=logo)
    red, green, _ = pixels(one_page(style).pdf).getpixel((80, 60))
    assert red > 180 > 40 > green
    grey = one_page(style, grey=True).pdf
    found = surveyed(grey)
    assert (found.colour, found.transparency, found.lowest_dpi >= 300) == (False, False, True)
    assert 50 < pixels(grey).getpixel((80, 60))[0] < 90
    if kind in ("png", "svg"):
        assert pixels(grey).getpixel((33, 77 if kind == "svg" else 33)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("size", "colour", "said"),
    [(90, "black", "65 dpi .* 417 pixels"), (900, "white", "shows nothing")],
)
def test_a_poor_logo_draws_a_warning(style_with, tmp_path, size, colour, said):
    image = Image.new("RGBA", (size, size))
    image.paste(colour, (0, 0, size // 2, size))
    image.save(tmp_path / "logo.png")
    with pytest.warns(BitpressWarning, match=said):
        one_page(style_with("{{ image(logo, 100, 100) }}", logo=tmp_path / "logo.png"))


def test_the_accent_is_a_css_variable(style_with):
    style = style_with("<p>", "p { height: 50pt; background: var(--accent) }", accent="#ff0000")
    assert pixels(one_page(style).pdf).getpixel((50, 50)) == (255, 0, 0)
    assert pixels(one_page(style, grey=True).pdf).getpixel((50, 50)) == (76, 76, 76)


@pytest.mark.parametrize("symbols", ["sun-moon", "pictures"])
def test_picture_symbols_show_the_puzzle(style_with, house, symbols):
    """Read from pixels: the middle of a sun and of a box is light, of a moon's side dark."""
    pictures = [house / "box.png", house / "ball.png"]
    style = style_with("", symbols=symbols, symbol_pictures=pictures)
    picture = Picture.of_answer(PUZZLE, 1, 40, style.grid())
    image = Image.open(BytesIO(to_png(Document.of_picture(picture, style), 72)[0]))
    dark = [[image.getpixel((40 * c + 17, 40 * r + 24)) < 100 for c in range(6)] for r in range(6)]
    assert dark == [[symbol == "1" for symbol in row] for row in PUZZLE.solution]
    wrong = replace(picture, grid=picture.grid.swapped())
    with pytest.raises(BitpressError, match="The proof failed"):
        to_pdf(Document.of_picture(wrong, style))


def test_pictures_that_differ_only_in_colour_are_refused(style_with, tmp_path):
    for name in ("#f00", "#080"):
        Image.new("RGB", (90, 90), name).save(tmp_path / f"{name}.png")
    style = style_with("", symbols="pictures", symbol_pictures=sorted(tmp_path.glob("*.png")))
    with pytest.raises(BitpressError, match="look alike in black and white"):
        to_pdf(Document.of_picture(Picture.of_puzzle(PUZZLE, 1, 20, style.grid()), style))


def test_the_rules_name_the_users_pictures(bitpress, house):
    options = ["--size", "4", "--count", "1", "--symbols", "pictures"]
    options += ["--symbol-pictures", house / "ball.png", "--symbol-pictures", house / "box.png"]
    assert "--symbol-names" in bitpress("column", *options).stderr
    done = bitpress("column", *options, "--symbol-names", "a ball/balls,a box/boxes", "-o", "c.pdf")
    assert done.exit_code == 0, done.stderr
    assert "balls and boxes" in printed.texts("c.pdf")[0]


@pytest.mark.parametrize("lang", ["en", "de", "fr", "es", "nl"])
def test_every_language_names_the_sun_and_the_moon(style_with, lang):
    words = style_with("", lang=lang, symbols="sun-moon").words
    assert len({words.one("0"), words.one("1"), words.many("0"), words.many("1")}) == 4
    assert words.many("1") in words("rules.three")


def test_a_template_cannot_reach_files_through_a_fonts_path(style_with):
    with pytest.raises(BitpressError, match="unsafe"):
        one_page(style_with("{{ theme.fonts.grid.bold.path.parent.iterdir()|list }}"))


def test_only_named_texts_may_use_the_machines_fonts(style_with):
    name, style = "דוד", style_with("{{ name }}")
    assert not can_print("Ann \U0001f600", style) and not can_print("\U00013000", style)
    if not can_print(name, style):
        pytest.skip("this machine has no Hebrew font")
    with pytest.raises(BitpressError, match="No font has"):
        one_page(style, name=name)
    with pdfplumber.open(
        BytesIO(one_page(replace(style, system_text=[name]), name=name).pdf)
    ) as pdf:
        assert {char["text"] for char in pdf.pages[0].chars} >= set(name)


@pytest.mark.parametrize(("size", "unembedded"), [((300, 400), False), ((900, 600), True)])
def test_a_ready_page_is_fitted_and_turned_grey(style_with, size, unembedded):
    canvas = Canvas(file := BytesIO(), size)
    canvas.setFillColor("red")
    canvas.rect(0, 0, *size, stroke=0, fill=1)
    if unembedded:
        canvas.drawString(9, 9, "Helvetica")
    canvas.save()
    run = ReadyPages(file.getvalue(), FRAME)
    pdf = to_pdf(Document([run], style_with(""), PdfOptions(grey=True))).pdf
    assert pixels(pdf).getpixel((150, 200)) == pytest.approx((76, 76, 76), abs=2)
    ink = pixels(pdf).convert("L").point(lambda level: level < 200).getbbox()
    assert ink == pytest.approx((30, 120, 270, 280) if unembedded else (30, 40, 270, 360), abs=1)
    assert not surveyed(pdf).colour
    with pytest.raises(BitpressError, match=r"ad\.pdf cannot be read"):
        to_pdf(Document([ReadyPages(b"%PDF", FRAME, "ad.pdf")], style_with("")))
