"""The grids in a picture, each followed along its lines to where they end."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from publisher.logic.grid import MAX_SIDE
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.squares import first_guesses

_SIDE = 24  # pixels to a square
_MARGIN = 2  # squares around the grid: one to grow into, and room for its far line
_REACH = 6  # pixels on either side of where a line should be
_NEAR, _FAR, _STUB = slice(3, 12), slice(12, 21), slice(3, 7)  # parts of a square's side
_MOST_TRIES = 300


class Ruling(NamedTuple):
    """`hidden` marks the squares whose lines are missing, as under a thumb or in glare.

    `cut_off` says that the lines run on where no further squares can be made out.
    """

    lattice: Lattice
    hidden: Array
    cut_off: bool


class _Lines(NamedTuple):
    """The pieces of the lines that run one way, by the square along and the line across."""

    profiles: Array  # the greys across each piece
    strength: Array
    offset: Array  # from where it should be, in squares

    @property
    def usual(self) -> float:
        return max(float(np.median(self.strength[1:-1, 2:-2])), 0.012)

    @property
    def seen(self) -> Array:
        return self.strength > 0.25 * self.usual


def find_rulings(grey: Array) -> list[Ruling]:
    rulings: list[Ruling] = []
    taken: list[Array] = []
    for guess in first_guesses(grey)[:_MOST_TRIES]:
        if guess.sides.min() < 6 or _overlaps(guess.corners, taken):
            continue
        if (ruling := _follow(grey, guess)) and not _overlaps(ruling.lattice.corners, taken):
            rulings.append(ruling)
            taken.append(ruling.lattice.corners)
    return rulings


def _overlaps(corners: Array, others: list[Array]) -> bool:
    one = corners.astype(np.float32)
    for other in (other.astype(np.float32) for other in others):
        smaller = min(cv2.contourArea(one), cv2.contourArea(other))
        if cv2.intersectConvexConvex(one, other)[0] > 0.3 * smaller:
            return True
    return False


def _follow(grey: Array, lattice: Lattice) -> Ruling | None:
    """Fit the lattice to the lines and add a row wherever they go on, until it has settled."""
    settled = False
    for _ in range(2 * MAX_SIDE):
        straight = lattice.straighten(grey, _SIDE, _MARGIN).astype(np.float32)
        down, across = _measure(straight), _measure(straight.T)
        if min(lines.seen[1:-1, 2:-2].mean() for lines in (down, across)) < 0.6:
            return None
        visible = _in_picture(grey, lattice.points(lattice.centres(1)))
        # Each side in turn is brought to the top: left, top, right, bottom.
        views = [
            (straight.T, visible.T), (straight, visible),
            (straight.T[::-1], visible.T[::-1]), (straight[::-1], visible[::-1]),
        ]  # fmt: skip
        grows = np.array([_goes_on(*view) for view in views])
        too_large = max(lattice.columns, lattice.rows) > MAX_SIDE
        if too_large or (settled and not grows.any()):
            runs_on = any(_has_stubs(view) for view in _without_outside(grey, lattice, straight))
            hidden = _hidden(down, across) | ~_wholly_visible(grey, lattice)
            lost = max(edge.mean() for edge in (hidden[0], hidden[-1], hidden.T[0], hidden.T[-1]))
            return Ruling(lattice, hidden, runs_on or lost > 0.5)
        settled = not grows.any()
        lattice = _grown(_refitted(lattice, down, across), grows)
    return None


def _profiles(strips: Array, part: slice) -> Array:
    """For strips one square high: the greys across each upright line, as shares of the light."""
    rows = np.sort(strips[:, part], axis=1)
    middle = rows[:, rows.shape[1] // 2]  # the median, which a symbol that touches does not sway
    pieces = middle[:, _SIDE - _REACH : -_SIDE + _REACH]
    profiles = pieces[:, np.arange(0, pieces.shape[1], _SIDE)[:, None] + np.arange(2 * _REACH)]
    shares: Array = profiles / (profiles.max(2, keepdims=True) + 40)
    return shares


def _measure(straight: Array) -> _Lines:
    """The upright lines of the grid, and of one square around it."""
    strips = straight.reshape(-1, _SIDE, straight.shape[1])[1:-1]
    near, far = _profiles(strips, _NEAR), _profiles(strips, _FAR)
    # A line has an edge in both halves of a square's side, which a letter seldom has.
    slopes = [np.abs(half[..., 2:] - half[..., :-2]) for half in (near, far)]
    strength = np.minimum(slopes[0].max(2), slopes[1].max(2))
    weights = (slopes[0] + slopes[1]) ** 2 + 1e-9
    positions = (np.arange(1, 2 * _REACH - 1) + 0.5 - _REACH) / _SIDE
    return _Lines((near + far) / 2, strength, weights @ positions / weights.sum(2))


def _likeness(outer: Array, inner: Array) -> float:
    """How much of the inner lines' look is found in the outer ones: 1 for all, 0 for none."""
    looks = [np.median(p - p.mean(1, keepdims=True), axis=0) for p in (outer, inner)]
    return float(looks[0] @ looks[1] / (looks[1] @ looks[1] + 1e-4))


