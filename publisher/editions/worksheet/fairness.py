"""Sheets that are equally hard."""

from collections.abc import Iterable, Sequence
from itertools import product
from statistics import median

from publisher.logic.chance import Chance
from publisher.logic.puzzle import Puzzle

Hand = list[Puzzle]  # the puzzles of one sheet

TOLERANCE = 10  # percent


def total_score(hand: Iterable[Puzzle]) -> int:
    return sum(puzzle.score for puzzle in hand)


def is_fair(hands: Iterable[Hand]) -> bool:
    totals = [total_score(hand) for hand in hands]
    return 100 * max(totals) <= (100 + TOLERANCE) * min(totals)


def busiest_band(scores: Sequence[int]) -> range:
    """The scores within the tolerance of each other among which most of these lie.

    Sheets made from one band alone are fair, however few puzzles each holds.
    """
    bands = [range(low, low * (100 + TOLERANCE) // 100 + 1) for low in sorted(set(scores))]
    middle = median(scores)
    return max(bands, key=lambda b: (sum(s in b for s in scores), -abs(b.start - middle)))


def most_alike(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """The `count` puzzles whose scores lie closest together."""
    ranked = sorted(puzzles, key=lambda puzzle: puzzle.score)
    start = min(
        range(len(ranked) - count + 1),
        key=lambda n: (ranked[n + count - 1].score + 1) / (ranked[n].score + 1),
    )
    return ranked[start : start + count]


def share_out(puzzles: Sequence[Puzzle], sheets: int) -> list[Hand]:
    """Into hands of equal length and, as nearly as swaps get them, of equal total score."""
    # Dealt in order of answer, those that must repeat land on different sheets.
    ordered = sorted(puzzles, key=lambda puzzle: puzzle.solution)
    hands = [ordered[n::sheets] for n in range(sheets)]
    while not is_fair(hands):
        hands.sort(key=total_score)
        lighten = (_swap(light, hands[-1]) for light in hands[:-1])
        weigh_down = (_swap(hands[0], heavy) for heavy in reversed(hands[1:]))
        if not (any(lighten) or any(weigh_down)):
            break
    return Chance(total_score(puzzles)).shuffled(hands)  # or neighbours would have similar answers


def _swap(light: Hand, heavy: Hand) -> bool:
    """Exchange the two puzzles that bring the hands closest, if any bring them closer."""
    gap = total_score(heavy) - total_score(light)
    shared = {p.solution for p in light}, {p.solution for p in heavy}
    options = [
        (abs(gap - 2 * (harder.score - easier.score)), i, j)
        for (i, easier), (j, harder) in product(enumerate(light), enumerate(heavy))
        if easier.solution == harder.solution
        or (harder.solution not in shared[0] and easier.solution not in shared[1])
    ]
    left, i, j = min(options, default=(gap, 0, 0))
    if left < gap:
        light[i], heavy[j] = heavy[j], light[i]
    return left < gap
