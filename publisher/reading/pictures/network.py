"""Four small convolutional networks, for squares, their symbols, signs and the way up of words.

tools/pictures/train.py makes their weights.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from publisher.reading.pictures.arrays import Array

SIDE = 32  # pixels to a square
INSIDE = np.s_[..., 5:-5, 5:-5]  # of a square, clear of its lines
OFFSET_SCALE = 10  # the network's unit for an offset is a tenth of a square
_BATCH = 64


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


def paper_of(squares: Array) -> Array:
    """The colour in each square's corners, which even a large circle leaves free."""
    across = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
    corners = (np.hypot(across, across[:, None]) > 13.6) & (
        np.maximum(across, across[:, None]) < 13
    )
    paper: Array = np.median(squares[:, corners], axis=1)
    return paper.astype(np.float32)


def ink_of(squares: Array) -> Array:
    """Each square's difference from its own paper, with shadows divided out."""
    paper = paper_of(squares)
    sample = squares[:, ::2, 1::2].reshape(len(squares), -1, 3)
    light = np.sort(sample, axis=1)[:, sample.shape[1] * 7 // 8].max(1)
    if np.median(sample.mean((1, 2)) - paper.mean(1)) > 0:
        light[:] = sample.max()  # dark paper shows no shadows, so take the light as even
    light = np.maximum(light, 0.25 * float(light.max()) + 1)
    # Red on grey, or yellow on white, shows in one of the three colours only.
    red, green, blue = (paper[:, i, None, None] - squares[..., i] for i in range(3))
    most = np.maximum(np.maximum(red, green), blue)
    least = np.minimum(np.minimum(red, green), blue)
    ink: Array = np.where(most > -least, most, least) / light[:, None, None]
    return ink.astype(np.float32)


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
    Where it is unsure, it sees them in all four turns, and the mean counts.
    """
    pairs = np.stack([ink, twins], -1)
    contents, ways = np.split(_scores("squares", pairs), [len(Content)], axis=1)
    if (unsure := _log_shares(contents).max(1) < np.log(0.99)).any():
        turned = [_scores("squares", np.rot90(pairs[unsure], n, (1, 2))) for n in (1, 2, 3)]
        contents[unsure] = (contents[unsure] + np.sum(turned, 0)[:, : len(Content)]) / 4
    return _log_shares(contents), _log_shares(ways)


def ways_of_words(letters: Array) -> Array:
    """For each piece of text, the log probability of each number of quarter turns to the left."""
    return _log_shares(_scores("words", letters[..., None]))


def judge_places(views: Array) -> tuple[Array, Array]:
    """For each view, the chance of each `GridPlace`, and the offset of the square that it shows."""
    scores = _scores("places", views[..., None])
    return np.exp(_log_shares(scores[:, :3])), scores[:, 3:] / OFFSET_SCALE


def judge_lines(views: Array) -> Array:
    """For each view of a line between two squares, the chance of each `LineMark`."""
    return np.asarray(np.exp(_log_shares(_scores("signs", views[..., None]))))


def _scores(name: str, inputs: Array) -> Array:
    batches = np.array_split(inputs.astype(np.float32), 1 + len(inputs) // _BATCH)
    return np.concatenate([_run(_layers(name), batch) for batch in batches])


def _run(layers: list[tuple[Array, Array]], values: Array) -> Array:
    *convolutions, hidden, last = layers
    for number, (weights, bias) in enumerate(convolutions):
        size, step = len(weights), 2 if number < 3 else 1
        padded = np.pad(values, [(0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)])
        windows = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::step, ::step]
        values = np.tensordot(np.moveaxis(windows, 3, 5), weights, 3)
        np.maximum(np.add(values, bias, out=values), 0, out=values)
    values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    scores: Array = values @ last[0] + last[1]
    return scores


def _log_shares(scores: Array) -> Array:
    shares: Array = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return shares


@cache
def _layers(name: str) -> list[tuple[Array, Array]]:
    with np.load(Path(__file__).with_name(f"{name}.npz")) as stored:
        arrays = [stored[key].astype(np.float32) for key in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
