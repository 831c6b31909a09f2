"""Printed pages on which each grid has its caption under it."""

from itertools import pairwise

from publisher.reading.grids.arrange import Patch, TextRun, beside, in_reading_order, middle
from publisher.reading.grids.headings import is_heading, is_numbered, number_in
from publisher.reading.grids.page import PageContent

LINE_HEIGHT = 14.0  # points


def are_used(page: PageContent) -> bool:
    """Whether every grid has a numbered caption close under it, and the first has none above."""
    numbered = list(filter(_is_caption, page.words))

    def has_one(patch: Patch, top: float, bottom: float) -> bool:
        return any(not beside(w, patch) and top < middle(w)[1] < bottom for w in numbered)

    first = next(iter(in_reading_order(page.grids)), None)
    if not first or has_one(first, first.top - 3 * LINE_HEIGHT, first.top):
        return False
    return all(has_one(patch, patch.bottom, patch.bottom + 2 * LINE_HEIGHT) for patch in page.grids)


def ends_with_caption(page: PageContent) -> bool:
    """Whether a page's last line is a heading such as "Puzzle 3", whose grid is on the next."""
    return any(
        isinstance(last, TextRun) and is_numbered(last.text) for last in _from_top(page)[-1:]
    )


def fetch_back(pages: list[PageContent]) -> None:
    """A page may begin with the caption of the last grid on the page before."""
    held = [(page, _from_top(page)) for page in pages]
    order = [thing for _, things in held for thing in things]
    at = [n for n, thing in enumerate(order) if isinstance(thing, Patch)]
    if (
        not at
        or any(map(_is_caption, order[: at[0]][-2:]))
        or not any(map(_is_caption, order[at[-1] :][:2]))
    ):
        return
    for (page, above), (following, below) in pairwise(held):
        last, first = above[-1] if above else None, below[0] if below else None
        if isinstance(last, Patch) and isinstance(first, TextRun) and _is_caption(first):
            following.words.remove(first)
            page.words.append(first._replace(top=last.bottom + 1, bottom=last.bottom + LINE_HEIGHT))


def _from_top(page: PageContent) -> list[Patch | TextRun]:
    things: list[Patch | TextRun] = [*page.words, *page.grids]
    return sorted(things, key=lambda thing: thing.top + thing.bottom)


def _is_caption(thing: Patch | TextRun) -> bool:
    return (
        isinstance(thing, TextRun) and is_heading(thing.text) and number_in(thing.text) is not None
    )
