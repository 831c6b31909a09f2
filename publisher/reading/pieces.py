"""What a format's reader finds in a file, before anyone asks what it means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from publisher.logic.rules import Odd

Size = tuple[int, int]  # width and height
Locate = Callable[[int], str]  # the place of a line or row, counted from 0


class ReadOptions(NamedTuple):
    """The user's word, where a file can be read in two ways.

    `blank` marks an empty square, `marks` are the two for 0 and 1, `size` is that of a puzzle
    written on one line, and `cells` are ranges such as B2:G7 in a sheet without borders.
    """

    blank: str | None = None
    marks: str | None = None
    size: Size | None = None
    cells: tuple[str, ...] = ()
    encoding: str | None = None


NO_OPTIONS = ReadOptions()


@dataclass(slots=True)
class RawGrid:
    """Something that looks like a grid: one character a square, and a space for an empty cell.

    A drawing of one row is a whole puzzle on one line. `fault` says why it cannot be read, and
    `note` how a doubt was settled. The fields from `is_answer` on are what the file says of it.
    """

    place: str
    rows: list[str]
    locate: Locate | None = None
    fault: str | None = None
    note: str | None = None
    is_answer: bool | None = None
    answer: RawGrid | None = None
    name: str | None = None
    number: int | None = None
    labels: tuple[str, ...] = ()  # texts that may claim a level, the most telling first
    size: Size | None = None
    rule3: bool | None = None
    odd: Odd | None = None
    id: str | None = None

    def row_place(self, row: int) -> str:
        return self.locate(row) if self.locate else f"row {row + 1}"


class Caption(NamedTuple):
    """A line of words. On a printed page a number may be anything, so it `states_size` not."""

    text: str
    states_size: bool = True


class Passage(NamedTuple):
    """Lines of text inside another format, which may hold captions and typed grids."""

    lines: Sequence[str]
    locate: Locate
    states_size: bool = True


class Skipped(Enum):
    """What is counted and not judged: the words for one, and for several."""

    EMPTY = "empty grid", "empty grids"
    DIAGRAM = "teaching diagram or practice grid", "teaching diagrams and practice grids"
    PICTURE = "picture, which cannot be read", "pictures, which cannot be read"
    ANSWER = "answer without its puzzle", "answers without their puzzles"
    PRINTED = "PDF, read from its manifest instead", "PDFs, read from their manifests instead"


Piece = RawGrid | Caption | Passage | Skipped
