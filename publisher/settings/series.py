"""What a series' recipe may say, and what one run may be asked to do."""

import dataclasses
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from publisher.batch.issue import IssueNote, IssueStyle, Period
from publisher.errors import BitpressError
from publisher.logic.spec import Spec
from publisher.messages import Message, Option
from publisher.settings.anthology import refuse_swapped_dates
from publisher.settings.edition import Address, BaseSection, EditionSettings
from publisher.settings.export import Dpi, PictureFormat
from publisher.settings.extends import Extending
from publisher.settings.kinds import (
    Date,
    Existing,
    File,
    Kind,
    Length,
    OutputPath,
    Paper,
    ShortText,
    Whole,
    parse_date,
    refused,
    text,
    whole,
    word,
)
from publisher.settings.model import COMMAND_ONLY, PER_RUN, REQUIRED, Settings, fields_of, setting
from publisher.settings.style import StyleSettings

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_DATE = r"(\d{4}-\d\d?-\d\d?)"
_RANGE = re.compile(rf"{_DATE}(?:\s*(?:to|\.{{2,3}}|--?|[/–—:])\s*{_DATE})?")
# What some system does not allow in the name of a folder.
_NO_FOLDER_NAME = re.compile(
    r'[/\\:*?"<>|]|^\.|\.$|^(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)', re.I
)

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


def _days(value: Any) -> Period:
    """A date, or a range as "2027-08-02 to 2027-08-15", as a pair, or as {from = …, to = …}."""
    if isinstance(value, Mapping) and value.keys() == {"from", "to"}:
        ends = [value["from"], value["to"]]
    elif isinstance(value, list | tuple):
        ends = list(value)
    elif isinstance(value, date):
        ends = [value]
    else:
        found = _RANGE.fullmatch(str(value).strip())
        ends = [end for end in found.groups() if end] if found else []
    if len(ends) not in (1, 2):
        raise refused(value, 'Give a date such as 2027-12-25, or "2027-08-02 to 2027-08-15"')
    if (days := Period(parse_date(ends[0]), parse_date(ends[-1]))).first > days.last:
        raise BitpressError(f"{days} ends before it begins. Check the years.")
    return days


def _folder_name(value: Any) -> str:
    name = unicodedata.normalize("NFC", text(value, 60))
    if not name or not name.isprintable() or _NO_FOLDER_NAME.search(name):
        raise refused(value, "It names a folder, so keep to letters, digits, spaces and hyphens")
    return name


Days = Annotated[Period, Kind(_days, "DATE")]
Edition = Literal["issue", "strips", "pictures", "email", "site"]

# A run does one of these at most. Only the first two make issues.
_TASKS = ("replace", "restyle", "withdraw", "status", "list", "lookup", "import")
# Each of these keys needs one of the others beside it.
_NEEDS = {
    "withdraw": ("date",),
    "format": ("list", "lookup"),
    "since": ("list",),
    "until": ("list",),
    "reader": ("lookup",),
    "report": ("reader",),
}
_EDITION_KEYS = {
    "strips": ("width", "height", "previous_answer"),
    "pictures": ("picture_format", "picture_width", "picture_tint", "dpi"),
}


class SeriesSection(BaseSection, group="Puzzles"):
    """`count` is for each issue or, where the section names days, for each of those."""

    heading: ShortText | None = setting(None, "The section's name.")
    source: list[File] = setting(
        [], "Files or folders of submissions to print. Several take turns.", key="from"
    )
    fallback: bool = setting(False, "Generate a puzzle when no submission is left.")
    runs: list[Annotated[tuple[str, ...], Kind(_weekdays, "DAYS")]] | None = setting(
        None, 'The days that have these puzzles, such as "sat" or "mon-fri".', key="weekdays"
    )
    dates: list[Days] | None = setting(None, "The only dates that have these puzzles.")

    def specs(self) -> list[Spec]:
        return [] if self.source else super().specs()

    @property
    def stand_in(self) -> Spec:
        """The kind of puzzle that is generated in the place of a submission."""
        usual = SeriesSettings.defaults
        size, level = self.size or usual["size"], self.level or usual["level"]
        return dataclasses.replace(self, source=[], size=size, level=level).specs()[0]

    @property
    def weekdays(self) -> list[str] | None:
        return None if self.runs is None else [day for run in self.runs for day in run]

    @property
    def names_days(self) -> bool:
        return bool(self.runs or self.dates)

    def runs_on(self, day: date) -> bool:
        if self.dates and not any(days.holds(day) for days in self.dates):
            return False
        return self.weekdays is None or WEEKDAYS[day.weekday()] in self.weekdays


