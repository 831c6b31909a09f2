"""The preflight of a user's file."""

from pathlib import Path

from publisher.document.measures import parse_paper
from publisher.errors import BitpressError
from publisher.printers.preflight import Fault, preflight
from publisher.printers.profiles import Stock, printer_named
from publisher.reading.files.source import read_bytes


def preflight_file(path: Path, printer: str, trim: str | None, stock: Stock) -> list[Fault]:
    profile, size = printer_named(printer), parse_paper(trim) if trim else None
    content = read_bytes(path)
    try:
        return preflight(content, profile, size, stock)
    except BitpressError as error:
        raise BitpressError(f"Cannot measure {path}: {error}.") from error
