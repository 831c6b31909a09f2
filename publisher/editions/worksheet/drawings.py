"""What only a worksheet draws: the rules in pictures, circles to colour, a lesson's marks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import cos, sin, tau

from publisher.document.measures import MM
from publisher.document.picture import INNER_LINE, GridStyle, Mark, Picture
from publisher.document.shapes import Outline, Shape, Strokes, Wedge
from publisher.editions.worksheet.lesson import Position
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.grid import Grid, Square
from publisher.logic.rules import Rules

GridKind = tuple[int, int, Rules]  # a puzzle's width, height and rules

RULE_CELL = 5 * MM
DASHES = 10

# For each rule, rows that keep it and rows that break it and no other. O and I are at fault.
_EXAMPLES = {
    6: {
        "three": ("100101", "1OOO11"),
        "even": ("011010", "I0II0I"),
        "rule3": ("010011/101100", "OIOOII/OIOOII"),
        "no_rule3": ("010011/010011", None),
    },
    5: {
        "three": ("10011", "0III0"),
        "extra-one": ("10110", "O1OO1"),
        "either": ("01001", "II0II"),
        "rule3": ("01011/10110", "OIOII/OIOII"),
        "no_rule3": ("01011/01011", None),
    },
    4: {
        "three": ("1001", "1OOO"),
        "even": ("0101", "I0II"),
        "rule3": ("0110/1010", "OIIO/OIIO"),
        "no_rule3": ("0110/0110", None),
    },
}
_SYMBOLS, _FAULTS = str.maketrans("OI", "01"), str.maketrans("OI01", "01..")


@dataclass(frozen=True)
class PicturedRule:
    text: str
    right: Picture
    wrong: Picture | None


@dataclass(frozen=True)
class TickOrCross:
    """A tick or a cross, which the fonts lack."""

    right: bool
    width: float = 10
    height: float = 10

    def shapes(self) -> Iterator[Shape]:
        tick = [(0.6, 5.2, 4.2, 1.0), (3.1, 1.1, 9.4, 9.2)]
        cross = [(1.2, 1.2, 8.8, 8.8), (1.2, 8.8, 8.8, 1.2)]
        yield Strokes(tick if self.right else cross, 1.7)


class Colouring(Picture):
    """A puzzle with a dotted circle in each empty square, to colour in or to draw round."""

    def shapes(self) -> Iterator[Shape]:
        yield from super().shapes()
        radius, inset = 0.32 * self.cell, self.border / 2
        turns = [tau * (n + end) / DASHES for n in range(DASHES) for end in (0.1, 0.4)]
        points = [(radius * cos(turn), radius * sin(turn)) for turn in turns]
        dashes = []
        for row, column in self.grid.empties():
            x = self.outline.left + inset + (column - 0.5) * self.cell
            y = inset + (self.grid.height - row + 0.5) * self.cell
            for (x1, y1), (x2, y2) in zip(points[::2], points[1::2], strict=True):
                dashes.append((x + x1, y + y1, x + x2, y + y2))
        yield Strokes(dashes, INNER_LINE)


class BoldMarks(Picture):
    """A diagram for the photocopier: the squares that a step rests on have four black corners.

    Where there is a tint, it is an ordinary diagram.
    """

    def shapes(self) -> Iterator[Shape]:
        yield from super().shapes()
        cell, inset = self.cell, self.border / 2
        for (row, column), mark in () if self.style.tint else self.marks.items():
            left = self.outline.left + inset + (column - 1) * cell
            bottom = inset + (self.grid.height - row) * cell
            if mark == "target":
                weight = max(1.5, 0.125 * cell)
                side = cell - weight
                yield Outline(left + weight / 2, bottom + weight / 2, side, side, weight)
            elif mark == "because":
                for (x, across), (y, up) in product(
                    ((left, 1), (left + cell, -1)), ((bottom, 1), (bottom + cell, -1))
                ):
                    yield Wedge(((x, y), (x + 0.3 * cell * across, y), (x, y + 0.3 * cell * up)))


def asked(position: Position, cell: float, style: GridStyle) -> Picture:
    """The position before its step, with a frame round each square to fill."""
    marks: dict[Square, Mark] = {fill[:2]: "target" for fill in position.step.fills}
    return BoldMarks(position.grid, cell, style, position.givens, marks, labels=True)


def solved(position: Position, cell: float, style: GridStyle) -> Picture:
    grid = position.grid.filled(position.step.fills)
    return Picture(grid, cell, style, position.grid, asked(position, cell, style).marks)


def answered(position: Position, cell: float, style: GridStyle) -> Picture:
    """The position with its step taken, and the reason marked."""
    picture = BoldMarks.of_step(position.grid, position.step, cell, style)
    return replace(picture, givens=position.givens or position.grid)


def wording(boards: Iterable[GridKind]) -> tuple[str, ...]:
    """The keys of the rules that one sheet needs: with odd and even grids on it, both balances."""
    keys = [rule_keys(*board) for board in boards]
    balances = {balance for _, balance, _ in keys}
    if "either" in balances:  # which is worded to cover even lines too
        balances = {"either"}
    return "three", *sorted(balances), keys[0][2]


def pictured_rules(
    keys: tuple[str, ...], only_4x4: bool, words: Words, style: GridStyle
) -> list[PicturedRule]:
    even_length = 4 if only_4x4 else 6
    rules = []
    for key in keys:
        odd = key in ("extra-one", "either") or (key != "even" and "even" not in keys)
        right, wrong = _EXAMPLES[5 if odd else even_length][key]
        text = words(f"worksheet.rules.{key}")
        if key != "three" and "rule3" not in key and len(keys) > 3:
            text = words(f"worksheet.rules.in_{'odd' if odd else 'even'}_grids", rule=text)
        rules.append(
            PicturedRule(text, _picture(right, style), _picture(wrong, style) if wrong else None)
        )
    return rules


def _picture(example: str, style: GridStyle) -> Picture:
    rows = example.split("/")
    grid = Grid(len(rows[0]), len(rows), "".join(rows).translate(_SYMBOLS))
    bold = replace(grid, cells="".join(rows).translate(_FAULTS))  # too small for frames
    return Picture(grid, RULE_CELL, style, givens=bold)
