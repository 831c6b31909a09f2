"""For each place of a lattice: whether a grid's square is there, and how far off it lies."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from publisher.reading.pictures import network
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.network import SIDE

_PITCH = 20  # pixels to a square, so that a view takes in a little of its neighbours


class GridPlace(IntEnum):
    NOTHING = 0  # paper, words, or lines that do not fit
    WHOLE = 1
    COVERED = 2  # a square that is partly hidden, or cut off


class Places(NamedTuple):
    """The chance of a `whole` or a `covered` square at each place, and its `offsets` in squares.

    The arrays cover the lattice and one more line of places on every side.
    """

    whole: Array
    covered: Array
    offsets: Array

    @property
    def squares(self) -> Array:
        squares: Array = self.whole + self.covered
        return squares


def places_of(grey: Array, lattice: Lattice) -> Places:
    places = _judged(views_of(grey, lattice))
    corners = 0.4 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    points = lattice.points(lattice.centres(1) + corners[:, None, None])
    shown = ((points >= 0) & (points < grey.shape[::-1])).all(-1)
    whole = places.whole * shown.all(0)
    return Places(whole, places.squares * shown.any(0) - whole, places.offsets)


def shift_to_fit(grey: Array, lattice: Lattice) -> Array | None:
    """For a lattice of the right size and tilt: how far its first square lies from a true one."""
    step = _PITCH // 4
    places = _judged(_on_log_scale(_windows(grey, lattice)[:_PITCH:step, :_PITCH:step]))
    row, column = np.unravel_index(places.whole.argmax(), places.whole.shape)
    if places.whole[row, column] < 0.8:
        return None
    return np.asarray(np.array([column, row]) / 4 + places.offsets[row, column])


def views_of(grey: Array, lattice: Lattice) -> Array:
    return _on_log_scale(_windows(grey, lattice)[::_PITCH, ::_PITCH])


def _windows(grey: Array, lattice: Lattice) -> Array:
    """A view at every pixel. The first is centred on the place above and left of the grid."""
    start = (3 * _PITCH - SIDE) // 2
    straight = lattice.straighten(grey, _PITCH, margin=2)[start:-start, start:-start]
    return sliding_window_view(straight, (SIDE, SIDE))


def _on_log_scale(views: Array) -> Array:
    """Contrast on a log scale, so that a faint line shows beside a black disc."""
    paper = np.sort(views[..., 1::3, 1::3].reshape(*views.shape[:2], -1), kind="stable")[..., 60]
    light = np.float32(paper[..., None, None])
    contrast = (views - light) * (40 / (light + 60))
    return np.asarray(np.copysign(np.log(1 + np.abs(contrast)), contrast) / 3.3)


def _judged(views: Array) -> Places:
    chances, offsets = network.judge_places(views.reshape(-1, SIDE, SIDE))
    chances, offsets = (each.reshape(*views.shape[:2], -1) for each in (chances, offsets))
    return Places(chances[..., GridPlace.WHOLE], chances[..., GridPlace.COVERED], offsets)
