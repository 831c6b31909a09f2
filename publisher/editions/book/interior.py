"""A book's pages as a document."""

from bisect import bisect_right
from dataclasses import replace
from math import ceil
from typing import Any

from publisher.document.measures import MM, paper_name, parse_paper
from publisher.document.model import Document, Flow, Measure, Pages, PdfOptions, Run
from publisher.document.style import HouseStyle
from publisher.editions.book import template_values
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.plan import PagePlan, frame_for, plan_pages
from publisher.editions.book.slots import LARGE_PRINT, TypeArea
from publisher.errors import BitpressError, warn
from publisher.printers.profiles import printer_named
from publisher.settings.book import BookSettings

OPENING_PAGES = 3  # title, copyright and contents, unless one of them runs over


def interior_of(
    book: BookSettings, chapters: list[Chapter], style: HouseStyle, measure: Measure
) -> tuple[Document, int]:
    """The document and its page count."""
    # A thicker book needs a wider gutter, which may make it thicker still.
    gutter, pages = printer_named(book.printer).gutter, 0
    while True:
        interior = _Interior(book, chapters, style, pages)
        if gutter(interior.plan.pages) <= gutter(pages):
            interior.measure_text(measure)
        if gutter(interior.plan.pages) <= gutter(pages):
            interior.refuse_if_too_long()
            return interior.document(), interior.plan.pages
        pages = interior.plan.pages


class _Interior:
    """The book as it comes out with the gutter for some number of pages."""

    def __init__(
        self, book: BookSettings, chapters: list[Chapter], style: HouseStyle, pages: int
    ) -> None:
        self._book, self._chapters, self._style = book, chapters, style
        self._printer, self._trim = printer_named(book.printer), trim_of(book)
        size = LARGE_PRINT if book.large_print else 11 if self._trim[0] > 190 * MM else 10
        self._frame = frame = frame_for(self._trim, self._printer, pages, size)
        self._area = TypeArea(frame.area_width, frame.area_height, style, size, book.play_url)
        self._shared = {"book": template_values.about(book, chapters, style.words), "size": size}
        self._front: list[Run] = []
        self._hints: list[Run] = []
        self._front_pages, self._hint_pages = OPENING_PAGES + 1, 0
        self.plan = self._plan(chapters)

    def measure_text(self, measure: Measure) -> None:
        """Find the length of the flowing text, and plan the other pages around it."""
        guide = self._flow("guide", **template_values.guide(self._chapters, self._area))
        if self._book.hints:
            hints = template_values.hints(self._chapters, self._style.words)
            self._hints = [replace(self._flow("hints"), items=hints, name="hints", at_once=1000)]
        opening = OPENING_PAGES
        while True:
            guide_pages = list(enumerate(measure(guide, self._style, opening + 1), opening + 1))
            self._front_pages = opening + len(guide_pages)
            for run in self._hints:
                first = self._plan(self._chapters).puzzles[-1].number + 1
                self._hint_pages = len(measure(run, self._style, first))
            self.plan = self._plan(self._chapters)
            headings = [(heading, n) for n, page in guide_pages for heading in page.bookmarks]
            front = self._flow("front", contents=self._contents(headings))
            self._front, found = [front, guide], len(measure(front, self._style))
            if found == opening:
                return
            if found < opening != OPENING_PAGES:
                raise BitpressError("The contents pages change length each time. Mend front.html.")
            opening = found

    def document(self) -> Document:
        book, printer, plan = self._book, self._printer, self.plan
        if plan.filler:
            warn(
                f"{printer.name} needs {printer.fewest_pages} pages, so {plan.filler} pages of "
                "practice grids fill the book. Add puzzles to replace them."
            )
        values = self._shared | {"openers": self._openers(), "links": printer.links}
        puzzles, answers = (
            Pages("book/pages.html", self._frame, pages, values)
            for pages in (plan.puzzles, plan.answers)
        )
        title = book.title or self._style.words("puzzle.plural")
        options = PdfOptions(None, book.lang, printer.press, printer.links, book.booklet)
        return Document(
            [*self._front, puzzles, *self._hints, answers],
            self._style,
            options if "metadata" in printer.refuses else replace(options, title=title),
            [slot.grid for page in plan.puzzles + plan.answers for slot in page.slots],
        )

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

    def _plan(self, chapters: list[Chapter], share_of_hints: float = 1) -> PagePlan:
        front, hints = self._front_pages, ceil(self._hint_pages * share_of_hints)
        return plan_pages(chapters, self._area, self._printer, front, hints, self._book.booklet)

    def _flow(self, template: str, **values: Any) -> Flow:
        return Flow(f"book/{template}.html", self._frame, self._shared | values)

    def _openers(self) -> dict[int, dict[str, Any]]:
        chapters = {page.number: page.chapter for page in self.plan.puzzles if page.chapter}
        return {n: template_values.opener(chapter, self._area) for n, chapter in chapters.items()}

    def _contents(self, in_guide: list[tuple[str, int]]) -> list[dict[str, Any]]:
        lines = in_guide + [(p.heading, p.number) for p in self.plan.puzzles if p.opens]
        if self._hints:
            lines.append((self._style.words("book.hints"), self.plan.puzzles[-1].number + 1))
        lines += ((page.heading, page.number) for page in self.plan.answers if page.opens)
        notes = {page: opener["range"] for page, opener in self._openers().items()}
        return [{"heading": text, "page": n, "note": notes.get(n, "")} for text, n in lines]


def trim_of(book: BookSettings) -> tuple[float, float]:
    printer = printer_named(book.printer)
    if book.booklet and (printer.press or printer.links):
        raise BitpressError(
            f"A booklet is for a desktop printer, not {printer.name}. Use --printer home."
        )
    usual = "8.5x11in" if book.large_print else "6x9in"
    trim = parse_paper(book.trim or (usual if printer.press else "a5" if book.booklet else "a4"))
    if reason := printer.why_not(trim):
        raise BitpressError(f"The trim is {paper_name(*trim)}, and {reason}. Choose another.")
    return trim
