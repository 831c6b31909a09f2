"""What a double click does: start the studio, or show the one that is running."""

import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

import platformdirs
from filelock import FileLock, Timeout

from publisher.desktop.browser import open_browser, remove_link_page
from publisher.desktop.log import log_failure, start_log
from publisher.desktop.private import (
    private_folder,
    remember_folder,
    remembered_folder,
    write_private,
)
from publisher.errors import BitpressError
from publisher.paths import read_file

PATIENCE = 120  # seconds; a virus scanner can make the first start slow


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    advice = ""
    try:
        start_log(log := private_folder() / "bitpress.log")
        advice = f"\n\nTo report this, send us the log. It holds no pupils' names.\n{log}"
        _start_or_show()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        log_failure(error)
        reason = error if isinstance(error, BitpressError) else f"{type(error).__name__}: {error}"
        tell("Bitpress cannot start", f"{reason}{advice}")
        sys.exit(2)


def tell(heading: str, text: str) -> None:
    from tkinter import Tk, messagebox

    root = Tk(className="Bitpress")
    root.withdraw()
    messagebox.showwarning(heading, heading, detail=text)
    root.destroy()


def _start_or_show() -> None:
    """The system frees the lock however the studio ends, so a crash blocks no later start."""
    address_file = private_folder() / "address"
    lock = FileLock(private_folder() / "studio.lock")
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(Timeout), lock.acquire(timeout=0.5):
            return _start(address_file)
        with suppress(FileNotFoundError):  # the other is still starting
            return _show(read_file(address_file).decode())
    raise BitpressError(
        "Bitpress was opened before, and is still starting. Look for a message from it behind "
        "your other windows. If there is none, restart the computer."
    )


def _start(address_file: Path) -> None:
    address_file.unlink(missing_ok=True)  # left by a crash
    from publisher.studio.server import Studio

    studio = Studio(_folder(), on_folder=remember_folder)
    with ExitStack() as tidying:
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # sent at logging out
        tidying.callback(signal.signal, signal.SIGTERM, usual)
        tidying.callback(remove_link_page)
        tidying.callback(address_file.unlink, missing_ok=True)
        write_private(address_file, studio.address)
        running = Thread(target=studio.run, daemon=True)
        running.start()
        _show(studio.address)
        running.join()


def _folder() -> Path:
    usual, chosen = platformdirs.user_documents_path() / "Bitpress", remembered_folder()
    if chosen and not os.access(chosen, os.R_OK | os.X_OK):
        tell(
            "Bitpress cannot find your folder",
            f"You last worked in {chosen}. If that is on a drive that is not connected, quit the "
            f"studio, connect it and start again.\n\nThis time the studio opens in {usual}.",
        )
        return usual
    return chosen or usual


def _show(address: str) -> None:
    if not open_browser(address):
        raise BitpressError(
            "The studio runs in a web browser, and none could be opened. Choose a default "
            "browser in the computer's settings, and start Bitpress again."
        )
