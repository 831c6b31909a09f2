"""The cover: back, spine and front on one page, or the front alone."""

from dataclasses import replace

from publisher.document.measures import INCH, MM, Frame, in_mm, parse_length
from publisher.document.model import Document, Pages, PdfOptions
from publisher.document.style import HouseStyle
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.cover_art import Art, art_for, picture_for
from publisher.editions.book.cover_barcode import Barcode
from publisher.editions.book.cover_design import design_of
from publisher.editions.book.cover_values import design_values
from publisher.editions.book.design import trim_of
from publisher.errors import BitpressError, warn
from publisher.messages import Option
from publisher.printers.profiles import COVER_BLEED, barcode_area, printer_named
from publisher.settings.book import BookSettings

SPINE_CLEARANCE = 0.0625 * INCH  # on each side of its text, as the fold can wander
SPINE_SLACK = 0.5 * MM


def spine_width(book: BookSettings, pages: int) -> float:
    if book.spine is not None:
        return parse_length(book.spine)
    if book.booklet:
        return 0
    if own := printer_named(book.printer).spine(pages, book.stock):
        return own
    raise BitpressError(
        f"The cover needs the spine's width, and we have no sourced figure for {book.printer}. "
        f"Ask the printer how thick {pages} pages are, and give that length in mm or in as ",
        Option("spine"),
        ".",
        field="spine",
    )


def check_spine(book: BookSettings, pages: int) -> None:
    spine, own = spine_width(book, pages), printer_named(book.printer).spine(pages, book.stock)
    if own and abs(spine - own) > SPINE_SLACK:
        warn(
            f"The spine is given as {in_mm(spine)}, and by {book.printer}'s figure {pages} pages "
            f"measure {in_mm(own)}. Leave out the spine to use that."
        )


def cover_of(
    book: BookSettings, chapters: list[Chapter], pages: int, style: HouseStyle
) -> Document:
    printer = printer_named(book.printer)
    spine = spine_width(book, pages)
    for_text = spine - 2 * SPINE_CLEARANCE if pages >= printer.spine_text_from else 0
    page = _page(book, chapters, style, spine, for_text)
    title = None if "metadata" in printer.refuses else page.values["book"]["title"]
    return Document([page], style, PdfOptions(title, book.lang, author=book.author))


def front_cover(book: BookSettings, chapters: list[Chapter], style: HouseStyle) -> Pages:
    """The front alone, with no bleed."""
    return _page(book, chapters, style, None, 0)


def _page(
    book: BookSettings,
    chapters: list[Chapter],
    style: HouseStyle,
    spine: float | None,
    for_text: float,
) -> Pages:
    """`spine` is None for the front alone. `for_text` is the width that its type may take."""
    width, height = trim = trim_of(book, style)
    design, bleed = design_of(book, style.layout), 0 if spine is None else COVER_BLEED
    art = None
    if book.cover_art:
        art = art_for(book.cover_art, trim, spine)
    elif book.cover_picture:
        art = picture_for(book.cover_picture, trim, bleed)
    values = design_values(book, chapters, trim, style, design, for_text) | {
        "width": width,
        "height": height,
        "bleed": bleed,
        "front_only": spine is None,
        "spine": spine or 0,
        "art": art,
        "barcode": barcode_area(width),
        "bars": None if spine is None else _bars(book, art),
        "keeps_barcode_area": printer_named(book.printer).keeps_barcode_area,
    }
    template = "covers/whole.html" if art and art.whole else design.template
    across = width if spine is None else 2 * width + spine
    frame = replace(Frame.plain(across, height, 0), bleed=bleed)
    return Pages(template, frame, [None], values)


def _bars(book: BookSettings, art: Art | None) -> Barcode | None:
    if not (book.isbn and book.barcode):
        return None
    if art and art.whole and "barcode" not in book.stated:
        warn(
            f"Nothing is put over {book.cover_art}, so it gets no barcode. Add ",
            Option("barcode", True),
            " if it has a place for one, or ",
            Option("barcode", False),
            " if it needs none.",
        )
        return None
    return Barcode(book.isbn)
