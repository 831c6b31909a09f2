"""A series' calendar and its coming issues. Nothing here changes a ledger, or begins one."""

from collections.abc import Iterator
from datetime import date
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from publisher.batch.issue import History, Issue, Period
from publisher.batch.ledger import read_history
from publisher.document.model import Document
from publisher.editions.series import schedule
from publisher.editions.series.planner import Planner
from publisher.editions.series.rehearsal import Rehearsal
from publisher.jobs.series.printer import IssuePrinter
from publisher.settings.series import SeriesSettings


class CalendarEntry(NamedTuple):
    """A "fixed" issue is in the ledger but in no file yet, and a "missed" one is past too.

    A skipped period has no numbers.
    """

    period: Period
    state: Literal["published", "fixed", "missed", "due", "skipped"]
    number: int | None = None
    puzzles: range = range(0)


class IssuePlan(NamedTuple):
    """`documents` are by client, which is "" in a series without any, and then by file name.

    `outdated` are the keys that a restyle would change.
    """

    issue: Issue
    is_fixed: bool
    documents: dict[str, dict[str, Document]]
    outdated: list[str]


def calendar(series: SeriesSettings, first: date, last: date) -> list[CalendarEntry]:
    """The periods that touch these days, in order. One that no section is for is left out."""
    reached = takewhile(lambda e: e.period.first <= last, entries(series, history_of(series)))
    return [entry for entry in reached if entry.period.last >= first]


def entries(series: SeriesSettings, history: History) -> Iterator[CalendarEntry]:
    """The ledger's issues and holidays, and then as many periods as one run could fix."""
    past = [
        CalendarEntry(
            issue.period,
            "published" if issue.is_written else "missed" if history.is_missed(issue) else "fixed",
            issue.number,
            issue.numbers,
        )
        for issue in history.issues
    ]
    if last := history.last:
        taken = {day for issue in history.issues for day in issue.period.days()}
        periods = schedule.calendar_after(series, history.issues[0])
        for period in takewhile(lambda each: each.first <= last.period.last, periods):
            if period.first not in taken and _is_holiday(series, period):
                past.append(CalendarEntry(period, "skipped"))
    yield from sorted(past)
    number, puzzle = schedule.next_numbers(series, last)
    for period in islice(schedule.calendar_after(series, last), 2 * schedule.MOST_AT_ONCE):
        if count := schedule.puzzles_in(series, period):
            yield CalendarEntry(period, "due", number, range(puzzle, puzzle + count))
            number, puzzle = number + 1, puzzle + count
        elif _is_holiday(series, period):
            yield CalendarEntry(period, "skipped")


def plan_series(series: SeriesSettings, ledger_seed: int = 0) -> IssuePlan | None:
    """The issue for its date, as `write_series` would make it, or None if that day has none.

    If there is no ledger yet and the recipe has no seed, give both the same `ledger_seed`.
    """
    history, printer = history_of(series, ledger_seed), IssuePrinter(series)
    periods, places = schedule.wanted(series, history)
    if not places:
        return None
    place, rehearsal = places.start, Rehearsal(series, printer.clients, history)
    planner = Planner(series, history, rehearsal.misfit)
    if not (is_fixed := place < len(history.issues)):
        rehearsal.run()
        planner.fix(periods[len(history.issues) : place], periods[place])
    issue = planner.ready(history.issues[place])
    earlier = list(map(history.issue, issue.answers))
    documents = {c.name: c.documents(c.content(issue, earlier)) for c in printer.clients}
    return IssuePlan(issue, is_fixed, documents, printer.outdated(issue))


def settled(series: SeriesSettings) -> dict[str, str]:
    """The recipe's keys that cannot take effect, or not in full, each with the reason."""
    if not (issues := history_of(series).issues):
        return {}
    first, last = issues[0], issues[-1]
    days = {issue.day_of(listing) for issue in issues for listing in issue.listings}
    reasons = {
        "first_issue": f"The series began with issue {first.number}, and its numbers run on.",
        "first_number": f"The series began with puzzle {first.numbers[0]}, and its numbers run on.",
    }
    fixed = f"Issues up to {last.period.last} are fixed"
    if series.start <= last.period.last:
        reasons["start"] = f"{fixed}. It only sets the day on which later ones begin."
    if late := min(filter(series.skips, days), default=None):
        reasons["skip"] = f"{fixed}, so {late} keeps its puzzle unless that issue is withdrawn."
    if any(d.first <= last.period.last for s in series.sections for d in s.dates or ()):
        reasons["dates"] = f"{fixed}. They keep their puzzles unless they are replaced."
    return reasons


def history_of(series: SeriesSettings, seed: int = 0) -> History:
    return read_history(series.ledger_path) if series.ledger_path.exists() else History(seed)


def _is_holiday(series: SeriesSettings, period: Period) -> bool:
    usual = schedule.turns_on(series, period, period.days())
    return bool(usual) and not schedule.turns_in(series, period)
