"""The files of one issue: its PDF, its strips and its pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from publisher.batch.issue import Issue, IssueStyle, Listing
from publisher.document.measures import parse_length
from publisher.document.picture import Role
from publisher.document.style import HouseStyle
from publisher.editions.column import ColumnSetter
from publisher.editions.export import Export, ExportItem
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.series import wording
from publisher.editions.series.pages import IssueSetter
from publisher.errors import BitpressError
from publisher.jobs.export import export_files
from publisher.jobs.publication import OUTPUT, Publication, file_name
from publisher.settings.series import SeriesSettings
from publisher.writing.pdf import to_pdf
from publisher.writing.runs import measure

Files = dict[Path, bytes]


class IssuePrinter:
    """Makes files in memory, so that an issue is known to print before the ledger fixes it."""

    def __init__(self, series: SeriesSettings) -> None:
        self._series = series
        self._folder = series.output or OUTPUT / file_name(series.recipe.stem, "series")
        self._house = cache(HouseStyle.of(series).in_language)
        self._columns: dict[IssueStyle, ColumnSetter] = {}

    def make(self, issue: Issue, previous: Issue | None) -> tuple[Publication, Files]:
        issue, previous = self._as_asked(issue), previous and self._as_asked(previous)
        answered = [] if issue.answers_later else [issue]
        if previous and issue.carries_answers_of(previous):
            answered.insert(0, previous)
        files: Files = {}
        pages, editions, name = 0, self._series.editions, issue.period.first.isoformat()
        try:
            if "issue" in editions:
                proofed = to_pdf(
                    IssueSetter(issue, self._house(issue.style.lang), measure).document(answered)
                )
                files, pages = proofed.files(self._folder / f"{name}.pdf"), proofed.pages
            if "strips" in editions:
                files |= self._strips(issue, previous, answered, self._folder / name / "strips")
            if "pictures" in editions:
                files |= self._pictures(issue, answered, self._folder / name / "pictures")
        except BitpressError as error:
            raise BitpressError(f"{self._series.recipe}, {issue}: {error}") from error
        puzzles = tuple(listing.puzzle for listing in issue.listings)
        return Publication(tuple(files), pages, puzzles, None), files

    def shows_previous(self, issue: Issue, previous: Issue) -> bool:
        """Whether the issue's files hold any of the previous one's answers."""
        beneath = "strips" in self._series.editions and self._answer_beneath(issue)
        return beneath or issue.carries_answers_of(previous)

    def _as_asked(self, issue: Issue) -> Issue:
        symbols = self._series.asked("symbols")
        return replace(
            issue,
            style=issue.style._replace(**self._series.asked(*IssueStyle._fields)),
            listings=tuple(listing._replace(**symbols) for listing in issue.listings),
        )

    def _answer_beneath(self, issue: Issue) -> bool:
        asked = self._series.previous_answer
        return issue.answers_later if asked is None else asked

    def _strips(
        self, issue: Issue, previous: Issue | None, answered: Sequence[Issue], folder: Path
    ) -> Files:
        style, house = issue.style, self._house(issue.style.lang)
        if style not in self._columns:
            width = parse_length(self._series.width)
            self._columns[style] = ColumnSetter(width, style.title, house, measure, style.play_url)
        column = self._columns[style]
        earlier = _earlier(issue, previous) if self._answer_beneath(issue) else {}
        items = [
            replace(
                column.puzzle(_entry(each), earlier.get(n)),
                heading=wording.heading(each, house.words),
            )
            for n, each in enumerate(issue.listings)
        ]
        items += (column.answer(_entry(listing)) for each in answered for listing in each.listings)
        files = Files()
        for name, document in column.strips(items).items():
            files |= to_pdf(document).files(folder / name)
        return files

    def _pictures(self, issue: Issue, answered: Sequence[Issue], folder: Path) -> Files:
        series, house = self._series, self._house(issue.style.lang)
        items = []
        for each in dict.fromkeys([issue, *answered]):
            shown: dict[Role, bool] = {"puzzle": each == issue, "answer": each in answered}
            roles = tuple(role for role in shown if shown[role])
            for listing in each.listings:
                more = {
                    "title": each.style.title or house.words("puzzle.plural"),
                    "issue": each.number,
                    "date": listing.day or each.period.first,
                    "heading": wording.heading(listing, house.words),
                }
                items.append(ExportItem(_entry(listing), more, roles))
        form = series.picture_format, series.picture_width, series.picture_tint
        return export_files(Export(items, house, *form, issue.style.play_url), folder, series.dpi)


def _entry(listing: Listing) -> NumberedPuzzle:
    return NumberedPuzzle(listing.number, listing.puzzle, listing.symbols)


def _earlier(issue: Issue, previous: Issue | None) -> dict[int, NumberedPuzzle]:
    """By a strip's place in its issue, the puzzle whose answer goes beneath it.

    A week's strips run one after another. A day's stand side by side, so each follows the one in
    its place in the previous issue, as do all whose own answers must wait.
    """
    before = previous.listings if previous else ()
    if issue.answers_later or issue.period.first == issue.period.last:
        return dict(enumerate(map(_entry, before)))
    return dict(enumerate(map(_entry, before[-1:] + issue.listings), 0 if before else 1))
