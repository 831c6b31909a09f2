"""What a piece of work has made, and whether that is still what its screen shows.

An entry of the record has `when`, `source` (a digest of all that went into it) and `files` (each
with its size and time). A screen may add facts of its own.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from glob import escape
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError, warnings_to
from publisher.jobs.publication import file_name
from publisher.settings.model import files_named
from publisher.studio.answers import Json
from publisher.studio.kinds import KINDS
from publisher.studio.work import WRITING, StudioWork, digest

WHOLE = "all"  # the one entry of a book, a column, an export or a site


def source_of(work: StudioWork) -> str | None:
    """A digest of all that goes into the work's files, or None while the recipe has a mistake."""
    try:
        with warnings_to(lambda _: None):
            settings = work.settings(KINDS[work.kind].model)
    except BitpressError:
        return None
    # A class's seed is only for its next set, so a new one leaves the earlier sets up to date.
    values = work.recipe.values | ({"seed": None} if work.kind == "class" else {})
    avoided = getattr(settings, "against", [])  # such a folder may hold this work's own files
    inputs = [path for path in files_named(settings) if path not in avoided]
    inside = (each for path in inputs if path.is_dir() for each in sorted(path.rglob("*")))
    stamps = [_stamp(path) for path in (*inputs, *inside)]
    return digest([sorted(values.items()), work.data.get("edits"), stamps])


def names_of(rows: Json) -> str | None:
    """Enough to notice that a class list has changed, and too short to tell a name from."""
    pupils = [(p.get("name"), p.get("level"), p.get("size")) for p in rows.values()]
    pupils = [pupil for pupil in pupils if pupil[0]]
    return digest(pupils)[:4] if pupils else None


def stamped(files: Iterable[Path]) -> Json:
    return {path.as_posix(): _stamp(path) for path in files}


def new_entry(source: str | None, files: Iterable[Path], **facts: Any) -> Json:
    when = datetime.now().isoformat(timespec="seconds")
    return {"when": when, "source": source, "files": stamped(files), **facts}


def note_made(work: StudioWork, key: str, entry: Json | None) -> None:
    """None removes the entry. The work may have been edited meanwhile, so it is read again."""
    with WRITING:
        now = StudioWork.load(work.path)
        made = {key: held for key, held in (now.made | {key: entry}).items() if held}
        replace(now, made=made).save_record()


def made_in_brief(work: StudioWork) -> dict[str, Json]:
    """Each entry for the page, with `stale` if it is not what the work would make now."""
    source, names = source_of(work) if work.made else None, names_of(work.listed["pupils"])
    brief = {}
    for key, entry in work.made.items():
        files = [name for name in entry["files"] if Path(name).is_file()]
        differs = source is None or source != entry["source"]
        # After a restart the names may be forgotten, which changes nothing about their sheets.
        renamed = names is not None and names != entry.get("names")
        brief[key] = {
            "when": entry["when"],
            "known": entry["source"] is not None,
            "label": entry.get("label"),
            "stale": differs or renamed or is_touched(entry),
            "files": {
                name: download_name(work, Path(name)) for name in files if not is_manifest(name)
            },
            "earlier": {path.as_posix(): download_name(work, path) for path in _dated(work, key)},
        }
    return brief


def _dated(work: StudioWork, key: str) -> list[Path]:
    """When a class's set is made again, 7b-set-1.pdf may be kept as 7b-set-1-2027-01-04.pdf."""
    name = escape(f"{work.path.stem}-{key}")
    return sorted(work.output.glob(f"{name}-[0-9][0-9][0-9][0-9]-*.pdf"))


def is_touched(entry: Json) -> bool:
    """Whether any of its files has been changed or removed since."""
    return any(_stamp(Path(name)) != stamp for name, stamp in entry.get("files", {}).items())


def is_manifest(name: str) -> bool:
    return name.endswith("manifest.json")


def download_name(work: StudioWork, path: Path) -> str:
    """On disk a file keeps the name that the work began with. Its download has today's."""
    if not path.name.startswith(work.path.stem) or work.kind in ("export", "site"):
        return path.name
    values = work.recipe.values
    volume = values.get("volume", "")
    if "reprint" in values:  # an edition must not be taken for the book that it was made from
        kind = "large print" if values.get("large_print") else values.get("printer", "edition")
        volume = f"{volume} {kind}"
    title = Path(work.title).stem if work.kind == "manuscript" else work.title
    return file_name(f"{title[:44]} {volume}", work.kind) + path.name[len(work.path.stem) :]


def _stamp(path: Path) -> list[int] | None:
    if not path.is_file():
        return None
    return [(facts := path.stat()).st_size, facts.st_mtime_ns]
