"""Text onto pages, with an empty box for each drawing."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from markupsafe import Markup

from publisher.document import fonts
from publisher.document.measures import Box, Frame
from publisher.document.packing import Place
from publisher.document.picture import Picture
from publisher.document.shapes import Drawing, Group
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.writing.paint import Placed
from publisher.writing.templates import Templates
from publisher.writing.weasy import Renderer

PIXEL = 0.75  # of CSS, in points
_BOX = re.compile(r"box-\d+")


@dataclass(frozen=True)
class Page:
    """`anchors` holds the box of each element with an id. `links` lead to page numbers."""

    width: float
    height: float
    placed: list[Placed]
    anchors: dict[str, Box]
    links: list[tuple[int, Box]]
    bookmarks: list[str]


@dataclass(frozen=True)
class Part:
    """A run of pages, set but not yet painted."""

    pdf: bytes
    pages: list[Page]
    frame: Frame
    families: frozenset[str]


class Typesetter:
    """Every template gets `say`, `lang`, `frame`, `first_page`, `box`, `fitted` and `shortened`."""

    def __init__(self, words: Words, layout: Layout, folder: Path | None = None) -> None:
        self._words, self._layout = words, layout
        self._templates = Templates(layout)
        self._renderer = Renderer(layout, folder)

    def set(self, template: str, frame: Frame, first_page: int = 1, **values: Any) -> Part:
        drawings: list[Drawing | Group] = []
        styles: dict[str, int] = {}  # most boxes repeat one, and WeasyPrint reads a class once

        def box(
            drawing: Drawing | Group, at: Place | None = None, caller: Callable[[], str] = str
        ) -> Markup:
            drawings.append(drawing)
            style = f"width:{drawing.width:.3f}pt;height:{drawing.height:.3f}pt"
            style += f";left:{at.left:.3f}pt;top:{at.top:.3f}pt" if at else ""
            names = f"{'slot' if at else 'box'} box-{styles.setdefault(style, len(styles))}"
            opening = f'<span class="{names}" id="box-{len(drawings)}">'
            return Markup(opening) + caller() + Markup("</span>")

        shared = {"say": self._words, "lang": self._words.lang, "box": box}
        shared |= {"fitted": fonts.fitted, "shortened": fonts.shortened}
        text = self._templates.render(
            template, {**shared, "frame": frame, "first_page": first_page, **values}
        )
        fonts.refuse_missing_characters(_words_in(text), self._layout)
        classes = "".join(f"span.box-{number}{{{style}}}" for style, number in styles.items())
        document = self._renderer.render(f"{text}<style>{classes}</style>")
        found = [name for page in document.pages for name in page.anchors if _BOX.fullmatch(name)]
        pages = [_read_page(page, drawings) for page in document.pages]
        if len(found) != len(drawings):
            raise BitpressError(f"{template} hides or splits the box of a grid. Mend the layout.")
        for number, page in enumerate(pages, first_page):
            _check_boxes(page, number, frame)
        with self._renderer.listening():
            pdf = document.write_pdf()
        return Part(pdf, pages, frame, frozenset(self._renderer.families))


def _words_in(markup: str) -> str:
    """Running heads and feet reach the page through `data-` attributes."""

    def carried(tag: re.Match[str]) -> str:
        return "\n".join(["", *re.findall(r'data-[\w-]+="([^"]*)"', tag[0]), ""])

    return html.unescape(re.sub("<[^>]*>", carried, markup))


def _read_page(page: Any, drawings: list[Drawing | Group]) -> Page:
    def to_box(left: float, top: float, right: float, bottom: float) -> Box:
        """WeasyPrint gives two corners, whatever its docs say, and counts from the top."""
        return Box(*(n * PIXEL for n in (left, page.height - bottom, right, page.height - top)))

    anchors = {name: to_box(*corners) for name, corners in page.anchors.items()}
    placed = [
        each
        for name, box in anchors.items()
        if _BOX.fullmatch(name)
        for each in _placed(drawings[int(name[4:]) - 1], box)
    ]
    links = [
        (int(target[5:]), to_box(*corners))
        for _, target, corners, _ in page.links
        if re.fullmatch(r"page-\d+", target)
    ]
    bookmarks = [label for _, label, _, _ in page.bookmarks]
    page.anchors, page.links, page.bookmarks = {}, [], []  # the merge adds those that are wanted
    return Page(page.width * PIXEL, page.height * PIXEL, placed, anchors, links, bookmarks)


def _placed(drawing: Drawing | Group, box: Box) -> Iterator[Placed]:
    """A group's members stretch with its box, so that a squeezed one is found out."""
    if not isinstance(drawing, Group):
        yield Placed(drawing, box)
        return
    across, up = (box.right - box.left) / drawing.width, (box.top - box.bottom) / drawing.height
    for member, left, bottom in drawing.members:
        own = Box(0, 0, member.width * across, member.height * up)
        yield Placed(member, own.moved(box.left + left * across, box.bottom + bottom * up))


def _check_boxes(page: Page, number: int, frame: Frame) -> None:
    """Overflow is silent in WeasyPrint, and flex shrinks boxes."""
    margin = frame.bleed + frame.safe
    safe = Box(margin, margin, page.width - margin, page.height - margin)
    faults = [
        (one.drawing, "runs into its neighbour")
        for one, other in combinations(page.placed, 2)
        if one.box.overlaps(other.box)
    ]
    for drawing, box in page.placed:
        stretch = box.right - box.left - drawing.width, box.top - box.bottom - drawing.height
        if max(map(abs, stretch)) > 0.05:
            faults.append((drawing, "is squeezed out of shape"))
        elif not safe.holds(box):
            faults.append((drawing, "runs into the margin"))
    # Texts that are pinned to the page, and not flowing, take an id that starts with "apart-".
    pinned = [box for name, box in page.anchors.items() if name.startswith("apart-")]
    if any(one.overlaps(other) for one, other in combinations(pinned, 2)):
        raise BitpressError(
            f"On page {number}, two texts run into each other. Shorten one, or use a larger page."
        )
    for drawing, fault in faults:
        what = f"a {drawing.grid.size} grid" if isinstance(drawing, Picture) else "a drawing"
        raise BitpressError(
            f"On page {number}, {what} {fault}. Choose a larger page or a shorter text, "
            "or mend the layout."
        )
