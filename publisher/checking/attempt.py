"""A reader's grid, compared with the puzzle as it was printed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from publisher.logic.grid import EMPTY, Grid, Sign, Square
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import Breach, breaches
from publisher.logic.solver import walk
from publisher.logic.steps import Deduction

AttemptOutcome = Literal["miscopied", "astray", "unfinished", "right", "other-puzzle"]


class Attempt(NamedTuple):
    """`squares` and `signs` are what the reader has wrong. `step` is taken in `position`."""

    outcome: AttemptOutcome
    grid: Grid
    squares: tuple[Square, ...] = ()
    signs: tuple[Sign, ...] = ()
    breach: Breach | None = None
    position: Grid | None = None
    step: Deduction | None = None


def is_attempt_at(puzzle: Puzzle, grid: Grid) -> bool:
    """Whether it keeps nearly all givens. The answer to another puzzle keeps about half."""
    printed = puzzle.grid
    most = max(2, len(printed.givens()) // 4)
    return grid.size == printed.size and len(_miscopied(printed, grid)) <= most


def fullest(grids: Iterable[Grid]) -> Grid:
    return min(grids, key=lambda grid: grid.cells.count(EMPTY))


def compared(puzzle: Puzzle, theirs: Grid) -> Attempt:
    printed, solution = puzzle.grid, puzzle.answer
    if not is_attempt_at(puzzle, theirs):
        return Attempt("other-puzzle", theirs)
    if theirs.cells == solution.cells:
        return Attempt("right", theirs)
    # Readers often send the squares alone. That is no mistake in copying the signs.
    signs = tuple(sorted(set(printed.signs) ^ set(theirs.signs))) if theirs.signs else ()
    if (givens := _miscopied(printed, theirs)) or signs:
        return Attempt("miscopied", theirs, givens, signs)
    grid = printed.filled(theirs.givens())
    wrong = tuple((r, c) for r, c, symbol in grid.givens() if symbol != solution[r, c])
    steps = (
        (position, step)
        for position, step in walk(grid.without(wrong), puzzle.rules)
        if not wrong or any(fill[:2] in wrong for fill in step.fills)
    )
    position, step = next(steps, (None, None))
    breach = next(breaches(grid, puzzle.rules), None)
    return Attempt("astray" if wrong else "unfinished", grid, wrong, (), breach, position, step)


def _miscopied(printed: Grid, theirs: Grid) -> tuple[Square, ...]:
    return tuple((r, c) for r, c, symbol in printed.givens() if theirs[r, c] != symbol)
