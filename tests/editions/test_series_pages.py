"""What an issue's files show, read back from them."""

import csv
import random
import shutil
from datetime import date
from itertools import combinations
from pathlib import Path

import oracle
import pdfplumber
import printed
import pytest
import tagged
from serial import LEDGER, days, grids, recipe, rows_on, run, tree
from serial import today as today

from publisher.batch.issue import Listing
from publisher.document.measures import MM, Box
from publisher.document.packing import Room
from publisher.editions.series.placing import place_answers, place_puzzles
from publisher.logic.puzzle import Puzzle

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST, SECOND = "out/2027-01-04.pdf", "out/2027-01-11.pdf"
LATER = 'answers = "next-issue"\nsize = 6\ncount = 2\n'

pytestmark = pytest.mark.usefixtures("bitpress")  # an empty folder


def shown(pdf, role):
    """By number, the grids of this role as they stand on the page."""
    with pdfplumber.open(pdf) as document:
        return {
            e["number"]: printed.rows_in(
                document.pages[e[role]["page"] - 1], e[role]["box"], e["width"], e["height"]
            )
            for e in printed.entries(pdf)
            if e[role]
        }


@pytest.mark.slow
def test_the_weekly_example():
    shutil.copy(EXAMPLES / "weekly.toml", "s.toml")
    assert "Warning" not in run("2027-01-06", "--ahead", 1).stderr
    listed = printed.assert_sound(SECOND)
    assert [entry["number"] for entry in listed] == [6, 7, 8, 9, 10]
    assert max(e["puzzle"]["page"] for e in listed) < min(e["answer"]["page"] for e in listed) == 3
    front = printed.texts(SECOND)[0]
    for words in ("The Weekly Binary", "Issue 2 Week of 11 January 2027", "Answers on page 3"):
        assert words in front


@pytest.mark.slow
def test_the_daily_example_has_sundays_answer_on_monday():
    shutil.copy(EXAMPLES / "daily.toml", "s.toml")
    assert run("2027-01-10", "--ahead", 1).stderr.count("Warning") == 1  # for the days before
    sunday, monday = grids()[-2:]
    assert shown(SECOND, "puzzle") == {8: monday}
    assert shown(SECOND, "answer") == {7: oracle.solutions(sunday)[0]}
    assert rows_on("out/2027-01-11/strips/puzzle-008.pdf") == [monday, *oracle.solutions(sunday)]
    with pdfplumber.open("out/2027-01-11/strips/puzzle-008.pdf") as strip:
        assert strip.pages[0].width == pytest.approx(92 * MM, abs=0.01)
    with Path("out/2027-01-11/pictures/index.csv").open(encoding="utf-8") as index:
        files = [(row["@puzzle"], row["@answer"]) for row in csv.DictReader(index)]
    assert files == [("puzzle-008.svg", ""), ("", "answer-007.svg")]
    assert not [name for name in tree("out") if "answer-008" in name]


