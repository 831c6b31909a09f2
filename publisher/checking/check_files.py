"""`check`: a finding for every puzzle in some files, in their order."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from publisher.batch.stream import all_cores
from publisher.checking.claims import Scale
from publisher.checking.examine import Criteria, examine, is_valid, unreadable
from publisher.checking.finding import Finding, Problem
from publisher.checking.folders import Pathlike, files_in
from publisher.checking.published import Published, published
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.solver import TIMEOUT, Decision, decide
from publisher.reading.files.source import STDIN, name_of
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import NO_OPTIONS, ReadOptions, Skipped

LOT = 64  # puzzles that a thread takes at a time
NEAR = 100  # puzzles on each side, among which a stray answer may belong


@dataclass(frozen=True)
class Checks:
    """The options of `check`. `rule3` and `odd`, unless None, overrule what a file states."""

    rule3: bool | None = None
    odd: str | None = None
    answers: Pathlike | None = None
    against: Sequence[Pathlike] = ()
    levels: str | None = None
    details: bool = False
    timeout: float = TIMEOUT
    jobs: int | None = None
    hints: ReadOptions = NO_OPTIONS

    def criteria(self) -> Criteria:
        if not self.timeout > 0:
            raise BitpressError(f"The timeout is {self.timeout}; give a number of seconds above 0.")
        return Criteria(Scale.parse(self.levels), self.timeout, self.details)


USUAL = Checks()


def check_files(
    paths: Iterable[Pathlike], checks: Checks = USUAL, asides: Counter[Skipped] | None = None
) -> Iterator[Finding]:
    """Folders are searched, and `-` is standard input. `asides` counts what is not judged."""
    asides = Counter() if asides is None else asides
    criteria, key = checks.criteria(), Path(checks.answers) if checks.answers else None
    files = [file for file in files_in(paths, asides) if not (key and _same(file, key))]
    if key and len(files) != 1:
        raise BitpressError("--answers goes with one other file, of puzzles. Check each in turn.")
    seen = {each.grid.canonical(): each for each in reversed(published(checks.against, files))}
    for path in files:
        name = "-" if path == STDIN else str(path)
        try:
            manuscript = read_manuscript(path, checks.hints, key)
        except BitpressError as error:
            yield unreadable(name, None, None, str(error))
            continue
        asides.update(manuscript.asides)
        for n, (entry, rules, known) in enumerate(_decided(manuscript.entries, checks)):
            finding = examine(name, entry, rules, criteria, known)
            if finding.problem("wrong-answer"):
                near = manuscript.entries[max(0, n - NEAR) : n + NEAR]
                finding = _with_owner_of_answer(finding, near)
            if entry.grid:
                this = Published(path, entry.place, entry.name, entry.grid, rules)
                if (first := seen.setdefault(entry.grid.canonical(), this)) is not this:
                    problem = _duplicate(entry.grid, path, first)
                    finding = replace(finding, problems=(*finding.problems, problem))
            yield finding


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _duplicate(grid: Grid, path: Path, first: Published) -> Problem:
    # `images` gives: itself, mirrored, turned, mirrored; then the same of the transposed grid.
    ways = ["", "mirrored", "turned", "mirrored", "mirrored", "turned", "mirrored", "turned"]
    images = [*first.grid.images(), *first.grid.swapped().images()]
    swapped, way = divmod(images.index(grid), len(ways))
    changes = [ways[way]] * bool(way) + ["with 0 and 1 swapped"] * swapped
    place = first.place if first.path == path else f"{name_of(first.path)}, {first.place}"
    how = f", {' and '.join(changes)}" if changes else ""
    return Problem("duplicate", f"It is the same as {_which(first, place)}{how}.")


def _with_owner_of_answer(finding: Finding, entries: list[ReadPuzzle]) -> Finding:
    """A wrong answer may be the right one to another puzzle."""
    answer = finding.answer
    if not (answer and is_valid(answer, answer, finding.rules)):
        return finding
    for entry in entries:
        grid = entry.grid
        if grid and grid.agrees_with(answer) and grid.givens():
            hint = f" It fits {_which(entry, entry.place)}: see whether the answers are swapped."
            told = (
                p._replace(text=p.text + hint * (p.code == "wrong-answer"))
                for p in finding.problems
            )
            return replace(finding, problems=tuple(told))
    return finding


def _which(entry: ReadPuzzle | Published, place: str) -> str:
    return f"{entry.name} at {place}" if entry.name else f"the puzzle at {place}"


def _decided(
    entries: list[ReadPuzzle], checks: Checks
) -> Iterator[tuple[ReadPuzzle, Rules, Decision | None]]:
    """Each entry with its rules and, where other threads have proved it, its verdict."""
    jobs = min(checks.jobs or all_cores(), len(entries) // LOT)
    if jobs <= 1:
        yield from ((entry, entry.rules(checks.rule3, checks.odd), None) for entry in entries)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    def prove(lot: list[ReadPuzzle]) -> list[tuple[ReadPuzzle, Rules, Decision | None]]:
        """Given no time, only the kernel works: the SAT solver would hold up the other threads."""
        ruled = [(entry, entry.rules(checks.rule3, checks.odd)) for entry in lot]
        tried = ((e, rules, e.grid and decide(e.grid, rules, 0)) for e, rules in ruled)
        return [(e, rules, d if d and d.verdict != "undecided" else None) for e, rules, d in tried]

    with ThreadPoolExecutor(jobs) as pool:
        ahead: deque[Future[list[tuple[ReadPuzzle, Rules, Decision | None]]]] = deque()
        for start in range(0, len(entries), LOT):
            ahead.append(pool.submit(prove, entries[start : start + LOT]))
            if len(ahead) > jobs:
                yield from ahead.popleft().result()
        for lot in ahead:
            yield from lot.result()
