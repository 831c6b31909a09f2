"""A finding as sentences and marked grids, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from publisher.checking import phrases
from publisher.checking.examine import contradicted, is_valid
from publisher.checking.finding import WELL, Finding
from publisher.checking.phrases import counted
from publisher.logic.grid import EMPTY, OTHER, Grid, Square
from publisher.logic.levels import LOGIC_ALONE
from publisher.logic.repairs import differences
from publisher.reading.pieces import Skipped

Mark = Literal["suspect", "conflict", "add", "differs", "wrong", "clash", "spare"]

ANOTHER = "Another"
LEGEND: dict[Mark, str] = {
    "suspect": "may be a typing error",
    "conflict": "part of the conflict",
    "add": "a given to add",
    "differs": "the solutions differ",
    "wrong": "wrong",
    "clash": "does not fit the puzzle",
    "spare": "a spare given",
}
_TITLES = {
    "wrong-answer": "wrong answer",
    "unreadable-answer": "unreadable answer",
    "wrong-level": "wrong level",
    "duplicate": "duplicate",
    "out-of-time": "out of time",
}


class Figure(NamedTuple):
    """Squares of `grid` that are empty in `givens` are not givens."""

    title: str
    grid: Grid
    givens: Grid
    marks: Mapping[Square, Mark]


def headline(finding: Finding) -> str:
    """The verdict in a few words."""
    if finding.verdict == "unique":
        titles = [_TITLES[problem.code] for problem in finding.problems]
        return ", ".join(titles) or "sound"
    if finding.count:
        return "at least " * (not finding.count.is_exact) + f"{finding.count.number:,} solutions"
    names = {"multiple": "several solutions", "none": "no solution", "unreadable": "cannot be read"}
    return names.get(finding.verdict, finding.verdict)


def facts(finding: Finding) -> list[str]:
    if (grid := finding.grid) is None:
        return []
    givens = counted(len(grid.cells) - grid.cells.count(EMPTY), "given")
    told = [grid.size, givens, *phrases.unusual(finding.rules)]
    if finding.level:
        how = "logic alone" if finding.level in LOGIC_ALONE else "needs what-if"
        told += ["unique", finding.level, f"score {finding.score}"]
        told.append("needs trial and error" if finding.level == "search" else how)
    return told


def _settled_slips(finding: Finding) -> list[Square]:
    """The suspects that the author's own valid answer contradicts."""
    grid, answer = finding.grid, finding.answer
    if not (finding.suspects and grid and answer and is_valid(answer, grid, finding.rules)):
        return []
    return [at for at in contradicted(grid, answer) if at in finding.suspects]


def remarks(finding: Finding) -> Iterator[str]:
    """What is wrong and how to mend it, the likeliest cause first."""
    grid, first = finding.grid, _settled_slips(finding)
    if finding.note:
        yield finding.note
    for at in first:
        assert grid
        yield (
            f"The {grid[at]} in {phrases.square(at)} is most likely a typing error: the answer "
            f"has a {OTHER[grid[at]]} there, and with that the puzzle has exactly one solution."
        )
    yield from (problem.text for problem in finding.problems if problem.code != "out-of-time")
    if grid is None:
        return
    if finding.add:
        fills = [f"a {symbol} in {phrases.square((r, c))}" for r, c, symbol in finding.add]
        level = finding.level_after_add
        result = "then needs trial and error" if level == "search" else f"is then {level}"
        lead = "If the givens are right after all" if first else "To leave one solution"
        yield f"{lead}, add {phrases.listed(fills)}. The puzzle {result}."
    if finding.conflict:
        which = f": {phrases.squares(finding.conflict)}" * (len(finding.conflict) <= 4)
        yield f"The {len(finding.conflict)} marked givens cannot hold together{which}."
    if others := [at for at in finding.suspects or () if at not in first]:
        changes = [f"{phrases.square(at)} to a {OTHER[grid[at]]}" for at in others]
        lead = (
            "Or a given may be mistyped" if finding.add or first else "A given is likely mistyped"
        )
        yield f"{lead}. One solution is left if you change {phrases.listed(changes, 'or')}."
    elif finding.suspects == () and finding.conflict:
        yield "Changing one given is not enough to leave exactly one solution."
    yield from _details(finding)
    yield from (problem.text for problem in finding.problems if problem.code == "out-of-time")


