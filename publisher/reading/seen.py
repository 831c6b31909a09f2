"""What the author sees in a file. Every file reader gives these, and knows nothing of puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from publisher.reading.pieces import Locate, Piece

Cell = tuple[int, int]  # row and column, from 0
Point = tuple[float, float]  # across and down, in points


class PlainText(NamedTuple):
    """A whole text file. With `has_fields`, it is CSV or TSV."""

    text: str
    has_fields: bool = False


class Passage(NamedTuple):
    """Lines of running text. On a printed page, a bare number does not state a grid's size."""

    lines: Sequence[str]
    locate: Locate
    states_size: bool = True


class Sheet(NamedTuple):
    """`rows` start at A1 and are equally long. `borders` names the ruled sides of each cell."""

    name: str
    rows: list[list[str]]
    borders: Mapping[Cell, frozenset[str]] = {}


class Table(NamedTuple):
    """A table in a document: the text of its cells, and all that each cell holds."""

    place: str
    rows: list[list[str]]
    contents: list[list[list[Seen]]]


class Glyph(NamedTuple):
    """A character on a page. `turns` counts the quarter turns that set it upright."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    turns: int = 0
    tag: str = ""


class Graphic(NamedTuple):
    """A path or an image on a page, with its straight lines."""

    left: float
    top: float
    right: float
    bottom: float
    lines: Sequence[tuple[Point, Point]] = ()
    is_ink: bool = True
    is_image: bool = False
    tag: str = ""


class PrintedPage(NamedTuple):
    place: str
    glyphs: list[Glyph]
    graphics: list[Graphic]


class PrintedFile(NamedTuple):
    pages: Iterable[PrintedPage]


class JsonValue(NamedTuple):
    """A whole file has no `place`. A line of JSON Lines `must_hold_grid`."""

    value: Any
    place: str = ""
    must_hold_grid: bool = False


# A format that says which of its contents are puzzles, such as a ledger, gives pieces at once.
Seen = PlainText | Passage | Sheet | Table | PrintedFile | JsonValue | Piece
