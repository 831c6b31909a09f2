"""What goes on which page of a book."""

from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from publisher.document import packing
from publisher.document.measures import INCH, MM, Frame
from publisher.document.picture import Picture
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.slots import Slot, TypeArea
from publisher.logic.grid import Grid
from publisher.printers.profiles import Printer

PageKind = Literal["opener", "puzzles", "answers", "practice", "blank"]

HEADING = 5.0  # the room for a heading above grids, in lines of type


@dataclass
class BookPage:
    """One page. `opens` if it starts a part of the book, and so carries its heading."""

    kind: PageKind
    heading: str = ""
    slots: list[Slot] = field(default_factory=list)
    chapter: Chapter | None = None
    opens: bool = False
    number: int = 0


@dataclass(frozen=True)
class PagePlan:
    """The pages before the hints, and those after. `filler` pages make up a minimum."""

    puzzles: list[BookPage]
    answers: list[BookPage]
    filler: int

    @property
    def pages(self) -> int:
        return self.answers[-1].number


def frame_for(trim: tuple[float, float], printer: Printer, pages: int, size: float) -> Frame:
    """Margins in proportion to the page, and never inside the printer's."""
    width, height = trim
    safe = printer.margin * INCH
    outside = max(0.088 * width, safe + 0.7 * MM)
    inside = max(printer.gutter(pages) + 0.03 * width, outside + 2 * MM)
    end = max(0.082 * height, max(safe, 6 * MM) + 2.5 * size)  # holds the head or the folio
    return Frame(width, height, end, end, inside, outside, safe, printer.bleed * INCH)


def plan_pages(
    chapters: list[Chapter], area: TypeArea, printer: Printer, front: int, hints: int, booklet: bool
) -> PagePlan:
    """`front` and `hints` are the pages that those parts take. Every part starts on the right."""
    words = area.style.words
    puzzles: list[BookPage] = []
    for chapter in chapters:
        puzzles += [BookPage("blank")] if (front + len(puzzles)) % 2 else []
        puzzles.append(BookPage("opener", chapter.heading, chapter=chapter, opens=True))
        for slots in area.puzzles(chapter.entries, chapter.per_page):
            puzzles.append(BookPage("puzzles", chapter.heading, slots))
    puzzles += [BookPage("blank")] if (front + len(puzzles)) % 2 else []

    entries = [entry for chapter in chapters for entry in chapter.entries]
    answers = [BookPage("blank")] if hints % 2 else []
    for index, slots in enumerate(area.answers(entries, HEADING * area.size)):
        answers.append(BookPage("answers", words("puzzle.answers"), slots, opens=index == 0))

    before = front + len(puzzles) + hints
    used = before + len(answers)
    multiple = 4 if booklet else 2 if printer.press else 1
    total = ceil(max(used + printer.last_page_blank, printer.fewest_pages) / multiple) * multiple
    blanks = 0 if total == used else 1 if total - used != 2 or booklet else 2
    blank_grid = Grid.blank(entries[-1].puzzle.width, entries[-1].puzzle.height)
    for index in range(total - used - blanks):
        slots = _practice(blank_grid, area, 0 if index else HEADING * area.size)
        answers.append(BookPage("practice", words("book.practice"), slots, opens=index == 0))
    answers += (BookPage("blank") for _ in range(blanks))

    for first, pages in ((front + 1, puzzles), (before + 1, answers)):
        for number, page in enumerate(pages, first):
            page.number = number
    on_puzzles, on_answers = (
        [(slot, page.number) for page in pages for slot in page.slots]
        for pages in (puzzles, answers)
    )
    for (puzzle, puzzle_page), (answer, answer_page) in zip(on_puzzles, on_answers, strict=False):
        puzzle.see, answer.see = answer_page, puzzle_page
    return PagePlan(puzzles, answers, total - used - blanks if used < printer.fewest_pages else 0)


def _practice(grid: Grid, area: TypeArea, top: float) -> list[Slot]:
    """`top` is left for a heading, under which the largest grids must shrink a little."""
    room = packing.Room(area.width, area.height - top, 0, 0, 0, 2 * area.size)
    arranged = packing.arrange((grid.width, grid.height), room, area.cells._replace(smallest=0))
    picture = Picture(grid, arranged.cell, area.style.grid())
    return [Slot(place, picture).at(place.top + top) for place in arranged.places]
