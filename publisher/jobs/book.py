"""From a book's settings to the files that a printer takes."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from publisher.document.model import Document
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.cover import check_spine, cover_of, front_cover
from publisher.editions.book.design import theme_option, trim_of
from publisher.editions.book.interior import interior_of
from publisher.editions.book.puzzles import choose_chapters
from publisher.editions.selection import Progress, quietly
from publisher.errors import BitpressError, warn
from publisher.files import refuse_to_overwrite
from publisher.jobs.publication import Publication, pdf_path
from publisher.jobs.saving import save_pdfs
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
    style = _style(book)
    trim, on_screen = trim_of(book, style), printer_named(book.printer).links
    chapters, seed = choose_chapters(book, style, _outputs(book), progress)
    with_front = on_screen and (book.cover or "cover" not in book.stated)
    front = front_cover(book, chapters, trim, style) if with_front else None
    interior, pages = interior_of(book, chapters, style, measure, front)
    cover = None
    if book.cover and not on_screen:
        check_spine(book, pages)
        cover = cover_of(book, chapters, trim, pages, style)
    elif book.cover_picture and not on_screen:
        warn("No cover is made, so the cover picture is not used. Add --cover.")
    return BookPlan(interior, cover, chapters, pages, seed)


def write_book(book: BookSettings, progress: Progress = quietly) -> Publication:
    path, _, cover = outputs = _outputs(book)
    inputs = book.inputs()
    if book.reprint:
        inputs.remove(book.reprint)  # a reprint may take the place of its book
    for output in outputs[:2]:
        refuse_to_overwrite(output, inputs)
    plan, printer = plan_book(book, progress), printer_named(book.printer)
    proofed = to_pdf(plan.interior, progress)
    trim = None if book.booklet else trim_of(book, plan.interior.style)
    if faults := preflight(proofed.pdf, printer, trim, book.stock, most_pages=None):
        heading = f"The book would not pass {printer.name}'s checks, so nothing was written:"
        raise BitpressError("\n  ".join([heading, *map(str, faults)]))

    files = proofed.files(path, plan.seed, each=_for_reprints(plan.chapters))
    if plan.cover:
        files[cover] = to_pdf(plan.cover).pdf
    save_pdfs(files, inputs, book.output)
    if not plan.cover and cover.is_file() and not printer.links:
        warn(f"{cover} is from an earlier run, and its spine may not fit. Add --cover.")
    puzzles = tuple(entry.puzzle for chapter in plan.chapters for entry in chapter.entries)
    return Publication(tuple(files), proofed.pages, puzzles, plan.seed)


def _style(book: BookSettings) -> HouseStyle:
    style = HouseStyle.of(book)
    if book.volume:
        style = replace(style, watched=style.watched | {"volume": "book.volume"})
    if table := theme_option(style, "words", ""):
        style = replace(style, words=style.words.preferring(table))
    return style


def _outputs(book: BookSettings) -> tuple[Path, Path, Path]:
    """The book, its manifest and its cover. Volumes of one title get names of their own."""
    name = f"{(book.title or 'book')[:50]} {book.volume}" if book.volume else book.title
    path = pdf_path(book.output, name, "book")
    return path, beside(path, "manifest.json"), beside(path, "cover.pdf")


def _for_reprints(chapters: list[Chapter]) -> dict[int, dict[str, Any]]:
    """What the manifest says of each number, beyond its puzzle."""
    return {
        entry.number: {"section": chapter.section} | ({"date": str(entry.day)} if entry.day else {})
        for chapter in chapters
        for entry in chapter.entries
    }
