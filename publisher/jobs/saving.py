"""Saving an edition, without losing the puzzles of an earlier one that had the same name."""

import csv
import json
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import count
from pathlib import Path

from publisher.errors import warn
from publisher.files import write_files

# What a job writes beside NAME.pdf.
_ENDINGS = ("pdf", "key.pdf", "cover.pdf", "slides.pdf", "sample.pdf", "front.jpg")
_MANIFESTS = ("manifest.json", "key.manifest.json")


def save_pdfs(files: Mapping[Path, bytes], inputs: Iterable[Path], output: Path | None) -> None:
    """`output` is what the user asked for. Unless it names the file, we chose the name."""
    keep: dict[Path, Path] = {}
    ours = [] if output and not output.is_dir() else [p for p in files if p.suffix == ".pdf"]
    for pdf in ours:
        manifest = pdf.with_suffix(".manifest.json")
        if pdf not in keep and manifest in files and _holds_others(manifest, files[manifest]):
            endings = (*_ENDINGS, *_MANIFESTS)
            dated = _dated(pdf.with_suffix(""), manifest, endings)
            keep |= {
                old: dated.with_name(f"{dated.name}.{ending}")
                for ending in endings
                if (old := pdf.with_suffix(f".{ending}")).is_file()
            }
    write_files(files, inputs, keep)
    for old in filter(keep.__contains__, ours):
        warn(f"{old} held other puzzles, so the earlier file is kept as {keep[old]}.")


def save_folder(
    files: Mapping[Path, bytes], inputs: Iterable[Path], folder: Path, output: Path | None
) -> None:
    """For strips or pictures in `folder`. Without an `output`, we chose its name."""
    lists = (p for p in files if p.name.endswith(("manifest.json", "index.csv")))
    differing = next((p for p in lists if _holds_others(p, files[p])), None)
    if output or not differing:
        write_files(files, inputs)
        return
    dated, inputs = _dated(folder, differing, ()), list(inputs)
    staying = {path.resolve() for path in inputs}
    earlier = (
        p for p in sorted(folder.rglob("[!.]*")) if p.is_file() and p.resolve() not in staying
    )
    write_files(files, inputs, {path: dated / path.relative_to(folder) for path in earlier})
    warn(f"{folder} held other puzzles, so the earlier files are kept in {dated}.")


def _holds_others(path: Path, new: bytes) -> bool:
    """Whether a manifest or an index lists a puzzle that its new content does not."""
    if not path.is_file():
        return False
    try:
        return not _listed(path, path.read_bytes()) <= _listed(path, new)
    except (OSError, ValueError, LookupError, TypeError, csv.Error):
        return True  # it is not as we wrote it, so somebody may want it


def _listed(path: Path, content: bytes) -> set[tuple[str, ...]]:
    if path.suffix == ".json":
        return {tuple(puzzle["rows"]) for puzzle in json.loads(content)["puzzles"]}
    rows = csv.DictReader(content.decode("utf-8-sig").splitlines())
    return {(row["id"], row["width"], row["height"], row["score"]) for row in rows}


def _dated(name: Path, made: Path, endings: Iterable[str]) -> Path:
    """NAME-2027-01-04, by the day on which `made` was written, with a number if that is taken."""
    dated = f"{name.name}-{date.fromtimestamp(made.stat().st_mtime)}"
    names = (dated if number == 1 else f"{dated}-{number}" for number in count(1))
    suffixes = ["", *(f".{ending}" for ending in endings)]
    return next(
        name.with_name(free)
        for free in names
        if not any(name.with_name(free + suffix).exists() for suffix in suffixes)
    )
