"""What only a worksheet draws: the rules in pictures, circles to colour, a lesson's diagrams."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import cos, sin, tau
from typing import NamedTuple

from publisher.document.measures import MM
from publisher.document.picture import INNER_LINE, GridStyle, Mark, Picture
from publisher.document.shapes import Shape, Strokes
from publisher.editions.worksheet.lesson import Position
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.grid import Grid, Sign, SignMark, Square
from publisher.logic.rules import Rules

RULE_CELL, SIGN_CELL = 5 * MM, 7.5 * MM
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
_SIGNS: dict[str, tuple[SignMark, str, str]] = {
    "same": ("=", "11", "IO"),
    "different": ("x", "10", "II"),
}
_SYMBOLS, _FAULTS = str.maketrans("OI", "01"), str.maketrans("OI01", "01..")


class GridKind(NamedTuple):
    """What decides the room that a puzzle takes, and the rules that are printed for it."""

    width: int
    height: int
    rules: Rules
    signs: bool = False


class RuleExample:
    """A row or two beside a rule. Unlike a puzzle, it is read out in one breath."""

    def __init__(self, picture: Picture, words: Words) -> None:
        self.grid, self.width, self.height = picture.grid, picture.width, picture.height
        self._shapes = list(picture.shapes())
        joint = "".join(" = " if sign.mark == "=" else " × " for sign in self.grid.signs) or " "
        self.spoken = "; ".join(joint.join(map(words.name, row)) for row in self.grid.rows)

    def shapes(self) -> Iterator[Shape]:
        return iter(self._shapes)


@dataclass(frozen=True)
class PicturedRule:
    text: str
    right: RuleExample
    wrong: RuleExample | None


@dataclass(frozen=True)
class TickOrCross:
    """A tick or a cross, which the fonts lack."""

    right: bool
    spoken: str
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


def asked(position: Position, cell: float, style: GridStyle) -> Picture:
    """The position before its step, with a frame round each square to fill."""
    marks: dict[Square, Mark] = {fill[:2]: "target" for fill in position.step.fills}
    return Picture(position.grid, cell, style, position.givens, marks, labels=True)


def solved(position: Position, cell: float, style: GridStyle) -> Picture:
    grid = position.grid.filled(position.step.fills)
    return Picture(grid, cell, style, position.grid, asked(position, cell, style).marks)


def answered(position: Position, cell: float, style: GridStyle) -> Picture:
    """The position with its step taken, and the reason marked."""
    picture = Picture.of_step(position.grid, position.step, cell, style)
    return replace(picture, givens=position.givens or position.grid)


def wording(boards: Iterable[GridKind]) -> tuple[str, ...]:
    """The keys of the rules for one sheet. If it has odd and even grids, it gets both balances."""
    keys = [rule_keys(*board) for board in boards]
    balances = {own[1] for own in keys}
    signs = ("same", "different") if any("signs" in own for own in keys) else ()
    if "either" in balances:  # which is worded to cover even lines too
        balances = {"either"}
    return "three", *sorted(balances), *signs, keys[0][-1]


def pictured_rules(
    keys: tuple[str, ...], only_4x4: bool, words: Words, style: GridStyle, children: bool = False
) -> list[PicturedRule]:
    """A right and a wrong example for each of the rules that `wording` gives."""
    has_both = "even" in keys and "extra-one" in keys

    def example(rows: str, mark: SignMark | None = None) -> RuleExample:
        return RuleExample(_picture(rows, style, mark), words)

    def rule(key: str) -> PicturedRule:
        if key in _SIGNS:
            mark, kept, broken = _SIGNS[key]
            return PicturedRule(words(f"rules.{key}"), example(kept, mark), example(broken, mark))
        odd = key in ("extra-one", "either") or (key != "even" and "even" not in keys)
        right, wrong = _EXAMPLES[5 if odd else 4 if only_4x4 else 6][key]
        text = words(f"rules.{key}" if children else f"worksheet.rules.{key}")
        if has_both and key in ("even", "extra-one"):
            text = words(f"worksheet.rules.in_{'odd' if odd else 'even'}_grids", rule=text)
        return PicturedRule(text, example(right), example(wrong) if wrong else None)

    return list(map(rule, keys))


def _picture(example: str, style: GridStyle, mark: SignMark | None = None) -> Picture:
    """`mark` stands between the first two squares."""
    rows, signs = example.split("/"), (Sign(1, 1, 1, 2, mark),) if mark else ()
    grid = Grid(len(rows[0]), len(rows), "".join(rows).translate(_SYMBOLS), signs)
    bold = replace(grid, cells="".join(rows).translate(_FAULTS))  # too small for frames
    return Picture(grid, SIGN_CELL if mark else RULE_CELL, style, givens=bold)
