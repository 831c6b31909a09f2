"""How to mend a grid: givens to add, clues that conflict, and clues that may be mistyped."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from publisher.logic.engine import ENGINE
from publisher.logic.grid import OTHER, Fill, Grid, Sign, Square
from publisher.logic.levels import GENERATED, LEVELS, Level
from publisher.logic.rules import Rules, breaches, why_impossible
from publisher.logic.sat import OutOfTime, Sat
from publisher.logic.solver import PATIENCE

MOST_COUNTED = 1000  # solutions

T = TypeVar("T")


class SolutionCount(NamedTuple):
    """Unless it `is_exact`, there are at least so many solutions."""

    number: int
    is_exact: bool


def differences(one: Grid, other: Grid) -> list[Square]:
    return [square for square in one.squares() if one[square] != other[square]]


def flipped(grid: Grid, squares: Sequence[Square]) -> Grid:
    return grid.filled((*square, OTHER[grid[square]]) for square in squares)


class Mender:
    """Many questions about one grid. Past the deadline, each raises OutOfTime."""

    def __init__(self, grid: Grid, rules: Rules, deadline: float) -> None:
        self._grid, self._rules, self._deadline = grid, rules, deadline
        self._is_impossible = bool(why_impossible(grid.width, grid.height, rules))

    def count(self) -> SolutionCount:
        """For a grid with several solutions. The search counts as far as it gets quickly."""
        found = ENGINE.search(self._grid, self._rules, MOST_COUNTED, 10 * PATIENCE)
        return SolutionCount(max(found.number, 2), found.settled and found.number < MOST_COUNTED)

    def additions(self, two: Sequence[Grid], meant: Grid | None = None) -> list[Fill]:
        """Givens that leave one solution, `meant` if that is known. None of them is needless."""
        two = [self._grid.with_cells(solution.cells) for solution in two]
        meant = meant and self._grid.with_cells(meant.cells)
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
        """For a grid with no solution: givens that, with `conflict_signs`, cannot hold together.

        None of either is needless.
        """
        return [given[:2] for given in self._conflict.givens()]

    def conflict_signs(self) -> list[Sign]:
        return list(self._conflict.signs)

    @cached_property
    def _conflict(self) -> Grid:
        grid = self._grid
        if self._is_impossible:
            return Grid.blank(grid.width, grid.height)
        if visible := min(breaches(grid, self._rules), key=lambda b: len(b.squares), default=None):
            grid = grid.without(set(grid.squares()) - set(visible.squares))
            grid = grid.with_signs(s for s in grid.signs if s.squares == visible.squares)
        elif level := next(filter(lambda level: self._fails(grid, level), GENERATED), None):
            # The easiest steps that fail give the conflict that a person sees most readily.
            grid = _fewest_clues(grid, lambda rest: self._fails(rest, level))
        elif self._sat.solve(grid) is None:
            grid = self._sat.core(grid)
        return _fewest_clues(grid, lambda rest: not self._solutions(rest, 1))

    def suspects(self, among: Sequence[Square] | None = None) -> list[Square]:
        """Each given which, changed to the other symbol, leaves exactly one solution.

        A change can only help within a conflict, so `among` may be one.
        """
        squares = [given[:2] for given in self._grid.givens()] if among is None else among
        return [s for s in squares if len(self._solutions(flipped(self._grid, [s]), 2)) == 1]

    def suspect_signs(self, among: Sequence[Sign] | None = None) -> list[Sign]:
        """Each sign which, changed to the other mark, leaves exactly one solution."""
        grid = self._grid

        def mends(sign: Sign) -> bool:
            signs = (each.flipped() if each == sign else each for each in grid.signs)
            return len(self._solutions(grid.with_signs(signs), 2)) == 1

        return list(filter(mends, grid.signs if among is None else among))

    def spare(self, level: Level) -> list[Square]:
        """Each given without which the level's steps, or trial and error, still finish the grid."""
        squares = (given[:2] for given in self._grid.givens())
        return [s for s in squares if self._finishes(self._grid.without([s]), level)]

    def _finishes(self, grid: Grid, level: Level) -> bool:
        if level == "search":
            return len(self._solutions(grid, 2)) == 1
        reached = self._reach(grid, level)
        return reached is not None and reached.is_full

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
            if (another := self._sat.solve(grid, unlike=found)) is None:
                break
            found.append(another)
        return found

    def _fails(self, grid: Grid, level: Level) -> bool:
        return self._reach(grid, level) is None

    def _reach(self, grid: Grid, level: Level) -> Grid | None:
        self._look_at_clock()
        return ENGINE.reach(grid, self._rules, level)

    @cached_property
    def _sat(self) -> Sat:
        return Sat(self._grid.width, self._grid.height, self._rules, self._deadline)

    def _look_at_clock(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime


def _fewest_clues(grid: Grid, is_enough: Callable[[Grid], bool]) -> Grid:
    blank = grid.without(grid.squares())
    grid = blank.filled(_irreducible(grid.givens(), lambda rest: is_enough(blank.filled(rest))))
    signs = _irreducible(list(grid.signs), lambda rest: is_enough(grid.with_signs(rest)))
    return grid.with_signs(signs)


def _irreducible(clues: list[T], is_enough: Callable[[list[T]], bool]) -> list[T]:
    """Drop each clue in turn that the others can do without."""
    kept = clues
    for clue in clues:
        if is_enough(rest := [other for other in kept if other != clue]):
            kept = rest
    return kept
