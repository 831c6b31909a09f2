"""Changes to a series' history: new issues, and new puzzles or titles for fixed ones.

They are made in memory, so that a preview and a real run agree.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from publisher.batch.issue import History, Issue, Period
from publisher.editions.series import answers
from publisher.editions.series.schedule import puzzles_in
from publisher.editions.series.submissions import Misfit
from publisher.editions.series.supply import PuzzleSupply
from publisher.editions.series.wording import as_runs
from publisher.errors import BitpressError, warn
from publisher.messages import Advice, Option
from publisher.settings.series import SeriesSettings


class Planner:
    def __init__(self, series: SeriesSettings, history: History, misfit: Misfit) -> None:
        self._series, self._history = series, history
        self.supply = PuzzleSupply(series, history, misfit)

    def fix(self, skipped: Iterable[Period], period: Period) -> list[Issue]:
        """Add the issue for `period`. The `skipped` ones before it are fixed for their numbers."""
        history = self._history
        for issue in filter(history.is_missed, list(history.issues)):
            if any(listing.source for listing in issue.listings):
                self._draw_again(issue, is_missed=True)
        passed = [self._add(each, is_missed=each.last < history.today) for each in skipped]
        return [*passed, self._add(period, is_missed=False)]

    def ready(self, issue: Issue) -> Issue:
        """The issue as it will be written. At its first writing, submissions replace stand-ins."""
        if not issue.is_written and any(listing.stand_in for listing in issue.listings):
            issue = self._draw_again(issue, is_missed=False)
        return answers.as_due(self._series, self._history, issue)

    def restyle(self, issue: Issue) -> None:
        series = self._series
        notes = series.notes_in(issue.period) if issue.is_written else ()
        styled = replace(issue, style=series.style, client_styles=series.client_styles, notes=notes)
        self._history.put(replace(styled, is_stale=issue.is_written) if styled != issue else issue)

    def renew(self, issues: Sequence[Issue]) -> None:
        """Give these successive issues new puzzles. Those that print their answers become stale."""
        history = self._history
        refuse_if_appeared(self._series, history, issues)
        returned = []
        for old in issues:
            new = self.supply.issue(old.period, history.before(old), old)
            written = old.is_written
            kept = replace(new, is_written=written, is_stale=written)
            history.put(replace(kept, answers=old.answers, notes=old.notes))
            unseen = [e for e in old.listings if not written and (e.source or not e.puzzle.id)]
            history.retire(old, (each for each in old.listings if each not in unseen))
            returned += unseen
        last = history.issue(issues[-1].number)
        later = [issue for issue in history.issues if issue.number > last.number]
        if later and last.numbers.stop != later[0].numbers.start:
            raise BitpressError(
                f"{self._series.recipe} now gives another number of puzzles for {last}, which "
                "would shift the numbers in later issues. Keep the count as it was.",
                Advice(
                    " Or replace those too, with ",
                    Option("ahead", len(issues) + len(later) - 1),
                    ".",
                ),
            )
        renewed = {issue.number for issue in issues}
        for issue in later:
            if renewed.intersection(issue.answers) and (
                issues[-1].answers_later or answers.shown(self._series, history, issue)
            ):
                history.put(replace(issue, is_stale=True))
        if returned:
            self.supply.give_back(returned)
            numbers = ", ".join(as_runs(listing.number for listing in returned))
            warn(f"Submissions that were never written go back to the queue: number {numbers}.")

    def _add(self, period: Period, is_missed: bool) -> Issue:
        issue = self.supply.issue(period, self._history.last, is_missed=is_missed)
        self._history.put(issue)
        return issue

    def _draw_again(self, issue: Issue, is_missed: bool) -> Issue:
        """Fills an unwritten issue from today's queue, unless the recipe has changed its count."""
        if puzzles_in(self._series, issue.period) != len(issue.listings):
            return issue
        self.supply.give_back(issue.listings)
        drawn = self.supply.issue(issue.period, self._history.before(issue), issue, is_missed)
        self._history.put(issue := replace(issue, listings=drawn.listings))
        return issue


def refuse_if_appeared(series: SeriesSettings, history: History, issues: Sequence[Issue]) -> None:
    if not (out := list(filter(history.has_appeared, issues))):
        return
    if series.force:
        listings = (each for issue in out for each in issue.listings if each.puzzle.author)
        if owed := ", ".join(f"{each.number} by {each.puzzle.author}" for each in listings):
            warn(f"These appeared, and leave the list that you pay from: puzzle {owed}.")
        return
    which = f"{out[0]} has" if len(out) == 1 else f"{len(out):,} issues from {out[0]} on have"
    raise BitpressError(
        f"{which[0].upper()}{which[1:]} appeared, so nothing was changed. Check the date. To put "
        "a mistake right, print a correction as a note in a coming issue.",
        Advice(" The recipe from `bitpress new series` shows how to write a [[note]]."),
        Advice(" To go ahead all the same, add ", Option("force", True), "."),
        field="force",
    )
