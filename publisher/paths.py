"""Opening a user's file. Only this module knows the folder that the studio keeps jobs inside."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from publisher.errors import BitpressError

BUILT_IN = Path(str(files("publisher.layouts")))  # our own templates, fonts and words

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)
_guard, _database_users, _held_open = Lock(), list[None](), list[BinaryIO]()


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
    file = path.open("rb")
    if not file.peek(16).startswith(b"SQLite format 3\0"):
        return file
    with database_in_use():
        _held_open.append(file)
        return BytesIO(file.read())


def read_file(path: Path) -> bytes:
    with open_file(path) as file:
        return file.read()


@contextmanager
def database_in_use() -> Iterator[None]:
    """Around every use of SQLite on a file.

    Closing any handle on a database cancels this process's locks on it. So `open_file` holds
    the databases that it meets open, until no thread uses one.
    """
    with _guard:
        _database_users.append(None)
    try:
        yield
    finally:
        with _guard:
            _database_users.pop()
            while _held_open and not _database_users:
                _held_open.pop().close()
