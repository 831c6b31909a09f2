"""What a lesson teaches, and with which examples. Paper and slides both show these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from publisher.document.picture import GridStyle
from publisher.editions.quoting import Told, told
from publisher.editions.teaching import as_printed, clutter, kinds_needed, small_side
from publisher.editions.walkthrough import laid_out
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.practice import without_idle_signs
from publisher.editions.worksheet.repeats import Traces, traces
from publisher.language.catalogue import Words
from publisher.language.sentences import explain, short_rules
from publisher.logic.blemishes import blemishes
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

    def told(self, rules: Rules, words: Words, style: GridStyle, cell: float) -> Told:
        """The same, but a quoted line of picture symbols is a picture with this `cell`."""
        return told(self.step, self.grid, rules, words, style, cell, laid_out)


@dataclass(frozen=True)
class Topic:
    """Examples of one `kind` of step, or else the first steps of a worked `puzzle`."""

    kind: TechniqueName | None
    examples: list[Position]
    exercises: Sequence[Position] = ()
    puzzle: Puzzle | None = None

    @property
    def reached(self) -> Grid:
        return self.examples[-1].grid.filled(self.examples[-1].step.fills)


@dataclass(frozen=True)
class Lesson:
    """`side` is that of the grids that the rules are worded for. `week` is a course's."""

    topics: list[Topic]
    side: int
    rules: Rules
    signs: bool
    week: int | None

    def rules_text(self, words: Words) -> str:
        return short_rules(self.side, self.side, self.rules, words, True, self.signs)


def lesson_for(
    puzzles: list[Puzzle],
    focus: TechniqueName | None,
    taught: TechniqueName | None,
    secret: Traces,
    week: Week | None = None,
) -> Lesson:
    """The `focus` at length, and briefly each other step after `taught` that the puzzles need."""
    finder = _Finder(puzzles, secret, week.number - 1 if week else 0)
    known = KINDS[: KINDS.index(taught) + 1] if taught else ()
    needed = [kind for kind in kinds_needed(puzzles) if kind not in known and kind != focus]
    if focus is None:
        needed = [kind for kind in needed if LEVEL_OF[kind] != "easy"]
        first = finder.worked_puzzle()
    else:
        cards = 9 if LEVEL_OF[focus] == "easy" else 6
        exercises = 2 * cards // 3 if week and focus in known else 3  # more, once it is known
        first = finder.topic(focus, cards - exercises, exercises)
    # The other steps share a page.
    examples, exercises = {1: (2, 1), 2: (1, 1)}.get(len(needed), (1, 0))
    topics = [first, *(finder.topic(kind, examples, exercises) for kind in needed)]
    topics.sort(key=lambda topic: KINDS.index(topic.kind) if topic.kind else -1)
    return Lesson(topics, finder.side, finder.rules, finder.signs, week and week.number)


class _Finder:
    """Finds small examples like the class's `puzzles`, none of which is `secret`.

    Each `round` looks among other puzzles, so that no two weeks have the same examples.
    """

    def __init__(self, puzzles: list[Puzzle], secret: Traces, round: int) -> None:
        model = min(puzzles, key=small_side)
        self.side, self.rules = small_side(model), model.rules
        self.signs = any(puzzle.signs for puzzle in puzzles)
        self._only_4x4 = all(puzzle.grid.size == "4x4" for puzzle in puzzles)
        self._secret, self._round = secret, round

    def worked_puzzle(self) -> Topic:
        def positions(puzzle: Puzzle) -> list[Position]:
            steps = zip(walk(puzzle.grid, puzzle.rules), range(FIRST_STEPS), strict=False)
            return [Position(grid, step, puzzle.grid) for (grid, step), _ in steps]

        def faults(topic: Topic) -> tuple[bool, bool, int]:
            """The best leaves something to do, has no blemish, and shows all the easy steps."""
            kinds = {position.step.kind for position in topic.examples}
            is_blemished = bool(blemishes(topic.examples[0].grid, self.rules, "easy"))
            return topic.reached.cells.count(EMPTY) < 3, is_blemished, -len(kinds)

        puzzles = self._candidates("pair", givens=30 if self.signs else 45)
        return min((Topic(None, positions(puzzle), (), puzzle) for puzzle in puzzles), key=faults)

    def topic(self, kind: TechniqueName, examples: int, exercises: int) -> Topic:
        """The plainest position from each of several puzzles, in rows and columns by turns."""
        found = []
        for puzzle in self._candidates(kind, givens=0)[: CANDIDATES["medium"]]:
            steps = (step for step in walk(puzzle.grid, puzzle.rules) if step[1].kind == kind)
            found += sorted(
                (Position(*parts(s, g, self.rules)[0]) for g, s in steps), key=_clutter
            )[:1]
        found.sort(key=_clutter)
        chosen: list[Position] = []
        while found and len(chosen) < examples + exercises:
            turn = ("row", "column")[len(chosen) % 2]
            best = min(found[:8], key=lambda position: position.step.line.direction != turn)
            found.remove(best)
            chosen.append(best._replace(grid=without_idle_signs(best.grid)))
        return Topic(kind, chosen[:examples], chosen[examples:])

    def _candidates(self, kind: TechniqueName, givens: int) -> list[Puzzle]:
        """4x4 puzzles if the class has only those and ten are left, and else the usual size."""
        level = LEVEL_OF[kind]
        first = self._round * CANDIDATES[level]
        numbers = tuple(range(first, first + CANDIDATES[level]))
        specs = [Spec(self.side, self.side, level, self.rules, givens, signs=self.signs)]
        if self._only_4x4 and level in ("easy", "hard"):
            specs.insert(0, Spec(4, 4, level, self.rules, signs=self.signs))
        for spec in specs:
            puzzles = list(filter(None, puzzles_for(spec, numbers)))
            fresh = {
                p.solution: p for p in puzzles if not any(t in self._secret for t in traces(p))
            }
            if len(fresh) >= 10:
                return list(fresh.values())
        return puzzles


def _clutter(position: Position) -> tuple[bool, int, int, int]:
    return clutter(position.grid, position.step)
