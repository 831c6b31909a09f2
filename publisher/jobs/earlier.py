"""What an earlier run left in the place where a job is about to save."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from glob import escape
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.paths import read_file

MANIFEST = ".manifest.json"

# Before 2.0 a manifest did not list its files, so they are known by their names.
_RELEASED = dict.fromkeys((".pdf", ".cover.pdf", ".slides.pdf", ".sample.pdf", ".front.jpg"))
_RELEASED_PARTS = re.compile(r"(-week-\d+)?(-late(-\d+)?)?(\.key)?")
_RELEASED_IN_FOLDER = re.compile(
    r"(puzzle|answer)-\d+\.(pdf|svg|png|manifest\.json)|index\.csv|index-indesign\.txt"
)


class SavedManifest(NamedTuple):
    """`values` is empty if the file is damaged.

    `files` are those of its files that still exist, each with its digest if one was recorded.
    """

    path: Path
    values: dict[str, Any]
    files: dict[Path, str | None]


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def stem_of(manifest: Path) -> str:
    return manifest.name.removesuffix(MANIFEST)


def puzzle_keys(manifests: Iterable[dict[str, Any]]) -> set[str]:
    return {Grid.from_record(entry).key for each in manifests for entry in each.get("puzzles", ())}


def read_manifest(path: Path) -> SavedManifest:
    """It lists its files by what follows the set's name, so that a whole set can be renamed."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, BitpressError):
        values = json.loads(read_file(path))
        if puzzle_keys([values]):
            name = stem_of(path).removesuffix(values.get("part", ""))
            return SavedManifest(
                path, values, _existing(path, name, values.get("files", _RELEASED))
            )
    return SavedManifest(path, {}, _existing(path, stem_of(path), _RELEASED))


def _existing(
    manifest: Path, name: str, endings: Mapping[str, str | None]
) -> dict[Path, str | None]:
    files = {manifest.parent / (name + ending): held for ending, held in endings.items()}
    if any(Path(name + end).anchor or ".." in Path(name + end).parts for end in endings):
        raise ValueError("a file lies in another folder")
    return {path: held for path, held in files.items() if path.is_file()}


def is_edited(manifests: Iterable[SavedManifest], paths: Iterable[Path]) -> bool:
    """Whether somebody has changed one of these files since the manifests recorded it."""
    recorded = {(path, held) for each in manifests for path, held in each.files.items() if held}
    known = dict(recorded).keys() & paths
    return any((path, digest(read_file(path))) not in recorded for path in known)


def set_named(name: Path) -> Iterator[SavedManifest]:
    """The manifests of output/maths: maths.manifest.json, maths-week-2.key.manifest.json, …"""
    for path in sorted(name.parent.glob(f"{escape(name.name)}*{MANIFEST}")):
        saved, part = read_manifest(path), stem_of(path)[len(name.name) :]
        if "files" in saved.values:
            belongs = saved.values.get("part", "") == part
        else:
            belongs = "class_set" in saved.values and bool(_RELEASED_PARTS.fullmatch(part))
        if belongs or not part:
            yield saved


def set_in(folder: Path) -> Iterator[SavedManifest]:
    """A folder of strips or pictures has one manifest for all, which is hidden."""
    if (path := folder / MANIFEST).is_file():
        yield read_manifest(path)
    elif folder.is_dir():
        files = [
            file for file in sorted(folder.iterdir()) if _RELEASED_IN_FOLDER.fullmatch(file.name)
        ]
        if any(file.name.startswith("answer-") for file in files):
            yield SavedManifest(path, {}, dict.fromkeys(files))
