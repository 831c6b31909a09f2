"""Repairs of damaged puzzles, judged by the independent solver."""

import random
import time

import pytest
from oracle import solutions

from publisher.logic import repairs
from publisher.logic.grid import OTHER, Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.repairs import Mender
from publisher.logic.sat import OutOfTime

KINDS = ["6x6-hard", "8x8-expert", "6x8-easy", "7x7-medium", "5x7-easy-either", "8x8-easy-norule3"]


def damaged(kind, seed):
    """Up to three givens lost or mistyped, and at times a wrong one added."""
    puzzle, chance = puzzle_from_id(f"{kind}-{seed}"), random.Random(seed)
    slips = chance.sample(puzzle.grid.givens(), chance.randint(1, 3))
    extra = [(*at, OTHER[puzzle.answer[at]]) for at in chance.sample(puzzle.grid.empties(), 3)]
    typed = [(r, c, chance.choice([".", OTHER[s]])) for r, c, s in slips]
    return puzzle, puzzle.grid.filled(typed if seed % 3 else extra)


def mender(grid, rules):
    return Mender(grid, rules, time.monotonic() + 60)


@pytest.mark.parametrize("patience", [300, 1], ids=["search", "sat"])
@pytest.mark.parametrize("kind", KINDS)
def test_repairs_are_right_and_have_no_needless_square(kind, patience, monkeypatch):
    monkeypatch.setattr(repairs, "PATIENCE", patience)
    verdicts = set()
    for seed in range(18):
        puzzle, grid = damaged(kind, seed)

        def solved(grid, limit=2, rules=puzzle.rules):
            return solutions(grid.rows, rules.rule3, rules.odd, limit)

        found = [Grid.from_rows(rows) for rows in solved(grid)]
        verdicts.add(len(found))
        flips = {(r, c): grid.filled([(r, c, OTHER[s])]) for r, c, s in grid.givens()}
        suspects = [square for square, flipped in flips.items() if len(solved(flipped)) == 1]
        mend = mender(grid, puzzle.rules)
        if not found:
            conflict = mend.conflict()
            core = grid.without(set(grid.squares()) - set(conflict))
            assert not solved(core)
            assert all(solved(core.without([square]), 1) for square in conflict)
            assert mend.suspects(conflict) == suspects
        elif len(found) == 2:
            meant = puzzle.answer if grid.agrees_with(puzzle.answer) else None
            add = mend.additions(found, meant)
            (only,) = solved(grid.filled(add))
            assert meant is None or only == meant.rows
            assert all(len(solved(grid.filled(add).without([f[:2]]))) == 2 for f in add)
            assert mend.suspects() == suspects
            number, is_exact = mend.count()
            counted = len(solved(grid, 30))
            assert counted == min(number, 30) if is_exact else counted >= min(number, 30)
    assert verdicts >= {0, 2}


def test_only_an_extra_given_is_surely_spare():
    for seed in range(10):
        puzzle = puzzle_from_id(f"8x8-medium-{seed}")
        extra = puzzle.grid.empties()[seed]
        assert mender(puzzle.grid, puzzle.rules).spare("medium") == []
        grid = puzzle.grid.filled([(*extra, puzzle.answer[extra])])
        spare = mender(grid, puzzle.rules).spare("medium")
        assert extra in spare
        assert all(solutions(grid.without([at]).rows) == [list(puzzle.solution)] for at in spare)


def test_past_the_deadline_there_is_no_guess():
    puzzle, grid = damaged("8x8-expert", 1)
    with pytest.raises(OutOfTime):
        Mender(grid, puzzle.rules, time.monotonic() - 1).suspects()
