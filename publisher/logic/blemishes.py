"""What an editor would hold against a sound puzzle."""

import re
from typing import Literal, NamedTuple

from publisher.logic.engine import ENGINE
from publisher.logic.grid import EMPTY, SYMBOLS, Grid, Square
from publisher.logic.levels import LEVELS, Level
from publisher.logic.rules import Rules

BlemishKind = Literal["lopsided", "bare-block", "tie-break", "one-sign", "idle-signs"]

SIGNS_TO_MIX = 4  # fewer may well be all alike


class Blemish(NamedTuple):
    """One of these:

    lopsided    `count` of the `total` givens are `symbol`, which is more than two thirds
    bare-block  the `squares` of a block, `count` a side, have no given and no sign
    tie-break   the level below leaves `count` of the `total` empty squares, which is under a fifth
    one-sign    all `total` signs have the mark in `symbol`
    idle-signs  the level's steps finish the puzzle without its `total` signs
    """

    kind: BlemishKind
    count: int = 0  # type: ignore[assignment]  # hides tuple.count
    total: int = 0
    symbol: str = ""
    squares: tuple[Square, ...] = ()


def blemishes(grid: Grid, rules: Rules, level: Level) -> list[Blemish]:
    found = [_lopsided(grid), _bare_block(grid), tie_break(grid, rules, level)]
    if grid.signs:
        found += _one_sign(grid), _idle_signs(grid, rules, level)
    return [blemish for blemish in found if blemish]


def _lopsided(grid: Grid) -> Blemish | None:
    fewer, more = sorted((grid.cells.count(symbol), symbol) for symbol in SYMBOLS)
    if more[0] > 2 * fewer[0]:
        return Blemish("lopsided", more[0], more[0] + fewer[0], more[1])
    return None


def _bare_block(grid: Grid) -> Blemish | None:
    side = 4 if min(grid.width, grid.height) >= 8 else 3
    if grid.width < side:
        return None
    if grid.signs:  # a square beside a sign has a clue too
        grid = grid.filled((*square, "0") for sign in grid.signs for square in sign.squares)
    to_next_row = "." * (grid.width + 1 - side)
    block = re.search(to_next_row.join([re.escape(EMPTY) * side] * side), "/".join(grid.rows))
    if block is None:
        return None
    top, left = divmod(block.start(), grid.width + 1)
    squares = tuple((top + r + 1, left + c + 1) for r in range(side) for c in range(side))
    return Blemish("bare-block", side, squares=squares)


def tie_break(grid: Grid, rules: Rules, level: Level) -> Blemish | None:
    if level == "easy":
        return None
    empties = grid.cells.count(EMPTY)
    left = _left_open(grid, rules, LEVELS[LEVELS.index(level) - 1])
    return Blemish("tie-break", left, empties) if 5 * left < empties else None


def _one_sign(grid: Grid) -> Blemish | None:
    marks = {sign.mark for sign in grid.signs}
    if len(marks) == 1 and len(grid.signs) >= SIGNS_TO_MIX:
        return Blemish("one-sign", total=len(grid.signs), symbol=marks.pop())
    return None


def _idle_signs(grid: Grid, rules: Rules, level: Level) -> Blemish | None:
    if _left_open(grid.with_signs(()), rules, level):
        return None
    return Blemish("idle-signs", total=len(grid.signs))


def _left_open(grid: Grid, rules: Rules, level: Level) -> int:
    return (ENGINE.reach(grid, rules, level) or grid).cells.count(EMPTY)
