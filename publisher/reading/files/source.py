"""A file's bytes, within the limits."""

import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from publisher.errors import BitpressError
from publisher.paths import open_file, refuse_if_outside

STDIN = Path("-")
MAX_BYTES = 100_000_000
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
TOO_LARGE = f"the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller files."
READER_FAILED = "Bitpress went wrong while reading it"
_CHUNK = 8192  # bytes, which unzip to 9 MB at the most


class NothingToRead(BitpressError):
    """A file that holds no puzzle, unlike one that may hold some but cannot be read."""


def name_of(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def read_bytes(path: Path) -> bytes:
    """The whole of a file, or of standard input for `-`."""
    name = name_of(path)
    if path != STDIN:
        refuse_if_outside(path)  # before its size or its absence is told
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif path.is_dir():
            raise BitpressError(f"{name} is a folder. Name a file in it.")
        elif path.stat().st_size > MAX_BYTES:
            raise BitpressError(f"{name} is larger than {TOO_LARGE}")
        else:
            with open_file(path) as file:  # a pipe has no size to go by
                data = file.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise BitpressError(f"{name} does not exist. Check the name and the folder.") from error
    except OSError as error:
        reason = error.strerror or error
        raise BitpressError(f"Cannot read {name}: {reason}. Check that you may open it.") from error
    refuse_too_large(data, name)
    return data


def refuse_too_large(data: bytes, name: str) -> None:
    if len(data) > MAX_BYTES:
        raise BitpressError(f"{name} is larger than {TOO_LARGE}")
    if unpacked_size(data) > MAX_BYTES:
        raise BitpressError(f"{name}, once unzipped, is larger than {TOO_LARGE}")


def members(data: bytes) -> dict[str, int]:
    """What a zipped file holds, with the sizes once unzipped. Nothing for any other file."""
    if not data.startswith(ZIP):
        return {}
    import zipfile

    sizes: dict[str, int] = {}
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        for member in zipfile.ZipFile(io.BytesIO(data)).infolist():
            sizes[member.filename] = sizes.get(member.filename, 0) + member.file_size
    return sizes


def unpacked_size(data: bytes) -> int:
    """Of a zipped file, or of a PDF without its pictures. Counting may stop past the limit."""
    if b"%PDF-" not in data[:1024]:
        return sum(members(data).values())
    size = 0
    for start in re.finditer(rb"(?<!end)stream\r?\n", data):
        head = data[max(0, start.start() - 2000) : start.start()].rpartition(b" obj")[2]
        if re.search(rb"/Subtype\s*/Image", head):
            continue
        stream = zlib.decompressobj()
        with suppress(zlib.error):  # not zipped
            for at in range(start.end(), len(data), _CHUNK):
                size += len(stream.decompress(data[at : at + _CHUNK]))
                if size > MAX_BYTES:
                    return size
                if stream.eof:
                    break
    return size


@contextmanager
def opening(kind: str) -> Iterator[None]:
    """Around a library's work on a file: each has its own many ways to fail on a damaged one."""
    try:
        yield
    except (BitpressError, GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise BitpressError(
            f"It cannot be opened as {kind}. It may be damaged, cut short or locked. "
            "Open it in the program that made it, and save it again."
        ) from error
