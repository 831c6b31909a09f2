"""`check`: a finding for every puzzle in some files, in their order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from publisher.batch.stream import all_cores
from publisher.checking.claims import Scale
from publisher.checking.examine import Criteria, examine, is_valid, unreadable
from publisher.checking.finding import Diagnosis, Problem
from publisher.checking.folders import files_in
from publisher.checking.phrases import ForEditor, TextList, phrase, place
from publisher.checking.published import Published, published
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.solver import Decision, decide
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import Manuscript, ReadPuzzle, manuscript_from, read_manuscript
from publisher.reading.pieces import Skipped, Unjudged
from publisher.settings.check import CheckSettings

BATCH = 64  # puzzles that a thread takes at a time
NEAR = 100  # puzzles on each side, among which a stray answer may belong


class ReadFile(NamedTuple):
    """What a file holds, or the `error` that keeps it from being read."""

    name: str
    entries: list[ReadPuzzle]
    unjudged: list[Unjudged]
    error: str | None = None

    @classmethod
    def of(cls, name: str, read: Callable[[], Manuscript]) -> "ReadFile":
        try:
            manuscript = read()
        except BitpressError as error:
            return cls(name, [], [], str(error))
        return cls(name, manuscript.entries, manuscript.unjudged)

    @classmethod
    def from_bytes(
        cls, data: bytes, name: str, settings: CheckSettings, key: tuple[bytes, str] | None = None
    ) -> "ReadFile":
        return cls.of(name, partial(manuscript_from, data, name, settings.reading, key))


def read_files(settings: CheckSettings) -> Iterator[ReadFile]:
    """Folders are searched, and `-` is standard input."""
    key, printed = settings.answers, list[Path]()
    files = [file for file in files_in(settings.files, printed) if not (key and _same(file, key))]
    if key and len(files) != 1:
        raise BitpressError("--answers goes with one other file, of puzzles. Check each in turn.")
    for path in files:
        yield ReadFile.of(str(path), partial(read_manuscript, path, settings.reading, key))
    yield from (ReadFile(str(path), [], [Unjudged(Skipped.PRINTED, "")]) for path in printed)


def check_files(
    files: Iterable[ReadFile], settings: CheckSettings, unjudged: list[tuple[str, Unjudged]]
) -> Iterator[Diagnosis]:
    """What is not judged is added to `unjudged`."""
    criteria = _criteria(settings)
    earlier = published(settings.against, files_in(settings.files)) if settings.against else []
    seen = {each.grid.canonical(): each for each in reversed(earlier)}
    for name, entries, skipped, error in files:
        if error:
            yield unreadable(name, error)
        unjudged += [(name, each) for each in skipped]
        path = Path(name)
        for n, (entry, known) in enumerate(zip(entries, _proofs(entries, settings), strict=True)):
            finding = examine(name, entry, entry.rules(settings.stated_rules), criteria, known)
            if finding.problem("wrong-answer"):
                finding = _with_owner_of_answer(finding, entries[max(0, n - NEAR) : n + NEAR])
            if grid := entry.grid:
                this = Published(path, entry.place, entry.name, grid, finding.rules, entry.landmark)
                if (first := seen.setdefault(grid.canonical(), this)) is not this:
                    finding = finding.with_problems(_duplicate(grid, path, first))
            yield finding


def judged_again(finding: Diagnosis, grid: Grid, settings: CheckSettings) -> Diagnosis:
    """The finding for a puzzle whose grid has been edited, or confirmed, by hand."""
    entry = finding.entry or ReadPuzzle(finding.place or "grid 1", None)
    entry = entry._replace(grid=grid, fault=None, picture=None, notes=())
    again = examine(finding.file, entry, entry.rules(settings.stated_rules), _criteria(settings))
    repeat = finding.problem("duplicate") if grid == finding.grid else None
    return replace(again.with_problems(repeat), original=finding.as_read)


def _criteria(settings: CheckSettings) -> Criteria:
    details = settings.details or bool(settings.report)
    return Criteria(Scale.parse(settings.levels), settings.timeout, details)


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _duplicate(grid: Grid, path: Path, first: Published) -> Problem:
    # `images` gives: itself, mirrored, turned, mirrored; then the same of the transposed grid.
    ways = ["", "mirrored", "turned", "mirrored", "mirrored", "turned", "mirrored", "turned"]
    images = [*first.grid.images(), *first.grid.swapped().images()]
    swapped, way = divmod(images.index(grid), len(ways))
    how = [phrase(f"problem.{key}") for key in (ways[way], "swapped" if swapped else "") if key]
    which = _which(first, None if first.path == path else first.path)
    key = "problem.disguised" if how else "problem.duplicate"
    return Problem("duplicate", [phrase(key, which=which, how=TextList(how))])


def _with_owner_of_answer(finding: Diagnosis, entries: list[ReadPuzzle]) -> Diagnosis:
    """A wrong answer may be the right one to another puzzle."""
    answer = finding.answer
    if not (answer and is_valid(answer, answer, finding.rules)):
        return finding
    for entry in entries:
        if entry.grid and entry.grid.agrees_with(answer) and entry.grid.givens():
            fits = phrase("answer.fits", which=_which(entry))
            told = (
                each._replace(sentences=[*each.sentences, fits])
                if each.code == "wrong-answer"
                else each
                for each in finding.problems
            )
            return replace(finding, problems=tuple(told))
    return finding


def _which(other: ReadPuzzle | Published, path: Path | None = None) -> ForEditor:
    """`path` is its file, if that is another one. The author is not told its folder."""
    where = f"{name_of(path)}, {other.place}" if path else other.place
    shown = TextList([path.name if path else "", place(other.place, other.landmark)], "")
    named = phrase("named" if other.name else "unnamed", name=other.name or "", place=shown)
    return ForEditor(f"{other.name or 'the puzzle'} at {where}", named)


def _proofs(entries: list[ReadPuzzle], settings: CheckSettings) -> Iterator[Decision | None]:
    """For each entry its verdict, where other threads have proved it."""
    jobs = min(settings.jobs or all_cores(), len(entries) // BATCH)
    if jobs <= 1:
        yield from (None for _ in entries)
        return
    from concurrent.futures import ThreadPoolExecutor

    def prove(start: int) -> list[Decision | None]:
        """Given no time, only the kernel works: the SAT solver would hold up the other threads."""
        batch = entries[start : start + BATCH]
        tried = (e.grid and decide(e.grid, e.rules(settings.stated_rules), 0) for e in batch)
        return [each if each and each.verdict != "undecided" else None for each in tried]

    with ThreadPoolExecutor(jobs) as pool:
        for proved in pool.map(prove, range(0, len(entries), BATCH)):
            yield from proved
