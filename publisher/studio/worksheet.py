"""The worksheets' screen. Pupils' names stay in this process's memory, and in the PDF."""

from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from flask import Blueprint

from publisher.errors import BitpressError
from publisher.jobs.publication import OUTPUT
from publisher.jobs.worksheet import plan_worksheet, write_worksheet
from publisher.jobs.worksheet_term import read_earlier
from publisher.logic.levels import GENERATED
from publisher.paths import refuse_if_outside
from publisher.progress import Progress
from publisher.reading.rosters.pupils import Pupil, RosterQuestion
from publisher.reading.rosters.roster import LONGEST_NAME, read_roster
from publisher.settings.kinds import one_of
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio import tasks
from publisher.studio.answers import Json, action
from publisher.studio.folder import uploaded
from publisher.studio.previews import TYPESETTING, show
from publisher.studio.recipes import settings_of

MOST_SETS = 40

routes = Blueprint("worksheet", __name__)
_memory: dict[str, Any] = {"screen": None, "file": (b"", "")}  # so that a reload loses nothing


@action(routes, "/worksheet/remember")
def remember(screen: Json) -> Json:
    _memory["screen"] = screen
    return {}


@action(routes, "/worksheet/recall")
def recall() -> Json:
    return {"screen": _memory["screen"]}


@action(routes, "/worksheet/list")
def take_list() -> Json:
    _memory["file"] = uploaded()
    return {}


@action(routes, "/worksheet/read", WorksheetSettings)
def read(pasted: str | None, answers: Json) -> Json:
    """The pasted list, or else the last file. `answers` are to the reader's questions."""
    options = read_settings(WorksheetSettings, None, answers, "argument").roster_options
    content, name = _memory["file"] if pasted is None else (pasted, "The list")
    try:
        roster = read_roster(content, name, options)
    except RosterQuestion as question:
        columns = [column._asdict() for column in question.columns]
        text = str(question).partition(". ")[0] + "."  # the rest says which option to type
        asked = {"key": question.field, "text": text, "choices": question.choices}
        return {"question": asked, "columns": columns}
    return {
        "pupils": [asdict(pupil) for pupil in roster.pupils],
        "columns": [column._asdict() for column in roster.columns],
        "used": [column.letter for column in roster.name_columns],
        "skipped": [text for _, text in roster.skipped],
        "hidden": roster.hidden,
    }


@action(routes, "/worksheet/sets")
def earlier_sets(pupils: list[Json]) -> Json:
    """The sets that were made here, the latest first. If it is this class's, codes have names."""
    paths = sorted(OUTPUT.glob("*.manifest.json"), key=lambda p: p.stat().st_mtime, reverse=True)
    sets, known = [], _pupils(pupils) or []
    for path in (path for path in paths if ".key." not in path.name):
        with suppress(BitpressError):
            refuse_if_outside(path)
            earlier = read_earlier(path)
            late = earlier.newcomers(known)
            names = [] if late is None else [pupil.name for pupil in known if pupil not in late]
            codes = [sheet.code for sheet in earlier.sheets]
            made = datetime.fromtimestamp(path.stat().st_mtime).isoformat()
            sets.append({"path": path.as_posix(), "made": made, "codes": codes, "names": names})
    return {"sets": sets[:MOST_SETS]}


@action(routes, "/worksheet/plan", WorksheetSettings)
def plan(name: str, options: Json, pupils: list[Json], week: int) -> Json:
    settings = settings_of(WorksheetSettings, name, **options)
    with TYPESETTING:
        sets = plan_worksheet(settings, pupils=_pupils(pupils)).sets
        made = sets[min(week, len(sets)) - 1]
        documents = {"Sheets": made.sheets, "Key": made.key, "Slides": made.slides}
        return {"shown": {name: show(each) for name, each in documents.items() if each}}


@action(routes, "/worksheet/make", WorksheetSettings)
def make(name: str, options: Json, pupils: list[Json]) -> Json:
    settings, named = settings_of(WorksheetSettings, name, **options), _pupils(pupils)

    def work(progress: Progress) -> Json:
        files: tuple[Path, ...] = write_worksheet(settings, progress, named).files
        return {"files": [path.as_posix() for path in files if path.suffix == ".pdf"]}

    return tasks.start(WorksheetSettings, work)


def _pupils(listed: list[Json]) -> list[Pupil] | None:
    pupils = [
        Pupil(
            " ".join(each["name"].split()),
            each.get("row", 0),
            one_of(GENERATED).parse(each["level"]) if each.get("level") else None,
            (each["size"][0], each["size"][1]) if each.get("size") else None,
            each.get("class_name", ""),
        )
        for each in listed
        if each["name"].strip()
    ]
    if any(len(pupil.name) > LONGEST_NAME for pupil in pupils):
        raise BitpressError(f"A name has over {LONGEST_NAME} characters. Shorten it.")
    return pupils or None