class NoteSettings(Settings, group="Note"):
    day: Date = setting(REQUIRED, "The day of the issue that prints it.", key="date")
    text: ShortText = setting(REQUIRED, "The line to print, such as a correction.")


class DeliverySettings(Settings, group="Editions"):
    """The form in which a series reaches a paper."""

    subtitle: ShortText = setting("", "The line under the title.")
    editions: list[Edition] = setting(["issue"], "What to make of each issue.")
    paper: Paper = setting("a4", "An issue's page size, by name or as 210x297mm.")
    width: Length = setting("45mm", "A strip's width.")
    height: Length | None = setting(None, "A strip's exact height.", usual="what it needs")
    previous_answer: bool | None = setting(
        None, "In each strip, the answer to the one before.", usual="with next-issue answers"
    )
    picture_format: PictureFormat = setting("svg", "The pictures' format.")
    picture_width: Length | None = setting(None, "The pictures' width.", usual="8mm a square")
    dpi: Dpi = setting(300, "The resolution of a PNG.")
    picture_tint: bool = setting(True, "Shade the givens in a picture of an answer.")


class Client(DeliverySettings, StyleSettings, Extending, group="Client"):
    """A paper that takes the series. What it does not state is as at the top of the recipe."""

    name: Annotated[str, Kind(_folder_name)] = setting(REQUIRED, "The name of its folder.")
    title: ShortText | None = setting(None, "The title under which it prints the series.")
    play_url: Address | None = setting(
        None, "Where its web edition stands.", label="Web edition's address"
    )

    def _has_pictures(self) -> bool:
        return False  # it may inherit them, so the series checks this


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
        "Give a published issue the recipe's title, language, paper, link and notes.",
        doors=PER_RUN,
    )
    withdraw: bool = setting(
        False,
        Message("Take the issue for ", Option("date"), ", and all later ones, out of the ledger."),
        doors=COMMAND_ONLY,
    )
    status: bool = setting(False, "Say where the series stands.", doors=COMMAND_ONLY)
    list_issues: bool = setting(
        False, "List the issues, and who made their puzzles.", key="list", doors=COMMAND_ONLY
    )
    since: Date | None = setting(None, "List only from this day on.", doors=COMMAND_ONLY)
    until: Date | None = setting(None, "List only up to this day.", doors=COMMAND_ONLY)
    lookup: Whole | None = setting(None, "Show this puzzle and its answer.", doors=COMMAND_ONLY)
    reader: Existing | None = setting(
        None, "A reader's grid, to compare with the puzzle that is looked up.", doors=COMMAND_ONLY
    )
    report: OutputPath | None = setting(
        None, "Write a letter to that reader, as a PDF.", doors=COMMAND_ONLY
    )
    format: Literal["text", "jsonl", "csv"] = setting(
        "text", "How to show a list, or a puzzle that is looked up.", doors=COMMAND_ONLY
    )
    earlier: list[File] = setting(
        [],
        "Note an earlier publication's puzzles, so that the series avoids them.",
        key="import",
        doors=COMMAND_ONLY,
    )
    output: OutputPath | None = setting(
        None, "The issues' folder.", usual="output/RECIPE", doors=PER_RUN
    )

    def check(self) -> None:
        """An option that would do nothing is a misunderstanding, so it is refused."""
        given = {
            key
            for key, field in fields_of(SeriesRun).items()
            if getattr(self, field.name) is not None and getattr(self, field.name) != field.default
        }
        task, *others = [key for key in _TASKS if key in given] or [""]
        if others:
            raise BitpressError("Use ", Option(task), " and ", Option(others[0]), " separately.")
        for key, needed in _NEEDS.items():
            if key in given and given.isdisjoint(needed):
                raise BitpressError(Option(key), " needs ", Option(needed[0]), ". Add that too.")
        if task in _TASKS[2:]:
            idle = {"ahead", "output"} if task == "withdraw" else {"date", "ahead", "output"}
            if extra := given & idle:
                raise BitpressError(
                    Option(task), " makes no issue, so leave out ", Option(min(extra)), "."
                )
        refuse_swapped_dates(self.since, self.until)


