import random
import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from publisher.errors import BitpressError
from publisher.reading.pictures.read import read_picture

HEIC = Path(__file__).parents[1] / "data" / "pictures" / "phone.heic"


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def rows_in(data):
    return [[(grid.rows, grid.doubtful) for grid in page] for page in read_picture(data)]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "P"), ("JPEG", "CMYK"), ("TIFF", "1"), ("WEBP", "RGB"), ("GIF", "L"), ("BMP", "RGB")],
)
def test_each_format(draw, rows_of, kind, mode):
    rows = rows_of(6, 6)
    image = draw(rows).convert(mode, dither=Image.Dither.NONE)
    assert rows_in(saved(image, kind)) == [[(rows, ())]]


def test_sixteen_bits_are_scaled_and_not_clipped(draw, rows_of):
    rows = rows_of(6, 6)
    deep = np.asarray(draw(rows, ink="#333").convert("L")).astype(np.uint16) * 257
    assert rows_in(saved(Image.fromarray(deep), "PNG")) == [[(rows, ())]]


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_transparent_background(draw, rows_of, ink):
    rows = rows_of(6, 6)
    mask = ImageOps.invert(draw(rows).convert("L"))
    image = Image.new("RGBA", mask.size, ink)
    image.putalpha(mask)
    assert rows_in(saved(image, "PNG")) == [[(rows, ())]]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(("orientation", "stored"), [(2, "FLIP_LEFT_RIGHT"), (6, "ROTATE_90")])
def test_exif_says_which_way_is_up(draw, rows_of, kind, orientation, stored):
    rows = rows_of(6, 4, symbols="01.")
    image = draw(rows, "circles", words=False).transpose(Image.Transpose[stored])
    exif = Image.Exif()
    exif[274] = orientation
    assert rows_in(saved(image, kind, exif=exif)) == [[(rows, ())]]


def test_each_page_of_a_tiff(draw, rows_of):
    one, other = rows_of(6, 6, 1), rows_of(8, 6, 2)
    rest = [Image.new("RGB", (300, 300), "white"), draw(other)]
    data = saved(draw(one), "TIFF", save_all=True, append_images=rest)
    assert rows_in(data) == [[(one, ())], [], [(other, ())]]


def test_too_many_pixels_are_refused_from_the_header_alone():
    data = saved(Image.new("L", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 10_000) + data[24:29]
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(BitpressError, match="20,000 by 10,000 pixels, and the most is 120 million"):
        read_picture(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "HEIC"])
def test_a_file_cut_short_is_called_damaged(draw, rows_of, kind):
    data = HEIC.read_bytes() if kind == "HEIC" else saved(draw(rows_of(6, 6)), kind)
    with pytest.raises(BitpressError, match="damaged or cut short"):
        read_picture(data[: len(data) // 2])


@pytest.mark.parametrize(
    "data", [b"<svg/>", b"\0\0\0\x18ftypmp42" + bytes(40), b"RIFF\0\0\0\0WAVE"]
)
def test_another_format_is_not_called_damaged(data):
    with pytest.raises(BitpressError, match="Save it as PNG or JPEG"):
        read_picture(data)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (25, 400), (300, 300)])
def test_noise_holds_no_grid(size):
    noise = Image.frombytes("L", size, random.Random(0).randbytes(size[0] * size[1]))
    assert read_picture(saved(noise, "PNG")) == [[]]
