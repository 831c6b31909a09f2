"""A book's interior and cover as its printer takes them, each checked by preflight."""

from dataclasses import replace

from pikepdf import Pdf

from publisher.document.model import Document
from publisher.editions.book.cover import spine_width
from publisher.editions.book.design import trim_of
from publisher.errors import BitpressError, warn
from publisher.printers.cover import Binding
from publisher.printers.preflight import PrintFault, preflight
from publisher.printers.profiles import Printer, printer_named
from publisher.progress import Progress
from publisher.settings.book import BookSettings
from publisher.writing import pdfx
from publisher.writing.pdf import Proofed, to_pdf


def interior_pdf(interior: Document, book: BookSettings, progress: Progress) -> Proofed:
    printer = printer_named(book.printer)
    proofed = _to_pdf(interior, printer, progress)
    trim = None if book.booklet else trim_of(book, interior.style)
    if faults := preflight(proofed.pdf, printer, trim, book.stock, most_pages=None):
        raise BitpressError(_failing("book", printer, faults, ", so nothing was written"))
    return proofed


def cover_pdf(cover: Document, book: BookSettings, pages: int) -> bytes:
    """With a layout of the user's own, a cover's faults are warnings and not errors."""
    printer = printer_named(book.printer)
    pdf = _to_pdf(cover, printer).pdf
    if not printer.press:
        return pdf
    trim, binding = trim_of(book, cover.style), Binding(pages, spine_width(book, pages))
    if faults := preflight(pdf, printer, trim, book.stock, binding=binding):
        if not book.layout:
            raise BitpressError(_failing("cover", printer, faults, ", so nothing was written"))
        warn(_failing("cover", printer, faults))
    return pdf


def _to_pdf(document: Document, printer: Printer, progress: Progress | None = None) -> Proofed:
    if not printer.pdfx:
        return to_pdf(document, progress)

    def finish(pdf: Pdf) -> None:
        if not document.options.grey:
            from publisher.writing.cmyk import to_cmyk

            to_cmyk(pdf, printer.most_ink)
        pdfx.to_pdfx(pdf)

    options = replace(document.options, version=pdfx.VERSION)
    return to_pdf(replace(document, options=options), progress, finish)


def _failing(part: str, printer: Printer, faults: list[PrintFault], outcome: str = "") -> str:
    heading = f"The {part} would not pass {printer.name}'s checks{outcome}:"
    return "\n  ".join([heading, *map(str, faults)])
