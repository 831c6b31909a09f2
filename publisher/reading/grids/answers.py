"""Which full grid answers which puzzle: by number, by position, or by fitting its givens."""

from collections import defaultdict
from itertools import groupby, islice, pairwise

from publisher.logic.grid import EMPTY
from publisher.reading.grids.headings import ANSWER, EARLIER
from publisher.reading.grids.one_line import is_nearly_full
from publisher.reading.pieces import RawGrid, Size

CLOSE = 0.85  # of the givens: an answer to another puzzle keeps about half
MOST_COMPARED = 500  # so that time grows in step with the file

Grids = dict[int, RawGrid]  # by their position in the file
Pairs = dict[int, int]  # the position of each puzzle's answer


def pair(grids: list[RawGrid]) -> tuple[list[RawGrid], list[RawGrid]]:
    """The puzzles, each with its answer if that is there, and the answers that are left over."""
    answers = {n: grid for n, grid in enumerate(grids) if _is_answer(grid)}
    if not answers:
        return grids, []
    puzzles = {n: grid for n, grid in enumerate(grids) if n not in answers}
    runs = [list(run) for _, run in groupby(range(len(grids)), answers.__contains__)]
    neighbours = [each for a, b in pairwise(runs) if b[0] in answers for each in _next(a, b, grids)]
    pairs = _paired(puzzles, answers, dict(neighbours))
    left = _without(answers, pairs)
    spare = {n: grid for n, grid in left.items() if _says_answer(grid) and not grid.fault}
    kept = [n for n in range(len(grids)) if n in puzzles or (n in left and n not in spare)]
    return [
        grids[n]._replace(answer=grids[pairs[n]]) if n in pairs else grids[n] for n in kept
    ], list(spare.values())


def pair_across(
    puzzles: list[RawGrid], answers: list[RawGrid]
) -> tuple[list[RawGrid], list[RawGrid]]:
    """The same, with the answers from a second file in place of any that the puzzles had."""
    bare = {n: puzzle._replace(answer=None) for n, puzzle in enumerate(puzzles)}
    keyed = dict(enumerate(answers))
    pairs = _paired(bare, keyed, {n: n for n in bare if len(puzzles) == len(answers)})
    answered = [p._replace(answer=keyed.get(pairs.get(n, -1))) for n, p in bare.items()]
    return answered, list(_without(keyed, pairs).values())


def _paired(puzzles: Grids, answers: Grids, neighbours: Pairs) -> Pairs:
    pairs = _by_number(puzzles, answers)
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


def _is_answer(grid: RawGrid) -> bool:
    if grid.is_answer is not None:
        return grid.is_answer
    cells = "".join(grid.rows)
    if grid.fault:  # so its marks are still the author's
        return is_nearly_full(grid) and _says_answer(grid)
    return EMPTY not in cells or (5 * cells.count(EMPTY) < len(cells) and _says_answer(grid))


def _fit(puzzle: RawGrid, answer: RawGrid) -> float:
    """The share of the puzzle's givens that the answer keeps."""
    if puzzle.fault or answer.fault or puzzle.shape != answer.shape:
        return 0
    both = zip("".join(puzzle.rows), "".join(answer.rows), strict=True)
    kept = [given == held for given, held in both if given != EMPTY]
    return sum(kept) / len(kept) if kept else CLOSE


def _by_number(puzzles: Grids, answers: Grids) -> Pairs:
    numbered: dict[int, list[int]] = defaultdict(list)
    unnumbered = all(puzzle.number is None for puzzle in puzzles.values())
    for count, (p, puzzle) in enumerate(puzzles.items(), 1):
        if (number := count if unnumbered else puzzle.number) is not None and not puzzle.answer:
            numbered[number].append(p)
    pairs = {}
    for a, answer in answers.items():
        # There are several where each section counts from 1.
        if answer.number is not None and (candidates := numbered[answer.number]):
            near = candidates[:MOST_COMPARED]
            p = max(near, key=lambda p: max(_fit(puzzles[p], answer), CLOSE - 0.01))
            if not unnumbered or _says_answer(answer) or puzzles[p].shape == answer.shape:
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
    waiting: dict[Size, Grids] = defaultdict(dict)
    for p, puzzle in puzzles.items():
        waiting[puzzle.shape][p] = puzzle
    pairs = {}
    for a, answer in answers.items():
        if answer.is_answer and answer.number is not None:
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
