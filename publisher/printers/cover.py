"""A one-piece cover on paper: its size, and where its text stands."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from publisher.document.measures import INCH, Box, in_inches, paper_name
from publisher.errors import warn
from publisher.messages import Option
from publisher.printers.fault import PrintFault
from publisher.printers.ink import characters
from publisher.printers.interior import COMMON_TRIMS, SIZE_SLACK
from publisher.printers.profiles import COVER_BLEED as BLEED
from publisher.printers.profiles import Printer, Stock, Trim, barcode_area

_IN_A_BARCODE = set("0123456789ISBNX-:>")


class Binding(NamedTuple):
    """What is known of the book that a cover goes round. A `spine` overrides the printer's."""

    pages: int | None = None
    spine: float | None = None


def cover_faults(
    page: Any, printer: Printer, trim: Trim | None, stock: Stock, binding: Binding
) -> Iterator[PrintFault]:
    (width, height), (pages, spine) = page.get_size(), binding
    if spine is None and pages:
        spine = printer.spine(pages, stock)
    if trim is None or spine is None:
        how = Option("pages" if printer.spine_per_page else "spine")
        told = "This is a cover. To check its width and its spine too, give "
        warn(told, Option("trim"), " and ", how, ".")
    if fault := _size_fault((width, height), trim, spine):
        yield fault
        return

    text = list(characters(page))
    edge = BLEED + printer.cover_margin * INCH
    if not all(Box(edge, edge, width - edge, height - edge).holds(box) for _, box in text):
        clear = in_inches(printer.cover_margin * INCH)
        yield PrintFault("margin", f"Text comes within {clear} of the trim. Move it inwards.")
    if trim is None:
        return
    folds = BLEED + trim[0], width - BLEED - trim[0]
    if any(box.left < fold < box.right for fold in folds for _, box in text):
        yield PrintFault(
            "spine", "Text runs over a fold of the spine. Move it, or make it smaller."
        )
    too_thin = pages is not None and pages < printer.spine_text_from
    if too_thin and any(folds[0] < box.left < folds[1] for _, box in text):
        least = printer.spine_text_from
        yield PrintFault("spine", f"The spine has text, which needs {least} pages. Remove it.")
    area = barcode_area(trim[0]).moved(BLEED, BLEED)
    covered = {sign for sign, box in text if area.overlaps(box)}
    if printer.keeps_barcode_area and covered - _IN_A_BARCODE:
        yield PrintFault(
            "barcode", "Text stands where the barcode goes, at the foot of the back. Move it."
        )


def _size_fault(size: Trim, trim: Trim | None, spine: float | None) -> PrintFault | None:
    (width, height), stated = size, f"The cover is {paper_name(*size)}."
    bleed = f"{in_inches(BLEED)} of bleed all round"
    if trim is None:
        heights = [common[1] for common in COMMON_TRIMS]
        bare, bled = (
            any(abs(height - extra - each) <= SIZE_SLACK for each in heights)
            for extra in (0, 2 * BLEED)
        )
        return PrintFault("size", f"{stated} Add {bleed}.") if bare and not bled else None
    panels, tall = 2 * (trim[0] + BLEED), trim[1] + 2 * BLEED
    if spine is None:
        if abs(height - tall) <= SIZE_SLACK and width > panels:
            return None
        wanted = f"{in_inches(tall)} high, and {in_inches(panels)} wide plus the spine"
        return PrintFault("size", f"{stated} Make it {wanted}, which includes {bleed}.")
    if abs(height - tall) <= SIZE_SLACK and abs(width - panels - spine) <= INCH / 64:
        return None
    parts = f"a spine of {in_inches(spine)} and {bleed}"
    return PrintFault("size", f"{stated} Make it {paper_name(panels + spine, tall)}, with {parts}.")
