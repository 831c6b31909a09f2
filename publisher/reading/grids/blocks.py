"""Blocks of rows that are not one grid each: parts of one, or several together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids.marks import BLANKS, is_sound
from publisher.reading.grids.one_line import FEWEST_SQUARES, is_nearly_full
from publisher.reading.pieces import Caption, RawGrid, ReadOptions

Headed = tuple[list[Caption], RawGrid]


def is_ornament(drawing: RawGrid) -> bool:
    """A lone line of dots, or a short one such as "xoxo"."""
    if len(drawing.rows) != 1 or drawing.fault or drawing.is_answer is not None or drawing.size:
        return False
    row = drawing.rows[0]
    return BLANKS.issuperset(row.replace(" ", "")) or (row.isalpha() and len(row) < 8)


def folded(line: str, width: int = 0) -> list[str]:
    """A puzzle on one line as rows: those of a square, unless a width is given."""
    width = width or isqrt(len(line)) or 1
    return [line[start : start + width] for start in range(0, len(line), width)]


def joined(headed: list[Headed], hints: ReadOptions) -> Iterator[Headed]:
    """Bands of rows with only empty lines between them belong together if they make a square."""
    start = 0
    while start < len(headed):
        captions, first = headed[start]
        parts = _bands(headed, start)
        is_alike = len(set(map(is_nearly_full, parts))) == 1  # and not a puzzle with its answer
        if len(parts) > 1 and is_alike and not any(_stands_alone(p, hints) for p in parts):
            rows = [row for part in parts for row in part.rows]
            places = [part.row_place(r) for part in parts for r in range(len(part.rows))]
            first = replace(first, rows=rows, locate=places.__getitem__)
            start += len(parts) - 1
        yield captions, first
        start += 1


def _stands_alone(drawing: RawGrid, hints: ReadOptions) -> bool:
    rows = folded(drawing.rows[0]) if len(drawing.rows) == 1 else drawing.rows
    return len(rows) >= 4 and is_sound(rows, hints)


def _bands(headed: list[Headed], start: int) -> list[RawGrid]:
    """The drawings from `start` on that would make a square, if there are such."""
    first = headed[start][1]
    if first.fault or first.is_answer is not None:
        return []
    width, parts, height = len(first.rows[0]), [first], len(first.rows)
    if not height < width <= MAX_SIDE:
        return []
    for captions, drawing in headed[start + 1 : start + width]:
        if height >= width or captions or drawing.fault or len(drawing.rows[0]) != width:
            break
        parts.append(drawing)
        height += len(drawing.rows)
    return parts if height == width else []


def parted(drawing: RawGrid, hints: ReadOptions) -> list[RawGrid]:
    """A block may hold a puzzle on each line, or two grids that touch."""
    rows = drawing.rows
    if len(rows) < 2 or drawing.fault or drawing.is_answer is False:
        return [drawing]
    if len(rows[0]) >= FEWEST_SQUARES and _is_one_a_line(rows, hints):
        within = "" if drawing.locate else f"{drawing.place}, "
        return [
            replace(drawing, place=within + drawing.row_place(r), rows=[row])
            for r, row in enumerate(rows)
        ]
    width, height = len(rows[0]), len(rows)
    if width == height or min(width, height) < 4 or len(set(map(len, rows))) > 1:
        return [drawing]
    if width // 2 == height:
        first = replace(drawing, rows=[row[:height] for row in rows])
        second = replace(drawing, rows=[row[-height:] for row in rows])
        if width % 2:
            return [first, second] if all(row[height] == " " for row in rows) else [drawing]
    elif height == 2 * width:
        first = replace(drawing, rows=rows[:width])
        second = RawGrid(
            drawing.row_place(width), rows[width:], lambda r: drawing.row_place(r + width)
        )
    else:
        return [drawing]
    return [first, second] if is_nearly_full(second) and not is_nearly_full(first) else [drawing]


def _is_one_a_line(rows: list[str], hints: ReadOptions) -> bool:
    """A line of 16 squares is a row of a large grid or a whole small one: the puzzles tell."""
    length = Counter(map(len, rows)).most_common(1)[0][0]
    if hints.size and length == hints.size[0] * hints.size[1]:
        return True
    if isqrt(length) ** 2 != length:
        return length > MAX_SIDE and 3 * len(rows) < length
    if length > MAX_SIDE and len(rows) != length:
        return True
    is_full = BLANKS.isdisjoint("".join(rows))
    if (len(rows) == length or not is_full) and is_sound(rows, hints):
        return False
    sample = rows[:MAX_SIDE]
    return len(rows) < 4 or 2 * sum(is_sound(folded(row), hints) for row in sample) > len(sample)
