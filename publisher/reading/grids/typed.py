"""Typed rows into squares: between bars, between spaces, or with nothing between."""

import re
from collections.abc import Sequence
from math import gcd

from publisher.messages import Message, Option
from publisher.reading.grids import table
from publisher.reading.grids.marks import BLANKS, mark_of
from publisher.reading.messages import Remark
from publisher.reading.pieces import Locate, Piece, RawGrid, ReadOptions

NEARLY_FULL = 0.85

_MARKDOWN_RULE = re.compile(r"\s*:?-+:?\s*")
_ROW = re.compile(r"^\s*row\s+(?=\d)", re.I)
_PUNCTUATION = str.maketrans("\t,;\"'", "     ")
_NO_EDGES = Message(
    "Spaces stand for the empty squares, so the grid's edges cannot be seen. "
    "Write a dot for each empty square, or give the grid's size with ",
    Option("size"),
    ".",
)


def read(lines: Sequence[str], locate: Locate, options: ReadOptions) -> list[Piece]:
    """The grid that these lines draw, or several that stand side by side."""
    framed = False
    if 2 * sum("|" in line for line in lines) > len(lines):
        cells = _between_bars(lines)
        inner = table.without_row_numbers(cells)
        filled = [cell for row in inner for cell in row if cell.strip()]
        single = sum(mark_of(cell) is not None for cell in filled)
        if 2 * single >= len(filled) and max(map(len, inner)) > 1:
            return _boxed(cells, locate, options)
        lines, framed = ["".join(row) for row in inner], True
    lines = [_ROW.sub("", line).translate(_PUNCTUATION) for line in lines]
    if spaces_are_squares(lines):
        return [_by_position(lines, locate, options, framed)]
    return [*_by_tokens(lines, locate)]


def _between_bars(lines: Sequence[str]) -> list[list[str]]:
    cells = [line.split("|") for line in lines]
    closed = sum(not row[-1].strip() for row in cells)
    at_margin = not any(row[0] for row in cells)
    is_framed = all(not row[0].strip() for row in cells) and closed >= len(cells) - at_margin
    opens = is_framed or at_margin
    closes = is_framed or not any(row[-1] for row in cells)
    if not is_framed and all(len(row) == len(cells) for row in cells):
        return cells  # what looks like half a frame is an empty outer column
    return [row[opens : -1 if closes and not row[-1].strip() else None] for row in cells]


def _boxed(cells: list[list[str]], locate: Locate, options: ReadOptions) -> list[Piece]:
    kept = list(range(len(cells)))
    dashed = [r for r in kept if all(map(_MARKDOWN_RULE.fullmatch, cells[r]))]
    if dashed and not any("-" in "".join(cells[r]) for r in kept if r not in dashed):
        kept = [r for r in kept if r not in dashed]
    rows = [[re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()) for cell in cells[r]] for r in kept]

    def place(row: int) -> str:
        return locate(kept[row])

    return table.read(rows, locate(0), place, options) or [table.as_grid(rows, locate(0), place)]


def spaces_are_squares(lines: Sequence[str]) -> bool:
    """Whether spaces stand for the empty squares, and not merely between the others."""
    text = "".join(lines)
    if len(lines) < 2 or not BLANKS.isdisjoint(text) or re.search("(?i)null|none|nan", text):
        return False
    tokens = table.without_row_numbers([line.split() for line in lines])
    counts = [len("".join(row)) for row in tokens]
    if len({re.sub(r"\S", "#", line.strip()) for line in lines}) == 1 and min(counts) > 1:
        return False
    if tokens[0] != lines[0].split():
        return sum(counts) < NEARLY_FULL * max(counts) * len(counts)
    if len(set(map(len, lines))) == 1 and len(set(counts)) > 1:
        return True
    pitch, _ = _pitch(lines)
    widest = max(len(line.strip()) for line in lines) // pitch + (pitch > 1)
    return sum(counts) < NEARLY_FULL * widest * len(lines)


def _pitch(lines: Sequence[str]) -> tuple[int, int]:
    """How many characters a square takes, and where the first may stand."""
    offsets = {found.start() for line in lines for found in re.finditer(r"\S", line)} or {0}
    common, longest = gcd(*(offset - min(offsets) for offset in offsets)), max(map(len, lines))
    fitting = [pitch for pitch in (1, 2, 3, 4) if common % pitch == 0]
    square = [p for p in fitting if len(range(min(offsets) % p, longest, p)) == len(lines)]
    pitch = square[0] if square else fitting[-1] if len(offsets) > 2 else 1
    return pitch, min(offsets) % pitch


def _by_position(
    lines: Sequence[str], locate: Locate, options: ReadOptions, framed: bool
) -> RawGrid:
    pitch, start = _pitch(lines)
    rows = [line[start::pitch] for line in lines]
    if framed:
        return RawGrid(locate(0), rows, locate)
    width, height = max(map(len, rows)), len(rows)
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    fault = None
    if options.size and options.size[1] == height and options.size[0] >= width:
        rows = [row.ljust(options.size[0]) for row in rows]
    elif width - indent == height or width == height:
        rows = [row.ljust(width)[width - height :] for row in rows]
    elif indent or len(set(map(len, rows))) > 1 or min(width, height) < 4:
        fault = Remark(_NO_EDGES, "unclear-edges")
    return RawGrid(locate(0), rows, locate, fault)


def _by_tokens(lines: Sequence[str], locate: Locate) -> list[RawGrid]:
    tokens = table.without_row_numbers([line.split() for line in lines])
    spaced = 2 * sum(mark_of(t) is not None for row in tokens for t in row) > sum(map(len, tokens))
    squares = [[(spaced and mark_of(token)) or token for token in row] for row in tokens]
    rows = list(map("".join, squares))
    groups = list(map(_between_wide_gaps, lines, squares)) if spaced else tokens
    beside = len(set(map(len, groups))) == 1 and min(map(len, groups[0]), default=0) >= 4
    if beside and len(rows[0]) != len(rows):
        return [RawGrid(locate(0), list(part), locate) for part in zip(*groups, strict=True)]
    return [RawGrid(locate(0), rows, locate)]


def _between_wide_gaps(line: str, row: list[str]) -> list[str]:
    """The squares of a row in groups, counted from the right because a number may lead it."""
    groups: list[str] = []
    for part in reversed(re.split(r"\s{2,}", line.strip())):
        start = max(len(row) - len(part.split()), 0)
        row, groups = row[:start], ["".join(row[start:]), *groups]
    return list(filter(None, groups))
