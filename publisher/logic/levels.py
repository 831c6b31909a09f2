"""The kinds of step, and the levels that they make."""

from typing import Literal

Kind = Literal["pair", "gap", "count", "line", "rule3", "what-if"]
Level = Literal["easy", "medium", "hard", "expert", "search"]

KINDS: tuple[Kind, ...] = ("pair", "gap", "count", "line", "rule3", "what-if")
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert", "search")
GENERATED: tuple[Level, ...] = LEVELS[:4]
LOGIC_ALONE: tuple[Level, ...] = LEVELS[:3]

LEVEL_OF: dict[Kind, Level] = {
    "pair": "easy",
    "gap": "easy",
    "count": "easy",
    "line": "medium",
    "rule3": "hard",
    "what-if": "expert",
}


def kinds_of(level: Level) -> tuple[Kind, ...]:
    """The steps that a level may use, easiest first."""
    return KINDS[: 3 + LEVELS.index(level)]
