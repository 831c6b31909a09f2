"""The pieces of a manuscript, on their way from what is seen to puzzles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from publisher.logic.rules import UNSTATED, StatedRules
from publisher.reading.messages import Remark
from publisher.reading.pictures.found import PictureGrid

GridSize = tuple[int, int]  # width and height
Locate = Callable[[int], str]  # the place of a line or row, counted from 0


class ReadOptions(NamedTuple):
    """The user's settings for a file that can be read in several ways.

    `blank` marks an empty square, `marks` are the two for 0 and 1, `size` is that of a puzzle
    written on one line, and `cells` are ranges such as B2:G7 in a sheet without borders.
    """

    blank: str | None = None
    marks: str | None = None
    size: GridSize | None = None
    cells: tuple[str, ...] = ()
    encoding: str | None = None


NO_OPTIONS = ReadOptions()


class Givens(NamedTuple):
    """Which squares of a full grid are marked as its givens, row after row, and how."""

    marked: tuple[bool, ...]
    note: Remark


class RawGrid(NamedTuple):
    """Something that looks like a grid: one character a square, and a space for an empty cell.

    A single row is a whole puzzle on one line. `fault` says why it cannot be read, and `notes`
    how doubts were settled. The fields from `is_answer` on are what the file says of it.
    """

    place: str
    rows: list[str]
    locate: Locate | None = None
    fault: str | None = None
    notes: tuple[Remark, ...] = ()
    is_answer: bool | None = None
    answer: RawGrid | None = None
    name: str | None = None
    number: int | None = None
    labels: tuple[str, ...] = ()  # texts that may claim a level, the most telling first
    size: GridSize | None = None
    stated: StatedRules = UNSTATED
    id: str | None = None
    landmark: str | None = None
    givens: Givens | None = None
    picture: PictureGrid | None = None
    author: str | None = None
    signs: Sequence[Sequence[Any]] = ()  # as `Sign`s, and not yet checked against the rows
    is_settled: bool = False  # its rows are the whole grid, in 0, 1 and dots

    @property
    def cells(self) -> str:
        return "".join(self.rows)

    @property
    def shape(self) -> GridSize:
        return len(self.rows[0]) if self.rows else 0, len(self.rows)

    def with_notes(self, *notes: Remark) -> RawGrid:
        return self._replace(notes=self.notes + notes)

    def row_place(self, row: int) -> str:
        return self.locate(row) if self.locate else f"row {row + 1}"


class CaptionLine(NamedTuple):
    """A line of words. On a printed page, a bare number does not state a grid's size."""

    text: str
    states_size: bool = True
    author: str | None = None  # from a byline, which is cut from the text


class Skipped(Enum):
    """The kinds of thing that are not judged."""

    EMPTY = auto()
    DIAGRAM = auto()
    PICTURE = auto()  # one in which no grid was found
    ANSWER = auto()  # one without its puzzle
    PRINTED = auto()  # a PDF that is read from its manifest instead
    HIDDEN_SHEET = auto()
    HIDDEN_GRID = auto()
    ATTACHMENT = auto()  # one that holds no grid
    OTHER_GRID = auto()  # such as a sudoku


class Unjudged(NamedTuple):
    kind: Skipped
    place: str
    heading: str | None = None
    reason: str | None = None  # why a picture gave no puzzle


Piece = RawGrid | CaptionLine | Unjudged


def within(outer: str, inner: str) -> str:
    """A place such as "a.docx, table 2". Either part may be empty."""
    return ", ".join(filter(None, (outer, inner)))


def has_fault(pieces: list[Piece]) -> bool:
    return any(isinstance(piece, RawGrid) and piece.fault for piece in pieces)
