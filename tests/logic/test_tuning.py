from itertools import combinations

import pytest
from oracle import solutions

from publisher.logic.levels import GENERATED
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.repairs import differences
from publisher.logic.solver import decide
from publisher.logic.tuning import tuned


def toggled(grid, answer, squares):
    return grid.filled((*at, answer[at] if grid[at] == "." else ".") for at in squares)


@pytest.mark.parametrize("level", GENERATED)
@pytest.mark.parametrize("id", ["6x6-easy-min50-1", "6x6-medium-2", "6x6-hard-3", "8x8-expert-4"])
def test_the_level_is_met_with_the_same_solution_and_no_needless_change(id, level):
    puzzle = puzzle_from_id(id)
    grid, answer, rules = puzzle.grid, puzzle.answer, puzzle.rules
    found = tuned(grid, answer, rules, level, 60)
    assert decide(found, rules).level == level
    assert [list(each) for each in solutions(found.rows)] == [answer.rows]
    changes = differences(grid, found)
    for at in changes:
        assert decide(toggled(found, answer, [at]), rules).level != level
    if GENERATED.index(level) <= GENERATED.index(puzzle.level):
        # Adding givens always leads to easy, but may leap over the levels between.
        assert grid.agrees_with(found) or level != "easy"
        for fewer in combinations(grid.empties(), min(len(changes) - 1, 2)) if changes else ():
            assert decide(toggled(grid, answer, fewer), rules).level != level


@pytest.mark.parametrize(
    ("id", "level"), [("6x6-easy-norule3-1", "hard"), ("4x4-easy-1", "medium")]
)
def test_a_level_that_cannot_be_had(id, level):
    puzzle = puzzle_from_id(id)
    assert tuned(puzzle.grid, puzzle.answer, puzzle.rules, level, 60) is None
