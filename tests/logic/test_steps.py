from itertools import product

import oracle
import pytest

from publisher.logic.grid import OTHER, Grid
from publisher.logic.levels import KINDS, LEVEL_OF
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules, breaches
from publisher.logic.solver import walk

EXAMPLE = Grid.from_rows(["....0.", "00....", ".0.0..", "...0.0", "......", "0....0"])
IDS = [
    f"{kind}-{n}" for kind in ("8x8-expert", "10x10-hard", "7x9-expert-either") for n in range(8)
]


def test_the_example_of_23_steps(engine):
    grid, steps = EXAMPLE, []
    while step := engine.next_step(grid, Rules()):
        steps.append(step)
        grid = grid.filled(step.fills)
    kinds = [step.kind for step in steps]
    assert grid.rows == ["110100", "001101", "001011", "110010", "100101", "011010"]
    assert len(steps) == 23
    assert [(step.kind, *step.line[:2]) for step in steps[:5]] == [
        ("pair", "row", 2),
        ("pair", "column", 2),
        ("pair", "column", 4),
        ("pair", "row", 2),
        ("pair", "column", 5),
    ]
    assert (kinds.index("gap"), steps[5].fills[0][:2]) == (5, (3, 3))
    assert (kinds.index("count"), steps[11].fills[0][:2]) == (11, (2, 6))


@pytest.mark.parametrize("name", IDS)
def test_each_step_follows_from_the_squares_that_it_names(name):
    puzzle = puzzle_from_id(name)
    positions = list(walk(puzzle.grid, puzzle.rules))
    for grid, step in positions:
        blank = Grid.blank(grid.width, grid.height)
        evidence = blank.filled((*square, grid[square]) for square in step.because)
        assert all(grid[square] != "." for square in step.because)
        for row, column, symbol in step.fills:
            assert (grid[row, column], puzzle.answer[row, column]) == (".", symbol)
            wrong = evidence.filled([(row, column, OTHER[symbol])])
            assert not oracle.solutions(wrong.rows, puzzle.rule3, puzzle.odd, limit=1)
        if step.kind == "what-if":
            found = breaches(evidence.filled(step.chain), puzzle.rules)
            assert step.broken in {breach.broken for breach in found}
    assert LEVEL_OF[max((step.kind for _, step in positions), key=KINDS.index)] == puzzle.level


def test_a_line_step_names_the_symbol_that_really_runs_short():
    checked = 0
    for puzzle in map(puzzle_from_id, IDS):
        for grid, step in walk(puzzle.grid, puzzle.rules):
            if step.kind == "line":
                row, column, symbol = step.fills[0]
                text = grid.filled([(row, column, OTHER[symbol])]).text(step.line)
                ways = map("".join, product(*("01" if held == "." else held for held in text)))
                needs = [w.count(step.symbol) for w in ways if "000" not in w and "111" not in w]
                assert min(needs) > puzzle.rules.quota(len(text)).of(step.symbol)
                checked += 1
    assert checked > 50
