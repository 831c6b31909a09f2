"""Text for users that holds the settings it mentions, so that each door can name them its way.

    Message("The spine may not fit. Add ", Option("cover", True), ".")

A command says "Add --cover.", a function "Add cover=True." and the studio "Add “Cover”."
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self


class Option(NamedTuple):
    """A setting by its key, and the value to give it if the message has one in mind."""

    key: str
    value: object = None

    def __str__(self) -> str:
        name = self.key.replace("_", "-")
        if self.value is False:
            return f"--no-{name}"
        option = "-o" if name == "output" else f"--{name}"
        return option if self.value is None or self.value is True else f"{option} {self.value}"


# A door's name for a setting, or None if it does not offer that setting.
Namer = Callable[[Option], str | None]


class Message(str):
    """As plain text it has the command's wording. `+` keeps its settings; an f-string does not.

    A part may be an error, which stands for its message.
    """

    parts: tuple[object, ...]

    def __new__(cls, *parts: object) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(getattr(part, "message", part) for part in parts)
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)

    def options(self) -> Iterator[Option]:
        for part in self.parts:
            if isinstance(part, Message):
                yield from part.options()
            elif isinstance(part, Option):
                yield part

    def worded(self, name: Namer) -> str:
        def text(part: object) -> str:
            if isinstance(part, Message):
                return part.worded(name)
            return (isinstance(part, Option) and name(part)) or str(part)

        return "".join(map(text, self.parts))


class Advice(Message):
    """A sentence that is left out for a door that lacks one of its settings."""

    def worded(self, name: Namer) -> str:
        return super().worded(name) if all(map(name, self.options())) else ""
