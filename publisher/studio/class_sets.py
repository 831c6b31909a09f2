"""A class's screen: its next set, and the sets and courses that it has had.

A set's entry in the record also has its `seed`, a `label`, when it was `begun`, the `names` digest,
and `owners`: the id of the pupil who has each sheet, by the manifest's name and the sheet's code.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path

from publisher.editions.worksheet.record import SetRecord
from publisher.errors import BitpressError
from publisher.jobs.worksheet import Worksheets, plan_worksheet, write_worksheet
from publisher.jobs.worksheet_term import SetsOnDisk, owners
from publisher.logic.spec import parse_size
from publisher.paths import read_file
from publisher.progress import Progress
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio import tasks
from publisher.studio.answers import ChangedElsewhere, Json
from publisher.studio.made import is_manifest, names_of, new_entry, note_made, source_of, stamped
from publisher.studio.previews import planning, show, show_one
from publisher.studio.pupils import as_pupils
from publisher.studio.work import StudioWork, records_of, work_action

TEACHER = "Teacher’s page"


@work_action("/class/preview")
def preview(work: StudioWork, week: int, view: str) -> Json:
    """The next set."""
    settings = _settings(work, _next_key(work))
    pupils = list(as_pupils(work.listed["pupils"]).values())
    with planning(work.path) as progress:
        plan = plan_worksheet(settings, progress, pupils or None, None if view == TEACHER else week)
        made = plan.sets[min(week, len(plan.sets)) - 1]
        documents = {"Sheets": made.sheets, "Key": made.key, "Slides": made.slides}
        documents[TEACHER] = plan.teacher
        shown = show_one({name: each for name, each in documents.items() if each}, view)
    return shown | {"weeks": settings.weeks or 1}


@work_action("/class/make")
def make(work: StudioWork, key: str, again: bool) -> Json:
    """The next set or, with `again`, an earlier one with today's list and choices."""
    if not (key in work.made if again else key == _next_key(work)):
        raise ChangedElsewhere
    settings, pupils = _settings(work, key), as_pupils(work.listed["pupils"])
    source = source_of(work)

    def job(progress: Progress) -> Json:
        made = write_worksheet(settings, progress, list(pupils.values()) or None)
        label = f"{'Course' if settings.weeks else 'Set'} {key.removeprefix('set-')}"
        facts = {"seed": settings.seed, "label": label, "names": names_of(work.listed["pupils"])}
        facts["begun"] = work.made[key]["begun"] if again else datetime.now().isoformat()
        note_made(work, key, new_entry(source, made.files, **facts, owners=_owners(made, pupils)))
        return {"files": _printable(made.files)}

    return tasks.start(work, job)


@work_action("/class/set")
def open_set(work: StudioWork, key: str, view: str, week: int) -> Json:
    """One of a set's files as it was made, and whose each sheet of that week is."""
    files = [name for name in _printable(work.made[key]["files"]) if Path(name).is_file()]
    if not files:
        raise BitpressError("This set's files are no longer in the folder.")
    view, weeks = view if view in files else files[0], _weeks(work, key)
    record, pupils = weeks[min(week, len(weeks)) - 1], as_pupils(work.listed["pupils"])
    names = dict[str, str]()
    for part in (record, *record.late):
        ids = work.made[key].get("owners", {}).get(part.path.name, {})
        names |= {c: pupils[ids[c]].name if ids.get(c) in pupils else "" for c in part.codes}
    if pupils and not any(names.values()):  # the list was pasted again, after a restart
        names |= {code: p.name for code, p in owners(record.path, list(pupils.values())).items()}
    shown = show(read_file(Path(view)))
    return {"views": files, "view": view, "shown": shown, "weeks": len(weeks), "sheets": names}


@work_action("/class/late")
def late_pupil(work: StudioWork, key: str, week: int, id: str, pupil: Json) -> Json:
    """In a course, that week and all later ones are made."""
    others = {each: row for each, row in work.listed["pupils"].items() if each != id}
    was_fresh = work.made[key].get("names") == names_of(others)
    facts = {"names": names_of(work.listed["pupils"])} if was_fresh else {}
    options = {"add_to": _weeks(work, key)[week - 1].path}
    return _add(work, key, options, as_pupils({id: pupil}), facts)


