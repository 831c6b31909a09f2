"""A picture file's bytes to pixels, the right way up and of a size that is quick to search."""

from collections.abc import Callable, Iterator
from io import BytesIO

import cv2
import numpy as np
from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)

from publisher.errors import BitpressError
from publisher.reading.pictures.arrays import Array

MOST_PIXELS = 120_000_000
MOST_PAGES = 500
_ENOUGH_PIXELS = 8_000_000  # a larger picture is reduced by a whole factor, to at most this
_DAMAGED = "The picture is damaged or cut short. Ask for it again."
# Image.open() would do, but it warns of large pictures by a limit that the whole process shares.
_FORMATS: dict[bytes, Callable[[BytesIO], Image.Image]] = {
    b"\x89PNG": PngImagePlugin.PngImageFile,
    b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
    b"II": TiffImagePlugin.TiffImageFile,
    b"MM": TiffImagePlugin.TiffImageFile,
    b"RIFF": WebPImagePlugin.WebPImageFile,
    b"GIF8": GifImagePlugin.GifImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
}


def pages_of(data: bytes) -> Iterator[Image.Image]:
    """Each page of a TIFF, or the one picture of any other file."""
    try:
        if data[4:8] == b"ftyp":
            yield _heic(data)
            return
        image = _opened(data)
        pages = image.n_frames if isinstance(image, TiffImagePlugin.TiffImageFile) else 1
        if pages > MOST_PAGES:
            raise BitpressError(f"It has {pages:,} pages, and the most is {MOST_PAGES}. Split it.")
        for page in range(pages):
            image.seek(page)
            _refuse_too_large(*image.size)
            factor = _reduction(image)
            image.draft(None, (image.width // factor, image.height // factor))
            yield ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise BitpressError("The picture has too many pixels. Save a smaller copy.") from None
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, RuntimeError):
        raise BitpressError(_DAMAGED) from None  # Pillow's readers raise all of these


def pixels_of(image: Image.Image) -> Array:
    """Red, green and blue, a byte each. What is transparent lies on white, or black if it must."""
    if image.mode.startswith(("I", "F")):  # 16 bits or more, which convert() would clip
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep * (255 / max(float(deep.max()), 1))).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        sample = np.asarray(image.resize((200, 200), Image.Resampling.NEAREST))
        painted = sample[sample[..., 3] > 128, :3]
        only_light = painted.size > 0 and painted.mean(1).min() > 160
        paper = Image.new("RGBA", image.size, "black" if only_light else "white")
        image = Image.alpha_composite(paper, image)
    return np.asarray(image.convert("RGB").reduce(_reduction(image)))


def grey_of(pixels: Array) -> Array:
    """The plain mean of the three colours. Weighed by lightness, yellow would fade into white."""
    return cv2.transform(pixels, np.full((1, 3), 1 / 3))


def _opened(data: bytes) -> Image.Image:
    for start, reader in _FORMATS.items():
        if data.startswith(start) and (start != b"RIFF" or data[8:12] == b"WEBP"):
            return reader(BytesIO(data))
    raise BitpressError("This kind of picture cannot be read. Save it as PNG or JPEG.")


def _heic(data: bytes) -> Image.Image:
    import pi_heif  # type: ignore[import-untyped]

    if data[8:12] in (b"avif", b"avis") or not pi_heif.is_supported(data):
        raise BitpressError("This kind of picture or film cannot be read. Save it as PNG or JPEG.")
    file = pi_heif.open_heif(data)  # it turns the picture as the file says
    _refuse_too_large(*file.size)
    return Image.frombytes(file.mode, file.size, file.data, "raw", file.mode, file.stride)


def _reduction(image: Image.Image) -> int:
    return max(1, int(np.ceil((image.width * image.height / _ENOUGH_PIXELS) ** 0.5)))


def _refuse_too_large(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise BitpressError(
            f"The picture has {width:,} by {height:,} pixels, and the most is "
            f"{MOST_PIXELS // 10**6} million. Save a smaller copy, or scan at 300 dpi."
        )
