"""Documents that are on view, and pictures of just the pages that are asked for."""

import secrets
from base64 import b64encode
from collections import Counter, OrderedDict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import Any

from publisher.document.model import Document
from publisher.document.pdfium import open_pdf, page_image
from publisher.progress import Progress
from publisher.studio.answers import Cancelled, Json, action
from publisher.writing.pdf import pages_to_pdf
from publisher.writing.runs import page_count

KEPT = 24
MOST_PAGES, MOST_PIXELS = 8, 2400  # in one request; along a picture's longer side

_typesetting = RLock()  # previews share their typesetters, which serve one thread at a time
_shown: OrderedDict[str, Document | bytes] = OrderedDict()
_saves = Counter[Path]()


@contextmanager
def planning(recipe: Path) -> Iterator[Progress]:
    """For planning a preview. It is given up once the work changes, as from 9000 puzzles to 90."""
    saves = _saves[recipe]

    def progress(items: Iterable[Any], total: int | None, doing: str) -> Iterator[Any]:
        for item in items:
            if _saves[recipe] != saves:
                raise Cancelled
            yield item

    with _typesetting:
        yield progress


def stop_planning(recipe: Path) -> None:
    _saves[recipe] += 1


def show(document: Document | bytes, pages: int | None = None) -> Json:
    """A document that is planned, or a finished PDF."""
    with _typesetting:
        _shown[id := secrets.token_hex(8)] = document
        while len(_shown) > KEPT:
            _shown.popitem(last=False)
        if isinstance(document, Document):
            return {"id": id, "pages": pages or page_count(document)}
        with open_pdf(document) as pdf:
            return {"id": id, "pages": len(pdf)}


def show_one(documents: Mapping[str, Document], view: str) -> Json:
    """The documents' names, and the one on view: `view`, or else the first."""
    view = view if view in documents else next(iter(documents), "")
    return {
        "views": list(documents),
        "view": view,
        "shown": show(documents[view]) if view else None,
    }


def pictures(document: Document | bytes, numbers: Collection[int], width: int) -> list[Json]:
    """Each with its puzzles' places, as shares of the page from its top left."""
    if isinstance(document, bytes):
        with open_pdf(document) as pdf:
            return [_picture(pdf[number - 1], number, width, False, []) for number in numbers]
    with _typesetting:
        proofed = pages_to_pdf(document, numbers)
    puzzles = [grid for grid in proofed.grids if grid[0].role == "puzzle"]
    with open_pdf(proofed.pdf) as pdf:
        return [
            _picture(page, number, width, document.options.grey, [g for g in puzzles if g[1] == on])
            for on, (number, page) in enumerate(zip(sorted(numbers), pdf, strict=True), 1)
        ]


def _picture(page: Any, number: int, width: int, grey: bool, grids: list[Any]) -> Json:
    across, down = page.get_size()
    image = page_image(page, min(width / across, MOST_PIXELS / max(across, down)), grey)
    image.save(file := BytesIO(), "PNG", compress_level=1)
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
        for picture, _, box in grids
    ]
    address = "data:image/png;base64," + b64encode(file.getvalue()).decode()
    return {"number": number, "image": address, "shape": across / down, "puzzles": puzzles}


@action("/pages")
def pages(id: str, numbers: list[int], width: int) -> Json:
    """`gone` if other previews have pushed this one out, so that the page asks for it again."""
    with _typesetting:
        if id not in _shown:
            return {"gone": True}
        _shown.move_to_end(id)
        return {"pages": pictures(_shown[id], set(numbers[:MOST_PAGES]), max(width, 50))}
