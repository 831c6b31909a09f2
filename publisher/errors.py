"""The one error that users see, and the one warning.

A message names a setting as its option, such as `--per-page`. Each door rewords that for its
caller: see `settings/names.py`.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None]] = ContextVar("listener")


class BitpressError(Exception):
    """A request or a file that cannot be used. The message names the place and the cure.

    `field` is the setting to change, if there is one.
    """

    def __init__(self, *message: object, field: str | None = None) -> None:
        super().__init__(*message)
        self.field = field


class BitpressWarning(UserWarning):
    """The job was done, with something that the user should know."""


def warn(message: str) -> None:
    _listener.get(python_warning)(message)


def python_warning(message: str) -> None:
    warnings.warn(message, BitpressWarning, stacklevel=3)


@contextmanager
def warnings_to(listener: Callable[[str], None]) -> Iterator[None]:
    """Unlike `warnings.catch_warnings`, this leaves other threads alone."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
