"""The publisher's own pages, and how the others are filled."""

import json
import re
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from PIL import Image
from printed import assert_sound, entries, texts

from publisher.editions.book.hints import stalls
from publisher.editions.book.markdown import to_html
from publisher.language.catalogue import Words
from publisher.logic.puzzle import puzzle_from_id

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
    assert (page_with("For Sam"), page_with("Contents")) == (3, 4)
    assert "She said “look closely” <b>twice</b>." in pages[page_with("She said") - 1]
    assert page_with("Start with pairs.") == entry["puzzle"]["page"]
    assert entry["answer"]["page"] < page_with("by the sea") == page_with("Buy my other") - 1
    for heading, words in (("Foreword", "words first"), ("More books", "Buy my other")):
        assert f"{heading} {page_with(words)}" in pages[3]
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
@pytest.mark.parametrize("openers", [False, True])
def test_blank_pages_and_openers_come_only_when_asked(book, openers):
    kinds = ("--size", "6,10", "--level", "easy,medium", "--count", 7, "--seed", 1, "--hints")
    book(*kinds, "--printer", "kdp", *(["--openers"] if openers else []))
    pages, listed = texts("b.pdf"), assert_sound("b.pdf")
    firsts = [entry["puzzle"]["page"] - openers for entry in listed[::7]]
    for first, heading in zip(firsts, ("Easy 6", "Medium 6", "Easy 10", "Medium 10"), strict=True):
        assert heading in pages[first - 1]
        assert first % 2 or not openers
    assert (pages.count("") <= len(pages) / 20) != openers
    for role in ("puzzle", "answer"):
        assert len({(entry["width"], round(cell_mm(entry, role), 2)) for entry in listed}) == 2


@slow
@pytest.mark.parametrize("where", [("--trim", "a4"), ("--printer", "kdp")])
def test_large_print_is_never_smaller_than_the_ordinary_book(book, where):
    kinds = ("--size", "6,8,10,12", "--level", "medium", "--count", 5, "--seed", 1, "--hints")
    book(*kinds, *where)
    ordinary = entries("b.pdf")
    book(*kinds, *where, "--large-print")
    for small, large in zip(ordinary, entries("b.pdf"), strict=True):
        assert all(cell_mm(large, role) >= cell_mm(small, role) for role in ("puzzle", "answer"))
    with pdfplumber.open("b.pdf", pages=[entries("b.pdf")[1]["puzzle"]["page"]]) as pdf:
        sizes = {c["text"]: c["size"] for c in sorted(pdf.pages[0].chars, key=lambda c: c["size"])}
    assert sizes["0"] >= 1.5 * sizes["5"]  # a given, and a row's number


@slow
def test_large_print_keeps_the_ordinary_cells_with_a_number_on_a_page(book):
    book(*SMALL, "--per-page", 4)
    ordinary = cell_mm(entries("b.pdf")[0], "puzzle")
    assert "without it" not in book(*SMALL, "--per-page", 4, "--large-print")
    assert cell_mm(assert_sound("b.pdf")[0], "puzzle") == pytest.approx(ordinary, abs=0.01)


@slow
def test_large_print_says_when_its_captions_leave_smaller_cells(book):
    told = book(*SMALL, "--per-page", 2, "--openers", "--large-print")
    assert "in large print, and of 18.7 mm without it" in told and "lower --per-page" in told
    assert len({entry["puzzle"]["page"] for entry in entries("b.pdf")}) == 1


@slow
def test_each_author_is_named_under_their_puzzle(book):
    names = ["Ana Ruiz", None, "Łucja Brzęczyszczykiewicz-Wiśniewska van der Aa tot Oudegein"]
    puzzles = [puzzle_from_id(f"6x6-easy-{number}").record() for number in range(6)]
    lines = (each | {"id": None, "author": names[n % 3]} for n, each in enumerate(puzzles))
    Path("p.jsonl").write_text("\n".join(map(json.dumps, lines)))
    book("--from", "p.jsonl", "--trim", "a5", "--author", "The Editor")
    book("--reprint", "b.manifest.json", "--trim", "a5")
    listed = assert_sound("b.pdf")
    assert sorted(entry.get("author", "") for entry in listed) == sorted(
        2 * [n or "" for n in names]
    )
    with pdfplumber.open("b.pdf") as pdf:
        for entry in listed:
            page = pdf.pages[entry["puzzle"]["page"] - 1]
            left, foot, right, _ = entry["puzzle"]["box"]
            under = page.within_bbox(
                (left - 2, page.height - foot, right + 2, page.height - foot + 39)
            )
            expected = f"by {entry['author']}".split() if "author" in entry else []
            assert under.extract_text().split() == expected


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
@pytest.mark.parametrize(("hints", "numbers"), [("true", "3456"), ('["easy", "hard"]', "1256")])
def test_easy_puzzles_get_hints_only_when_asked(book, hints, numbers):
    Path("r.toml").write_text(f"hints = {hints}")
    book("r.toml", "--size", 6, "--level", "easy,medium,hard", "--count", 2, "--seed", 1)
    pages, listed = texts("b.pdf"), assert_sound("b.pdf")
    nudges, steps = (pages[page_with(words) - 1] for words in ("Stuck?", "the step itself"))
    assert re.findall(r"(?<!Row )(?<!Column )\b(\d) (?:Row|Column)", nudges) == list(numbers)
    assert re.findall(r"\b(\d)a ", steps) == list(numbers)
    assert " put " in steps and " put " not in nudges
    assert all(entry["level"].title() in pages[entry["puzzle"]["page"] - 1] for entry in listed)


