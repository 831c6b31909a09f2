"""Which days have an issue. Published issues keep their days, and the recipe gives the rest."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from publisher.batch.issue import Issue, Period
from publisher.errors import BitpressError, warn
from publisher.settings.series import SeriesSection, SeriesSettings

MOST_AT_ONCE = 5000  # new issues; more is a slip in the year
DAYS = {"day": 1, "week": 7}


class Turn(NamedTuple):
    """A section's turn in an issue. `day` is set for a weekday's puzzles in a weekly issue."""

    section: SeriesSection
    day: date | None


def turns_in(series: SeriesSettings, period: Period) -> list[Turn]:
    """In a week, the weekdays' puzzles come day by day, and then the others."""
    if period.first == period.last:
        return [Turn(section, None) for section in series.sections if section.runs_on(period.first)]
    days = [period.first + timedelta(n) for n in range((period.last - period.first).days + 1)]
    dated = [Turn(s, day) for day in days for s in series.sections if s.weekdays and s.runs_on(day)]
    return dated + [Turn(section, None) for section in series.sections if not section.weekdays]


def periods_after(series: SeriesSettings, last: date | None) -> Iterator[Period]:
    """The recipe's periods that begin after that day, and in which some section has a turn."""
    step, start = DAYS[series.every], series.start.toordinal()
    if last and last >= series.start:
        start += ((last - series.start).days // step + 1) * step
    for first in range(start, date.max.toordinal() - step + 2, step):
        period = Period(date.fromordinal(first), date.fromordinal(first + step - 1))
        if turns_in(series, period):
            yield period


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
    if asked is None or asked.stop > len(periods):
        raise BitpressError(f"The calendar ends on {date.max}. Check --date and --ahead.")
    return periods, asked


def warn_of_new_calendar(previous: Issue, period: Period) -> None:
    """A daily series may skip days, but any other break means that the recipe has changed."""
    before, length = previous.period, period.last - period.first
    skipped = (period.first - before.last).days - 1
    if length != before.last - before.first or skipped > (0 if length else 6):
        warn(
            f"The recipe's start or every has changed. Published issues keep their days: "
            f"{previous} runs to {before.last}, and the next begins on {period.first}."
        )
