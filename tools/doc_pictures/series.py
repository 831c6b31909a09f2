"""Makes docs/pictures/series.png: a daily issue, and strips for slots of a fixed size."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

import publisher
from publisher.document.pdfium import open_pdf, page_image

PROJECT = Path(__file__).parents[2]
# Each file, its scale and its corner in the picture.
SHOWN = [
    ("De Krant/2027-01-06.pdf", 0.8, (0, 0)),
    ("Gazette/2027-01-04/strips/puzzle-001.pdf", 1.15, (504, 14)),
    ("Gazette/2027-01-05/strips/puzzle-002.pdf", 1.15, (730, 14)),
    ("Gazette/2027-01-07/strips/puzzle-004.pdf", 1.15, (956, 14)),
    ("Tagblatt/2027-01-07/strips/puzzle-004.pdf", 1.15, (600, 440)),
]


def main() -> None:
    picture = Image.new("RGB", (1176, 678), "#e8e6e0")
    with TemporaryDirectory() as name:
        folder, recipe = Path(name), PROJECT / "examples/syndicate.toml"
        publisher.series(
            recipe, date=date(2027, 1, 4), ahead=3, ledger=folder / "ledger", output=folder
        )
        for file, scale, corner in SHOWN:
            with open_pdf((folder / file).read_bytes()) as pdf:
                page = page_image(pdf[0], 3 * scale, grey=False).reduce(3)
            picture.paste(ImageOps.expand(page, 6 if "strips" in file else 0, "white"), corner)
    picture.quantize(32).save(PROJECT / "docs/pictures/series.png", optimize=True)


if __name__ == "__main__":
    main()
