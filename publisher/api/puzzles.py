"""Making, solving and checking puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from publisher.api.records import Finding, Solved, Step
from publisher.batch.draw import batch, specs_for
from publisher.batch.stream import fresh_seed
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.rules import Odd, Rules
from publisher.logic.solver import TIMEOUT, decide
from publisher.logic.spec import Symmetry

File = str | PathLike[str]


def generate(
    size: int | str | Iterable[int | str] = 10,
    level: str | Iterable[str] = "medium",
    count: int = 1,
    *,
    seed: int | None = None,
    rule3: bool = True,
    odd: Odd = "extra-one",
    min_givens: int = 0,
    symmetry: Symmetry = "none",
    jobs: int | None = None,
) -> Iterator[Puzzle]:
    """`count` puzzles for each size and level. A size is 10 or "10x14"."""
    sizes = str(size).split(",") if isinstance(size, int | str) else size
    levels = level.split(",") if isinstance(level, str) else level
    specs = specs_for(sizes, levels, Rules(rule3, odd), min_givens, symmetry)
    return batch(specs, count, fresh_seed() if seed is None else seed, jobs)


def from_id(id: str) -> Puzzle:
    """The puzzle that an id such as "10x10-hard-48213377" names."""
    return puzzle_from_id(id)


def solve(
    rows: Iterable[str] | str,
    *,
    rule3: bool = True,
    odd: Odd = "extra-one",
    timeout: float = TIMEOUT,
) -> Solved:
    """`rows` are written in 0, 1 and dots: a list, or one text with a line a row."""
    verdict, solutions, level, score = decide(_grid(rows), Rules(rule3, odd), timeout)
    return Solved(verdict, tuple(tuple(each.rows) for each in solutions), level, score)


def steps(
    rows: Iterable[str] | str, *, rule3: bool = True, odd: Odd = "extra-one", lang: str = "en"
) -> list[Step]:
    """Each next step in turn, until the grid is full or logic stops."""
    from publisher.jobs.solve import step_records

    return list(map(Step._of, step_records(_grid(rows), Rules(rule3, odd), lang, "digits")))


def check(
    *files: File,
    rule3: bool | None = None,
    odd: Odd | None = None,
    answers: File | None = None,
    against: Sequence[File] = (),
    levels: str | None = None,
    details: bool = False,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
) -> Iterator[Finding]:
    """A finding for each puzzle in the files. The options are those of `bitpress check`."""
    from publisher.checking.check_files import Checks, check_files

    checks = Checks(rule3, odd, answers, against, levels, details, timeout, jobs)
    return (Finding._of(finding.record()) for finding in check_files(files, checks))


def _grid(rows: Iterable[str] | str) -> Grid:
    return Grid.from_rows(rows.split() if isinstance(rows, str) else rows)
