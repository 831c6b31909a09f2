"""Whether a PDF, ours or not, meets a printer's requirements."""

from collections.abc import Iterator
from io import BytesIO

import pikepdf
import pypdfium2

from publisher.document.pdfium import open_pdf
from publisher.errors import BitpressError, warn
from publisher.messages import Option
from publisher.printers.cover import Binding, cover_faults
from publisher.printers.fault import PrintFault as PrintFault
from publisher.printers.fault import gathered
from publisher.printers.interior import interior_faults
from publisher.printers.pdfx import allows_profiles, pdfx_faults
from publisher.printers.profiles import Printer, Stock, Trim
from publisher.printers.survey import survey, unembedded_fonts

MAX_PAGES = 2000


def preflight(
    content: bytes,
    printer: Printer,
    trim: Trim | None = None,
    stock: Stock = "white",
    most_pages: int | None = MAX_PAGES,
    binding: Binding | None = None,
) -> list[PrintFault]:
    """For a press, a file of one page is a cover if it is wide or has a `binding`."""
    try:
        with pikepdf.open(BytesIO(content)) as pdf:
            if not 1 <= len(pdf.pages) <= (most_pages or len(pdf.pages)):
                raise BitpressError(f"it has {len(pdf.pages):,} pages; the limit is {MAX_PAGES:,}")
            faults = list(_in_file(pdf, printer))
            with open_pdf(content) as rendered:
                width, height = rendered.get_page_size(0)
                is_cover = printer.press and len(pdf.pages) == 1 and bool(width > height or binding)
                if is_cover:
                    faults += cover_faults(rendered[0], printer, trim, stock, binding or Binding())
                else:
                    faults += interior_faults(pdf, rendered, printer, trim, stock)
            if binding and not is_cover:
                text = " are for the cover of a book for a press. Leave them out."
                warn(Option("pages"), " and ", Option("spine"), text)
            profiles = printer.pdfx and allows_profiles(pdf)
            for number, page in enumerate(pdf.pages, 1):
                found = _on_page(page, printer, is_cover, profiles)
                faults += (PrintFault(*each, () if is_cover else (number,)) for each in found)
    except pikepdf.PasswordError:
        return [PrintFault("encryption", "The file needs a password. Save it without one.")]
    except (pikepdf.PdfError, pypdfium2.PdfiumError, TypeError, ValueError, LookupError) as error:
        raise BitpressError("it is not a PDF, or is damaged. Export it again") from error
    return gathered(faults)


def _in_file(pdf: pikepdf.Pdf, printer: Printer) -> Iterator[PrintFault]:
    described = any(key in pdf.docinfo for key in ("/Title", "/Author", "/Subject", "/Keywords"))
    held = {
        "encryption": pdf.is_encrypted,
        "bookmarks": "/First" in pdf.Root.get("/Outlines", {}),
        "metadata": described or "/Metadata" in pdf.Root,
    }
    for rule in printer.refuses:
        if held.get(rule):
            yield PrintFault(rule, f"The file has {rule}. Export it without.")
    if printer.pdfx:
        yield from pdfx_faults(pdf)


def _on_page(
    page: pikepdf.Page, printer: Printer, is_cover: bool, profiles_allowed: bool
) -> Iterator[tuple[str, str]]:
    for name in sorted(unembedded_fonts(page.obj.get("/Resources", {}), set())):
        yield "fonts", f"The font {name} is not embedded. Export with all fonts embedded."
    if "annotations" in printer.refuses and len(page.obj.get("/Annots", [])):
        yield "annotations", "There are links, comments or form fields. Remove them."
    if not printer.press:
        return
    found = survey(page)
    if found.smallest_type < (least := printer.smallest_type) - 0.02:
        yield "type", f"Type is as small as {found.smallest_type:.1f} pt. Use {least} pt or more."
    if found.lowest_dpi < (least := printer.image_dpi) - 0.5:
        yield "image", f"An image has {found.lowest_dpi:.0f} dpi. Use {least} dpi or more."
    is_transparent = found.transparency or (printer.pdfx and found.groups)
    if is_transparent and "transparency" in printer.refuses:
        yield "transparency", "There is transparency. Flatten it, or use solid colours."
    if printer.pdfx and (found.rgb or (found.profiles and not profiles_allowed)):
        yield "rgb", "There is RGB, or colour with a profile. Convert it to CMYK or greyscale."
    if found.undefined_space:
        yield "colour-space", "A colour's space is missing from the file. Export it again."
    if found.most_ink > (most := printer.most_ink) + 0.005:
        yield "ink", f"The inks add up to {found.most_ink:.0%}. Keep to {most:.0%}."
    if is_cover:
        return  # the rest is for pages in black ink
    if found.thinnest_line < (least := printer.thinnest_line) - 0.005:
        yield "line", f"A line is {found.thinnest_line:.2f} pt thin. Use {least} pt or more."
    if found.lightest_grey < (least := printer.lightest_grey) - 0.005:
        yield "grey", f"A grey is as light as {found.lightest_grey:.0%}. Use {least:.0%} or more."
    if found.colour and "colour" in printer.refuses:
        yield "colour", "There is colour. Convert it to greyscale."
