"""The series' screen. Only `publish` touches the ledger."""

from datetime import date

from flask import Blueprint

from publisher.batch.stream import fresh_seed
from publisher.jobs.series.archive import find_puzzle
from publisher.jobs.series.preview import calendar, plan_series
from publisher.jobs.series.write import write_series
from publisher.progress import Progress
from publisher.settings.series import SeriesSettings
from publisher.studio import tasks
from publisher.studio.answers import Json, action
from publisher.studio.previews import TYPESETTING, show
from publisher.studio.recipes import settings_of

# For a recipe with no seed and no ledger yet, so that what is published is what was seen.
_LEDGER_SEED = fresh_seed()

routes = Blueprint("series", __name__)


@action(routes, "/series/calendar", SeriesSettings)
def days(name: str, first: str, last: str) -> Json:
    series = settings_of(SeriesSettings, name)
    entries = calendar(series, date.min, max(date.fromisoformat(last), series.start))
    shown: list[Json] = [
        {
            "first": entry.period.first.isoformat(),
            "last": entry.period.last.isoformat(),
            "state": entry.state,
            "number": entry.number,
            "puzzles": [*entry.puzzles[:1], *entry.puzzles[1:][-1:]],
        }
        for entry in entries
    ]
    return {
        "entries": [each for each in shown if each["last"] >= first],
        "next": next((each for each in shown if each["state"] == "due"), None),
        "skipped": [[days.first.isoformat(), days.last.isoformat()] for days in series.skip],
    }


@action(routes, "/series/show", SeriesSettings)
def show_file(name: str, day: str, client: str, file: str) -> Json:
    """The issue's files by client, and one of them on view: this one, or else the first."""
    with TYPESETTING:
        plan = plan_series(settings_of(SeriesSettings, name, date=day), _LEDGER_SEED)
        clients = plan.documents if plan else {}
        client = client if client in clients else next(iter(clients), "")
        documents = clients.get(client, {})
        file = file if file in documents else next(iter(documents), "")
        shown = show(documents[file]) if file else None
    names = {"clients": list(clients), "files": list(documents)}
    return names | {"client": client, "file": file, "shown": shown}


@action(routes, "/series/publish", SeriesSettings)
def publish(name: str, day: str) -> Json:
    """An issue that is published already is only written again."""
    series = settings_of(SeriesSettings, name, date=day)

    def work(progress: Progress) -> Json:
        made = write_series(series, progress, ledger_seed=_LEDGER_SEED)
        by_client = made[0].by_client.items() if made else ()
        return {
            "files": {client: [path.as_posix() for path in paths] for client, paths in by_client}
        }

    return tasks.start(SeriesSettings, work)


@action(routes, "/series/lookup", SeriesSettings)
def look_up(name: str, number: int) -> Json:
    issue, listing = find_puzzle(settings_of(SeriesSettings, name), number)
    return {"issue": issue.number, "day": str(issue.day_of(listing))} | listing.puzzle.record()
