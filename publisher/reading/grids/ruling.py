"""The lattices that the lines on a page make."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from publisher.reading.seen import PagePoint

NEAR = 3.0  # points: lines closer than this are one, or touch


class Stroke(NamedTuple):
    """A level or an upright line: where it lies, and where it starts and ends."""

    at: float
    start: float
    end: float


class RuledLines(NamedTuple):
    xs: list[float]
    ys: list[float]

    def holds(self, x: float, y: float) -> bool:
        return self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]


def lattices(segments: Iterable[tuple[PagePoint, PagePoint]]) -> Iterator[RuledLines]:
    level, upright = [], []
    for (x0, y0), (x1, y1) in segments:
        if abs(y1 - y0) < 0.5 < abs(x1 - x0):
            level.append(Stroke(y0, min(x0, x1), max(x0, x1)))
        elif abs(x1 - x0) < 0.5 < abs(y1 - y0):
            upright.append(Stroke(x0, min(y0, y1), max(y0, y1)))
    for across, down in _figures(_joined(level), _joined(upright)):
        across, down = _without_stubs(across), _without_stubs(down)
        xs, ys = _lines(down, across), _lines(across, down)
        if len(xs) >= 3 and len(ys) >= 2:
            yield RuledLines(xs, ys)


def _joined(strokes: list[Stroke]) -> list[Stroke]:
    """Programs draw a table's line in one piece, or cell by cell."""
    joined: list[Stroke] = []
    for stroke in sorted(strokes, key=lambda stroke: (round(stroke.at), stroke.start)):
        last = joined[-1] if joined else None
        if last and round(last.at) == round(stroke.at) and stroke.start <= last.end + NEAR:
            joined[-1] = last._replace(end=max(last.end, stroke.end))
        else:
            joined.append(stroke)
    return [stroke for stroke in joined if stroke.end - stroke.start > NEAR]


def _figures(
    level: list[Stroke], upright: list[Stroke]
) -> Iterator[tuple[list[Stroke], list[Stroke]]]:
    """The groups of strokes that cross one another."""
    crossed: dict[Stroke, list[Stroke]] = defaultdict(list)
    crossing: dict[Stroke, list[Stroke]] = defaultdict(list)
    upright = sorted(upright)
    xs = [b.at for b in upright]
    for a in level:
        for b in upright[bisect(xs, a.start - NEAR) : bisect(xs, a.end + NEAR)]:
            if b.start - NEAR <= a.at <= b.end + NEAR:
                crossed[a].append(b)
                crossing[b].append(a)
    while crossed:
        waiting, across, down = [next(iter(crossed))], [], []
        while waiting:
            if (a := waiting.pop()) in crossed:
                across.append(a)
                for b in crossed.pop(a):
                    if b in crossing:
                        down.append(b)
                        waiting += crossing.pop(b)
        yield across, down


def _without_stubs(strokes: list[Stroke]) -> list[Stroke]:
    """An ornament or a level's mark may touch a grid."""
    lengths: dict[int, float] = defaultdict(float)
    for stroke in strokes:
        lengths[round(stroke.at)] += stroke.end - stroke.start
    longest = max(lengths.values())
    return [stroke for stroke in strokes if lengths[round(stroke.at)] > longest / 5]


def _lines(strokes: list[Stroke], others: list[Stroke]) -> list[float]:
    """Where the lines lie. The ends of those that cross them stand in for a missing border."""
    ends = [median(other.start for other in others), median(other.end for other in others)]
    groups: list[list[float]] = []
    for at in sorted([stroke.at for stroke in strokes] + ends):
        if not groups or at - groups[-1][-1] > NEAR:
            groups.append([])
        groups[-1].append(at)
    return [median(group) for group in groups]


def regular_part(lines: list[float], marks: list[float]) -> list[float]:
    """Without outer spaces of quite another size that hold no mark, such as a frame makes."""
    pitch = median(b - a for a, b in pairwise(lines))

    def is_margin(a: float, b: float) -> bool:
        return not 0.6 < (b - a) / pitch < 1.7 and not any(a < mark < b for mark in marks)

    while len(lines) > 2 and is_margin(lines[0], lines[1]):
        lines = lines[1:]
    while len(lines) > 2 and is_margin(lines[-2], lines[-1]):
        lines = lines[:-1]
    return lines
