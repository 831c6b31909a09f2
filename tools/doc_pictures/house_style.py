"""Makes docs/pictures/house-style.png: a title page with a logo, and pages of picture symbols."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import publisher

PICTURE = Path(__file__).parents[2] / "docs/pictures/house-style.png"
DRAWINGS = {
    "logo": '<rect x="8" y="8" width="84" height="84" rx="20" fill="#b3261e"/>'
    '<circle cx="37" cy="50" r="15" fill="none" stroke="#fff" stroke-width="8"/>'
    '<path d="M71 31V69" stroke="#fff" stroke-width="9"/>',
    "apple": '<path d="M50 30C10 10 0 70 35 94Q50 88 65 94C100 70 90 10 50 30" fill="#c62828"/>'
    '<path d="M50 28Q50 4 74 6Q72 26 50 28" fill="#2e7d32"/>',
    "fish": '<path d="M4 50Q36 8 72 44L96 26V74L72 56Q36 92 4 50Z" fill="#8fd0f5" stroke="#124" '
    'stroke-width="4" stroke-linejoin="round"/><circle cx="26" cy="46" r="4" fill="#124"/>',
}
GAP = 16


def page(folder: Path, first: bool, **settings: object) -> Image.Image:
    """The book's title page, or its first page of puzzles."""
    usual = {"size": 6, "level": "easy", "count": 4, "per_page": 4, "seed": 3, "trim": "a5"}
    book = publisher.book(title="Sunday Logic", output=folder / "b.pdf", **usual, **settings)
    with pypdfium2.PdfDocument(book.files[0]) as pdf:
        wanted = (p for p in pdf if first or "Answer on" in p.get_textpage().get_text_range())
        return ImageOps.expand(next(wanted).render(1.6).to_pil().convert("RGB"), 2, "#b4b2ac")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for drawing, shapes in DRAWINGS.items():
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>'
            (folder / f"{drawing}.svg").write_text(svg)
        own = {
            "symbol_pictures": [folder / "apple.svg", folder / "fish.svg"],
            "symbol_names": ["an apple/apples", "a fish/fish"],
        }
        pages = [
            page(folder, True, logo=folder / "logo.svg", accent="#b3261e", theme="modern"),
            page(folder, False, symbols="sun-moon"),
            page(folder, False, symbols="pictures", **own),
        ]
    step = pages[0].width + GAP
    picture = Image.new("RGB", (len(pages) * step - GAP, pages[0].height), "white")
    for index, each in enumerate(pages):
        picture.paste(each, (index * step, 0))
    picture.reduce(2).quantize(128, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
