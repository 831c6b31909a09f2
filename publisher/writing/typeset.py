"""Text onto pages, with an empty box for each drawing."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import combinations
from math import inf
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from markupsafe import Markup, escape

from publisher.document.measures import Box, Frame
from publisher.document.packing import Place
from publisher.document.picture import Picture
from publisher.document.shapes import Drawing, Group, ImageFile
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError, warn
from publisher.writing.font_files import single_font
from publisher.writing.house import house_css
from publisher.writing.images import fitted_image
from publisher.writing.page import Page, Placed, Purpose
from publisher.writing.sharing import Sharing, sections_of, underlay
from publisher.writing.structure import MARKER, MARKER_CSS, NO_ALT, marker, with_ornaments_marked
from publisher.writing.templates import Templates
from publisher.writing.weasy import Renderer, system_has


class _Tools:
    """What is typeset for a style is kept for as long as that style is in use."""

    _of_style: ClassVar[WeakKeyDictionary[HouseStyle, "_Tools"]] = WeakKeyDictionary()

    def __init__(self, style: HouseStyle) -> None:
        self.templates = Templates(style.layout)
        self.renderer = Renderer(style.layout, style.folder, bool(style.system_text))
        self.css, faces = house_css(style)
        self.renderer.files |= {url: single_font(face) for url, face in faces.items()}
        self._warned: set[str] = set()

    @classmethod
    def of(cls, style: HouseStyle) -> "_Tools":
        return cls._of_style.get(style) or cls._of_style.setdefault(style, cls(style))

    def warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            warn(warning)

    def image(
        self,
        file: ImageFile,
        width: float,
        height: float,
        background: str = "white",
        black: bool = False,
        sharp: bool = False,
        alt: str = "",
    ) -> Markup:
        fitted, warning = fitted_image(file, width, height, background, black, sharp)
        if warning:
            self.warn_once(warning)
        url = f"images/{sha256(fitted.content).hexdigest()[:16]}"
        self.renderer.files[url] = fitted.content
        size = f"width:{fitted.width:.3f}pt;height:{fitted.height:.3f}pt"
        return Markup(f'<img src="{url}" alt="{escape(alt or NO_ALT)}" style="{size}">')


def typeset(
    template: str,
    frame: Frame,
    values: Mapping[str, Any],
    style: HouseStyle,
    first_page: int,
    purpose: Purpose,
    planned: int = 0,
    most: float = inf,
) -> list[Page] | None:
    """None if more than `most` of the `planned` pages would have to be laid out one by one."""
    tools = _Tools.of(style)
    text, drawings = _filled(template, {"frame": frame, "first_page": first_page, **values}, style)
    pages = None
    if sections := sections_of(text, planned):
        sharing = Sharing(sections, first_page, frame.inside == frame.outside)
        if sharing.saves and sharing.count <= most + 1:
            pages = sharing.pages(tools.renderer.render_apart(sharing.html, purpose))
    if pages is None:
        if planned > most:
            return None
        pages = tools.renderer.render(text, purpose)
    if sum(len(page.box_ids) for page in pages) != len(drawings):
        raise BitpressError(f"{template} hides or splits the box of a grid. Mend the layout.")
    return [_furnished(page, n, frame, drawings) for n, page in enumerate(pages, first_page)]


def can_print(text: str, style: HouseStyle) -> bool:
    """Whether the layout's fonts or the machine's have its characters. Emoji never count."""
    missing = style.fonts.missing(text)
    if any(unicodedata.category(each) in ("So", "Sk", "Cc", "Cn", "Co", "Cs") for each in missing):
        return False
    return not missing or system_has("".join(sorted(missing)))


def _filled(
    template: str, values: Mapping[str, Any], style: HouseStyle
) -> tuple[str, list[Drawing | Group]]:
    """The HTML, and the drawings that it has boxes for."""
    tools, drawings = _Tools.of(style), list[Drawing | Group]()
    sizes: dict[str, int] = {}  # most boxes repeat one, and WeasyPrint reads a class once

    def box(
        drawing: Drawing | Group, at: Place | None = None, caller: Callable[[], str] = str
    ) -> Markup:
        drawings.append(drawing)
        size = f"width:{drawing.width:.3f}pt;height:{drawing.height:.3f}pt"
        size += f";left:{at.left:.3f}pt;top:{at.top:.3f}pt" if at else ""
        names = f"{'slot' if at else 'box'} box-{sizes.setdefault(size, len(sizes))}"
        name = f"box-{len(drawings)}"
        if text := escape(caller()):  # it may hold a link, which HTML allows in no other link
            return Markup(f'<span class="{names}" id="{name}">{marker(name)}{text}</span>')
        return Markup(f'<a class="{names}" id="{name}" href="{MARKER}{name}"></a>')

    shared = {
        "say": style.words,
        "lang": style.words.lang,
        "theme": style.theme,
        "logo": style.logo,
        "accent": style.accent,
        "box": box,
        "image": tools.image,
        "underlay": underlay,
        "fitted": cache(style.fonts.fitted),
        "shortened": cache(style.fonts.shortened),
    }
    text = tools.templates.render(template, {**shared, **values})
    exempt = style.fonts.missing(unicodedata.normalize("NFC", "".join(style.system_text)))
    style.fonts.refuse_missing(_words_in(text).translate(dict.fromkeys(map(ord, exempt), " ")))
    classes = "".join(f".box-{number}[id]{{{size}}}" for size, number in sizes.items())
    return f"{with_ornaments_marked(text)}<style>{classes}{MARKER_CSS}{tools.css}</style>", drawings


def _words_in(markup: str) -> str:
    """Running heads and feet reach the page through `data-` attributes."""

    def carried(tag: re.Match[str]) -> str:
        return "\n".join(["", *re.findall(r'data-[\w-]+="([^"]*)"', tag[0]), ""])

    return html.unescape(re.sub("<[^>]*>", carried, markup))


def _furnished(page: Page, number: int, frame: Frame, drawings: list[Drawing | Group]) -> Page:
    placed = [
        each._replace(slot=slot)
        for slot, name in enumerate(page.box_ids)
        for each in _placed(drawings[int(name.removeprefix("box-")) - 1], page.anchors[name])
    ]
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


def _overlapping(placed: Sequence[Placed]) -> Iterator[Placed]:
    """From the foot of the page up, so that each is compared only with those level with it."""
    level: list[Placed] = []
    for one in sorted(placed, key=lambda each: each.box.bottom):
        level = [other for other in level if other.box.top > one.box.bottom]
        yield from (one for other in level if one.box.overlaps(other.box))
        level.append(one)


def _check_boxes(page: Page, number: int, safe: Box) -> None:
    """Overflow is silent in WeasyPrint, and flex shrinks boxes."""
    faults = [(one.drawing, "runs into its neighbour") for one in _overlapping(page.placed)]
    for drawing, box, _ in page.placed:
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
