"""Signs on the lines between squares, and other marks there, painted on any page or board."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tools.pictures import marks, typefaces

OTHERS = "<>^v+*?#•○23%≠"
BACKINGS = {"none": 0.28, "halo": 0.14, "patch": 0.24, "disc": 0.18, "ringed": 0.08, "badge": 0.08}


class SignStyle:
    """How the signs of one grid look. Sizes are shares of a square."""

    def __init__(self, rng, pitch, paper, font, smallest):
        """`smallest` is the fewest pixels across at which a sign can be made out."""
        self.rng, self.pitch, self.font = rng, pitch, font
        self.paper = np.asarray(paper, float)
        self.width = max(
            rng.choice([rng.uniform(0.1, 0.22), rng.uniform(0.16, 0.4)]), smallest / pitch
        )
        self.weight = max(self.width * rng.uniform(0.09, 0.28), 0.9 / pitch)
        self.spacing = max(
            self.width * rng.uniform(0.22, 0.65), 1.5 * self.weight, 0.35 * smallest / pitch
        )
        self.typed, self.turned = rng.random() < 0.5, rng.choice(3, p=[0.7, 0.22, 0.08])
        self.cross, self.cross_share = rng.choice(list("××xX")), rng.uniform(0.75, 1.05)
        self.shift = rng.normal(0, 0.045 if rng.random() < 0.2 else 0.012, 2).clip(-0.09, 0.09)
        self.off_centre = rng.normal(0, 0.025) * np.array([0.3, 1])  # type sits on a baseline
        self.backing = rng.choice(list(BACKINGS), p=list(BACKINGS.values()))
        if self.backing != "none" and rng.random() < 0.4:
            self.paper = np.full(3, 255.0)
        far = np.full(3, 255.0 * (self.paper.mean() < 110))
        self.ink = self.paper + rng.choice([1, rng.uniform(0.35, 1)]) * (far - self.paper)
        self.inks = dict.fromkeys("=x?", self.ink)
        if rng.random() < 0.25:
            self.inks = {mark: rng.permutation([220, rng.uniform(0, 200), 30]) for mark in "=x?"}
        self.reach = min(self.width * rng.uniform(0.6, 1.4), 0.27)
        if self.backing in ("ringed", "badge"):
            self.reach = max(self.reach, 0.8 * self.width)

    def mask(self, mark, across_rows):
        if mark == "?":
            if self.rng.random() < 0.25:
                return self._fitted(marks.blot(self.rng))
            return self._fitted(marks.letters(self.rng.choice(list(OTHERS)), self.font, 0.7))
        half = self.width / 2
        if self.typed:
            mask = self._typed(self.cross if mark == "x" else "=")
        elif mark == "x":
            mask = marks.cross(half * self.cross_share * 0.85, self.weight * 0.8)
        else:
            mask = marks.blank()
            for y in (0.5 - self.spacing / 2, 0.5 + self.spacing / 2):
                corners = np.array(
                    [(0.5 - half, y - self.weight / 2), (0.5 + half, y + self.weight / 2)]
                )
                (left, top), (right, bottom) = np.round(corners * marks.SIDE).astype(int)
                mask[top:bottom, left:right] = 255
        return mask.T if self.turned == (1 if across_rows else 2) else mask

    def _typed(self, letter):
        """Set at its true size, since small type is fitted to the pixels."""
        side = round(self.pitch)
        font = typefaces.load(self.font, round(2 * self.width * side))
        left, top, right, bottom = font.getmask(letter).getbbox()
        x, y = font.getmask2(letter)[1]
        middle = np.array([left + right, top + bottom]) / 2 + (x, y)
        image = Image.new("L", (side, side))
        corner = np.round(side * (0.5 + self.off_centre) - middle)
        ImageDraw.Draw(image).text(tuple(corner), letter, 255, font)
        return np.asarray(image.resize((marks.SIDE, marks.SIDE), Image.Resampling.NEAREST))

    def _fitted(self, mask):
        """Centred, and as large as a sign."""
        x, y, width, height = cv2.boundingRect(mask)
        scale = self.width * marks.SIDE / max(width, height, 1)
        shift = marks.SIDE / 2 - scale * np.array([x + width / 2, y + height / 2])
        matrix = np.column_stack([scale * np.eye(2), shift])
        return cv2.warpAffine(cv2.blur(mask, (2, 2)), matrix, mask.shape)

    def paint(self, square, mark, across_rows):
        """`square` is as large as one of the grid's, with the line through its middle."""
        mask, ink = self.mask(mark, across_rows), self.inks[mark]
        backing, ground = self.backing, self.paper
        if backing == "badge":
            ground, ink = ink, np.full(3, 255.0 * (ink.mean() < 150))
        elif abs(ink.mean() - ground.mean()) < 40:
            ink = self.ink
        if backing == "none":
            under = square[_sized(mask, square)[..., 0] > 0.3].mean(1)
            if not len(under) or (np.abs(under - ink.mean()) < 30).mean() > 0.55:
                backing = "disc"  # or it would be lost in the tiles or the line
        if backing == "halo":
            glow = cv2.GaussianBlur(np.float32(mask), (0, 0), 1.2 * marks.SIDE / self.pitch)
            _paint(square, (8 * glow).clip(0, 255), ground)
        elif backing != "none":
            shape = (
                marks.tile(0.5 - self.reach, 0) if backing == "patch" else marks.disc(self.reach)
            )
            _paint(square, shape, ground)
            if backing == "ringed":
                _paint(square, marks.outline(shape, 0.02), (ink + ground) / 2)
        _paint(square, mask, ink)


def add_signs(rng, page, grid, paper, font, smallest=5.5, others=0.0):
    """Paints on the page, and returns the mark between each two squares that have one.

    A share `others` are no signs, and are returned as "?".
    """
    style, side = SignStyle(rng, grid.pitch, paper, font, smallest), round(grid.pitch)
    share, added = rng.choice([0.1, 0.2, 0.4]), {}
    rows, columns = len(grid.rows), len(grid.rows[0])
    for row, column, down in np.argwhere(rng.random((rows, columns, 2)) < share).tolist():
        row2, column2 = row + down, column + 1 - down
        if row2 < rows and column2 < columns:
            mark = "?" if rng.random() < others else "=x"[rng.integers(2)]
            place = np.array([column + column2, row + row2]) / 2 + style.shift
            x, y = np.round(grid.corner + grid.pitch * place).astype(int).clip(0)
            style.paint(page[y : y + side, x : x + side], mark, down)
            added[row + 1, column + 1, row2 + 1, column2 + 1] = mark
    return added


def add_specks(rng, page, grid):
    """Dirt near the middle of some lines, which is no mark."""
    for _ in range(6):
        square = rng.integers(np.array(grid.contents.shape[::-1]) - 1) + 0.5
        place = square + rng.permutation([0, 0.5]) + rng.normal(0, 0.09, 2)
        x, y = np.round(grid.corner + grid.pitch * (place - 0.5)).astype(int).clip(0)
        under = page[y : y + round(grid.pitch), x : x + round(grid.pitch)]
        _paint(under, marks.disc(rng.uniform(0.01, 0.042)), np.full(3, rng.uniform(0, 255)))


def _sized(mask, square):
    sized = cv2.resize(
        np.ascontiguousarray(mask), square.shape[1::-1], interpolation=cv2.INTER_AREA
    )
    return sized[..., None] / np.float32(255)


def _paint(square, mask, colour):
    square[:] = square + _sized(mask, square) * (np.float32(colour) - square)
