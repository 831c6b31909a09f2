"""The one error that users see, and the one warning. Each holds a `Message`."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from publisher.messages import Message

_listener: ContextVar[Callable[[Message], None]] = ContextVar("listener")


class BitpressError(Exception):
    """A request or a file that cannot be used. The message names the place and the cure.

    `field` is the setting to change: by default, the first that the message mentions.
    """

    def __init__(self, *message: object, field: str | None = None) -> None:
        self.message = Message(*message)
        super().__init__(self.message)
        self.field = field or next((option.key for option in self.message.options()), None)


class BitpressWarning(UserWarning):
    """The job was done, with something that the user should know."""


def warn(*message: object) -> None:
    _listener.get(python_warning)(Message(*message))


def python_warning(message: str) -> None:
    warnings.warn(str(message), BitpressWarning, stacklevel=3)


@contextmanager
def warnings_to(listener: Callable[[Message], None]) -> Iterator[None]:
    """Passes each distinct warning to `listener` once. Other threads are left alone."""
    token = _listener.set(cache(listener))
    try:
        yield
    finally:
        _listener.reset(token)
