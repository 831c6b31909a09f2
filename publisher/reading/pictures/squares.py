"""First guesses at where the grids are: groups of four-sided areas that lie side by side."""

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
    """A mask of what is no dark line, and one of what is no light line."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0.7)
    for operation in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        contrast = cv2.morphologyEx(smooth, operation, np.ones((_WINDOW, _WINDOW), np.uint8))
        noise = float(np.median(contrast[::7, ::7]))
        mask = cv2.threshold(contrast, min(3 + 2 * noise, 16), 255, cv2.THRESH_BINARY_INV)[1]
        yield cv2.erode(mask, np.ones((2, 2), np.uint8))  # closes pinholes in thin lines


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
    centres, sides = squares[:, 0], squares[:, 1:]
    heights = centres[:, 1].copy()
    areas = np.abs(np.linalg.det(sides))
    free = areas > _SMALLEST_AREA / 2
    for first in range(len(squares)):
        if not free[first]:
            continue
        free[first] = False
        group = [(first, np.zeros(2), _aligned(sides[first], np.eye(2)))]
        for square, place, axes in group:  # the list grows as neighbours are found
            reach = 2 * np.abs(axes[:, 1]).sum()
            near = np.arange(*heights.searchsorted(heights[square] + np.array([-reach, reach])))
            near = near[free[near] & (np.abs(areas[near] / areas[square] - 1.1) < 0.45)]
            steps = (centres[near] - centres[square]) @ np.linalg.inv(axes)
            moved = (np.abs(steps) > 0.9) & (np.abs(steps) < 1.2 + 7 / np.hypot(*axes.T))
            beside = (moved | (np.abs(steps) < 0.25)).all(1) & moved.any(1)
            for other, step in zip(near[beside], (np.sign(steps) * moved)[beside], strict=True):
                free[other] = False
                group.append((other, place + step, _aligned(sides[other], axes)))
        if len(group) >= 4:
            places = np.array([place for _, place, _ in group])
            if np.linalg.matrix_rank(places) == 2:
                yield places, centres[[square for square, _, _ in group]]


def _aligned(sides: Array, axes: Array) -> Array:
    """The two sides, swapped or reversed so that they point as the axes do."""
    (a, b), (c, d) = (sides @ axes.T).tolist()
    if abs(a * d) < abs(b * c):
        sides, a, d = sides[::-1], c, b
    aligned: Array = sides * ((-1 if a < 0 else 1,), (-1 if d < 0 else 1,))
    return aligned
