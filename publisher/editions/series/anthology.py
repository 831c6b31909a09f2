"""Puzzles from a series' ledger in a later book, column or export."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.ledger import is_ledger, read_history
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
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
        self._appearances = {
            listing.puzzle.rows: Appearance(listing.number, issue.day_of(listing))
            for path in sorted(self._ledgers)
            for issue in read_history(path).issues
            for listing in issue.listings
        }
        asked = {"--since": settings.since, "--until": settings.until}
        for option, value in (asked | {"--keep-numbers": settings.keep_numbers}).items():
            if value and not self._ledgers:
                raise BitpressError(
                    f"{option} is for puzzles from a series' ledger, which alone knows their "
                    "dates and numbers. Take them from its .ledger.sqlite file, or leave it out."
                )

    def within(self, source: Path, puzzles: list[Puzzle]) -> list[Puzzle]:
        """Of a ledger's puzzles, those between the dates. Of any other file's, all."""
        if source not in self._ledgers:
            return puzzles
        since, until = self._settings.since or date.min, self._settings.until or date.max
        days = [self._appearances[puzzle.rows].day for puzzle in puzzles]
        if kept := [p for p, day in zip(puzzles, days, strict=True) if since <= day <= until]:
            return kept
        raise BitpressError(
            f"{source} has no puzzle between those dates: it runs from {min(days)} to "
            f"{max(days)}. Change --since or --until."
        )

    def appearances(self, puzzles: Sequence[Puzzle]) -> list[Appearance] | None:
        """Call it once, with all that the job prints. None unless they keep their numbers."""
        found = [self._appearances[p.rows] for p in puzzles if p.rows in self._appearances]
        if early := sorted(each.day for each in found if each.day > date.today()):
            verb = "has" if len(early) == 1 else "have"
            warn(
                f"{len(early)} of these puzzles {verb} not appeared yet: the first is due on "
                f"{early[0]}. To leave out what is still to come, add --until {date.today()}."
            )
        if not self._settings.keep_numbers:
            return None
        if len(found) < len(puzzles):
            raise BitpressError(
                "--keep-numbers needs every puzzle to come from a ledger, and "
                f"{len(puzzles) - len(found)} do not. Leave it out, or drop those sections."
            )
        number, times = Counter(each.number for each in found).most_common(1)[0]
        if times > 1:
            raise BitpressError(
                f"With --keep-numbers, two puzzles would be number {number}. Leave it out, or "
                "take the puzzles from one ledger."
            )
        return found
