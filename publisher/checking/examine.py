"""One puzzle on the desk: its verdict, its problems and its repairs."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from publisher.checking import phrases
from publisher.checking.claims import Claim, Scale
from publisher.checking.finding import Finding, Problem
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid, Square
from publisher.logic.levels import KINDS, Level
from publisher.logic.repairs import Mender, differences
from publisher.logic.rules import ODD_CONVENTIONS, Rules, breaches, is_solution, why_impossible
from publisher.logic.sat import OutOfTime
from publisher.logic.solver import Decision, decide, walk
from publisher.reading.manuscript import ReadPuzzle

FULL = (
    "It has no empty square, so it is an answer and not a puzzle. Name a file of answers with "
    "--answers. If bold or colour marks the givens, ask for a copy with the other squares empty."
)


class Criteria(NamedTuple):
    """How closely to look. `timeout` is in seconds for each puzzle."""

    scale: Scale
    timeout: float
    details: bool = False


def unreadable(file: str, place: str | None, name: str | None, why: str) -> Finding:
    return Finding(file, place, "unreadable", name, problems=(Problem("unreadable", why),))


def examine(
    file: str, entry: ReadPuzzle, rules: Rules, criteria: Criteria, known: Decision | None = None
) -> Finding:
    """`known` is the verdict, if that is proved already."""
    if (grid := entry.grid) is None:
        return unreadable(file, entry.place, entry.name, entry.fault or "")
    deadline = time.monotonic() + criteria.timeout
    decision = known or decide(grid, rules, criteria.timeout)
    answer = entry.answer.grid if entry.answer else None
    problems = list(_about_answer(grid, rules, entry.answer, decision)) if entry.answer else []
    claim = criteria.scale.claim_in(entry.labels)
    if decision.level and claim:
        problems += _about_claim(claim, decision.level)
    finding = Finding(
        file,
        entry.place,
        decision.verdict,
        entry.name,
        grid,
        rules.for_shape(grid.width, grid.height),
        entry.note or (FULL if grid.is_full else None),
        answer,
        decision.solutions,
        decision.level,
        decision.score,
        tuple(problems),
        claim,
    )
    if decision.verdict == "unique" and decision.level != "search" and not criteria.details:
        return finding
    if decision.verdict == "undecided":
        return _with(finding, _out_of_time("decide it", criteria.timeout))
    with Mender(grid, rules, deadline) as mender:
        try:
            for further in _further(finding, grid, mender, criteria.details, deadline):
                finding = further
        except OutOfTime:
            what = "find its spare givens" if decision.level else "find every repair"
            finding = _with(finding, _out_of_time(what, criteria.timeout))
    return finding


def is_valid(answer: Grid | None, grid: Grid, rules: Rules) -> bool:
    """Whether an answer keeps the rules, whatever the givens say."""
    return answer is not None and is_solution(answer, Grid.blank(grid.width, grid.height), rules)


def contradicted(grid: Grid, answer: Grid) -> list[Square]:
    return [(r, c) for r, c, symbol in grid.givens() if answer[r, c] not in (symbol, ".")]


def sound_under(grid: Grid, rules: Rules, deadline: float) -> Problem | None:
    """The nearest other rules that give the grid exactly one solution."""
    rules = rules.for_shape(grid.width, grid.height)
    odds = sorted(ODD_CONVENTIONS, key=lambda odd: odd != rules.odd)
    every = (Rules(rule3, odd) for rule3, odd in product((rules.rule3, not rules.rule3), odds))
    others = dict.fromkeys(each.for_shape(grid.width, grid.height) for each in every)
    for other in list(others)[1:]:
        decision = decide(grid, other, deadline - time.monotonic())
        if decision.verdict == "undecided":
            raise OutOfTime
        if decision.verdict == "unique":
            changes, options = [], []
            if other.rule3 != rules.rule3:
                changes.append(f"rule 3 {'on' if other.rule3 else 'off'}")
                options.append("--rule3" if other.rule3 else "--no-rule3")
            if other.odd != rules.odd:
                changes.append("the other convention for odd lines")
                options.append(f"--odd {other.odd}")
            return Problem(
                "other-rules",
                f"With {' and '.join(changes)} it has exactly one solution. "
                f"If that is meant, add {' '.join(options)}.",
            )
    return None


def visible_fault(grid: Grid, rules: Rules) -> Problem | None:
    """Why a grid has no solution, if that can be seen without solving."""
    if reason := why_impossible(grid.width, grid.height, rules):
        if abs(grid.width - grid.height) == 1:
            lost = "row" if grid.height < grid.width else "column"
            other = "column" if lost == "row" else "row"
            reason = f"A {lost} is likely missing, or there is a {other} too many. {reason}"
        return Problem("impossible-shape", reason)
    if found := list(breaches(grid, rules)):
        told = [phrases.broken(b, rules, len(grid.text(b.line))) for b in found[:3]]
        return Problem("broken-rule", " ".join(f"{text[0].upper()}{text[1:]}." for text in told))
    return None


def _with(finding: Finding, *problems: Problem | None) -> Finding:
    return replace(finding, problems=(*finding.problems, *filter(None, problems)))


def _out_of_time(what: str, timeout: float) -> Problem:
    return Problem("out-of-time", f"{timeout:g} s was not enough to {what}. Raise --timeout.")


def _further(
    finding: Finding, grid: Grid, mender: Mender, details: bool, deadline: float
) -> Iterator[Finding]:
    """The finding again after each further result, so that those stand if time runs out."""
    rules, answer = finding.rules, finding.answer
    if level := finding.level:
        if level == "search":
            yield (finding := replace(finding, stuck=ENGINE.reach(grid, rules, "expert")))
        if details:
            taken = Counter(step.kind for _, step in walk(grid, rules))
            yield (finding := replace(finding, steps={kind: taken[kind] for kind in KINDS}))
            yield replace(finding, spare=tuple(mender.spare(level)))
        return
    if finding.verdict == "none":
        yield (finding := _with(finding, visible_fault(grid, rules)))
    else:
        yield (finding := replace(finding, count=mender.count()))
    # Only stricter rules can help a grid that has several solutions.
    if finding.verdict == "none" or rules != Rules():
        with suppress(OutOfTime):  # half the time at most, so that the repairs get theirs
            other = sound_under(grid, rules, (time.monotonic() + deadline) / 2)
            yield (finding := _with(finding, other))
    if finding.verdict == "none":
        yield (finding := replace(finding, conflict=tuple(mender.conflict())))
    else:
        meant = answer if answer and is_solution(answer, grid, rules) else None
        add = tuple(mender.additions(finding.solutions, meant))
        grade = ENGINE.grade(grid.filled(add), rules)
        yield (finding := replace(finding, add=add, level_after_add=grade and grade.level))
    first = contradicted(grid, answer) if answer and is_valid(answer, grid, rules) else []
    suspects = sorted(mender.suspects(finding.conflict), key=lambda square: square not in first)
    yield replace(finding, suspects=tuple(suspects))


def _about_claim(claim: Claim, level: Level) -> Iterator[Problem]:
    if level not in claim.levels:
        real = "needs trial and error" if level == "search" else f"is {level}"
        meaning = f" (our {' or '.join(claim.levels)})" * (claim.levels != (claim.word,))
        yield Problem("wrong-level", f"It is called {claim.word}{meaning}, but it {real}.")


def _about_answer(
    grid: Grid, rules: Rules, entry: ReadPuzzle, decision: Decision
) -> Iterator[Problem]:
    if (answer := entry.grid) is None:
        yield Problem(
            "unreadable-answer", f"The answer ({entry.place}) cannot be read. {entry.fault}"
        )
        return
    if answer in decision.solutions or is_solution(answer, grid, rules):
        return
    subject = f"The answer ({entry.place})"
    if answer.size != grid.size:
        yield Problem("wrong-answer", f"{subject} is {answer.size}, and the puzzle is {grid.size}.")
        return
    clashes, found = contradicted(grid, answer), list(breaches(answer, rules))
    told, marked = [], [*clashes, *answer.empties()]
    if clashes:
        keeps = "keeps the rules, but " * is_valid(answer, grid, rules)
        givens = "given" if len(clashes) == 1 else "givens"
        told.append(f"{subject} {keeps}contradicts the {givens} in {phrases.squares(clashes)}.")
    if not answer.is_full:
        told.append(
            f"{'It' if told else subject} has nothing in {phrases.squares(answer.empties())}."
        )
    if found:
        how = phrases.broken(found[0], rules, len(answer.text(found[0].line)))
        told.append(f"{'It' if told else subject} breaks a rule: {how}.")
    if decision.verdict == "unique":
        wrong = differences(answer, decision.solutions[0])
        if wrong != sorted(marked):
            where = phrases.squares(wrong) if len(wrong) <= 4 else f"{len(wrong)} squares"
            told.append(f"It differs from the solution in {where}.")
        marked = wrong
    else:
        marked += [square for breach in found[:1] for square in breach.squares]
    yield Problem("wrong-answer", " ".join(told), tuple(sorted(set(marked))))
