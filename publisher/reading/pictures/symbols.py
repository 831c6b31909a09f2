"""From what each square holds to 0, 1 or empty. The rules of the puzzle play no part."""

from typing import NamedTuple

import numpy as np

from publisher.reading.pictures import peers
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.colours import empty_colour, lightness, middle_colours, palette_of
from publisher.reading.pictures.found import SURE
from publisher.reading.pictures.inks import in_the_wrong_ink
from publisher.reading.pictures.network import INSIDE, SIDE, Content, paper_of, strength_of

IN_DOUBT = 0.5  # the confidence of a square that a check has questioned
_PAIRS = (  # what stands for 0, and for 1
    (Content.RING, Content.ONE),
    (Content.RING, Content.CROSS),
    (Content.RING, Content.DISC),
    (Content.SUN, Content.MOON),
    (Content.DISC, Content.MOON),
    (Content.RING, Content.MOON),
)
_CIRCLES = (Content.RING, Content.DISC)
_ROUND = [Content.RING, Content.DISC, Content.SUN]
_SPECK = 5  # pixels across, at most
_DISTINCT = 40  # the least contrast between two colours that are surely two symbols
_NOT_BINARY = "It is not a binary puzzle: it looks like {}."


class Squares(NamedTuple):
    """A grid's `straight` picture, and its squares row after row.

    For each square: its `pixels`, its `ink`, the chance of each `Content`, and the `ways` up that
    it may be. `on_screen` says that no camera or scanner made the picture.
    """

    straight: Array
    pixels: Array
    ink: Array
    chances: Array
    ways: Array
    on_screen: bool

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.straight) // SIDE, self.straight.shape[1] // SIDE

    @property
    def contents(self) -> Array:
        contents: Array = self.chances.argmax(1)
        return contents


class Reading(NamedTuple):
    cells: Array
    confidence: Array
    notes: tuple[str, ...] = ()
    by_colour: bool = False


class Refusal(NamedTuple):
    reason: str
    maybe_puzzle: bool = False


def pair_among(contents: Array) -> tuple[Content, Content]:
    """The two symbols that account for the most squares."""
    counts = np.bincount(contents, minlength=len(Content))
    return max(_PAIRS, key=lambda pair: counts[list(pair)].sum())


def holds_letters(squares: Squares) -> bool:
    """Whether the squares are all read for sure, as 0 and 1 or as O and X."""
    pair = pair_among(squares.contents)
    if pair[1] not in (Content.ONE, Content.CROSS) or not np.isin(pair, squares.contents).all():
        return False
    reading = read_symbols(squares)
    return (
        isinstance(reading, Reading) and not reading.by_colour and reading.confidence.min() > SURE
    )


def read_symbols(squares: Squares) -> Reading | Refusal:
    squares = _without_specks(squares)
    counts = np.bincount(squares.contents, minlength=len(Content))
    printed = counts.sum() - counts[Content.EMPTY] - counts[Content.HANDWRITING]
    pair = pair_among(squares.contents)
    if counts[Content.DISC] > 0.9 * counts.sum():  # the empty squares may be discs too
        round_tiles = _read_colours(
            middle_colours(squares.pixels, 0.4), squares.contents != Content.DISC
        )
        if isinstance(round_tiles, Reading) and round_tiles.confidence.min() > SURE:
            return round_tiles
    if _has_tiles(squares, printed):
        tiles = _read_tiles(squares)
        # The edge of a shadow makes steps in colour too.
        plain = (squares.chances[:, pair].max(0) > 0.9).all() and counts[
            list(pair)
        ].sum() == printed
        if isinstance(tiles, Reading) or not plain:
            return tiles
    if printed - counts[list(pair)].sum() > max(1, 0.3 * printed):
        return _refusal(squares)
    if not printed and counts[Content.HANDWRITING] > 1:
        return Refusal("It holds only handwriting, which is not read. Type the grid.", True)
    return _read_pair(squares, pair)


def _without_specks(squares: Squares) -> Squares:
    """A tiny mark is dirt, unless the grid's symbols are hardly larger."""
    ink = np.abs(squares.ink[:, 4:-4, 4:-4])
    inked = ink > (0.4 * ink.max((1, 2), keepdims=True)).clip(max=0.25)
    extent = np.maximum(inked.any(1).sum(1), inked.any(2).sum(1))
    symbols = extent[(extent > _SPECK) & (squares.contents != Content.EMPTY)]
    small = extent <= min(_SPECK, 0.6 * np.median(symbols) if len(symbols) else _SPECK)
    empty = np.eye(len(Content))[Content.EMPTY]
    return squares._replace(chances=np.where(small[:, None], empty, squares.chances))


