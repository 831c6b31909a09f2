"""The puzzles of an edition: drawn or read for each section, and never the same one twice."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from publisher.batch.draw import Sampler, fingerprint
from publisher.checking.phrases import counted
from publisher.document.model import refuse_too_many
from publisher.errors import BitpressError, warn
from publisher.logic.levels import LEVELS
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import StatedRules
from publisher.logic.spec import parse_size
from publisher.settings.edition import Section

# Takes items, their number and a word for the work, and passes the items on.
Progress = Callable[[Iterable[Any], int | None, str], Iterable[Any]]


class NumberedPuzzle(NamedTuple):
    """A puzzle as an edition prints it."""

    number: int
    puzzle: Puzzle
    symbols: str = "digits"


def quietly(items: Iterable[Any], total: int | None, doing: str) -> Iterable[Any]:
    return items


def select(
    sections: list[Section], seed: int, jobs: int | None, progress: Progress = quietly
) -> list[list[Puzzle]]:
    """Each section's puzzles, in the order in which they were drawn or read."""
    chosen = [from_file(section) for section in sections]
    refuse_too_many(sum(map(len, chosen)) + sum(len(s.specs()) * (s.count or 0) for s in sections))
    read = [puzzle for puzzles in chosen for puzzle in puzzles]
    _warn_of_repeats(read)
    sampler = Sampler(jobs, distinct_answers=True)
    for puzzle in read:
        sampler.avoid(puzzle.grid, puzzle.answer)
    drawn: Counter[str] = Counter()
    for section, puzzles in zip(sections, chosen, strict=True):
        for spec in section.specs():
            # A kind that comes again gets a new seed, so that it need not skip the first draw.
            own_seed = f"{seed}/{drawn[spec.name]}" if drawn[spec.name] else seed
            drawn[spec.name] += 1
            batch = sampler.draw(spec, section.count or 0, own_seed)
            puzzles += progress(batch, section.count, f"Generating {spec.size} {spec.level}")
    return chosen


def from_file(section: Section) -> list[Puzzle]:
    """Those of the section's size and level, up to its count."""
    if section.source is None:
        return []
    from publisher.checking.accept import printable_puzzles

    shapes = set(map(parse_size, section.size or []))
    stated = StatedRules(section.rule3, section.odd)
    held = [each.puzzle for each in printable_puzzles(section.source, stated)]
    puzzles = [
        puzzle
        for puzzle in held
        if (not shapes or (puzzle.width, puzzle.height) in shapes)
        and (not section.level or puzzle.level in section.level)
    ]
    if len(puzzles) < (section.count or 1):
        kind = " of that size and level" if shapes or section.level else ""
        kinds = Counter(f"{p.level} {p.grid.size}" for p in sorted(held, key=rising))
        listed = ", ".join(f"{number} {name}" for name, number in kinds.items())
        raise BitpressError(
            f"{section.source} holds {counted(len(puzzles), 'puzzle')}{kind}, and the job needs "
            f"{section.count or 1}. Change size, level or count. In all it has {listed}."
        )
    return puzzles[: section.count]


def _warn_of_repeats(puzzles: list[Puzzle]) -> None:
    if repeats := len(puzzles) - len({fingerprint(puzzle.grid) for puzzle in puzzles}):
        warn(
            f"{repeats} of the puzzles from files repeat an earlier one, perhaps turned, mirrored "
            "or swapped. `bitpress check` says which."
        )


def rising(puzzle: Puzzle) -> tuple[int, int, int, bool, str, int]:
    """Sorts by size, level and rules, and within those by score."""
    size = puzzle.width * puzzle.height, puzzle.width
    return *size, LEVELS.index(puzzle.level), not puzzle.rule3, puzzle.odd, puzzle.score
