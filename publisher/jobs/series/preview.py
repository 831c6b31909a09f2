"""A series' calendar and its coming issues. Nothing here changes a ledger, or begins one."""

from datetime import date
from itertools import takewhile
from typing import Literal, NamedTuple

from publisher.batch.issue import History, Issue, Period
from publisher.batch.ledger import read_history
from publisher.document.model import Document
from publisher.editions.series import schedule
from publisher.editions.series.client import ClientEditions
from publisher.editions.series.rehearsal import rehearse
from publisher.editions.series.supply import PuzzleSupply
from publisher.settings.series import SeriesSettings
from publisher.writing.runs import measure


class CalendarEntry(NamedTuple):
    """A "fixed" issue is in the ledger but in no file yet. A skipped period has no numbers."""

    period: Period
    state: Literal["published", "fixed", "due", "skipped"]
    number: int | None = None
    puzzles: range = range(0)


class IssuePlan(NamedTuple):
    """`documents` are by client, which is "" in a series without any, and then by file name."""

    issue: Issue
    is_fixed: bool
    documents: dict[str, dict[str, Document]]


def calendar(series: SeriesSettings, first: date, last: date) -> list[CalendarEntry]:
    """The periods that touch these days, in order. One that no section is for is left out."""
    history = _history(series, 0)
    entries = [
        CalendarEntry(
            i.period, "fixed" if i.number in history.unwritten else "published", i.number, i.numbers
        )
        for i in history.issues
    ]
    previous = history.issues[-1] if history.issues else None
    taken = {day for issue in history.issues for day in issue.period.days()}
    number, puzzle = schedule.next_numbers(series, previous)
    for period in takewhile(lambda p: p.first <= last, schedule.calendar_after(series, None)):
        count = sum(turn.puzzles for turn in schedule.turns_in(series, period))
        if count and (previous is None or period.first > previous.period.last):
            entries.append(CalendarEntry(period, "due", number, range(puzzle, puzzle + count)))
            number, puzzle = number + 1, puzzle + count
        elif (
            not count
            and period.first not in taken
            and schedule.turns_on(series, period, period.days())
        ):
            entries.append(CalendarEntry(period, "skipped"))
    touching = (e for e in entries if e.period.last >= first and e.period.first <= last)
    return sorted(touching, key=lambda entry: entry.period)


def plan_series(series: SeriesSettings, ledger_seed: int = 0) -> IssuePlan | None:
    """The issue for its date, as `write_series` would make it, or None if that day has none.

    If there is no ledger yet and the recipe has no seed, give both the same `ledger_seed`.
    """
    history = _history(series, ledger_seed)
    periods, places = schedule.wanted(series, history.issues, series.day or date.today(), 0)
    if not places:
        return None
    place, issues = places.start, list(history.issues)
    clients = [ClientEditions(each, measure) for each in series.per_client()]
    if not (is_fixed := place < len(issues)):
        supply, last = PuzzleSupply(series, history), issues[-1] if issues else None
        rehearse(series, clients, last, supply)
        issues += list(supply.issues(periods[len(issues) :], last))
    issue, previous = issues[place], issues[place - 1] if place else None
    documents = {each.name: each.documents(each.content(issue, previous)) for each in clients}
    return IssuePlan(issue, is_fixed, documents)


def _history(series: SeriesSettings, seed: int) -> History:
    return read_history(series.ledger_path) if series.ledger_path.exists() else History(seed)
