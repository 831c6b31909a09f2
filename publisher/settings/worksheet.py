"""What a class set may ask for."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from publisher.settings.edition import LOWER, Count, EditionSettings, Paper, Section

MAX_PUPILS = 1500  # six puzzles each stay within what one PDF holds
EXTRA_GIVENS = 40  # percent

Practice = Literal["pair", "gap", "count", "line", "rule3"]


class Work(Section):
    """The work of a pupil for whom the roster says nothing else."""

    per_page: Literal[1, 2, 4, 6] | None = None


class WorksheetSettings(EditionSettings):
    section_defaults: ClassVar[dict[str, Any]] = {"size": "6", "level": "easy"}

    sections: list[Work] = Field(alias="section", max_length=1)  # type: ignore[assignment]
    pupils: Annotated[Count, Field(le=MAX_PUPILS)] | None = None
    roster: Path | None = None
    paper: Paper = "a4"
    same: bool = False
    lesson: bool = False
    practise: Annotated[Practice, LOWER] | None = None
    separate_key: bool = False
    two_sided: bool = False

    @property
    def work(self) -> Work:
        return self.sections[0]

    def inputs(self) -> list[Path]:
        return super().inputs() + ([self.roster] if self.roster else [])
