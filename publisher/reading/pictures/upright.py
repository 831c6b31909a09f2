"""Which way up a grid is, by its digits and by the words around it."""

from collections.abc import Sequence

import cv2
import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.network import SIDE, Content, ways_of_words

_LETTER = 13  # pixels to which a letter's longer side is scaled
_MOST_LETTERS, _ENOUGH_LETTERS = 40, 10
# Evidence is in log odds, for each number of quarter turns to the left.
_SOME, _ENOUGH, _STRONG = 3, 6, 12


def symbols_evidence(ink: Array, contents: Array, ways: Array) -> Array:
    """The evidence of the digits and letters in the grid. `ways` has that of each square."""
    evidence = np.zeros(4)
    for content, weight in ((Content.ONE, 1), (Content.RING, 0.25), (Content.CROSS, 0.25)):
        if count := (held := contents == content).sum():
            said = ways[held].clip(-7).mean(0)
            if content != Content.ONE or _is_symmetric(ink[held][:9]):
                said = np.maximum(said, np.roll(said, 2))
            evidence += weight * min(count, 2) * said  # the same digit again is no new evidence
    return evidence


def is_on_screen(grey: Array, lattice: Lattice) -> bool:
    """Whether no camera or scanner made the picture: the grid is level, and has no grain."""
    centres = lattice.points(lattice.centres())
    slopes = np.diff(centres[..., 1], axis=1), np.diff(centres[..., 0], axis=0)
    (left, top), (right, bottom) = lattice.corners[[0, 2]].clip(0).astype(int)
    inside = grey[top:bottom:5, left:right]
    if inside.size < 100 or max(abs(np.median(each)) for each in slopes) > 0.012 * lattice.pitch:
        return False
    return bool((inside[:, 1:] == inside[:, :-1]).mean() > 0.4)


def quarter_turns(symbols: Array, letters: Array, on_screen: bool) -> tuple[int, bool]:
    """How many quarter turns to the left the grid has been given, and whether that is sure.

    With no digits and no words, it is taken as it lies. So is one `on_screen`, as in a screenshot
    or a PDF, unless the evidence is strong.
    """
    words = _words_evidence(letters) if len(letters) else np.zeros(4)
    evidence = symbols + words
    turns = int(evidence.argmax())
    over_upright = evidence[turns] - evidence[0]
    if on_screen and over_upright < _STRONG:
        return 0, bool(symbols.max() - symbols[0] < _ENOUGH)
    if over_upright < _SOME:
        turns = 0
    # An answer may be printed upside down under an upright caption.
    has_words = len(letters) >= _ENOUGH_LETTERS
    witnesses = [symbols, words] if has_words else [symbols]
    agreed = all(each.max() - each[turns] < _ENOUGH for each in witnesses)
    if turns:
        clear = over_upright > _ENOUGH and _lead(evidence) > _SOME
    else:  # words that are too blurred to tell leave it open
        clear = not has_words or evidence[0] - evidence[1:].max() > _SOME / 2
    return turns, bool(agreed and clear)


def _words_evidence(letters: Array) -> Array:
    """The network sees the letters in all four turns, which cancels any bias towards one."""
    said = [np.roll(ways_of_words(np.rot90(letters, n, (1, 2))), -n, 1) for n in range(4)]
    mean: Array = np.concatenate(said).clip(-4).mean(0)
    return 0.7 * min(len(letters), _ENOUGH_LETTERS) * mean


def _is_symmetric(ones: Array) -> bool:
    """Whether the 1 looks the same on its head, as a plain stroke or an old-style one does."""
    fits = [
        cv2.matchTemplate(one[2:-2, 2:-2], one[-7:5:-1, -7:5:-1].copy(), cv2.TM_CCOEFF_NORMED).max()
        for one in ones
    ]
    return bool(np.median(fits) > 0.93)


def _lead(evidence: Array) -> float:
    second, best = np.sort(evidence)[-2:]
    return float(best - second)


def letters_around(grey: Array, lattice: Lattice, others: Sequence[Lattice] = ()) -> Array:
    """Each letter in the grid's margin with its neighbours, at one size and as dark on light.

    Symbols inside the `others`, the picture's other grids, are left out.
    """
    side = int(np.clip(lattice.pitch, 20, 48))
    margin = 2 + max(lattice.rows, lattice.columns) // 12
    straight = lattice.straighten(grey, side, margin)
    grid = np.s_[(edge := margin * side - side // 8) : -edge, edge:-edge]
    paper = cv2.medianBlur(cv2.resize(straight, None, fx=1 / 6, fy=1 / 6), 9)
    paper = cv2.resize(paper, straight.shape[::-1])
    kernel = np.ones((side // 3 | 1,) * 2, np.uint8)
    # Ink differs from the paper and is thin, which the paper's edge is not.
    dark = cv2.min(
        cv2.subtract(paper, straight), cv2.morphologyEx(straight, cv2.MORPH_BLACKHAT, kernel)
    )
    light = cv2.min(
        cv2.subtract(straight, paper), cv2.morphologyEx(straight, cv2.MORPH_TOPHAT, kernel)
    )
    dark[grid] = light[grid] = 0
    here = margin + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (lattice.columns, lattice.rows)
    view = cv2.getPerspectiveTransform(
        lattice.corners.astype(np.float32), (here * side).astype(np.float32)
    )
    for other in others:
        corners = cv2.perspectiveTransform(other.corners[None], view).clip(-1e5, 1e5).astype(int)
        for each in (dark, light):
            cv2.polylines(
                cv2.fillPoly(each, [corners[0]], (0,)), [corners[0]], True, (0,), side // 4
            )
    dark = cv2.divide(dark, paper.clip(min=30), scale=float(paper.max()))  # undo any shadow
    # The paper's edge can pass for letters, so favour the kind of ink that the grid has.
    light_on_dark = straight[grid].mean() > paper[grid].mean()
    weights = (1, 4) if light_on_dark else (4, 1)
    choices = []
    for ink, weight in zip((dark, light), weights, strict=True):
        centres, size = _letters_in(ink, kernel, margin * side / 2)
        score = len(centres) ** 0.5 * cv2.norm(ink) * weight
        choices.append((score, ink, centres, size))
    _, ink, centres, size = max(choices, key=lambda choice: choice[0])
    pieces, reach = [], round(SIDE * size / _LETTER)
    for centre in centres:
        piece = cv2.getRectSubPix(ink, (reach, reach), centre.tolist())
        piece = cv2.resize(piece, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        pieces.append(piece / (float(piece.max()) + 1))
    return np.array(pieces).reshape(-1, SIDE, SIDE)


def _letters_in(ink: Array, kernel: Array, longest: float) -> tuple[Array, float]:
    """The centres of the letters, and their usual size."""
    nearby = cv2.dilate(ink, kernel)
    mask = (ink > nearby // 2) & (nearby > max(15, 0.3 * float(ink.max())))
    _, _, boxes, centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    long, short = boxes[:, 2:4].max(1), boxes[:, 2:4].min(1)
    letters = np.flatnonzero((short >= 4) & (long < 4 * short) & (long < longest))
    letters = letters[np.argsort(-boxes[letters, 4])[:_MOST_LETTERS]]  # the smallest may be noise
    if len(letters) <= 2:
        return centres[:0], 0
    return centres[letters], float(np.median(np.maximum(1.3 * short, 0.6 * long)[letters]))
