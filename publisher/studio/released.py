"""Work from before the studio kept records: recipes without one, and checking.json."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from glob import escape
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError, warn, warnings_to
from publisher.files import write_files
from publisher.jobs.earlier import read_manifest, stem_of
from publisher.jobs.publication import OUTPUT, file_name
from publisher.jobs.worksheet_term import name_and_week, read_set
from publisher.logic.grid import Grid
from publisher.paths import read_file
from publisher.settings.book import BookSettings
from publisher.settings.check import CheckSettings
from publisher.studio.answers import Json
from publisher.studio.editing import with_keys
from publisher.studio.made import WHOLE, new_entry
from publisher.studio.work import RECORDS, WRITING, StudioWork, begin_work, record_path

CHECKING = Path("checking.json")
_WRITTEN = ("report", "mended")


def adopted(work: StudioWork) -> StudioWork:
    """Gives a recipe its record, with the files in output/ that were made from it."""
    if record_path(work.path).exists():
        return work
    with warnings_to(lambda _: None):
        if work.kind == "book":
            work = _book(work)
        elif work.kind == "class":
            work = replace(work, made=_class_sets())
    work.save_record()
    return work


def _book(work: StudioWork) -> StudioWork:
    values = work.recipe.values
    name = f"{str(values.get('title', 'book'))[:50]} {values.get('volume', '')}"
    pdf = OUTPUT / f"{file_name(name if 'volume' in values else values.get('title'), 'book')}.pdf"
    manifest = pdf.with_suffix(".manifest.json")
    is_made = pdf.is_file() and manifest.is_file()
    made_with = read_manifest(manifest).values.get("seed") if is_made else None
    try:
        seed = work.settings(BookSettings).seed  # which a house style file may give
    except BitpressError:
        seed = values.get("seed")
    # Another book of the same title may have written these files.
    if is_made and (None in (seed, made_with) or seed == made_with):
        others = [path for path in sorted(OUTPUT.glob(f"{pdf.stem}.*")) if path != pdf]
        work = replace(work, made={WHOLE: _entry([pdf, *others])})
    if seed is None:  # without one, each change of the look would bring other puzzles
        keys = {"seed": fresh_seed() if made_with is None else made_with}
        work = replace(work, text=with_keys(work.text, BookSettings, keys))
        write_files({work.path: work.text.encode()})
    return work


def _class_sets() -> dict[str, Json]:
    """A set's late sheets and reprints go with it, and a course's weeks go together."""
    records = []
    for path in sorted(OUTPUT.glob("*.manifest.json")):
        with suppress(BitpressError):
            if ".key." not in path.name and "class_set" in read_manifest(path).values:
                records.append(read_set(path))
    groups, group_of = dict[str, list[Path]](), dict[str, str]()
    # A late sheet has its set's id, and a longer name.
    for record in sorted(records, key=lambda each: len(each.path.name)):
        group = group_of.setdefault(record.id, name_and_week(record)[0])
        files = OUTPUT.glob(f"{escape(stem_of(record.path))}.*")
        groups.setdefault(group, []).extend(sorted(files, key=lambda file: len(file.name)))
    entries = [_entry(files) | {"label": name} for name, files in groups.items()]
    entries.sort(key=lambda entry: entry["when"])
    return {f"earlier-{number}": entry for number, entry in enumerate(entries, 1)}


def _entry(files: list[Path]) -> Json:
    """What they were made from is not known, so they never pass for up to date."""
    when = datetime.fromtimestamp(files[0].stat().st_mtime).isoformat(timespec="seconds")
    return new_entry(None, files) | {"when": when}


def split_checking() -> None:
    """checking.json held all manuscripts in one pile. Each becomes a piece of work."""
    with WRITING:
        if not CHECKING.is_file():
            return
        try:
            piles = _piles(json.loads(read_file(CHECKING)))
        except (ValueError, TypeError, LookupError, AttributeError, BitpressError):
            warn(f"{CHECKING} is not as the studio wrote it. Move it out of the folder.")
            return
        for name, text, edits in piles:
            work = begin_work("manuscript", Path(name).stem, text, {"name": name, "edits": edits})
            written = {key: sorted(OUTPUT.glob(f"{work.path.stem}-{key}*.*")) for key in _WRITTEN}
            replace(work, made={k: _entry(v) for k, v in written.items() if v}).save_record()
        RECORDS.mkdir(exist_ok=True)
        CHECKING.replace(RECORDS / "checking.json.old")


def _piles(stored: Json) -> list[tuple[str, str, Json]]:
    """Each file's name, recipe and edited grids. Typed grids are in no file."""
    edits: dict[str, Json] = {file: {} for file in stored["files"]}
    for key, (*_, last) in stored["edits"].items():
        file = ""
        if not key.startswith("typed"):  # "2 in files/a.txt: ..1.0"
            place, _, cells = key.rpartition(": ")
            inner = place.partition(" in ")[2]
            file = max((each for each in edits if inner.startswith(each)), key=len, default=inner)
            key = f"{place}: {Grid(len(last['rows'][0]), len(last['rows']), cells).key}"
        edits.setdefault(file, {})[key] = last
    options = {key: value for key, value in stored["options"].items() if value != []}
    return [
        (
            Path(file).name or "Typed grids",
            with_keys("", CheckSettings, {"files": [file] if file else []} | options),
            grids,
        )
        for file, grids in edits.items()
    ]
