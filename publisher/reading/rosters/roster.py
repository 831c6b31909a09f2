"""A class list as teachers have it: a spreadsheet, a CSV file, or one name a line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError, warn
from publisher.logic.levels import Level
from publisher.logic.spec import parse_size
from publisher.reading.files.encoding import SPREADSHEETS, to_text
from publisher.reading.files.sheets import OLD_OFFICE, Sheet, delimited, workbook
from publisher.reading.files.source import ZIP, members, name_of, naming, read_bytes
from publisher.reading.rosters import words as known
from publisher.reading.rosters.words import Meaning

LONGEST_NAME = 120
MAX_ROWS = 20_000
HEADER_WITHIN = 20  # rows that hold anything

_NAMING: tuple[Meaning, ...] = ("first", "middle", "last", "name", "pupil")
_NUMBERING = re.compile(r"(\d{1,4}\s*[.):–-]?\s+|\d{1,4}[.)]|[-*•·–]\s+)(?=[^\W\d_])")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\xad"))
_CURE = "Save the class list as xlsx, ods or CSV, or as text with one name a line."


@dataclass(frozen=True)
class Pupil:
    """`row` is where the roster has them, from 1. `level` and `size` are theirs alone, if given."""

    name: str = ""
    row: int = 0
    level: Level | None = None
    size: tuple[int, int] | None = None


@dataclass(frozen=True)
class Roster:
    """`skipped` numbers the rows that hold something, but neither a pupil nor the header."""

    pupils: tuple[Pupil, ...]
    skipped: tuple[int, ...] = ()


class _Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_aside(self) -> bool:
        """Such as "Total; 30", but not "Class 4B; Anna"."""
        first, *rest = self.filled
        return known.is_aside(first) and all(map(_is_data, rest))

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Columns(NamedTuple):
    """`name` lists the parts of a name in the order in which they are said."""

    name: list[int]
    level: int | None = None
    size: int | None = None


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    data, name = read_bytes(path), name_of(path)
    with naming(path):
        tables = [
            (sheet.name, rows) for sheet in _sheets(data, name, encoding) if (rows := _rows(sheet))
        ]
        if not tables:
            raise BitpressError("It is empty. Write one pupil a row, and save it again.")
        title, rows = next((table for table in tables if _header(table[1])), tables[0])
        if len(tables) > 1:
            warn(
                f"{name} has {len(tables)} sheets, and only {title!r} was read. "
                "For another class, save its sheet as a file of its own."
            )
        return _read(rows)


def _sheets(data: bytes, name: str, encoding: str | None) -> list[Sheet]:
    if data.startswith((b"%PDF", b"{\\rtf")) or "word/document.xml" in members(data):
        raise BitpressError(f"It is a document and not a list. {_CURE}")
    if data.startswith((ZIP, OLD_OFFICE)):
        return workbook(data)
    try:
        text, doubt = to_text(data, encoding, SPREADSHEETS)
    except BitpressError as error:
        if encoding:
            raise
        raise BitpressError(f"It is neither text nor a spreadsheet. {_CURE}") from error
    if re.search(r"[\x01-\x08\x0e-\x19]|\A\s*[<{]|\A\s*\[\s*[{\[\"]", text):
        raise BitpressError(f"It is not a list of names. {_CURE}")
    if doubt:
        warn(f"{name}: {doubt}")
    table, lines = delimited(text), re.split(r"\r\n?|\n", text)
    if text.count('"') % 2 and any("\n" in cell for row in table for cell in row):
        number = next(n for n, line in enumerate(lines, 1) if line.count('"') % 2)
        raise BitpressError(f"Row {number} opens a quote that is never closed. Remove or close it.")
    # In a typed list, the comma of "Smith, Anna" or "Ben King, Jr." belongs to the name.
    typed = not re.search(r'[;\t"]|,\S|,$', "\n".join(lines), re.MULTILINE)
    if typed and max(map(len, table), default=0) == 2:
        rows = _rows(Sheet("", table))
        if not _header(rows) and not any(known.level_of(row.at(1)) for row in rows):
            seconds = [row.at(1) for row in rows if not known.is_title(row.at(0))]
            if not any(map(_is_data, seconds)):
                table = [[line] for line in lines]
    return [Sheet("", table)]


def _rows(sheet: Sheet) -> list[_Row]:
    """Those that hold anything, each cell on one line."""

    def tidy(cell: str) -> str:
        return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())

    held = [(number, cells) for number, cells in enumerate(sheet.rows, 1) if any(cells)]
    if len(held) > MAX_ROWS:
        raise BitpressError(f"It has more than the limit of {MAX_ROWS:,} rows. List one class.")
    rows = (_Row(number, [tidy(cell) for cell in cells]) for number, cells in held)
    return [row for row in rows if any(map(known.plain, row.filled))]


def _read(rows: list[_Row]) -> Roster:
    if header := _header(rows):
        columns = _headed_columns(header)
        body = [row for row in rows if row.number > header.number]
        heading, levels = header.at(columns.level), [row.at(columns.level) for row in body]
        if known.may_be_a_year(heading) and any(levels) and not any(map(known.level_of, levels)):
            warn(f"The roster's column {heading} holds no puzzle levels, and is not used.")
            columns = columns._replace(level=None)
    else:
        body = _below_title(rows)
        columns = _guessed_columns([row for row in body if not row.is_aside])
    pupils = list(_pupils(body, columns, header))
    if not pupils:
        raise BitpressError(
            "It holds no pupil's name. Write one pupil a row, under a heading such as Name."
        )
    used = {pupil.row for pupil in pupils} | {header.number if header else 0}
    return Roster(tuple(pupils), tuple(row.number for row in rows if row.number not in used))


def _header(rows: list[_Row]) -> _Row | None:
    """A title may read like one ("Pupils"), so take the row that is most like one."""

    def likeness(row: _Row) -> tuple[int, int]:
        roles = [known.role_of(cell) for cell in row.filled]
        naming = any(role in _NAMING and role != "middle" for role in roles)
        return naming * sum(map(bool, roles)), len(roles)

    best = max(rows[:HEADER_WITHIN], key=likeness, default=None)
    if best is None or not likeness(best)[0]:
        return None
    # Under rows like itself, "Julia; Child" is one more pupil.
    above = [row for row in rows[: rows.index(best)] if not known.is_title(" ".join(row.filled))]
    alike = any(len(row.filled) == len(best.filled) > 1 for row in above)
    return None if alike and likeness(best)[0] == 1 else best


def _headed_columns(header: _Row) -> _Columns:
    roles = [known.role_of(cell) if cell else None for cell in header.cells]
    first, middle, last, name, pupil, level, size = (
        [column for column, role in enumerate(roles) if role == wanted]
        for wanted in (*_NAMING, "level", "size")
    )
    if len(name) > 1 and header.cells[name[0]] == header.cells[name[1]]:
        raise BitpressError(
            f"Row {header.number} has two columns headed {header.cells[name[0]]!r}. "
            "Put all pupils in one, and rename or remove the other."
        )
    # Beside "Vorname", "Name" is the last name; beside "Apellidos", "Nombre" is the first.
    if first or last:
        parts = (first[:1] or name[:1] or pupil[:1]) + middle + (last or name[:1])
    else:
        parts = name[:1] or pupil[:1]
    return _Columns(list(dict.fromkeys(parts)), next(iter(level), None), next(iter(size), None))


def _below_title(rows: list[_Row]) -> list[_Row]:
    """The rows of a list without a header, from its first pupil on."""

    def text(row: _Row) -> str:
        return _NUMBERING.sub("", row.filled[0], 1)

    def titled(row: _Row) -> bool:
        return known.is_title(text(row)) and not text(row).isdigit()

    lower = rows[len(rows) // 2 :]
    usual = sorted(len(row.filled) for row in lower)[len(lower) // 2]
    alike = len(rows) > 1 and all(map(titled, lower))  # as in "Pupil 1", "Pupil 2"
    in_parts = _mostly([" " not in row.filled[0] for row in lower])
    for start, row in enumerate(rows[:HEADER_WITHIN]):
        alone = len(row.filled) == 1 < usual and in_parts and len(text(row).split()) > 2
        headings = known.role_of(row.filled[0]) in ("other", "level", "size")
        like_the_rest = alike and text(row).split()[0] == text(rows[-1]).split()[0]
        like_the_rest |= alike and len(row.filled) == usual > 1
        if not (alone or headings or (titled(row) and not like_the_rest)):
            _warn_if_apart(rows[start:], usual)
            return rows[start:]
    return []


def _warn_if_apart(rows: list[_Row], usual: int) -> None:
    """A title that is just a few words cannot be told from a name, but it stands apart."""
    unbroken = len(rows) > 3 and rows[-1].number - rows[1].number == len(rows) - 2
    if (unbroken and rows[1].number > rows[0].number + 1) or len(rows[0].filled) == 1 < usual:
        warn(
            f"Row {rows[0].number} of the roster stands apart, and was read as a pupil. "
            "If it is a title, write Name in the row below it."
        )


def _is_data(cell: str) -> bool:
    """A number, a date, a class or an address."""
    return bool(re.search(r"[\d@]", cell))


def _guessed_columns(rows: list[_Row]) -> _Columns:
    """The name is in the first column of words, and in up to three that follow it."""
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[row.at(c) for row in rows if row.at(c)] for c in range(width)]
    if len(rows) == 1 and sum(not _is_data(cell) for cell in rows[0].filled) > 3:
        raise BitpressError(f"All its names stand in row {rows[0].number}. Write one pupil a row.")
    held = [(c, cells) for c, cells in enumerate(columns) if cells]
    level = next((c for c, cells in held if _mostly([*map(known.level_of, cells)])), None)
    sizes = (c for c, cells in held if all(re.fullmatch(r"\d+ ?[x×] ?\d+", s) for s in cells))

    def wordy(column: int, cells: list[str]) -> bool:
        data = [_is_data(_NUMBERING.sub("", cell, 1)) for cell in cells]
        return column != level and not _mostly(data) and not all(map(known.is_flag, cells))

    def continues(column: int, cells: list[str]) -> bool:
        if all(map(known.is_particle, cells)):
            return True
        varied = len(cells) < 6 or 4 * len(set(cells)) > len(cells)
        return wordy(column, cells) and varied and 2 * len(cells) >= len(rows)

    name = [c for c, cells in held if wordy(c, cells) and continues(c, cells)][:1]
    lettered = [c for c, cells in held if _mostly([re.search(r"[^\W\d_]", s) for s in cells])]
    name = name or [c for c in lettered if c != level][:1]
    for column, cells in held:
        if name and name[0] < column < name[0] + 4:
            if not continues(column, cells):
                break
            name.append(column)
    return _Columns(name, level, next(sizes, None))


def _mostly(findings: Sequence[object]) -> bool:
    return 2 * sum(map(bool, findings)) > len(findings)


def _pupils(body: list[_Row], columns: _Columns, header: _Row | None) -> Iterator[Pupil]:
    names = [" ".join(filter(None, map(row.at, columns.name))) for row in body]
    numbered = _mostly([bool(_NUMBERING.match(name)) for name in names])
    for row, name in zip(body, names, strict=True):
        again = header and all(known.role_of(row.at(c)) in _NAMING for c in columns.name)
        if again or row.is_aside or known.is_aside(name):
            continue
        if not known.plain(name):
            if row.at(columns.level) or not all(map(_is_data, row.filled)):
                warn(f"Row {row.number} of the roster has no name, and gets no sheet.")
            continue
        if len(name) > LONGEST_NAME:
            raise BitpressError(
                f"Row {row.number}: the name has {len(name)} characters, and {LONGEST_NAME} is the "
                "limit. Shorten it, or write one pupil a row."
            )
        if numbered and (mark := _NUMBERING.match(name)):
            name = name[mark.end() :]
        yield Pupil(name, row.number, _level(row, columns.level), _size(row, columns.size))


def _level(row: _Row, column: int | None) -> Level | None:
    text = row.at(column)
    if known.plain(text) and not known.level_of(text):
        raise BitpressError(
            f"Row {row.number}: {text!r} is not a level. Write easy, medium, hard or expert, or "
            "leave it empty. If the column means something else, give it another heading."
        )
    return known.level_of(text)


def _size(row: _Row, column: int | None) -> tuple[int, int] | None:
    text = re.sub(r"[.,]0+$", "", row.at(column))
    try:
        return parse_size(text) if known.plain(text) else None
    except BitpressError as error:
        raise BitpressError(f"Row {row.number}: {error}") from error
