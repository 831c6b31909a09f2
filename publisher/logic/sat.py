"""The rules as clauses, for grids that the bounded search does not settle."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import combinations, count

from publisher.logic.grid import Fill, Grid, lines_of
from publisher.logic.rules import Rules

CONFLICTS_A_TURN = 2000  # between looks at the clock


class OutOfTime(Exception):
    """The deadline passed before the question was settled."""


class Sat:
    """One solver for a shape, which learns from question to question.

    Variable n is true if square n, counted row by row from 1, holds a 1.
    """

    def __init__(self, width: int, height: int, rules: Rules, deadline: float) -> None:
        from pysat.solvers import Cadical195

        with _interruptible():
            clauses, top = _encode(width, height, rules)
        self._width, self._height, self._deadline = width, height, deadline
        self._solver = Cadical195(bootstrap_with=clauses)
        self._fresh = count(top + 1)

    def close(self) -> None:
        self._solver.delete()

    def solve(self, givens: Iterable[Fill], unlike: Iterable[Grid] = ()) -> Grid | None:
        """A solution that keeps the givens and is none of `unlike`."""
        switch = next(self._fresh)  # so that `unlike` binds this question only
        for known in unlike:
            self._solver.add_clause([-switch, *(-self._literal(f) for f in known.givens())])
        self._asked = {self._literal(fill): fill for fill in givens}
        while (outcome := self._turn([switch, *self._asked])) is None:
            pass
        if not outcome:
            return None
        model = self._solver.get_model()[: self._width * self._height]
        return Grid(self._width, self._height, "".join("01"[value > 0] for value in model))

    def core(self) -> list[Fill]:
        """After `solve` found nothing: givens that are enough to cause it."""
        literals = self._solver.get_core() or []
        return sorted(self._asked[literal] for literal in literals if literal in self._asked)

    def _turn(self, assumptions: list[int]) -> bool | None:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        self._solver.conf_budget(CONFLICTS_A_TURN)
        with _interruptible():
            outcome: bool | None = self._solver.solve_limited(assumptions=assumptions)
        return outcome

    def _literal(self, fill: Fill) -> int:
        variable = (fill[0] - 1) * self._width + fill[1]
        return variable if fill[2] == "1" else -variable


@contextmanager
def _interruptible() -> Iterator[None]:
    """python-sat turns Ctrl-C into an error, and leaves the signal blocked and in its own hands."""
    import signal

    import pycard  # type: ignore[import-not-found, unused-ignore]
    import pysolvers

    try:
        yield
    except (pysolvers.error, pycard.error) as error:
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT) or signal.SIG_DFL)
        if hasattr(signal, "pthread_sigmask"):  # Windows blocks nothing
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        raise KeyboardInterrupt from error


@lru_cache(maxsize=4)
def _encode(width: int, height: int, rules: Rules) -> tuple[list[list[int]], int]:
    from pysat.card import CardEnc, EncType

    top = width * height
    variables = list(range(1, top + 1))
    lines = [variables[line.span] for line in lines_of(width, height)]
    clauses: list[list[int]] = []
    for line in lines:
        quota = rules.quota(len(line))
        for literals, most in ((line, quota.ones), ([-v for v in line], quota.zeros)):
            clauses += (literals[p : p + 3] for p in range(len(line) - 2))
            counter = CardEnc.atmost(literals, most, top_id=top, encoding=EncType.seqcounter)
            clauses += counter.clauses
            top = max(top, counter.nv)
    for parallels in (lines[:height], lines[height:]) if rules.rule3 else ():
        for one, other in combinations(parallels, 2):
            clauses += _differ(one, other, top)
            top += len(one)
    return clauses, top


def _differ(one: list[int], other: list[int], top: int) -> Iterator[list[int]]:
    """Some position, marked by a new variable above `top`, holds different symbols."""
    marks = list(range(top + 1, top + 1 + len(one)))
    yield marks
    for mark, a, b in zip(marks, one, other, strict=True):
        yield [-mark, a, b]
        yield [-mark, -a, -b]
