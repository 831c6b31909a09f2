"""CSV and TSV: a square in each field, or a puzzle in each row."""

from collections.abc import Iterable

from publisher.formats import cells, records
from publisher.formats.pieces import Hints, Piece
from publisher.formats.sheets import delimited


def is_table(text: str, suffix: str) -> bool:
    """By its name, or by a header that names a column of puzzles. Any other is read as text."""
    lines = [line for line in text[:100_000].splitlines() if line.strip()]
    if suffix in (".csv", ".tsv"):
        return 2 * sum(any(separator in line for separator in ",;\t") for line in lines) > len(
            lines
        )
    return (
        any(
            len(header) > 1
            and sum(records.meaning(name.strip(' "')) is not None for name in header) > 1
            for line in lines[:3]
            for header in (line[:1000].split(separator) for separator in ",;\t")
        )
        and not any("|" in line for line in lines[:3])
        and bool(records.in_table(delimited("\n".join(lines[:20])), str, Hints()))
    )


def read(text: str, hints: Hints) -> Iterable[Piece]:
    rows = delimited(text)

    def locate(row: int) -> str:
        return f"line {row + 1}"

    return records.in_table(rows, locate, hints) or cells.in_fields(rows, locate, hints)
