import re
import shutil
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from printed import assert_sound, entries, texts

EXAMPLES = Path(__file__).parents[2] / "examples"
RELEASED = Path(__file__).parents[1] / "release/recipes"
SMALL = ("--size", 6, "--level", "easy", "--count", 2, "--seed", 1, "-o", "b.pdf")
MM = 72 / 25.4

pytestmark = pytest.mark.slow


def made(result):
    assert result.exit_code == 0, result.stderr
    return result


def refused(result, message):
    assert (result.exit_code, list(Path().rglob("*.pdf"))) == (2, [])
    assert re.search(message, result.stderr), result.stderr


def test_the_sample_book(bitpress):
    made(bitpress("book", EXAMPLES / "book.toml", "-o", "b.pdf"))
    listed, pages = assert_sound("b.pdf"), texts("b.pdf")
    assert [entry["number"] for entry in listed] == list(range(1, 54))
    assert len({tuple(entry["solution"]) for entry in listed}) == 53
    first_answer = min(entry["answer"]["page"] for entry in listed)
    assert max(entry["puzzle"]["page"] for entry in listed) < first_answer
    for entry in listed:
        at, answer_at = entry["puzzle"]["page"], entry["answer"]["page"]
        assert re.search(rf"Answer (on page|p\.) {answer_at}\b", pages[at - 1])
        assert f"{entry['number']} page {at}" in pages[answer_at - 1]
        assert pages[at - 1].endswith(f" {at}")
    for size in (6, 8, 10, 14):
        scores = [entry["score"] for entry in listed if entry["width"] == size]
        assert scores == sorted(scores)
    for heading in (
        "Introduction",
        "Leaving the station",
        "Open country",
        "Hints: where to look",
        "Hints: the steps",
        "Answers",
    ):
        page = int(re.search(rf"{heading}(?: Puzzles \S+)? (\d+)", pages[2])[1])
        assert heading in pages[page - 1]
    assert all(kind in " ".join(pages[:10]) for kind in ("Gaps", "No twins", "What if?"))
    assert made(bitpress("preflight", "b.pdf", "--printer", "kdp", "--trim", "6x9in"))


def test_how_to_solve_has_only_the_steps_needed(bitpress):
    made(bitpress("book", *SMALL))
    text = " ".join(texts("b.pdf"))
    assert "Counting" in text
    assert "The whole line" not in text


def test_large_print_is_18_pt_everywhere(bitpress):
    made(bitpress("book", RELEASED / "large-print.toml", "--hints", "-o", "b.pdf"))
    assert_sound("b.pdf")
    with pdfplumber.open("b.pdf") as pdf:
        assert min(char["size"] for page in pdf.pages for char in page.chars) >= 17.99
        assert pdf.pages[0].width == pytest.approx(210 * MM + 18, abs=0.01)  # Lulu's bleed


def test_a_booklet_pairs_its_pages_for_folding(bitpress):
    made(bitpress("book", EXAMPLES / "booklet.toml", "-o", "b.pdf"))
    assert len(assert_sound("b.pdf")) == 11
    with pdfplumber.open("b.pdf") as pdf:
        count, checked = 2 * len(pdf.pages), 0
        assert count % 4 == 0
        for side, page in enumerate(pdf.pages, 1):
            pair = (count + 1 - side, side) if side % 2 else (side, count + 1 - side)
            for word in page.crop((0, page.height - 36, page.width, page.height)).extract_words():
                assert int(word["text"]) == pair[word["x0"] > page.width / 2]
                checked += 1
    assert checked > count / 2
    text = " ".join(texts("b.pdf"))
    assert "repeat." in text
    assert "Some sections use other rules" in text


@pytest.mark.parametrize("printer", ["kdp", "ingram", "lulu"])
@pytest.mark.parametrize("count", [134, 140])
def test_both_sides_of_the_gutter_step(bitpress, printer, count):
    options = ("--size", 6, "--per-page", 1, "--count", count, "--seed", 1, "-o", "b.pdf")
    made(bitpress("book", "--printer", printer, *options))
    with pikepdf.open("b.pdf") as pdf:
        pages = len(pdf.pages)
    assert (pages % 2, pages > 150) == (0, count == 140)
    gutter = {"kdp": 36 if pages > 150 else 27, "ingram": 36, "lulu": 9 + 50.4}[printer]
    with pdfplumber.open("b.pdf", pages=[5, pages - 3]) as pdf:
        assert all(min(o["x0"] for o in page.chars + page.rects) >= gutter for page in pdf.pages)
        inks = {c["non_stroking_color"] for page in pdf.pages for c in page.chars}
    assert inks == {(0,)}
    made(bitpress("preflight", "b.pdf", "--printer", printer))


