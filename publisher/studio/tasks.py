"""Long jobs, each on a thread of its own, with progress and a way to cancel."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any

from publisher.errors import BitpressError
from publisher.progress import Progress
from publisher.studio.answers import Cancelled, Json, action, answering
from publisher.studio.work import StudioWork

_turns: dict[Path, Lock] = defaultdict(Lock)  # two tabs' jobs on one work run one after the other


class LongJob:
    def __init__(self) -> None:
        self.cancelled, self.ended = Event(), Event()
        self.state: Json = {"doing": "Working", "done": 0, "total": None}
        self.result: Json = {}

    def progress(self, items: Iterable[Any], total: int | None, doing: str) -> Iterator[Any]:
        for done, item in enumerate(items):
            self._stop_if_cancelled()
            self.state = {"doing": doing, "done": done, "total": total}
            yield item
        self._stop_if_cancelled()

    def run(self, work: StudioWork, job: Callable[[Progress], Json]) -> None:
        with _turns[work.path], answering(work.kind) as self.result:
            self._stop_if_cancelled()
            self.result |= job(self.progress)
        self.ended.set()

    def _stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled


_tasks: dict[str, LongJob] = {}


def start(work: StudioWork, job: Callable[[Progress], Json]) -> Json:
    _tasks[id := secrets.token_hex(8)] = task = LongJob()
    Thread(target=task.run, args=(work, job), daemon=True).start()
    return {"task": id}


def refuse_while_busy() -> None:
    """A job that has just been cancelled gets a moment to end."""
    if not all(task.ended.wait(3) for task in list(_tasks.values())):
        raise BitpressError("Something is still being made. Wait for it, or cancel it.")


@action("/task")
def follow(task: str) -> Json:
    """Answers when the task ends, or else in a moment."""
    if task not in _tasks:
        raise BitpressError("That job is no longer running. Start it again.")
    if _tasks[task].ended.wait(0.25):
        return _tasks.pop(task).result | {"ended": True}
    return _tasks[task].state


@action("/task/cancel")
def cancel(task: str) -> Json:
    if task in _tasks:
        _tasks[task].cancelled.set()
    return {}
