"""What a class set may ask for."""

from typing import Annotated, Literal

from publisher.settings.edition import EditionSettings, Section
from publisher.settings.kinds import File, Paper, Place, whole
from publisher.settings.model import PER_RUN, setting

MAX_PUPILS = 1500  # six puzzles each stay within what one PDF holds
EXTRA_GIVENS = 40  # percent

Practice = Literal["pair", "gap", "count", "line", "rule3"]


class Work(Section, group="Puzzles"):
    """The work of a pupil for whom the roster says nothing else."""

    per_page: Literal[1, 2, 4, 6] | None = setting(
        None, "Puzzles on a sheet.", usual="4, or fewer for larger grids"
    )


class WorksheetSettings(EditionSettings, group="Class"):
    defaults = {"size": ["6"], "level": ["easy"]}
    ignores = ("count", "section", "recipe")

    pupils: Annotated[int, whole(1, MAX_PUPILS)] | None = setting(
        None, "So many sheets without names, all different."
    )
    roster: File | None = setting(
        None,
        "A named sheet for each pupil in a CSV, xlsx, ods or text file. "
        "A level or size column gives a pupil other work.",
    )
    same: bool = setting(False, "Everyone gets the same puzzles.")
    lesson: bool = setting(False, "A worked example in front.")
    practise: Practice | None = setting(
        None, "Exercises on this one step.", aliases=("--practice",)
    )
    separate_key: bool = setting(False, "The answer key goes into NAME.key.pdf.")
    two_sided: bool = setting(False, "Each pupil starts on a new leaf.")
    paper: Paper = setting("a4", "The sheet's size, by name or as 210x297mm.")
    sections: list[Work] = setting([], "The class's work.", key="section")  # type: ignore[assignment]
    output: Place | None = setting(
        None, "The PDF.", usual="output/worksheet.pdf, or worksheet-ROSTER.pdf", doors=PER_RUN
    )

    @property
    def work(self) -> Work:
        return self.sections[0]
