import re

import pytest

from publisher.language.catalogue import Words, catalogue
from publisher.language.sentences import explain, short_rules
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.reasons import parts
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.logic.steps import next_step


def told(id, kind, words=None, direction=None):
    puzzle = puzzle_from_id(id)
    for grid, step in walk(puzzle.grid, puzzle.rules):
        if step.kind == kind and direction in (None, step.line.direction):
            return explain(step, grid, puzzle.rules, words or Words())


def test_a_line_step_gives_the_count_the_ending_and_each_square_its_reason():
    assert told("6x6-medium-0", "line") == (  # the row is 0..1.0
        "Row 1 needs one more 0. If that last 0 went in column 2, the rest would all be 1s: "
        "0 0 1 1 1 0. That has three 1s together, so put a 1 in column 2. "
        "Write it in, and more follows. The square in row 1, column 3 lies between two 1s. "
        "One more would make three together, so put a 0 there. "
        "Row 1 already has three 0s. One more would be too many, so put a 1 in column 5."
    )
    assert "one in column 7 or 8, and one in column 12, 13 or 14" in told("14x14-medium-0", "line")
    assert "has room for just one more 1" in told("7x7-medium-either-0", "line")


def test_a_copy_is_shown():
    assert "end as 1 0 1 1 0 0. That is a copy of row 6" in told("6x6-hard-0", "rule3")


def test_a_what_if_tells_its_whole_chain():
    text = told("8x8-expert-1", "what-if")
    assert re.findall(r"\((\d)\)", text) == list("12345678")
    assert "(6) Row 8, column 7 must then be a 0, as column 7 has four 1s by now." in text


def test_a_pair_stands_as_its_line_runs():
    assert "side by side" in told("8x8-easy-1", "pair", direction="row")
    assert "one above the other" in told("8x8-easy-1", "pair", direction="column")


def test_french_says_tu_to_a_child():
    assert short_rules(6, 6, Rules(), Words("fr"), child=True).startswith("Remplis la")
    assert short_rules(6, 6, Rules(), Words("fr")).startswith("Remplissez la")


def first_step(text, marks, words=None, quote=None):
    """The explanation for a row with these signs, above an empty one."""
    signs = [(1, p, 1, p + 1, mark) for p, mark in enumerate(marks, 1) if mark != " "]
    grid, rules = Grid.from_rows([text, *["." * len(text)] * 5], signs), Rules(False)
    before, part = parts(next_step(grid, rules), grid, rules)[0]
    return explain(part, before, rules, words or Words(), quote)


@pytest.mark.parametrize(
    ("text", "marks", "said"),
    [
        ("1.....", "=", "an = joins a 1 to an empty square. Both sides are the same, so put a 1"),
        (".1....", "x", "The two sides differ, so put a 0 in column 1."),
        ("1.....", " =", "an = pair stands next to a 1. Two more 1s would make three together"),
        (".....1", "x x", "A × pair holds one of each. The line must have a 1 in the × pair in"),
        ("...010", "=x", "The = pair in columns 1 and 2 counts as two, which would be too many."),
        ("...0..", "=", "With a 0 in column 5, row 1 would have to read 0 = 0 1 0 0 1."),
    ],
)
def test_signs_are_explained_as_solvers_think_of_them(text, marks, said):
    assert said in first_step(text, marks)


def test_the_caller_may_quote_a_line_in_pictures():
    said = first_step("...0..", "=", Words("en", "sun-moon"), lambda line: f"<{line}>")
    assert "would have to read <0=0 1 0 0 1>." in said


@pytest.mark.parametrize("lang", ["en", "nl", "fr", "de", "es"])
def test_every_text_about_signs_can_be_said(lang):
    def texts(table, at=""):
        for key, entry in table.items():
            if isinstance(entry, dict) and "other" not in entry:
                yield from texts(entry, f"{at}{key}.")
            elif "sign" in at + key or key in ("same", "different"):
                yield at + key

    assert set(texts(catalogue(lang))) == set(texts(catalogue("en")))
    puzzle = puzzle_from_id("8x8-expert-signs-1")
    for words in Words(lang), Words(lang, "sun-moon").preferring("children"):
        assert "×" in short_rules(6, 6, puzzle.rules, words, signs=True)
        for grid, step in walk(puzzle.grid, puzzle.rules):
            assert "{" not in explain(step, grid, puzzle.rules, words)
