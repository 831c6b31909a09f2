"""A PDF page of grids whose letters are shapes, as typesetters send them."""

from io import BytesIO

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

WIDTH, HEIGHT, MARGIN = 432, 648, 36  # points


class _Pen(BasePen):
    def __init__(self, glyphs, path):
        super().__init__(glyphs)
        self.path = path

    def _moveTo(self, point):
        self.path.moveTo(*point)

    def _lineTo(self, point):
        self.path.lineTo(*point)

    def _curveToOne(self, first, second, end):
        self.path.curveTo(*first, *second, *end)

    def _closePath(self):
        self.path.close()


def outlined_page(rng, file, symbols, size, count, share):
    """The PDF, and the rows of each of its `count` grids."""
    font, output = TTFont(file, lazy=True), BytesIO()
    glyphs, names, em = font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
    canvas = Canvas(output, (WIDTH, HEIGHT), invariant=True)

    def write(text, middle, baseline, type_size):
        letters = [glyphs[names[ord(letter)]] for letter in text]
        canvas.saveState()
        canvas.translate(middle, baseline)
        canvas.scale(type_size / em, type_size / em)
        canvas.translate(-sum(letter.width for letter in letters) / 2, 0)
        for letter in letters:
            letter.draw(_Pen(glyphs, path := canvas.beginPath()))
            canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
            canvas.translate(letter.width, 0)
        canvas.restoreState()

    (columns, rows), across = size, 1 + (count > 2)
    slot = (WIDTH - 2 * MARGIN) / across, (HEIGHT - 2 * MARGIN) / -(-count // across)
    pitch = min((slot[0] - 20) / columns, (slot[1] - 34) / rows, 40)
    line, type_size = rng.uniform(0.25, 1), pitch * rng.uniform(0.5, 0.8)
    grids = []
    for number in range(count):
        left = MARGIN + slot[0] * (number % across)
        top = HEIGHT - MARGIN - 20 - slot[1] * (number // across)
        xs, ys = left + pitch * np.arange(columns + 1), top - pitch * np.arange(rows + 1)
        write(f"Puzzle {number + 1}", xs.mean(), top + 7, 11)
        canvas.setLineWidth(line)
        canvas.grid(xs.tolist(), ys.tolist())
        canvas.setLineWidth(2 * line)
        canvas.rect(left, ys[-1], columns * pitch, rows * pitch)
        cells = np.where(rng.random(size[::-1]) < share, rng.choice(["0", "1"], size[::-1]), ".")
        cells.flat[rng.choice(cells.size, 2, replace=False)] = "0", "1"
        for row, column in np.argwhere(cells != "."):
            x, y, value = xs[column] + pitch / 2, ys[row] - pitch / 2, int(cells[row, column])
            if symbols == "circles":
                canvas.circle(x, y, 0.33 * pitch, fill=value)
            else:
                write(
                    ("OX" if symbols == "xo" else "01")[value], x, y - 0.35 * type_size, type_size
                )
        grids.append(tuple(map("".join, cells)))
    canvas.save()
    return output.getvalue(), grids
