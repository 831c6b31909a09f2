"""What many pages share is typeset once, on a page of its own, and laid beneath each of them."""

import re
from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from publisher.writing.markup import ID, Sections
from publisher.writing.page import Page

_MARKED = re.compile("<!--underlay-->(.*?)<!--/underlay-->", re.DOTALL)
_MARGIN_BOXES = [
    *(f"{edge}-{at}" for edge in ("top", "bottom") for at in ("left", "center", "right")),
    *(f"{edge}-{at}" for edge in ("left", "right") for at in ("top", "middle", "bottom")),
    *(f"{edge}-{at}-corner" for edge in ("top", "bottom") for at in ("left", "right")),
]


def underlay(caller: Callable[[], str]) -> Markup:
    """For templates: `{% call underlay() %}`."""
    return Markup("<!--underlay-->") + caller() + Markup("<!--/underlay-->")


def with_underlays(sections: Sections, render: Callable[[str], list[Page]]) -> list[Page] | None:
    """None if that would save nothing."""
    shared = {
        index: f"{html[: html.index('>') + 1]}{''.join(parts)}</section>"
        for index, html in enumerate(sections.pages)
        if (parts := _MARKED.findall(html))
    }
    keys = {index: ID.sub("", html) for index, html in shared.items()}
    models = {keys[index]: shared[index] for index in reversed(shared)}
    if len(models) == len(shared):
        return None
    own = [_MARKED.sub("", html) for html in sections.pages]
    bare = "".join(f"@{name}{{content:none!important}}" for name in _MARGIN_BOXES)
    css = f"@page :nth(n+{len(own) + 1}){{{bare}}}"
    rendered = render(sections.joined([*own, *models.values()], css))
    if len(rendered) != len(own) + len(models):
        return None
    pages, beneath = rendered[: len(own)], dict(zip(models, rendered[len(own) :], strict=True))
    for index, key in keys.items():
        page, under = pages[index], beneath[key]
        ids = dict(zip(ID.findall(models[key]), ID.findall(shared[index]), strict=True))
        anchors = {ids.get(name, name): box for name, box in under.anchors.items()}
        links, bookmarks = [*under.links, *page.links], [*under.bookmarks, *page.bookmarks]
        pages[index] = replace(
            page,
            under=under.text,
            anchors={**anchors, **page.anchors},
            links=links,
            bookmarks=bookmarks,
        )
    return pages
