"""From a book's settings to the files that a printer takes."""

from pathlib import Path
from typing import NamedTuple

from publisher.batch.stream import fresh_seed
from publisher.document.model import Document
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import Chapter, chapters_of
from publisher.editions.book.cover import check_spine, cover_of
from publisher.editions.book.interior import interior_of, trim_of
from publisher.editions.selection import Progress, quietly, select
from publisher.errors import BitpressError, warn
from publisher.files import write_files
from publisher.jobs.publication import Publication, pdf_path
from publisher.printers.preflight import preflight
from publisher.printers.profiles import printer_named
from publisher.settings.book import BookSettings
from publisher.writing.manifest import beside
from publisher.writing.pdf import to_pdf
from publisher.writing.runs import measure


class BookPlan(NamedTuple):
    """`seed` is None if no puzzle was generated."""

    interior: Document
    cover: Document | None
    chapters: list[Chapter]
    pages: int
    seed: int | None


def plan_book(book: BookSettings, progress: Progress = quietly) -> BookPlan:
    style, trim = HouseStyle.of(book), trim_of(book)
    seed = fresh_seed() if book.seed is None else book.seed
    chosen = select(book.sections, seed, book.jobs, progress)
    chapters = chapters_of(book.sections, chosen, style.words)
    interior, pages = interior_of(book, chapters, style, measure)
    cover = None
    if book.cover:
        check_spine(book, pages)
        cover = cover_of(book, chapters, trim, pages, style)
    elif book.cover_picture:
        warn("No cover is made, so the cover picture is not used. Add --cover.")
    generated = any(section.specs() for section in book.sections)
    return BookPlan(interior, cover, chapters, pages, seed if generated else None)


def write_book(
    book: BookSettings, output: Path | None = None, progress: Progress = quietly
) -> Publication:
    path, printer = pdf_path(output or book.output, book.title, "book"), printer_named(book.printer)
    plan, trim = plan_book(book, progress), trim_of(book)
    proofed = to_pdf(plan.interior, progress)
    sheet = None if book.booklet else trim
    if faults := preflight(proofed.pdf, printer, sheet, book.stock, most_pages=None):
        heading = f"The book would not pass {printer.name}'s checks, so nothing was written:"
        raise BitpressError("\n  ".join([heading, *map(str, faults)]))

    files, cover = proofed.files(path, plan.seed), beside(path, "cover.pdf")
    if plan.cover:
        files[cover] = to_pdf(plan.cover).pdf
    write_files(files, book.inputs())
    if not book.cover and cover.is_file():
        warn(f"{cover} is from an earlier run, and its spine may not fit. Add --cover.")
    puzzles = tuple(entry.puzzle for chapter in plan.chapters for entry in chapter.entries)
    return Publication(tuple(files), proofed.pages, puzzles, plan.seed)
