"""A class set's pupils: read from the list as the set read them, and fit to print."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from publisher.document.style import HouseStyle
from publisher.editions.worksheet.options import LIST, recalled
from publisher.editions.worksheet.record import SetRecord
from publisher.errors import BitpressError, warn, warnings_to
from publisher.jobs.worksheet_term import SetsOnDisk
from publisher.messages import Advice, Option
from publisher.reading.files.source import name_of, read_bytes
from publisher.reading.rosters.pupils import Pupil, Roster, RosterOptions, RosterQuestion
from publisher.reading.rosters.roster import read_roster
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings
from publisher.writing.runs import can_print


def roster_of(settings: WorksheetSettings) -> Roster | None:
    if settings.roster is None:
        return None
    content, name = read_bytes(settings.roster), name_of(settings.roster)
    if settings.earlier is None:
        return read_roster(content, name, settings.roster_options)
    record = SetsOnDisk(settings.earlier, settings.earlier.parent).set
    return _as_before(content, name, settings, record)


def _as_before(content: bytes, name: str, settings: WorksheetSettings, record: SetRecord) -> Roster:
    """The set's columns, tab and encoding hold for its own list. Its levels hold for any list."""
    kept = {key: value for key, value in record.options.items() if key in LIST}
    asked, options = settings.roster_options, recalled(settings, kept, record.path).roster_options
    with suppress(BitpressError), warnings_to(lambda _: None):
        roster = read_roster(content, name, options)
        if record.codes_of(roster.pupils):
            return roster
    options = options._replace(names=asked.names, tab=asked.tab, encoding=asked.encoding)
    by_words = options._replace(level_column=asked.level_column)
    for attempt in (options, by_words):
        if roster_or_none := _with_levels(content, name, attempt):
            return roster_or_none
    roster = read_roster(content, name, by_words._replace(levels=asked.levels))
    if roster.level_column is None and not settings.reprint:
        warn(f"{name} has no column of levels as the set's list had, so it gets the usual work.")
    return roster


def _with_levels(content: bytes, name: str, options: RosterOptions) -> Roster | None:
    """None if the list has no column for the levels that `options` speak of."""
    try:
        return read_roster(content, name, options)
    except RosterQuestion as question:
        if question.field == "level_column":
            return None
        raise


def listed_pupils(settings: WorksheetSettings, given: Sequence[Pupil] | None) -> list[Pupil]:
    """`given` stand in for the list's file."""
    if given is None:
        roster = roster_of(settings)
        given = roster.pupils if roster else ()
        if roster and roster.left_out:
            warn(f"No sheet for: {'; '.join(map(str, roster.left_out))}")
    if given and settings.pupils:
        raise BitpressError(
            "The roster says how many pupils there are. Leave out ", Option("pupils"), "."
        )
    for key in ("names", "tab", "levels", "level_column"):
        if not given and getattr(settings, key):
            warn(Option(key), " has no effect without ", Option("roster"), ". Leave it out.")
    if len(given) > MAX_PUPILS:
        raise BitpressError(
            f"{settings.roster or 'The class list'}: It lists {len(given):,} pupils; the limit is "
            f"{MAX_PUPILS:,}. Split it.",
            Advice(" Or pick one class with ", Option("class"), "."),
        )
    return list(given)


def printable(pupils: list[Pupil], style: HouseStyle) -> tuple[list[Pupil], HouseStyle]:
    """A name that no font has is left blank. The style learns which need the machine's fonts."""
    texts = dict.fromkeys(text for pupil in pupils for text in (pupil.name, pupil.class_name))
    foreign = {text: can_print(text, style) for text in texts if style.fonts.missing(text)}
    blank = {text: "" for text, is_printable in foreign.items() if not is_printable}
    for text in blank:
        row = next(pupil.row for pupil in pupils if text in (pupil.name, pupil.class_name))
        warn(
            f"No font on this computer can print {text!r}{f' (row {row})' if row else ''}, so its "
            "line stays blank. Write it in by hand, or install a font for its script."
        )
    pupils = [
        replace(p, name=blank.get(p.name, p.name), class_name=blank.get(p.class_name, p.class_name))
        for p in pupils
    ]
    return pupils, replace(style, system_text=[text for text in foreign if text not in blank])
