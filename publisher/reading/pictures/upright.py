"""Which way up a grid is, by its digits and by the words around it."""

import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.network import INSIDE, SIDE, Content, classify, ink_of, strength_of

_MARGIN = 2  # squares
_MOST_WORDS = 64
_AS_IT_LIES = np.array([3.0, 0, 0, 0])  # evidence is in log odds, for 0 to 3 quarter turns
_CLEAR = 2.5
_BEYOND_DOUBT = 9


def quarter_turns(grey: Array, lattice: Lattice, contents: Array, ways: Array) -> tuple[int, bool]:
    """How many quarter turns to the left the grid has been given, and whether that is sure.

    `ways` holds what each square says of it.
    """
    evidence = _AS_IT_LIES.copy()
    for content, weight in ((Content.ONE, 2), (Content.RING, 0.5), (Content.CROSS, 0.5)):
        # The same digit over and over is not new evidence each time.
        if count := (contents == content).sum():
            evidence += weight * min(count, 2) * ways[contents == content].clip(-6).mean(0)
    if _lead(evidence) < _BEYOND_DOUBT and len(words := words_around(grey, lattice)):
        evidence += 0.7 * classify(words, 0 * words)[1].clip(-4).sum(0)
    return int(evidence.argmax()), _lead(evidence) > _CLEAR


def _lead(evidence: Array) -> float:
    second, best = np.sort(evidence)[-2:]
    return float(best - second)


def words_around(grey: Array, lattice: Lattice) -> Array:
    """The pieces of the grid's margin that hold ink, each the size of a square."""
    squares = squares_of(lattice.straighten(grey, SIDE, _MARGIN), SIDE)
    outside = np.ones(squares.shape[:2], bool)
    outside[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = False
    ink = ink_of(squares[outside])
    strength = strength_of(ink)
    inked = ink[strength > 0.15] / strength[strength > 0.15, None, None]
    # Letters change in both directions, while a rule or the paper's edge changes in one.
    detail = np.abs(np.diff(np.diff(inked[INSIDE], axis=1), axis=2)).sum((1, 2))
    words: Array = inked[np.argsort(-detail)[: min(_MOST_WORDS, int((detail > 6).sum()))]]
    return words.clip(-1.5, 1.5)
