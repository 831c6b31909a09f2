"""The signs on the lines between a grid's squares."""

from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from publisher.logic.grid import Sign, Square
from publisher.reading.pictures import network
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.found import SURE
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.network import SIDE

_PITCH = 48  # pixels to a square, so that the two strokes of a small = stay apart
_MIDDLE = np.s_[:, 9:-9, 9:-9]  # of a view
EVEN = 7  # steps of grey: a line that varies less along its middle has no mark
_SPOT = 5.5  # steps of colour by which a speck of another ink stands out
# The other side of a page shows through less than these shares:
_FAINT, _FAINT_SIGN = 0.1, 0.27  # of the grid's contrast, and of that of its usual sign


class LineMark(IntEnum):
    NONE = 0
    SAME = 1  # = or ‖
    DIFFERENT = 2
    OTHER = 3


class SignsRead(NamedTuple):
    """`unclear` has the two squares of each line whose mark could not be read for sure."""

    signs: tuple[Sign, ...]
    unclear: tuple[tuple[Square, Square], ...]


def read_signs(
    pixels: Array, grey: Array, lattice: Lattice, turns: int, on_screen: bool
) -> SignsRead:
    """Squares are numbered as they are once `turns` quarter turns to the left are undone."""
    straight = np.rot90(straightened(grey, lattice), -turns)
    views, pairs = line_views(straight)
    if on_screen:
        change, faint = change_along(views), float(EVEN)
    else:  # paper has a grain, and its other side may show through
        change = change_along(line_views(cv2.GaussianBlur(straight, (5, 5), 1.2))[0])
        faint = max(EVEN, _FAINT * float(np.ptp(straight[::2, ::2])))
    chances = _chances(views, change > faint)
    marked = 1 - chances[:, LineMark.NONE]
    if marked.sum() > 2.5 or (chances[:, [LineMark.SAME, LineMark.DIFFERENT]] > SURE).sum() > 1:
        light = np.median(views, axis=(1, 2)) + 40  # a sign is fainter in a shadow
        usual = np.average(change / light, weights=marked)
        least = np.maximum(EVEN, 0 if on_screen else _FAINT_SIGN * usual * light)
        chances = _chances(views, change > least)
        _look_in_colour(chances, views, np.rot90(straightened(pixels, lattice), -turns), least)
        chances[:, LineMark.NONE] /= 2
    else:  # most grids have no signs, so a faint suspicion is more likely dirt
        chances[:, LineMark.NONE] *= 100
    chances /= chances.sum(1, keepdims=True)
    if not on_screen and (spots := _coloured_spots(pixels, lattice, turns)).sum() > 1:
        missed = spots & (chances.argmax(1) == LineMark.NONE)
        chances[missed] = np.eye(len(LineMark))[LineMark.OTHER]
    signs, unclear = [], []
    for pair, mark, chance in zip(pairs, chances.argmax(1), chances.max(1), strict=True):
        if mark in (LineMark.SAME, LineMark.DIFFERENT):
            signs.append(Sign.between(*pair, "=" if mark == LineMark.SAME else "x"))
        if mark == LineMark.OTHER or chance < SURE:
            unclear.append(pair)
    return SignsRead(tuple(sorted(signs)), tuple(sorted(unclear)))


def _look_in_colour(chances: Array, views: Array, straight: Array, least: Array) -> None:
    """Corrects the chances: a grey sign on red and blue tiles may show in one colour only."""
    coloured = np.array([line_views(straight[..., colour])[0] for colour in range(3)])
    change = np.array([change_along(each) for each in coloured])
    plainer = np.flatnonzero(change.max(0) > 1.5 * change_along(views))
    again = _chances(coloured[change.argmax(0)[plainer], plainer], (change.max(0) > least)[plainer])
    found = again[:, LineMark.NONE] < np.minimum(chances[plainer, LineMark.NONE], 0.5)
    chances[plainer[found]] = again[found]


def _coloured_spots(pixels: Array, lattice: Lattice, turns: int) -> Array:
    """The lines with a spot of an ink that the grid lacks: a sign that has blurred to a speck."""
    small = np.rot90(lattice.straighten(pixels, _PITCH // 3), -turns).astype(np.float32)
    sample = small.reshape(-1, 3)[::7]
    # The page's colours lie along one axis, or along two if its ink is not its paper's hue.
    _, spreads, axes = np.linalg.svd(sample / np.sqrt(len(sample)), full_matrices=False)
    spots = []
    for axis in axes[2 if spreads[1] > 3 else 1 :]:
        views = line_views(cv2.resize(small @ axis, None, fx=3, fy=3))[0]
        middle, *around = (
            views[:, 13 + y : 19 + y, 13 + x : 19 + x].mean((1, 2))
            for y, x in ((0, 0), (-12, 0), (12, 0), (0, -9), (0, 9))
        )
        spots.append(np.maximum(middle - np.max(around, 0), np.min(around, 0) - middle) > _SPOT)
    return np.asarray(np.any(spots, axis=0))


def _chances(views: Array, uneven: Array) -> Array:
    """Of each `LineMark`. A line that is not `uneven` is bare."""
    chances: Array = np.eye(len(LineMark))[np.full(len(views), LineMark.NONE)]
    if uneven.any():
        chances[uneven] = network.judge_lines(contrast_of(views[uneven]))
    return chances


def straightened(pixels: Array, lattice: Lattice) -> Array:
    return lattice.straighten(pixels, _PITCH)


def line_views(straight: Array) -> tuple[Array, list[tuple[Square, Square]]]:
    """A view of each inner line's middle, with the line upright, and the squares that it parts."""
    rows, columns = (length // _PITCH for length in straight.shape)
    top, left = (_PITCH - SIDE) // 2, _PITCH - SIDE // 2
    views = [
        sliding_window_view(each, (SIDE, SIDE))[top::_PITCH, left::_PITCH].reshape(-1, SIDE, SIDE)
        for each in (straight, straight.T)
    ]
    pairs = [((r, c), (r, c + 1)) for r in range(1, rows + 1) for c in range(1, columns)]
    pairs += [((r, c), (r + 1, c)) for c in range(1, columns + 1) for r in range(1, rows)]
    return np.concatenate(views), pairs


def change_along(views: Array) -> Array:
    """By how many steps of grey each line varies along its length."""
    return np.asarray(np.ptp(views[:, 3:-3, 12:-12], axis=1).max(1), float)


def contrast_of(views: Array) -> Array:
    """Scaled to the middle of each view, so that a pale sign shows beside a black disc."""
    middle = views[_MIDDLE].reshape(len(views), -1).astype(np.float32)
    mean, spread = middle.mean(1)[:, None, None], middle.std(1)[:, None, None]
    return np.asarray(0.5 * np.arcsinh((views - mean) / (spread + 6)))
