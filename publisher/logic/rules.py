"""The rules: how they are written down, what breaks them, and which shapes defy them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from publisher.errors import BitpressError
from publisher.logic.grid import EMPTY, SYMBOLS, Grid, Line, Square, Symbol
from publisher.logic.lines import Quota, broken_signs, positions, tally
from publisher.messages import Message, Option

Odd = Literal["extra-one", "either"]
Broken = Literal["three", "too-many", "twins", "sign"]

ODD_CONVENTIONS: tuple[Odd, ...] = ("extra-one", "either")
BROKEN: tuple[Broken, ...] = ("three", "too-many", "twins", "sign")

SUFFIX = "(?:-norule3)?(?:-either)?"  # matches `Rules.suffix()`
_NO_RULE3 = re.compile(r"\b(?:no|without)[ -]?rule ?3|rule ?3\W{1,3}(?:off|false|no)\b", re.I)
_RULE3 = re.compile(r"\bwith rule ?3|signs-rule3|rule ?3\W{1,3}(?:on|true|yes)\b", re.I)
_ODD = re.compile(r"(?:\bodd\W{1,3}|(?<=\w)-(?=either-))(either|extra-one)", re.I)
_YES = ("true", "yes", "on", "1", "wahr", "vrai")  # Excel translates TRUE when it saves a CSV
_NO = ("false", "no", "off", "0", "falsch", "faux")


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
        """Without the convention for odd lines, if the grid has none."""
        return self if width % 2 or height % 2 else Rules(self.rule3)

    def suffix(self, separator: str = "-") -> str:
        """For ids, links and PDF tags: "" for the usual rules, or such as "-norule3-either"."""
        rule3 = "" if self.rule3 else f"{separator}norule3"
        return f"{rule3}{separator}either" if self.odd == "either" else rule3

    @classmethod
    def from_suffix(cls, suffix: str) -> "Rules":
        return cls("norule3" not in suffix, "either" if "either" in suffix else "extra-one")

    def notes(self, signs: bool = False) -> list[str]:
        """For headings: how these rules differ from the usual ones, with or without signs."""
        notes = [] if self.rule3 != signs else ["with rule 3" if signs else "no rule 3"]
        return [*notes, "odd either"] if self.odd == "either" else notes

    def record(self) -> dict[str, Any]:
        return {"rule3": self.rule3, "odd": self.odd}

    def stated(self) -> "StatedRules":
        return StatedRules(self.rule3, self.odd)


class StatedRules(NamedTuple):
    """As much of the rules as an option or a file states. None is for what it leaves open."""

    rule3: bool | None = None
    odd: Odd | None = None

    @classmethod
    def from_heading(cls, text: str) -> "StatedRules":
        rule3 = False if _NO_RULE3.search(text) else True if _RULE3.search(text) else None
        if odd := _ODD.search(text):
            return cls(rule3, "either" if odd[1].lower() == "either" else "extra-one")
        return cls(rule3)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "StatedRules":
        rule3 = str(record["rule3"]) if "rule3" in record else None
        if "odd" in record and record["odd"] not in ODD_CONVENTIONS:
            odd = str(record["odd"])
            raise BitpressError(f"Its odd is {odd[:20]!r}. Write extra-one or either.")
        if rule3 is not None and rule3.lower() not in _YES + _NO:
            raise BitpressError(f"Its rule3 is {rule3[:20]!r}. Write true or false.")
        return cls(None if rule3 is None else rule3.lower() in _YES, record.get("odd"))

    def over(self, other: "StatedRules") -> "StatedRules":
        """What this states, and for the rest what `other` states."""
        return StatedRules(other.rule3 if self.rule3 is None else self.rule3, self.odd or other.odd)

    def resolved(self, signs: bool = False) -> Rules:
        """With the usual rules for what is left open: rule 3 holds unless there are signs."""
        return Rules(not signs if self.rule3 is None else bool(self.rule3), self.odd or "extra-one")


UNSTATED = StatedRules()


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
    for p in broken_signs(text, grid.marks(line)):
        yield Breach("sign", line, (line.square(p), line.square(p + 1)))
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
        text = "/".join(lines)
        balanced = ones.issuperset([line.count("1") for line in lines])
        twins = rules.rule3 and len(set(lines)) < len(lines)
        return "000" not in text and "111" not in text and balanced and not twins

    keeps_clues = grid.agrees_with(full) and not any(s.is_broken_in(full) for s in grid.signs)
    return full.is_full and keeps_clues and legal(full.rows) and legal(full.columns)


def legal_lines(length: int, rules: Rules) -> int:
    return tally(EMPTY * length, rules.quota(length)).ways


def why_impossible(width: int, height: int, rules: Rules) -> str | None:
    """Why no full grid has this shape, where counting shows it. A SAT solver would not finish."""
    if rules.odd == "extra-one" and (width % 2 or height % 2) and width != height:
        return Message(
            f"No {width}x{height} grid exists when each odd line holds an extra 1: its rows and "
            "its columns would total different numbers of 1s. Make it square, or use ",
            Option("odd", "either"),
            ".",
        )
    for name, count, length in (("rows", height, width), ("columns", width, height)):
        # From 10 squares up there are more legal lines than any grid has room for.
        if rules.rule3 and length < 10 and count > (legal := legal_lines(length, rules)):
            return Message(
                f"No {width}x{height} grid exists under rule 3: it needs {count} different {name} "
                f"and only {legal} exist. Choose a squarer size, or use ",
                Option("rule3", False),
                ".",
            )
    return None
