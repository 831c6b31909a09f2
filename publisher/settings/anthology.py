"""What a job may ask for when its puzzles come from a series' ledger."""

from publisher.errors import BitpressError
from publisher.settings.kinds import Date
from publisher.settings.model import Settings, setting


class AnthologySettings(Settings, group="From a series' ledger"):
    since: Date | None = setting(None, "Only the puzzles that appeared on this day or later.")
    until: Date | None = setting(None, "Only the puzzles that appeared on this day or earlier.")
    keep_numbers: bool = setting(False, "Print each puzzle under its old number and date.")

    def check(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise BitpressError(f"--since is {self.since}, which is after --until. Swap them.")
        if self.keep_numbers and "first_number" in self.stated:
            raise BitpressError("--keep-numbers sets every number, so leave out --first-number.")
