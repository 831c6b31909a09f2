"""The editions of an issue, as one client gets them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from publisher.batch.issue import Issue, IssueStyle, Listing
from publisher.document.measures import parse_length
from publisher.document.model import Document, Measure
from publisher.document.picture import Role
from publisher.document.style import HouseStyle
from publisher.editions.column import ColumnItem, ColumnSetter
from publisher.editions.export import Export, ExportItem
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.series import wording
from publisher.editions.series.email import Email
from publisher.editions.series.pages import IssueSetter
from publisher.errors import warn
from publisher.settings.series import SeriesSettings


class IssueContent(NamedTuple):
    """`answered` are the issues whose answers this one prints."""

    issue: Issue
    previous: Issue | None
    answered: list[Issue]


class ClientEditions:
    """A series without clients is its own one client, with an empty name."""

    def __init__(self, series: SeriesSettings, measure: Measure) -> None:
        self.series, self.name, self._measure = series, series.client, measure
        self._house_in = cache(HouseStyle.of(series).in_language)
        self.column = cache(self._column)

    def place(self, issue: Issue) -> str:
        """For a message."""
        return ", ".join(map(str, filter(None, (self.series.recipe, self.name, issue))))

    def content(self, issue: Issue, previous: Issue | None) -> IssueContent:
        issue, previous = self._as_asked(issue), previous and self._as_asked(previous)
        answered = [] if issue.answers_later else [issue]
        if previous and issue.carries_answers_of(previous):
            answered.insert(0, previous)
        return IssueContent(issue, previous, answered)

    def outdated(self, issue: Issue) -> list[str]:
        """The keys that the recipe has changed since the issue was fixed."""
        then, now = self._as_asked(issue).style._asdict(), self.series.style._asdict()
        return [key for key in now if now[key] != then[key]]

    def shows_previous(self, issue: Issue, previous: Issue) -> bool:
        """Whether the issue's files hold any of the previous one's answers."""
        in_strips = "strips" in self.series.editions and self._has_answer_in_strip(issue)
        return in_strips or issue.carries_answers_of(previous)

    def documents(self, content: IssueContent) -> dict[str, Document]:
        """By file name, what there is to look at: the strips if any, and else the issue's pages."""
        strips = self.strips(content) if "strips" in self.series.editions else {}
        if strips and "issue" not in self.series.editions:
            return strips
        return {f"{content.issue.period.first}.pdf": self.pages(content), **strips}

    def pages(self, content: IssueContent) -> Document:
        return self.setter(content.issue).document(content.answered)

    def setter(self, issue: Issue) -> IssueSetter:
        return IssueSetter(issue, self._house(issue), self._measure)

    def strips(self, content: IssueContent) -> dict[str, Document]:
        items = self.strip_items(content)
        if content.issue.answers_later and self._has_answer_in_strip(content.issue):
            self._warn_of_loose_answers(content, items)
        return self.column(content.issue.style).strips(items)

    def strip_items(self, content: IssueContent) -> list[ColumnItem]:
        issue, words = content.issue, self._house(content.issue).words
        column = self.column(issue.style)
        earlier = _earlier(issue, content.previous) if self._has_answer_in_strip(issue) else {}
        items = []
        for listing in issue.listings:
            item = column.puzzle(_entry(listing), earlier.get(listing.number))
            note = words("series.answer_next") if issue.answers_later and not item.previous else ""
            items.append(replace(item, heading=wording.heading(issue, listing, words), note=note))
        return items + [column.answer(_entry(e)) for i in content.answered for e in i.listings]

    def pictures(self, content: IssueContent) -> Export:
        series, house, items = self.series, self._house(content.issue), []
        for issue in dict.fromkeys([content.issue, *content.answered]):
            shown: dict[Role, bool] = {
                "puzzle": issue == content.issue,
                "answer": issue in content.answered,
            }
            for listing in issue.listings:
                more = {
                    "title": issue.style.title or house.words("puzzle.plural"),
                    "issue": issue.number,
                    "date": issue.day_of(listing),
                    "heading": wording.heading(issue, listing, house.words),
                }
                items.append(ExportItem(_entry(listing), more, tuple(r for r in shown if shown[r])))
        form = series.picture_format, series.picture_width, series.picture_tint
        return Export(items, house, *form, content.issue.style.play_url)

    def email(self, content: IssueContent) -> Email:
        return Email(content.issue, content.answered, self._house(content.issue))

    def site(self, issues: Sequence[Issue]) -> bytes:
        """The page shows all issues at once, so it has the recipe's present title and language."""
        from publisher.editions.site import series_page

        series, symbols = self.series, self.series.asked("symbols").get("symbols")
        house = self._house_in(series.lang)
        return series_page(
            issues, house, title=series.title, subtitle=series.subtitle, symbols=symbols
        )

    def _as_asked(self, issue: Issue) -> Issue:
        """A client that joined after the issue was fixed gets it as the recipe says now."""
        series, symbols = self.series, self.series.asked("symbols")
        style = issue.client_styles.get(self.name, series.style) if self.name else issue.style
        return replace(
            issue,
            style=style._replace(**series.asked(*IssueStyle._fields)),
            listings=tuple(listing._replace(**symbols) for listing in issue.listings),
        )

    def _house(self, issue: Issue) -> HouseStyle:
        return self._house_in(issue.style.lang)

    def _column(self, style: IssueStyle) -> ColumnSetter:
        width, height = self.series.width, self.series.height
        size = parse_length(width), parse_length(height) if height else None
        house = self._house_in(style.lang)
        return ColumnSetter(*size, style.title, house, self._measure, style.play_url)

    def _has_answer_in_strip(self, issue: Issue) -> bool:
        asked = self.series.previous_answer
        return issue.answers_later if asked is None else asked

    def _warn_of_loose_answers(self, content: IssueContent, items: list[ColumnItem]) -> None:
        """After a special, an issue has fewer strips than answers to print."""
        placed = {item.previous.number for item in items if item.previous}
        due = content.previous.numbers if content.previous else ()
        if loose := [f"answer-{number:03}.pdf" for number in due if number not in placed]:
            warn(
                f"There are fewer strips in {content.issue} than in the issue before, so "
                f"print these answers separately, from strips/answers: {', '.join(loose)}."
            )


def _entry(listing: Listing) -> NumberedPuzzle:
    return NumberedPuzzle(listing.number, listing.puzzle, listing.symbols)


def _earlier(issue: Issue, previous: Issue | None) -> dict[int, NumberedPuzzle]:
    """By a strip's number, the puzzle whose answer it carries.

    A week's strips run one after another. A day's stand side by side, so each follows its like in
    the previous issue, as do all whose own answers must wait. The rest are paired in order.
    """
    before = list(previous.listings) if previous else []
    if not issue.answers_later and issue.period.unit != "day":
        return {each.number + 1: _entry(each) for each in (*before[-1:], *issue.listings)}
    found = {}
    for likeness in (_weekday_and_heading, lambda listing: None):
        for listing in issue.listings:
            alike = (each for each in before if likeness(each) == likeness(listing))
            if listing.number not in found and (match := next(alike, None)):
                found[listing.number] = _entry(match)
                before.remove(match)
    return found


def _weekday_and_heading(listing: Listing) -> object:
    return listing.day and listing.day.weekday(), listing.heading
