"""What a book's recipe may say."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from publisher.printers.profiles import Stock, printer_named
from publisher.settings.edition import (
    LOWER,
    EditionSettings,
    Existing,
    Length,
    Line,
    Paper,
    Text,
    checked,
)
from publisher.settings.recipe import read_settings


def _valid_isbn(text: str) -> str:
    """Returns it without any "ISBN" in front, and with its hyphens as typed."""
    isbn = re.sub(r"(?i)^isbn(-1[03])?:?\s*", "", text)
    digits = re.sub(r"[\s\-‐‑–]", "", isbn).upper()
    if re.fullmatch(r"97[89][0-9]{10}", digits):
        right = str(-sum(int(d) * (3 if p % 2 else 1) for p, d in enumerate(digits[:12])) % 10)
    elif re.fullmatch(r"[0-9]{9}[0-9X]", digits):
        right = "0123456789X"[sum(int(d) * p for p, d in enumerate(digits[:9], 1)) % 11]
    else:
        raise ValueError(f"{text!r} is not an ISBN. Give 13 digits that start with 978 or 979.")
    if digits[-1] != right:
        raise ValueError(
            f"{text} has a wrong digit: the others call for the check digit {right}, not "
            f"{digits[-1]}. Copy it again."
        )
    return isbn


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{text!r} is not a colour. Write it as "#1d4e6b".')
    return text


class BookSettings(EditionSettings):
    subtitle: Line = ""
    author: Line = ""
    publisher: Line = ""
    copyright: Text = ""
    isbn: Annotated[Text, AfterValidator(_valid_isbn)] | None = None
    introduction: Text = ""
    trim: Paper | None = None
    printer: Annotated[str, LOWER, checked(printer_named)] = "home"
    stock: Annotated[Stock, LOWER] = "white"
    theme: Annotated[Literal["classic", "modern"], LOWER] = "classic"
    large_print: bool = False
    hints: bool = False
    booklet: bool = False
    cover: bool = False
    blurb: Text = ""
    cover_picture: Existing | None = None
    cover_colour: Annotated[str, AfterValidator(_colour)] | None = None
    spine: Length | None = None


def paragraphs(text: str) -> list[str]:
    """An empty line parts them."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def read_book(recipe: Path | None, options: dict[str, Any]) -> BookSettings:
    """With no word on which puzzles, a book is a sampler of several kinds."""
    if recipe is None and not any(options.get(key) for key in ("size", "level", "source")):
        options = options | {"size": "6,8,10", "level": "easy,medium"}
    return read_settings(BookSettings, recipe, options)
