"""What planned pages share is typeset once: a whole page, or an underlay beneath several."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from publisher.writing.page import Page
from publisher.writing.structure import UNDERLAY, marker

_ID = re.compile(r'(?<= id=")[^"]*|(?<= href="marker:)box-\d+')
_UNDERLAY = re.compile("<!--underlay-->(.*?)<!--/underlay-->", re.DOTALL)
_MARGIN_BOXES = [
    *(f"{edge}-{at}" for edge in ("top", "bottom") for at in ("left", "center", "right")),
    *(f"{edge}-{at}" for edge in ("left", "right") for at in ("top", "middle", "bottom")),
    *(f"{edge}-{at}-corner" for edge in ("top", "bottom") for at in ("left", "right")),
]


def underlay(caller: Callable[[], str]) -> Markup:
    """For templates: `{% call underlay() %}`."""
    return Markup("<!--underlay-->") + caller() + Markup("<!--/underlay-->")


class Sections(NamedTuple):
    """A template's HTML, cut into its planned pages."""

    head: str
    pages: list[str]
    tail: str


def sections_of(html: str, count: int) -> Sections | None:
    """None unless each of so many pages is a `<section class="page">`."""
    body, end, tail = html.rpartition("</section>")
    head, *pages = re.split(r'(?=<section class="page[ "])', body + end)
    if len(pages) == count > 0:
        return Sections(head, [page.strip() for page in pages], tail)
    return None


class Sharing:
    """`html` is what is left to typeset, and `count` its pages. `pages` makes all from those.

    Underlays need `same_margins` on left and right pages, since one serves both.
    """

    def __init__(self, sections: Sections, first_page: int, same_margins: bool) -> None:
        self._under = _underlays(sections.pages) if same_margins else {}
        self._models = {_likeness(html): html for html in reversed(self._under.values())}
        place = str(marker(UNDERLAY))
        self._own = [
            _UNDERLAY.sub("", _UNDERLAY.sub(place, html, 1)) if index in self._under else html
            for index, html in enumerate(sections.pages)
        ]
        self._copies = _copies(self._own)
        self._sent = [index for index in range(len(self._own)) if index not in self._copies]
        self.count = len(self._sent) + len(self._models)
        self.saves = bool(self._copies or self._under)
        css = [
            f"@page :nth({place}){{counter-reset:page {first_page + index}}}"
            for place, index in enumerate(self._sent, 1)
            if index - 1 in self._copies
        ]
        if self._models:
            bare = "".join(f"@{name}{{content:none!important}}" for name in _MARGIN_BOXES)
            css.append(f"@page :nth(n+{len(self._sent) + 1}){{{bare}}}")
        body = "".join([*(self._own[index] for index in self._sent), *self._models.values()])
        self.html = f"{sections.head}{body}{sections.tail}<style>{''.join(css)}</style>"

    def pages(self, typeset: Sequence[Page]) -> list[Page] | None:
        """None if pages that should be the same are not, as when the CSS prints their numbers."""
        if len(typeset) != self.count:
            return None
        pages = dict(zip(self._sent, typeset, strict=False))
        for index, (first, second) in self._copies.items():
            if _ink(pages[first]) != _ink(pages[second]):
                return None
            pages[index] = _copy(pages[second], self._own[second], self._own[index])
        models = dict(zip(self._models, typeset[len(self._sent) :], strict=True))
        for index, html in self._under.items():
            key, own = _likeness(html), pages[index]
            under = _copy(models[key], self._models[key], html)
            pages[index] = replace(
                own,
                layers=[*under.layers, *own.layers],
                anchors={**under.anchors, **own.anchors},
                bookmarks=[*under.bookmarks, *own.bookmarks],
            )
        return [pages[index] for index in range(len(self._own))]


def _likeness(html: str) -> str:
    return _ID.sub("", html)


def _underlays(pages: list[str]) -> dict[int, str]:
    """Each page's underlay as a page of its own. None at all, unless two pages have the same."""
    found = {
        index: f"{html[: html.index('>') + 1]}{''.join(parts)}</section>"
        for index, html in enumerate(pages)
        if (parts := _UNDERLAY.findall(html))
    }
    return found if len(set(map(_likeness, found.values()))) < len(found) else {}


def _copies(pages: list[str]) -> dict[int, list[int]]:
    """The pages that need no typesetting, each with two earlier ones like it on the same side.

    They are left out two at a time, so that the pages after them keep their sides.
    """
    keys = [(_likeness(html), index % 2) for index, html in enumerate(pages)]
    typeset, copies = defaultdict[tuple[str, int], list[int]](list), dict[int, list[int]]()
    for index, key in enumerate(keys):
        if index in copies:
            continue
        pair = [typeset[each][-2:] for each in keys[index : index + 2]]
        if len(pair[0]) == 2 and len(pair[-1]) == 2:
            copies |= dict(enumerate(pair, index))
        else:
            typeset[key].append(index)
    return copies


def _ink(page: Page) -> tuple[list[bytes], list[tuple[float, ...]]]:
    places = [tuple(round(edge, 3) for edge in box) for box in page.anchors.values()]
    return [layer.content for layer in page.layers], places


def _copy(page: Page, html: str, wanted: str) -> Page:
    """The page that was set from `html`, with the ids of `wanted`."""
    ids = dict(zip(_ID.findall(html), _ID.findall(wanted), strict=True))
    return replace(
        page,
        layers=[layer._replace(ids=ids) for layer in page.layers],
        anchors={ids.get(name, name): box for name, box in page.anchors.items()},
    )
