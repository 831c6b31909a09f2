"""Opening a piece of work, and saving each change to it. A save names the revision it builds on."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError, warnings_to
from publisher.files import write_files
from publisher.paths import read_file
from publisher.settings.model import fields_of
from publisher.settings.recipe import read_recipe, recipe_text
from publisher.studio import previews
from publisher.studio.answers import Json, action
from publisher.studio.editing import edited
from publisher.studio.forms import form_of
from publisher.studio.history import history_of
from publisher.studio.kinds import KINDS
from publisher.studio.made import made_in_brief
from publisher.studio.pupils import names_file, save_class, tidied
from publisher.studio.released import adopted
from publisher.studio.spelling import NotUnicode
from publisher.studio.work import WRITING, StudioWork, as_shown


@action("/work/open")
def open_work(name: str, encoding: str | None = None) -> Json:
    """`encoding` is the user's choice among the `spellings` of an earlier answer."""
    with WRITING:
        try:
            work = adopted(StudioWork.load(name))
        except NotUnicode as error:
            if encoding not in error.spellings:
                return {"spellings": error.spellings, "mistakes": [{"at": [], "text": str(error)}]}
            write_files({Path(name): recipe_text(Path(name), encoding).encode()})
            work = adopted(StudioWork.load(name))
        kind = KINDS[work.kind]
        about = {"kind": work.kind, "noun": kind.noun, "nameKey": kind.name_key}
        about["namesFile"] = names_file(work.path).as_posix()
        return about | {"fields": form_of(work.kind)} | _contents(work)


@action("/work/change")
def change(name: str, revision: str, steps: list[Json]) -> Json:
    with WRITING:
        return _standing(take_steps(as_shown(name, revision), steps))


def take_steps(work: StudioWork, steps: list[Json]) -> StudioWork:
    """A step has `changes`, the `label` that Undo shows, and `typing` while a field is typed in."""
    history, states = history_of(work), [work]
    for step in steps:
        states.append(_changed(states[-1], step["changes"]))
    saved = _save(work, states[-1])
    for step, state in zip(steps, [*states[1:-1], saved], strict=True):
        history.add(state, step["label"], step.get("typing", ""))
    history.save()
    return saved


@action("/work/undo")
def undo(name: str, revision: str, way: int) -> Json:
    """`way` is -1 to undo, and 1 to redo."""
    with WRITING:
        work = as_shown(name, revision)
        history = history_of(work)
        if history.label(way) is not None:
            work = _save(work, history.peek(work, way))
            history.move(way)
            history.save()
        return _contents(work)


def _changed(work: StudioWork, changes: list[Json]) -> StudioWork:
    """A change is to the recipe (see editing.py), unless its `part` is "data" or "listed"."""
    parts = deepcopy({"data": work.data, "listed": work.listed})
    for each in (each for each in changes if "part" in each):
        *way, key = each["at"]
        table = parts[each["part"]]
        for name in way:
            table = table.setdefault(name, {})
        if each["value"] is None:
            table.pop(key, None)
        else:
            table[key] = each["value"]
    text = edited(work.text, KINDS[work.kind].model, [c for c in changes if "part" not in c])
    return replace(work, text=text, data=parts["data"], listed=tidied(parts["listed"]))


def _save(before: StudioWork, after: StudioWork) -> StudioWork:
    if after.text != before.text:
        ending = "\r\n" if b"\r\n" in read_file(after.path) else "\n"
        write_files({after.path: after.text.replace("\n", ending).encode()})
    if after.data != before.data:
        after.save_record()
    if after.listed != before.listed:
        save_class(after.path, after.listed)
    previews.stop_planning(after.path)
    return StudioWork.load(after.path)


def _contents(work: StudioWork) -> Json:
    values = _for_form(work, work.recipe.values)
    return {"values": values, "data": work.data, "listed": work.listed} | _standing(work)


def _standing(work: StudioWork) -> Json:
    """All that the page cannot work out from its own changes."""
    history, values = history_of(work), _for_form(work, work.recipe.values)
    tables = {"": values} | {f"client.{n}": each for n, each in enumerate(values.get("client", []))}
    return {
        "revision": work.revision,
        "title": work.title,
        "undo": history.label(-1),
        "redo": history.label(1),
        "made": made_in_brief(work),
        "shared": {at: _for_form(work, _shared(work.path, table)) for at, table in tables.items()},
    }


def _shared(recipe: Path, table: Any) -> Json:
    """The keys of the house style files that a table extends. The preview reports any fault."""
    shared: Json = {}
    seen = [recipe.resolve()]
    with suppress(BitpressError, OSError, TypeError, ValueError), warnings_to(lambda _: None):
        while "extends" in table:
            if (path := (seen[-1].parent / table["extends"]).resolve()) in seen:
                break
            seen.append(path)
            table = read_recipe(path).values
            shared = table | shared
    return shared


def _for_form(work: StudioWork, values: Json) -> Json:
    tables = [key for key, field in fields_of(KINDS[work.kind].model).items() if field.table]
    lone = {key: [values[key]] for key in tables if isinstance(values.get(key), dict)}
    return dict(_as_text(values | lone))


def _as_text(value: Any) -> Any:
    """JSON has no dates, and a browser rounds long numbers."""
    if isinstance(value, dict):
        return {key: _as_text(held) for key, held in value.items()}
    if isinstance(value, list):
        return [_as_text(held) for held in value]
    return value if isinstance(value, bool) else str(value)
