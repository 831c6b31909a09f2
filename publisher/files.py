"""Files that appear whole, and together, or not at all. `jobs/save.py` decides which."""

import errno
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from zlib import crc32

from publisher.errors import BitpressError
from publisher.messages import Advice, Option
from publisher.paths import refuse_if_outside

FileContent = bytes | IO[bytes]  # a file that is too large for memory comes open, at its start

_CURES = {errno.ENOSPC: "Free some space.", errno.ENAMETOOLONG: "Choose a shorter name."}


def write_files(
    contents: Mapping[Path, FileContent],
    keep: Mapping[Path, Path] | None = None,
    remove: Collection[Path] = (),
) -> None:
    """All are written before any takes its name, and the first takes its name last.

    `keep` gives earlier files other names. If any step fails, those before it are undone.
    """
    keep, written = keep or {}, dict[Path, Path]()
    for path in (*contents, *keep, *keep.values()):
        with _explaining(path):
            refuse_if_outside(path)
    _clear_scratch(contents)
    with ExitStack() as scratch_files:

        def scratch(path: Path) -> Path:
            return scratch_files.enter_context(_hidden_beside(path))

        for path, content in contents.items():
            written[path] = scratch(path)
            with _explaining(path):
                write_to_disk(written[path], content)
        with ExitStack() as undo:
            for old, new in (*keep.items(), *((path, scratch(path)) for path in remove)):
                _rename(old, new, shown=old)
                undo.callback(_rename, new, old)
            for path, hidden in reversed(written.items()):
                target = path.resolve()  # through a link, and not over it
                if target.exists():
                    with _explaining(path):
                        _duplicate(target, backup := scratch(path))
                    _rename(hidden, target, shown=path)
                    undo.callback(backup.replace, target)
                else:
                    _rename(hidden, target, shown=path)
                    undo.callback(target.unlink)
            undo.pop_all()
    for emptied in {path.parent for path in (*keep, *remove)}:
        with suppress(OSError):  # it is not empty
            emptied.rmdir()
    changed = [path.resolve().parent for path in (*contents, *keep.values())]
    for folder in {*changed, *(folder.parent for folder in changed)}:  # the folder may be new
        _sync_folder(folder)


def refuse_to_overwrite(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise BitpressError(
            f"{path} is an input of this job and stays as it is. Write to another name."
        )


def _sync_folder(folder: Path) -> None:
    """Makes its new names survive a power cut."""
    with _opened(folder) as handle, suppress(OSError):  # some network drives cannot
        if handle is not None:
            os.fsync(handle)


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Other runs wait to save here. Windows cannot lock a folder, so there they do not."""
    with _explaining(folder):
        refuse_if_outside(folder)
        folder.mkdir(parents=True, exist_ok=True)
    with _opened(folder) as handle:
        if sys.platform != "win32" and handle is not None:
            import fcntl

            with suppress(OSError):
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def scratch_for(path: Path) -> Path:
    """A new hidden name beside `path`."""
    return path.with_name(f"{_scratch_stem(path)}.{os.urandom(4).hex()}.part")


def scratch_left_by(paths: Iterable[Path]) -> list[Path]:
    """The scratch files of these paths that a killed run left behind."""
    stems = {path.with_name(_scratch_stem(path)) for path in paths}
    found = (file for folder in {stem.parent for stem in stems} for file in folder.glob(".*.part"))
    return [file for file in found if file.with_suffix("").with_suffix("") in stems]


def _clear_scratch(paths: Iterable[Path]) -> None:
    with suppress(OSError):  # writing will say what is wrong with the folder
        for file in scratch_left_by(path.resolve() for path in paths):
            file.unlink()


def _scratch_stem(path: Path) -> str:
    """Short enough for any file system; the checksum keeps long names that begin alike apart."""
    return f".{path.name[:40]}.{crc32(os.fsencode(path.name)):08x}"


@contextmanager
def _hidden_beside(path: Path) -> Iterator[Path]:
    with _explaining(path):
        refuse_if_outside(path)
        if path.exists() and not path.is_file():
            raise BitpressError(f"{path} is a folder or a device. Name a file to write.")
        hidden = scratch_for(path.resolve())
        hidden.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield hidden
    finally:
        with suppress(OSError):
            hidden.unlink()


def write_to_disk(path: Path, content: FileContent) -> None:
    """A new file, which survives a power cut once this returns."""
    with path.open("xb") as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())


def _rename(old: Path, new: Path, shown: Path | None = None) -> None:
    with _explaining(shown or new):
        new.parent.mkdir(parents=True, exist_ok=True)
        try:
            old.replace(new)
        except PermissionError as error:  # Windows locks a file that a viewer shows
            raise BitpressError(
                f"Cannot replace {shown or new}: it is open in another program, or protected. "
                "Close it and try again. No file was changed."
            ) from error


def _duplicate(path: Path, copy: Path) -> None:
    if os.name != "nt":  # there, a link to a file that is open could not be removed again
        with suppress(OSError):
            return os.link(path, copy)
    shutil.copyfile(path, copy)


@contextmanager
def _opened(folder: Path) -> Iterator[int | None]:
    """None where a folder cannot be opened, as on Windows."""
    with ExitStack() as closing:
        handle = None
        with suppress(OSError):
            closing.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        yield handle


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = _CURES.get(error.errno or 0, "Choose a folder that you can write to.")
        elsewhere = Advice(" To write elsewhere, use ", Option("output"), ".")
        raise BitpressError(
            f"Cannot write {path}: {error.strerror or error}. {cure}", elsewhere
        ) from error
