"""Squares that differ in colour and not in shape: tiles, and discs of two colours."""

from typing import NamedTuple

import numpy as np

from publisher.reading.pictures.arrays import Array

APART = 28  # colours nearer than this, in steps of red, green and blue, are taken for one
_LIGHTNESS = np.array([0.299, 0.587, 0.114])


class Palette(NamedTuple):
    """The colours in use from the lightest, the one that each square has, and how surely."""

    colours: Array
    chosen: Array
    confidence: Array

    @property
    def counts(self) -> Array:
        return np.bincount(self.chosen, minlength=len(self.colours))


def middle_colours(squares: Array, share: float) -> Array:
    """The median colour of the middle of each square, `share` of its width across."""
    edge = round(squares.shape[1] * (1 - share) / 2)
    return np.median(squares[:, edge:-edge, edge:-edge].reshape(len(squares), -1, 3), axis=1)


def lightness(colours: Array) -> Array:
    light: Array = colours @ _LIGHTNESS
    return light


def palette_of(colours: Array, most: int) -> Palette:
    """The `most` commonest colours that are well apart. A square of any other is in doubt."""
    near = np.linalg.norm(colours[:, None] - colours, axis=2) < APART
    left = np.ones(len(colours), bool)
    found: list[Array] = []
    while left.any() and len(found) < most:
        commonest = ((near & left).sum(1) * left).argmax()
        found.append(np.median(colours[near[commonest] & left], axis=0))
        left &= np.linalg.norm(colours - found[-1], axis=1) > 1.5 * APART
        left[commonest] = False
    palette = np.array(sorted(found, key=lambda colour: -lightness(colour)))
    distances = np.linalg.norm(colours[:, None] - palette, axis=2)
    ordered = np.sort(np.column_stack([distances, np.full(len(colours), 150)]), axis=1)
    return Palette(palette, distances.argmin(1), 1 - (ordered[:, 0] / ordered[:, 1]) ** 2)


def empty_colour(palette: Palette) -> tuple[int, bool]:
    """Which of three colours is that of an empty tile, and whether that is sure."""
    commonest = int(palette.counts.argmax())
    greys = np.flatnonzero(np.ptp(palette.colours, axis=1) < 35)
    if len(greys) == 1:  # beside two real colours
        return int(greys[0]), True
    if len(greys) == 3 and commonest == 1:  # between white and black
        return 1, True
    return commonest, bool(palette.counts[commonest] > 0.5 * len(palette.chosen))
