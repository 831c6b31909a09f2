"""The lattices that the lines on a page make."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from publisher.groups import connected, split
from publisher.reading.seen import Cell, PagePoint

NEAR = 3.0  # points: lines closer than this are one, or touch
MOST_BOXES = 3000  # on a page: more are a pattern
NARROW = 0.75  # of a square: a thinner row or column between two squares is for signs


class Stroke(NamedTuple):
    """A level or an upright line: where it lies, and where it starts and ends."""

    at: float
    start: float
    end: float
    is_level: bool


class RuledLines(NamedTuple):
    """Where narrow gaps part the squares, a line runs down the middle of each gap."""

    xs: list[float]
    ys: list[float]
    gap: PagePoint = (0, 0)  # its width between columns, and its height between rows

    def holds(self, x: float, y: float) -> bool:
        return self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]

    def cell_at(self, x: float, y: float) -> Cell:
        return bisect(self.ys, y) - 1, bisect(self.xs, x) - 1


def lattices(segments: Iterable[tuple[PagePoint, PagePoint]]) -> Iterator[RuledLines]:
    level, upright = [], []
    for (x0, y0), (x1, y1) in segments:
        if abs(y1 - y0) < 0.5 < abs(x1 - x0):
            level.append(Stroke(y0, min(x0, x1), max(x0, x1), is_level=True))
        elif abs(x1 - x0) < 0.5 < abs(y1 - y0):
            upright.append(Stroke(x0, min(y0, y1), max(y0, y1), is_level=False))
    boxes = []
    for figure in _figures(_joined(level), _joined(upright)):
        across, down = [s for s in figure if s.is_level], [s for s in figure if not s.is_level]
        across, down = _whole_lines(across, down), _whole_lines(down, across)
        xs, ys = _lines(down, across), _lines(across, down)
        if len(xs) == len(ys) == 2:
            boxes.append(RuledLines(xs, ys))
        elif len(xs) >= 2 and len(ys) >= 2:
            yield RuledLines(xs, ys)
    yield from _of_boxes(boxes)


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


def _figures(level: list[Stroke], upright: list[Stroke]) -> Iterator[list[Stroke]]:
    """The groups of strokes that cross one another."""
    crossing: dict[Stroke, list[Stroke]] = defaultdict(list)
    upright = sorted(upright)
    xs = [b.at for b in upright]
    for a in level:
        for b in upright[bisect(xs, a.start - NEAR) : bisect(xs, a.end + NEAR)]:
            if b.start - NEAR <= a.at <= b.end + NEAR:
                crossing[a].append(b)
                crossing[b].append(a)
    return connected(crossing, crossing.__getitem__)


def _whole_lines(strokes: list[Stroke], others: list[Stroke]) -> list[Stroke]:
    """One stroke for each line, which signs may break. An ornament or an = may touch a grid."""
    crossings = sorted(other.at for other in others)

    def spans_a_square(stroke: Stroke) -> bool:
        met = crossings[
            bisect(crossings, stroke.start - NEAR) : bisect(crossings, stroke.end + NEAR)
        ]
        return bool(met) and met[-1] - met[0] > NEAR

    lines = [list(line) for _, line in groupby(sorted(strokes), lambda stroke: round(stroke.at))]
    lines = [line for line in lines if any(map(spans_a_square, line))] or lines
    lengths = [sum(stroke.end - stroke.start for stroke in line) for line in lines]
    return [
        line[0]._replace(start=min(s.start for s in line), end=max(s.end for s in line))
        for line, length in zip(lines, lengths, strict=True)
        if length > max(lengths) / 5
    ]


def _lines(strokes: list[Stroke], others: list[Stroke]) -> list[float]:
    """Where the lines lie. The ends of those that cross them stand in for a missing border."""
    longest = max(other.end - other.start for other in others)
    whole = [other for other in others if other.end - other.start > 0.93 * longest]
    ends = [median(other.start for other in whole), median(other.end for other in whole)]
    places = sorted([stroke.at for stroke in strokes] + ends)
    return [median(line) for line in split(places, lambda line, at: at - line[-1] > NEAR)]


def regular_part(sizes: list[float], has_mark: Callable[[int], bool]) -> tuple[int, int]:
    """The first row or column of a table that is no margin, and the one after the last.

    A margin, such as a frame makes, is of quite another size than most, and holds no mark.
    """
    start, stop, usual = 0, len(sizes), median(sizes)

    def is_margin(n: int) -> bool:
        return stop - start > 1 and not 0.6 < sizes[n] / usual < 1.7 and not has_mark(n)

    while is_margin(start):
        start += 1
    while is_margin(stop - 1):
        stop -= 1
    return start, stop


def _of_boxes(boxes: list[RuledLines]) -> Iterator[RuledLines]:
    """Squares that are ruled one by one, with gaps between them."""
    rows: list[RuledLines] = []
    for box in sorted(boxes, key=lambda box: box.xs[0]) if len(boxes) <= MOST_BOXES else ():
        beside = (r for r in rows if abs(r.ys[0] - box.ys[0]) < NEAR and _follows(r.xs, box.xs))
        if row := next(beside, None):
            row.xs.extend(box.xs)
        else:
            rows.append(box)
    stacks: list[RuledLines] = []
    for row in sorted((row for row in rows if len(row.xs) >= 8), key=lambda row: row.ys[0]):
        above = (s for s in stacks if are_aligned(s.xs, row.xs) and _follows(s.ys, row.ys))
        if stack := next(above, None):
            stack.ys.extend(row.ys)
        else:
            stacks.append(row)
    for xs, ys, _ in stacks:
        across = xs[2] - xs[1]
        down = ys[2] - ys[1] if len(ys) > 2 else across
        yield RuledLines(_middles(xs, across), _middles(ys, down), (across, down))


def _follows(edges: list[float], box: list[float]) -> bool:
    size = box[1] - box[0]
    return 0 < box[0] - edges[-1] < NARROW * max(size, edges[-1] - edges[-2])


def are_aligned(one: list[float], other: list[float], shift: float = 0) -> bool:
    return len(one) == len(other) and all(
        abs(a + shift - b) < NEAR for a, b in zip(one, other, strict=True)
    )


def with_gaps(lattice: RuledLines) -> RuledLines:
    """A table in which every second row and column is narrow, as its squares with gaps between."""
    xs, ys, _ = lattice
    widths, heights = ([b - a for a, b in pairwise(lines)] for lines in (xs, ys))
    if len(widths) < 5 or len(widths) % 2 == 0 or max(widths[1::2]) > NARROW * min(widths[::2]):
        return lattice
    # A page may begin or end with a narrow row, or with a piece of any row.
    first = len(heights) > 1 and heights[0] < heights[1] > max(heights[2:3], default=0)
    squares, gaps = heights[first::2], heights[not first :: 2]
    if gaps and median(gaps) > NARROW * median(squares):
        return lattice
    across, down = widths[1], median(gaps) if gaps else widths[1]
    edges = ys[first : first + 2 * len(squares)]
    return RuledLines(_middles(xs, across), _middles(edges, down), (across, down))


def _middles(edges: list[float], gap: float) -> list[float]:
    """From both edges of each square to the middle of each gap, and as far outside the ends."""
    inner = [(a + b) / 2 for a, b in zip(edges[1:-1:2], edges[2::2], strict=True)]
    return [edges[0] - gap / 2, *inner, edges[-1] + gap / 2]
