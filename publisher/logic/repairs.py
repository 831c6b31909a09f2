"""How to mend a grid: givens to add, givens that conflict, and givens that may be mistyped."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from publisher.logic.engine import ENGINE
from publisher.logic.grid import OTHER, Fill, Grid, Square
from publisher.logic.levels import GENERATED, LEVELS, Level
from publisher.logic.rules import Rules, breaches, why_impossible
from publisher.logic.sat import OutOfTime, Sat
from publisher.logic.solver import PATIENCE

MOST_COUNTED = 1000  # solutions


class SolutionCount(NamedTuple):
    """Unless it `is_exact`, there are at least so many solutions."""

    number: int
    is_exact: bool


def differences(one: Grid, other: Grid) -> list[Square]:
    return [square for square in one.squares() if one[square] != other[square]]


def flipped(grid: Grid, squares: Sequence[Square]) -> Grid:
    return grid.filled((*square, OTHER[grid[square]]) for square in squares)


class Mender(ExitStack):
    """Many questions about one grid. Past the deadline, each raises OutOfTime."""

    def __init__(self, grid: Grid, rules: Rules, deadline: float) -> None:
        super().__init__()
        self._grid, self._rules, self._deadline = grid, rules, deadline
        self._is_impossible = bool(why_impossible(grid.width, grid.height, rules))
        self._sat: Sat | None = None

    def count(self) -> SolutionCount:
        """For a grid with several solutions. The search counts as far as it gets quickly."""
        found = ENGINE.search(self._grid, self._rules, MOST_COUNTED, 10 * PATIENCE)
        return SolutionCount(max(found.number, 2), found.settled and found.number < MOST_COUNTED)

    def additions(self, two: Sequence[Grid], meant: Grid | None = None) -> list[Fill]:
        """Givens that leave one solution, `meant` if that is known. None of them is needless."""
        if lone := self._lone_addition(two, meant):
            return [lone]
        target, added = meant or two[0], list[Fill]()
        while rival := self._rival(self._grid.filled(added), target):
            squares = differences(target, rival)
            square = squares[len(squares) // 2]
            added.append((*square, target[square]))
        return sorted(
            _irreducible(added, lambda rest: not self._rival(self._grid.filled(rest), target))
        )

    def conflict(self) -> list[Square]:
        """For a grid with no solution: givens that cannot hold together. None is needless."""
        if self._is_impossible:
            return []
        blank = Grid.blank(self._grid.width, self._grid.height)
        givens = self._grid.givens()
        visible = min(breaches(self._grid, self._rules), key=lambda b: len(b.squares), default=None)
        if visible:
            givens = [given for given in givens if given[:2] in visible.squares]
        elif level := next(filter(lambda level: self._fails(self._grid, level), GENERATED), None):
            # The easiest steps that fail give the conflict that a person sees most readily.
            givens = _irreducible(givens, lambda rest: self._fails(blank.filled(rest), level))
        elif self._solver().solve(givens) is None:
            givens = self._solver().core()
        needed = _irreducible(givens, lambda rest: not self._solutions(blank.filled(rest), 1))
        return [given[:2] for given in needed]

    def suspects(self, among: Sequence[Square] | None = None) -> list[Square]:
        """Each given which, changed to the other symbol, leaves exactly one solution.

        A change can only help within a conflict, so `among` may be one.
        """
        squares = [given[:2] for given in self._grid.givens()] if among is None else among
        return [s for s in squares if len(self._solutions(flipped(self._grid, [s]), 2)) == 1]

    def spare(self, level: Level) -> list[Square]:
        """Each given without which the level's steps, or trial and error, still finish the grid."""

        def finishes(grid: Grid) -> bool:
            if level == "search":
                return len(self._solutions(grid, 2)) == 1
            reached = self._reach(grid, level)
            return reached is not None and reached.is_full

        squares = (given[:2] for given in self._grid.givens())
        return [square for square in squares if finishes(self._grid.without([square]))]

    def _lone_addition(self, two: Sequence[Grid], meant: Grid | None) -> Fill | None:
        """One given that is enough: of several, that which leaves the easiest puzzle."""
        targets = [meant] if meant else two
        rival = two[0] if meant != two[0] else two[1]
        squares = differences(meant, rival) if meant else differences(two[0], two[1])
        options: list[tuple[int, Fill]] = []
        for fill in ((*square, target[square]) for square in squares for target in targets):
            self._look_at_clock()
            trial = self._grid.filled([fill])
            quick = ENGINE.search(trial, self._rules, 2, PATIENCE)
            if quick.settled and quick.number == 1 and (grade := ENGINE.grade(trial, self._rules)):
                options.append((LEVELS.index(grade.level), fill))
            elif not quick.settled:
                break  # so open a grid needs more than one
        return min(options)[1] if options else None

    def _rival(self, grid: Grid, target: Grid) -> Grid | None:
        """A solution other than `target`."""
        return next(
            (found for found in self._solutions(grid, 2, [target]) if found != target), None
        )

    def _solutions(self, grid: Grid, most: int, known: Sequence[Grid] = ()) -> list[Grid]:
        self._look_at_clock()
        if self._is_impossible:
            return []
        searched = ENGINE.search(grid, self._rules, most, PATIENCE)
        found = list(dict.fromkeys([*known, *searched.solutions]))
        while not searched.settled and len(found) < most:
            if (another := self._solver().solve(grid.givens(), unlike=found)) is None:
                break
            found.append(another)
        return found

    def _fails(self, grid: Grid, level: Level) -> bool:
        return self._reach(grid, level) is None

    def _reach(self, grid: Grid, level: Level) -> Grid | None:
        self._look_at_clock()
        return ENGINE.reach(grid, self._rules, level)

    def _solver(self) -> Sat:
        if self._sat is None:
            shape = self._grid.width, self._grid.height
            self._sat = self.enter_context(closing(Sat(*shape, self._rules, self._deadline)))
        return self._sat

    def _look_at_clock(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime


def _irreducible(fills: list[Fill], is_enough: Callable[[list[Fill]], bool]) -> list[Fill]:
    """Drop each fill in turn that the others can do without."""
    kept = fills
    for fill in fills:
        if is_enough(rest := [other for other in kept if other != fill]):
            kept = rest
    return kept
