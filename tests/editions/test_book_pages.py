"""The publisher's own pages, and how the others are filled."""

import re
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from PIL import Image
from printed import assert_sound, entries, texts

from publisher.editions.book.markdown import to_html
from publisher.language.catalogue import Words

slow = pytest.mark.slow
MM = 72 / 25.4
SMALL = ("--size", 6, "--level", "easy", "--count", 2, "--seed", 1)
EXAMPLES = Path(__file__).parents[2] / "examples"
OWN_PAGES = """
title = "Mine"
introduction = 'She said "look *closely*" <b>twice</b>.'
[[page]]
text = "For Sam"
[[page]]
heading = "Foreword"
text = "A few words first."
[[page]]
where = "back"
heading = "About the author"
file = "about/me.md"
[[page]]
where = "back"
heading = "More books"
file = "advert.pdf"
[[section]]
heading = "Warm-up"
text = "Start with **pairs**."
"""


@pytest.fixture
def book(bitpress):
    def run(*arguments, status=0):
        result = bitpress("book", *arguments, "-o", "b.pdf")
        assert result.exit_code == status, result.stderr
        return result.stderr

    return run


@pytest.fixture
def own_pages(book):
    import weasyprint

    Path("r.toml").write_text(OWN_PAGES)
    Path("about").mkdir()
    Path("about/me.md").write_text("I live by the sea.\n\n![](my%20face.png)\n")
    Image.new("RGBA", (600, 450), (200, 30, 30, 128)).save("about/my face.png")
    weasyprint.HTML(string="<h1>Buy my other book</h1>").write_pdf("advert.pdf")
    return "r.toml"


def page_with(words):
    return next(n for n, text in enumerate(texts("b.pdf"), 1) if words in text)


def cell_mm(entry, role="puzzle"):
    left, _, right, _ = entry[role]["box"]
    return (right - left) / entry["width"] / MM


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; &copy; <https://example.org>",
        "2*3*4 is 24, and so is 2 * 12 -- or (c) 1/2...",
        "    Four spaces in, with `ticks` and snake_case_names",
        "[1]: a footnote",
        "#1 in puzzles. A row such as 0 _ _ 1 _ 0.",
        "Title\n===",
        "The rows 1**0 and 0**1",
    ],
)
def test_plain_text_prints_the_same_words(text):
    assert to_html(text, Words()).striptags().split() == text.split()


def test_lists_keep_their_numbers_and_links_their_addresses():
    html = to_html("1984. A year\n7. Another\n\n[Shop](https://example.org/)", Words())
    assert re.findall('data-marker="(.*?)"', html) == ["1984.", "7."]
    assert "<p>Shop (https://example.org/)</p>" in html


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", "“it’s”"), ("de", "„it’s“"), ("fr", "«\xa0it’s\xa0»"), ("es", "«it’s»")],
)
def test_quotation_marks_follow_the_language(lang, expected):
    assert to_html('"it\'s"', Words(lang)).strip() == f"<p>{expected}</p>"


@slow
@pytest.mark.parametrize("printer", ["kdp", "ingram", "lulu"])
def test_own_pages_stand_in_their_places(book, own_pages, printer):
    book(own_pages, *SMALL, "--printer", printer)
    pages, (entry, _) = texts("b.pdf"), assert_sound("b.pdf")
    assert (page_with("For Sam"), page_with("Contents")) == (3, 5)
    assert "She said “look closely” <b>twice</b>." in pages[page_with("She said") - 1]
    assert page_with("Start with pairs.") == entry["puzzle"]["page"] - 1
    assert entry["answer"]["page"] < page_with("by the sea") == page_with("Buy my other") - 1
    for heading, words in (("Foreword", "words first"), ("More books", "Buy my other")):
        assert f"{heading} {page_with(words)}" in pages[4]
    with pdfplumber.open("b.pdf") as pdf:
        (image,) = pdf.pages[page_with("by the sea") - 1].images
    assert image["width"] == pytest.approx(144, abs=0.5)  # 600 pixels at 300 dpi


@slow
@pytest.mark.parametrize(
    ("page", "message"),
    [
        ('text = "![](nothing.png)"', "nothing.png does not exist"),
        ('text = "![](../outside.png)"', "outside the recipe's folder"),
        ('file = "r.toml"', "neither Markdown"),
        ('where = "middle"\ntext = "x"', "'front' or 'back'"),
        ("", "This page is empty"),
    ],
)
def test_a_page_that_will_not_do(book, page, message):
    Path("r.toml").write_text(f"[[page]]\n{page}\n")
    assert message in book("r.toml", *SMALL, status=2)


@slow
def test_the_screen_book_opens_with_its_cover_and_has_no_blank_page(book, own_pages):
    book(own_pages, *SMALL, "--printer", "screen", "--author", "Kim", "--cover", "--hints")
    pages = texts("b.pdf")
    assert all(pages)
    assert "Mine" in pages[0] and "Mine" in pages[1]
    for entry in assert_sound("b.pdf"):
        assert pages[entry["puzzle"]["page"] - 1].endswith(f" {entry['puzzle']['page']}")
    with pikepdf.open("b.pdf") as pdf:
        assert pdf.docinfo.Author == "Kim"
        sizes = {tuple(round(float(edge)) for edge in page.mediabox) for page in pdf.pages}
    assert len(sizes) == 1
    assert not Path("b.cover.pdf").exists()


