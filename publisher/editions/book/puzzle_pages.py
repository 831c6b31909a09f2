"""Pages of puzzles, and of empty grids to practise in."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from math import ceil
from typing import NamedTuple

from publisher.document import packing
from publisher.document.measures import MM, in_mm
from publisher.document.packing import SLACK, Place, Room
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.design import Design
from publisher.editions.book.grid_layout import GridLayout, grid_layout
from publisher.editions.book.section_head import SectionHead, head_of
from publisher.editions.book.slots import Caption, PuzzleSlot, Slot, shape_of
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError, warn
from publisher.messages import Option

_COUNTS = (1, 2, 4, 6)  # of puzzles on a page, where the book leaves it to us
# The share of their size that cells keep, if they shrink to make room for a heading.
_UNNOTICED, _WORTH_A_PAGE = 0.95, 0.85

_GridKind = tuple[int, int, int]  # section, width and height


class ChapterPages(NamedTuple):
    """`head` stands over the first page's grids. Without it the chapter needs an opening page."""

    head: SectionHead | None
    pages: list[list[Slot]]


class _Stretch(NamedTuple):
    """Puzzles of one size that follow each other. `head` is set if they open their chapter."""

    chapter: int
    entries: list[NumberedPuzzle]
    head: SectionHead | None

    @property
    def top(self) -> float:
        return self.head.height if self.head else 0


def puzzle_pages(chapters: Sequence[Chapter], design: Design) -> list[ChapterPages]:
    """A new size starts a new page. Within a section, grids of one size have the same cell."""
    stretches, layouts = _stretches(chapters, design), _layouts(chapters, design)
    heads: list[SectionHead | None] = [None] * len(chapters)
    pages: list[list[list[Slot]]] = [[] for _ in chapters]
    for stretch in stretches:
        layout = layouts[_kind(stretch, chapters)]
        usual, entries = layout.places(), stretch.entries
        first = layout.places(stretch.top)
        if stretch.head and first:
            heads[stretch.chapter] = replace(stretch.head, room=first[0].top)
        first = first or usual
        batches: list[tuple[Sequence[NumberedPuzzle], list[Place]]] = [
            (entries[: len(first)], first)
        ]
        batches += ((each, usual) for each in packing.batched(entries[len(first) :], len(usual)))
        pages[stretch.chapter] += (
            [
                PuzzleSlot(design, entry, place, layout.cell, layout.caption)
                for entry, place in zip(on_page, places, strict=False)
            ]
            for on_page, places in batches
        )
    return [ChapterPages(*each) for each in zip(heads, pages, strict=True)]


def warn_of_smaller_cells(chapters: Sequence[Chapter], design: Design) -> None:
    """The captions of large print take room, so a fixed `per_page` may leave less for the grids."""
    crowded = {chapter.section for chapter in chapters if (chapter.per_page or 1) > 1}
    if not crowded or not (ordinary := _ordinary_cells(chapters, design)):
        return
    for kind, layout in _layouts(chapters, design).items():
        section, width, height = kind
        if section in crowded and layout.cell < ordinary[kind] - 0.1 * MM:
            warn(
                f"With {layout.count} on a page, the {width}x{height} grids have cells of "
                f"{in_mm(layout.cell)} in large print, and of {in_mm(ordinary[kind])} without it. "
                "For larger ones, lower ",
                Option("per_page"),
                " or leave it out.",
            )


def practice_page(like: NumberedPuzzle, design: Design, top: float) -> list[Slot]:
    """`top` is left for a heading, under which the largest grids must shrink a little."""
    room = Room(design.width, design.height - top, gap=design.gap)
    arranged = packing.arrange(shape_of(like), room, design.cells._replace(smallest=0))
    places = (place._replace(top=place.top + top) for place in arranged.places)
    return [Slot(design, like, place, arranged.cell, Caption(0, 0)) for place in places]


def _stretches(chapters: Sequence[Chapter], design: Design) -> list[_Stretch]:
    return [
        _Stretch(index, list(run), None if nth else head_of(chapter, chapters, design))
        for index, chapter in enumerate(chapters)
        for nth, (_, run) in enumerate(groupby(chapter.entries, shape_of))
    ]


def _kind(stretch: _Stretch, chapters: Sequence[Chapter]) -> _GridKind:
    return chapters[stretch.chapter].section, *shape_of(stretch.entries[0])


def _layouts(chapters: Sequence[Chapter], design: Design) -> dict[_GridKind, GridLayout]:
    """Large print takes at least the cells of the ordinary book, if `per_page` lets it."""
    ordinary, kinds, layouts = _ordinary_cells(chapters, design), defaultdict(list), {}
    for stretch in _stretches(chapters, design):
        kinds[_kind(stretch, chapters)].append(stretch)
    for kind, stretches in kinds.items():
        per_page, least = chapters[stretches[0].chapter].per_page, ordinary.get(kind, 0)
        layouts[kind] = _layout(stretches, per_page, least, design)
        if per_page and layouts[kind].cell < least - SLACK:
            closer = replace(design, gap=design.ordinary.gap)
            layouts[kind] = _layout(stretches, per_page, least, closer)
    return layouts


def _ordinary_cells(chapters: Sequence[Chapter], design: Design) -> dict[_GridKind, float]:
    """For a large-print book, the cells that it would have without large print."""
    if design.book.large_print:
        with suppress(BitpressError):  # on its smaller page, the ordinary book may be impossible
            return {kind: each.cell for kind, each in _layouts(chapters, design.ordinary).items()}
    return {}


def _layout(
    stretches: list[_Stretch], per_page: int | None, least: float, design: Design
) -> GridLayout:
    """A heading takes the place of a row of grids, unless all cells can shrink a little for it."""
    entries = [entry for stretch in stretches for entry in stretch.entries]
    cells = design.cells._replace(preferred=max(design.cells.preferred, least))
    usual = grid_layout(entries, per_page, cells, design)
    longest = max(len(stretch.entries) for stretch in stretches)
    if per_page is None and longest < usual.count:  # a few puzzles grow to fill their page
        usual = grid_layout(entries, next(n for n in _COUNTS if n >= longest), cells, design)
    if not (top := max(stretch.top for stretch in stretches)):
        return usual
    try:
        shrunk = grid_layout(entries, usual.count, cells, design, top)
    except BitpressError:
        return usual

    def pages(layout: GridLayout) -> int:
        rest = (len(each.entries) - len(layout.places(each.top)) for each in stretches)
        return sum(ceil(max(count, 0) / layout.count) for count in rest)

    share = shrunk.cell / usual.cell
    if shrunk.cell < min(least, usual.cell) - SLACK or usual.caption.labels > shrunk.caption.labels:
        return usual
    if per_page or not usual.places(top):
        return shrunk if share > 0.7 else usual
    is_worth_it = share >= _UNNOTICED or (share >= _WORTH_A_PAGE and pages(shrunk) < pages(usual))
    return shrunk if is_worth_it and shrunk.cell >= cells.preferred else usual
