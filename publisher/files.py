"""Files that appear whole, and together, or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from zlib import crc32

from publisher.errors import BitpressError
from publisher.paths import refuse_if_outside

_CURES = {
    errno.ENOSPC: "Free some space, or write elsewhere with -o.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}
_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It takes the name `path` if the block ends well."""
    with _hidden_beside(path, ()) as hidden:
        with _explaining(path), _unseen_until_whole(hidden) as scratch:
            yield scratch
        _rename(hidden, path.resolve())


def write_files(
    contents: Mapping[Path, bytes],
    inputs: Iterable[Path] = (),
    keep: Mapping[Path, Path] | None = None,
) -> None:
    """All are written before any takes its name, and the first takes its name last.

    `keep` gives earlier files other names. If any rename fails, those before it are undone.
    """
    inputs, written = list(inputs), dict[Path, Path]()
    with ExitStack() as scratch_files:
        for path, content in contents.items():
            written[path] = scratch_files.enter_context(_hidden_beside(path, inputs))
            with _explaining(path), _unseen_until_whole(written[path]) as scratch:
                scratch.write_bytes(content)
        with ExitStack() as undo:
            for old, new in (keep or {}).items():
                _rename(old, new, shown=old)
                undo.callback(_rename, new, old)
            for path, hidden in reversed(written.items()):
                target = path.resolve()  # through a link, and not over it
                if existed := target.exists():
                    backup = scratch_files.enter_context(_hidden_beside(path, ()))
                    with _explaining(path):
                        _duplicate(target, backup)
                _rename(hidden, target, shown=path)
                undo.callback(partial(backup.replace, target) if existed else target.unlink)
            undo.pop_all()


def refuse_to_overwrite(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise BitpressError(
            f"{path} is an input of this job and stays as it is. Write to another name."
        )


def scratch_for(path: Path) -> Path:
    """A new hidden name beside `path`."""
    return path.with_name(f"{_scratch_stem(path)}.{os.urandom(4).hex()}.part")


def scratch_left_by(paths: Iterable[Path]) -> list[Path]:
    """The scratch files of these paths that a killed run left behind."""
    stems = {path.with_name(_scratch_stem(path)) for path in paths}
    found = (file for folder in {stem.parent for stem in stems} for file in folder.glob(".*.part"))
    return [file for file in found if file.with_suffix("").with_suffix("") in stems]


def _scratch_stem(path: Path) -> str:
    """Short enough for any file system; the checksum keeps long names that begin alike apart."""
    return f".{path.name[:40]}.{crc32(os.fsencode(path.name)):08x}"


@contextmanager
def _hidden_beside(path: Path, inputs: Iterable[Path]) -> Iterator[Path]:
    with _explaining(path):
        refuse_if_outside(path)
        refuse_to_overwrite(path, inputs)
        if path.exists() and not path.is_file():
            raise BitpressError(f"{path} is a folder or a device. Name a file to write.")
        hidden = scratch_for(path.resolve())
        hidden.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield hidden
    finally:
        with suppress(OSError):
            hidden.unlink()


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
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = _CURES.get(error.errno or 0, "Choose a folder that you can write to, with -o.")
        raise BitpressError(f"Cannot write {path}: {error.strerror or error}. {cure}") from error


@contextmanager
def _unseen_until_whole(hidden: Path) -> Iterator[Path]:
    """Where the system has files without a name, even a kill leaves no part of one behind."""
    handle = None
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):  # not every file system has them
            handle = os.open(hidden.parent, os.O_TMPFILE | os.O_RDWR, 0o666)
    scratch = hidden if handle is None else _OPEN_FILES / str(handle)
    if handle is None:
        handle = os.open(hidden, os.O_CREAT | os.O_RDWR, 0o666)
    try:
        yield scratch
        os.fsync(handle)
        if scratch != hidden:
            try:  # any src_dir_fd makes Python follow the link in /proc
                os.link(scratch, hidden, src_dir_fd=handle)
            except OSError:
                shutil.copyfile(scratch, hidden)
    finally:
        os.close(handle)
