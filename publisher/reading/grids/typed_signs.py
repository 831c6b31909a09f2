"""Typed grids with signs between their squares. They are taken out before any other line is read.

0 .=. .        +---+---+---+
=              | 0 = . | . |
. . . 1        +-x-+---+---+
               | . |   | 1 |
. .=. .        +---+---+---+
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import signs, table
from publisher.reading.grids.line_kinds import LineKind, is_number, obvious_kind, without_markup
from publisher.reading.grids.marks import BLANKS, is_sound, known_marks
from publisher.reading.pieces import Locate, RawGrid, ReadOptions
from publisher.reading.seen import Cell

LONGEST_ROW = 300  # characters

_PLAIN_OR_SPACED = re.compile(r"[01.]{4,}|(?:[01.] ){3,}[01.] ?")
_MARK = re.compile(r"\S")
_IN_A_GAP = re.compile(r" \S\S\S ")
_LABEL = re.compile(r"(?i)\s*(?:row )?\w{1,2}[.:)]?(?=\s)")
_JOINTS = "+┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛"
_FRAME = " |-─━"
_BOX_RULE = re.compile(rf"\s*(?:[{_JOINTS}][^{_JOINTS}]{{1,7}}){{2,}}[{_JOINTS}]\s*")


class Block(NamedTuple):
    """A grid, the lines that it takes, and those among them that are its rows."""

    grid: RawGrid
    lines: range
    rows: Sequence[int]


def blocks(text: Sequence[str], locate: Locate, options: ReadOptions) -> Iterator[Block]:
    classed = [_classed(line, options) for line in text]
    pattern, lines = "".join(letter for letter, _ in classed), [line for _, line in classed]
    for found in re.finditer(r"\+(?:[^+ ]\+){2,}", pattern):
        yield from _boxed(lines, range(*found.span()), locate)
    for found in re.finditer(r"(?<!\+)s?r(?:[s ]?r)+s?", pattern):
        span = range(*found.span())
        if not known_marks(options) - set("xX×") >= set("".join(lines[span.start : span.stop])):
            rows = [n for n in span if pattern[n] == "r"]
            yield from _Run({n: lines[n] for n in span}, rows, locate, options).blocks()


def _classed(line: str, options: ReadOptions) -> tuple[str, str]:
    """A line's letter, as `_letter` gives it, and the line without its markup."""
    if _PLAIN_OR_SPACED.fullmatch(line):
        return "r", line
    if len(line) > LONGEST_ROW or obvious_kind(line) is LineKind.WORDS:
        return "w", line
    return _letter(line := without_markup(line), options), line


def _letter(line: str, options: ReadOptions) -> str:
    """r for a row, s for a line of signs or other lone marks, + for a box's rule, w for words."""
    if not (marks := "".join(tokens := line.split())):
        return " "
    if _BOX_RULE.fullmatch(line):
        return "+"
    if not set(marks).isdisjoint("|,;#") or "\t" in line.strip() or is_number(line):
        return "w"
    squares = [mark for mark in marks if mark not in signs.MEANING]
    known = sum(mark in known_marks(options) for mark in squares)
    is_few = known < 2 or (len(marks) < 4 and set(squares) <= set("-_"))
    if len(tokens) == len(marks) and is_few and not any(map(str.isdigit, squares)):
        return "s"
    return "r" if known >= max(2, 0.7 * len(squares)) and len(marks) + len(tokens) > 4 else "w"


def _boxed(lines: list[str], span: range, locate: Locate) -> Iterator[Block]:
    """The joints of the first rule show where the squares are, and the lines between them."""
    joints = [at for at, mark in enumerate(lines[span[0]]) if mark in _JOINTS]
    rows = span[1::2]
    between = {}
    for r, n in enumerate(span, -1):
        for c, (left, right) in enumerate(pairwise(joints)):
            if r % 2:  # a rule
                at, mark = (r, 2 * c), lines[n][left + 1 : right]
            else:
                at, mark = (r, 2 * c + 1), lines[n][right : right + 1]
            if len(mark.strip(_FRAME)) == 1 < len(mark) + (r % 2 == 0):
                between[at] = mark.strip(_FRAME)
    is_even = all(len(lines[n].rstrip()) == joints[-1] + 1 for n in span)
    if between and is_even:
        cells = [
            [lines[n][left + 1 : right].strip() for left, right in pairwise(joints)] for n in rows
        ]
        grid = table.of_squares(cells, locate(rows[0]), lambda r: locate(rows[r]))
        yield Block(signs.added_to(grid, between), span, rows)


