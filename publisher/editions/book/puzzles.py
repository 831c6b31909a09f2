"""A book's puzzles: drawn, read or reprinted, then numbered and swapped."""

from typing import NamedTuple

from publisher.batch.stream import fresh_seed
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import chapters_of, numbered
from publisher.editions.book.length import refuse_early
from publisher.editions.book.record import Swap, read_record
from publisher.editions.book.reprint import reprinted
from publisher.editions.book.swap import Swapper
from publisher.editions.book.versions import Versions
from publisher.editions.selection import NumberedPuzzle, blank_puzzle, draw_rest, from_files
from publisher.editions.series.anthology import Anthology
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.progress import Progress
from publisher.settings.book import BookSection, BookSettings


class Chosen(NamedTuple):
    """`seed` is None if no puzzle was generated."""

    sections: list[list[NumberedPuzzle]]
    seed: int | None
    swaps: list[Swap]


def choose_puzzles(
    book: BookSettings, style: HouseStyle, versions: Versions, progress: Progress
) -> Chosen:
    avoid, printed = versions.to_avoid(), versions.printed
    # In a recipe, `swap` is read at every run, and so means the same as `swapped`.
    asked, listed = (book.swap, []) if "swap" in book.overridden else ([], book.swap)
    if book.reprint:
        printed = read_record(book.reprint)
        seed = printed.seed
        swapper = Swapper(book, reprinted(printed, book.sections), printed.swaps, avoid)
        swapper.swap_listed([*(each for each in book.swapped if isinstance(each, str)), *listed])
    else:
        entries, seed = _new(book, style, avoid, progress)
        swapper = Swapper(book, entries, versions.swaps, avoid)
        swapper.swap_listed([*book.swapped, *listed])
    if asked:
        swapper.swap_numbers(asked, printed.grids if printed else {})
    return Chosen(swapper.sections, seed, swapper.swaps)


def _new(
    book: BookSettings, style: HouseStyle, earlier: list[Grid], progress: Progress
) -> tuple[list[list[NumberedPuzzle]], int | None]:
    sections = book.sections
    anthology = Anthology(book, [section.source for section in sections])
    read = from_files(sections, anthology.within, book.encoding, earlier)
    stand_ins = [own or _blanks(section) for section, own in zip(sections, read, strict=True)]
    outline = chapters_of(sections, numbered(sections, stand_ins, book.first_number), style.words)
    refuse_early(book, outline, style)

    seed = fresh_seed() if book.seed is None else book.seed
    chosen = draw_rest(sections, read, seed, book.jobs, progress, earlier, climb=True)
    entries = numbered(sections, chosen, book.first_number)
    if book.keep_numbers:
        entries = [sorted(own, key=lambda e: e.number) for own in anthology.renumbered(entries)]
    return entries, seed if book.generates else None


def _blanks(section: BookSection) -> list[Puzzle]:
    return [each for each in map(blank_puzzle, section.specs()) for _ in range(section.count or 0)]
