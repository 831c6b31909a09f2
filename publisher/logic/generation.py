"""The generator, which turns an id into a puzzle.

Ids are permanent, so nothing that decides a grid may change: this file, the choices in search.py,
chance.py, and what each step can reach. A new method needs a new mark in the id.
"""

from publisher.logic.chance import Chance
from publisher.logic.grading import grade
from publisher.logic.grid import DIFFERENT, EMPTY, SAME, Grid, Sign, Square
from publisher.logic.levels import GENERATED, Level
from publisher.logic.reach import reach
from publisher.logic.rules import Rules
from publisher.logic.search import search
from publisher.logic.spec import Spec

Made = tuple[str, str, int, tuple[Sign, ...]]  # cells of givens and of solution, score, signs

FILL_PATIENCE = 50  # dead ends; starting afresh beats digging deeper
FILL_STARTS = 20_000
ATTEMPTS = 3000  # at the exact level; about one in 50 succeeds for a hard 32x32
# With signs, in percent of the squares. Published 6x6 puzzles have about 6 signs and 8 givens,
# which is more than they need. The hard and expert levels keep half as many givens.
SIGN_SHARES = list(range(14, 20))
GIVEN_SHARES = list(range(19, 26))
GIVENS_A_SIGN = 3  # at most


def make_many(spec: Spec, numbers: tuple[int, ...]) -> list[Made | None]:
    made = (make(spec, number) for number in numbers)
    return [_graded(spec, *grids) if grids else None for grids in made]


def _graded(spec: Spec, givens: Grid, solution: Grid) -> Made:
    graded = grade(givens, spec.rules)
    if graded is None or (graded.level, graded.reached.cells) != (spec.level, solution.cells):
        raise SystemError("A generated puzzle failed its grade check.")
    return givens.cells, solution.cells, graded.score, givens.signs


def make(spec: Spec, number: int) -> tuple[Grid, Grid] | None:
    """The givens and the solution for an id, or None if its attempts run out."""
    level = GENERATED.index(spec.level)
    chance = Chance(
        spec.width,
        spec.height,
        level + len(GENERATED) * spec.signs,
        spec.rules.rule3,
        spec.rules.odd == "either",
        spec.min_givens,
        spec.symmetry == "rotate",
        number,
    )
    fewest = -(-spec.width * spec.height * spec.min_givens // 100)
    for _ in range(ATTEMPTS):
        solution = fill(spec, chance)
        if solution is None:
            return None
        if spec.signs:
            givens = thin_out_with_signs(solution, spec, fewest, chance)
            if GIVENS_A_SIGN * len(givens.signs) < len(givens.givens()):
                continue
        else:
            givens = thin_out(solution, spec, fewest, chance)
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


def thin_out_with_signs(solution: Grid, spec: Spec, fewest: int, chance: Chance) -> Grid:
    """Scatter signs, take givens away, and drop any sign that is left between two givens."""
    squares = len(solution.cells)
    count = max((squares * chance.pick(SIGN_SHARES) + 50) // 100, fewest // 2)
    kept = (squares * chance.pick(GIVEN_SHARES) + 50) // 100
    kept = kept if spec.level in ("easy", "medium") else kept // 2
    signed = solution.with_signs(scatter(solution, spec, count, chance))
    givens = thin_out(signed, spec, max(fewest, kept), chance)
    return givens.with_signs(s for s in givens.signs if EMPTY in map(givens.__getitem__, s.squares))


def scatter(solution: Grid, spec: Spec, count: int, chance: Chance) -> set[Sign]:
    """At least `count` signs that are true of the solution."""
    width, height, signs = spec.width, spec.height, set[Sign]()
    while len(signs) < count:
        row, column, down = 1 + chance.below(height), 1 + chance.below(width), chance.below(2)
        pairs = [[(row, column), (row + down, column + 1 - down)]]
        if row + down > height or column + 1 - down > width:
            continue
        if spec.symmetry == "rotate":
            pairs.append([(height + 1 - r, width + 1 - c) for r, c in pairs[0]])
        for one, other in pairs:
            mark = SAME if solution[one] == solution[other] else DIFFERENT
            signs.add(Sign.between(one, other, mark))
    return signs


def thin_out(solution: Grid, spec: Spec, fewest: int, chance: Chance) -> Grid:
    """Take givens away in random order while the level's steps still finish the puzzle.

    One pass leaves it minimal: a given that was needed is needed all the more among fewer.
    Squares beside a sign go first, so that the signs have work to do.
    """
    givens, left = solution, len(solution.cells)
    signed = {square for sign in solution.signs for square in sign.squares}
    for group in sorted(chance.shuffled(_groups(solution, spec)), key=signed.isdisjoint):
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
