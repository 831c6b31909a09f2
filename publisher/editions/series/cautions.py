"""Warnings for an editor whose recipe or date does not do what they will expect."""

from collections.abc import Sequence

from publisher.batch.issue import History, Issue, Period
from publisher.editions.series.schedule import calendar_after
from publisher.errors import warn
from publisher.messages import Advice, Option
from publisher.settings.series import SeriesSettings


def warn_of_new_calendar(series: SeriesSettings, previous: Issue) -> None:
    """A daily series may start again within a week, but any other break is worth a word."""
    before = previous.period
    period = next(calendar_after(series, previous))
    gap = (period.first - before.last).days - 1
    if period.unit != before.unit or gap > (6 if period.unit == "day" else 0):
        warn(
            f"The recipe's start or every has changed. Published issues keep their days: "
            f"{previous} runs to {before.last}, and the next period begins on {period.first}."
        )


def warn_of_late_skip(series: SeriesSettings, fixed: Sequence[Issue]) -> None:
    """Name the first issue that was fixed for a day which the recipe now skips."""
    for issue in fixed:
        if day := next(filter(series.skips, map(issue.day_of, issue.listings)), None):
            warn(
                f"{day} is in skip, but {issue} was fixed before, and stays.",
                _withdraw(" To drop that day and make the later issues again, run with ", issue),
            )
            return


def warn_of_idle_dates(series: SeriesSettings, period: Period) -> None:
    """Warn of a skipped day that a section asks for, or whose skipping has no effect."""
    for day in filter(series.skips, period.days()):
        if any(section.dates and section.runs_on(day) for section in series.sections):
            warn(f"A section has {day} among its dates, but skip has it too, so it does not run.")
        elif Period(day, day) in series.skip and not any(s.names_days for s in series.sections):
            warn(
                f"skip has {day}, but that {period.unit}'s issue appears on {period.first}, and "
                f"is made. To leave an issue out, skip its first day."
            )


def warn_of_unwritten(history: History, issues: Sequence[Issue]) -> None:
    """Name the issues that a run has fixed only for their numbers."""
    missed = list(filter(history.is_missed, issues))
    if missed:
        warn(f"Missed, so neither written nor answered: {span(missed)}.")
    if coming := issues[len(missed) :]:
        warn(
            f"Also fixed in the ledger, but not written: {span(coming)}.",
            _withdraw(" If the date is a slip, undo it with ", coming[0]),
        )


def warn_of_first_writing(history: History, issue: Issue) -> None:
    """Warn if the next issue has appeared already, and so lacks this one's answers."""
    written = history.written()
    later = [each for each in written if each.number > issue.number]
    if issue.answers_later and later and history.has_appeared(later[0]):
        warn(
            f"The issue after {issue} has appeared without its answers. They will stand in the "
            "next issue that has not."
        )


def span(issues: Sequence[Issue]) -> str:
    return f"{issues[0]} to {issues[-1]}" if len(issues) > 1 else str(issues[0])


def _withdraw(words: str, issue: Issue) -> Advice:
    return Advice(words, Option("withdraw", True), " ", Option("date", issue.period.first), ".")
