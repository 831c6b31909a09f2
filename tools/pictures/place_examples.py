"""Places to train on.

python -m tools.pictures.place_examples ASSETS BOARDS OUTPUT.npz PAGES SEED
"""

import sys

import cv2
import numpy as np

from publisher.reading.pictures.decode import grey_of
from publisher.reading.pictures.lattice import Lattice
from publisher.reading.pictures.places import GridPlace, views_of
from tools.pictures import damage, pages
from tools.pictures.scenes import Scene, scenes, stored

SYMBOLS = {
    "digits": 0.3, "xo": 0.12, "circles": 0.16, "discs": 0.08, "sun-moon": 0.07, "tiles": 0.17,
    "sudoku": 0.04, "letters": 0.03, "crossword": 0.03,
}  # fmt: skip
SAMPLES = np.dstack(np.meshgrid(*[np.linspace(-0.45, 0.45, 10)] * 2)).reshape(-1, 2)


def clutter(rng, page, style, grid):
    """What stands near a grid and is no part of it: a frame, numbers, or the next grid."""
    (left, top), pitch, ink = map(int, grid.corner), grid.pitch, style.ink.tolist()
    right, bottom = round(left + pitch * len(grid.rows[0])), round(top + pitch * len(grid.rows))
    kind, gap = rng.random(), round(pitch * rng.uniform(0.2, 1.25))
    if kind < 0.12:
        cv2.rectangle(page, (left - gap, top - gap), (right + gap, bottom + gap), ink, 1 + gap % 3)
    elif kind < 0.22:
        for column in range(len(grid.rows[0])):
            at = round(left + (column + 0.35) * pitch), round(top - 0.2 * pitch)
            cv2.putText(page, str(column + 1), at, 0, pitch / 70, ink, 1, cv2.LINE_AA)
    elif kind < 0.4 and gap > 0.45 * pitch:
        room = page[top - 2 : bottom + 3, right + gap :]
        room[:] = page[top - 2 : bottom + 3, left - 2 : left - 2 + room.shape[1]].copy()


def show_through(rng, page, grid):
    """The grid on the leaf's other side. Its lines cross our squares, or go on from them."""
    shift = rng.choice([-1, 0, 1], 2) + rng.normal(0, rng.choice([0.08, 0.3, 0.5]), 2)
    shift = np.round(shift * grid.pitch).astype(int)
    return damage.with_back(page, page, shift, rng.uniform(0.03, 0.12))


def cover(rng, page, paper, grid):
    """Now and then a thumb, glare or another sheet. Returns what is hidden."""
    hidden, size = np.zeros(page.shape[:2], np.uint8), np.array([len(grid.rows[0]), len(grid.rows)])
    middle = grid.corner + rng.uniform(0, size) * grid.pitch
    if (kind := rng.random()) < 0.1:
        axes, angle = rng.uniform(0.7, 1.6, 2) * grid.pitch, rng.uniform(0, 180)
    elif kind < 0.16:
        angle = rng.choice([0, 90, 180, 270]) + rng.normal(0, 4)
        axes = np.array([15, 40]) * grid.pitch
        middle += axes[0] * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    else:
        return hidden
    cv2.ellipse(hidden, (middle.tolist(), (2 * axes).tolist(), angle), 1, -1)
    page[hidden > 0] = [paper, (255, 255, 255), rng.uniform(0, 230, 3)][rng.integers(3)]
    return hidden


def simulated(rng, families, hands):
    symbols = rng.choice(list(SYMBOLS), p=list(SYMBOLS.values()))
    on_screen = symbols in ("tiles", "discs") or rng.random() < 0.25
    medium = "screenshot" if on_screen else rng.choice(["scan", "photo"], p=[0.35, 0.65])
    pencilled = symbols in ("digits", "xo") and not on_screen and rng.random() < 0.15
    style = pages.Style(rng, families, hands, symbols, on_screen, pencilled)
    if rng.random() < 0.07:
        style.line = style.border = rng.uniform(0.05, 0.11)
    elif rng.random() < 0.07:
        style.border, style.border_ink = style.line, style.paper
    elif rng.random() < 0.07:
        style.border = rng.uniform(0.08, 0.2)
    pitch = rng.uniform(12, 50) if on_screen else rng.uniform(18, 56)
    size, share = rng.integers(3, 7, 2), rng.choice([0.15, 0.3, 0.5, 1])
    page, [grid] = pages.draw_page(rng, style, [tuple(size)], pitch, share, untidy=True)
    clutter(rng, page := page.copy(), style, grid)
    if not on_screen and rng.random() < 0.6:
        page = show_through(rng, page, grid)
    return Scene(page, grid, style.paper, medium)


