"""One puzzle of a book gives way to a new one that is about as hard.

A swap belongs to the puzzle that was taken out, wherever it would stand in a later version.
"""

from collections.abc import Mapping, Sequence

from publisher.batch.draw import Sampler, UsedUp, fingerprint
from publisher.editions.book.record import Swap
from publisher.editions.selection import NumberedPuzzle, sampler_without
from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.spec import MAX_MIN_GIVENS, MAX_MIN_GIVENS_WITH_SIGNS, Pick, Spec, parse_id
from publisher.messages import Option
from publisher.settings.book import BookSettings

CANDIDATES = 60
CLOSE_ENOUGH = 0.03  # of the score


def puzzle_name(puzzle: Puzzle) -> str:
    """What a recipe's `swapped` calls it. An author's puzzle has no id."""
    return puzzle.id or f"{puzzle.grid.size}-{fingerprint(puzzle.grid):x}"


class Swapper:
    """Makes the `recorded` swaps again, and then those that the settings ask for."""

    def __init__(
        self,
        book: BookSettings,
        sections: list[list[NumberedPuzzle]],
        recorded: Sequence[Swap],
        avoid: Sequence[Grid],
    ) -> None:
        self._book, self._sections, self._avoid = book, sections, list(avoid)
        self._puzzles = {entry.number: entry.puzzle for entries in sections for entry in entries}
        pairs = zip(book.sections, sections, strict=True)
        self._section_of = {entry.number: section for section, own in pairs for entry in own}
        self._recorded = list(recorded)
        # A reprint starts from the puzzles as they were printed, so all its swaps stand.
        self._standing = {s.old: s for s in recorded if book.reprint or not s.in_recipe}
        self._repeat_standing()

    @property
    def swaps(self) -> list[Swap]:
        """Also those whose puzzle is not in the book at present: its section may come back."""
        return list(self._standing.values())

    @property
    def sections(self) -> list[list[NumberedPuzzle]]:
        def now(entry: NumberedPuzzle) -> NumberedPuzzle:
            puzzle = self._puzzles[entry.number]
            return entry if puzzle is entry.puzzle else entry._replace(puzzle=puzzle, day=None)

        return [list(map(now, entries)) for entries in self._sections]

    def swap_listed(self, listed: Sequence[int | str]) -> None:
        """The recipe's list. A number in it means the puzzle that had it when it was swapped."""
        unmatched = list(self._recorded)
        for item in listed:
            if isinstance(item, str):
                named = (n for n, puzzle in self._puzzles.items() if puzzle_name(puzzle) == item)
                if (number := next(named, None)) is not None:
                    self._swap(number, None, in_recipe=True)
            elif known := next((swap for swap in unmatched if swap.number == item), None):
                unmatched.remove(known)
                self._standing[known.old] = known._replace(in_recipe=True)
            else:
                renumbered = item + self._book.first_number - 1  # if the book once started at 1
                is_stale = item not in self._puzzles and renumbered in self._puzzles
                number = renumbered if is_stale else self._existing(item, "swapped")
                self._swap(number, item, in_recipe=True)
            self._repeat_standing()

    def swap_numbers(self, numbers: Sequence[int], printed: Mapping[int, Grid]) -> None:
        """The user reads the numbers in the `printed` version, where they may differ."""
        places = {puzzle.grid: number for number, puzzle in self._puzzles.items()}
        for asked in numbers:
            moved = places.get(printed[asked]) if asked in printed else None
            number = moved or self._existing(asked, "swap")
            self._swap(number, number, in_recipe=False)

    def _existing(self, number: int, key: str) -> int:
        if number not in self._puzzles:
            raise BitpressError(
                f"The book has no puzzle {number}: its numbers run from {min(self._puzzles)} to "
                f"{max(self._puzzles)}. Give ",
                Option(key),
                " one of them.",
            )
        return number

    def _repeat_standing(self) -> None:
        for number in list(self._puzzles) if self._standing else ():
            while swap := self._standing.get(self._puzzles[number].grid):
                self._swap(number, swap.number, swap.in_recipe)

    def _swap(self, number: int, asked: int | None, in_recipe: bool) -> None:
        """It takes the recorded replacement again, unless that would now be a repeat."""
        old = self._puzzles.pop(number)
        self._avoid.append(old.grid)
        known = next((swap for swap in self._recorded if swap.old == old.grid), None)
        new = puzzle_from_id(known.new) if known else None
        others = [*self._avoid, *(puzzle.grid for puzzle in self._puzzles.values())]
        if new is None or fingerprint(new.grid) in map(fingerprint, others):
            gone = [*self._avoid, *self._standing]
            sampler = sampler_without(self._puzzles.values(), gone, self._book.jobs)
            section = self._section_of[number]
            # A recipe from before `pick` lists its swaps by number, and must keep its puzzles.
            # If it prints a file's puzzles it has no seed that shows its age, so assume it is old.
            pick = "any" if section.source and in_recipe and asked else section.pick
            new = _like(old, number, sampler, pick)
        self._puzzles[number] = new
        self._standing[old.grid] = Swap(old.grid, puzzle_name(new), asked, in_recipe)


def _like(old: Puzzle, number: int, sampler: Sampler, pick: Pick) -> Puzzle:
    """The old puzzle is the seed, so a swap comes out the same from recipe and from manifest."""

    def distance(puzzle: Puzzle) -> int:
        return abs(puzzle.score - old.score)

    found: list[Puzzle] = []
    try:
        seed = f"swap/{fingerprint(old.grid)}"
        for puzzle in sampler.draw(_kind_of(old), CANDIDATES, seed, pick=pick):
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
    """An author's easy puzzle is replaced by one with as many givens, since those make it easy."""
    if puzzle.id:
        return parse_id(puzzle.id)[0]
    cells, signs = puzzle.grid.cells, bool(puzzle.signs)
    most = MAX_MIN_GIVENS_WITH_SIGNS if signs else MAX_MIN_GIVENS
    givens = min(100 * (len(cells) - cells.count(EMPTY)) // len(cells), most)
    share = givens if puzzle.level == "easy" else 0
    return Spec(puzzle.width, puzzle.height, puzzle.level, puzzle.rules, share, signs=signs)
