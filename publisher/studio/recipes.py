"""The folder's recipes: opened, changed in place, and read into settings."""

from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Blueprint

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.paths import refuse_if_outside
from publisher.settings.book import BookSettings
from publisher.settings.load import S, read_settings
from publisher.settings.model import Settings, fields_of
from publisher.settings.recipe import parse_recipe, recipe_text
from publisher.settings.series import SeriesSettings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio.answers import Json, action
from publisher.studio.editing import edited
from publisher.studio.forms import form_of

MODELS: dict[str, type[Settings]] = {
    "book": BookSettings,
    "series": SeriesSettings,
    "worksheet": WorksheetSettings,
}

routes = Blueprint("recipes", __name__)
_changing = Lock()


def recipe_path(name: str) -> Path:
    refuse_if_outside(path := Path(name))
    if path.suffix.lower() != ".toml":
        raise BitpressError(f"{path.name} is not a recipe, whose name ends in .toml.")
    return path


def settings_of(model: type[S], name: str, **options: Any) -> S:
    """Just as the command would read them."""
    return read_settings(model, recipe_path(name), options, "argument")


@action(routes, "/recipe/open")
def open_recipe(kind: str, name: str) -> Json:
    text = recipe_text(path := recipe_path(name))
    values = parse_recipe(path, text).values
    for key, field in fields_of(MODELS[kind]).items():
        if field.table and isinstance(values.get(key), dict):
            values[key] = [values[key]]
    return {"values": _plain(values), "version": _version(text), "fields": form_of(MODELS[kind])}


@action(routes, "/recipe/change")
def change_recipe(kind: str, name: str, version: str, changes: list[Json]) -> Json:
    """`version` is of the text that the form shows. If the file has another, it is left alone."""
    with _changing:
        text = recipe_text(path := recipe_path(name))
        if _version(text) != version:
            return {"conflict": True}
        text = edited(text, MODELS[kind], changes)
        ending = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        write_files({path: text.replace("\n", ending).encode()})
    return {"version": _version(text)}


def _version(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _plain(value: Any) -> Any:
    """As text, since JSON has no dates and a browser rounds long numbers."""
    if isinstance(value, dict):
        return {key: _plain(held) for key, held in value.items()}
    if isinstance(value, list):
        return [_plain(held) for held in value]
    return value if isinstance(value, bool) else str(value)
