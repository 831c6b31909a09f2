"""The grids in a picture file, or in a rendered page."""

from collections import Counter
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from publisher.logic.grid import MAX_SIDE
from publisher.reading.pictures import network
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.decode import pages_of, pixels_of
from publisher.reading.pictures.found import FoundGrid, PictureGrid, RefusedGrid
from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.network import SIDE
from publisher.reading.pictures.ruling import Ruling, find_rulings
from publisher.reading.pictures.symbols import IN_DOUBT, Reading, Refusal, Squares, read_symbols
from publisher.reading.pictures.upright import letters_around, quarter_turns, symbols_evidence

SMALLEST_SQUARE = 11  # pixels
_WIDEST = 1.6  # times a square's height
_TABLE = "It is not a binary puzzle: it looks like a table."
_FEWEST_SQUARES = 16  # fewer, with no puzzle in them, are a logo or a window


def read_picture(data: bytes) -> list[list[FoundGrid]]:
    """For each page of a picture file, its grids in reading order."""
    return [read_image(page) for page in pages_of(data)]


def read_image(image: Image.Image) -> list[FoundGrid]:
    """The grids in reading order. There are none in a logo or a portrait."""
    pixels = pixels_of(image)
    grey = cv2.transform(pixels, np.full((1, 3), 1 / 3))  # by lightness, yellow would fade away
    rulings = find_rulings(grey)
    readable = any(ruling.lattice.sides.min() >= SMALLEST_SQUARE for ruling in rulings)
    found: list[tuple[FoundGrid, Lattice]] = []
    votes: Counter[int] = Counter()
    for ruling in rulings:
        lattice = ruling.lattice
        others = [each.lattice for each in rulings if each is not ruling]
        grid, turns = _read_grid(pixels, grey, ruling, others, readable)
        size = lattice.rows * lattice.columns
        if isinstance(grid, PictureGrid):
            votes[turns] += round(size * lattice.pitch**2)
        if (size >= _FEWEST_SQUARES and min(lattice.rows, lattice.columns) > 2) or _is_clear(grid):
            found.append((grid, lattice))
    return _in_reading_order(found, max(votes, key=votes.__getitem__, default=0))


def _is_clear(grid: FoundGrid) -> bool:
    if not isinstance(grid, PictureGrid):
        return False
    return not grid.doubtful and set("".join(grid.rows)) != {"."}


def _read_grid(
    pixels: Array, grey: Array, ruling: Ruling, others: list[Lattice], readable: bool
) -> tuple[FoundGrid, int]:
    """The grid, and the quarter turns by which it lay to the left."""
    lattice = ruling.lattice
    corners = (lattice.corners / grey.shape[::-1]).clip(0, 1)
    (left, top), (right, bottom) = corners.min(0).tolist(), corners.max(0).tolist()
    box = left, top, right, bottom
    if refusal := _refusal_by_shape(lattice, readable):
        return RefusedGrid(refusal.reason, box, refusal.maybe_puzzle), 0

    straight = lattice.straighten(pixels, SIDE)
    coloured = squares_of(straight, SIDE).reshape(-1, SIDE, SIDE, 3)
    if lattice.sides[0] > _WIDEST * lattice.sides[1]:
        if (narrowed := _narrowed(pixels, lattice)) is None:
            return RefusedGrid(_TABLE, box), 0
        coloured = narrowed
    ink = network.scaled(network.ink_of(coloured))
    contents, ways = network.classify(ink, ink[network.twins_of(ink)])
    squares = Squares((lattice.rows, lattice.columns), coloured, ink, np.exp(contents))
    reading = read_symbols(squares)
    if isinstance(reading, Reading) and ruling.cut_off:
        reason = "Part of the grid is cut off or covered. Take a picture of the whole of it."
        reading = Refusal(reason, bool((reading.cells != ".").any()))
    if isinstance(reading, Refusal):
        return RefusedGrid(reading.reason, box, reading.maybe_puzzle), 0

    notes = list(reading.notes)
    # Tiles of one colour run together, and what hides a tile has a colour of its own.
    hidden = ruling.hidden.ravel() & (not reading.by_colour)
    confidence = np.minimum(reading.confidence, np.where(hidden, IN_DOUBT, 1))
    symbols = symbols_evidence(ink, squares.contents, ways)
    turns, sure = quarter_turns(symbols, letters_around(grey, lattice, others))
    if turns:
        notes.append("The picture was turned to stand upright.")
    if not sure:
        notes.append("It is not clear which way up the grid is.")
        confidence = confidence.clip(max=IN_DOUBT)
    cells, confidence = (
        np.rot90(values.reshape(squares.shape), -turns) for values in (reading.cells, confidence)
    )
    return PictureGrid(
        tuple(map("".join, cells)),
        tuple(map(tuple, confidence.astype(float).round(3).tolist())),
        _jpeg(np.rot90(straight, -turns)),
        box,
        " ".join(notes) or None,
    ), turns