class _Run:
    """Rows with at most one line between any two. They may be several grids, or have no signs."""

    def __init__(
        self, lines: dict[int, str], rows: list[int], locate: Locate, options: ReadOptions
    ) -> None:
        self.lines, self.locate, self.options = lines, locate, options
        self.rows = self._without_underlines(rows)
        self._blank_row_numbers()
        in_rows = set("".join(lines[n] for n in self.rows))
        self.signs = _sign_marks(in_rows, set("".join(lines.values())))
        is_spaced = any([*map(len, lines[n].split())].count(1) > 1 for n in self.rows)
        self.squares = {n: self._squares_in(lines[n], is_spaced) for n in self.rows}

    def _squares_in(self, line: str, is_spaced: bool) -> list[int]:
        """Where they stand. Among spaced squares, a mark that touches two is none: `0 .-. 1`."""
        return [
            m.start()
            for m in _MARK.finditer(line)
            if m[0] not in self.signs
            and not (is_spaced and m.start() and _IN_A_GAP.match(f" {line} ", m.start() - 1))
        ]

    def _without_underlines(self, rows: list[int]) -> list[int]:
        used = set("".join(self.lines[n] for n in rows[1:-1]))
        return [
            n
            for n in rows
            if set(self.lines[n].strip()) not in ({"-"}, {"_"}, {"*"})
            or self.lines[n].strip()[0] in used
        ]

    def _blank_row_numbers(self) -> None:
        labels = [found[0] if (found := _LABEL.match(self.lines[n])) else "" for n in self.rows]
        if table.counts_up(labels):
            for n, label in zip(self.rows, labels, strict=True):
                self.lines[n] = " " * len(label) + self.lines[n][len(label) :]

    def blocks(self) -> Iterator[Block]:
        rows = self.rows
        while len(rows) > 1:
            near = rows[: 2 * MAX_SIDE + 1]
            end = next((k for k in range(3, len(near)) if self._ends_at(k, near)), len(rows))
            own, rows = rows[:end], rows[end:]
            if len(own) <= 2 * MAX_SIDE and self._has_signs(own):
                yield Block(self._grid(own), self._span(own), own)

    def _text(self, n: int) -> str:
        return "".join(self.lines[n][at] for at in self.squares[n])

    def _is_ornament(self, n: int) -> bool:
        """An empty line, or one such as `* * *` or `= = = = = = = =` between two grids."""
        marks = self.lines.get(n, "").split()
        is_all_across = len(marks) >= len(self.squares[self.rows[0]]) and len(set(marks)) == 1
        return is_all_across or signs.MEANING.keys().isdisjoint(marks)

    def _span(self, rows: list[int]) -> range:
        """The lines of these rows, with any signs above the first or under the last."""
        above, under = (
            n not in self.squares and not self._is_ornament(n) for n in (rows[0] - 1, rows[-1] + 1)
        )
        return range(rows[0] - above, rows[-1] + 1 + under)

    def _ends_at(self, k: int, rows: list[int]) -> bool:
        """An empty line is usually a line without signs. It ends a grid if another begins."""
        last, first = rows[k - 1], rows[k]
        if first != last + 2 or not self._is_ornament(last + 1):
            return False
        width = len(self.squares[rows[0]])
        is_spaced_alike = (" " in self.lines[last].strip()) == (" " in self.lines[first].strip())
        if abs(len(self.squares[first]) - width) > 1 or not is_spaced_alike:
            return len(rows) - k > 1 and len(self._text(first)) == len(self._text(rows[k + 1]))
        is_full = [BLANKS.isdisjoint(self._text(n)) for n in rows[: 2 * k]]
        if len(is_full) == 2 * k and all(is_full[k:]) and 2 * sum(is_full[:k]) < k:
            return True  # its answer follows
        if k != width or len(rows) < 2 * k:
            return False
        return self._is_sound(rows[:k]) or not self._is_sound(rows)

    def _is_sound(self, rows: list[int]) -> bool:
        grid = self._grid(rows)
        return not grid.fault and is_sound(grid.rows, self.options, grid.signs)

    def _has_signs(self, rows: list[int]) -> bool:
        """A lone x that pushes a row out of line is a typing error in a square, and no sign."""
        within = [mark for n in rows for mark in self._beside_squares(n).values()]
        under = {m for n in self._span(rows) if n not in rows for m in self.lines[n].split()}
        if not signs.SURE.isdisjoint([*within, *under]):
            return True
        widths = {len(self.squares[n]) for n in rows}
        if len(widths) > 1 or len(rows) < 3:
            return False
        are_aligned = len({tuple(self.squares[n]) for n in rows}) == 1
        is_unreadable = widths == {len(rows)} and not known_marks(self.options) >= under
        return is_unreadable or bool(under & self.signs) or len(within) > (0 if are_aligned else 1)

    def _beside_squares(self, n: int) -> dict[int, str]:
        marks = _MARK.finditer(self.lines[n])
        return {m.start(): m[0] for m in marks if m.start() not in self.squares.get(n, ())}

    def _grid(self, rows: list[int]) -> RawGrid:
        texts = list(map(self._text, rows))
        grid = RawGrid(self.locate(rows[0]), texts, lambda r: self.locate(rows[r]))
        if len(set(map(len, texts))) > 1:  # which is reported with its shape
            return grid
        between: dict[Cell, str] = {}
        for n in self._span(rows):
            r = bisect_left(rows, n)
            for offset, mark in self._beside_squares(n).items():
                if n in rows:
                    at = 2 * r, 2 * bisect_left(self.squares[n], offset) - 1
                else:
                    at = 2 * r - 1, self._column_under(offset, n)
                between[at] = between.get(at, "") + mark
        return signs.added_to(grid, between)

    def _column_under(self, offset: int, n: int) -> int:
        """Counted with the gaps. It is -1 unless the rows above and below agree on the square."""
        rows = [self.squares[k] for k in (n - 1, n + 1) if k in self.squares]
        columns = {2 * row.index(offset) if offset in row else -1 for row in rows}
        return columns.pop() if len(columns) == 1 else -1


def _sign_marks(in_rows: set[str], in_all: set[str]) -> frozenset[str]:
    """An x is a symbol beside O, an empty square where there is no dot, and otherwise a sign."""
    every = frozenset(signs.MEANING)
    others = in_rows - BLANKS - every - {" "}
    if "O" in others or (not others and "X" in in_rows):
        return every - {"X" if "X" in in_rows or in_all & signs.SURE else "×"}
    if "o" in others:
        return every - {"x"}
    return every if in_all & signs.SURE or (others and in_rows & BLANKS) else signs.SURE
