"""Exercises on one kind of step, taken from real solves."""

from publisher.logic.grid import EMPTY
from publisher.logic.levels import Kind
from publisher.logic.puzzle import Puzzle
from publisher.logic.reach import open_fills
from publisher.logic.solver import as_puzzle, decide, walk

FEWEST_EMPTIES = 4  # with fewer there is nothing to look for


def exercise(puzzle: Puzzle, kind: Kind | None) -> Puzzle | None:
    """The first position of the solve in which this step is the easiest, and has just one place.

    So the key can mark the one right find. The position is a puzzle in its own right, to finish.
    """
    if kind is None:
        return puzzle
    for grid, step in walk(puzzle.grid, puzzle.rules):
        if grid.cells.count(EMPTY) < FEWEST_EMPTIES:
            break
        if step.kind == kind and set(open_fills(grid, puzzle.rules, kind)) == set(step.fills):
            return as_puzzle(grid, puzzle.rules, decide(grid, puzzle.rules))
    return None
