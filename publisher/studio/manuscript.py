"""A manuscript's screen. The file stays as it arrived, and the record holds the edited grids.

`edits` has each edited grid by its key, with `confirmed` once a picture's doubtful squares have
been looked at. A key that starts with "typed" is of a grid that is in no file.
"""

from base64 import b64encode
from collections import Counter, OrderedDict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from publisher.checking.check_files import judged_again
from publisher.checking.copies import copy_bytes
from publisher.checking.describe import headline, remarks
from publisher.checking.finding import Diagnosis
from publisher.checking.mend import as_edited, repairs
from publisher.checking.phrases import editor
from publisher.checking.summary import Summary
from publisher.checking.terminal import not_judged
from publisher.errors import BitpressError
from publisher.jobs.check import findings_in, mend_all, report_bytes
from publisher.jobs.save import Replaced, save
from publisher.logic.grid import Grid
from publisher.logic.repairs import differences
from publisher.progress import Progress, quietly
from publisher.settings.check import CheckSettings
from publisher.studio import tasks
from publisher.studio.answers import Json, action, worded
from publisher.studio.editing import with_keys
from publisher.studio.made import is_touched, new_entry, note_made, source_of
from publisher.studio.transfers import keep_file, uploaded
from publisher.studio.work import StudioWork, begin_work, work_action

WHILE_EDITING = 2.0  # seconds for a grid, so that a hopeless one does not hold up the next change
READINGS_KEPT = 8


class AsArrived(NamedTuple):
    """The findings for a file as it arrived, by key."""

    findings: dict[str, Diagnosis]
    summary: Summary


_readings: OrderedDict[tuple[Path, str | None], AsArrived] = OrderedDict()


@action("/manuscript/new")
def new() -> Json:
    """Always a new piece of work, so a file that is dropped again is judged afresh."""
    content, name = uploaded()
    return begin_manuscript(keep_file(name, content), name)


def begin_manuscript(path: Path, name: str) -> Json:
    text = with_keys("", CheckSettings, {"files": [path.as_posix()]})
    return {"name": begin_work("manuscript", Path(name).stem, text, {"name": name}).path.as_posix()}


@work_action("/manuscript/list")
def list_findings(work: StudioWork) -> Json:
    def job(progress: Progress) -> Json:
        findings = edited_findings(work, _hurried(work), progress)
        unjudged = not_judged(_arrived(work).summary)
        return {
            "findings": [_in_brief(key, finding) for key, finding in findings.items()],
            "unjudged": [worded(line, work.kind) for line in unjudged],
        }

    return tasks.start(work, job)


@work_action("/manuscript/puzzle")
def puzzle(work: StudioWork, key: str) -> Json:
    as_read = _arrived(work).findings.get(key)
    finding = _with_edit(work, key, as_read, _hurried(work))
    picture, grid = as_read and as_read.picture, finding.grid
    first, second = [*finding.solutions, None, None][:2]
    broken = [s for each in finding.problems if each.code == "broken-rule" for s in each.squares]
    return _in_brief(key, finding) | {
        "grid": grid and grid.record(),
        "original": as_read and as_read.grid and as_read.grid.record(),
        "remarks": [worded(text, work.kind) for text in remarks(finding, editor())],
        "solution": first.record() if first and not second else None,
        "open": differences(first, second) if first and second else [],
        "faults": [*(finding.conflict or ()), *broken],
        "faultySigns": finding.conflict_signs or (),
        "doubtful": picture.doubtful if picture and finding.problem("doubtful") else (),
        "picture": picture and "data:image/jpeg;base64," + b64encode(picture.straightened).decode(),
    }


@work_action("/manuscript/repairs")
def suggest(work: StudioWork, key: str) -> Json:
    settings = _hurried(work)
    finding = _with_edit(work, key, _arrived(work).findings.get(key), settings)
    offers = [
        {
            "grid": repair.grid.record(),
            "level": repair.level,
            "changes": list(map(editor().say, repair.changes)),
        }
        for repair in repairs(finding, settings.timeout, settings.to_level)
    ]
    return {"repairs": offers}


