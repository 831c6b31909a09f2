"""Which full grid answers which puzzle: by number, by position, or by fitting its givens."""

import re
from collections import defaultdict
from itertools import groupby, islice, pairwise

from publisher.logic.grid import EMPTY
from publisher.reading.grids.headings import ANSWER, EARLIER
from publisher.reading.grids.marks import is_nearly_full
from publisher.reading.pieces import GridSize, RawGrid

CLOSE = 0.85  # of the givens: an answer to another puzzle keeps about half
MOST_COMPARED = 500  # so that time grows in step with the file

# A number is evidence in "No. 3" or "Puzzle 3", and none in "Example 3".
_OTHER_WORDS = re.compile(r"(?i)\b(?:example|sample|fig|step|voorbeeld|beispiel|exemple|ejemplo)")

Grids = dict[int, RawGrid]  # by their position in the file
Pairs = dict[int, int]  # the position of each puzzle's answer


def pair(grids: list[RawGrid]) -> tuple[list[RawGrid], list[RawGrid]]:
    """The puzzles, each with its answer if that is there, and the answers that are left over."""
    answers, pairs = _pairs_among(grids)
    if own := _own_answers(grids, answers, pairs):
        grids = [_only_givens(grid) if n in own else grid for n, grid in enumerate(grids)]
        answers, pairs = _pairs_among(grids)
    found = own | {p: grids[a] for p, a in pairs.items()}
    left = _without(answers, pairs)
    spare = {n: grid for n, grid in left.items() if _says_answer(grid) and not grid.fault}
    used = {*pairs.values(), *spare}
    puzzles = [
        grid._replace(answer=found[n]) if n in found else grid
        for n, grid in enumerate(grids)
        if n not in used
    ]
    return puzzles, list(spare.values())


def _own_answers(grids: list[RawGrid], answers: Grids, pairs: Pairs) -> Grids:
    """A full grid with marked givens that answers no other is a puzzle with its own answer."""
    taken, has_puzzles = set(pairs.values()), len(answers) < len(grids)
    return {
        n: grid
        for n, grid in enumerate(grids)
        if grid.givens and len(grid.givens.marked) == len(grid.cells)
        if not (n in taken or grid.fault or (has_puzzles and _says_answer(grid)))
    }


def _only_givens(grid: RawGrid) -> RawGrid:
    assert grid.givens
    marked = iter(grid.givens.marked)
    rows = ["".join(held if next(marked) else EMPTY for held in row) for row in grid.rows]
    return grid._replace(rows=rows, is_answer=False).with_notes(grid.givens.note)


def _pairs_among(grids: list[RawGrid]) -> tuple[Grids, Pairs]:
    answers = {n: grid for n, grid in enumerate(grids) if _is_answer(grid)}
    if not answers:
        return {}, {}
    puzzles = {n: grid for n, grid in enumerate(grids) if n not in answers}
    return answers, _paired(puzzles, answers, _neighbours(grids, answers), is_key=False)


def _neighbours(grids: list[RawGrid], answers: Grids) -> Pairs:
    """The full grids that follow a puzzle and fit it, or follow it as the file's answers do."""
    runs = [list(run) for _, run in groupby(range(len(grids)), answers.__contains__)]
    following, fits = Pairs(), {}
    for before, run in pairwise(runs):
        for p, a in _next(before, run, grids) if run[0] in answers else ():
            is_said = _says_answer(grids[run[0]]) or _says_answer(grids[a])
            following[p], fits[p] = a, is_said or _fit(grids[p], grids[a]) >= CLOSE
    is_habit = 2 * sum(fits.values()) > len(fits)
    return {
        p: a
        for p, a in following.items()
        if fits[p]
        or grids[p].fault
        or (is_habit and not grids[a].name and grids[p].shape == grids[a].shape)
    }


def pair_across(
    puzzles: list[RawGrid], answers: list[RawGrid]
) -> tuple[list[RawGrid], list[RawGrid]]:
    """Like `pair`, with the answers from a second file in place of any that the puzzles had."""
    bare = {n: puzzle._replace(answer=None) for n, puzzle in enumerate(puzzles)}
    keyed = dict(enumerate(answers))
    pairs = _paired(bare, keyed, {n: n for n in bare if len(puzzles) == len(answers)}, is_key=True)
    answered = [p._replace(answer=keyed.get(pairs.get(n, -1))) for n, p in bare.items()]
    return answered, list(_without(keyed, pairs).values())


