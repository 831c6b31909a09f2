"""The order of a book's pages, and their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Literal

from publisher.document.model import Flow, Measure, MeasuredPage, Pages, Run
from publisher.document.ornaments import Label
from publisher.document.packing import Place
from publisher.document.shapes import Group, Member
from publisher.editions.book import template_values
from publisher.editions.book.answer_pages import answer_pages
from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.design import Design
from publisher.editions.book.own_pages import OwnPdf
from publisher.editions.book.puzzle_pages import ChapterPages, practice_page, puzzle_pages
from publisher.editions.book.section_head import SectionHead
from publisher.editions.book.slots import Slot
from publisher.errors import BitpressError

_PAGES = "book/pages.html"
_PAGES_TO_A_BLANK = 20  # a thinner book ends in practice grids, and not in a blank page


@dataclass
class BookPage:
    """A page that `opens` the answers or the practice grids has their heading.

    A chapter's first page has a `head` over its grids, or else is an `opener` without grids.
    """

    kind: Literal["opener", "puzzles", "answers", "practice", "blank"]
    heading: str = ""
    slots: list[Slot] = field(default_factory=list)
    opens: bool = False
    head: SectionHead | None = None
    opener: dict[str, Any] | None = None
    number: int = 0

    @property
    def folio(self) -> Label:
        return self.slots[0].design.folio(self.number)

    @property
    def drawing(self) -> Group:
        """All its slots, in a box as large as the type area."""
        design, members = self.slots[0].design, []
        for slot in self.slots:
            drawing = slot.drawing
            bottom = design.height - slot.place.top - drawing.height
            members.append(Member(drawing, slot.place.left, bottom))
        return Group(design.width, design.height, members)


@dataclass(frozen=True)
class FlowingParts:
    """The parts whose length only typesetting can tell. `values` go to every template.

    `openers` are for the chapters that have a text, by the number of their first puzzle.
    """

    values: Mapping[str, Any]
    guides: Sequence[Flow]
    cover: Run | None = None
    before_contents: Sequence[Run] = ()
    after_contents: Sequence[Run] = ()
    openers: Mapping[int, Flow] = field(default_factory=dict)
    after_puzzles: Sequence[Flow] = ()
    back: Sequence[Run] = ()


class PagePlan:
    """A whole book as `runs` of `pages` pages. `filler` pages make up the printer's minimum."""

    def __init__(
        self, chapters: list[Chapter], design: Design, texts: FlowingParts, measure: Measure
    ) -> None:
        self._design, self._texts, self._measure = design, texts, measure
        self._puzzle_pages = puzzle_pages(chapters, design)
        self._answer_pages = answer_pages(entries_of(chapters), design)
        self._contents: list[dict[str, Any]] = []
        self._measured: dict[object, Sequence[MeasuredPage]] = {}
        self.runs: list[Run] = []
        self.slots: list[Slot] = []
        self.pages = self.filler = 0

        # The contents name later pages, so they are given room first and are measured last.
        first_guess = length = 1 if texts.before_contents else 3
        while (found := self._lay_out(chapters, length)) != length:
            if found < length and length != first_guess:
                raise BitpressError("The contents pages change length each time. Mend front.html.")
            length = found

    def measured(self, run: Run) -> Sequence[MeasuredPage]:
        """The pages that one of the texts took in this plan."""
        return self._measured[_name(run)]

    def _pages_of(self, run: Run, first_page: int) -> Sequence[MeasuredPage]:
        self._measured[_name(run)] = self._measure(run, self._design.style, first_page)
        return self.measured(run)

    def _lay_out(self, chapters: list[Chapter], room_for_contents: int) -> int:
        """Returns the pages that the contents really take."""
        texts, words = self._texts, self._design.style.words
        self.runs, self._contents, self.pages = [], [], 0
        if texts.cover:
            self.runs.append(texts.cover)
            self.pages += 1
        parts = ["title", "contents"]
        if texts.before_contents:
            self._add_text(self._front([parts.pop(0)]))
            for run in texts.before_contents:
                self._add_text(run)
            self._turn_to_right()
        front, front_page = self._front(parts), self.pages + 1
        self.runs.append(front)
        self.pages += room_for_contents

        for run in texts.after_contents:
            self._add_text(run)
        if self._design.book.introduction:
            self._turn_to_right()
        for run in texts.guides:
            self._add_text(run)
        pairs = zip(chapters, self._puzzle_pages, strict=True)
        puzzles = [page for chapter, pages in pairs for page in self._add_chapter(chapter, pages)]
        for run in texts.after_puzzles:
            self._turn_to_right()
            self._add_text(run)
        self._turn_to_right()
        answers = [
            self._add(BookPage("answers", words("puzzle.answers"), slots, opens=index == 0))
            for index, slots in enumerate(self._answer_pages)
        ]
        self._cross_refer(puzzles, answers)
        self._add_ending(chapters[-1])
        return len(self._pages_of(front, front_page))

    def _front(self, parts: list[str]) -> Flow:
        contents = self._contents if "contents" in parts else []
        values = {**self._texts.values, "parts": parts, "contents": contents}
        return Flow("book/front.html", self._design.frame, values)

    def _add_chapter(self, chapter: Chapter, planned: ChapterPages) -> list[BookPage]:
        self._turn_to_right()
        note = template_values.numbers_of(chapter, self._design)
        self._list(chapter.heading, self.pages + 1, note)
        pages = [BookPage("puzzles", chapter.heading, slots) for slots in planned.pages]
        if planned.head:
            pages[0].head = planned.head
        elif with_text := self._texts.openers.get(chapter.entries[0].number):
            self._add_text(with_text, listed=False)
        else:
            opener = template_values.opener(chapter, self._design)
            self._add(BookPage("opener", chapter.heading, opener=opener))
        return list(map(self._add, pages))

    def _add_ending(self, last: Chapter) -> None:
        """Practice grids, the publisher's own pages and blanks, to a count that can be bound."""
        design, printer = self._design, self._design.printer
        used = self.pages
        for run in self._texts.back:
            used += len(self._pages_of(run, used + 1))
        multiple = 4 if design.book.booklet else 2 if printer.press else 1
        needed = max(used + printer.last_page_blank, printer.fewest_pages)
        spare = ceil(needed / multiple) * multiple - used
        blanks = 1 if printer.last_page_blank or (spare and used >= _PAGES_TO_A_BLANK) else 0
        self.filler = spare - blanks if used < printer.fewest_pages else 0
        for index in range(spare - blanks):
            slots = practice_page(last.entries[-1], design, 0 if index else design.heading_room)
            heading = design.style.words("book.practice")
            self._add(BookPage("practice", heading, slots, opens=index == 0))
        for run in self._texts.back:
            self._add_text(run)
        for _ in range(blanks):
            self._add(BookPage("blank"))

    def _cross_refer(self, puzzles: list[BookPage], answers: list[BookPage]) -> None:
        self.slots = [slot for page in puzzles + answers for slot in page.slots]
        for pages, others in ((puzzles, answers), (answers, puzzles)):
            where = {slot.entry.number: page.number for page in others for slot in page.slots}
            for slot in (slot for page in pages for slot in page.slots):
                slot.see = where[slot.entry.number]

    def _turn_to_right(self) -> None:
        """Only a printed book with opening pages starts its parts on the right."""
        if self.pages % 2 and self._design.book.openers and not self._design.printer.links:
            self._add(BookPage("blank"))

    def _add(self, page: BookPage) -> BookPage:
        last = self.runs[-1]
        if isinstance(last, Pages) and isinstance(last.items, list) and last.template == _PAGES:
            last.items.append(page)
        else:
            values = {**self._texts.values, "corner": Place(0, 0, 0)}
            self.runs.append(Pages(_PAGES, self._design.frame, [page], values))
        self.pages = page.number = self.pages + 1
        if page.opens:
            self._list(page.heading, page.number)
        return page

    def _add_text(self, run: Run, listed: bool = True) -> None:
        if isinstance(run, OwnPdf) and run.heading:
            self._list(run.heading, self.pages + 1)
        self.runs.append(run)
        for page in self._pages_of(run, self.pages + 1):
            self.pages += 1
            for heading in page.bookmarks if listed else ():
                self._list(heading, self.pages)

    def _list(self, heading: str, page: int, note: str = "") -> None:
        self._contents.append({"heading": heading, "page": page, "note": note})


def _name(run: Run) -> object:
    """A key for a run. Front pages are made anew for each plan, so they go by their parts."""
    return (
        tuple(run.values["parts"]) if isinstance(run, Flow) and "parts" in run.values else id(run)
    )
