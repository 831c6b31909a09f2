"""Text onto pages, with an empty box for each drawing."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from publisher.document.measures import Box, Frame
from publisher.document.packing import Place
from publisher.document.picture import Picture
from publisher.document.shapes import Drawing, Group
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.writing.page import Page, Placed
from publisher.writing.templates import Templates
from publisher.writing.weasy import Renderer

_BOX = re.compile(r"box-\d+")
# What is typeset for a style is kept for as long as that style is in use.
_tools: WeakKeyDictionary[HouseStyle, tuple[Templates, Renderer]] = WeakKeyDictionary()


def typeset(
    template: str, frame: Frame, values: Mapping[str, Any], style: HouseStyle, first_page: int
) -> list[Page]:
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

    shared = {"say": style.words, "lang": style.words.lang, "theme": style.theme, "box": box}
    shared |= {"fitted": style.fonts.fitted, "shortened": style.fonts.shortened}
    text = templates.render(
        template, {**shared, "frame": frame, "first_page": first_page, **values}
    )
    style.fonts.refuse_missing(_words_in(text))
    classes = "".join(f"span.box-{number}{{{size}}}" for size, number in sizes.items())
    pages = renderer.render(f"{text}<style>{classes}</style>")
    if sum(len(_boxes(page)) for page in pages) != len(drawings):
        raise BitpressError(f"{template} hides or splits the box of a grid. Mend the layout.")
    return [_furnished(page, n, frame, drawings) for n, page in enumerate(pages, first_page)]


def _words_in(markup: str) -> str:
    """Running heads and feet reach the page through `data-` attributes."""

    def carried(tag: re.Match[str]) -> str:
        return "\n".join(["", *re.findall(r'data-[\w-]+="([^"]*)"', tag[0]), ""])

    return html.unescape(re.sub("<[^>]*>", carried, markup))


def _boxes(page: Page) -> list[tuple[int, Box]]:
    return [(int(name[4:]), box) for name, box in page.anchors.items() if _BOX.fullmatch(name)]


def _furnished(page: Page, number: int, frame: Frame, drawings: list[Drawing | Group]) -> Page:
    placed = [each for n, box in _boxes(page) for each in _placed(drawings[n - 1], box)]
    margin = frame.bleed + frame.safe
    page = replace(page, placed=placed, bleed=frame.bleed, margin=margin if frame.safe else 0)
    _check_boxes(page, number, Box(margin, margin, page.width - margin, page.height - margin))
    return page


def _placed(drawing: Drawing | Group, box: Box) -> Iterator[Placed]:
    """A group's members stretch with its box, so that a squeezed one is found out."""
    if not isinstance(drawing, Group):
        yield Placed(drawing, box)
        return
    across, up = (box.right - box.left) / drawing.width, (box.top - box.bottom) / drawing.height
    for member, left, bottom in drawing.members:
        own = Box(0, 0, member.width * across, member.height * up)
        yield from _placed(member, own.moved(box.left + left * across, box.bottom + bottom * up))


def _check_boxes(page: Page, number: int, safe: Box) -> None:
    """Overflow is silent in WeasyPrint, and flex shrinks boxes."""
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
