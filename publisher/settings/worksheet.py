"""What a class set may ask for."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from publisher.errors import BitpressError
from publisher.logic.levels import GENERATED, Level
from publisher.messages import Option
from publisher.reading.rosters.pupils import RosterOptions
from publisher.settings.edition import EditionSettings, Section
from publisher.settings.kinds import (
    Existing,
    File,
    Kind,
    Paper,
    PdfOrFolder,
    ShortText,
    refused,
    text,
    whole,
)
from publisher.settings.model import PER_RUN, Settings, setting

MAX_PUPILS = 1500  # six puzzles each stay within what one PDF holds
MAX_WEEKS = 52
EXTRA_GIVENS = 40  # percent

Practice = Literal["sign", "pair", "gap", "count", "line", "rule3"]


def _level_words(value: Any) -> dict[str, Level]:
    """From "1=easy,2=hard", or from a mapping."""
    if isinstance(value, Mapping):
        pairs = [[text(word), text(level)] for word, level in value.items()]
    else:
        pairs = [re.split("[=:]", each) for each in re.split("[,;]", text(value)) if each.strip()]
    levels: dict[str, Level] = {}
    for pair in pairs:
        level = next((known for known in GENERATED if known == pair[-1].strip().lower()), None)
        if len(pair) != 2 or level is None:
            cure = 'Give each of your words a level, as in "1=easy,2=medium,3=hard,4=expert"'
            raise refused("=".join(pair), cure)
        levels[pair[0].strip().casefold()] = level
    return levels


def _columns(value: Any) -> str:
    return text(",".join(map(text, value)) if isinstance(value, list | tuple) else value, 500)


class Work(Section, group="Puzzles"):
    """The puzzles for pupils who have no level or size of their own in the class list."""

    per_page: Literal[1, 2, 4, 6] | None = setting(
        None, "Puzzles on a sheet.", usual="4, or fewer for larger grids"
    )


class RosterSettings(Settings, group="Class list"):
    roster: File | None = setting(
        None,
        "Your class list, as xlsx, ods, docx, CSV or text. Each pupil gets a named sheet.",
        label="Class list",
    )
    names: Annotated[str, Kind(_columns, "COLUMNS")] | None = setting(
        None,
        'The columns with the names, by heading or letter: "First name,Surname" or B.',
        usual="by their headings",
        label="Name columns",
    )
    class_name: ShortText | None = setting(
        None, "Only this class of the list. It is printed on the sheets.", key="class"
    )
    tab: ShortText | None = setting(None, "The workbook's tab.", usual="the first that has names")
    levels: Annotated[dict[str, Level], Kind(_level_words, "WORD=LEVEL,…")] | None = setting(
        None,
        'What the list\'s own words or numbers mean: "support=easy,core=medium,stretch=hard".',
        label="Your words for levels",
    )
    level_column: ShortText | None = setting(
        None, "The column with each pupil's level, by heading or letter.", usual="Level"
    )


class TermSettings(Settings, group="Through the term"):
    weeks: Annotated[int, whole(1, MAX_WEEKS)] | None = setting(
        None, "A course of so many weeks, a file each, that brings in the steps one by one."
    )
    against: list[File] = setting(
        [], "Earlier sets, or their folder. None of their puzzles comes again."
    )
    after: Existing | None = setting(
        None, "A week's manifest. The course goes on after it, with today's list and levels."
    )
    add_to: Existing | None = setting(
        None, "A set's manifest. Late pupils get sheets like it, and like a course's later weeks."
    )
    reprint: Existing | None = setting(
        None, "A set's manifest. A lost sheet is printed again, with its key at full size."
    )
    code: list[Annotated[str, Kind(lambda value: text(value).upper(), "CODE")]] = setting(
        [], "The code of the sheet to reprint, such as P2V4. It stands in the key."
    )


class WorksheetSettings(RosterSettings, TermSettings, EditionSettings, group="Class"):
    defaults = {"size": ["6"], "level": ["easy"]}
    ignores = ("count", "section", "recipe")

    pupils: Annotated[int, whole(1, MAX_PUPILS)] | None = setting(
        None, "So many sheets without names, all different."
    )
    same: bool = setting(False, "Everyone gets the same puzzles.")
    lesson: bool = setting(False, "A lesson in front, on the steps that the class needs.")
    slides: bool = setting(False, "The lesson for a projector, as NAME.slides.pdf.")
    practise: Practice | None = setting(
        None, "Exercises on this one step.", aliases=("--practice",)
    )
    children: bool = setting(False, "Simpler words, for young children.", label="Children's words")
    separate_key: bool | None = setting(
        None, "The answer key goes into NAME.key.pdf.", usual="if pupils have different levels"
    )
    two_sided: bool = setting(False, "Each pupil starts on a new leaf.")
    paper: Paper = setting("a4", "The sheet's size, by name or as 210x297mm.")
    sections: list[Work] = setting([], "The class's work.", key="section")
    output: PdfOrFolder | None = setting(
        None, "The PDF.", usual="output/worksheet.pdf, or worksheet-ROSTER-CLASS.pdf", doors=PER_RUN
    )

    @property
    def work(self) -> Work:
        return self.sections[0]

    @property
    def earlier(self) -> Path | None:
        """The manifest of the set that this job builds on."""
        return self.add_to or self.reprint or self.after

    @property
    def roster_options(self) -> RosterOptions:
        return RosterOptions(*(getattr(self, name) for name in RosterOptions._fields))

    def check(self) -> None:
        given = vars(self) | {"from": self.sections and self.work.source}
        for key, others, reason in _CLASHES:
            for other in others:
                if given[key] and given[other]:
                    raise BitpressError(f"{reason} Leave out ", Option(other), ".")
        if self.code and not self.reprint:
            raise BitpressError("Say which set the sheet is from. Add ", Option("reprint"), ".")

    def unused(self) -> Iterator[tuple[str, str]]:
        if self.reprint:
            puzzles = ("size", "level", "min_givens", "symmetry", "rule3", "odd", "signs", "pick")
            for key in (*puzzles, "effort", "seed", "against", "pupils", "same", "per_page"):
                yield key, "on a sheet that is printed again"


_CLASHES = (
    ("roster", ("pupils",), "The roster says how many pupils there are."),
    ("weeks", ("practise", "from"), "A course chooses each week's step and puzzles."),
    ("after", ("practise", "from"), "A course chooses each week's step and puzzles."),
    ("add_to", ("reprint", "after"), "Late sheets are a job of their own."),
    ("reprint", ("weeks", "from", "after"), "A reprint takes its puzzles from the manifest."),
)
