"""The pages of a PDF that someone else made, fitted to ours."""

from io import BytesIO

import pikepdf
import pypdfium2

from publisher.document.measures import Box, Frame
from publisher.document.model import ReadyPages
from publisher.document.pdfium import open_pdf
from publisher.errors import BitpressError
from publisher.printers.ink import stray_ink
from publisher.writing.page import Page, ReadyPage

SAME_SIZE = 2  # points


def ready_pages(run: ReadyPages, first_page: int) -> list[Page]:
    """A page of the trim's size stays as it is, unless its ink reaches into the margins."""
    frame, pages = run.frame, []
    width, height = frame.width + 2 * frame.bleed, frame.height + 2 * frame.bleed
    try:
        pdf = _trimmed(run.pdf)
        measured = _measured(pdf, frame)
    except (pypdfium2.PdfiumError, pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise BitpressError(
            f"{run.name} cannot be read as a PDF. Save it again, without a password."
        ) from error
    for index, (across, up, clear) in enumerate(measured):
        left = frame.inside if (first_page + index) % 2 else frame.outside
        x, y, scale = frame.width / 2, frame.height / 2, 1.0
        if not clear:
            x, y = left + frame.area_width / 2, frame.bottom + frame.area_height / 2
            scale = min(1, frame.area_width / across, frame.area_height / up)
        half = Box(-across * scale / 2, -up * scale / 2, across * scale / 2, up * scale / 2)
        ready = ReadyPage(pdf, index, half.moved(x + frame.bleed, y + frame.bleed), run.name)
        pages.append(Page(width, height, ready=ready, bleed=frame.bleed))
    return pages


def _trimmed(pdf: bytes) -> bytes:
    """Without bleed, crop marks and annotations."""
    with pikepdf.open(BytesIO(pdf)) as opened:
        for page in opened.pages:
            page.cropbox = page.trimbox
            page.obj.Annots = pikepdf.Array()
        opened.save(file := BytesIO(), deterministic_id=True)
    return file.getvalue()


def _measured(pdf: bytes, frame: Frame) -> list[tuple[float, float, bool]]:
    """Each page's size, and whether it can stay so on either side of a spread."""
    side = max(frame.safe, frame.inside)
    safe = Box(side, frame.safe, frame.width - side, frame.height - frame.safe)
    found = []
    with open_pdf(pdf) as document:
        for page in document:
            across, up = page.get_size()
            same = max(abs(across - frame.width), abs(up - frame.height)) < SAME_SIZE
            found.append((across, up, same and stray_ink(page, safe) is None))
    return found
