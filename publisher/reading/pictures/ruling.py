"""The grids in a picture, each followed along its lines to where they end."""

from typing import NamedTuple

import cv2
import numpy as np

from publisher.logic.grid import MAX_SIDE
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.squares import first_guesses

_SIDE = 24  # pixels to a square
_REACH = 6  # pixels on either side of where a line should be
_MOST_TRIES = 400


class Ruling(NamedTuple):
    """A grid's lines, and for each square whether it is `unruled` or `outside` the picture.

    A square is unruled when its lines are missing, as under a thumb or in glare. `cut_off` says
    that the lines run on where no further squares can be made out.
    """

    lattice: Lattice
    unruled: Array
    outside: Array
    cut_off: bool

    @property
    def is_whole(self) -> bool:
        return not self.cut_off and not self.unruled.any()

    @property
    def merit(self) -> float:
        return float((~self.unruled).sum() - 3 * self.unruled.sum()) * (0.8 if self.cut_off else 1)


class _Lines:
    """The upright lines of a straightened grid, in pieces one square long.

    Arrays go by row and by line, and take in one more square on every side.
    """

    def __init__(self, straight: Array) -> None:
        strips = straight.reshape(-1, _SIDE, straight.shape[1])[1:-1]
        quarters = _slopes(strips[:, 2:-2].reshape(len(strips), 4, 5, -1).mean(2))
        # A line has its edges at one place in three quarters of its length. A circle has not.
        ordered = np.sort(quarters, axis=1)
        self.slopes = ordered[:, 1].clip(min=0) + ordered[:, 2].clip(max=0)
        self.stubs = _slopes(strips[0, -7:-3].mean(0))  # just above the grid
        middles = strips[0].reshape(_SIDE, -1, _SIDE)[7:-7, 2:-2, 7:-7]
        self.plain_above = np.quantile(middles.std((0, 2)), 0.75) < 6  # unlike a row of words
        self.strength = np.abs(self.slopes).max(2)
        self.usual = max(float(np.quantile(self.strength[1:-1, 2:-2], 0.4)), 0.012)
        self.seen = self.strength > min(0.25 * self.usual, 0.03)

    @property
    def offsets(self) -> Array:
        """How far each piece lies from where it should, in squares."""
        weights = self.slopes**2 + 1e-9
        offsets: Array = weights @ (np.arange(2 * _REACH - 2) + 1.5 - _REACH) / weights.sum(2)
        return offsets / _SIDE

    def likeness(self, outer: Array, shown: Array) -> float:
        """How much of the top rows' inner lines is found in `outer`: 1 for all, 0 for none."""
        if not shown.any():
            return 0
        look = np.median(self.slopes[1:3, 2:-2][:, shown], axis=(0, 1))
        looks = np.array([np.roll(look, shift) for shift in range(-2, 3)])  # the fit may be off
        return float(np.median(outer[2:-2][shown] @ looks.T, axis=0).max() / (look @ look + 1e-4))


def _slopes(greys: Array) -> Array:
    """For rows of pixels: how fast the grey changes around each line, as a share of the light."""
    starts = np.arange(_SIDE - _REACH, greys.shape[-1] - _SIDE, _SIDE)
    around = greys[..., starts[:, None] + np.arange(2 * _REACH)]
    slopes: Array = (around[..., 2:] - around[..., :-2]) / (around.max(-1, keepdims=True) + 40)
    return slopes


def find_rulings(grey: Array) -> list[Ruling]:
    """Where two attempts overlap, the one with more well-ruled squares is kept."""
    kept: list[tuple[Ruling, Array]] = []
    for guess in first_guesses(grey)[:_MOST_TRIES]:
        corners = guess.corners
        done = any(old.is_whole and _overlap(corners, at)[0] > 0.8 for old, at in kept)
        if done or guess.sides.min() < 6 or not (ruling := _follow(grey, guess)):
            continue
        corners = ruling.lattice.corners
        overlaps = [max(_overlap(corners, at)) > 0.3 for _, at in kept]
        rivals = [old for (old, _), overlap in zip(kept, overlaps, strict=True) if overlap]
        if not rivals or ruling.merit > sum(max(old.merit, 0) for old in rivals):
            kept = [item for item, overlap in zip(kept, overlaps, strict=True) if not overlap]
            kept.append((ruling, corners))
    return [part for ruling, _ in kept for part in _framed_parts(grey, ruling) or [ruling]]


