"""`check`: a finding for every puzzle in some files, in their order."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from publisher.batch.stream import all_cores
from publisher.checking.claims import Scale
from publisher.checking.examine import Criteria, examine, is_valid, unreadable
from publisher.checking.finding import Finding, Problem
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.solver import TIMEOUT, Decision, decide
from publisher.reading.files.json_shapes import lists_only_answers
from publisher.reading.files.source import STDIN, name_of, read_bytes
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import NO_OPTIONS, ReadOptions, Skipped

LOT = 64  # puzzles that a thread takes at a time
NEAR = 100  # puzzles on each side, among which a stray answer may belong
MANIFEST = ".manifest.json"

Pathlike = str | os.PathLike[str]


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
    seen = _published(checks, files)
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
                first = seen.setdefault(entry.grid.canonical(), (path, entry))
                if first[1] is not entry:
                    problem = _duplicate(entry.grid, path, *first)
                    finding = replace(finding, problems=(*finding.problems, problem))
            yield finding


def files_in(paths: Iterable[Pathlike], asides: Counter[Skipped]) -> Iterator[Path]:
    """In a folder, hidden files and the lock files of office programs are no manuscripts."""
    for path in map(Path, paths):
        if path == STDIN or not path.is_dir():
            yield path
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file()
            and file.name not in ("Thumbs.db", "desktop.ini")
            and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        if not inside:
            raise BitpressError(f"The folder {path} holds no files. Check its name.")
        # A PDF, its manifest and that of its answers would be duplicates of one another.
        printed = [f for f in inside if f.suffix == ".pdf" and f.with_suffix(MANIFEST).is_file()]
        keys = [
            f for f in inside if f.name.endswith(MANIFEST) and lists_only_answers(read_bytes(f))
        ]
        others = sorted(set(inside) - {*printed, *keys})
        asides.update([Skipped.PRINTED] * len(printed))
        yield from others or keys


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _published(checks: Checks, files: list[Path]) -> dict[str, tuple[Path, ReadPuzzle]]:
    """The earlier publications. An archive may hold other files, and the new ones too."""
    seen: dict[str, tuple[Path, ReadPuzzle]] = {}
    named, new = set(map(Path, checks.against)), {file.resolve() for file in files}
    for path in files_in(checks.against, Counter()):
        if path not in named and path.resolve() in new:
            continue
        try:
            entries = read_manuscript(path).entries
        except BitpressError as error:
            if path in named:
                raise
            warn(f"Not compared: {error}")
            continue
        for entry in entries:
            if entry.grid:
                seen.setdefault(entry.grid.canonical(), (path, entry))
            else:
                warn(f"Not compared: {path}, {entry.place}: {entry.fault}")
    return seen


def _duplicate(grid: Grid, path: Path, first_path: Path, first: ReadPuzzle) -> Problem:
    assert first.grid
    # `images` gives: itself, mirrored, turned, mirrored; then the same of the transposed grid.
    ways = ["", "mirrored", "turned", "mirrored", "mirrored", "turned", "mirrored", "turned"]
    images = [*first.grid.images(), *first.grid.swapped().images()]
    swapped, way = divmod(images.index(grid), len(ways))
    changes = [ways[way]] * bool(way) + ["with 0 and 1 swapped"] * swapped
    place = first.place if first_path == path else f"{name_of(first_path)}, {first.place}"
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


def _which(entry: ReadPuzzle, place: str) -> str:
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