def _read_pair(squares: Squares, pair: tuple[Content, Content]) -> Reading:
    chances = squares.chances.copy()
    if pair == _CIRCLES:
        # On coloured paper a white circle with an outline is a disc as much as a ring.
        middles = middle_colours(squares.pixels, 0.3) - paper_of(squares.pixels)
        filled = np.abs(middles).max(1) > 100
        chances[filled, Content.DISC] += chances[filled, Content.RING]
        chances[filled, Content.RING] = 0
    elif pair[1] == Content.MOON:  # beside a moon, whatever is round is a sun
        suns = chances[:, _ROUND].sum(1)
        chances[:, _ROUND], chances[:, pair[0]] = 0, suns
    chances, suspect = peers.compare(squares.ink, chances, pair, squares.on_screen)
    if (chances[:, Content.HANDWRITING] > 0.7).sum() == 0:  # nobody has written in this grid
        chances[:, Content.HANDWRITING] /= 10
    else:
        chances[:, Content.HANDWRITING] *= 3
    chances /= chances.sum(1, keepdims=True)
    blank = chances[:, Content.EMPTY] + chances[:, Content.HANDWRITING]
    options = np.column_stack([blank, chances[:, pair[0]], chances[:, pair[1]]])
    cells, confidence = np.array([".", "0", "1"])[options.argmax(1)], options.max(1)
    written = chances.argmax(1) == Content.HANDWRITING
    if written.sum() <= 2:  # someone who writes in a grid fills more than a square or two
        suspect |= written & (strength_of(squares.ink) > 0.5)
    elif (cells != ".").any():
        suspect |= in_the_wrong_ink(squares.pixels, squares.ink, cells, written)
    if not {"0", "1"} <= set(cells):  # the missing symbol may be print that was taken for writing
        suspect |= written
    if squares.on_screen:
        suspect |= _not_plain(squares, (cells == ".") & ~written)
    elif pair[1] in (Content.ONE, Content.CROSS):
        suspect |= peers.too_tall(squares.ink, cells)
    confidence[suspect] = confidence[suspect].clip(max=IN_DOUBT)
    if pair == _CIRCLES and (cells == "1").any():
        sure_circles = chances[:, _CIRCLES].sum(1) > np.where(suspect, 0.99, SURE)
        sure_circles &= ~suspect | squares.on_screen
        _tell_circles_apart(squares, cells, confidence, sure_circles)
    elif len(set(cells) - {"."}) == 1 and _differ_in_colour(squares.pixels[cells != "."]):
        confidence[cells != "."] = IN_DOUBT  # the colours may be the two symbols
    return Reading(cells, confidence, ("Handwriting was left out.",) if written.sum() > 2 else ())


def _not_plain(squares: Squares, empty: Array) -> Array:
    """Those `empty` squares that show a mark. A screen has no stains, so it may be a symbol."""
    darker, lighter = np.percentile(squares.pixels[:, 9:-9, 9:-9], (15, 85), axis=(1, 2))
    spread = (lighter - darker).max(1)  # a speck is too small to count
    return empty & (spread > np.median(spread[empty]) + _DISTINCT) if empty.any() else empty


def _differ_in_colour(pixels: Array) -> bool:
    return palette_of(pixels[:, 6:-6, 6:-6].mean((1, 2)), 2).contrast > _DISTINCT


def _likeness(ink: Array) -> Array:
    """The correlation of every square with every other."""
    flat = ink[INSIDE].reshape(len(ink), -1)
    flat = flat - flat.mean(1, keepdims=True)
    flat /= np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6
    likeness: Array = flat @ flat.T
    np.fill_diagonal(likeness, 0)
    return likeness