@pytest.mark.slow
def test_the_daily_with_signs_has_them_and_their_rule_in_every_edition():
    shutil.copy(EXAMPLES / "daily-signs.toml", "s.toml")
    assert "Warning" not in run("2027-01-04").stderr
    (entry,) = printed.entries(FIRST)
    text = Path("out/2027-01-04/email/email.txt").read_text("utf-8")
    typed = [line for line in text.splitlines() if line.strip() and not line.strip("☀☾.=× ")]
    signs = []
    for n, line in enumerate(typed):
        row = sum("." in each or "☀" in each or "☾" in each for each in typed[: n + 1])
        for at in (at for at, mark in enumerate(line) if mark in "=×"):
            other = [row, at // 2 + 2] if at % 2 else [row + 1, at // 2 + 1]
            signs.append([row, at // 2 + 1, *other, line[at].replace("×", "x")])
    assert sorted(signs) == entry["signs"] != []
    page = Path("out/2027-01-04/email/email.html").read_text()
    assert page.count("is the same as") + page.count("differs from") == len(signs)
    for pdf in (FIRST, "out/2027-01-04/strips/puzzle-001.pdf"):
        assert "×" in (rules := printed.texts(pdf)[0]) and "No two rows" not in rules


@pytest.mark.slow
def test_an_issue_is_read_aloud_in_the_order_of_the_page():
    note = '[[note]]\ndate = 2027-01-05\ntext = "A correction."'
    recipe(f'every = "day"\nanswers = "next-issue"\nsize = 6\nauthor = "Ann"\n{note}')
    run("2027-01-04", "--ahead", 1)
    said = tagged.read_aloud((pdf := Path("out/2027-01-05.pdf")).read_bytes())
    headings = [
        (path[-2:], words.strip()) for path, words in said if path[-2:] in ("H1", "H2", "H3")
    ]
    assert headings == [
        ("H1", "Binary Puzzles"),
        ("H2", "2"),
        ("H2", "Answers to issue 1"),
        ("H3", "1"),
    ]
    assert {"A correction.", "by Ann"} <= {words for _, words in said}
    assert sum("/L/LI" in path for path, _ in said) >= 3
    assert tagged.ua_faults(pdf) == {pdf.name: []}


@pytest.mark.slow
def test_the_starter_prints_this_week_on_one_sheet(bitpress, today):
    today(date.today())  # the starter begins on this week's Monday
    bitpress("new", "series", "s.toml")
    result = bitpress("series", "s.toml")
    assert result.exit_code == 0 and "Warning" not in result.stderr
    pdf = result.stdout.splitlines()[0]
    assert len(printed.assert_sound(pdf)) == 4 and len(printed.texts(pdf)) == 2


@pytest.mark.slow
def test_a_published_issue_is_the_same_after_the_recipe_changed():
    recipe('title = "Old"\nsize = 6\ncount = 2')
    run("2027-01-04")
    before = tree("out"), LEDGER.read_bytes()
    shutil.rmtree("out")
    recipe('title = "New"\nsize = 8\nlang = "de"\nsymbols = "xo"\nanswers = "next-issue"', seed=2)
    assert "--restyle" in run("2027-01-06").stderr
    assert (tree("out"), LEDGER.read_bytes()) == before

    puzzles = grids()
    run("2027-01-04", "--restyle")
    assert "Warning" not in run("2027-01-04").stderr
    assert printed.texts(FIRST)[0].startswith("New Ausgabe 1")
    assert [entry["rows"] for entry in printed.assert_sound(FIRST)] == puzzles


@pytest.mark.slow
def test_next_issue_answers_survive_a_replacement_and_a_change_of_habit(bitpress):
    recipe(LATER)
    run("2027-01-04", "--ahead", 1)
    assert shown(FIRST, "answer") == {} and "in the next issue" in printed.texts(FIRST)[0]
    assert "Answers to issue 1" in printed.texts(SECOND)[1]

    assert "written again" in run("2027-01-04", "--replace").stderr
    answers = {n: oracle.solutions(rows)[0] for n, rows in shown(FIRST, "puzzle").items()}
    assert shown(SECOND, "answer") == answers and list(shown(SECOND, "puzzle")) == [3, 4]

    bitpress("column", "--from", "out/2027-01-11.manifest.json", "-o", "again.pdf")
    assert [entry["rows"] for entry in printed.assert_sound("again.pdf")] == grids()[2:]

    recipe("size = 6")
    run("2027-01-18")
    assert list(shown("out/2027-01-18.pdf", "answer")) == [3, 4, 5]


@pytest.mark.slow
def test_a_weeks_strips_each_carry_the_answer_before():
    recipe('editions = "strips"\nprevious_answer = true\nsize = 6\ncount = 2')
    run("2027-01-04", "--ahead", 1)
    strips = sorted(Path("out").glob("*/strips/*.pdf"))
    assert [rows_on(strip)[1:] for strip in strips] == [[], *map(oracle.solutions, grids()[:3])]
    for strip in strips:
        words = [word for word in printed.texts(strip)[0].split() if word not in "01"]
        assert "Answer with the next puzzle." in " ".join(words)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("section", "words"),
    [("size = 32", "does not fit"), ('heading = "\u6570"', "No font has the character")],
)
def test_what_cannot_be_printed_is_not_fixed_even_in_passing(section, words):
    daily = 'every = "day"\nsize = 6\nlevel = "easy"\n[[section]]\n'
    recipe(f'{daily}[[section]]\nweekdays = "tue"\n{section}')
    told = run("2027-01-06", "--force", status=2).stderr
    assert words in told and "issue 2 (2027-01-05)" in told
    assert days() == [] and not Path("out").exists()
    recipe(daily)
    run("2027-01-06", "--force")
    assert len(days()) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "paper", "words"),
    [
        ("nl", "a5", ("Week van 4 januari 2027", "Zaterdag")),
        ("fr", "letter", ("Semaine du 4 janvier 2027", "Samedi")),
        ("de", "a6", ("Woche vom 4. Januar 2027", "Samstag")),
        ("es", "a3", ("Semana del 4 de enero de 2027", "Sábado")),
    ],
)
def test_languages_papers_and_a_long_title(lang, paper, words):
    title = "The <b>Great</b> & Entirely Logical Weekly Supplement of Noughts and Ones"
    recipe(f'title = "{title}"\nsize = 6\n[[section]]\nweekdays = "sat"')
    run("2027-01-04", "--lang", lang, "--paper", paper)
    assert all(text in printed.texts(FIRST)[0] for text in (title, *words))
    printed.assert_sound(FIRST)


