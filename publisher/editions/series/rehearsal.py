"""Tries each kind of day on blank puzzles, so that a misfit is found now and not at Christmas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from publisher.batch.issue import History, Issue, Listing, Period
from publisher.editions.column_slot import TooShallow
from publisher.editions.selection import blank_puzzle
from publisher.editions.series.client import ClientEditions
from publisher.editions.series.schedule import (
    MOST_AT_ONCE,
    Turn,
    next_numbers,
    periods_after,
    turns_in,
)
from publisher.errors import BitpressError, warn, warnings_to
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import NUMBERS, Spec
from publisher.settings.series import SeriesSection, SeriesSettings

DAYS_AFTER = 100  # past the last date in the recipe: long enough for a monthly series to settle


class _ComingIssue(NamedTuple):
    """`first` is the number of its first puzzle."""

    period: Period
    number: int
    first: int
    turns: list[Turn]


class Rehearsal:
    def __init__(
        self, series: SeriesSettings, clients: Sequence[ClientEditions], history: History
    ) -> None:
        self._series, self._clients, self._last = series, clients, history.last
        self._misfits: dict[object, str | None] = {}

    def run(self) -> None:
        """A slot that is too shallow is refused. Other trouble draws a warning until its day."""
        samples = [self._sample(*days, {}) for days in self._days]
        noted = [
            (replace(issue, notes=notes), previous)
            for issue, previous in samples
            if (notes := self._series.notes_in(issue.period))
        ]
        for client in self._clients:
            if fault := _worst(client, samples):
                if "strips" in client.series.editions and client.series.height:
                    raise fault
                warn("This will be refused on its day. ", fault)
            elif fault := _worst(client, noted):
                warn("Shorten the note for this issue. ", fault)

    def misfit(self, section: SeriesSection, puzzle: Puzzle) -> str | None:
        """Why a submission could not be printed on the section's days, if the fault is its own."""
        kind = section, puzzle.grid.size, puzzle.rules, puzzle.level, puzzle.author
        likeness = *kind, bool(puzzle.signs), bool(puzzle.id)
        if likeness not in self._misfits:
            faults = (
                _fault(client, *self._sample(day, before, {section: puzzle}))
                for day, before in self._days
                if any(turn.section is section for turn in day.turns)
                for client in self._clients
                if not _fault(client, *self._sample(day, before, {}))
            )
            fault = next(filter(None, faults), None)
            self._misfits[likeness] = fault.message if fault else None
        return self._misfits[likeness]

    @cached_property
    def _days(self) -> list[tuple[_ComingIssue, _ComingIssue | None]]:
        """Each mix of sections that is to come, after each mix that it can follow."""
        found: dict[object, tuple[_ComingIssue, _ComingIssue | None]] = {}
        before, mix_before = None, None
        for day in self._coming():
            mix = tuple((section, on and on.weekday()) for section, on in day.turns)
            found.setdefault((mix, mix_before, self._series.notes_in(day.period)), (day, before))
            before, mix_before = day, mix
        return list(found.values())

    def _coming(self) -> Iterator[_ComingIssue]:
        series, last = self._series, self._last
        dates = (days for section in series.sections for days in section.dates or ())
        ends = [days.last for days in (*series.skip, *dates)] + [note.day for note in series.notes]
        end = max([last.period.last if last else series.start, *ends])
        number, first = next_numbers(series, last)
        for period in islice(periods_after(series, last), MOST_AT_ONCE):
            if (period.first - end).days > DAYS_AFTER:
                return
            yield _ComingIssue(period, number, first, turns := turns_in(series, period))
            number, first = number + 1, first + sum(turn.puzzles for turn in turns)

    def _sample(
        self, day: _ComingIssue, before: _ComingIssue | None, submitted: dict[SeriesSection, Puzzle]
    ) -> tuple[Issue, Issue | None]:
        previous = self._issue(before, submitted) if before else self._last
        return self._issue(day, submitted), previous

    def _issue(self, day: _ComingIssue, submitted: dict[SeriesSection, Puzzle]) -> Issue:
        period, number, first, turns = day
        listings = (each for turn in turns for each in _listings(turn, submitted.get(turn.section)))
        numbered = tuple(each._replace(number=n) for n, each in enumerate(listings, first))
        series = self._series
        return Issue(number, period, series.style, series.answers == "next-issue", numbered)


def _listings(turn: Turn, submitted: Puzzle | None) -> list[Listing]:
    """Without a submission, a section that takes them is tried with the smallest puzzle."""
    section = turn.section
    specs = section.specs() or [section.stand_in if section.fallback else Spec(4, 4, "easy")]
    puzzles = [submitted] if submitted else [_blank(spec, section.author) for spec in specs]
    return [turn.listing(puzzle) for puzzle in puzzles for _ in range(section.count or 1)]


def _blank(spec: Spec, author: str | None) -> Puzzle:
    """With the longest id, which makes the largest QR code."""
    longest = replace(spec, min_givens=spec.min_givens or 45) if spec.level == "easy" else spec
    return replace(blank_puzzle(spec), id=f"{longest.name}-{NUMBERS}", author=author)


def _worst(
    client: ClientEditions, samples: list[tuple[Issue, Issue | None]]
) -> BitpressError | None:
    """If several strips do not fit, report the one that needs the most height."""
    faults = [
        (fault, issue) for issue, before in samples if (fault := _fault(client, issue, before))
    ]
    if not faults:
        return None
    fault, issue = max(faults, key=lambda each: _height_needed(each[0]))
    return BitpressError(f"{client.place(issue)}: ", fault, field=fault.field)


def _fault(client: ClientEditions, issue: Issue, previous: Issue | None) -> BitpressError | None:
    content = client.content(issue, [previous] if previous else [])
    try:
        with warnings_to(lambda text: None):  # a cramped grid draws its warning on its own day
            if "issue" in client.series.editions:
                client.setter(content.issue).check_sizes()
            if "strips" in client.series.editions:
                column = client.column(content.issue.style)
                misfits = map(column.misfit, client.strip_items(content))
                return max(filter(None, misfits), key=_height_needed, default=None)
    except BitpressError as error:
        return error
    return None


def _height_needed(fault: BitpressError) -> float:
    return fault.least if isinstance(fault, TooShallow) else float("inf")
