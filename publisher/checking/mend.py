"""How to mend a puzzle. In a copy, it changes only where it is plain what was meant."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from publisher.checking import phrases
from publisher.checking.examine import broken_signs, contradicted, is_valid
from publisher.checking.finding import WELL, Diagnosis
from publisher.checking.phrases import KeyedText, phrase
from publisher.logic.grid import EMPTY, Grid, Sign
from publisher.logic.levels import GENERATED, Level
from publisher.logic.repairs import differences, flipped
from publisher.logic.solver import Decision, decide
from publisher.logic.tuning import tuned

CLUES_A_SLIP = 6  # an answer that contradicts more than one clue in six belongs to another puzzle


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
        return Mended(finding, finding.grid, changes=tuple(_edits(finding)), left=settled)
    grid, decision = settled
    left = phrase("left.duplicate") if finding.problem("duplicate") else None
    levels = (to_level,) if to_level else finding.claim.levels if finding.claim else ()
    if levels and decision.level not in levels:
        if better := _at_level(finding, decision.solutions[0], levels, timeout):
            grid, decision = better, decide(better, finding.rules, timeout)
        elif to_level:
            left = phrase("left.level", level=phrases.level(to_level))
    return Mended(finding, grid, decision, tuple(_changes(finding, grid, decision)), left)


def as_edited(finding: Diagnosis) -> Mended:
    """The puzzle as it stands, with the edits that were made by hand and no other repair."""
    grid, decision = finding.grid, finding.decision
    if grid and decision and finding.puzzle and (finding.arrived or finding.status == WELL):
        return Mended(finding, grid, decision, tuple(_changes(finding, grid, decision)))
    left = _why_not_judged(finding) or phrase("left.faulty")
    return Mended(finding, grid, changes=tuple(_edits(finding)), left=left)


def repairs(finding: Diagnosis, timeout: float, to_level: Level | None = None) -> list[Repair]:
    """Ways to mend the grid, the likeliest first."""
    if (grid := finding.grid) is None:
        return []
    grids = [mend(finding, timeout, to_level).grid or grid, grid.filled(finding.add or ())]
    grids += [flipped(grid, [square]) for square in finding.suspects or ()]
    grids += [_with_flipped(grid, [sign]) for sign in finding.suspect_signs]
    return [
        Repair(other, level, tuple(_changed_clues(grid, other)))
        for other in dict.fromkeys(grids)
        if other != grid and (level := decide(other, finding.rules, timeout).level)
    ]


def _why_not_judged(finding: Diagnosis) -> KeyedText | None:
    if finding.grid is None:
        return phrase("left.unreadable")
    if doubt := finding.problem("doubtful"):
        return phrase("left.doubtful", squares=phrases.squares(doubt.squares, len(doubt.squares)))
    if finding.grid.is_full:
        return phrase("left.full")
    return phrase("left.undecided") if finding.verdict == "undecided" else None


def _settled(finding: Diagnosis, timeout: float) -> tuple[Grid, Decision] | KeyedText:
    """The puzzle that was meant, or why that is not known."""
    if why := _why_not_judged(finding):
        return why
    assert finding.grid
    grid, answer, rules, decision = finding.grid, finding.answer, finding.rules, finding.decision
    if finding.problem("other-rules") and not is_valid(answer, grid, rules):
        return phrase("left.other_rules")
    meant = _meant(finding, grid)
    if meant != grid and (after := decide(meant, rules, timeout)).verdict == "unique":
        grid, decision = meant, after
    if decision is None:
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
        slips = len(contradicted(grid, answer)) + len(broken_signs(grid, answer))
        if not slips:
            return grid.filled(finding.add or ())
        few = slips <= max(1, (len(grid.givens()) + len(grid.signs)) // CLUES_A_SLIP)
        return _agreeing(grid, answer) if few else grid
    # With several solutions, a lost given explains as much as a mistyped one.
    squares, signs = finding.suspects, finding.suspect_signs
    if finding.verdict == "none" and squares is not None and len(squares) + len(signs) == 1:
        return _with_flipped(flipped(grid, squares), signs)
    return grid


def _agreeing(grid: Grid, answer: Grid) -> Grid:
    """The grid with every given and sign changed that the answer contradicts."""
    return _with_flipped(flipped(grid, contradicted(grid, answer)), broken_signs(grid, answer))


def _with_flipped(grid: Grid, signs: Sequence[Sign]) -> Grid:
    return grid.with_signs(sign.flipped() if sign in signs else sign for sign in grid.signs)


def _at_level(
    finding: Diagnosis, solution: Grid, levels: Sequence[Level], time: float
) -> Grid | None:
    """Tuning starts from the author's own givens, since the level may not need those we added."""
    assert finding.grid
    start = _agreeing(finding.grid, solution)
    found = (
        tuned(start, solution, finding.rules, each, time) for each in levels if each in GENERATED
    )
    return min(filter(None, found), key=lambda grid: len(differences(start, grid)), default=None)


def _changes(finding: Diagnosis, grid: Grid, decision: Decision) -> Iterator[KeyedText]:
    yield from _changed_clues(finding.as_read, grid)
    answer, solution = finding.answer, decision.solutions[0]
    if answer and answer.size == solution.size and answer.cells != solution.cells:
        yield phrase("mended.answer", squares=phrases.squares(differences(answer, solution)))
    if finding.problem("unreadable-answer"):
        yield phrase("mended.new_answer")
    if finding.claim and decision.level not in finding.claim.levels:
        yield phrase("mended.level", level=phrases.level(decision.level or ""))


def _edits(finding: Diagnosis) -> Iterator[KeyedText]:
    if finding.arrived and finding.grid:
        yield from _changed_clues(finding.as_read, finding.grid)


def _changed_clues(before: Grid | None, after: Grid) -> Iterator[KeyedText]:
    if before is None or before.size != after.size:
        yield phrase("mended.typed")
        return
    for sign in before.signs:
        if (mark := phrases.mark_between(after, sign)) != phrases.mark_of(sign):
            key = "mended.sign_changed" if mark else "mended.sign_removed"
            yield phrase(key, sign=phrases.a_sign(sign), mark=mark or "")
    for sign in after.signs:
        if not phrases.mark_between(before, sign):
            yield phrase("mended.sign_added", sign=phrases.a_sign(sign))
    for at in differences(before, after):
        old, new, square = before[at], after[at], phrases.square(at)
        if new == EMPTY:
            yield phrase("mended.removed", symbol=old, square=square)
        else:
            key = "mended.added" if old == EMPTY else "mended.changed"
            yield phrase(key, before=old, symbol=new, square=square)
