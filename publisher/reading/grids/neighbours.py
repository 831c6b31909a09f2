"""Which lines are rows of a grid, where only their neighbours can tell. One pass for each case."""

import re
from collections.abc import Sequence
from itertools import pairwise

from publisher.groups import consecutive
from publisher.logic.grid import MAX_SIDE
from publisher.reading.files.delimited import SEPARATORS, separator_of
from publisher.reading.grids import typed
from publisher.reading.grids.headings import stated_size
from publisher.reading.grids.line_kinds import (
    DATE,
    DRAWN_RULE,
    FIRST_LABEL,
    HEADING,
    PLAIN_ROW,
    LineKind,
    is_number,
    is_pure,
    kind_of,
    marks_of,
    obvious_kind,
    without_markup,
)
from publisher.reading.grids.marks import BLANKS, known_marks, mark_of
from publisher.reading.pieces import ReadOptions

_A_WORD = re.compile(r"[A-Z][a-z]{2}|[ACDF-NP-VYZ][a-z]|^\s*(?:#\s|//)")
_BETWEEN_FIELDS = f"|{SEPARATORS}"


def classify(text: Sequence[str], options: ReadOptions) -> tuple[list[str], list[LineKind]]:
    """The lines without markup, and the kind of each."""
    obvious = list(map(obvious_kind, text))
    lines = [
        line if kind else without_markup(line) for line, kind in zip(text, obvious, strict=True)
    ]
    kinds = [kind or kind_of(line, options) for line, kind in zip(lines, obvious, strict=True)]
    others = [n for n, kind in enumerate(obvious) if not kind and lines[n]]
    doubtful = [n for n in others if kinds[n] not in (LineKind.ROW, LineKind.RULE)]
    if any(lines[n].startswith(" ") or "  " in lines[n] for n in others):
        _take_spaced_out(lines, kinds, options)
    _take_other_marks(lines, kinds, doubtful)
    _take_slips(lines, kinds, doubtful, options)
    _take_missing_row(lines, kinds)
    _take_strange(lines, kinds)
    _take_tiny(lines, kinds, options)
    _close_double_spacing(kinds)
    return lines, kinds


def _runs_of(wanted: LineKind, kinds: list[LineKind]) -> list[list[int]]:
    return consecutive(n for n, kind in enumerate(kinds) if kind is wanted)


def _take_spaced_out(lines: list[str], kinds: list[LineKind], options: ReadOptions) -> None:
    """Where spaces stand for empty squares, a row may look like a number, or like nothing.

    |1   0 |
    |  1   |
    |      |
    """
    symbols = known_marks(options) - BLANKS

    def may_be_row(n: int) -> bool:
        if lines[n].strip():
            return symbols.issuperset(lines[n]) and not stated_size(lines[n])
        beside = [*lines[max(n - 1, 0) : n], *lines[n + 1 : n + 2]]
        return len(lines[n]) >= 4 and len(lines[n]) in map(len, beside)

    for run in consecutive(filter(may_be_row, range(len(lines)))):
        span = run[1:] if lines[run[0]] == str(len(run) - 1) else run  # without a size above it
        block = [lines[n] for n in span]
        has_spaces = 2 * sum(" " in line for line in block) > len(block) > 3
        if has_spaces and typed.spaces_are_squares(block):
            kinds[span[0] : span[-1] + 1] = [LineKind.ROW] * len(span)


def _take_other_marks(lines: list[str], kinds: list[LineKind], doubtful: list[int]) -> None:
    """Four like lines with many blanks are a grid, so that its marks are reported.

    .A..B.
    ..B..A
    """
    for n in doubtful:
        block = lines[n : n + 4]
        are_alike = len(block) == 4 and len({len(line.rstrip()) for line in block}) == 1
        if kinds[n] is not LineKind.WORDS or not are_alike:
            continue
        text = "".join(block)
        if not 4 <= len(marks_of(block[0])) <= MAX_SIDE or _A_WORD.search(text) or "/" in text:
            continue
        marks = marks_of(text)
        if len(set(marks)) <= 10 and 4 * sum(mark in BLANKS for mark in marks) >= len(marks):
            kinds[n : n + 4] = [LineKind.ROW] * 4


def _take_slips(
    lines: list[str], kinds: list[LineKind], doubtful: list[int], options: ReadOptions
) -> None:
    """A row with a typing error stays in its grid, so that the error is reported.

    .1..0.
    ..7.0.
    """
    for order, side in ((doubtful, -1), (doubtful[::-1], 1)):
        for n in order:
            beside = (k for k in (n + side, n + 2 * side) if 0 <= k < len(lines))
            near = next((k for k in beside if kinds[k] is not LineKind.RULE), n)
            is_beside_row = kinds[near] is LineKind.ROW and kinds[n] is not LineKind.ROW
            if is_beside_row and _resembles(lines[n], lines[near], options):
                kinds[n] = LineKind.ROW


def _resembles(line: str, row: str, options: ReadOptions) -> bool:
    if HEADING.fullmatch(line) and PLAIN_ROW.fullmatch(row):
        return False
    if _has_one_bad_square(line, row, options):
        return True
    marks = marks_of(line)
    is_as_long = len(line.strip()) == len(row.strip()) >= 4 and len(marks) == len(marks_of(row))
    if is_as_long and is_pure(line, options):
        return True  # though it may look like a size, as 11*0 does
    if not marks or is_number(line) or _A_WORD.search(line) or DATE.fullmatch(line.strip()):
        return False
    return _is_roughly_like(line, row, options)


