"""What a shop's page needs of a book: its front as a picture, and a few pages."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path

from publisher.document.model import Document, Flow, Pages
from publisher.document.pdfium import open_pdf, page_image
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.cover import front_cover
from publisher.settings.book import BookSettings
from publisher.writing.manifest import beside
from publisher.writing.pdf import pages_to_pdf, to_pdf
from publisher.writing.runs import page_count

FRONT_PIXELS = 2560  # along its longer side


def listing_files(
    book: BookSettings, interior: Document, chapters: list[Chapter], path: Path
) -> dict[Path, bytes]:
    style = interior.style
    front = to_pdf(Document([front_cover(book, chapters, style)], style))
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
