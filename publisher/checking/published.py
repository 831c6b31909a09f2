"""The puzzles of earlier publications, so that none of them is printed again."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from publisher.batch.ledger import issues_in
from publisher.checking.folders import MANIFEST, Pathlike, ReadFile, files_if_any
from publisher.checking.own_files import is_report
from publisher.checking.phrases import run_check
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.solver import decide
from publisher.messages import Message
from publisher.reading.files.source import read_bytes
from publisher.reading.manuscript import Manuscript, manuscript_from, read_manuscript

IsOwn = Callable[[Path, dict[str, Any]], bool]  # asked of a manifest's path and contents

_RECORDS = (MANIFEST, ".jsonl", ".sqlite")
# What lies beside NAME.manifest.json, if the manifest does not list its files.
_COMPANIONS = (".pdf", ".key.pdf", ".cover.pdf", ".slides.pdf", ".sample.pdf", ".front.jpg")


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


def published(
    paths: Iterable[Pathlike], skip: Iterable[Path] = (), is_own: IsOwn | None = None
) -> list[Published]:
    """Every puzzle in some files and folders.

    Within a folder, the files in `skip` are left out, and so is each set of files whose manifest
    `is_own` accepts. A record that cannot be read is an error, since its puzzles could be repeated.
    """
    named, left_out = list(map(Path, paths)), {path.resolve() for path in skip}
    files = list(files_if_any(named))
    files += [hidden for path in named for hidden in sorted(path.rglob(MANIFEST))]  # of pictures
    for path in files:
        if path.name.endswith(MANIFEST) and (manifest := _manifest(path)):
            left_out |= {file.resolve() for file in _set_of(path, manifest)}
            if is_own and is_own(path, manifest):
                left_out.add(path.resolve())
    found: list[Published] = []
    for path in files:
        if path in named or not (path.resolve() in left_out or _holds_no_publication(path)):
            found += _published_in(path, is_named=path in named)
    return found


def _manifest(path: Path) -> dict[str, Any]:
    """Empty if it is damaged. That is reported when its puzzles are read."""
    with suppress(BitpressError, ValueError, RecursionError):
        if isinstance(manifest := json.loads(read_bytes(path)), dict):
            return manifest
    return {}


def _set_of(path: Path, manifest: Mapping[str, Any]) -> list[Path]:
    """The files that were made with a manifest, and so hold no other puzzles than it lists."""
    name = path.name.removesuffix(MANIFEST).removesuffix(str(manifest.get("part", "")))
    endings = manifest["files"] if isinstance(manifest.get("files"), dict) else _COMPANIONS
    return [path.parent / (name + ending) for ending in endings]


def _holds_no_publication(path: Path) -> bool:
    """A recipe, a cover without its manifest, or a report or letter of ours."""
    if path.name.endswith((".toml", ".cover.pdf", ".front.jpg")):
        return True
    with suppress(BitpressError):
        return path.suffix in (".pdf", ".html", ".htm") and is_report(read_bytes(path))
    return False


def _published_in(path: Path, is_named: bool) -> Iterator[Published]:
    is_record = path.name.lower().endswith(_RECORDS)

    def unreadable(why: Message) -> None:
        if is_record:
            cure = " Its puzzles could be repeated. Put back a good copy, or move the file away."
            raise BitpressError(why, cure, field="against")
        warn("Not compared: ", why)  # an archive may hold other files too

    file = ReadFile.of(str(path), partial(_read, path))
    if file.error and is_named and not (is_record and path.exists()):
        raise BitpressError(file.error, field="against")
    if file.error and not _is_empty_ledger(path):
        unreadable(file.error)
    for entry in file.entries:
        if entry.picture and entry.picture.doubtful:
            warn(
                f"{path}, {entry.place}: Some squares of the picture are in doubt, so a repeat of "
                "it may be missed.",
                run_check("To see them", path),
            )
        if entry.grid:
            yield Published(
                path, entry.place, entry.name, entry.grid, entry.rules(), entry.landmark
            )
        else:
            unreadable(Message(f"{path}, {entry.place}: ", entry.fault))


def _read(path: Path) -> Manuscript:
    if path.name.endswith(MANIFEST):
        return _from_manifest(read_bytes(path), str(path))
    return read_manuscript(path)


@lru_cache(maxsize=1024)
def _from_manifest(data: bytes, name: str) -> Manuscript:
    """The studio reads the same manifests again for every preview."""
    return manuscript_from(data, name)


def _is_empty_ledger(path: Path) -> bool:
    """A series that has published nothing yet."""
    with suppress(BitpressError):
        data = read_bytes(path)
        return data.startswith(b"SQLite format 3") and not issues_in(data)
    return False
