"""Colour into grey ink. Even black is RGB in CSS, which a press would separate into four inks."""

import re
import zlib
from io import BytesIO
from typing import Any

import pikepdf
from pikepdf import Name, Operator, Pdf, Stream
from PIL import Image

from publisher.document.measures import INCH
from publisher.document.pdfium import open_pdf, page_image
from publisher.printers.survey import survey, unembedded_fonts

DPI = 600  # of a page that has to become a picture
# WeasyPrint writes one operator a line, and its strings in hex.
_RGB = re.compile(rb"^([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)$", re.MULTILINE)


def grey_content(content: bytes, colours_too: bool) -> bytes:
    """Of a page that WeasyPrint wrote."""

    def grey(match: re.Match[bytes]) -> bytes:
        red, green, blue = map(float, match.groups()[:3])
        if not (colours_too or red == green == blue):
            return match[0]
        return b"%.4g %s" % (_lightness(red, green, blue), b"g" if match[4] == b"rg" else b"G")

    return _RGB.sub(grey, content)


def grey_image(stream: Any) -> None:
    """Makes it grey and opaque, as on white paper."""
    if "/SMask" not in stream and stream.get("/ColorSpace", Name.DeviceGray) == Name.DeviceGray:
        return
    mask = stream.get("/SMask")
    if mask is not None:
        del stream.SMask
    image = pikepdf.PdfImage(stream).as_pil_image().convert("L")
    if isinstance(mask, Stream):
        alpha = pikepdf.PdfImage(mask).as_pil_image().convert("L").resize(image.size)
        image = Image.composite(image, Image.new("L", image.size, 255), alpha)
    _store(image, stream, jpeg=stream.get("/Filter") == Name.DCTDecode)


def grey_foreign_page(pdf: bytes, source: Pdf, index: int) -> None:
    """Type and lines stay as they are. A page with anything more becomes one grey picture."""
    page = source.pages[index]
    resources = page.obj.get("/Resources", pikepdf.Dictionary())
    steps = pikepdf.parse_content_stream(page)
    plain = not any(
        str(step.operator) in ("Do", "sh", "cs", "CS", "INLINE IMAGE") for step in steps
    )
    if plain and not unembedded_fonts(resources, set()) and not survey(page).transparency:
        content = pikepdf.unparse_content_stream([_grey_step(step) for step in steps])
        kept = {key: resources[key] for key in ("/Font", "/ExtGState") if key in resources}
        page.obj.Resources = pikepdf.Dictionary(kept)
    else:
        with open_pdf(pdf) as document:
            width, height = document[index].get_size()
            image = page_image(document[index], min(DPI / INCH, 7200 / max(width, height)))
        _store(image, picture := Stream(source, b"", Subtype=Name.Image), jpeg=False)
        page.obj.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Page=picture))
        page.obj.MediaBox = page.obj.CropBox = page.obj.TrimBox = [0, 0, width, height]
        page.obj.Rotate = 0
        content = b"%.3f 0 0 %.3f 0 0 cm /Page Do" % (width, height)
    page.obj.Contents = source.make_stream(content)
    if "/Group" in page.obj:
        del page.obj.Group


def _grey_step(step: Any) -> Any:
    name = str(step.operator)
    if name.lower() == "rg":
        level = _lightness(*map(float, step.operands))
    elif name.lower() == "k":
        *inks, black = map(float, step.operands)
        level = _lightness(*(1 - ink for ink in inks)) * (1 - black)
    else:
        return step
    return [round(level, 4)], Operator("g" if name.islower() else "G")


def _lightness(red: float, green: float, blue: float) -> float:
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _store(image: Image.Image, stream: Any, jpeg: bool) -> None:
    if jpeg:
        image.save(file := BytesIO(), "JPEG", quality=92)
        stream.write(file.getvalue(), filter=Name.DCTDecode)
    else:
        stream.write(zlib.compress(image.tobytes()), filter=Name.FlateDecode)
    stream.Width, stream.Height = image.size
    stream.ColorSpace, stream.BitsPerComponent = Name.DeviceGray, 8
    for key in ("/Decode", "/Mask"):
        if key in stream:
            del stream[key]
