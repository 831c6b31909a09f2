"""From what is seen to pieces: the grids, and the words around them."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from publisher.reading.files.source import NothingToRead
from publisher.reading.grids import csv_file, looks, nested, pictured, records, sheet, table, text
from publisher.reading.grids.recognise import recognise
from publisher.reading.pieces import Piece, ReadOptions, has_fault
from publisher.reading.seen import (
    Attachment,
    JsonFile,
    Passage,
    PictureFile,
    PlainText,
    PrintedFile,
    Seen,
    Sheet,
    Table,
)

OPENING = 500_000  # characters of a long text that are searched, to refuse a wrong file quickly


def pieces_in(seen: Iterable[Seen], options: ReadOptions) -> Iterator[Piece]:
    for part in seen:
        if isinstance(part, PlainText):
            yield from _in_text(part, options)
        elif isinstance(part, Passage):
            yield from text.read(part, options)
        elif isinstance(part, Table):
            yield from _in_table(part, options) or pieces_in(_laid_out(part), options)
        elif isinstance(part, Sheet):
            yield from sheet.read(part, options)
        elif isinstance(part, PrintedFile):
            from publisher.reading.grids import pages  # here, so that `solve` starts quickly

            with closing(part.pages):
                pieces = pages.read(part.pages, options)
            yield from pieces
        elif isinstance(part, JsonFile):
            yield from nested.read(part, options)
        elif isinstance(part, PictureFile):
            yield from pictured.read(part)
        elif not isinstance(part, Attachment):
            yield part


def _in_text(file: PlainText, options: ReadOptions) -> Iterable[Piece]:
    if len(file.text) > 4 * OPENING:
        opening = file._replace(text=file.text[:OPENING].rpartition("\n")[0])
        if not recognise(_in_text(opening, options), options).grids:
            raise NothingToRead(
                f"No grid was found in its first {OPENING:,} characters. Check that it is the "
                "right file, or cut what stands before the first grid."
            )
    if file.has_fields or csv_file.has_header(file.text):
        return csv_file.read(file.text, options)
    return text.read(text.passage(file.text), options)


def _in_table(seen: Table, options: ReadOptions) -> list[Piece]:
    shown, down, _ = looks.without_hidden_lines(seen.cells)
    place, rows = shown.name, shown.rows
    parts = seen.inside
    if not rows or any(isinstance(part, Table) for part in parts):
        return []
    if not looks.shows_something(rows):
        if any(isinstance(part, PictureFile) for part in parts):
            return []
        return [table.empty(rows, place, is_puzzle=len(rows) == len(rows[0]) >= 4)]
    found = records.in_table(rows, lambda r: f"{place}, row {down[r] + 1}", options)
    found = found or table.read(rows, place, lambda r: f"row {r + 1}", options)
    notes = looks.hidden_lines(shown, range(len(seen.cells.rows)), range(len(seen.cells.rows[0])))
    if found and not has_fault(found):
        found += pieces_in((part for part in parts if isinstance(part, PictureFile)), options)
    return looks.with_notes(found, notes)


def _laid_out(seen: Table) -> Iterator[Seen]:
    """The contents of a table that lays out a page. A row of headings may stand above its grids.

    | Puzzle 1 | Puzzle 2 |
    | (grid)   | (grid)   |
    """
    above: list[list[Seen]] = []
    for cells in seen.contents():
        is_headings = len(cells) > 1 and all(
            len(cell) == 1 and isinstance(cell[0], Passage) and len(cell[0].lines) <= 2
            for cell in cells
        )
        if len(above) == len(cells) and not is_headings:
            cells, above = [head + cell for head, cell in zip(above, cells, strict=True)], []
        yield from (part for cell in (above if is_headings else above + cells) for part in cell)
        above = cells if is_headings else []
    yield from (part for cell in above for part in cell)
