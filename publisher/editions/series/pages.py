"""An issue's PDF: masthead, rules and puzzles, then answers on pages of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from publisher.batch.issue import Issue, Listing
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Measure, Pages, PdfOptions
from publisher.document.ornaments import QUIET_ZONE, LevelMark, QrCode
from publisher.document.packing import Place, Room
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.editions.series import wording
from publisher.editions.series.placing import SHRINK, SNUG, Spot, place_answers, place_puzzles
from publisher.errors import BitpressError
from publisher.play_links import play_link

SAFE = 6.35 * MM  # the edge that a desktop printer does not reach
ANSWERS_HEADING = 6.0  # the room for it, in lines of type


@dataclass(frozen=True)
class IssueItem:
    """A grid and its caption. A `stacked` caption has its level on a second line."""

    place: Place
    head: float
    grid: Picture
    heading: str
    level: str = ""
    mark: LevelMark | None = None
    code: QrCode | None = None
    stacked: bool = False


@dataclass(frozen=True)
class IssuePage:
    """One page. `opens` is the heading of the answers that start on it, and the line beside it."""

    items: list[IssueItem]
    opens: tuple[str, str] | None = None


class IssueSetter:
    def __init__(self, issue: Issue, style: HouseStyle, measure: Measure) -> None:
        self._issue, self._style, self._measure = issue, style, measure
        self._words, self._fonts = style.words, style.fonts
        self._label = self._words("series.issue", number=issue.number)
        width, height = parse_paper(issue.style.paper)
        self._size = 9.5 if width > 180 * MM else 8.75
        margin = max(9 * MM, 0.075 * min(width, height))
        foot = max(margin + 4 * MM, SAFE + 2.7 * self._size)
        self._frame = frame = Frame(width, height, margin, foot, margin, margin, SAFE)
        self._room = Room(frame.area_width, frame.area_height - 0.1, gap=2.2 * self._size)
        self._title = issue.style.title or self._words("puzzle.plural")
        site = issue.style.play_url
        self._codes = {
            each.number: QrCode.of(play_link(site, each.puzzle)) for each in issue.listings if site
        }

    def document(self, answered: Sequence[Issue]) -> Document:
        """`answered` are the issues whose answers it prints."""
        pages, answers_page = self._puzzle_pages(), 0
        for issue in answered:
            if issue.number == self._issue.number:
                answers_page = len(pages) + 1
            pages += self._answer_pages(issue)
        options = PdfOptions(f"{self._title}, {self._label}", self._words.lang)
        grids = [item.grid for page in pages for item in page.items]
        return Document([self._run(self._frame, pages, answers_page)], self._style, options, grids)

    def _run(self, frame: Frame, pages: list[IssuePage], answers_page: int) -> Pages:
        values = {
            "title": self._title,
            "subtitle": self._issue.style.subtitle,
            "number": self._label,
            "date": wording.dateline(self._issue.period, self._words),
            "rule_sets": wording.rule_sets(self._issue.listings, self._words),
            "has_codes": bool(self._codes),
            "answers_page": answers_page,
            "size": self._size,
        }
        return Pages("series/issue.html", frame, pages, values)

    def _masthead_depth(self) -> float:
        page_number = 0 if self._issue.answers_later else 88
        tall = self._run(replace(self._frame, height=14_000), [IssuePage([])], page_number)
        if (box := self._measure(tall, self._style)[0].anchors.get("masthead")) is None:
            raise BitpressError('series/issue.html must give its masthead id="masthead".')
        if (depth := box.top - box.bottom) > self._frame.area_height:
            raise BitpressError(
                "The masthead and the rules do not fit on a page. Choose a larger paper."
            )
        return depth

    def _puzzle_pages(self) -> list[IssuePage]:
        listings = self._issue.listings
        caption = max(
            max(self._number_width(each), self._level_width(each)) + self._code_width(each)
            for each in listings
        )
        room = replace(self._room, caption=min(caption, self._room.width))
        top = self._masthead_depth() + 1.5 * self._size
        pages = place_puzzles(listings, room, top, self._head)
        return [IssuePage([self._puzzle(spot) for spot in page]) for page in pages]

    def _number_width(self, listing: Listing) -> float:
        return self._fonts.width(str(listing.number), 1.35 * self._size) + 0.5 * self._size

    def _level_width(self, listing: Listing) -> float:
        name = self._words(f"levels.{listing.puzzle.level}")
        return self._fonts.width(name, 0.85 * self._size, bold=False) + 3.8 * self._size

    def _code_width(self, listing: Listing) -> float:
        code = self._codes.get(listing.number)
        return code.width + QUIET_ZONE if code else 0

    def _head(self, row: Sequence[Listing], column: float) -> float:
        """One line if all of the row's captions fit on one, however much its grids shrink."""

        def is_long(each: Listing) -> bool:
            heading = self._fonts.width(wording.heading(each, self._words), self._size)
            width = min(column, max(SHRINK * column * (len(row) > 1), each.puzzle.width * SNUG))
            return self._number_width(each) + heading + self._level_width(each) > width

        if self._codes or any(map(is_long, row)):
            return max(3.2 * self._size, *map(self._code_width, row))
        return 1.9 * self._size

    def _puzzle(self, spot: Spot) -> IssueItem:
        listing, cell, place, head = spot
        puzzle, stacked = listing.puzzle, head > 2 * self._size
        beside = self._code_width(listing) if stacked else self._level_width(listing)
        room = place.width - self._number_width(listing) - beside
        return IssueItem(
            place,
            head,
            Picture.of_puzzle(puzzle, listing.number, cell, self._style.grid(listing.symbols)),
            self._heading(listing, room, self._size),
            self._words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 0.52 * self._size),
            self._codes.get(listing.number),
            stacked,
        )

    def _heading(self, listing: Listing, room: float, size: float) -> str:
        text = self._fonts.shortened(wording.heading(listing, self._words), max(room, 0), size)
        return "" if text == "…" else text

    def _answer_pages(self, issue: Issue) -> list[IssuePage]:
        def item(spot: Spot) -> IssueItem:
            listing, cell, place, head = spot
            style = self._style.grid(listing.symbols)
            picture = Picture.of_answer(listing.puzzle, listing.number, cell, style)
            room = place.width - self._number_width(listing)
            return IssueItem(place, head, picture, self._heading(listing, room, 0.85 * self._size))

        heading = self._words("puzzle.answers")
        if issue.number != self._issue.number:
            heading = self._words("series.answers_to", number=issue.number)
        opens = heading, wording.dateline(issue.period, self._words)
        room = replace(self._room, head=1.5 * self._size)
        pages = place_answers(issue.listings, room, ANSWERS_HEADING * self._size)
        return [
            IssuePage(list(map(item, page)), None if n else opens) for n, page in enumerate(pages)
        ]
