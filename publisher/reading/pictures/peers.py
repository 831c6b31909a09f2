"""A second opinion on each square, from the others: print repeats itself exactly."""

import cv2
import numpy as np

from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.network import SIDE, Content, strength_of

_MOST_MODELS = 24
# A mark's distance from the print, as a multiple of the print's own usual distance.
_ALIKE, _UNLIKE, _ODD = 1.4, 2.2, 4.5
_FAINT, _GHOST = 0.4, 0.2  # of the strength of print: a mark is probably none, and surely none
_TALLER = 1.4  # times the usual height of a letter
# Over the middle of a square: a level and two slopes, which is how a shadow's edge looks there.
_SHADOW = np.linalg.qr(
    np.column_stack([np.ones((SIDE - 12) ** 2), *np.indices((SIDE - 12,) * 2).reshape(2, -1)])
)[0].astype(np.float32)


def compare(
    ink: Array, chances: Array, pair: tuple[Content, Content], on_screen: bool
) -> tuple[Array, Array]:
    """Corrects the chances by comparing each mark with the grid's clearest symbols.

    Also returns the suspect squares: those that look unlike the symbol that they are read as, or
    just like another, and those where the comparison overruled a sure network.
    """
    chances, suspect = chances.copy(), np.zeros(len(ink), bool)
    marked = np.flatnonzero((strength_of(ink) > 0.15) | (chances[:, Content.EMPTY] < 0.99))
    if not len(marked):
        return chances, suspect
    strength = strength_of(ink[marked])
    written_in = (chances[:, Content.HANDWRITING] > 0.9).sum() > 2
    smooth = np.array([cv2.GaussianBlur(square, (5, 5), 1) for square in ink[marked]])
    # On a screen one symbol may come in several looks: highlighted, in italics or beside a sign.
    beyond_question = 0.95 if on_screen else 0.9999
    if not on_screen:
        chances[marked] = _without_ghosts(chances[marked], strength, pair)
    for content in pair:
        chance = chances[marked, content]
        models = np.flatnonzero(chance > 0.8)
        models = models[:: 1 + len(models) // _MOST_MODELS]
        if len(models) < 2:
            continue
        distances = _distances(smooth, smooth[models])
        distances[models, np.arange(len(models))] = np.nan
        # Beside handwriting a symbol must look like most of the print, and not like one stray.
        nearest = np.sort(distances, axis=1)[:, (len(models) - 2) // 2 if written_in else 0]
        distance = nearest / (min(float(np.median(nearest[models])), 0.3) + 0.05)
        chances[marked[distance < _ALIKE], content] *= 15
        if written_in:
            chances[marked[distance > _UNLIKE], content] /= 30
        # Pencil, or what shows through from the other side of the page.
        faint = (strength < _FAINT * np.median(strength[models])) & (distance > _UNLIKE)
        chances[marked[faint], content] /= 30
        taken = chances[marked].argmax(1) == content
        odd = distance > (_UNLIKE + 0.6 if written_in else _ODD)
        overruled = (chance > 0.9) & ~faint
        suspect[marked] |= np.where(
            taken, odd & ((chance < beyond_question) | written_in), (distance < 1) | overruled
        )
    return chances / chances.sum(1, keepdims=True), suspect


def too_tall(ink: Array, cells: Array) -> Array:
    """Letters that are much taller than most of their kind, and so may be handwritten."""
    inside = ink[:, 4:-4, 4:-4]
    shadow = np.median(inside[..., [0, 1, -2, -1]], axis=2, keepdims=True)
    rows = np.abs(inside - shadow)[..., 3:-3].max(2)
    heights = (rows > 0.5 * rows.max(1, keepdims=True)).sum(1)
    tall = np.zeros(len(ink), bool)
    for kind in (cells == symbol for symbol in np.unique(cells[cells != "."])):
        tall |= kind & (heights > _TALLER * np.quantile(heights[kind], 0.5, method="lower"))
    return tall


def _without_ghosts(chances: Array, strength: Array, pair: tuple[Content, Content]) -> Array:
    """Marks that are much fainter than the print show through from the page's other side."""
    strongest = [strength[chances[:, content] > 0.8].max(initial=0) for content in pair]
    # Two letters are of one ink, but a ring or a sun may be far paler than its partner.
    printed = max(strongest) if pair[1] in (Content.ONE, Content.CROSS) else min(strongest)
    chances[strength < _FAINT * printed, Content.EMPTY] *= 30
    chances[strength < _GHOST * printed] = np.eye(len(Content))[Content.EMPTY]
    return chances


def _distances(marks: Array, models: Array) -> Array:
    """From each mark to each model, shifted to fit, as a share of the model's own ink."""

    def middle(squares: Array, x: int, y: int) -> Array:
        flat = squares[:, 6 + y : SIDE - 6 + y, 6 + x : SIDE - 6 + x].reshape(len(squares), -1)
        return np.asarray(flat - flat @ _SHADOW @ _SHADOW.T)

    fixed = middle(marks, 0, 0)
    moved = np.array([middle(models, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
    sizes = (moved * moved).sum(2)[:, None]
    squared = (fixed * fixed).sum(1)[:, None] + sizes - 2 * fixed @ moved.swapaxes(1, 2)
    return np.asarray(np.sqrt((squared / (sizes + 1e-6)).min(0).clip(0)))
