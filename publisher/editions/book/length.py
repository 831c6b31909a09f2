"""A book's page count against its printer's: the gutter that it needs, and the most allowed."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from publisher.document.measures import Box, paper_name
from publisher.document.model import Flow, MeasuredPage, Run
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.chart import trails
from publisher.editions.book.design import Design, theme_option
from publisher.editions.book.plan import FlowingParts, PagePlan
from publisher.errors import BitpressError
from publisher.printers.profiles import printer_named
from publisher.settings.book import BookSettings

# A smaller book is quickly made, and its refusal can wait for the exact page count.
_MANY_PUZZLES = 200
# The most room that a puzzle's hints are likely to take, in letters.
_HINT_LETTERS = {"easy": 400, "medium": 1400, "hard": 1400, "expert": 2500, "search": 1600}


class _AnyPage(NamedTuple):
    anchors: Mapping[str, Box] = {}
    bookmarks: Sequence[str] = ()


def rough_design(
    book: BookSettings, chapters: list[Chapter], style: HouseStyle
) -> tuple[Design, int]:
    """The fewest pages that the book can take, and a design with the gutter for that many."""
    design = Design.of(book, style, 0)
    while True:
        pages = _fewest_pages(chapters, design)
        wider = Design.of(book, style, pages)
        if wider.frame.inside <= design.frame.inside:
            return design, pages
        if pages > (_limit(wider) or pages):
            return wider, pages
        design = wider


def refuse_early(book: BookSettings, chapters: list[Chapter], style: HouseStyle) -> None:
    """Refuses a book that is far too thick, by its puzzles' sizes alone, before any is made."""
    total = len(entries_of(chapters))
    if total < _MANY_PUZZLES or not printer_named(book.printer).most_pages:
        return
    design, pages = rough_design(replace(book, play_url=None), chapters, style)
    if (limit := _limit(design)) is None or pages <= limit:
        return
    words = len(book.introduction) + sum(len(section.text) for section in book.sections)
    texts = (16 if book.large_print else 8) + 2 * len(book.pages) + words // 500

    def at_most(count: int) -> int:
        kept = _first(chapters, count)
        levels = (entry.puzzle.level for entry in entries_of(kept))
        letters = sum(_HINT_LETTERS[level] for level in levels if level in book.hinted_levels)
        hints = ceil(0.8 * design.size**2 * letters / (design.width * design.height))
        chart = len(trails(kept, design)) + 1 if theme_option(style, "friends", False) else 0
        return _fewest_pages(kept, design) + texts + hints + chart

    # Pages grow almost in step with puzzles, so a few guesses come within 2%.
    fits, too_many = 0, total
    count = total * limit // pages
    while too_many - fits > max(1, fits // 50):
        needed = at_most(count := min(max(count, fits + 1), too_many - 1))
        fits, too_many = (count, too_many) if needed <= limit else (fits, count)
        count = count * limit // needed + (count // 100 if needed <= limit else -count // 100)
    raise _too_long(design, f"{pages:,} pages or more", total, fits)


def refuse_if_too_long(
    plan: PagePlan, chapters: list[Chapter], design: Design, texts: FlowingParts
) -> None:
    limit, total = _limit(design), len(entries_of(chapters))
    if limit is None or plan.pages <= limit:
        return

    def pages_with(count: int) -> int:
        def as_measured(run: Run, style: HouseStyle, first_page: int = 1) -> Sequence[MeasuredPage]:
            pages = plan.measured(run)
            grows = isinstance(run, Flow) and run.items  # as hints do, with the puzzles
            return pages[: ceil(len(pages) * count / total)] if grows else pages

        return PagePlan(_first(chapters, count), design, texts, as_measured).pages

    fit = bisect_right(range(1, total + 1), limit, key=pages_with)
    raise _too_long(design, f"{plan.pages:,} pages", total, fit)


def _fewest_pages(chapters: list[Chapter], design: Design) -> int:
    def shortest(run: Run, style: HouseStyle, first_page: int = 1) -> Sequence[MeasuredPage]:
        return [_AnyPage()] * (3 if first_page == 1 else 1)

    texts = FlowingParts({}, [Flow("book/guide.html", design.frame)])
    return PagePlan(chapters, design, texts, shortest).pages


def _first(chapters: list[Chapter], count: int) -> list[Chapter]:
    kept = []
    for chapter in chapters:
        if count > 0:
            kept.append(replace(chapter, entries=chapter.entries[:count]))
        count -= len(chapter.entries)
    return kept


def _limit(design: Design) -> int | None:
    return design.printer.page_limit((design.frame.width, design.frame.height), design.book.stock)


def _too_long(design: Design, length: str, total: int, fit: int) -> BitpressError:
    limit, trim = _limit(design) or 0, paper_name(design.frame.width, design.frame.height)
    return BitpressError(
        f"The book has {length}, and {design.printer.name} takes {limit} at {trim} on "
        f"{design.book.stock} paper. The first {fit} of its {total} puzzles would fit. "
        "Ask for fewer, or for more on a page.",
        field="count",
    )
