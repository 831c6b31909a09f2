"""Whether a PDF, ours or not, meets a printer's requirements."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from typing import Any

import pikepdf
import pypdfium2

from publisher.document.measures import INCH, PAPERS, Box, in_inches, paper_name
from publisher.document.pdfium import open_pdf
from publisher.errors import BitpressError
from publisher.printers.ink import SLACK, ink_extent, stray_ink
from publisher.printers.profiles import Printer, Stock
from publisher.printers.survey import survey, unembedded_fonts

MAX_PAGES = 2000
_SIZE_SLACK = 0.75
_COVER = (
    "It is one wide page, like a cover. These checks are for a book's interior, so give that file."
)
_COMMON_TRIMS = [
    *PAPERS.values(),
    *((w * INCH, h * INCH) for w, h in ((5, 8), (6, 9), (7, 10), (8, 10), (4.25, 6.875))),
]

Trim = tuple[float, float]


@dataclass(frozen=True)
class Fault:
    """One broken requirement. `pages` is empty if it concerns the whole file."""

    rule: str
    text: str
    pages: tuple[int, ...] = ()

    def __str__(self) -> str:
        runs = [
            [page for _, page in run]
            for _, run in groupby(enumerate(self.pages), lambda entry: entry[1] - entry[0])
        ]
        listed = [f"{run[0]}" + f"-{run[-1]}" * (len(run) > 1) for run in runs]
        where = ", ".join(listed[:8]) + f" and more, {len(self.pages)} in all" * (len(listed) > 8)
        return f"Page{'s' * (len(self.pages) > 1)} {where}: {self.text}" if where else self.text


def preflight(
    content: bytes,
    printer: Printer,
    trim: Trim | None = None,
    stock: Stock = "white",
    most_pages: int | None = MAX_PAGES,
) -> list[Fault]:
    try:
        with pikepdf.open(BytesIO(content)) as pdf:
            if not 1 <= len(pdf.pages) <= (most_pages or len(pdf.pages)):
                raise BitpressError(f"it has {len(pdf.pages):,} pages; the limit is {MAX_PAGES:,}")
            with open_pdf(content) as rendered:
                width, height = rendered.get_page_size(0)
                if printer.press and len(pdf.pages) == 1 and width > height:
                    return [Fault("pages", _COVER)]
                faults = [*_in_file(pdf, printer), *_on_paper(pdf, rendered, printer, trim, stock)]
            for number, page in enumerate(pdf.pages, 1):
                faults += (Fault(*found, (number,)) for found in _on_page(page, printer))
    except pikepdf.PasswordError:
        return [Fault("encryption", "The file needs a password. Save it without one.")]
    except (pikepdf.PdfError, pypdfium2.PdfiumError, TypeError, ValueError, LookupError) as error:
        raise BitpressError("it is not a PDF, or is damaged. Export it again") from error
    return _gathered(faults)


def _gathered(faults: list[Fault]) -> list[Fault]:
    pages: dict[tuple[str, str], list[int]] = {}
    for fault in faults:
        pages.setdefault((fault.rule, fault.text), []).extend(fault.pages)
    return [Fault(rule, text, tuple(numbers)) for (rule, text), numbers in pages.items()]


def _in_file(pdf: pikepdf.Pdf, printer: Printer) -> Iterator[Fault]:
    described = any(key in pdf.docinfo for key in ("/Title", "/Author", "/Subject", "/Keywords"))
    held = {
        "encryption": pdf.is_encrypted,
        "bookmarks": "/First" in pdf.Root.get("/Outlines", {}),
        "metadata": described or "/Metadata" in pdf.Root,
    }
    for rule in printer.refuses:
        if held.get(rule):
            yield Fault(rule, f"The file has {rule}. Export it without.")


def _on_page(page: pikepdf.Page, printer: Printer) -> Iterator[tuple[str, str]]:
    for name in sorted(unembedded_fonts(page.obj.get("/Resources", {}), set())):
        yield "fonts", f"The font {name} is not embedded. Export with all fonts embedded."
    if "annotations" in printer.refuses and len(page.obj.get("/Annots", [])):
        yield "annotations", "There are links, comments or form fields. Remove them."
    if not printer.press:
        return
    found = survey(page)
    if found.smallest_type < (least := printer.smallest_type) - 0.02:
        yield "type", f"Type is as small as {found.smallest_type:.1f} pt. Use {least} pt or more."
    if found.thinnest_line < (least := printer.thinnest_line) - 0.005:
        yield "line", f"A line is {found.thinnest_line:.2f} pt thin. Use {least} pt or more."
    if found.lightest_grey < (least := printer.lightest_grey) - 0.005:
        yield "grey", f"A grey is as light as {found.lightest_grey:.0%}. Use {least:.0%} or more."
    if found.lowest_dpi < (least := printer.image_dpi) - 0.5:
        yield "image", f"An image has {found.lowest_dpi:.0f} dpi. Use {least} dpi or more."
    if found.colour and "colour" in printer.refuses:
        yield "colour", "There is colour. Convert it to greyscale."
    if found.transparency and "transparency" in printer.refuses:
        yield "transparency", "There is transparency. Flatten it, or use solid greys."


def _on_paper(
    pdf: pikepdf.Pdf, rendered: Any, printer: Printer, trim: Trim | None, stock: Stock
) -> Iterator[Fault]:
    count, bleed = len(pdf.pages), printer.bleed * INCH
    size = rendered.get_page_size(0)
    trimmed = trim or _trim_of(pdf.pages[0], size, bleed)
    wanted = (trimmed[0] + 2 * bleed, trimmed[1] + 2 * bleed)
    if reason := printer.why_not(trimmed):
        yield Fault("size", f"The trim is {paper_name(*trimmed)}, and {reason}. Choose another.")
    if count < printer.fewest_pages:
        yield Fault(
            "pages", f"There are {count} pages. Add some, to {printer.fewest_pages} or more."
        )
    if count > (most := printer.page_limit(trimmed, stock) or count):
        yield Fault("pages", f"There are {count} pages. This trim takes {most} on {stock} paper.")
    if printer.press and count % 2:
        yield Fault("pages", f"There are {count} pages. Add a blank one to make the count even.")

    blank = []
    for number in range(1, count + 1):
        page = rendered[number - 1]
        if not _same(page.get_size(), wanted) and (printer.press or trim):
            cure = f"Make it {paper_name(*wanted)}" + ", which includes the bleed" * bool(bleed)
            yield Fault("size", f"The page is {paper_name(*page.get_size())}. {cure}.", (number,))
        elif printer.margin:
            yield from _margins(page, number, printer, printer.gutter(count))
        if printer.blank_run or (printer.last_page_blank and number == count):
            blank += [number] * (ink_extent(page, scale=0.5) is None)
        page.close()
    for _, entries in groupby(enumerate(blank), lambda entry: entry[1] - entry[0]):
        if len(run := tuple(number for _, number in entries)) > (printer.blank_run or count):
            yield Fault("blank", f"These are blank. Keep to {printer.blank_run} in a row.", run)
    if printer.last_page_blank and count not in blank:
        yield Fault("last-page", "The last page must be blank. Add a blank leaf.", (count,))


def _trim_of(page: pikepdf.Page, size: Trim, bleed: float) -> Trim:
    """A page of a well-known size has no bleed; any other is taken to include what is needed."""
    left, bottom, right, top = map(float, page.trimbox)
    if right - left < size[0] - _SIZE_SLACK and top - bottom < size[1] - _SIZE_SLACK:
        return right - left, top - bottom
    if any(_same(size, common) for common in _COMMON_TRIMS):
        return size
    return size[0] - 2 * bleed, size[1] - 2 * bleed


def _same(one: Trim, other: Trim) -> bool:
    return all(abs(a - b) <= _SIZE_SLACK for a, b in zip(one, other, strict=True))


def _margins(page: Any, number: int, printer: Printer, gutter: float) -> Iterator[Fault]:
    (width, height), bleed, margin = page.get_size(), printer.bleed * INCH, printer.margin * INCH
    sides = ("inside", "outside") if number % 2 else ("outside", "inside")
    left, right = (gutter, margin) if number % 2 else (margin, gutter)
    allowed = Box(bleed + left, bleed + margin, width - bleed - right, height - bleed - margin)
    if ink := stray_ink(page, allowed):
        gaps = ink.left, width - ink.right, height - ink.top, ink.bottom
        needs = zip((*sides, "top", "bottom"), gaps, (left, right, margin, margin), strict=True)
        for side, gap, need in needs:
            if gap - bleed < need - SLACK:
                text = (
                    f"Ink comes within {in_inches(max(0, gap - bleed))} of the {side} edge. Keep "
                    f"{in_inches(need)} clear, of page numbers and crop marks too."
                )
                yield Fault("margin", text, (number,))
