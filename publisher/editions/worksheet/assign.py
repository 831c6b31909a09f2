"""Who gets which puzzles."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from publisher.batch.draw import fingerprint
from publisher.document.packing import batched
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.worksheet.codes import CodedHand, codes_for
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.drawings import GridKind
from publisher.editions.worksheet.fairness import TOLERANCE, Hand, is_fair, total_score
from publisher.editions.worksheet.mixes import Mix, mixes_for
from publisher.editions.worksheet.repeats import ClassHistory
from publisher.editions.worksheet.sheets import PupilSheet, SheetPlanner, boards_of
from publisher.editions.worksheet.stock import deal_stock, read_stock, wish_of
from publisher.editions.worksheet.supply import Supply
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.messages import Advice, Option
from publisher.progress import Progress
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings


class Deal(NamedTuple):
    """`resolved` are the options that were worked out: per_page, and min_givens if it counts."""

    sheets: list[PupilSheet]
    resolved: dict[str, Any]

    @property
    def puzzles(self) -> list[Puzzle]:
        return list(dict.fromkeys(entry.puzzle for sheet in self.sheets for entry in sheet.entries))


@dataclass
class Dealer:
    """Deals one set. Without pupils that is one sheet, or as many as a file's puzzles fill.

    `classmates` are the sheets that late pupils join.
    """

    settings: WorksheetSettings
    pupils: list[Pupil]
    seed: int
    progress: Progress
    classmates: Sequence[CodedHand] = ()
    history: ClassHistory = field(default_factory=ClassHistory)

    def deal(self, planner: SheetPlanner) -> Deal:
        week = planner.week
        if self.settings.work.source:
            hands, resolved = self._from_file(planner)
        else:
            hands, resolved = self._generated(planner, week)
        if len(hands) > MAX_PUPILS:
            raise BitpressError(
                f"That is {len(hands):,} sheets, and the limit is {MAX_PUPILS:,}. Split the file."
            )
        coded = list(map(CodedHand, self._codes(hands), hands))
        if self.settings.pupils and not week:  # without names, a sheet is looked up by its code
            coded.sort(key=lambda sheet: sheet.code)
        nameless = [Pupil(class_name=self.settings.class_name or "")] * len(hands)
        return Deal(numbered(self.pupils or nameless, coded, self.settings.symbols), resolved)

    def _codes(self, hands: list[Hand]) -> list[str]:
        everyone = all(hand == hands[0] for hand in (*hands, *(s.hand for s in self.classmates)))
        if everyone and self.classmates:
            return [self.classmates[0].code] * len(hands)
        earlier = [sheet.hand for sheet in self.classmates]
        taken = {sheet.code for sheet in self.classmates}
        return list(islice(codes_for(hands + earlier, taken), len(hands)))

    def _generated(
        self, planner: SheetPlanner, week: Week | None
    ) -> tuple[list[Hand], dict[str, Any]]:
        mixes = mixes_for(self.pupils or [Pupil()], self.settings, week)
        boards = {GridKind(s.width, s.height, s.rules, s.signs) for mix in mixes for s in mix}
        boards |= {board for sheet in self.classmates for board in boards_of(sheet.hand)}
        most = max(map(len, mixes))
        per_page = planner.per_page(boards, fewest=most)
        if most > per_page:
            raise BitpressError(
                f"That is {most} sizes and levels, and a sheet holds {per_page} puzzles. "
                "List fewer, or raise ",
                Option("per_page"),
                ".",
            )
        # Each pupil gets a hand of their own. With `same`, all who have one mix share a hand.
        takers: dict[Hashable, list[int]] = defaultdict(list)
        for index, mix in enumerate(mixes):
            takers[mix if self.settings.same else index].append(index)
        groups = list(takers.values())
        pasts = list(map(self.history.hands_of, groups))
        own_mixes = [mixes[group[0]] for group in groups]
        dealt = self._hands(self._supply(week, own_mixes), own_mixes, per_page, pasts)
        hand_of = {n: hand for group, hand in zip(groups, dealt, strict=True) for n in group}
        hands = [hand_of[index] for index in range(len(mixes))]
        if not self.settings.same:
            peers = [(hand, mix) for mix in set(mixes) for hand in self._peers(mix, per_page)]
            why = "There are too few puzzles of this size"
            _warn_if_unfair([*zip(hands, mixes, strict=True), *peers], why)
        givens = {} if week else {"min_givens": mixes[0][0].min_givens}
        return hands, {"per_page": per_page, **givens}

    def _supply(self, week: Week | None, mixes: list[Mix]) -> Supply:
        stale = set(self.history.traces)
        sizes = {spec.size for mix in mixes for spec in mix}
        answers = (each.solution for each in self.history.against if each.grid.size in sizes)
        stale |= {tuple(answer.rows) for answer in answers if answer}
        seed: int | str = f"{self.seed}/week-{week.number}" if week else self.seed
        if self.classmates:
            seed = f"{seed}/after-{len(self.classmates)}"
        supply = Supply(self.settings, seed, self.progress, week.step if week else None, stale)
        for each in self.history.against:
            supply.avoid(each.grid)
        for puzzle in (puzzle for sheet in self.classmates for puzzle in sheet.hand):
            supply.avoid(puzzle.grid, puzzle.answer)
        return supply

    def _hands(
        self, supply: Supply, mixes: list[Mix], per_page: int, pasts: list[list[Hand]]
    ) -> list[Hand]:
        """A late pupil's hand is modelled on the classmates with that mix, if there are any."""
        peers = [self._peers(mix, per_page) for mix in mixes]
        first = [index for index, hands in enumerate(peers) if not hands]
        dealt = iter(supply.deal([mixes[n] for n in first], per_page, [pasts[n] for n in first]))

        def hand(mix: Mix, peers: list[Hand]) -> Hand:
            if not peers:
                return next(dealt)
            return peers[0] if self.settings.same else supply.like(peers, mix)

        return list(map(hand, mixes, peers))

    def _peers(self, mix: Mix, per_page: int) -> list[Hand]:
        kinds = {(spec.size, spec.level, spec.rules) for spec in mix}
        return [
            hand
            for _, hand in self.classmates
            if len(hand) == per_page and {(p.grid.size, p.level, p.rules) for p in hand} == kinds
        ]

    def _from_file(self, planner: SheetPlanner) -> tuple[list[Hand], dict[str, Any]]:
        pupils, source = self.pupils, self.settings.work.source
        used = {fingerprint(each.grid) for each in self.history.against}
        used |= {fingerprint(puzzle.grid) for sheet in self.classmates for puzzle in sheet.hand}
        stock = read_stock(self.settings, used)
        wishes = [wish_of(pupil) for pupil in pupils]
        takers = list({wish_of(p): p for p in pupils}.values()) if self.settings.same else pupils
        enough_for = len(stock) // len(takers) if takers else 2 * len(stock) - 1
        per_page = planner.per_page(set(boards_of(stock)), most=enough_for)
        if not pupils:
            hands = [list(hand) for hand in batched(stock, per_page)]
        elif self.settings.same:
            dealt = deal_stock(stock, takers, per_page)
            hand_of = dict(zip(map(wish_of, takers), dealt, strict=True))
            hands = [hand_of[wish] for wish in wishes]
        else:
            hands = deal_stock(stock, pupils, per_page)
            peers = [(sheet.hand, wish_of(Pupil())) for sheet in self.classmates]
            why = f"The puzzles in {source} differ too much"
            _warn_if_unfair([*zip(hands, wishes, strict=True), *peers], why)
        return hands, {"per_page": per_page}


def numbered(pupils: Sequence[Pupil], coded: Sequence[CodedHand], symbols: str) -> list[PupilSheet]:
    """Each puzzle gets its number in the manifest."""
    numbers: dict[Puzzle, int] = {}

    def entry(puzzle: Puzzle) -> NumberedPuzzle:
        return NumberedPuzzle(numbers.setdefault(puzzle, len(numbers) + 1), puzzle, symbols)

    return [
        PupilSheet(pupil.name, pupil.class_name, code, tuple(map(entry, hand)))
        for pupil, (code, hand) in zip(pupils, coded, strict=True)
    ]


def _warn_if_unfair(grouped: Sequence[tuple[Hand, Hashable]], why: str) -> None:
    alike: dict[Hashable, list[Hand]] = defaultdict(list)
    for hand, group in grouped:
        alike[group].append(hand)
    for members in alike.values():
        if not is_fair(members):
            totals = sorted(map(total_score, members))
            warn(
                f"{why} to make the sheets equally hard: their scores run from {totals[0]} to "
                f"{totals[-1]}, more than {TOLERANCE}% apart.",
                Advice(" Use other puzzles, or ", Option("same", True), "."),
            )
