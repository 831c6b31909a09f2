"""Readers' and authors' puzzles: which can be printed, and whose turn it is."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from publisher.batch.draw import fingerprint
from publisher.batch.issue import History, Listing
from publisher.editions.selection import suits
from publisher.errors import warn
from publisher.logic.puzzle import Puzzle
from publisher.settings.series import SeriesSection, SeriesSettings

# A submission with a published puzzle's answer, and all but a few of its givens, is that puzzle
# with a correction. In the smallest grids it may be chance.
CORRECTED_SQUARES, SMALLEST_CORRECTED = 2, 36

# Why the editions could not print this puzzle in this section, or None if they can.
Misfit = Callable[[SeriesSection, Puzzle], str | None]


class QueueEntry(NamedTuple):
    """A submission. `source` is the entry of `from` that holds it, as the recipe spells it.

    `mark` is the fingerprint of its puzzle. One that could not be read or solved has neither.
    """

    source: str
    where: str
    name: str | None
    author: str | None
    puzzle: Puzzle | None
    mark: int | None
    state: Literal["waiting", "faulty", "rejected", "repeat", "unsuited"] = "waiting"
    reason: str = ""

    @property
    def key(self) -> str:
        """The code by which a recipe's `queue` and `rejected` name it."""
        return "" if self.mark is None else f"{self.mark:016x}"[:8]


@dataclass
class Taken:
    """The fingerprints of all puzzles that are used, and the sources, longest unused first."""

    marks: set[int]
    sources: list[str]

    @classmethod
    def of(cls, history: History) -> "Taken":
        taken = cls(set(map(fingerprint, history.grids())), [])
        for issue in history.issues:
            for source in filter(None, (listing.source for listing in issue.listings)):
                taken.had_turn(source)
        return taken

    def copy(self) -> "Taken":
        return Taken(set(self.marks), list(self.sources))

    def had_turn(self, source: str) -> None:
        self.sources = [*(each for each in self.sources if each != source), source]


class Inbox:
    """Each section's files are read once, and may change freely between runs."""

    def __init__(self, series: SeriesSettings, history: History, misfit: Misfit) -> None:
        self._series, self._misfit = series, misfit
        self._entries: dict[SeriesSection, list[QueueEntry]] = {}
        self._by_answer = defaultdict[tuple[str, ...], list[Listing]](list)
        for issue in history.issues:
            for listing in issue.listings:
                self._by_answer[listing.puzzle.solution].append(listing)

    def take(self, section: SeriesSection, taken: Taken) -> Iterator[QueueEntry]:
        """The waiting submissions, in the order of printing. Each is added to `taken`.

        Those that the recipe's `queue` names come first. Then the sources take turns.
        """
        first = {key: place for place, key in enumerate(self._series.queue)}

        def turn(entry: QueueEntry) -> tuple[int, int]:
            waited = taken.sources.index(entry.source) if entry.source in taken.sources else -1
            return first.get(entry.key, len(first)), waited

        left = [entry for entry in self._of(section) if entry.state == "waiting"]
        while left := [entry for entry in left if entry.mark not in taken.marks]:
            entry = min(left, key=turn)
            assert entry.mark is not None
            taken.marks.add(entry.mark)
            taken.had_turn(entry.source)
            yield entry

    def passed_over(self, section: SeriesSection, taken: Taken) -> list[QueueEntry]:
        """Those that will not be printed, and have not been."""
        return [e for e in self._of(section) if e.state != "waiting" and e.mark not in taken.marks]

    def warn_of_faults(self, taken: Taken) -> None:
        """Name each faulty submission in the files that this run has read."""
        entries = (e for section in list(self._entries) for e in self.passed_over(section, taken))
        faults = {(e.where, e.reason): None for e in entries if e.state in ("faulty", "repeat")}
        for where, reason in faults:
            warn(f"Passed over {where}: ", reason)

    def _of(self, section: SeriesSection) -> list[QueueEntry]:
        if section not in self._entries:
            read = (entry for source in section.sources for entry in self._read(section, source))
            self._entries[section] = [self._judged(section, entry) for entry in read]
        return self._entries[section]

    def _read(self, section: SeriesSection, source: Path) -> Iterator[QueueEntry]:
        from publisher.checking.accept import submissions
        from publisher.reading.pieces import ReadOptions

        folder = self._series.recipe.parent
        name = (source.relative_to(folder) if source.is_relative_to(folder) else source).as_posix()
        options = ReadOptions(encoding=self._series.encoding)
        for each in submissions(source, section.stated_rules, options):
            author = each.author or section.author or None
            entry = QueueEntry(name, each.where, each.name, author, None, None)
            if each.puzzle is None:
                yield entry._replace(state="faulty", reason=each.fault or "")
            else:
                puzzle = replace(each.puzzle, author=author)
                yield entry._replace(puzzle=puzzle, mark=fingerprint(puzzle.grid))

    def _judged(self, section: SeriesSection, entry: QueueEntry) -> QueueEntry:
        if (puzzle := entry.puzzle) is None:
            return entry
        if entry.key in self._series.rejected:
            return entry._replace(state="rejected", reason="The recipe lists it as rejected.")
        if not suits(puzzle, section):
            reason = f"It is {puzzle.level} {puzzle.grid.size}, which the section does not take."
            return entry._replace(state="unsuited", reason=reason)
        for twin in self._by_answer[puzzle.solution]:
            if _corrects(puzzle, twin.puzzle):
                reason = f"It is puzzle {twin.number} of the series with a given added or removed."
                return entry._replace(state="repeat", reason=reason)
        if misfit := self._misfit(section, puzzle):
            return entry._replace(state="faulty", reason=misfit)
        return entry


def _corrects(puzzle: Puzzle, published: Puzzle) -> bool:
    squares = list(zip(puzzle.grid.cells, published.grid.cells, strict=True))
    changed = sum(now != before for now, before in squares)
    changed += len(set(puzzle.signs) ^ set(published.signs))
    return len(squares) >= SMALLEST_CORRECTED and 0 < changed <= CORRECTED_SQUARES
