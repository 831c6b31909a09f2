"""How to mend a puzzle. In a copy, it changes only where it is plain what was meant."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from publisher.checking import phrases
from publisher.checking.examine import contradicted, is_valid
from publisher.checking.finding import Diagnosis
from publisher.checking.phrases import KeyedText, phrase
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.levels import GENERATED, Level
from publisher.logic.repairs import differences, flipped
from publisher.logic.solver import Decision, decide
from publisher.logic.tuning import tuned

GIVENS_A_SLIP = 6  # an answer that contradicts more than one in so many belongs to another puzzle


class Mended(NamedTuple):
    """`grid` and `decision` are those of the copy. `left` says why a fault stays in it."""

    finding: Diagnosis
    grid: Grid | None
    decision: Decision | None = None
    changes: tuple[KeyedText, ...] = ()
    left: KeyedText | None = None


class Repair(NamedTuple):
    """One way to a puzzle with exactly one solution: its grid, its level, and what is changed."""

    grid: Grid
    level: Level
    changes: tuple[KeyedText, ...]


def mend(finding: Diagnosis, timeout: float, to_level: Level | None = None) -> Mended:
    """The puzzle is brought to `to_level`, or else kept at the level that it claims."""
    settled = _settled(finding, timeout)
    if isinstance(settled, KeyedText):
        return Mended(finding, finding.grid, left=settled)
    grid, decision = settled
    left = phrase("left.duplicate") if finding.problem("duplicate") else None
    levels = (to_level,) if to_level else finding.claim.levels if finding.claim else ()
    if levels and decision.level not in levels:
        if better := _at_level(finding, decision.solutions[0], levels, timeout):
            grid, decision = better, decide(better, finding.rules, timeout)
        elif to_level:
            left = phrase("left.level", level=phrases.level(to_level))
    return Mended(finding, grid, decision, tuple(_changes(finding, grid, decision)), left)


def repairs(finding: Diagnosis, timeout: float, to_level: Level | None = None) -> list[Repair]:
    """Ways to mend the grid, the likeliest first."""
    if (grid := finding.grid) is None:
        return []
    grids = [mend(finding, timeout, to_level).grid or grid, grid.filled(finding.add or ())]
    grids += [flipped(grid, [square]) for square in finding.suspects or ()]
    return [
        Repair(other, level, tuple(_changed_squares(grid, other)))
        for other in dict.fromkeys(grids)
        if other != grid and (level := decide(other, finding.rules, timeout).level)
    ]


def _settled(finding: Diagnosis, timeout: float) -> tuple[Grid, Decision] | KeyedText:
    """The puzzle that was meant, or why that is not known."""
    grid, answer, rules = finding.grid, finding.answer, finding.rules
    if grid is None:
        return phrase("left.unreadable")
    if doubt := finding.problem("doubtful"):
        return phrase("left.doubtful", squares=phrases.squares(doubt.squares, len(doubt.squares)))
    if grid.is_full:
        return phrase("left.full")
    if finding.verdict == "undecided":
        return phrase("left.undecided")
    if finding.problem("other-rules") and not is_valid(answer, grid, rules):
        return phrase("left.other_rules")
    decision = Decision(finding.verdict, finding.solutions, finding.level, finding.score)  # type: ignore[arg-type]  # it was read
    meant = _meant(finding, grid)
    if meant != grid and (after := decide(meant, rules, timeout)).verdict == "unique":
        grid, decision = meant, after
    if decision.verdict != "unique":
        return phrase("left.unsettled")
    if answer and not _is_near(answer, decision.solutions[0]):
        return phrase("left.mismatch" if grid == finding.grid else "left.misfit")
    return grid, decision


def _is_near(answer: Grid, solution: Grid) -> bool:
    """Whether a few slips explain the difference."""
    most = max(3, len(answer.cells) // 25)
    return answer.size == solution.size and len(differences(answer, solution)) <= most


def _meant(finding: Diagnosis, grid: Grid) -> Grid:
    """The grid that the author's answer, or else the only possible repair, points to."""
    answer = finding.answer
    if answer and is_valid(answer, grid, finding.rules):
        clashes = contradicted(grid, answer)
        if not clashes:
            return grid.filled(finding.add or ())
        few = len(clashes) <= max(1, len(grid.givens()) // GIVENS_A_SLIP)
        return flipped(grid, clashes) if few else grid
    # With several solutions, a lost given explains as much as a mistyped one.
    if finding.verdict == "none" and finding.suspects and len(finding.suspects) == 1:
        return flipped(grid, finding.suspects)
    return grid


def _at_level(
    finding: Diagnosis, solution: Grid, levels: Sequence[Level], time: float
) -> Grid | None:
    """It starts from the author's givens, so that no addition for uniqueness stays needlessly."""
    assert finding.grid
    start = flipped(finding.grid, contradicted(finding.grid, solution))
    found = (
        tuned(start, solution, finding.rules, each, time) for each in levels if each in GENERATED
    )
    return min(filter(None, found), key=lambda grid: len(differences(start, grid)), default=None)


def _changes(finding: Diagnosis, grid: Grid, decision: Decision) -> Iterator[KeyedText]:
    if finding.as_read and finding.as_read.size == grid.size:
        yield from _changed_squares(finding.as_read, grid)
    answer, solution = finding.answer, decision.solutions[0]
    if answer and answer != solution:
        yield phrase("mended.answer", squares=phrases.squares(differences(answer, solution)))
    if finding.problem("unreadable-answer"):
        yield phrase("mended.new_answer")
    if finding.claim and decision.level not in finding.claim.levels:
        yield phrase("mended.level", level=phrases.level(decision.level or ""))


def _changed_squares(before: Grid, after: Grid) -> Iterator[KeyedText]:
    for at in differences(before, after):
        old, new, square = before[at], after[at], phrases.square(at)
        if new == EMPTY:
            yield phrase("mended.removed", symbol=old, square=square)
        else:
            key = "mended.added" if old == EMPTY else "mended.changed"
            yield phrase(key, before=old, symbol=new, square=square)
