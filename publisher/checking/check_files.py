"""`check`: a finding for every puzzle in some files, in their order."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from publisher.batch.stream import all_cores
from publisher.checking.claims import Scale
from publisher.checking.examine import Criteria, examine, is_valid, unreadable
from publisher.checking.finding import Diagnosis, Problem
from publisher.checking.folders import ReadFile, files_in, unforeseen
from publisher.checking.phrases import ForEditor, TextList, phrase, place
from publisher.checking.published import Published, published
from publisher.errors import BitpressError
from publisher.logic.grid import Grid, Square
from publisher.logic.rules import is_solution
from publisher.logic.solver import Decision, decide
from publisher.messages import Option
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import Skipped, Unjudged
from publisher.settings.check import CheckSettings

BATCH = 64  # puzzles that a thread takes at a time
NEAR = 100  # puzzles on each side, among which a stray answer may belong


def read_files(settings: CheckSettings) -> Iterator[ReadFile]:
    """Folders are searched, and `-` is standard input."""
    key, printed = settings.answers, list[Path]()
    files = [file for file in files_in(settings.files, printed) if not (key and _same(file, key))]
    if key and len(files) != 1:
        raise BitpressError(
            Option("answers"), " goes with one other file, of puzzles. Check each in turn."
        )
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
    for file in files:
        if file.error:
            yield unreadable(file.name, file.error)
        unjudged += [(file.name, each) for each in file.unjudged]
        try:
            yield from _findings(file, settings, criteria, seen)
        except Exception as error:  # even a fault of ours must not keep other files unchecked
            yield unreadable(file.name, f"{file.name}: {unforeseen(error)}")


def _findings(
    file: ReadFile, settings: CheckSettings, criteria: Criteria, seen: dict[str, Published]
) -> Iterator[Diagnosis]:
    """`seen` holds the first copy of each puzzle by its canonical form, and gains this file's."""
    path, entries = Path(file.name), file.entries
    for n, (entry, known) in enumerate(zip(entries, _proofs(entries, settings), strict=True)):
        finding = examine(file.name, entry, entry.rules(settings.stated_rules), criteria, known)
        if finding.problem("wrong-answer"):
            finding = _with_owner_of_answer(finding, entries[max(0, n - NEAR) : n + NEAR])
        if grid := entry.grid:
            this = Published(path, entry.place, entry.name, grid, finding.rules, entry.landmark)
            if (first := seen.setdefault(grid.canonical(), this)) is not this:
                finding = finding.with_problems(_duplicate(grid, path, first))
        yield finding


def judged_again(finding: Diagnosis, grid: Grid, settings: CheckSettings) -> Diagnosis:
    """The finding for a puzzle whose grid has been edited, or confirmed, by hand."""
    arrived = finding.arrived or finding
    if arrived.entry is None:  # typed in, and so not read from a file
        return _judged(arrived, grid, settings)
    if arrived.grid and arrived.picture and arrived.grid.size == grid.size:
        arrived = _judged(arrived, _settled(arrived.grid, arrived.picture.doubtful, grid), settings)
    if grid == arrived.grid:
        return arrived
    return replace(_judged(arrived, grid, settings), arrived=arrived)


def _settled(read: Grid, doubtful: Collection[Square], edited: Grid) -> Grid:
    """An edit to a square or sign in doubt corrects our reading, and not the author's puzzle."""
    signs = [sign for sign in read.signs if not set(sign.squares).issubset(doubtful)]
    signs += [sign for sign in edited.signs if set(sign.squares).issubset(doubtful)]
    return read.filled((*at, edited[at]) for at in doubtful).with_signs(signs)


def _judged(finding: Diagnosis, grid: Grid, settings: CheckSettings) -> Diagnosis:
    entry = finding.entry or ReadPuzzle(finding.place or "grid 1", None)
    entry = entry._replace(grid=grid, fault=None, picture=None, notes=())
    again = examine(finding.file, entry, entry.rules(settings.stated_rules), _criteria(settings))
    return again.with_problems(finding.problem("duplicate") if grid == finding.grid else None)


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
        if entry.grid and entry.grid.givens() and is_solution(answer, entry.grid, finding.rules):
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
    """Names another puzzle. `path` is given if it is in another file; the author sees no folder."""
    where = f"{name_of(path)}, {other.place}" if path else other.place
    shown = TextList([path.name if path else "", place(other.place, other.landmark)], "")
    named = phrase("named" if other.name else "unnamed", name=other.name or "", place=shown)
    return ForEditor(f"{other.name or 'the puzzle'} at {where}", named)


def _proofs(entries: list[ReadPuzzle], settings: CheckSettings) -> Iterator[Decision | None]:
    """Each entry's verdict, proved on several threads. None where `examine` must decide it."""
    jobs = min(settings.jobs or all_cores(), len(entries) // BATCH)
    if jobs <= 1:
        yield from (None for _ in entries)
        return
    from concurrent.futures import ThreadPoolExecutor

    def prove(start: int) -> list[Decision | None]:
        """A timeout of 0 keeps out the SAT solver, which would hold up the other threads."""
        batch = entries[start : start + BATCH]
        tried = (e.grid and decide(e.grid, e.rules(settings.stated_rules), 0) for e in batch)
        return [each if each and each.verdict != "undecided" else None for each in tried]

    with ThreadPoolExecutor(jobs) as pool:
        for proved in pool.map(prove, range(0, len(entries), BATCH)):
            yield from proved
