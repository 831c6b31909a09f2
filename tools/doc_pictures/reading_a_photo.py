"""The picture in docs/pictures.md: a photo, its grid straightened, and the grid as read."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from publisher.reading.pictures.read import read_picture

PROJECT = Path(__file__).parents[2]
SIDE, GAP = 32, 28

photo = PROJECT / "tests/data/pictures/photo-5.jpg"
[[grid]] = read_picture(photo.read_bytes())
straight = Image.open(BytesIO(grid.straightened))
as_read = Image.new("L", (straight.width + 1, straight.height + 1), 255)
pen, font = (
    ImageDraw.Draw(as_read),
    ImageFont.truetype(PROJECT / "layouts/fonts/NotoSans-Bold.ttf", 21),
)
for r, row in enumerate(grid.rows):
    for c, symbol in enumerate(row):
        pen.rectangle((c * SIDE, r * SIDE, (c + 1) * SIDE, (r + 1) * SIDE), outline=0)
        pen.text(((c + 0.5) * SIDE, (r + 0.5) * SIDE), symbol.strip("."), 0, font, "mm")

parts = [ImageOps.contain(Image.open(photo), (999, as_read.height)), straight, as_read]
sheet = Image.new("L", (sum(p.width + GAP for p in parts) + GAP, as_read.height + 2 * GAP), 255)
left = GAP
for part in parts:
    sheet.paste(part, (left, GAP))
    left += part.width + GAP
sheet.quantize(32).save(PROJECT / "docs/pictures/reading-a-photo.png", optimize=True)
