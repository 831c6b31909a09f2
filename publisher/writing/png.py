"""A picture alone on a page of its own size, and that page as PNG."""

from io import BytesIO

import pikepdf
import pypdfium2

from publisher.document.measures import INCH, Box, Frame
from publisher.document.picture import Picture
from publisher.errors import BitpressError
from publisher.writing.merge import PdfOptions
from publisher.writing.paint import Placed
from publisher.writing.pdf import Proofed, run_press
from publisher.writing.typeset import Page, Part

MAX_PIXELS = 80_000_000  # imaging libraries refuse to open much more


def alone(picture: Picture) -> Proofed:
    """There is no text to set, so a blank page takes the place of WeasyPrint's."""
    width, height, blank = picture.width, picture.height, BytesIO()
    with pikepdf.new() as pdf:
        pdf.add_blank_page(page_size=(width, height))
        pdf.save(blank)
    page = Page(width, height, [Placed(picture, Box(0, 0, width, height))], {}, [], [])
    part = Part(blank.getvalue(), [page], Frame.plain(width, height, 0), frozenset())
    return run_press([part], PdfOptions(grey=True), [picture])


def png(picture: Picture, dpi: int) -> bytes:
    """Rendered from the proofed page."""
    scale = dpi / INCH
    if (pixels := picture.width * picture.height * scale**2) > MAX_PIXELS:
        raise BitpressError(
            f"At {dpi} dpi a {picture.grid.size} grid takes {pixels / 1e6:.0f} million pixels, and "
            f"the limit is {MAX_PIXELS // 10**6}. Lower the dpi or the width."
        )
    file = BytesIO()
    with pypdfium2.PdfDocument(alone(picture).pdf) as document:
        image = document[0].render(scale=scale, grayscale=True).to_pil()
        image.convert("L").save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
