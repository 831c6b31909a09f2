"""The puzzles in a file of any format, as they arrived."""

from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.rules import UNSTATED, Rules, StatedRules
from publisher.messages import Option
from publisher.reading.files.source import name_of, read_bytes, refuse_too_large
from publisher.reading.grids import answers
from publisher.reading.grids.recognise import Recognised
from publisher.reading.messages import A_FORM_THAT_WORKS, Remark
from publisher.reading.pictures.found import PictureGrid
from publisher.reading.pieces import NO_OPTIONS, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.unpack import grids_in


class ReadPuzzle(NamedTuple):
    """One puzzle of a manuscript. Without a `grid`, `fault` says why it cannot be read.

    `labels` are the texts that may claim a level, and `notes` tell how doubts were settled.
    `landmark` is the heading or the words before it, by which it can be found in a document.
    """

    place: str
    grid: Grid | None
    fault: Remark | None = None
    name: str | None = None
    labels: tuple[str, ...] = ()
    stated: StatedRules = UNSTATED
    id: str | None = None
    notes: tuple[Remark, ...] = ()
    answer: "ReadPuzzle | None" = None
    landmark: str | None = None
    picture: PictureGrid | None = None
    author: str | None = None

    @property
    def note(self) -> str | None:
        return " ".join(self.notes) or None

    def rules(self, asked: StatedRules = UNSTATED) -> Rules:
        """What the user asks for, or else what the file states, or else the usual rules."""
        return asked.over(self.stated).resolved(signs=bool(self.grid and self.grid.signs))


class Manuscript(NamedTuple):
    entries: list[ReadPuzzle]
    unjudged: list[Unjudged]


def read_manuscript(
    path: Path, options: ReadOptions = NO_OPTIONS, key: Path | None = None
) -> Manuscript:
    """Every puzzle in a file, in order. `key` is a second file, which holds the answers."""
    data, second = read_bytes(path), (read_bytes(key), name_of(key)) if key else None
    return manuscript_from(data, name_of(path), options, second)


def every_grid(path: Path, options: ReadOptions = NO_OPTIONS) -> list[ReadPuzzle]:
    """Puzzles and answers alike, with none paired to another."""
    return list(map(_entry, _recognised(read_bytes(path), name_of(path), options).grids))


def manuscript_from(
    data: bytes, name: str, options: ReadOptions = NO_OPTIONS, key: tuple[bytes, str] | None = None
) -> Manuscript:
    """Every puzzle in a file's bytes. `key` is the bytes and the name of a file of answers."""
    refuse_too_large(data, name)
    if key:
        refuse_too_large(*key)
    grids, unjudged = _recognised(data, name, options)
    puzzles, left_over = answers.pair(grids)
    if not puzzles:
        raise BitpressError(
            f"{name}: It holds answers and no puzzles. Check the file of puzzles, "
            "and name this one with ",
            Option("answers"),
            ".",
        )
    if key:
        grids, more = _recognised(*key, options)
        key_name = Path(key[1]).name
        puzzles, spare = answers.pair_across(puzzles, _answers_in(grids, key_name))
        if not any(puzzle.answer for puzzle in puzzles):
            raise BitpressError(
                f"{key[1]}: None of its grids answers a puzzle in {name}. Check the name."
            )
        unjudged += [each._replace(place=f"{key_name}, {each.place}") for each in more]
        left_over += spare
    unjudged += [Unjudged(Skipped.ANSWER, answer.place, answer.name) for answer in left_over]
    return Manuscript(list(map(_entry, puzzles)), unjudged)


def _recognised(data: bytes, name: str, options: ReadOptions) -> Recognised:
    try:
        found = grids_in(data, name, options)
    except BitpressError as error:
        raise BitpressError(f"{name}: ", error) from error
    if not found.grids:
        raise BitpressError(f"{name}: ", _why_none(found.unjudged))
    return found


def _answers_in(grids: list[RawGrid], name: str) -> list[RawGrid]:
    """A file of answers may repeat the puzzles."""
    return [
        grid._replace(place=f"{name}, {grid.place}")
        for grid in (grid.answer or grid for grid in grids)
        if grid.fault or answers.is_mostly_filled(grid)
    ]


def _why_none(unjudged: list[Unjudged]) -> str:
    kinds = {each.kind for each in unjudged}
    if told := next((each for each in unjudged if each.reason), None):
        is_all = len(unjudged) == 1 and told.place in ("", "picture 1")
        return ("" if is_all else f"No puzzle was found. At {told.place}: ") + (told.reason or "")
    if kinds & {Skipped.HIDDEN_SHEET, Skipped.HIDDEN_GRID}:
        return "It shows no puzzle, though it has hidden parts. Show them, and save it again."
    if Skipped.PICTURE in kinds:
        return (
            "No grid was found in its text or pictures. A picture must show the whole grid with "
            "its lines. Ask for a clearer one, or type the grid as rows of 0, 1 and dots."
        )
    if kinds & {Skipped.EMPTY, Skipped.DIAGRAM}:
        return "It holds no puzzle, only empty grids or diagrams. Check that it is the right file."
    return f"No grid was found in it. {A_FORM_THAT_WORKS}"


def _entry(raw: RawGrid) -> ReadPuzzle:
    grid, fault = None, raw.fault
    if not fault:
        try:
            grid = Grid(*raw.shape, raw.cells).with_signs(raw.signs)
        except BitpressError as error:
            fault = Remark(error.message, "unclear-signs")
    return ReadPuzzle(
        raw.place,
        grid,
        fault if fault is None or isinstance(fault, Remark) else Remark(fault),
        raw.name,
        raw.labels,
        raw.stated,
        raw.id,
        raw.notes,
        raw.answer and _entry(raw.answer._replace(signs=())),
        raw.landmark,
        raw.picture,
        raw.author,
    )
