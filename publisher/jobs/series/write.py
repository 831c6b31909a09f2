"""From a series' recipe and a date to its issues, fixed in the ledger and written out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import History, Issue, Period
from publisher.batch.ledger import Ledger, open_ledger, read_history
from publisher.editions.series import answers, cautions, schedule
from publisher.editions.series.planner import Planner
from publisher.editions.series.rehearsal import Rehearsal
from publisher.errors import BitpressError, warn
from publisher.jobs.publication import Publication
from publisher.jobs.series.folder import save_printouts
from publisher.jobs.series.printer import IssuePrinter, Printout
from publisher.messages import Advice, Option
from publisher.progress import Progress, quietly
from publisher.settings.series import SeriesSettings


class MadeIssue(NamedTuple):
    """`by_client` holds each client's files. A series without clients has the one key "".

    An issue that nobody asked for is written again when its answers or notes have changed.
    `copy` is the ledger as it was, if the run has taken anything out of it.
    """

    issue: Issue
    publication: Publication
    by_client: dict[str, tuple[Path, ...]]
    is_asked: bool
    copy: Path | None


def write_series(
    series: SeriesSettings,
    progress: Progress = quietly,
    each: Callable[[MadeIssue], None] | None = None,
    ledger_seed: int | None = None,
    last: date | None = None,
) -> list[MadeIssue]:
    """The issue for its date, if it has one, and then the next `ahead`, or all up to `last`.

    Each is written before the next is begun, so trouble next week does not hold up this one.
    `each` is told of them as they come. `ledger_seed` is for a new ledger, in place of a fresh one.
    """
    made, printer, is_new = list[MadeIssue](), IssuePrinter(series), not series.ledger_path.exists()
    if is_new:  # refusals come before a ledger is begun
        if not (places := schedule.wanted(series, History(0), last)[1]):
            return made
        if places.start and not series.force:
            raise _no_ledger(series, places.start)
        Rehearsal(series, printer.clients, History(0)).run()
    with open_ledger(series.ledger_path, to_write=True, seed=ledger_seed) as ledger:
        periods, places = schedule.wanted(series, ledger.history, last)
        if places and places.start and not (ledger.history.issues or series.force):
            raise _no_ledger(series, places.start)  # an import has begun an empty one
        for issue in _Run(series, ledger, printer, progress).issues(periods, places, is_new):
            made.append(issue)
            if each:
                each(issue)
    return made


def issue_files(
    series: SeriesSettings, first: date, last: date, progress: Progress = quietly
) -> dict[str, dict[str, bytes]]:
    """By client and name, the files of the written issues of these days. Nothing is saved."""
    history, printer = read_history(series.ledger_path), IssuePrinter(series)
    issues = [i for i in history.written() if i.period.last >= first and i.period.first <= last]
    printouts = []
    for issue in progress(issues, len(issues), "Printing"):
        history.put(due := answers.as_due(series, history, issue))
        printouts += printer.issue(due, history)
    files: dict[str, dict[str, bytes]] = {}
    for each in [*printouts, *printer.sites(history)] if issues else []:
        named = {p.relative_to(each.name.parent).as_posix(): held for p, held in each.files.items()}
        files.setdefault(each.client, {}).update(named)
    return files


class _Run:
    """Nothing stays in the ledger unless its files have been written."""

    def __init__(
        self, series: SeriesSettings, ledger: Ledger, printer: IssuePrinter, progress: Progress
    ) -> None:
        self._series, self._ledger, self._history = series, ledger, ledger.history
        self._printer, self._progress = printer, progress
        self._rehearsal = Rehearsal(series, printer.clients, ledger.history)
        self._planner = Planner(series, ledger.history, self._rehearsal.misfit)
        self._printed: set[tuple[object, ...]] = set()

    def issues(self, periods: list[Period], places: range, rehearsed: bool) -> Iterator[MadeIssue]:
        series, history, supply = self._series, self._history, self._planner.supply
        if not places:
            return
        if (adds := places.stop > len(history.issues)) and not rehearsed:
            self._rehearsal.run()
        cautions.warn_of_late_skip(series, history.issues[max(0, places.start - 1) :])
        try:
            yield from self._with_sites(self._all(periods, places))
            if adds:
                supply.warn_if_low(history.issues[-1])
        finally:
            supply.inbox.warn_of_faults(supply.taken)

    def _all(self, periods: list[Period], places: range) -> Iterator[MadeIssue]:
        series, history = self._series, self._history
        fixed = history.issues[places.start : places.stop]
        if series.replace and fixed:
            self._planner.renew(fixed)
            self._try_out(history.issues[places.start + 1 : places.stop])
        for place in places:
            is_first_time = place >= len(history.issues) or not history.issues[place].is_written
            skipped = self._fix(periods[: place + 1]) if place >= len(history.issues) else []
            if series.restyle:
                self._planner.restyle(history.issues[place])
            made = self._write(history.issues[place], is_asked=True)
            cautions.warn_of_unwritten(history, skipped)
            if is_first_time:
                cautions.warn_of_first_writing(history, made.issue)
            yield made
        asked = {issue.number for issue in history.issues[places.start : places.stop]}
        for issue in history.written():
            if issue.number not in asked and answers.is_outdated(series, history, issue):
                yield self._write(issue, is_asked=False)
                warn(f"The files of {issue} were out of date, and are written again.")

    def _with_sites(self, issues: Iterator[MadeIssue]) -> Iterator[MadeIssue]:
        """A site shows all issues, so it is written once, and counts among the last one's files."""
        if not any("site" in client.series.editions for client in self._printer.clients):
            yield from issues
            return
        last, failure = None, None
        try:
            for made in issues:
                if last:
                    yield last
                last = made
        except BitpressError as error:  # the issues before it are out, and belong on the site
            failure = error
            self._ledger.discard()
        if last:
            sites = self._printer.sites(self._history)
            save_printouts(self._series, self._ledger, sites, was_written=False)
            yield _with_files(last, sites)
        if failure:
            raise failure

    def _fix(self, periods: list[Period]) -> list[Issue]:
        """Add the missing issues up to the last period. Returns all of them but the last."""
        fixed = self._history.issues
        if fixed:
            cautions.warn_of_new_calendar(self._series, fixed[-1])
        *skipped, period = periods[len(fixed) :]
        cautions.warn_of_idle_dates(self._series, period)
        passed = self._planner.fix(self._progress(skipped, len(skipped), "Generating"), period)[:-1]
        self._try_out([issue for issue in passed if not self._history.is_missed(issue)])
        return passed

    def _try_out(self, issues: list[Issue]) -> None:
        """Check that these issues would print. Each kind of puzzle is tried only once."""
        for issue in issues:
            if not _kinds(issue) <= self._printed:
                self._printer.issue(issue, self._history)
                self._printed |= _kinds(issue)

    def _write(self, fixed: Issue, is_asked: bool) -> MadeIssue:
        history, ready = self._history, self._planner.ready(fixed)
        if changed := self._printer.outdated(ready):
            warn(
                f"Kept as published in {ready}: {', '.join(changed)}.",
                Advice(" To update, add ", Option("restyle", True), "."),
            )
        printouts = self._printer.issue(ready, history)
        self._printed |= _kinds(ready)
        if ready != fixed:
            history.put(replace(ready, is_stale=True))  # so that the next run finishes after a kill
        save_printouts(self._series, self._ledger, printouts, fixed.is_written)
        history.put(issue := replace(ready, is_stale=False))
        self._ledger.commit()
        puzzles = tuple(listing.puzzle for listing in issue.listings)
        made = MadeIssue(issue, Publication((), 0, puzzles, None), {}, is_asked, self._ledger.copy)
        return _with_files(made, printouts)


def _with_files(made: MadeIssue, printouts: list[Printout]) -> MadeIssue:
    by_client = dict(made.by_client)
    for each in printouts:
        by_client[each.client] = (*by_client.get(each.client, ()), *each.files)
    files = tuple(path for paths in by_client.values() for path in paths)
    pages = made.publication.pages + sum(each.pages for each in printouts)
    publication = replace(made.publication, files=files, pages=pages)
    return made._replace(publication=publication, by_client=by_client)


def _no_ledger(series: SeriesSettings, earlier: int) -> BitpressError:
    return BitpressError(
        f"There is no ledger {series.ledger_path} with issues in it, and this would be issue "
        f"{series.first_issue + earlier}, so nothing was made. If the series has run before, put "
        "its ledger back under that name, or name it with ",
        Option("ledger"),
        ". If it is new, make its first issue first, or let it start later.",
        Advice(" To begin in mid-run, add ", Option("force", True), "."),
        field="force",
    )


def _kinds(issue: Issue) -> set[tuple[object, ...]]:
    """For each puzzle, what decides whether it fits on a page."""
    return {
        (issue.style, each.heading, each.symbols, each.puzzle.grid.size, bool(each.puzzle.id))
        for each in issue.listings
    }
