"""Blocks of rows that are not one grid each: parts of one, or several together."""

from collections import Counter
from collections.abc import Iterator
from math import isqrt

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids.marks import BLANKS, folded, is_nearly_full, is_sound
from publisher.reading.grids.one_line import FEWEST_SQUARES
from publisher.reading.pieces import CaptionLine, RawGrid, ReadOptions

Headed = tuple[list[CaptionLine], RawGrid]


def is_ornament(grid: RawGrid) -> bool:
    """A lone line of dots, or a short one such as "xoxo"."""
    if len(grid.rows) != 1 or grid.fault or grid.is_answer is not None or grid.size:
        return False
    row = grid.rows[0]
    return BLANKS.issuperset(row.replace(" ", "")) or (row.isalpha() and len(row) < 8)


def one_grid_each(headed: list[Headed], options: ReadOptions) -> list[Headed]:
    return [
        (captions if n == 0 else [], part)
        for captions, grid in _joined(headed, options)
        for n, part in enumerate(_parted(grid, options))
    ]


def _joined(headed: list[Headed], options: ReadOptions) -> Iterator[Headed]:
    """Bands of rows with only empty lines between them belong together if they make a square."""
    start = 0
    while start < len(headed):
        captions, first = headed[start]
        parts = _bands(headed, start)
        is_alike = len(set(map(is_nearly_full, parts))) == 1  # and not a puzzle with its answer
        if len(parts) > 1 and is_alike and not any(_stands_alone(p, options) for p in parts):
            rows = [row for part in parts for row in part.rows]
            notes = tuple(note for part in parts for note in part.notes)
            places = [part.row_place(r) for part in parts for r in range(len(part.rows))]
            first = first._replace(rows=rows, locate=places.__getitem__, notes=notes)
            start += len(parts) - 1
        yield captions, first
        start += 1


def _is_final(grid: RawGrid) -> bool:
    """Whether it is neither joined to another nor parted."""
    return bool(grid.fault or grid.is_settled or grid.signs)


def _stands_alone(grid: RawGrid, options: ReadOptions) -> bool:
    rows = folded(grid.rows[0]) if len(grid.rows) == 1 else grid.rows
    return len(rows) >= 4 and is_sound(rows, options)


def _bands(headed: list[Headed], start: int) -> list[RawGrid]:
    """The grids from `start` on that would make a square, if there are such."""
    first = headed[start][1]
    if _is_final(first) or first.is_answer is not None:
        return []
    width, parts, height = len(first.rows[0]), [first], len(first.rows)
    if not height < width <= MAX_SIDE:
        return []
    for captions, grid in headed[start + 1 : start + width]:
        if height >= width or captions or _is_final(grid) or len(grid.rows[0]) != width:
            break
        parts.append(grid)
        height += len(grid.rows)
    return parts if height == width else []


def _parted(grid: RawGrid, options: ReadOptions) -> list[RawGrid]:
    """A block may hold a puzzle on each line, or a puzzle and its answer that touch."""
    rows = grid.rows
    if len(rows) < 2 or _is_final(grid) or grid.is_answer is False:
        return [grid]
    if len(rows[0]) >= FEWEST_SQUARES and _is_one_a_line(rows, options):
        within = "" if grid.locate else f"{grid.place}, "
        return [
            grid._replace(place=within + grid.row_place(r), rows=[row])
            for r, row in enumerate(rows)
        ]
    if min(grid.shape) < 4 or len(set(map(len, rows))) > 1:
        return [grid]
    return _halves(grid)


def _halves(grid: RawGrid) -> list[RawGrid]:
    """Two squares side by side, with or without an empty column between, or one under the other."""
    rows, (width, height) = grid.rows, grid.shape
    if width // 2 == height:
        first = grid._replace(rows=[row[:height] for row in rows])
        second = grid._replace(rows=[row[-height:] for row in rows])
        if width % 2:
            return [first, second] if all(row[height] == " " for row in rows) else [grid]
    elif height == 2 * width:
        first = grid._replace(rows=rows[:width])
        second = RawGrid(grid.row_place(width), rows[width:], lambda r: grid.row_place(r + width))
    else:
        return [grid]
    return [first, second] if is_nearly_full(second) and not is_nearly_full(first) else [grid]


def _is_one_a_line(rows: list[str], options: ReadOptions) -> bool:
    """A line of 16 squares is a row of a large grid or a whole small one: the puzzles tell."""
    length = Counter(map(len, rows)).most_common(1)[0][0]
    if options.size and length == options.size[0] * options.size[1]:
        return True
    if isqrt(length) ** 2 != length:
        return length > MAX_SIDE and 3 * len(rows) < length
    if length > MAX_SIDE and len(rows) != length:
        return True
    is_full = BLANKS.isdisjoint("".join(rows))
    if (len(rows) == length or not is_full) and is_sound(rows, options):
        return False
    sample = rows[:MAX_SIDE]
    return len(rows) < 4 or 2 * sum(is_sound(folded(row), options) for row in sample) > len(sample)
