"""The first screen: things to start from, each shown as it comes out, and the recent work."""

import tomllib
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path

from flask import Blueprint

from publisher.batch.stream import fresh_seed
from publisher.document.model import Document
from publisher.errors import BitpressError, warnings_to
from publisher.files import write_files
from publisher.jobs.book import plan_book
from publisher.jobs.series.preview import plan_series
from publisher.jobs.starters import starter_recipe
from publisher.jobs.worksheet import plan_worksheet
from publisher.paths import BUILT_IN, refuse_if_outside
from publisher.settings.book import BookSettings
from publisher.settings.load import settings_from
from publisher.settings.recipe import parse_recipe, read_recipe, recipe_text
from publisher.settings.series import SeriesSettings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio import check
from publisher.studio.answers import Json, action
from publisher.studio.book import front_of
from publisher.studio.editing import edited
from publisher.studio.folder import free_name
from publisher.studio.previews import TYPESETTING, pictures
from publisher.studio.recipes import MODELS

WORKSHEET = Path("worksheet.toml")
STARTERS = tomllib.loads((BUILT_IN / "starters/studio.toml").read_text("utf-8"))
MOST_RECENT = 30

routes = Blueprint("start", __name__)


@action(routes, "/start")
def start() -> Json:
    starters = [{"id": id, "name": s["name"], "text": s["text"]} for id, s in STARTERS.items()]
    recent = sorted(_recipes(), key=lambda each: each["changed"], reverse=True)[:MOST_RECENT]
    return {"starters": starters, "recent": recent, "folder": str(Path.cwd())} | check.under_way()


@action(routes, "/start/picture")
def picture(id: str) -> Json:
    return {"image": _picture(id)}


@action(routes, "/start/new")
def new(id: str) -> Json:
    """A teacher keeps one set of choices from week to week, and gets new puzzles."""
    kind = STARTERS[id]["kind"]
    path = WORKSHEET if kind == "worksheet" else free_name(Path(), id, ".toml")
    if path.exists():
        refuse_if_outside(path)
        text = edited(recipe_text(path), MODELS[kind], [{"at": ["seed"], "value": fresh_seed()}])
    else:
        text = _recipe_text(id)
    write_files({path: text.encode()})
    return {"kind": kind, "name": path.name}


def _recipe_text(id: str) -> str:
    starter = STARTERS[id]
    text = starter_recipe(starter["kind"])
    changes: list[Json] = [{"at": [k], "value": v} for k, v in starter.get("keys", {}).items()]
    if starter.get("keys", {}).get("every") == "day":
        changes.append({"at": ["start"], "value": date.today()})
    if sections := starter.get("sections"):
        changes.append({"at": ["section"], "value": None})
        changes += ({"at": ["section", n], "value": each} for n, each in enumerate(sections))
    return edited(text, MODELS[starter["kind"]], changes)


@cache
def _picture(id: str) -> str:
    # No such recipe is in the folder, so no ledger is found beside it.
    recipe = parse_recipe(Path(".sample.toml"), _recipe_text(id))
    document: Document
    with TYPESETTING, warnings_to(lambda _: None):
        if STARTERS[id]["kind"] == "worksheet":
            sheet = settings_from(WorksheetSettings, recipe, {})
            document = plan_worksheet(sheet).sets[0].sheets
        elif STARTERS[id]["kind"] == "book":
            book = settings_from(BookSettings, recipe, {"cover": False, "hints": False})
            document = front_of(book, plan_book(book))
        else:
            second = recipe.values["start"] + timedelta(days=7)  # it has an answer to show
            issue = plan_series(settings_from(SeriesSettings, recipe, {"date": second}))
            assert issue
            document = next(iter(issue.documents[""].values()))
        return str(pictures(document, [1], 360)[0]["image"])


def _recipes() -> list[Json]:
    """Not a file of shared keys, which others extend."""
    found, shared = [], set()
    for path in [*Path().glob("[!.]*.toml"), *Path().glob("[!.]*/*.toml")]:
        with suppress(BitpressError, OSError), warnings_to(lambda _: None):
            refuse_if_outside(path)
            values = read_recipe(path).values
            shared.add((path.parent / str(values.get("extends", ""))).resolve())
            kind = "worksheet" if path == WORKSHEET else "series" if "start" in values else "book"
            if kind != "book" or values.keys() & {"title", "section", "size", "from"}:
                changed = datetime.fromtimestamp(path.stat().st_mtime).isoformat()
                title = str(values.get("title", ""))
                found.append(
                    {"kind": kind, "name": path.as_posix(), "title": title, "changed": changed}
                )
    return [each for each in found if Path(each["name"]).resolve() not in shared]
