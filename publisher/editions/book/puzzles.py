"""A book's puzzles: drawn, read or reprinted, then numbered and swapped."""

from collections.abc import Sequence
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import chapters_of, numbered
from publisher.editions.book.length import refuse_early
from publisher.editions.book.reprint import reprinted
from publisher.editions.book.swap import swapped
from publisher.editions.selection import NumberedPuzzle, draw_rest, from_files
from publisher.editions.series.anthology import Anthology
from publisher.errors import warn
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec
from publisher.messages import Option
from publisher.progress import Progress
from publisher.settings.book import BookSettings


def choose_puzzles(
    book: BookSettings, style: HouseStyle, outputs: Sequence[Path], progress: Progress
) -> tuple[list[list[NumberedPuzzle]], int | None]:
    """By section, and the seed if any came from one. `outputs` are not earlier publications."""
    earlier = _earlier(book, outputs)
    if book.reprint:
        entries, seed = reprinted(book.reprint, book.sections)
        swaps = book.swap
    else:
        entries, seed = _new(book, style, earlier, progress)
        swaps = book.swapped + book.swap
    return swapped(entries, swaps, earlier, book.jobs), seed


def _earlier(book: BookSettings, outputs: Sequence[Path]) -> list[Grid]:
    if book.against:
        from publisher.checking.published import published

        sources = [section.source for section in book.sections if section.source]
        return [each.grid for each in published(book.against, [*outputs, *sources])]
    return []


def _new(
    book: BookSettings, style: HouseStyle, earlier: list[Grid], progress: Progress
) -> tuple[list[list[NumberedPuzzle]], int | None]:
    sections = book.sections
    anthology = Anthology(book, [section.source for section in sections])
    read = from_files(sections, anthology, book.encoding, earlier)
    stand_ins = [
        puzzles
        or [each for spec in section.specs() for each in [_blank(spec)] * (section.count or 0)]
        for section, puzzles in zip(sections, read, strict=True)
    ]
    outline = chapters_of(sections, numbered(sections, stand_ins, book.first_number), style.words)
    refuse_early(book, outline, style)

    if (book.volume or 0) > 1 and not book.against and book.seed is not None and not all(read):
        warn(
            f"Volume {book.volume} has the same puzzles as any book with its seed. Give ",
            Option("against"),
            " the earlier volumes' manifests.",
        )
    seed = fresh_seed() if book.seed is None else book.seed
    chosen = draw_rest(sections, read, seed, book.jobs, progress, earlier)
    entries = numbered(sections, chosen, book.first_number)
    if kept := anthology.appearances([entry.puzzle for own in entries for entry in own]):
        appearances = iter(kept)
        entries = [
            sorted(
                (
                    e._replace(number=n, day=day)
                    for e, (n, day) in zip(own, appearances, strict=False)
                ),
                key=lambda entry: entry.number,
            )
            for own in entries
        ]
    return entries, None if all(read) else seed


def _blank(spec: Spec) -> Puzzle:
    """It takes the room of a puzzle that is not made yet."""
    grid = Grid.blank(spec.width, spec.height)
    return Puzzle.of(grid, grid, spec.level, 0, spec.rules)
