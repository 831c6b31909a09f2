"""The techniques, and the levels that they make."""

from functools import cache
from typing import Literal, NamedTuple

TechniqueName = Literal["sign", "pair", "gap", "count", "line", "rule3", "what-if"]
Level = Literal["easy", "medium", "hard", "expert", "search"]


class Technique(NamedTuple):
    """`effort` is what a round of it adds to the score, in sixtieths of a point."""

    name: TechniqueName
    level: Level
    effort: int


# Easiest first. The kernel numbers techniques and levels in the same order.
TECHNIQUES = (
    Technique("sign", "easy", 5),
    Technique("pair", "easy", 5),
    Technique("gap", "easy", 5),
    Technique("count", "easy", 15),
    Technique("line", "medium", 600),
    Technique("rule3", "hard", 2400),
    Technique("what-if", "expert", 6000),
)
LOGIC_ALONE: tuple[Level, ...] = ("easy", "medium", "hard")
GENERATED: tuple[Level, ...] = (*LOGIC_ALONE, "expert")
LEVELS: tuple[Level, ...] = (*GENERATED, "search")

KINDS = tuple(technique.name for technique in TECHNIQUES)
LEVEL_OF = {technique.name: technique.level for technique in TECHNIQUES}
EFFORT = {technique.name: technique.effort for technique in TECHNIQUES}


@cache
def kinds_of(level: Level, signs: bool = False) -> tuple[TechniqueName, ...]:
    """The steps that a level may use, easiest first."""
    kinds = (kind for kind in KINDS if signs or kind != "sign")
    return tuple(kind for kind in kinds if LEVELS.index(LEVEL_OF[kind]) <= LEVELS.index(level))
