"""The files to read, where the user has named files and folders."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from publisher.errors import BitpressError
from publisher.paths import refuse_if_outside
from publisher.reading.files.json_shapes import lists_only_answers
from publisher.reading.files.source import STDIN, read_bytes

MANIFEST = ".manifest.json"

Pathlike = str | PathLike[str]


def files_in(paths: Iterable[Pathlike], replaced: list[Path] | None = None) -> Iterator[Path]:
    """In a folder, hidden files and the lock files of office programs are left out.

    So is a PDF that has its manifest beside it, and it is added to `replaced`.
    """
    for path in map(Path, paths):
        if path == STDIN or not path.is_dir():
            yield path
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file()
            and file.name not in ("Thumbs.db", "desktop.ini")
            and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        for file in inside:
            refuse_if_outside(file)
        if not inside:
            raise BitpressError(f"The folder {path} holds no files. Check its name.")
        # A PDF, its manifest and that of its answers would be duplicates of one another.
        printed = [f for f in inside if f.suffix == ".pdf" and f.with_suffix(MANIFEST).is_file()]
        keys = [
            f for f in inside if f.name.endswith(MANIFEST) and lists_only_answers(read_bytes(f))
        ]
        if replaced is not None:
            replaced += printed
        yield from sorted(set(inside) - {*printed, *keys}) or keys
