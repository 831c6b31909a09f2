"""Redraw docs/pictures/worksheet.png: a lesson, a pupil's sheet and the key."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import publisher

NAMES = "Zoë Müller,Ben King,Anna Li,Dev Oakes,Cleo Tarn,Eli Rook,Fay Wren,Ada Quill"

with TemporaryDirectory() as scratch:
    roster = Path(scratch, "class.txt")
    roster.write_text(NAMES.replace(",", "\n"), encoding="utf-8")
    made = publisher.worksheet(roster=roster, class_name="4B", lesson=True, seed=1, output=scratch)
    document = pypdfium2.PdfDocument(made.files[0].read_bytes())
    pages = [document[n].render(scale=1.6).to_pil().reduce(3) for n in (0, 1, made.pages - 1)]
framed = [ImageOps.expand(page, 10, "#d9dcdf") for page in pages]
strip = Image.new("RGB", (len(framed) * framed[0].width, framed[0].height))
for index, page in enumerate(framed):
    strip.paste(page, (index * page.width, 0))
strip.quantize(16).save(Path(__file__).parents[2] / "docs/pictures/worksheet.png", optimize=True)
