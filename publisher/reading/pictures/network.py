"""A small convolutional network that says what a square holds, and which way up it is.

tools/pictures/train.py makes its weights.
"""

from enum import IntEnum
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from publisher.reading.pictures.arrays import Array

SIDE = 32  # pixels to a square
INSIDE = np.s_[..., 5:-5, 5:-5]  # of a square, clear of its lines
_BATCH = 256


class Content(IntEnum):
    EMPTY = 0
    RING = 1  # the digit 0, the letter O or a hollow circle
    ONE = 2
    CROSS = 3
    DISC = 4
    SUN = 5
    MOON = 6
    HANDWRITING = 7
    OTHER = 8


def ink_of(squares: Array) -> Array:
    """Each square's difference from its own paper, with shadows divided out."""
    flat = np.sort(squares.reshape(len(squares), -1), axis=1, kind="stable").astype(np.float32)
    paper, light = flat[:, SIDE * SIDE // 2], flat[:, SIDE * SIDE * 7 // 8]
    if np.median(flat.mean(1) - paper) > 0:  # light on dark: the paper tells nothing of the lamp
        light = np.full_like(light, flat[:, -1].max())
    light = np.maximum(light, 0.25 * light.max() + 1)
    ink: Array = (paper[:, None, None] - squares) / light[:, None, None]
    return ink


def strength_of(ink: Array) -> Array:
    """How strong each square's ink is, where it is strongest."""
    strength: Array = np.sort(np.abs(ink[INSIDE]).reshape(len(ink), -1), axis=1)[:, -6]
    return strength


def scaled(ink: Array) -> Array:
    """The ink as a share of the strongest in the grid, which is that of the print."""
    strongest = np.sort(strength_of(ink))[-1 - len(ink) // 50]
    return (ink / max(float(strongest), 0.25)).clip(-1.5, 1.5)


def twins_of(ink: Array) -> Array:
    """For each square, the number of the other square that is most like it."""
    flat = ink[INSIDE].reshape(len(ink), -1)
    distance = (flat * flat).sum(1) - 2 * flat @ flat.T
    np.fill_diagonal(distance, np.inf)
    twins: Array = distance.argmin(1)
    return twins


def classify(ink: Array, twins: Array) -> tuple[Array, Array]:
    """The log probability of each `Content`, and of each number of quarter turns to the left.

    The network sees a square beside its twin, since print repeats itself and handwriting does not.
    """
    pairs = np.stack([ink, twins], -1).astype(np.float32)
    scores = np.concatenate([_scores(pairs[i : i + _BATCH]) for i in range(0, len(pairs), _BATCH)])
    return _log_shares(scores[:, : len(Content)]), _log_shares(scores[:, len(Content) :])


def _scores(values: Array) -> Array:
    *convolutions, hidden, last = _layers()
    for weights, bias in convolutions:
        size = len(weights)
        padded = np.pad(values, [(0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)])
        windows = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::2, ::2]
        values = np.maximum(np.tensordot(np.moveaxis(windows, 3, 5), weights, 3) + bias, 0)
    values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    scores: Array = values @ last[0] + last[1]
    return scores


def _log_shares(scores: Array) -> Array:
    shares: Array = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return shares


@cache
def _layers() -> list[tuple[Array, Array]]:
    with files(__package__).joinpath("network.npz").open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
