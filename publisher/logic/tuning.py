"""Bringing a grid to a level, by adding givens from its solution and taking others away."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from publisher.logic.chance import Chance
from publisher.logic.engine import ENGINE
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import GENERATED, Level
from publisher.logic.rules import Rules
from publisher.logic.sat import OutOfTime

MOST_PAIRS = 20_000  # up to so many, every two changes are tried
TRIES, MOST_TRIES = 40, 2000  # at random; more while none has succeeded
SAMPLE = 12  # squares among which the most useful given is sought

Changes = frozenset[int]  # the squares, counted from 0, that gain or lose their given


def tuned(grid: Grid, solution: Grid, rules: Rules, level: Level, seconds: float) -> Grid | None:
    """A puzzle of exactly this level with this solution, or None if none was found in time.

    It differs from `grid` as little as was found, and no one change can be undone. It both adds
    and takes away only if neither alone was found to do. The signs stay as they are.
    """
    has_no_medium = grid.size == "4x4" and not grid.signs
    if (level == "hard" and not rules.rule3) or (level == "medium" and has_no_medium):
        return None
    tuner, found = _Tuner(grid, solution, rules, level, time.monotonic() + seconds), []
    with suppress(OutOfTime):
        for changes in tuner.successes():
            found.append(changes)

    def cost(changes: Changes) -> tuple[int, int]:
        return len({grid.cells[at] == EMPTY for at in changes}), len(changes)

    return tuner.changed(min(found, key=cost)) if found else None


class _Tuner:
    def __init__(self, grid: Grid, solution: Grid, rules: Rules, level: Level, deadline: float):
        self._grid, self._solution, self._rules, self._deadline = grid, solution, rules, deadline
        self._level = level
        self._easier = GENERATED[GENERATED.index(level) - 1] if level != "easy" else None
        self._chance = Chance(grid.width, grid.height)

    def changed(self, changes: Changes) -> Grid:
        cells = list(self._grid.cells)
        for at in changes:
            cells[at] = self._solution.cells[at] if cells[at] == EMPTY else EMPTY
        return self._grid.with_cells("".join(cells))

    def successes(self) -> Iterator[Changes]:
        none: Changes = frozenset()
        # Too hard, it needs a given where the steps stop. Too easy, it must lose one.
        useful = self._unreached(none, self._level) or [
            at for at in self._givens(none) if not self._unreached(none | {at}, self._level)
        ]
        counts = (0, 1, 2) if len(useful) ** 2 <= 2 * MOST_PAIRS else (0, 1)
        for few in (frozenset(few) for count in counts for few in combinations(useful, count)):
            if self._fits(few):
                yield few
                return
        empties = [at for at, held in enumerate(self._grid.cells) if held == EMPTY]
        succeeded = 0
        for tried in range(MOST_TRIES):
            if succeeded and tried >= succeeded + TRIES:
                return
            # After many failures, new givens make room for taking others away.
            extra = self._chance.shuffled(empties)[: tried // TRIES]
            changes = self._made_harder(self._made_easier(frozenset(extra)))
            if self._fits(changes):
                succeeded = succeeded or tried + 1
                yield self._trimmed(changes)

    def _made_easier(self, changes: Changes) -> Changes:
        while unreached := self._unreached(changes, self._level):
            trials = (changes ^ {at} for at in self._chance.shuffled(unreached)[:SAMPLE])
            changes = min(trials, key=self._distance)
        return changes

    def _distance(self, changes: Changes) -> tuple[bool, int]:
        left = len(self._unreached(changes, self._level))
        return not left and self._is_too_easy(changes), left

    def _made_harder(self, changes: Changes) -> Changes:
        for at in self._chance.shuffled(self._givens(changes)):
            if not self._is_too_easy(changes):
                break
            if not self._unreached(changes ^ {at}, self._level):
                changes ^= {at}
        return changes

    def _trimmed(self, changes: Changes) -> Changes:
        before = None
        while changes != before:
            before = changes
            for at in self._chance.shuffled(sorted(changes)):
                if self._fits(changes - {at}):
                    changes -= {at}
        return changes

    def _givens(self, changes: Changes) -> list[int]:
        return [at for at, held in enumerate(self.changed(changes).cells) if held != EMPTY]

    def _fits(self, changes: Changes) -> bool:
        return not self._is_too_easy(changes) and not self._unreached(changes, self._level)

    def _is_too_easy(self, changes: Changes) -> bool:
        return self._easier is not None and not self._unreached(changes, self._easier)

    def _unreached(self, changes: Changes, level: Level) -> list[int]:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        reached = ENGINE.reach(self.changed(changes), self._rules, level)
        assert reached  # the givens all come from a solution
        return [] if reached.is_full else [at for at, c in enumerate(reached.cells) if c == EMPTY]
