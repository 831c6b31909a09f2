"""Squares, lines and letters to train on.

python -m tools.pictures.examples ASSETS BOARDS OUTPUT.npz PAGES SEED
"""

import sys

import numpy as np

from publisher.reading.pictures import signs
from publisher.reading.pictures.decode import grey_of
from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.network import SIDE, Content, ink_of, scaled, strength_of, twins_of
from publisher.reading.pictures.signs import LineMark
from publisher.reading.pictures.upright import letters_around
from tools.pictures import pages, typefaces
from tools.pictures.scenes import Scene, scenes, stored
from tools.pictures.signs import add_specks

SYMBOLS = {
    "digits": 0.42, "xo": 0.14, "circles": 0.1, "discs": 0.03, "sun-moon": 0.07, "tiles": 0.05,
    "sudoku": 0.1, "letters": 0.07, "crossword": 0.02,
}  # fmt: skip
MARKS = {None: LineMark.NONE, "=": LineMark.SAME, "x": LineMark.DIFFERENT, "?": LineMark.OTHER}


def simulated(rng, families, hands):
    symbols = rng.choice(list(SYMBOLS), p=list(SYMBOLS.values()))
    medium = rng.choice(["screenshot", "scan", "photo"], p=[0.25, 0.25, 0.5])
    pencilled = symbols in ("digits", "xo", "circles") and medium != "screenshot"
    style = pages.Style(
        rng, families, hands, symbols, medium == "screenshot", pencilled and rng.random() < 0.5
    )
    if medium == "screenshot":  # for a player's moves
        style.second_font = typefaces.italic_of(style.font) or style.second_font
        style.font = style.second_font if rng.random() < 0.3 else style.font
    pitch = rng.uniform(15, 44) if medium == "screenshot" else rng.uniform(20, 56)
    size, share = tuple(rng.integers(4, 9, 2)), rng.choice([0.15, 0.3, 0.4, 0.6, 1])
    if style.hand and rng.random() < 0.3:  # among many, handwriting finds a closer twin
        size, share = (10, 10), 0.25
    page, [grid] = pages.draw_page(rng, style, [size], pitch, share, untidy=True)
    return Scene(page.copy(), grid, style.paper, medium)


def examples_of(rng, scene, families):
    """Squares beside their twins, their contents, lines, their marks, and letters. All upright."""
    grid = scene.grid
    added = scene.with_signs(rng, families, others=0.15) if rng.random() < 0.4 else {}
    if not added and rng.random() < 0.5:
        add_specks(rng, scene.page, grid)
    pixels, where = scene.damaged(rng)
    places = np.dstack(np.meshgrid(*map(np.arange, grid.contents.shape[::-1]))).reshape(-1, 2) + 0.5
    astray = rng.normal(0, 0.015, 2) + rng.normal(0, rng.uniform(0, 0.05), places.shape)
    lattice = Lattice.through(places, where(grid.corner + (places + astray) * grid.pitch - 0.5))
    grey = grey_of(pixels)
    squares = squares_of(lattice.straighten(pixels, SIDE), SIDE).reshape(-1, SIDE, SIDE, 3)
    ink, contents = scaled(ink_of(squares)), grid.contents.ravel()
    kept = (contents != Content.EMPTY) | (rng.random(len(ink)) < 0.15 + strength_of(ink))
    pairs = np.stack([ink, ink[twins_of(ink)]], 1)[kept]

    views, neighbours = signs.line_views(signs.straightened(grey, lattice))
    marks = np.array([MARKS[added.get((*one, *other))] for one, other in neighbours])
    change = signs.change_along(views)
    visible = change > (20 if scene.medium == "screenshot" else 40)  # blur can wipe out a pale sign
    sampled = (change > signs.EVEN) & (rng.random(len(marks)) < 0.15 + 0.6 * (change > 30))
    shown = np.where(marks == LineMark.NONE, sampled, visible)
    lines = signs.contrast_of(views)[shown, None]
    letters = rng.permutation(letters_around(grey, lattice))[:16, None]
    return stored(pairs), contents[kept], stored(lines), marks[shown], stored(letters)


def main(assets, boards, output, count, seed):
    made = (examples_of(*each) for each in scenes(simulated, assets, boards, int(count), int(seed)))
    names = ("pairs", "contents", "lines", "marks", "letters")
    np.savez(output, **dict(zip(names, map(np.concatenate, zip(*made, strict=True)), strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
