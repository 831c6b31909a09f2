"""What a design's template gets to draw with. docs/layouts.md lists it."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from markupsafe import Markup

from publisher.document.faces import NOTO_SANS, SUN_AND_MOON
from publisher.document.measures import INCH, MM
from publisher.document.picture import BORDER, LETTERS, Picture
from publisher.document.style import HouseStyle
from publisher.editions.book import template_values
from publisher.editions.book.chapters import Chapter, entries_of
from publisher.editions.book.cover_design import CoverDesign, legible, mix, on
from publisher.editions.book.cover_facts import cover_facts
from publisher.editions.book.cover_lettering import (
    SMALLEST,
    Letterer,
    Lettering,
    largest_size,
    outline,
    too_long,
)
from publisher.editions.book.design import LARGE_PRINT
from publisher.editions.book.markdown import to_html
from publisher.editions.teaching import example_puzzle
from publisher.logic.grid import EMPTY
from publisher.logic.puzzle import puzzles_for
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec
from publisher.settings.book import BookSettings

SAFE = 0.25 * INCH  # between type and the trim
_LEADING, _PARAGRAPH_GAP = 1.4, 0.7  # of the blurb, as in wrap.css


class CoverPuzzle(NamedTuple):
    """A real puzzle to draw, as rows of "0", "1" and ".".

    Each of its `signs` is (squares from the left, squares from the top, "=" or "x").
    """

    givens: Sequence[str]
    solution: Sequence[str]
    signs: Sequence[tuple[float, float, str]] = ()


class Blurb(NamedTuple):
    html: Markup
    size: float
    height: float
    has_italic: bool


def design_values(
    book: BookSettings,
    chapters: list[Chapter],
    trim: tuple[float, float],
    style: HouseStyle,
    design: CoverDesign,
    spine_room: float,
) -> dict[str, Any]:
    """`spine_room` is the width that the type on the spine may take."""
    (width, height), symbols = trim, chapters[0].symbols
    words, letterer = style.words.with_symbols(symbols), _letterer(book, style, design)
    about = template_values.about(book, chapters, style.words)
    has_imprint = book.author or book.publisher or style.logo or style.accent
    facts = cover_facts(about, book, style.words)
    signs = any("signs" in chapter.rule_keys for chapter in chapters)
    last = f"{words('rules.signs')} {words('book.promise')}" if signs else words("book.promise")
    usual = f"{words('book.blurb')}\n\n{last}"
    foot = height - max(0.085 * height, SAFE + letterer.least + 12) if has_imprint else height

    def symbol_outline(value: str) -> str:
        sign = LETTERS[symbols][value]
        faces = (style.font.bold,) if style.font else (design.face,) if design.draws_symbols else ()
        usable = (face for face in (*faces, NOTO_SANS.bold) if not face.lacks({sign}))
        return outline(next(usable, SUN_AND_MOON), sign)

    return {
        "book": about
        | {"facts": [facts[key] for key in ("count", "sizes", "level")], "volume": facts["volume"]},
        "say": words,
        "design": design,
        "colours": design.colours(book, style),
        "count": len(entries_of(chapters)) if facts["count"] else 0,
        "level": facts["level"],
        "large_print": facts["large_print"],
        "symbols": symbols,
        "pictures": style.symbol_pictures,
        "minor": 1 if len(about["title"]) < 36 else 0.68,  # so that a long title still leads
        "safe": SAFE,
        "least": letterer.least,
        "margin": max(0.065 * width, SAFE + 6),
        "foot": foot,
        "spine_text": _spine_lettering(about, letterer, spine_room, foot),
        "fit": letterer.fit,
        "prose": partial(_blurb, to_html(book.blurb or usual, words), style, letterer),
        "puzzle": partial(_board_with_signs if signs else _board, book.volume or 1),
        "sample": partial(_sample, chapters, style, max(5 * MM, letterer.least / 0.68)),
        "outline": symbol_outline,
        "mix": mix,
        "on": on,
        "legible": legible,
    }


def _letterer(book: BookSettings, style: HouseStyle, design: CoverDesign) -> Letterer:
    least = LARGE_PRINT if book.large_print else SMALLEST
    if style.heading_font or style.font:
        font = "font-family:var(--heading-font);font-weight:bold"
        return Letterer(style.fonts.heading.bold, font, least)
    return Letterer(design.face, f"font-family:'{design.family}'", least)


def _spine_lettering(
    about: dict[str, Any], letterer: Letterer, thickness: float, length: float
) -> list[tuple[Lettering, float]]:
    """Title, volume and author, or as many of them as fit, each with where it starts."""
    texts = [about[key] for key in ("title", "volume", "author") if about[key]]
    room = length - INCH
    while texts:
        ems = [letterer.line(text, 1).width for text in texts]
        # wrap.html puts the baseline 0.28 em below the middle, and tall capitals must fit above it.
        tallest = max(letterer.line(text, 1).lines[0].baseline for text in texts)
        size = min(
            thickness / max(1, 2 * (tallest - 0.28)), 26, room / (sum(ems) + 2 * (len(texts) - 1))
        )
        if size >= letterer.least:
            gap = min((room - size * sum(ems)) / max(len(texts) - 1, 1), 4 * size)
            start = (length - size * sum(ems) - gap * (len(texts) - 1)) / 2
            return [
                (letterer.line(text, size), start + size * sum(ems[:n]) + n * gap)
                for n, text in enumerate(texts)
            ]
        texts.pop()
    return []


def _sample(
    chapters: list[Chapter], style: HouseStyle, smallest_cell: float, side: float
) -> Picture | None:
    """The book's smallest puzzle. If its cells would be too small, a 6x6, or else None."""
    entry = min(
        (chapter.entries[0] for chapter in chapters), key=lambda e: len(e.puzzle.grid.cells)
    )
    for puzzle in (
        entry.puzzle,
        example_puzzle(6, Rules(entry.puzzle.rule3), bool(entry.puzzle.signs)),
    ):
        if (cell := (side - BORDER) / max(puzzle.width, puzzle.height)) >= smallest_cell:
            return Picture(puzzle.grid, cell, style.grid(entry.symbols))
    return None


