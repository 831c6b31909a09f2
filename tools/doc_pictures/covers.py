"""Redraw docs/pictures/covers.png from the example recipes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import publisher

PROJECT = Path(__file__).parents[2]
RECIPES = ("line/volume-1", "line/volume-2", "line/volume-3", "large-print", "children")
HEIGHT, GAP, DESK = 420, 16, "#d9dcdf"


def front_of(recipe: str) -> Image.Image:
    with TemporaryDirectory() as folder:
        publisher.book(PROJECT / f"examples/{recipe}.toml", listing=True, output=f"{folder}/b.pdf")
        with Image.open(f"{folder}/b.front.jpg") as front:
            return front.resize((front.width * HEIGHT // front.height, HEIGHT), Image.LANCZOS)


images = list(map(front_of, RECIPES))
desk = Image.new("RGB", (sum(image.width + GAP for image in images) + GAP, HEIGHT + 2 * GAP), DESK)
for index, image in enumerate(images):
    desk.paste(image, (GAP + sum(each.width + GAP for each in images[:index]), GAP))
desk.quantize(256, dither=Image.Dither.NONE).save(
    PROJECT / "docs/pictures/covers.png", optimize=True
)
