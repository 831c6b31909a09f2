"""Keeping from each pupil the puzzles and answers that they have met before."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from publisher.batch.draw import fingerprint
from publisher.editions.worksheet.codes import CodedHand
from publisher.editions.worksheet.fairness import Hand
from publisher.logic.puzzle import Puzzle

if TYPE_CHECKING:
    from publisher.checking.published import Published

Traces = Collection[Hashable]


def traces(puzzle: Puzzle) -> set[Hashable]:
    """The two things by which a puzzle is recognised: its fingerprint and its answer."""
    return {fingerprint(puzzle.grid), puzzle.solution}


class ClassHistory:
    """What a class has met. `against` are puzzles from the teacher's files, never to be used.

    `traces` are those of the other weeks of a course, which are avoided while the size allows.
    """

    def __init__(self) -> None:
        self.against: Sequence[Published] = ()
        self.traces: set[Hashable] = set()
        self._weeks: list[Sequence[Hand]] = []

    def add(self, hands: Sequence[Hand]) -> None:
        """A week's hands, one for each pupil."""
        self._weeks.append(hands)
        self.traces.update(trace for hand in hands for puzzle in hand for trace in traces(puzzle))

    def add_sheets(self, sheets: Sequence[CodedHand], codes: Sequence[str | None] | None) -> None:
        """A week from its record. `codes` has each pupil's, if it is known whose a sheet was."""
        by_code = dict(sheets)
        self.traces.update(t for _, hand in sheets for puzzle in hand for t in traces(puzzle))
        self._weeks.append([by_code.get(code or "", []) for code in codes or ()])

    def hands_of(self, pupils: Sequence[int]) -> list[Hand]:
        """What these pupils had, week by week."""
        return [hands[n] for hands in self._weeks for n in pupils if n < len(hands)]


def swap_away_repeats(hands: list[Hand], met: list[set[Hashable]]) -> Iterator[tuple[int, int]]:
    """Swap each puzzle that its pupil has met before for a classmate's of the nearest score.

    Where no swap helps, yield the index of the hand and of the puzzle in it.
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
