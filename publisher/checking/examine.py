"""One puzzle's verdict, its problems and its repairs."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from publisher.checking import phrases
from publisher.checking.claims import Claim, Scale
from publisher.checking.finding import Diagnosis, Problem
from publisher.checking.phrases import ForEditor, ReportText, TextList, phrase
from publisher.logic.blemishes import blemishes
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid, Sign, Square
from publisher.logic.levels import Level, kinds_of
from publisher.logic.repairs import Mender, differences
from publisher.logic.rules import ODD_CONVENTIONS, Rules, breaches, is_solution, why_impossible
from publisher.logic.sat import OutOfTime
from publisher.logic.solver import Decision, decide, walk
from publisher.messages import Message, Option
from publisher.reading.manuscript import ReadPuzzle

FULL_ADVICE = Message(
    "Name a file of answers with ", Option("answers"), ", or ask for a copy with only the givens."
)


class Criteria(NamedTuple):
    """How closely to look. `timeout` is in seconds for each puzzle."""

    scale: Scale
    timeout: float
    details: bool = False


def unreadable(file: str, why: str, entry: ReadPuzzle | None = None) -> Diagnosis:
    """For one puzzle, or without an `entry` for a whole file."""
    told = phrases.from_reader(
        why, phrase("reading.unsure" if entry else "reading.unreadable-file")
    )
    problem = Problem("unreadable", [told, ForEditor("", phrase("reading.again"))])
    place, name = (entry.place, entry.name) if entry else (None, None)
    return Diagnosis(file, place, "unreadable", name, entry=entry, problems=(problem,))


def examine(
    file: str, entry: ReadPuzzle, rules: Rules, criteria: Criteria, known: Decision | None = None
) -> Diagnosis:
    """`known` is the verdict, if that is proved already."""
    if (grid := entry.grid) is None:
        return unreadable(file, entry.fault or "", entry)
    deadline = time.monotonic() + criteria.timeout
    decision = known or decide(grid, rules, criteria.timeout)
    answer = entry.answer.grid if entry.answer else None
    problems = list(doubts_about(entry))
    if entry.answer:
        problems += _about_answer(grid, rules, entry.answer, decision)
    claim = criteria.scale.claim_in(entry.labels)
    if grid.is_full:
        problems.append(Problem("full-grid", [phrase("problem.full"), ForEditor(FULL_ADVICE)]))
    elif decision.level and claim:
        problems += _about_claim(claim, decision.level)
    finding = Diagnosis(
        file,
        entry.place,
        decision.verdict,
        entry.name,
        grid,
        rules.for_shape(grid.width, grid.height),
        entry,
        answer,
        decision.solutions,
        decision.level,
        decision.score,
        tuple(problems),
        claim,
    )
    wants_more = decision.level == "search" or (criteria.details and not grid.is_full)
    if decision.verdict == "unique" and not wants_more:
        return finding
    if decision.verdict == "undecided":
        return finding.with_problems(_out_of_time("verdict", criteria.timeout))
    mender = Mender(grid, rules, deadline)
    try:
        for further in _further(finding, grid, mender, criteria.details, deadline):
            finding = further
    except OutOfTime:
        what = "spare" if decision.level else "repairs"
        finding = finding.with_problems(_out_of_time(what, criteria.timeout))
    return finding


def doubts_about(entry: ReadPuzzle) -> Iterator[Problem]:
    """The squares that could not be made out in the picture of a puzzle, or of its answer."""
    for key, read in (("problem.doubtful", entry), ("problem.doubtful_answer", entry.answer)):
        if read and read.picture and (doubtful := read.picture.doubtful):
            yield Problem("doubtful", [phrase(key, squares=phrases.squares(doubtful))], doubtful)


def is_valid(answer: Grid | None, grid: Grid, rules: Rules) -> bool:
    """Whether an answer keeps the rules, whatever the givens say."""
    return answer is not None and is_solution(answer, Grid.blank(grid.width, grid.height), rules)


def contradicted(grid: Grid, answer: Grid) -> list[Square]:
    return [(r, c) for r, c, symbol in grid.givens() if answer[r, c] not in (symbol, ".")]


def broken_signs(grid: Grid, answer: Grid) -> list[Sign]:
    return [sign for sign in grid.signs if sign.is_broken_in(answer)]


def sound_under(grid: Grid, rules: Rules, deadline: float) -> Problem | None:
    """Other rules under which the grid has one solution. The most alike are tried first."""
    rules = rules.for_shape(grid.width, grid.height)
    odds = sorted(ODD_CONVENTIONS, key=lambda odd: odd != rules.odd)
    every = (Rules(rule3, odd) for rule3, odd in product((rules.rule3, not rules.rule3), odds))
    others = dict.fromkeys(each.for_shape(grid.width, grid.height) for each in every)
    for other in list(others)[1:]:
        verdict = decide(grid, other, deadline - time.monotonic()).verdict
        if verdict == "undecided":
            raise OutOfTime
        if verdict == "unique":
            changes: dict[Option, str] = {}  # each setting, and the key of its words
            if other.rule3 != rules.rule3:
                changes[Option("rule3", other.rule3)] = "rule3_on" if other.rule3 else "rule3_off"
            if other.odd != rules.odd:
                changes[Option("odd", other.odd)] = other.odd
            said = TextList([phrase(f"problem.{key}") for key in changes.values()])
            options = (part for option in changes for part in (" ", option))
            advice = ForEditor(Message("If that is meant, add", *options, "."))
            return Problem("other-rules", [phrase("problem.other_rules", changes=said), advice])
    return None


def visible_fault(grid: Grid, rules: Rules) -> Problem | None:
    """Why a grid has no solution, if that can be seen without solving."""
    if reason := why_impossible(grid.width, grid.height, rules):
        lost = {1: "problem.lost_row", -1: "problem.lost_column"}.get(grid.width - grid.height)
        why = ForEditor(reason, phrase("problem.impossible", size=grid.size))
        return Problem("impossible-shape", [phrase(lost), why] if lost else [why])
    if found := list(breaches(grid, rules)):
        told = [phrases.broken(b, rules, len(grid.text(b.line))) for b in found[:3]]
        return Problem("broken-rule", [phrase("problem.broken", how=how) for how in told])
    return None


def _out_of_time(what: str, timeout: float) -> Problem:
    told = phrase(f"out_of_time.{what}", seconds=f"{timeout:g}")
    return Problem("out-of-time", [told, ForEditor(Message("Raise ", Option("timeout"), "."))])


def _further(
    finding: Diagnosis, grid: Grid, mender: Mender, details: bool, deadline: float
) -> Iterator[Diagnosis]:
    """Yields the finding after each result is added, so that a timeout loses only the rest."""
    rules, answer = finding.rules, finding.answer
    if level := finding.level:
        if level == "search":
            yield (finding := replace(finding, stuck=ENGINE.reach(grid, rules, "expert")))
        if details:
            kinds = kinds_of("expert", bool(grid.signs))
            taken = Counter(step.kind for _, step in walk(grid, rules))
            yield (finding := replace(finding, steps={kind: taken[kind] for kind in kinds}))
            yield (finding := replace(finding, blemishes=tuple(blemishes(grid, rules, level))))
            yield replace(finding, spare=tuple(mender.spare(level)))
        return
    if finding.verdict == "none":
        yield (finding := finding.with_problems(visible_fault(grid, rules)))
    else:
        yield (finding := replace(finding, count=mender.count()))
    # Only stricter rules can help a grid that has several solutions.
    if finding.verdict == "none" or rules != Rules():
        with suppress(OutOfTime):  # half the time at most, so that the repairs get theirs
            other = sound_under(grid, rules, (time.monotonic() + deadline) / 2)
            yield (finding := finding.with_problems(other))
    if finding.verdict == "none":
        givens, signs = tuple(mender.conflict()), tuple(mender.conflict_signs())
        yield (finding := replace(finding, conflict=givens, conflict_signs=signs))
    else:
        meant = answer if answer and is_solution(answer, grid, rules) else None
        add = tuple(mender.additions(finding.solutions, meant))
        grade = ENGINE.grade(grid.filled(add), rules)
        yield (finding := replace(finding, add=add, level_after_add=grade and grade.level))
    first = contradicted(grid, answer) if answer and is_valid(answer, grid, rules) else []
    suspects = sorted(mender.suspects(finding.conflict), key=lambda square: square not in first)
    among = finding.conflict_signs if finding.verdict == "none" else None
    signs = tuple(mender.suspect_signs(among))
    yield replace(finding, suspects=tuple(suspects), suspect_signs=signs)


def _about_claim(claim: Claim, level: Level) -> Iterator[Problem]:
    if level not in claim.levels:
        called: ReportText = phrases.level(claim.levels[0])
        if claim.levels != (claim.word,):
            ours = TextList([phrases.level(each) for each in claim.levels], "or")
            called = phrase("problem.meaning", word=claim.word, levels=ours)
        key = "problem.needs_search" if level == "search" else "problem.wrong_level"
        yield Problem("wrong-level", [phrase(key, claim=called, level=phrases.level(level))])


def _about_answer(
    grid: Grid, rules: Rules, entry: ReadPuzzle, decision: Decision
) -> Iterator[Problem]:
    told: list[ReportText] = []

    def tell(key: str, **values: ReportText | int) -> None:
        place = phrases.place(entry.place, entry.landmark)
        subject = phrase("answer.it") if told else phrase("answer.the", place=place)
        told.append(phrase(f"answer.{key}", answer=subject, **values))

    if (answer := entry.grid) is None:
        tell("unreadable")
        yield Problem("unreadable-answer", [*told, phrases.from_reader(entry.fault or "")])
        return
    if answer in decision.solutions or is_solution(answer, grid, rules):
        return
    if answer.size != grid.size:
        tell("size", size=answer.size, puzzle=grid.size)
        yield Problem("wrong-answer", told)
        return
    if clashes := contradicted(grid, answer):
        key = "valid_but" if is_valid(answer, grid, rules) else "contradicts"
        tell(key, count=len(clashes), squares=phrases.squares(clashes))
    if not answer.is_full:
        tell("incomplete", squares=phrases.squares(answer.empties()))
    if breach := next(breaches(grid.with_cells(answer.cells), rules), None):
        tell("breaks", how=phrases.broken(breach, rules, len(answer.text(breach.line))))
    marked = sorted([*clashes, *answer.empties()])
    if decision.verdict == "unique":
        if (wrong := differences(answer, decision.solutions[0])) != marked:
            many = phrase("squares", count=len(wrong))
            tell("differs", squares=phrases.squares(wrong) if len(wrong) <= 4 else many)
        marked = wrong
    elif breach:
        marked = sorted({*marked, *breach.squares})
    yield Problem("wrong-answer", told, tuple(marked))
