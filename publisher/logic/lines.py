"""What can be seen in one line, written as a text such as "0.11..". One function a technique.

`marks` are the signs in the line, as `Grid.marks` gives them: marks[p] follows position p.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from publisher.logic.grid import EMPTY, OTHER, SAME, SYMBOLS, Symbol


class Quota(NamedTuple):
    """The most that a line may hold of each symbol."""

    zeros: int
    ones: int

    def of(self, symbol: Symbol) -> int:
        return self.ones if symbol == "1" else self.zeros


class Move(NamedTuple):
    """Positions in the line, from 0: those it rests on, and those it fills."""

    because: tuple[int, ...]
    fills: tuple[tuple[int, Symbol], ...]


class Tally(NamedTuple):
    """How many ways finish a line, and how many of them put a 1 at each position."""

    ways: int
    ones: tuple[int, ...]


def positions(text: str, wanted: str) -> tuple[int, ...]:
    return tuple(p for p, held in enumerate(text) if held in wanted)


def signs(text: str, marks: str) -> Iterator[Move]:
    """1=. -> 1=1, and 1x. -> 1x0"""
    for p in positions(marks, "=x"):
        for known, empty in ((p, p + 1), (p + 1, p)):
            if text[known] != EMPTY == text[empty]:
                symbol = text[known] if marks[p] == SAME else OTHER[text[known]]
                yield Move((known,), ((empty, symbol),))


def broken_signs(text: str, marks: str) -> Iterator[int]:
    """The position before each sign that its two squares contradict."""
    for p in positions(marks, "=x"):
        if EMPTY not in text[p : p + 2] and (text[p] == text[p + 1]) != (marks[p] == SAME):
            yield p


def pairs(text: str) -> Iterator[Move]:
    """.11. -> 0110"""
    for p in range(len(text) - 1):
        if text[p] == text[p + 1] != EMPTY:
            ends = [end for end in (p - 1, p + 2) if 0 <= end < len(text) and text[end] == EMPTY]
            if ends:
                yield Move((p, p + 1), tuple((end, OTHER[text[p]]) for end in ends))


def gaps(text: str) -> Iterator[Move]:
    """1.1 -> 101"""
    for p in range(1, len(text) - 1):
        if text[p] == EMPTY and text[p - 1] == text[p + 1] != EMPTY:
            yield Move((p - 1, p + 1), ((p, OTHER[text[p - 1]]),))


def counts(text: str, quota: Quota) -> Iterator[Move]:
    """1..1 -> 1001"""
    for symbol in SYMBOLS:
        if EMPTY in text and text.count(symbol) == quota.of(symbol):
            fills = tuple((p, OTHER[symbol]) for p in positions(text, EMPTY))
            yield Move(positions(text, symbol), fills)


def agreed(
    text: str, quota: Quota, struck: frozenset[str] = frozenset(), marks: str = ""
) -> Iterator[Move]:
    """1....1 -> 10..01, on which all ways agree. `struck` are ways that do not count."""
    total, ones = tally(text, quota, marks)
    total -= len(struck)
    fills = []
    for p in positions(text, EMPTY):
        with_one = ones[p] - sum(way[p] == "1" for way in struck)
        if total and with_one in (0, total):
            fills.append((p, "1" if with_one else "0"))
    if fills:
        yield Move(positions(text, SYMBOLS), tuple(fills))


def needs(text: str, symbol: Symbol) -> Iterator[tuple[int, ...]]:
    """1..0.1. needs a 0 at position 1 or 2, and one at 4 or 6, to keep three 1s apart."""
    last = -1
    for start in range(len(text) - 2):
        if start > last and symbol not in text[start : start + 3]:
            group = tuple(p for p in range(start, start + 3) if text[p] == EMPTY)
            last = group[-1]
            yield group


def fits(text: str, way: str, marks: str = "") -> bool:
    keeps = EMPTY not in way and all(a in (EMPTY, b) for a, b in zip(text, way, strict=True))
    return keeps and not list(broken_signs(way, marks))


# All that the rest of a line needs to know of its start: the last run, and the 1s so far.
_Start = tuple[str, int]


@lru_cache(maxsize=1 << 16)
def tally(text: str, quota: Quota, marks: str = "") -> Tally:
    """Count the ways to finish a line under rules 1 and 2 and its signs, without listing them."""

    def onward(p: int, start: _Start) -> Iterator[tuple[Symbol, _Start]]:
        run, ones = start
        mark = marks[p - 1] if p and marks else " "
        barred = "" if mark == " " else OTHER[run[0]] if mark == SAME else run[0]
        if text[p] != "1" and barred != "0" and run != "00" and p - ones < quota.zeros:
            yield "0", ("00" if run == "0" else "0", ones)
        if text[p] != "0" and barred != "1" and run != "11" and ones < quota.ones:
            yield "1", ("11" if run == "1" else "1", ones + 1)

    before: list[Counter[_Start]] = [Counter({("", 0): 1})]
    for p in range(len(text)):
        before.append(Counter())
        for start, ways in before[p].items():
            for _, longer in onward(p, start):
                before[p + 1][longer] += ways

    after = dict.fromkeys(before[-1], 1)
    ones = [0] * len(text)
    for p in reversed(range(len(text))):
        later, after = after, dict.fromkeys(before[p], 0)
        for start, ways in before[p].items():
            for symbol, longer in onward(p, start):
                after[start] += later[longer]
                ones[p] += ways * later[longer] * (symbol == "1")
    return Tally(sum(before[-1].values()), tuple(ones))
