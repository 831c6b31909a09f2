"""Findings as plain text. Brackets carry every mark, and colour only repeats them."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest

from publisher.checking.describe import (
    Figure,
    Highlight,
    figures,
    headline,
    in_rows,
    marks_in,
    remarks,
)
from publisher.checking.finding import WELL, Diagnosis
from publisher.checking.phrases import counted, editor, squares
from publisher.checking.summary import Summary, kind_of
from publisher.logic.grid import EMPTY, Grid, Square
from publisher.logic.levels import LOGIC_ALONE
from publisher.messages import Message

Paint = Callable[[str, str], str]  # a text and the name of a colour

INDENT, BETWEEN = "    ", "   "
_BRACKETS: dict[Highlight, str] = {
    "doubt": "??",
    "suspect": "[]",
    "add": "<>",
    "wrong": "{}",
    "clash": "{}",
}
_COLOURS = {"suspect": "red", "wrong": "red", "add": "green"}
_NEEDS = {"expert": "needs what-if", "search": "needs trial and error"}


def printable(text: str) -> str:
    """Without control characters, by which a manuscript could give commands to the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def title(finding: Diagnosis) -> str:
    named = f"{finding.where}: {finding.name}" if finding.name else finding.where
    return printable(f"{named} by {finding.author}" if finding.author else named)


def listing(
    findings: Iterable[Diagnosis], details: bool, width: int, paint: Paint
) -> Iterator[str]:
    """A line for each sound puzzle. Any that needs a look, or the only one, is shown in full."""
    findings = iter(findings)
    first_two, gap = list(islice(findings, 2)), ""
    for finding in chain(first_two, findings):
        if finding.grid is None:
            continue
        needs_look = finding.status or finding.note or finding.stuck or finding.picture
        if details or len(first_two) == 1 or needs_look:
            yield f"{gap}{_in_full(finding, width, paint)}\n\n"
            gap = ""
        else:
            yield f"{_line(finding, paint)}\n"
            gap = "\n"
    yield gap


def not_judged(summary: Summary) -> Iterator[str]:
    """A file's teaching diagrams share a line, since a book has dozens."""
    diagrams = Counter(file for file, each in summary.unjudged if each.kind.name == "DIAGRAM")
    for file, each in summary.unjudged:
        where = ": ".join(filter(None, [", ".join(filter(None, [file, each.place])), each.heading]))
        if each.kind.name == "DIAGRAM" and diagrams[file] != 1:
            if not (count := diagrams.pop(file, 0)):
                continue
            where += f", and {count - 1} more"
        why = Message(". ", printable(each.reason)) if each.reason else ""
        yield Message(printable(where), f": not judged ({kind_of(each, editor())})", why)


def _facts(finding: Diagnosis) -> str:
    if (grid := finding.grid) is None:
        return ""
    givens = len(grid.cells) - grid.cells.count(EMPTY)
    signs = [counted(len(grid.signs), "sign")] if grid.signs else []
    told = [grid.size, counted(givens, "given"), *signs, *finding.rules.notes(bool(signs))]
    if (level := finding.level) and not grid.is_full:
        how = "logic alone" if level in LOGIC_ALONE else _NEEDS[level]
        told += ["unique", level, f"score {finding.score}", how]
    return ", ".join(told)


def _details(finding: Diagnosis) -> list[str]:
    if finding.steps is None:
        return []
    taken = ", ".join(f"{number} {kind}" for kind, number in finding.steps.items() if number)
    told = f"Steps: {taken or 'none'}."
    if finding.spare:
        return [f"{told} Spare givens, each on its own: {editor().say(squares(finding.spare))}."]
    return [told if finding.spare is None else f"{told} No given is spare."]


def _line(finding: Diagnosis, paint: Paint) -> str:
    verdict = paint(headline(finding, editor()), "green" if finding.status == WELL else "red")
    return f"{title(finding)}: {verdict} ({_facts(finding)})"


def _in_full(finding: Diagnosis, width: int, paint: Paint) -> str:
    shown = figures(finding)
    if finding.verdict == "unique" and finding.status != WELL and finding.steps is None:
        shown = shown if finding.problem("wrong-answer", "doubtful") or finding.stuck else shown[:1]
    lines = [_line(finding, paint)]
    wrapper = textwrap.TextWrapper(
        min(width, 100), "  - ", INDENT, break_long_words=False, break_on_hyphens=False
    )
    for remark in remarks(finding, editor()) + _details(finding):
        lines += wrapper.wrap(printable(remark))
    room = width - len(INDENT) + len(BETWEEN)
    for row in in_rows(shown, max(room // (max(map(_width, shown)) + len(BETWEEN)), 1)):
        lines.append("")
        for parts in zip_longest(*(_drawn(figure, paint) for figure in row)):
            padded = (part or " " * _width(figure) for part, figure in zip(parts, row, strict=True))
            lines.append((INDENT + BETWEEN.join(padded)).rstrip())
    if marks := marks_in(*shown):
        legend = (f"{_marked(' ', mark)} {editor().words(f'check.mark.{mark}')}" for mark in marks)
        lines += ["", INDENT + BETWEEN.join(legend)]
    return "\n".join(lines)


def _marked(symbol: str, mark: Highlight) -> str:
    return symbol.join(_BRACKETS.get(mark, "()"))


def _caption(figure: Figure) -> str:
    return INDENT + editor().words(f"check.figure.{figure.kind}")


def _width(figure: Figure) -> int:
    return max(3 + _pitch(figure.grid) * figure.grid.width, len(_caption(figure)))


def _pitch(grid: Grid) -> int:
    """Three letters for a square and its brackets, and three more for a sign."""
    return 6 if grid.signs else 3


def _drawn(figure: Figure, paint: Paint) -> Iterator[str]:
    width = _width(figure)
    yield _caption(figure).ljust(width)
    for line in numbered(figure, paint):
        yield line + " " * (width - 3 - _pitch(figure.grid) * figure.grid.width)


def numbered(figure: Figure, paint: Paint = lambda text, _: text) -> Iterator[str]:
    """The grid's lines, all of one length, with the numbers of its rows and columns."""
    grid, columns = figure.grid, range(1, figure.grid.width + 1)
    signs = {sign.squares: sign for sign in grid.signs}

    def shown(text: str, mark: Highlight | None) -> str:
        return paint(_marked(text, mark), _COLOURS.get(mark, "yellow")) if mark else f" {text} "

    def between(one: Square, other: Square) -> str:
        sign = signs.get((one, other))
        return shown(sign.mark, figure.sign_marks.get(sign)) if sign else " " * (_pitch(grid) - 3)

    yield paint("   " + "".join(f"{c:>2}".ljust(_pitch(grid)) for c in columns), "dim")
    for r in range(1, grid.height + 1):
        yield paint(f"{r:>2} ", "dim") + "".join(
            shown(grid[r, c], figure.marks.get((r, c))) + between((r, c), (r, c + 1))
            for c in columns
        )
        if signs and r < grid.height:
            yield "   " + "".join(between((r, c), (r + 1, c)) + "   " for c in columns)
