"""A step in words. Where the symbols are pictures, a line that it quotes is a picture too."""

import re
from collections.abc import Callable
from typing import NamedTuple

from publisher.document.picture import GridStyle, Picture
from publisher.editions.teaching import as_printed
from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.steps import Deduction

_QUOTE = re.compile(r"\0(\d+)\0([^\w\s]*)")


class QuotedLine(NamedTuple):
    """`stop` is the punctuation after it, which must stay on its line."""

    picture: Picture
    stop: str


Told = list[str | QuotedLine]  # for the macro `told` in quoting.html


def told(
    step: Deduction,
    grid: Grid,
    rules: Rules,
    words: Words,
    style: GridStyle,
    cell: float | None,
    broken: Callable[[str], str] = str,
) -> Told:
    """Without a `cell` for pictures, all in words. `broken` may add line breaks to the text."""
    if style.symbols in ("digits", "xo") or cell is None:
        return [broken(as_printed(explain(step, grid, rules, words)))]
    lines: list[Grid] = []

    def quote(line: Grid) -> str:
        lines.append(line)
        return f"\0{len(lines) - 1}\0"

    first, *rest = _QUOTE.split(broken(as_printed(explain(step, grid, rules, words, quote))))
    parts: Told = [first]
    for index, stop, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += QuotedLine(Picture(lines[int(index)], cell, style), stop), text
    return parts
