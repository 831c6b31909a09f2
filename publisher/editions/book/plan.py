"""What goes on which page of a book."""

from dataclasses import dataclass, field
from typing import Literal

from publisher.document import packing
from publisher.document.measures import INCH, MM, Frame
from publisher.document.picture import Picture
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.slots import Pager, Slot, cross_refer
from publisher.logic.grid import Grid
from publisher.printers.profiles import Printer

PageKind = Literal["opener", "puzzles", "answers", "practice", "blank"]

HEADING = 5.0  # the room for a heading above grids, in lines of type


@dataclass
class Leaf:
    """One page. `opens` if it starts a part of the book, and so carries its heading."""

    kind: PageKind
    heading: str = ""
    slots: list[Slot] = field(default_factory=list)
    chapter: Chapter | None = None
    opens: bool = False
    number: int = 0


@dataclass(frozen=True)
class Plan:
    """The pages before the hints, and those after. `filler` pages make up a minimum."""

    puzzles: list[Leaf]
    answers: list[Leaf]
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
    chapters: list[Chapter], pager: Pager, printer: Printer, front: int, hints: int, booklet: bool
) -> Plan:
    """`front` and `hints` are the pages that those parts take. Every part starts on the right."""
    words = pager.words
    puzzles: list[Leaf] = []
    for chapter in chapters:
        puzzles += [Leaf("blank")] if (front + len(puzzles)) % 2 else []
        puzzles.append(Leaf("opener", chapter.heading, chapter=chapter, opens=True))
        pages = pager.puzzles(chapter.entries, chapter.per_page)
        puzzles += (Leaf("puzzles", chapter.heading, slots) for slots in pages)
    puzzles += [Leaf("blank")] if (front + len(puzzles)) % 2 else []

    entries = [entry for chapter in chapters for entry in chapter.entries]
    answers = [Leaf("blank")] if hints % 2 else []
    for index, slots in enumerate(pager.answers(entries, HEADING * pager.size)):
        answers.append(Leaf("answers", words("puzzle.answers"), slots, opens=index == 0))

    before = front + len(puzzles) + hints
    used = before + len(answers)
    multiple = 4 if booklet else 2 if printer.press else 1
    total = -(-max(used + printer.last_page_blank, printer.fewest_pages) // multiple) * multiple
    blanks = 0 if total == used else 1 if total - used != 2 or booklet else 2
    last = entries[-1]
    blank_grid = Grid.blank(last.puzzle.width, last.puzzle.height)
    for index in range(total - used - blanks):
        slots = _practice(blank_grid, pager, 0 if index else HEADING * pager.size)
        answers.append(Leaf("practice", words("book.practice"), slots, opens=index == 0))
    answers += (Leaf("blank") for _ in range(blanks))

    for first, leaves in ((front + 1, puzzles), (before + 1, answers)):
        for number, leaf in enumerate(leaves, first):
            leaf.number = number
    cross_refer([(leaf.number, leaf.slots) for leaf in puzzles + answers])
    return Plan(puzzles, answers, total - used - blanks if used < printer.fewest_pages else 0)


def _practice(grid: Grid, pager: Pager, top: float) -> list[Slot]:
    """`top` is left for a heading, under which the largest grids must shrink a little."""
    room = packing.Room(pager.width, pager.height - top, 0, 0, 0, 2 * pager.size)
    arranged = packing.arrange((grid.width, grid.height), room, pager.cells._replace(smallest=0))
    places = (place._replace(top=place.top + top) for place in arranged.places)
    return [Slot.of(place, Picture(grid, arranged.cell)) for place in places]
