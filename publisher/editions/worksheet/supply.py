"""New puzzles for a class: all different, and of much the same score."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from statistics import mean

from publisher.batch.draw import Sampler, UsedUp, fingerprint, refuse_more_than_exist
from publisher.batch.pick import Aim
from publisher.editions.worksheet.course import limited_to
from publisher.editions.worksheet.fairness import Hand, busiest_band, share_out, total_score
from publisher.editions.worksheet.mixes import Mix
from publisher.editions.worksheet.practice import exercise
from publisher.editions.worksheet.repeats import swap_away_repeats, traces
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.levels import LEVEL_OF, TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec
from publisher.messages import Option
from publisher.progress import Progress
from publisher.settings.worksheet import WorksheetSettings

SAMPLE = 40  # puzzles from which a kind's usual scores are judged
PATIENCE = 400  # new puzzles in a row that are turned down; the sampler would try for minutes
NEARNESS = 2, 5, 15  # percent: how far a late pupil's puzzle may be from the score it should have


class Supply:
    """Draws for one class set, so that no puzzle and no answer comes twice in it.

    `step` is the hardest that a course has come to. `stale` holds the traces of earlier puzzles,
    which are avoided while the size has others.
    """

    def __init__(
        self,
        settings: WorksheetSettings,
        seed: int | str,
        progress: Progress,
        step: TechniqueName | None = None,
        stale: Collection[Hashable] = (),
    ) -> None:
        self._practise, self._step, self._jobs = settings.practise, step, settings.jobs
        self._pick, self._effort = settings.work.pick, settings.work.effort
        self._seed, self._progress, self._stale = seed, progress, set(stale)
        self._sampler = Sampler(settings.jobs, distinct_answers=True)
        self._samples: dict[Spec, list[int]] = {}
        self._printed: set[int] = set()  # two solves may pass through one position
        self._answers: set[tuple[str, ...]] = set()
        self._draws = 0
        # The few small puzzles come up again and again.
        self._exercise, self._limited_to = cache(exercise), cache(limited_to)

    def avoid(self, grid: Grid, answer: Grid | None = None) -> None:
        self._sampler.avoid(grid, answer)
        self._printed.add(fingerprint(grid))

    def deal(self, mixes: list[Mix], per_page: int, pasts: Sequence[list[Hand]] = ()) -> list[Hand]:
        """A hand for each mix. In a course, `pasts` has each taker's hands of the earlier weeks."""
        hands: list[Hand] = [[] for _ in mixes]
        alike: dict[Mix, list[int]] = defaultdict(list)
        for index, mix in enumerate(mixes):
            alike[mix].append(index)
        for mix, group in alike.items():
            slots = [mix[n * len(mix) // per_page] for n in range(per_page)]
            past = [pasts[index] if pasts else [] for index in group]
            for spec in mix:
                count = len(group) * slots.count(spec)
                refuse_more_than_exist(spec, count)
                bands = self._usual(spec, count, past) if len(mixes) > 1 or self._step else []
                shares = share_out(self._draw(spec, count, bands), len(group))
                if any(past):
                    self._replace_repeats(shares, past, spec, bands)
                for index, share in zip(group, shares, strict=True):
                    hands[index] += share
        return hands

    def like(self, peers: list[Hand], mix: Mix) -> Hand:
        """One more hand of this mix, whose total score lies amid theirs."""
        totals, model = sorted(map(total_score, peers)), peers[0]
        scale = (totals[0] + totals[-1]) / 2 / total_score(model)
        spec_of = {(spec.size, spec.level): spec for spec in mix}
        hand: Hand = []
        for count, puzzle in enumerate(model, 1):
            score = round(scale * total_score(model[:count])) - total_score(hand)
            reaches = dict.fromkeys(abs(score) * percent // 100 for percent in NEARNESS)
            bands = [range(score - reach, score + reach + 1) for reach in reaches]
            if 0 in reaches:
                bands.append(range(score - 1, score + 2))
            hand += self._draw(spec_of[puzzle.grid.size, puzzle.level], 1, bands)
        return hand

    def _usual(self, spec: Spec, count: int, past: list[list[Hand]]) -> list[range]:
        """The band of scores to draw from, which in a course is no lower than last week's."""
        if spec not in self._samples:
            scores = self._samples[spec] = []
            with suppress(UsedUp):
                for shown in self._drawn(Sampler(self._jobs), spec, SAMPLE, self._seed, bool):
                    scores.append(shown.score)
        scores = self._samples[spec]
        if 0 < len(scores) < min(count, SAMPLE):  # the sample is all there is
            raise self._too_few(spec, count, len(scores))
        if len(scores) < SAMPLE:
            return []
        last = [p for hands in past for hand in hands[-1:] for p in hand]
        same_kind = [p.score for p in last if (p.grid.size, p.level) == (spec.size, spec.level)]
        floor = min(mean(same_kind or [0]), sorted(scores)[-SAMPLE // 5])
        return [busiest_band([score for score in scores if score >= floor])]

    def _draw(
        self, spec: Spec, count: int, bands: list[range], shunned: Collection[Hashable] = ()
    ) -> list[Puzzle]:
        """Draw from each band of scores until it runs out, and then at any score."""
        found: list[Puzzle] = []
        choices: Sequence[range | None] = bands or [None]
        for band in choices:
            if self._stale and not shunned:
                with suppress(UsedUp):
                    self._add(found, spec, count, band, self._stale)
            if band:
                with suppress(UsedUp):
                    self._add(found, spec, count, band, shunned)
        try:
            self._add(found, spec, count, None, shunned)
        except UsedUp as error:
            if not found and not self._practise and not self._step:
                raise
            raise self._too_few(spec, count, len(found)) from error
        return found

    def _replace_repeats(
        self, shares: list[Hand], past: list[list[Hand]], spec: Spec, bands: list[range]
    ) -> None:
        met = [{trace for hand in hands for p in hand for trace in traces(p)} for hands in past]
        for taker, place in swap_away_repeats(shares, met):
            own = {puzzle.solution for puzzle in shares[taker]}
            try:
                (shares[taker][place],) = self._draw(spec, 1, bands, met[taker] | own)
            except BitpressError:
                warn(
                    f"There are too few {spec.size} puzzles for so long a course, so some pupils "
                    "meet a puzzle or an answer again. A larger size avoids this."
                )
                return

    def _too_few(self, spec: Spec, needed: int, found: int) -> BitpressError:
        what = f"exercises on {self._practise}" if self._practise else f"{spec.level} puzzles"
        return BitpressError(
            f"The class needs {needed} different {spec.size} {what}, and {found} were found. "
            "Choose a larger size or fewer a page, or use ",
            Option("same", True),
            ".",
        )

    def _add(
        self,
        found: list[Puzzle],
        spec: Spec,
        count: int,
        band: range | None,
        shunned: Collection[Hashable],
    ) -> None:
        # The sampler refuses used answers too, but after many in a row it gives up and allows them.
        choosy = (self._step or self._stale) and (band or shunned)

        def wanted(shown: Puzzle) -> bool:
            if (band and shown.score not in band) or shown.solution in shunned:
                return False
            if choosy and shown.solution in self._answers:
                return False
            return (key := fingerprint(shown.grid)) not in self._printed and key not in shunned

        self._draws += 1
        if missing := count - len(found):
            drawn = self._drawn(self._sampler, spec, missing, f"{self._seed}/{self._draws}", wanted)
            for shown in self._progress(drawn, missing, f"Generating {spec.size} {spec.level}"):
                found.append(shown)
                self._printed.add(fingerprint(shown.grid))
                self._answers.add(shown.solution)

    def _drawn(
        self,
        sampler: Sampler,
        spec: Spec,
        count: int,
        seed: int | str,
        wanted: Callable[[Puzzle], bool],
    ) -> Iterator[Puzzle]:
        """Puzzles as they will be printed, and still at their level."""
        # Where givens are added, it is the printed grid that must be without a blemish.
        is_changed = bool(self._practise or (self._step and LEVEL_OF[self._step] == "easy"))
        aim = Aim(spec, self._pick if is_changed else "any")
        misses = 0

        def suits(puzzle: Puzzle) -> bool:
            shown = self._as_printed(puzzle)
            if not (shown and shown.level == puzzle.level and wanted(shown)):
                return False
            return misses >= min(aim.tries, PATIENCE // 2) or not any(aim.faults(shown))

        def accept(puzzle: Puzzle) -> bool:
            nonlocal misses
            misses = 0 if suits(puzzle) else misses + 1
            if misses > PATIENCE:
                raise UsedUp(f"The {spec.level} {spec.size} puzzles have run out. Ask for fewer.")
            return not misses

        pick = "any" if is_changed else self._pick
        for puzzle in sampler.draw(spec, count, seed, accept, pick=pick, effort=self._effort):
            yield self._as_printed(puzzle) or puzzle

    def _as_printed(self, puzzle: Puzzle) -> Puzzle | None:
        if self._practise:
            return self._exercise(replace(puzzle, id=None), self._practise)
        if self._step and LEVEL_OF[self._step] == "easy":
            shown = self._limited_to(replace(puzzle, id=None), self._step)
            return puzzle if shown and shown.grid == puzzle.grid else shown
        return puzzle