def test_a_thin_book_is_filled_with_practice_grids(bitpress):
    result = made(bitpress("book", *SMALL, "--printer", "kdp"))
    assert "practice grids" in result.stderr
    assert len(texts("b.pdf")) == 24


def test_a_thick_book_is_refused_with_the_count_that_fits(bitpress, monkeypatch):
    from publisher.printers.profiles import Printer

    monkeypatch.setattr(Printer, "page_limit", lambda *_: 30)
    options = ("book", "--printer", "kdp", "--size", 14, "--seed", 1, "--count")
    result = bitpress(*options, 40)
    refused(result, "takes 30")
    fit = int(re.search(r"first (\d+) of its 40", result.stderr)[1])
    refused(bitpress(*options, fit + 1), "takes 30")
    made(bitpress(*options, fit))


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    import subprocess
    import sys

    for run in "12":
        words = (
            f"book --size 6 --count 2 --seed 4 --printer kdp --cover --jobs {run} -o {run}/b.pdf"
        )
        subprocess.run(
            [sys.executable, "-m", "publisher", *words.split()], cwd=tmp_path, check=True
        )
    for name in ("b.pdf", "b.cover.pdf", "b.manifest.json"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_a_manifest_reprints_its_book(bitpress):
    made(bitpress("book", "--size", "8,6", "--level", "hard,easy", "--count", 3, "-o", "a.pdf"))
    made(bitpress("book", "--from", "a.manifest.json", "-o", "b.pdf"))
    assert entries("a.pdf") == entries("b.pdf")
    result = bitpress("book", "--from", "a.manifest.json", "-o", "a.pdf")
    assert (result.exit_code, "is an input" in result.stderr) == (2, True)


def test_a_stored_manifest_and_recipe_of_version_1_still_print(bitpress):
    stored = Path(__file__).parents[1] / "data/formats"
    made(bitpress("book", stored / "book-1.toml", "-o", "a.pdf"))
    made(bitpress("book", "--from", stored / "book-1.manifest.json", "-o", "b.pdf"))
    expected = [(entry["id"], entry["rows"]) for entry in entries(stored / "book-1.pdf")]
    for pdf in ("a.pdf", "b.pdf"):
        assert [(entry["id"], entry["rows"]) for entry in entries(pdf)] == expected


def test_the_screen_edition_has_links_and_bookmarks(bitpress):
    made(bitpress("book", *SMALL, "--printer", "screen", "--lang", "de", "--title", "Für Sie"))
    entry = entries("b.pdf")[0]
    with pikepdf.open("b.pdf") as pdf:
        assert (pdf.docinfo.Title, pdf.Root.Lang) == ("Für Sie", "de")
        assert [item.title for item in pdf.open_outline().root][-2:] == ["Leicht 6 × 6", "Lösungen"]
        for here, there in (("puzzle", "answer"), ("answer", "puzzle")):
            link = pdf.pages[entry[here]["page"] - 1].Annots[0]
            assert pikepdf.Page(link.Dest[0]).index == entry[there]["page"] - 1
            assert float(link.Rect[1]) == pytest.approx(entry[here]["box"][3], abs=8)
            assert entry[here]["box"][0] < link.Rect[0] < link.Rect[2] < entry[here]["box"][2] + 1


@pytest.mark.parametrize("theme", ["classic", "modern"])
@pytest.mark.parametrize(
    "title",
    [
        "Łamigłówki Δυαδικοί Головоломки <b>& {{ 7 * 7 }}",
        "A title that goes on " * 20 + "and ends",
        "Donaudampfschifffahrtsgesellschaftskapitänsrätsel" * 3,
    ],
    ids=["scripts", "long", "one-word"],
)
def test_titles_print_as_typed(bitpress, theme, title):
    options = ("--title", title, "--theme", theme, "--printer", "kdp", "--cover")
    made(bitpress("book", *SMALL, *options))
    assert title.replace(" ", "") in texts("b.pdf")[0].replace(" ", "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--title", "数独 and more"), r"No font has the character U\+6570"),
        (("--size", 22, "--trim", "6x9in"), "the largest that fits is 20x30"),
        (("--size", 14, "--trim", "6x9in", "--large-print"), "cells of 10 mm"),
        (("--size", 14, "--per-page", 6), "Ask for 2 a page"),
        (("--count", 10_001, "--size", 6), "10,000 at the most"),
        (("--printer", "kpd"), "kdp, ingram, lulu, home, screen"),
        (("--printer", "kdp", "--trim", "a3"), "trims from 4x6 to 8.5x11.69"),
        (("--printer", "kdp", "--booklet"), "desktop printer"),
        (("--trim", "6x9"), "6x9in"),
        (("--level", "tricky"), "--level: 'tricky' will not do"),
        (("--play-url", "example.org"), "not a web address"),
        (("--from", "missing.txt"), "missing.txt does not exist"),
        (("--printer", "ingram", "--cover", "--count", 1), "--spine"),
    ],
)
def test_refusals(bitpress, options, message):
    refused(bitpress("book", *options), message)


