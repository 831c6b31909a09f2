"""The grids in a picture file, or in a rendered page."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import chain

import cv2
import numpy as np
from PIL import Image

from publisher.logic.grid import MAX_SIDE, Square
from publisher.reading.pictures import network
from publisher.reading.pictures.arrays import Array
from publisher.reading.pictures.decode import grey_of, pages_of, pixels_of
from publisher.reading.pictures.found import FoundGrid, PictureGrid, RefusedGrid
from publisher.reading.pictures.frames import lines_of, squares_in_glare
from publisher.reading.pictures.lattice import Lattice, squares_of
from publisher.reading.pictures.margins import without_margins
from publisher.reading.pictures.network import SIDE, Content
from publisher.reading.pictures.ruling import Ruling, find_rulings
from publisher.reading.pictures.signs import read_signs
from publisher.reading.pictures.symbols import (
    IN_DOUBT,
    Reading,
    Refusal,
    Squares,
    holds_letters,
    read_symbols,
)
from publisher.reading.pictures.upright import (
    is_on_screen,
    letters_around,
    quarter_turns,
    symbols_evidence,
)

SMALLEST_SQUARE = 11  # pixels
_WIDEST = 1.6  # times a square's height
_RIM = 12  # pixels on each side of a square that a closer look leaves out
_TABLE = "It is not a binary puzzle: it looks like a table."
_FEWEST_SQUARES = 16  # fewer, with no puzzle in them, are a logo or a window


def read_picture(data: bytes) -> list[list[FoundGrid]]:
    """For each page of a picture file, its grids in reading order."""
    return [read_image(page) for page in pages_of(data)]


def read_image(image: Image.Image) -> list[FoundGrid]:
    """The grids in reading order. There are none in a logo or a portrait."""
    pixels = pixels_of(image)
    grey = grey_of(pixels)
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
    """The grid, and how many quarter turns to the left it had been given in the picture."""
    if refusal := _refusal_by_shape(ruling.lattice, readable):
        return _refused(refusal, grey, ruling.lattice), 0
    on_screen = is_on_screen(grey, ruling.lattice)
    if not (squares := _squares_in(pixels, ruling.lattice, on_screen)):
        return _refused(Refusal(_TABLE), grey, ruling.lattice), 0
    if len(squares.ink) < _FEWEST_SQUARES and Content.DISC in squares.contents:
        # A few discs side by side pass for a grid even where there are no lines.
        return _refused(Refusal("It is too small to be a binary puzzle."), grey, ruling.lattice), 0
    if part := without_margins(ruling, squares, grey.shape):
        inner = _squares_in(pixels, part.lattice, on_screen)
        if inner and _has_both_symbols(read_symbols(inner)):
            ruling, squares = part, inner
    lattice, reading = ruling.lattice, read_symbols(squares)
    if isinstance(reading, Reading) and ruling.cut_off:
        reason = "Part of the grid is cut off or covered. Take a picture of the whole of it."
        reading = Refusal(reason, bool((reading.cells != ".").any()))
    if isinstance(reading, Refusal):
        return _refused(reading, grey, lattice), 0

    notes = list(reading.notes)
    # Tiles of one colour can merge and so seem hidden. A real cover shows by its own colour.
    hidden = ruling.hidden.ravel() & (not reading.by_colour)
    if not (on_screen or reading.by_colour):
        hidden |= squares_in_glare(lines_of(grey, lattice)).ravel() & (reading.cells == ".")
    confidence = np.minimum(reading.confidence, np.where(hidden, IN_DOUBT, 1))
    symbols = symbols_evidence(squares.ink, squares.contents, squares.ways)
    letters = letters_around(grey, lattice, others)
    turns, sure = quarter_turns(symbols, letters, on_screen)
    if turns:
        notes.append("The picture was turned to stand upright.")
    if not sure:
        notes.append("It is not clear which way up the grid is.")
        confidence = confidence.clip(max=IN_DOUBT)
    cells, confidence = (
        np.rot90(values.reshape(squares.shape), -turns) for values in (reading.cells, confidence)
    )
    signs, unclear = read_signs(pixels, grey, lattice, turns, on_screen)
    for row, column in chain.from_iterable(unclear):
        confidence[row - 1, column - 1] = min(confidence[row - 1, column - 1], IN_DOUBT)
    if unclear:
        notes.append(_unclear_marks(unclear))
    return PictureGrid(
        tuple(map("".join, cells)),
        tuple(map(tuple, confidence.astype(float).round(3).tolist())),
        _jpeg(np.rot90(squares.straight, -turns)),
        _box(grey, lattice),
        " ".join(notes) or None,
        signs,
    ), turns


def _squares_in(pixels: Array, lattice: Lattice, on_screen: bool) -> Squares | None:
    """None if the cells are wide and filled from side to side, as in a table."""
    straight = lattice.straighten(pixels, SIDE)

    def classified(coloured: Array) -> Squares:
        coloured = coloured.reshape(-1, SIDE, SIDE, 3)
        coloured = _without_bars(coloured) if on_screen else coloured
        ink = network.scaled(network.ink_of(coloured))
        contents, ways = network.classify(ink, ink[network.twins_of(ink)])
        return Squares(straight, coloured, ink, np.exp(contents), ways, on_screen)

    if lattice.sides[0] > _WIDEST * lattice.sides[1]:
        narrowed = _narrowed(pixels, lattice)
        return None if narrowed is None else classified(narrowed)
    squares = classified(squares_of(straight, SIDE))
    if on_screen and not holds_letters(squares):
        # Small digits on large buttons, or digits on discs, show only in a closer look.
        side = SIDE + 2 * _RIM
        middles = squares_of(lattice.straighten(pixels, side), side)[:, :, _RIM:-_RIM, _RIM:-_RIM]
        closer = classified(middles)
        nothing_lost = (closer.contents != Content.EMPTY) | (squares.contents == Content.EMPTY)
        if nothing_lost.all() and holds_letters(closer):
            return closer
    return squares


def _without_bars(squares: Array) -> Array:
    """Paints out thin lines that run right across a square, as the side of a highlight does."""
    paper, squares = network.paper_of(squares), squares.copy()
    for view in (squares, squares.swapaxes(1, 2)):
        strong = np.abs(view[:, :, SIDE // 2] - paper[:, None]).max(2) > 60
        bars = strong & (np.ptp(view, axis=2).max(2) < 30)
        bars[:, :4] = bars[:, -4:] = False  # the grid's own lines
        for number in np.flatnonzero(bars.any(1) & (bars.sum(1) <= 6)):
            rows = np.flatnonzero(np.convolve(bars[number], np.ones(5), "same"))  # with soft edges
            view[number, rows] = view[number, rows[0] - 1]
    return squares


def _has_both_symbols(reading: Reading | Refusal) -> bool:
    return isinstance(reading, Reading) and {"0", "1"} <= set(reading.cells)


def _unclear_marks(unclear: Sequence[tuple[Square, Square]]) -> str:
    (row, column), (row2, column2) = unclear[0]
    place = f"between row {row}, column {column} and row {row2}, column {column2}"
    if len(unclear) == 1:
        return f"The mark {place} is not clearly = or ×."
    return f"{len(unclear)} marks on the lines are not clearly = or ×. The first is {place}."


def _box(grey: Array, lattice: Lattice) -> tuple[float, float, float, float]:
    corners = (lattice.corners / grey.shape[::-1]).clip(0, 1)
    (left, top), (right, bottom) = corners.min(0).tolist(), corners.max(0).tolist()
    return left, top, right, bottom


def _refused(refusal: Refusal, grey: Array, lattice: Lattice) -> RefusedGrid:
    return RefusedGrid(refusal.reason, _box(grey, lattice), refusal.maybe_puzzle)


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
    """Cuts wide cells, as in a spreadsheet, to the square with their ink. None if it is wider."""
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
