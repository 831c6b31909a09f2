"""Making, solving and checking puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from publisher.api.calls import FileName, call, lazily, takes
from publisher.api.records import Finding, Solved, Step
from publisher.batch.draw import batch
from publisher.batch.stream import fresh_seed
from publisher.errors import warn
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.solver import decide
from publisher.settings.check import CheckSettings
from publisher.settings.generate import GenerateSettings
from publisher.settings.solve import Explaining, Solving

Signs = Iterable[Sequence[int | str]]


@takes(GenerateSettings)
def generate(
    size: int | str | Iterable[int | str] | None = None,
    level: str | Iterable[str] | None = None,
    count: int | None = None,
    **options: Any,
) -> Iterator[Puzzle]:
    """`count` puzzles for each size and level. A size is 10 or "10x14"."""
    options |= {"size": size, "level": level, "count": count}
    with call(GenerateSettings, options) as settings:
        seed = fresh_seed() if settings.seed is None else settings.seed
        puzzles = batch(
            settings.specs(),
            settings.count or 1,
            seed,
            settings.jobs,
            pick=settings.pick,
            effort=settings.effort,
        )
    return lazily(GenerateSettings, puzzles)


def from_id(id: str) -> Puzzle:
    """The puzzle that an id such as "10x10-hard-48213377" names."""
    return puzzle_from_id(id)


@takes(Solving)
def solve(rows: Iterable[str] | str, *, signs: Signs = (), **options: Any) -> Solved:
    """`rows` are written in 0, 1 and dots: a list, or one text with a line a row.

    Each of `signs` is (row, column, row, column, "=" or "x").
    """
    with call(Solving, options) as settings:
        grid = _grid(rows, signs)
        rules = settings.stated_rules.resolved(bool(grid.signs))
        verdict, solutions, level, score = decide(grid, rules, settings.timeout)
    return Solved(verdict, tuple(tuple(each.rows) for each in solutions), level, score)


@takes(Explaining)
def steps(rows: Iterable[str] | str, *, signs: Signs = (), **options: Any) -> list[Step]:
    """Each next step in turn, until the grid is full or logic stops."""
    from publisher.jobs.solve import step_records

    with call(Explaining, options) as settings:
        grid = _grid(rows, signs)
        records = step_records(grid, settings.stated_rules.resolved(bool(grid.signs)), settings)
        return list(map(Step._of, records))


@takes(CheckSettings)
def check(*files: FileName, **options: Any) -> Iterator[Finding]:
    """A finding for each puzzle in the files."""
    from publisher.checking.summary import UNREMARKABLE, Summary
    from publisher.checking.terminal import not_judged
    from publisher.jobs.check import findings_in

    def findings(settings: CheckSettings) -> Iterator[Finding]:
        summary = Summary()
        for finding in findings_in(settings, summary):
            if finding.status or not settings.problems_only:
                yield Finding._of(finding.record())
        passed = [
            (file, each) for file, each in summary.unjudged if each.kind.name not in UNREMARKABLE
        ]
        for line in not_judged(Summary(passed)):
            warn(line)

    with call(CheckSettings, options | {"files": files}) as settings:
        return lazily(CheckSettings, findings(settings))


def _grid(rows: Iterable[str] | str, signs: Signs) -> Grid:
    return Grid.from_rows(rows.split() if isinstance(rows, str) else rows, signs)
