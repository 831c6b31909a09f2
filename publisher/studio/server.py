"""Starting the server, on this computer alone."""

import logging
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from waitress.server import create_server

from publisher.errors import BitpressError
from publisher.reading.files.source import MAX_BYTES
from publisher.settings.studio import StudioSettings
from publisher.studio.app import create_app

LOOPBACK, USUAL_PORT = "127.0.0.1", 8765


def serve(settings: StudioSettings, announce: Callable[[str], None]) -> None:
    """Jobs then run in the folder, as the commands would."""
    if settings.folder:
        settings.folder.mkdir(parents=True, exist_ok=True)
        os.chdir(settings.folder)
    listener, token = _listen(settings.port), secrets.token_urlsafe(24)
    port = listener.getsockname()[1]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a busy moment is no fault
    server = create_server(
        create_app(token, port),
        sockets=[listener],
        threads=8,
        max_request_body_size=MAX_BYTES + 1,
        # Larger bodies would go through temporary files, and they may hold pupils' names.
        inbuf_overflow=2 * MAX_BYTES,
        outbuf_overflow=10 * MAX_BYTES,
    )
    announce(address := f"http://{LOOPBACK}:{port}/?token={token}")
    if settings.browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise BitpressError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with --port."
        ) from error
