"""A solve on paper, step by step: for any grid, and as the lesson in front of a class set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from publisher.document.fonts import line_count
from publisher.document.measures import MM, Frame, in_mm, parse_paper
from publisher.document.picture import SMALLEST_ANSWER_CELL, Mark, Picture, Style
from publisher.editions.teaching import Diagram
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.language.catalogue import Words
from publisher.language.sentences import short_rules
from publisher.layout import Layout
from publisher.logic.grid import Grid, Square
from publisher.logic.levels import LEVEL_OF, Kind
from publisher.logic.rules import Rules, breaches
from publisher.logic.solver import decide, walk
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import run_press
from publisher.writing.typeset import Part, Typesetter

MARGIN, GAP, LABELS = 14 * MM, 7 * MM, 5.5 * MM
CLEAR_CELL, LARGEST_CELL, SMALL_GRID = 5 * MM, 6.6 * MM, 36 * MM
NARROWEST_TEXT = 52 * MM
TYPE_SIZE, LEADING, INDENT = 9, 12, 22  # of the steps that are told in words alone
FIRST_STEPS = 5  # of a lesson, which have a diagram each


class Sentence(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Card:
    """A picture with its text. `lead_up` are the steps since the last card, in words alone."""

    heading: str
    picture: Picture
    text: str
    number: int | None = None
    lead_up: tuple[Sentence, ...] = ()


class Walkthrough:
    """Every step has a diagram, unless the grid is large or the walk-through `brief`.

    Then easy steps of a kind already shown are told in words, beside the next diagram.
    """

    def __init__(
        self, grid: Grid, rules: Rules, words: Words, paper: str, tint: bool, brief: bool = False
    ) -> None:
        self._grid, self._rules, self._words, self._brief = grid, rules, words, brief
        self._style = Style(words.symbols, tint)
        self._frame = Frame.plain(*parse_paper(paper), MARGIN)
        self._across, self._cell = _fit(grid, self._frame)
        self._steps = list(walk(grid, rules))

    def set(self, setter: Typesetter, title: str) -> Part:
        legend = ["shaded" if self._style.tint else "cornered"] * bool(self._steps)
        legend += ["struck"] * any(step.chain for _, step in self._steps)
        return setter.set(
            "worksheet/walkthrough.html",
            self._frame,
            title=title,
            rules=short_rules(self._grid.width, self._grid.height, self._rules, self._words),
            legend=[self._say(key) for key in legend],
            rows=list(_in_rows(self._cards(), self._across)),
            across=self._across,
            card_width=_share(self._frame.area_width, self._across),
            gap=GAP,
            room_beside=self._text_width >= NARROWEST_TEXT,
        )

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
        shown: set[Kind] = set()
        for number, (grid, step) in enumerate(self._steps, 1):
            reached = grid.filled(step.fills)
            drawn = Diagram.of(grid, step, self._rules, self._words, self._cell, self._style)
            kind, sentence = step.kind, Sentence(number, drawn.text)
            if kind not in shown or self._draws(kind, lead_up, sentence):
                picture = replace(drawn.picture, givens=self._grid)  # the rest as if in pencil
                heading = self._words(f"kinds.{kind}")
                yield Card(heading, picture, drawn.text, number, tuple(lead_up))
                lead_up = []
                shown.add(kind)
            else:
                lead_up.append(sentence)
        last, *others = self._ending(reached)
        yield from (replace(last, lead_up=tuple(lead_up)), *others)

    def _draws(self, kind: Kind, lead_up: list[Sentence], sentence: Sentence) -> bool:
        if LEVEL_OF[kind] != "easy":
            return True
        if self._brief:
            return sentence.number <= FIRST_STEPS
        if self._across > 1:
            return True
        width = max(self._text_width, NARROWEST_TEXT) - INDENT
        told = (line_count(s.text, TYPE_SIZE, width, bold=False) for s in (*lead_up, sentence))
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


def _share(width: float, across: int) -> float:
    return (width - (across - 1) * GAP) / across


def _fit(grid: Grid, frame: Frame) -> tuple[int, float]:
    """How many diagrams stand side by side, and their cell."""

    def cell(width: float, height: float) -> float:
        largest = max(LARGEST_CELL, SMALL_GRID / max(grid.width, grid.height, 4))
        return min((width - LABELS) / grid.width, (height - LABELS) / grid.height, largest)

    width, height = frame.area_width, frame.area_height
    for across in (3, 2):
        share = _share(width, across)
        if share >= NARROWEST_TEXT and (found := cell(share - 3 * MM, height / 4.6)) >= CLEAR_CELL:
            return across, found
    # One a row with the text beside it: three rows a page, or two, or else whatever fits.
    rooms = [(width - GAP - NARROWEST_TEXT - MM, height / down - GAP) for down in (3, 2)]
    for room in (*rooms, (width, 0.7 * height)):
        if (found := cell(*room)) >= SMALLEST_ANSWER_CELL:
            return 1, min(found, 6 * MM)
    raise BitpressError(
        f"A {grid.size} grid does not fit this paper with cells of {in_mm(SMALLEST_ANSWER_CELL)} "
        "or more. Choose a larger --paper."
    )


def _in_rows(cards: Iterable[Card], across: int) -> Iterator[list[Card]]:
    """A card with steps that lead up to it needs a row to itself."""
    row: list[Card] = []
    for card in cards:
        if row and (card.lead_up or row[0].lead_up or len(row) == across):
            yield row
            row = []
        row.append(card)
    yield row


def write_walkthrough(
    grid: Grid,
    rules: Rules,
    output: Path,
    *,
    lang: str = "en",
    symbols: str = "digits",
    layout: Path | None = None,
    paper: str = "a4",
    inputs: Iterable[Path] = (),
) -> None:
    """Every step that applies to the grid, and how it ends: solved, stuck or broken."""
    words = Words(lang, symbols, Layout(layout))
    title = words("worksheet.walk.title")
    walkthrough = Walkthrough(grid, rules, words, paper, tint=True)
    part = walkthrough.set(Typesetter(words, Layout(layout)), title)
    write_files({output: run_press([part], PdfOptions(title, lang, grey=True)).pdf}, inputs)
