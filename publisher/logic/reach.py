"""How far a level's steps get. The order in which they are taken makes no difference."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from publisher.logic import lines
from publisher.logic.grid import EMPTY, OTHER, SYMBOLS, Fill, Grid, Line, Square
from publisher.logic.levels import Level, TechniqueName, kinds_of
from publisher.logic.lines import Move, Quota
from publisher.logic.rules import Rules, breaches_in


def moves(grid: Grid, rules: Rules, line: Line, kind: TechniqueName) -> Iterable[Move]:
    """The moves of one kind, short of what-if, that are open in a line."""
    text = grid.text(line)
    quota = rules.quota(len(text))
    if kind != "rule3":
        return _moves_within(text, quota, grid.marks(line), kind)
    struck = copies(grid, rules, line)
    return lines.agreed(text, quota, struck, grid.marks(line)) if struck else ()


@lru_cache(maxsize=1 << 16)
def _moves_within(text: str, quota: Quota, marks: str, kind: TechniqueName) -> tuple[Move, ...]:
    if kind == "sign":
        return tuple(lines.signs(text, marks))
    if kind == "pair":
        return tuple(lines.pairs(text))
    if kind == "gap":
        return tuple(lines.gaps(text))
    if kind == "count":
        return tuple(lines.counts(text, quota))
    return tuple(lines.agreed(text, quota, marks=marks)) if EMPTY in text else ()


def copies(grid: Grid, rules: Rules, line: Line) -> frozenset[str]:
    """The finished parallel lines that this line could still turn into."""
    text = grid.text(line)
    if not rules.rule3 or EMPTY not in text:
        return frozenset()
    ways, marks = map(grid.text, grid.parallels(line)), grid.marks(line)
    return frozenset(way for way in ways if lines.fits(text, way, marks))


def fills_of(line: Line, move: Move) -> list[Fill]:
    return [(*line.square(p), symbol) for p, symbol in move.fills]


def what_ifs(grid: Grid, rules: Rules) -> Iterator[Fill]:
    """Each square where one symbol, followed by easy steps, breaks a rule: it takes the other."""
    for square in grid.empties():
        for symbol in SYMBOLS:
            if reach(grid.filled([(*square, symbol)]), rules, "easy", changed=square) is None:
                yield (*square, OTHER[symbol])


def open_fills(grid: Grid, rules: Rules, kind: TechniqueName) -> set[Fill]:
    """All that steps of one kind settle in the grid as it stands."""
    if kind == "what-if":
        return set(what_ifs(grid, rules))
    found = ((line, move) for line in grid.lines for move in moves(grid, rules, line, kind))
    return {fill for line, move in found for fill in fills_of(line, move)}


def reach(grid: Grid, rules: Rules, level: Level, changed: Square | None = None) -> Grid | None:
    """The grid when the level's steps run out, or None if they show that it has no solution.

    `changed` says that the steps had run out before that square was filled.
    """
    kinds = kinds_of(level, bool(grid.signs))
    within_lines = tuple(kind for kind in kinds if kind in kinds_of("medium", signs=True))
    across_lines = tuple(kind for kind in kinds if kind not in within_lines)
    start = grid.crossing(changed) if changed else ()
    reached = _reach_within_lines(grid, rules, within_lines, start)
    while reached is not None and across_lines:
        if any(_only_copies(reached, rules, line) for line in reached.lines):
            return None
        fills = next(filter(None, (open_fills(reached, rules, k) for k in across_lines)), None)
        if fills is None:
            break
        reached = _reach_within_lines(reached.filled(sorted(fills)), rules, within_lines, ())
    return reached


def _reach_within_lines(
    grid: Grid, rules: Rules, kinds: tuple[TechniqueName, ...], changed: tuple[Line, ...]
) -> Grid | None:
    waiting = {line[:2]: line for line in changed or grid.lines}
    while waiting:
        _, line = waiting.popitem()
        if any(breaches_in(grid, rules, line)):
            return None
        move = next((move for kind in kinds for move in moves(grid, rules, line, kind)), None)
        if move:
            fills = fills_of(line, move)
            grid = grid.filled(fills)
            waiting |= {each[:2]: each for fill in fills for each in grid.crossing(fill[:2])}
        elif "line" in kinds and not _ways(grid, rules, line):
            return None
    return grid


def _ways(grid: Grid, rules: Rules, line: Line) -> int:
    text = grid.text(line)
    return lines.tally(text, rules.quota(len(text)), grid.marks(line)).ways


def _only_copies(grid: Grid, rules: Rules, line: Line) -> bool:
    return _ways(grid, rules, line) == len(copies(grid, rules, line))
