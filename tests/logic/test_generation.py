import json
from itertools import pairwise
from pathlib import Path

import oracle
import pytest

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.levels import GENERATED
from publisher.logic.puzzle import puzzle_from_id, puzzles_for
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec, parse_id

PINNED = [
    line
    for path in sorted((Path(__file__).parents[1] / "data").glob("pinned*.jsonl"))
    for line in path.read_text().splitlines()
]


@pytest.mark.slow
def test_an_id_gives_its_pinned_grid_for_good(engine):
    for pinned in map(json.loads, PINNED):
        spec, number = parse_id(pinned["id"])
        if engine.name != "Python" or spec.width * spec.height <= 100:
            grid = Grid.from_record(pinned)
            expected = grid.cells, "".join(pinned["solution"]), pinned["score"], grid.signs
            assert engine.make_many(spec, (number,)) == [expected], pinned["id"]
            assert f"{spec.name}-{number}" == pinned["id"]


@pytest.mark.parametrize(
    "spec",
    [
        *(Spec(6, 6, level) for level in GENERATED),
        Spec(4, 4, "hard"),
        Spec(8, 8, "expert", Rules(rule3=False)),
        Spec(7, 7, "hard"),
        Spec(5, 8, "medium", Rules(odd="either")),
        Spec(6, 14, "easy"),
    ],
    ids=lambda spec: spec.name,
)
@pytest.mark.slow
def test_unique_minimal_and_at_its_level(engine, spec):
    rules, below = spec.rules, GENERATED[: GENERATED.index(spec.level)]
    for cells, solution, *_ in engine.make_many(
        spec, (1,) if engine.name == "Python" else (*range(20),)
    ):
        grid, answer = (Grid(spec.width, spec.height, each) for each in (cells, solution))
        assert oracle.solutions(grid.rows, rules.rule3, rules.odd) == [answer.rows]
        assert engine.reach(grid, rules, spec.level) == answer
        assert all(engine.reach(grid, rules, level) != answer for level in below)
        for given in grid.givens():
            assert engine.reach(grid.without([given[:2]]), rules, spec.level) != answer


@pytest.mark.parametrize("name", ["8x20-hard-1", "32x8-medium-1", "20x20-expert-1", "31x31-easy-1"])
def test_large_and_narrow_grids_are_unique(kernel, name):
    puzzle = puzzle_from_id(name)
    assert oracle.solutions(puzzle.rows) == [list(puzzle.solution)]


def test_min_givens_and_symmetry(kernel):
    for puzzle in puzzles_for(
        Spec(9, 9, "medium", min_givens=35, symmetry="rotate"), (*range(30),)
    ):
        given = [held != "." for held in puzzle.grid.cells]
        assert given == given[::-1]
        assert sum(given) >= 0.35 * 81
        assert oracle.solutions(puzzle.rows) == [list(puzzle.solution)]


def test_no_side_of_the_grid_is_favoured(kernel):
    """Each figure is a sum of differences between mirror places, and must be noise: |z| < 4."""

    def doubles(line):
        return sum(a == b for a, b in pairwise(line))

    puzzles = puzzles_for(Spec(10, 10, "medium"), (*range(4000),))
    measures = [lambda line: line.count("."), lambda line: line.count("1")]
    samples = []
    for direction in ("rows", "columns"):
        givens = [getattr(puzzle.grid, direction) for puzzle in puzzles]
        answers = [getattr(puzzle.answer, direction) for puzzle in puzzles]
        for at in range(5):
            samples += ([f(g[at]) - f(g[-1 - at]) for g in givens] for f in measures)
            samples.append([doubles(a[at]) - doubles(a[-1 - at]) for a in answers])
            samples.append([1 if a[at][0] == "1" else -1 for a in answers])
    for sample in samples:
        assert abs(sum(sample)) < 4 * sum(d * d for d in sample) ** 0.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10x10-hard", "not a puzzle id"),
        (f"10x10-hard-{2**53}", "not a puzzle id"),
        ("10x10-hard-v2-1", "later Bitpress"),
        ("10x10-tricky-1", "no level"),
        ("34x34-easy-1", "from 4 to 32"),
        ("6x16-easy-1", "only 14 exist"),
        ("7x9-easy-1", "--odd either"),
        ("8x8-hard-norule3-1", "no hard level"),
        ("4x4-medium-1", "no medium 4x4"),
    ],
)
def test_ids_without_a_puzzle(text, message):
    with pytest.raises(BitpressError, match=message):
        puzzle_from_id(text)
