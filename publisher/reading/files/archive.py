"""Zip files."""

import io
import re
import zipfile
import zlib

from publisher.errors import BitpressError
from publisher.reading.files.source import opening
from publisher.reading.seen import Attachment

MAX_FILES = 10_000

# What systems and office programs leave in a folder.
_LITTER = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


def read(data: bytes) -> list[Attachment]:
    with opening("a zip file"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = [f for f in archive.infolist() if not f.is_dir() and not _LITTER.search(f.filename)]
        if len(files) > MAX_FILES:
            raise BitpressError(
                f"It holds {len(files):,} files, and the limit is {MAX_FILES:,}. Split it up."
            )
        return [_unpacked(archive, file) for file in sorted(files, key=_by_name_and_number)]


def _by_name_and_number(file: zipfile.ZipInfo) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), file.filename.lower())


def _unpacked(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> Attachment:
    if file.flag_bits & 1:
        fault = "It is locked with a password. Unpack it first."
    elif file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        fault = "It is packed in an unusual way. Unpack it first."  # which no limit could bound
    else:
        try:
            with archive.open(file) as packed:
                return Attachment(file.filename, packed.read(file.file_size + 1))
        except (zipfile.BadZipFile, zlib.error, EOFError):
            fault = "It is damaged or cut short. Ask for it again."
    return Attachment(file.filename, b"", fault)
