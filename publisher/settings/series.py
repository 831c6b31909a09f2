"""What a series' recipe may say, and what one run may be asked to do."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from publisher.batch.issue import IssueStyle
from publisher.errors import BitpressError
from publisher.settings.edition import EditionSettings, Section
from publisher.settings.export import Dpi, PictureFormat
from publisher.settings.kinds import (
    Date,
    File,
    Kind,
    Length,
    Line,
    Paper,
    Place,
    Whole,
    whole,
    word,
)
from publisher.settings.model import COMMAND_ONLY, PER_RUN, REQUIRED, Settings, setting

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

First = Annotated[int, whole(1, 9_999_999)]


def _weekday(name: str) -> int:
    for number, day in enumerate(WEEKDAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise BitpressError(
        f'{name!r} is not a weekday. Write "mon" or "monday", or a run as "mon-fri".'
    )


def _weekdays(value: Any) -> tuple[str, ...]:
    """ "fri-sun" is friday, saturday and sunday."""
    ends = [_weekday(end.strip()) for end in re.split("[-–]", word(value), maxsplit=1)]
    return tuple(WEEKDAYS[(ends[0] + n) % 7] for n in range((ends[-1] - ends[0]) % 7 + 1))


class SeriesSection(Section, group="Puzzles"):
    """`count` is for each issue or, where the section names weekdays, for each of those days."""

    heading: Line | None = setting(None, "The section's name.")
    runs: list[Annotated[tuple[str, ...], Kind(_weekdays, "DAYS")]] | None = setting(
        None, 'The days that have these puzzles, such as "sat" or "mon-fri".', key="weekdays"
    )

    @property
    def weekdays(self) -> list[str] | None:
        return None if self.runs is None else [day for run in self.runs for day in run]

    def runs_on(self, day: date) -> bool:
        return self.weekdays is None or WEEKDAYS[day.weekday()] in self.weekdays


class SeriesRun(Settings, group="This run"):
    day: Date | None = setting(
        None, "Any day of the issue.", usual="today", key="date", doors=PER_RUN
    )
    ahead: Annotated[int, whole(0)] = setting(0, "Make the next N issues as well.", doors=PER_RUN)
    replace: bool = setting(
        False, "Give a published issue new puzzles, by the recipe as it is now.", doors=PER_RUN
    )
    restyle: bool = setting(
        False,
        "Give a published issue the recipe's title, language, paper and link.",
        doors=COMMAND_ONLY,
    )
    withdraw: bool = setting(
        False,
        "Take the issue for --date, and all later ones, out of the ledger.",
        doors=COMMAND_ONLY,
    )
    list_issues: bool = setting(False, "List what was published.", key="list", doors=COMMAND_ONLY)
    lookup: Whole | None = setting(None, "Show this puzzle and its answer.", doors=COMMAND_ONLY)
    format: Literal["text", "jsonl", "csv"] = setting(
        "text", "For --list and --lookup.", doors=COMMAND_ONLY
    )
    earlier: list[File] = setting(
        [],
        "Note an earlier publication's puzzles, so that the series avoids them.",
        key="import",
        doors=COMMAND_ONLY,
    )
    output: Place | None = setting(
        None, "The issues' folder.", usual="output/RECIPE", doors=PER_RUN
    )

    def check(self) -> None:
        """An option that would do nothing is a misunderstanding, so it is refused."""
        asked = {"replace": self.replace, "restyle": self.restyle, "withdraw": self.withdraw}
        asked |= {"list": self.list_issues, "lookup": self.lookup is not None}
        asked |= {"import": bool(self.earlier)}
        task, *others = list(filter(asked.get, asked)) or [""]
        if others:
            raise BitpressError(f"Use --{task} and --{others[0]} in separate runs.")
        if "format" in self.stated and task not in ("list", "lookup"):
            raise BitpressError("--format is for --list and --lookup.")
        if task == "withdraw" and not self.day:
            raise BitpressError("--withdraw needs --date: the first issue to take out.")
        idle = {"--date": self.day and task != "withdraw", "--ahead": self.ahead, "-o": self.output}
        if task in ("list", "lookup", "import", "withdraw"):
            for name in filter(idle.get, idle):
                raise BitpressError(f"--{task} makes no issue, so leave out {name}.")


class SeriesSettings(SeriesRun, EditionSettings, group="Series"):
    defaults = {"size": ["10"], "level": ["medium"], "count": 1}

    subtitle: Line = setting("", "The line under the title.")
    start: Date = setting(REQUIRED, "The first day of the first issue.")
    every: Literal["week", "day"] = setting("week", "How often an issue appears.")
    answers: Literal["same-issue", "next-issue"] = setting("same-issue", "Where answers stand.")
    editions: list[Literal["issue", "strips", "pictures"]] = setting(["issue"], "What to make.")
    first_issue: First = setting(1, "The number of the first issue.")
    first_number: First = setting(1, "The number of the first puzzle.")
    ledger: File | None = setting(None, "What was published.", usual="RECIPE.ledger.sqlite")
    paper: Paper = setting("a4", "An issue's page size, by name or as 210x297mm.")
    width: Length = setting("45mm", "A strip's width.")
    previous_answer: bool | None = setting(None, "Under each strip, the answer to the one before.")
    picture_format: PictureFormat = setting("svg", "The pictures' format.")
    picture_width: Length | None = setting(None, "The pictures' width.", usual="8mm a square")
    dpi: Dpi = setting(300, "The resolution of a PNG.")
    picture_tint: bool = setting(True, "Shade the givens in a picture of an answer.")
    sections: list[SeriesSection] = setting([], "An issue's puzzles.", key="section")  # type: ignore[assignment]
    recipe: Path

    @property
    def ledger_path(self) -> Path:
        return self.ledger or self.recipe.with_name(f"{self.recipe.stem}.ledger.sqlite")

    @property
    def style(self) -> IssueStyle:
        return IssueStyle(self.title or None, self.subtitle, self.lang, self.paper, self.play_url)

    def asked(self, *keys: str) -> dict[str, Any]:
        """Those that options gave. Unlike the recipe, they apply to a published issue too."""
        return {key: getattr(self, key) for key in keys if key in self.overridden}

    def inputs(self) -> list[Path]:
        return [*super().inputs(), self.ledger_path]
