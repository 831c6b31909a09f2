"""The preflight of a user's file."""

from publisher.document.measures import parse_paper
from publisher.errors import BitpressError
from publisher.printers.preflight import Fault, preflight
from publisher.printers.profiles import printer_named
from publisher.reading.files.source import read_bytes
from publisher.settings.preflight import PreflightSettings


def preflight_file(settings: PreflightSettings) -> list[Fault]:
    trim = parse_paper(settings.trim) if settings.trim else None
    content = read_bytes(settings.file)
    try:
        return preflight(content, printer_named(settings.printer), trim, settings.stock)
    except BitpressError as error:
        raise BitpressError(f"Cannot measure {settings.file}: {error}.") from error