def examples_of(rng, scene, families):
    """From one page: views, what each is of, and its offset."""
    grid, pitch, size = scene.grid, scene.grid.pitch, np.array(scene.grid.contents.shape[::-1])
    if rng.random() < 0.25:
        scene.with_signs(rng, families, others=0.1)
    hidden = cover(rng, scene.page, scene.paper, grid)
    pixels, where = scene.damaged(rng)
    grey = grey_of(pixels)

    def on_page(places):
        return grid.corner + places.reshape(-1, 2) * pitch - 0.5

    low, high = np.zeros(2, int), np.array(grey.shape[::-1])
    if rng.random() < 0.15:  # cropped at the border, or into the grid
        inset = rng.choice([-0.04, -0.04, -0.2, rng.uniform(0.1, 0.9)], (2, 2))
        ends = where(on_page(np.array([inset[0], size - inset[1]])))
        low, high = ends.min(0).clip(0).astype(int), np.minimum(ends.max(0).astype(int) + 2, high)
        high = np.maximum(high, low + 8)
        grey = grey[low[1] : high[1], low[0] : high[0]]

    def lattice_at(true_places):
        places = np.dstack(np.meshgrid(*map(np.arange, true_places.shape[1::-1]))) + 0.5
        return Lattice.through(places.reshape(-1, 2), where(on_page(true_places)) - low)

    def share_hidden(centres):
        points = on_page(centres[:, None] + SAMPLES)
        xs, ys = points.round().astype(int).clip(0, np.array(hidden.shape[::-1]) - 1).T
        seen = where(points)
        lost = (hidden[ys, xs] > 0) | ((seen < low - 1) | (seen > high)).any(1)
        return lost.reshape(len(centres), -1).mean(1)

    centres = np.dstack(np.meshgrid(*(np.arange(-1, n + 1) + 0.5 for n in size)))
    inside = ((centres > 0) & (centres < size)).all(2).ravel()
    lost = share_hidden(centres.reshape(-1, 2))
    kinds = np.select(
        [~inside | (lost > 0.95), lost > 0.15], [GridPlace.NOTHING, GridPlace.COVERED], 1
    )
    clear = ~inside | (lost < 0.05) | (lost > 0.95) | ((lost > 0.15) & (lost < 0.88))
    clear &= inside | (not scene.boxed_labels)
    for spread in (0.03, 0.12):
        astray = rng.normal(0, spread, 2) + (centres - size / 2) @ rng.normal(0, spread / 4, (2, 2))
        lattice = lattice_at((centres + astray)[1:-1, 1:-1])
        offsets = -astray.reshape(-1, 2)
        kept = clear & (np.abs(offsets).max(1) < 0.3)
        kept &= (rng.random(len(kept)) < 2 / size.mean()) | (kinds == GridPlace.COVERED)
        yield views_of(grey, lattice).reshape(-1, 32, 32)[kept], kinds[kept], offsets[kept]

    wrong = size / 2 + (centres[1:3, 1:3] - 1) @ _wrong_steps(rng)
    if rng.random() < 0.4:  # of the right size, but astride a line
        wrong = centres[1:3, 1:3] + rng.permutation([rng.uniform(0.42, 0.58), rng.random()])
    views = views_of(grey, lattice_at(wrong))[1:-1, 1:-1].reshape(-1, 32, 32)
    yield views, np.full(len(views), GridPlace.NOTHING), np.zeros((len(views), 2))


def _wrong_steps(rng):
    steps = ([[2, 0], [0, 2]], [[2, 0], [0, 1]], [[1, 1], [-1, 1]], [[1, 0], [1, 1]], np.eye(2) / 2)
    return rng.permutation(np.array([*steps, [[0.5, 0], [0, 1]]]))[0]


def main(assets, boards, output, count, seed):
    parts = (
        (stored(views[:, None]), kinds, offsets)
        for each in scenes(simulated, assets, boards, int(count), int(seed))
        for views, kinds, offsets in examples_of(*each)
    )
    views, kinds, offsets = map(np.concatenate, zip(*parts, strict=True))
    np.savez(output, views=views, kinds=kinds, offsets=np.float32(offsets))


if __name__ == "__main__":
    main(*sys.argv[1:])
