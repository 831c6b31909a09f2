"""Strips of a fixed size, measured in the finished PDF."""

import random
import re
from itertools import combinations, pairwise
from pathlib import Path

import oracle
import pdfplumber
import printed
import pytest
from serial import grids_on, recipe, run, tree
from serial import today as today

from publisher.document.measures import MM, Box

WEEK = """every = "day"
answers = "next-issue"
editions = ["strips"]
[[section]]
weekdays = "mon"
size = 6
[[section]]
weekdays = "tue"
size = "8x10"
[[section]]
weekdays = "wed"
size = 12
heading = "The midweek challenge"
"""

pytestmark = [pytest.mark.usefixtures("bitpress"), pytest.mark.slow]


def assert_fills(pdf, width, height):
    """Returns the boxes of its grids by role, and its words."""
    with pdfplumber.open(pdf) as document:
        (page,) = document.pages
        assert (page.width, page.height) == pytest.approx((width * MM, height * MM), abs=0.01)
        boxes = {}
        for box, rows in grids_on(pdf):
            role = "puzzle" if "." in "".join(rows) else "answer"
            box = boxes[role] = Box(*box)
            assert len(oracle.solutions(rows)) == 1
            least = 3.5 if role == "puzzle" else 2.7
            assert (box.right - box.left) / len(rows[0]) >= least * MM - 0.01
        assert not any(one.overlaps(other) for one, other in combinations(boxes.values(), 2))
        sheet = Box(0, 0, page.width, page.height)
        for char in page.chars:
            baseline = char["matrix"][5]
            assert char["size"] >= 6.99 and baseline >= 0
            assert char["text"].isspace() or sheet.holds(Box(char["x0"], 0, char["x1"], 1), 0.5)
        return boxes, page.extract_words()


def advised(text):
    return int(re.search(r"A height of (\d+) mm would do", text)[1])


@pytest.mark.parametrize(("width", "height"), [(45, 125), (60, 120), (92, 135), (140, 65)])
def test_every_strip_of_a_week_is_exactly_the_slot(width, height):
    recipe(f'width = "{width}mm"\nheight = "{height}mm"\n{WEEK}')
    run("2027-01-04", "--ahead", 3)
    strips = sorted(Path("out").rglob("*.pdf"))
    assert len(strips) == 7
    for strip in strips:
        boxes, words = assert_fills(strip, width, height)
        if "puzzle" not in boxes:
            continue
        (rules,) = (word for word in words if word["text"] == "Fill")
        assert (rules["x0"] > boxes["puzzle"].right) == (width > height)
        if width == 140 and "answer" in boxes:
            assert boxes["answer"].left > boxes["puzzle"].right
        if width == 92 and "answer" in boxes:
            answer = boxes["answer"]
            assert rules["x1"] < answer.left and height * MM - rules["top"] > answer.bottom


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_puzzle_comes_first_and_says_where_its_answer_will_be(lang):
    week = WEEK.replace('"8x10"', "12") + '[[section]]\nweekdays = "thu"\nsize = 14\nlevel = "easy"'
    recipe(f'width = "60mm"\nheight = "120mm"\nlang = "{lang}"\n{week}', start="2027-01-05")
    run("2027-01-05", "--ahead", 3)
    for strip in sorted(Path("out").rglob("puzzle-*.pdf"))[1:]:
        boxes, words = assert_fills(strip, 60, 120)
        puzzle, answer = (boxes[role].right - boxes[role].left for role in ("puzzle", "answer"))
        assert puzzle > 57 * MM and answer < 0.66 * puzzle
        assert {"next", "nächsten"} & {word["text"] for word in words}


def test_without_a_height_a_wide_strip_has_the_answer_beside_the_rules(bitpress):
    bitpress("column", "--strip", "--previous-answer", "--width", "92mm", "--count", 2, "-o", "s")
    left, bottom, _, top = printed.entries("s/puzzle-002.pdf")[0]["answer"]["box"]
    with pdfplumber.open("s/puzzle-002.pdf") as pdf:
        page = pdf.pages[0]
        (last,) = (word for word in page.extract_words() if word["text"] == "columns.")
        assert last["x1"] < left and bottom < page.height - last["bottom"] < top and bottom < 0.5


def test_a_special_that_will_not_fit_is_refused_at_once_with_the_height_that_does():
    special = "[[section]]\ndates = [2027-12-24]\nsize = 16\nlevel = 'easy'"
    recipe(f'width = "60mm"\nheight = "105mm"\n{WEEK}{special}')
    height = advised(told := run("2027-01-04", status=2).stderr)
    assert "2027-12-2" in told and list(tree(".")) == ["s.toml"]
    recipe(f'width = "60mm"\nheight = "{height - 1}mm"\n{WEEK}{special}')
    assert advised(run("2027-01-04", status=2).stderr) == height
    recipe(f'width = "60mm"\nheight = "{height}mm"\n{WEEK}{special}', start="2027-12-20")
    run("2027-12-20", "--ahead", 6)
    for strip in Path("out").rglob("*.pdf"):
        assert_fills(strip, 60, height)


def test_a_late_submission_that_will_not_fit_does_not_hold_up_today(bitpress):
    small = bitpress("generate", "--size", 6, "--count", 9).stdout
    Path("readers.txt").write_text(small)
    recipe('editions = ["strips"]\nheight = "70mm"\n[[section]]\nfrom = "readers.txt"')
    run("2027-01-04")
    Path("readers.txt").write_text(small + "\n" + bitpress("generate", "--size", "8x20").stdout)
    assert re.search("Passed over readers.txt.*does not fit", run("2027-01-11").stderr)


@pytest.mark.parametrize("seed", range(10))
def test_any_slot_is_filled_or_names_a_height_that_does(bitpress, seed):
    chance = random.Random(seed)
    width, height = chance.choice([30, 45, 60, 92, 130, 200]), chance.randint(30, 140)
    sizes = [size for size in ("4", "6", "8x6", "6x12", "7", "14") if width > 50 or size != "14"]
    options = ["--strip", "--previous-answer", "--level", "easy", "--count", 1, "--seed", seed]
    options += ["--size", ",".join(chance.sample(sizes, 3)), "--width", f"{width}mm", "-o", "s"]
    options += ["--lang", chance.choice(["en", "de", "fr", "es", "nl"])]
    options += ["--title", chance.choice(["Binary", "The Very Long Binärrätsel of the Day"])]
    options += chance.choice([[], ["--play-url", "https://example.org/puzzles/play/"]])
    result = bitpress("column", *options, "--height", f"{height}mm")
    if result.exit_code:
        height = advised(result.stderr)
        result = bitpress("column", *options, "--height", f"{height}mm")
    assert result.exit_code == 0, result.stderr
    for strip in Path("s").rglob("*.pdf"):
        assert_fills(strip, width, height)


def test_on_sheets_the_columns_are_that_high(bitpress):
    result = bitpress("column", "--height", "85mm", "--size", "6,4", "--count", 6, "-o", "c.pdf")
    assert result.exit_code == 0, result.stderr
    tops = sorted({round(e["puzzle"]["box"][3], 1) for e in printed.assert_sound("c.pdf")})
    assert [b - a for a, b in pairwise(tops)] == pytest.approx([92 * MM] * 2, 0.01)


def test_text_that_a_layout_enlarges_is_not_cut_off(bitpress):
    Path("own/column").mkdir(parents=True)
    Path("own/column/column.css").write_text(".notes p { font-size: 14pt }")
    result = bitpress("column", "--strip", "--height", "80mm", "--count", 1, "--layout", "own")
    assert result.exit_code == 2 and not Path("output").exists()
