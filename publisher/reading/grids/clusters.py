"""Which marks belong together, among cells that have no borders."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import extent
from publisher.reading.grids.area import Area
from publisher.reading.grids.extent import WIDEST_GAP, CellRange
from publisher.reading.grids.headings import names_a_grid
from publisher.reading.grids.marks import known_marks, mark_of
from publisher.reading.grids.one_line import FEWEST_SQUARES
from publisher.reading.seen import Cell

FEWEST_MARKS = 3  # fewer are a note or a number, unless they are all that there is


def clusters(area: Area) -> Iterator[list[Cell]]:
    """The marks of each grid."""
    by_row: dict[int, list[int]] = defaultdict(list)
    for r, c in area.left:
        by_row[r].append(c)
    marks, breaks = _marks_and_breaks(area, by_row)
    bands: list[list[Cell]] = []
    for _, group in groupby(marks, lambda cell: bisect_right(breaks, cell[0])):
        band = list(group)
        if bands and _are_one_grid(area, bands[-1], band, by_row):
            band = bands.pop() + band
        bands.append(band)
    parts = (part for band in bands for part in _carved(area, band))
    return (part for part in parts if _looks_like_grid(area, part))


def _marks_and_breaks(area: Area, by_row: dict[int, list[int]]) -> tuple[list[Cell], list[int]]:
    """The cells that hold one mark, and the rows that part grids: headings and empty lines."""
    marks: list[Cell] = []
    breaks = [r for r, row in enumerate(area.rows) if area.sheet is None and len(row) < 2]
    rightmost = max((c for (_, c), text in area.left.items() if mark_of(text)), default=0)
    for r, columns in by_row.items():
        if not _is_heading(area, r, columns, bool(marks) and marks[-1][0] == r - 1):
            marks += ((r, c) for c in columns if mark_of(area.left[r, c]))
        elif columns[0] <= rightmost:
            breaks.append(r)
    return marks, sorted(breaks)


def _is_heading(area: Area, r: int, columns: list[int], follows_marks: bool) -> bool:
    """Whether a row holds words, a size, or a number after a word, and no squares."""
    texts, known = [area.left[r, c] for c in columns], known_marks(area.options)
    if area.sheet is None and len(area.rows[r]) == 1:
        return True
    if follows_marks and max(map(len, texts)) <= 2:
        return False
    is_size = len(texts) <= 2 and all(text.isdigit() and text not in known for text in texts)
    labels = [area.left.get((r, c - 1), "") for c in columns if mark_of(area.left[r, c])]
    return is_size or (len(labels) <= 2 and all(len(t) > 2 and not mark_of(t) for t in labels))


def _are_one_grid(
    area: Area, upper: list[Cell], lower: list[Cell], by_row: dict[int, list[int]]
) -> bool:
    """Whether the word between these marks was typed into a square, and is no heading."""
    gap = range(upper[-1][0] + 1, lower[0][0])
    if len(gap) > WIDEST_GAP + 1:
        return False
    words = [
        area.left[r, c] for r in gap for c in by_row.get(r, ()) if not mark_of(area.left[r, c])
    ]
    box = CellRange.around(upper + lower)
    is_thin = min(gap.start - box.top, box.bottom - gap.stop) < 4
    is_small = box.height <= box.width + (WIDEST_GAP if is_thin else 0)
    return len(words) == 1 and is_small and not names_a_grid(words[0])


def _carved(area: Area, marks: list[Cell]) -> list[list[Cell]]:
    """A sound puzzle stays whole, unless each of its parts is sound by itself."""
    parts, box = extent.carve(marks), CellRange.around(marks)
    if len(parts) == 1 or max(box.width, box.height) > MAX_SIDE or not area.is_sound(box):
        return parts
    extents = (extent.widenings(CellRange.around(part)) for part in parts)
    return parts if all(any(map(area.is_sound, boxes)) for boxes in extents) else [marks]


def _looks_like_grid(area: Area, marks: list[Cell]) -> bool:
    known = sum(mark_of(area.left[cell]) in known_marks(area.options) for cell in marks)
    box = CellRange.around(marks)
    if area.sheet is None and known == len(area.left):
        return True
    if min(box.width, box.height) == 1:
        return known == box.width >= FEWEST_SQUARES
    is_large = min(box.width, box.height) >= 4
    beside = ((r, c) for r in range(box.top, box.bottom) for c in (box.left - 1, box.right))
    is_part_of_a_list = 2 * sum(cell in area.left for cell in beside) > box.height
    return is_large or (2 * known >= len(marks) >= FEWEST_MARKS and not is_part_of_a_list)
