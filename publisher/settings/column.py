"""What a newspaper column may ask for."""

from collections.abc import Iterator
from typing import Literal

from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.settings.anthology import AnthologySettings
from publisher.settings.edition import EditionSettings, Section
from publisher.settings.kinds import Count, Length, Paper, PdfOrFolder
from publisher.settings.model import PER_RUN, setting


class ColumnSettings(AnthologySettings, EditionSettings, group="Column"):
    defaults = {"size": ["6"], "level": ["medium"], "count": 12}
    ignores = ("per_page", "recipe")

    width: Length = setting("45mm", "The column's width, in mm, cm, in, pt or pc.")
    height: Length | None = setting(None, "Its exact height.", usual="what each puzzle needs")
    paper: Paper = setting("a4", "The sheet's size, by name or as 210x297mm.")
    strip: bool = setting(False, "One PDF for each puzzle, cropped to the column, in a folder.")
    previous_answer: bool = setting(False, "Under each strip, the answer to the puzzle before.")
    answers: Literal["same-issue", "next-issue"] | None = setting(
        None,
        "Where a strip says that its answer will be.",
        usual="same-issue, or with the next puzzle if strips carry the previous answer",
    )
    first_number: Count = setting(1, "The number of the first puzzle.")
    sections: list[Section] = setting([], "The puzzles, section by section.", key="section")
    output: PdfOrFolder | None = setting(
        None, "The PDF or folder.", usual="output/column.pdf, or output/strips", doors=PER_RUN
    )

    def check(self) -> None:
        if self.previous_answer and not self.strip:
            raise BitpressError(
                Option("previous_answer"), " is for strips. Add ", Option("strip", True), "."
            )

    def unused(self) -> Iterator[tuple[str, str]]:
        yield "accent", "on a column, which is in black ink only"
        if self.strip:
            yield "paper", "on strips, which are cropped to the column"
        else:
            yield "answers", "on sheets, which give each answer's page"
