"""What a book's recipe may say."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.settings.cover import CoverSettings
from publisher.settings.edition import EditionSettings
from publisher.settings.kinds import Kind, Line, Paper, Place, Text, text, word
from publisher.settings.model import PER_RUN, setting
from publisher.settings.preflight import PrinterSettings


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


class BookSettings(EditionSettings, PrinterSettings, CoverSettings, group="Book"):
    defaults = {"size": ["10"], "level": ["medium"], "count": 12}

    subtitle: Line = setting("", "The line under the title.")
    author: Line = setting("", "The name on the title page and the cover.")
    publisher: Line = setting("", "The imprint.")
    copyright: Text = setting("", "The lines of the copyright page.")
    isbn: Annotated[str, Kind(_isbn, "ISBN")] | None = setting(
        None, "The book's ISBN. Its check digit is verified.", label="ISBN"
    )
    introduction: Text = setting("", "Your words before the rules.")
    trim: Paper | None = setting(
        None, "The page's size, by name or as 6x9in.", usual="a4 at home, 6x9in for a press"
    )
    theme: Annotated[str, Kind(word, "NAME", choices=Layout().themes)] = setting(
        "classic", "The design of the pages."
    )
    large_print: bool = setting(False, "All type 18 pt or more.")
    hints: bool = setting(False, "Before the answers, the hardest step of each puzzle.")
    booklet: bool = setting(False, "Two pages a side, in the order for folding.")
    output: Place | None = setting(None, "The PDF.", usual="output/TITLE.pdf", doors=PER_RUN)

    @classmethod
    def without_recipe(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        """With no word on which puzzles, a book is a sampler of several kinds."""
        if options.keys() & {"size", "level", "from", "section"}:
            return options
        return {**options, "size": "6,8,10", "level": "easy,medium"}


def paragraphs(text: str) -> list[str]:
    """An empty line parts them."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]
