"""What the strength of lines shows: a grid on squared paper, show-through, and glare."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice, squares_of

_SIDE = 24  # pixels to a square
_REACH = 6  # pixels on either side of where a line should be
_GHOST, _FADED = 0.3, 0.55  # of the strength of printed lines
_GLARE = 4  # steps of grey


class Lines(NamedTuple):
    """A grid's straightened `squares`, and the strength of its lines `down` and `across`."""

    squares: Array
    down: Array  # for each row, of each upright line
    across: Array  # for each column, of each level line


def lines_of(grey: Array, lattice: Lattice) -> Lines:
    straight = lattice.straighten(grey, _SIDE, margin=1).astype(np.float32)
    squares = squares_of(straight, _SIDE)[1:-1, 1:-1]
    return Lines(squares, _strength(straight), _strength(straight.T))


def framed_parts(lines: Lines) -> Iterator[tuple[Array, Array]]:
    """Each framed grid's top left and bottom right corner, in squares from the top left."""
    _, down, across = lines
    faint = max(0.012, *(np.median(each[[0, -1], 1:-1]) for each in (down, across)))
    plan = np.zeros((2 * len(down) + 1, 2 * len(across) + 1), np.uint8)
    plan[1::2, ::2], plan[::2, 1::2] = down > 2.5 * faint, 2.5 * faint < across.T
    plan[::2, ::2] = cv2.dilate(plan, np.ones((3, 3), np.uint8))[::2, ::2]
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(plan)[2][1:]:
        part = plan[y : y + height, x : x + width]
        closed = part[[0, -1]].all() and part[:, [0, -1]].all()
        if closed and min(part.shape) > 8 and part.size < plan.size:
            yield np.array([x, y]) // 2, np.array([x + width, y + height]) // 2


def printed_part(lines: Lines) -> tuple[Array, Array]:
    """The grid's two corners, without outer rows and columns that only show through the page.

    Glare makes lines faint too, but it also makes the paper lighter.
    """
    ends = []
    for strength, along in ((lines.across.max(1), 0), (lines.down.max(1), 1)):
        paper = np.median(lines.squares, axis=(along, 2, 3))
        is_printed = strength >= _GHOST * np.median(strength)
        is_printed |= paper > np.median(paper[is_printed]) + _GLARE
        ends.append(np.flatnonzero(is_printed)[[0, -1]])
    first, last = np.transpose(ends)
    return first, last + 1


def squares_in_glare(lines: Lines) -> Array:
    """Those with three faint sides on lighter paper, where a symbol may be too faint to see."""
    down, across = (each / (np.median(each) + 1e-6) for each in (lines.down, lines.across))
    sides = np.sort([down[:, :-1], down[:, 1:], across.T[:-1], across.T[1:]], axis=0)
    paper = np.median(lines.squares, axis=(2, 3))
    # Paper that is nearly white has no room to grow lighter.
    is_lighter = paper > min(float(np.median(paper)) + _GLARE, 255 - 2 * _GLARE)
    return np.asarray((sides[-2] < _FADED) & is_lighter)


def _strength(straight: Array) -> Array:
    """How heavy each upright line is in each row: its sharpest step in grey, over its light."""
    strips = straight.reshape(-1, _SIDE, straight.shape[1])[1:-1]
    quarters = strips[:, 2:-2].reshape(len(strips), 4, 5, -1).mean(2)
    starts = np.arange(_SIDE - _REACH, straight.shape[1] - _SIDE, _SIDE)
    around = quarters[..., starts[:, None] + np.arange(2 * _REACH)]
    slopes = (around[..., 2:] - around[..., :-2]) / (around.max(-1, keepdims=True) + 40)
    # A line's edge stays in one place for three quarters of a square. A circle's edge curves.
    ordered = np.sort(slopes, axis=1)
    return np.asarray(np.abs(ordered[:, 1].clip(min=0) + ordered[:, 2].clip(max=0)).max(2))
