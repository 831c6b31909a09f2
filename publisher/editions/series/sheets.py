"""An issue's PDF: masthead, rules and puzzles, then answers on pages of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from publisher.batch.issue import Issue, Listing
from publisher.document.fonts import shortened, text_width
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.ornaments import QUIET_ZONE, LevelMark, QrCode
from publisher.document.packing import Place, Room, batched
from publisher.document.picture import Picture, Style
from publisher.editions.series import wording
from publisher.editions.series.placing import SHRINK, SNUG, Spot, place_answers, place_puzzles
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.play_links import play_link
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import Proofed, run_press
from publisher.writing.typeset import Part, Typesetter

PAGES_A_PART = 50
SAFE = 6.35 * MM  # the edge that a desktop printer does not reach
ANSWERS_HEADING = 6.0  # the room for it, in lines of type


@dataclass(frozen=True)
class Item:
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
class Sheet:
    """One page. `opens` is the heading of the answers that start on it, and the line beside it."""

    items: list[Item]
    opens: tuple[str, str] | None = None


class IssueSetter:
    def __init__(self, issue: Issue, words: Words, setter: Typesetter) -> None:
        self._issue, self._words, self._setter = issue, words, setter
        width, height = parse_paper(issue.style.paper)
        self._size = 9.5 if width > 180 * MM else 8.75
        margin = max(9 * MM, 0.075 * min(width, height))
        foot = max(margin + 4 * MM, SAFE + 2.7 * self._size)
        self._frame = Frame(width, height, margin, foot, margin, margin, SAFE)
        self._title = issue.style.title or words("puzzle.plural")
        site = issue.style.play_url
        self._codes = {
            each.number: QrCode.of(play_link(site, each.puzzle)) for each in issue.listings if site
        }
        self._rule_sets = wording.rule_sets(issue.listings, words)

    def proofed(self, answered: Sequence[Issue]) -> Proofed:
        """`answered` are the issues whose answers it prints."""
        sheets, page = self._puzzle_sheets(), 0
        for issue in answered:
            page = len(sheets) + 1 if issue.number == self._issue.number else page
            sheets += self._answer_sheets(issue)
        lots = enumerate(batched(sheets, PAGES_A_PART))
        parts = [self._set(self._frame, lot, 1 + n * PAGES_A_PART, page) for n, lot in lots]
        finish = PdfOptions(f"{self._title}, {self._label(self._issue)}", self._words.lang)
        return run_press(parts, finish, (item.grid for sheet in sheets for item in sheet.items))

    def _label(self, issue: Issue) -> str:
        return self._words("series.issue", number=issue.number)

    def _set(self, frame: Frame, sheets: Sequence[Sheet], first: int, answers_page: int) -> Part:
        values: dict[str, Any] = {
            "title": self._title,
            "subtitle": self._issue.style.subtitle,
            "number": self._label(self._issue),
            "date": wording.dateline(self._issue.period, self._words),
            "rule_sets": self._rule_sets,
            "has_codes": bool(self._codes),
            "answers_page": answers_page,
            "size": self._size,
        }
        return self._setter.set("series/issue.html", frame, first, pages=sheets, **values)

    def _masthead_depth(self) -> float:
        """Found by setting it."""
        page_number = 0 if self._issue.answers_later else 88
        page = self._set(replace(self._frame, height=14_000), [Sheet([])], 1, page_number).pages[0]
        if (box := page.anchors.get("masthead")) is None:
            raise BitpressError('series/issue.html must give its masthead id="masthead".')
        if (depth := box.top - box.bottom) > self._frame.area_height:
            raise BitpressError(
                "The masthead and the rules do not fit on a page. Choose a larger paper."
            )
        return depth

    def _room(self, head: float, caption: float) -> Room:
        frame = self._frame
        return Room(frame.area_width, frame.area_height - 0.1, head, 0, caption, 2.2 * self._size)

    def _puzzle_sheets(self) -> list[Sheet]:
        listings = self._issue.listings
        caption = max(
            max(self._number_width(each), self._level_width(each)) + self._code_width(each)
            for each in listings
        )
        room = self._room(0, min(caption, self._frame.area_width))
        top = self._masthead_depth() + 1.5 * self._size
        pages = place_puzzles(listings, room, top, self._head)
        return [Sheet([self._puzzle(spot) for spot in page]) for page in pages]

    def _number_width(self, listing: Listing) -> float:
        return text_width(str(listing.number), 1.35 * self._size) + 0.5 * self._size

    def _level_width(self, listing: Listing) -> float:
        name = self._words(f"levels.{listing.puzzle.level}")
        return text_width(name, 0.85 * self._size, bold=False) + 3.8 * self._size

    def _code_width(self, listing: Listing) -> float:
        code = self._codes.get(listing.number)
        return code.width + QUIET_ZONE if code else 0

    def _head(self, row: Sequence[Listing], column: float) -> float:
        """One line if all of the row's captions fit on one, however much its grids shrink."""

        def is_long(each: Listing) -> bool:
            heading = text_width(wording.heading(each, self._words), self._size)
            width = min(column, max(SHRINK * column * (len(row) > 1), each.puzzle.width * SNUG))
            return self._number_width(each) + heading + self._level_width(each) > width

        if self._codes or any(map(is_long, row)):
            return max(3.2 * self._size, *map(self._code_width, row))
        return 1.9 * self._size

    def _puzzle(self, spot: Spot) -> Item:
        listing, cell, place, head = spot
        puzzle, stacked = listing.puzzle, head > 2 * self._size
        beside = self._code_width(listing) if stacked else self._level_width(listing)
        room = place.width - self._number_width(listing) - beside
        return Item(
            place,
            head,
            Picture.of_puzzle(puzzle, listing.number, cell, Style(listing.symbols)),
            self._heading(listing, room, self._size),
            self._words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 0.52 * self._size),
            self._codes.get(listing.number),
            stacked,
        )

    def _heading(self, listing: Listing, room: float, size: float) -> str:
        text = shortened(wording.heading(listing, self._words), max(room, 0), size)
        return "" if text == "…" else text

    def _answer_sheets(self, issue: Issue) -> list[Sheet]:
        def item(spot: Spot) -> Item:
            listing, cell, place, head = spot
            picture = Picture.of_answer(
                listing.puzzle, listing.number, cell, Style(listing.symbols)
            )
            room = place.width - self._number_width(listing)
            return Item(place, head, picture, self._heading(listing, room, 0.85 * self._size))

        heading = self._words("puzzle.answers")
        if issue.number != self._issue.number:
            heading = self._words("series.answers_to", number=issue.number)
        opens = heading, wording.dateline(issue.period, self._words)
        room = self._room(1.5 * self._size, 0)
        pages = place_answers(issue.listings, room, ANSWERS_HEADING * self._size)
        return [Sheet(list(map(item, page)), None if n else opens) for n, page in enumerate(pages)]
