"""What `check` has to say, kept as data until the reader and the language are known."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from publisher.language.catalogue import Words, capitalised
from publisher.logic.blemishes import Blemish
from publisher.logic.grid import DIFFERENT, Grid, Sign, Square
from publisher.logic.rules import Breach, Rules
from publisher.messages import Advice, Message, Option
from publisher.reading.messages import Remark

MOST_NAMED = 8  # squares in one sentence; the grid shows the rest
_PLACE = re.compile(r"(line|row|page|table|paragraph|item|picture|grid) (\d+)")


class KeyedText(NamedTuple):
    """A key under [check] in the catalogue, and its values."""

    key: str
    values: Mapping[str, "ReportText | int"]


class TextList(NamedTuple):
    """Such as "a, b and c". With no `joint`, it is "a, b, c"."""

    items: Sequence["ReportText"]
    joint: str = "and"
    most: int = MOST_NAMED


class ForEditor(NamedTuple):
    """English for whoever runs the command, which may name options. The author gets `instead`."""

    text: str
    instead: "ReportText" = ""


ReportText = str | KeyedText | TextList | ForEditor


class Voice(NamedTuple):
    """Speaks to the editor in the terminal, or to the author in the report."""

    words: Words
    to_author: bool = False

    def say(self, text: ReportText | int) -> str:
        if isinstance(text, KeyedText):
            values: dict[str, object] = {key: self.say(each) for key, each in text.values.items()}
            if isinstance(count := text.values.get("count"), int):
                values |= {"count": count, "number": self.words.number(count)}
            return self.words(f"check.{text.key}", **values)
        if isinstance(text, TextList):
            return self._list(*text)
        if isinstance(text, ForEditor):
            return self.say(text.instead) if self.to_author else text.text
        return str(text)

    def sentences(self, texts: Iterable[ReportText]) -> Message:
        """Only our own words get a capital: other text may start with a file's name."""
        said = (
            capitalised(self.say(t)) if isinstance(t, KeyedText) else self.say(t) for t in texts
        )
        return Message(*[part for text in said if text for part in (" ", text)][1:])

    def _list(self, items: Sequence[ReportText], joint: str, most: int) -> str:
        """With semicolons, if the items have commas of their own."""
        said = [self.say(item) for item in items[:most]]
        if len(items) > most:
            said.append(self.say(phrase("more", count=len(items) - most)))
        if not joint:
            return ", ".join(filter(None, said))
        if len(said) < 2 or "," not in said[0]:
            return self.words.series(said, joint)
        last = f"{self.words(f'joints.{joint}')} {said[-1]}"
        return self.words("check.semicolon").join([*said[:-1], last])


@cache
def editor() -> Voice:
    return Voice(Words())


def counted(number: int, noun: str) -> str:
    """For messages in English: "1 puzzle", "1,000 puzzles"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def run_check(purpose: str, path: object, option: Option | None = None) -> Advice:
    """Such as " To see why, run: bitpress check a.txt". The studio leaves it out."""
    return Advice(f" {purpose}, run: bitpress check {path}", Message(" ", option) if option else "")


def phrase(key: str, /, **values: ReportText | int) -> KeyedText:
    return KeyedText(key, values)


def square(at: Square) -> KeyedText:
    return phrase("square", row=at[0], column=at[1])


def squares(some: Iterable[Square], most: int = MOST_NAMED) -> TextList:
    return TextList([square(at) for at in some], most=most)


def between(sign: Sign) -> KeyedText:
    """Such as "in row 1 between columns 2 and 3"."""
    line, first = sign[:2] if sign.direction == "row" else (sign.column, sign.row)
    return phrase(f"between.{sign.direction}", line=line, first=first, last=first + 1)


def mark_of(sign: Sign) -> str:
    return "×" if sign.mark == DIFFERENT else "="


def mark_between(grid: Grid, place: Sign) -> str | None:
    """The mark that the grid has between the squares of `place`."""
    return next((mark_of(sign) for sign in grid.signs if sign.squares == place.squares), None)


def a_sign(sign: Sign) -> KeyedText:
    return phrase("a_sign", mark=mark_of(sign), between=between(sign))


def advice(blemish: Blemish) -> KeyedText:
    values: dict[str, ReportText | int] = {"count": blemish.count, "total": blemish.total}
    if blemish.kind == "lopsided":
        values["these"] = phrase(f"many.{blemish.symbol}")
    elif blemish.kind == "bare-block":
        values["corner"] = square(min(blemish.squares))
    elif blemish.kind == "one-sign":
        values["mark"] = "×" if blemish.symbol == DIFFERENT else "="
    return phrase(f"blemish.{blemish.kind}", **values)


def level(name: str) -> KeyedText:
    return phrase(f"level.{name}")


def place(text: str, landmark: str | None = None, name: str | None = None) -> ForEditor:
    """The editor gets "table 7". The author, who cannot count tables, gets "after “Owl”"."""
    parts: list[ReportText] = []
    for part in text.split(", "):
        found = _PLACE.fullmatch(part)
        if not (found and landmark and found[1] in ("table", "paragraph", "picture")):
            parts.append(phrase(f"place.{found[1]}", index=found[2]) if found else part)
    if landmark and landmark != name:
        parts.append(phrase("place.after", words=landmark))
    return ForEditor(text, TextList(parts, ""))


def from_reader(message: str, otherwise: ReportText = "") -> ForEditor:
    """A fault or note from reading. The author gets the catalogue's text, or else `otherwise`."""
    if isinstance(message, Remark) and editor().words.has(f"check.reading.{message.key}"):
        otherwise = phrase(f"reading.{message.key}", **message.values)
    return ForEditor(message, otherwise)


def broken(breach: Breach, rules: Rules, length: int) -> KeyedText:
    """Such as "row 3 has three 0s together, in columns 1 to 3". `length` is that of the line."""
    along = [column if breach.line.direction == "row" else row for row, column in breach.squares]
    return phrase(
        f"{breach.broken}.{breach.line.direction}",
        line=breach.line.number,
        twin=breach.twin or "",
        these=phrase(f"many.{breach.symbol or 0}"),
        held=len(along),
        most=rules.quota(length).of(breach.symbol or ""),
        first=along[0],
        last=along[-1],
    )
