"""What a job may ask for when its puzzles come from a series' ledger."""

from datetime import date

from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.settings.kinds import Date
from publisher.settings.model import Settings, setting


class AnthologySettings(Settings, group="From a series' ledger"):
    since: Date | None = setting(None, "Only the puzzles that appeared on this day or later.")
    until: Date | None = setting(
        None, "Only the puzzles for this day or earlier.", usual="those that have appeared"
    )
    keep_numbers: bool = setting(False, "Print each puzzle under its old number and date.")

    def check(self) -> None:
        refuse_swapped_dates(self.since, self.until)
        if self.keep_numbers and "first_number" in self.stated:
            raise BitpressError(
                Option("keep_numbers"),
                " sets every number, so leave out ",
                Option("first_number"),
                ".",
            )


def refuse_swapped_dates(since: date | None, until: date | None) -> None:
    if since and until and since > until:
        raise BitpressError(
            Option("since"), f" is {since}, which is after ", Option("until"), ". Swap them."
        )
