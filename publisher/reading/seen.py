"""What the author sees in a file. Every file reader gives these, and knows nothing of puzzles."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple, Self

from publisher.reading.pieces import Locate, Piece, RawGrid

Cell = tuple[int, int]  # row and column, from 0
PagePoint = tuple[float, float]  # across and down, in points
Edges = tuple[float, float, float, float]  # left, top, right and bottom, in points
Colour = tuple[int, int, int]  # red, green and blue, to 255
LeftOut = Literal["hidden-text", "struck-out", "invisible-text", "placeholder", "covered-text"]


class Look(NamedTuple):
    """How some text or a cell looks. With no `colour`, the text shows on any `fill`.

    `left_out` says why stored text does not count. `unknown` is something in a cell that keeps us
    from knowing what it shows. A cell that `is_merged` is part of one above it or to its left.
    """

    bold: bool = False
    colour: Colour | None = None
    fill: Colour | None = None
    left_out: LeftOut | None = None
    unknown: Literal["formula", "condition", "picture", "line"] | None = None
    is_merged: bool = False


PLAIN = Look()


class Span(NamedTuple):
    text: str
    look: Look = PLAIN


class CellText(str):
    """The visible text of a cell that does not look plain."""

    look: Look

    def __new__(cls, text: str, look: Look = PLAIN) -> Self:
        cell = super().__new__(cls, text)
        cell.look = look
        return cell


def look_of(cell: str) -> Look:
    return cell.look if isinstance(cell, CellText) else PLAIN


class PlainText(NamedTuple):
    """A whole text file. With `has_fields`, it is CSV or TSV."""

    text: str
    has_fields: bool = False


class Passage(NamedTuple):
    """Lines of visible text, and the `spans` of those that do not look plain.

    On a printed page, a bare number does not state a grid's size.
    """

    lines: Sequence[str]
    locate: Locate
    states_size: bool = True
    spans: Mapping[int, Sequence[Span]] = {}


class PictureFile(NamedTuple):
    """`data` is empty for a picture that is only linked, or that cannot be taken out."""

    place: str
    data: bytes


class Sheet(NamedTuple):
    """`rows` start at A1, hidden ones too. `borders` names the ruled sides of each cell."""

    name: str
    rows: list[list[str]]
    borders: Mapping[Cell, frozenset[str]] = {}
    hidden_rows: Set[int] = frozenset()
    hidden_columns: Set[int] = frozenset()
    hidden: bool = False
    pictures: Sequence[tuple[Cell, PictureFile]] = ()


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


class Table(NamedTuple):
    """A document's table: its cells, named by its place, and the tables and pictures `inside`.

    `contents` gives all that each cell holds, which is needed only if it is no grid.
    """

    cells: Sheet
    inside: Sequence[Table | PictureFile]
    contents: Callable[[], list[list[list[Seen]]]]


class Glyph(NamedTuple):
    """A character on a page. `turns` counts the quarter turns that set it upright."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    turns: int = 0
    tag: str = ""
    look: Look = PLAIN


class Graphic(NamedTuple):
    """An outline on a page with its straight lines, or an `image`, known by its checksum."""

    left: float
    top: float
    right: float
    bottom: float
    lines: Sequence[tuple[PagePoint, PagePoint]] = ()
    fill: Colour | None = None
    is_stroked: bool = False
    image: int | None = None
    turns: int = 0
    tag: str = ""
    resolution: float = 0  # of an image, in pixels a point

    @property
    def size(self) -> PagePoint:
        return self.right - self.left, self.bottom - self.top


class PrintedPage(NamedTuple):
    """`render` gives a Pillow image of a part, at some pixels a point, until the next page."""

    place: str
    edges: Edges
    glyphs: list[Glyph]
    graphics: list[Graphic]
    render: Callable[[Edges, float], Any]


class PrintedFile(NamedTuple):
    """Close `pages` when done: it holds PDFium's lock."""

    pages: Generator[PrintedPage, None, None]


class JsonFile(NamedTuple):
    """Values with their places. In JSON Lines, a line that is broken is a grid with a fault."""

    values: Iterable[tuple[Any, str] | RawGrid]
    characters: int
    is_lines: bool = False


class Attachment(NamedTuple):
    """A file inside another. Without `data`, `fault` says why it cannot be unpacked."""

    name: str
    data: bytes
    fault: str | None = None


# A format that says which of its contents are puzzles, such as a ledger, gives pieces at once.
Seen = (
    PlainText | Passage | Sheet | Table | PictureFile | PrintedFile | JsonFile | Attachment | Piece
)
