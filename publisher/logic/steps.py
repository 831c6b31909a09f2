"""The next step, with all that it takes to draw and explain it."""

from collections.abc import Iterator
from dataclasses import dataclass

from publisher.logic import lines
from publisher.logic.grid import EMPTY, OTHER, SYMBOLS, Fill, Grid, Line, Square, Symbol
from publisher.logic.levels import LEVEL_OF, TechniqueName, kinds_of
from publisher.logic.lines import Move
from publisher.logic.reach import copies, fills_of, moves
from publisher.logic.rules import Breach, Broken, Rules, breaches, breaches_in


@dataclass(frozen=True, slots=True)
class Deduction:
    """`symbol` is the one that the reason is about: the pair, the known side of a sign, or
    the one that runs short.

    `twins` numbers the parallel lines that would be copied. A what-if has the `chain` of squares
    that would follow from the wrong symbol, that one first, and the rule that is then `broken`.
    """

    kind: TechniqueName
    line: Line
    because: tuple[Square, ...]
    fills: tuple[Fill, ...]
    symbol: Symbol
    twins: tuple[int, ...] = ()
    chain: tuple[Fill, ...] = ()
    broken: Broken | None = None


def next_step(grid: Grid, rules: Rules) -> Deduction | None:
    """The step of the easiest kind that applies. None if there is none, or a rule is broken."""
    if any(breaches(grid, rules)):
        return None
    nearest_done = sorted(grid.lines, key=lambda line: grid.text(line).count(EMPTY))
    for kind in kinds_of("hard", bool(grid.signs)):
        for line in grid.lines if LEVEL_OF[kind] == "easy" else nearest_done:
            for move in moves(grid, rules, line, kind):
                return line_step(grid, rules, line, kind, move)
    return min(_what_if_steps(grid, rules), key=lambda step: len(step.chain), default=None)


def line_step(grid: Grid, rules: Rules, line: Line, kind: TechniqueName, move: Move) -> Deduction:
    text = grid.text(line)
    because = [line.square(p) for p in move.because]
    symbol = OTHER[move.fills[0][1]]
    twins: list[Line] = []
    if kind == "sign":
        symbol = text[move.because[0]]
    if kind == "line":
        symbol = _runs_short(text, grid.marks(line), move.fills[0][0], symbol, rules)
    if kind == "rule3":
        struck = copies(grid, rules, line)
        twins = [
            other
            for other in grid.parallels(line)
            if (way := grid.text(other)) in struck and any(way[p] != s for p, s in move.fills)
        ]
        because += [twin.square(p) for twin in twins for p in range(len(text))]
    fills = tuple(fills_of(line, move))
    return Deduction(
        kind, line, tuple(sorted(because)), fills, symbol, tuple(t.number for t in twins)
    )


def _runs_short(text: str, marks: str, position: int, wrong: Symbol, rules: Rules) -> Symbol:
    """With the wrong symbol written, the one that the line would need more of than it may hold."""
    trial = text[:position] + wrong + text[position + 1 :]
    plenty_of_ones = rules.quota(len(text))._replace(ones=len(text))
    return "1" if lines.tally(trial, plenty_of_ones, marks).ways else "0"


def _what_if_steps(grid: Grid, rules: Rules) -> Iterator[Deduction]:
    for square in grid.empties():
        for symbol in SYMBOLS:
            if step := _follow(grid, rules, (*square, symbol)):
                yield step


def _follow(grid: Grid, rules: Rules, guess: Fill) -> Deduction | None:
    """Write the guess and take easy steps outward from it, nearest first, until a rule breaks."""
    written, easy = [guess], kinds_of("easy", bool(grid.signs))
    reasons: dict[Square, list[Square]] = {guess[:2]: []}
    trial = grid.filled(written)
    breach = _breach_at(trial, rules, guess)
    for cause in written:  # which grows as we go
        for line in trial.crossing(cause[:2]):
            for move in [move for kind in easy for move in moves(trial, rules, line, kind)]:
                for fill in fills_of(line, move):
                    if breach is None and trial[fill[:2]] == EMPTY:
                        written.append(fill)
                        reasons[fill[:2]] = [line.square(p) for p in move.because]
                        trial = trial.filled([fill])
                        breach = _breach_at(trial, rules, fill)
    return _trace(written, reasons, breach) if breach else None


def _breach_at(grid: Grid, rules: Rules, fill: Fill) -> Breach | None:
    return next(
        (b for line in grid.crossing(fill[:2]) for b in breaches_in(grid, rules, line)), None
    )


def _trace(written: list[Fill], reasons: dict[Square, list[Square]], breach: Breach) -> Deduction:
    """Keep only what the broken rule depends on."""
    row, column, guessed = written[0]
    needed = {(row, column), *breach.squares}
    for fill in reversed(written):
        if fill[:2] in needed:
            needed.update(reasons[fill[:2]])
    return Deduction(
        "what-if",
        breach.line,
        because=tuple(sorted(needed - reasons.keys())),
        fills=((row, column, OTHER[guessed]),),
        symbol=breach.symbol or guessed,
        twins=(breach.twin,) if breach.twin else (),
        chain=tuple(fill for fill in written if fill[:2] in needed),
        broken=breach.broken,
    )
