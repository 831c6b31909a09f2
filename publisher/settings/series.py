"""What a series' recipe may say."""

import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr

from publisher.batch.issue import IssueStyle
from publisher.settings.edition import (
    LISTED,
    LOWER,
    Count,
    EditionSettings,
    Length,
    Line,
    Paper,
    Section,
    Text,
)
from publisher.settings.export import Dpi, PictureFormat
from publisher.settings.recipe import read_settings

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

First = Annotated[Count, Field(le=9_999_999)]


def _weekday(name: str) -> int:
    for number, day in enumerate(WEEKDAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise ValueError(f'{name!r} is not a weekday. Write "mon" or "monday", or a run as "mon-fri".')


def _spelt_out(names: list[str]) -> list[str]:
    days = []
    for name in names:
        ends = [_weekday(end.strip()) for end in re.split("[-–]", name, maxsplit=1)]
        days += [WEEKDAYS[(ends[0] + n) % 7] for n in range((ends[-1] - ends[0]) % 7 + 1)]
    return days


def _no_number(value: Any) -> Any:
    """Pydantic would take it for seconds since 1970."""
    if isinstance(value, int | float) or (isinstance(value, str) and value.strip().isdigit()):
        raise ValueError(f"{value} will not do. Give a date such as 2027-01-04.")
    return value


class SeriesSection(Section):
    """`count` is for each issue or, where the section names weekdays, for each of those days."""

    heading: Line | None = None
    weekdays: (
        Annotated[list[str], LISTED, Field(min_length=1), AfterValidator(_spelt_out)] | None
    ) = None

    def runs_on(self, day: date) -> bool:
        return self.weekdays is None or WEEKDAYS[day.weekday()] in self.weekdays


class SeriesSettings(EditionSettings):
    section_defaults: ClassVar[dict[str, Any]] = {"size": "10", "level": "medium", "count": 1}

    subtitle: Line = ""
    start: Annotated[date, BeforeValidator(_no_number)]
    every: Annotated[Literal["week", "day"], LOWER] = "week"
    answers: Annotated[Literal["same-issue", "next-issue"], LOWER] = "same-issue"
    editions: Annotated[
        list[Literal["issue", "strips", "pictures"]], LISTED, Field(min_length=1)
    ] = ["issue"]  # noqa: RUF012  # pydantic copies it
    first_issue: First = 1
    first_number: First = 1
    ledger: Annotated[Text, Field(min_length=1)] | None = None
    paper: Paper = "a4"
    width: Length = "45mm"
    previous_answer: bool | None = None
    picture_format: PictureFormat = "svg"
    picture_width: Length | None = None
    dpi: Dpi = 300
    picture_tint: bool = True
    sections: list[SeriesSection] = Field(alias="section")  # type: ignore[assignment]
    recipe: Path

    _asked: frozenset[str] = PrivateAttr(frozenset())

    @property
    def ledger_path(self) -> Path:
        return self.recipe.parent / (self.ledger or f"{self.recipe.stem}.ledger.sqlite")

    @property
    def look(self) -> IssueStyle:
        return IssueStyle(self.title or None, self.subtitle, self.lang, self.paper, self.play_url)

    def asked(self, *keys: str) -> dict[str, Any]:
        """Those that options gave. Unlike the recipe, they apply to a published issue too."""
        return {key: getattr(self, key) for key in keys if key in self._asked}

    def inputs(self) -> list[Path]:
        return [*super().inputs(), self.ledger_path]


def read_series(recipe: Path, options: Mapping[str, Any] | None = None) -> SeriesSettings:
    series = read_settings(SeriesSettings, recipe, options or {})
    series._asked = frozenset(key for key, value in (options or {}).items() if value is not None)
    return series
