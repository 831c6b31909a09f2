"""Redraw docs/pages.png from what `make book` leaves in output/."""

import json
from pathlib import Path

import pypdfium2
from PIL import Image

HEIGHT, GAP, DESK = 720, 24, "#d9dcdf"


def page(name: str, number: int) -> Image.Image:
    found = pypdfium2.PdfDocument(f"output/{name}.pdf")[number - 1]
    image = found.render(scale=3 * HEIGHT / found.get_height()).to_pil()
    return image.resize((round(image.width / 3), HEIGHT), Image.Resampling.LANCZOS)


entry = json.loads(Path("output/sample-book.manifest.json").read_text())["puzzles"][32]
cover = page("sample-book.cover", 1)
inside = [page("sample-book", n) for n in (7, entry["puzzle"]["page"])]
pages = [cover.crop((cover.width - inside[0].width, 0, cover.width, HEIGHT)), *inside]
pages.append(page("sample-column", 1))
desk = Image.new("RGB", (sum(p.width + GAP for p in pages) + GAP, HEIGHT + 2 * GAP), DESK)
for index, image in enumerate(pages):
    desk.paste(image, (GAP + sum(p.width + GAP for p in pages[:index]), GAP))
desk.quantize(128).save("docs/pages.png", optimize=True)
