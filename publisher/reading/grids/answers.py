"""Which full grid answers which puzzle: by number, by position, or by fitting its givens."""

from collections import defaultdict
from itertools import groupby, islice

from publisher.logic.grid import EMPTY
from publisher.reading.grids.headings import ANSWER, EARLIER
from publisher.reading.grids.one_line import is_nearly_full
from publisher.reading.pieces import RawGrid

CLOSE = 0.85  # of the givens: an answer to another puzzle keeps about half
MOST_COMPARED = 500  # so that time grows in step with the file


def pair(drawings: list[RawGrid]) -> tuple[list[RawGrid], list[RawGrid]]:
    """The puzzles, each with its answer if that is there, and the answers that are left over."""
    roles = [_is_answer(drawing) for drawing in drawings]
    if not any(roles):
        return drawings, []
    puzzles = [drawing for drawing, role in zip(drawings, roles, strict=True) if not role]
    answers = [drawing for drawing, role in zip(drawings, roles, strict=True) if role]
    placed = _by_number(puzzles, answers)
    waiting: list[RawGrid] = []
    for role, group in groupby(zip(drawings, roles, strict=True), lambda each: each[1]):
        run = [drawing for drawing, _ in group]
        if role:
            _by_position(waiting, run, placed)
        waiting = run
    _by_fit(puzzles, answers, placed)
    left = [d for d in answers if id(d) not in placed and _says_answer(d) and not d.fault]
    placed.update(map(id, left))
    return [drawing for drawing in drawings if id(drawing) not in placed], left


def pair_across(puzzles: list[RawGrid], answers: list[RawGrid]) -> list[RawGrid]:
    """Give the puzzles their answers from a second file. Returns those that are left over."""
    for puzzle in puzzles:
        puzzle.answer = None
    placed = _by_number(puzzles, answers)
    if len(puzzles) == len(answers):
        _by_position(puzzles, answers, placed)
    _by_fit(puzzles, answers, placed)
    return [answer for answer in answers if id(answer) not in placed]


def _says_answer(drawing: RawGrid) -> bool:
    return bool(drawing.is_answer) or any(map(ANSWER.search, drawing.labels))


def _is_answer(drawing: RawGrid) -> bool:
    if drawing.is_answer is not None:
        return drawing.is_answer
    cells = "".join(drawing.rows)
    if drawing.fault:  # so its marks are still the author's
        return is_nearly_full(drawing) and _says_answer(drawing)
    return EMPTY not in cells or (5 * cells.count(EMPTY) < len(cells) and _says_answer(drawing))


def _fit(puzzle: RawGrid, answer: RawGrid) -> float:
    """The share of the puzzle's givens that the answer keeps."""
    if puzzle.fault or answer.fault or _size(puzzle) != _size(answer):
        return 0
    both = zip("".join(puzzle.rows), "".join(answer.rows), strict=True)
    kept = [given == held for given, held in both if given != EMPTY]
    return sum(kept) / len(kept) if kept else CLOSE


def _size(drawing: RawGrid) -> tuple[int, int]:
    return len(drawing.rows[0]) if drawing.rows else 0, len(drawing.rows)


def _by_number(puzzles: list[RawGrid], answers: list[RawGrid]) -> set[int]:
    numbered: dict[int, list[RawGrid]] = defaultdict(list)
    unnumbered = all(puzzle.number is None for puzzle in puzzles)
    for position, puzzle in enumerate(puzzles, 1):
        if (number := position if unnumbered else puzzle.number) is not None and not puzzle.answer:
            numbered[number].append(puzzle)
    placed = set()
    for answer in answers:
        candidates = numbered.get(answer.number, []) if answer.number is not None else []
        if candidates:  # several, where each section counts from 1
            near = range(min(len(candidates), MOST_COMPARED))
            best = max(near, key=lambda n: max(_fit(candidates[n], answer), CLOSE - 0.01))
            if not unnumbered or _says_answer(answer) or _size(candidates[best]) == _size(answer):
                candidates.pop(best).answer = answer
                placed.add(id(answer))
    return placed


def _by_position(puzzles: list[RawGrid], answers: list[RawGrid], placed: set[int]) -> None:
    """Some answers stand right after as many puzzles, or one stands after its own."""
    if len(puzzles) != len(answers):
        earlier = puzzles[-MOST_COMPARED:-1]
        if len(answers) > 1 or not puzzles or any(_fit(p, answers[0]) >= CLOSE for p in earlier):
            return
        puzzles = puzzles[-1:]
    for puzzle, answer in zip(puzzles, answers, strict=True):
        if puzzle.answer or id(answer) in placed:
            continue
        elsewhere = answer.number is not None or any(map(EARLIER.search, answer.labels))
        plausible = _says_answer(answer) or puzzle.fault or _size(puzzle) == _size(answer)
        if plausible and not elsewhere:
            puzzle.answer = answer
            placed.add(id(answer))


def _by_fit(puzzles: list[RawGrid], answers: list[RawGrid], placed: set[int]) -> None:
    waiting: dict[tuple[int, int], dict[int, RawGrid]] = defaultdict(dict)
    for puzzle in puzzles:
        if not puzzle.answer:
            waiting[_size(puzzle)][id(puzzle)] = puzzle
    for answer in answers:
        if id(answer) in placed or (answer.is_answer and answer.number is not None):
            continue
        best, most = None, CLOSE - 0.01
        for puzzle in islice(waiting[_size(answer)].values(), MOST_COMPARED):
            if (fit := _fit(puzzle, answer)) > most:
                best, most = puzzle, fit
            if most == 1:
                break
        if best:
            waiting[_size(answer)].pop(id(best)).answer = answer
            placed.add(id(answer))
