"""Which reader a file needs. Its contents decide, since names are often wrong."""

from collections.abc import Iterable
from importlib import import_module

from publisher.errors import BitpressError, warn
from publisher.reading.files.encoding import to_text
from publisher.reading.files.source import OLD_OFFICE, ZIP, members
from publisher.reading.pieces import ReadOptions
from publisher.reading.seen import PlainText, Seen

# How a file starts, something that it holds, and the module whose `read(data, options)` gives
# what is seen in it. The first that fits reads the file, and a file that none fits is text.
FORMATS = (
    (b"%PDF-", b"", "pdf"),
    (b"SQLite format 3\0", b"", "ledger"),
    (ZIP, b"word/document", "word"),
    (ZIP, b"xl/workbook.xml", "sheets"),
    (ZIP, b"opendocument.spreadsheet", "sheets"),
    (OLD_OFFICE, "Workbook".encode("utf-16-le"), "sheets"),
)
NO_SCANS = (
    "A scan or a photo cannot be read. Ask for the file that it was made from, "
    "or type the grid as rows of 0, 1 and dots."
)
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"<svg")


def read_file(data: bytes, name: str, options: ReadOptions) -> Iterable[Seen]:
    for start, held, module in FORMATS:
        if data.startswith(start) and held in data:
            reader = import_module(f"publisher.reading.files.{module}")
            return list(reader.read(data, options))
    is_bitmap = data[:2] == b"BM" and data[6:10] == bytes(4)
    if data.startswith(_PICTURES) or data[4:8] == b"ftyp" or is_bitmap:
        raise BitpressError(f"It is a picture. {NO_SCANS}")
    if data.startswith(ZIP) and not members(data):
        raise BitpressError("It is damaged or cut short. Ask for it again.")
    if data.startswith((ZIP, OLD_OFFICE, b"{\\rtf", b"\x1f\x8b")):
        raise BitpressError(
            "It is an archive, a locked file, or a kind of document that cannot be read. "
            "Unpack it, or save it as docx, xlsx, PDF or text."
        )
    text, warning = to_text(data, options.encoding)
    if warning:
        warn(f"{name}: {warning}")
    return _in_text(text, name.lower())


def _in_text(text: str, name: str) -> Iterable[Seen]:
    if not text.strip():
        raise BitpressError("It is empty. Put a grid in it, as rows of 0, 1 and dots.")
    is_named_json = name.endswith((".json", ".jsonl"))
    if is_named_json or text.lstrip()[0] in "[{":
        from publisher.reading.files import json_shapes

        if values := json_shapes.read(text, is_named_json):
            return values
    if not name.endswith((".csv", ".tsv")):
        return [PlainText(text)]
    lines = [line for line in text[:100_000].splitlines() if line.strip()]
    separated = sum(any(mark in line for mark in ",;\t") for line in lines)
    return [PlainText(text, has_fields=2 * separated > len(lines))]