@work_action("/class/lost")
def lost_sheet(work: StudioWork, key: str, week: int, code: str, pupil: str) -> Json:
    options = {"reprint": _weeks(work, key)[week - 1].path, "code": [code]}
    return _add(work, key, options, as_pupils({"": {"name": pupil}}), {})


@work_action("/class/go-on")
def go_on(work: StudioWork, key: str, week: int) -> Json:
    """A course's weeks after `week` are made anew, for today's list and level."""
    settings = work.settings(WorksheetSettings)
    options = {"after": _weeks(work, key)[week - 1].path, "level": settings.work.level}
    facts = {"names": names_of(work.listed["pupils"]), "source": source_of(work)}
    return _add(work, key, options, as_pupils(work.listed["pupils"]), facts)


def _add(work: StudioWork, key: str, options: Json, pupils: dict[str, Pupil], facts: Json) -> Json:
    """More files for a set. All else comes from its manifest, and not from today's choices."""
    folder = _weeks(work, key)[0].path.parent
    settings = read_settings(WorksheetSettings, None, options | {"output": folder}, "argument")

    def job(progress: Progress) -> Json:
        made = write_worksheet(settings, progress, list(pupils.values()) or None)
        entry = StudioWork.load(work.path).made[key]
        kept = {name: stamp for name, stamp in entry["files"].items() if Path(name).is_file()}
        more = {"files": kept | stamped(made.files)}
        more["owners"] = entry.get("owners", {}) | _owners(made, pupils)
        note_made(work, key, entry | more | facts)
        return {"files": _printable(made.files)}

    return tasks.start(work, job)


def _next_key(work: StudioWork) -> str:
    return f"set-{sum(key.startswith('set-') for key in work.made) + 1}"


def _settings(work: StudioWork, key: str) -> WorksheetSettings:
    """Each set has a seed of its own, and avoids the puzzles of all sets that came before it."""
    settings = work.settings(WorksheetSettings)
    seed = work.made[key]["seed"] if key in work.made else (settings.seed or 0) + len(work.made)
    sizes = [*map(parse_size, settings.work.size or ())]
    sizes += [pupil.size for pupil in as_pupils(work.listed["pupils"]).values() if pupil.size]
    # The smallest grids have too few puzzles for every class to have its own.
    is_small = any(width * height <= 16 for width, height in sizes)
    classes = [work.made] if is_small else [record["made"] for record in records_of("class")]
    until = work.made[key]["begun"] if key in work.made else datetime.max.isoformat()
    earlier = [] if settings.work.source else _sets_before(until, classes)
    options: Json = {"output": work.file(f"-{key}.pdf"), "against": [*settings.against, *earlier]}
    if settings.weeks:  # a course keeps to the ticked level only if that is stated
        options["level"] = settings.work.level
    return work.settings(WorksheetSettings, seed=seed, **options)


def _sets_before(until: str, classes: list[dict[str, Json]]) -> list[Path]:
    """The manifests of the sets begun before `until`. Later sets already avoid this one."""
    return sorted(
        Path(name)
        for made in classes
        for entry in made.values()
        if entry.get("begun", "") < until
        for name in entry["files"]
        if _is_of_sheets(name) and Path(name).is_file()
    )


def _is_of_sheets(name: str) -> bool:
    return is_manifest(name) and ".key." not in name


def _weeks(work: StudioWork, key: str) -> list[SetRecord]:
    """A set, or each week of a course, with its late sheets."""
    manifest = Path(min(filter(_is_of_sheets, work.made[key]["files"]), key=len))
    return SetsOnDisk(manifest, manifest.parent).weeks()


def _owners(made: Worksheets, pupils: Mapping[str, Pupil]) -> Json:
    ids = {pupil.row: id for id, pupil in pupils.items()}
    found: Json = {}
    for manifest, code, pupil in made.sheets:
        found.setdefault(manifest.name, {})[code] = ids.get(pupil.row)
    return found


def _printable(files: Iterable[Path | str]) -> list[str]:
    return [name for name in (Path(file).as_posix() for file in files) if name.endswith(".pdf")]
