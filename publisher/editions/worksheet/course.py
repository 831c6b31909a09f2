"""A course of several weeks, which brings in the steps one by one."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from publisher.editions.worksheet.fairness import Hand
from publisher.editions.worksheet.practice import with_givens
from publisher.logic import lines
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import KINDS, LEVEL_OF, LEVELS, Level, TechniqueName, kinds_of
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec

FIRST_GIVENS, LAST_GIVENS = 50, 25  # percent
FEWEST_FALLS = 5  # weeks that the givens take to fall so far
FEWEST_EMPTIES = 3

Steps = tuple[TechniqueName, ...]


class Week(NamedTuple):
    """`step` is the hardest that this week's puzzles take, and `givens` their percentage."""

    number: int
    step: TechniqueName
    givens: int


def course(
    length: int, goals: list[Spec], must_arrive: bool, after: Week | None = None
) -> list[Week]:
    """A step a week, up to the hardest that any of the `goals` takes, or the weeks `after` one."""
    steps = [kind for kind in KINDS if any(_can_take(goal, kind) for goal in goals)]
    plan, done = _spread(steps, length, must_arrive), after.number if after else 0
    if after and plan[done - 1] != after.step:  # the goals have changed, so skip no step
        later = [step for step in steps if KINDS.index(step) > KINDS.index(after.step)]
        plan[done:] = _spread(later or steps[-1:], length - done, must_arrive)
    fall = (FIRST_GIVENS - LAST_GIVENS) / max(length - 1, FEWEST_FALLS)
    most = after.givens if after else FIRST_GIVENS
    return [
        Week(n + 1, plan[n], min(round(FIRST_GIVENS - n * fall), most)) for n in range(done, length)
    ]


def _spread(steps: list[TechniqueName], length: int, must_arrive: bool) -> list[TechniqueName]:
    """Spare weeks go to the later steps.

    With too few weeks it stops early or, if it `must_arrive`, brings in several steps at once.
    """
    if length < len(steps) and must_arrive:
        return [steps[(n + 1) * len(steps) // length - 1] for n in range(length)]
    later = [step for step in reversed(steps) if step not in ("sign", "pair", "gap")]
    spare = [later[n % len(later)] for n in range(length - len(steps))]
    return sorted(steps + spare, key=KINDS.index)[:length]


def up_to(goal: Spec, step: TechniqueName) -> Spec:
    """The hardest kind on the way to `goal` that needs no later step."""
    taught = KINDS[: KINDS.index(step) + 1]
    levels: list[Level] = [LEVEL_OF[kind] for kind in taught if _can_take(goal, kind)]
    return replace(goal, level=max(levels, key=LEVELS.index))


def _can_take(goal: Spec, kind: TechniqueName) -> bool:
    if goal.size == "4x4" and kind == "line":
        return False
    return kind in kinds_of(goal.level, goal.signs) and (kind != "rule3" or goal.rules.rule3)


def limited_to(puzzle: Puzzle, step: TechniqueName) -> Puzzle | None:
    """The puzzle with givens added until the easy steps up to `step` finish it.

    None if it can then be finished without `step`.
    """
    allowed, answer = _allowed_with(step), puzzle.answer.cells
    solver = _EasySolver(puzzle.grid, puzzle.rules)
    givens = puzzle.grid.cells
    reached = solver.follow(givens, allowed)

    def with_given(cells: str, index: int) -> str:
        return cells[:index] + answer[index] + cells[index + 1 :]

    while EMPTY in reached:
        empties = (index for index, held in enumerate(reached) if held == EMPTY)
        outcomes = {i: solver.follow(with_given(reached, i), allowed) for i in empties}
        best = min(outcomes, key=lambda i: outcomes[i].count(EMPTY))  # so that few are needed
        givens, reached = with_given(givens, best), outcomes[best]
    without = tuple(kind for kind in allowed if kind != step)
    if givens.count(EMPTY) < FEWEST_EMPTIES or EMPTY not in solver.follow(givens, without):
        return None
    if givens == puzzle.grid.cells:
        return puzzle
    return with_givens(puzzle, puzzle.grid.with_cells(givens))


def step_needed(hand: Hand, week: Week) -> TechniqueName:
    """The step for a sheet's tip: the hardest that its own puzzles need."""
    if LEVEL_OF[week.step] == "easy":
        return week.step
    level = max((puzzle.level for puzzle in hand), key=LEVELS.index)
    if level != "easy":
        return kinds_of(level)[-1]

    def needs(step: TechniqueName) -> bool:
        easier = KINDS[: KINDS.index(step)]
        return any(EMPTY in _EasySolver(p.grid, p.rules).follow(p.grid.cells, easier) for p in hand)

    return next(filter(needs, reversed(kinds_of("easy"))), "sign")


def _allowed_with(step: TechniqueName) -> Steps:
    """Signs alone would finish hardly any puzzle, so their week has pairs too."""
    return KINDS[: KINDS.index("pair" if step == "sign" else step) + 1]


class _EasySolver:
    """Takes some of the easy steps, on cells as text: a course tries thousands of positions."""

    def __init__(self, grid: Grid, rules: Rules) -> None:
        self._width = grid.width
        marks = [grid.marks(line) for line in grid.lines]
        self._rows = [(each, rules.quota(grid.width)) for each in marks[: grid.height]]
        self._columns = [(each, rules.quota(grid.height)) for each in marks[grid.height :]]

    def follow(self, cells: str, steps: Steps) -> str:
        width, before = self._width, None
        while cells != before:
            before = cells
            rows = "".join(
                [
                    _settled(cells[n * width : (n + 1) * width], marks, quota, steps)
                    for n, (marks, quota) in enumerate(self._rows)
                ]
            )
            columns = [
                _settled(rows[n::width], marks, quota, steps)
                for n, (marks, quota) in enumerate(self._columns)
            ]
            cells = "".join(map("".join, zip(*columns, strict=True)))
        return cells


@lru_cache(maxsize=1 << 16)
def _settled(text: str, marks: str, quota: lines.Quota, steps: Steps) -> str:
    """The line once these steps have run out in it."""
    moves = {
        "sign": lines.signs(text, marks),
        "pair": lines.pairs(text),
        "gap": lines.gaps(text),
        "count": lines.counts(text, quota),
    }
    fills = {
        place: symbol for step in steps for move in moves[step] for place, symbol in move.fills
    }
    filled = "".join(fills.get(place, held) for place, held in enumerate(text))
    return _settled(filled, marks, quota, steps) if fills else text
