"""What a lesson teaches, and with which examples. Paper and slides both show these."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from publisher.batch.draw import fingerprint
from publisher.editions.teaching import as_printed, kinds_needed, small_side
from publisher.editions.walkthrough import laid_out
from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import KINDS, LEVEL_OF, TechniqueName
from publisher.logic.puzzle import Puzzle, puzzles_for
from publisher.logic.reasons import parts
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.logic.spec import Spec
from publisher.logic.steps import Deduction

FIRST_STEPS = 5  # of the worked puzzle; the pupils take the rest
CANDIDATES = {"easy": 120, "medium": 40, "hard": 40, "expert": 12}  # puzzles to choose among


class Position(NamedTuple):
    """A grid and its next step. Squares that are not among the `givens` look written in."""

    grid: Grid
    step: Deduction
    givens: Grid | None = None

    def explained(self, rules: Rules, words: Words) -> str:
        return laid_out(as_printed(explain(self.step, self.grid, rules, words)))


@dataclass(frozen=True)
class Topic:
    """One kind of step, or else a `puzzle` whose first steps are the examples."""

    kind: TechniqueName | None
    examples: list[Position]
    exercises: Sequence[Position] = ()
    puzzle: Puzzle | None = None

    @property
    def reached(self) -> Grid:
        return self.examples[-1].grid.filled(self.examples[-1].step.fills)


@dataclass(frozen=True)
class Lesson:
    """`side` is that of a grid that the rules are worded for."""

    topics: list[Topic]
    side: int
    rules: Rules


def lesson_for(
    puzzles: list[Puzzle],
    focus: TechniqueName | None,
    known: Collection[TechniqueName],
    secret: list[Puzzle],
) -> Lesson:
    """Every step that the puzzles need and that is not `known`, and the `focus` at length."""
    model = min(puzzles, key=small_side)
    finder = _Finder(secret, small_side(model), model.rules)
    needed = [kind for kind in kinds_needed(puzzles) if kind not in known and kind != focus]
    if focus is None:
        needed = [kind for kind in needed if LEVEL_OF[kind] != "easy"]
        first = finder.worked_puzzle()
    else:
        first = finder.topic(focus, 6 if LEVEL_OF[focus] == "easy" else 3, 3)
    # The other steps share a page.
    examples, exercises = {1: (2, 1), 2: (1, 1)}.get(len(needed), (1, 0))
    topics = [first, *(finder.topic(kind, examples, exercises) for kind in needed)]
    topics.sort(key=lambda topic: KINDS.index(topic.kind) if topic.kind else -1)
    return Lesson(topics, finder.side, model.rules)


class _Finder:
    """Finds small examples under the class's rules that give none of its answers away."""

    def __init__(self, puzzles: list[Puzzle], side: int, rules: Rules) -> None:
        self.side, self._rules = side, rules
        self._only_4x4 = all(puzzle.grid.size == "4x4" for puzzle in puzzles)
        self._grids = {fingerprint(puzzle.grid) for puzzle in puzzles}
        self._answers = {puzzle.solution for puzzle in puzzles}

    def worked_puzzle(self) -> Topic:
        def positions(puzzle: Puzzle) -> list[Position]:
            steps = zip(walk(puzzle.grid, puzzle.rules), range(FIRST_STEPS), strict=False)
            return [Position(grid, step, puzzle.grid) for (grid, step), _ in steps]

        def faults(topic: Topic) -> tuple[bool, int]:
            """The best shows all three easy steps, and leaves something to do."""
            kinds = {position.step.kind for position in topic.examples}
            return topic.reached.cells.count(EMPTY) < 3, -len(kinds)

        puzzles = self._candidates("pair", givens=45)
        return min((Topic(None, positions(puzzle), (), puzzle) for puzzle in puzzles), key=faults)

    def topic(self, kind: TechniqueName, examples: int, exercises: int) -> Topic:
        """The plainest position from each of several puzzles, in rows and columns by turns."""
        found = []
        for puzzle in self._candidates(kind, givens=0)[: CANDIDATES["medium"]]:
            steps = (step for step in walk(puzzle.grid, puzzle.rules) if step[1].kind == kind)
            found += sorted(
                (Position(*parts(s, g, self._rules)[0]) for g, s in steps), key=_clutter
            )[:1]
        found.sort(key=_clutter)
        chosen: list[Position] = []
        while found and len(chosen) < examples + exercises:
            turn = ("row", "column")[len(chosen) % 2]
            best = min(found[:8], key=lambda position: position.step.line.direction != turn)
            found.remove(best)
            chosen.append(best)
        return Topic(kind, chosen[:examples], chosen[examples:])

    def _candidates(self, kind: TechniqueName, givens: int) -> list[Puzzle]:
        """4x4 for a class that has no other size, unless it has nearly all their answers."""
        level = LEVEL_OF[kind]
        numbers = tuple(range(CANDIDATES[level]))
        small = (
            [Spec(4, 4, level, self._rules)] if self._only_4x4 and level in ("easy", "hard") else []
        )
        for spec in (*small, Spec(self.side, self.side, level, self._rules, givens)):
            puzzles = list(filter(None, puzzles_for(spec, numbers)))
            fresh = {
                puzzle.solution: puzzle
                for puzzle in puzzles
                if puzzle.solution not in self._answers
                and fingerprint(puzzle.grid) not in self._grids
            }
            if len(fresh) >= 10:
                return list(fresh.values())
        return puzzles


def _clutter(position: Position) -> tuple[int, int, int]:
    grid, step = position.grid, position.step
    fills = abs(len(step.fills) - (2 if step.kind in ("pair", "count") else 1))
    empties = abs(grid.cells.count(EMPTY) - len(grid.cells) // 2)
    return len(step.chain) + len(step.twins), fills, empties