def _tell_circles_apart(squares: Squares, cells: Array, confidence: Array, sure: Array) -> None:
    """The lighter circle is 0, whether it is hollow or filled, and whatever the paper's colour.

    Two clean colours settle it. In a shadow they are not clean, and then the shapes do.
    """
    colours = middle_colours(squares.pixels, 0.3)
    rings, discs = cells == "0", cells == "1"
    palette = palette_of(colours[circles := rings | discs], 2)
    by_colour = np.array(["0", "1"])[palette.chosen]
    if palette.contrast > _DISTINCT and palette.confidence.min() > 0.95:
        cells[circles], confidence[circles] = by_colour, np.where(sure[circles], 1, IN_DOUBT)
        return
    if rings.any():
        if np.median(lightness(colours[rings])) < np.median(lightness(colours[discs])):
            cells[rings], cells[discs] = "1", "0"
        darker = lightness(colours[discs]) < lightness(paper_of(squares.pixels[discs]))
        confidence[np.flatnonzero(discs)[darker != (darker.mean() > 0.5)]] = IN_DOUBT
        return
    if palette.contrast > _DISTINCT / 2:
        cells[discs] = by_colour
        confidence[discs] = np.minimum(confidence[discs], palette.confidence)
    else:  # with one colour only, the other may be too like the paper to be seen
        confidence[discs] = IN_DOUBT


def _has_tiles(squares: Squares, printed: int) -> bool:
    """Whether colours, and not symbols, are what sets the squares apart."""
    plain = squares.contents == Content.EMPTY
    if plain.sum() < 4 or len(plain) < 16:  # a few tiles are a logo
        return False
    colours = middle_colours(squares.pixels, 0.55)
    colours[~plain] = np.nan
    colours = colours.reshape(*squares.shape, 3)
    steps = sum((np.linalg.norm(np.diff(colours, axis=a), axis=2) > 55).sum() for a in (0, 1))
    return bool(steps >= 4 and steps > printed / 2 and (printed < 3 or steps > len(plain) / 5))


def _read_tiles(squares: Squares) -> Reading | Refusal:
    # The network may take a tile's bevel for a symbol, but it is sure only of a real circle.
    plain = np.ptp(squares.pixels[:, 9:-9, 9:-9].mean(3), axis=(1, 2)) < 25
    marked = (squares.contents != Content.EMPTY) & (~plain | (squares.chances.max(1) > 0.99))
    return _read_colours(middle_colours(squares.pixels, 0.62), marked)


def _read_colours(colours: Array, marked: Array) -> Reading | Refusal:
    """`marked` squares hold a symbol, and so are no plain tiles."""
    palette = palette_of(colours, 3)
    confidence = np.where(marked, IN_DOUBT, palette.confidence)
    greys = len(palette.greys) == len(palette.colours)
    if marked.mean() > 0.1 or len(palette.colours) < 2:
        return Refusal(_NOT_BINARY.format("a crossword" if greys else "a table"))
    if (confidence < 0.8).mean() > 0.15:
        return Refusal("Its squares are of more colours than a binary puzzle has.")
    if len(palette.colours) == 2:
        if not palette.is_half_and_half or marked.any():
            return Refusal(_NOT_BINARY.format("a crossword" if greys else "a chart"))
        return Reading(np.array(["0", "1"])[palette.chosen], confidence, by_colour=True)
    empty, sure = empty_colour(palette)
    cells = np.insert(np.array(["0", "1"]), empty, ".")[palette.chosen]
    if sure:
        return Reading(cells, confidence, by_colour=True)
    note = "It is not clear which colour is that of an empty square."
    return Reading(cells, confidence.clip(max=IN_DOUBT), (note,), by_colour=True)


def _refusal(squares: Squares) -> Refusal:
    marked = ~np.isin(squares.contents, (Content.EMPTY, Content.HANDWRITING))
    alike = _likeness(squares.ink[marked]) > 0.85
    for _ in range(2):  # take away the two commonest shapes
        if len(alike):
            commonest = alike.sum(1).argmax()
            rest = ~alike[commonest] & (np.arange(len(alike)) != commonest)
            alike = alike[rest][:, rest]
    if marked.sum() >= 8 and len(alike) < 0.1 * marked.sum():
        return Refusal(
            "Its two symbols are not ones that can be read from a picture. Type the grid, "
            "or ask for the file that it was made from.",
            True,
        )
    if squares.shape == (9, 9) and marked.mean() < 0.7:
        return Refusal(_NOT_BINARY.format("a sudoku"))
    return Refusal(_NOT_BINARY.format("a table, or a puzzle of another kind"))
