"""Text onto pages, with an empty box for each drawing."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from publisher.document.measures import Box, Frame
from publisher.document.packing import Place
from publisher.document.picture import Picture
from publisher.document.shapes import Drawing, Group
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.writing.paint import Placed
from publisher.writing.templates import Templates
from publisher.writing.weasy import Renderer, TextPage

_BOX = re.compile(r"box-\d+")


@dataclass(frozen=True)
class Page:
    """`anchors` holds the box of each element with an id. `links` lead to page numbers."""

    width: float
    height: float
    anchors: dict[str, Box]
    links: list[tuple[int, Box]]
    bookmarks: list[str]
    placed: list[Placed]


@dataclass(frozen=True)
class Part:
    """A run of pages, set but not yet painted."""

    pdf: bytes
    pages: list[Page]
    frame: Frame
    families: frozenset[str]


class Typesetter:
    """The old route."""

    def __init__(self, words: Words, layout: Layout, folder: Path | None = None) -> None:
        self._style = HouseStyle(words, layout, folder=folder)

    def set(self, template: str, frame: Frame, first_page: int = 1, **values: Any) -> Part:
        return typeset(template, frame, values, self._style, first_page)


# What is typeset for a style is kept for as long as that style is in use.
_tools: WeakKeyDictionary[HouseStyle, tuple[Templates, Renderer]] = WeakKeyDictionary()


def typeset(
    template: str, frame: Frame, values: Mapping[str, Any], style: HouseStyle, first_page: int
) -> Part:
    if style not in _tools:
        _tools[style] = Templates(style.layout), Renderer(style.layout, style.folder)
    templates, renderer = _tools[style]
    drawings: list[Drawing | Group] = []
    sizes: dict[str, int] = {}  # most boxes repeat one, and WeasyPrint reads a class once

    def box(
        drawing: Drawing | Group, at: Place | None = None, caller: Callable[[], str] = str
    ) -> Markup:
        drawings.append(drawing)
        size = f"width:{drawing.width:.3f}pt;height:{drawing.height:.3f}pt"
        size += f";left:{at.left:.3f}pt;top:{at.top:.3f}pt" if at else ""
        names = f"{'slot' if at else 'box'} box-{sizes.setdefault(size, len(sizes))}"
        opening = f'<span class="{names}" id="box-{len(drawings)}">'
        return Markup(opening) + caller() + Markup("</span>")

    shared = {
        "say": style.words,
        "lang": style.words.lang,
        "theme": style.theme,
        "frame": frame,
        "first_page": first_page,
        "box": box,
        "fitted": style.fonts.fitted,
        "shortened": style.fonts.shortened,
    }
    text = templates.render(template, {**shared, **values})
    style.fonts.refuse_missing(_words_in(text))
    classes = "".join(f"span.box-{number}{{{size}}}" for size, number in sizes.items())
    pdf, laid_out = renderer.render(f"{text}<style>{classes}</style>")
    if sum(1 for page in laid_out for name in page.anchors if _BOX.fullmatch(name)) != len(
        drawings
    ):
        raise BitpressError(f"{template} hides or splits the box of a grid. Mend the layout.")
    pages = [Page(*page, _placed_on(page, drawings)) for page in laid_out]
    for number, page in enumerate(pages, first_page):
        _check_boxes(page, number, frame)
    return Part(pdf, pages, frame, frozenset(renderer.families))


def _words_in(markup: str) -> str:
    """Running heads and feet reach the page through `data-` attributes."""

    def carried(tag: re.Match[str]) -> str:
        return "\n".join(["", *re.findall(r'data-[\w-]+="([^"]*)"', tag[0]), ""])

    return html.unescape(re.sub("<[^>]*>", carried, markup))


def _placed_on(page: TextPage, drawings: list[Drawing | Group]) -> list[Placed]:
    boxes = {int(name[4:]): box for name, box in page.anchors.items() if _BOX.fullmatch(name)}
    return [each for number, box in boxes.items() for each in _placed(drawings[number - 1], box)]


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
