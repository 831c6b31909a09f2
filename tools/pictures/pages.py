"""Simulated pages: grids in many styles, with words around them, before any damage."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from publisher.reading.pictures.network import Content
from tools.pictures import marks, typefaces

WORDS = """Puzzle Binary Fill in every square with the right symbol No three alike may stand side by
side Each row and column holds as many of one as the other Easy Medium Hard Solution tomorrow page
Weather Sport Level Score Grille du jour facile Schwierig Lösung Oplossing Moeilijk Vul de cijfers
in Nivel 12 47 105 2031 No. 368 New game Undo Check PUZZLES
DAILY today's answers, please.""".split()  # noqa: SIM905
TILES = [  # empty, lighter, darker, lines
    ((128, 128, 128), (235, 235, 235), (45, 45, 45), (80, 80, 80)),
    ((42, 42, 42), (53, 184, 213), (194, 50, 49), (24, 24, 24)),
    ((232, 232, 232), (250, 200, 50), (50, 90, 200), (255, 255, 255)),
    ((255, 255, 255), (240, 150, 60), (90, 50, 140), (150, 150, 150)),
    ((255, 255, 255), (190, 190, 190), (60, 60, 60), (0, 0, 0)),
    ((40, 50, 70), (130, 220, 130), (200, 60, 120), (110, 120, 140)),
]


class Drawn(NamedTuple):
    """A grid on a page: its rows, each square's `Content`, and its top left corner and pitch."""

    rows: tuple[str, ...]
    contents: np.ndarray
    corner: tuple[float, float]
    pitch: float


class Style:
    """How the grids of one page look.

    `symbols` is digits, xo, circles, discs (in two colours), sun-moon or tiles; or sudoku, letters
    or crossword for what is no binary puzzle.
    """

    def __init__(self, rng, families, hands, symbols, on_screen, pencilled):
        self.rng, self.symbols = rng, symbols
        weights = families[rng.integers(len(families))]
        self.font, self.second_font = (weights[i] for i in rng.integers(len(weights), size=2))
        self.paper = np.full(3, 255.0) - rng.uniform(0, 30, 3) * (rng.random() < 0.4)
        self.ink = np.full(3, rng.uniform(0, 50))
        if rng.random() < 0.12:
            self.ink = rng.permutation([rng.uniform(60, 200), rng.uniform(0, 70), 20])
        if on_screen and rng.random() < 0.12:
            self.paper = rng.uniform(140, 255, 3)
        self.dark = symbols != "crossword" and rng.random() < (0.25 if on_screen else 0.03)
        if self.dark:
            self.paper, self.ink = rng.uniform(10, 45) + rng.uniform(0, 25, 3), 255 - self.ink
        self.line_ink = self.mix(rng.choice([1, 1, 0.7, 0.45, 0.2 if on_screen else 0.35]))
        self.line = rng.uniform(0.012, 0.05)
        self.border = self.line * rng.choice([1, 2, 2.7])
        self.border_ink = self.ink if self.border > self.line else self.line_ink
        self.size = rng.uniform(0.45, 0.85)
        self.centre = 0.5 + rng.normal(0, (0.012, 0.035))
        self.radius, self.weight = rng.uniform(0.22, 0.43), rng.uniform(0.02, 0.07)
        self.tint = self.mix(rng.uniform(0.06, 0.2)) if rng.random() < 0.15 else None
        self.gaps = on_screen and rng.random() < (0.5 if symbols == "tiles" else 0.15)
        self.face = marks.tile(rng.uniform(0.025, 0.07), rng.uniform(0, 0.15))
        self.empty = self.mix(rng.uniform(0.1, 0.2))
        self.colours = (self.ink, self.ink)
        self.fills = None  # behind each symbol
        if on_screen and symbols in ("digits", "xo", "sun-moon") and rng.random() < 0.3:
            pair = np.array(TILES[rng.integers(len(TILES))][1:3], float)
            if rng.random() < 0.5:
                self.fills = pair
                self.colours = [np.full(3, 255.0 * (fill.mean() < 150)) for fill in pair]
            elif abs(pair.mean(1) - self.paper.mean()).min() > 60:
                self.colours = pair
        self.bevel = (
            marks.outline(marks.tile(rng.uniform(0.1, 0.2), 0), 0.035)
            if rng.random() < 0.4
            else None
        )
        if symbols in ("tiles", "discs"):
            palette = np.array(TILES[rng.integers(len(TILES))]) + rng.uniform(-6, 6, (4, 3))
            self.empty, *self.colours, self.line_ink = palette.clip(0, 255)
            self.paper = self.line_ink if self.gaps else self.empty
            self.ink = np.full(3, 255.0 * (self.paper.mean() < 110))
            self.border_ink, self.tint = self.line_ink, None
        self.relief = rng.uniform(-45, 45)
        self.hand = marks.Hand(rng, hands) if pencilled and not self.dark else None
        pencil = np.full(3, rng.uniform(90, 190))
        self.hand_ink = [pencil, pencil, np.array([30, 50, 150]), np.full(3, 45)][rng.integers(4)]
        self.stretch = rng.uniform(0.8, 1.2) if rng.random() < 0.4 else 1
        self.spread = rng.choice([1, 1, 1, 3])  # of the ink, in pixels of a mark
        self.pair = self._pair()

    def mix(self, share):
        return self.paper + share * (self.ink - self.paper)

    def letters(self, text):
        mask = marks.letters(text, self.font, self.size / len(text) ** 0.5, self.centre)
        stretch = np.float32([[self.stretch, 0, (1 - self.stretch) * marks.SIDE / 2], [0, 1, 0]])
        mask = cv2.warpAffine(mask, stretch, mask.shape)
        return cv2.dilate(mask, np.ones((self.spread, self.spread), np.uint8))

    def _pair(self):
        """The marks for 0 and 1, each with its content."""
        rng, disc = self.rng, marks.disc(self.radius)
        ring = marks.outline(disc, self.weight)
        if self.symbols == "xo" and rng.random() < 0.25:
            return (ring, Content.RING), (
                marks.cross(self.radius * 0.8, self.weight),
                Content.CROSS,
            )
        if self.symbols == "xo":
            zero, one = "OX" if rng.random() < 0.9 else "ox"
            return (self.letters(zero), Content.RING), (self.letters(one), Content.CROSS)
        if self.symbols == "circles":
            if rng.random() < 0.15:  # some sites mark a given with a dot
                dot = marks.disc(0.05) // 3
                ring, disc = ring + dot, disc - dot
            pair = (ring, Content.RING), (disc, Content.DISC)
            return pair[::-1] if self.dark else pair
        if self.symbols == "discs":
            return (disc, Content.DISC), (disc, Content.DISC)
        if self.symbols == "sun-moon":
            radius = max(self.radius, 0.3)
            return (marks.sun(rng, radius), Content.SUN), (marks.moon(rng, radius), Content.MOON)
        if self.symbols == "tiles":
            face = self.face if self.gaps else marks.tile(0, 0)
            return (face, Content.EMPTY), (face, Content.EMPTY)
        return (self.letters("0"), Content.RING), (self.letters("1"), Content.ONE)