class SeriesSettings(SeriesRun, DeliverySettings, EditionSettings, group="Series"):
    defaults = {"size": ["10"], "level": ["medium"], "count": 1}

    start: Date = setting(REQUIRED, "The first day of the first issue.")
    every: Literal["week", "day", "month"] = setting("week", "How often an issue appears.")
    skip: list[Days] = setting([], 'Days without an issue: dates, or "2027-08-02 to 2027-08-15".')
    answers: Literal["same-issue", "next-issue"] = setting("same-issue", "Where answers stand.")
    first_issue: First = setting(1, "The number of the first issue.")
    first_number: First = setting(1, "The number of the first puzzle.")
    ledger: File | None = setting(None, "What was published.", usual="RECIPE.ledger.sqlite")
    sections: list[SeriesSection] = setting([], "An issue's puzzles.", key="section")
    clients: list[Client] = setting([], "The papers that take the series.", key="client")
    notes: list[NoteSettings] = setting([], "Lines for the issues of single days.", key="note")
    queue: list[ShortText] = setting(
        [], "Submissions to print first, in this order, by their codes."
    )
    rejected: list[ShortText] = setting([], "Submissions never to print, by their codes.")
    recipe: Path
    client: str = ""  # in the settings that `per_client` gives

    def check(self) -> None:
        for each in self.per_client() if self.clients else ():
            StyleSettings.check(each)
        names = Counter(client.name.casefold() for client in self.clients)
        for client in self.clients:
            if names[client.name.casefold()] > 1:
                text = f"Two clients are named {client.name}, and would share a folder. Rename one."
                raise BitpressError(text, field="client")

    def unused(self) -> Iterator[tuple[str, str]]:
        editions = {edition for each in self.per_client() for edition in each.editions}
        for edition, keys in _EDITION_KEYS.items():
            if edition not in editions:
                yield from ((key, f"without the edition {edition}") for key in keys)

    def per_client(self) -> list["SeriesSettings"]:
        """The series as each client gets it, or itself if it has none. Options beat their keys."""

        def for_one(client: Client) -> SeriesSettings:
            own = client.stated - self.overridden - {"name"}
            return dataclasses.replace(
                self,
                **{key: getattr(client, key) for key in own},
                client=client.name,
                stated=self.stated | own,
                overridden=self.overridden | (own & {"symbols"}),  # they beat the sections' own
            )

        return list(map(for_one, self.clients)) or [self]

    def skips(self, day: date) -> bool:
        return any(days.holds(day) for days in self.skip)

    def notes_in(self, period: Period) -> tuple[IssueNote, ...]:
        notes = (IssueNote(note.day, " ".join(note.text.split())) for note in self.notes)
        return tuple(note for note in notes if note.text and period.holds(note.day))

    @property
    def ledger_path(self) -> Path:
        return self.ledger or self.recipe.with_name(f"{self.recipe.stem}.ledger.sqlite")

    @property
    def style(self) -> IssueStyle:
        return IssueStyle(self.title or None, self.subtitle, self.lang, self.paper, self.play_url)

    @property
    def client_styles(self) -> dict[str, IssueStyle]:
        return {each.client: each.style for each in self.per_client() if each.client}

    def asked(self, *keys: str) -> dict[str, Any]:
        """The values that options gave for these keys. They apply to a published issue too."""
        return {key: getattr(self, key) for key in keys if key in self.overridden}

    def inputs(self) -> list[Path]:
        return [*super().inputs(), self.ledger_path]
