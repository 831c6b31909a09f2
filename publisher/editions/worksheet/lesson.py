"""The worked example in front of a class set."""

from publisher.batch.draw import fingerprint
from publisher.editions.teaching import small_side
from publisher.editions.walkthrough import FIRST_STEPS
from publisher.logic.levels import GENERATED, LEVEL_OF, LEVELS
from publisher.logic.puzzle import Puzzle, puzzles_for
from publisher.logic.solver import walk
from publisher.logic.spec import Spec
from publisher.settings.worksheet import Practice

# The percentage of givens, and how many puzzles to choose among. Many givens keep the solve to one
# page, but they make an expert puzzle slow to find.
_SEARCH = {"easy": (55, 120), "medium": (58, 100), "hard": (63, 300), "expert": (40, 40)}


def lesson_puzzle(puzzles: list[Puzzle], practise: Practice | None) -> Puzzle:
    """A small one under the class's rules and at its lowest level, that gives no answer away."""
    model = min(puzzles, key=lambda puzzle: (LEVELS.index(puzzle.level), small_side(puzzle)))
    level = model.level if model.level in GENERATED else "expert"
    youngest = level == "easy" and all(puzzle.grid.size == "4x4" for puzzle in puzzles)
    side = 4 if youngest else small_side(model)
    givens, candidates = _SEARCH[level]
    spec = Spec(side, side, level, model.rules, 0 if youngest else givens)
    grids = {fingerprint(puzzle.grid) for puzzle in puzzles}
    answers = {puzzle.solution for puzzle in puzzles}

    def faults(puzzle: Puzzle) -> tuple[int, ...]:
        """The best shows several kinds of step early, and then soon ends."""
        kinds = [step.kind for _, step in walk(puzzle.grid, puzzle.rules)]
        first, rest = kinds[:FIRST_STEPS], kinds[FIRST_STEPS:]
        unshown = practise is not None and practise not in first
        late = sum(kind not in first or LEVEL_OF[kind] != "easy" for kind in rest)
        taken = fingerprint(puzzle.grid) in grids, puzzle.solution in answers
        return *taken, unshown, late, -min(len(set(first)), 3), len(kinds)

    return min(filter(None, puzzles_for(spec, tuple(range(candidates)))), key=faults)
