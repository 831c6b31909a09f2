"""From a book's settings to the files that a printer takes."""

from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.measures import paper_name, parse_paper
from publisher.editions.book.chapters import chapters_of
from publisher.editions.book.cover import check_spine, make_cover
from publisher.editions.book.interior import Interior
from publisher.editions.selection import Progress, quietly, select
from publisher.errors import BitpressError, warn
from publisher.files import write_files
from publisher.jobs.publication import Publication, pdf_path
from publisher.layout import Layout
from publisher.printers.preflight import preflight
from publisher.printers.profiles import Printer, printer_named
from publisher.settings.book import BookSettings
from publisher.writing.manifest import beside
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import run_press
from publisher.writing.typeset import Typesetter


def write_book(
    book: BookSettings, output: Path | None, progress: Progress = quietly
) -> Publication:
    printer, words = printer_named(book.printer), book.words()
    trim = _trim(book, printer)
    setter = Typesetter(words, Layout(book.layout), book.recipe.parent if book.recipe else None)
    seed = fresh_seed() if book.seed is None else book.seed
    chapters = chapters_of(book.sections, select(book.sections, seed, book.jobs, progress), words)

    # A thicker book needs a wider gutter, which may make it thicker still.
    pages, text_is_set = 0, False
    while not text_is_set:
        interior = Interior(book, chapters, trim, pages, words, setter)
        if printer.gutter(interior.plan.pages) <= printer.gutter(pages):
            interior.set_text()
        text_is_set = printer.gutter(interior.plan.pages) <= printer.gutter(pages)
        pages = interior.plan.pages
    interior.refuse_if_too_long()
    if book.cover:
        check_spine(book, pages)  # ask for it before the slow part
    elif book.cover_picture:
        warn("No cover is made, so the cover picture is not used. Add --cover.")

    title = None if "metadata" in printer.refuses else book.title or words("puzzle.plural")
    finish = PdfOptions(title, book.lang, printer.press, printer.links, book.booklet)
    parts = interior.parts(progress)
    if (found := sum(len(part.pages) for part in parts)) != pages:
        raise BitpressError(f"The layout gives {found} pages where {pages} are planned. Mend it.")
    leaves = interior.plan.puzzles + interior.plan.answers
    grids = (slot.grid for leaf in leaves for slot in leaf.slots)
    proofed = run_press(parts, finish, grids)
    sheet = None if book.booklet else trim
    if faults := preflight(proofed.pdf, printer, sheet, book.stock, most_pages=None):
        heading = f"The book would not pass {printer.name}'s checks, so nothing was written:"
        raise BitpressError("\n  ".join([heading, *map(str, faults)]))

    path = pdf_path(output, book.title, "book")
    used = seed if any(section.specs() for section in book.sections) else None
    files = proofed.files(path, used)
    cover = beside(path, "cover.pdf")
    if book.cover:
        files[cover] = make_cover(book, chapters, trim, pages, words, setter)
    write_files(files, book.inputs() + ([book.cover_picture] if book.cover_picture else []))
    if not book.cover and cover.is_file():
        warn(f"{cover} is from an earlier run, and its spine may not fit. Add --cover.")
    puzzles = tuple(entry.puzzle for chapter in chapters for entry in chapter.entries)
    return Publication(tuple(files), proofed.pages, puzzles, used)


def _trim(book: BookSettings, printer: Printer) -> tuple[float, float]:
    if book.booklet and (printer.press or printer.links):
        raise BitpressError(
            f"A booklet is for a desktop printer, not {printer.name}. Use --printer home."
        )
    usual = "a5" if book.booklet else "6x9in" if printer.press else "a4"
    if printer.press and book.large_print:
        usual = "8.5x11in"
    trim = parse_paper(book.trim or usual)
    if reason := printer.why_not(trim):
        raise BitpressError(f"The trim is {paper_name(*trim)}, and {reason}. Choose another.")
    return trim
