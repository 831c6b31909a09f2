"""The grids in pictures. OpenCV is loaded only when there is one to read."""

import io
from contextlib import suppress

from publisher.errors import BitpressError
from publisher.reading.messages import Remark
from publisher.reading.pictures.found import FoundGrid, RefusedGrid
from publisher.reading.pieces import RawGrid, Skipped, Unjudged, within
from publisher.reading.seen import PictureFile

SMALLEST = 48  # pixels a side: a smaller picture is an icon


def read(picture: PictureFile) -> list[RawGrid | Unjudged]:
    place, data = picture
    if not data:
        reason = "The picture is only linked, or cannot be taken out. Save it as a file of its own."
        return [Unjudged(Skipped.PICTURE, place, reason=reason)]
    if _is_icon(data):
        return [Unjudged(Skipped.PICTURE, place)]
    from publisher.reading.pictures.read import read_picture

    try:
        pages = read_picture(data)
    except BitpressError as error:
        return [Unjudged(Skipped.PICTURE, place, reason=str(error))]
    pieces = []
    for p, page in enumerate(pages, 1):
        here = within(place, f"page {p}") if len(pages) > 1 else place
        for n, found in enumerate(page, 1):
            item = within(here, f"item {n}") if len(page) > 1 else here
            pieces.append(piece(found, item or "picture 1"))
        if not page:
            pieces.append(Unjudged(Skipped.PICTURE, here))
    return pieces


def piece(found: FoundGrid, place: str) -> RawGrid | Unjudged:
    if isinstance(found, RefusedGrid):
        if found.maybe_puzzle:
            return RawGrid(place, [], fault=Remark(found.reason, "unreadable-picture"))
        return Unjudged(Skipped.OTHER_GRID, place, reason=found.reason)
    if not "".join(found.rows).strip(".") and not found.doubtful and not found.signs:
        return Unjudged(Skipped.EMPTY, place)
    notes = (Remark(found.note, "picture-note", text=found.note),) if found.note else ()
    return RawGrid(
        place, list(found.rows), notes=notes, is_settled=True, picture=found, signs=found.signs
    )


def _is_icon(data: bytes) -> bool:
    from PIL import Image

    with suppress(Exception):  # whatever is wrong with it, reading it will say
        return min(Image.open(io.BytesIO(data), formats=["GIF", "WEBP"]).size) < SMALLEST
    if data.startswith(b"\x89PNG"):  # Pillow warns of a huge one, though it only reads the size
        return min(int.from_bytes(data[16:20]), int.from_bytes(data[20:24])) < SMALLEST
    return False