@work_action("/manuscript/write")
def write(work: StudioWork, ending: str) -> Json:
    """The report if `ending` is ".pdf", and else a mended copy."""
    key = "report" if ending == ".pdf" else "mended"
    path, settings = work.file(f"-{key}{ending}"), work.settings(CheckSettings)
    source = source_of(work)

    def job(progress: Progress) -> Json:
        findings = list(edited_findings(work, settings, progress).values())
        # Unless a level is asked for, the grids go out just as they are on the screen.
        tuned = mend_all(findings, settings) if settings.to_level else []
        mended = tuned or list(map(as_edited, findings))
        if key == "report":
            content = report_bytes(findings, _arrived(work).summary, ending, settings, tuned)
        elif any(each.grid for each in mended):
            content = copy_bytes(mended, ending, settings)
        else:
            raise BitpressError("No puzzle could be read, so there is none to copy.")
        lost = "was changed after it was made" if is_touched(work.made.get(key, {})) else ""
        earlier = Replaced([path] if path.is_file() else [], path.with_suffix(""), lost)
        save({path: content}, [earlier], settings.files, force=False)
        note_made(work, key, new_entry(source, [path]))
        return {"key": key, "faulty": sum(bool(each.left) for each in mended)}

    return tasks.start(work, job)


def edited_findings(
    work: StudioWork, settings: CheckSettings, progress: Progress = quietly
) -> dict[str, Diagnosis]:
    arrived = _arrived(work, progress).findings
    typed = [key for key in work.data.get("edits", {}) if key.startswith("typed")]
    return {key: _with_edit(work, key, arrived.get(key), settings) for key in [*arrived, *typed]}


def _hurried(work: StudioWork) -> CheckSettings:
    settings = work.settings(CheckSettings)
    return replace(settings, timeout=min(settings.timeout, WHILE_EDITING))


def _arrived(work: StudioWork, progress: Progress = quietly) -> AsArrived:
    """The file is read again only if it, or the options, have changed."""
    source = work.path.resolve(), source_of(replace(work, data={}))
    if found := _readings.get(source):
        return found
    settings, found, seen = work.settings(CheckSettings), AsArrived({}, Summary()), Counter[str]()
    findings = findings_in(replace(settings, fix=None), found.summary) if settings.files else ()
    for each in progress(findings, None, "Checking"):
        seen[each.file] += 1
        # The key holds the grid, so that an edit never lands on another one.
        found.findings[f"{seen[each.file]} in {each.file}: {each.grid and each.grid.key}"] = each
    _readings[source] = found
    while len(_readings) > READINGS_KEPT:
        _readings.popitem(last=False)
    return found


def _with_edit(
    work: StudioWork, key: str, as_read: Diagnosis | None, settings: CheckSettings
) -> Diagnosis:
    edits = work.data.get("edits", {})
    if key not in edits:
        if as_read is None:
            raise BitpressError("That puzzle is no longer in this manuscript.")
        return as_read
    if as_read is None:
        number = [each for each in edits if each.startswith("typed")].index(key) + 1
        as_read = Diagnosis("typed", f"grid {number}", "unreadable")
    finding = judged_again(as_read, Grid.from_record(edits[key]), settings)
    return finding.with_problems(
        None if edits[key].get("confirmed") else as_read.problem("doubtful")
    )


def _in_brief(key: str, finding: Diagnosis) -> Json:
    told = headline(finding, editor())
    if finding.level:
        told += f" · {editor().words(f'levels.{finding.level}').lower()}"
    place = finding.place or Path(finding.file).name
    return {
        "key": key,
        "name": finding.name or place[0].upper() + place[1:],
        "author": finding.author,
        "headline": told,
        "status": finding.status,
    }
