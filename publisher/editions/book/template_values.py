"""What a book says around its puzzles, as the plain values that its templates get."""

from typing import Any

from publisher.document.ornaments import LevelMark
from publisher.document.picture import Picture
from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.design import Design, theme_option
from publisher.language.catalogue import Words
from publisher.logic.grid import Grid
from publisher.logic.levels import LEVELS, Level
from publisher.settings.book import BookSettings

_AS_GIVEN = ("subtitle", "author", "publisher", "isbn", "theme", "large_print")
_TITLE_GRID, _OPENER_ROW = Grid(4, 4, "0110100.0.0110.0"), Grid(4, 1, "0110")


def shared(chapters: list[Chapter], design: Design) -> dict[str, Any]:
    """What every template of the interior gets."""
    return {
        "book": about(design.book, chapters, design.style.words),
        "size": design.size,
        "small": design.small,
        "head_gap": design.head_gap,
        "foot_gap": design.foot_gap,
        "ornament": _ornament(_TITLE_GRID, chapters[0], design),
        "friends": theme_option(design.style, "friends", False),
        "ink": _ink(design.style.accent),
    }


def about(book: BookSettings, chapters: list[Chapter], words: Words) -> dict[str, Any]:
    puzzles = [entry.puzzle for entry in entries_of(chapters)]
    shapes = sorted({(p.width, p.height) for p in puzzles}, key=lambda s: (s[0] * s[1], s))
    sizes = [words("puzzle.size", width=width, height=height) for width, height in shapes]
    levels = [words(f"levels.{name}") for name in LEVELS if any(p.level == name for p in puzzles)]

    def span(items: list[str]) -> str:
        return items[0] if len(items) == 1 else words("book.span", first=items[0], last=items[-1])

    return {
        "title": book.title or words("puzzle.plural"),
        **{key: getattr(book, key) for key in _AS_GIVEN},
        "copyright": [line for line in book.copyright.splitlines() if line.strip()],
        "volume": words("book.volume", number=book.volume) if book.volume else "",
        "facts": [
            words("book.count", count=len(puzzles)),
            span(sizes),
            span(levels[:1] + [name.lower() for name in levels[1:]]),
        ],
    }


def opener(chapter: Chapter, design: Design) -> dict[str, Any]:
    return {
        "range": numbers_of(chapter, design),
        "marks": [LevelMark(level, 0.9 * design.size) for level in _levels(chapter)],
        "level": level_note(chapter, design),
        "rules": short_rules(chapter, design),
        "ornament": _ornament(_OPENER_ROW, chapter, design),
    }


def numbers_of(chapter: Chapter, design: Design) -> str:
    """Such as "Puzzles 1–12", or "12 puzzles" if their numbers have gaps."""
    count, first, last = len(chapter.entries), chapter.entries[0].number, chapter.entries[-1].number
    key = "book.range" if last - first + 1 == count else "book.count"
    return design.style.words(key, count=count, first=first, last=last)


def level_note(chapter: Chapter, design: Design) -> str:
    """What the chapter's hardest level takes."""
    level = _levels(chapter)[-1]
    with_signs = level == "easy" and "signs" in chapter.rule_keys
    words = design.style.words.with_symbols(chapter.symbols)
    return words(f"book.levels.{'easy_signs' if with_signs else level}")


def short_rules(chapter: Chapter, design: Design) -> list[str]:
    words = design.style.words.with_symbols(chapter.symbols)
    return [words(f"short_rules.{key}") for key in ("task", *chapter.rule_keys)]


def _levels(chapter: Chapter) -> list[Level]:
    found = {entry.puzzle.level for entry in chapter.entries}
    return [level for level in LEVELS if level in found]


def _ornament(grid: Grid, chapter: Chapter, design: Design) -> Picture | None:
    """In the chapter's symbols, if the theme asks for one and the page has room."""
    if not theme_option(design.style, "ornament", False) or design.height < 34 * design.size:
        return None
    cell = min(design.width / 6, 0.24 * design.height / grid.height)
    return Picture(grid, cell, design.grid_style(chapter.symbols))


def _ink(accent: str | None) -> str:
    """The accent, where it is dark enough for type."""
    red, green, blue = bytes.fromhex((accent or "#000000")[1:])
    return accent if accent and 0.299 * red + 0.587 * green + 0.114 * blue < 120 else "black"
