"""A page's stylesheets, and what the writer must know of them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape
from typing import Any, NamedTuple

import tinycss2

_PAGE_ORDER = ("nth", "target-counter", "target-counters", "target-text")
_SHEET = re.compile(r"<!--.*?-->|<style\b[^>]*>(.*?)</style>|(<link\b[^>]*>)", re.DOTALL)
_HREF = re.compile(r"""(?=.*stylesheet)(?!.*screen).*\bhref=["']?([^"'>]+)""", re.DOTALL)


class Stylesheet(NamedTuple):
    """Those in the head are the layout's. The writer adds its own after the body."""

    text: str
    href: str
    in_head: bool


def take_stylesheets(html: str) -> tuple[str, list[Stylesheet]]:
    """The HTML without the stylesheets that stand before and after its body, and those.

    They are handed to WeasyPrint apart, since parsing them for each text is a tenth of a book's
    time.
    """
    head, start, rest = html.partition("<body")
    body, end, tail = rest.rpartition("</body>")
    text = f"{_SHEET.sub('', head)}{start}{body}{end}{_SHEET.sub('', tail)}"
    return text, [
        Stylesheet(css, unescape(address[1]) if address else "", part is head)
        for part in (head, tail)
        for css, link in _SHEET.findall(part)
        if (address := _HREF.match(link)) or css
    ]


class CssFacts(NamedTuple):
    """`families` are those of its @font-face rules.

    With `counts_pages`, a page's look depends on how many pages there are, or on its place.
    """

    families: frozenset[str]
    counts_pages: bool


@lru_cache(maxsize=256)
def css_facts(css: str) -> CssFacts:
    rules = [rule for rule in tinycss2.parse_stylesheet(css, True, True) if rule.type != "error"]
    faces = [r for r in rules if r.type == "at-rule" and r.lower_at_keyword == "font-face"]
    families = (
        " ".join(token.value for token in each.value if token.type in ("string", "ident"))
        for face in faces
        for each in tinycss2.parse_blocks_contents(face.content or [], True, True)
        if each.type == "declaration" and each.lower_name == "font-family"
    )
    counts = any(_counts_pages([*rule.prelude, *(rule.content or ())]) for rule in rules)
    return CssFacts(frozenset(families), counts or any(_picks_pages(r.prelude) for r in rules))


def _counts_pages(tokens: Iterable[Any]) -> bool:
    """Such as `@page :nth(3)`, `counter(pages)` or `target-counter(…)`."""
    return any(
        call.lower_name in _PAGE_ORDER
        or (call.lower_name == "counter" and "pages" in map(_name, call.arguments))
        for call in _calls(tokens)
    )


def _picks_pages(selector: list[Any]) -> bool:
    """Such as `.page:nth-child(3n)` or `section.grids:last-child`."""
    on_page = False
    for token in selector:
        if on_page and _name(token).startswith(("nth-", "last-")):
            return True
        on_page = token.type != "whitespace" and (on_page or _name(token) in ("page", "section"))
    return False


def _calls(tokens: Iterable[Any]) -> Iterator[Any]:
    for token in tokens:
        if token.type == "function":
            yield token
        elif token.type == "{} block":
            yield from _calls(token.content)


def _name(token: Any) -> str:
    return str(getattr(token, "lower_name", None) or getattr(token, "lower_value", ""))
