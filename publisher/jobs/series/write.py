"""From a series' recipe and a date to its issues, fixed in the ledger and written out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import History, Issue, Period
from publisher.batch.ledger import Ledger, open_ledger
from publisher.editions.series import schedule
from publisher.editions.series.rehearsal import rehearse
from publisher.editions.series.supply import PuzzleSupply
from publisher.editions.series.wording import as_runs
from publisher.errors import BitpressError, warn
from publisher.files import scratch_left_by, write_files
from publisher.jobs.publication import Publication
from publisher.jobs.series.overwrite_guard import digest, refuse_foreign_files
from publisher.jobs.series.printer import Files, IssuePrinter, Printout
from publisher.progress import Progress, quietly
from publisher.settings.series import SeriesSettings


class MadeIssue(NamedTuple):
    """`by_client` parts the publication's files. A series without clients has the one key ""."""

    issue: Issue
    publication: Publication
    by_client: dict[str, tuple[Path, ...]]


def write_series(
    series: SeriesSettings,
    progress: Progress = quietly,
    each: Callable[[MadeIssue], None] | None = None,
    ledger_seed: int | None = None,
) -> list[MadeIssue]:
    """The issue for its date, if it has one, and the next `ahead`.

    Each is finished, and passed to `each`, before the next is begun: trouble next week does not
    hold up this one. `ledger_seed` is for a new ledger, in place of a fresh one.
    """
    day, made = series.day or date.today(), list[MadeIssue]()
    printer, is_new = IssuePrinter(series), not series.ledger_path.exists()
    if is_new:  # refusals come before a ledger is begun
        if not schedule.wanted(series, [], day, series.ahead)[1]:
            return made
        rehearse(series, printer.clients, None, PuzzleSupply(series, History(0)))
    with open_ledger(series.ledger_path, to_write=True, seed=ledger_seed) as ledger:
        periods, places = schedule.wanted(series, ledger.history.issues, day, series.ahead)
        run = _Run(series, ledger, printer, progress)
        for issue in run.issues(periods, places, rehearsed=is_new):
            made.append(issue)
            if each:
                each(issue)
    return made


