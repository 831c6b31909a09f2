"""Exercises on one kind of step, taken from real solves."""

from dataclasses import replace

from publisher.document.picture import GridStyle, Picture
from publisher.editions.selection import NumberedPuzzle
from publisher.logic.grid import EMPTY
from publisher.logic.levels import TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.reach import open_fills
from publisher.logic.solver import as_puzzle, decide, walk

FEWEST_EMPTIES = 4  # with fewer there is nothing to look for


def exercise(puzzle: Puzzle, kind: TechniqueName | None) -> Puzzle | None:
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


def marked_answer(
    entry: NumberedPuzzle, cell: float, style: GridStyle, kind: TechniqueName | None
) -> Picture:
    """In an exercise's answer, all that its step fills straight away is framed."""
    puzzle = entry.puzzle
    fills = sorted(open_fills(puzzle.grid, puzzle.rules, kind)) if kind else []
    picture = Picture.of_answer(puzzle, entry.number, cell, style)
    return replace(picture, marks={fill[:2]: "target" for fill in fills})
