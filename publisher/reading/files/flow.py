"""Documents of paragraphs and tables. Word, OpenDocument and HTML are each read into one flow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from itertools import chain, count
from typing import NamedTuple

from publisher.reading.files.sheet_cells import MERGED, refuse_too_many_cells
from publisher.reading.files.visible import cell_text, line_text, settled
from publisher.reading.seen import (
    PLAIN,
    Attachment,
    Look,
    Passage,
    PictureFile,
    Seen,
    Sheet,
    Span,
    Table,
)

BLOCK_LINES = 4  # a paragraph of so many lines stands apart from the next


class Marker(Enum):
    PARAGRAPH_END = auto()
    BLOCK_EDGE = auto()  # in HTML: it ends a paragraph only if one has begun
    DRAWING = auto()  # a shape without text


@dataclass(frozen=True)
class FlowCell:
    """Cells that are alike may be one object, so that their text is worked out once."""

    content: Sequence[FlowPart] = ()
    look: Look = PLAIN

    @cached_property
    def is_text(self) -> bool:
        return all(isinstance(part, Span | Marker) for part in self.content)

    @cached_property
    def text(self) -> str:
        spans: list[Span] = []
        look = self.look
        for part in _paragraphs(self.content):
            if isinstance(part, list):
                spans += (span for line in part for span in (*line, Span("\n")))
            elif part is Marker.DRAWING or isinstance(part, PictureFile):
                look = look._replace(unknown="picture")
        return cell_text(spans, look)


class FlowTable(NamedTuple):
    """None stands for a cell that is merged with an earlier one."""

    rows: list[list[FlowCell | None]]
    hidden_rows: Set[int] = frozenset()
    hidden_columns: Set[int] = frozenset()


FlowPart = Span | Marker | FlowTable | PictureFile | Attachment


def seen_in(flow: Iterable[FlowPart]) -> list[Seen]:
    """Paragraphs, tables and pictures are numbered through the document. Attachments come last."""
    numbering = _Numbering()
    return [*numbering.blocks(flow), *numbering.attachments]


def text_of(cell: FlowCell | None) -> str:
    return MERGED if cell is None else cell.text


class _Numbering:
    def __init__(self) -> None:
        self.paragraphs, self.tables, self.pictures = count(1), count(1), count(1)
        self.attachments: list[Attachment] = []

    def blocks(self, flow: Iterable[FlowPart], place: str | None = None) -> Iterator[Seen]:
        lines: list[tuple[str, list[Span]]] = []
        for part in _paragraphs(flow):
            if isinstance(part, list):
                here = place or f"paragraph {next(self.paragraphs)}"
                lines += ((here, line) for line in part)
                if len(part) >= BLOCK_LINES:
                    lines.append((here, []))
            elif isinstance(part, Attachment):
                self.attachments.append(part)
            elif isinstance(part, FlowTable | PictureFile):
                yield _passage(lines)
                lines = []
                if isinstance(part, FlowTable):
                    yield self._table(part)
                else:
                    yield part._replace(place=f"picture {next(self.pictures)}")
        yield _passage(lines)

    def _table(self, table: FlowTable) -> Table:
        place = f"table {next(self.tables)}"
        refuse_too_many_cells(sum(map(len, table.rows)))

        @cache
        def contents() -> list[list[list[Seen]]]:
            return [
                [list(self.blocks(cell.content, f"{place}, row {r + 1}")) for cell in row if cell]
                for r, row in enumerate(table.rows)
                if r not in table.hidden_rows
            ]

        # What is inside is numbered now, in the document's order.
        is_text = all(cell is None or cell.is_text for row in table.rows for cell in row)
        held = () if is_text else (part for row in contents() for cell in row for part in cell)
        inside = [part for part in held if isinstance(part, Table | PictureFile)]
        rows = [list(map(text_of, row)) for row in table.rows]
        return Table(
            Sheet(place, rows, {}, table.hidden_rows, table.hidden_columns), inside, contents
        )


def _paragraphs(flow: Iterable[FlowPart]) -> Iterator[list[list[Span]] | FlowPart]:
    """Each paragraph as its lines, followed by whatever is anchored in it."""
    lines: list[list[Span]] = [[]]
    anchored: list[FlowPart] = []
    for part in chain(flow, [Marker.BLOCK_EDGE]):
        if isinstance(part, Span):
            first, *others = part.text.split("\n")
            lines[-1].append(Span(first, part.look))
            lines += ([Span(text, part.look)] for text in others)
        elif part is Marker.PARAGRAPH_END or part is Marker.BLOCK_EDGE:
            if part is Marker.BLOCK_EDGE and not any(text.strip(" ") for text, _ in lines[-1]):
                lines.pop()
            yield from [lines, *anchored] if lines else anchored
            lines, anchored = [[]], []
        else:
            anchored.append(part)


def _passage(stored: list[tuple[str, list[Span]]]) -> Passage:
    """A line that is wholly hidden or struck out closes up. Its spans go with the line before."""
    lines: list[str] = []
    places: list[str] = []
    spans: dict[int, list[Span]] = {}
    for place, line in stored:
        text = line_text(line)
        if text or not lines or not any(span.text for span in line):
            lines.append(text)
            places.append(place)
        if any(settled(look) != PLAIN for _, look in line):
            spans.setdefault(len(lines) - 1, []).extend(Span(t, settled(look)) for t, look in line)
    return Passage(lines, places.__getitem__, spans=spans)
