"""One puzzle of a book gives way to a new one that is about as hard."""

from collections.abc import Sequence

from publisher.batch.draw import Sampler, UsedUp, fingerprint
from publisher.editions.selection import NumberedPuzzle, sampler_without
from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import MAX_MIN_GIVENS, Spec, parse_id
from publisher.messages import Option

CANDIDATES = 60
CLOSE_ENOUGH = 0.03  # of the score


def swapped(
    sections: list[list[NumberedPuzzle]],
    numbers: Sequence[int],
    earlier: Sequence[Grid],
    jobs: int | None,
) -> list[list[NumberedPuzzle]]:
    """A number may come again, and gets a new puzzle each time."""
    puzzles = {entry.number: entry.puzzle for entries in sections for entry in entries}
    gone, new = list(earlier), set()
    for number in numbers:
        if number not in puzzles:
            raise BitpressError(
                f"The book has no puzzle {number}: its numbers run from {min(puzzles)} to "
                f"{max(puzzles)}. Give ",
                Option("swap"),
                " one of them.",
            )
        old = puzzles.pop(number)
        gone.append(old.grid)
        puzzles[number] = _like(old, number, sampler_without(puzzles.values(), gone, jobs))
        new.add(number)
    return [
        [e._replace(puzzle=puzzles[e.number], day=None) if e.number in new else e for e in entries]
        for entries in sections
    ]


def _like(old: Puzzle, number: int, sampler: Sampler) -> Puzzle:
    """The old puzzle is the seed, so a swap comes out the same from recipe and from manifest."""

    def distance(puzzle: Puzzle) -> int:
        return abs(puzzle.score - old.score)

    found: list[Puzzle] = []
    try:
        for puzzle in sampler.draw(_kind_of(old), CANDIDATES, f"swap/{fingerprint(old.grid)}"):
            found.append(puzzle)
            if distance(puzzle) <= CLOSE_ENOUGH * old.score:
                break
    except BitpressError as error:
        if not (found and isinstance(error, UsedUp)):
            raise BitpressError(
                f"No new puzzle like number {number} ({old.level}, {old.grid.size}) can be made. "
                "Change its section instead.",
                field="swap",
            ) from error
    return min(found, key=distance)


def _kind_of(puzzle: Puzzle) -> Spec:
    """An author's easy puzzle is matched in its share of givens, which makes most of its ease."""
    if puzzle.id:
        return parse_id(puzzle.id)[0]
    cells = puzzle.grid.cells
    givens = min(100 * (len(cells) - cells.count(EMPTY)) // len(cells), MAX_MIN_GIVENS)
    share = givens if puzzle.level == "easy" else 0
    return Spec(puzzle.width, puzzle.height, puzzle.level, puzzle.rules, share)
