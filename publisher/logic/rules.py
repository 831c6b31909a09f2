"""The three rules: what breaks them, and which shapes cannot keep them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, SYMBOLS, Grid, Line, Square, Symbol
from publisher.logic.lines import Quota, positions, tally

Odd = Literal["extra-one", "either"]
Broken = Literal["three", "too-many", "twins"]

ODD_CONVENTIONS: tuple[Odd, ...] = ("extra-one", "either")
BROKEN: tuple[Broken, ...] = ("three", "too-many", "twins")


@dataclass(frozen=True, slots=True)
class Rules:
    """`rule3`: no two rows and no two columns are equal. `odd`: how an odd line balances."""

    rule3: bool = True
    odd: Odd = "extra-one"

    def __post_init__(self) -> None:
        if self.odd not in ODD_CONVENTIONS:
            raise BitpressError(f"odd is {self.odd!r}; use 'extra-one' or 'either'.")

    def quota(self, length: int) -> Quota:
        most = (length + 1) // 2
        return Quota(most if self.odd == "either" else length // 2, most)

    def for_shape(self, width: int, height: int) -> "Rules":
        """The same rules, spelt one way: the odd convention means nothing to an even grid."""
        return self if width % 2 or height % 2 else Rules(self.rule3)


class Breach(NamedTuple):
    """A broken rule, visible in `squares`. `twin` is the number of the equal line."""

    broken: Broken
    line: Line
    squares: tuple[Square, ...]
    symbol: Symbol | None = None
    twin: int | None = None


def breaches_in(grid: Grid, rules: Rules, line: Line) -> Iterator[Breach]:
    text = grid.text(line)
    for symbol in SYMBOLS:
        if (start := text.find(symbol * 3)) >= 0:
            yield Breach("three", line, tuple(map(line.square, range(start, start + 3))), symbol)
    for symbol in SYMBOLS:
        if text.count(symbol) > rules.quota(len(text)).of(symbol):
            yield Breach("too-many", line, tuple(map(line.square, positions(text, symbol))), symbol)
    if rules.rule3 and EMPTY not in text:
        for other in grid.parallels(line):
            if grid.text(other) == text:
                both = (each.square(p) for each in (line, other) for p in range(len(text)))
                yield Breach("twins", line, tuple(both), twin=other.number)


def breaches(grid: Grid, rules: Rules) -> Iterator[Breach]:
    """Every rule that the filled squares break. Two equal lines are reported once."""
    for line in grid.lines:
        for breach in breaches_in(grid, rules, line):
            if breach.twin is None or breach.twin > line.number:
                yield breach


def is_solution(full: Grid, grid: Grid, rules: Rules) -> bool:
    """The last word on any answer. It shares no code with the steps or the search."""

    def legal(lines: list[str]) -> bool:
        length = len(lines[0])
        ones = {(length + 1) // 2, length // 2 if rules.odd == "either" else (length + 1) // 2}
        return all(
            "000" not in line and "111" not in line and line.count("1") in ones for line in lines
        ) and not (rules.rule3 and len(set(lines)) < len(lines))

    return full.is_full and grid.agrees_with(full) and legal(full.rows) and legal(full.columns)


def legal_lines(length: int, rules: Rules) -> int:
    return tally(EMPTY * length, rules.quota(length)).ways


def why_impossible(width: int, height: int, rules: Rules) -> str | None:
    """Why no full grid has this shape, where counting shows it. A SAT solver would not finish."""
    if rules.odd == "extra-one" and (width % 2 or height % 2) and width != height:
        return (
            f"No {width}x{height} grid exists when each odd line holds an extra 1: its rows and "
            "its columns would total different numbers of 1s. Make it square, or use --odd either."
        )
    for name, count, length in (("rows", height, width), ("columns", width, height)):
        # From 10 squares up there are more legal lines than any grid has room for.
        if rules.rule3 and length < 10 and count > (legal := legal_lines(length, rules)):
            return (
                f"No {width}x{height} grid exists under rule 3: it needs {count} different {name} "
                f"and only {legal} exist. Choose a squarer size, or use --no-rule3."
            )
    return None
