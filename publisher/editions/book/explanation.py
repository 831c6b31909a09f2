"""A step in words. Where the symbols are pictures, a line that it quotes is a picture too."""

import re
from typing import NamedTuple

from publisher.document.picture import Picture
from publisher.editions.book.design import Design
from publisher.editions.teaching import as_printed
from publisher.language.sentences import explain
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.steps import Deduction

_QUOTE = re.compile(r"\0(\d+)\0([^\w\s]*)")


class QuotedLine(NamedTuple):
    """`stop` is the punctuation after it, which must stay on its line."""

    picture: Picture
    stop: str


def explanation(
    step: Deduction, grid: Grid, rules: Rules, symbols: str, design: Design
) -> list[str | QuotedLine]:
    words, style = design.style.words.with_symbols(symbols), design.grid_style(symbols)
    cell = (1.6 if grid.signs else 1.4) * design.size
    too_wide = cell * max(grid.width, grid.height) > design.width - 4 * design.size
    if symbols in ("digits", "xo") or too_wide:
        return [as_printed(explain(step, grid, rules, words))]
    lines: list[Grid] = []

    def quote(line: Grid) -> str:
        lines.append(line)
        return f"\0{len(lines) - 1}\0"

    first, *rest = _QUOTE.split(as_printed(explain(step, grid, rules, words, quote)))
    parts: list[str | QuotedLine] = [first]
    for index, stop, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += QuotedLine(Picture(lines[int(index)], cell, style), stop), text
    return parts
