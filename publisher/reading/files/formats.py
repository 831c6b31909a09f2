"""Which reader a file needs. Its contents decide, since names are often wrong."""

import re
from importlib import import_module

from publisher.errors import BitpressError, warn
from publisher.reading.files.delimited import is_separated, opening_lines
from publisher.reading.files.encoding import to_text
from publisher.reading.files.source import OLD_OFFICE, ZIP, NothingToRead, members
from publisher.reading.seen import PictureFile, PlainText, Seen


def _stream(name: str) -> bytes:
    """As an old Office file names its parts."""
    return f"{name}\0".encode("utf-16-le")


_AS_WORD = "Open it in Word and save it as a Word Document (.docx)."
_AS_EXCEL = "Open it in Excel and save it as an Excel Workbook (.xlsx)."
_AS_PDF = "Open it in the program that made it, and export it as a PDF."

# How a file starts, and something that it holds: in a zipped one, the start of a part's name. Then
# the module whose `read(data)` gives what is seen in it, or else what the user is told.
# The first that fits counts, and a file that none fits is a picture, an e-mail or text.
FORMATS = (
    (b"%PDF-", b"", "pdf"),
    (b"SQLite format 3\0", b"", "ledger"),
    (ZIP, b"word/document", "word"),
    (ZIP, b"xl/workbook.xml", "xlsx"),
    (ZIP, b"xl/workbook.bin", f"It is an Excel binary workbook (.xlsb). {_AS_EXCEL}"),
    (ZIP, b"ppt/presentation", f"It is a PowerPoint presentation. {_AS_PDF}"),
    (ZIP, b"Index/Document.iwa", f"It is a Pages, Numbers or Keynote file. {_AS_PDF}"),
    (ZIP, b"META-INF/manifest.xml", "opendocument"),
    (ZIP, b"content.xml", "opendocument"),
    (ZIP, b"", "archive"),
    (OLD_OFFICE, "__substg1.0".encode("utf-16-le"), "It is an Outlook message (.msg). Save its "
     "attachments and check those, or save the message as .eml or HTML."),
    (OLD_OFFICE, _stream("EncryptedPackage"), "It is locked with a password. Save it without one."),
    (OLD_OFFICE, _stream("WordDocument"), f"It is a Word 97-2003 document (.doc). {_AS_WORD}"),
    (OLD_OFFICE, _stream("PowerPoint Document"), f"It is a PowerPoint presentation. {_AS_PDF}"),
    (OLD_OFFICE, _stream("Workbook"), "xls"),
    (OLD_OFFICE, _stream("Book"), "xls"),
    (OLD_OFFICE, b"", f"It is an older Office file, of a kind that cannot be read. {_AS_PDF}"),
    (b"{\\rtf", b"", f"It is in Rich Text Format (.rtf). {_AS_WORD}"),
    (b"\x78\x9f\x3e\x22", b"", "It is Outlook's winmail.dat. Ask for its files in a zip file."),
    ((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"), b"", "It is an archive, but no zip "
     "file. Unpack it first."),
)  # fmt: skip
_XML_FORMATS = {
    "schemas-microsoft-com:office:spreadsheet": f"It is an Excel 2003 XML spreadsheet. {_AS_EXCEL}",
    'progid="Word.Document"': f"It is a Word XML document. {_AS_WORD}",
    "<office:document": "It is a flat OpenDocument file. Save it as .odt or .ods.",
    "<svg": f"It is an SVG drawing. {_AS_PDF}",
}
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|....ftyp(?:hei|hev|m[is]f|avi)",
    re.S,
)
_MAIL = re.compile(
    rb"(?:[\w-]+:.*\n|[ \t].*\n|From .*\n){0,500}?(?:MIME-Version|Message-ID|Received):", re.I
)
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body|meta|table)\b", re.I)


def read_file(data: bytes, name: str, encoding: str | None) -> list[Seen]:
    held = data
    if data.startswith(ZIP):
        if not (parts := members(data)):
            raise BitpressError("It is damaged or cut short. Ask for it again.")
        held = "".join(f"\n{part}" for part in parts).encode(errors="replace")
    for start, sign, reader in FORMATS:
        if data.startswith(start) and (b"\n" + sign if start == ZIP else sign) in held:
            if not reader.isidentifier():
                raise BitpressError(reader)
            return _read_with(reader, data)
    if _PICTURE.match(data):
        return [PictureFile("", data)]
    if name.lower().endswith((".eml", ".mht", ".mhtml")) or _MAIL.match(data[:100_000]):
        return _read_with("mail", data)
    text, warning = to_text(data, encoding)
    if warning:
        warn(f"{name}: ", warning)
    return _in_text(text, name.lower())


def _read_with(module: str, data: bytes) -> list[Seen]:
    return list(import_module(f"publisher.reading.files.{module}").read(data))


def _in_text(text: str, name: str) -> list[Seen]:
    if not (opening := text.lstrip()[:5000]):
        raise NothingToRead("It is empty. Put a grid in it, as rows of 0, 1 and dots.")
    is_web_page = name.endswith((".html", ".htm")) or (
        opening[0] == "<" and _WEB_PAGE.search(opening)
    )
    if is_web_page and "<Workbook" not in opening:
        from publisher.reading.files import html

        return html.read(text)
    for sign, refusal in _XML_FORMATS.items():
        if opening[0] == "<" and sign in opening:
            raise BitpressError(refusal)
    is_named_json = name.endswith((".json", ".jsonl"))
    if is_named_json or opening[0] in "[{":
        from publisher.reading.files import json_shapes

        if found := json_shapes.read(text, is_named_json):
            return [found]
    return [PlainText(text, name.endswith((".csv", ".tsv")) and is_separated(opening_lines(text)))]
