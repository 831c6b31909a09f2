"""Frozen forms of the records that the commands write as JSON, with the same names."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from publisher.logic.grid import Direction, Fill, Sign, Square
from publisher.logic.levels import Level, TechniqueName
from publisher.logic.solver import Verdict

Rows = tuple[str, ...]


@dataclass(frozen=True)
class _Record:
    @classmethod
    def _of(cls, record: Mapping[str, Any]) -> Self:
        values = {field.name: _frozen(record.get(field.name)) for field in fields(cls)}
        signs = {k: tuple(map(Sign._make, v)) for k, v in values.items() if "signs" in k and v}
        return cls(**values | signs)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        value = list(value.values())
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Solved:
    """`solutions` holds the one, or two of several. `level` and `score` are for a unique grid."""

    verdict: Verdict
    solutions: tuple[Rows, ...]
    level: Level | None
    score: int | None


@dataclass(frozen=True)
class Step(_Record):
    kind: TechniqueName
    line: Direction
    index: int
    because: tuple[Square, ...]
    fills: tuple[Fill, ...]
    text: str


@dataclass(frozen=True)
class Finding(_Record):
    """What does not apply is None. Each problem and blemish is its code and its text."""

    file: str
    place: str | None
    name: str | None
    rows: Rows | None
    verdict: Verdict | Literal["unreadable"]
    level: Level | None
    score: int | None
    solution: Rows | None
    solutions: tuple[Rows, ...] | None
    add: tuple[Fill, ...] | None
    conflict: tuple[Square, ...] | None
    suspects: tuple[Square, ...] | None
    spare: tuple[Square, ...] | None
    problems: tuple[tuple[str, str], ...]
    from_picture: bool | None = None
    doubtful: tuple[Square, ...] | None = None
    author: str | None = None
    blemishes: tuple[tuple[str, str], ...] | None = None
    signs: tuple[Sign, ...] | None = None
    conflict_signs: tuple[Sign, ...] | None = None
    suspect_signs: tuple[Sign, ...] | None = None


@dataclass(frozen=True)
class Fault:
    """A printer's requirement that a PDF breaks. `pages` is empty if it is about the whole file."""

    rule: str
    pages: tuple[int, ...]
    text: str
