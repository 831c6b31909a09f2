"""A function's arguments from a job's settings, and its messages in a caller's words."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from publisher.errors import BitpressError, python_warning, warnings_to
from publisher.settings.load import S, read_settings
from publisher.settings.model import REQUIRED, Settings, offered
from publisher.settings.names import name_for, reword

FileName = str | PathLike[str]
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def takes(model: type[Settings]) -> Callable[[F], F]:
    """Shows the settings in the function's signature, for `help()` and editors."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        *own, options = signature.parameters.values()
        named = [
            inspect.Parameter(
                name, options.KEYWORD_ONLY, default=None if f.default is REQUIRED else f.default
            )
            for f in offered(model, "argument")
            if (name := name_for(f, "argument")) not in signature.parameters
        ]
        function.__signature__ = signature.replace(parameters=[*own, *named, options])  # type: ignore[attr-defined]
        return function

    return decorate


@contextmanager
def call(model: type[S], options: Mapping[str, Any], recipe: FileName | None = None) -> Iterator[S]:
    with _naming_arguments(model):
        yield read_settings(model, None if recipe is None else Path(recipe), options, "argument")


def lazily(model: type[Settings], results: Iterable[T]) -> Iterator[T]:
    """For work that goes on after the call has returned."""
    items = iter(results)
    while True:
        with _naming_arguments(model):
            item = next(items, None)
        if item is None:
            return
        yield item


@contextmanager
def _naming_arguments(model: type[Settings]) -> Iterator[None]:
    try:
        with warnings_to(lambda text: python_warning(reword(text, model, "argument"))):
            yield
    except BitpressError as error:
        error.args = (reword(error.message, model, "argument"),)
        raise