@cache
def _board(volume: int, side: int, filled: float = 0.5) -> CoverPuzzle:
    """Each volume has its own puzzle. About the share `filled` of every row is given."""
    puzzles = puzzles_for(Spec(side, side, "easy"), (2 * volume, 2 * volume + 1))
    puzzle = next(filter(None, puzzles))
    givens = []
    for number, (row, solved) in enumerate(zip(puzzle.grid.rows, puzzle.answer.rows, strict=True)):
        spread = sorted(range(side), key=lambda n: (0.618 * (n + 2 * number + volume)) % 1)
        added = [n for n in spread if row[n] == EMPTY]
        added = added[: max(0, round(filled * side) - side + len(added))]
        givens.append("".join(solved[n] if n in added else row[n] for n in range(side)))
    return CoverPuzzle(givens, puzzle.answer.rows)


def _board_with_signs(volume: int, side: int, filled: float = 0.5) -> CoverPuzzle:
    """Signs of both kinds are spread over it, so that any part that a design shows has some."""
    board = _board(volume, side, 0.75 * filled)
    signs, taken = list[tuple[float, float, str]](), set[tuple[int, int]]()
    for row, column in product(range(side), repeat=2):
        neighbours = [(row, column + 1), (row + 1, column)]
        for down, across in neighbours:
            if max(down, across) == side or taken & {(row, column), (down, across)}:
                continue
            same = board.solution[row][column] == board.solution[down][across]
            is_open = EMPTY in (board.givens[row][column], board.givens[down][across])
            if is_open and (mark := "=" if same else "x") == "=x"[len(signs) % 2]:
                signs.append(((column + across + 1) / 2, (row + down + 1) / 2, mark))
                taken |= {(row, column), (down, across)}
    return board._replace(signs=signs)


def _blurb(
    html: Markup, style: HouseStyle, letterer: Letterer, width: float, room: float, largest: float
) -> Blurb:
    blocks = re.split(r"</(?:p|li|h\d|tr)>|<[bh]r ?/?>", html)
    texts = [text for block in blocks if (text := Markup(block).striptags())]
    indent = 1.4 if re.search("<(li|blockquote)", html) else 0
    bold = bool(re.search(r"<(strong|em|h\d)", html))

    def height(size: float) -> float:
        lines = style.fonts.line_count("\n".join(texts), size, width - indent * size, bold)
        return size * (_LEADING * lines + _PARAGRAPH_GAP * (len(texts) - 1))

    if height(SMALLEST) > room:
        raise too_long(texts[0])
    size = largest_size(lambda size: height(size) <= room, max(largest, letterer.least, 10))
    letterer.warn_if_small(" ".join(texts), size)
    declared = style.font or not style.theme.css_family("text")
    has_italic = bool(declared and style.fonts.text.italic) and letterer.least == SMALLEST
    return Blurb(html, size, height(size), has_italic)
