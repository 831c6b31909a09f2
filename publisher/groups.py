"""Two ways to put things in groups: along a sequence, and by what touches what."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def split(things: Iterable[T], starts_anew: Callable[[list[T], T], bool]) -> list[list[T]]:
    """Each thing joins the group before it, unless `starts_anew(group, thing)`."""
    groups: list[list[T]] = []
    for thing in things:
        if not groups or starts_anew(groups[-1], thing):
            groups.append([])
        groups[-1].append(thing)
    return groups


def consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """1, 2, 5, 6, 7 -> [1, 2], [5, 6, 7]"""
    return split(numbers, lambda run, n: n != run[-1] + 1)


def connected(things: Iterable[T], touching: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """Each group of things that touch, directly or through others."""
    seen: set[T] = set()
    for first in things:
        if first not in seen:
            seen.add(first)
            group = [first]
            for thing in group:  # which grows as we go
                group += (new := set(touching(thing)) - seen)
                seen |= new
            yield group
