"""What stands beside a grid and was taken for part of it: headings, counters or buttons.

    A B C D        . 1 . .  1 0        [Undo]  [Hint]
  1 . 1 . .        0 . . 0  0 2         .   1   .   .
  2 0 . . 0        . . 1 1  2 0         0   .   .   0

Dropping a true row would be a misreading, so what is left must be square, as most puzzles are.
"""

import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.network import Content
from publisher.reading.pictures.ruling import Ruling
from publisher.reading.pictures.symbols import Squares, pair_among

_DEEPEST = 2  # lines of labels on one side
_SMALLEST = 4  # squares a side that must be left
_SMALL_MARK = len(Content)  # beside the contents: ink that is too small to be a symbol


def without_margins(ruling: Ruling, squares: Squares, size: tuple[int, ...]) -> Ruling | None:
    """The square grid inside, or None if there is nothing to drop. `size` is the picture's."""
    if min(squares.shape) < _SMALLEST:
        return None
    depths, extent = _label_depths(squares), np.array(squares.shape[::-1])
    # Nothing lies over a screenshot, so a grid in one is cut off only by the picture's edge.
    clear = (_clear_of_edge(ruling, size) | ~ruling.likely_sides) & squares.on_screen
    depths = np.maximum(depths, ruling.weak_sides & clear)
    first, last = depths[:2], extent - depths[2:]
    columns, rows = last - first
    if columns != rows or rows < _SMALLEST or not (depths.any() or ruling.open_sides[clear].any()):
        return None
    if rows % 2 and extent[0] == extent[1]:  # 8 by 8 is likelier than 7 by 7 with two margins
        return None
    part = ruling.part(first, last)
    return part._replace(open_sides=part.open_sides & ~clear)


def _clear_of_edge(ruling: Ruling, size: tuple[int, ...]) -> Array:
    """For each side, whether the picture shows all the squares that are in question there."""
    corners = ruling.lattice.corners
    room = np.concatenate([corners.min(0), size[::-1] - corners.max(0)]) / ruling.lattice.pitch
    return np.asarray(room > np.where(ruling.weak_sides, -0.1, 0.9))


def _label_depths(squares: Squares) -> Array:
    """How many full lines on the left, top, right and bottom hold marks that the middle has not."""
    ink = np.abs(squares.ink[:, 6:-6, 6:-6]) > 0.25
    small = ink[:, 3:-3, 3:-3].any((1, 2)) & (ink.any(2).sum(1) < 10)
    is_vague = np.isin(squares.contents, (Content.EMPTY, Content.RING))  # a small 0 is either
    contents = np.where(small & is_vague, _SMALL_MARK, squares.contents)
    contents = contents.reshape(squares.shape)
    inset = _DEEPEST if min(squares.shape) > 6 else 1
    core = contents[inset:-inset, inset:-inset].ravel()
    pair = pair_among(core)
    if not np.isin(pair, core).all():  # a small middle may hold one of the symbols alone
        pair = pair_among(squares.contents)
    own = [Content.EMPTY, Content.HANDWRITING, *core, *pair]
    depths = np.zeros(4, int)
    for side in range(4):
        for line in np.rot90(contents, side - 1)[:_DEEPEST]:
            foreign = np.isin(line, own, invert=True).sum()
            if (line != Content.EMPTY).mean() < 0.6 or foreign < max(2, len(line) / 4):
                break
            depths[side] += 1
    return depths