def draw_page(rng, style, sizes, pitch, share, across=1, words=True, untidy=False):
    """A page with a grid of each size (columns, rows), in which `share` of the squares are given.

    `untidy` adds what training needs: blots, stray letters and symbols in a second weight.
    """
    type_size = round(pitch * rng.uniform(0.3, 0.6) * max(1, max(max(sizes)) / 14))
    margin = round(max(pitch * rng.uniform(1.2, 2.5), 3.6 * type_size))
    slot = np.max(sizes, axis=0) * pitch + margin * 1.3
    width, height = (slot * (across, -(-len(sizes) // across)) + margin * 0.7).astype(int)
    page = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(page, (0, 0), (width, height), style.paper.tolist(), -1)
    drawn = []
    for number, size in enumerate(sizes):
        corner = np.round(margin + slot * (number % across, number // across))
        drawn.append(_draw_grid(rng, page, style, size, corner, pitch, share, untidy))
    image = Image.fromarray(page)
    if words:
        for grid in drawn:
            _draw_words(rng, ImageDraw.Draw(image), style, grid, type_size)
    return np.asarray(image), drawn


def _draw_grid(rng, page, style, size, corner, pitch, share, untidy):
    columns, rows = size
    cells = np.where(rng.random((rows, columns)) < share, rng.choice(["0", "1"], size[::-1]), ".")
    for symbol, square in zip("01", rng.choice(cells.size, 2, replace=False), strict=True):
        cells.flat[square] = symbol
    contents = np.zeros((rows, columns), int)
    side = round(pitch)
    sized = {id(mask): _resized(mask, side) for mask in (style.face, *(m for m, _ in style.pair))}
    written = rng.choice([0.15, 0.5, 1])
    second = style.mix(rng.uniform(0.45, 1)) if untidy and rng.random() < 0.2 else None

    def paint(mask, colour):
        cover = sized[id(mask)] if id(mask) in sized else _resized(mask, side)
        square[:] = square + cover * (np.float32(colour) - square)

    for (row, column), cell in np.ndenumerate(cells):
        x, y = np.round(corner + pitch * np.array([column, row])).astype(int)
        square = page[y : y + side, x : x + side]
        if style.gaps:
            paint(style.face, style.empty)
        if cell != "." and style.tint is not None and not style.gaps:
            square[:] = style.tint
        if style.symbols == "crossword":
            if cell != ".":
                square[:] = style.ink
            elif rng.random() < 0.3:
                number = str(rng.integers(1, 40))
                paint(marks.letters(number, style.font, 0.28, (0.25, 0.2)), style.ink)
                contents[row, column] = Content.OTHER
        elif cell != "." and style.symbols in ("sudoku", "letters"):
            text = _other_text(rng, style.symbols)
            paint(style.letters(text), style.ink)
            contents[row, column] = Content.ONE if text == "1" else Content.OTHER
        elif cell != ".":
            mask, contents[row, column] = style.pair[int(cell)]
            colour = style.colours[int(cell)]
            if second is not None and style.symbols == "digits" and rng.random() < 0.6:
                mask = marks.letters(cell, style.second_font, style.size * 0.85, style.centre)
                colour = second
            if style.fills is not None:
                paint(style.face if style.gaps else marks.tile(0, 0), style.fills[int(cell)])
            paint(mask, colour)
            if style.symbols == "tiles" and style.bevel is not None:
                paint(style.bevel, (colour + style.relief).clip(0, 255))
        elif untidy and rng.random() < 0.015:
            stray = style.letters(_other_text(rng, "letters"))
            paint(marks.blot(rng) if rng.random() < 0.5 else stray, style.ink)
            contents[row, column] = Content.OTHER
        elif style.hand and rng.random() < written:
            text = {"xo": "OX", "circles": "O@"}.get(style.symbols, "01")[rng.integers(2)]
            paint(style.hand.write(text), style.hand_ink)
            contents[row, column] = Content.HANDWRITING
        elif rng.random() < 0.02:
            paint(marks.speck(rng), style.mix(rng.uniform(0.2, 0.9)))
    if not style.gaps:
        _draw_lines(page, style, size, corner, pitch)
    return Drawn(tuple(map("".join, cells)), contents, tuple(corner), pitch)


def _other_text(rng, symbols):
    if symbols == "sudoku":
        return str(rng.integers(1, 10))
    if rng.random() < 0.3:
        return str(rng.choice([10, 11, 101, rng.integers(2, 100), rng.integers(2, 100)]))
    return rng.choice(list("ABEFGHKMNPRSTUVWYZaeghkmnrs23456789?#+=%"))


def _resized(mask, side):
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)


def _draw_lines(page, style, size, corner, pitch):
    for border in (False, True):
        for axis, view in enumerate((page.swapaxes(0, 1), page)):
            start = round(corner[1 - axis])
            along = slice(start, start + round(size[1 - axis] * pitch) + 1)
            for line in (0, size[axis]) if border else range(1, size[axis]):
                heavy = border or (style.symbols == "sudoku" and line % 3 == 0)
                weight = max(1, pitch * (style.border if heavy else style.line))
                low = round(corner[axis] + line * pitch - weight / 2)
                for step in range(int(np.ceil(weight))):
                    strip = view[low + step, along]
                    colour = style.border_ink if heavy else style.line_ink
                    strip[:] = strip + min(1, weight - step) * (colour - strip)


def _draw_words(rng, draw, style, grid, size):
    font, ink = typefaces.load(style.second_font, size), tuple(style.ink.astype(int))
    (left, top), pitch = grid.corner, grid.pitch
    width, bottom = len(grid.rows[0]) * pitch, top + len(grid.rows) * pitch
    gap = size * rng.uniform(0.4, 0.9) + 0.05 * pitch
    title = f"{rng.choice(WORDS).title()} {rng.integers(1, 999)}"
    draw.text((left, top - gap), title, ink, font, anchor="ls")
    for line in range(rng.integers(1, 3)):
        words = list(rng.choice(WORDS, 12))
        while len(words) > 1 and font.getlength(" ".join(words)) > width:
            words.pop()
        draw.text(
            (left, bottom + gap + size * (0.8 + 1.2 * line)), " ".join(words), ink, font, "ls"
        )
    if rng.random() < 0.1:
        for row in range(len(grid.rows)):
            draw.text((left - gap, top + (row + 0.5) * pitch), str(row + 1), ink, font, anchor="rm")
    if rng.random() < 0.15:  # a rule between articles
        x = left + width + pitch * rng.uniform(0.4, 1.1)
        draw.line((x, top - pitch, x, bottom + pitch), ink, 1 + int(pitch // 40))
