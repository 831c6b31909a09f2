"""Which columns hold the pupils' names. Where that is not plain, the teacher is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.reading.rosters import words
from publisher.reading.rosters.header import NUMBERING, ClassList
from publisher.reading.rosters.tables import RosterRow, has_several_words, mostly
from publisher.reading.rosters.words import Meaning


class NameColumns(NamedTuple):
    """Each part of a name comes from the first of its columns that is filled.

    `instead` holds a whole name for some pupils. `turned` names are written "Quill, Ada".
    """

    parts: list[list[int]]
    instead: int | None = None
    turned: bool = False

    @property
    def columns(self) -> list[int]:
        used = [self.instead, *(column for part in self.parts for column in part)]
        return [column for column in used if column is not None]

    def name(self, row: RosterRow) -> str:
        if whole := row.at(self.instead):
            return whole
        name, *rest = (next(filter(None, map(row.at, part)), "") for part in self.parts)
        if self.turned and name.count(",") == 1:
            name = " ".join(reversed(name.split(",")))
        if rest and rest[-1] and name.endswith(f" {rest[-1]}"):  # not "Ben King King"
            return name
        return " ".join(" ".join([name, *rest]).split())


def columns_named(names: str) -> list[str]:
    return names.replace(";", ",").split(",")


def name_columns(table: ClassList, names: str | None) -> list[NameColumns]:
    """One for each list of pupils: there are several only where lists stand side by side."""
    if names:
        return [each for part in names.split(";") if part.strip() for each in _as_told(table, part)]
    if table.headed(*words.NAMING):
        return [_by_headings(table)]
    lists = table.headed("list")
    if len(lists) > 1 and lists == list(table.cells):
        return [NameColumns([[column]]) for column in lists]
    return [_by_contents(table)]


def _as_told(table: ClassList, names: str) -> list[NameColumns]:
    whole = [c for c in table.cells if words.plain(table.heading(c)) == words.plain(names)]
    parts = [names] if whole else [name for name in names.split(",") if name.strip()]
    columns = [table.column(name, "names") for name in parts or [names]]
    if all(column in table.headed("list") for column in columns):
        return [NameColumns([[column]]) for column in columns]
    turned = table.meanings.get(columns[0]) == "last, first"
    return [NameColumns([[column] for column in columns], turned=turned)]


def _unclear(table: ClassList) -> BitpressError:
    one, other, *_ = [*(table.shown(c).letter for c in _wordy(table)), "A", "B"]
    return table.question(
        "It is not plain which columns hold the pupils' names.",
        "Give ",
        Option("names"),
        f' their headings or letters: {one} for whole names, "{one},{other}" for first and last '
        f'names, or "{one};{other}" for two lists side by side.',
    )


class _Headed(NamedTuple):
    """The columns that have each kind of heading. `wholes` may hold whole names."""

    preferred: list[int]
    first: list[int]
    last: list[int]
    legal_first: list[int]
    legal_last: list[int]
    wholes: list[int]

    @property
    def given(self) -> list[int]:
        return self.first + self.legal_first

    @property
    def family(self) -> list[int]:
        return self.last + self.legal_last


def _by_headings(table: ClassList) -> NameColumns:
    found = _with_name_as_a_part(table, _headed(table))
    return _in_parts(table, found) or _whole(table, found) or _one_part(table, found)


def _only(table: ClassList, *meanings: Meaning) -> list[int]:
    """The columns with these meanings. Two with the same meaning are a question."""
    if any(len(table.headed(meaning)) > 1 for meaning in meanings):
        raise _unclear(table)
    return table.headed(*meanings)


def _headed(table: ClassList) -> _Headed:
    wholes = [
        column
        for column in table.headed("full", "name", "pupil", "last, first")
        if not mostly(cell.isdigit() or "@" in cell for cell in table.cells[column])
    ]
    return _Headed(
        _only(table, "preferred"),
        _only(table, "called", "first"),
        _only(table, "preferred last", "last"),
        _only(table, "legal first"),
        _only(table, "legal last"),
        wholes,
    )


def _with_name_as_a_part(table: ClassList, found: _Headed) -> _Headed:
    """Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first."""
    beside = found.first or found.last
    if not (found.wholes and beside) or (found.first and table.headed("last")):
        return found
    name, *others = found.wholes
    if table.meanings[name] not in ("name", "pupil") or _repeats(table, name, beside):
        return found
    if len(table.cells[name]) > 2 and _holds_whole_names(table, name):
        raise _unclear(table)
    if found.first:
        return found._replace(last=[*found.last, name], wholes=others)
    if found.legal_first and table.headed("last") and not found.legal_last:
        return found
    return found._replace(first=[name], wholes=others)


def _in_parts(table: ClassList, found: _Headed) -> NameColumns | None:
    """First name and last name. Legal names are used only if there is no other whole name."""
    preferred, given = found.preferred, found.given
    has_given = (found.first or (preferred and given)) if found.wholes else (given or preferred)
    if not (has_given and found.family):
        return None
    others = [column for column in found.wholes if table.meanings[column] != "name"]
    if not preferred and not all(_repeats(table, c, given + found.family) for c in others):
        raise _unclear(table)  # such as a parent's names beside the child's
    instead = preferred[0] if preferred and _holds_whole_names(table, preferred[0]) else None
    given = given if instead is not None and given else preferred + given
    parts = [given, _only(table, "particle"), found.family, _only(table, "second last")]
    return NameColumns([part for part in parts if part], instead)


def _whole(table: ClassList, found: _Headed) -> NameColumns | None:
    """One column of whole names. Any other such column must say the same."""
    wholes = found.wholes or _only(table, "legal full")
    if not wholes:
        return None
    if not all(_repeats(table, column, wholes[:1]) for column in wholes[1:]):
        raise _unclear(table)
    turned = table.meanings[wholes[0]] == "last, first"
    return NameColumns([wholes[:1]], next(iter(found.preferred), None), turned)


def _one_part(table: ClassList, found: _Headed) -> NameColumns:
    """First names alone, or last names if no other column could hold the first."""
    given = found.preferred + found.given
    if not given and (len(_wordy(table)) > 1 or not found.family):
        raise _unclear(table)
    return NameColumns([given or found.family])


def _holds_whole_names(table: ClassList, column: int) -> bool:
    return mostly(has_several_words(NUMBERING.sub("", cell)) for cell in table.cells[column])


def _repeats(table: ClassList, column: int, others: Sequence[int]) -> bool:
    """Whether its cells hold the words of one of the other columns, as "Ada Quill" does "Quill"."""

    def words_in(row: RosterRow, column: int) -> set[str]:
        return set(words.plain(row.at(column)).split())

    return mostly(
        any(words_in(row, other) <= words_in(row, column) for other in others if row.at(other))
        for row in table.body
        if row.at(column) and any(map(row.at, others))
    )


def _wordy(table: ClassList) -> list[int]:
    """The columns that might hold names: no numbers, levels, particles, or few words repeated."""

    def might(column: int, cells: list[str]) -> bool:
        if table.meanings[column] in words.NOT_NAMING:
            return False
        if mostly(words.is_data(NUMBERING.sub("", cell)) for cell in cells):
            return False
        if mostly(map(words.level_of, cells)) or mostly(map(words.is_role, cells)):
            return False
        if all(map(words.is_flag, cells)) or all(map(words.is_particle, cells)):
            return False
        if 2 * len(cells) < max(map(len, table.cells.values())):  # notes, or a short second list
            return mostly(has_several_words(cell) and cell.istitle() for cell in cells)
        return len(cells) < 6 or 4 * len(set(cells)) > len(cells)

    return [column for column, cells in table.cells.items() if might(column, cells)]


def _by_contents(table: ClassList) -> NameColumns:
    """Without headings, accept one column of names, or "Ada; Quill" in two neighbours."""
    lettered = [c for c, cells in table.cells.items() if any(map(str.isalpha, "".join(cells)))]
    if not lettered:
        return NameColumns([[]])
    wordy = _wordy(table) or [c for c in lettered if not any(map(words.level_of, table.cells[c]))]
    if len(wordy) == 1:
        return NameColumns([wordy])
    if len(wordy) == 2 and not any(_holds_whole_names(table, column) for column in wordy):
        between = [column for column in table.cells if wordy[0] < column < wordy[1]]
        if all(words.is_particle(cell) for column in between for cell in table.cells[column]):
            return NameColumns([[column] for column in (wordy[0], *between, wordy[1])])
    raise _unclear(table)
