"""The grids in a picture, each followed square by square to where it ends."""

from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from publisher.logic.grid import MAX_SIDE
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.frames import framed_parts, lines_of, printed_part
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.periods import second_guesses
from publisher.reading.pictures.places import Places, places_of
from publisher.reading.pictures.squares import first_guesses
from publisher.reading.pictures.upright import is_on_screen

_MOST_TRIES = 400
_FEWEST_LEFT = 16  # squares
_SOME = 0.2  # the chance of a square from which a row is taken in, to be read or refused


class Ruling(NamedTuple):
    """A grid's lines, and for each square whether it is `hidden`, as under a thumb or in glare.

    Of the left, top, right and bottom, `weak_sides` says whether the outermost line of squares is
    mostly hidden, and `open_sides` whether there may be another beyond it. `likely_sides` says
    whether those squares, hidden or beyond, are probably there.
    """

    lattice: Lattice
    hidden: Array
    weak_sides: Array
    open_sides: Array
    likely_sides: Array

    @property
    def cut_off(self) -> bool:
        return bool(self.weak_sides.any() or self.open_sides.any())

    def closed(self) -> "Ruling":
        return self._replace(weak_sides=np.zeros(4, bool), open_sides=np.zeros(4, bool))

    def part(self, first: Array, last: Array) -> "Ruling":
        """Between two corners, which are counted in squares from the top left."""
        lattice = self.lattice.part(self.lattice.first + first, self.lattice.first + last)
        kept = np.concatenate([first == 0, last == self.hidden.shape[::-1]])
        hidden = self.hidden[first[1] : last[1], first[0] : last[0]]
        return Ruling(
            lattice, hidden, self.weak_sides & kept, self.open_sides & kept, self.likely_sides
        )

    @property
    def is_whole(self) -> bool:
        return not self.cut_off and not self.hidden.any()

    @property
    def merit(self) -> float:
        return float((~self.hidden).sum() - self.hidden.sum())


def find_rulings(grey: Array) -> list[Ruling]:
    """Where two attempts overlap, the one with more whole squares is kept."""
    kept: list[Ruling] = []
    taken: list[Array] = []  # their corners
    for guess in chain(first_guesses(grey)[:_MOST_TRIES], second_guesses(grey, taken)):
        corners = guess.corners
        known = (
            _overlap(corners, at)[0] > 0.8 and (old.is_whole or _is_like(guess, old.lattice))
            for old, at in zip(kept, taken, strict=True)
        )
        if any(known) or guess.sides.min() < 6 or not (ruling := _follow(grey, guess)):
            continue
        corners = ruling.lattice.corners
        rivals = [n for n, at in enumerate(taken) if max(_overlap(corners, at)) > 0.3]
        if not rivals or ruling.merit > sum(max(kept[n].merit, 0) for n in rivals):
            for rival in reversed(rivals):
                del kept[rival], taken[rival]
            kept.append(ruling)
            taken.append(corners)
    return [part for ruling in kept for part in _parts(grey, ruling)]


def _is_like(one: Lattice, other: Lattice) -> bool:
    return bool(np.allclose(one.sides, other.sides, rtol=0.2))


def _parts(grey: Array, ruling: Ruling) -> list[Ruling]:
    lines = lines_of(grey, ruling.lattice)
    if framed := list(framed_parts(lines)):
        return [ruling.part(*corners).closed() for corners in framed]
    first, last = printed_part(lines)
    columns, rows = last - first
    # On white paper, glare looks like show-through, so a square grid is never cut to an oblong.
    if ruling.lattice.rows == ruling.lattice.columns and rows != columns:
        return [ruling]
    is_smaller = _FEWEST_LEFT <= rows * columns < ruling.hidden.size
    if is_smaller and not is_on_screen(grey, ruling.lattice):
        return [ruling.part(first, last)]
    return [ruling]


def _overlap(one: Array, other: Array) -> tuple[float, float]:
    """The share of each of two quadrangles that lies in both."""
    one, other = one.astype(np.float32), other.astype(np.float32)
    shared = cv2.intersectConvexConvex(one, other)[0]
    return shared / (cv2.contourArea(one) + 1), shared / (cv2.contourArea(other) + 1)


def _follow(grey: Array, lattice: Lattice) -> Ruling | None:
    """Fit the lattice to the squares and move its edges to theirs, until it has settled."""
    retreats = np.zeros(4, int)
    for round_ in range(2 * MAX_SIDE):
        places = places_of(grey, lattice)
        if places.whole[1:-1, 1:-1].mean() < 0.4 or (whole := places.whole > 0.5).sum() < 4:
            return None
        if max(lattice.columns, lattice.rows) > MAX_SIDE:
            return _ruling(lattice, places)
        grows = (_edges(places.squares, 0) > _SOME) & (retreats < 2)
        moves = np.where(_edges(places.squares, 1) < _SOME, -1, grows)
        retreats += moves < 0
        first, last = lattice.first - moves[:2], lattice.last + moves[2:]
        if min(last - first) < 2:
            return None
        centres, offsets = lattice.centres(1)[whole], places.offsets[whole]
        lattice = Lattice.between(first, last, centres, lattice.points(centres + offsets))
        if not 5 < lattice.sides.min() <= lattice.sides.max() < max(grey.shape):
            return None
        if not moves.any() and np.abs(offsets).max() < 0.1 * (round_ + 1):
            return _ruling(lattice, places)
    return None


def _edges(chances: Array, depth: int) -> Array:
    """The mean along the left, top, right and bottom: at depth 0 outside the grid, at 1 inside."""
    ends = (depth, -1 - depth)
    return np.array([view[1:-1, end].mean() for end in ends for view in (chances, chances.T)])


def _ruling(lattice: Lattice, places: Places) -> Ruling:
    hidden = np.pad(places.whole[1:-1, 1:-1] < _SOME, 1)
    # The middle of a round blot may pass for a square with a disc in it.
    around = np.sum([hidden[:-2, 1:-1], hidden[2:, 1:-1], hidden[1:-1, :-2], hidden[1:-1, 2:]], 0)
    weak, beyond = _edges(places.whole, 1) < 0.5, _edges(places.squares, 0)
    likely = np.where(weak, _edges(places.squares, 1), beyond) > 0.7
    return Ruling(lattice, hidden[1:-1, 1:-1] | (around >= 2), weak, beyond > _SOME, likely)
