"""Where a series stands, for a colleague who takes over. Nothing here changes a ledger."""

from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import History, Issue, IssueNote, Period
from publisher.editions.series import schedule
from publisher.editions.series.rehearsal import Rehearsal
from publisher.editions.series.submissions import QueueEntry
from publisher.editions.series.supply import PuzzleSupply
from publisher.jobs.series.preview import CalendarEntry, entries, history_of
from publisher.jobs.series.printer import IssuePrinter
from publisher.settings.series import SeriesSettings


class QueueStatus(NamedTuple):
    """A section of submissions. `runs_out` is the day of the first issue that it cannot fill."""

    heading: str | None
    sources: list[Path]
    waiting: list[QueueEntry]
    runs_out: date | None
    fallback: bool
    passed_over: list[QueueEntry]


class Status(NamedTuple):
    """`last` is the last issue written, and `due` the next to write.

    `notes` are those still to come, each with whether its day has an issue.
    """

    has_ledger: bool
    last: Issue | None
    due: CalendarEntry | None
    missed: list[Issue]
    holidays: list[Period]
    notes: list[tuple[IssueNote, bool]]
    queues: list[QueueStatus]


def status(series: SeriesSettings) -> Status:
    history = history_of(series)
    today, written = history.today, history.written()
    to_write = (each for each in entries(series, history) if each.state in ("fixed", "due"))
    due = next((each for each in to_write if each.period.last >= today), None)
    notes = sorted(series.notes_in(Period(today, date.max)))
    return Status(
        series.ledger_path.exists(),
        written[-1] if written else None,
        due,
        list(filter(history.is_missed, history.issues)),
        sorted(days for days in series.skip if days.last >= today),
        [(note, _has_issue(series, history, note.day)) for note in notes],
        _queues(series, history),
    )


def _has_issue(series: SeriesSettings, history: History, day: date) -> bool:
    reached = next((each for each in entries(series, history) if each.period.last >= day), None)
    return bool(reached and reached.period.holds(day) and reached.number)


def _queues(series: SeriesSettings, history: History) -> list[QueueStatus]:
    if not (sections := [section for section in series.sections if section.source]):
        return []
    misfit = Rehearsal(series, IssuePrinter(series).clients, history).misfit
    supply = PuzzleSupply(series, history, misfit)
    periods = schedule.periods_after(series, history.last)
    coming = (period for period in periods if period.last >= history.today)
    short = supply.shortages(islice(coming, schedule.MOST_AT_ONCE))
    return [
        QueueStatus(
            section.heading,
            section.source,
            list(supply.inbox.take(section, supply.taken.copy())),
            short[section].first if section in short else None,
            section.fallback,
            supply.inbox.passed_over(section, supply.taken),
        )
        for section in sections
    ]
