"""A book's manifest as the record of what was made: title, volume, sections and swaps."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple, Self

from publisher.editions.book.chapters import Chapter
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.messages import Option
from publisher.reading.files.source import read_bytes
from publisher.settings.book import BookSection, BookSettings
from publisher.settings.cover import CoverSettings
from publisher.settings.model import fields_of
from publisher.settings.preflight import PrinterSettings
from publisher.settings.remembering import recall, remember
from publisher.settings.style import StyleSettings

_OF_ONE_PRINTER = ("spine", "stock", "booklet", "margins")
_SECTION_DESIGN = ("symbols", "per_page")
_DESIGN = (
    *(key for model in (StyleSettings, CoverSettings, PrinterSettings) for key in fields_of(model)),
    *("subtitle", "author", "publisher", "copyright", "isbn", "introduction", "play_url"),
    *("trim", "theme", "large_print", "openers", "hints", "hint_levels", "answers_per_page"),
    *_OF_ONE_PRINTER,
)


class Swap(NamedTuple):
    """The puzzle `old` gave way to the one whose id is `new`.

    `number` is the number by which the swap was asked for, if it was. A swap that is `in_recipe`
    lasts only as long as the recipe lists it.
    """

    old: Grid
    new: str
    number: int | None
    in_recipe: bool


@dataclass(frozen=True)
class BookRecord:
    """A manifest from before 2.0 has no `headings`, and knows no title, volume or recipe."""

    path: Path
    title: str | None
    volume: int | None
    seed: int | None
    recipe: str | None
    headings: list[str | None] | None
    swaps: list[Swap]
    entries: list[dict[str, Any]]
    design: Mapping[str, Any]  # the settings for its look, and under "section" those of each

    @classmethod
    def of(cls, path: Path, values: Mapping[str, Any]) -> Self:
        def whole(value: Any) -> int | None:
            return None if value is None else int(value)

        try:
            swaps = [
                Swap(Grid.from_record(s["old"]), str(s["new"]), whole(s["number"]), s["in_recipe"])
                for s in values.get("swaps", ())
            ]
            return cls(
                path,
                str(values["title"]) if "title" in values else None,
                whole(values.get("volume")),
                whole(values.get("seed")),
                values.get("recipe"),
                list(values["sections"]) if "sections" in values else None,
                swaps,
                [dict(entry, number=int(entry["number"])) for entry in values["puzzles"]],
                dict(values.get("design", {})),
            )
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise not_a_manifest(path) from error

    @property
    def grids(self) -> dict[int, Grid]:
        """By number."""
        try:
            return {entry["number"]: Grid.from_record(entry) for entry in self.entries}
        except (LookupError, TypeError, BitpressError) as error:
            raise not_a_manifest(self.path) from error


def read_record(path: Path) -> BookRecord:
    try:
        return BookRecord.of(path, json.loads(read_bytes(path)))
    except ValueError as error:
        raise not_a_manifest(path) from error


def not_a_manifest(path: Path) -> BitpressError:
    return BitpressError(
        f"{path} is damaged, or is not a book's manifest. ",
        Option("reprint"),
        " takes the NAME.manifest.json that was written beside the book.",
    )


def as_printed(book: BookSettings, printed: BookRecord) -> BookSettings:
    """A reprint without a recipe looks as the book did, but for what is stated anew."""
    same_printer = "printer" not in book.stated or book.printer == printed.design.get("printer")
    keys = [key for key in _DESIGN if same_printer or key not in _OF_ONE_PRINTER]
    own = recall(BookSettings, keys, book.stated, printed.design, printed.path)
    sections = []
    for section, was in zip(book.sections, cycle(printed.design.get("section") or [{}])):
        its = recall(BookSection, _SECTION_DESIGN, section.stated, was, printed.path)
        sections.append(replace(section, **its, stated=section.stated | set(its)))
    return replace(book, **own, sections=sections, stated=book.stated | set(own))


def of_book(book: BookSettings, swaps: Sequence[Swap], folder: Path) -> dict[str, Any]:
    """The keys that a book adds at the top of its manifest, which lies in `folder`."""
    sections = [remember(section, _SECTION_DESIGN, folder) for section in book.sections]
    return {
        "title": book.title,
        "volume": book.volume,
        "recipe": book.recipe.name if book.recipe else None,
        "sections": [section.heading for section in book.sections],
        "design": remember(book, _DESIGN, folder) | {"section": sections},
        "swaps": [swap._asdict() | {"old": swap.old.record()} for swap in swaps] or None,
    }


def of_puzzles(chapters: Sequence[Chapter]) -> dict[int, dict[str, Any]]:
    """The keys that it adds to each puzzle, by number."""
    return {
        entry.number: {"section": chapter.section} | ({"date": str(entry.day)} if entry.day else {})
        for chapter in chapters
        for entry in chapter.entries
    }
