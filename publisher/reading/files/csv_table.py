"""CSV and TSV: a square in each field, or a puzzle in each row."""

import re
from collections.abc import Iterable

from publisher.reading.files.sheets import delimited
from publisher.reading.grids import cells, records
from publisher.reading.pieces import NO_OPTIONS, Piece, ReadOptions

SEPARATOR = re.compile("[,;\t]")


def is_table(text: str, suffix: str) -> bool:
    """By its name, or by a header that names a column of puzzles. Any other is read as text."""
    lines = [line for line in text[:100_000].splitlines() if line.strip()]
    if suffix in (".csv", ".tsv"):
        return 2 * sum(bool(SEPARATOR.search(line)) for line in lines) > len(lines)
    headers = (SEPARATOR.split(line[:1000]) for line in lines[:5])
    if not any(sum(bool(records.meaning(name)) for name in header) > 1 for header in headers):
        return False
    return bool(records.in_table(delimited("\n".join(lines[:20])), str, NO_OPTIONS))


def read(text: str, hints: ReadOptions) -> Iterable[Piece]:
    rows = delimited(text)
    step = 1 if len(rows) < 6 or any(rows[1::2]) else 2  # an empty line may follow every row
    rows = rows[::step]

    def locate(row: int) -> str:
        return f"line {row * step + 1}"

    return records.in_table(rows, locate, hints) or cells.in_fields(rows, locate, hints)
