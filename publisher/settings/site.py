"""What the web edition may ask for."""

from typing import Annotated, Literal

from publisher.errors import BitpressError
from publisher.logic.spec import NUMBERS
from publisher.messages import Option
from publisher.settings.extends import Extending
from publisher.settings.kinds import Date, Kind, OutputPath, Whole, text, whole
from publisher.settings.model import COMMAND_ONLY, PER_RUN, setting
from publisher.settings.saving import SavingSettings
from publisher.settings.style import StyleSettings

SiteSymbols = Literal["digits", "xo", "colours", "circles", "sun-moon", "pictures"]


class SiteSettings(StyleSettings, Extending, SavingSettings, group="Site"):
    title: Annotated[str, Kind(text)] | None = setting(None, "The site's name.")
    seed: Whole | None = setting(
        None, "Decides the daily puzzles.", usual="that of the site in the folder, or 0"
    )
    start: Date | None = setting(
        None, "The day of puzzle 1.", usual="that of the site in the folder, or 2026-11-02"
    )
    signs: bool | None = setting(
        None,
        "Put = (the same) and × (different) between some squares.",
        usual="as the site in the folder, or no",
        label="Signs (= and ×)",
    )
    symbols: SiteSymbols = setting(  # type: ignore[assignment]
        "digits", "What a first visit shows. Circles are the colours."
    )
    output: OutputPath | None = setting(
        None, "The folder to write index.html into.", usual="output/site", doors=PER_RUN
    )
    serve: bool = setting(
        False, "Then preview it on this computer, until Ctrl-C.", doors=COMMAND_ONLY
    )
    port: Annotated[int, whole(0, 65535)] = setting(
        8000, "The preview's port; 0 takes any free one.", doors=COMMAND_ONLY
    )

    def check(self) -> None:
        if "port" in self.stated and not self.serve:
            raise BitpressError(
                Option("port"),
                " is for the preview. Add ",
                Option("serve", True),
                ", or leave it out.",
            )
        if self.seed and abs(self.seed) >= NUMBERS:
            raise BitpressError(
                Option("seed", self.seed), " is too long for a browser. Use at most 15 digits."
            )