@slow
def test_a_lone_grid_fills_its_page(book):
    book("--size", 4, "--count", 2, "--seed", 1, "--per-page", 1, "--trim", "letter")
    assert 4 * cell_mm(entries("b.pdf")[0]) > 160


@slow
@pytest.mark.parametrize("trim", ["4x6in", "6x9in", "letter"])
def test_answers_fill_their_pages_and_keep_their_captions(book, trim):
    book("--size", "6,12", "--level", "easy", "--count", 25, "--seed", 1, "--trim", trim)
    listed = assert_sound("b.pdf")
    *full, _ = sorted({entry["answer"]["page"] for entry in listed})
    assert full
    with pdfplumber.open("b.pdf") as pdf:
        for number in full:
            page, boxes = (
                pdf.pages[number - 1],
                [entry["answer"]["box"] for entry in listed if entry["answer"]["page"] == number],
            )
            assert min(box[1] for box in boxes) < 0.2 * page.height
            for word in (word for word in page.extract_words() if word["text"] == "page"):
                assert any(0 < word["x0"] - box[0] < 20 for box in boxes)
    assert min(cell_mm(entry, "answer") for entry in listed) >= 3.5


@slow
def test_answers_per_page(book):
    book("--size", "6,8", "--count", 5, "--seed", 1, "--answers-per-page", 4, "--trim", "a5")
    pages = [entry["answer"]["page"] for entry in assert_sound("b.pdf")]
    assert [pages.count(page) for page in sorted(set(pages))] == [4, 4, 2]
    crowded = ("--size", 14, "--level", "easy", "--count", 30, "--trim", "a5", "--answers-per-page")
    most = re.search(r"(\d+) would", book(*crowded, 20, status=2))[1]
    book(*crowded, most)


@slow
def test_margins_are_free_of_ink(book):
    Path("r.toml").write_text('margins = { top = "25mm", bottom = "20mm", inside = "30mm" }')
    book("r.toml", *SMALL, "--trim", "a5")
    with pdfplumber.open("b.pdf") as pdf:
        for page in pdf.pages:
            for thing in page.chars + page.rects:
                inside = thing["x0"] if page.page_number % 2 else page.width - thing["x1"]
                assert inside > 29.5 * MM
                assert thing["top"] > 24.5 * MM and thing["y0"] > 19.5 * MM
    assert "ingram asks for 0.5 in" in book("--printer", "ingram", "--margins", "1cm", status=2)
    book(*SMALL, "--printer", "ingram", "--margins", "0.5in")


@slow
def test_hints_for_chosen_levels_and_the_level_in_a_word(book):
    Path("r.toml").write_text('hints = ["hard"]')
    book("r.toml", "--size", 6, "--level", "easy,hard", "--count", 2, "--seed", 1)
    pages, listed = texts("b.pdf"), assert_sound("b.pdf")
    hints = pages[page_with("Each hint") - 1]
    assert re.findall(r"(\d) (?:No twins|Pairs|Gaps|Counting)", hints) == ["3", "4"]
    assert all(entry["level"].title() in pages[entry["puzzle"]["page"] - 1] for entry in listed)


@slow
def test_the_guide_is_short_in_a_pocket_book(book):
    book("--size", 8, "--level", "expert", "--count", 3, "--seed", 1, "--trim", "4x6in")
    assert entries("b.pdf")[0]["puzzle"]["page"] <= 10


@slow
@pytest.mark.parametrize("lang", ["en", "nl", "fr", "de", "es"])
def test_children_have_large_cells_and_their_own_words(book, lang):
    book("--theme", "children", "--symbols", "sun-moon", "--seed", 1, "--lang", lang)
    assert min(map(cell_mm, entries("b.pdf"))) > 12
    assert Words(lang)("children.rules.title") in texts("b.pdf")[3]
    with pdfplumber.open("b.pdf") as pdf:  # a 4x4 grid has six inner lines
        assert sum(line["linewidth"] == 0.75 for line in pdf.pages[3].lines) == 2 * 6


@slow
@pytest.mark.parametrize("printer", ["kdp", "ingram", "lulu"])
def test_the_examples_pass_preflight(bitpress, printer):
    volumes = [f"line/volume-{number}" for number in (1, 2, 3)]
    spine = ("--spine", "4mm") if printer == "ingram" else ()
    for name in [*volumes, "large-print", "children"]:
        options = ("--printer", printer, "-o", f"{name}.pdf")
        made = bitpress("book", EXAMPLES / f"{name}.toml", *options, *spine)
        assert (made.exit_code, "Warning" in made.stderr) == (0, False), made.stderr
        checked = bitpress("preflight", f"{name}.pdf", "--printer", printer)
        assert checked.exit_code == 0, checked.stdout
        known = ("--printer", printer, "--pages", len(texts(f"{name}.pdf")), *spine)
        trim = "6x9in" if name in volumes else "8.5x11in"
        checked = bitpress("preflight", f"{name}.cover.pdf", *known, "--trim", trim)
        assert (checked.exit_code, checked.stderr) == (0, ""), checked.stdout
    line = [entry for name in volumes for entry in entries(f"{name}.pdf")]
    assert [entry["number"] for entry in line] == list(range(1, 181))
    assert len({entry["id"] for entry in line}) == 180
