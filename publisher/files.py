"""Files that appear whole or not at all."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from publisher.errors import BitpressError

_CURES = {
    errno.ENOSPC: "Free some space, or write elsewhere with -o.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


@contextmanager
def whole_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """A scratch path beside `path`, which takes its name if the block ends well."""
    try:
        refuse_to_overwrite(path, inputs)
        if path.exists() and not path.is_file():
            raise BitpressError(f"{path} is a folder or a device. Name a file to write.")
        target = path.resolve()  # through a link, and not over it
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
        try:
            scratch.touch()
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()
    except OSError as error:
        cure = _CURES.get(error.errno or 0, "Choose a folder that you can write to, with -o.")
        raise BitpressError(f"Cannot write {path}: {error.strerror or error}. {cure}") from error


def write_files(contents: dict[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    """All are written before any takes its name. The first takes its name last."""
    inputs = list(inputs)
    with ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(whole_file(path, inputs)).write_bytes(content)


def refuse_to_overwrite(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise BitpressError(
            f"{path} is an input of this job and stays as it is. Write to another name."
        )