def _refusal_by_shape(lattice: Lattice, readable: bool) -> Refusal | None:
    if max(lattice.rows, lattice.columns) > MAX_SIDE:
        return Refusal(f"It is not a binary puzzle: it has more than {MAX_SIDE} squares a side.")
    if not 1 / _WIDEST < lattice.sides[0] / lattice.sides[1] < 6:
        return Refusal(_TABLE)
    if lattice.sides.min() < SMALLEST_SQUARE:
        # Beside a grid that is large enough, this one is likely an ornament.
        return Refusal("Its squares are too small to read. Use a larger picture.", not readable)
    return None


def _narrowed(pixels: Array, lattice: Lattice) -> Array | None:
    """Of wide cells, as in a spreadsheet, the square part that holds the ink, if one does."""
    width = round(SIDE * lattice.sides[0] / lattice.sides[1])
    cells = squares_of(lattice.straighten(pixels, width), width).reshape(-1, width, width, 3)
    cells = np.array([cv2.resize(c, (width, SIDE), interpolation=cv2.INTER_AREA) for c in cells])
    cells = cells[:, :, (edge := 3 + width // 50) : -edge]
    paper = np.median(cells[:, 5:-5], axis=(1, 2), keepdims=True)
    inked = (np.abs(cells[:, 5:-5] - paper).max(3) > 50).sum((0, 1))
    middle = round(float(np.average(np.arange(len(inked)), weights=inked + 1e-6)))
    if inked[max(0, middle - 11) : middle + 12].sum() <= 0.95 * inked.sum():
        return None
    margin = np.broadcast_to(paper.astype(np.uint8), (len(cells), SIDE, SIDE // 2, 3))
    return np.concatenate([margin, cells, margin], axis=2)[:, :, middle : middle + SIDE]


def _jpeg(pixels: Array) -> bytes:
    file = BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=85)
    return file.getvalue()


def _in_reading_order(found: list[tuple[FoundGrid, Lattice]], turns: int) -> list[FoundGrid]:
    """Row by row, along the page's own lines: it may be tilted, or lie on its side."""
    if not found:
        return []
    corners = max(found, key=lambda item: item[1].rows * item[1].pitch)[1].corners
    a, b, _, d = np.roll(corners, turns, axis=0)
    to_page = np.linalg.pinv(np.array([b - a, d - a]))
    placed = [(lattice.corners @ to_page, grid) for grid, lattice in found]
    placed.sort(key=lambda item: item[0][:, 1].min())
    ordered: list[FoundGrid] = []
    while placed:
        middle = placed[0][0][:, 1].mean()
        count = max(1, sum(corners[:, 1].min() < middle for corners, _ in placed))
        row, placed = placed[:count], placed[count:]
        ordered += [grid for _, grid in sorted(row, key=lambda item: item[0][:, 0].min())]
    return ordered
