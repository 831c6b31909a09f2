"""Puzzles from a series' ledger in a later book, column or export."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import PuzzleState
from publisher.batch.ledger import is_ledger, read_history
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.settings.anthology import AnthologySettings


class _Appearance(NamedTuple):
    """A puzzle's number and day in its series."""

    number: int
    day: date
    state: PuzzleState


class Anthology:
    """`sources` are all the files that a job takes puzzles from, whether ledgers or not."""

    def __init__(self, settings: AnthologySettings, sources: Iterable[Path | None]) -> None:
        self._settings = settings
        self._ledgers = {path for path in sources if path and is_ledger(path)}
        self._appearances: dict[Grid, _Appearance] = {}
        for history in map(read_history, sorted(self._ledgers)):
            for issue in history.issues:
                for listing in issue.listings:
                    day, state = issue.day_of(listing), history.state(issue, listing)
                    self._appearances[listing.puzzle.grid] = _Appearance(listing.number, day, state)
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
        if kept := [p for p in in_range if self._appearances[p.grid].state in wanted]:
            return kept
        first, last = min(days.values()), max(days.values())
        raise BitpressError(
            f"{source} has no puzzle that has appeared"
            f"{' between those dates' if until or self._settings.since else ''}: it runs from "
            f"{first} to {last}. For those that are still to come too, give ",
            Option("until", last),
            ".",
        )

    def renumbered(self, sections: list[list[NumberedPuzzle]]) -> list[list[NumberedPuzzle]]:
        """With `keep_numbers`, each puzzle gets the number and the day that it had."""
        if not self._settings.keep_numbers:
            return sections
        puzzles = [entry.puzzle for entries in sections for entry in entries]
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
        return [list(map(self._as_it_appeared, entries)) for entries in sections]

    def _as_it_appeared(self, entry: NumberedPuzzle) -> NumberedPuzzle:
        number, day, _ = self._appearances[entry.puzzle.grid]
        return entry._replace(number=number, day=day)