def _framed_parts(grey: Array, ruling: Ruling) -> list[Ruling]:
    """The grids that are drawn in heavier lines on squared paper, or on a spreadsheet."""
    lattice = ruling.lattice
    straight = lattice.straighten(grey, _SIDE, margin=2).astype(np.float32)
    down, across = (_Lines(view).strength[1:-1, 1:-1] for view in (straight, straight.T))
    faint = max(np.median(lines[[0, -1], 1:-1]) for lines in (down, across))
    plan = np.zeros((2 * lattice.rows + 1, 2 * lattice.columns + 1), np.uint8)
    plan[1::2, ::2], plan[::2, 1::2] = down > 2.5 * faint, 2.5 * faint < across.T
    plan[::2, ::2] = cv2.dilate(plan, np.ones((3, 3), np.uint8))[::2, ::2]
    parts = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(plan)[2][1:]:
        part = plan[y : y + height, x : x + width]
        closed = part[[0, -1]].all() and part[:, [0, -1]].all()
        if closed and min(part.shape) > 8 and part.size < plan.size:
            first, size = np.array([x // 2, y // 2]), np.array([width // 2, height // 2])
            squares = np.s_[first[1] : first[1] + size[1], first[0] : first[0] + size[0]]
            inner = lattice.part(lattice.first + first, lattice.first + first + size)
            parts.append(Ruling(inner, ruling.unruled[squares], ruling.outside[squares], False))
    return parts


def _overlap(one: Array, other: Array) -> tuple[float, float]:
    """The share of each of two quadrangles that lies in both."""
    one, other = one.astype(np.float32), other.astype(np.float32)
    shared = cv2.intersectConvexConvex(one, other)[0]
    return shared / (cv2.contourArea(one) + 1), shared / (cv2.contourArea(other) + 1)


def _follow(grey: Array, lattice: Lattice) -> Ruling | None:
    """Fit the lattice to the lines and add a row wherever they go on, until it has settled."""
    settled = False
    for _ in range(2 * MAX_SIDE):
        straight = lattice.straighten(grey, _SIDE, margin=2).astype(np.float32)
        down, across = _Lines(straight), _Lines(straight.T)
        if min(lines.seen[1:-1, 2:-2].mean() for lines in (down, across)) < 0.6:
            return None
        # The left, top, right and bottom edge, each brought to the top, and the line beyond it.
        edges = (
            across,
            down,
            _Lines(straight.T[::-1][: 6 * _SIDE]),
            _Lines(straight[::-1][: 6 * _SIDE]),
        )
        beyond = [lines.strength[1:-1, end] for end in (0, -1) for lines in (down, across)]
        shown = _shown_beyond(grey, lattice, 0.7)
        grows = np.array(list(map(_goes_on, edges, beyond, shown)))
        if max(lattice.columns, lattice.rows) > MAX_SIDE or (settled and not grows.any()):
            lost = any(edge.mean() < 0.5 for edge in _shown_beyond(grey, lattice, -0.08))
            stubs = any(map(_sticks_out, edges, _shown_beyond(grey, lattice, 0.3)))
            return Ruling(lattice, _unruled(down, across), _outside(grey, lattice), stubs or lost)
        settled = not grows.any()
        lattice = _refitted(lattice, down, across)
        if grows.any():
            lattice = lattice.part(lattice.first - grows[:2], lattice.last + grows[2:])
        if not 5 < lattice.sides.min() <= lattice.sides.max() < max(grey.shape):
            return None
    return None


def _goes_on(lines: _Lines, beyond: Array, shown: Array) -> bool:
    """Whether there is another row of squares above the grid."""
    if lines.likeness(lines.slopes[0], shown) > 0.35:
        return True
    # Lines between tiles of many colours have no one look, but each tile has its edges.
    least = min(0.3 * lines.usual, 0.04) + 0.015
    sides = lines.strength[0, 1:-1], beyond
    return bool(shown.any() and lines.plain_above) and all(
        (side > least).mean() > 0.85 for side in sides
    )


def _sticks_out(lines: _Lines, shown: Array) -> bool:
    return lines.likeness(lines.stubs, shown) > 0.5


def _shown_beyond(grey: Array, lattice: Lattice, distance: float) -> list[Array]:
    """For each edge, which inner lines would still be in the picture this far beyond it."""
    (left, top), (right, bottom) = lattice.first, lattice.last
    xs, ys = np.arange(left + 1, right), np.arange(top + 1, bottom)
    edges = (
        (left - distance, ys),
        (xs, top - distance),
        (right + distance, ys),
        (xs, bottom + distance),
    )
    return [_in_picture(grey, lattice, np.stack(np.broadcast_arrays(*e), -1)) for e in edges]


def _in_picture(grey: Array, lattice: Lattice, places: Array) -> Array:
    points = lattice.points(places)
    return np.asarray(((points >= 0) & (points < grey.shape[::-1])).all(-1))


def _outside(grey: Array, lattice: Lattice) -> Array:
    corners = 0.3 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    return np.asarray(
        ~_in_picture(grey, lattice, lattice.centres() + corners[:, None, None]).all(0)
    )


def _unruled(down: _Lines, across: _Lines) -> Array:
    """The squares that lack two of their inner sides."""
    upright, level = (~lines.seen[1:-1, 1:-1] for lines in (down, across))
    upright[:, [0, -1]] = level[:, [0, -1]] = False  # some grids have no border
    lacking: Array = np.sum([upright[:, :-1], upright[:, 1:], level.T[:-1], level.T[1:]], axis=0)
    return lacking >= 2


def _refitted(lattice: Lattice, down: _Lines, across: _Lines) -> Lattice:
    shifts = []
    for lines in (down, across):
        # An edge much stronger than the lines may be a symbol's, and so counts for less.
        weights = (lines.seen * (lines.usual / lines.strength.clip(lines.usual)) ** 2)[1:-1, 1:-1]
        sums = np.dstack([weights * lines.offsets[1:-1, 1:-1], weights])
        sums = cv2.GaussianBlur(sums[:, :-1] + sums[:, 1:], (3, 3), 0.5)
        shifts.append(sums[..., 0] / (sums[..., 1] + 1e-3))
    places = lattice.centres()
    points = lattice.points(places + np.dstack([shifts[0], shifts[1].T]))
    return Lattice.through(places.reshape(-1, 2), points.reshape(-1, 2))
