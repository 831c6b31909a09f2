"""Puzzles from a series' ledger in a later book, column or export."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import PuzzleState
from publisher.batch.ledger import is_ledger, read_history
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.settings.anthology import AnthologySettings


class Appearance(NamedTuple):
    """The number and the day under which a puzzle was printed."""

    number: int
    day: date


class Anthology:
    """`sources` are all the files that a job takes puzzles from, whether ledgers or not."""

    def __init__(self, settings: AnthologySettings, sources: Iterable[Path | None]) -> None:
        self._settings = settings
        self._ledgers = {path for path in sources if path and is_ledger(path)}
        self._appearances: dict[Grid, Appearance] = {}
        self._states: dict[Grid, PuzzleState] = {}
        for history in map(read_history, sorted(self._ledgers)):
            for issue in history.issues:
                for listing in issue.listings:
                    grid = listing.puzzle.grid
                    self._appearances[grid] = Appearance(listing.number, issue.day_of(listing))
                    self._states[grid] = history.state(issue, listing)
        for key in ("since", "until", "keep_numbers"):
            if getattr(settings, key) and not self._ledgers:
                raise BitpressError(
                    Option(key),
                    " is for puzzles from a series' ledger, which alone knows their dates and "
                    "numbers. Take them from its .ledger.sqlite file, or leave it out.",
                )

    def within(self, source: Path, puzzles: list[Puzzle]) -> list[Puzzle]:
        """A ledger's puzzles between the dates, or all of any other file's.

        Those still to come count only if `until` reaches them, and missed ones never do.
        """
        if source not in self._ledgers:
            return puzzles
        since, until = self._settings.since or date.min, self._settings.until
        days = {p: self._appearances[p.grid].day for p in puzzles}
        in_range = [p for p in puzzles if since <= days[p] <= (until or date.max)]
        wanted = ("appeared", "written", "fixed") if until else ("appeared",)
        if kept := [p for p in in_range if self._states[p.grid] in wanted]:
            return kept
        first, last = min(days.values()), max(days.values())
        raise BitpressError(
            f"{source} has no puzzle that has appeared"
            f"{' between those dates' if until or self._settings.since else ''}: it runs from "
            f"{first} to {last}. For those that are still to come too, give ",
            Option("until", last),
            ".",
        )

    def appearances(self, puzzles: Sequence[Puzzle]) -> list[Appearance] | None:
        """The number and day of each puzzle, if the job is to print them under those."""
        if not self._settings.keep_numbers:
            return None
        found = [self._appearances[p.grid] for p in puzzles if p.grid in self._appearances]
        if len(found) < len(puzzles):
            raise BitpressError(
                Option("keep_numbers"),
                " needs every puzzle to come from a ledger, and "
                f"{len(puzzles) - len(found)} do not. Leave it out, or drop those sections.",
            )
        number, times = Counter(each.number for each in found).most_common(1)[0]
        if times > 1:
            raise BitpressError(
                "With ",
                Option("keep_numbers"),
                f", two puzzles would be number {number}. Leave it out, or "
                "take the puzzles from one ledger.",
            )
        return found
