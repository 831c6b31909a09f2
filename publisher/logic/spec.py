"""What to generate, and the id that names one such puzzle for good."""

import re
from dataclasses import dataclass
from typing import Literal

from publisher.errors import BitpressError
from publisher.logic.grid import MAX_SIDE
from publisher.logic.levels import GENERATED, Level
from publisher.logic.rules import SUFFIX, Rules, why_impossible
from publisher.messages import Message, Option

Symmetry = Literal["none", "rotate"]
Pick = Literal["best", "any"]

MIN_GENERATED_SIDE = 4
MAX_MIN_GIVENS = 90
MAX_MIN_GIVENS_WITH_SIGNS = 70  # beyond it, too few empty squares are left to hold the signs
NUMBERS = 1 << 53  # a browser holds whole numbers exactly up to here

# A later generator takes a mark of its own before the number, such as -v2.
_ID = re.compile(
    r"(?P<width>\d{1,4})x(?P<height>\d{1,4})-(?P<level>[a-z]+)"
    r"(?P<signs>-signs(?:-rule3)?(?!.*norule3))?"
    rf"(?P<rules>{SUFFIX})"
    r"(?:-min(?P<givens>\d{1,3}))?(?P<rotate>-rotate)?"
    r"(?P<version>-v\d+)?-(?P<number>\d{1,20})",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Spec:
    """A kind of puzzle. `min_givens` is a percentage of the squares."""

    width: int
    height: int
    level: Level
    rules: Rules = Rules()
    min_givens: int = 0
    symmetry: Symmetry = "none"
    signs: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.for_shape(self.width, self.height))
        if fault := self._fault():
            raise BitpressError(fault)

    def _fault(self) -> str | None:
        if not all(MIN_GENERATED_SIDE <= side <= MAX_SIDE for side in (self.width, self.height)):
            return (
                f"The size {self.size} is out of range: "
                f"each side must be from {MIN_GENERATED_SIDE} to {MAX_SIDE}."
            )
        if self.level not in GENERATED:
            return f"There is no level {self.level!r} to generate; use {', '.join(GENERATED)}."
        if self.level == "hard" and self.signs and not self.rules.rule3:
            return Message(
                "The hard level rests on rule 3, which puzzles with signs do not usually have. "
                "Use medium or expert, or add ",
                Option("rule3", True),
                ".",
            )
        if self.level == "hard" and not self.rules.rule3:
            return "There is no hard level without rule 3, which it rests on. Use medium or expert."
        if self.level == "medium" and self.size == "4x4" and not self.signs:
            return (
                "There is no medium 4x4 puzzle: in a line of four, easy steps find all that there "
                "is to find. Use easy or hard, or a larger size."
            )
        most = MAX_MIN_GIVENS_WITH_SIGNS if self.signs else MAX_MIN_GIVENS
        if not 0 <= self.min_givens <= most:
            return Message(
                Option("min_givens"), f" is {self.min_givens}; use a percentage from 0 to {most}."
            )
        if self.symmetry not in ("none", "rotate"):
            return f"There is no symmetry {self.symmetry!r}; use 'rotate' or 'none'."
        return why_impossible(self.width, self.height, self.rules)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def name(self) -> str:
        """An id without its number."""
        fewest = f"-min{self.min_givens}" if self.min_givens else ""
        rotate = "-rotate" if self.symmetry == "rotate" else ""
        rules = self.rules.suffix()
        if self.signs:  # with which it is rule 3 that needs saying
            rules = "-signs" + (
                "-rule3" + rules if self.rules.rule3 else rules.removeprefix("-norule3")
            )
        return f"{self.size}-{self.level}{rules}{fewest}{rotate}"


def looks_like_id(text: str) -> bool:
    return bool(re.fullmatch(r"\d+x\d+-[a-z]+(-[a-z0-9]+)+", text.strip().lower()))


def parse_id(text: str) -> tuple[Spec, int]:
    match = _ID.fullmatch(text.strip().lower())
    if not match or int(match["number"]) >= NUMBERS:
        raise BitpressError(f"{text!r} is not a puzzle id. Ids look like 10x10-hard-48213377.")
    if match["version"]:
        raise BitpressError(f"The id {text} comes from a later Bitpress. Upgrade to open it.")
    rules = Rules.from_suffix(match["rules"])
    if match["signs"]:
        rules = Rules("rule3" in match["signs"], rules.odd)
    spec = Spec(
        int(match["width"]),
        int(match["height"]),
        match["level"],  # type: ignore[arg-type]  # Spec checks it
        rules,
        int(match["givens"] or 0),
        "rotate" if match["rotate"] else "none",
        bool(match["signs"]),
    )
    return spec, int(match["number"])


def parse_size(text: str | int) -> tuple[int, int]:
    """ "10" or "10x14", width first."""
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[x×*]\s*(\d{1,6})\s*)?", str(text).lower())
    if not match:
        raise BitpressError(f"{text!r} is not a size. Write 10, or width by height as 10x14.")
    return int(match[1]), int(match[2] or match[1])
