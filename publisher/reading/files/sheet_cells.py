"""What the readers of spreadsheets share: number formats, merged cells and the limit."""

import operator
import re
from collections.abc import Iterable, Mapping
from itertools import product

from publisher.errors import BitpressError
from publisher.reading.files.visible import BLACK, WHITE
from publisher.reading.seen import Cell, CellText, Look, Sheet, Span, look_of

Borders = Mapping[Cell, frozenset[str]]

MAX_CELLS = 5_000_000
SIDES = ("left", "top", "right", "bottom")
MERGED = CellText("", Look(is_merged=True))

_SECTION = re.compile(r'((?:"[^"]*"|\\.|[^;])*);')
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|.', re.I)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=)(-?\d+(?:\.\d+)?)\]")
_COMPARE = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, ">": operator.gt}
_COMPARE |= {"<=": operator.le, ">=": operator.ge}
_COLOURS = {"[white]": WHITE, "[color2]": WHITE, "[black]": BLACK, "[color1]": BLACK}


def refuse_too_many_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BitpressError(
            f"A sheet spans more than the limit of {MAX_CELLS:,} cells. "
            "Copy the part that matters to a new file."
        )


def formatted(value: object, code: str, look: Look, shows_zeros: bool = True) -> Span:
    """A value as far as its number format hides it or puts a sign in its place."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    is_zero = type(value) is int and value == 0
    if is_zero and not shows_zeros and code.count(";") < 2:
        return Span(text, look._replace(left_out="invisible-text"))
    if code == "General" or not text or (section := _section(value, code)) is None:
        return Span(text, look)
    tokens = _TOKEN.findall(section)
    for token in tokens:
        look = look._replace(colour=_COLOURS.get(token.lower(), look.colour))
    digits = r"[0@dmyhs]|general" if is_zero else r"[0@dmyhs#?]|general"  # a # shows no zero
    if any(re.fullmatch(digits, token, re.I) for token in tokens):
        return Span(text, look)
    signs = "".join(token.strip('"\\') for token in tokens if token[0] not in "[_*#?,")
    return (
        Span(signs, look) if signs.strip() else Span(text, look._replace(left_out="invisible-text"))
    )


def _section(value: object, code: str) -> str | None:
    """A format has up to four: for positive numbers, negative ones, zero, and text."""
    sections: list[str] = _SECTION.findall(code[:255] + ";")
    if isinstance(value, str | bool):
        return sections[-1] if len(sections) > 3 or "@" in sections[-1] else None
    if not isinstance(value, int | float):
        return sections[0]
    usual = [value > 0 or (value == 0 and len(sections) < 3), value < 0, True]
    for n, section in enumerate(sections[:3]):
        if condition := _CONDITION.search(section):
            if _COMPARE[condition[1]](value, float(condition[2])):
                return section
        elif usual[n] or n == len(sections) - 1:
            return section
    return None


def sheet_of(
    name: str, cells: Mapping[Cell, str], borders: Borders, merged: Iterable[tuple[range, range]]
) -> Sheet:
    """`merged` gives rows and columns. Such a square shows its edges, as a ruled one does."""
    cells, ruled, spanned = dict(cells), dict(borders), 0
    for down, across in merged:
        refuse_too_many_cells(spanned := spanned + len(down) * len(across))
        first, *others = product(down, across)
        cells.update(dict.fromkeys(others, MERGED))
        if len(cells.get(first, "")) <= 1 and others and len(others) < 25:
            ruled.update(dict.fromkeys([first, *others], frozenset(SIDES)))
    kept = {cell: text for cell, text in cells.items() if text or look_of(text) != Look()}
    height, width = (max((cell[axis] + 1 for cell in kept), default=0) for axis in (0, 1))
    refuse_too_many_cells(height * width)
    rows = [[""] * width for _ in range(height)]
    for (r, c), text in kept.items():
        rows[r][c] = text
    return Sheet(name, rows, ruled)
