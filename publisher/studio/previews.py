"""Documents that are on view, and pictures of just the pages that are asked for."""

import secrets
from base64 import b64encode
from collections import OrderedDict
from collections.abc import Collection
from io import BytesIO
from threading import RLock
from typing import Any

from flask import Blueprint

from publisher.document.model import Document
from publisher.document.pdfium import open_pdf, page_image
from publisher.studio.answers import Json, action
from publisher.writing.pdf import pages_to_pdf
from publisher.writing.runs import page_count

KEPT = 16
MOST_PAGES, MOST_PIXELS = 8, 2400  # in one request; along a picture's longer side

routes = Blueprint("previews", __name__)
# Previews share their typesetters, which serve one thread at a time.
TYPESETTING = RLock()
_shown: OrderedDict[str, Document] = OrderedDict()


def show(document: Document, pages: int | None = None) -> Json:
    with TYPESETTING:
        _shown[id := secrets.token_hex(8)] = document
        while len(_shown) > KEPT:
            _shown.popitem(last=False)
        return {"id": id, "pages": pages or page_count(document)}


def pictures(document: Document, numbers: Collection[int], width: int) -> list[Json]:
    """Each with its puzzles' places, as shares of the page from its top left."""
    with TYPESETTING:
        proofed = pages_to_pdf(document, numbers)
    pages = []
    with open_pdf(proofed.pdf) as pdf:
        for index, (number, page) in enumerate(zip(sorted(numbers), pdf, strict=True), 1):
            across, down = page.get_size()
            scale = min(width / across, MOST_PIXELS / max(across, down))
            puzzles = [
                {
                    "number": picture.number,
                    "box": [
                        box.left / across,
                        1 - box.top / down,
                        box.right / across,
                        1 - box.bottom / down,
                    ],
                }
                for picture, on, box in proofed.grids
                if on == index and picture.role == "puzzle"
            ]
            image = data_url(page_image(page, scale, document.options.grey))
            pages.append(
                {"number": number, "image": image, "shape": across / down, "puzzles": puzzles}
            )
    return pages


def data_url(image: Any) -> str:
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()


@action(routes, "/pages")
def pages(id: str, numbers: list[int], width: int) -> Json:
    with TYPESETTING:
        if id not in _shown:
            return {"pages": []}
        _shown.move_to_end(id)
        return {"pages": pictures(_shown[id], set(numbers[:MOST_PAGES]), max(width, 50))}
