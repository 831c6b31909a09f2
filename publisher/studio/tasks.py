"""Long jobs, each on a thread of its own, with progress and a way to cancel."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from threading import Event, Thread
from typing import Any

from flask import Blueprint

from publisher.errors import BitpressError
from publisher.progress import Progress
from publisher.settings.model import Settings
from publisher.studio.answers import Json, action, answering

routes = Blueprint("tasks", __name__)


class Cancelled(BaseException):
    """Like Ctrl-C, it passes every handler of errors, and no file is left half written."""


class LongJob:
    def __init__(self) -> None:
        self.cancelled, self.ended = Event(), Event()
        self.state: Json = {"doing": "Starting", "done": 0, "total": None}
        self.result: Json = {"mistakes": [{"at": [], "text": "Bitpress failed. Please report it."}]}

    def progress(self, items: Iterable[Any], total: int | None, doing: str) -> Iterator[Any]:
        for done, item in enumerate(items):
            self._stop_if_cancelled()
            self.state = {"doing": doing, "done": done, "total": total}
            yield item
        self._stop_if_cancelled()

    def run(self, model: type[Settings], work: Callable[[Progress], Json]) -> None:
        try:
            with answering(model) as answer:
                answer |= work(self.progress)
            self.result = answer
        except Cancelled:
            self.result = {"cancelled": True}
        finally:
            self.ended.set()

    def _stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled


_tasks: dict[str, LongJob] = {}


def start(model: type[Settings], work: Callable[[Progress], Json]) -> Json:
    _tasks[id := secrets.token_hex(8)] = task = LongJob()
    Thread(target=task.run, args=(model, work), daemon=True).start()
    return {"task": id}


@action(routes, "/task")
def follow(task: str) -> Json:
    """Answers when the task ends, or else in a moment."""
    if task not in _tasks:
        raise BitpressError("That job is no longer running. Start it again.")
    if _tasks[task].ended.wait(0.25):
        return _tasks.pop(task).result | {"ended": True}
    return _tasks[task].state


@action(routes, "/task/cancel")
def cancel(task: str) -> Json:
    if task in _tasks:
        _tasks[task].cancelled.set()
    return {}
