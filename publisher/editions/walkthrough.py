"""A solve on paper, step by step."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from publisher.document.measures import MM, Frame, in_mm, parse_paper
from publisher.document.model import Document, Flow, PdfOptions
from publisher.document.packing import Room, cell_for, equal_slots, shelves
from publisher.document.picture import SMALLEST_ANSWER_CELL, Mark, Picture
from publisher.document.style import HouseStyle
from publisher.editions.quoting import Told
from publisher.editions.teaching import as_printed
from publisher.errors import BitpressError
from publisher.language.sentences import explain, short_rules
from publisher.logic.grid import Grid, Square
from publisher.logic.levels import LEVEL_OF, TechniqueName
from publisher.logic.rules import Rules, breaches
from publisher.logic.solver import decide, walk
from publisher.messages import Option

MARGIN, GAP, LABELS = 14 * MM, 7 * MM, 5.5 * MM
CLEAR_CELL, LARGEST_CELL, SMALL_GRID = 5 * MM, 6.6 * MM, 36 * MM
NARROWEST_TEXT = 52 * MM
LONGEST_BENEATH = 220  # characters; a longer text stands beside its diagram
TYPE_SIZE, LEADING, INDENT = 9, 12, 22  # of the steps that are told in words alone


class Sentence(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Card:
    """A picture with its text. `lead_up` are the steps since the last card, in words alone.

    A `wide` card has a row to itself. `topic` is the heading and the text of a part that it opens.
    """

    heading: str
    picture: Picture
    text: str
    number: int | None = None
    lead_up: tuple[Sentence, ...] = ()
    wide: bool = False
    topic: tuple[str, str] | None = None
    told: Told | None = None  # the text with pictures in it


def laid_out(explanation: str) -> str:
    """Each link of a what-if starts a line, and a quoted row such as 0 1 _ 1 is not broken."""
    bound = re.sub(
        r"(?:(?<=\b[01OX_])|(?<=\b[01OX_]\s[=×]))\s(?=[01OX_]\b|[=×]\s[01OX_]\b)",
        "\N{NO-BREAK SPACE}",
        explanation,
    )
    return re.sub(r"(?<=\.) (?=\(\d+\)\s)", "\n", bound)


def card_pages(
    title: str, rules: str, legend: list[str], cards: list[Card], across: int, frame: Frame
) -> Flow:
    room = Room(frame.area_width, inf, gap=GAP)
    (rows,) = shelves(
        cards,
        lambda card: (room.column(1 if card.lead_up or card.wide else across), 0),
        room,
        same_row=lambda _, card: not card.topic,
    )
    widest = max(card.picture.width for card in cards)
    values = {
        "title": title,
        "rules": rules,
        "legend": legend,
        "rows": [row.items for row in rows],
        "across": across,
        "card_width": room.column(across),
        "gap": GAP,
        "room_beside": room.width - widest - GAP >= NARROWEST_TEXT,
    }
    return Flow("worksheet/walkthrough.html", frame, values)


class Walkthrough:
    """Every step has a diagram, unless the grid is large.

    Then easy steps of a kind already shown are told in words, beside the next diagram.
    """

    def __init__(self, grid: Grid, rules: Rules, style: HouseStyle, paper: str) -> None:
        self._grid, self._rules = grid, rules
        self._words, self._fonts, self._style = style.words, style.fonts, style.grid()
        self._frame = Frame.plain(*parse_paper(paper), MARGIN)
        self._across, self._cell = _across_and_cell(grid, self._frame)
        self._steps = list(walk(grid, rules))

    def run(self, title: str) -> Flow:
        legend = [self._say("shaded")] if self._steps else []
        if any(step.chain for _, step in self._steps):
            legend.append(self._say("struck"))
        grid, signs = self._grid, bool(self._grid.signs)
        rules = short_rules(grid.width, grid.height, self._rules, self._words, True, signs)
        return card_pages(title, rules, legend, list(self._cards()), self._across, self._frame)

    def _say(self, key: str) -> str:
        return self._words(f"worksheet.walk.{key}")

    def _picture(self, grid: Grid) -> Picture:
        return Picture(grid, self._cell, self._style, self._grid, labels=True)

    @property
    def _text_width(self) -> float:
        return self._frame.area_width - self._picture(self._grid).width - GAP

    def _cards(self) -> Iterator[Card]:
        if self._steps:
            yield Card(self._say("start"), self._picture(self._grid), self._say("begin"))
        reached = self._grid
        lead_up: list[Sentence] = []
        shown: set[TechniqueName] = set()
        for number, (grid, step) in enumerate(self._steps, 1):
            reached = grid.filled(step.fills)
            text = as_printed(explain(step, grid, self._rules, self._words))
            kind, sentence = step.kind, Sentence(number, text)
            if kind not in shown or self._draws(kind, lead_up, sentence):
                picture = Picture.of_step(grid, step, self._cell, self._style)
                picture = replace(picture, givens=self._grid)  # the rest as if in pencil
                heading, wide = self._words(f"kinds.{kind}"), len(text) > LONGEST_BENEATH
                yield Card(heading, picture, laid_out(text), number, tuple(lead_up), wide)
                lead_up = []
                shown.add(kind)
            else:
                lead_up.append(sentence)
        last, *others = self._ending(reached)
        yield from (replace(last, lead_up=tuple(lead_up)), *others)

    def _draws(self, kind: TechniqueName, lead_up: list[Sentence], sentence: Sentence) -> bool:
        if LEVEL_OF[kind] != "easy" or self._across > 1:
            return True
        width = max(self._text_width, NARROWEST_TEXT) - INDENT
        texts = [each.text for each in (*lead_up, sentence)]
        told = (self._fonts.line_count(text, TYPE_SIZE, width, bold=False) for text in texts)
        # The card itself takes about a sentence more.
        return (sum(told) + 2) * LEADING > self._picture(self._grid).height

    def _ending(self, reached: Grid) -> Iterator[Card]:
        picture = self._picture(reached)
        breach = next(breaches(reached, self._rules), None)
        if breach:
            marks: dict[Square, Mark] = dict.fromkeys(breach.squares, "target")
            yield Card(self._say("stop"), replace(picture, marks=marks), self._say("broken"))
        elif reached.is_full:
            yield Card(self._say("solved"), picture, self._say("full"))
        else:
            decision = decide(reached, self._rules)
            yield Card(self._say("stop"), picture, self._say(decision.verdict))
            for solution in decision.solutions:
                marks = {s: "target" for s in reached.empties() if _differ(decision.solutions, s)}
                heading = self._say("a_solution" if marks else "solved")
                yield Card(heading, replace(self._picture(solution), marks=marks), "")


def _differ(solutions: Iterable[Grid], square: Square) -> bool:
    return len({solution[square] for solution in solutions}) > 1


def _across_and_cell(grid: Grid, frame: Frame) -> tuple[int, float]:
    """How many diagrams stand side by side, and their cell."""
    shape, width, height = (grid.width, grid.height), frame.area_width, frame.area_height
    largest = max(LARGEST_CELL, SMALL_GRID / max(*shape, 4))
    # Each diagram stops 3 mm short of its text's right edge.
    room = Room(
        width - 3 * MM, height / 4.6, caption=NARROWEST_TEXT - 3 * MM, gap=GAP + 3 * MM, edge=LABELS
    )
    slots = equal_slots(shape, room, [(3, 1), (2, 1)], largest, enough=CLEAR_CELL)
    if slots.cell >= CLEAR_CELL:
        return slots.across, slots.cell
    # One a row with the text beside it: three rows a page, or two, or else whatever fits.
    sizes = [(width - GAP - NARROWEST_TEXT - MM, height / down - GAP) for down in (3, 2)]
    for size in (*sizes, (width, 0.7 * height)):
        if (cell := cell_for(shape, Room(*size, edge=LABELS), 1, 1)) >= SMALLEST_ANSWER_CELL:
            return 1, min(cell, 6 * MM)
    raise BitpressError(
        f"A {grid.size} grid does not fit this paper with cells of {in_mm(SMALLEST_ANSWER_CELL)} "
        "or more. Choose a larger ",
        Option("paper"),
        ".",
    )


def walkthrough(grid: Grid, rules: Rules, style: HouseStyle, paper: str = "a4") -> Document:
    """Every step that applies to the grid, and how it ends: solved, stuck or broken."""
    title = style.words("worksheet.walk.title")
    run = Walkthrough(grid, rules, style, paper).run(title)
    return Document([run], style, PdfOptions(title, style.words.lang, grey=True, tagged=True))
