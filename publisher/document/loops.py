"""Loops round squares, as in a word search: a mark that needs no tint."""

from collections.abc import Iterable
from itertools import groupby
from math import cos, sin, tau

from publisher.document.shapes import Loop, Point
from publisher.logic.grid import Square

RADIUS, WEIGHT = 0.41, 0.06  # of a cell
PIECES = 16  # in a half circle


def runs(squares: list[Square]) -> list[tuple[Square, Square]]:
    """The ends of each run of neighbours, across or down, whichever makes fewer runs."""
    if not squares:
        return []
    down = [(a[::-1], b[::-1]) for a, b in _across(square[::-1] for square in squares)]
    return min(_across(squares), down, key=len)


def _across(squares: Iterable[Square]) -> list[tuple[Square, Square]]:
    # Within a run, the column less the place in the list stays the same.
    groups = groupby(enumerate(sorted(squares)), lambda each: (each[1][0], each[1][1] - each[0]))
    found = ([square for _, square in group] for _, group in groups)
    return [(run[0], run[-1]) for run in found]


def loop(first: Point, last: Point, cell: float) -> Loop:
    """Half a circle round the middle of the left or top square, and half round the last."""
    start = 0 if first[1] != last[1] else tau / 4
    corners = []
    for half, (x, y) in enumerate((first, last)):
        turns = (start + (half + n / PIECES) * tau / 2 for n in range(PIECES + 1))
        corners += [(x + RADIUS * cell * cos(t), y + RADIUS * cell * sin(t)) for t in turns]
    return Loop(corners, max(1.2, WEIGHT * cell))
