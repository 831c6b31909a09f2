"""Keeps a job inside one folder. The studio asks for this; a command may go anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from publisher.errors import BitpressError

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    token = _folder.set(folder.resolve())
    try:
        yield
    finally:
        _folder.reset(token)


def refuse_if_outside(path: Path) -> None:
    """Call this before a path that a user wrote is read or written. Links are followed."""
    folder = _folder.get()
    if folder and ("\0" in str(path) or not path.resolve().is_relative_to(folder)):
        raise BitpressError(
            f"{path.name!r} lies outside the studio's folder. Copy it into that folder."
        )
