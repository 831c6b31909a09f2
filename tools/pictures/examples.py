"""Make squares to train on: python -m tools.pictures.examples FONTS OUTPUT.npz [PAGES] [SEED]"""

import sys
from pathlib import Path

import numpy as np

from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.network import SIDE, Content, ink_of, scaled, twins_of
from publisher.reading.pictures.upright import words_around
from tools.pictures import damage, pages, typefaces

SYMBOLS = {
    "digits": 0.42, "xo": 0.14, "circles": 0.11, "discs": 0.03, "sun-moon": 0.07, "tiles": 0.04,
    "sudoku": 0.1, "letters": 0.07, "crossword": 0.02,
}  # fmt: skip
WORDS = -1  # in place of a content: this example teaches only which way is up
LEVELS = 80  # ink is stored in a byte, with this for full strength


def examples_of(rng, families, hands):
    """From one page: pairs of a square and its twin, and their contents. All are upright."""
    symbols = rng.choice(list(SYMBOLS), p=list(SYMBOLS.values()))
    medium = rng.choice(["screenshot", "scan", "photo"], p=[0.25, 0.25, 0.5])
    pencilled = symbols in ("digits", "xo", "circles") and medium != "screenshot"
    style = pages.Style(
        rng, families, hands, symbols, medium == "screenshot", pencilled and rng.random() < 0.5
    )
    pitch = rng.uniform(15, 44) if medium == "screenshot" else rng.uniform(20, 48)
    size, share = tuple(rng.integers(4, 9, 2)), rng.choice([0.15, 0.3, 0.4, 0.6, 1])
    page, [grid] = pages.draw_page(rng, style, [size], pitch, share, untidy=True)
    if medium == "screenshot":
        pixels, where = damage.screenshot(rng, page)
    else:
        pixels, where = getattr(damage, medium)(rng, page, pitch)
    places = np.dstack(np.meshgrid(*map(np.arange, size))).reshape(-1, 2) + 0.5
    astray = rng.normal(0, 0.015, 2) + rng.normal(0, rng.uniform(0, 0.05), places.shape)
    lattice = Lattice.through(places, where(grid.corner + (places + astray) * pitch - 0.5))
    grey = (pixels.sum(2, dtype=np.uint16) // 3).astype(np.uint8)
    ink = scaled(ink_of(squares_of(lattice.straighten(grey, SIDE), SIDE).reshape(-1, SIDE, SIDE)))
    contents = grid.contents.ravel()
    kept = (contents != Content.EMPTY) | (rng.random(len(ink)) < 0.25)
    words = rng.permutation(words_around(grey, lattice))[:8]
    pairs = [np.stack([ink, ink[twins_of(ink)]], 1)[kept], np.stack([words, 0 * words], 1)]
    return np.int8(np.round(np.vstack(pairs) * LEVELS)), [*contents[kept], *[WORDS] * len(words)]


def main(fonts, output, count=12_000, seed=0):
    families = typefaces.find(Path(fonts), typefaces.TRAINING)
    hands = [weights[0] for weights in typefaces.find(Path(fonts), typefaces.HANDS[False])]
    rngs = (np.random.default_rng([0, int(seed), page]) for page in range(int(count)))
    pairs, contents = zip(*(examples_of(rng, families, hands) for rng in rngs), strict=True)
    np.savez(output, pairs=np.vstack(pairs), contents=np.concatenate(contents))


if __name__ == "__main__":
    main(*sys.argv[1:])
