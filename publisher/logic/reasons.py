"""A step in more detail, so that each square that it fills can be given its own reason."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from publisher.logic import lines
from publisher.logic.grid import EMPTY, OTHER, Fill, Grid, Line
from publisher.logic.levels import LEVEL_OF, TechniqueName, kinds_of
from publisher.logic.lines import Move
from publisher.logic.reach import fills_of, moves
from publisher.logic.rules import Rules
from publisher.logic.sign_reasons import SignReason, has_open_signs, plainest
from publisher.logic.steps import Deduction, line_step


class Shortage(NamedTuple):
    """How a line runs short of a symbol, once a wrong one is written.

    `trial` is the line then, with what pairs and gaps add. Each of `needs` is a group of positions
    of which one must take the symbol. There are none if the symbol is used up in `trial`.
    """

    trial: str
    needs: tuple[tuple[int, ...], ...]


def parts(step: Deduction, grid: Grid, rules: Rules) -> list[tuple[Grid, Deduction]]:
    """A line step or a rule 3 step as steps of one reason each, with the grid before each."""
    if step.kind not in ("line", "rule3"):
        return [(grid, step)]
    found = []
    while any(grid[fill[:2]] == EMPTY for fill in step.fills):
        part = _plainest_part(step, grid, rules)
        found.append((grid, part))
        grid = grid.filled(part.fills)
    return found


def _plainest_part(step: Deduction, grid: Grid, rules: Rules) -> Deduction:
    line, kinds = step.line, kinds_of(LEVEL_OF[step.kind], signs=True)
    kind, move = next((kind, move) for kind in kinds for move in moves(grid, rules, line, kind))
    if LEVEL_OF[kind] == "easy":
        return line_step(grid, rules, line, kind, move)
    if kind == "line" and (reason := sign_reason(line, grid, rules)):
        part = line_step(grid, rules, line, kind, Move(move.because, reason.fills))
        return replace(part, symbol=reason.symbol)
    singles = [
        line_step(grid, rules, line, kind, Move(move.because, (fill,)))
        for fill in move.fills
        if (*line.square(fill[0]), fill[1]) in step.fills
    ]

    def length(single: Deduction) -> tuple[int, int]:
        if kind == "rule3":
            return len(single.twins), 0
        trial, needs = shortage(single, grid, rules)
        return len(needs), -trial.count(EMPTY)

    return min(singles, key=length)


def sign_reason(line: Line, grid: Grid, rules: Rules) -> SignReason | None:
    """The reason for the first part of a line step, if signs still bear on the line."""
    text, marks = grid.text(line), grid.marks(line)
    return plainest(text, marks, rules.quota(len(text))) if has_open_signs(text, marks) else None


def shortage(step: Deduction, grid: Grid, rules: Rules) -> Shortage:
    """For a line step that fills one square, in a line without open signs."""
    ((row, column, right),) = step.fills
    trial = grid.filled([(row, column, OTHER[right])]).text(step.line)
    quota = rules.quota(len(trial)).of(step.symbol)
    while left := quota - trial.count(step.symbol):
        move = next(chain(lines.pairs(trial), lines.gaps(trial)), None)
        if move is None:
            return Shortage(trial, tuple(lines.needs(trial, step.symbol))[: left + 1])
        position, symbol = move.fills[0]
        trial = trial[:position] + symbol + trial[position + 1 :]
    return Shortage(trial, ())


def links(step: Deduction, grid: Grid, rules: Rules) -> list[tuple[Fill, TechniqueName, Line]]:
    """Each square that follows from a what-if's guess, with the easy step that fills it."""
    found = []
    for done, fill in enumerate(step.chain[1:], 1):
        trial = grid.filled(step.chain[:done])
        reasons = (
            (fill, kind, line)
            for kind in kinds_of("easy", signs=True)
            for line in trial.crossing(fill[:2])
            for move in moves(trial, rules, line, kind)
            if fill in fills_of(line, move)
        )
        found.append(next(reasons))
    return found
