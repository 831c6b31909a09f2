"""New puzzles for a class: all different, and of much the same score."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

from publisher.batch.draw import Sampler, UsedUp, fingerprint
from publisher.editions.selection import Progress
from publisher.editions.worksheet.fairness import Hand, busiest_band, share_out
from publisher.editions.worksheet.practice import exercise
from publisher.errors import BitpressError, warn
from publisher.logic.levels import LEVEL_OF, LEVELS
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec, parse_size
from publisher.reading.rosters.roster import Pupil
from publisher.settings.worksheet import EXTRA_GIVENS, WorksheetSettings

Mix = tuple[Spec, ...]  # the kinds of puzzle on one sheet

SAMPLE = 40  # puzzles from which a kind's usual scores are judged
PATIENCE = 400  # new puzzles in a row that are turned down; the sampler would try for minutes


def mixes_for(pupils: list[Pupil], settings: WorksheetSettings) -> list[Mix]:
    work = settings.work
    rules = work.stated_rules.resolved()
    lowest = LEVEL_OF[settings.practise] if settings.practise else "easy"
    if settings.practise == "rule3" and not rules.rule3:
        raise BitpressError("--practise rule3 needs rule 3. Leave out --no-rule3.")

    def mix(pupil: Pupil) -> Mix:
        sizes = [pupil.size] if pupil.size else list(map(parse_size, work.size or []))
        levels = [pupil.level] if pupil.level else work.level or []
        if settings.practise == "line" and (4, 4) in sizes:
            raise BitpressError("No 4x4 puzzle needs the line step. Practise it at 6x6 or larger.")
        try:
            specs = [
                Spec(*size, max(level, lowest, key=LEVELS.index), rules, 0, work.symmetry)
                for size, level in product(sizes, levels)
            ]
        except BitpressError as error:
            place = f"{settings.roster}: Row {pupil.row}: " if pupil.size or pupil.level else ""
            raise BitpressError(f"{place}{error}") from error
        return tuple(dict.fromkeys(specs))

    mixes = [mix(pupil) for pupil in pupils]
    if any(pupil.level in LEVELS[: LEVELS.index(lowest)] for pupil in pupils):
        warn(
            f"The {settings.practise} step first comes in {lowest} puzzles, so pupils whom the "
            f"roster gives an easier level get {lowest} ones too."
        )
    # Easy work has extra givens. So must all other work, or their number would show the level.
    any_easy = any(spec.level == "easy" for mix in mixes for spec in mix)
    usual = EXTRA_GIVENS if any_easy and not settings.practise else 0
    asked = "min_givens" in work.stated
    givens = work.min_givens if asked else usual
    return [tuple(replace(spec, min_givens=givens) for spec in mix) for mix in mixes]


class Supply:
    """Draws for one class set, so that no puzzle and no answer comes twice in it."""

    def __init__(self, settings: WorksheetSettings, seed: int, progress: Progress) -> None:
        self._kind, self._jobs = settings.practise, settings.jobs
        self._seed, self._progress = seed, progress
        self._sampler = Sampler(settings.jobs, distinct_answers=True)
        self._samples: dict[Spec, list[int]] = {}
        self._printed: set[int] = set()  # two solves may pass through one position
        self._draws = 0
        self._exercise = cache(exercise)  # the few small puzzles come up again and again

    def deal(self, mixes: list[Mix], per_page: int) -> list[Hand]:
        """A hand for each mix."""
        hands: list[Hand] = [[] for _ in mixes]
        alike: dict[Mix, list[Hand]] = defaultdict(list)
        for mix, hand in zip(mixes, hands, strict=True):
            alike[mix].append(hand)
        for mix, group in alike.items():
            slots = [mix[n * len(mix) // per_page] for n in range(per_page)]
            for spec in mix:
                puzzles = self._draw(spec, len(group) * slots.count(spec), even=len(mixes) > 1)
                for hand, share in zip(group, share_out(puzzles, len(group)), strict=True):
                    hand += share
        return hands

    def _draw(self, spec: Spec, count: int, even: bool) -> list[Puzzle]:
        """From one band of scores while that lasts, and then from all."""
        found: list[Puzzle] = []
        if even:
            scores = self._sample(spec)
            if len(scores) == SAMPLE:
                with suppress(UsedUp):
                    self._add(found, spec, count, busiest_band(scores))
            elif 0 < len(scores) < count:  # the sample is all there is
                raise self._too_few(spec, count, len(scores))
        try:
            self._add(found, spec, count, None)
        except UsedUp as error:
            if not found and not self._kind:
                raise
            raise self._too_few(spec, count, len(found)) from error
        return found

    def _too_few(self, spec: Spec, needed: int, found: int) -> BitpressError:
        what = f"exercises on {self._kind}" if self._kind else f"{spec.level} puzzles"
        return BitpressError(
            f"The class needs {needed} different {spec.size} {what}, and {found} were found. "
            "Choose a larger size or fewer a page, or use --same."
        )

    def _add(self, found: list[Puzzle], spec: Spec, count: int, band: range | None) -> None:
        def wanted(shown: Puzzle) -> bool:
            in_band = band is None or shown.score in band
            return in_band and fingerprint(shown.grid) not in self._printed

        self._draws += 1
        if missing := count - len(found):
            drawn = self._drawn(self._sampler, spec, missing, f"{self._seed}/{self._draws}", wanted)
            for shown in self._progress(drawn, missing, f"Generating {spec.size} {spec.level}"):
                found.append(shown)
                self._printed.add(fingerprint(shown.grid))

    def _sample(self, spec: Spec) -> list[int]:
        if spec not in self._samples:
            scores = self._samples[spec] = []
            with suppress(UsedUp):
                for shown in self._drawn(Sampler(self._jobs), spec, SAMPLE, self._seed, bool):
                    scores.append(shown.score)
        return self._samples[spec]

    def _drawn(
        self,
        sampler: Sampler,
        spec: Spec,
        count: int,
        seed: int | str,
        wanted: Callable[[Puzzle], bool],
    ) -> Iterator[Puzzle]:
        """Puzzles or, for practice, positions from their solves that are still at their level."""
        misses, shown = 0, None

        def accept(puzzle: Puzzle) -> bool:
            nonlocal misses, shown
            shown = self._exercise(replace(puzzle, id=None), self._kind) if self._kind else puzzle
            misses = 0 if shown and shown.level == puzzle.level and wanted(shown) else misses + 1
            if misses > PATIENCE:
                raise UsedUp(f"The {spec.level} {spec.size} puzzles have run out. Ask for fewer.")
            return not misses

        for puzzle in sampler.draw(spec, count, seed, accept):
            yield shown or puzzle
