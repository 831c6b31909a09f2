"""The launcher's own files, which only this user can read. None of the user's work is here."""

import json
import os
import tempfile
from pathlib import Path

import platformdirs

from publisher.paths import read_file


def private_folder() -> Path:
    folder = platformdirs.user_state_path("Bitpress", appauthor=False)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def write_private(path: Path, text: str) -> None:
    handle, scratch = tempfile.mkstemp(dir=path.parent, prefix=".bitpress-")  # with mode 600
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(text)
    Path(scratch).replace(path)


def remember_folder(folder: Path) -> None:
    choice = {"version": 1, "folder": str(folder)}
    write_private(private_folder() / "folder.json", json.dumps(choice))


def remembered_folder() -> Path | None:
    try:
        return Path(json.loads(read_file(private_folder() / "folder.json"))["folder"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
