"""Text with a separator between its fields: CSV, TSV, and rows that were typed that way."""

import csv
import io
from collections.abc import Sequence

from publisher.errors import BitpressError

SEPARATORS = "\t;,"  # the likeliest first: a comma may also stand inside a field
SAMPLE = 100_000  # characters that are looked at


def separator_of(lines: Sequence[str], among: str = SEPARATORS, fewest: int = 1) -> str | None:
    """The separator that most lines hold at least `fewest` times, or None if no line holds one."""
    counts = {mark: sum(line.count(mark) >= fewest for line in lines) for mark in among}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def is_separated(lines: Sequence[str], among: str = SEPARATORS) -> bool:
    """Whether more than half of the lines hold a separator."""
    return 2 * sum(any(mark in line for mark in among) for line in lines) > len(lines)


def opening_lines(text: str) -> list[str]:
    return [line for line in text[:SAMPLE].splitlines() if line.strip()]


def fields(text: str) -> list[list[str]]:
    text = text.replace("\r\r\n", "\n")  # as some programs write on Windows
    first, _, rest = text.partition("\n")
    separator = separator_of(text[:SAMPLE].splitlines()) or "\t"
    if first.startswith("sep=") and len(first.rstrip("\r")) == 5:  # as Excel reads and writes
        separator, text = first[4], "\n" + rest
    table = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in table]
    except csv.Error as error:
        raise BitpressError(f"Line {table.line_num}: {error}. Check its quotes.") from error
