"""The rules as clauses, for grids that the bounded search does not settle."""

import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import combinations, count, pairwise

from publisher.logic.grid import SAME, Fill, Grid, Sign, lines_of
from publisher.logic.rules import Rules

CONFLICTS_A_TURN = 4000  # between looks at the clock, and chances for Ctrl-C

Clause = list[int]

_ONE_AT_A_TIME = threading.Lock()


class OutOfTime(Exception):
    """The deadline passed before the question was settled."""


class Sat:
    """One solver for a shape, which learns from question to question.

    Variable n is true if square n, counted row by row from 1, holds a 1.
    """

    def __init__(self, width: int, height: int, rules: Rules, deadline: float) -> None:
        from pycryptosat import Solver

        clauses, unused = _encode(width, height, rules)
        self._width, self._deadline = width, deadline
        self._solver = Solver()
        self._solver.add_clauses(clauses)
        self._fresh = count(unused)
        self._switches: dict[Sign, int] = {}

    def solve(self, grid: Grid, unlike: Iterable[Grid] = ()) -> Grid | None:
        """A solution that keeps the grid's givens and signs, and is none of `unlike`."""
        assumed = [*map(self._literal, grid.givens()), *map(self._switch, grid.signs)]
        for known in unlike:
            assumed.append(next(self._fresh))  # so that it binds this question only
            self._solver.add_clause([-assumed[-1], *(-self._literal(f) for f in known.givens())])
        solvable = None
        while solvable is None:
            if time.monotonic() > self._deadline:
                raise OutOfTime
            with _ctrl_c_held_back():
                solvable, model = self._solver.solve(assumed, confl_limit=CONFLICTS_A_TURN)
        if not solvable:
            return None
        return grid.with_cells("".join("01"[bool(v)] for v in model[1 : len(grid.cells) + 1]))

    def core(self, grid: Grid) -> Grid:
        """After `solve` found nothing for this grid: as much of it as is enough to cause that."""
        blamed = set(map(abs, self._solver.get_conflict()))
        spare = (given[:2] for given in grid.givens() if abs(self._literal(given)) not in blamed)
        return grid.without(spare).with_signs(s for s in grid.signs if self._switch(s) in blamed)

    def _literal(self, fill: Fill) -> int:
        variable = (fill[0] - 1) * self._width + fill[1]
        return variable if fill[2] == "1" else -variable

    def _switch(self, sign: Sign) -> int:
        """A variable that, when true, makes the sign hold."""
        if sign not in self._switches:
            switch = self._switches[sign] = next(self._fresh)
            one = self._literal((sign.row, sign.column, "1"))
            other = self._literal((sign.row2, sign.column2, "1" if sign.mark == SAME else "0"))
            self._solver.add_clauses([[-switch, -one, other], [-switch, one, -other]])
        return self._switches[sign]


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """While it works, the solver swaps in a handler of its own, which would swallow Ctrl-C.

    Two solvers at once could leave that handler in place. Windows cannot hold a signal back.
    """
    with _ONE_AT_A_TIME:
        if sys.platform == "win32":
            yield
            return
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@lru_cache(maxsize=4)
def _encode(width: int, height: int, rules: Rules) -> tuple[list[Clause], int]:
    """The clauses, and the first variable that they leave unused."""
    variables, fresh = list(range(1, width * height + 1)), count(width * height + 1)
    lines = [variables[line.span] for line in lines_of(width, height)]
    clauses: list[Clause] = []
    for line in lines:
        quota = rules.quota(len(line))
        for literals, most in ((line, quota.ones), ([-v for v in line], quota.zeros)):
            clauses += (literals[p : p + 3] for p in range(len(line) - 2))
            clauses += _at_most(literals, most, fresh)
    for parallels in (lines[:height], lines[height:]) if rules.rule3 else ():
        for one, other in combinations(parallels, 2):
            clauses += _differ(one, other, fresh)
    return clauses, next(fresh)


def _at_most(literals: list[int], most: int, fresh: Iterator[int]) -> Iterator[Clause]:
    """A sequential counter (Sinz, 2005).

    counters[k][gap] is true if k + 1 of the first k + gap + 1 literals are. `most` + 1 is barred.
    """
    gaps = range(len(literals) - most)
    counters = [[next(fresh) for _ in gaps] for _ in range(most)]
    for k in range(most + 1):
        for gap in gaps:
            one_fewer = [-counters[k - 1][gap]] if k else []
            yield [-literals[k + gap], *one_fewer, *([counters[k][gap]] if k < most else [])]
    for counter in counters:
        yield from ([-earlier, later] for earlier, later in pairwise(counter))


def _differ(one: list[int], other: list[int], fresh: Iterator[int]) -> Iterator[Clause]:
    """Some position, marked by a new variable, holds different symbols."""
    marks = [next(fresh) for _ in one]
    yield marks
    for mark, a, b in zip(marks, one, other, strict=True):
        yield [-mark, a, b]
        yield [-mark, -a, -b]
