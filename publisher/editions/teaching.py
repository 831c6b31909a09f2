"""Examples for teaching, taken from real solves."""

import re
from collections.abc import Iterable

from publisher.language.catalogue import Words
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import KINDS, LEVEL_OF, TechniqueName, kinds_of
from publisher.logic.puzzle import Puzzle, puzzles_for
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.logic.spec import Spec
from publisher.logic.steps import Deduction

_CANDIDATES = tuple(range(8))  # the puzzles among which the plainest example is sought


def technique(kind: TechniqueName, signs: bool, words: Words) -> str:
    """How a kind of step works, in puzzles with signs or without."""
    return words(f"techniques.{'line_signs' if signs and kind == 'line' else kind}")


def as_printed(text: str) -> str:
    """No line break before a number that ends a sentence, after "(2)", or within "0 1 _ 1"."""
    unbroken = r" (?=\d+\.)|\(\d+\) |(?<!\S)(?:[01OX_=×] ){3,}(?=[01OX_](?!\w))"
    return re.sub(unbroken, lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def small_side(puzzle: Puzzle) -> int:
    """The side of a small example that is odd or even like this puzzle."""
    return 7 if puzzle.width % 2 or puzzle.height % 2 else 6


def example_puzzle(side: int, rules: Rules, signs: bool = False) -> Puzzle:
    """A gentle puzzle to show beside the rules. If it has signs, it has both kinds."""
    spec = Spec(side, side, "easy", rules, min_givens=25 if signs else 36, signs=signs)
    puzzles = filter(None, puzzles_for(spec, _CANDIDATES if signs else (0, 1)))
    return max(puzzles, key=lambda puzzle: len({sign.mark for sign in puzzle.signs}))


def example_step(
    kind: TechniqueName, side: int, rules: Rules, signs: bool = False
) -> tuple[Grid, Deduction]:
    """A position whose next step is of this kind, and as plain as we can find."""
    spec = Spec(side, side, LEVEL_OF[kind], rules, signs=signs)
    puzzles = filter(None, puzzles_for(spec, _CANDIDATES))
    positions = (position for puzzle in puzzles for position in walk(puzzle.grid, rules))
    return min((p for p in positions if p[1].kind == kind), key=lambda p: clutter(*p))


def clutter(grid: Grid, step: Deduction) -> tuple[bool, int, int, int]:
    """Lowest for the best example: a short reason, the usual number of fills, a half-full grid.

    Where a grid has signs, an example of the line step should use them.
    """
    text, marks = grid.text(step.line), grid.marks(step.line)
    open_signs = (mark != " " and text[n : n + 2] == 2 * EMPTY for n, mark in enumerate(marks))
    ignores_signs = step.kind == "line" and not any(open_signs)
    fills = abs(len(step.fills) - (2 if step.kind in ("pair", "count") else 1))
    empties = abs(grid.cells.count(EMPTY) - len(grid.cells) // 2)
    return ignores_signs, len(step.chain) + len(step.twins), fills, empties


def kinds_needed(puzzles: Iterable[Puzzle]) -> dict[TechniqueName, Puzzle]:
    """Each kind of step that the solves take, easiest first, with the first puzzle to take it."""
    found: dict[TechniqueName, Puzzle] = {}
    for puzzle in puzzles:
        kinds = kinds_of(puzzle.level, bool(puzzle.signs))
        possible = {kind for kind in kinds if puzzle.rule3 or kind != "rule3"}
        if not possible <= found.keys():
            for _, step in walk(puzzle.grid, puzzle.rules):
                found.setdefault(step.kind, puzzle)
    return {kind: found[kind] for kind in KINDS if kind in found}


def hardest_step(puzzle: Puzzle) -> tuple[Grid, Deduction] | None:
    """The solve's first step of the hardest kind, and the position in which it is taken."""
    steps = walk(puzzle.grid, puzzle.rules)
    return max(steps, key=lambda position: KINDS.index(position[1].kind), default=None)
