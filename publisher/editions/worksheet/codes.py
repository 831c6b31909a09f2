"""The short code that ties a sheet to its key."""

from collections.abc import Collection, Iterable, Iterator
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
    """A different code for each sheet, unless everyone has the same puzzles.

    Codes come from the puzzles, so that last week's key does not match this week's sheets.
    """
    shared = all(hand == hands[0] for hand in hands)
    used = set(taken)
    for hand in hands:
        clues = clues_of(hand)
        candidates = (_as_code(digest(f"{clues}/{attempt}")) for attempt in count())
        code = next(code for code in candidates if code not in used)
        if not shared:
            used.add(code)
        yield code


def clues_of(hand: Hand) -> str:
    """What codes are worked out from. It must not change: the first release stored no codes."""
    return "/".join(p.grid.key if p.signs else p.grid.cells for p in hand)


def id_of(parts: Iterable[str]) -> str:
    return f"{digest('/'.join(parts)):016x}"


def _as_code(number: int) -> str:
    code = ""
    for characters in (_LETTERS, _DIGITS) * 2:
        number, index = divmod(number, len(characters))
        code += characters[index]
    return code