def _details(finding: Finding) -> Iterator[str]:
    if finding.stuck:
        left = counted(finding.stuck.cells.count(EMPTY), "square")
        yield f"Logic stops with {left} still empty; from there it takes trial and error."
    told = []
    if finding.steps:
        taken = [f"{number} {kind}" for kind, number in finding.steps.items() if number]
        told.append(f"Steps: {', '.join(taken) or 'none'}.")
    if finding.spare:
        told.append(f"Spare givens, each on its own: {phrases.squares(finding.spare)}.")
    elif finding.spare == ():
        told.append("No given is spare.")
    if told:
        yield " ".join(told)


def figures(finding: Finding) -> list[Figure]:
    """The grid as it was read comes first."""
    if (grid := finding.grid) is None:
        return []
    marks: dict[Square, Mark] = dict.fromkeys(finding.spare or (), "spare")
    marks |= dict.fromkeys(finding.conflict or (), "conflict")
    marks |= dict.fromkeys(finding.suspects or (), "suspect")
    found = [Figure("As read", grid, grid, marks)]
    if finding.add and not _settled_slips(finding):
        added: dict[Square, Mark] = {fill[:2]: "add" for fill in finding.add}
        found.append(Figure("With the addition", grid.filled(finding.add), grid, added))
    if finding.stuck:
        found.append(Figure("Where logic stops", finding.stuck, grid, {}))
    if finding.answer and (wrong := finding.problem("wrong-answer")):
        givens = grid if finding.answer.size == grid.size else finding.answer
        mark: Mark = "clash" if is_valid(finding.answer, grid, finding.rules) else "wrong"
        marks = dict.fromkeys(wrong.squares, mark)
        found.append(Figure("The answer given", finding.answer, givens, marks))
    if finding.verdict == "multiple":
        apart: dict[Square, Mark] = dict.fromkeys(differences(*finding.solutions), "differs")
        titles = ("One solution", ANOTHER)
        found += [Figure(t, s, grid, apart) for t, s in zip(titles, finding.solutions, strict=True)]
    elif finding.solutions:
        found.append(Figure("Solution", finding.solutions[0], grid, {}))
    return found


def in_rows(shown: list[Figure], most: int) -> list[list[Figure]]:
    """At most so many side by side. Two solutions stay together if they can."""
    if 1 < most < len(shown) and shown[-1].title == ANOTHER:
        return [*in_rows(shown[:-2], most), shown[-2:]]
    return [shown[start : start + most] for start in range(0, len(shown), most)]


def marks_in(shown: list[Figure]) -> list[Mark]:
    return [mark for mark in LEGEND if any(mark in figure.marks.values() for figure in shown)]


@dataclass
class Tally:
    """The summary of a run."""

    kinds: Counter[str] = field(default_factory=Counter)
    asides: Counter[Skipped] = field(default_factory=Counter)
    files_refused: int = 0
    status: int = WELL

    def add(self, finding: Finding) -> None:
        self.status = max(self.status, status := finding.status)
        if finding.place is None:
            self.files_refused += 1
        else:
            self.kinds["sound" if status == WELL else finding.verdict] += 1

    def sentences(self) -> list[str]:
        words = {
            "sound": "sound",
            "unique": "unique but with a problem",
            "multiple": "with several solutions",
            "none": "with no solution",
            "undecided": "undecided",
            "unreadable": "unreadable",
        }
        parts = [f"{self.kinds[kind]:,} {text}" for kind, text in words.items() if self.kinds[kind]]
        told = [f"{counted(self.kinds.total(), 'puzzle')}: {', '.join(parts)}."] * bool(parts)
        if self.files_refused:
            told.append(f"{counted(self.files_refused, 'file')} could not be read.")
        if self.asides:
            asides = [counted(number, *aside.value) for aside, number in self.asides.items()]
            told.append(f"Not judged: {'; '.join(asides)}.")
        return told
