"""The puzzles in a file of any format, as they arrived."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.rules import UNSTATED, Odd, Rules, StatedRules
from publisher.reading.files.formats import NO_SCANS, read_file
from publisher.reading.files.source import name_of, naming, read_bytes, refuse_too_large
from publisher.reading.grids import answers
from publisher.reading.grids.find import pieces_in
from publisher.reading.grids.recognise import Recognised, recognise
from publisher.reading.messages import Message
from publisher.reading.pictures.found import PictureGrid
from publisher.reading.pieces import NO_OPTIONS, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Seen


class ReadPuzzle(NamedTuple):
    """One puzzle of a manuscript. Without a `grid`, `fault` says why it cannot be read.

    `labels` are the texts that may claim a level, and `notes` tell how doubts were settled.
    `landmark` is the heading or the words before it, by which it can be found in a document.
    """

    place: str
    grid: Grid | None
    fault: str | None = None
    name: str | None = None
    labels: tuple[str, ...] = ()
    stated: StatedRules = UNSTATED
    id: str | None = None
    notes: tuple[Message, ...] = ()
    answer: "ReadPuzzle | None" = None
    landmark: str | None = None
    picture: PictureGrid | None = None
    rule3: bool | None = None
    odd: Odd | None = None

    @property
    def note(self) -> str | None:
        return " ".join(self.notes) or None

    def rules(self, asked: StatedRules | bool | None = UNSTATED, odd: str | None = None) -> Rules:
        """What the user asks for, or else what the file states, or else the usual rules."""
        if not isinstance(asked, StatedRules):
            asked = StatedRules(asked, odd)  # type: ignore[arg-type]
        return asked.over(self.stated).over(StatedRules(self.rule3, self.odd)).resolved()


class Manuscript(NamedTuple):
    entries: list[ReadPuzzle]
    unjudged: list[Unjudged]

    @property
    def asides(self) -> Counter[Skipped]:
        return Counter(each.kind for each in self.unjudged)


def read_manuscript(
    path: Path, options: ReadOptions = NO_OPTIONS, key: Path | None = None
) -> Manuscript:
    """Every puzzle in a file, in order. `key` is a second file, which holds the answers."""
    data, second = read_bytes(path), (read_bytes(key), name_of(key)) if key else None
    return _manuscript(data, name_of(path), options, second)


def manuscript_from(
    data: bytes, name: str, options: ReadOptions = NO_OPTIONS, key: tuple[bytes, str] | None = None
) -> Manuscript:
    """The same from a file's bytes and its name, as `key` is too."""
    for file in filter(None, [(data, name), key]):
        refuse_too_large(*file)
    return _manuscript(data, name, options, key)


def read_pieces(seen: list[Seen], options: ReadOptions) -> list[ReadPuzzle]:
    return list(map(_entry, recognise(pieces_in(seen, options), options).grids))


def _manuscript(
    data: bytes, name: str, options: ReadOptions, key: tuple[bytes, str] | None
) -> Manuscript:
    grids, unjudged = _recognised(data, name, options)
    puzzles, left_over = answers.pair(grids)
    if not puzzles:
        raise BitpressError(
            f"{name}: It holds answers and no puzzles. Check the file of puzzles, "
            "and name this one with --answers."
        )
    if key:
        grids, more = _recognised(*key, options)
        puzzles, spare = answers.pair_across(puzzles, _answers_in(grids, Path(key[1]).name))
        if not any(puzzle.answer for puzzle in puzzles):
            raise BitpressError(
                f"{key[1]}: None of its grids answers a puzzle in {name}. Check the name."
            )
        unjudged, left_over = unjudged + more, left_over + spare
    unjudged += [Unjudged(Skipped.ANSWER, answer.place, answer.name) for answer in left_over]
    return Manuscript(list(map(_entry, puzzles)), unjudged)


def _recognised(data: bytes, name: str, options: ReadOptions) -> Recognised:
    with naming(name):
        found = recognise(pieces_in(read_file(data, name, options), options), options)
        if not found.grids:
            raise BitpressError(_why_none({each.kind for each in found.unjudged}))
    return found


def _answers_in(grids: list[RawGrid], name: str) -> list[RawGrid]:
    """A file of answers may repeat the puzzles."""
    return [
        grid._replace(place=f"{name}, {grid.place}")
        for grid in (grid.answer or grid for grid in grids)
        if grid.fault or 5 * "".join(grid.rows).count(EMPTY) < len("".join(grid.rows))
    ]


def _why_none(skipped: set[Skipped]) -> str:
    if Skipped.PICTURE in skipped:
        return f"It holds pictures, and no grid in real text. {NO_SCANS}"
    if skipped & {Skipped.EMPTY, Skipped.DIAGRAM}:
        return "It holds no puzzle, only empty grids or diagrams. Check that it is the right file."
    return "No grid was found in it. Write each row on a line of its own, in 0, 1 and dots."


def _entry(raw: RawGrid) -> ReadPuzzle:
    grid = None if raw.fault else Grid(*raw.shape, "".join(raw.rows))
    answer = raw.answer and _entry(raw.answer)
    stated = raw.stated.over(StatedRules(raw.rule3, raw.odd))
    return ReadPuzzle(
        raw.place, grid, raw.fault, raw.name, raw.labels, stated, raw.id, raw.notes, answer
    )
