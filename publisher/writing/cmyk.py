"""RGB into the four inks of a press.

No CMYK profile is free to ship. But PDFium shows CMYK as a usual press prints it, so we look for
the inks that it shows as the wanted colour.
"""

import re
import zlib
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
import pikepdf
from numpy.typing import NDArray
from pikepdf import Name, Pdf, Stream
from PIL import Image, ImageFilter

from publisher.document.pdfium import open_pdf, page_image

Colours = NDArray[np.float64]  # a row each, with parts from 0 to 1

_SPARE_INK = 0.05  # under the limit, for rounding
_TABLE_SIDE, _ROUNDS = 17, 16
# WeasyPrint writes one operator a line, and its strings in hex.
_RGB = re.compile(rb"^([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)$", re.MULTILINE)
# It writes oklch(), lab() and their like in one of two Lab spaces.
_LAB = re.compile(rb"^/lab-d(?:50|65) (cs|CS)\n(\S+) (\S+) (\S+) (?:scn|SCN)$", re.MULTILINE)


def to_cmyk(pdf: Pdf, most_ink: float) -> None:
    """For a file that we wrote. The merge has already made its greys black ink alone."""
    streams: list[Any] = [held for held in pdf.objects if isinstance(held, Stream)]
    contents = [page.Contents for page in pdf.pages]
    contents += [held for held in streams if held.get("/Subtype") == "/Form"]
    for content in contents:
        content.write(_LAB.sub(_as_rgb, content.read_bytes()))
    used = sorted({found[:3] for each in contents for found in _RGB.findall(each.read_bytes())})
    inks = dict(zip(used, separate(np.array(used, float), most_ink), strict=True)) if used else {}

    def replaced(match: re.Match[bytes]) -> bytes:
        operator = b"k" if match[4] == b"rg" else b"K"
        return b" ".join([*(b"%.3f" % share for share in inks[match.groups()[:3]]), operator])

    for content in contents:
        content.write(_RGB.sub(replaced, content.read_bytes()))
    for held in streams:
        if held.get("/Subtype") == "/Image" and held.get("/ColorSpace") == Name.DeviceRGB:
            image = pikepdf.PdfImage(held).as_pil_image().convert("RGB").filter(_table(most_ink))
            held.write(zlib.compress(image.tobytes(), 3), filter=Name.FlateDecode)
            held.ColorSpace, held.BitsPerComponent = Name.DeviceCMYK, 8


def _as_rgb(match: re.Match[bytes]) -> bytes:
    lightness, a, b = map(float, match.groups()[1:])
    bands = (2.55 * lightness, a + 128, b + 128)
    lab = Image.merge("LAB", [Image.new("L", (1, 1), round(min(max(n, 0), 255))) for n in bands])
    shares = np.asarray(lab.convert("RGB"), float)[0, 0] / 255
    return b"%.4f %.4f %.4f " % tuple(shares) + (b"rg" if match[1] == b"cs" else b"RG")


def separate(wanted: Colours, most_ink: float) -> Colours:
    """Black is set by how dark a colour is. The other inks are adjusted until PDFium shows it."""
    black = np.clip((0.75 - wanted.max(axis=1, keepdims=True)) / 0.75, 0, 1) ** 1.5
    inks, room = (1 - wanted) * (1 - black), most_ink - _SPARE_INK - black
    for _ in range(_ROUNDS):
        inks = np.clip(inks + 0.7 * (_shown(np.hstack([inks, black])) - wanted), 0, 1)
        inks *= np.minimum(1, room / np.maximum(inks.sum(axis=1, keepdims=True), 1e-6))
    return np.hstack([inks, black])


@cache
def _table(most_ink: float) -> ImageFilter.Color3DLUT:
    steps = np.linspace(0, 1, _TABLE_SIDE)
    blue, green, red = np.meshgrid(steps, steps, steps, indexing="ij")
    inks = separate(np.column_stack([red.ravel(), green.ravel(), blue.ravel()]), most_ink)
    return ImageFilter.Color3DLUT(_TABLE_SIDE, inks.ravel().tolist(), 4, "CMYK")


def _shown(inks: Colours) -> Colours:
    """Painted side by side, a pixel each."""
    fills = (b"%f %f %f %f k %d 0 1 3 re f" % (*each, x) for x, each in enumerate(inks))
    with Pdf.new() as pdf:
        page = pdf.add_blank_page(page_size=(len(inks) + 3, 3))  # no page may be under 3 points
        page.obj.Contents = pdf.make_stream(b"\n".join(fills))
        pdf.save(file := BytesIO())
    with open_pdf(file.getvalue()) as document:
        pixels: Colours = np.asarray(page_image(document[0], 1, grey=False), float)
    return pixels[1, : len(inks)] / 255
