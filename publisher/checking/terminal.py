"""Findings as plain text. Brackets carry every mark, and colour only repeats them."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest

from publisher.checking.describe import (
    LEGEND,
    Figure,
    Mark,
    facts,
    figures,
    headline,
    in_rows,
    marks_in,
    remarks,
)
from publisher.checking.finding import WELL, Finding
from publisher.checking.mend import Mended

Paint = Callable[[str, str], str]  # a text and the name of a colour

INDENT, BETWEEN = "    ", "   "
BRACKETS: dict[Mark, str] = {
    "suspect": "[]",
    "conflict": "()",
    "add": "<>",
    "differs": "()",
    "wrong": "{}",
    "clash": "{}",
    "spare": "()",
}
_COLOURS = {"suspect": "red", "wrong": "red", "add": "green"}


def printable(text: str) -> str:
    """A manuscript's text must not steer the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def title(finding: Finding) -> str:
    return printable(f"{finding.where}: {finding.name}" if finding.name else finding.where)


def line(finding: Finding, paint: Paint) -> str:
    colour = "green" if finding.status == WELL else "red"
    return f"{title(finding)}: {paint(headline(finding), colour)} ({', '.join(facts(finding))})"


def in_full(finding: Finding, width: int, paint: Paint) -> str:
    shown = figures(finding)
    if finding.verdict == "unique" and finding.status != WELL and finding.steps is None:
        shown = shown if finding.problem("wrong-answer") or finding.stuck else shown[:1]
    lines = [line(finding, paint)]
    for remark in remarks(finding):
        lines += textwrap.wrap(
            printable(remark),
            min(width, 100),
            initial_indent="  - ",
            subsequent_indent=INDENT,
            break_on_hyphens=False,
            break_long_words=False,
        )
    room = width - len(INDENT) + len(BETWEEN)
    for row in in_rows(shown, max(room // (max(map(_width, shown)) + len(BETWEEN)), 1)):
        drawn = [_drawn(figure, paint) for figure in row]
        for parts in zip_longest([""], *(["", *each] for each in drawn)):
            padded = (part or " " * _width(f) for part, f in zip(parts[1:], row, strict=True))
            lines.append((INDENT + BETWEEN.join(padded)).rstrip())
    if marks := marks_in(shown):
        legend = (f"{' '.join(BRACKETS[mark])} {LEGEND[mark]}" for mark in marks)
        lines += ["", INDENT + BETWEEN.join(legend)]
    return "\n".join(lines)


def about_repairs(mended: list[Mended]) -> Iterator[str]:
    for each in mended:
        if each.changes:
            yield f"Mended {title(each.finding)}: {'; '.join(each.changes)}."
        if each.left:
            yield f"Left alone {title(each.finding)}: {each.left}."


def _width(figure: Figure) -> int:
    return max(3 * figure.grid.width + 3, len(figure.title) + 4)


def _drawn(figure: Figure, paint: Paint) -> list[str]:
    grid, width = figure.grid, _width(figure)
    numbers = "".join(f"{c:>2} " for c in range(1, grid.width + 1))
    lines = [f"    {figure.title}".ljust(width), paint(f"   {numbers}".ljust(width), "dim")]
    for r, row in enumerate(grid.rows, 1):
        squares = ""
        for c, held in enumerate(row, 1):
            mark = figure.marks.get((r, c))
            squares += (
                paint(held.join(BRACKETS[mark]), _COLOURS.get(mark, "yellow"))
                if mark
                else f" {held} "
            )
        lines.append(paint(f"{r:>2} ", "dim") + squares + " " * (width - 3 - 3 * grid.width))
    return lines
