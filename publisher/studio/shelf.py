"""The first screen: all the work in the folder, and beginning more."""

import tomllib
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError, warnings_to
from publisher.jobs.publication import OUTPUT
from publisher.jobs.starters import starter_recipe
from publisher.paths import BUILT_IN, read_file
from publisher.settings.edition import RECIPE_VERSION
from publisher.settings.model import fields_of
from publisher.studio.answers import Json, action, worded
from publisher.studio.editing import edited, with_keys
from publisher.studio.kinds import KINDS
from publisher.studio.released import split_checking
from publisher.studio.work import RECORDS, NotWork, StudioWork, begin_work, record_path, work_action

STARTERS = tomllib.loads(read_file(BUILT_IN / "starters/studio.toml").decode())


@action("/shelf")
def shelf() -> Json:
    split_checking()
    works, faulty = all_work()
    listed = sorted([*map(_in_brief, works), *faulty], key=lambda w: w["changed"], reverse=True)
    about = ("kind", "name", "text", "asks", "suggests")
    starters = [{"id": id} | {key: each.get(key) for key in about} for id, each in STARTERS.items()]
    return {"works": listed, "starters": starters, "folder": str(Path.cwd())}


def all_work() -> tuple[list[StudioWork], list[Json]]:
    """The work that opens, and what to say of each recipe that does not."""
    works, faulty, shared = list[StudioWork](), list[Json](), set[Path]()
    for path in [*Path().glob("[!.]*.toml"), *Path().glob("[!.]*/*.toml")]:
        if path.parts[0] in ("files", OUTPUT.name, RECORDS.name):
            continue
        try:
            with warnings_to(lambda _: None):
                work = StudioWork.load(path)
            if extends := work.recipe.values.get("extends"):
                shared.add((path.parent / str(extends)).resolve())
            works.append(work)
        except NotWork:
            continue
        except (BitpressError, OSError) as error:
            about = {"name": path.as_posix(), "title": path.name, "noun": "Cannot be opened"}
            why = worded(getattr(error, "message", str(error)), None)
            faulty.append(about | {"facts": [why], "changed": _changed(path)})
    own = [w for w in works if record_path(w.path).exists() or w.path.resolve() not in shared]
    return own, faulty


def _in_brief(work: StudioWork) -> Json:
    values, facts = work.recipe.values, list[Any]()
    if work.kind == "book":
        facts = ["volume" in values and f"volume {values['volume']}"]
        facts += ["large print" if values.get("large_print") else None, values.get("trim")]
        facts += ["reprint" in values and "another edition"]
    elif work.kind == "class":
        facts = [f"{len(work.made)} set{'s' * (len(work.made) > 1)}" if work.made else None]
        facts += [work.listed["keep"] and "names kept"]
    elif work.kind == "series":
        facts = [f"every {values.get('every', 'week')}"]
    ledger = work.path.with_suffix(".ledger.sqlite")
    return {
        "name": work.path.as_posix(),
        "kind": work.kind,
        "noun": KINDS[work.kind].noun,
        "title": work.title,
        "facts": list(filter(None, facts)),
        "changed": _changed(work.path, record_path(work.path), ledger),
        "away": bool(work.data.get("away")),
        "reprint": "reprint" in values,
    }


def _changed(*paths: Path) -> str:
    times = [0.0]
    for path in paths:
        with suppress(OSError):
            times.append(path.stat().st_mtime)
    return datetime.fromtimestamp(max(times)).isoformat()


@action("/shelf/new")
def new(id: str, title: str) -> Json:
    return {"name": begin_from_starter(id, title).path.as_posix()}


def begin_from_starter(id: str, title: str) -> StudioWork:
    starter = STARTERS[id]
    kind = KINDS[starter["kind"]]
    if "recipe" in starter:
        text = starter_recipe(starter["recipe"])
    else:
        text = f"version = {RECIPE_VERSION}\n" if "version" in fields_of(kind.model) else ""
    keys = starter.get("keys", {}) | _own_puzzles(starter["kind"], starter.get("keys", {}))
    text = with_keys(text, kind.model, keys)
    if sections := starter.get("sections"):
        added = [{"at": ["section", n], "value": each} for n, each in enumerate(sections)]
        text = edited(text, kind.model, [{"at": ["section"], "value": None}, *added])
    return _begin_named(starter["kind"], title, text, {})


@work_action("/work/copy")
def copy(work: StudioWork, title: str) -> Json:
    """A copy has the choices, and none of the files, pupils or issues. A book keeps its puzzles."""
    keys = {} if work.kind == "book" else _own_puzzles(work.kind, work.recipe.values)
    return {"name": begin_copy(work, title, keys).path.as_posix()}


def begin_copy(
    work: StudioWork, title: str, keys: Json, stem: str = "", data: Json | None = None
) -> StudioWork:
    """`keys` are changed in the copy. It stands beside its original, so paths hold for both."""
    text = with_keys(work.text, KINDS[work.kind].model, keys)
    data = {key: value for key, value in work.data.items() if key == "edits"} | (data or {})
    return _begin_named(work.kind, title, text, data, stem, work.path.parent)


def _begin_named(
    kind: str, title: str, text: str, data: Json, stem: str = "", folder: Path = Path()
) -> StudioWork:
    if key := KINDS[kind].name_key:
        text = with_keys(text, KINDS[kind].model, {key: title})
    else:
        data = data | {"name": title}
    return begin_work(kind, stem or title, text, data, folder)


def _own_puzzles(kind: str, values: Json) -> Json:
    """The keys that keep a new piece of work from another's puzzles and ledger."""
    if kind in ("manuscript", "export"):
        return {}
    keys: Json = {"seed": fresh_seed()}
    today = date.today()
    if kind == "series":
        starts = {"day": today, "month": today.replace(day=1)}
        monday = today - timedelta(days=today.weekday())
        keys |= {"start": starts.get(values.get("every", ""), monday), "ledger": None}
    return keys | ({"start": today} if kind == "site" else {})
