"""The editions of an issue, as one client gets them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from publisher.batch.issue import Issue, IssueStyle, Listing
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
    """`previous` is the last issue written before it. It prints the answers of all `answered`."""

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
        """The recipe, the client and the issue, to begin a message."""
        return ", ".join(map(str, filter(None, (self.series.recipe, self.name, issue))))

    def content(self, issue: Issue, earlier: Sequence[Issue]) -> IssueContent:
        """`earlier` are the issues whose answers fall to this one."""
        issue, earlier = self._as_asked(issue), list(map(self._as_asked, earlier))
        answered = list(filter(issue.carries_answers_of, earlier))
        own = [] if issue.answers_later else [issue]
        return IssueContent(issue, earlier[-1] if earlier else None, answered + own)

    def outdated(self, issue: Issue) -> list[str]:
        """The keys that the recipe has changed since the issue was fixed."""
        then, now = self._as_asked(issue).style._asdict(), self.series.style._asdict()
        days = issue.period._replace(first=min([issue.period.first, *(n.day for n in issue.notes)]))
        dropped = issue.notes and not self.series.notes_in(days)
        return [key for key in now if now[key] != then[key]] + (["note"] if dropped else [])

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
        """After a missed day, a strip may have no room for the answer. That then stands alone."""
        column, items, loose = self.column(content.issue.style), [], []
        for item in self.strip_items(content):
            if item.previous and column.misfit(item):
                loose.append(ColumnItem(item.previous.number, item.previous))
                item = replace(item, previous=None)
            items.append(item)
        if self._has_answer_in_strip(content.issue):
            owed = (n for each in content.answered if each.answers_later for n in each.numbers)
            placed = {item.previous.number for item in items if item.previous}
            _warn_of_loose(content.issue, {*owed, *(item.number for item in loose)} - placed)
        return column.strips(items + loose)

    def strip_items(self, content: IssueContent) -> list[ColumnItem]:
        issue, words = content.issue, self._house(content.issue).words
        column = self.column(issue.style)
        earlier = _earlier(issue, content.previous) if self._has_answer_in_strip(issue) else {}
        see, notes = words(self._where_answered(issue)), _notes_by_number(issue)
        items = [
            replace(
                column.puzzle(_entry(listing), earlier.get(listing.number)),
                heading=wording.heading(issue, listing, words),
                see=see,
                note=notes.get(listing.number, ""),
            )
            for listing in issue.listings
        ]
        return items + [column.answer(_entry(e)) for i in content.answered for e in i.listings]

    def pictures(self, content: IssueContent) -> Export:
        series, house, items = self.series, self._house(content.issue), []
        notes = _notes_by_number(content.issue)
        for issue in dict.fromkeys([content.issue, *content.answered]):
            roles: list[Role] = ["puzzle"] if issue == content.issue else []
            roles += ["answer"] if issue in content.answered else []
            for listing in issue.listings:
                more = {
                    "title": issue.style.title or house.words("puzzle.plural"),
                    "issue": issue.number,
                    "date": issue.day_of(listing),
                    "heading": wording.heading(issue, listing, house.words),
                    **({"note": notes.get(listing.number)} if notes else {}),
                }
                items.append(ExportItem(_entry(listing), more, roles))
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
        series, house = self.series, self._house_in(style.lang)
        return ColumnSetter(series.width, series.height, style.title, house, style.play_url)

    def _has_answer_in_strip(self, issue: Issue) -> bool:
        asked = self.series.previous_answer
        return issue.answers_later if asked is None else asked

    def _where_answered(self, issue: Issue) -> str:
        """The key of the sentence that tells a strip's reader where its answer will be."""
        unit = issue.period.unit
        if issue.answers_later:
            # To the reader of a week's daily strips, "the next issue" would mean tomorrow's paper.
            is_by_day = unit != "day" and any(listing.day for listing in issue.listings)
            return f"series.answer_next_{unit}" if is_by_day else "series.answer_next"
        if self._has_answer_in_strip(issue):
            return "series.answer_next" if unit == "day" else "series.answer_with_next"
        return "series.answer_here"


def _warn_of_loose(issue: Issue, numbers: set[int]) -> None:
    if names := [f"answer-{number:03}.pdf" for number in sorted(numbers)]:
        warn(
            f"The strips of {issue} have no room for every answer that is due, so print these "
            f"separately, from strips/answers: {', '.join(names)}."
        )


def _notes_by_number(issue: Issue) -> dict[int, str]:
    """A note goes with the first puzzle for its day or a later one, or else with the last."""
    found: dict[int, list[str]] = {}
    for day, text in issue.notes:
        due = (each for each in issue.listings if not each.day or each.day >= day)
        found.setdefault(next(due, issue.listings[-1]).number, []).append(text)
    return {number: "\n".join(texts) for number, texts in found.items()}


def _entry(listing: Listing) -> NumberedPuzzle:
    return NumberedPuzzle(listing.number, listing.puzzle, listing.symbols)


def _earlier(issue: Issue, previous: Issue | None) -> dict[int, NumberedPuzzle]:
    """For each strip's number, the puzzle whose answer it carries.

    In a week with its own answers, strip 2 carries answer 1. Otherwise a strip carries the answer
    to the previous issue's puzzle of the same weekday and heading, or else to the next in order.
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
