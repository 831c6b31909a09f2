"""Opening a user's file. Only this module knows the folder that the studio keeps jobs inside."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

from publisher.errors import BitpressError

BUILT_IN = Path(str(files("publisher.layouts")))  # our own templates, fonts and words

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """The studio asks for this. A command may go anywhere."""
    token = _folder.set(folder.resolve())
    try:
        yield
    finally:
        _folder.reset(token)


def refuse_if_outside(path: Path) -> None:
    """For a path that is written, listed or opened by SQLite. To read one, use `open_file`."""
    folder = _folder.get()
    if folder and ("\0" in str(path) or not path.resolve().is_relative_to(folder)):
        raise BitpressError(
            f"{path.name!r} lies outside the studio's folder. Copy it into that folder."
        )


def open_file(path: Path) -> BinaryIO:
    """The one way to read a file. A link counts as the file that it leads to."""
    if "\0" in str(path) or not path.resolve().is_relative_to(BUILT_IN.resolve()):
        refuse_if_outside(path)
    return path.open("rb")


def read_file(path: Path) -> bytes:
    with open_file(path) as file:
        return file.read()
