"""What `check` may be asked."""

from collections.abc import Iterator
from typing import Annotated, Literal

from publisher.errors import BitpressError
from publisher.messages import Message, Option
from publisher.settings.generate import ThreadSettings
from publisher.settings.kinds import File, Kind, Paper, text
from publisher.settings.model import COMMAND_ONLY, setting
from publisher.settings.reading import ReadingSettings
from publisher.settings.saving import SavingSettings
from publisher.settings.solve import Solving
from publisher.settings.style import Language

_UNWRITTEN = (".pdf", ".doc", ".xls", ".ods", ".odt", ".html", ".rtf", ".tsv")


class CheckSettings(Solving, ReadingSettings, ThreadSettings, SavingSettings):
    files: list[File] = setting([], "Files, folders, or - for standard input.", positional=True)
    details: bool = setting(
        False, "Also show each sound puzzle's grid, steps, spare givens and blemishes."
    )
    report: File | None = setting(None, "Write a .pdf or .html report.", doors=COMMAND_ONLY)
    fix: File | None = setting(
        None,
        "Write a copy (.docx, .xlsx, .txt, .jsonl or .csv), mended where the repair is plain.",
        doors=COMMAND_ONLY,
    )
    to_level: Literal["easy", "medium", "hard", "expert"] | None = setting(
        None,
        "Bring each puzzle of the mended copy to this level, with the same solution.",
        usual="the level that it claims",
        doors=COMMAND_ONLY,
    )
    lang: Language = setting(
        "en",
        "The language of the report, and of notes in the copy.",
        label="Language",
        doors=COMMAND_ONLY,
    )
    problems_only: bool = setting(False, "Leave out the sound puzzles.")
    answers: File | None = setting(None, "A second file, of answers.")
    against: list[File] = setting(
        [], "Earlier publications, a file or a folder, to look for duplicates in."
    )
    levels: Annotated[str, Kind(text, "off|MAP")] | None = setting(
        None, 'Do not judge claimed levels, or map them onto ours: "medium=easy,hard=medium".'
    )
    format: Literal["text", "jsonl"] = setting("text", "How to report.", doors=COMMAND_ONLY)
    paper: Paper = setting("a4", "The page size of the report and the copy.", doors=COMMAND_ONLY)

    def check(self) -> None:
        if not self.timeout:
            raise BitpressError("Give a number of seconds above 0.", field="timeout")
        if self.report and self.report.suffix.lower() not in (".pdf", ".html", ".htm"):
            raise BitpressError(
                Option("report"), f" is a PDF or a web page. End {self.report} in .pdf or .html."
            )
        if self.fix and self.fix.suffix.lower() in _UNWRITTEN:
            raise BitpressError(
                Option("fix"),
                f" cannot write {self.fix}. End it in .docx, .xlsx, .txt, .jsonl or .csv.",
            )
        if self.to_level and not self.fix:
            raise BitpressError(
                Option("to_level"),
                " changes a copy. Name one, such as ",
                Option("fix", "tuned.txt"),
                ".",
            )

    def unused(self) -> Iterator[tuple[str, str]]:
        if not (self.report or self.fix):
            reason = Message("without ", Option("report"), " or ", Option("fix"))
            yield from ((key, reason) for key in ("lang", "paper", "force"))
