"""A class list as teachers have it, into pupils."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from publisher.errors import BitpressError, warn
from publisher.logic.levels import Level
from publisher.logic.spec import parse_size
from publisher.messages import Advice, Message, Option
from publisher.reading.files.encoding import UnsureEncoding, refuse_misread_names
from publisher.reading.rosters import words
from publisher.reading.rosters.header import NUMBERING, ClassList, class_list, known_header
from publisher.reading.rosters.names import NameColumns, columns_named, name_columns
from publisher.reading.rosters.pupils import (
    OmittedPupil,
    Pupil,
    Roster,
    RosterOptions,
    RosterQuestion,
)
from publisher.reading.rosters.tables import (
    RosterRow,
    RosterTable,
    has_several_words,
    mostly,
    tables_in,
)

LONGEST_NAME = 120
_NO_ANSWERS = RosterOptions()

RosterEntry = tuple[RosterRow, Pupil]


def read_roster(
    content: bytes | str,
    file_name: str = "The class list",
    options: RosterOptions = _NO_ANSWERS,
) -> Roster:
    """From a file's bytes or from pasted text. `file_name` is only for messages."""
    try:
        tables = [table for table in tables_in(content, file_name, options) if table.rows]
        if not tables:
            raise BitpressError("It is empty. Write one pupil a row, and save it again.")
        table = _choose_tab(tables, file_name, options)
        roster = _read(_upright(table.rows), table.class_name, options)
        if isinstance(content, bytes) and not options.encoding:
            refuse_misread_names(content, (pupil.name for pupil in roster.pupils))
    except (RosterQuestion, UnsureEncoding) as question:
        raise question.at(file_name) from question
    except BitpressError as error:
        raise BitpressError(f"{file_name}: ", error) from error
    tab_class = words.class_in(table.name) if options.tab else ""
    pupils = tuple(replace(p, class_name=p.class_name or tab_class) for p in roster.pupils)
    return replace(roster, pupils=pupils, tab=table.name if tables[1:] else "", hidden=table.hidden)


def _choose_tab(tables: list[RosterTable], file_name: str, options: RosterOptions) -> RosterTable:
    names = [table.name for table in tables if table.name]
    listed = ", ".join(map(repr, names))
    if options.tab:
        found = [table for table in tables if _same(table.name, options.tab)]
        fault = f"There is no tab {options.tab!r}."
    elif options.class_name and len(tables) > 1:
        found = _tabs_of_class(tables, options.class_name)
        fault = f"No tab is for the class {options.class_name!r}."
    else:
        table = next((table for table in tables if known_header(table.rows)), tables[0])
        if len(tables) > 1:
            warn(
                f"{file_name} has the tabs {listed}, and only {table.name!r} was read.",
                Advice(" For another, give ", Option("tab"), " its name."),
            )
        return table
    if not found:
        tab = Option("tab")
        cure = ("Give ", tab, f" one of {listed}.") if names else ("Leave out ", tab, ".")
        raise RosterQuestion(fault, Message(*cure), choices=names)
    return found[0]


def _tabs_of_class(tables: list[RosterTable], wanted: str) -> list[RosterTable]:
    """Those that are named after it, or else those that mention it."""
    named = [t for t in tables if _same(t.name, wanted) or _same(t.class_name, wanted)]
    return named or [
        t for t in tables if any(_same(cell, wanted) for row in t.rows for cell in row.filled)
    ]


def _same(one: str, other: str) -> bool:
    """7B, 7 b and Class 7B are one class."""
    spellings = {
        words.plain(words.class_in(text) or text).replace(" ", "") for text in (one, other)
    }
    return len(spellings) == 1


def _upright(rows: list[RosterRow]) -> list[RosterRow]:
    """A whole class in one row becomes one pupil a row."""
    *titles, last = rows
    names = last.filled
    if not all(len(row.filled) == 1 and words.is_title(row.filled[0]) for row in titles):
        return rows
    tests = words.is_data, words.level_of, words.is_particle, words.is_flag, words.meaning_of
    if any(test(name) for name in names for test in tests):
        return rows
    if len(names) > 2 or all(map(has_several_words, names)):
        return [*titles, *(RosterRow(last.number, [name]) for name in names)]
    return rows


