"""The studio's folder as a whole: showing it, changing to another, and quitting."""

import os
from contextlib import suppress
from pathlib import Path

import click
from flask import current_app

from publisher.errors import BitpressError
from publisher.studio import tasks
from publisher.studio.answers import Json, action
from publisher.studio.work import WRITING


def enter(folder: Path) -> None:
    """Jobs then run in it, as the commands would."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    except OSError as error:
        raise BitpressError(f"Cannot use the folder {folder}: {error.strerror}.") from error


@action("/folder/show")
def show() -> Json:
    if click.launch(str(Path.cwd())):
        raise BitpressError(f"No program could show the folder. It is {Path.cwd()}")
    return {}


@action("/folder/browse")
def browse(path: str) -> Json:
    folder = _whole(path)
    inside = []
    for each in folder.glob("[!.]*"):
        with suppress(OSError):  # a system's own folders may be closed to the user
            inside += [each.name] if each.is_dir() else []
    folders = {name: str(folder / name) for name in sorted(inside, key=str.casefold)}
    return {"path": str(folder), "above": str(folder.parent), "folders": folders}


@action("/folder/change")
def change(path: str) -> Json:
    tasks.refuse_while_busy()
    with WRITING:
        enter(_whole(path))
    current_app.config["ON_FOLDER"](Path.cwd())
    return {}


@action("/quit")
def quit_studio() -> Json:
    tasks.refuse_while_busy()
    current_app.config["ON_QUIT"]()
    return {}


def _whole(path: str) -> Path:
    folder = Path(path.strip().strip('"'))  # Windows copies a path in quotes
    if "\0" in path or not folder.is_absolute():
        raise BitpressError(f"Give the folder's whole path, such as {Path.home() / 'Puzzles'}")
    return folder
