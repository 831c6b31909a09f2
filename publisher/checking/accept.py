"""Puzzles from a file, fit to print."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from publisher.checking.folders import files_in
from publisher.checking.phrases import editor, squares
from publisher.checking.summary import UNREMARKABLE, kind_of
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.rules import UNSTATED, StatedRules
from publisher.logic.solver import as_puzzle, decide
from publisher.logic.spec import looks_like_id
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import Manuscript, ReadPuzzle, read_manuscript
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
    found = []
    for file in files_in([path]):
        manuscript = read_manuscript(file, reading)
        found += [NamedPuzzle(e.name, _accepted(file, e, stated)) for e in manuscript.entries]
        _warn_of_reading(file, manuscript)
    return found


def _warn_of_reading(path: Path, manuscript: Manuscript) -> None:
    """Once a file, however many of its puzzles were read from pictures or had text left out."""
    told = [str(note) for entry in manuscript.entries for note in entry.notes][:1]
    if any(entry.picture for entry in manuscript.entries):
        told.append("Puzzles were read from pictures.")
    if passed := [each for each in manuscript.unjudged if each.kind.name not in UNREMARKABLE]:
        told.append(f"Not used: {kind_of(passed[0], editor())}, {passed[0].place}.")
    if told:
        warn(f"{name_of(path)}: {' '.join(told)} To see what was read, run: bitpress check {path}")


def _accepted(path: Path, entry: ReadPuzzle, stated: StatedRules) -> Puzzle:
    where = f"{name_of(path)}, {entry.place}"
    if entry.grid is None:
        # Only `check` has the options that settle a reading.
        detour = " With such an option, bitpress check --fix FILE writes a plain copy to print."
        raise BitpressError(f"{where}: {entry.fault}{detour if ' --' in str(entry.fault) else ''}")
    if entry.picture and (doubtful := entry.picture.doubtful):
        raise BitpressError(
            f"{where}: The picture is not clear in {editor().say(squares(doubtful))}, so it "
            f"cannot be printed. For a copy to correct, run: bitpress check {path} --fix copy.txt"
        )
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
