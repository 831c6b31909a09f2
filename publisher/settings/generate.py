"""Which puzzles to make, for `generate` and for every edition's sections."""

from typing import Annotated, Literal

from publisher.logic.levels import Level
from publisher.logic.spec import MAX_MIN_GIVENS, Pick, Spec, Symmetry, parse_size
from publisher.settings.kinds import Count, OutputPath, SizeText, Whole, whole
from publisher.settings.model import COMMAND_ONLY, Settings, setting
from publisher.settings.rules import RuleSettings
from publisher.settings.saving import SavingSettings

PICK = "With best, only puzzles that an editor would choose. With any, as they come."


class PuzzleSettings(RuleSettings, group="Puzzles"):
    size: list[SizeText] | None = setting(
        None, "Squares a side: 10, or width by height as 10x14, or a list as 6,8,10."
    )
    level: list[Level] | None = setting(
        None, "How hard the puzzles are. You can name several levels."
    )
    count: Count | None = setting(None, "Puzzles for each size and level.")
    min_givens: Annotated[int, whole(metavar="PERCENT")] = setting(
        0,
        f"Keep at least this percentage of the squares as givens, up to {MAX_MIN_GIVENS}.",
        label="Givens at least (%)",
    )
    symmetry: Symmetry = setting("none", "With rotate, givens stand in pairs under a half turn.")
    signs: bool = setting(
        False, "Put = (the same) and × (different) between some squares.", label="Signs (= and ×)"
    )
    pick: Pick = setting("any", PICK)
    effort: Annotated[int, whole(1, 5)] | None = setting(
        None, "Which fifth of the level, from 1 (the gentlest) to 5.", usual="all five"
    )

    def specs(self) -> list[Spec]:
        """One kind for each size and level. No 4x4 is medium, so there a default gives way."""
        rules = self.stated_rules.resolved(self.signs)
        specs = (
            Spec(*size, level, rules, self.min_givens, self.symmetry, self.signs)
            for size in map(parse_size, self.size or [])
            for level in (self.level or [] if "level" in self.stated or size != (4, 4) else _EASY)
        )
        return list(dict.fromkeys(specs))

    def check(self) -> None:
        self.specs()


_EASY: list[Level] = ["easy"]


class ThreadSettings(Settings):
    jobs: Annotated[int, whole(0)] | None = setting(
        None, "Threads. They never change the result.", usual="all cores", label="Threads"
    )


class SeedSettings(ThreadSettings, group="Puzzles"):
    seed: Whole | None = setting(None, "The same seed gives the same puzzles.", usual="a fresh one")


class GenerateSettings(PuzzleSettings, SeedSettings, SavingSettings, group="Output"):
    defaults = {"size": ["10"], "level": ["medium"], "count": 1}

    format: Literal["text", "jsonl", "csv", "unruly"] | None = setting(
        None, "How to write them.", usual="by the file's ending, or text", doors=COMMAND_ONLY
    )
    output: OutputPath | None = setting(
        None, "The file to write.", usual="standard output", doors=COMMAND_ONLY
    )
