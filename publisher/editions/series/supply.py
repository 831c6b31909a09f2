"""New puzzles for issues: drawn or submitted, and never one that the series has had."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from publisher.batch.draw import Sampler, UsedUp, fingerprint
from publisher.batch.issue import History, Issue, Listing, Period
from publisher.document.model import refuse_too_many
from publisher.editions.selection import from_file
from publisher.editions.series.schedule import next_numbers, periods_after, turns_in
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec
from publisher.settings.series import SeriesSection, SeriesSettings

# Days of warning before a file of submissions runs out.
NOTICE = {"day": 14, "week": 28, "month": 92}
# A submission with a published puzzle's answer, and all but a few of its givens, is that puzzle
# with a correction. In the smallest grids it may be chance.
CORRECTED_SQUARES, SMALLEST_CORRECTED = 2, 36


class PuzzleSupply:
    def __init__(self, series: SeriesSettings, history: History) -> None:
        self._series = series
        self._seed = history.seed if series.seed is None else series.seed
        self._used = set(map(fingerprint, history.grids()))
        self._published = [listing for issue in history.issues for listing in issue.listings]
        self._in_files: set[tuple[str, ...]] = set()
        self._submitted: dict[int, list[tuple[int, Puzzle]]] = {}

    def issue(self, period: Period, previous: Issue | None, replaced: Issue | None = None) -> Issue:
        """The issue after `previous`. A first issue keeps the numbers of the one it replaces."""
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
        # No answer that the issue prints may give away another of its puzzles.
        neighbours = []
        if previous and (later or previous.answers_later):
            neighbours = [listing.puzzle for listing in previous.listings]
        chosen = [self._take(section, period) for section, _ in turns]
        neighbours += (puzzle for puzzles in chosen for puzzle in puzzles)
        for place, ((section, _), puzzles) in enumerate(zip(turns, chosen, strict=True)):
            for spec in section.specs():
                drawn = self._draw(spec, section.count or 1, period, place, neighbours)
                puzzles += sorted(drawn, key=lambda puzzle: puzzle.score)
                neighbours += drawn
        placed = [(turn, p) for turn, puzzles in zip(turns, chosen, strict=True) for p in puzzles]
        listings = tuple(
            Listing(n, puzzle, section.heading or None, day, section.symbols, section.per_page)
            for n, ((section, day), puzzle) in enumerate(placed, next_puzzle)
        )
        return Issue(number, period, series.style, later, listings, series.client_styles)

    def issues(self, periods: Iterable[Period], previous: Issue | None) -> Iterator[Issue]:
        for period in periods:
            yield (previous := self.issue(period, previous))

    def waiting(self, section: SeriesSection) -> list[Puzzle]:
        """The section's submissions that are still to come."""
        return [puzzle for mark, puzzle in self._submissions(section) if mark not in self._used]

    def is_submission(self, puzzle: Puzzle) -> bool:
        """One without an id was submitted too, even if its file has since left the recipe."""
        return puzzle.id is None or puzzle.rows in self._in_files

    def warn_if_low(self, last: Period) -> None:
        """Look ahead from the last issue, for the day on which a file runs out."""
        notice = NOTICE[self._series.every]
        coming = periods_after(self._series, last.last)
        used, told = set(self._used), set()
        for period in takewhile(lambda p: (p.first - last.first).days <= notice, coming):
            for section, _ in turns_in(self._series, period):
                if id(section) not in self._submitted or section.source in told:
                    continue
                if len(self._next(section, used)) < (section.count or 1):
                    told.add(section.source)
                    left = {mark for mark, _ in self._submissions(section)} - self._used
                    warn(
                        f"{section.source} is running out: {len(left)} unpublished left, too few "
                        f"for the issue of {period.first}. Add puzzles to it before then."
                    )

    def _draw(
        self, spec: Spec, count: int, period: Period, place: int, neighbours: list[Puzzle]
    ) -> list[Puzzle]:
        # A seed for each turn: replaying one stream would look like a size that is used up.
        seed = f"{self._seed}/{period.first}/{place}"
        sampler, drawn = Sampler(self._series.jobs, distinct_answers=True), list[Puzzle]()
        unpublished: dict[int, Puzzle] = {}

        def accept(puzzle: Puzzle) -> bool:
            if (mark := fingerprint(puzzle.grid)) not in self._used:
                unpublished.setdefault(mark, puzzle)
            return mark not in self._used

        for puzzle in neighbours:
            sampler.avoid(puzzle.grid, puzzle.answer)
        try:
            drawn += sampler.draw(spec, count, seed, accept)
        except UsedUp as error:
            if len(unpublished) < count:
                raise UsedUp(
                    f"{self._series.recipe}, issue of {period.first}: {error} The series never "
                    "repeats a puzzle that its ledger holds."
                ) from error
            drawn = list(unpublished.values())[:count]  # new puzzles, but their answers repeat
            warn(
                f"The {spec.level} {spec.size} puzzles have nearly run out, so the issue of "
                f"{period.first} has one answer twice. Choose a larger size."
            )
        self._used.update(fingerprint(puzzle.grid) for puzzle in drawn)
        return drawn

    def _is_new(self, puzzle: Puzzle) -> bool:
        return fingerprint(puzzle.grid) not in self._used

    def _take(self, section: SeriesSection, period: Period) -> list[Puzzle]:
        if section.source is None:
            return []
        if len(taken := self._next(section, self._used)) < (section.count or 1):
            raise UsedUp(
                f"{section.source} has run out: the issue of {period.first} needs "
                f"{section.count or 1} of its puzzles, and {len(taken)} unpublished are left. Add "
                "puzzles to it, or change the section."
            )
        return taken

    def _next(self, section: SeriesSection, used: set[int]) -> list[Puzzle]:
        """Take the next unpublished puzzles and mark them used. The file may change freely."""
        taken = []
        unused = (pair for pair in self._submissions(section) if pair[0] not in used)
        for mark, puzzle in islice(unused, section.count or 1):
            used.add(mark)
            taken.append(puzzle)
        return taken

    def _submissions(self, section: SeriesSection) -> list[tuple[int, Puzzle]]:
        """The section's unpublished puzzles, each after its fingerprint."""
        if id(section) not in self._submitted:
            same_answer = defaultdict(list)
            for listing in self._published:
                same_answer[listing.puzzle.solution].append(listing)
            self._submitted[id(section)] = kept = []
            in_file = from_file(replace(section, count=None), self._series.encoding)
            self._in_files.update(puzzle.rows for puzzle in in_file)
            for puzzle in filter(self._is_new, in_file):
                twins = (t for t in same_answer[puzzle.solution] if _corrects(puzzle, t.puzzle))
                if twin := next(twins, None):
                    warn(
                        f"{section.source} holds puzzle {twin.number} of the series with a given "
                        "added or removed, so it is left out. Delete it from the file."
                    )
                else:
                    kept.append((fingerprint(puzzle.grid), puzzle))
        return self._submitted[id(section)]


def _corrects(puzzle: Puzzle, published: Puzzle) -> bool:
    squares = list(zip(puzzle.grid.cells, published.grid.cells, strict=True))
    changed = sum(now != before for now, before in squares)
    return len(squares) >= SMALLEST_CORRECTED and changed <= CORRECTED_SQUARES
