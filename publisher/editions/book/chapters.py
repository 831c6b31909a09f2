"""A book's puzzles in chapters, numbered, and harder as each chapter goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby

from publisher.editions.selection import NumberedPuzzle, rising
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.puzzle import Puzzle
from publisher.settings.book import BookSection


@dataclass(frozen=True)
class Chapter:
    """Puzzles under one heading. They all have the same rules and symbols."""

    heading: str
    entries: list[NumberedPuzzle]
    per_page: int | None = None
    text: str = ""
    section: int = 1  # of the recipe

    @cached_property
    def rule_keys(self) -> tuple[str, ...]:
        return _rule_keys(self.entries[0].puzzle)

    @property
    def symbols(self) -> str:
        return self.entries[0].symbols


def numbered(
    sections: Sequence[BookSection], chosen: list[list[Puzzle]], first: int
) -> list[list[NumberedPuzzle]]:
    """Each section's puzzles in the order of the book."""
    numbers, entries = count(first), []
    for section, puzzles in zip(sections, chosen, strict=True):
        runs = _runs([NumberedPuzzle(0, puzzle, section.symbols) for puzzle in puzzles], section)
        ordered = (each for run in runs for each in sorted(run, key=lambda e: rising(e.puzzle)))
        entries.append([entry._replace(number=next(numbers)) for entry in ordered])
    return entries


def chapters_of(
    sections: Sequence[BookSection], entries: list[list[NumberedPuzzle]], words: Words
) -> list[Chapter]:
    """A section without a heading gives a chapter for each size and level in it."""
    return [
        Chapter(
            section.heading or _heading(run[0].puzzle, words),
            run,
            section.per_page,
            "" if index else section.text,
            place,
        )
        for place, (section, own) in enumerate(zip(sections, entries, strict=True), 1)
        for index, run in enumerate(_runs(own, section))
    ]


def entries_of(chapters: Sequence[Chapter]) -> list[NumberedPuzzle]:
    return [entry for chapter in chapters for entry in chapter.entries]


def rules_vary(chapters: Sequence[Chapter]) -> bool:
    return len({(chapter.rule_keys, chapter.symbols) for chapter in chapters}) > 1


def _runs(entries: list[NumberedPuzzle], section: BookSection) -> list[list[NumberedPuzzle]]:
    """The puzzles grouped by kind. If they are grouped already, as in a manifest, they stay so."""

    def kind(entry: NumberedPuzzle) -> tuple[object, ...]:
        rules = _rule_keys(entry.puzzle)
        return rules if section.heading else (*rising(entry.puzzle)[:-1], *rules)

    if len(list(groupby(entries, kind))) > len(set(map(kind, entries))):
        entries = sorted(entries, key=kind)
    return [list(run) for _, run in groupby(entries, kind)]


def _rule_keys(puzzle: Puzzle) -> tuple[str, ...]:
    return rule_keys(puzzle.width, puzzle.height, puzzle.rules, bool(puzzle.signs))


def _heading(puzzle: Puzzle, words: Words) -> str:
    size = words("puzzle.size", width=puzzle.width, height=puzzle.height)
    heading = words("book.section", level=words(f"levels.{puzzle.level}"), size=size)
    return f"{heading} {words('puzzle.with_signs')}" if puzzle.signs else heading