class _Run:
    """Nothing is fixed in the ledger until it has been seen to print."""

    def __init__(
        self, series: SeriesSettings, ledger: Ledger, printer: IssuePrinter, progress: Progress
    ) -> None:
        self._series, self._ledger, self._history = series, ledger, ledger.history
        self._printer, self._progress = printer, progress
        self._supply = PuzzleSupply(series, ledger.history)
        self._printed: set[tuple[object, ...]] = set()

    def issues(self, periods: list[Period], places: range, rehearsed: bool) -> Iterator[MadeIssue]:
        series, fixed = self._series, self._history.issues
        if not places:
            return
        if places.stop > len(fixed) and not rehearsed:
            rehearse(series, self._printer.clients, fixed[-1] if fixed else None, self._supply)
        schedule.warn_of_late_skip(series, fixed[max(0, places.start - 1) :])
        published = places[: max(0, len(fixed) - places.start)]
        if series.replace and published and self._replace(published):
            places = range(places.start, places.stop + 1)
        for place in places:
            try:
                printouts = self._make(periods, place)
            except BitpressError:
                if place > places.start:  # the issues before it are out, and belong on the site
                    self._save(self._sites(), self._history.issues[place - 1])
                raise
            issue = self._history.issues[place]
            self._save(printouts, issue)
            if place == places[-1]:
                self._save(sites := self._sites(), issue)
                printouts += sites
            yield _made(issue, printouts)
        self._supply.warn_if_low(self._history.issues[-1].period)

    def _make(self, periods: list[Period], place: int) -> list[Printout]:
        if place >= len(self._history.issues):
            return self._fix(periods[: place + 1])
        if self._series.restyle:
            return self._restyle(place)
        self._warn_of_old_style(self._history.issues[place])
        return self._print(self._history.issues, place)

    def _save(self, printouts: list[Printout], issue: Issue) -> None:
        if not printouts:
            return
        files = {path: content for each in printouts for path, content in each.files.items()}
        numbers = {issue.number}
        if any(each.is_site for each in printouts):  # its visitors can open all that are due
            numbers |= {i.number for i in self._history.issues if i.period.first <= date.today()}
        self._ledger.note_writing(numbers, set(map(digest, files.values())))
        _remove_scratch(files)
        write_files(files, self._series.inputs())

    def _print(self, issues: Sequence[Issue], place: int) -> list[Printout]:
        printouts = self._printer.issue(issues[place], issues[place - 1] if place else None)
        self._printed |= _kinds(issues[place])
        return self._guarded(printouts)

    def _sites(self) -> list[Printout]:
        return self._guarded(self._printer.sites(self._history.issues))

    def _guarded(self, printouts: list[Printout]) -> list[Printout]:
        for printout in printouts:
            refuse_foreign_files(printout.files, self._history, self._ledger.path)
        return printouts

    def _try_out(self, issues: Sequence[Issue], places: range) -> None:
        """Check that unwritten issues would print. Each kind of puzzle is tried only once."""
        for place in places:
            if not _kinds(issues[place]) <= self._printed:
                self._print(issues, place)

    def _fix(self, periods: list[Period]) -> list[Printout]:
        """Add the missing issues up to the last period to the ledger, and print the last."""
        fixed = self._history.issues
        if previous := fixed[-1] if fixed else None:
            schedule.warn_of_new_calendar(self._series, previous)
        missing = periods[len(fixed) :]
        schedule.warn_of_idle_dates(self._series, missing[-1])
        new = list(
            self._supply.issues(self._progress(missing, len(missing), "Generating"), previous)
        )
        printouts = self._print(fixed + new, len(periods) - 1)
        self._try_out(fixed + new, range(len(fixed), len(periods)))
        self._ledger.record(new)
        if new[:-1]:
            _warn_of_unwritten(self._series, new[:-1], is_new=not fixed)
        return printouts

    def _restyle(self, place: int) -> list[Printout]:
        series, issues = self._series, list(self._history.issues)
        old = issues[place]
        issues[place] = replace(old, style=series.style, client_styles=series.client_styles)
        printouts = self._print(issues, place)
        self._ledger.record([issues[place]], [old])
        return printouts

    def _replace(self, places: range) -> bool:
        """True if the issue after them prints their answers, and so must be written again."""
        old, issues = self._history.issues, list(self._history.issues)
        for place in places:
            previous = issues[place - 1] if place else None
            issues[place] = self._supply.issue(old[place].period, previous, old[place])
        last, later = issues[places[-1]], issues[places.stop :]
        if later and last.numbers.stop != later[0].numbers.start:
            raise BitpressError(
                f"{self._series.recipe} now gives another number of puzzles for {last}, which "
                "would shift the numbers in later issues. Keep the count as it was, or replace "
                f"those too with --ahead {len(issues) - 1 - places.start}."
            )
        follows = bool(later) and (
            old[places[-1]].answers_later
            or any(client.shows_previous(later[0], last) for client in self._printer.clients)
        )
        self._try_out(issues, range(places.start, places.stop + follows))
        leaving = old[places.start : places.stop]
        returned = {
            listing.number: listing.puzzle
            for issue in leaving
            for listing in issue.listings
            if issue.number in self._history.unwritten
            and self._supply.is_submission(listing.puzzle)
        }
        self._ledger.record(issues[places.start : places.stop], leaving, returned.values())
        if returned:
            numbers = ", ".join(as_runs(returned))
            warn(f"Submissions that were never written go back to the queue: number {numbers}.")
        if follows:
            warn(f"The answers to {last} stand in {later[0]}, so that is written again too.")
        return follows

    def _warn_of_old_style(self, issue: Issue) -> None:
        changed = {key: None for client in self._printer.clients for key in client.outdated(issue)}
        if changed:
            warn(f"Kept as published in {issue}: {', '.join(changed)}. To update, add --restyle.")


def _made(issue: Issue, printouts: list[Printout]) -> MadeIssue:
    by_client: dict[str, tuple[Path, ...]] = {}
    for printout in printouts:
        by_client[printout.client] = (*by_client.get(printout.client, ()), *printout.files)
    files = tuple(path for paths in by_client.values() for path in paths)
    puzzles = tuple(listing.puzzle for listing in issue.listings)
    pages = sum(printout.pages for printout in printouts)
    return MadeIssue(issue, Publication(files, pages, puzzles, None), by_client)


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