def _read(rows: list[RosterRow], class_name: str, options: RosterOptions) -> Roster:
    """`class_name` is for pupils whose class the rows do not give."""
    table = class_list(rows, [*columns_named(options.names or ""), options.level_column or ""])
    lists = name_columns(table, options.names)
    table = table.filled_down(but=[column for each in lists for column in each.columns])
    entries = [each for columns in lists for each in _named_rows(table, columns, lists, class_name)]
    if not entries:
        raise BitpressError(
            "It holds no pupil's name. Write one pupil a row, under a heading such as Name."
        )
    used = {id(row) for row, _ in entries}
    skipped = [row for row in (*table.titles, *table.body) if id(row) not in used]
    if options.class_name:
        entries = _of_class(entries, table, options.class_name)
    entries, absent = _present_and_absent(entries, table) if len(lists) == 1 else (entries, [])
    if not entries:
        raise BitpressError("Every pupil on it has left, by its status column. Use another list.")

    level = _level_column(table, options)
    return Roster(
        tuple(_with_puzzles(entries, table, level, options.levels or {})),
        columns=tuple(map(table.shown, table.cells)),
        name_columns=tuple(table.shown(c) for columns in lists for c in columns.columns),
        level_column=None if level is None else table.shown(level),
        skipped=tuple((row.number, " ".join(row.filled)) for row in skipped),
        left_out=tuple(absent),
    )


def _with_puzzles(
    entries: list[RosterEntry], table: ClassList, level: int | None, own: Mapping[str, Level]
) -> Iterator[Pupil]:
    """Each pupil with the level in the column `level`, and with any size that the row gives."""
    _refuse_unknown_levels([row for row, _ in entries], level, own)
    sizes = (c for c, cells in table.cells.items() if all(map(words.is_size, cells)))
    size = next(iter(table.headed("size")), None) if table.header else next(sizes, None)
    for row, pupil in entries:
        yield replace(pupil, level=_level(row.at(level), own), size=_size(row, size))


def _named_rows(
    table: ClassList, columns: NameColumns, lists: list[NameColumns], class_name: str
) -> Iterator[RosterEntry]:
    """Each row that has a pupil in these columns, with the pupil's name and class."""
    names = [columns.name(row) for row in table.body]
    numbered = mostly(NUMBERING.match(name) for name in names if name)
    class_column = next(iter(table.headed("class")), None)
    above = [row.filled[0] for row in table.titles if len(row.filled) == 1]
    above += map(table.heading, columns.columns)
    class_above = words.class_above(above) or class_name
    staff = _staff_rows(table)
    for row, name in zip(table.body, names, strict=True):
        if table.is_remark(row) or words.is_no_name(name) or row.number in staff:
            class_above = words.class_in(name or row.filled[0]) or class_above
        elif len(name) > LONGEST_NAME:
            raise BitpressError(
                f"Row {row.number}: the name has {len(name)} characters, and {LONGEST_NAME} is the "
                "limit. Shorten it, or write one pupil a row."
            )
        elif words.plain(name):
            name = NUMBERING.sub("", name) if numbered else name
            yield row, Pupil(name, row.number, class_name=row.at(class_column) or class_above)
        elif len(lists) == 1 and not all(map(words.is_data, row.filled)):
            warn(f"Row {row.number} of the roster has no name, and gets no sheet.")


def _staff_rows(table: ClassList) -> set[int]:
    """The rows whose role is Teacher or the like. If some say Pupil, then all the others."""
    unheaded = [c for c, cells in table.cells.items() if all(map(words.is_role, cells))]
    for column in table.headed("role") or [c for c in unheaded if table.meanings[c] is None]:
        names_pupils = any(map(words.is_pupil, table.cells[column]))
        return {
            row.number
            for row in table.body
            if (role := row.at(column))
            and (not words.is_pupil(role) if names_pupils else words.is_staff(role))
        }
    return set()


