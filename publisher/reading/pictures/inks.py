"""In a grid that someone has written in, the print and the handwriting are in two inks."""

import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.network import INSIDE, paper_of, strength_of

_OTHER_HUE = 0.08  # the least distance between two hues that are surely two inks
_PALER = 0.85  # of the print's strength: a paler pen can be told from the print by its strength


def in_the_wrong_ink(pixels: Array, ink: Array, cells: Array, written: Array) -> Array:
    """The squares that were read as print but are in the pen's ink, or the other way round."""
    printed, strength, hues = cells != ".", strength_of(ink), _hues(pixels, ink)
    to_press, to_pen = (
        np.linalg.norm(hues - np.median(hues[each], axis=0), axis=1) for each in (printed, written)
    )
    wrong: Array = printed & (to_press > np.maximum(2 * to_pen, _OTHER_HUE))
    left_out = ~printed & (strength > 0.6 * np.median(strength[printed]))
    wrong |= left_out & (to_pen > np.maximum(2 * to_press, _OTHER_HUE))
    pen = np.median(strength[written])
    for symbol in np.unique(cells[printed]):
        press = np.median(strength[cells == symbol])
        if pen < _PALER * press:
            wrong |= (cells == symbol) & (strength < 0.4 * press + 0.6 * pen)
    return wrong


def _hues(pixels: Array, ink: Array) -> Array:
    """For each square, the shares of red, green and blue in the light that its mark absorbs."""
    absorbed = 1 - np.moveaxis(pixels, 3, 1) / (paper_of(pixels)[..., None, None] + 1)
    totals = np.abs((absorbed * ink[:, None] ** 2)[INSIDE].sum((2, 3)))
    return np.asarray(totals / (totals.sum(1, keepdims=True) + 1e-6))
