"""A document's pages as PNG, rendered from the proofed PDF."""

from collections.abc import Collection
from io import BytesIO

from publisher.document.measures import INCH
from publisher.document.model import Document
from publisher.document.pdfium import open_pdf, page_image
from publisher.errors import BitpressError
from publisher.writing.pdf import pages_to_pdf, to_pdf

MAX_PIXELS = 80_000_000  # imaging libraries refuse to open much more


def to_png(document: Document, dpi: int, pages: Collection[int] | None = None) -> list[bytes]:
    """One file for each page, or for each of `pages` in the document's order."""
    proofed = to_pdf(document) if pages is None else pages_to_pdf(document, pages)
    scale, files = dpi / INCH, []
    with open_pdf(proofed.pdf) as pdf:
        for page in pdf:
            if (pixels := page.get_width() * page.get_height() * scale**2) > MAX_PIXELS:
                raise BitpressError(
                    f"At {dpi} dpi the picture takes {pixels / 1e6:.0f} million pixels, and the "
                    f"limit is {MAX_PIXELS // 10**6}. Lower the dpi or the width."
                )
            file = BytesIO()
            page_image(page, scale, document.options.grey).save(file, "PNG", dpi=(dpi, dpi))
            files.append(file.getvalue())
    return files
