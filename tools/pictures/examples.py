"""Make squares to train on: python -m tools.pictures.examples FONTS OUTPUT.npz [PAGES] [SEED]"""

import sys
from pathlib import Path

import numpy as np

from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.network import SIDE, Content, ink_of, scaled, strength_of, twins_of
from publisher.reading.pictures.upright import letters_around
from tools.pictures import damage, pages, typefaces

SYMBOLS = {
    "digits": 0.42, "xo": 0.14, "circles": 0.1, "discs": 0.03, "sun-moon": 0.07, "tiles": 0.05,
    "sudoku": 0.1, "letters": 0.07, "crossword": 0.02,
}  # fmt: skip
LEVELS = 80  # ink is stored in a byte, with this for full strength


def examples_of(rng, families, hands):
    """From one page: pairs of a square and its twin, their contents, and letters. All upright."""
    symbols = rng.choice(list(SYMBOLS), p=list(SYMBOLS.values()))
    medium = rng.choice(["screenshot", "scan", "photo"], p=[0.25, 0.25, 0.5])
    pencilled = symbols in ("digits", "xo", "circles") and medium != "screenshot"
    style = pages.Style(
        rng, families, hands, symbols, medium == "screenshot", pencilled and rng.random() < 0.5
    )
    pitch = rng.uniform(15, 44) if medium == "screenshot" else rng.uniform(20, 56)
    size, share = tuple(rng.integers(4, 9, 2)), rng.choice([0.15, 0.3, 0.4, 0.6, 1])
    if style.hand and rng.random() < 0.3:  # among many, handwriting finds a closer twin
        size, share = (10, 10), 0.25
    page, [grid] = pages.draw_page(rng, style, [size], pitch, share, untidy=True)
    if medium == "screenshot":
        pixels, where = damage.screenshot(rng, page)
    else:
        pixels, where = getattr(damage, medium)(rng, page, pitch)
    places = np.dstack(np.meshgrid(*map(np.arange, size))).reshape(-1, 2) + 0.5
    astray = rng.normal(0, 0.015, 2) + rng.normal(0, rng.uniform(0, 0.05), places.shape)
    lattice = Lattice.through(places, where(grid.corner + (places + astray) * pitch - 0.5))
    grey = (pixels.sum(2, dtype=np.uint16) // 3).astype(np.uint8)
    squares = squares_of(lattice.straighten(pixels, SIDE), SIDE).reshape(-1, SIDE, SIDE, 3)
    ink, contents = scaled(ink_of(squares)), grid.contents.ravel()
    kept = (contents != Content.EMPTY) | (rng.random(len(ink)) < 0.15 + strength_of(ink))
    pairs = np.stack([ink, ink[twins_of(ink)]], 1)[kept]
    letters = rng.permutation(letters_around(grey, lattice))[:16, None]
    return np.int8(np.round(pairs * LEVELS)), contents[kept], np.int8(np.round(letters * LEVELS))


def main(fonts, output, count=12_000, seed=0):
    families = typefaces.find(Path(fonts), typefaces.TRAINING)
    hands = [weights[0] for weights in typefaces.find(Path(fonts), typefaces.HANDS[False])]
    rngs = (np.random.default_rng([0, int(seed), page]) for page in range(int(count)))
    parts = zip(*(examples_of(rng, families, hands) for rng in rngs), strict=True)
    pairs, contents, letters = map(np.concatenate, parts)
    np.savez(output, pairs=pairs, contents=contents, letters=letters)


if __name__ == "__main__":
    main(*sys.argv[1:])
