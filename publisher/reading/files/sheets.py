"""Sheets that were saved as text: CSV and TSV."""

import csv
import io

from publisher.errors import BitpressError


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
