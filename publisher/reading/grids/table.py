"""A table whose extent is known, from any format: is it a grid, and which part of it?"""

import re
from collections.abc import Sequence

from publisher.reading.grids.headings import tidy
from publisher.reading.grids.marks import known_marks, mark_of
from publisher.reading.pieces import Caption, Locate, Piece, RawGrid, ReadOptions

Texts = Sequence[Sequence[str]]

_LABEL = re.compile(r"(?:(?:row|col|column|[rc])\.? ?)?(\d{1,2})[.:)]?|([a-z])[.:)]?", re.I | re.A)


def ordinal(label: str) -> int | None:
    """What a row's or column's label counts: 3 for "3", "r3" or "C"."""
    found = _LABEL.fullmatch(label.strip(" *"))
    if not found:
        return None
    return int(found[1]) if found[1] else ord(found[2].lower()) - ord("a") + 1


def counts_up(labels: Sequence[str]) -> bool:
    """Whether these number the lines of a grid. No grid's squares reach 3."""
    first = ordinal(labels[0]) if len(labels) >= 3 else None
    if first not in (0, 1) or first + len(labels) <= 3:
        return False
    return all(ordinal(label) in (n, n % 10) for n, label in enumerate(labels, first))


def numbers_columns(cells: Sequence[str]) -> bool:
    """Whether a row holds the numbers of the columns, with anything in its corners."""
    filled = [cell for cell in cells if cell.strip()]
    return counts_up(filled) or counts_up(filled[1:])


def read(cells: Texts, place: str, locate: Locate | None, options: ReadOptions) -> list[Piece]:
    """The grid in a table, after any titles in its first rows. Nothing if it holds no grid."""
    top, bottom = 0, len(cells)
    while top < bottom and (_is_title(cells[top]) or numbers_columns(cells[top])):
        top += 1
    while top < bottom and (_is_title(cells[bottom - 1]) or numbers_columns(cells[bottom - 1])):
        bottom -= 1
    body = without_row_numbers(cells[top:bottom])
    filled = [mark_of(cell) for row in body for cell in row if cell.strip()]
    known = sum(mark in known_marks(options) for mark in filled)
    single = sum(mark is not None for mark in filled)
    if not body or max(map(len, body)) < 2 or 2 * known < len(filled) > single:
        return []
    if max(map(len, body)) < 4 and known < len(filled):
        return []
    outside = [row for row in (*cells[:top], *cells[bottom:]) if not numbers_columns(row)]
    captions = [Caption(tidy(" ".join(row))) for row in outside]
    return [*captions, as_grid(body, place, locate and (lambda row: locate(row + top)))]


def without_row_numbers(cells: Texts) -> Texts:
    if all(cells) and counts_up([row[0] for row in cells]):
        cells = [row[1:] for row in cells]
    if all(cells) and counts_up([row[-1] for row in cells]):
        cells = [row[:-1] for row in cells]
    return cells


def as_grid(cells: Texts, place: str, locate: Locate | None = None) -> RawGrid:
    marks = [[mark_of(cell) for cell in row] for row in cells]
    grid = RawGrid(place, ["".join(mark or "!" for mark in row) for row in marks], locate)
    for r, row in enumerate(marks):
        if None in row:
            c = row.index(None)
            return grid._replace(
                fault=f"Square {c + 1} of {grid.row_place(r)} holds {cells[r][c][:20]!r}. "
                "Put one symbol in each square, or none."
            )
    return grid


def _is_title(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell.strip()]
    return (
        bool(filled)
        and all(len(cell) > 2 and mark_of(cell) is None for cell in filled)
        and any(re.search(r"[^\W\d_]{2}|\dx\d", cell) for cell in filled)
    )
