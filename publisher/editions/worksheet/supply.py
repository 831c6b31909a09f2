"""New puzzles for a class: all different, and of much the same score."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import product

from publisher.batch.draw import Drawer, UsedUp, fingerprint
from publisher.editions.selection import Progress
from publisher.editions.worksheet.fairness import Hand, busiest_band, share_out
from publisher.editions.worksheet.practice import exercise
from publisher.editions.worksheet.settings import EXTRA_GIVENS, Worksheet
from publisher.errors import BitpressError
from publisher.formats.roster import Pupil
from publisher.logic.levels import LEVEL_OF, LEVELS
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec, parse_size

Plan = tuple[Spec, ...]  # the kinds of puzzle on one sheet

SAMPLE = 40  # puzzles from which a kind's usual scores are judged


def plans_for(pupils: list[Pupil], worksheet: Worksheet) -> list[Plan]:
    work = worksheet.work
    rules = Rules(work.rule3 is not False, work.odd or "extra-one")
    lowest = LEVEL_OF[worksheet.practise] if worksheet.practise else "easy"
    if worksheet.practise == "rule3" and not rules.rule3:
        raise BitpressError("--practise rule3 needs rule 3. Leave out --no-rule3.")

    def plan(pupil: Pupil) -> Plan:
        sizes = [pupil.size] if pupil.size else list(map(parse_size, work.size or []))
        levels = [pupil.level] if pupil.level else work.level or []
        if worksheet.practise == "line" and (4, 4) in sizes:
            raise BitpressError("No 4x4 puzzle needs the line step. Practise it at 6x6 or larger.")
        try:
            specs = [
                Spec(*size, max(level, lowest, key=LEVELS.index), rules, 0, work.symmetry)
                for size, level in product(sizes, levels)
            ]
        except BitpressError as error:
            place = f"{worksheet.roster}: Row {pupil.row}: " * bool(pupil.size or pupil.level)
            raise BitpressError(f"{place}{error}") from error
        return tuple(dict.fromkeys(specs))

    plans = [plan(pupil) for pupil in pupils]
    # Easy work has extra givens. Then so has all work in the class, or their number would tell.
    gentle = any(spec.level == "easy" for plan in plans for spec in plan)
    asked = "min_givens" in work.model_fields_set
    givens = work.min_givens if asked else EXTRA_GIVENS * (gentle and not worksheet.practise)
    return [tuple(replace(spec, min_givens=givens) for spec in plan) for plan in plans]


class Supply:
    """Draws for one class set, so that no puzzle and no answer comes twice in it."""

    def __init__(self, worksheet: Worksheet, seed: int, progress: Progress) -> None:
        self._kind, self._jobs = worksheet.practise, worksheet.jobs
        self._seed, self._progress = seed, progress
        self._drawer = Drawer(worksheet.jobs, distinct_answers=True)
        self._bands: dict[Spec, range | None] = {}
        self._printed: set[int] = set()  # two solves may pass through one position
        self._draws = 0

    def deal(self, plans: list[Plan], per_page: int) -> list[Hand]:
        """A hand for each plan."""
        hands: list[Hand] = [[] for _ in plans]
        alike: dict[Plan, list[Hand]] = defaultdict(list)
        for plan, hand in zip(plans, hands, strict=True):
            alike[plan].append(hand)
        for plan, group in alike.items():
            slots = [plan[n * len(plan) // per_page] for n in range(per_page)]
            for spec in plan:
                puzzles = self._draw(spec, len(group) * slots.count(spec), even=len(plans) > 1)
                for hand, share in zip(group, share_out(puzzles, len(group)), strict=True):
                    hand += share
        return hands

    def _draw(self, spec: Spec, count: int, even: bool) -> list[Puzzle]:
        """From one band of scores while that lasts, and then from all."""
        found: list[Puzzle] = []
        band = self._band(spec) if even else None
        if band:
            with suppress(UsedUp):
                self._add(found, spec, count, band)
        try:
            self._add(found, spec, count, None)
        except UsedUp as error:
            if not found and not self._kind:
                raise
            what = f"exercises on {self._kind}" if self._kind else f"{spec.level} puzzles"
            raise BitpressError(
                f"The class needs {count} different {spec.size} {what}, and only {len(found)} were "
                "found. Choose a larger size or fewer a page, or use --same."
            ) from error
        return found

    def _add(self, found: list[Puzzle], spec: Spec, count: int, band: range | None) -> None:
        printable: dict[Puzzle, Puzzle] = {}

        def accept(puzzle: Puzzle) -> bool:
            shown = self._shown(puzzle)
            if not shown or (band and shown.score not in band):
                return False
            printable[puzzle] = shown
            return fingerprint(shown.grid) not in self._printed

        self._draws += 1
        if missing := count - len(found):
            drawn = self._drawer.draw(spec, missing, f"{self._seed}/{self._draws}", accept)
            for puzzle in self._progress(drawn, missing, f"Generating {spec.size} {spec.level}"):
                found.append(printable[puzzle])
                self._printed.add(fingerprint(found[-1].grid))

    def _shown(self, puzzle: Puzzle) -> Puzzle | None:
        """The puzzle or, for practice, a position from its solve that is still at its level."""
        shown = exercise(puzzle, self._kind)
        return shown if shown and shown.level == puzzle.level else None

    def _band(self, spec: Spec) -> range | None:
        if spec not in self._bands:
            scores: list[int] = []
            sample = Drawer(self._jobs).draw(
                spec, SAMPLE, self._seed, lambda p: bool(self._shown(p))
            )
            with suppress(UsedUp):  # a small supply is its own sample
                scores.extend(shown.score for shown in map(self._shown, sample) if shown)
            self._bands[spec] = busiest_band(scores) if scores else None
        return self._bands[spec]
