"""What a book's recipe may say."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from publisher.document.measures import parse_length
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.logic.levels import LEVELS, Level
from publisher.messages import Option
from publisher.settings.anthology import AnthologySettings
from publisher.settings.cover import CoverSettings
from publisher.settings.edition import EditionSettings, Section
from publisher.settings.kinds import (
    SWITCH,
    Count,
    Existing,
    File,
    Kind,
    Paper,
    PdfOrFolder,
    ShortText,
    Text,
    one_of,
    refused,
    text,
    whole,
    word,
)
from publisher.settings.model import PER_RUN, Settings, setting
from publisher.settings.preflight import PrinterSettings

SIDES = ("top", "outside", "bottom", "inside")
_TEXT_ENDINGS = (".md", ".markdown", ".txt", "")


def _isbn(value: Any) -> str:
    """Without any "ISBN" in front, and with its hyphens as typed."""
    from stdnum import ean, isbn

    typed = re.sub(r"(?i)^isbn(-1[03])?:?\s*", "", text(value))
    digits = isbn.compact(typed)
    if isbn.is_valid(typed):
        return typed
    if not re.fullmatch(r"97[89]\d{10}|\d{9}[\dX]", digits):
        raise BitpressError(f"{typed!r} is not an ISBN. Give 13 digits that start with 978 or 979.")
    if len(digits) == 13:
        right = ean.calc_check_digit(digits[:-1])
    else:
        right = next(last for last in "0123456789X" if isbn.is_valid(digits[:-1] + last))
    raise BitpressError(
        f"{typed} has a wrong digit: the others call for the check digit {right}, not "
        f"{digits[-1]}. Copy it again."
    )


def parse_margins(margins: str) -> dict[str, float]:
    """By side, or under "all". From "15mm", "15mm,inside=20mm", or four in the order of SIDES."""
    parts = [part.strip() for part in re.split(r"(?<!\d),|,(?!\d)", margins.lower())]
    bare = [part for part in parts if "=" not in part]
    named = {part.split("=")[0].strip(): part.split("=", 1)[1] for part in parts if "=" in part}
    if len(bare) not in (0, 1, 4) or not named.keys() <= set(SIDES):
        raise refused(margins, f"Give one length, or name the sides: {', '.join(SIDES)}")
    given = dict(zip(SIDES if len(bare) == 4 else ["all"], bare, strict=False)) | named
    return {side: parse_length(length) for side, length in given.items()}


def _margins(value: Any) -> str:
    if isinstance(value, Mapping):
        value = [f"{side}={length}" for side, length in value.items()]
    margins = ", ".join(map(text, value)) if isinstance(value, list | tuple) else text(value)
    parse_margins(margins)
    return margins


def _hints(value: Any) -> bool | tuple[Level, ...]:
    """A switch, which a recipe may narrow to some levels."""
    if isinstance(value, list | tuple):
        return tuple(map(one_of(LEVELS).parse, value))
    if any(level in str(value).lower() for level in LEVELS):
        return _hints(str(value).split(","))
    return bool(SWITCH.parse(value))


def _puzzle(value: Any) -> int | str:
    """An id starts with its size, as in 6x6-easy-123."""
    return text(value) if re.match(r"\d+x\d+-", text(value)) else int(whole(1).parse(value))


class BookSection(Section, group="Puzzles"):
    text: Text = setting("", "Your words on its first page, in Markdown.", doors=("key",))
    # Only a key of its section, so that the book's own `author` is not credited with its puzzles.
    author: ShortText | None = setting(
        None, "Who made the puzzles from a file, where it names nobody.", doors=("key",)
    )


class OwnPage(Settings, group="Pages"):
    """A dedication, a list of other books, a note on the author, an advert."""

    where: Literal["front", "back"] = setting("front", "Before the rules, or after the answers.")
    heading: ShortText = setting("", "Over the page, and in the contents.")
    text: Text = setting("", "The page's words, in Markdown.")
    file: Existing | None = setting(None, "A Markdown file, or a PDF of ready pages.")

    @property
    def is_pdf(self) -> bool:
        return self.file is not None and self.file.suffix.lower() == ".pdf"

    def check(self) -> None:
        if self.text and self.file:
            raise BitpressError("This page has both text and a file. Keep one.", field="file")
        if not (self.text or self.file or self.heading):
            raise BitpressError("This page is empty. Give it text or a file.")
        if self.file and not self.is_pdf and self.file.suffix.lower() not in _TEXT_ENDINGS:
            raise BitpressError(
                f"{self.file.name} is neither Markdown (.md, .txt) nor a PDF. Save it as one. "
                'For a picture, write text = "![](picture.png)".',
                field="file",
            )


class VolumeSettings(Settings, group="Volumes and reprints"):
    volume: Count | None = setting(None, "Its number in a line of books.")
    first_number: Count = setting(1, "The number of the first puzzle.")
    against: list[File] = setting(
        [], "Earlier manifests, ledgers or folders, whose puzzles must not come again."
    )
    reprint: Existing | None = setting(
        None, "A book's manifest: set the same puzzles again, under the same numbers."
    )
    swap: list[Count] = setting(
        [], "Give these numbers a new puzzle that is about as hard. The book remembers it."
    )
    swapped: list[Annotated[int | str, Kind(_puzzle, "ID")]] = setting(
        [], "Puzzles that are swapped for as long as they are listed, by id or by number."
    )


class BookSettings(
    EditionSettings, VolumeSettings, AnthologySettings, PrinterSettings, CoverSettings, group="Book"
):
    defaults = {"size": ["10"], "level": ["medium"], "count": 12}

    subtitle: ShortText = setting("", "The line under the title.")
    author: ShortText = setting("", "The name on the title page and the cover.")
    publisher: ShortText = setting("", "The imprint.")
    copyright: Text = setting("", "The lines of the copyright page.")
    isbn: Annotated[str, Kind(_isbn, "ISBN")] | None = setting(
        None, "The book's ISBN. Its check digit is verified.", label="ISBN"
    )
    introduction: Text = setting("", "Your words before the rules, in Markdown.")
    trim: Paper | None = setting(
        None, "The page's size, by name or as 6x9in.", usual="a4 at home, 6x9in for a press"
    )
    theme: Annotated[str, Kind(word, "NAME", choices=Layout().themes)] = setting(
        "classic", "The design of the pages."
    )
    large_print: bool = setting(False, "All type 18 pt or more.")
    openers: bool = setting(
        False, "Open each section, size and level with a page of its own, on the right."
    )
    hints: Annotated[bool | tuple[Level, ...], Kind(_hints, "", "switch")] = setting(
        False, "Up to three hints for each puzzle above easy."
    )
    hint_levels: list[Level] = setting([], "Hints for these levels only, which may include easy.")
    margins: Annotated[str, Kind(_margins, "LENGTHS")] | None = setting(
        None, "Kept free of ink: 15mm, or by side as 15mm,inside=20mm.", usual="by the trim"
    )
    answers_per_page: Annotated[int, whole(1, 100)] | None = setting(
        None, "Answers on a page.", usual="as many as stay legible"
    )
    booklet: bool = setting(False, "Two pages a side, in the order for folding.")
    output: PdfOrFolder | None = setting(None, "The PDF.", usual="output/TITLE.pdf", doors=PER_RUN)
    sections: list[BookSection] = setting([], "The puzzles, section by section.", key="section")
    pages: list[OwnPage] = setting([], "Pages of your own, at the front or the back.", key="page")

    @property
    def hinted_levels(self) -> Sequence[Level]:
        if not self.hints and "hints" in self.stated:
            return ()
        chosen = self.hint_levels or self.hints
        return LEVELS[1:] if chosen is True else chosen or ()

    def check(self) -> None:
        if self.swapped and self.generates and self.seed is None and not self.reprint:
            raise BitpressError(
                "Without a seed all puzzles are new each time, so there is none to swap. "
                "Give the book its ",
                Option("seed"),
                ".",
                field="swapped",
            )

    def unused(self) -> Iterator[tuple[str, str]]:
        if self.reprint:
            for key in ("size", "level", "count", "seed", "first_number", "from"):
                yield key, "on a reprint"
        if not self.hinted_levels:
            yield "hint_levels", "without hints"

    @classmethod
    def without_recipe(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        """If no option says which puzzles to print, the book has several kinds."""
        if options.keys() & {"size", "level", "from", "section", "reprint"}:
            return options
        if str(options.get("theme")).lower() == "children":
            return {**options, "size": "4,6", "level": "easy"}
        return {**options, "size": "6,8,10", "level": "easy,medium"}
