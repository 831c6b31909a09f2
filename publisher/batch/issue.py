"""The issues of a series, as the ledger keeps them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Pick

# "written" and "fixed" are both still to come, but only the first is in a file.
PuzzleState = Literal["appeared", "written", "fixed", "missed"]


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
    """A puzzle in its issue. `day` is set where a longer issue has it for one day.

    A submission has the `source` in the recipe that it came from. A `stand_in` was generated in
    the place of a submission.
    """

    number: int
    puzzle: Puzzle
    heading: str | None = None
    day: date | None = None
    symbols: str = "digits"
    per_page: int | None = None
    source: str | None = None
    stand_in: bool = False


class IssueNote(NamedTuple):
    """A line from the editor, such as a correction."""

    day: date
    text: str


@dataclass(frozen=True)
class Issue:
    """With `answers_later`, its answers are left to a later issue.

    The last four fields are set when it is written. `answers` are the numbers of the earlier
    issues whose answers fall to it. If it `is_stale`, its files must be written again.
    """

    number: int
    period: Period
    style: IssueStyle
    answers_later: bool
    listings: tuple[Listing, ...]
    client_styles: Mapping[str, IssueStyle] = field(default_factory=dict, hash=False)
    is_written: bool = False
    answers: tuple[int, ...] = ()
    notes: tuple[IssueNote, ...] = ()
    is_stale: bool = False

    def __str__(self) -> str:
        return f"issue {self.number} ({self.period.first})"

    def carries_answers_of(self, previous: "Issue") -> bool:
        """Either may ask for it, so no answer is lost when a series changes its habit."""
        return self.answers_later or previous.answers_later

    @property
    def numbers(self) -> range:
        """The numbers of its puzzles."""
        return range(self.listings[0].number, self.listings[-1].number + 1)

    def day_of(self, listing: Listing) -> date:
        return listing.day or self.period.first


@dataclass
class History:
    """All that a ledger holds. Issues are in order, and their numbers have no gaps."""

    seed: int  # for a recipe without one
    issues: list[Issue] = field(default_factory=list)
    avoided: dict[Grid, str] = field(default_factory=dict)  # with the file or issue of each
    digests: set[str] = field(default_factory=set)  # of the files that the series has written
    pick: Pick = "best"  # goes with the seed: "any" in a ledger from before version 3
    today: date = field(default_factory=lambda: date.today())  # one day for a whole run

    @property
    def last(self) -> Issue | None:
        return self.issues[-1] if self.issues else None

    def copy(self) -> "History":
        return replace(
            self, issues=[*self.issues], avoided={**self.avoided}, digests={*self.digests}
        )

    def grids(self) -> Iterator[Grid]:
        """All that may not be printed again."""
        yield from (listing.puzzle.grid for issue in self.issues for listing in issue.listings)
        yield from self.avoided

    def issue(self, number: int) -> Issue:
        return self.issues[number - self.issues[0].number]

    def before(self, issue: Issue) -> Issue | None:
        return self.issue(issue.number - 1) if issue.number > self.issues[0].number else None

    def put(self, issue: Issue) -> None:
        """Add the next issue, or replace the one with this number."""
        place = issue.number - self.issues[0].number if self.issues else 0
        self.issues[place : place + 1] = [issue]

    def retire(self, issue: Issue, listings: Iterable[Listing]) -> None:
        """Never use these puzzles of the issue again."""
        self.avoided |= {listing.puzzle.grid: str(issue) for listing in listings}

    def written(self) -> list[Issue]:
        return [issue for issue in self.issues if issue.is_written]

    def has_appeared(self, issue: Issue) -> bool:
        return issue.is_written and issue.period.first <= self.today

    def is_missed(self, issue: Issue) -> bool:
        return not issue.is_written and issue.period.last < self.today

    def state(self, issue: Issue, listing: Listing) -> PuzzleState:
        if issue.is_written:
            return "appeared" if issue.day_of(listing) <= self.today else "written"
        return "missed" if self.is_missed(issue) else "fixed"
