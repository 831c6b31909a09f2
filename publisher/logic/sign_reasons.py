"""Why a line step holds in a line with signs, in the terms that solvers use."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from typing import Literal, NamedTuple

from publisher.logic import lines
from publisher.logic.grid import DIFFERENT, EMPTY, OTHER, SAME, SYMBOLS, Symbol
from publisher.logic.lines import Move, Quota, positions
from publisher.logic.rules import Broken

LONGEST_NEED = 4  # squares; a longer stretch is not seen at a glance

Argument = Literal["beside", "placed", "double", "breaks", "short", "stuck"]
Fills = tuple[tuple[int, Symbol], ...]


class Need(NamedTuple):
    """So many of a symbol must stand among these positions."""

    positions: tuple[int, ...]
    amount: int


class SignReason(NamedTuple):
    """One of these arguments, each about `symbol`:

    beside   1 .=.        ->  1 0=0         the pair would make three
    placed   0 .x. . . 0  ->  0 .x. 1 1 0   the `needs` take all the 0s that are left
    double   0 . .=. . 0  ->  0 . 1=1 . 0   beside any `needs`, two more 0s are too many

    The others write the wrong symbol and follow it up, which gives `trial`. That `breaks` a rule,
    or is `short` of the symbol for its `needs`, or is `stuck` for no reason that is quick to say.
    """

    argument: Argument
    symbol: Symbol
    fills: Fills
    needs: tuple[Need, ...] = ()
    trial: str = ""
    broken: Broken | None = None


def has_open_signs(text: str, marks: str) -> bool:
    return any(EMPTY in text[p : p + 2] for p in positions(marks, "=x"))


def is_cross_pair(need: Need, marks: str) -> bool:
    first, last = need.positions[0], need.positions[-1]
    return last == first + 1 and marks[first] == DIFFERENT


@lru_cache(maxsize=1024)
def plainest(text: str, marks: str, quota: Quota) -> SignReason:
    """For a line in which no easy step is open, but a line step is."""
    if move := next(_beside(text, marks), None):
        return SignReason("beside", text[move.because[0]], move.fills)

    def length(reason: SignReason) -> int:
        return sum(1 if is_cross_pair(need, marks) else 2 * need.amount for need in reason.needs)

    if counted := list(_by_counting(text, marks, quota)):
        return min(counted, key=length)
    (move,) = lines.agreed(text, quota, marks=marks)
    trials = (_by_trial(text, marks, quota, *fill) for fill in move.fills)
    return min(trials, key=lambda r: (r.argument == "stuck", length(r), -r.trial.count(EMPTY)))


def _same_pairs(text: str, marks: str) -> list[int]:
    return [p for p in positions(marks, SAME) if text[p : p + 2] == EMPTY * 2]


def _beside(text: str, marks: str) -> Iterator[Move]:
    for p in _same_pairs(text, marks):
        for end in (p - 1, p + 2):
            if 0 <= end < len(text) and text[end] != EMPTY:
                yield Move((end,), ((p, OTHER[text[end]]), (p + 1, OTHER[text[end]])))


def _by_counting(text: str, marks: str, quota: Quota) -> Iterator[SignReason]:
    for symbol in SYMBOLS:
        left, other = quota.of(symbol) - text.count(symbol), OTHER[symbol]
        needs = _needs(text, marks, symbol)
        taken = {p for need in needs for p in need.positions}
        free = tuple((p, other) for p in positions(text, EMPTY) if p not in taken)
        if free and _total(needs) == left:
            yield SignReason("placed", symbol, free, needs)
        for p in _same_pairs(text, marks):
            needs = _needs(text, marks, symbol, apart_from=(p, p + 1))
            if _total(needs) + 2 > left:
                fills = (p, other), (p + 1, other)
                yield SignReason("double", symbol, fills, _enough(needs, left - 1))


def _by_trial(text: str, marks: str, quota: Quota, position: int, right: Symbol) -> SignReason:
    fills, trial = ((position, right),), _written(text, ((position, OTHER[right]),))
    while not (fault := _fault(trial, marks, quota)):
        easy = chain(lines.signs(trial, marks), lines.pairs(trial), lines.gaps(trial))
        move = next(chain(easy, _beside(trial, marks), lines.counts(trial, quota)), None)
        if move is None:
            break
        trial = _written(trial, move.fills)
    if fault:
        return SignReason("breaks", fault[1] or OTHER[right], fills, (), trial, fault[0])
    for symbol in SYMBOLS:
        needs, left = _needs(trial, marks, symbol), quota.of(symbol) - trial.count(symbol)
        if _total(needs) > left:
            return SignReason("short", symbol, fills, _enough(needs, left + 1), trial)
    return SignReason("stuck", OTHER[right], fills, (), trial)


def _fault(text: str, marks: str, quota: Quota) -> tuple[Broken, Symbol | None] | None:
    for symbol in SYMBOLS:
        if symbol * 3 in text:
            return "three", symbol
    for symbol in SYMBOLS:
        if text.count(symbol) > quota.of(symbol):
            return "too-many", symbol
    return ("sign", None) if list(lines.broken_signs(text, marks)) else None


def _needs(
    text: str, marks: str, symbol: Symbol, apart_from: tuple[int, ...] = ()
) -> tuple[Need, ...]:
    """Separate stretches that together call for the most of a symbol, in the fewest squares."""

    def worth(needs: tuple[Need, ...]) -> tuple[int, int, int]:
        return _total(needs), -sum(len(need.positions) for need in needs), len(needs)

    best: list[tuple[Need, ...]] = [()]  # best[p] is for the positions before p
    for last in range(len(text)):
        options = [best[last]]
        for first in range(max(0, last + 1 - LONGEST_NEED), last):
            stretch = tuple(p for p in range(first, last + 1) if text[p] == EMPTY)
            if text[first] == text[last] == EMPTY and set(stretch).isdisjoint(apart_from):
                need = Need(stretch, _fewest(text, marks, symbol, stretch))
                options.append((*best[first], need))
        best.append(max(options, key=worth))
    return best[-1]


def _fewest(text: str, marks: str, symbol: Symbol, stretch: tuple[int, ...]) -> int:
    """How few of the symbol can fill these positions, without three together or a broken sign."""
    plenty = Quota(len(text), len(text))
    ways = product(SYMBOLS, repeat=len(stretch))
    sound = (
        way
        for way in ways
        if not _fault(_written(text, tuple(zip(stretch, way, strict=True))), marks, plenty)
    )
    return min((way.count(symbol) for way in sound), default=0)


def _enough(needs: tuple[Need, ...], amount: int) -> tuple[Need, ...]:
    """The first needs that add up to the amount."""
    return next(needs[:n] for n in range(len(needs) + 1) if _total(needs[:n]) >= amount)


def _total(needs: tuple[Need, ...]) -> int:
    return sum(need.amount for need in needs)


def _written(text: str, fills: Fills) -> str:
    new = dict(fills)
    return "".join(new.get(p, held) for p, held in enumerate(text))
