"""The puzzles of earlier publications, so that none of them is printed again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from publisher.checking.folders import Pathlike, files_in
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.solver import decide
from publisher.reading.manuscript import read_manuscript


@dataclass(frozen=True)
class Published:
    path: Path
    place: str
    name: str | None
    grid: Grid
    rules: Rules
    landmark: str | None = None

    @cached_property
    def solution(self) -> Grid | None:
        decision = decide(self.grid, self.rules)
        return decision.solutions[0] if decision.verdict == "unique" else None


def published(paths: Iterable[Pathlike], skip: Iterable[Path] = ()) -> list[Published]:
    """Every puzzle in some files and folders. Within a folder, the files in `skip` are left out."""
    named, left_out = list(map(Path, paths)), {path.resolve() for path in skip}
    found: list[Published] = []
    for path in files_in(named):
        if path in named:
            found += _published_in(path)
        elif path.resolve() not in left_out:
            try:
                found += _published_in(path)
            except BitpressError as error:  # an archive may hold other files too
                warn(f"Not compared: {error}")
    return found


def _published_in(path: Path) -> Iterator[Published]:
    for entry in read_manuscript(path).entries:
        if entry.picture and entry.picture.doubtful:
            warn(
                f"{path}, {entry.place}: Some squares of the picture are in doubt, so a repeat of "
                f"it may be missed. To see them, run: bitpress check {path}"
            )
        if entry.grid:
            yield Published(
                path, entry.place, entry.name, entry.grid, entry.rules(), entry.landmark
            )
        else:
            warn(f"Not compared: {path}, {entry.place}: {entry.fault}")
