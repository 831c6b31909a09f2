"""Redraw docs/pictures/book.png from the example recipes."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image

import publisher

PROJECT = Path(__file__).parents[2]
HEIGHT, GAP, DESK = 420, 16, "#d9dcdf"


def pages_of(recipe: str, folder: Path, wanted: list[tuple[int, str, int]]) -> list[Image.Image]:
    """Each page is named by a puzzle's number, "puzzle" or "answer", and pages on from there."""
    pdf = publisher.book(PROJECT / "examples" / recipe, output=folder).files[0]
    puzzles = json.loads(pdf.with_suffix(".manifest.json").read_text())["puzzles"]
    document = pypdfium2.PdfDocument(pdf.read_bytes())
    pages = (document[puzzles[n - 1][role]["page"] - 1 + on] for n, role, on in wanted)
    return [page.render(scale=3 * HEIGHT / page.get_height()).to_pil().reduce(3) for page in pages]


with TemporaryDirectory() as scratch:
    classic = [(1, "puzzle", -2), (1, "puzzle", 0), (1, "answer", 0)]
    images = pages_of("line/volume-1.toml", Path(scratch), classic)
    images += pages_of("children.toml", Path(scratch), [(1, "puzzle", -2), (1, "puzzle", -1)])
desk = Image.new("RGB", (sum(image.width + GAP for image in images) + GAP, HEIGHT + 2 * GAP), DESK)
for index, image in enumerate(images):
    desk.paste(image, (GAP + sum(each.width + GAP for each in images[:index]), GAP))
desk.quantize(32).save(PROJECT / "docs/pictures/book.png", optimize=True)
