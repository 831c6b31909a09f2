"""The puzzles of an edition: drawn or read for each section, and never the same one twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from publisher.batch.draw import Sampler, fingerprint
from publisher.document.model import refuse_too_many
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.levels import LEVELS
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec, parse_size
from publisher.messages import Advice
from publisher.progress import Progress, quietly
from publisher.settings.edition import BaseSection, Section

# Narrows the puzzles of a file, as the dates of an anthology do.
PuzzleFilter = Callable[[Path, list[Puzzle]], list[Puzzle]]


class NumberedPuzzle(NamedTuple):
    """A puzzle as an edition prints it."""

    number: int
    puzzle: Puzzle
    symbols: str = "digits"
    day: date | None = None  # on which a series published it


def select(
    sections: Sequence[Section],
    seed: int,
    jobs: int | None,
    progress: Progress = quietly,
    within: PuzzleFilter | None = None,
    encoding: str | None = None,
) -> list[list[Puzzle]]:
    """Each section's puzzles, in the order in which they were drawn or read."""
    return draw_rest(sections, from_files(sections, within, encoding), seed, jobs, progress)


def from_files(
    sections: Sequence[Section],
    within: PuzzleFilter | None = None,
    encoding: str | None = None,
    earlier: Sequence[Grid] = (),
) -> list[list[Puzzle]]:
    """Empty for a section without a file. Sections that share a file take successive puzzles."""
    published, taken = set(map(fingerprint, earlier)), set[tuple[Path, int]]()
    chosen: list[list[Puzzle]] = []
    for section in sections:
        chosen.append([])
        if section.source is None:
            continue
        held, file = _read(section.source, section, encoding), section.source.resolve()
        held = within(section.source, held) if within else held
        suitable = {(file, n): puzzle for n, puzzle in enumerate(held) if suits(puzzle, section)}
        free = [place for place in suitable if place not in taken]
        new = [p for p in free if not published or fingerprint(suitable[p].grid) not in published]
        if len(new) < (section.count or 1):
            raise _too_few(section, held, len(suitable) - len(free), len(free) - len(new))
        if len(new) < len(free) and not section.count:
            warn(f"{section.source}: left out as published before: {len(free) - len(new)}.")
        taken.update(new[: section.count])
        chosen[-1] = [suitable[place] for place in new[: section.count]]
    refuse_too_many(sum(map(len, chosen)) + sum(len(s.specs()) * (s.count or 0) for s in sections))
    return chosen


def from_file(section: Section, encoding: str | None = None) -> list[Puzzle]:
    """Those of the section's size and level, up to its count."""
    return from_files([section], encoding=encoding)[0]


def draw_rest(
    sections: Sequence[Section],
    read: list[list[Puzzle]],
    seed: int,
    jobs: int | None,
    progress: Progress = quietly,
    earlier: Sequence[Grid] = (),
    climb: bool = False,
) -> list[list[Puzzle]]:
    """What was read for each section, or else new puzzles that are not among `earlier`.

    With `climb`, a section that picks the best and names no effort runs through all five efforts.
    """
    chosen = [list(puzzles) for puzzles in read]
    own = [puzzle for puzzles in read for puzzle in puzzles]
    sampler = sampler_without(own, earlier, jobs)
    _warn_of_repeats(own)
    drawn: Counter[str] = Counter()
    for section, puzzles in zip(sections, chosen, strict=True):
        for spec in section.specs():
            # A kind that comes again gets a new seed, so that it need not skip the first draw.
            own_seed = f"{seed}/{drawn[spec.name]}" if drawn[spec.name] else seed
            drawn[spec.name] += 1
            batch = sampler.draw(
                spec,
                section.count or 0,
                own_seed,
                pick=section.pick,
                effort=section.effort,
                climb=climb,
            )
            puzzles += progress(batch, section.count, f"Generating {spec.size} {spec.level}")
    return chosen


def sampler_without(own: Iterable[Puzzle], earlier: Iterable[Grid], jobs: int | None) -> Sampler:
    """It repeats none of these puzzles, nor an answer of the edition's `own`."""
    sampler = Sampler(jobs, distinct_answers=True)
    for puzzle in own:
        sampler.avoid(puzzle.grid, puzzle.answer)
    for grid in earlier:
        sampler.avoid(grid)
    return sampler


def blank_puzzle(spec: Spec) -> Puzzle:
    """A stand-in for a puzzle that is not made yet, by which pages can be planned."""
    grid = Grid.blank(spec.width, spec.height).with_signs([(1, 1, 1, 2, "=")] if spec.signs else [])
    return Puzzle.of(grid, grid, spec.level, 0, spec.rules)


def suits(puzzle: Puzzle, section: BaseSection) -> bool:
    """Whether it has the size, the level and the signs that the section asks for."""
    if section.signs and not puzzle.signs:
        return False
    if section.size and (puzzle.width, puzzle.height) not in map(parse_size, section.size):
        return False
    levels = [spec.level for spec in section.specs()] or section.level
    return not levels or puzzle.level in levels


def _read(source: Path, section: Section, encoding: str | None) -> list[Puzzle]:
    from publisher.checking.accept import printable_puzzles
    from publisher.reading.pieces import ReadOptions

    options = ReadOptions(encoding=encoding)
    puzzles = (each.puzzle for each in printable_puzzles(source, section.stated_rules, options))
    return [replace(puzzle, author=puzzle.author or section.author) for puzzle in puzzles]


def _too_few(section: Section, held: list[Puzzle], taken: int, published: int) -> BitpressError:
    count = sum(suits(puzzle, section) for puzzle in held)
    text = f"{section.source} holds {count} {'puzzle' if count == 1 else 'puzzles'}"
    if section.size or section.level:
        text += " of that size and level"
    if section.signs:
        text += " with signs"
    if taken:
        text += f", less {taken} in earlier sections"
    if published:
        text += f", less {published} published before"
    kinds = Counter(f"{p.level} {p.grid.size}" for p in sorted(held, key=rising))
    listed = ", ".join(f"{number} {name}" for name, number in kinds.items())
    return BitpressError(
        f"{text}, and the job needs {section.count or 1}. Change size, level or count. "
        f"In all it has {listed or 'none'}."
    )


def _warn_of_repeats(puzzles: list[Puzzle]) -> None:
    if repeats := len(puzzles) - len({fingerprint(puzzle.grid) for puzzle in puzzles}):
        warn(
            f"{repeats} of the puzzles from files repeat an earlier one, perhaps turned, mirrored "
            "or swapped.",
            Advice(" `bitpress check` says which."),
        )


def rising(puzzle: Puzzle) -> tuple[int, int, int, bool, bool, str, int]:
    """Sorts by size, level, signs and rules, and within those by score."""
    size = puzzle.width * puzzle.height, puzzle.width
    rules = bool(puzzle.signs), not puzzle.rule3, puzzle.odd
    return *size, LEVELS.index(puzzle.level), *rules, puzzle.score
