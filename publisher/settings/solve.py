"""What `solve` may be asked."""

from typing import Annotated, Literal

from publisher.errors import BitpressError
from publisher.logic.solver import TIMEOUT
from publisher.messages import Message, Option
from publisher.settings.kinds import Count, Kind, OutputPath, Paper, Seconds
from publisher.settings.model import COMMAND_ONLY, setting
from publisher.settings.reading import ReadingSettings
from publisher.settings.rules import RuleSettings
from publisher.settings.saving import SavingSettings
from publisher.settings.style import StyleSettings


class Solving(RuleSettings):
    """All that `publisher.solve` takes."""

    timeout: Seconds = setting(TIMEOUT, "The time allowed for each puzzle.")


class Explaining(RuleSettings, StyleSettings):
    """All that `publisher.steps` takes."""


class SolveSettings(Solving, Explaining, ReadingSettings, SavingSettings):
    source: Annotated[str, Kind(str, "[FILE or ID]")] = setting(
        "-", "A file, an id, or - for standard input.", positional=True
    )
    steps: bool = setting(False, "Explain the solution, step by step.")
    hint: bool = setting(False, "Give the next step only.")
    number: Count | None = setting(None, "Which of a file's puzzles to solve.")
    format: Literal["text", "jsonl"] = setting("text", "How to answer.", doors=COMMAND_ONLY)
    output: OutputPath | None = setting(
        None, Message("With ", Option("steps", True), ", write them as an illustrated PDF.")
    )
    paper: Paper = setting("a4", "That PDF's page size.")

    def check(self) -> None:
        if self.steps and self.hint:
            raise BitpressError(
                Option("steps", True),
                " gives every step and ",
                Option("hint", True),
                " only the next. Choose one.",
            )
        if self.output and not (self.steps and self.output.suffix.lower() == ".pdf"):
            raise BitpressError(
                Option("output"),
                " writes the steps as a PDF: use ",
                Option("steps", True),
                " ",
                Option("output", "FILE.pdf"),
                ".",
            )
