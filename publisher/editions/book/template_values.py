"""What a book says around its puzzles, as the plain values that its templates get."""

from typing import Any

from publisher.document.measures import MM
from publisher.document.ornaments import LevelMark
from publisher.document.picture import Picture
from publisher.editions import teaching
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.slots import TypeArea
from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.levels import LEVELS
from publisher.settings.book import BookSettings, paragraphs

_AS_GIVEN = ("subtitle", "author", "publisher", "isbn", "theme", "large_print")


def about(book: BookSettings, chapters: list[Chapter], words: Words) -> dict[str, Any]:
    puzzles = [entry.puzzle for chapter in chapters for entry in chapter.entries]
    shapes = sorted({(p.width, p.height) for p in puzzles}, key=lambda s: (s[0] * s[1], s))
    sizes = [words("puzzle.size", width=width, height=height) for width, height in shapes]
    levels = [words(f"levels.{name}") for name in LEVELS if any(p.level == name for p in puzzles)]

    def span(items: list[str]) -> str:
        return items[0] if len(items) == 1 else words("book.span", first=items[0], last=items[-1])

    return {
        "title": book.title or words("puzzle.plural"),
        **{key: getattr(book, key) for key in _AS_GIVEN},
        "copyright": [line for line in book.copyright.splitlines() if line.strip()],
        "introduction": paragraphs(book.introduction),
        "blurb": paragraphs(book.blurb),
        "facts": [
            words("book.count", count=len(puzzles)),
            span(sizes),
            span(levels[:1] + [name.lower() for name in levels[1:]]),
        ],
    }


def guide(chapters: list[Chapter], area: TypeArea) -> dict[str, Any]:
    """The rules as the first chapter has them, and each step that the book needs."""
    first = chapters[0]
    model = first.entries[0].puzzle
    words, style = area.style.words.with_symbols(first.symbols), area.grid_style(first.symbols)
    example = teaching.example_puzzle(teaching.small_side(model), model.rules)
    cell = (9.6 if area.large_print else 0.68 * area.size) * MM
    cell = min(cell, (area.width - 2 * area.size) / 7.2)
    needed = teaching.kinds_needed(
        entry.puzzle for chapter in chapters for entry in chapter.entries
    )
    steps = []
    for kind, puzzle in needed.items():
        like = puzzle if kind == "rule3" and not model.rule3 else model
        grid, step = teaching.example_step(kind, teaching.small_side(like), like.rules)
        steps.append(teaching.Diagram.of(grid, step, like.rules, words, cell, style))
    return {
        "say": words,
        "rules": [words(f"rules.{key}") for key in first.rule_keys],
        "rules_vary": len({(c.rule_keys, c.symbols) for c in chapters}) > 1,
        "example": Picture(example.grid, cell, style),
        "example_solved": Picture(example.answer, cell, style, example.grid),
        "steps": steps,
    }


def opener(chapter: Chapter, area: TypeArea) -> dict[str, Any]:
    words, entries = area.style.words.with_symbols(chapter.symbols), chapter.entries
    levels = [name for name in LEVELS if any(entry.puzzle.level == name for entry in entries)]
    return {
        "range": words(
            "book.range", count=len(entries), first=entries[0].number, last=entries[-1].number
        ),
        "marks": [LevelMark(level, 0.9 * area.size) for level in levels],
        "level": words(f"book.levels.{levels[-1]}"),
        "rules": [words(f"short_rules.{key}") for key in ("task", *chapter.rule_keys)],
    }


def hints(chapters: list[Chapter], words: Words) -> list[dict[str, Any]]:
    found = []
    for chapter in chapters:
        say = words.with_symbols(chapter.symbols)
        for number, puzzle, _ in chapter.entries:
            if puzzle.level == "search" or not (position := teaching.hardest_step(puzzle)):
                kind, text = say(f"levels.{puzzle.level}"), say(f"book.levels.{puzzle.level}")
            else:
                grid, step = position
                kind, text = say(f"kinds.{step.kind}"), explain(step, grid, puzzle.rules, say)
            found.append({"number": number, "kind": kind, "text": teaching.as_printed(text)})
    return found
