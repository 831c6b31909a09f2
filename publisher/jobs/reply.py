"""Answering a reader who says that a printed puzzle is wrong."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from publisher.checking.attempt import Attempt, AttemptOutcome, compared, fullest, is_attempt_at
from publisher.checking.own_files import is_same_kind, marked_pdf
from publisher.checking.phrases import editor, squares
from publisher.document.style import HouseStyle
from publisher.editions.report.letter import letter
from publisher.errors import BitpressError
from publisher.jobs.save import replaced_file, save
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import every_grid
from publisher.reading.pieces import NO_OPTIONS, ReadOptions

_TYPE_IT = "Type the reader's grid into a text file, as rows of 0, 1 and dots."
_TOLD = {
    "miscopied": "The reader copied the puzzle wrongly",
    "astray": "The reader went astray",
    "unfinished": "The reader's grid is right so far, and can be finished",
    "right": "The reader's grid is the solution",
    "other-puzzle": "The reader's grid is not this puzzle. Check the puzzle's number",
}


class Reply(NamedTuple):
    """`told` is the outcome in a line, for the desk."""

    outcome: AttemptOutcome
    told: str
    pdf: bytes


def reply_to(
    puzzle: Puzzle,
    number: int,
    reader: Path,
    style: HouseStyle,
    *,
    title: str = "",
    day: date | None = None,
    paper: str = "a4",
    reading: ReadOptions = NO_OPTIONS,
) -> Reply:
    """`reader` is the reader's file. `title` and `day` say where the puzzle appeared."""
    attempt = compared(puzzle, _grid_in(reader, puzzle, reading))
    document = letter(puzzle, number, attempt, style, title, day, paper)
    return Reply(attempt.outcome, _told(attempt), marked_pdf(document, "letter"))


def save_reply(reply: Reply, path: Path, inputs: Iterable[Path], force: bool = False) -> None:
    earlier = replaced_file(path, reply.pdf, partial(is_same_kind, reply.pdf), keep=False)
    save({path: reply.pdf}, [earlier], inputs, force)


def _grid_in(reader: Path, puzzle: Puzzle, reading: ReadOptions) -> Grid:
    """A reader may send several grids, such as the puzzle and then their work on it."""
    entries = every_grid(reader, reading)
    entries += [entry.answer for entry in entries if entry.answer]
    for entry in entries:  # a letter must never blame the reader for our own misreading
        where = f"{name_of(reader)}, {entry.place}: "
        if entry.fault:
            raise BitpressError(where, entry.fault)
        if entry.picture and entry.picture.doubtful:
            raise BitpressError(
                f"{where}The picture is not clear in "
                f"{editor().say(squares(entry.picture.doubtful))}. {_TYPE_IT}"
            )
    grids = [entry.grid for entry in entries if entry.grid]
    grid = fullest([grid for grid in grids if is_attempt_at(puzzle, grid)] or grids)
    if grid.cells == puzzle.grid.cells and any(entry.picture for entry in entries):
        raise BitpressError(
            f"{name_of(reader)}: Only the printed givens were read, and no handwriting. {_TYPE_IT}"
        )
    return grid


def _told(attempt: Attempt) -> str:
    where = f" in {editor().say(squares(attempt.squares))}" if attempt.squares else ""
    return f"{_TOLD[attempt.outcome]}{where}."
