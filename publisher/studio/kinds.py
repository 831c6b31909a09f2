"""The kinds of work, and which of their jobs' settings the studio offers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from publisher.settings.book import BookSettings
from publisher.settings.check import CheckSettings
from publisher.settings.column import ColumnSettings
from publisher.settings.export import ExportSettings
from publisher.settings.model import Door, Field, Settings, offered
from publisher.settings.series import SeriesSettings
from publisher.settings.site import SiteSettings
from publisher.settings.worksheet import WorksheetSettings


class WorkKind(NamedTuple):
    """`name_key` is the setting that holds a work's name. Without one, its record holds it.

    `hidden` settings have no field. `controls` names the buttons that stand for some of them.
    """

    model: type[Settings]
    noun: str
    name_key: str | None = "title"
    hidden: tuple[str, ...] = ()
    controls: Mapping[str, str] = {}
    door: Door = "key"  # `check` and `site` take no recipe, so their keys are given as options
    always: Mapping[str, Any] = {}

    @property
    def fields(self) -> list[Field]:
        hidden = ("version", "jobs", "force", *self.hidden)
        return [field for field in offered(self.model, self.door) if field.key not in hidden]


_READING = ("names", "tab", "levels", "level_column")

KINDS = {
    "class": WorkKind(
        WorksheetSettings,
        "Class",
        "class",
        ("roster", *_READING, "add_to", "reprint", "code", "after"),
        {"roster": "the list of names", "add_to": "“Late pupil”", "reprint": "“Lost sheet”"}
        | dict.fromkeys(_READING, "“Read the list differently”"),
    ),
    "book": WorkKind(BookSettings, "Book", hidden=("swap", "swapped")),
    "series": WorkKind(
        SeriesSettings,
        "Series",
        hidden=("queue", "rejected"),
        controls={
            "date": "the calendar",
            "replace": "“Replace…”",
            "restyle": "“Restyle”",
            "withdraw": "“Withdraw…”",
            "status": "“Status”",
            "lookup": "“Puzzle number”",
            "reader": "“The reader’s grid”",
            "rejected": "“Inbox”",
            "queue": "“Inbox”",
        },
    ),
    "manuscript": WorkKind(
        CheckSettings,
        "Manuscript",
        None,
        ("files", "details", "report", "fix", "format"),
        {"fix": "“Download a mended copy”", "report": "“Download the report”"},
        "option",
        {"details": True, "fix": "copy.txt"},  # the choices for a copy are refused without one
    ),
    "column": WorkKind(ColumnSettings, "Column"),
    "export": WorkKind(ExportSettings, "Pictures", None),
    "site": WorkKind(SiteSettings, "Site", hidden=("output", "serve", "port"), door="option"),
}


def guess_kind(stem: str, values: Mapping[str, Any]) -> str | None:
    """For a recipe that the studio did not begin. None for a file of shared keys."""
    if stem == "worksheet":
        return "class"
    if "start" in values:
        return "series"
    return "book" if values.keys() & {"title", "section", "size", "from", "reprint"} else None
