"""A series' calendar and issues. A download is made afresh, and never changes the ledger."""

from datetime import date
from pathlib import Path
from typing import Any, Literal

from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.jobs.publication import file_name
from publisher.jobs.series.archive import restore, withdraw
from publisher.jobs.series.preview import (
    CalendarEntry,
    calendar,
    entries,
    history_of,
    plan_series,
    settled,
)
from publisher.jobs.series.write import issue_files, write_series
from publisher.progress import Progress
from publisher.settings.series import SeriesSettings
from publisher.studio import tasks
from publisher.studio.answers import Json, worded
from publisher.studio.made import is_manifest, new_entry, note_made
from publisher.studio.previews import planning, show_one
from publisher.studio.transfers import download
from publisher.studio.work import StudioWork, work_action

FIRST_YEAR = 1900  # an earlier one is still being typed
LAST_CHANGE = "change"  # the record's entry for the change to the ledger that can be taken back
# For a recipe with no seed and no ledger yet, so that what is published is what was seen.
_LEDGER_SEED = fresh_seed()


def series_of(work: StudioWork, **options: Any) -> SeriesSettings:
    series = work.settings(SeriesSettings, **options)
    if series.start.year < FIRST_YEAR:
        raise BitpressError("Give the year in full, such as 2027.", field="start")
    return series


@work_action("/series/calendar")
def days(work: StudioWork, first: str, last: str) -> Json:
    series = series_of(work)
    history = history_of(series)
    unwritten = (each for each in entries(series, history) if each.state in ("fixed", "due"))
    coming = (each for each in unwritten if each.period.last >= history.today or not history.issues)
    due = (each for each in entries(series, history) if each.state == "due")
    shown = calendar(series, date.fromisoformat(first), date.fromisoformat(last))
    return {
        "entries": list(map(in_brief, shown)),
        "next": next((each.number for each in due), None),
        "opens": str(next((each.period.first for each in coming), history.today)),
        "latest": _latest(series),
        "clients": [client.name for client in series.clients],
        "skipped": [[days.first.isoformat(), days.last.isoformat()] for days in series.skip],
        "settled": {key: worded(why, "series") for key, why in settled(series).items()},
    }


def _latest(series: SeriesSettings) -> int | None:
    return next((issue.number for issue in reversed(history_of(series).issues)), None)


def in_brief(entry: CalendarEntry) -> Json:
    return {
        "first": entry.period.first.isoformat(),
        "last": entry.period.last.isoformat(),
        "state": entry.state,
        "number": entry.number,
        "puzzles": [*entry.puzzles[:1], *entry.puzzles[1:][-1:]],
    }


@work_action("/series/preview")
def preview(work: StudioWork, day: str, client: str, view: str) -> Json:
    with planning(work.path):
        plan = plan_series(series_of(work, date=day), _LEDGER_SEED)
        clients = plan.documents if plan else {}
        documents = clients.get(client) or next(iter(clients.values()), {})
        return show_one(documents, view) | {"outdated": bool(plan and plan.outdated)}


@work_action("/series/publish")
def publish(work: StudioWork, first: str, last: str, force: bool) -> Json:
    series = series_of(work, date=first, force=force or None)

    def job(progress: Progress) -> Json:
        made = write_series(series, progress, None, _LEDGER_SEED, date.fromisoformat(last))
        note_made(work, LAST_CHANGE, None)
        return {"issues": [each.issue.number for each in made if each.is_asked]}

    return tasks.start(work, job)


@work_action("/series/change")
def change_issue(
    work: StudioWork,
    how: Literal["replace", "restyle", "withdraw"],
    day: str,
    latest: int,
    force: bool,
) -> Json:
    """`latest` is the last issue that the page knows of, as a withdrawal takes all later ones."""
    options = {} if how == "withdraw" else {how: True}
    series = series_of(work, date=day, force=force or None, **options)

    def job(progress: Progress) -> Json:
        if _latest(series) != latest:
            raise BitpressError("Issues were published elsewhere just now. Look at the calendar.")
        if how == "withdraw":
            copies: list[Path | None] = [withdraw(series, date.fromisoformat(day)).copy]
        else:
            copies = [each.copy for each in write_series(series, progress)]
        if copy := next(filter(None, copies), None):
            facts = {"label": how, "copy": copy.as_posix(), "day": day}
            note_made(work, LAST_CHANGE, new_entry(None, [], **facts))
        return {}

    return tasks.start(work, job)


@work_action("/series/take-back")
def take_back(work: StudioWork) -> Json:
    """The ledger becomes as it was before the last change, and its files are written again."""
    if not (change := work.made.get(LAST_CHANGE)):
        raise BitpressError("There is no change to take back.")
    series = series_of(work)

    def job(progress: Progress) -> Json:
        restore(series, Path(change["copy"]))
        note_made(work, LAST_CHANGE, None)
        day = date.fromisoformat(change["day"])
        for issue in history_of(series).written():
            first = issue.period.first
            if first == day or (change["label"] == "withdraw" and first > day):
                write_series(series_of(work, date=first), progress)
        return {}

    return tasks.start(work, job)


@work_action("/series/download")
def download_issues(work: StudioWork, first: str, last: str, client: str | None) -> Json:
    """For one client, or for all."""
    series = series_of(work)

    def job(progress: Progress) -> Json:
        made = issue_files(series, date.fromisoformat(first), date.fromisoformat(last), progress)
        files = {
            _named(file_name(whose or work.title, "series"), name): content
            for whose, own in made.items()
            for name, content in own.items()
            if client in (None, whose) and not is_manifest(name)
        }
        if not files:
            raise BitpressError("No issue of those days is published yet.")
        stem = f"{file_name(client or work.title, 'series')}-{first}"
        return download(files, stem if first == last else f"{stem}-to-{last}")

    return tasks.start(work, job)


def _named(whose: str, name: str) -> str:
    """2027-01-04/strips/puzzle-001.pdf -> herald-2027-01-04-puzzle-001.pdf

    Other files may refer to each other, so they keep their names, in the client's own folder.
    """
    path = Path(name)
    if path.suffix != ".pdf" or "pictures" in path.parts:
        return f"{whose}-{name}"
    return "-".join([whose, *path.parts[:-1][:1], path.name])
