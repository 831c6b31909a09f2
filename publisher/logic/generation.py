"""The generator, which turns an id into a puzzle.

Ids are permanent, so nothing that decides a grid may change: this file, the choices in search.py,
chance.py, and what each step can reach. A new method needs a new mark in the id.
"""

from publisher.logic.chance import Chance
from publisher.logic.grading import grade
from publisher.logic.grid import Grid, Square
from publisher.logic.levels import GENERATED, Level
from publisher.logic.reach import reach
from publisher.logic.rules import Rules
from publisher.logic.search import search
from publisher.logic.spec import Spec

FILL_PATIENCE = 50  # dead ends; starting afresh beats digging deeper
FILL_STARTS = 20_000
ATTEMPTS = 3000  # at the exact level; about one in 50 succeeds for a hard 32x32


def make_many(spec: Spec, numbers: tuple[int, ...]) -> list[tuple[str, str, int] | None]:
    """For each number: the cells of the givens and of the solution, and the score."""
    made = (make(spec, number) for number in numbers)
    return [_graded(spec, *grids) if grids else None for grids in made]


def _graded(spec: Spec, givens: Grid, solution: Grid) -> tuple[str, str, int]:
    graded = grade(givens, spec.rules)
    if graded is None or (graded.level, graded.reached) != (spec.level, solution):
        raise SystemError("A generated puzzle failed its grade check.")
    return givens.cells, solution.cells, graded.score


def make(spec: Spec, number: int) -> tuple[Grid, Grid] | None:
    """The givens and the solution for an id, or None if its attempts run out."""
    level = GENERATED.index(spec.level)
    chance = Chance(
        spec.width,
        spec.height,
        level,
        spec.rules.rule3,
        spec.rules.odd == "either",
        spec.min_givens,
        spec.symmetry == "rotate",
        number,
    )
    for _ in range(ATTEMPTS):
        solution = fill(spec, chance)
        if solution is None:
            return None
        givens = thin_out(solution, spec, chance)
        if level == 0 or not finishes(givens, spec.rules, GENERATED[level - 1]):
            return givens, solution
    return None


def fill(spec: Spec, chance: Chance) -> Grid | None:
    blank = Grid.blank(spec.width, spec.height)
    for _ in range(FILL_STARTS):
        found = search(blank, spec.rules, 1, FILL_PATIENCE, chance)
        if found.settled:
            return found.solutions[0] if found.solutions else None
    return None


def thin_out(solution: Grid, spec: Spec, chance: Chance) -> Grid:
    """Take givens away in random order while the level's steps still finish the puzzle.

    One pass leaves it minimal: a given that was needed is needed all the more among fewer.
    """
    givens, left = solution, len(solution.cells)
    fewest = -(-left * spec.min_givens // 100)
    for group in chance.shuffled(_groups(solution, spec)):
        fewer = givens.without(group)
        if left - len(group) >= fewest and finishes(fewer, spec.rules, spec.level):
            givens, left = fewer, left - len(group)
    return givens


def finishes(grid: Grid, rules: Rules, level: Level) -> bool:
    reached = reach(grid, rules, level)
    return reached is not None and reached.is_full


def _groups(grid: Grid, spec: Spec) -> list[set[Square]]:
    """The squares that stay or go together."""
    squares = grid.squares()
    if spec.symmetry == "rotate":
        return [{squares[i], squares[-1 - i]} for i in range((len(squares) + 1) // 2)]
    return [{square} for square in squares]
