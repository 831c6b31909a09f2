"""Batches without a repeat."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import cycle, islice

from publisher.batch.pick import Aim, aim_for, climbing
from publisher.batch.stream import all_cores, digest, stream
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Pick, Spec
from publisher.messages import Message, Option

MAX_BATCH = 10_000_000
# So many repeats in a row mean that a kind is used up. The rarest of the 378 easy 4x4 puzzles
# comes once in some 6,000 draws.
REPEATS = 80_000
ANSWER_REPEATS = 3000
# Trying every 4x4 grid finds so many, each with 8 givens, and none without rule 3. A draw takes
# thousands of tries, so the sampler would need a minute to find that out.
EXPERT_4X4 = 13


class UsedUp(BitpressError):
    """There are fewer puzzles of a kind than were asked for."""


def fingerprint(grid: Grid) -> int:
    """Equal for a grid's turns, mirror images and swap. A chance match only skips a puzzle."""
    return digest(grid.canonical())


def refuse_more_than_exist(spec: Spec, count: int) -> None:
    exist = EXPERT_4X4 if spec.rules.rule3 and spec.min_givens <= 50 else 0
    if (spec.size, spec.level) == ("4x4", "expert") and not spec.signs and count > exist:
        raise UsedUp(
            f"There are {f'only {exist}' if exist else 'no'} expert 4x4 puzzles with these "
            f"options, and the job needs {count}. Choose an easier level or a larger size."
        )


class _Candidates:
    """The puzzles on offer for each aim. Those drawn for one are kept for others that they suit."""

    def __init__(self, aims: list[Aim], streams: dict[Spec, Iterator[Puzzle | None]]) -> None:
        self._streams = streams
        self._waiting = {aim: deque[Puzzle]() for aim in aims}
        self._only = streams[aims[0].spec] if len(aims) == 1 else None

    def of(self, aim: Aim) -> Iterator[Puzzle | None]:
        return self._only or self._shared(aim)

    def _shared(self, aim: Aim) -> Iterator[Puzzle | None]:
        while self._waiting[aim]:
            yield self._waiting[aim].popleft()
        alike = (other for other in self._waiting if other != aim and other.spec == aim.spec)
        others = [(other.scores, self._waiting[other]) for other in alike]
        for puzzle in self._streams[aim.spec]:
            for scores, waiting in others:
                if puzzle and puzzle.score in scores:
                    waiting.append(puzzle)
            yield puzzle


