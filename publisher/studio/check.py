"""The checker's screen."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint

from publisher.checking.check_files import judged_again
from publisher.checking.describe import headline, remarks
from publisher.checking.finding import Diagnosis
from publisher.checking.mend import repairs
from publisher.checking.phrases import editor
from publisher.checking.summary import Summary
from publisher.checking.terminal import not_judged
from publisher.errors import BitpressError
from publisher.jobs.check import findings_in, write_check
from publisher.jobs.publication import OUTPUT, file_name
from publisher.logic.grid import Grid
from publisher.progress import Progress, quietly
from publisher.settings.check import CheckSettings
from publisher.settings.load import read_settings
from publisher.settings.names import reword
from publisher.studio import tasks
from publisher.studio.answers import Json, action
from publisher.studio.check_work import CheckWork
from publisher.studio.folder import free_name
from publisher.studio.forms import form_of

WHILE_EDITING = 2.0  # seconds for a grid, so that a hopeless one does not hold up the next change

routes = Blueprint("check", __name__)


class FilesAsRead(NamedTuple):
    """The findings for the files as they are, by key. `source` is what they were made from."""

    source: object
    findings: dict[str, Diagnosis]
    summary: Summary


_last = [FilesAsRead(None, {}, Summary())]


def under_way() -> Json:
    with suppress(BitpressError):
        work = CheckWork.load()
        typed = ["grids that you typed"] if any(map(_is_typed, work.edits)) else []
        return {"checking": [Path(name).name for name in work.files] + typed}
    return {"checking": []}


@action(routes, "/check/open", CheckSettings)
def open_work() -> Json:
    return {"work": asdict(CheckWork.load()), "fields": form_of(CheckSettings, "option")}


@action(routes, "/check/save", CheckSettings)
def save(work: Json) -> Json:
    CheckWork(**work).save()
    return {}


@action(routes, "/check/list", CheckSettings)
def list_findings(work: Json) -> Json:
    kept = CheckWork(**work)

    def run(progress: Progress) -> Json:
        findings = dict(_edited(kept, _settings(kept), progress))
        summary = Summary.of(findings.values(), _last[0].summary.unjudged)
        return {
            "findings": [_in_brief(key, finding) for key, finding in findings.items()],
            "unjudged": [_for_form(line) for line in not_judged(summary)],
        }

    return tasks.start(CheckSettings, run)


@action(routes, "/check/puzzle", CheckSettings)
def puzzle(work: Json, key: str) -> Json:
    kept = CheckWork(**work)
    settings = _hurried(_settings(kept))
    as_read = _read(kept, settings).findings.get(key)
    finding = _with_edits(key, as_read, kept, settings)
    picture = as_read.picture if as_read else None
    doubtful = picture.doubtful if picture and finding.problem("doubtful") else ()
    first, second = [*finding.solutions, None, None][:2]
    return _in_brief(key, finding) | {
        "rows": finding.grid and finding.grid.rows,
        "original": as_read and as_read.grid and as_read.grid.rows,
        "remarks": [_for_form(text) for text in remarks(finding, editor())],
        "solution": first.rows if first and not second else None,
        "open": [s for s in finding.grid.empties() if first[s] != second[s]]
        if finding.grid and first and second
        else [],
        "faults": [*(finding.conflict or ())]
        + [s for each in finding.problems if each.code == "broken-rule" for s in each.squares],
        "doubtful": doubtful,
        "picture": picture and "data:image/jpeg;base64," + b64encode(picture.straightened).decode(),
    }


@action(routes, "/check/repairs", CheckSettings)
def suggest(work: Json, key: str) -> Json:
    kept = CheckWork(**work)
    settings = _hurried(_settings(kept))
    finding = _with_edits(key, _read(kept, settings).findings.get(key), kept, settings)
    found = repairs(finding, settings.timeout, settings.to_level)
    return {
        "repairs": [
            {
                "rows": each.grid.rows,
                "level": each.level,
                "changes": list(map(editor().say, each.changes)),
            }
            for each in found
            if each.grid != finding.grid
        ]
    }


@action(routes, "/check/write", CheckSettings)
def write(work: Json, what: str, ending: str) -> Json:
    """`what` is "report" or "fix", as in the command."""
    kept = CheckWork(**work)
    stem = file_name(Path(kept.files[0]).stem if kept.files else None, "puzzles")
    path = free_name(OUTPUT, f"{stem}-{'report' if what == 'report' else 'mended'}", ending)
    settings = _settings(kept, **{"report" if what == "report" else "fix": path})

    def run(progress: Progress) -> Json:
        findings = [finding for _, finding in _edited(kept, settings, progress)]
        told = write_check(settings, findings, Summary.of(findings, _last[0].summary.unjudged))
        if not path.exists():
            raise BitpressError("No puzzle could be read, so there is none to copy.")
        return {"path": path.as_posix(), "told": [_for_form(line) for line in told[:-1]]}

    return tasks.start(CheckSettings, run)


def _settings(work: CheckWork, **more: Path) -> CheckSettings:
    """With details, which a report shows. The level to mend to needs the name of a copy."""
    given = {key: value for key, value in work.options.items() if value not in ("", [])}
    if "fix" not in more:
        given.pop("to_level", None)
    settings = read_settings(
        CheckSettings, None, given | more | {"files": work.files, "details": True}
    )
    return replace(settings, to_level=work.options.get("to_level") or None)


def _hurried(settings: CheckSettings) -> CheckSettings:
    return replace(settings, timeout=min(settings.timeout, WHILE_EDITING))


def _read(work: CheckWork, settings: CheckSettings, progress: Progress = quietly) -> FilesAsRead:
    """The files are read again only if they, or the options, have changed."""
    paths = [*settings.files, *settings.against, *filter(None, [settings.answers])]
    source = work.options, [(path, path.exists() and path.stat().st_mtime_ns) for path in paths]
    if _last[0].source != source:
        summary, findings, seen = Summary(), dict[str, Diagnosis](), Counter[str]()
        for each in progress(findings_in(_settings(work), summary), None, "Checking"):
            # An edit must never land on another grid, as after a change to the file.
            seen[each.file] += 1
            findings[f"{seen[each.file]} in {each.file}: {each.grid and each.grid.cells}"] = each
        _last[0] = FilesAsRead(source, findings, summary)
    return _last[0]


def _edited(
    work: CheckWork, settings: CheckSettings, progress: Progress
) -> Iterator[tuple[str, Diagnosis]]:
    findings = _read(work, settings, progress).findings
    for key in [*findings, *filter(_is_typed, work.edits)]:
        yield key, _with_edits(key, findings.get(key), work, settings)


def _is_typed(key: str) -> bool:
    return key.startswith("typed")


def _with_edits(
    key: str, as_read: Diagnosis | None, work: CheckWork, settings: CheckSettings
) -> Diagnosis:
    if not (versions := work.edits.get(key)):
        if as_read is None:
            raise BitpressError("That puzzle is no longer in its file. Reload the page.")
        return as_read
    as_read = as_read or Diagnosis("typed", f"grid {key.removeprefix('typed-')}", "unreadable")
    finding = judged_again(as_read, Grid.from_rows(versions[-1]["rows"]), settings)
    doubt = None if versions[-1].get("confirmed") else as_read.problem("doubtful")
    return finding.with_problems(doubt)


def _in_brief(key: str, finding: Diagnosis) -> Json:
    place = ", ".join(filter(None, [Path(finding.file).name, finding.place]))
    told = headline(finding, editor())
    if finding.level:
        told += f" · {editor().words(f'levels.{finding.level}').lower()}"
    return {
        "key": key,
        "name": finding.name or place,
        "place": place,
        "headline": told,
        "status": finding.status,
    }


def _for_form(text: str) -> str:
    return reword(text, CheckSettings, "form")
