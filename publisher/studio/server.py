"""Starting the server, on this computer alone."""

import logging
import os
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any

from waitress.server import create_server
from waitress.wasyncore import close_all

from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.reading.files.source import MAX_BYTES
from publisher.studio.app import create_app
from publisher.studio.folder import enter

LOOPBACK, USUAL_PORT = "127.0.0.1", 8765


class Studio:
    """It listens from the moment it is made. `on_folder` hears of each change of folder."""

    def __init__(
        self,
        folder: Path,
        port: int | None = None,
        on_folder: Callable[[Path], None] = lambda _: None,
    ) -> None:
        enter(folder)
        listener, token = _listen(port), secrets.token_urlsafe(24)
        port = listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        self._quit = Event()
        app = create_app(token, port)
        app.config.update(ON_FOLDER=on_folder, ON_QUIT=self._quit.set)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a busy moment is no fault
        self._connections: dict[int, socket.socket] = {}
        self._server: Any = create_server(
            app,
            map=self._connections,
            sockets=[listener],
            threads=8,
            max_request_body_size=MAX_BYTES + 1,
            # Larger bodies would go through temporary files, and they may hold pupils' names.
            inbuf_overflow=2 * MAX_BYTES,
            outbuf_overflow=10 * MAX_BYTES,
        )

    def run(self) -> None:
        """Returns when the user quits."""
        serving = Thread(target=self._server.run, daemon=True)
        serving.start()
        while not self._quit.wait(1):  # on Windows, Ctrl-C cannot end a wait without a limit
            pass
        time.sleep(0.3)  # for the answer to reach the page
        # A thread that still runs while the process ends can crash it.
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: close_all(self._connections))
        serving.join(2)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        reason = f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
        raise BitpressError(reason, "Choose another with ", Option("port"), ".") from error
