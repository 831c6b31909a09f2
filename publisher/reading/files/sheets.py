"""Spreadsheets as rows of text: xlsx, xls, ods, CSV and TSV."""

import csv
import io
from collections.abc import Iterator

from publisher.errors import BitpressError
from publisher.reading.files.source import OLD_OFFICE as OLD_OFFICE
from publisher.reading.files.source import members, opening
from publisher.reading.pieces import ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Seen
from publisher.reading.seen import Sheet as Sheet

MAX_CELLS = 5_000_000
SIDES = ("left", "top", "right", "bottom")


def read(data: bytes, options: ReadOptions) -> list[Seen]:
    pictures = [name for name in members(data) if name.startswith(("xl/media/", "Pictures/"))]
    return [*workbook(data), *(Unjudged(Skipped.PICTURE, name) for name in pictures)]


def delimited(text: str) -> list[list[str]]:
    """The fields of a CSV or TSV text, by the separator that most of its lines hold."""
    text = text.replace("\r\r\n", "\n")  # as some programs write on Windows
    first, _, rest = text.partition("\n")
    lines = text[:100_000].splitlines()
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    if first.startswith("sep=") and len(first.rstrip("\r")) == 5:  # as Excel reads and writes
        separator, text = first[4], "\n" + rest
    table = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in table]
    except csv.Error as error:
        raise BitpressError(f"Line {table.line_num}: {error}. Check its quotes.") from error


def workbook(data: bytes) -> list[Sheet]:
    with opening("a spreadsheet"):
        if data.startswith(OLD_OFFICE):
            return list(_xls(data))
        return list(_ods(data) if "content.xml" in members(data) else _xlsx(data))


def _xlsx(data: bytes) -> Iterator[Sheet]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        rows, borders, seen = [], {}, 0
        for r, cells in enumerate(sheet.iter_rows()):
            _refuse_past_limit(seen := seen + len(cells) + 1)
            rows.append([_text(cell.value) for cell in cells])
            for c, cell in enumerate(cells):
                if border := cell.border:
                    ruled = (s for s in SIDES if getattr(getattr(border, s), "style", None))
                    if sides := frozenset(ruled):
                        borders[r, c] = sides
        yield Sheet(sheet.title, _squared(rows), borders)


def _xls(data: bytes) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    styles = [
        frozenset(side for side in SIDES if getattr(style.border, f"{side}_line_style"))
        for style in book.xf_list
    ]
    for sheet in book.sheets():
        rows = [[_text(value) for value in sheet.row_values(r)] for r in range(sheet.nrows)]
        cells = ((r, c) for r, row in enumerate(rows) for c in range(len(row)))
        borders = {cell: sides for cell in cells if (sides := styles[sheet.cell_xf_index(*cell)])}
        yield Sheet(sheet.name, _squared(rows), borders)


def _ods(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    from publisher.reading.files.opendocument import survey

    surveyed = survey(data)
    for borders, extent in surveyed:
        _refuse_past_limit(extent + len(borders))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name, (borders, _) in zip(book.sheet_names, surveyed, strict=True):
        values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        yield Sheet(name, _squared([[_text(value) for value in row] for row in values]), borders)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()


def _squared(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    _refuse_past_limit(width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _refuse_past_limit(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BitpressError(
            f"A sheet spans more than the limit of {MAX_CELLS:,} cells. "
            "Copy the part that matters to a new file."
        )
