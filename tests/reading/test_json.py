import json

import pytest
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, TALL

from publisher.errors import BitpressError


def cells(rows, blank=None, symbol=int):
    return [[blank if held == "." else symbol(held) for held in row] for row in rows]


SHAPES = {
    "rows": (SIX, [SIX]),
    "lists of rows": ([SIX, TALL], [SIX, TALL]),
    "nulls": (cells(SHY), [SHY]),
    "texts": (cells(SHY, "", str), [SHY]),
    "truth values": (cells(SIX, None, lambda held: held == "1"), [SIX]),
    "two is blank": ([cells(SIX, 2), cells(EIGHT, 2)], [SIX, EIGHT]),
    "flat": ({"cells": [cell for row in cells(SIX, -1) for cell in row]}, [SIX]),
    "flat rectangle": ({"width": 8, "height": 12, "board": "".join(TALL)}, [TALL]),
    "lines": (["".join(SIX), "/".join(TALL)], [SIX, TALL]),
    "one text": ({"puzzle": "\n".join(SIX)}, [SIX]),
    "spaced rows": ({"grid": [" ".join(row) for row in SIX]}, [SIX]),
    "spaces": ({"grid": [row.replace(".", " ") for row in SHY]}, [SHY]),
    "nested": ({"book": {"easy": [{"x": SIX}], "hard": [{"puzzle": {"grid": TALL}}]}}, [SIX, TALL]),
    "by name": ({"Monday": SIX, "Tuesday": EIGHT, "Friday": SHY}, [SIX, EIGHT, SHY]),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("indent", [None, 2])
def test_shapes(grids, shape, indent):
    value, expected = SHAPES[shape]
    assert grids(json.dumps(value, indent=indent), "a.json") == expected


@pytest.mark.parametrize(
    "value",
    [
        [{"Puzzle": SIX, "Solution": cells(SIX_ANSWER)}, {"q": EIGHT, "answerGrid": EIGHT_ANSWER}],
        {"puzzles": [SIX, EIGHT], "solutions": [SIX_ANSWER, EIGHT_ANSWER]},
        [[SIX, SIX_ANSWER], [EIGHT, EIGHT_ANSWER]],
    ],
)
def test_answers(entries, value):
    found = [(e.grid.rows, e.answer.grid.rows) for e in entries(json.dumps(value), "a.json")]
    assert found == [(SIX, SIX_ANSWER), (EIGHT, EIGHT_ANSWER)]


def test_what_a_record_says(entries):
    value = {"rule3": False, "puzzles": [{"title": "A", "difficulty": "hard", "grid": SIX}]}
    (entry,) = entries(json.dumps(value))
    assert (entry.name, entry.labels, entry.stated.rule3) == ("A", ("hard",), False)


def test_a_bad_line_does_not_stop_the_rest(entries):
    good = json.dumps({"rows": SIX})
    bad = [good[:-4], '{"rows": 3}', json.dumps({"rows": SIX, "rule3": "maybe"})]
    found = entries("\n".join([good, *bad, good]), "a.jsonl")
    assert [bool(entry.fault) for entry in found] == [False, True, True, True, False]
    assert [entry.place for entry in found] == [f"line {n}" for n in range(1, 6)]


def test_a_manifest_leaves_out_an_earlier_issues_answer(grids):
    puzzles = [{"rows": SIX, "puzzle": None}, {"rows": EIGHT, "puzzle": {"page": 1}}]
    assert grids(json.dumps({"version": 1, "puzzles": puzzles}), "a.manifest.json") == [EIGHT]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (json.dumps({"version": 2, "puzzles": [{"rows": SIX}]}), "Upgrade"),
        (json.dumps([{"rows": SIX}] * 2, indent=1)[:-30], "cut short at line"),
        ("[" * 100_000, "nested"),
        ('{"name": "none"}', "No grid"),
    ],
    ids=["newer", "cut", "deep", "other"],
)
def test_refusals(entries, text, named):
    with pytest.raises(BitpressError, match=named):
        entries(text, "a.json")


@pytest.mark.parametrize("between", [",", "\n"])
def test_a_long_file_is_refused_by_its_start(entries, between):
    text = between.join([json.dumps({"name": "Anna", "scores": [4, 5, 6]})] * 60_000)
    with pytest.raises(BitpressError, match=r'at its start.*"rows"'):
        entries(f"[{text}]" if between == "," else text, "a.json")
