"""Second guesses at where the grids are: parts of the picture that repeat in two directions.

They find grids whose squares cannot be traced, as the lines are faint or the symbols touch them.
"""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.places import shift_to_fit

_WINDOW, _SHORTEST, _LONGEST = 96, 11, 34  # pixels, of the picture or a reduced copy
_STRIDE = 64
_LARGEST = 1500  # pixels along a copy's longer side
_CLEAR = 0.15  # the correlation of a window with itself, one square further on
_MOST_TRIES = 12
_CENTRES = np.dstack(np.meshgrid([0.5, 1.5], [0.5, 1.5])).reshape(-1, 2)


def second_guesses(grey: Array, taken: list[Array]) -> Iterator[Lattice]:
    """Guesses of two by two squares, away from the grids whose corners are in `taken`.

    The caller adds to `taken` between guesses.
    """
    found, scale, copy = [], 1, grey
    while min(copy.shape) >= _WINDOW:
        if max(copy.shape) <= _LARGEST:
            for clearness, middle, steps in _repeats(copy, [each / scale for each in taken]):
                found.append((clearness, scale * middle, scale * steps))
        copy = cv2.resize(copy, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale *= 2
    found.sort(key=lambda item: -item[0])
    free = ((middle, steps) for _, middle, steps in found if _is_free(middle, taken, steps))
    for middle, steps in islice(free, _MOST_TRIES):
        shift = shift_to_fit(grey, Lattice.through(_CENTRES, middle + _CENTRES @ steps))
        if shift is not None:
            yield Lattice.through(_CENTRES, middle + (_CENTRES - 1 + shift) @ steps)


def _is_free(point: Array, taken: list[Array], steps: Array | int) -> bool:
    """Whether the point is more than two squares from every grid already found."""
    at, room = point.tolist(), 2 * np.abs(steps).max()
    return all(cv2.pointPolygonTest(each.astype(np.float32), at, True) < -room for each in taken)


def _repeats(grey: Array, taken: list[Array]) -> Iterator[tuple[float, Array, Array]]:
    """For each window that repeats: how clearly, its middle, and a step right and a step down."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.8)
    detail = (smooth - cv2.GaussianBlur(smooth, (0, 0), 2)).clip(-2, 2)  # faint or bold alike
    top, left = (np.array(grey.shape) - _WINDOW) % _STRIDE // 2
    windows = sliding_window_view(detail, (_WINDOW, _WINDOW))[top::_STRIDE, left::_STRIDE]
    lags = np.arange(-_LONGEST, _LONGEST + 1)
    overlap = np.outer(*[1 - np.abs(lags) / _WINDOW] * 2).astype(np.float32)
    padded = np.zeros((144, 144), np.float32)  # so that a shifted window does not wrap round
    for row, column in np.argwhere(windows[..., ::3, ::3].std((2, 3)) > 0.3):
        middle = _STRIDE * np.array([column, row]) + (left, top) + _WINDOW / 2
        if _is_free(middle, taken, _SHORTEST):
            padded[:_WINDOW, :_WINDOW] = windows[row, column]
            spectrum = cv2.dft(padded)
            alike = cv2.idft(cv2.mulSpectrums(spectrum, spectrum, 0, conjB=True))
            if steps := _steps(alike[lags][:, lags] / (alike[0, 0] * overlap)):
                yield steps[0], middle, steps[1]


def _steps(alike: Array) -> tuple[float, Array] | None:
    """The nearest strong peak to the right, and the one that is a quarter turn from it."""
    peaks = np.argwhere((alike == cv2.dilate(alike, np.ones((9, 9)))) & (alike > _CLEAR))
    heights, steps = alike[tuple(peaks.T)], peaks[:, ::-1] - _LONGEST
    lengths = np.hypot(*steps.T)
    far = lengths >= _SHORTEST
    strong = far & (heights > 0.6 * heights[far].max(initial=0))
    rightwards = np.flatnonzero(strong & (steps[:, 0] >= np.abs(steps[:, 1])))
    if not len(rightwards):
        return None
    right = rightwards[lengths[rightwards].argmin()]
    misses = np.hypot(*(steps - steps[right, ::-1] * (-1, 1)).T)
    if misses[down := misses.argmin()] > 0.3 * lengths[right]:
        return None
    return float(min(heights[right], heights[down])), steps[[right, down]]
