"""One issue of a series, as the ledger keeps it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from publisher.logic.puzzle import Puzzle


class Period(NamedTuple):
    """The days that an issue covers. The first names its files."""

    first: date
    last: date


class IssueStyle(NamedTuple):
    """What an issue was printed with, so that a changed recipe leaves it as it was."""

    title: str | None
    subtitle: str
    lang: str
    paper: str
    play_url: str | None


class Listing(NamedTuple):
    """A puzzle in its issue. `day` is set where a weekly issue has it for one weekday."""

    number: int
    puzzle: Puzzle
    heading: str | None = None
    day: date | None = None
    symbols: str = "digits"
    per_page: int | None = None


@dataclass(frozen=True)
class Issue:
    """With `answers_later`, its answers are left to the next issue."""

    number: int
    period: Period
    style: IssueStyle
    answers_later: bool
    listings: tuple[Listing, ...]

    def __str__(self) -> str:
        return f"issue {self.number} ({self.period.first})"

    def carries_answers_of(self, previous: "Issue") -> bool:
        """Either may ask for it, so no answer is lost when a series changes its habit."""
        return self.answers_later or previous.answers_later
