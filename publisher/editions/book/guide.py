"""What a book teaches: its rules, and each step that its puzzles need."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from publisher.document.measures import MM
from publisher.document.picture import BORDER, Picture
from publisher.editions import teaching
from publisher.editions.book.chapters import Chapter, entries_of, rules_vary
from publisher.editions.book.design import CELL_FOR_LABELS, Design, theme_option
from publisher.editions.book.explanation import explanation
from publisher.editions.book.slots import label_size
from publisher.editions.quoting import Told
from publisher.language.catalogue import Words
from publisher.logic.levels import LEVEL_OF, TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.reasons import parts

# The ems that guide.html needs beside a diagram: for the method alone, and with its reasons.
# A friend who says the words takes some more.
ROOM_FOR_METHOD, ROOM_FOR_REASONS, ROOM_FOR_FRIEND = 12, 17, 4


class TaughtStep(NamedTuple):
    """One kind of step: its `method` in general, and the `reason` for the step in the picture."""

    heading: str
    method: str
    picture: Picture
    reason: Told


def guide_values(chapters: list[Chapter], design: Design) -> dict[str, Any]:
    """Rules and symbols are those of the first chapter."""
    first = chapters[0]
    model = first.entries[0].puzzle
    words, style = design.style.words.with_symbols(first.symbols), design.grid_style(first.symbols)
    puzzles = [entry.puzzle for entry in entries_of(chapters)]
    smallest = min(min(puzzle.width, puzzle.height) for puzzle in puzzles)

    side = _side(model, smallest, design)
    example = teaching.example_puzzle(side, model.rules, bool(model.signs))
    pair_cell = ((design.width - 4.5 * design.size) / 2 - BORDER) / example.width
    pair_cell = min(pair_cell, design.height / 3 / example.width)
    pair_cell = max(pair_cell, design.answer_cells.smallest)

    lessons = []
    for kind, signs, like in _topics(puzzles):
        side = _side(like, smallest if LEVEL_OF[kind] == "easy" else max(smallest, 6), design)
        position = teaching.example_step(kind, side, like.rules, signs)
        grid, step = parts(position[1], position[0], like.rules)[0]
        lessons.append(
            TaughtStep(
                words("book.line_signs" if signs and kind == "line" else f"kinds.{kind}"),
                teaching.technique(kind, signs, words),
                Picture.of_step(grid, step, 0, style),
                explanation(step, grid, like.rules, first.symbols, design),
            )
        )
    return {
        "say": words,
        "rules": [words(f"rules.{key}") for key in first.rule_keys],
        "rules_vary": rules_vary(chapters),
        "example": Picture(example.grid, pair_cell, style),
        "example_solved": Picture(example.answer, pair_cell, style, example.grid),
        "steps": _sized(lessons, words, design),
    }


def _topics(puzzles: list[Puzzle]) -> Iterator[tuple[TechniqueName, bool, Puzzle]]:
    """Each step to teach, whether its example has signs, and the puzzle whose rules it follows."""
    model = puzzles[0]
    with_signs = teaching.kinds_needed(puzzle for puzzle in puzzles if puzzle.signs)
    for kind, puzzle in teaching.kinds_needed(puzzles).items():
        yield kind, kind == "sign", puzzle if kind == "rule3" and not model.rule3 else model
        if kind == "line" and kind in with_signs:
            yield kind, True, with_signs[kind]


def _side(like: Puzzle, smallest: int, design: Design) -> int:
    """An example's side: small, no larger than the book's smallest, and odd if `like` is odd."""
    usual = teaching.small_side(like)
    side = min(max(smallest, 4), max(usual, int(theme_option(design.style, "example_side", 0.0))))
    return side if side % 2 == usual % 2 else side + 1


def _sized(steps: list[TaughtStep], words: Words, design: Design) -> list[TaughtStep]:
    """The lessons with the largest cell that takes the fewest pages."""
    side = max((step.picture.grid.width for step in steps), default=1)
    beside_text = (design.width - (ROOM_FOR_METHOD + 1.5) * design.size) / side
    wished = min(MM * theme_option(design.style, "smallest_cell_mm", 0.0), beside_text)
    smallest = max(design.answer_cells.smallest, 0.5 * design.size * MM, wished)
    if design.book.large_print:
        smallest = max(smallest, min(CELL_FOR_LABELS, (design.width - 2 * design.size) / side))
    tallest = max(0.6 * design.height / side, design.answer_cells.smallest)
    smallest = min(smallest, tallest)
    largest = min(max(1.3 * smallest, 1.15 * design.cells.preferred), tallest)
    cells = [largest - (largest - smallest) * n / 6 for n in range(7)]
    options = [
        [
            step._replace(picture=replace(step.picture, cell=cell, label_size=label_size(design)))
            for step in steps
        ]
        for cell in cells
    ]
    fitting = [each for each in options if all(s.picture.width <= design.width for s in each)]
    return min(fitting or options[-1:], key=lambda each: _pages_for(each, words, design))


def _pages_for(steps: list[TaughtStep], words: Words, design: Design) -> int:
    """An estimate, which need not be exact: the text flows."""
    size = design.size

    def height(text: str, width: float) -> float:
        return 1.45 * size * design.style.fonts.line_count(text, 0.88 * size, width, bold=False)

    friend = ROOM_FOR_FRIEND * size * theme_option(design.style, "friends", False)
    roomy = design.height >= 42 * size
    heading = size * (theme_option(design.style, "heading_depth", 8.0) if roomy else 4.5)
    gap = size * (1.6 if roomy else 0.8)
    pages, used = 1, heading + height(words("book.how_intro"), design.width)
    for step in steps:
        picture, method = step.picture, step.method
        reason = "".join(
            part if isinstance(part, str) else "m " * part.picture.grid.width
            for part in step.reason
        )
        room = design.width - picture.width - friend
        beside = 2.5 * size + 1.1 * height(method, room - 1.4 * size)
        reasons = 0.7 * size + height(reason, design.width)
        if room > ROOM_FOR_REASONS * size:
            over = beside + height(reason, room - 1.4 * size) - picture.height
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
