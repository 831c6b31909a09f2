"""Saving a job's files. `save` alone decides what is replaced, kept or refused."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from publisher.errors import BitpressError, warn
from publisher.files import FileContent, folder_lock, refuse_to_overwrite, write_files
from publisher.jobs import earlier
from publisher.jobs.earlier import MANIFEST, SavedManifest, digest, puzzle_keys, stem_of
from publisher.logic.puzzle import Puzzle
from publisher.messages import Advice, Option
from publisher.paths import open_file, refuse_if_outside
from publisher.settings.model import Settings, chosen_values

_START = 1 << 20  # bytes by which a file is recognised, unless it is zipped or a PDF
_EDITED = "was changed after it was made"


class Replaced(NamedTuple):
    """The `files` that this job made here before. All of them go when the new ones come.

    With `lost`, the reason why they cannot be made again, they are kept under a dated name.
    All their paths start with `name`, which gets the date: a folder, or a file's name or stem.
    """

    files: Collection[Path]
    name: Path
    lost: str = ""


def save(
    files: Mapping[Path, FileContent],
    replaced: Sequence[Replaced],
    inputs: Iterable[Path],
    force: bool,
) -> None:
    """Any other file in the way stops the job. `force` keeps no copy, and replaces those too."""
    from publisher.batch.ledger import is_ledger

    inputs, ours = list(inputs), [path for each in replaced for path in each.files]
    for path in (*files, *ours):
        refuse_if_outside(path)
        refuse_to_overwrite(path, inputs)
        if is_ledger(path):
            raise BitpressError(f"{path} is a ledger and stays as it is. Write to another name.")
    for path in () if force else files.keys() - ours:
        if path.is_file() and path.stat().st_size and not _holds(path, files[path]):
            raise BitpressError(
                f"{path} was not made by this job, and stays as it is. Write to another name.",
                Advice(" To replace it, add ", Option("force", True), "."),
                field="output",
            )
    kept = [(each, _free_name(each)) for each in replaced if each.lost and each.files and not force]
    moves = {path: _moved(path, each.name, dated) for each, dated in kept for path in each.files}
    write_files(files, keep=moves, remove=[p for p in ours if p not in files and p not in moves])
    for each, dated in kept:
        first, *others = each.files
        old, new = (each.name, dated) if each.name in first.parents else (first, moves[first])
        has_more = old == first and any(path.suffix == ".pdf" for path in others)
        rest = " So is the rest of its set." if has_more else ""
        warn(f"{old} {each.lost}, so it is kept as {new}.{rest}")


def save_set(
    files: Mapping[Path, bytes],
    pdf: Path,
    settings: Settings,
    inputs: Iterable[Path],
    *,
    force: bool,
    stays: Callable[[SavedManifest], bool] = lambda _: False,
    for_others: Callable[[dict[str, Any]], bool] = lambda _: False,
) -> None:
    """A PDF with its manifests, key, cover or weeks, whose names all start as that of `pdf` does.

    Of an earlier manifest of the set, `stays` says whether its files remain beside the new ones,
    as when a late pupil is added, and `for_others` whether it held other sheets.
    """
    name = pdf.with_suffix("") if pdf.suffix.lower() == ".pdf" else pdf
    files = _with_records(files, name.name, settings)
    with folder_lock(name.parent):
        found = {saved.path: saved for saved in earlier.set_named(name)}
        found |= {p: earlier.read_manifest(p) for p in files if _is_manifest(p) and p.is_file()}
        staying = [each for each in found.values() if each.path not in files and stays(each)]
        before = [each for each in found.values() if each not in staying]
        old = _files_of(before)
        lost = _why_lost(before, files, settings)
        if not lost and any(for_others(each.values) for each in before) and _differ(old, files):
            lost = "held other sheets"
        updated = [path for path in _files_of(staying) if path in files and path not in old]
        changed = _EDITED if earlier.is_edited(list(found.values()), updated) else ""
        save(files, [Replaced(old, name, lost), Replaced(updated, name, changed)], inputs, force)


def save_folder(
    files: Mapping[Path, bytes],
    folder: Path,
    settings: Settings,
    inputs: Iterable[Path],
    puzzles: Iterable[Puzzle],
    *,
    force: bool,
) -> None:
    """Strips or pictures of `puzzles`, all in `folder`. Other files there are left alone."""
    values = {
        "version": 1,
        "job": _job(settings),
        "settings": chosen_values(settings),
        "files": {
            path.relative_to(folder).as_posix(): digest(held) for path, held in files.items()
        },
        "puzzles": [puzzle.record() for puzzle in puzzles],
    }
    record = {folder / MANIFEST: json.dumps(values).encode() + b"\n"}
    with folder_lock(folder):
        before = list(earlier.set_in(folder))
        differs = _differ([path for each in before for path in each.files], files)
        lost = _why_lost(before, record, settings) if differs else ""
        save({**files, **record}, [Replaced(_files_of(before), folder, lost)], inputs, force)


def replaced_file(
    path: Path, new: FileContent, is_ours: Callable[[bytes], bool], keep: bool
) -> Replaced:
    """For a file that has no manifest, and is known by its content.

    Without `keep` an earlier one is simply replaced, as a report is.
    """
    from publisher.batch.ledger import is_ledger

    if not path.is_file() or is_ledger(path):
        return Replaced((), path)
    with open_file(path) as file:
        content = file.read(_START)
        content += file.read() if content.startswith((b"PK", b"%PDF")) else b""
    lost = "held other puzzles" if keep and not _holds(path, new) else ""
    return Replaced([path] if is_ours(content) else (), path.with_suffix(""), lost)


def _with_records(files: Mapping[Path, bytes], name: str, settings: Settings) -> dict[Path, bytes]:
    """Adds the job, its settings and a list of files to each manifest.

    A file goes by the longest name that fits: maths.key.pdf is listed in maths.key.manifest.json.
    Manifests go last, so that they are saved first and a killed run leaves no file unlisted.
    """
    manifests = list(filter(_is_manifest, files))
    others = {path: content for path, content in files.items() if path not in manifests}
    listed: dict[Path, dict[str, str]] = {manifest: {} for manifest in manifests}
    for path, content in others.items() if manifests else ():
        owner = max(manifests, key=lambda m: path.name.startswith(stem_of(m)) * len(stem_of(m)))
        listed[owner][path.name.removeprefix(name)] = digest(content)
    for manifest, own in listed.items():
        part = stem_of(manifest).removeprefix(name)
        more = {"job": _job(settings), "settings": chosen_values(settings), "files": own}
        text = json.dumps(more | ({"part": part} if part else {}))
        head, puzzles, rest = files[manifest].rpartition(b'"puzzles": [\n')
        others[manifest] = b"%s%s, %s%s" % (head, text[1:-1].encode(), puzzles, rest)
    return others


def _why_lost(before: list[SavedManifest], files: Mapping[Path, bytes], settings: Settings) -> str:
    old = [saved.values for saved in before]
    new = [json.loads(content) for path, content in files.items() if _is_manifest(path)]
    if not all(old) or not puzzle_keys(old) <= puzzle_keys(new):
        return "held other puzzles"
    if any(values.get("job", _job(settings)) != _job(settings) for values in old):
        return "was made by another job"
    return _EDITED if earlier.is_edited(before, _files_of(before)) else ""


def _differ(old: Iterable[Path], files: Mapping[Path, bytes]) -> bool:
    return not all(_holds(path, files.get(path, b"")) for path in old if not _is_manifest(path))


def _files_of(manifests: list[SavedManifest]) -> list[Path]:
    """The main PDF first. Manifests go last, so that a killed run leaves no file unlisted."""
    in_order = sorted(manifests, key=lambda saved: len(saved.path.name))
    paths = [file for saved in in_order for file in saved.files] + [each.path for each in in_order]
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def _is_manifest(path: Path) -> bool:
    return path.name.endswith(MANIFEST)


def _job(settings: Settings) -> str:
    return type(settings).__name__.removesuffix("Settings").lower()


def _holds(path: Path, content: FileContent) -> bool:
    new = BytesIO(content) if isinstance(content, bytes) else content
    with open_file(path) as old:
        while (chunk := old.read(_START)) == (other := new.read(_START)) and chunk:
            pass
    new.seek(0)
    return chunk == other


def _free_name(replaced: Replaced) -> Path:
    """NAME-2027-01-04, by the day on which it was made, with a number if that is taken."""
    name, day = replaced.name, date.fromtimestamp(next(iter(replaced.files)).stat().st_mtime)
    if name.name in ("", ".."):  # the current folder has no name to put a date to
        name /= "earlier"
    taken = "\n".join(path.name for path in name.parent.iterdir())
    stems = (f"{name.name}-{day}" + (f"-{n}" if n > 1 else "") for n in count(1))
    free = (s for s in stems if not re.search(rf"^{re.escape(s)}($|\.|-\D)", taken, re.MULTILINE))
    return name.with_name(next(free))


def _moved(path: Path, name: Path, dated: Path) -> Path:
    if name in path.parents:
        return dated / path.relative_to(name)
    return path.with_name(dated.name + path.name.removeprefix(name.name))
