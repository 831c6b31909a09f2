"""A log that can be sent to us. It never holds an error's text, which may quote a pupil's name."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from publisher import __version__

_LOGGER = logging.getLogger("publisher.studio")


def start_log(path: Path) -> None:
    handler = RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8")
    handler.addFilter(lambda record: record.name == _LOGGER.name)  # Flask's logger is its child
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    handler.setFormatter(
        logging.Formatter(f"%(asctime)s Bitpress {__version__}, {system}\n%(message)s\n")
    )
    _LOGGER.addHandler(handler)


def log_failure(error: BaseException) -> None:
    if error.__cause__:
        log_failure(error.__cause__)
    frames = "".join(traceback.format_tb(error.__traceback__))
    number = f" {error.errno}" if isinstance(error, OSError) else ""
    _LOGGER.error("%s%s%s", frames, type(error).__name__, number)
