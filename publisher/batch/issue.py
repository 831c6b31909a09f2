"""The issues of a series, as the ledger keeps them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle


class Period(NamedTuple):
    """The days that an issue covers. The first names its files."""

    first: date
    last: date

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"

    @property
    def unit(self) -> Literal["day", "week", "month"]:
        length = (self.last - self.first).days + 1
        return "day" if length == 1 else "week" if length == 7 else "month"

    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


class IssueStyle(NamedTuple):
    """What an issue was printed with, so that a changed recipe leaves it as it was."""

    title: str | None
    subtitle: str
    lang: str
    paper: str
    play_url: str | None


class Listing(NamedTuple):
    """A puzzle in its issue. `day` is set where a longer issue has it for one day."""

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
    client_styles: Mapping[str, IssueStyle] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return f"issue {self.number} ({self.period.first})"

    def carries_answers_of(self, previous: "Issue") -> bool:
        """Either may ask for it, so no answer is lost when a series changes its habit."""
        return self.answers_later or previous.answers_later

    @property
    def numbers(self) -> range:
        """Of its puzzles."""
        return range(self.listings[0].number, self.listings[-1].number + 1)

    def day_of(self, listing: Listing) -> date:
        return listing.day or self.period.first


@dataclass
class History:
    """All that a ledger holds."""

    seed: int  # for a recipe without one
    issues: list[Issue] = field(default_factory=list)
    avoided: list[Grid] = field(default_factory=list)  # imported, replaced or withdrawn
    unwritten: set[int] = field(default_factory=set)  # numbers of issues that are in no file yet
    digests: set[str] = field(default_factory=set)  # of the files that the series has written

    def grids(self) -> Iterator[Grid]:
        """All that may not be printed again."""
        yield from (listing.puzzle.grid for issue in self.issues for listing in issue.listings)
        yield from self.avoided
