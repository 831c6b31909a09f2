"""Which days have an issue. Published issues keep their days, and the recipe gives the rest."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import chain, count
from typing import NamedTuple

from publisher.batch.issue import Issue, Period
from publisher.errors import BitpressError, warn
from publisher.settings.series import SeriesSection, SeriesSettings

MOST_AT_ONCE = 5000  # new issues; more is a slip in the year
LONGEST = {"day": 1, "week": 7, "month": 31}  # days in a period


class Turn(NamedTuple):
    """A section's turn in an issue. `day` is set for one day's puzzles in a longer issue."""

    section: SeriesSection
    day: date | None

    @property
    def puzzles(self) -> int:
        return max(1, len(self.section.specs())) * (self.section.count or 1)


def turns_in(series: SeriesSettings, period: Period) -> list[Turn]:
    """Empty if the period has no issue.

    Skipping its first day drops the whole issue, unless each of its puzzles is for a day of its
    own, as in a week's supply of daily strips. Then, as on later days, only that day's are dropped.
    """
    if series.skips(period.first) and not all(s.names_days for s in series.sections):
        return []
    return turns_on(series, period, [day for day in period.days() if not series.skips(day)])


def turns_on(series: SeriesSettings, period: Period, days: list[date]) -> list[Turn]:
    """With weekdays in the recipe, the puzzles for single days come first, day by day."""
    sections = series.sections
    if period.unit != "day" and any(section.weekdays for section in sections):
        by_day = [Turn(s, day) for day in days for s in sections if s.names_days and s.runs_on(day)]
        return by_day + [Turn(section, None) for section in sections if not section.names_days]
    return [
        Turn(section, None)
        for section in sections
        for day in (days if section.names_days else days[:1])
        if section.runs_on(day)
    ]


def calendar_after(series: SeriesSettings, last: date | None) -> Iterator[Period]:
    """The recipe's periods that begin after that day, with an issue or without."""
    passed = max(0, (last - series.start).days // LONGEST[series.every]) if last else 0
    end = _last_date(series)
    for index in count(passed):
        try:
            first, following = _first_day(series, index), _first_day(series, index + 1)
        except (OverflowError, ValueError):  # past the year 9999
            return
        if first > end:
            return
        if last is None or first > last:
            yield Period(first, following - timedelta(1))


def periods_after(series: SeriesSettings, last: date | None) -> Iterator[Period]:
    """Those that have an issue."""
    return (period for period in calendar_after(series, last) if turns_in(series, period))


def next_numbers(series: SeriesSettings, previous: Issue | None) -> tuple[int, int]:
    """Those of the next issue, and of its first puzzle."""
    if previous is None:
        return series.first_issue, series.first_number
    return previous.number + 1, previous.numbers.stop


def wanted(
    series: SeriesSettings, published: Sequence[Issue], day: date, ahead: int
) -> tuple[list[Period], range]:
    """Every period from the first, and the places in that list of the issues asked for.

    On a day without an issue, only those `ahead` are asked for.
    """
    start = published[0].period.first if published else series.start
    if day < start and not ahead:
        raise BitpressError(
            f"{series.recipe}: the series starts on {start}, so {day} has no issue. "
            f"For the first one, add --date {start}."
        )
    new = periods_after(series, published[-1].period.last if published else None)
    periods: list[Period] = []
    asked = None
    for place, period in enumerate(chain((issue.period for issue in published), new)):
        if asked is None and day <= period.last:
            asked = range(place, place + ahead + (period.first <= day))
        if asked is not None and place >= asked.stop:
            return periods, asked
        if place - len(published) >= MOST_AT_ONCE:
            raise BitpressError(
                f"{series.recipe}: that would fix over {MOST_AT_ONCE:,} issues in the ledger at "
                "once. Check the years in --date and in start, and --ahead."
            )
        periods.append(period)
    if (asked is None or asked.stop > len(periods)) and _last_date(series) == date.max:
        raise BitpressError(f"The calendar ends on {date.max}. Check --date and --ahead.")
    return periods, range(asked.start, len(periods)) if asked else range(0)


def warn_of_new_calendar(series: SeriesSettings, previous: Issue) -> None:
    """A daily series may start again within a week, but any other break is worth a word."""
    before = previous.period
    period = next(calendar_after(series, before.last))
    gap = (period.first - before.last).days - 1
    if period.unit != before.unit or gap > (6 if period.unit == "day" else 0):
        warn(
            f"The recipe's start or every has changed. Published issues keep their days: "
            f"{previous} runs to {before.last}, and the next period begins on {period.first}."
        )


def warn_of_late_skip(series: SeriesSettings, fixed: Sequence[Issue]) -> None:
    """Of the first issue that was fixed for a day which the recipe has since come to skip."""
    for issue in fixed:
        if day := next(filter(series.skips, map(issue.day_of, issue.listings)), None):
            warn(
                f"{day} is in skip, but {issue} was fixed before, and stays. To drop that day, "
                f"run with --withdraw --date {day}, and make the later issues again."
            )
            return


def warn_of_idle_dates(series: SeriesSettings, period: Period) -> None:
    """Of dates in a new issue's period that do not do what the editor will expect."""
    for day in filter(series.skips, period.days()):
        if any(section.dates and section.runs_on(day) for section in series.sections):
            warn(f"A section has {day} among its dates, but skip has it too, so it does not run.")
        elif Period(day, day) in series.skip and not any(s.names_days for s in series.sections):
            warn(
                f"skip has {day}, but that {period.unit}'s issue appears on {period.first}, and "
                f"is made. To leave an issue out, skip its first day."
            )


def _first_day(series: SeriesSettings, index: int) -> date:
    """A monthly series that starts on the 31st has the last day of each shorter month."""
    start = series.start
    if series.every != "month":
        return start + timedelta(index * LONGEST[series.every])
    year, month = divmod(12 * start.year + start.month - 1 + index, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def _last_date(series: SeriesSettings) -> date:
    """A series whose sections all have dates ends with the last of them."""
    return max(max((d.last for d in s.dates or ()), default=date.max) for s in series.sections)
