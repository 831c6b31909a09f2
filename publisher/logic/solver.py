"""The complete solver: no solution, one or several, for any grid. It never guesses."""

import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid
from publisher.logic.levels import Level
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import Rules, is_solution, why_impossible
from publisher.logic.sat import OutOfTime, Sat
from publisher.logic.steps import Deduction

Verdict = Literal["unique", "multiple", "none", "undecided"]

TIMEOUT = 10.0  # seconds for one puzzle
PATIENCE = 300  # dead ends before the SAT solver takes over


class Decision(NamedTuple):
    """`solutions` holds the one, or two of several. `level` and `score` are for a unique grid."""

    verdict: Verdict
    solutions: tuple[Grid, ...] = ()
    level: Level | None = None
    score: int | None = None


def decide(grid: Grid, rules: Rules, timeout: float = TIMEOUT) -> Decision:
    deadline = time.monotonic() + timeout
    if why_impossible(grid.width, grid.height, rules) or not (grade := ENGINE.grade(grid, rules)):
        return Decision("none")
    try:
        proved = grade.level != "search"
        found = (grade.reached,) if proved else two_solutions(grade.reached, rules, deadline)
    except OutOfTime:
        return Decision("undecided")
    if not all(is_solution(solution, grid, rules) for solution in found):
        raise SystemError(f"the solver gave a false solution to {'/'.join(grid.rows)}")
    if len(found) == 1:
        return Decision("unique", found, grade.level, grade.score)
    return Decision("multiple" if found else "none", found)


def two_solutions(grid: Grid, rules: Rules, deadline: float) -> tuple[Grid, ...]:
    """Two solutions, or as many as there are. Raises OutOfTime past the deadline."""
    searched = ENGINE.search(grid, rules, 2, PATIENCE)
    found = searched.solutions
    if not searched.settled:
        if time.monotonic() >= deadline:  # setting the SAT solver up takes time too
            raise OutOfTime
        sat = Sat(grid.width, grid.height, rules, deadline)
        while len(found) < 2 and (another := sat.solve(grid, unlike=found)):
            found += (another,)
    return found


def as_puzzle(grid: Grid, rules: Rules, decision: Decision, id: str | None = None) -> Puzzle:
    """The record of a grid that was decided to be unique."""
    if decision.level is None or decision.score is None:
        raise ValueError(f"a grid with the verdict {decision.verdict} is not a puzzle")
    rules = rules.for_shape(grid.width, grid.height)
    return Puzzle.of(grid, decision.solutions[0], decision.level, decision.score, rules, id)


def walk(grid: Grid, rules: Rules) -> Iterator[tuple[Grid, Deduction]]:
    """Each next step in turn, with the grid that it is taken in, until none applies."""
    while step := ENGINE.next_step(grid, rules):
        yield grid, step
        grid = grid.filled(step.fills)
