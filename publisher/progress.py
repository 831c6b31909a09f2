"""How a long job shows that it is getting on."""

from collections.abc import Callable, Iterable
from typing import Any

# Takes items, their number and a word for the work, and passes the items on.
Progress = Callable[[Iterable[Any], int | None, str], Iterable[Any]]


def quietly(items: Iterable[Any], total: int | None, doing: str) -> Iterable[Any]:
    return items
