"""The states that a piece of work has been in, for Undo and Redo."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.paths import read_file
from publisher.studio.answers import Json
from publisher.studio.work import StudioWork, record_path

VERSION = 1
STEPS_IN_MEMORY, STEPS_ON_DISK = 300, 30


class EditStep(NamedTuple):
    """A state of the work. `label` says what led to it."""

    label: str
    text: str
    data: Json
    listed: Json

    def is_like(self, other: "EditStep") -> bool:
        return self[1:] == other[1:]


class EditHistory:
    """It is saved, to outlast a restart. Changes to pupils are left out of that file."""

    def __init__(self, work: StudioWork) -> None:
        self._path = record_path(work.path).with_suffix(".undo.json")
        self._steps: list[EditStep] = []
        self._typing_in = ""
        with suppress(OSError, ValueError, TypeError, LookupError):  # then there is no undo
            stored = json.loads(read_file(self._path))
            for label, text, data in stored["steps"] if stored["version"] == VERSION else ():
                step = EditStep(label, text, data, work.listed)
                if not (self._steps and step.is_like(self._steps[-1])):
                    self._steps.append(step)
        self._at = len(self._steps) - 1

    def add(self, work: StudioWork, label: str, typing_in: str = "") -> None:
        """Keys that are typed into one field, one after another, make one step."""
        step = EditStep(label, work.text, work.data, work.listed)
        if self._steps and step.is_like(self._steps[self._at]):
            return
        goes_on = bool(typing_in) and typing_in == self._typing_in
        self._steps = [*self._steps[: self._at + 1 - goes_on], step][-STEPS_IN_MEMORY:]
        self._at, self._typing_in = len(self._steps) - 1, typing_in

    def label(self, way: int) -> str | None:
        """What Undo (-1) would take back, or Redo (1) do again."""
        if not 0 <= self._at + way < len(self._steps):
            return None
        return self._steps[max(self._at, self._at + way)].label

    def peek(self, work: StudioWork, way: int) -> StudioWork:
        _, text, data, listed = self._steps[self._at + way]
        return replace(work, text=text, data=data, listed=listed)

    def move(self, way: int) -> None:
        self._at, self._typing_in = self._at + way, ""

    def save(self) -> None:
        steps = [step[:3] for step in self._steps[: self._at + 1][-STEPS_ON_DISK:]]
        with suppress(BitpressError):  # the change itself is saved, and Undo works until a restart
            write_files({self._path: json.dumps({"version": VERSION, "steps": steps}).encode()})


_histories: dict[Path, EditHistory] = {}


def history_of(work: StudioWork) -> EditHistory:
    """An edit that was made in another program is a step too, so that Undo never skips it."""
    if (path := work.path.resolve()) not in _histories:
        _histories[path] = EditHistory(work)
    _histories[path].add(work, "the change made outside the studio")
    return _histories[path]
