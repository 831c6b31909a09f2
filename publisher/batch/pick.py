"""Choosing among a kind's puzzles: those without a blemish, and those of a certain effort."""

import sys
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import cycle, islice, takewhile
from typing import NamedTuple

from publisher.batch.stream import stream
from publisher.logic.blemishes import blemishes, tie_break
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Pick, Spec

EFFORTS = (1, 2, 3, 4, 5)
CLIMB = (3, 1, 5, 2, 4)  # in this order, even a short section is spread over its level
GENTLE_GIVENS = {1: 45, 2: 35}  # percent, for the first two efforts at easy

# The cuts between efforts come from a fixed sample. Changing it changes what a seed gives.
SAMPLE, SAMPLE_SQUARES = 100, 20_000  # at most so many puzzles, and so many squares in all
CLIMB_SAMPLE = 30  # rougher cuts, since a book pays for them in every section
TRIES = 3000
FEW_TRIES, FEW_TRIES_SQUARES = 25, 5000


class Aim(NamedTuple):
    """What to draw, and the scores to keep."""

    spec: Spec
    pick: Pick = "any"
    scores: range = range(sys.maxsize)

    def faults(self, puzzle: Puzzle) -> tuple[int, int]:
        """How many blemishes count against it, and how far off its score is."""
        if self.pick == "any" and puzzle.score in self.scores:
            return 0, 0
        found = blemishes(puzzle.grid, puzzle.rules, puzzle.level) if self.pick == "best" else ()
        return len(found), max(self.scores[0] - puzzle.score, puzzle.score - self.scores[-1], 0)

    @property
    def tries(self) -> int:
        """After so many, the best so far will do. Small grids run out, and large ones are slow."""
        sides = self.spec.width, self.spec.height
        return TRIES if min(sides) >= 6 and max(sides) <= 14 else self.few_tries

    @property
    def few_tries(self) -> int:
        return min(FEW_TRIES, FEW_TRIES_SQUARES // (self.spec.width * self.spec.height))


def climbing(spec: Spec, count: int) -> list[Aim]:
    """An aim for each puzzle. The first five make sure of every effort.

    The others may have any score, which spreads them over the level at no cost.
    """
    first = [aim_for(spec, "best", effort, CLIMB_SAMPLE) for effort in CLIMB[:count]]
    later = cycle([Aim(aim.spec, "best") for aim in first])
    return [*first, *islice(later, count - len(first))]


def aim_for(spec: Spec, pick: Pick, effort: int | None, sample: int = SAMPLE) -> Aim:
    if effort is None:
        return Aim(spec, pick)
    efforts = list(EFFORTS)
    if spec.level == "easy" and spec.min_givens < min(GENTLE_GIVENS.values()):
        if effort in GENTLE_GIVENS:
            return Aim(replace(spec, min_givens=GENTLE_GIVENS[effort]), pick)
        efforts = [each for each in EFFORTS if each not in GENTLE_GIVENS]
    if not (scores := _sample_scores(spec, pick, sample)):
        return Aim(spec, pick)
    cuts = [scores[(len(scores) - 1) * n // len(efforts)] for n in range(1, len(efforts))]
    part = efforts.index(effort)
    below, top = [-1, *cuts][part], [*cuts, sys.maxsize - 1][part]
    # Where many puzzles score the same, neighbouring efforts share that score.
    return Aim(spec, pick, range(min(below + 1, top, scores[-1]), top + 1))


@cache
def _sample_scores(spec: Spec, pick: Pick, most: int) -> list[int]:
    """In rising order. Of the blemishes, only a tie-break has much bearing on the score."""
    size = min(most, SAMPLE_SQUARES // (spec.width * spec.height))
    with closing(stream(spec, "efforts", 1, size)) as drawn:
        puzzles = list(filter(None, takewhile(bool, islice(drawn, size))))
    if pick == "best":
        puzzles = [p for p in puzzles if not tie_break(p.grid, p.rules, p.level)] or puzzles
    return sorted(puzzle.score for puzzle in puzzles)
