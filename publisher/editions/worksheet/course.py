"""A course of several weeks, which brings in the steps one by one."""

from dataclasses import replace
from typing import NamedTuple

from publisher.logic.grid import Grid
from publisher.logic.levels import KINDS, LEVEL_OF, LEVELS, Level, TechniqueName, kinds_of
from publisher.logic.puzzle import Puzzle
from publisher.logic.reach import open_fills
from publisher.logic.solver import as_puzzle, decide
from publisher.logic.spec import Spec

FIRST_GIVENS, LAST_GIVENS = 50, 25  # percent
FEWEST_EMPTIES = 3


class Week(NamedTuple):
    """`step` is the hardest that this week's puzzles take, and `givens` their percentage."""

    number: int
    step: TechniqueName
    givens: int


def course(length: int, goals: list[Spec], must_arrive: bool) -> list[Week]:
    """A step a week, up to the hardest that any of the `goals` takes.

    Spare weeks go to the later steps. A short course stops early or, if it `must_arrive`, brings
    in several steps at once.
    """
    steps = [kind for kind in KINDS if any(_can_take(goal, kind) for goal in goals)]
    if length < len(steps) and must_arrive:
        steps = [steps[(n + 1) * len(steps) // length - 1] for n in range(length)]
    later = [step for step in reversed(steps) if step not in ("pair", "gap")]
    steps += (later[n % len(later)] for n in range(length - len(steps)))
    fall = (FIRST_GIVENS - LAST_GIVENS) / max(length - 1, len(KINDS) - 1)
    return [
        Week(n + 1, step, round(FIRST_GIVENS - n * fall))
        for n, step in enumerate(sorted(steps, key=KINDS.index)[:length])
    ]


def up_to(goal: Spec, step: TechniqueName) -> Spec:
    """The hardest kind on the way to `goal` that needs no later step."""
    taught = KINDS[: KINDS.index(step) + 1]
    levels: list[Level] = [LEVEL_OF[kind] for kind in taught if _can_take(goal, kind)]
    return replace(goal, level=max(levels, key=LEVELS.index))


def _can_take(goal: Spec, kind: TechniqueName) -> bool:
    if goal.size == "4x4" and kind == "line":
        return False
    return kind in kinds_of(goal.level) and (kind != "rule3" or goal.rules.rule3)


def limited_to(puzzle: Puzzle, step: TechniqueName) -> Puzzle | None:
    """The puzzle with the givens added that let pairs, or gaps, or counting finish it.

    None if it can then be finished without `step`. Harder steps come with the puzzle's level.
    """
    if LEVEL_OF[step] != "easy":
        return puzzle
    allowed = KINDS[: KINDS.index(step) + 1]
    givens = reached = puzzle.grid
    while not (reached := _follow(reached, puzzle, allowed)).is_full:
        options = [(*square, puzzle.answer[square]) for square in reached.empties()]
        # The given that opens up most, so that few are needed.
        best = min(
            options, key=lambda f: len(_follow(reached.filled([f]), puzzle, allowed).empties())
        )
        givens, reached = givens.filled([best]), reached.filled([best])
    if len(givens.empties()) < FEWEST_EMPTIES or _follow(givens, puzzle, allowed[:-1]).is_full:
        return None
    if givens == puzzle.grid:
        return puzzle
    return as_puzzle(givens, puzzle.rules, decide(givens, puzzle.rules))


def _follow(grid: Grid, puzzle: Puzzle, kinds: tuple[TechniqueName, ...]) -> Grid:
    while fills := {fill for kind in kinds for fill in open_fills(grid, puzzle.rules, kind)}:
        grid = grid.filled(fills)
    return grid
