"""An issue's PDF: masthead, rules and puzzles, then answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from publisher.batch.issue import Issue, Listing
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Measure, Pages, PdfOptions
from publisher.document.ornaments import QUIET_ZONE, LevelMark, QrCode
from publisher.document.packing import Place, Room
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.editions.series import wording
from publisher.editions.series.placing import (
    SHRINK,
    SNUG,
    Spot,
    place_answers,
    place_in_band,
    place_puzzles,
    refuse_too_large,
)
from publisher.errors import BitpressError, warn
from publisher.play_links import play_link

SAFE = 6.35 * MM  # the edge that a desktop printer does not reach
ANSWERS_HEADING = 6.0  # the room for it, in lines of type
ANSWER_SHARE = 0.7  # of its puzzle's cell, at the most


@dataclass(frozen=True)
class IssueItem:
    """A grid and its caption. A `stacked` caption has its level on a second line.

    The `byline` stands under the grid.
    """

    place: Place
    head: float
    grid: Picture
    heading: str
    level: str = ""
    mark: LevelMark | None = None
    code: QrCode | None = None
    stacked: bool = False
    code_aside: bool = False  # to the right of the grid, where there is no room above it
    byline: str = ""


class AnswerBand(NamedTuple):
    """`width` is the room for its heading and date, to the left of the grids."""

    top: float
    width: float
    heading: str
    date: str


@dataclass(frozen=True)
class IssuePage:
    """One page. `opens` is the heading of the answers that start on it, and the line beside it.

    `band` is for the previous issue's answers at the foot of a page of puzzles.
    """

    items: list[IssueItem]
    opens: tuple[str, str] | None = None
    band: AnswerBand | None = None


class IssueSetter:
    def __init__(self, issue: Issue, style: HouseStyle, measure: Measure) -> None:
        self._issue, self._style, self._measure = issue, style, measure
        self._words, self._fonts = style.words, style.fonts
        width, height = parse_paper(issue.style.paper)
        self._size = 9.5 if width > 180 * MM else 8.75
        margin = max(9 * MM, 0.075 * min(width, height))
        foot = max(margin + 4 * MM, SAFE + 2.7 * self._size)
        self._frame = frame = Frame(width, height, margin, foot, margin, margin, SAFE)
        under = 1.4 * self._size * any(each.puzzle.author for each in issue.listings)  # for bylines
        gap = 2.2 * self._size + under / 2
        self._room = Room(frame.area_width, frame.area_height - 0.1 - under, gap=gap)
        site = issue.style.play_url
        self._codes = {
            each.number: QrCode.of(play_link(site, each.puzzle)) for each in issue.listings if site
        }

    def document(self, answered: Sequence[Issue]) -> Document:
        """`answered` are the issues whose answers it prints."""
        top, answers_page = self._masthead_depth() + 1.5 * self._size, 0
        for count in range(len(answered), 0, -1):  # as many answers as fit under the puzzles
            if page := self._daily_page(answered[:count], top):
                pages, answered = [page], answered[count:]
                break
        else:
            pages = [
                IssuePage(list(map(self._puzzle, page))) for page in self._placed(self._room, top)
            ]
        puzzles = [item.grid for page in pages for item in page.items if item.mark]
        for issue in answered:
            if issue.number == self._issue.number:
                answers_page = len(pages) + 1
            pages += self._answer_pages(issue, puzzles)
        run = self._run(self._frame, pages, answers_page)
        title = f"{run.values['title']}, {run.values['number']}"
        options = PdfOptions(title, self._words.lang, tagged=True)
        grids = [item.grid for page in pages for item in page.items]
        return Document([run], self._style, options, grids)

    def check_sizes(self) -> None:
        """Refuse what can be seen not to fit without setting any type."""
        self._fonts.refuse_missing(" ".join(note.text for note in self._issue.notes))
        for listing in self._issue.listings:
            self._fonts.refuse_missing(f"{listing.heading or ''}\n{listing.puzzle.author or ''}")
            refuse_too_large(
                listing, replace(self._room, head=self._head([listing], self._room.width))
            )

    def _run(self, frame: Frame, pages: list[IssuePage], answers_page: int) -> Pages:
        values = wording.masthead(self._issue, self._words) | {
            "has_codes": bool(self._codes),
            "answers_page": answers_page,
            "size": self._size,
        }
        return Pages("series/issue.html", frame, pages, values)

    def _masthead_depth(self) -> float:
        page_number = 0 if self._issue.answers_later else 88
        tall = self._run(replace(self._frame, height=14_000), [IssuePage([])], page_number)
        anchors = self._measure(tall, self._style)[0].anchors
        if self._issue.notes and "notes" not in anchors:
            warn('The note is left out: series/issue.html must print `notes`, with id="notes".')
        if (box := anchors.get("masthead")) is None:
            raise BitpressError('series/issue.html must give its masthead id="masthead".')
        if (depth := box.top - box.bottom) > self._frame.area_height:
            raise BitpressError(
                "The masthead and the rules do not fit on a page. Choose a larger paper."
            )
        return depth

    def _daily_page(self, answered: Sequence[Issue], top: float) -> IssuePage | None:
        """A day's puzzles with the previous answers beneath them, if one page holds it all."""
        if self._issue.period.unit != "day" or self._issue in answered:
            return None
        listings = [listing for issue in answered for listing in issue.listings]
        room = replace(self._room, head=1.5 * self._size)
        if not (answers := place_in_band(listings, room, 9 * self._size)):
            return None
        corner, heading, date = answers[0].place, self._words("puzzle.answers"), ""
        if not answered[1:]:
            heading = wording.answers_heading(answered[0], self._issue, self._words)
            date = wording.dateline(answered[0].period, self._words)
        band = AnswerBand(corner.top - self._size, corner.left - room.gap, heading, date)
        try:
            puzzles, *more = self._placed(replace(self._room, height=band.top - room.gap), top, 1)
        except BitpressError:  # a grid that needs the whole page
            return None
        if more:
            return None
        answer_items = [self._answer(spot, self._words("puzzle.answers")) for spot in answers]
        return IssuePage([*map(self._puzzle, puzzles), *answer_items], band=band)

    def _placed(self, room: Room, top: float, pages: int | None = None) -> list[list[Spot]]:
        """Shrink the grids until they fit on this many `pages`, if they can.

        By default, that is the number of pages that they would take without QR codes.
        """
        listings, size = self._issue.listings, self._size
        bare = [max(self._number_width(each), self._level_width(each)) for each in listings]
        if pages is None and self._codes:
            plain = replace(room, caption=min(max(bare), room.width))
            pages = len(place_puzzles(listings, plain, top - 1.3 * size, self._plain_head))
        caption = max(bare) + max(map(self._code_width, listings))
        room = replace(room, caption=min(caption, room.width))
        ways = [place_puzzles(listings, room, top, self._head)]
        for squeeze in (0.25, 0.5, 0.75, 1):
            if pages and len(ways[-1]) > pages:
                ways.append(place_puzzles(listings, room, top, self._head, squeeze))
        if self._codes and pages and len(ways[-1]) > pages and not listings[1:]:
            ways.append(self._with_code_aside(room, top) or ways[0])
        return min(ways, key=len)

    def _with_code_aside(self, room: Room, top: float) -> list[list[Spot]] | None:
        """A page with one puzzle puts its QR code beside the grid, if there is room."""
        (listing,) = self._issue.listings
        pages = place_puzzles([listing], room, top, self._plain_head, 1)
        place = pages[-1][0].place
        return pages if place.left >= self._code_width(listing) else None

    def _number_width(self, listing: Listing) -> float:
        return self._fonts.width(str(listing.number), 1.35 * self._size) + 0.5 * self._size

    def _level_width(self, listing: Listing) -> float:
        name = self._words(f"levels.{listing.puzzle.level}")
        return self._fonts.width(name, 0.85 * self._size, bold=False) + 3.8 * self._size

    def _code_width(self, listing: Listing) -> float:
        code = self._codes.get(listing.number)
        return code.width + QUIET_ZONE if code else 0

    def _head(self, row: Sequence[Listing], column: float) -> float:
        if self._codes:
            return max(3.2 * self._size, *map(self._code_width, row))
        return self._plain_head(row, column)

    def _plain_head(self, row: Sequence[Listing], column: float) -> float:
        """The height of a row's captions: one line if all fit on one, and else two."""

        def is_long(each: Listing) -> bool:
            heading = self._fonts.width(wording.heading(self._issue, each, self._words), self._size)
            width = min(column, max(SHRINK * column if row[1:] else 0, each.puzzle.width * SNUG))
            return self._number_width(each) + heading + self._level_width(each) > width

        return (3.2 if any(map(is_long, row)) else 1.9) * self._size

    def _puzzle(self, spot: Spot) -> IssueItem:
        listing, cell, place, head = spot
        puzzle, stacked = listing.puzzle, head > 2 * self._size
        aside = head < self._code_width(listing)
        beside = self._code_width(listing) if stacked else self._level_width(listing)
        room = place.width - self._number_width(listing) - beside
        return IssueItem(
            place,
            head,
            Picture.of_puzzle(puzzle, listing.number, cell, self._style.grid(listing.symbols)),
            self._shortened(wording.heading(self._issue, listing, self._words), room, self._size),
            self._words(f"levels.{puzzle.level}"),
            LevelMark(puzzle.level, 0.52 * self._size),
            self._codes.get(listing.number),
            stacked,
            aside,
            self._shortened(wording.byline(puzzle, self._words), place.width, 0.8 * self._size),
        )

    def _shortened(self, heading: str, room: float, size: float) -> str:
        text = self._fonts.shortened(heading, max(room, 0), size)
        return "" if text == "…" else text

    def _answer(self, spot: Spot, heading: str) -> IssueItem:
        listing, cell, place, head = spot
        style = self._style.grid(listing.symbols)
        picture = Picture.of_answer(listing.puzzle, listing.number, cell, style)
        room = place.width - self._number_width(listing)
        return IssueItem(place, head, picture, self._shortened(heading, room, 0.85 * self._size))

    def _answer_pages(self, issue: Issue, puzzles: list[Picture]) -> list[IssuePage]:
        def largest(listing: Listing) -> float:
            """An earlier issue's puzzle was about as large as this issue's of the same size."""
            alike = [each.cell for each in puzzles if each.grid.size == listing.puzzle.grid.size]
            return ANSWER_SHARE * min(alike, default=SNUG)

        def item(spot: Spot) -> IssueItem:
            return self._answer(spot, wording.heading(issue, spot.listing, self._words))

        heading = wording.answers_heading(issue, self._issue, self._words)
        opens = heading, wording.dateline(issue.period, self._words)
        room = replace(self._room, head=1.5 * self._size)
        pages = place_answers(issue.listings, room, ANSWERS_HEADING * self._size, largest)
        return [
            IssuePage(list(map(item, page)), None if n else opens) for n, page in enumerate(pages)
        ]
