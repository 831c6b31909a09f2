"""Rows that name a pupil and get no sheet: the pupil has left, or is listed twice."""

from collections.abc import Sequence

from publisher.reading.rosters import words
from publisher.reading.rosters.header import ClassList
from publisher.reading.rosters.pupils import OmittedPupil, Pupil
from publisher.reading.rosters.tables import RosterRow


def left_out(
    table: ClassList, entries: Sequence[tuple[RosterRow, Pupil]]
) -> dict[int, OmittedPupil]:
    """By their index in `entries`."""
    found: dict[int, OmittedPupil] = {}
    first_rows: dict[tuple[str, ...], int] = {}
    for index, (row, pupil) in enumerate(entries):
        why = _has_left(table, row)
        if not why and any(ids := [row.at(column) for column in table.headed("id")]):
            # The names must begin alike too: ids may start again in each class, or all be "n/a".
            first = first_rows.setdefault((*ids, words.plain(pupil.name)[:3]), row.number)
            why = f"same id as row {first}" if first != row.number else ""
        if why:
            found[index] = OmittedPupil(row.number, pupil.name, why)
    return found


def _has_left(table: ClassList, row: RosterRow) -> str:
    """The status that says so, or nothing."""
    for column in table.headed("status"):
        status, heading = row.at(column), table.heading(column)
        if words.has_left(status, heading):
            return status if words.has_left(status, "") else f"{heading}: {status}"
    return ""