@pytest.mark.slow
def test_each_puzzle_gets_its_own_rules():
    recipe(
        '[[section]]\nsize = "6x8"\ncount = 2\nsymbols = "circles"\n'
        '[[section]]\nsize = 7\nrule3 = false\nsymbols = "xo"'
    )
    run("2027-01-04")
    printed.assert_sound(FIRST)
    first, second = printed.texts(FIRST)[0].split("Puzzles 1–2.")[1].split("Puzzle 3.")
    assert "white circles" in first and "No two rows" in first
    assert "Xs outnumber Os" in second and "may repeat" in second


@pytest.mark.slow
def test_codes_lead_to_each_puzzle_even_on_a_reprint():
    zxingcpp = pytest.importorskip("zxingcpp")
    recipe("size = [6, 10]")
    run("2027-01-04")
    run("2027-01-04", "--play-url", "https://example.org/play/")
    with pdfplumber.open(FIRST) as document:
        codes = zxingcpp.read_barcodes(document.pages[0].to_image(200).original)
    links = {f"https://example.org/play/#{entry['id']}" for entry in printed.assert_sound(FIRST)}
    assert {code.text for code in codes} == links


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_sizes_is_placed_apart_and_large_enough(seed):
    chance = random.Random(seed)
    width, height = chance.uniform(250, 800), chance.uniform(350, 1100)
    listings = []
    for number in range(chance.randint(1, 20)):
        across = chance.choice([4, 6, 8, chance.randint(4, min(32, int((width - 2) / 6 / MM)))])
        down = chance.choice([min(across, 16), chance.randint(4, int(min(32, height / 20)))])
        rows = ("." * across,) * down
        per_page = chance.choice([None] * 8 + [1, 2])
        listings.append(Listing(number, Puzzle(rows, rows, "easy", 0), per_page=per_page))
    room = Room(width, height, 14, 0, 70, 20)
    puzzles = place_puzzles(listings, room, 170, lambda *_: 30)
    assert all(len(page) <= (s.listing.per_page or 99) for page in puzzles for s in page)
    for pages, top, least in (
        (puzzles, 170, 6),
        (place_answers(listings, room, 57, lambda _: 6 * MM), 57, 3.5),
    ):
        assert [spot.listing for page in pages for spot in page] == listings
        for index, page in enumerate(pages):
            boxes = [
                Box(x, y, x + max(w, cell * p.width), y + head + cell * p.height + 1.5)
                for (_, p, *_), cell, (x, y, w), head in page
            ]
            assert all(Box(0, 0 if index else top, width, height).holds(box) for box in boxes)
            assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
            assert all(spot.cell >= least * MM - 0.001 for spot in page)


