"""Exercises on one kind of step, taken from real solves."""

from dataclasses import replace

from publisher.document.picture import GridStyle, Picture
from publisher.editions.selection import NumberedPuzzle
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.reach import open_fills
from publisher.logic.solver import as_puzzle, decide, walk

FEWEST_EMPTIES = 4  # with fewer there is nothing to look for


def exercise(puzzle: Puzzle, kind: TechniqueName | None) -> Puzzle | None:
    """A half-solved position of the puzzle in which this step is the easiest that applies.

    The first where the step applies in just one place is preferred.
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
    return with_givens(puzzle, chosen) if chosen else None


def with_givens(puzzle: Puzzle, grid: Grid) -> Puzzle | None:
    """The puzzle with the further givens of `grid`.

    None if it had signs and none is left.
    """
    grid = without_idle_signs(grid)
    if puzzle.signs and not grid.signs:
        return None
    return replace(as_puzzle(grid, puzzle.rules, decide(grid, puzzle.rules)), author=puzzle.author)


def without_idle_signs(grid: Grid) -> Grid:
    """A sign between two filled squares tells nothing."""
    open_signs = [sign for sign in grid.signs if EMPTY in (grid[square] for square in sign.squares)]
    return grid.with_signs(open_signs) if grid.signs else grid


def marked_answer(
    entry: NumberedPuzzle, cell: float, style: GridStyle, kind: TechniqueName | None
) -> Picture:
    """An answer. For an exercise, the squares that its step fills straight away are framed."""
    puzzle = entry.puzzle
    fills = sorted(open_fills(puzzle.grid, puzzle.rules, kind)) if kind else []
    picture = Picture.of_answer(puzzle, entry.number, cell, style)
    return replace(picture, marks={fill[:2]: "target" for fill in fills})
