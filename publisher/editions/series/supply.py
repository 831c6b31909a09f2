"""New puzzles for issues: drawn or submitted, and never one that the series has had."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile

from publisher.batch.draw import Sampler, UsedUp, fingerprint
from publisher.batch.issue import History, Issue, Listing, Period
from publisher.document.model import refuse_too_many
from publisher.editions.series.schedule import Turn, next_numbers, periods_after, turns_in
from publisher.editions.series.submissions import Inbox, Misfit, Taken
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec
from publisher.settings.series import SeriesSection, SeriesSettings

# Days of warning before the submissions run out.
NOTICE = {"day": 14, "week": 28, "month": 92}


class PuzzleSupply:
    def __init__(self, series: SeriesSettings, history: History, misfit: Misfit) -> None:
        self._series = series
        self._seed = history.seed if series.seed is None else series.seed
        # An old ledger's seed goes on picking "any", unless the recipe says that it is version 2.
        is_current = "version" in series.stated and series.version > 1
        self._pick = history.pick if series.seed is None and not is_current else None
        self.taken, self.inbox = Taken.of(history), Inbox(series, misfit)

    def issue(
        self,
        period: Period,
        previous: Issue | None,
        replaced: Issue | None = None,
        is_missed: bool = False,
    ) -> Issue:
        """The issue after `previous`. A first issue keeps the numbers of the one it replaces.

        Nobody will see an issue that `is_missed`, so it takes no submission from the queue.
        """
        series = self._series
        number, next_puzzle = next_numbers(series, previous)
        if replaced and not previous:
            number, next_puzzle = replaced.number, replaced.numbers.start
        if not (turns := turns_in(series, period)):
            raise BitpressError(
                f"{series.recipe}: no section is for {period.first}. Add its weekday to one, or "
                "take it out of skip."
            )
        refuse_too_many(sum(turn.puzzles for turn in turns))
        later = series.answers == "next-issue"
        chosen = [[] if is_missed else self._submitted(turn, period) for turn in turns]
        # No answer that the issue prints may give away another of its puzzles.
        neighbours = [listing.puzzle for listings in chosen for listing in listings]
        if previous and (later or previous.answers_later):
            neighbours += (listing.puzzle for listing in previous.listings)
        for place, (turn, listings) in enumerate(zip(turns, chosen, strict=True)):
            section, wanted = turn.section, (turn.section.count or 1) - len(listings)
            for spec in section.specs() or ([section.stand_in] if wanted else []):
                drawn = self._draw(section, spec, wanted, period, place, neighbours)
                listings += (_generated(turn, p) for p in sorted(drawn, key=lambda p: p.score))
                neighbours += drawn
        placed = enumerate((listing for listings in chosen for listing in listings), next_puzzle)
        numbered = tuple(listing._replace(number=n) for n, listing in placed)
        return Issue(number, period, series.style, later, numbered, series.client_styles)

    def give_back(self, listings: Iterable[Listing]) -> None:
        self.taken.marks -= {fingerprint(listing.puzzle.grid) for listing in listings}

    def shortages(self, periods: Iterable[Period]) -> dict[SeriesSection, Period]:
        """For each section of submissions, the first of these periods that it cannot fill."""
        sections = {section for section in self._series.sections if section.source}
        taken, short = self.taken.copy(), dict[SeriesSection, Period]()
        for period in takewhile(lambda _: len(short) < len(sections), periods):
            for section, _ in turns_in(self._series, period):
                count = section.count or 1
                entries = list(islice(self.inbox.take(section, taken), count))
                if section.source and len(entries) < count:
                    short.setdefault(section, period)
        return short

    def warn_if_low(self, last: Issue) -> None:
        notice, coming = NOTICE[self._series.every], periods_after(self._series, last)
        soon = takewhile(lambda period: (period.first - last.period.first).days <= notice, coming)
        for section, period in self.shortages(soon).items():
            left = len(list(self.inbox.take(section, self.taken.copy())))
            if left or not section.fallback:
                warn(
                    f"{_sources(section)} is running out: {left} unpublished left, too few for "
                    f"the issue of {period.first}. Add puzzles before then."
                )

    def _submitted(self, turn: Turn, period: Period) -> list[Listing]:
        section, count = turn.section, turn.section.count or 1
        entries = list(islice(self.inbox.take(section, self.taken), count))
        if section.source and len(entries) < count:
            if not section.fallback:
                raise UsedUp(
                    f"{_sources(section)} has run out: the issue of {period.first} needs {count} "
                    f"of its puzzles, and {len(entries)} unpublished are left. Add puzzles, or "
                    "give the section fallback = true."
                )
            warn(
                f"{_sources(section)} has run out, so a generated puzzle fills in on "
                f"{turn.day or period.first}."
            )
        return [turn.listing(e.puzzle)._replace(source=e.source) for e in entries if e.puzzle]

    def _draw(
        self,
        section: SeriesSection,
        spec: Spec,
        count: int,
        period: Period,
        place: int,
        neighbours: list[Puzzle],
    ) -> list[Puzzle]:
        # A seed for each turn: replaying one stream would look like a size that is used up.
        seed, used = f"{self._seed}/{period.first}/{place}", self.taken.marks
        sampler, drawn = Sampler(self._series.jobs, distinct_answers=True), list[Puzzle]()
        pick = section.pick if "pick" in section.stated else self._pick or section.pick
        unpublished: dict[int, Puzzle] = {}

        def accept(puzzle: Puzzle) -> bool:
            if (mark := fingerprint(puzzle.grid)) not in used:
                unpublished.setdefault(mark, puzzle)
            return mark not in used

        for puzzle in neighbours:
            sampler.avoid(puzzle.grid, puzzle.answer)
        try:
            drawn += sampler.draw(spec, count, seed, accept, pick=pick, effort=section.effort)
        except UsedUp as error:
            if len(unpublished) < count:
                raise UsedUp(
                    f"{self._series.recipe}, issue of {period.first}: ",
                    error,
                    " The series never repeats a puzzle that its ledger holds.",
                ) from error
            drawn = list(unpublished.values())[:count]  # new puzzles, but their answers repeat
            warn(
                f"The {spec.level} {spec.size} puzzles have nearly run out, so the issue of "
                f"{period.first} has one answer twice. Choose a larger size."
            )
        used.update(fingerprint(puzzle.grid) for puzzle in drawn)
        return drawn


def _generated(turn: Turn, puzzle: Puzzle) -> Listing:
    """A stand-in is no reader's puzzle, so it has neither a byline nor the section's heading."""
    if turn.section.source:
        return turn.listing(puzzle)._replace(heading=None, stand_in=True)
    return turn.listing(replace(puzzle, author=turn.section.author or None))


def _sources(section: SeriesSection) -> str:
    names = ", ".join(map(str, section.source))
    return f"The queue of {names}" if len(section.source) > 1 else names
