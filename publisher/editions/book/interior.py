"""Setting a book's pages."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from publisher.document.measures import MM, paper_name
from publisher.document.packing import batched
from publisher.editions.book import template_values
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.plan import Leaf, Plan, frame_for, plan_pages
from publisher.editions.book.slots import LARGE_PRINT, Pager
from publisher.editions.selection import Progress
from publisher.errors import BitpressError, warn
from publisher.language.catalogue import Words
from publisher.printers.profiles import printer_named
from publisher.settings.book import BookSettings
from publisher.writing.typeset import Part, Typesetter

PAGES_A_PART = 100  # WeasyPrint holds a whole part in memory
HINTS_A_PART = 1000
OPENING_PAGES = 3  # title, copyright and contents, unless one of them runs over


class Interior:
    """The book as it comes out with the gutter for some number of pages."""

    def __init__(
        self,
        book: BookSettings,
        chapters: list[Chapter],
        trim: tuple[float, float],
        pages: int,
        words: Words,
        setter: Typesetter,
    ) -> None:
        self._book, self._chapters, self._setter, self._trim = book, chapters, setter, trim
        self._printer = printer_named(book.printer)
        size = LARGE_PRINT if book.large_print else 11 if trim[0] > 190 * MM else 10
        self._frame = frame = frame_for(trim, self._printer, pages, size)
        self._pager = Pager(frame.area_width, frame.area_height, words, size, book.play_url)
        self._shared = {"book": template_values.about(book, chapters, words), "size": size}
        self._front = OPENING_PAGES + 1
        self._hints: list[Part] = []
        self._opening: list[Part] = []
        self.plan = self._plan(chapters)

    def set_text(self) -> None:
        """Set the parts whose length only setting can tell, and plan the rest around them."""
        guide_values, opening = template_values.guide(self._chapters, self._pager), OPENING_PAGES
        while True:
            guide = self._set("guide", opening + 1, **guide_values)
            self._front = opening + len(guide.pages)
            self._hints = []
            if self._book.hints:
                self._hints = list(
                    self._set_hints(self._plan(self._chapters).puzzles[-1].number + 1)
                )
            self.plan = self._plan(self._chapters)
            start = self._set("front", 1, contents=self._contents(guide, opening + 1))
            self._opening = [start, guide]
            if len(start.pages) == opening:
                return
            if len(start.pages) < opening != OPENING_PAGES:
                raise BitpressError("The contents pages change length each time. Mend front.html.")
            opening = len(start.pages)

    def parts(self, progress: Progress) -> list[Part]:
        if self.plan.filler:
            warn(
                f"{self._printer.name} needs {self._printer.fewest_pages} pages, so "
                f"{self.plan.filler} pages of practice grids fill the book. "
                "Add puzzles to replace them."
            )
        before, after = self.plan.puzzles, self.plan.answers
        if not self._hints:
            before, after = before + after, []
        lots = [*batched(before, PAGES_A_PART), *batched(after, PAGES_A_PART)]
        parts = [self._set_leaves(lot) for lot in progress(lots, len(lots), "Setting pages")]
        split = -(-len(before) // PAGES_A_PART)
        return self._opening + parts[:split] + self._hints + parts[split:]

    def refuse_if_too_long(self) -> None:
        limit = self._printer.page_limit(self._trim, self._book.stock)
        if limit is None or self.plan.pages <= limit:
            return
        total = self._chapters[-1].entries[-1].number

        def pages_with(count: int) -> int:
            kept = [
                replace(c, entries=c.entries[: max(0, count + 1 - c.entries[0].number)])
                for c in self._chapters
            ]
            return self._plan([c for c in kept if c.entries], count / total).pages

        fit = bisect_right(range(1, total + 1), limit, key=pages_with)
        raise BitpressError(
            f"The book has {self.plan.pages} pages, and {self._printer.name} takes {limit} at "
            f"{paper_name(*self._trim)} on {self._book.stock} paper. The first {fit} of its "
            f"{total} puzzles would fit. Ask for fewer, or for more on a page."
        )

    def _plan(self, chapters: list[Chapter], share: float = 1) -> Plan:
        hints = int(-(-sum(len(part.pages) for part in self._hints) * share // 1))
        booklet = self._book.booklet
        return plan_pages(chapters, self._pager, self._printer, self._front, hints, booklet)

    def _set(self, template: str, first_page: int, **values: Any) -> Part:
        name = f"book/{template}.html"
        return self._setter.set(name, self._frame, first_page, **self._shared, **values)

    def _set_hints(self, page: int) -> Iterator[Part]:
        for index, lot in enumerate(
            batched(template_values.hints(self._chapters, self._pager.words), HINTS_A_PART)
        ):
            part = self._set("hints", page, hints=lot, opens=index == 0)
            page += len(part.pages)
            yield part

    def _set_leaves(self, leaves: list[Leaf]) -> Part:
        openers = {
            leaf.number: template_values.opener(leaf.chapter, self._pager)
            for leaf in leaves
            if leaf.chapter
        }
        values = {"pages": leaves, "openers": openers, "links": self._printer.links}
        return self._set("pages", leaves[0].number, **values)

    def _contents(self, guide: Part, first: int) -> list[dict[str, Any]]:
        def line(heading: str, page: int, note: str = "") -> dict[str, Any]:
            return {"heading": heading, "page": page, "note": note}

        lines = [line(label, n) for n, p in enumerate(guide.pages, first) for label in p.bookmarks]
        lines += (
            line(
                leaf.heading,
                leaf.number,
                template_values.opener(leaf.chapter, self._pager)["range"],
            )
            for leaf in self.plan.puzzles
            if leaf.chapter
        )
        if self._hints:
            lines.append(line(self._pager.words("book.hints"), self.plan.puzzles[-1].number + 1))
        return lines + [line(leaf.heading, leaf.number) for leaf in self.plan.answers if leaf.opens]
