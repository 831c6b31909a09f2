"""A book's files as its printer takes them, and those for a shop's page."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path

from pikepdf import Pdf

from publisher.document.model import Document, Flow, Pages
from publisher.document.pdfium import open_pdf, page_image
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.cover import front_cover, spine_width
from publisher.editions.book.design import trim_of
from publisher.editions.selection import Progress
from publisher.errors import BitpressError, warn
from publisher.printers.cover import Binding
from publisher.printers.preflight import preflight
from publisher.printers.profiles import printer_named
from publisher.settings.book import BookSettings
from publisher.writing import pdfx
from publisher.writing.manifest import beside
from publisher.writing.pdf import Proofed, pages_to_pdf, to_pdf
from publisher.writing.runs import page_count

FRONT_PIXELS = 2560  # along its longer side


def printers_pdf(
    document: Document, book: BookSettings, progress: Progress | None = None
) -> Proofed:
    printer = printer_named(book.printer)
    if not printer.pdfx:
        return to_pdf(document, progress)

    def finish(pdf: Pdf) -> None:
        if not document.options.grey:
            from publisher.writing.cmyk import to_cmyk

            to_cmyk(pdf, printer.most_ink)
        pdfx.to_pdfx(pdf)

    options = replace(document.options, version=pdfx.VERSION)
    return to_pdf(replace(document, options=options), progress, finish)


def cover_pdf(cover: Document, book: BookSettings, pages: int) -> bytes:
    """Checked for the printer. A layout's own cover is its maker's to judge, and is written."""
    pdf, printer = printers_pdf(cover, book).pdf, printer_named(book.printer)
    if not printer.press:
        return pdf
    trim, binding = trim_of(book, cover.style), Binding(pages, spine_width(book, pages))
    if faults := preflight(pdf, printer, trim, book.stock, binding=binding):
        heading = f"The cover would not pass {printer.name}'s checks"
        if not book.layout:
            raise BitpressError("\n  ".join([f"{heading}, so nothing was written:", *map(str, faults)]))
        warn("\n  ".join([f"{heading}:", *map(str, faults)]))
    return pdf


def listing_files(
    book: BookSettings, interior: Document, chapters: list[Chapter], path: Path
) -> dict[Path, bytes]:
    """The front as a picture, and a few pages."""
    style = interior.style
    front = to_pdf(Document([front_cover(book, chapters, trim_of(book, style), style)], style))
    with open_pdf(front.pdf) as pdf:
        image = page_image(pdf[0], FRONT_PIXELS / max(pdf[0].get_size()), grey=False)
    image.save(picture := BytesIO(), "JPEG", quality=92, subsampling=0, dpi=(300, 300))
    sample = pages_to_pdf(interior, _sample_pages(interior, chapters))
    return {beside(path, "front.jpg"): picture.getvalue(), beside(path, "sample.pdf"): sample.pdf}


def _sample_pages(interior: Document, chapters: list[Chapter]) -> set[int]:
    """The rules, the first puzzles of the first, middle and last chapter, and some answers."""
    planned = [
        page
        for run in interior.runs
        if isinstance(run, Pages) and run.template == "book/pages.html"
        for page in run.items
    ]
    shown = {chapters[n].entries[0].number for n in (0, len(chapters) // 2, -1)}
    numbers = {
        page.number
        for page in planned
        if page.kind == "puzzles" and shown & {slot.entry.number for slot in page.slots}
    }
    numbers.add(next(page.number for page in planned if page.kind == "answers"))
    return numbers | _first_page_of("book/guide.html", interior)


def _first_page_of(template: str, document: Document) -> set[int]:
    for index, run in enumerate(document.runs):
        if isinstance(run, Flow) and run.template == template:
            return {page_count(replace(document, runs=document.runs[:index])) + 1}
    return set()
