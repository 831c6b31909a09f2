"""Users' pictures, made fit to print: upright, opaque, and at a press's resolution."""

from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps, ImageStat

from publisher.document.measures import INCH
from publisher.document.pdfium import open_pdf
from publisher.document.shapes import ImageFile
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.paths import BUILT_IN, read_file
from publisher.writing.weasy import plain_pdf

PRESS_DPI, BLURRED_DPI, MOST_DPI = 300, 200, 600
DRAWING_PIXELS = 2400  # along the longer side of an SVG or a PDF
TILE_PIXELS = 512


class Fitted(NamedTuple):
    """A PNG or JPEG file, and its size on the page."""

    content: bytes
    width: float
    height: float


@lru_cache(maxsize=32)
def fitted_image(
    file: ImageFile, width: float, height: float, background: str, black: bool, sharp: bool
) -> tuple[Fitted, str | None]:
    """As large as fits, and a warning if it will print badly. See `image` in docs/layouts.md."""
    image = flattened(_opened(file), background)
    scale = min(width / image.width, height / image.height)
    if sharp:
        scale = min(scale, INCH / PRESS_DPI)
    width, height, dpi = image.width * scale, image.height * scale, INCH / scale
    warning = None
    if max(ImageStat.Stat(image).stddev) < 1:
        warning = f"{file.name} shows nothing on this background. Use a darker version of it."
    elif dpi < BLURRED_DPI:
        warning = (
            f"{file.name} prints at {dpi:.0f} dpi and may look blurred. Use one that is at least "
            f"{width / INCH * PRESS_DPI:.0f} pixels wide."
        )
    wanted = MOST_DPI if black else min(max(dpi, PRESS_DPI), MOST_DPI)
    size = ceil(round(width / INCH * wanted, 3)), ceil(round(height / INCH * wanted, 3))
    image, saved = image.resize(size, Image.Resampling.LANCZOS), BytesIO()
    if black:
        image = ImageOps.autocontrast(image.convert("L")).point(lambda v: 255 if v > 190 else 0)
    if file.content.startswith(b"\xff\xd8") and not black:
        image.save(saved, "JPEG", quality=92, subsampling=0)
    else:
        image.save(saved, "PNG", compress_level=3)
    return Fitted(saved.getvalue(), width, height), warning


def as_png(file: ImageFile, longest: int = 600) -> bytes:
    """For a screen, with its transparency."""
    image, saved = _opened(file), BytesIO()
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    image.save(saved, "PNG")
    return saved.getvalue()


def symbol_files(style: HouseStyle, symbols: str) -> list[tuple[bytes, str]]:
    """For a screen: the pictures for 0 and 1, each with the ending of its format."""
    if symbols == "sun-moon":
        return [(read_file(BUILT_IN / f"symbols/{n}.svg"), "svg") for n in ("sun", "moon")]
    return [(as_png(file, 192), "png") for file in style.grid(symbols).pictures]


@lru_cache(maxsize=16)
def tile(file: ImageFile, ground: float = 1) -> Image.Image:
    """A symbol's picture in the middle of a square, as if printed over that grey."""
    image = flattened(_opened(file))
    ink = ImageOps.invert(image).convert("L").point(lambda v: 255 if v > 8 else 0).getbbox()
    if ink is None:
        raise BitpressError(f"{file.name} shows nothing on white paper. Use a darker picture.")
    inner = ImageOps.pad(image.crop(ink), (TILE_PIXELS - 16,) * 2, color="white")
    square = ImageOps.expand(inner, 8, "white")
    return ImageChops.multiply(square, Image.new("RGB", square.size, (round(255 * ground),) * 3))


def likeness(image: Image.Image) -> Image.Image:
    """What a glance at a tile shows, in grey and without its ground."""
    grey = image.convert("L")
    ground = max(1, ImageStat.Stat(grey.crop((0, 0, 2, 2))).mean[0])
    return grey.resize((16, 16), Image.Resampling.BOX).point(lambda v: min(255, v * 255 // ground))


def difference(one: Image.Image, other: Image.Image) -> float:
    """Between two likenesses, from 0 to 255."""
    return ImageStat.Stat(ImageChops.difference(one, other)).rms[0]


def flattened(image: Image.Image, background: str = "white") -> Image.Image:
    ground = Image.new("RGBA", image.size, background)
    return Image.alpha_composite(ground, image.convert("RGBA")).convert("RGB")


def _opened(file: ImageFile) -> Image.Image:
    import pypdfium2

    try:
        if file.content.startswith(b"%PDF"):
            return _rendered(file.content)
        if file.name.lower().endswith(".svg"):
            source = "data:image/svg+xml;base64," + b64encode(file.content).decode()
            css = "@page{size:900px;margin:0}img{position:absolute;width:100%;height:100%}"
            return _rendered(plain_pdf(f'<style>{css}</style><img src="{source}">'))
        with Image.open(BytesIO(file.content)) as opened:
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
                image = image.convert("I").point(lambda v: v / 257)
            return image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError, pypdfium2.PdfiumError) as error:
        raise BitpressError(
            f"{file.name} cannot be read as a picture. Give a PNG, JPEG, SVG or PDF file."
        ) from error


def _rendered(pdf: bytes) -> Image.Image:
    """The first page, cut to what is drawn on it."""
    with open_pdf(pdf) as document:
        page = document[0]
        bitmap = page.render(DRAWING_PIXELS / max(page.get_size()), fill_color=(0, 0, 0, 0))
        image: Image.Image = bitmap.to_pil().convert("RGBA")
        bitmap.close()
    if (drawn := image.getchannel("A").getbbox()) is None:
        raise ValueError("nothing is drawn")
    return image.crop(drawn)
