"""Squares that differ in colour and not in shape: tiles, and discs of two colours."""

from typing import NamedTuple

import numpy as np

from publisher.reading.pictures.arrays import Array

# Distances are between `_looks`. Black to white is 128, and red to blue about 170.
_SPLITS = (40, 22, 12)  # how near two looks must be to count as one colour, coarsest first
_FAR = 100  # a square this far from every colour of the palette has none of them
_GREY = 35  # red, green and blue differ by less in a grey
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_HUE_PLANE = np.array([[1, 0], [-0.5, 0.866], [-0.5, -0.866]])


class Palette(NamedTuple):
    """The colours in use from the lightest, the one that each square has, and how surely."""

    colours: Array
    chosen: Array
    confidence: Array

    @property
    def counts(self) -> Array:
        return np.bincount(self.chosen, minlength=len(self.colours))

    @property
    def greys(self) -> Array:
        return np.flatnonzero(np.ptp(self.colours, axis=1) < _GREY)

    @property
    def is_half_and_half(self) -> bool:
        return len(self.colours) == 2 and self.counts.min() >= 0.42 * len(self.chosen)

    @property
    def contrast(self) -> float:
        """The distance between the lightest colour and the darkest."""
        return float(np.linalg.norm(np.subtract(*_looks(self.colours[[0, -1]]))))


def middle_colours(squares: Array, share: float) -> Array:
    """The median colour of the middle of each square, `share` of its width across."""
    edge = round(squares.shape[1] * (1 - share) / 2)
    return np.median(squares[:, edge:-edge, edge:-edge].reshape(len(squares), -1, 3), axis=1)


def lightness(colours: Array) -> Array:
    """From 0 to 255, as the eye sees it."""
    light: Array = (colours.clip(0) ** 2.2 @ _LUMINANCE) ** (1 / 2.2)
    return light


def palette_of(colours: Array, most: int) -> Palette:
    """Up to `most` colours, split no finer than it takes to find that many.

    So dark red givens and light red moves are one colour, but three greys are three.
    """
    for apart in _SPLITS:
        palette = _commonest(colours, most, apart)
        if len(palette.colours) == most or (palette.is_half_and_half and not len(palette.greys)):
            break
    return palette


def empty_colour(palette: Palette) -> tuple[int, bool]:
    """Which of three colours is that of an empty tile, and whether that is sure."""
    counts, greys = palette.counts, palette.greys
    commonest = int(counts.argmax())
    if counts[commonest] > 0.55 * counts.sum():
        return commonest, True
    # In a game that is well under way, the empty colour is a grey between two in like numbers.
    if len(greys) == 1 or (len(greys) == 3 and counts[commonest] <= 0.5 * counts.sum()):
        grey = int(greys[len(greys) // 2])
        fewer, more = sorted(np.delete(counts, grey))
        return grey, bool(grey == commonest or (len(greys) == 1 and more <= 1.5 * fewer + 1))
    return commonest, bool(counts[commonest] > 0.5 * counts.sum())


def _looks(colours: Array) -> Array:
    """Points in which hue counts most: mauve lies far from brown, and dark red near light red."""
    hue = colours @ _HUE_PLANE
    strength = np.linalg.norm(hue, axis=1, keepdims=True) + 1e-6
    vividness = 100 * np.tanh((strength / 35) ** 2)
    return np.column_stack([hue / strength * vividness, colours.mean(1) / 2])


def _commonest(colours: Array, most: int, apart: float) -> Palette:
    looks = _looks(colours)
    near = np.linalg.norm(looks[:, None] - looks, axis=2) < apart / 1.5
    left = np.ones(len(colours), bool)
    found: list[Array] = []
    while left.any() and len(found) < most:
        commonest = ((near & left).sum(1) * left).argmax()
        found.append(np.median(colours[near[commonest] & left], axis=0))
        left &= np.linalg.norm(looks - _looks(found[-1][None]), axis=1) > apart
        left[commonest] = False
    palette = np.array(sorted(found, key=lambda colour: -lightness(colour)))
    distances = np.linalg.norm(looks[:, None] - _looks(palette), axis=2)
    ordered = np.sort(np.column_stack([distances, np.full(len(colours), _FAR)]), axis=1)
    return Palette(palette, distances.argmin(1), 1 - (ordered[:, 0] / (ordered[:, 1] + 1e-6)) ** 2)
