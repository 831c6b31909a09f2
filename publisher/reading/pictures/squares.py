"""First guesses at where the grids are: groups of four-sided areas that lie side by side."""

from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice

_WINDOW = 9  # pixels: a line is narrower, in the picture or in a reduced copy
_SMALLEST_AREA = 30  # pixels
_MOST_SQUARES = 12_000  # more are a texture, such as cloth or a halftone


def first_guesses(grey: Array) -> list[Lattice]:
    """Parts of grids, those of the most squares first. One grid is usually found several times."""
    groups = []
    for scale in (1, 2, 4):
        if min(grey.shape) < 24:
            break
        for open_areas in _between_lines(grey):
            for places, points in _groups(_squares_in(open_areas)):
                groups.append((places + 0.5, (points + 0.5) * scale - 0.5))
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    groups.sort(key=lambda group: -len(group[0]))
    return [Lattice.through(*group) for group in groups]


def _between_lines(grey: Array) -> Iterator[Array]:
    """Masks of what is no dark line, of what is no light line, and of flat areas."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0.7)
    # Beside a dark tile a line is lost, and only a step in grey is left.
    steps = cv2.dilate(smooth, np.ones((3, 3), np.uint8)) - smooth > 30
    for operation in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        contrast = cv2.morphologyEx(smooth, operation, np.ones((_WINDOW, _WINDOW), np.uint8))
        noise = float(np.median(contrast[::7, ::7]))
        faint = (contrast > min(2 + 1.7 * noise, 14)) | steps
        # The higher limit parts symbols from the lines that they nearly touch.
        for lines in (faint, contrast > 40):
            yield cv2.erode((~lines).view(np.uint8), np.ones((2, 2), np.uint8))  # closes pinholes
    if noise == 0:  # on a screen, the faintest step parts two squares, as on a chequered board
        yield (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < 4).view(
            np.uint8
        )


def _squares_in(mask: Array) -> Array:
    """For each four-sided area: its centre, then its two sides as vectors."""
    squares = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(contour, oriented=True)  # a hole's comes out negative
        if area < _SMALLEST_AREA:
            continue
        hull = cv2.convexHull(contour)
        moments = cv2.moments(hull)
        corners = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True)
        if len(corners) == 4 and min(area, cv2.contourArea(corners)) > 0.78 * moments["m00"]:
            a, b, c, d = corners.reshape(4, 2)
            centre = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
            squares.append((centre, (b - a + c - d) / 2, (d - a + c - b) / 2))
    return np.array(squares if len(squares) <= _MOST_SQUARES else []).reshape(-1, 3, 2)


def _groups(squares: Array) -> Iterator[tuple[Array, Array]]:
    """Each group of neighbours: their columns and rows, and their centres."""
    squares = squares[np.argsort(squares[:, 0, 1])]
    neighbours: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for one, other, right, down in _links(squares[:, 0], _upright(squares[:, 1:])):
        neighbours[one].append((other, right, down))
    taken = set()
    for first in list(neighbours):
        if first in taken:
            continue
        taken.add(first)
        group = [(first, 0, 0)]
        for square, column, row in group:  # the list grows as neighbours are found
            for other, right, down in neighbours[square]:
                if other not in taken:
                    taken.add(other)
                    group.append((other, column + right, row + down))
        if len(group) >= 4 and np.linalg.matrix_rank(places := np.array(group)[:, 1:]) == 2:
            yield places, squares[[square for square, _, _ in group], 0]


def _upright(sides: Array) -> Array:
    """Each square's two sides, swapped or reversed so that they point right and down."""
    swap = np.abs(sides[:, 0, 0] * sides[:, 1, 1]) < np.abs(sides[:, 0, 1] * sides[:, 1, 0])
    sides = np.where(swap[:, None, None], sides[:, ::-1], sides)
    return np.asarray(sides * np.where(np.diagonal(sides, 0, 1, 2) < 0, -1, 1)[..., None])


def _links(centres: Array, sides: Array) -> Iterator[list[int]]:
    """Two like squares that touch, and the step from one to the other. They come sorted by y."""
    lengths = np.linalg.norm(sides, axis=2)
    xs, ys = centres.T
    for start in range(0, len(centres), 128):
        some = np.arange(start, min(start + 128, len(centres)))
        reach = 2.5 * lengths[some].max(1, keepdims=True)
        near = np.flatnonzero((ys > ys[some[0]] - reach.max()) & (ys < ys[some[-1]] + reach.max()))
        close = np.nonzero(np.hypot(xs[near] - xs[some, None], ys[near] - ys[some, None]) < reach)
        one, other = some[close[0]], near[close[1]]
        alike = (np.linalg.norm(sides[one] - sides[other], axis=2) < 0.3 * lengths[one]).all(1)
        one, other = one[alike], other[alike]
        steps = ((centres[other] - centres[one])[:, None] @ np.linalg.inv(sides[one]))[:, 0]
        moved = (np.abs(steps) > 0.9) & (np.abs(steps) < 1.2 + 7 / lengths[one])
        beside = (moved | (np.abs(steps) < 0.25)).all(1) & moved.any(1)
        yield from (
            np.column_stack([one, other, np.sign(steps) * moved])[beside].astype(int).tolist()
        )
