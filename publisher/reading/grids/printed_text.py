"""The lines of text on printed pages, which run on from one page to the next."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from publisher.reading.grids import records, text
from publisher.reading.grids.arrange import BETWEEN_PHRASES
from publisher.reading.grids.headings import is_numbered
from publisher.reading.grids.line_kinds import LineKind, kind_of, marks_of
from publisher.reading.grids.marks import is_sound
from publisher.reading.grids.page_ends import are_one_grid
from publisher.reading.pieces import CaptionLine, Piece, ReadOptions
from publisher.reading.seen import Passage, Span


def read(parts: Iterable[Piece | Passage], options: ReadOptions) -> list[Piece]:
    pieces: list[Piece] = []
    for is_text, group in groupby(parts, lambda part: isinstance(part, Passage)):
        run = list(group)
        if is_text:
            whole = _joined([part for part in run if isinstance(part, Passage)], options)
            pieces += _as_list(whole, options) or text.read(whole, options)
        else:
            pieces += text.read_all(run, options)
    return pieces


def _joined(passages: list[Passage], options: ReadOptions) -> Passage:
    lines: list[str] = []
    places: list[str] = []
    spans: dict[int, Sequence[Span]] = {}
    for passage in passages:
        if lines and not _runs_on(lines, passage.lines, options):
            lines.append("")
            places.append(places[-1])
        spans |= {len(lines) + n: own for n, own in passage.spans.items()}
        lines += passage.lines
        places += map(passage.locate, range(len(passage.lines)))
    return Passage(lines, places.__getitem__, False, spans)


def is_index(passage: Piece | Passage, options: ReadOptions) -> bool:
    """Whether it is a contents page, whose last name must not head the next page's grid."""
    if not isinstance(passage, Passage) or sum(map(is_numbered, passage.lines)) < 3:
        return False
    return all(isinstance(piece, CaptionLine) for piece in text.read(passage, options))


def _runs_on(above: Sequence[str], below: Sequence[str], options: ReadOptions) -> bool:
    """A page's end hides an empty line, so one may have stood between two typed grids."""
    upper, lower = list(_rows(reversed(above), options))[::-1], list(_rows(below, options))
    if not (upper and lower):
        return True
    if (width := len(upper[-1])) != len(lower[0]):  # by a typing error, or by signs
        return abs(len(lower[0]) - width) < 2 or not {"x", "×"}.isdisjoint(upper[-1] + lower[0])
    sound = [len(rows) >= 4 and is_sound(rows, options) for rows in (upper, lower, upper + lower)]
    return are_one_grid(width, len(upper), len(lower), sound)


def _rows(lines: Iterable[str], options: ReadOptions) -> Iterator[str]:
    rows = takewhile(lambda line: kind_of(line, options) is LineKind.ROW, lines)
    return ("".join(marks_of(row)) for row in rows)


def _as_list(passage: Passage, options: ReadOptions) -> list[Piece]:
    """A table without borders, if it has a header and something in every field.

    Name       Level    Rows
    Puzzle 1   easy     .1.0/..0./.0../11.0
    """
    rows = [line.split(BETWEEN_PHRASES) if line else [] for line in passage.lines]
    top = next((n for n, row in enumerate(rows[:20]) if "grid" in map(records.meaning, row)), None)
    if top is None or len(rows[top]) < 2 or {*map(len, rows[top:])} - {0, len(rows[top])}:
        return []
    return records.in_table(rows, passage.locate, options)
