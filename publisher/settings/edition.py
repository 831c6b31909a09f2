"""What all printed editions share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from publisher.errors import BitpressError
from publisher.logic.spec import Pick, Spec
from publisher.play_links import site_address
from publisher.settings.extends import Extending
from publisher.settings.generate import PICK, PuzzleSettings, SeedSettings
from publisher.settings.kinds import Count, Existing, Kind, ShortText, Text, accepted_by, whole
from publisher.settings.model import files_named, setting
from publisher.settings.reading import EncodingSettings
from publisher.settings.saving import SavingSettings
from publisher.settings.style import StyleSettings, Symbols

RECIPE_VERSION = 2

Address = Annotated[str, Kind(accepted_by(site_address), "URL")]


class BaseSection(PuzzleSettings, group="Puzzles"):
    """What the sections of all editions share. They differ in where else puzzles can come from."""

    per_page: Annotated[int, whole(1, 12)] | None = setting(
        None, "Puzzles on a page.", usual="by their size"
    )
    symbols: Symbols = setting("digits", "What this section's grids hold.")
    pick: Pick = setting("best", PICK)
    author: ShortText | None = setting(
        None, "Who made the puzzles from a file, where it names nobody."
    )


class Section(BaseSection, group="Puzzles"):
    """Puzzles to generate, or to take from a file, where size, level and count select."""

    heading: Text | None = setting(None, "The section's name.")
    source: Existing | None = setting(
        None, "Print this file's puzzles in place of new ones. They are checked first.", key="from"
    )

    def specs(self) -> list[Spec]:
        return [] if self.source else super().specs()


class EditionSettings(SeedSettings, StyleSettings, Extending, EncodingSettings, SavingSettings):
    """A section's key, set at the top, holds for every section."""

    title: ShortText | None = setting(None, "The name that readers see.")
    play_url: Address | None = setting(
        None,
        "Where your web edition stands. Each puzzle gets a QR code or a link to it.",
        label="Web edition's address",
    )
    sections: Sequence[BaseSection]  # each job declares its own kind
    version: Count = setting(RECIPE_VERSION, "Of the recipe's format.", doors=("key", "argument"))
    recipe: Path | None = None  # where all this was read from

    def __post_init__(self) -> None:
        """An old recipe with a seed must keep its puzzles, so its sections pick "any"."""
        is_first = self.version == 1 if "version" in self.stated else "seed" not in self.overridden
        if is_first and "seed" in self.stated:
            sections = [s if "pick" in s.stated else replace(s, pick="any") for s in self.sections]
            object.__setattr__(self, "sections", sections)

    @property
    def generates(self) -> bool:
        """Whether any section has new puzzles, and not those of a file."""
        return any(section.specs() for section in self.sections)

    def check(self) -> None:
        if self.version > RECIPE_VERSION:
            text = "This recipe is for a later Bitpress. Upgrade to use it."
            raise BitpressError(text, field="version")

    def unused(self) -> Iterator[tuple[str, str]]:
        if not self.generates:
            for key in ("min_givens", "symmetry", "pick", "effort"):
                yield key, "on puzzles from a file"

    def inputs(self) -> list[Path]:
        """The files that no output may replace: all that the settings name."""
        return [path for path in (self.recipe, *files_named(self)) if path]
