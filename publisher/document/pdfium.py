"""PDFium is not thread-safe, so one thread at a time may use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

PDFIUM_LOCK = RLock()


@contextmanager
def open_pdf(pdf: bytes) -> Iterator[Any]:
    """A pypdfium2 document, under the lock. Close its bitmaps before you leave the block."""
    import pypdfium2

    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        yield document


def page_image(page: Any, scale: float, grey: bool = True) -> Any:
    """A Pillow image with `scale` pixels a point, which may outlive the lock."""
    bitmap = page.render(scale=scale, grayscale=grey)
    image = bitmap.to_pil().convert("L" if grey else "RGB")
    bitmap.close()
    return image
