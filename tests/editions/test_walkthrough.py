import re
from pathlib import Path

import oracle
import pdfplumber
import pytest

from publisher.document.style import HouseStyle
from publisher.editions.walkthrough import laid_out, walkthrough
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.writing.pdf import to_pdf

EASY = ["....0.", "00....", ".0.0..", "...0.0", "......", "0....0"]


@pytest.fixture
def printed(tmp_path):
    """The text in the order in which it was set, and the rows of every picture."""

    def printed(rows, rules=Rules(), paper="a4", **words):
        document = walkthrough(Grid.from_rows(rows), rules, HouseStyle(Words(**words)), paper)
        (tmp_path / "steps.pdf").write_bytes(to_pdf(document).pdf)
        text, pictures = "", []
        with pdfplumber.open(tmp_path / "steps.pdf") as pdf:
            for page in pdf.pages:
                text += "".join(c["text"] for c in page.chars if c["tag"] != "BP_diagram")
                pictures += pictures_on(page, len(rows[0]), len(rows))
        return "".join(text.split()), pictures

    return printed


def pictures_on(page, width, height):
    for border in (r for r in page.rects if r["stroke"] and r["width"] > 15 * 2):
        cell, rows = border["width"] / width, [["."] * width for _ in range(height)]
        for char in page.chars:
            column = ((char["x0"] + char["x1"]) / 2 - border["x0"]) // cell
            row = ((char["top"] + char["bottom"]) / 2 - border["top"]) // cell
            if 0 <= column < width and 0 <= row < height:
                rows[int(row)][int(column)] = char["text"]
        yield ["".join(row) for row in rows]


def squeezed(text):
    return "".join(text.split())


@pytest.mark.slow
def test_a_small_grid_has_a_true_picture_for_each_of_its_23_steps(printed):
    text, pictures = printed(EASY)
    (solution,) = oracle.solutions(EASY)
    assert (len(pictures), pictures[0], pictures[-1]) == (1 + 23 + 1, EASY, solution)
    assert all(oracle.solutions(rows) == [solution] for rows in pictures)
    empties = ["".join(rows).count(".") for rows in pictures[:-1]]
    assert empties == sorted(set(empties), reverse=True)
    assert all(heading in text for heading in ("5Pairs", "6Gaps", "12Counting", "Solved"))


@pytest.mark.slow
def test_a_large_grid_tells_every_step_in_order_with_fewer_pictures(printed):
    puzzle = puzzle_from_id("16x16-hard-min50-1")
    text, pictures = printed(puzzle.rows)
    steps = list(walk(puzzle.grid, Rules()))
    told = (re.escape(squeezed(explain(step, grid, Rules(), Words()))) for grid, step in steps)
    assert re.search(".{0,40}".join(told), text)
    assert len(pictures) < len(steps) / 2
    assert pictures[-1] == list(puzzle.solution)


@pytest.mark.parametrize("lang", ["en", "nl", "fr", "de", "es"])
def test_each_link_of_a_what_if_starts_a_line(lang):
    steps = walk(puzzle_from_id("6x6-expert-1").grid, Rules())
    grid, step = next(each for each in steps if each[1].chain)
    lines = laid_out(explain(step, grid, Rules(), Words(lang))).split("\n")
    assert [line[:3] for line in lines] == [f"({n + 1})" for n in range(len(step.chain))]


def test_the_largest_grid_fits_letter_paper(printed):
    solution = puzzle_from_id("32x32-easy-min90-1").solution
    rows = ["." * 3 + solution[0][3:], *solution[1:]]
    assert printed(rows, paper="letter")[1][-1] == list(solution)


def test_where_logic_stops_it_shows_two_solutions(printed):
    rows = ["00..", "....", "....", "...."]
    text, (*_, stuck, one, other) = printed(rows)
    assert "morethanonesolution" in text and stuck[0] == "0011" and one != other
    assert oracle.solutions(one) == [one] and oracle.solutions(other) == [other]


def test_a_broken_grid_is_called_so(printed):
    text, pictures = printed(["000.", "....", "....", "...."])
    assert "nosolution" in text and len(pictures) == 1


def test_language_symbols_and_rules_match(printed):
    text, pictures = printed(["0.", ".."], Rules(rule3=False), lang="nl", symbols="xo")
    assert "Stapvoorstap" in text and "mogengelijkzijn" in text
    assert pictures[-1] == ["OX", "XO"]


def test_a_grid_too_large_for_the_paper_is_refused():
    with pytest.raises(BitpressError, match="larger --paper"):
        walkthrough(Grid.blank(32, 32), Rules(), HouseStyle(), "a6")


def test_the_grids_own_file_is_not_overwritten(bitpress):
    Path("grid.pdf").write_text("0.\n..\n")
    result = bitpress("solve", "grid.pdf", "--steps", "-o", "grid.pdf")
    assert "is an input" in result.stderr and Path("grid.pdf").read_text() == "0.\n..\n"
