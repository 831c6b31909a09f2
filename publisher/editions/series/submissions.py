"""Readers' and authors' puzzles: which can be printed, and whose turn it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import ne
from pathlib import Path
from typing import Literal, NamedTuple

from publisher.batch.draw import fingerprint
from publisher.batch.issue import History
from publisher.editions.selection import suits
from publisher.errors import warn
from publisher.logic.grid import Grid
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
    state: Literal["waiting", "faulty", "rejected", "repeat", "spent", "unsuited"] = "waiting"
    reason: str = ""

    @property
    def key(self) -> str:
        """The code by which a recipe's `queue` and `rejected` name it."""
        return "" if self.mark is None else f"{self.mark:016x}"[:8]


class _Use(NamedTuple):
    """A puzzle that is in an issue. `name` is for messages."""

    puzzle: Puzzle
    name: str


@dataclass
class Taken:
    """`marks` are the fingerprints of all used puzzles. `sources` has the longest unused first.

    `uses` are listed by their answer in its canonical form. `spent` is for puzzles that were
    imported or withdrawn, and says where each was used.
    """

    marks: set[int]
    sources: list[str]
    uses: dict[str, tuple[_Use, ...]]
    spent: dict[int, str]

    @classmethod
    def of(cls, history: History) -> "Taken":
        spent = {fingerprint(grid): origin for grid, origin in history.avoided.items()}
        taken = cls(set(spent), [], {}, spent)
        for listing in (listing for issue in history.issues for listing in issue.listings):
            taken.use(listing.puzzle, f"puzzle {listing.number} of the series")
            if listing.source:
                taken.had_turn(listing.source)
        return taken

    def copy(self) -> "Taken":
        return Taken(set(self.marks), list(self.sources), dict(self.uses), self.spent)

    def use(self, puzzle: Puzzle, name: str) -> None:
        self.marks.add(fingerprint(puzzle.grid))
        key = _answer_key(puzzle)
        self.uses[key] = (*self.uses.get(key, ()), _Use(puzzle, name))

    def judged(self, entry: QueueEntry) -> QueueEntry | None:
        """The entry, with the reason if it repeats a used puzzle. None if it is itself used."""
        if (puzzle := entry.puzzle) is None:
            return entry
        uses = self.uses.get(_answer_key(puzzle), ())
        uses = tuple(use for use in uses if fingerprint(use.puzzle.grid) in self.marks)
        if any(use.puzzle.grid == puzzle.grid for use in uses):
            return None
        if entry.mark in self.spent:
            return entry._replace(state="spent", reason=f"It was used in {self.spent[entry.mark]}.")
        for use in uses if entry.state == "waiting" else ():
            if how := _likeness(puzzle.grid, use.puzzle.grid):
                return entry._replace(state="repeat", reason=f"It is {use.name}{how}.")
        return None if entry.mark in self.marks else entry

    def had_turn(self, source: str) -> None:
        self.sources = [*(each for each in self.sources if each != source), source]


class Inbox:
    """Each section's files are read once, and may change freely between runs."""

    def __init__(self, series: SeriesSettings, misfit: Misfit) -> None:
        self._series, self._misfit = series, misfit
        self._entries: dict[SeriesSection, list[QueueEntry]] = {}

    def take(self, section: SeriesSection, taken: Taken) -> Iterator[QueueEntry]:
        """The waiting submissions, in the order of printing. Each is added to `taken`.

        Those that the recipe's `queue` names come first. Then the sources take turns.
        """
        first = {key: place for place, key in enumerate(self._series.queue)}

        def turn(entry: QueueEntry) -> tuple[int, int]:
            waited = taken.sources.index(entry.source) if entry.source in taken.sources else -1
            return first.get(entry.key, len(first)), waited

        left = [entry for entry in self._of(section) if entry.state == "waiting"]
        while left:
            left.remove(entry := min(left, key=turn))
            if entry.puzzle and taken.judged(entry) == entry:
                taken.use(entry.puzzle, entry.where)
                taken.had_turn(entry.source)
                yield entry

    def passed_over(self, section: SeriesSection, taken: Taken) -> list[QueueEntry]:
        """Those that will not be printed, and have not been."""
        return [e for e in map(taken.judged, self._of(section)) if e and e.state != "waiting"]

    def warn_of_faults(self, taken: Taken) -> None:
        """Name each faulty submission in the files that this run has read."""
        entries = (e for section in list(self._entries) for e in self.passed_over(section, taken))
        faults = {(e.where, e.reason): None for e in entries if e.state in ("faulty", "repeat")}
        for where, reason in faults:
            warn(f"Passed over {where}: ", reason)

    def _of(self, section: SeriesSection) -> list[QueueEntry]:
        if section not in self._entries:
            read = (entry for source in section.source for entry in self._read(section, source))
            self._entries[section] = [self._judged(section, entry) for entry in read]
        return self._entries[section]

    def _read(self, section: SeriesSection, source: Path) -> Iterator[QueueEntry]:
        from publisher.checking.accept import submissions
        from publisher.reading.pieces import ReadOptions

        folder = self._series.recipe.parent
        name = (source.relative_to(folder) if source.is_relative_to(folder) else source).as_posix()
        options = ReadOptions(encoding=self._series.encoding)
        if not source.exists():
            yield QueueEntry(name, name, None, None, None, None, "faulty", "It does not exist.")
            return
        for each in submissions(source, section.stated_rules, options):
            author = each.author or section.author or None
            entry = QueueEntry(name, each.where, each.name, author, None, None)
            if each.puzzle is None:
                reason = (each.fault or "").removeprefix(f"{each.where}: ")
                yield entry._replace(state="faulty", reason=reason)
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
        if misfit := self._misfit(section, puzzle):
            return entry._replace(state="faulty", reason=misfit)
        return entry


def _answer_key(puzzle: Puzzle) -> str:
    return puzzle.answer.with_signs(()).canonical()


def _likeness(grid: Grid, used: Grid) -> str | None:
    """How a grid repeats one that has the same answer, or None if it is another puzzle."""
    images = [each for image in grid.images() for each in (image, image.swapped())]
    changed = min(
        sum(map(ne, image.cells, used.cells)) + len(set(image.signs) ^ set(used.signs))
        for image in images
        if image.size == used.size
    )
    if not changed:
        return ", turned, mirrored or swapped"
    is_corrected = len(grid.cells) >= SMALLEST_CORRECTED and changed <= CORRECTED_SQUARES
    return " with a given added or removed" if is_corrected else None
