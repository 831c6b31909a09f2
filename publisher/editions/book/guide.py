"""What a book teaches: its rules, each step that its puzzles need, and its hints."""

from dataclasses import replace
from typing import Any

from publisher.document.measures import MM
from publisher.document.picture import BORDER, Picture
from publisher.editions import teaching
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.design import Design, theme_option
from publisher.editions.book.slots import label_size
from publisher.editions.teaching import Diagram
from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.levels import LEVEL_OF
from publisher.logic.puzzle import Puzzle
from publisher.logic.reasons import parts

# The ems that guide.html wants beside a diagram for the method, and for its reasoning too.
ROOM_FOR_METHOD, ROOM_FOR_REASONS = 12, 17


def guide_values(chapters: list[Chapter], design: Design) -> dict[str, Any]:
    """Rules and symbols are those of the first chapter."""
    first = chapters[0]
    model = first.entries[0].puzzle
    words, style = design.style.words.with_symbols(first.symbols), design.grid_style(first.symbols)
    puzzles = [entry.puzzle for chapter in chapters for entry in chapter.entries]
    smallest = min(min(puzzle.width, puzzle.height) for puzzle in puzzles)

    example = teaching.example_puzzle(_side(model, smallest, design), model.rules)
    pair_cell = ((design.width - 4.5 * design.size) / 2 - BORDER) / example.width
    pair_cell = min(pair_cell, design.height / 3 / example.width)
    pair_cell = max(pair_cell, design.answer_cells.smallest)

    positions = []
    for kind, puzzle in teaching.kinds_needed(puzzles).items():
        like = puzzle if kind == "rule3" and not model.rule3 else model
        own = smallest if LEVEL_OF[kind] == "easy" else max(smallest, 6)
        grid, step = teaching.example_step(kind, _side(like, own, design), like.rules)
        positions.append((*parts(step, grid, like.rules)[0], like))
    steps = [Diagram.of(grid, step, like.rules, words, 0, style) for grid, step, like in positions]
    return {
        "say": words,
        "rules": [words(f"rules.{key}") for key in first.rule_keys],
        "rules_vary": len({(c.rule_keys, c.symbols) for c in chapters}) > 1,
        "example": Picture(example.grid, pair_cell, style),
        "example_solved": Picture(example.answer, pair_cell, style, example.grid),
        "steps": _sized(steps, words, design),
    }


def _side(like: Puzzle, smallest: int, design: Design) -> int:
    """Of an example: the book's smallest where that is small, and odd or even as `like` is."""
    usual = teaching.small_side(like)
    side = min(max(smallest, 4), max(usual, int(theme_option(design.style, "example_side", 0.0))))
    return side if side % 2 == usual % 2 else side + 1


def _sized(steps: list[Diagram], words: Words, design: Design) -> list[Diagram]:
    """With the largest cell that takes the fewest pages."""
    side = max((step.picture.grid.width for step in steps), default=1)
    beside_text = (design.width - (ROOM_FOR_METHOD + 1.5) * design.size) / side
    wished = min(MM * theme_option(design.style, "smallest_cell_mm", 0.0), beside_text)
    smallest = max(design.answer_cells.smallest, 0.5 * design.size * MM, wished)
    largest = max(1.3 * smallest, 1.15 * design.cells.preferred)
    cells = [largest - (largest - smallest) * n / 6 for n in range(7)]
    options = [
        [
            replace(step, picture=replace(step.picture, cell=cell, label_size=label_size(design)))
            for step in steps
        ]
        for cell in cells
    ]
    fitting = [each for each in options if all(s.picture.width <= design.width for s in each)]
    return min(fitting or options[-1:], key=lambda each: _pages_for(each, words, design))


def _pages_for(steps: list[Diagram], words: Words, design: Design) -> int:
    """An estimate, which need not be exact: the text flows."""
    size = design.size

    def height(text: str, width: float) -> float:
        return 1.45 * size * design.style.fonts.line_count(text, 0.88 * size, width, bold=False)

    roomy = design.height >= 42 * size
    heading = size * (theme_option(design.style, "heading_depth", 8.0) if roomy else 4.5)
    gap = size * (1.6 if roomy else 0.8)
    pages, used = 1, heading + height(words("book.how_intro"), design.width)
    for step in steps:
        picture, method = step.picture, words(f"techniques.{step.kind}")
        room = design.width - picture.width
        beside = 2.5 * size + 1.1 * height(method, room - 1.4 * size)
        reasons = 0.7 * size + height(step.text, design.width)
        if room > ROOM_FOR_REASONS * size:
            over = beside + height(step.text, room - 1.4 * size) - picture.height
            kept, reasons = picture.height + size + max(0, over) * room / design.width, 0
        elif room > ROOM_FOR_METHOD * size:
            kept = max(beside, picture.height + 0.5 * size)
        else:
            kept = 3 * size + height(method, design.width) + picture.height
        if used + gap + kept + min(reasons, 3 * size) > design.height:
            pages, used = pages + 1, -gap
        full, used = divmod(used + gap + kept + reasons, design.height)
        pages += int(full)
    return pages


def hints_for(chapters: list[Chapter], design: Design) -> list[dict[str, Any]]:
    hints = []
    for chapter in chapters:
        say = design.style.words.with_symbols(chapter.symbols)
        for entry in chapter.entries:
            if entry.puzzle.level in design.book.hinted_levels:
                kind, text = _hint(entry.puzzle, say)
                hints.append({"number": entry.number, "kind": kind, "text": text})
    return sorted(hints, key=lambda hint: hint["number"])


def _hint(puzzle: Puzzle, say: Words) -> tuple[str, str]:
    if puzzle.level == "search" or not (position := teaching.hardest_step(puzzle)):
        return say(f"levels.{puzzle.level}"), say(f"book.levels.{puzzle.level}")
    grid, step = parts(position[1], position[0], puzzle.rules)[0]
    return say(f"kinds.{step.kind}"), teaching.as_printed(explain(step, grid, puzzle.rules, say))
