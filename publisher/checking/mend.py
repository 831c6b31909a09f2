"""A mended copy of a manuscript. A puzzle changes only where it is plain what was meant."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from publisher.checking import phrases
from publisher.checking.examine import contradicted, is_valid
from publisher.checking.finding import WELL, Finding
from publisher.checking.phrases import Phrase, phrase
from publisher.logic.grid import EMPTY, Grid
from publisher.logic.repairs import differences, flipped
from publisher.logic.rules import StatedRules
from publisher.logic.solver import Decision, decide
from publisher.writing.records import as_csv, as_fields, format_for

GIVENS_A_SLIP = 6  # an answer that contradicts more than one in so many belongs to another puzzle


class Mended(NamedTuple):
    """`grid` and `decision` are those of the copy. `left` says why a fault stays in it."""

    finding: Finding
    grid: Grid | None
    decision: Decision | None
    changes: tuple[Phrase, ...] = ()
    left: Phrase | None = None


def mend(finding: Finding, timeout: float) -> Mended:
    grid, answer, rules = finding.grid, finding.answer, finding.rules
    if grid is None:
        return Mended(finding, None, None, left=phrase("left.unreadable"))
    decision = None
    if finding.verdict == "unique":
        decision = Decision("unique", finding.solutions, finding.level, finding.score)
    if finding.status == WELL:
        return Mended(finding, grid, decision)
    if finding.verdict == "undecided":
        return Mended(finding, grid, None, left=phrase("left.undecided"))
    if finding.problem("other-rules") and not is_valid(answer, grid, rules):
        return Mended(finding, grid, None, left=phrase("left.other_rules"))
    meant = _meant(finding, grid)
    if meant != grid and (after := decide(meant, rules, timeout)).verdict == "unique":
        if answer and not _is_near(answer, after.solutions[0]):
            return Mended(finding, grid, None, left=phrase("left.misfit"))
        grid, decision = meant, after
    if decision is None:
        return Mended(finding, grid, None, left=phrase("left.unsettled"))
    if answer and not _is_near(answer, decision.solutions[0]):
        return Mended(finding, grid, None, left=phrase("left.mismatch"))
    left = phrase("left.duplicate") if finding.problem("duplicate") else None
    return Mended(finding, grid, decision, tuple(_changes(finding, grid, decision)), left)


def _is_near(answer: Grid, solution: Grid) -> bool:
    """Whether a few slips explain the difference."""
    most = max(3, len(answer.cells) // 25)
    return answer.size == solution.size and len(differences(answer, solution)) <= most


def _meant(finding: Finding, grid: Grid) -> Grid:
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


def _changes(finding: Finding, grid: Grid, decision: Decision) -> Iterable[Phrase]:
    assert finding.grid
    for at in differences(finding.grid, grid):
        before = finding.grid[at]
        key = "mended.added" if before == EMPTY else "mended.changed"
        yield phrase(key, before=before, symbol=grid[at], square=phrases.square(at))
    answer, solution = finding.answer, decision.solutions[0]
    if answer and answer != solution:
        yield phrase("mended.answer", squares=phrases.squares(differences(answer, solution)))
    if finding.problem("unreadable-answer"):
        yield phrase("mended.new_answer")
    if finding.claim and decision.level not in finding.claim.levels:
        yield phrase("mended.level", level=phrases.level(decision.level or ""))


def copy_of(mended: Iterable[Mended], path: Path) -> bytes:
    """Every puzzle that could be read, in the format that the file's ending names."""
    records = [_record(each, number) for number, each in enumerate(mended, 1) if each.grid]
    if path.suffix.lower() == ".json":
        return ("[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n").encode()
    form = format_for(path)
    if form == "jsonl":
        return "".join(json.dumps(record) + "\n" for record in records).encode()
    if form == "text":
        return "\n".join(map(_as_text, records)).encode(errors="replace")
    return as_csv(map(as_fields, records)).encode("utf-8-sig", "replace")  # marked for Excel


def _record(mended: Mended, number: int) -> dict[str, Any]:
    finding, grid, decision = mended[:3]
    assert grid
    answer = decision.solutions[0] if decision else finding.answer
    return {
        "name": _without_level(finding.name or "") or f"Puzzle {number}",
        "width": grid.width,
        "height": grid.height,
        **finding.rules.record(),
        "level": decision.level if decision else finding.claim and finding.claim.word,
        "rows": grid.rows,
        "solution": answer.rows if answer else None,
    }


def _without_level(name: str) -> str:
    """The copy states the real level and the rules, so the heading must not state others."""
    stated = r"(?:(?:very|extra) )?(?:easy|medium|hard|expert)|no rule 3|odd (?:either|extra-one)"
    name = re.sub(rf"(?i)(?<![\w-])(?:{stated})(?![\w-])", "", " ".join(name.split()))
    return " ".join(re.sub(r"[(\[][\s,]*[)\]]", "", name).split()).strip(" ,:-–")


def _as_text(record: dict[str, Any]) -> str:
    rules = StatedRules.from_record(record).resolved()
    notes = ", ".join(filter(None, [record["level"], *rules.notes()]))
    name = " ".join(record["name"][:80].split()[:7])  # a longer line would be no heading
    lines = [f"# {name} ({notes})" if notes else f"# {name}", *record["rows"], ""]
    if record["solution"]:
        lines += ["# Solution", *record["solution"], ""]
    return "\n".join(lines)
