"""Covers, judged by pdfplumber, a barcode reader and their pixels."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pdfplumber
import pikepdf
import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from printed import texts

from publisher.editions.book.cover_facts import cover_facts
from publisher.language.catalogue import Words
from publisher.paths import BUILT_IN
from publisher.settings.book import BookSettings
from publisher.settings.cover import cover_designs

SMALL = ("--size", 6, "--level", "easy", "--count", 2, "--seed", 1, "-o", "b.pdf")
KDP, INGRAM = ("--printer", "kdp"), ("--printer", "ingram", "--spine", "0.25in")
ISBN = "978-0-306-40615-7"
LONG = "The Enormous Winter Book of Binary Puzzles for Long Journeys and Longer Evenings"

pytestmark = pytest.mark.slow


@pytest.fixture
def cover(bitpress):
    def make(*options, fails=None):
        done = bitpress("book", *SMALL, "--cover", *options)
        assert done.exit_code == (2 if fails else 0), done.stderr
        assert re.search(fails or "", done.stderr), done.stderr
        return done.stderr

    return make


def pixels(dpi=100):
    page = pypdfium2.PdfDocument(Path("b.cover.pdf").read_bytes())[0]
    return page.render(scale=dpi / 72).to_pil().convert("RGB")


def chars():
    with pdfplumber.open("b.cover.pdf") as pdf:
        return pdf.pages[0].chars


def words():
    return "".join(char["text"] for char in chars()).replace(" ", "").lower()


def test_size_spine_and_barcode_area(cover):
    cover(*KDP, "--stock", "cream", "--title", "Spine Title", "--size", 12, "--count", 80)
    with pikepdf.open("b.pdf") as pdf, pikepdf.open("b.cover.pdf") as wrap:
        spine, size = len(pdf.pages) * 0.0025, list(map(float, wrap.pages[0].mediabox))[2:]
    assert size == pytest.approx([72 * (12.25 + spine), 72 * 9.25], abs=0.01)
    image = pixels()
    assert image.crop((389, 769, 586, 886)).getextrema() == ((255, 255),) * 3
    for corner in ((1, 1), (image.width - 3, image.height - 3)):
        assert len(set(image.getpixel(corner))) == 3  # a colour, out to the edge of the bleed
    turned = [char for char in chars() if not char["upright"]]
    assert "".join(char["text"] for char in turned) == "Spine Title"
    assert all(441 < (c["x0"] + c["x1"]) / 2 < 441 + 72 * spine for c in turned)


def test_a_thin_spine_has_no_text(cover):
    cover(*KDP)
    assert all(char["upright"] for char in chars())


def test_lulus_spine_and_a_back_that_keeps_no_place_for_a_barcode(cover):
    cover("--printer", "lulu")
    with pikepdf.open("b.pdf") as pdf, pikepdf.open("b.cover.pdf") as wrap:
        assert len(pdf.pages) == 32
        assert float(wrap.pages[0].mediabox[2]) / 72 == pytest.approx(12.31 + 32 / 444, abs=0.001)
    assert pixels().getpixel((480, 800)) != (255, 255, 255)


def test_a_cover_that_may_not_fit_draws_a_warning(bitpress, cover):
    assert "24 pages measure 1.4 mm" in cover(*KDP, "--spine", "25mm")
    known = ("preflight", "b.cover.pdf", *KDP, "--trim", "6x9in")
    checked = bitpress(*known, "--pages", 24)
    assert (checked.exit_code, "a spine of 0.054 in" in checked.stdout) == (1, True)
    assert bitpress(*known, "--spine", "25mm").exit_code == 0
    assert bitpress("book", *SMALL, *KDP).exit_code == 0
    assert not Path("b.cover.pdf").exists()


@pytest.mark.parametrize("design", cover_designs())
@pytest.mark.parametrize(("title", "trim"), [("Go", "8.5x11in"), (LONG, "5x8in")])
def test_a_design_says_what_a_buyer_must_know_in_little_ink(cover, design, title, trim):
    about = ("--title", title, "--volume", 7, "--author", "Kim Lee", "--trim", trim)
    cover(*INGRAM, *about, "--cover-design", design, "--count", 13)
    middle = float(trim.split("x")[0]) * 72 + 27
    front = "".join(char["text"] for char in chars() if char["x0"] > middle)
    spine = "".join(char["text"] for char in chars() if middle - 18 < char["x0"] < middle)
    for fact in (title, "13", "easy", "volume 7", "Kim Lee"):
        assert fact.replace(" ", "").lower() in front.replace(" ", "").lower()
    assert "7" in spine
    with pdfplumber.open("b.cover.pdf") as pdf:
        page = pdf.pages[0]
        things = page.chars + page.rects + page.curves
        colours = {tuple(np.atleast_1d(thing["non_stroking_color"])) for thing in things}
    assert {len(colour) for colour in colours} <= {1, 4}
    assert 1 < max(map(sum, colours)) < 2.4


@pytest.mark.parametrize(
    ("title", "subtitle", "left"),
    [
        ("Binary Puzzles", "Volume 20", "count sizes level large_print volume"),
        ("200 Large-Print Puzzles", "", "sizes level volume"),
        ("Easy 6x6 Puzzles", "Volume 2", "count sizes level large_print"),
        ("2000 Puzzles", "From easy to hard, 6x6 to 10 × 10", "count large_print volume"),
    ],
)
def test_a_fact_that_the_title_gives_is_not_given_again(title, subtitle, left):
    facts = ["200 puzzles", "6 × 6 to 10 × 10", "Easy to hard"]
    about = {"title": title, "subtitle": subtitle, "volume": "Volume 2", "facts": facts}
    found = cover_facts(about, BookSettings(large_print=True), Words())
    assert [key for key, fact in found.items() if fact] == left.split()


@pytest.mark.parametrize("design", cover_designs())
def test_a_design_can_do_without_facts(cover, design):
    options = ("--title", "Mine", "--blurb", "Mine", "--large-print", "--signs")
    cover(*KDP, *options, "--cover-design", design, "--no-cover-facts")
    assert re.sub("[01]", "", words()) == 3 * "mine"


@pytest.mark.parametrize(
    ("design", "options"),
    [
        ("clear", ("--title", LONG)),
        ("playtime", ("--title", LONG)),
        ("pencil", ("--author", "Égid")),
    ],
)
def test_a_small_cover_keeps_its_text_from_trim_and_folds(cover, design, options):
    more = ("--trim", "4x6in", "--spine", "12mm", "--volume", 2, "--subtitle", "Happy days")
    cover(*INGRAM, *more, *options, "--cover-design", design)  # preflight would refuse it


def test_a_layouts_oklch_colour_becomes_ink(cover):
    Path("mine/covers").mkdir(parents=True)
    css = (BUILT_IN / "covers/wrap.css").read_text("utf-8")
    red = "html { background: oklch(55.99% 0.18 31.21) }"
    Path("mine/covers/wrap.css").write_text(css + red)
    assert "Warning: The cover" not in cover(*INGRAM, "--layout", "mine")
    assert pixels().getpixel((30, 30)) == pytest.approx((200, 60, 40), abs=8)


def test_volumes_can_be_told_apart(cover):
    backs = []
    for volume in (1, 2, 3):
        cover(*KDP, "--volume", volume)
        backs.append(np.array(pixels(20).getpixel((3, 3))))
    assert all(abs(one - other).max() > 20 for one, other in combinations(backs, 2))


def test_large_print_has_no_small_type(cover):
    cover(*KDP, "--large-print", "--subtitle", "Big and in large print", "--publisher", "Lark")
    assert words().count("largeprint") == 1
    assert min(char["size"] for char in chars()) >= 17.99
    assert not any("Serif" in char["fontname"] for char in chars())


@pytest.mark.parametrize(
    ("printer", "isbn"), [(KDP, ISBN), (INGRAM, "0-306-40615-2"), (("--printer", "lulu"), ISBN)]
)
def test_a_decoder_reads_the_barcode_which_is_pure_black(cover, printer, isbn):
    cover(*printer, "--isbn", isbn)
    assert [found.text for found in zxingcpp.read_barcodes(pixels(200))] == ["9780306406157"]
    with pdfplumber.open("b.cover.pdf") as pdf:
        bars = [r for r in pdf.pages[0].rects if r["width"] < 5 < r["height"] and r["y0"] < 60]
    assert len(bars) == 30
    module = (max(bar["x1"] for bar in bars) - min(bar["x0"] for bar in bars)) / 95
    height = min(bar["height"] for bar in bars)
    assert height / module == pytest.approx(22.85 / 0.33, abs=0.1)  # GS1's proportions
    assert {tuple(np.atleast_1d(bar["non_stroking_color"])) for bar in bars} <= {(0,), (0, 0, 0, 1)}


def test_the_barcode_can_be_switched_off(cover):
    cover(*KDP, "--isbn", ISBN, "--no-barcode")
    assert zxingcpp.read_barcodes(pixels(200)) == []


def test_a_picture_needs_300_dpi(cover):
    Image.new("RGBA", (1838, 2700), "teal").save("p.png")
    cover(*KDP, "--cover-picture", "p.png", fails="291 dpi .* needs 1838x2775")
    Image.new("RGBA", (1838, 2775), "teal").save("p.png")
    cover(*KDP, "--cover-picture", "p.png")
    with pdfplumber.open("b.cover.pdf") as pdf:
        assert [image["srcsize"] for image in pdf.pages[0].images] == [(1838, 2775)]


def test_half_a_picture_is_refused(cover):
    Image.effect_noise((1838, 2775), 40).save("p.jpg")
    Path("p.jpg").write_bytes(Path("p.jpg").read_bytes()[:900_000])
    cover(*KDP, "--cover-art", "p.jpg", fails="cannot be read as a picture")


def test_nothing_is_set_over_a_finished_front(cover):
    Image.new("RGB", (1838, 2775), "teal").save("front.png")
    cover(*KDP, "--title", "Mine", "--cover-art", "front.png")
    front = np.asarray(pixels(), int)[1:-1, 620:-1]
    assert abs(front - (0, 128, 128)).max() <= 3
    assert "mine" in words()  # on the back


def test_a_whole_wrap_is_left_alone_and_becomes_cmyk_for_ingram(cover):
    art = Image.new("RGB", (3750, 2775), (200, 60, 40))
    art.paste("black", (0, 0, 600, 600))
    art.save("wrap.png")
    assert "gets no barcode" in cover(*INGRAM, "--isbn", ISBN, "--cover-art", "wrap.png")
    assert chars() == []
    assert abs(np.asarray(pixels(), int)[210:-1, 1:-1] - (200, 60, 40)).max() <= 8
    with pikepdf.open("b.cover.pdf") as pdf:
        streams = (held for held in pdf.objects if isinstance(held, pikepdf.Stream))
        (image,) = (held for held in streams if held.get("/Subtype") == "/Image")
        inks = np.asarray(pikepdf.PdfImage(image).as_pil_image(), int)
    assert inks.shape[2] == 4 and inks.sum(axis=2).max() <= 2.4 * 255
    cover(*KDP, "--cover-art", "wrap.png", fails="whole cover is 12.304x9.25 in")


def test_ingrams_files_are_pdfx(cover):
    cover(*INGRAM, "--title", "Mine")
    for name in ("b.pdf", "b.cover.pdf"):
        assert Path(name).read_bytes().startswith(b"%PDF-1.3")
        with pikepdf.open(name) as pdf:
            assert (pdf.docinfo.GTS_PDFXConformance, pdf.docinfo.Title) == ("PDF/X-1a:2001", "Mine")
            assert pdf.Root.OutputIntents[0].S == "/GTS_PDFX"
            assert all("/TrimBox" in page.obj for page in pdf.pages)
            pdf.save("plain.pdf", compress_streams=False, qdf=True)
        assert not re.search(
            rb"/DeviceRGB|/SMask|/Group|\d (rg|RG)\s", Path("plain.pdf").read_bytes()
        )


def test_a_listing_is_the_front_and_some_pages(bitpress):
    options = ("--listing", "--count", 30, "--cover-colour", "#aa0000")
    assert bitpress("book", *SMALL, *KDP, *options).exit_code == 0
    with Image.open("b.front.jpg") as front:
        assert (front.format, front.size) == ("JPEG", (1707, 2560))
        assert front.getpixel((9, 9)) == pytest.approx((170, 0, 0), abs=3)
    sample, whole = texts("b.sample.pdf"), texts("b.pdf")
    assert 3 <= len(sample) <= 5 and set(sample) < set(whole)
    assert "The rules" in sample[0] and "Answers" in sample[-1]
    assert not Path("b.cover.pdf").exists()
