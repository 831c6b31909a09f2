import json
import math
import random
import subprocess
import sys
from itertools import product
from pathlib import Path

import oracle
import pytest

from publisher.errors import BitpressError
from publisher.logic import solver
from publisher.logic.grid import OTHER, Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules, is_solution, why_impossible

PUBLISHED = Path(__file__).parents[3] / "shared/data/published.jsonl"
LABELS = ["easy", "medium", "hard", "very hard"]


@pytest.mark.slow
def test_recorded_verdicts(verdicts, engine, monkeypatch):
    monkeypatch.setattr(solver, "ENGINE", engine)
    for record in verdicts:
        grid, rules = Grid.from_rows(record["rows"]), Rules(record["rule3"], record["odd"])
        if engine.name == "Python" and len(grid.cells) > 100:
            continue
        decision = solver.decide(grid, rules, timeout=120)
        assert (decision.verdict, decision.level) == (record["verdict"], record.get("level")), grid
        if decision.verdict == "unique":
            assert decision.solutions[0].rows == record["solution"]
        if record.get("count") and len(grid.cells) <= 100:
            assert engine.search(grid, rules, 10, 10**6).number == record["count"]


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published puzzles are not at hand")
def test_published_puzzles_and_their_order():
    scores = []
    for record in map(json.loads, PUBLISHED.read_text().splitlines()):
        decision = solver.decide(Grid.from_rows(record["rows"]), Rules())
        assert (decision.level, decision.solutions[0].rows) == (record["level"], record["solution"])
        scores.append(
            (len(record["rows"]), LABELS.index(record["publisher_label"]), decision.score)
        )
    ordered = [a[2] < b[2] for a, b in product(scores, scores) if a[0] == b[0] and a[1] < b[1]]
    assert sum(ordered) / len(ordered) >= 0.96


@pytest.mark.parametrize(
    ("side", "rule3", "count"), [(4, True, 72), (4, False, 90), (6, True, 4140)]
)
@pytest.mark.slow
def test_full_grids_are_those_of_oeis_a253316(engine, side, rule3, count):
    found = engine.search(Grid.blank(side, side), Rules(rule3), 10**9, 10**9)
    assert (found.number, found.settled) == (count, True)


@pytest.mark.slow
def test_full_grids_of_8x8(kernel):
    assert kernel.search(Grid.blank(8, 8), Rules(), 10**9, 10**9).number == 4_111_116


def test_the_sat_solver_decides_what_the_search_leaves(monkeypatch):
    monkeypatch.setattr(solver, "PATIENCE", 1)
    rng, seen = random.Random(3), set()
    for number in range(60):
        puzzle = puzzle_from_id(f"{rng.choice(['8x8-expert', '7x8-expert-either'])}-{number}")
        row, column, symbol = rng.choice(puzzle.grid.givens())
        grid = puzzle.grid.filled([(row, column, rng.choice([".", OTHER[symbol]]))])
        if number % 3 == 0:  # a wrong given that no other makes up for
            square = rng.choice(puzzle.grid.empties())
            grid = puzzle.grid.filled([(*square, OTHER[puzzle.answer[square]])])
        expected = len(oracle.solutions(grid.rows, True, puzzle.odd))
        seen.add(expected)
        assert len(solver.two_solutions(grid, puzzle.rules, deadline=math.inf)) == expected
        assert solver.decide(grid, puzzle.rules).verdict == ["none", "unique", "multiple"][expected]
    assert seen == {0, 1, 2}


def test_out_of_time_is_undecided(monkeypatch):
    monkeypatch.setattr(solver, "PATIENCE", 1)
    assert solver.decide(Grid.blank(8, 32), Rules(), timeout=-1).verdict == "undecided"


def test_a_shape_is_impossible_just_when_it_has_no_full_grid(kernel):
    for width, height, rule3, odd in product(
        range(2, 9), range(2, 9), (True, False), ("extra-one", "either")
    ):
        rules = Rules(rule3, odd)
        found = kernel.search(Grid.blank(width, height), rules, 1, 10**5)
        assert bool(why_impossible(width, height, rules)) == (found.number == 0), (
            width,
            height,
            rules,
        )
    assert "only 14 exist" in why_impossible(6, 16, Rules())


def test_the_score_ignores_turns_and_mirrors(engine):
    for name in ("8x8-hard-1", "6x10-expert-2", "7x7-medium-3"):
        puzzle = puzzle_from_id(name)
        grades = {engine.grade(image, puzzle.rules)[:2] for image in puzzle.grid.images()}
        assert grades == {(puzzle.level, puzzle.score)}
        assert engine.grade(puzzle.answer, puzzle.rules).score == 0


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        ("0110/1001/0011/1100", True),
        ("0110/1001/0110/1001", False),  # rule 3
        ("0110/1001/0011/1101", False),  # rule 2
        ("0110/1001/0011/110.", False),
        ("1001/0110/1100/0011", False),  # a given
    ],
)
def test_the_last_check_of_a_solution(rows, right):
    grid = Grid.from_rows([".1..", "....", "....", "...."])
    assert is_solution(Grid.from_rows(rows.split("/")), grid, Rules()) is right


@pytest.mark.parametrize(
    ("rows", "message"),
    [(["01..", "0.1"], "Row 2 has 3"), (["0.", "7."], "Row 2 holds '7'"), (["." * 33] * 2, "32")],
)
def test_rows_that_are_no_grid(rows, message):
    with pytest.raises(BitpressError, match=message):
        Grid.from_rows(rows)


INTERRUPTED_TWICE = """
import os, signal, subprocess, time
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.sat import Sat

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to it
for _ in range(2):
    sat = Sat(14, 9, Rules(), time.monotonic() + 30)  # no such grid exists, and it cannot tell
    sender = subprocess.Popen(["sh", "-c", f"sleep 0.3; kill -INT {os.getpid()}"])
    try:
        sat.solve(Grid.blank(14, 9))
    except KeyboardInterrupt:
        print("stopped")
    sender.wait()
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs kill")
def test_ctrl_c_works_more_than_once():
    result = subprocess.run([sys.executable, "-c", INTERRUPTED_TWICE], capture_output=True)
    assert result.stdout.split() == [b"stopped"] * 3
