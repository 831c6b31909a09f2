"""A book's puzzles in chapters, numbered, and harder as each chapter goes on."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

from publisher.editions.selection import NumberedPuzzle, rising
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.puzzle import Puzzle
from publisher.settings.edition import Section


@dataclass(frozen=True)
class Chapter:
    """All its puzzles have the same rules and symbols."""

    heading: str
    entries: list[NumberedPuzzle]
    per_page: int | None

    @property
    def rule_keys(self) -> tuple[str, ...]:
        return _rule_keys(self.entries[0].puzzle)

    @property
    def symbols(self) -> str:
        return self.entries[0].symbols


def chapters_of(sections: list[Section], chosen: list[list[Puzzle]], words: Words) -> list[Chapter]:
    """A section without a heading gives a chapter for each size and level in it."""
    numbers, chapters = count(1), []
    for section, puzzles in zip(sections, chosen, strict=True):
        for run in _runs(puzzles, _rule_keys if section.heading else lambda p: rising(p)[:-1]):
            ordered = sorted(run, key=rising)
            entries = [NumberedPuzzle(next(numbers), each, section.symbols) for each in ordered]
            heading = section.heading or _heading(run[0], words)
            chapters.append(Chapter(heading, entries, section.per_page))
    return chapters


def _runs(puzzles: list[Puzzle], kind: Callable[[Puzzle], Any]) -> list[list[Puzzle]]:
    """Kinds that come one after another keep their order, so a manifest reprints its book."""
    if len(list(groupby(puzzles, kind))) > len(set(map(kind, puzzles))):
        puzzles = sorted(puzzles, key=kind)
    return [list(run) for _, run in groupby(puzzles, kind)]


def _rule_keys(puzzle: Puzzle) -> tuple[str, ...]:
    return rule_keys(puzzle.width, puzzle.height, puzzle.rules)


def _heading(puzzle: Puzzle, words: Words) -> str:
    size = words("puzzle.size", width=puzzle.width, height=puzzle.height)
    return words("book.section", level=words(f"levels.{puzzle.level}"), size=size)
