"""The C kernel gives exactly what the Python definition gives."""

import random

import pytest

from publisher.logic.engine import PYTHON
from publisher.logic.grid import OTHER, Grid
from publisher.logic.levels import GENERATED
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec

KINDS = [
    (4, 4, Rules()),
    (6, 6, Rules()),
    (8, 8, Rules()),
    (6, 10, Rules()),
    (8, 6, Rules(rule3=False)),
    (7, 7, Rules()),
    (5, 8, Rules(odd="either")),
    (32, 4, Rules(rule3=False)),
    (4, 32, Rules(rule3=False)),
]


def grids(kernel, width, height, rules, rng, count, signs):
    """Sound puzzles part solved, and ones with givens dropped or mistyped."""
    for _ in range(count):
        level = rng.choice(["hard", "expert"] if rules.rule3 else ["medium", "expert"])
        spec = Spec(width, height, "easy" if width * height == 16 else level, rules, signs=signs)
        cells, _, _, marks = kernel.make_many(spec, (rng.randrange(10**6),))[0]
        grid = Grid(width, height, cells, marks)
        if rng.random() < 0.6:
            grid = kernel.reach(grid, rules, rng.choice(GENERATED[:3]))
        row, column, symbol = rng.choice(grid.givens())
        yield grid
        yield grid.filled([(row, column, rng.choice([".", OTHER[symbol]]))])


@pytest.mark.parametrize(("width", "height", "rules"), KINDS)
@pytest.mark.parametrize("signs", [False, True])
@pytest.mark.slow
def test_solving(kernel, width, height, rules, signs):
    rng = random.Random(width * height)
    count = (12 if width * height < 70 else 3) // (3 if signs else 1)
    for grid in grids(kernel, width, height, rules, rng, count, signs):
        for level in GENERATED:
            assert kernel.reach(grid, rules, level) == PYTHON.reach(grid, rules, level), grid
        assert kernel.grade(grid, rules) == PYTHON.grade(grid, rules), grid
        assert kernel.search(grid, rules, 5, 8) == PYTHON.search(grid, rules, 5, 8), grid
        while step := kernel.next_step(grid, rules):
            assert step == PYTHON.next_step(grid, rules), grid
            grid = grid.filled(step.fills)
        assert PYTHON.next_step(grid, rules) is None


@pytest.mark.slow
def test_any_small_grid(kernel):
    rng = random.Random(2)
    for _ in range(900):
        width, height = rng.randint(2, 7), rng.randint(2, 7)
        rules = Rules(rng.random() < 0.7, rng.choice(["extra-one", "either"]))
        cells = rng.choices("01.", [1, 1, rng.choice([1, 5, 12])], k=width * height)
        grid = Grid(width, height, "".join(cells))
        if rng.random() < 0.4:
            gaps = [(r, c, r + d, c + 1 - d) for r, c in grid.squares() for d in (0, 1)]
            gaps = [gap for gap in gaps if gap[2] <= height and gap[3] <= width]
            grid = grid.with_signs((*gap, rng.choice("=xx")) for gap in rng.sample(gaps, 4))
        for level in GENERATED:
            assert kernel.reach(grid, rules, level) == PYTHON.reach(grid, rules, level), grid
        assert kernel.grade(grid, rules) == PYTHON.grade(grid, rules), grid
        assert kernel.next_step(grid, rules) == PYTHON.next_step(grid, rules), grid
        assert kernel.search(grid, rules, 3, 5) == PYTHON.search(grid, rules, 3, 5), grid


@pytest.mark.parametrize(
    "spec",
    [
        Spec(4, 4, "hard"),
        Spec(6, 6, "expert"),
        Spec(8, 8, "hard"),
        Spec(10, 10, "medium"),
        Spec(6, 14, "easy"),
        Spec(7, 7, "medium", symmetry="rotate"),
        Spec(6, 8, "hard", min_givens=33, symmetry="rotate"),
        Spec(5, 7, "medium", Rules(False, "either"), min_givens=30),
        Spec(32, 4, "easy", Rules(rule3=False)),
        Spec(4, 4, "medium", Rules(False), signs=True),
        Spec(6, 6, "expert", Rules(False), signs=True),
        Spec(6, 8, "hard", symmetry="rotate", signs=True),
        Spec(7, 7, "medium", Rules(False), 0, "rotate", signs=True),
        Spec(6, 6, "easy", Rules(False), 70, signs=True),
        Spec(4, 12, "easy", Rules(False), signs=True),
    ],
    ids=lambda spec: spec.name,
)
def test_generation(kernel, spec):
    numbers = (0, 2**53 - 1)
    assert kernel.make_many(spec, numbers) == PYTHON.make_many(spec, numbers)
