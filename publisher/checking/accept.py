"""The puzzles in a file that are fit to print, and why the others are not."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from publisher.checking.folders import ReadFile, files_if_any, files_in
from publisher.checking.phrases import editor, run_check, squares
from publisher.checking.summary import UNREMARKABLE, kind_of
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.rules import UNSTATED, StatedRules
from publisher.logic.solver import as_puzzle, decide
from publisher.logic.spec import looks_like_id
from publisher.messages import Message, Option
from publisher.reading.files.source import STDIN, name_of
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import NO_OPTIONS, ReadOptions

_COPY = Option("fix", "copy.txt")
_FAULTS = {
    "multiple": "has several solutions",
    "none": "has no solution",
    "undecided": "could not be proved unique in time",
}


class NamedPuzzle(NamedTuple):
    name: str | None
    puzzle: Puzzle


class Submission(NamedTuple):
    """A sound `puzzle`, or the `fault` for which it is passed over.

    A file that cannot be read at all gives one submission, with no `place`.
    """

    file: Path
    place: str | None
    name: str | None = None
    author: str | None = None
    puzzle: Puzzle | None = None
    fault: Message | None = None

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [name_of(self.file), self.place]))


def submissions(
    path: Path, stated: StatedRules = UNSTATED, reading: ReadOptions = NO_OPTIONS
) -> list[Submission]:
    """Every puzzle in a file or a folder, in order. A faulty one does not stop the rest."""
    if path != STDIN and not path.exists():
        raise BitpressError(f"{path} does not exist. Check the name and the folder.")
    return [
        each for file in files_if_any([path]) for each in _submissions_in(file, stated, reading)
    ]


def printable_puzzles(
    path: Path, stated: StatedRules = UNSTATED, reading: ReadOptions = NO_OPTIONS
) -> list[NamedPuzzle]:
    """Every puzzle in a file or a folder, in order. The first faulty one is an error."""
    found = []
    for file in files_in([path]):
        for each in _submissions_in(file, stated, reading):
            if each.puzzle is None:
                raise BitpressError(f"{each.where}: " if each.place else "", each.fault)
            found.append(NamedPuzzle(each.name, each.puzzle))
    return found


def _submissions_in(path: Path, stated: StatedRules, reading: ReadOptions) -> Iterator[Submission]:
    file = ReadFile.of(name_of(path), partial(read_manuscript, path, reading))
    if file.error:
        yield Submission(path, None, fault=file.error)
    for entry in file.entries:
        read = Submission(path, entry.place, entry.name, entry.author)
        try:
            yield read._replace(puzzle=replace(_accepted(path, entry, stated), author=entry.author))
        except BitpressError as error:
            yield read._replace(fault=error.message)
    _warn_of_reading(path, file)


def _warn_of_reading(path: Path, manuscript: ReadFile) -> None:
    """One warning for a file in which puzzles were read from pictures, or text was left out."""
    told = [str(note) for entry in manuscript.entries for note in entry.notes][:1]
    if any(entry.picture for entry in manuscript.entries):
        told.append("Puzzles were read from pictures.")
    if passed := [each for each in manuscript.unjudged if each.kind.name not in UNREMARKABLE]:
        told.append(f"Not used: {kind_of(passed[0], editor())}, {passed[0].place}.")
    if told:
        warn(f"{name_of(path)}: {' '.join(told)}", run_check("To see what was read", path))


def _accepted(path: Path, entry: ReadPuzzle, stated: StatedRules) -> Puzzle:
    if entry.grid is None:
        # Only `check` has the options that settle a reading.
        detour = run_check("For a plain copy to print, with such an option", path, _COPY)
        fault = Message(entry.fault)
        raise BitpressError(fault, detour if any(fault.options()) else "")
    if entry.picture and (doubtful := entry.picture.doubtful):
        raise BitpressError(
            f"The picture is not clear in {editor().say(squares(doubtful))}, so it "
            "cannot be printed.",
            run_check("For a copy to correct", path, _COPY),
        )
    if entry.grid.is_full:
        raise BitpressError(
            f"{entry.name or 'The grid'} has no empty square, so it cannot be printed as "
            "a puzzle. Take it out, or leave only its givens in it."
        )
    rules = entry.rules(stated)
    decision = decide(entry.grid, rules)
    if decision.verdict != "unique":
        raise BitpressError(
            f"{entry.name or 'The puzzle'} {_FAULTS[decision.verdict]}, so it cannot be printed.",
            run_check("To see how to mend it", path),
        )
    answer = entry.answer and entry.answer.grid
    if entry.answer and not (answer and answer.cells == decision.solutions[0].cells):
        warn(
            f"{name_of(path)}, {entry.place}: the author's answer is not this puzzle's solution, "
            "so ours is used.",
            run_check("To see where they differ", path),
        )
    puzzle = as_puzzle(entry.grid, rules, decision)
    if entry.id and looks_like_id(entry.id):
        with suppress(BitpressError):  # an id ends up in a QR code, so it must lead to this grid
            made = puzzle_from_id(entry.id)
            if (made.grid, made.rules) == (puzzle.grid, puzzle.rules):
                return made
    return puzzle
