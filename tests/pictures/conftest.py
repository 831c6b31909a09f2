"""Grids drawn with Pillow alone, so that the tests owe nothing to the training simulator."""

import random
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parents[2] / "layouts" / "fonts"


@pytest.fixture
def rows_of():
    def make(columns, rows, seed=0, symbols="01....."):
        chance = random.Random(seed)
        return tuple("".join(chance.choices(symbols, k=columns)) for _ in range(rows))

    return make


@pytest.fixture
def draw():
    def picture(
        rows, symbols="01", side=40, paper="white", ink="black", lines=None, words=True, wide=1
    ):
        """`symbols` is two letters, "circles", or the two colours of tiles. The margin is 80."""
        width = side * wide
        image = Image.new("RGB", (len(rows[0]) * width + 160, len(rows) * side + 160), paper)
        pen = ImageDraw.Draw(image)
        font = ImageFont.truetype(FONTS / "NotoSerif-Regular.ttf", round(0.65 * side))
        for r, row in enumerate(rows):
            for c, held in enumerate(row):
                x, y = 80 + c * width, 80 + r * side
                fill = symbols[int(held)] if isinstance(symbols, tuple) and held != "." else None
                pen.rectangle((x, y, x + width, y + side), fill, lines or ink)
                if held == "." or fill:
                    continue
                if symbols == "circles":
                    box = (x + side / 6, y + side / 6, x + side * 5 / 6, y + side * 5 / 6)
                    pen.ellipse(box, "black" if held == "1" else "white", ink, 2)
                else:
                    letter = symbols[int(held)] if held in "01" else held
                    pen.text((x + width / 2, y + side / 2), letter, ink, font, "mm")
        if words:
            font = ImageFont.truetype(FONTS / "NotoSans-Regular.ttf", 18)
            pen.text((80, 45), "Puzzle 27, fairly hard", ink, font)
            pen.text((80, image.height - 70), "Never three alike in a line.", ink, font)
        return image

    return picture
