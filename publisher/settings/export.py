"""What an export of pictures may ask for."""

from collections.abc import Iterator
from typing import Annotated, Literal

from publisher.messages import Message, Option
from publisher.settings.anthology import AnthologySettings
from publisher.settings.edition import EditionSettings, Section
from publisher.settings.kinds import Count, File, Length, OutputPath, whole
from publisher.settings.model import PER_RUN, REQUIRED, setting

PictureFormat = Literal["svg", "png", "pdf"]
Dpi = Annotated[int, whole(36, 2400)]


class ExportSettings(AnthologySettings, EditionSettings, group="Pictures"):
    ignores = (
        *("size", "level", "count", "min_givens", "symmetry", "per_page", "from", "section"),
        *("title", "seed", "jobs", "recipe", "signs", "pick", "effort", "author"),
    )

    file: File = setting(REQUIRED, "Anything that `check` reads.", positional=True)
    format: PictureFormat = setting("svg", "The pictures' format.")
    dpi: Dpi = setting(300, "The resolution of a PNG.")
    width: Length | None = setting(None, "The width of every picture.", usual="8mm a square")
    tint: bool = setting(True, "Shade an answer's givens. Not for newsprint.")
    first_number: Count = setting(1, "The number of the first puzzle.")
    sections: list[Section] = setting([], "The puzzles, section by section.", key="section")
    output: OutputPath | None = setting(
        None, "The folder.", usual="output/FILE-pictures", doors=PER_RUN
    )

    def unused(self) -> Iterator[tuple[str, str]]:
        for key in ("logo", "heading_font", "accent"):
            yield key, "on bare grids"
        if self.format != "png":
            yield "dpi", Message("without ", Option("format", "png"))
