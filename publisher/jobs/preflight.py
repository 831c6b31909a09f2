"""The preflight of a user's file."""

from publisher.document.measures import parse_length, parse_paper
from publisher.errors import BitpressError
from publisher.printers.cover import Binding
from publisher.printers.preflight import PrintFault, preflight
from publisher.printers.profiles import printer_named
from publisher.reading.files.source import read_bytes
from publisher.settings.preflight import PreflightSettings


def preflight_file(settings: PreflightSettings) -> list[PrintFault]:
    trim = parse_paper(settings.trim) if settings.trim else None
    spine = parse_length(settings.spine) if settings.spine else None
    binding = Binding(settings.pages, spine) if settings.pages or settings.spine else None
    content, printer = read_bytes(settings.file), printer_named(settings.printer)
    try:
        return preflight(content, printer, trim, settings.stock, binding=binding)
    except BitpressError as error:
        raise BitpressError(f"Cannot measure {settings.file}: ", error, ".") from error
