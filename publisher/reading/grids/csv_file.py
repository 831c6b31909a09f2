"""A CSV or TSV text: a square in each field, or a puzzle in each row."""

import re

from publisher.reading.files.delimited import SEPARATORS, fields, opening_lines
from publisher.reading.grids import cells, records, table, text
from publisher.reading.grids.marks import is_sound
from publisher.reading.pieces import NO_OPTIONS, Piece, ReadOptions


def has_header(content: str) -> bool:
    """Whether a text opens with a line such as `name,level,rows`, and puzzles under it."""
    lines = opening_lines(content)
    headers = (re.split(f"[{SEPARATORS}]", line[:1000]) for line in lines[:5])
    if not any(sum(bool(records.meaning(name)) for name in header) > 1 for header in headers):
        return False
    return bool(records.in_table(fields("\n".join(lines[:20])), str, NO_OPTIONS))


def read(content: str, options: ReadOptions) -> list[Piece]:
    rows = fields(content)
    kept = list(range(len(rows)))
    filled = [r for r in kept if len(rows[r]) > 1 or any(rows[r])]
    if len(rows) >= 6 and not any(rows[1::2]):  # an empty line may follow every row
        kept = kept[::2]
    elif _is_one_grid(rows, filled, options):
        kept = filled  # or stray into a square grid
    rows = [rows[r] for r in kept]

    def locate(row: int) -> str:
        return f"line {kept[min(row, len(kept) - 1)] + 1}"

    listed = records.in_table(rows, locate, options)
    return listed or text.read_all(cells.in_fields(rows, locate, options), options)


def _is_one_grid(rows: table.CellTexts, filled: list[int], options: ReadOptions) -> bool:
    """Whether these rows make a square, and not two wide grids such as a puzzle and its answer."""
    if {len(rows[r]) for r in filled} != {len(filled)}:
        return False
    half = len(filled) // 2
    is_halved = half >= 4 and filled[half] - filled[half - 1] > 1
    return not is_halved or is_sound(table.as_grid([rows[r] for r in filled], "").rows, options)
