"""The short code that ties a sheet to its key."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from publisher.batch.stream import digest
from publisher.editions.worksheet.fairness import Hand

# These are not mistaken for each other in handwriting, and make no words.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "234679"


class CodedHand(NamedTuple):
    code: str
    hand: Hand


def codes_for(hands: list[Hand], taken: Collection[str] = ()) -> Iterator[str]:
    """A code for each sheet, so that codes do not show who has the same work, unless all have.

    They come from the puzzles, so last week's key does not match this week's sheets.
    """
    shared = all(hand == hands[0] for hand in hands)
    used = set(taken)
    for hand in hands:
        givens = "/".join(puzzle.grid.cells for puzzle in hand)
        candidates = (_as_code(digest(f"{givens}/{attempt}")) for attempt in count())
        code = next(code for code in candidates if code not in used)
        if not shared:
            used.add(code)
        yield code


def _as_code(number: int) -> str:
    code = ""
    for signs in (_LETTERS, _DIGITS) * 2:
        number, index = divmod(number, len(signs))
        code += signs[index]
    return code