def test_a_puzzle_with_several_solutions_stops_the_job(bitpress):
    Path("loose.txt").write_text("01..\n....\n....\n....\n")
    refused(bitpress("book", "--from", "loose.txt"), "loose.txt")


class TestLayout:
    @pytest.fixture
    def layout(self, bitpress):
        made(bitpress("new", "layout", "mine"))
        return Path("mine")

    def test_a_copy_changes_nothing_and_one_file_overrides(self, bitpress, layout):
        made(bitpress("book", *SMALL))
        usual = Path("b.pdf").read_bytes()
        made(bitpress("book", *SMALL, "--layout", layout))
        assert Path("b.pdf").read_bytes() == usual
        shutil.rmtree(layout)
        (layout / "themes/classic").mkdir(parents=True)
        (layout / "themes/classic/theme.css").write_text('.facts::after { content: "House style" }')
        made(bitpress("book", *SMALL, "--layout", layout))
        assert "House style" in texts("b.pdf")[0]

    @pytest.mark.parametrize(
        ("name", "old", "new", "message"),
        [
            ("book/front.html", "</h1>", '</h1><img src="{secret}">', "only files in the layout"),
            (
                "book/front.html",
                "</h1>",
                '</h1><img src="../../x.png">',
                "only files in the layout",
            ),
            (
                "book/front.html",
                "</h1>",
                '</h1>{% include "../secret.txt" %}',
                "outside the layout",
            ),
            ("book/front.html", "</h1>", "</h1>{{ titel }}", r"front.html, line \d+: 'titel'"),
            ("book/front.html", "</h1>", "</h1>{{ say.__class__.x }}", "unsafe"),
            ("book/pages.html", "if page.slots %}", "if false %}", "leaves out puzzle 1"),
            ("base.css", "absolute", "absolute; display: none", "hides or splits"),
            ("base.css", "absolute", "absolute; max-width: 2cm", "squeezed"),
            ("base.css", "absolute", "absolute; margin-left: 19cm", "runs into the margin"),
            ("book/book.css", "margin-top: 0.6em }\n.large", "margin-top: 9cm }\n.large", "proof"),
            (
                "book/book.css",
                "top: 16%",
                "top: 16%; margin-left: -9cm",
                "text runs into the margin",
            ),
        ],
    )
    def test_a_faulty_layout_prints_nothing(self, bitpress, layout, name, old, new, message):
        Path("secret.txt").write_text("secret")
        new = new.replace("{secret}", Path("secret.txt").resolve().as_uri())
        text = (layout / name).read_text(encoding="utf-8")
        assert old in text
        (layout / name).write_text(text.replace(old, new), encoding="utf-8")
        refused(bitpress("book", *SMALL, "--layout", layout), message)

    def test_a_template_reaches_no_server(self, bitpress, layout):
        import socket

        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            url = f"http://127.0.0.1:{server.getsockname()[1]}/style.css"
            (layout / "themes/classic/theme.css").write_text(f'@import "{url}";')
            refused(bitpress("book", *SMALL, "--layout", layout), "only files in the layout")
            with pytest.raises(BlockingIOError):
                server.accept()


@pytest.mark.parametrize("theme", ["classic", "modern", "children"])
def test_painted_page_numbers_line_up_with_typeset_ones(bitpress, theme):
    made(bitpress("book", *SMALL, "--theme", theme, "--size", 4, "--count", 3, "--per-page", 1))
    first = entries("b.pdf")[0]["puzzle"]["page"]
    with pdfplumber.open("b.pdf", pages=[first, first + 2]) as pdf:
        typeset, painted = (max(page.chars, key=lambda char: char["top"]) for page in pdf.pages)
    assert (typeset["text"], painted["text"]) == (str(first), str(first + 2))
    assert painted["matrix"][4:] == pytest.approx(typeset["matrix"][4:], abs=0.1)
    assert ("Bold" in painted["fontname"]) == ("Bold" in typeset["fontname"])


def test_practice_grids_have_a_heading_and_a_line_in_the_contents(bitpress):
    made(bitpress("book", *SMALL, "--printer", "kdp"))
    pages = texts("b.pdf")
    line = re.search(r"Practice grids (\d+)", pages[2])
    assert pages[int(line[1]) - 1].startswith("Practice grids")
