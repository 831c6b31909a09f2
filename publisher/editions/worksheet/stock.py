"""Puzzles from a file, shared out among a class."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from publisher.batch.draw import fingerprint
from publisher.editions.selection import from_file
from publisher.editions.worksheet.fairness import Hand, is_fair, most_alike, share_out
from publisher.editions.worksheet.practice import exercise
from publisher.errors import BitpressError, warn
from publisher.logic.levels import Level
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings

Wish = tuple[tuple[int, int] | None, Level | None]


def wish_of(pupil: Pupil) -> Wish:
    return pupil.size, pupil.level


def read_stock(settings: WorksheetSettings, used: Collection[int] = ()) -> list[Puzzle]:
    """The file's puzzles in order, or for practice the exercises that they give.

    Repeats are left out, and so are those whose fingerprint is `used`.
    """
    source, kind = settings.work.source, settings.practise
    usable = [
        shown
        for puzzle in from_file(settings.work, settings.encoding)
        if (shown := exercise(puzzle, kind))
    ]
    if not usable:
        raise BitpressError(
            f"No puzzle in {source} comes to a point where {kind} is the easiest. "
            "Practise another step, or leave out ",
            Option("from"),
            ".",
        )
    different: dict[int, Puzzle] = {}
    for puzzle in usable:
        different.setdefault(fingerprint(puzzle.grid), puzzle)
    if repeats := len(usable) - len(different):
        warn(f"{repeats} of the puzzles in {source} repeat an earlier one, and are left out.")
    stock = [puzzle for key, puzzle in different.items() if key not in used]
    if not stock:
        raise BitpressError(f"The earlier sets hold every puzzle in {source}. Use another file.")
    odd_rules = {puzzle.rules for puzzle in stock if puzzle.width % 2 or puzzle.height % 2}
    if len(odd_rules) > 1 or len({puzzle.rules.rule3 for puzzle in stock}) > 1:
        raise BitpressError(
            f"The puzzles in {source} follow different rules, and a sheet prints one set. "
            "Put each kind in a file of its own."
        )
    return stock


def deal_stock(stock: list[Puzzle], pupils: list[Pupil], per_page: int) -> list[Hand]:
    """In the file's order if that is fair, so that a manifest reprints the very same sheets."""
    groups: dict[Wish, list[int]] = defaultdict(list)
    for index, pupil in enumerate(pupils):
        groups[wish_of(pupil)].append(index)
    left, hands = list(stock), []
    for pupil in pupils:
        suited = (puzzle for puzzle in left if _suits(puzzle, wish_of(pupil)))
        hands.append(list(islice(suited, per_page)))
        for puzzle in hands[-1]:
            left.remove(puzzle)
    fair = all(is_fair(hands[index] for index in group) for group in groups.values())
    copy_proof = not _shared_answers(hands) or not left
    if not (fair and copy_proof and all(len(hand) == per_page for hand in hands)):
        hands = _evened_out(stock, groups, pupils, per_page)
    if shared := _shared_answers(hands):
        warn(
            f"{shared} of the puzzles have the same answer as another. More in the file would help."
        )
    return hands


def _evened_out(
    stock: list[Puzzle], groups: dict[Wish, list[int]], pupils: list[Pupil], per_page: int
) -> list[Hand]:
    hands: dict[int, Hand] = {}
    for wish in sorted(groups, key=lambda wish: wish.count(None)):  # the choosiest first
        group, taken = groups[wish], {puzzle for hand in hands.values() for puzzle in hand}
        suited = [puzzle for puzzle in stock if _suits(puzzle, wish) and puzzle not in taken]
        needed = len(group) * per_page
        if len(suited) < needed:
            like = f" like the one in the roster's row {pupils[group[0]].row}" if any(wish) else ""
            raise BitpressError(
                f"{len(group)} pupils{like} need {needed} different puzzles, and the file has "
                f"{len(suited)} for them. Add puzzles, lower ",
                Option("per_page"),
                ", or use ",
                Option("same", True),
                ".",
            )
        answers = {puzzle.solution for puzzle in taken}
        fresh = list({p.solution: p for p in suited if p.solution not in answers}.values())
        chosen = most_alike(fresh if len(fresh) >= needed else suited, needed)
        hands |= dict(zip(group, share_out(chosen, len(group)), strict=True))
    return [hands[index] for index in range(len(pupils))]


def _suits(puzzle: Puzzle, wish: Wish) -> bool:
    return wish[0] in (None, (puzzle.width, puzzle.height)) and wish[1] in (None, puzzle.level)


def _shared_answers(hands: list[Hand]) -> int:
    answers = [puzzle.solution for hand in hands for puzzle in hand]
    return len(answers) - len(set(answers))
