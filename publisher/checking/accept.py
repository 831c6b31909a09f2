"""Puzzles from a file, fit to print."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from publisher.checking.folders import files_in
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.rules import UNSTATED, StatedRules
from publisher.logic.solver import as_puzzle, decide
from publisher.logic.spec import looks_like_id
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import NO_OPTIONS, ReadOptions

_FAULTS = {
    "multiple": "has several solutions",
    "none": "has no solution",
    "undecided": "could not be proved unique in time",
}


class NamedPuzzle(NamedTuple):
    name: str | None
    puzzle: Puzzle


def printable_puzzles(
    path: Path, stated: StatedRules = UNSTATED, reading: ReadOptions = NO_OPTIONS
) -> list[NamedPuzzle]:
    """Every puzzle in the file, in its order. One that is unreadable or not unique is an error."""
    return [
        NamedPuzzle(entry.name, _accepted(file, entry, stated))
        for file in files_in([path])
        for entry in read_manuscript(file, reading).entries
    ]


def _accepted(path: Path, entry: ReadPuzzle, stated: StatedRules) -> Puzzle:
    where = f"{name_of(path)}, {entry.place}"
    if entry.grid is None:
        # Only `check` has the options that settle a reading.
        detour = " With such an option, bitpress check --fix FILE writes a plain copy to print."
        raise BitpressError(f"{where}: {entry.fault}{detour if ' --' in str(entry.fault) else ''}")
    if entry.grid.is_full:
        raise BitpressError(
            f"{where}: {entry.name or 'The grid'} has no empty square, so it cannot be printed as "
            "a puzzle. Take it out, or leave only its givens in it."
        )
    rules = entry.rules(stated)
    decision = decide(entry.grid, rules)
    if decision.verdict != "unique":
        raise BitpressError(
            f"{where}: {entry.name or 'The puzzle'} {_FAULTS[decision.verdict]}, so it cannot be "
            f"printed. To see how to mend it, run: bitpress check {path}"
        )
    if entry.answer and entry.answer.grid != decision.solutions[0]:
        warn(
            f"{where}: the author's answer is not this puzzle's solution, so ours is used. "
            f"To see where they differ, run: bitpress check {path}"
        )
    puzzle = as_puzzle(entry.grid, rules, decision)
    if entry.id and looks_like_id(entry.id):
        with suppress(BitpressError):  # an id ends up in a QR code, so it must lead to this grid
            made = puzzle_from_id(entry.id)
            if (made.rows, made.rules) == (puzzle.rows, puzzle.rules):
                return made
    return puzzle
