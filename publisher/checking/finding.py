"""What `check` finds out about one puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from publisher.checking.claims import Claim
from publisher.checking.phrases import ReportText, advice, editor, place
from publisher.logic.blemishes import Blemish
from publisher.logic.grid import Fill, Grid, Sign, Square
from publisher.logic.levels import LOGIC_ALONE, Level, TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.repairs import SolutionCount
from publisher.logic.rules import Rules
from publisher.logic.solver import Decision, as_puzzle
from publisher.messages import Message
from publisher.reading.manuscript import ReadPuzzle
from publisher.reading.pictures.found import PictureGrid

Outcome = Literal["unique", "multiple", "none", "undecided", "unreadable"]
Code = Literal[
    "unreadable",
    "unreadable-answer",
    "impossible-shape",
    "broken-rule",
    "other-rules",
    "wrong-answer",
    "wrong-level",
    "duplicate",
    "out-of-time",
    "full-grid",
    "doubtful",
]

WELL, FAULTY, UNUSABLE = 0, 1, 2  # exit statuses


class Problem(NamedTuple):
    """`squares` are those that it is about, if any."""

    code: Code
    sentences: Sequence[ReportText]
    squares: tuple[Square, ...] = ()

    @property
    def text(self) -> Message:
        return editor().sentences(self.sentences)


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A file that cannot be read at all gives one finding, with no `place`.

    `solutions` holds the one, or two of several. A repair is None where it does not apply, was
    not asked for, or ran out of time. `stuck` is the grid where logic stops. `entry` is all
    that was read. If the grid has been edited since, `arrived` is the finding from before that.
    """

    file: str
    place: str | None
    verdict: Outcome
    name: str | None = None
    grid: Grid | None = None
    rules: Rules = Rules()
    entry: ReadPuzzle | None = None
    answer: Grid | None = None
    solutions: tuple[Grid, ...] = ()
    level: Level | None = None
    score: int | None = None
    problems: tuple[Problem, ...] = ()
    claim: Claim | None = None
    count: SolutionCount | None = None
    add: tuple[Fill, ...] | None = None
    level_after_add: Level | None = None
    conflict: tuple[Square, ...] | None = None
    suspects: tuple[Square, ...] | None = None
    spare: tuple[Square, ...] | None = None
    steps: Mapping[TechniqueName, int] | None = None
    stuck: Grid | None = None
    conflict_signs: tuple[Sign, ...] = ()
    suspect_signs: tuple[Sign, ...] = ()
    blemishes: tuple[Blemish, ...] = ()
    arrived: "Diagnosis | None" = None

    @property
    def as_read(self) -> Grid | None:
        return (self.arrived or self).grid

    @property
    def author(self) -> str | None:
        return self.entry.author if self.entry else None

    @property
    def decision(self) -> Decision | None:
        """For a grid with exactly one solution."""
        if self.verdict != "unique":
            return None
        return Decision("unique", self.solutions, self.level, self.score)

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle to print, if it has one solution and was read with no doubt."""
        if not (self.grid and self.decision) or self.problem("full-grid", "doubtful"):
            return None
        return replace(as_puzzle(self.grid, self.rules, self.decision), author=self.author)

    @property
    def note(self) -> str | None:
        """A note on how the grid was read, or else one that says that it is full."""
        full = self.problem("full-grid")
        return (self.entry and self.entry.note) or (full.text if full else None)

    @property
    def picture(self) -> PictureGrid | None:
        return self.entry.picture if self.entry else None

    @property
    def answer_picture(self) -> PictureGrid | None:
        return self.entry.answer.picture if self.entry and self.entry.answer else None

    @property
    def landmark(self) -> ReportText:
        """Its place, in a form that the author can find."""
        return (
            place(self.place, self.entry.landmark, self.name) if self.place and self.entry else ""
        )

    @property
    def status(self) -> int:
        if not self.problems:
            return WELL if self.verdict == "unique" else FAULTY
        return UNUSABLE if self.problem("unreadable", "unreadable-answer") else FAULTY

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}" if self.place else self.file

    def problem(self, *codes: Code) -> Problem | None:
        return next((problem for problem in self.problems if problem.code in codes), None)

    def with_problems(self, *problems: Problem | None) -> "Diagnosis":
        return replace(self, problems=(*self.problems, *filter(None, problems)))

    def record(self) -> dict[str, Any]:
        """The finding as `check --format jsonl` writes it."""
        record: dict[str, Any] = {
            "file": self.file,
            "place": self.place,
            "name": self.name,
            **({"author": self.author} if self.author else {}),
            **(self.grid.record() if self.grid else {"rows": None}),
            **self.rules.record(),
            "verdict": self.verdict,
        }
        if self.verdict == "unique":
            record["level"], record["score"] = self.level, self.score
            record["logic_alone"] = self.level in LOGIC_ALONE
            record["solution"] = self.solutions[0].rows
            if self.stuck:
                record["stuck"] = self.stuck.rows
            if self.steps is not None:
                record["steps"], record["spare"] = dict(self.steps), _listed(self.spare)
                record["blemishes"] = [
                    {"code": each.kind, "text": editor().say(advice(each))}
                    for each in self.blemishes
                ]
        elif self.verdict == "multiple":
            record["solutions"] = [solution.rows for solution in self.solutions]
            record["count"], record["count_is_exact"] = self.count or (2, False)
            record["add"], record["level_after_add"] = _listed(self.add), self.level_after_add
            record["suspects"] = _listed(self.suspects)
        elif self.verdict == "none":
            record["conflict"], record["suspects"] = _listed(self.conflict), _listed(self.suspects)
        if self.grid and self.grid.signs and self.verdict in ("multiple", "none"):
            record["suspect_signs"] = _listed(self.suspect_signs)
            if self.verdict == "none":
                record["conflict_signs"] = _listed(self.conflict_signs)
        if self.picture:
            record["from_picture"], record["doubtful"] = True, _listed(self.picture.doubtful)
        if self.answer_picture:
            record["answer_doubtful"] = _listed(self.answer_picture.doubtful)
        if self.note:
            record["note"] = self.note
        record["problems"] = [{"code": each.code, "text": each.text} for each in self.problems]
        return record


def _listed(items: Sequence[Square | Fill | Sign] | None) -> list[list[Any]] | None:
    return None if items is None else [list(item) for item in items]
