"""Where the ink lies on a page of any PDF."""

from collections.abc import Iterator
from ctypes import c_float
from typing import Any

from publisher.document.measures import Box
from publisher.document.pdfium import page_image

SCALE = 3  # pixels a point
SLACK = 1 / SCALE + 0.05


def stray_ink(page: Any, allowed: Box) -> Box | None:
    """The extent of all ink on a pypdfium2 page, if any of it lies outside `allowed`."""
    upright = page.get_rotation() == 0 and page.get_bbox()[:2] == (0, 0)
    # Bounds are quick but too generous: they ignore clipping, and count white as ink.
    if upright and allowed.holds(_bounds(page) or allowed):
        return None
    ink = ink_extent(page, SCALE)
    return None if ink is None or allowed.holds(ink, SLACK) else ink


def _bounds(page: Any) -> Box | None:
    """Of all its objects. A page of grids has hundreds, too many to wrap one by one."""
    import pypdfium2.raw as pdfium

    handle, edges, found = page.raw, [c_float() for _ in range(4)], []
    left, bottom, right, top = edges
    for index in range(pdfium.FPDFPage_CountObjects(handle)):
        if pdfium.FPDFPageObj_GetBounds(pdfium.FPDFPage_GetObject(handle, index), *edges):
            found.append((left.value, bottom.value, right.value, top.value))
    if not found:
        return None
    lefts, bottoms, rights, tops = zip(*found, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


def characters(page: Any) -> Iterator[tuple[str, Box]]:
    """Each character on the page, with the box around its ink."""
    import pypdfium2.raw as pdfium

    text, (left, bottom, _, _) = page.get_textpage(), page.get_bbox()
    for index in range(text.count_chars()):
        if not (sign := chr(pdfium.FPDFText_GetUnicode(text, index))).isspace():
            yield sign, Box(*text.get_charbox(index)).moved(-left, -bottom)


def ink_extent(page: Any, scale: float) -> Box | None:
    """None for a blank page."""
    from PIL import ImageOps

    width, height = page.get_size()
    scale = min(scale, 6000 / max(width, height))
    image = page_image(page, scale)
    if (found := ImageOps.invert(image).getbbox()) is None:
        return None
    across, down = width / image.width, height / image.height
    left, top, right, bottom = found
    return Box(left * across, height - bottom * down, right * across, height - top * down)
