"""A table whose extent is known, from any format: is it a grid, and which part of it?"""

import re
from collections.abc import Sequence

from publisher.reading.grids import looks, signs
from publisher.reading.grids.headings import names_a_grid, tidy
from publisher.reading.grids.marks import known_marks, mark_of
from publisher.reading.messages import Remark
from publisher.reading.pieces import (
    CaptionLine,
    Locate,
    Piece,
    RawGrid,
    ReadOptions,
    Skipped,
    Unjudged,
)
from publisher.reading.seen import CellText, look_of

CellTexts = Sequence[Sequence[str]]

_MERGED = Remark("Merged cells were read as one square.", "merged")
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


def read(cells: CellTexts, place: str, locate: Locate | None, options: ReadOptions) -> list[Piece]:
    """The grid in a table, after any titles in its first rows. Nothing if it holds no grid."""
    squares, kept = without_merged(cells)
    top, bottom = _between_titles(squares)
    body = without_row_numbers(squares[top:bottom])
    if not _is_grid(body, options):
        return []
    outside = [row for row in (*squares[:top], *squares[bottom:]) if not numbers_columns(row)]
    captions = [CaptionLine(tidy(" ".join(row))) for row in outside]
    grid = as_grid(body, place, locate and (lambda row: locate(kept[row + top])))
    if any(len(squares[r]) < len(cells[kept[r]]) for r in range(top, bottom)):
        grid = grid.with_notes(_MERGED)
    return [*captions, grid]


def _between_titles(squares: CellTexts) -> tuple[int, int]:
    """The first row of squares, and the one after the last.

    | Puzzle 1      |
    | A | B | C | D |
    | 0 |   |   | 1 |   <- the first
    """
    top, bottom = 0, len(squares)
    while top < bottom and (_is_title(squares[top]) or numbers_columns(squares[top])):
        top += 1
    while top < bottom and (_is_title(squares[bottom - 1]) or numbers_columns(squares[bottom - 1])):
        bottom -= 1
    body = without_row_numbers(squares[top:bottom])
    if body and lacks_a_row(len(body[0]), len(body)):  # what looked like a title may be that row
        if top and _may_be_row(squares[top - 1], squares[top]):
            top -= 1
        elif bottom < len(squares) and _may_be_row(squares[bottom], squares[top]):
            bottom += 1
    return top, bottom


def _is_grid(body: CellTexts, options: ReadOptions) -> bool:
    """Whether it mostly holds marks. A narrow table must hold nothing else."""
    width = max(map(len, body), default=0)
    filled = [mark_of(cell) for row in body for cell in row if cell.strip()]
    if signs.between_squares(body) and 2 * filled.count(None) < len(filled):
        return True
    known = sum(mark in known_marks(options) for mark in filled)
    if width < 4:
        return width >= 2 and known == len(filled) and not _has_pictures(body)
    return 2 * known >= len(filled) or None not in filled or _is_grid_of_words(body)


def lacks_a_row(width: int, height: int) -> bool:
    """Whether one more row would give a far more usual shape."""
    return height + 1 == width or (width % 2 == 0 and height % 2 == 1)


def _may_be_row(title: Sequence[str], row: Sequence[str]) -> bool:
    filled = list(filter(None, title))
    return len(title) == len(row) and len(filled) == 1 and not names_a_grid(filled[0])


def empty(cells: CellTexts, place: str, is_puzzle: bool) -> Piece:
    """A table that shows nothing. With `is_puzzle`, it is one without givens."""
    hidden = {look_of(cell).left_out for row in cells for cell in row} - {None}
    if hidden - {"placeholder"}:
        return Unjudged(Skipped.HIDDEN_GRID, place)
    if is_puzzle and not hidden:
        return as_grid(without_merged(cells)[0], place)
    return Unjudged(Skipped.EMPTY, place)


def without_merged(cells: CellTexts) -> tuple[CellTexts, list[int]]:
    """Merged cells are one square. Also gives the row in which each row of squares starts."""
    rows = [[cell for cell in row if not look_of(cell).is_merged] for row in cells]
    kept = [r for r, row in enumerate(rows) if row or not cells[r]]
    return [rows[r] for r in kept], kept


def without_row_numbers(cells: CellTexts) -> CellTexts:
    if all(cells) and counts_up([row[0] for row in cells]):
        cells = [row[1:] for row in cells]
    if all(cells) and counts_up([row[-1] for row in cells]):
        cells = [row[:-1] for row in cells]
    return cells


def as_grid(cells: CellTexts, place: str, locate: Locate | None = None) -> RawGrid:
    if (between := signs.between_squares(cells)) is not None:
        grid = of_squares([row[::2] for row in cells[::2]], place)
        return signs.added_to(grid, between)
    return of_squares(cells, place, locate)


def of_squares(cells: CellTexts, place: str, locate: Locate | None = None) -> RawGrid:
    marks = [[mark_of(cell) for cell in row] for row in cells]
    grid = RawGrid(place, ["".join(mark or "!" for mark in row) for row in marks], locate)
    for r, row in enumerate(marks):
        if None in row:
            c = row.index(None)
            text = (
                f"Square {c + 1} of {grid.row_place(r)} holds {cells[r][c][:20]!r}. "
                "Put one symbol in each square, or none."
            )
            fault = Remark(text, "bad-square", row=r + 1, column=c + 1, held=cells[r][c][:20])
            return grid._replace(fault=fault)
    has_looks = any(CellText in map(type, row) for row in cells)
    return looks.of_cells(grid, cells) if has_looks else grid


def _is_grid_of_words(cells: CellTexts) -> bool:
    """Square, with two or three short words for symbols. It is kept, so that it is reported."""
    words = {cell.lower() for row in cells for cell in row if cell}
    is_square = len(cells) >= 4 and set(map(len, cells)) == {len(cells)}
    return is_square and 2 <= len(words) <= 3 and max(map(len, words)) <= 8


def _has_pictures(cells: CellTexts) -> bool:
    return any(look_of(cell).unknown == "picture" for row in cells for cell in row)


def _is_title(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell.strip()]
    return (
        bool(filled)
        and all(len(cell) > 2 and mark_of(cell) is None for cell in filled)
        and any(re.search(r"[^\W\d_]{2}|\dx\d", cell) for cell in filled)
    )
