"""From a book's settings to the files that a printer takes."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from publisher.document.model import Document
from publisher.document.style import HouseStyle
from publisher.editions.book import changes, record
from publisher.editions.book.chapters import Chapter, chapters_of, entries_of
from publisher.editions.book.cover import check_spine, cover_of, front_cover
from publisher.editions.book.design import theme_option, trim_of
from publisher.editions.book.interior import interior_of
from publisher.editions.book.puzzles import Chosen, choose_puzzles
from publisher.editions.book.template_values import about
from publisher.editions.book.versions import Versions
from publisher.errors import BitpressError, warn, warnings_to
from publisher.files import refuse_to_overwrite
from publisher.jobs.for_printer import cover_pdf, interior_pdf
from publisher.jobs.listing import listing_files
from publisher.jobs.publication import Publication, pdf_path
from publisher.jobs.save import save_set
from publisher.messages import Option
from publisher.printers.profiles import printer_named
from publisher.progress import Progress, quietly
from publisher.settings.book import BookSettings
from publisher.settings.kinds import Destination
from publisher.writing.manifest import beside
from publisher.writing.runs import measure


class _Puzzles(NamedTuple):
    chosen: Chosen
    warnings: list[str]


class BookPlan(NamedTuple):
    """`seed` is None if no puzzle was generated. The later fields let the next plan reuse this."""

    interior: Document
    cover: Document | None
    chapters: list[Chapter]
    pages: int
    seed: int | None
    state: dict[str, Any]
    puzzles: _Puzzles
    interior_warnings: list[str]


def plan_book(
    book: BookSettings, progress: Progress = quietly, earlier: BookPlan | None = None
) -> BookPlan:
    """Parts whose settings are as in an `earlier` plan are reused, with their warnings."""
    book = _completed(book)
    versions = Versions.beside(_outputs(book)[1], book)
    state = changes.state_of(book) | {"versions": versions.state}
    changed = {name for name in state if not earlier or state[name] != earlier.state[name]}
    plan = _with_new_front(book, earlier, changed) if earlier else None
    if plan is None:
        kept = None if not earlier or changed & changes.PUZZLE_SETTINGS else earlier.puzzles
        plan = _plan_interior(book, versions, progress, kept)
    for warning in plan.puzzles.warnings + plan.interior_warnings:
        warn(warning)
    if not book.keep_numbers:
        versions.warn_of_overlap({entry.number for entry in entries_of(plan.chapters)})
    return plan._replace(cover=_cover(book, plan), state=state)


def book_files(
    book: BookSettings, plan: BookPlan, progress: Progress = quietly
) -> dict[Path, bytes]:
    """Typeset, proofed and checked for the printer. Nothing is saved."""
    book = _completed(book)
    path, _, cover = _outputs(book)
    proofed = interior_pdf(plan.interior, book, progress)
    of_book = record.of_book(book, plan.puzzles.chosen.swaps, path.parent)
    files = proofed.files(path, plan.seed, record.of_puzzles(plan.chapters), **of_book)
    if plan.cover:
        files[cover] = cover_pdf(plan.cover, book, plan.pages)
    if book.listing:
        files |= listing_files(book, plan.interior, plan.chapters, path)
    return files


def write_book(book: BookSettings, progress: Progress = quietly) -> Publication:
    path, manifest, _ = _outputs(book)
    # A reprint may replace its own manifest, and so may a book that has it in `against`.
    against = [each for each in book.against if not Versions.beside(manifest, book).replaces(each)]
    inputs = replace(book, reprint=None, against=against).inputs()
    for output in (path, manifest):
        refuse_to_overwrite(output, inputs)
    plan = plan_book(book, progress)
    files = book_files(book, plan, progress)
    save_set(files, path, book, inputs, force=book.force)
    puzzles = tuple(entry.puzzle for entry in entries_of(plan.chapters))
    sides = plan.pages // 2 if book.booklet else plan.pages
    return Publication(tuple(files), sides, puzzles, plan.seed)


def _completed(book: BookSettings) -> BookSettings:
    """With what the manifest knows: the puzzles to swap in, and a reprint's words and design."""
    path, manifest, _ = _outputs(book)
    if book.swap and book.generates and book.seed is None and not book.reprint:
        if not manifest.is_file():
            raise BitpressError(
                f"There is no book {path} to swap a puzzle in. Name the book in ",
                Option("output"),
                ", or give its ",
                Option("seed"),
                ".",
                field="swap",
            )
        book = replace(book, reprint=manifest)
    if not book.reprint or book.recipe:
        return book
    printed, (first, *more) = record.read_record(book.reprint), book.sections
    sections = book.sections
    if not (more or first.heading) and any(headings := printed.headings or []):
        any_kind = replace(first, source=book.reprint, size=[], level=[])
        sections = [replace(any_kind, heading=heading) for heading in headings]
    title, volume = book.title or printed.title, book.volume or printed.volume
    output = Destination(path, is_folder=False)  # a title from the manifest does not rename it
    book = replace(book, output=output, title=title, volume=volume, sections=sections)
    return record.as_printed(book, printed)


def _plan_interior(
    book: BookSettings, versions: Versions, progress: Progress, puzzles: _Puzzles | None
) -> BookPlan:
    of_puzzles, of_pages = list[str](), list[str]()
    with warnings_to(of_pages.append):
        style = _style(book)
        trim_of(book, style)  # a wrong trim is refused before any puzzle is made
        with warnings_to(of_puzzles.append):
            puzzles = puzzles or _Puzzles(
                choose_puzzles(book, style, versions, progress), of_puzzles
            )
        chapters = chapters_of(book.sections, puzzles.chosen.sections, style.words)
        with_front = printer_named(book.printer).links and (
            book.cover or "cover" not in book.stated
        )
        front = front_cover(book, chapters, style) if with_front else None
        interior, pages = interior_of(book, chapters, style, measure, front)
    return BookPlan(interior, None, chapters, pages, puzzles.chosen.seed, {}, puzzles, of_pages)


def _with_new_front(book: BookSettings, earlier: BookPlan, changed: set[str]) -> BookPlan | None:
    """A user's templates may put the title anywhere, and a screen book starts with its cover."""
    if changed - changes.FRONT_SETTINGS or book.layout or printer_named(book.printer).links:
        return None
    values = about(book, earlier.chapters, earlier.interior.style.words)
    interior = changes.with_new_front(earlier.interior, values, measure)
    return earlier._replace(interior=interior) if interior else None


def _cover(book: BookSettings, plan: BookPlan) -> Document | None:
    if printer_named(book.printer).links:
        return None
    if not book.cover:
        if book.cover_picture:
            warn(
                "No cover is made, so the cover picture is not used. Add ",
                Option("cover", True),
                ".",
            )
        return None
    check_spine(book, plan.pages)
    return cover_of(book, plan.chapters, plan.pages, plan.interior.style)


def _style(book: BookSettings) -> HouseStyle:
    style = HouseStyle.of(book)
    style = replace(style, shade=min(style.shade, 1 - printer_named(book.printer).lightest_grey))
    if table := theme_option(style, "words", ""):
        style = replace(style, words=style.words.preferring(table))
    return style


def _outputs(book: BookSettings) -> tuple[Path, Path, Path]:
    """The book, its manifest and its cover. Volumes of one title get names of their own."""
    name = f"{(book.title or 'book')[:50]} {book.volume}" if book.volume else book.title
    path = pdf_path(book.output, name, "book")
    return path, beside(path, "manifest.json"), beside(path, "cover.pdf")
