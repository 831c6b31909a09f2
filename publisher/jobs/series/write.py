"""From a series' recipe and a date to its issues, fixed in the ledger and written out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from publisher.batch.issue import Issue, Period
from publisher.batch.ledger import Ledger, open_ledger
from publisher.editions.selection import Progress, quietly
from publisher.editions.series.schedule import wanted, warn_of_new_calendar
from publisher.editions.series.supply import PuzzleSupply
from publisher.errors import BitpressError, warn
from publisher.files import scratch_left_by, write_files
from publisher.jobs.publication import Publication
from publisher.jobs.series.overwrite_guard import refuse_to_cover_another
from publisher.jobs.series.printer import Files, IssuePrinter
from publisher.settings.series import SeriesSettings


class MadeIssue(NamedTuple):
    issue: Issue
    publication: Publication


def write_series(
    series: SeriesSettings,
    progress: Progress = quietly,
    each: Callable[[MadeIssue], None] | None = None,
) -> list[MadeIssue]:
    """The issue for `day`, if it has one, and the next `ahead`.

    Each is finished, and passed to `each`, before the next is begun: trouble next week does not
    hold up this one.
    """
    day, ahead, made = series.day or date.today(), series.ahead, list[MadeIssue]()
    series.words()  # an unknown language or layout is refused before a ledger is begun
    if not series.ledger_path.exists() and not wanted(series, [], day, ahead)[1]:
        return made
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        periods, places = wanted(series, ledger.issues, day, ahead)
        for issue, (publication, files) in _Run(series, ledger, progress).issues(periods, places):
            _remove_scratch(files)
            write_files(files, series.inputs())
            made.append(MadeIssue(issue, publication))
            if each:
                each(made[-1])
    return made


class _Run:
    """Nothing is fixed in the ledger until it has been seen to print."""

    def __init__(self, series: SeriesSettings, ledger: Ledger, progress: Progress) -> None:
        self._series, self._ledger, self._printer = series, ledger, IssuePrinter(series)
        self._progress, self._supply = progress, PuzzleSupply(series, ledger)
        self._printed: set[tuple[object, ...]] = set()

    def issues(
        self, periods: list[Period], places: range
    ) -> Iterator[tuple[Issue, tuple[Publication, Files]]]:
        count = len(self._ledger.issues)
        published = places[: max(0, count - places.start)]
        if self._series.replace and published and self._replace(published):
            places = range(places.start, places.stop + 1)
        for place in places:
            if place >= count:
                printed = self._fix(periods[: place + 1])
            elif self._series.restyle:
                printed = self._restyle(place)
            else:
                printed = self._print(self._ledger.issues, place)
                self._warn_of_old_style(self._ledger.issues[place])
            yield self._ledger.issues[place], printed
        if places:
            self._supply.warn_if_low(self._ledger.issues[-1].period)

    def _print(self, issues: Sequence[Issue], place: int) -> tuple[Publication, Files]:
        printed = self._printer.make(issues[place], issues[place - 1] if place else None)
        refuse_to_cover_another(self._series, self._ledger, issues[place], printed[1])
        self._printed |= _kinds(issues[place])
        return printed

    def _try_out(self, issues: Sequence[Issue], places: range) -> None:
        """Check that unwritten issues would print. Each kind of puzzle is tried only once."""
        for place in places:
            if not _kinds(issues[place]) <= self._printed:
                self._print(issues, place)

    def _fix(self, periods: list[Period]) -> tuple[Publication, Files]:
        """Add the missing issues up to the last period to the ledger, and print the last."""
        issues, count = list(self._ledger.issues), len(self._ledger.issues)
        if issues:
            warn_of_new_calendar(issues[-1], periods[count])
        for period in self._progress(periods[count:], len(periods) - count, "Generating"):
            issues.append(self._supply.issue(period, issues[-1] if issues else None))
        printed = self._print(issues, len(issues) - 1)
        self._try_out(issues, range(count, len(issues)))
        self._ledger.record(issues[count:])
        if unwritten := issues[count:-1]:
            _warn_of_unwritten(self._series, unwritten, is_new=not count)
        return printed

    def _restyle(self, place: int) -> tuple[Publication, Files]:
        issues = list(self._ledger.issues)
        old, issues[place] = issues[place], replace(issues[place], style=self._series.style)
        printed = self._print(issues, place)
        self._ledger.record([issues[place]], [old])
        return printed

    def _replace(self, places: range) -> bool:
        """True if the issue after them prints their answers, and so must be written again."""
        old, issues = self._ledger.issues, list(self._ledger.issues)
        for place in places:
            previous = issues[place - 1] if place else None
            issues[place] = self._supply.issue(old[place].period, previous, old[place])
        last, later = issues[places[-1]], issues[places.stop :]
        if later and last.listings[-1].number + 1 != later[0].listings[0].number:
            raise BitpressError(
                f"{self._series.recipe} now gives another number of puzzles for {last}, which "
                "would shift the numbers in later issues. Keep the count as it was, or replace "
                f"those too with --ahead {len(issues) - 1 - places.start}."
            )
        follows = bool(later) and (
            self._printer.shows_previous(later[0], last) or old[places[-1]].answers_later
        )
        self._try_out(issues, range(places.start, places.stop + follows))
        self._ledger.record(issues[places.start : places.stop], old[places.start : places.stop])
        if follows:
            warn(f"The answers to {last} stand in {later[0]}, so that is written again too.")
        return follows

    def _warn_of_old_style(self, issue: Issue) -> None:
        then, now = issue.style._asdict(), self._series.style._asdict()
        if changed := [key for key in now if now[key] != then[key] and not self._series.asked(key)]:
            warn(f"Kept as published in {issue}: {', '.join(changed)}. To update, add --restyle.")


def _warn_of_unwritten(series: SeriesSettings, issues: list[Issue], is_new: bool) -> None:
    which = f"{issues[0]} to {issues[-1]}" if len(issues) > 1 else str(issues[0])
    text = (
        f"Also fixed in the ledger, but not written: {which}. If the date is a slip, undo it with "
        f"--withdraw --date {issues[0].period.first}."
    )
    if is_new:
        text += f" If this series has run before, put its ledger back as {series.ledger_path}."
    warn(text)


def _kinds(issue: Issue) -> set[tuple[object, ...]]:
    """For each puzzle, everything that decides whether it fits on a page."""
    return {
        (issue.style, each.heading, each.symbols, each.puzzle.grid.size, bool(each.puzzle.id))
        for each in issue.listings
    }


def _remove_scratch(files: Files) -> None:
    """Remove the scratch files of a killed run. This one holds the ledger, so none is in use."""
    with suppress(OSError):  # writing will say what is wrong with the folder
        for scratch in scratch_left_by(files):
            scratch.unlink()