def _of_class(entries: list[RosterEntry], table: ClassList, wanted: str) -> list[RosterEntry]:
    """The class may stand in any column. If the list names no class, take every pupil."""
    classes = [pupil.class_name for _, pupil in entries]
    if not any(_same(each, wanted) for each in classes):
        holding = (c for c, cells in table.cells.items() if any(_same(s, wanted) for s in cells))
        codes = (c for c, cells in table.cells.items() if mostly(map(words.class_in, cells)))
        if (column := next(holding, None if any(classes) else next(codes, None))) is not None:
            classes = [row.at(column) for row, _ in entries]
    if not any(classes):
        return [(row, replace(pupil, class_name=wanted)) for row, pupil in entries]
    chosen = [
        (row, replace(pupil, class_name=own))
        for (row, pupil), own in zip(entries, classes, strict=True)
        if _same(own, wanted)
    ]
    if not chosen:
        known = list(dict.fromkeys(filter(None, classes)))
        cure = Message("Give ", Option("class"), f" one of {', '.join(known)}.")
        raise RosterQuestion(f"No pupil is in the class {wanted!r}.", cure, choices=known)
    if rows := [str(row.number) for (row, _), own in zip(entries, classes, strict=True) if not own]:
        warn(f"These rows of the roster name no class, and get no sheet: {', '.join(rows)}.")
    return chosen


def _present_and_absent(
    entries: list[RosterEntry], table: ClassList
) -> tuple[list[RosterEntry], list[OmittedPupil]]:
    """A pupil who has left, or who is listed a second time, gets no sheet."""
    present, absent = [], []
    first_rows: dict[tuple[str, ...], int] = {}
    for row, pupil in entries:
        why = _has_left(table, row)
        if not why and any(ids := [row.at(column) for column in table.headed("id")]):
            # The names must begin alike too: ids may start again in each class, or all be "n/a".
            first = first_rows.setdefault((*ids, words.plain(pupil.name)[:3]), row.number)
            why = f"same id as row {first}" if first != row.number else ""
        if why:
            absent.append(OmittedPupil(row.number, pupil.name, why))
        else:
            present.append((row, pupil))
    return present, absent


def _has_left(table: ClassList, row: RosterRow) -> str:
    """The status that says so, or nothing."""
    for column in table.headed("status"):
        status, heading = row.at(column), table.heading(column)
        if words.has_left(status, heading):
            return status if words.has_left(status, "") else f"{heading}: {status}"
    return ""


def _level_column(table: ClassList, options: RosterOptions) -> int | None:
    if options.level_column:
        return table.column(options.level_column, "level_column")
    own = options.levels or {}
    headed = table.headed("level")
    if len(headed) == 1 and not own:
        heading = table.heading(headed[0])
        if words.may_be_a_year(heading) and not any(map(words.level_of, table.cells[headed[0]])):
            cure = Advice(" To use it, add ", Option("levels"), ".")
            warn(f"The roster's column {heading} holds no puzzle levels.", cure)
            return None
    found = headed
    if not headed and (own or not table.header):
        found = [c for c, cells in table.cells.items() if mostly(_level(s, own) for s in cells)]
    if len(found) > 1 or (own and not found):
        fault = "It is not plain which column holds the levels."
        raise table.question(fault, "Name it with ", Option("level_column"), ".")
    return found[0] if found else None


def _level(text: str, own: Mapping[str, Level]) -> Level | None:
    return own.get(_without_decimals(text).casefold()) or words.level_of(text)


def _refuse_unknown_levels(
    rows: list[RosterRow], column: int | None, own: Mapping[str, Level]
) -> None:
    unknown = [
        row for row in rows if row.at(column).strip("-–") and not _level(row.at(column), own)
    ]
    if unknown:
        found = list(dict.fromkeys(row.at(column) for row in unknown))
        example = ",".join(f"{word}=LEVEL" for word in sorted(found)[:6])
        cure = Message(
            "Say what each word means with ",
            Option("levels", f'"{example}"'),
            ", where LEVEL is easy, medium, hard or expert. If the column means something else, "
            "give it another heading.",
        )
        fault = f"Row {unknown[0].number}: {found[0]!r} is not a level."
        raise RosterQuestion(fault, cure, choices=found)


def _size(row: RosterRow, column: int | None) -> tuple[int, int] | None:
    text = _without_decimals(row.at(column))
    try:
        return parse_size(text) if words.plain(text) else None
    except BitpressError as error:
        raise BitpressError(f"Row {row.number}: {error}") from error


def _without_decimals(text: str) -> str:
    return re.sub(r"(?<=\d)[.,]0+$", "", text)