def _goes_on(straight: Array, visible: Array) -> bool:
    """Whether there is another row of squares above the grid."""
    shown = visible[0, 1:-2] & visible[0, 2:-1]
    if not shown.any():
        return False
    strips = straight[_SIDE : 4 * _SIDE].reshape(3, _SIDE, -1)
    halves = [_profiles(strips, part)[:, 2:-2][:, shown] for part in (_NEAR, _FAR)]
    inner = np.concatenate([half[row] for half in halves for row in (1, 2)])
    if min(_likeness(half[0], inner) for half in halves) > 0.35:
        return True
    # Lines between tiles of many colours have no one look, but the tiles have four edges.
    top = straight[: 5 * _SIDE]
    down, across = _measure(top), _measure(top.T)
    least = 0.3 * min(down.usual, float(np.median(across.strength[1:-1, 2:4]))) + 0.02
    sides = down.strength[0, 1:-1], across.strength[1:-1, 0]
    return all((side > least).mean() > 0.85 for side in sides) and _is_plain(strips[0])


def _is_plain(strip: Array) -> bool:
    """Whether most squares of a row are of one grey in the middle, unlike a row of words."""
    middles = strip.reshape(_SIDE, -1, _SIDE)[7:-7, _MARGIN:-_MARGIN, 7:-7]
    return bool(np.median(middles.std((0, 2))) < 6)


def _without_outside(grey: Array, lattice: Lattice, straight: Array) -> list[Array]:
    """The views from the four sides, with NaN where the picture has ended."""
    centres = lattice.points(lattice.centres(_MARGIN + 1)).astype(np.float32)
    points = cv2.resize(centres, None, fx=_SIDE, fy=_SIDE)[_SIDE:-_SIDE, _SIDE:-_SIDE]
    straight = np.where(_in_picture(grey, points), straight, np.nan)
    return [straight.T, straight, straight.T[::-1], straight[::-1]]


def _has_stubs(straight: Array) -> bool:
    """Whether the upright lines stick out above the grid."""
    strips = straight[_SIDE : 3 * _SIDE].reshape(2, _SIDE, -1)
    outer = _profiles(strips[:1, ::-1], _STUB)[0, 2:-2]
    inner = _profiles(strips[1:], _FAR)[0, 2:-2]
    shown = np.isfinite(outer + inner).all(1)
    return bool(shown.sum() > 1 and _likeness(outer[shown], inner[shown]) > 0.5)


def _in_picture(grey: Array, points: Array) -> Array:
    xs, ys = points[..., 0], points[..., 1]
    inside: Array = (xs >= 0) & (ys >= 0) & (xs < grey.shape[1]) & (ys < grey.shape[0])
    return inside


def _wholly_visible(grey: Array, lattice: Lattice) -> Array:
    corners = 0.3 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    places = lattice.centres() + corners[:, None, None]
    return np.asarray(_in_picture(grey, lattice.points(places)).all(0))


def _hidden(down: _Lines, across: _Lines) -> Array:
    """The squares that lack two of their inner sides."""
    upright, level = (~lines.seen[1:-1, 1:-1] for lines in (down, across))
    upright[:, [0, -1]] = level[:, [0, -1]] = False  # some grids have no border
    lacking: Array = np.sum([upright[:, :-1], upright[:, 1:], level.T[:-1], level.T[1:]], axis=0)
    return lacking >= 2


def _refitted(lattice: Lattice, down: _Lines, across: _Lines) -> Lattice:
    shifts = []
    for lines in (down, across):
        seen, offset = lines.seen[1:-1, 1:-1].astype(float), lines.offset[1:-1, 1:-1]
        total = (seen * offset)[:, :-1] + (seen * offset)[:, 1:]
        shifts.append(total / np.maximum(seen[:, :-1] + seen[:, 1:], 1))
    places = lattice.centres()
    points = lattice.points(places + np.dstack([shifts[0], shifts[1].T]))
    return Lattice.through(places.reshape(-1, 2), points.reshape(-1, 2))


def _grown(lattice: Lattice, grows: Array) -> Lattice:
    if not grows.any():
        return lattice
    places = replace(lattice, first=lattice.first - grows[:2], last=lattice.last + grows[2:])
    centres = places.centres().reshape(-1, 2)
    return Lattice.through(centres, lattice.points(centres))
