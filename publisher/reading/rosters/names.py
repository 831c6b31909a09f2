"""Which columns hold the pupils' names. Where that is not plain, the teacher is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from publisher.errors import BitpressError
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
        "It is not plain which columns hold the pupils' names. Say so by heading or letter: "
        f'--names {one} for whole names, --names "{one},{other}" for first and last names, or '
        f'--names "{one};{other}" for two lists side by side.',
        "names",
    )


def _by_headings(table: ClassList) -> NameColumns:
    def headed(*meanings: Meaning) -> list[int]:
        if any(len(table.headed(meaning)) > 1 for meaning in meanings):
            raise _unclear(table)
        return table.headed(*meanings)

    preferred = headed("preferred")
    instead = preferred[0] if preferred and _holds_whole_names(table, preferred[0]) else None
    first, last = headed("called", "first"), headed("preferred last", "last")
    legal_first, legal_last = headed("legal first"), headed("legal last")
    wholes = [
        column
        for column in table.headed("full", "name", "pupil", "last, first")
        if not mostly(cell.isdigit() or "@" in cell for cell in table.cells[column])
    ]

    # Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first.
    has_first, has_last = first or legal_first, table.headed("last") or legal_last
    if wholes and table.meanings[wholes[0]] in ("name", "pupil") and (first or last):
        beside, missing = (first, last) if first else (last, first)
        complete = has_first and has_last and not (legal_first and legal_last)
        if not (first and table.headed("last")) and not _repeats(table, wholes[0], beside):
            if len(table.cells[wholes[0]]) > 2 and _holds_whole_names(table, wholes[0]):
                raise _unclear(table)
            if not complete or legal_last:
                missing.append(wholes.pop(0))

    given, family = first + legal_first, last + legal_last
    if (given or (preferred and not wholes)) and family and (first or preferred or not wholes):
        others = [column for column in wholes if table.meanings[column] != "name"]
        if not preferred and not all(_repeats(table, column, given + family) for column in others):
            raise _unclear(table)  # such as a parent's names beside the child's
        given = given if instead is not None and given else preferred + given
        parts = [given, headed("particle"), family, headed("second last")]
        return NameColumns([part for part in parts if part], instead)
    if wholes := wholes or headed("legal full"):
        if not all(_repeats(table, column, wholes[:1]) for column in wholes[1:]):
            raise _unclear(table)
        turned = table.meanings[wholes[0]] == "last, first"
        return NameColumns([wholes[:1]], next(iter(preferred), None), turned)
    if not (preferred or given) and (len(_wordy(table)) > 1 or not family):
        raise _unclear(table)
    return NameColumns([preferred + given or family])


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
        if table.meanings[column] in ("role", "class", "level", "size", "other"):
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
    """Plain are one column of words, and two neighbours of single words."""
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
