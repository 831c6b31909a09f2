"""Where a grid's squares lie in a picture, and the picture straightened to match.

A place is (x, y) counted in squares, so that lines lie at whole numbers. A point is (x, y) in
pixels.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from publisher.reading.pictures.arrays import Array

_DEGREES = np.array([(x, y) for x in range(6) for y in range(6 - x)]).T


@dataclass(frozen=True)
class Lattice:
    """A view in perspective of the squares from `first` to `last`, on paper that may be bent.

    `first` and `last` are the places of two opposite corners. `perspective` is a 3 by 3 matrix,
    and `bend` holds the coefficients of a polynomial that is added to its result.
    """

    first: Array
    last: Array
    perspective: Array
    bend: Array

    @classmethod
    def through(cls, places: Array, points: Array) -> "Lattice":
        """The lattice whose squares have their centres at these points. Strays are ignored."""
        first, last = np.floor(places.min(0)).astype(int), np.ceil(places.max(0)).astype(int)
        return cls.between(first, last, places, points)

    @classmethod
    def between(cls, first: Array, last: Array, places: Array, points: Array) -> "Lattice":
        """Like `through`, but with the given corners."""
        lattice = cls._fit(first, last, places, points)
        miss = np.linalg.norm(lattice.points(places) - points, axis=1)
        close = miss <= max(0.15 * lattice.pitch, 2.5 * float(np.median(miss)))
        return lattice if close.all() else cls._fit(first, last, places[close], points[close])

    @classmethod
    def _fit(cls, first: Array, last: Array, places: Array, points: Array) -> "Lattice":
        centred = _centred(places, first, last)
        middle, spread = points.mean(0), points.std() + 1
        seen = (points - middle) / spread
        # x (1 + g u + h v) = a u + b v + c, and the same for y, are linear in the unknowns.
        plain = np.column_stack([centred, np.ones(len(places))])
        equations = np.block(
            [[plain, 0 * plain, -seen[:, :1] * centred], [0 * plain, plain, -seen[:, 1:] * centred]]
        )
        matrix = np.append(_least_squares(equations, seen.T.ravel(), 1e-5), 1).reshape(3, 3)
        perspective = np.array([[spread, 0, middle[0]], [0, spread, middle[1]], [0, 0, 1]]) @ matrix
        left_over = points - _project(perspective, centred)
        return cls(first, last, perspective, _least_squares(_powers(centred), left_over, 0.4))

    @property
    def columns(self) -> int:
        return int(self.last[0] - self.first[0])

    @property
    def rows(self) -> int:
        return int(self.last[1] - self.first[1])

    @property
    def corners(self) -> Array:
        (left, top), (right, bottom) = self.first, self.last
        return self.points(np.array([(left, top), (right, top), (right, bottom), (left, bottom)]))

    @property
    def sides(self) -> Array:
        """The width and height of an average square, in pixels."""
        a, b, c, d = self.corners
        lengths: Array = np.linalg.norm([b - a + c - d, d - a + c - b], axis=1)
        return lengths / (2 * self.columns, 2 * self.rows)

    @property
    def pitch(self) -> float:
        return float(self.sides.mean())

    def part(self, first: Array, last: Array) -> "Lattice":
        """The same lines between other corners, which may lie beyond these."""
        centres = replace(self, first=first, last=last).centres().reshape(-1, 2)
        return Lattice.through(centres, self.points(centres))

    def centres(self, margin: int = 0) -> Array:
        """The place of each square's centre, by row and column."""
        xs, ys = (np.arange(self.first[i] - margin, self.last[i] + margin) + 0.5 for i in (0, 1))
        return np.dstack(np.meshgrid(xs, ys))

    def points(self, places: Array) -> Array:
        centred = _centred(places, self.first, self.last)
        # A polynomial runs wild beyond what it was fitted to.
        bent: Array = _powers(centred.clip(-1, 1)) @ self.bend
        return bent + _project(self.perspective, centred)

    def straighten(self, pixels: Array, side: int, margin: int = 0) -> Array:
        """The grid and `margin` squares around it, with `side` pixels to a square."""
        # Points are worked out for the centres of squares, and those between are interpolated.
        points = self.points(self.centres(margin + 1)).astype(np.float32)
        size = np.array(pixels.shape[1::-1])
        low = points.min((0, 1)).clip(0, size - 2).astype(int)
        high = (points.max((0, 1)) + 2).clip(low + 2, size).astype(int)
        part = pixels[low[1] : high[1], low[0] : high[0]]
        points -= low
        if (scale := 1.15 * side / self.pitch) < 0.9:  # or thin lines would fall between samples
            smaller = np.ceil((high - low) * scale).astype(int)
            part = cv2.resize(part, smaller.tolist(), interpolation=cv2.INTER_AREA)
            points = ((points + 0.5) * smaller / (high - low) - 0.5).astype(np.float32)
        sources = cv2.resize(points, None, fx=side, fy=side)[side:-side, side:-side]
        xs, ys = cv2.split(sources)
        return cv2.remap(part, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def squares_of(straight: Array, side: int) -> Array:
    """A straightened picture cut up: by row, by column, then the square's own pixels."""
    rows, columns = straight.shape[0] // side, straight.shape[1] // side
    return straight.reshape(rows, side, columns, side, *straight.shape[2:]).swapaxes(1, 2)


def _centred(places: Array, first: Array, last: Array) -> Array:
    centred: Array = (2 * places - first - last) / (last - first)
    return centred


def _project(matrix: Array, places: Array) -> Array:
    seen: Array = places @ matrix[:, :2].T + matrix[:, 2]
    return seen[..., :2] / np.maximum(seen[..., 2:], 0.05)


def _powers(places: Array) -> Array:
    """Every product of a power of x and one of y, up to the fifth degree."""
    xs, ys = (np.vander(places[..., axis].ravel(), 6, increasing=True) for axis in (0, 1))
    return np.reshape(xs[:, _DEGREES[0]] * ys[:, _DEGREES[1]], (*places.shape[:-1], -1))


def _least_squares(equations: Array, results: Array, damping: float) -> Array:
    """`damping` keeps a coefficient near zero when too few points determine it."""
    normal = equations.T @ equations + damping * np.eye(equations.shape[1])
    return np.linalg.solve(normal, equations.T @ results)