def _paired(puzzles: Grids, answers: Grids, neighbours: Pairs, is_key: bool) -> Pairs:
    """With `is_key`, the user has said that these are the answers."""
    pairs = _by_number(puzzles, answers, is_key)
    free = _without(answers, pairs)
    pairs |= {
        p: a
        for p, a in neighbours.items()
        if p not in pairs and a in free and _may_follow(puzzles[p], answers[a])
    }
    waiting = {n: puzzle for n, puzzle in puzzles.items() if not (n in pairs or puzzle.answer)}
    return pairs | _by_fit(waiting, _without(answers, pairs))


def _without(answers: Grids, pairs: Pairs) -> Grids:
    taken = set(pairs.values())
    return {n: answer for n, answer in answers.items() if n not in taken}


def _says_answer(grid: RawGrid) -> bool:
    return bool(grid.is_answer) or any(map(ANSWER.search, grid.labels))


def is_mostly_filled(grid: RawGrid) -> bool:
    return 5 * grid.cells.count(EMPTY) < len(grid.cells)


def _is_answer(grid: RawGrid) -> bool:
    if grid.is_answer is not None:
        return grid.is_answer
    if grid.fault:  # so its marks are still the author's
        return is_nearly_full(grid) and _says_answer(grid)
    return EMPTY not in grid.cells or (is_mostly_filled(grid) and _says_answer(grid))


def _fit(puzzle: RawGrid, answer: RawGrid) -> float:
    """The share of the puzzle's givens that the answer keeps."""
    if puzzle.fault or answer.fault or puzzle.shape != answer.shape:
        return 0
    both = zip(puzzle.cells, answer.cells, strict=True)
    kept = [given == held for given, held in both if given != EMPTY]
    return sum(kept) / len(kept) if kept else CLOSE


def _by_number(puzzles: Grids, answers: Grids, is_key: bool) -> Pairs:
    numbered: dict[int, list[int]] = defaultdict(list)
    unnumbered = all(puzzle.number is None for puzzle in puzzles.values())
    for count, (p, puzzle) in enumerate(puzzles.items(), 1):
        if (number := count if unnumbered else puzzle.number) is not None and not puzzle.answer:
            numbered[number].append(p)
    pairs = {}
    for a, answer in answers.items():
        # There are several where each section counts from 1.
        if answer.number is not None and (candidates := numbered[answer.number]):
            p, near = candidates[0], candidates[:MOST_COMPARED]
            if len(near) > 1:
                p = max(near, key=lambda p: max(_fit(puzzles[p], answer), CLOSE - 0.01))
            is_bare = (
                not answer.givens
                and (not unnumbered or is_key)
                and not _OTHER_WORDS.search(answer.name or "")
            )
            if is_bare or _says_answer(answer) or _fit(puzzles[p], answer) >= CLOSE:
                candidates.remove(p)
                pairs[p] = a
    return pairs


def _next(puzzles: list[int], answers: list[int], grids: list[RawGrid]) -> list[tuple[int, int]]:
    """Some answers stand right after as many puzzles, or one stands after its own."""
    if len(puzzles) == len(answers):
        return list(zip(puzzles, answers, strict=True))
    earlier = puzzles[-MOST_COMPARED:-1]
    if len(answers) > 1 or any(_fit(grids[p], grids[answers[0]]) >= CLOSE for p in earlier):
        return []
    return [(puzzles[-1], answers[0])]


def _may_follow(puzzle: RawGrid, answer: RawGrid) -> bool:
    if puzzle.answer or answer.number is not None or any(map(EARLIER.search, answer.labels)):
        return False
    return _says_answer(answer) or bool(puzzle.fault) or puzzle.shape == answer.shape


def _by_fit(puzzles: Grids, answers: Grids) -> Pairs:
    waiting: dict[GridSize, Grids] = defaultdict(dict)
    for p, puzzle in puzzles.items():
        waiting[puzzle.shape][p] = puzzle
    pairs = {}
    for a, answer in answers.items():
        # With marked givens, "Puzzle 3" is a puzzle, though it may repeat an earlier one.
        is_puzzle = answer.givens and not _says_answer(answer)
        if (answer.is_answer or is_puzzle) and answer.number is not None:
            continue
        best, most = None, CLOSE - 0.01
        for p, puzzle in islice(waiting[answer.shape].items(), MOST_COMPARED):
            if (fit := _fit(puzzle, answer)) > most:
                best, most = p, fit
            if most == 1:
                break
        if best is not None:
            del waiting[answer.shape][best]
            pairs[best] = a
    return pairs
