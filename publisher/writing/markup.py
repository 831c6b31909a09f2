"""A template's HTML, cut into its planned pages."""

import re
from collections.abc import Sequence
from typing import NamedTuple

ID = re.compile(r' id="([^"]*)"')


class Sections(NamedTuple):
    head: str
    pages: list[str]
    tail: str

    def joined(self, pages: Sequence[str], css: str = "") -> str:
        """The same document with other pages, and more CSS."""
        return f"{self.head}{''.join(pages)}{self.tail}<style>{css}</style>"


def sections_of(html: str, count: int) -> Sections | None:
    """None unless each of so many pages is a `<section class="page">`."""
    body, end, tail = html.rpartition("</section>")
    head, *pages = re.split(r'(?=<section class="page[ "])', body + end)
    return (
        Sections(head, [page.strip() for page in pages], tail) if len(pages) == count > 0 else None
    )
