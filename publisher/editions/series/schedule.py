"""Which days have an issue. Published issues keep their days, and the recipe gives the rest."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, count
from typing import NamedTuple

from publisher.batch.issue import History, Issue, Listing, Period
from publisher.errors import BitpressError
from publisher.logic.puzzle import Puzzle
from publisher.messages import Advice, Option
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

    def listing(self, puzzle: Puzzle) -> Listing:
        """It has no number yet."""
        section = self.section
        return Listing(
            0, puzzle, section.heading or None, self.day, section.symbols, section.per_page
        )


def turns_in(series: SeriesSettings, period: Period) -> list[Turn]:
    """The sections that run in the period's issue. Empty if it has none.

    Skipping the first day drops the whole issue. But if every section names its days, as in a
    week's supply of daily strips, a skipped day drops only its own puzzles.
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


def puzzles_in(series: SeriesSettings, period: Period) -> int:
    return sum(turn.puzzles for turn in turns_in(series, period))


def calendar_after(series: SeriesSettings, issue: Issue | None) -> Iterator[Period]:
    """The recipe's periods that begin after the issue has ended, with an issue or without."""
    last = issue.period.last if issue else None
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


def periods_after(series: SeriesSettings, issue: Issue | None) -> Iterator[Period]:
    """Those of the later periods that have an issue."""
    return (period for period in calendar_after(series, issue) if turns_in(series, period))


def next_numbers(series: SeriesSettings, previous: Issue | None) -> tuple[int, int]:
    """The numbers of the next issue and of its first puzzle."""
    if previous is None:
        return series.first_issue, series.first_number
    return previous.number + 1, previous.numbers.stop


def wanted(
    series: SeriesSettings, history: History, last: date | None = None
) -> tuple[list[Period], range]:
    """Every period from the first, and the places in that list of the issues asked for.

    Those are the issue for the run's day, if it has one, and then `ahead` more or all up to `last`.
    """
    day, fixed = series.day or history.today, [issue.period for issue in history.issues]
    start = fixed[0].first if fixed else series.start
    if (last or day) < start and not series.ahead:
        raise BitpressError(
            f"{series.recipe}: the series starts on {start}, so {day} has no issue.",
            Advice(" For the first one, add ", Option("date", start), "."),
        )
    periods: list[Period] = []
    passed, left = 0, series.ahead
    for period in chain(fixed, periods_after(series, history.last)):
        if period.first > max(day, last or day):
            if not left:
                return periods, range(passed, len(periods))
            left -= 1
        if len(periods) - len(fixed) >= MOST_AT_ONCE:
            raise BitpressError(
                f"{series.recipe}: that would fix over {MOST_AT_ONCE:,} issues in the ledger at "
                "once. Check the years in the date and in start."
            )
        periods.append(period)
        passed += period.last < day
    if (left or passed == len(periods)) and _last_date(series) == date.max:
        raise BitpressError(f"The calendar ends on {date.max}. Check the date.")
    return periods, range(passed, len(periods))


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
