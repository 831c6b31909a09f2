"""Keeping from each pupil the puzzles and answers that they have met before."""

from collections.abc import Hashable, Iterator

from publisher.batch.draw import fingerprint
from publisher.editions.worksheet.fairness import Hand
from publisher.logic.puzzle import Puzzle


def traces(puzzle: Puzzle) -> set[Hashable]:
    """What a puzzle is recognised by: its givens however they are turned, and its answer."""
    return {fingerprint(puzzle.grid), puzzle.solution}


def swap_away_repeats(hands: list[Hand], met: list[set[Hashable]]) -> Iterator[tuple[int, int]]:
    """Swap each puzzle that its taker has met for a classmate's of the nearest score.

    Yields the hand and the place of each for which there is no such swap.
    """
    known = {puzzle: traces(puzzle) for hand in hands for puzzle in hand}

    def suits(puzzle: Puzzle, taker: int) -> bool:
        is_new = met[taker].isdisjoint(known.get(puzzle) or traces(puzzle))
        return is_new and all(puzzle.solution != other.solution for other in hands[taker])

    for taker, hand in enumerate(hands):
        for place, puzzle in enumerate(hand):
            if met[taker].isdisjoint(known[puzzle]):
                continue
            swaps = [
                (abs(puzzle.score - other.score), mate, at)
                for mate, theirs in enumerate(hands)
                if suits(puzzle, mate)
                for at, other in enumerate(theirs)
                if suits(other, taker)
            ]
            if swaps:
                _, mate, at = min(swaps)
                hand[place], hands[mate][at] = hands[mate][at], puzzle
            else:
                yield taker, place
