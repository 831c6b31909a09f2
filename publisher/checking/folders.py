"""The files to read, where the user has named files and folders, and what each one holds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.messages import Message
from publisher.paths import refuse_if_outside
from publisher.reading.files.json_shapes import lists_only_answers
from publisher.reading.files.source import STDIN, read_bytes
from publisher.reading.manuscript import Manuscript, ReadPuzzle
from publisher.reading.pieces import Unjudged

MANIFEST = ".manifest.json"

Pathlike = str | PathLike[str]


class ReadFile(NamedTuple):
    """What a file holds, or the `error` that keeps it from being read."""

    name: str
    entries: list[ReadPuzzle]
    unjudged: list[Unjudged]
    error: Message | None = None

    @classmethod
    def of(cls, name: str, read: Callable[[], Manuscript]) -> "ReadFile":
        try:
            manuscript = read()
        except BitpressError as error:
            return cls(name, [], [], error.message)
        except Exception as error:  # even a fault of ours must not keep other files from being read
            return cls(name, [], [], Message(f"{name}: ", unforeseen(error)))
        return cls(name, manuscript.entries, manuscript.unjudged)


def unforeseen(error: Exception) -> str:
    return (
        f"Bitpress failed on it ({type(error).__name__}: {str(error)[:200]}). "
        "Save it in another format, and try again."
    )


def files_in(paths: Iterable[Pathlike], replaced: list[Path] | None = None) -> Iterator[Path]:
    """In a folder, a PDF that has its manifest beside it is left out, and added to `replaced`."""
    for path in map(Path, paths):
        if path == STDIN or not path.is_dir():
            yield path
            continue
        if not (files := _inside(path)):
            raise BitpressError(f"The folder {path} holds no files. Check its name.")
        # A PDF, its manifest and that of its answers would be duplicates of one another.
        printed = [f for f in files if f.suffix == ".pdf" and f.with_suffix(MANIFEST).is_file()]
        keys = list(filter(_is_manifest_of_key, files))
        if replaced is not None:
            replaced += printed
        yield from sorted(set(files) - {*printed, *keys}) or keys


def files_if_any(paths: Iterable[Path]) -> Iterator[Path]:
    """Like `files_in`, but an empty folder is no error."""
    return files_in(path for path in paths if not path.is_dir() or _inside(path))


def _inside(folder: Path) -> list[Path]:
    """Its files at any depth, without hidden ones and the lock files of office programs."""
    refuse_if_outside(folder)
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and file.name not in ("Thumbs.db", "desktop.ini")
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]


def _is_manifest_of_key(file: Path) -> bool:
    with suppress(BitpressError):  # the error is reported when the file is read in its turn
        return file.name.endswith(MANIFEST) and lists_only_answers(read_bytes(file))
    return False
