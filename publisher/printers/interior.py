"""An interior on paper: its size, its page count, its margins and its blank pages."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pikepdf

from publisher.document.measures import INCH, PAPERS, Box, in_inches, paper_name
from publisher.groups import consecutive
from publisher.printers.fault import PrintFault
from publisher.printers.ink import SLACK, characters, ink_extent, stray_ink
from publisher.printers.profiles import Printer, Stock, Trim

SIZE_SLACK = 0.75
_INCHES = (
    *((4.25, 6.875), (5, 8), (5.06, 7.81), (5.25, 8), (6, 9), (6.14, 9.21), (6.69, 9.61), (7, 10)),
    *((7.44, 9.69), (7.5, 9.25), (8, 10), (8.25, 6), (8.25, 8.25), (8.5, 8.5)),
)
COMMON_TRIMS = [*PAPERS.values(), *((width * INCH, height * INCH) for width, height in _INCHES)]


class _Bleed(NamedTuple):
    """`outer` is at the head, the foot and the fore-edge."""

    outer: float
    inner: float

    def page(self, trim: Trim) -> Trim:
        return trim[0] + self.outer + self.inner, trim[1] + 2 * self.outer

    def trim(self, page: Trim) -> Trim:
        return page[0] - self.outer - self.inner, page[1] - 2 * self.outer


def interior_faults(
    pdf: pikepdf.Pdf, rendered: Any, printer: Printer, trim: Trim | None, stock: Stock
) -> Iterator[PrintFault]:
    count, size = len(pdf.pages), rendered.get_page_size(0)
    trimmed = trim or _trim_of(pdf.pages[0], size, printer)
    bleeds = _bleeds(printer)
    bleed = next((each for each in bleeds if _same(each.page(trimmed), size)), bleeds[0])
    if reason := printer.why_not(trimmed):
        yield PrintFault(
            "size", f"The trim is {paper_name(*trimmed)}, and {reason}. Choose another."
        )
    if count < printer.fewest_pages:
        yield PrintFault(
            "pages", f"There are {count} pages. Add some, to {printer.fewest_pages} or more."
        )
    if count > (most := printer.page_limit(trimmed, stock) or count):
        yield PrintFault(
            "pages", f"There are {count} pages. This trim takes {most} on {stock} paper."
        )
    if printer.press and count % 2:
        yield PrintFault(
            "pages", f"There are {count} pages. Add a blank one to make the count even."
        )

    blank, wanted = [], bleed.page(trimmed)
    cure = f"Make it {paper_name(*wanted)}{', which includes the bleed' if bleed.outer else ''}."
    for number in range(1, count + 1):
        page = rendered[number - 1]
        if not _same(page.get_size(), wanted) and (printer.press or trim):
            yield PrintFault(
                "size", f"The page is {paper_name(*page.get_size())}. {cure}", (number,)
            )
        elif printer.margin:
            yield from _margins(page, number, printer.margin * INCH, printer.gutter(count), bleed)
        matters = printer.blank_run or (printer.last_page_blank and number == count)
        if matters and ink_extent(page, scale=0.5) is None:
            blank.append(number)
        page.close()
    for run in map(tuple, consecutive(blank)):
        if len(run) > (printer.blank_run or count):
            yield PrintFault(
                "blank", f"These are blank. Keep to {printer.blank_run} in a row.", run
            )
    if printer.last_page_blank and count not in blank:
        yield PrintFault("last-page", "The last page must be blank. Add a blank leaf.", (count,))


def _bleeds(printer: Printer) -> list[_Bleed]:
    """The bleeds that the printer takes, with its usual one first."""
    usual = _Bleed(printer.bleed * INCH, printer.bleed * INCH)
    return [usual, _Bleed(printer.outer_bleed * INCH, 0)] if printer.outer_bleed else [usual]


def _trim_of(page: pikepdf.Page, size: Trim, printer: Printer) -> Trim:
    """The trim box if it is smaller than the page, or else a common size plus a bleed."""
    left, bottom, right, top = map(float, page.trimbox)
    if right - left < size[0] - SIZE_SLACK and top - bottom < size[1] - SIZE_SLACK:
        return right - left, top - bottom
    trims = [bleed.trim(size) for bleed in _bleeds(printer)]
    known = (each for each in (size, *trims) if any(_same(each, c) for c in COMMON_TRIMS))
    return next(known, trims[0])


def _same(one: Trim, other: Trim) -> bool:
    return all(abs(a - b) <= SIZE_SLACK for a, b in zip(one, other, strict=True))


def _margins(
    page: Any, number: int, margin: float, gutter: float, bleed: _Bleed
) -> Iterator[PrintFault]:
    width, height = page.get_size()
    inside, outside = ("inside", gutter, bleed.inner), ("outside", margin, bleed.outer)
    left, right = (inside, outside) if number % 2 else (outside, inside)
    edge = margin + bleed.outer
    allowed = Box(left[1] + left[2], edge, width - right[1] - right[2], height - edge)
    what, ink = "Ink", stray_ink(page, allowed)
    if ink and bleed.outer and not Box(SLACK, SLACK, width - SLACK, height - SLACK).holds(ink):
        # Art that runs off the page is what a bleed is for. The text must still keep clear.
        what, ink = "Text", _extent([box for _, box in characters(page)])
    if ink is None:
        return
    sides = left, right, ("top", margin, bleed.outer), ("bottom", margin, bleed.outer)
    gaps = ink.left, width - ink.right, height - ink.top, ink.bottom
    for (side, need, cut), gap in zip(sides, gaps, strict=True):
        if gap - cut < need - SLACK:
            text = (
                f"{what} comes within {in_inches(max(0, gap - cut))} of the {side} edge. Keep "
                f"{in_inches(need)} clear, of page numbers and crop marks too."
            )
            yield PrintFault("margin", text, (number,))


def _extent(boxes: list[Box]) -> Box | None:
    if not boxes:
        return None
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))
