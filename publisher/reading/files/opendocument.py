"""The borders in an ods file, which the library that reads its values leaves out."""

import io
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, fromstring

Borders = dict[tuple[int, int], frozenset[str]]

LONGEST_RUN = 64  # a style repeated further than this dresses the whole sheet, not a grid
MAX_BORDERS = 5_000_000

_OFFICE, _TABLE, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "style", "xsl-fo-compatible")
)


def survey(data: bytes) -> list[tuple[Borders, int]]:
    """For each sheet: the ruled sides of its cells, and how many cells its values span."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = [name for name in ("styles.xml", "content.xml") if name in archive.namelist()]
    parts = [fromstring(archive.read(name)) for name in names]
    styles: dict[str | None, frozenset[str]] = {}
    for style in (style for part in parts for style in part.iter(f"{_STYLE}style")):
        inherited = styles.get(style.get(f"{_STYLE}parent-style-name"), frozenset())
        styles[style.get(f"{_STYLE}name", "")] = _sides(style, inherited)
    return [_sheet(table, styles) for table in parts[-1].iter(f"{_TABLE}table")]


def _sides(style: Element, inherited: frozenset[str]) -> frozenset[str]:
    found = style.find(f"{_STYLE}table-cell-properties")
    said = {} if found is None else found.attrib
    lines = {
        side: said.get(f"{_FO}border-{side}", said.get(f"{_FO}border"))
        for side in ("left", "top", "right", "bottom")
    }
    return frozenset(
        side for side, line in lines.items() if (line != "none" if line else side in inherited)
    )


def _sheet(table: Element, styles: dict[str | None, frozenset[str]]) -> tuple[Borders, int]:
    defaults = {
        c: column.get(f"{_TABLE}default-cell-style-name")
        for column, span in _spans(table.iter(f"{_TABLE}table-column"), "columns")
        for c in span[:LONGEST_RUN]
    }
    borders: Borders = {}
    height = width = 0
    for row, rows in _spans(table.iter(f"{_TABLE}table-row"), "rows"):
        for cell, columns in _spans(iter(row), "columns"):
            if len(cell) or cell.get(f"{_OFFICE}value-type"):
                height, width = rows.stop, max(width, columns.stop)
            if len(rows) <= LONGEST_RUN and len(borders) <= MAX_BORDERS:
                own = cell.get(f"{_TABLE}style-name")
                for c in () if own and len(columns) > LONGEST_RUN else columns[:LONGEST_RUN]:
                    if sides := styles.get(own or defaults.get(c)):
                        borders.update(dict.fromkeys(product(rows, [c]), sides))
    return borders, height * width


def _spans(elements: Iterator[Element], what: str) -> Iterator[tuple[Element, range]]:
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{what}-repeated", 1))
        yield element, range(start, stop)
        start = stop
