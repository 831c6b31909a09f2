"""A class list's visible rows, whatever it was saved or typed as."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.reading.files.delimited import fields
from publisher.reading.files.encoding import SPREADSHEETS, printed_text
from publisher.reading.files.formats import read_file
from publisher.reading.files.source import OLD_OFFICE, ZIP, refuse_too_large
from publisher.reading.rosters import words
from publisher.reading.rosters.pupils import RosterOptions
from publisher.reading.seen import Passage, Sheet, Table, look_of

MAX_ROWS = 20_000

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\xad"))
_ADDRESS = re.compile(r"\s?<[^<>@\s]+@[^<>\s]+>")
_CURE = "Save the class list as xlsx, ods, docx or CSV, or as text with one name a line."


class RosterRow(NamedTuple):
    """`merged` has, by column, the text of each cell above that reaches down into this row."""

    number: int
    cells: list[str]
    merged: Mapping[int, str] = {}

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class RosterTable(NamedTuple):
    """`name` is the tab's, and `hidden` counts its hidden rows. Empty rows are left out.

    `class_name` is from the lines of a document that stand before the table, such as "Class 7B".
    """

    name: str
    rows: list[RosterRow]
    hidden: int = 0
    class_name: str = ""


def tables_in(content: bytes | str, file_name: str, options: RosterOptions) -> list[RosterTable]:
    if isinstance(content, bytes):
        refuse_too_large(content, "It")
        if content.startswith((b"%PDF", b"{\\rtf")):
            raise BitpressError(f"It is a document and not a list. {_CURE}")
        if content.startswith((ZIP, OLD_OFFICE)):
            return _in_document(content, file_name, options)
        content = printed_text(content, options.encoding, SPREADSHEETS)
    # Some school systems export a web page, whatever they call the file.
    if re.search(r"(?i)<table\b", content):
        return _in_document(content.encode(), file_name, options._replace(encoding="utf-8"))
    return [RosterTable("", _rows_of_text(content, split=bool(options.names)))]


def _in_document(data: bytes, file_name: str, options: RosterOptions) -> list[RosterTable]:
    """A workbook's tabs, a document's tables, or else its lines."""
    seen = read_file(data, file_name, options.encoding)
    tables: list[RosterTable] = []
    lines: list[str] = []
    above: list[str] = []
    for each in seen:
        if isinstance(each, Passage):
            lines += each.lines
            above += each.lines
        elif isinstance(each, Table):
            tables.append(_visible(each.cells)._replace(class_name=words.class_above(above)))
            above = []
        elif isinstance(each, Sheet) and not each.hidden:
            tables.append(_visible(each))
    if any(len(table.rows) > 1 for table in tables) or not any(lines):
        return tables
    return [RosterTable("", _rows_of_text("\n".join(lines), split=bool(options.names)))]


def _visible(sheet: Sheet) -> RosterTable:
    shown, merged, hidden = [], {}, 0
    above: dict[int, str] = {}
    for r, row in enumerate(sheet.rows):
        looks = {c: look_of(cell) for c, cell in enumerate(row) if c not in sheet.hidden_columns}
        above = {c: above.get(c, "") if look.is_merged else row[c] for c, look in looks.items()}
        cells = [cell if c in looks else "" for c, cell in enumerate(row)]
        is_unseen = any(look.left_out for look in looks.values()) and not any(cells)
        if r in sheet.hidden_rows or is_unseen:
            hidden += is_unseen or any(cells)
        elif any(look.unknown == "formula" for look in looks.values()):
            raise BitpressError(
                f"Row {r + 1} has a formula whose result was not saved. Open the file in a "
                "spreadsheet program, and save it again."
            )
        else:
            shown.append((r + 1, cells))
            merged[r + 1] = {c: above[c].strip() for c, look in looks.items() if look.is_merged}
    rows = [row._replace(merged=merged[row.number]) for row in _tidy(shown)]
    return RosterTable(sheet.name, rows, hidden)


def mostly(findings: Iterable[object]) -> bool:
    found = list(map(bool, findings))
    return 2 * sum(found) > len(found)


def has_several_words(name: str) -> bool:
    """Particles do not count, so that "van der Berg" is one word."""
    return sum(not words.is_particle(word) for word in name.split()) > 1


def _rows_of_text(text: str, split: bool) -> list[RosterRow]:
    """`split` takes every comma for the end of a column."""
    if re.search(r"[\x00-\x08\x0e-\x19\x1b]|\A\s*(<[!?]|<html|<table|\{)|\A\s*\[\s*[{\[\"]", text):
        raise BitpressError(f"It is not a list of names. {_CURE}")
    lines = re.split(r"\r\r\n|\r\n?|\n", text)
    if any(len(_ADDRESS.findall(line)) > 1 for line in lines):
        return _one_a_row(enumerate(map(_addressees, lines), 1))
    if any(map(_group_members, lines)):
        return _one_a_row((n, _group_members(line) or [line]) for n, line in enumerate(lines, 1))
    table = fields(text)
    if text.count('"') % 2 and any("\n" in cell for row in table for cell in row):
        number = next(n for n, line in enumerate(lines, 1) if line.count('"') % 2)
        raise BitpressError(f"Row {number} opens a quote that is never closed. Remove or close it.")
    rows = _tidy(enumerate(table, 1))
    typed = not split and not re.search(r'[;\t"]|,\S|,$', "\n".join(lines), re.MULTILINE)
    if typed and _commas_belong_to_names(rows):
        return _tidy((n, [line]) for n, line in enumerate(lines, 1))
    return rows


def _addressees(line: str) -> list[str]:
    """As copied from a mail: To: Ada Quill <ada@example.org>; "Marsh, Ben" <ben@example.org>"""
    names = _ADDRESS.split(re.sub(r"^\w{1,3}:", "", line))
    return [name.strip(" ,;\"'") for name in names]


def _group_members(line: str) -> list[str]:
    """Table 1: Ada, Ben, Cleo"""
    group, _, names = line.partition(":")
    is_group = "," in names and words.is_group_heading(group) and not words.is_data(names)
    return names.split(",") if is_group else []


def _one_a_row(lines: Iterable[tuple[int, list[str]]]) -> list[RosterRow]:
    return _tidy((number, [name]) for number, names in lines for name in names)


def _commas_belong_to_names(rows: list[RosterRow]) -> bool:
    """As in "Smith, Anna" and "Ben King, Jr.", but not "Anna, hard" or "Anna Li, Ben King"."""
    if mostly(len(row.cells) > 2 for row in rows) or mostly(words.is_data(r.at(1)) for r in rows):
        return False
    pairs = [row.cells for row in rows if len(row.cells) > 1 and not words.is_title(row.at(0))]
    if any(len(cells) > 2 or all(map(words.meaning_of, cells)) for cells in pairs):
        return False
    if any(words.level_of(second) or words.is_data(second) for _, second in pairs):
        return False
    if pairs and words.meaning_of(pairs[0][0]) in words.NAMING:
        return False
    return not mostly(all(map(has_several_words, cells)) for cells in pairs)


def _tidy(rows: Iterable[tuple[int, Sequence[str]]]) -> list[RosterRow]:
    """Drop empty rows, and from each cell its line breaks and any <mail@address>."""

    def tidy(cell: str) -> str:
        text = unicodedata.normalize("NFC", _ADDRESS.sub("", cell)).translate(_INVISIBLE)
        return " ".join(text.split())

    held = [(number, cells) for number, cells in rows if any(cells)]
    if len(held) > MAX_ROWS:
        raise BitpressError(f"It has more than the limit of {MAX_ROWS:,} rows. List one class.")
    tidied = (RosterRow(number, list(map(tidy, cells))) for number, cells in held)
    return [row for row in tidied if any(map(words.plain, row.filled))]
