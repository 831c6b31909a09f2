"""The pages that examples are cut from: simulated ones and saved boards, some with signs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.pictures import boards, damage, pages, typefaces
from tools.pictures.signs import add_signs

LEVELS = 80  # examples are stored in a byte, with this for 1


class Scene(NamedTuple):
    """`medium` names the damage to come. With `boxed_labels`, counters look like more squares."""

    page: np.ndarray
    grid: pages.Drawn
    paper: np.ndarray
    medium: str
    boxed_labels: bool = False

    def with_signs(self, rng, families, others):
        font = rng.choice(families[rng.integers(len(families))])
        smallest = {"screenshot": 5.5, "scan": 7, "photo": 8}[self.medium]
        if self.grid.pitch < 2.8 * smallest:
            return {}
        return add_signs(rng, self.page, self.grid, self.paper, font, smallest, others)

    def damaged(self, rng):
        if self.medium == "screenshot":
            return damage.screenshot(rng, self.page)
        return getattr(damage, self.medium)(rng, self.page, self.grid.pitch)


def scenes(simulate, assets, folder, count, seed):
    """Each with its random numbers and the typefaces: `count` from `simulate`, then the boards."""
    families = typefaces.find(Path(assets), typefaces.TRAINING)
    hands = [weights[0] for weights in typefaces.find(Path(assets), typefaces.HANDS[False])]
    for number in range(count):
        rng = np.random.default_rng([0, seed, number])
        yield rng, simulate(rng, families, hands), families
    for number, file in enumerate(2 * sorted(Path(folder).glob("*.png"))):
        rng = np.random.default_rng([0, seed, number, 1])
        page, grid, record = boards.load(file)
        paper = np.array(record["face"])
        if rng.random() < 0.3:  # light and dark swapped
            page, paper = 255 - page, 255 - paper
        medium = "photo" if grid.pitch > 36 and rng.random() < 0.1 else "screenshot"
        yield rng, Scene(page, grid, paper, medium, record["boxed_labels"]), families


def stored(values):
    return np.int8(np.round(values * LEVELS).clip(-127, 127))