def _has_one_bad_square(line: str, row: str, options: ReadOptions) -> bool:
    """Such as `0,yes,,1` beside `1,,0,`, or `0#REF!.1` beside `1.0.`."""
    if separator := separator_of([row], _BETWEEN_FIELDS, fewest=3):
        fields = line.split(separator)
        strange = sum(mark_of(field) not in known_marks(options) for field in fields)
        return len(fields) == row.count(separator) + 1 and strange == 1
    if FIRST_LABEL.match(row) and not is_pure(row, options):
        line, row = FIRST_LABEL.sub("", line), FIRST_LABEL.sub("", row)
    marks, theirs = "".join(marks_of(line)), "".join(marks_of(row))
    bad = marks.strip(theirs + "01.")
    lacks_one = len(marks) - len(bad) == len(theirs) - 1 >= 3
    return bool(bad) and lacks_one and len(line.split()) == len(row.split())


def _is_roughly_like(line: str, row: str, options: ReadOptions) -> bool:
    """Mostly in known marks, and a square longer or shorter at most: `.7.l0` beside `.1..0.`."""
    marks, theirs = marks_of(line), marks_of(row)
    known = sum(mark in known_marks(options) for mark in marks)
    if separator := separator_of([row], _BETWEEN_FIELDS, fewest=3):
        fields = re.split(rf"\s*[{_BETWEEN_FIELDS}]\s*", line.strip())
        alike = abs(line.count(separator) - row.count(separator)) <= 1
        return alike and (2 * known >= len(marks) or max(map(len, fields)) <= 2)
    if len(marks) < 4:
        return known == len(marks) and not line.strip().isalpha() and marks[0] in theirs
    spaced_alike = abs(len(line.split()) - len(row.split())) <= 1
    return spaced_alike and abs(len(marks) - len(theirs)) <= 1 and 2 * known >= len(marks)


def _take_missing_row(lines: list[str], kinds: list[LineKind]) -> None:
    """Any line is a row if it is just what the rows around it lack to make a square.

    .1.0
    oops
    .0..
    11.0
    """
    for above, below in pairwise(_runs_of(LineKind.ROW, kinds)):
        between = above[-1] + 1
        if below[0] == between + 1 and kinds[between] in (LineKind.SHORT, LineKind.WORDS):
            widths = {len(marks_of(lines[n])) for n in (above[-1], below[0])}
            if widths == {len(above) + 1 + len(below)}:
                kinds[between] = LineKind.ROW


def _take_strange(lines: list[str], kinds: list[LineKind]) -> None:
    """Four lines or more, with equally many squares of only two or three kinds.

    red blue none red
    none red blue blue
    """
    reached = 0
    for n, kind in enumerate(kinds):
        if kind is not LineKind.WORDS or n < reached or len(set(lines[n][:40])) > 14:
            continue
        separator = separator_of([lines[n].strip()], f"{_BETWEEN_FIELDS} ", fewest=3)
        width, seen = len(squares := _squares(lines[n], separator)), set(squares)
        if width < 4 or len(seen) > 3:
            continue
        reached = n + _count_alike(lines, range(n, len(lines))[:MAX_SIDE], separator, width, seen)
        start = n - _count_alike(lines, range(n - 1, -1, -1), separator, width, seen)
        height, is_drawn = reached - start, any(map(DRAWN_RULE.fullmatch, seen - BLANKS))
        if height >= max(4, width / 2) and not is_drawn and len(set(lines[start:reached])) >= 3:
            kinds[start:reached] = [LineKind.STRANGE] * height


def _count_alike(
    lines: list[str], order: range, separator: str | None, width: int, seen: set[str]
) -> int:
    """How many lines in a row have this width and few kinds of square. Adds those to `seen`."""
    for count, n in enumerate(order):
        squares = _squares(lines[n], separator)
        if len(squares) != width or len(seen.union(squares)) > 3:
            return count
        seen.update(squares)
    return len(order)


def _squares(line: str, separator: str | None) -> list[str]:
    if separator in (None, " "):
        return line.split() if separator else list(line.strip())
    return [field.strip() for field in line.split(separator)]


def _take_tiny(lines: list[str], kinds: list[LineKind], options: ReadOptions) -> None:
    """The rows of a 2x2 or a 3x3 look like numbers: `01` above `10`."""
    for span in _runs_of(LineKind.SHORT, kinds):
        rows = [n for n in span if len(lines[n].strip()) > 1 and is_pure(lines[n], options)]
        if len(rows) > 1 and LineKind.ROW not in kinds[span[-1] + 1 : span[-1] + 2]:
            for n in rows:
                kinds[n] = LineKind.ROW


def _close_double_spacing(kinds: list[LineKind]) -> None:
    """Text pasted from a word processor has an empty line after every row."""
    letters = {LineKind.ROW: "r", LineKind.EMPTY: " "}
    pattern = "".join(letters.get(kind, "w") for kind in kinds)
    for found in re.finditer(r"(?<!r)r(?: r(?!r)){3,}", pattern):
        for n in range(found.start() + 1, found.end(), 2):
            kinds[n] = LineKind.RULE
