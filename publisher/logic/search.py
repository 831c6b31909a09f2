"""Trial and error: full grids that keep the givens, found within a number of dead ends."""

from typing import NamedTuple

from publisher.logic.chance import Chance
from publisher.logic.grid import EMPTY, OTHER, Fill, Grid, Square
from publisher.logic.levels import Level
from publisher.logic.lines import positions
from publisher.logic.reach import reach
from publisher.logic.rules import Rules


class Found(NamedTuple):
    """`settled`: `number` is exact or has met the limit. `solutions` holds the first two."""

    number: int
    solutions: tuple[Grid, ...]
    settled: bool


def search(
    grid: Grid, rules: Rules, limit: int, patience: int, chance: Chance | None = None
) -> Found:
    """Count solutions up to `limit`, and give up after `patience` dead ends."""
    level = steering(grid.width, grid.height, rules)
    number, solutions = 0, list[Grid]()
    trials: list[tuple[Grid, Square | None]] = [(grid, None)]
    while trials and number < limit and patience:
        trial, changed = trials.pop()
        reached = reach(trial, rules, level, changed)
        if reached is None:
            patience -= 1
        elif reached.is_full:
            number += 1
            solutions = [*solutions, reached][:2]
        else:
            row, column, first = _choose(reached, chance)
            for symbol in (OTHER[first], first):
                trials.append((reached.filled([(row, column, symbol)]), (row, column)))
    return Found(number, tuple(solutions), settled=not trials or number == limit)


def steering(width: int, height: int, rules: Rules) -> Level:
    """The steps taken after each choice. Rule 3 steers only where legal lines are scarce."""
    return "hard" if rules.rule3 and min(width, height) < 10 and width != height else "medium"


def _choose(grid: Grid, chance: Chance | None) -> Fill:
    """A square in a line that is nearest to done, so that a wrong choice shows soon."""
    empties = [(line, positions(grid.text(line), EMPTY)) for line in grid.lines]
    fewest = min(len(empty) for _, empty in empties if empty)
    nearest = [(line, empty) for line, empty in empties if len(empty) == fewest]
    if chance is None:
        line, empty = nearest[0]
        return (*line.square(empty[0]), "0")
    line, empty = chance.pick(nearest)
    return (*line.square(chance.pick(list(empty))), chance.pick(["0", "1"]))
