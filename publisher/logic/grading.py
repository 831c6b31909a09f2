"""A puzzle's level and score."""

from collections.abc import Iterator
from typing import NamedTuple

from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import EFFORT, KINDS, LEVEL_OF, Level, TechniqueName, kinds_of
from publisher.logic.reach import open_fills, reach
from publisher.logic.rules import Rules, breaches

# Work in sixtieths of a point. Writing a square costs the same whatever found it. A round costs
# the effort of its kind, and as much again shared among the squares open: one is hard to spot.
POINT = 60
WRITING = 60


class Grade(NamedTuple):
    """Below the level "search", `reached` is full, and the steps prove it the only solution."""

    level: Level
    score: int
    reached: Grid


def rounds(grid: Grid, rules: Rules) -> Iterator[tuple[TechniqueName, int, Grid]]:
    """Solve in rounds, each of which takes every open step of the easiest kind at once.

    No round favours a direction, so a grid's turns and mirror images take the same rounds.
    """
    while not grid.is_full and not any(breaches(grid, rules)):
        for kind in kinds_of("expert", bool(grid.signs)):
            if fills := open_fills(grid, rules, kind):
                break
        else:
            return
        grid = grid.filled(sorted(fills))
        yield kind, len(fills), grid


def grade(grid: Grid, rules: Rules) -> Grade | None:
    """The grade, or None if the steps show that there is no solution."""
    hardest, work, reached = KINDS[0], 0, grid
    for kind, found, reached in rounds(grid, rules):  # noqa: B007
        hardest = max(hardest, kind, key=KINDS.index)
        work += WRITING * found + EFFORT[kind] + EFFORT[kind] // found
    if reach(reached, rules, "hard") is None:
        return None
    beyond = reached.cells.count(EMPTY)  # each of these costs a trial at the least
    work += beyond * (WRITING + EFFORT["what-if"])
    return Grade("search" if beyond else LEVEL_OF[hardest], work // POINT, reached)
