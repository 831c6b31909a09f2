"""`check`: a finding for every puzzle in some files, in their order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from publisher.batch.stream import all_cores
from publisher.checking.claims import Scale
from publisher.checking.examine import Criteria, examine, is_valid, unreadable
from publisher.checking.finding import Finding, Problem
from publisher.checking.folders import files_in
from publisher.checking.phrases import Listing, Phrase, phrase
from publisher.checking.published import Published, published
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.solver import Decision, decide
from publisher.reading.files.source import name_of
from publisher.reading.manuscript import ReadPuzzle, read_manuscript
from publisher.reading.pieces import Skipped
from publisher.settings.check import CheckSettings

BATCH = 64  # puzzles that a thread takes at a time
NEAR = 100  # puzzles on each side, among which a stray answer may belong


def check_files(settings: CheckSettings, skipped: Counter[Skipped]) -> Iterator[Finding]:
    """Folders are searched, and `-` is standard input. `skipped` counts what is not judged."""
    details = settings.details or bool(settings.report)
    criteria, key = (
        Criteria(Scale.parse(settings.levels), settings.timeout, details),
        settings.answers,
    )
    files = [file for file in files_in(settings.files, skipped) if not (key and _same(file, key))]
    if key and len(files) != 1:
        raise BitpressError("--answers goes with one other file, of puzzles. Check each in turn.")
    seen = {each.grid.canonical(): each for each in reversed(published(settings.against, files))}
    for path in files:
        try:
            manuscript = read_manuscript(path, settings.reading, key)
        except BitpressError as error:
            yield unreadable(str(path), None, None, str(error))
            continue
        skipped.update(manuscript.asides)
        entries = manuscript.entries
        for n, (entry, known) in enumerate(zip(entries, _proofs(entries, settings), strict=True)):
            finding = examine(str(path), entry, entry.rules(settings.stated_rules), criteria, known)
            if finding.problem("wrong-answer"):
                finding = _with_owner_of_answer(finding, entries[max(0, n - NEAR) : n + NEAR])
            if entry.grid:
                this = Published(path, entry.place, entry.name, entry.grid, finding.rules)
                if (first := seen.setdefault(entry.grid.canonical(), this)) is not this:
                    finding = finding.with_problems(_duplicate(entry.grid, path, first))
            yield finding


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _duplicate(grid: Grid, path: Path, first: Published) -> Problem:
    # `images` gives: itself, mirrored, turned, mirrored; then the same of the transposed grid.
    ways = ["", "mirrored", "turned", "mirrored", "mirrored", "turned", "mirrored", "turned"]
    images = [*first.grid.images(), *first.grid.swapped().images()]
    swapped, way = divmod(images.index(grid), len(ways))
    how = [phrase(f"problem.{key}") for key in (ways[way], "swapped" if swapped else "") if key]
    place = first.place if first.path == path else f"{name_of(first.path)}, {first.place}"
    key = "problem.disguised" if how else "problem.duplicate"
    return Problem("duplicate", [phrase(key, which=_which(first.name, place), how=Listing(how))])


def _with_owner_of_answer(finding: Finding, entries: list[ReadPuzzle]) -> Finding:
    """A wrong answer may be the right one to another puzzle."""
    answer, (wrong, *others) = finding.answer, finding.problems
    for entry in entries if answer and is_valid(answer, answer, finding.rules) else ():
        if answer and entry.grid and entry.grid.agrees_with(answer) and entry.grid.givens():
            fits = phrase("answer.fits", which=_which(entry.name, entry.place))
            wrong = wrong._replace(sentences=[*wrong.sentences, fits])
            return replace(finding, problems=(wrong, *others))
    return finding


def _which(name: str | None, place: str) -> Phrase:
    return phrase("named", name=name, place=place) if name else phrase("unnamed", place=place)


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
