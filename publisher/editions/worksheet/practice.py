"""Exercises on one kind of step, taken from real solves."""

from publisher.logic.grid import EMPTY, Square
from publisher.logic.levels import Kind
from publisher.logic.puzzle import Puzzle
from publisher.logic.reach import open_fills
from publisher.logic.solver import as_puzzle, decide, walk

FEWEST_EMPTIES = 4  # with fewer there is nothing to look for


def exercise(puzzle: Puzzle, kind: Kind | None) -> Puzzle | None:
    """A position of the solve in which this step is the easiest: a puzzle in its own right.

    It is the first in which the step has just one place, or else the first of all.
    """
    if kind is None:
        return puzzle
    chosen = None
    for grid, step in walk(puzzle.grid, puzzle.rules):
        if step.kind == kind and grid.cells.count(EMPTY) >= FEWEST_EMPTIES:
            if set(open_fills(grid, puzzle.rules, kind)) == set(step.fills):
                chosen = grid
                break
            chosen = chosen or grid
    return as_puzzle(chosen, puzzle.rules, decide(chosen, puzzle.rules)) if chosen else None


def settled(puzzle: Puzzle, kind: Kind) -> list[Square]:
    """All that the step fills in an exercise as it is printed."""
    return sorted(fill[:2] for fill in open_fills(puzzle.grid, puzzle.rules, kind))