@pytest.mark.slow
def test_a_strip_has_its_weekday_and_heading():
    recipe('editions = ["strips"]\n[[section]]\nsize = 6\nweekdays = "sat"\nheading = "Stinker"')
    run("2027-01-04")
    assert "Saturday · Stinker" in printed.texts("out/2027-01-04/strips/puzzle-001.pdf")[0]


def sizes(pdf, role):
    """By number, each grid's width and cell."""
    boxes = {e["number"]: (e[role]["box"], e["width"]) for e in printed.entries(pdf) if e[role]}
    return {n: (box[2] - box[0], (box[2] - box[0]) / side) for n, (box, side) in boxes.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "text"),
    [
        ("letter", "size = [6, 8]\ncount = 2"),
        ("a4", "size = [8, 10]\ncount = 2\nsubtitle = 'Four puzzles'"),
        ("a5", 'size = 12\nevery = "day"\nanswers = "next-issue"'),
        ("a4", 'size = 20\nevery = "day"\nanswers = "next-issue"'),
    ],
)
def test_codes_take_no_more_pages(paper, text):
    recipe(f'paper = "{paper}"\nlevel = "easy"\n{text}')
    run("2027-01-10", "--ahead", 1)
    pages = len(printed.texts(SECOND))
    run("2027-01-11", "--play-url", "https://example.org/play/")
    assert len(printed.texts(SECOND)) == pages == (1 if "day" in text else 2)


@pytest.mark.slow
@pytest.mark.parametrize("last", [6, 10, 14])
def test_a_lone_grid_and_the_answers_stay_in_proportion(last):
    recipe(f'level = "easy"\n[[section]]\ncount = 4\n[[section]]\nsize = {last}')
    run("2027-01-04")
    puzzles, answers = sizes(FIRST, "puzzle"), sizes(FIRST, "answer")
    assert all(lone < 1.5 * other for lone, other in zip(puzzles[5], puzzles[4], strict=True))
    assert all(answers[number][0] < 0.75 * puzzles[number][0] for number in puzzles)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "paper"), [(6, "a4"), (10, "letter"), (14, "a4"), (8, "a5")])
def test_a_daily_puzzle_and_yesterdays_answer_fill_one_page(size, paper):
    recipe(f'every = "day"\nanswers = "next-issue"\nsize = {size}\npaper = "{paper}"')
    run("2027-01-10", "--ahead", 1)
    (text,) = printed.texts(SECOND)
    assert "Answers to issue 7" in text and "Sunday, 10 January 2027" in text
    assert shown(SECOND, "answer") == {7: oracle.solutions(grids()[-2])[0]}
    assert sizes(SECOND, "answer")[7][0] < 0.5 * sizes(SECOND, "puzzle")[8][0]
    with pdfplumber.open(SECOND) as document:
        image = document.pages[0].to_image(30).original.convert("L")
    inked = [
        image.crop((0, y, image.width, y + 1)).getextrema()[0] < 250 for y in range(image.height)
    ]
    blanks = "".join(" #"[row] for row in inked).strip().split("#")
    assert max(map(len, blanks)) < 0.07 * image.height


@pytest.mark.slow
def test_a_monthly_issue_is_named_after_its_month():
    recipe('every = "month"\nsize = 6\n[[section]]\nweekdays = "sat"', start="2027-02-01")
    run("2027-02-14", "--lang", "es")
    front = printed.texts("out/2027-02-01.pdf")[0]
    assert "Febrero de 2027" in front and "Sábado 13" in front
