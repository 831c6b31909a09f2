"""Excel 97-2003 workbooks."""

import io
import re
from itertools import pairwise
from typing import Any

import xlrd

from publisher.reading.files.sheet_cells import SIDES, formatted, refuse_too_many_cells, sheet_of
from publisher.reading.files.source import opening
from publisher.reading.files.visible import BLACK, blend, cell_text
from publisher.reading.seen import Colour, Look, PictureFile, Seen, Sheet


def read(data: bytes) -> list[Seen]:
    with opening("a spreadsheet"):
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        sheets = [_sheet(book, sheet) for sheet in book.sheets()]
    # xlrd cannot take pictures out, so they are only counted.
    pictures = enumerate(re.findall(rb"\x89PNG\r\n|\xff\xd8\xff\xe0..JFIF", data, re.S), 1)
    return [*sheets, *(PictureFile(f"picture {n}", b"") for n, _ in pictures)]


def _look(book: Any, font_index: int, fill: Colour | None) -> Look:
    font = book.font_list[font_index]
    colour = book.colour_map.get(font.colour_index) or BLACK
    return Look(font.weight >= 600, colour, fill, "struck-out" if font.struck_out else None)


def _fill(book: Any, background: Any) -> Colour | None:
    if not background.fill_pattern:
        return None
    ink = book.colour_map.get(background.pattern_colour_index) or BLACK
    share = 1 if background.fill_pattern == 1 else 0.4  # any other pattern lets the paper through
    return blend(ink, share)


def _sheet(book: Any, sheet: Any) -> Sheet:
    refuse_too_many_cells(sheet.nrows * sheet.ncols)
    cells, borders = {}, {}
    for r in range(sheet.nrows):
        for c, cell in enumerate(sheet.row(r)):
            style = book.xf_list[cell.xf_index]
            cells[r, c] = _text(book, sheet, cell, sheet.rich_text_runlist_map.get((r, c), []))
            if sides := {side for side in SIDES if getattr(style.border, f"{side}_line_style")}:
                borders[r, c] = frozenset(sides)
    merged = [(range(*each[:2]), range(*each[2:])) for each in sheet.merged_cells]
    return sheet_of(sheet.name, cells, borders, merged)._replace(
        hidden_rows={r for r, row in sheet.rowinfo_map.items() if row.hidden or not row.height},
        hidden_columns={
            c for c, each in sheet.colinfo_map.items() if each.hidden or not each.width
        },
        hidden=bool(sheet.visibility),
    )


def _text(book: Any, sheet: Any, cell: Any, runs: list[tuple[int, int]]) -> str:
    """`runs` say where in the text each other font starts."""
    style, value = book.xf_list[cell.xf_index], cell.value
    look = _look(book, style.font_index, _fill(book, style.background))
    code = getattr(book.format_map.get(style.format_key), "format_str", None) or "General"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code.get(value, "#N/A")
    # Excel saves every result. xlwt, which leaves no user's name, saves an empty text instead.
    if cell.ctype == xlrd.XL_CELL_TEXT and not value and not book.user_name.strip():
        look = look._replace(unknown="formula")
    if not runs:
        return cell_text([formatted(value, code, look, bool(sheet.show_zero_values))], look)
    spans = (
        formatted(value[start:end], code, _look(book, font, look.fill))
        for (start, font), (end, _) in pairwise([(0, style.font_index), *runs, (len(value), 0)])
    )
    return cell_text(spans, look)
