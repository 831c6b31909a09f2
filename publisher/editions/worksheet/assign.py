"""Who gets which puzzles, and the code that ties a sheet to its key."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from publisher.batch.stream import digest
from publisher.document.packing import batched
from publisher.editions.selection import NumberedPuzzle, Progress
from publisher.editions.worksheet.fairness import TOLERANCE, Hand, is_fair, total_score
from publisher.editions.worksheet.sheets import PupilSheet, SheetPlanner
from publisher.editions.worksheet.stock import deal_stock, read_stock, wish_of
from publisher.editions.worksheet.supply import Supply, mixes_for
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.reading.rosters.roster import Pupil
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings

# These are not mistaken for each other in handwriting, and make no words.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "234679"


def assign(
    settings: WorksheetSettings,
    pupils: list[Pupil],
    planner: SheetPlanner,
    seed: int,
    progress: Progress,
) -> tuple[list[PupilSheet], int]:
    """The sheets, and how many puzzles a page is laid out for. No pupils means one sheet."""
    if settings.work.source:
        hands, per_page = _from_file(settings, pupils, planner)
    else:
        hands, per_page = _generated(settings, pupils or [Pupil()], planner, seed, progress)
    if len(hands) > MAX_PUPILS:
        raise BitpressError(
            f"That is {len(hands):,} sheets, and the limit is {MAX_PUPILS:,}. Split the file."
        )
    coded = list(zip(_codes(hands), hands, strict=True))
    if settings.pupils:  # with no names to go by, the teacher looks a sheet up by its code
        coded.sort(key=lambda pair: pair[0])
    numbers: dict[Puzzle, int] = {}
    for puzzle in (puzzle for _, hand in coded for puzzle in hand):
        numbers.setdefault(puzzle, len(numbers) + 1)
    names = [pupil.name for pupil in pupils] or [""] * len(hands)
    return [
        PupilSheet(name, code, tuple(NumberedPuzzle(numbers[p], p, settings.symbols) for p in hand))
        for name, (code, hand) in zip(names, coded, strict=True)
    ], per_page


def _generated(
    settings: WorksheetSettings,
    pupils: list[Pupil],
    planner: SheetPlanner,
    seed: int,
    progress: Progress,
) -> tuple[list[Hand], int]:
    mixes = mixes_for(pupils, settings)
    kinds = {(spec.width, spec.height, spec.rules) for mix in mixes for spec in mix}
    most = max(map(len, mixes))
    per_page = planner.per_page(kinds, fewest=most)
    if most > per_page:
        raise BitpressError(
            f"That is {most} sizes and levels, and a sheet holds {per_page} puzzles. "
            "List fewer, or raise --per-page."
        )
    supply = Supply(settings, seed, progress)
    if settings.same:
        different = list(dict.fromkeys(mixes))
        hand_of = dict(zip(different, supply.deal(different, per_page), strict=True))
        return [hand_of[mix] for mix in mixes], per_page
    hands = supply.deal(mixes, per_page)
    _warn_if_unfair(hands, mixes, "There are too few puzzles of this size")
    return hands, per_page


def _from_file(
    settings: WorksheetSettings, pupils: list[Pupil], planner: SheetPlanner
) -> tuple[list[Hand], int]:
    stock = read_stock(settings)
    odd_rules = {puzzle.rules for puzzle in stock if puzzle.width % 2 or puzzle.height % 2}
    if len(odd_rules) > 1 or len({puzzle.rules.rule3 for puzzle in stock}) > 1:
        raise BitpressError(
            f"The puzzles in {settings.work.source} follow different rules, and a sheet prints "
            "one set. Put each kind in a file of its own."
        )
    wishes = [wish_of(pupil) for pupil in pupils]
    takers = list({wish_of(p): p for p in pupils}.values()) if settings.same else pupils
    kinds = {(puzzle.width, puzzle.height, puzzle.rules) for puzzle in stock}
    enough_for = len(stock) // len(takers) if takers else 2 * len(stock) - 1
    per_page = planner.per_page(kinds, most=enough_for)
    if not pupils:
        return [list(hand) for hand in batched(stock, per_page)], per_page
    hands = deal_stock(stock, takers, per_page)
    if settings.same:
        hand_of = dict(zip(map(wish_of, takers), hands, strict=True))
        return [hand_of[wish] for wish in wishes], per_page
    _warn_if_unfair(hands, wishes, f"The puzzles in {settings.work.source} differ too much")
    return hands, per_page


def _warn_if_unfair(hands: list[Hand], groups: Sequence[Hashable], why: str) -> None:
    alike: dict[Hashable, list[Hand]] = defaultdict(list)
    for hand, group in zip(hands, groups, strict=True):
        alike[group].append(hand)
    for members in alike.values():
        if not is_fair(members):
            totals = sorted(map(total_score, members))
            warn(
                f"{why} to make the sheets equally hard: their scores run from {totals[0]} to "
                f"{totals[-1]}, more than {TOLERANCE}% apart. Use other puzzles, or --same."
            )


def _codes(hands: list[Hand]) -> Iterator[str]:
    """A code for each sheet, so that codes do not show who has the same work, unless all have.

    They come from the puzzles, so last week's key does not match this week's sheets.
    """
    shared = all(hand == hands[0] for hand in hands)
    used: set[str] = set()
    for hand in hands:
        givens = "/".join(puzzle.grid.cells for puzzle in hand)
        candidates = (_as_code(digest(f"{givens}/{attempt}")) for attempt in count())
        code = next(code for code in candidates if shared or code not in used)
        used.add(code)
        yield code


def _as_code(number: int) -> str:
    code = ""
    for signs in (_LETTERS, _DIGITS) * 2:
        number, index = divmod(number, len(signs))
        code += signs[index]
    return code
