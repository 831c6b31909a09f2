"""Hints for the places where the simple steps run out: where to look, and the step itself."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.design import Design
from publisher.editions.book.explanation import explanation
from publisher.editions.quoting import Told
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.teaching import hardest_step
from publisher.language.catalogue import Words, capitalised
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import LEVEL_OF
from publisher.logic.reasons import parts
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.logic.steps import Deduction

LETTERS = "abc"  # of a puzzle's hints, in order


class Nudge(NamedTuple):
    """Where to look, the kind of step unless it is a line step, and the count of empty squares."""

    where: str
    kind: str = ""
    empty: str = ""


class Hint(NamedTuple):
    letter: str
    nudge: Nudge
    text: Told


class PuzzleHints(NamedTuple):
    """`later` points to the puzzle's hardest step, if that comes only after the last hint."""

    number: int
    hints: list[Hint]
    later: Nudge | None


def hints_for(chapters: list[Chapter], design: Design) -> list[PuzzleHints]:
    return [
        _hints(entry, design)
        for entry in sorted(entries_of(chapters), key=lambda entry: entry.number)
        if entry.puzzle.level in design.book.hinted_levels
    ]


def stalls(grid: Grid, rules: Rules) -> Iterator[tuple[Grid, Deduction]]:
    """Each position where no simple step is left, with just enough of a step to go on from it."""
    for position, step in walk(grid, rules):
        if LEVEL_OF[step.kind] != "easy":
            yield position, _enough_of(step, position, rules)


def _enough_of(step: Deduction, grid: Grid, rules: Rules) -> Deduction:
    """A step may fill several squares. The hint leaves out those that simple steps find."""
    told = replace(step, fills=())
    for _, part in parts(step, grid, rules):
        told = replace(step, fills=told.fills + part.fills)
        reached = _after_simple_steps(grid.filled(told.fills), rules)
        if all(reached[fill[:2]] != EMPTY for fill in step.fills):
            break
    return told


def _after_simple_steps(grid: Grid, rules: Rules) -> Grid:
    for position, step in walk(grid, rules):
        if LEVEL_OF[step.kind] != "easy":
            break
        grid = position.filled(step.fills)
    return grid


def _hints(entry: NumberedPuzzle, design: Design) -> PuzzleHints:
    """An easy puzzle never stalls, so it gets its hardest step."""
    puzzle, words = entry.puzzle, design.style.words.with_symbols(entry.symbols)
    positions = list(islice(stalls(puzzle.grid, puzzle.rules), len(LETTERS)))
    later = None
    is_told = any(LEVEL_OF[step.kind] == puzzle.level for _, step in positions)
    if not is_told and (hardest := hardest_step(puzzle)):
        if puzzle.level == "easy":
            positions = [hardest]
        elif len(positions) == len(LETTERS) and puzzle.level != "search":
            later = _nudge(*hardest, words)
    hints = [
        Hint(
            letter,
            _nudge(grid, step, words),
            explanation(step, grid, puzzle.rules, entry.symbols, design),
        )
        for letter, (grid, step) in zip(LETTERS, positions, strict=False)
    ]
    if puzzle.level == "search" and len(hints) < len(LETTERS):
        nudge = Nudge(words("levels.search"))
        hints.append(Hint(LETTERS[len(hints)], nudge, [words("book.levels.search")]))
    return PuzzleHints(entry.number, hints, later)


def _nudge(grid: Grid, step: Deduction, words: Words) -> Nudge:
    where = words(f"lines.{step.line.direction}", count=1, numbers=step.line.number)
    if step.kind == "what-if":
        where = words("lines.square", row=step.fills[0][0], column=step.fills[0][1])
    kind = "" if step.kind == "line" else words(f"kinds.{step.kind}")
    return Nudge(capitalised(where), kind, words("book.empty", count=grid.cells.count(EMPTY)))