class Sampler:
    """Draws new puzzles, and remembers them so that none comes twice.

    With `distinct_answers`, as for one printed edition, answers differ too while the size has any.
    """

    def __init__(self, jobs: int | None = None, distinct_answers: bool = False) -> None:
        self._jobs = jobs or all_cores()
        self._seen: set[int] = set()
        self._answers: set[tuple[str, ...]] | None = set() if distinct_answers else None
        self._short_of_answers: set[str] = set()

    def avoid(self, grid: Grid, answer: Grid | None = None) -> None:
        self._seen.add(fingerprint(grid))
        if answer and self._answers is not None:
            self._answers.add(tuple(answer.rows))

    def draw(
        self,
        spec: Spec,
        count: int,
        seed: int | str,
        accept: Callable[[Puzzle], bool] | None = None,
        *,
        pick: Pick = "any",
        effort: int | None = None,
        climb: bool = False,
    ) -> Iterator[Puzzle]:
        """`count` puzzles that `accept` takes. A longer draw starts with the shorter one.

        With `climb`, the best are taken from all five efforts, unless one effort is asked for.
        `accept` may be asked about several puzzles for each that is given.
        """
        refuse_more_than_exist(spec, count)
        climb = climb and pick == "best" and effort is None
        aims = climbing(spec, count) if climb else [aim_for(spec, pick, effort)]
        with ExitStack() as stack:
            streams = {
                kind: stack.enter_context(closing(stream(kind, seed, self._jobs, count)))
                for kind in {aim.spec for aim in aims}
            }
            candidates = _Candidates(aims, dict(streams))
            tries = {aim: aim.tries for aim in aims}
            for made, aim in enumerate(islice(cycle(aims), count)):
                puzzle, key, is_flawless = self._best(
                    aim, candidates.of(aim), tries, accept, made, count
                )
                if not is_flawless:
                    tries[aim] = aim.few_tries  # so long a search is not made twice
                self._seen.add(key)
                if self._answers is not None:
                    self._answers.add(puzzle.solution)
                yield puzzle

    def _best(
        self,
        aim: Aim,
        puzzles: Iterator[Puzzle | None],
        tries: dict[Aim, int],
        accept: Callable[[Puzzle], bool] | None,
        made: int,
        count: int,
    ) -> tuple[Puzzle, int, bool]:
        """The first new puzzle without a fault, or else the best within so many tries.

        Its fingerprint comes with it, and whether it is without a fault.
        """
        spec, best, fewest = aim.spec, None, (0, 0)
        repeats = same_answers = misses = 0
        for tried, puzzle in enumerate(puzzles):
            misses = 0 if puzzle else misses + 1
            is_used_up = repeats > REPEATS or (misses and misses > _misses_allowed(spec, made))
            if is_used_up or (best and tried >= tries[aim]):
                break
            if puzzle is None:
                continue
            faults = aim.faults(puzzle)
            if best and faults >= fewest:
                continue
            key = fingerprint(puzzle.grid)
            if key in self._seen or (accept and not accept(puzzle)):
                repeats += _weight(spec)
            elif not self._allows_answer(puzzle, spec, same_answers):
                same_answers += 1
            elif any(faults):
                best, fewest = (puzzle, key, False), faults
            else:
                return puzzle, key, True
        if best is None:
            raise _used_up(spec, made, count, rare=misses > 0)
        return best

    def _allows_answer(self, puzzle: Puzzle, spec: Spec, refused: int) -> bool:
        is_new = self._answers is None or puzzle.solution not in self._answers
        if not is_new and spec.size not in self._short_of_answers:
            if refused < ANSWER_REPEATS:
                return False
            self._short_of_answers.add(spec.size)
            warn(
                f"There are too few full {spec.size} grids to give each puzzle its own answer, so "
                "some answers repeat. The puzzles all differ. A larger size avoids this."
            )
        return True


def _weight(spec: Spec) -> int:
    """A repeat counts for more where a draw is slow, so that the refusal comes in seconds."""
    return 1 if spec.level == "easy" else 20 if spec.level != "expert" else 200


def _misses_allowed(spec: Spec, made: int) -> int:
    """How many ids in a row may give no puzzle. Each takes thousands of tries, slow if large."""
    return 400 // (spec.width * spec.height) + (20 if made else 0)


def _used_up(spec: Spec, made: int, count: int, rare: bool) -> UsedUp:
    kind = f"{spec.level} {spec.size}"
    if rare:
        lower = Message("Lower ", Option("min_givens"), ", or choose")
        return UsedUp(
            f"No {'more ' if made else ''}{kind} puzzles could be found with these options: every "
            "try came out easier. ",
            lower if spec.min_givens else "Choose",
            " an easier level or another size.",
        )
    return UsedUp(
        f"The {kind} puzzles have run out: {made} new ones were found and {count} are needed. "
        "Ask for fewer, or choose a larger size."
    )


def batch(
    specs: list[Spec],
    count: int,
    seed: int,
    jobs: int | None = None,
    *,
    pick: Pick = "any",
    effort: int | None = None,
) -> Iterator[Puzzle]:
    """`count` puzzles of each kind in turn."""
    if not 1 <= count * len(specs) <= MAX_BATCH:
        raise BitpressError(
            f"That is {count * len(specs):,} puzzles; a batch holds from 1 to {MAX_BATCH:,}. "
            "Change ",
            Option("count"),
            ".",
        )
    sampler = Sampler(jobs)
    shapes = {(spec.width, spec.height) for spec in specs}
    shared = {(w, h) for w, h in shapes if w != h and (h, w) in shapes}
    return (
        puzzle
        for spec in specs
        for puzzle in sampler.draw(
            spec,
            count,
            seed,
            _own_half if (spec.width, spec.height) in shared else None,
            pick=pick,
            effort=effort,
        )
    )


def _own_half(puzzle: Puzzle) -> bool:
    """6x8 and 8x6 are the same puzzles, turned. Each takes half, so neither shifts the other."""
    return fingerprint(puzzle.grid) % 2 == (puzzle.width < puzzle.height)