@slow
def test_a_hard_step_that_comes_after_the_three_hints_is_pointed_to(book):
    Path("p.jsonl").write_text(json.dumps(puzzle_from_id("12x12-hard-1").record()))
    book("--from", "p.jsonl", "--hints")
    assert "twins" not in texts("b.pdf")[page_with("the step itself") - 1]
    assert re.search(r"later: (Row|Column) \d+ · No twins", texts("b.pdf")[page_with("Stuck?") - 1])


@pytest.mark.parametrize("kind", ["10x10-hard", "8x8-expert", "6x6-medium-signs"])
def test_each_hint_stands_where_the_simple_steps_end_and_leads_on_to_the_next(kind):
    for number in range(4):
        puzzle = puzzle_from_id(f"{kind}-{number}")
        grid = with_simple_steps(puzzle.grid)
        for position, step in stalls(puzzle.grid, puzzle.rules):
            assert position == grid
            assert all(puzzle.answer[row, column] == held for row, column, held in step.fills)
            grid = with_simple_steps(grid.filled(step.fills))
        assert grid.cells == puzzle.answer.cells != with_simple_steps(puzzle.grid).cells


def with_simple_steps(grid):
    """Fills any square where the other symbol would break a sign, a count or the rule of three."""

    def breaks(trial):
        lines = trial.rows + trial.columns
        return any(sign.is_broken_in(trial) for sign in trial.signs) or any(
            3 * s in line or 2 * line.count(s) > len(line) for line in lines for s in "01"
        )

    for square in grid.empties():
        for wrong, right in ("01", "10"):
            if breaks(grid.filled([(*square, wrong)])):
                return with_simple_steps(grid.filled([(*square, right)]))
    return grid


@slow
def test_a_book_with_signs_teaches_them_and_shows_quoted_lines_as_pictures(book):
    kinds = ("--size", 6, "--level", "medium", "--count", 4, "--seed", 1)
    book(*kinds, "--signs", "--symbols", "sun-moon", "--hints")
    assert all(entry["signs"] for entry in entries("b.pdf"))
    text = " ".join(texts("b.pdf"))
    for words in ("either side of =", "Two rows may be the same", "Signs along a line"):
        assert words in text
    assert not re.search("(sun|moon|_) (sun|moon|_)", text)
    with pdfplumber.open("b.pdf", pages=[page_with("The whole line")]) as pdf:
        assert any(rect["width"] > 5 * rect["height"] > 50 for rect in pdf.pages[0].rects)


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
    chart = texts("b.pdf")[entries("b.pdf")[0]["puzzle"]["page"] - 2]
    assert Words(lang)("book.chart") in chart
    assert {str(entry["number"]) for entry in entries("b.pdf")} <= set(chart.split())
    after = texts("b.pdf")[entries("b.pdf")[-1]["puzzle"]["page"]]
    assert after.replace(" ", "").startswith(Words(lang)("book.certificate"))


@slow
@pytest.mark.parametrize("printer", ["kdp", "ingram", "lulu"])
def test_the_examples_pass_preflight(bitpress, printer):
    volumes = [f"line/volume-{number}" for number in (1, 2, 3)]
    signs = ["suns-and-moons"] if printer == "kdp" else []
    spine = ("--spine", "4mm") if printer == "ingram" else ()
    for name in [*volumes, "large-print", "children", *signs]:
        options = ("--printer", printer, "-o", f"{name}.pdf")
        made = bitpress("book", EXAMPLES / f"{name}.toml", *options, *spine)
        assert (made.exit_code, "Warning" in made.stderr) == (0, False), made.stderr
        pages = texts(f"{name}.pdf")
        assert pages.count("") <= len(pages) / 20 and "Markdown" not in "".join(pages)
        known = ("--printer", printer, "--pages", len(pages), *spine)
        trim = "8.5x11in" if name in ("large-print", "children") else "6x9in"
        checked = bitpress("preflight", f"{name}.cover.pdf", *known, "--trim", trim)
        assert (checked.exit_code, checked.stderr) == (0, ""), checked.stdout
    line = [entry for name in volumes for entry in entries(f"{name}.pdf")]
    assert [entry["number"] for entry in line] == list(range(1, 181))
    assert len({entry["id"] for entry in line}) == 180
