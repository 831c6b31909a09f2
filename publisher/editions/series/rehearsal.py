"""Tries each kind of day on blank puzzles, so that a misfit is found now and not at Christmas."""

from collections.abc import Iterator, Sequence
from itertools import islice

from publisher.batch.issue import Issue, Listing
from publisher.editions.column_slot import TooShallow
from publisher.editions.series.client import ClientEditions
from publisher.editions.series.schedule import MOST_AT_ONCE, next_numbers, periods_after, turns_in
from publisher.editions.series.supply import PuzzleSupply
from publisher.errors import BitpressError, warn, warnings_to
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import NUMBERS
from publisher.settings.series import SeriesSection, SeriesSettings

DAYS_AFTER = 100  # the last date in the recipe: long enough for a monthly series to settle

Pair = tuple[Issue, Issue | None]  # an issue and the one before it


def rehearse(
    series: SeriesSettings,
    clients: Sequence[ClientEditions],
    last: Issue | None,
    supply: PuzzleSupply,
) -> None:
    """A slot of a fixed height is refused. Other trouble only draws a warning until its day comes.

    So does a submission that reaches the queue of a running series: it must not hold up today.
    """
    queues = {id(s): _each_shape(supply.waiting(s)) for s in series.sections if s.source}
    drawn, submitted = list(_samples(series, last, {})), list[Pair]()
    for n in range(max(map(len, queues.values()), default=0)):
        submitted += _samples(
            series, last, {key: held[: n + 1][-1:] for key, held in queues.items()}
        )
    for client in clients:
        has_slot = "strips" in client.series.editions and client.series.height
        if has_slot and (fault := _fault(client, drawn if last else drawn + submitted)):
            raise fault
        if fault := _fault(client, drawn + submitted):
            warn(f"This will be refused on its day. {fault}")


def _fault(client: ClientEditions, samples: list[Pair]) -> BitpressError | None:
    """Of several strips that are too shallow, the one that needs most: its height does for all."""
    shallow: list[tuple[TooShallow, Issue]] = []
    for issue, previous in samples:
        content = client.content(issue, previous)
        try:
            with warnings_to(lambda text: None):  # a cramped grid is told of on its own day
                if "issue" in client.series.editions:
                    client.setter(content.issue).check_sizes()
                if "strips" in client.series.editions:
                    column = client.column(content.issue.style)
                    misfits = map(column.misfit, client.strip_items(content))
                    shallow += ((error, issue) for error in misfits if error)
        except BitpressError as error:
            return BitpressError(f"{client.place(issue)}: {error}", field=error.field)
    if not shallow:
        return None
    worst, issue = max(shallow, key=lambda each: each[0].least)
    return BitpressError(f"{client.place(issue)}: {worst}", field="height")


def _samples(
    series: SeriesSettings, last: Issue | None, submissions: dict[int, list[Puzzle]]
) -> Iterator[Pair]:
    """Each mix of sections that is to come, after each mix that it can follow.

    `submissions` stand in for the queue of a section, by its `id`.
    """
    named = [*series.skip, *(days for section in series.sections for days in section.dates or ())]
    start = last.period.last if last else series.start
    horizon = max([start, *(days.last for days in named)])
    periods = periods_after(series, last.period.last if last else None)
    blanks = {id(s): submissions.get(id(s)) or _blanks(s) for s in series.sections}
    seen, previous, before = set[object](), last, None
    for period in islice(periods, MOST_AT_ONCE):
        if (period.first - horizon).days > DAYS_AFTER:
            return
        turns = turns_in(series, period)
        number, first = next_numbers(series, previous)
        placed = [(s, day, p) for s, day in turns for p in blanks[id(s)] * (s.count or 1)]
        listings = tuple(
            Listing(n, puzzle, section.heading or None, day, section.symbols)
            for n, (section, day, puzzle) in enumerate(placed, first)
        )
        if listings:
            issue = Issue(number, period, series.style, series.answers == "next-issue", listings)
            mix = tuple((id(section), day and day.weekday()) for section, day in turns)
            if (mix, before) not in seen:
                seen.add((mix, before))
                yield issue, previous
            previous, before = issue, mix


def _blanks(section: SeriesSection) -> list[Puzzle]:
    """With the longest id, which makes the largest QR code."""
    blanks = []
    for spec in section.specs():
        grid = Grid(spec.width, spec.height, EMPTY * spec.width * spec.height)
        blanks.append(Puzzle.of(grid, grid, spec.level, 0, spec.rules, f"{spec.name}-{NUMBERS}"))
    return blanks


def _each_shape(puzzles: list[Puzzle]) -> list[Puzzle]:
    return list({(p.width, p.height, p.rules): p for p in puzzles}.values())
