"""A whole puzzle on one line: its squares in a row, rows between slashes, or run lengths."""

import re
from math import isqrt

from publisher.reading.grids import unruly
from publisher.reading.grids.headings import stated_size, tidy
from publisher.reading.grids.marks import BLANKS, is_nearly_full, known_marks, mark_of
from publisher.reading.pieces import CaptionLine, GridSize, Piece, RawGrid, ReadOptions

FEWEST_SQUARES = 16

_BETWEEN = re.compile(r"""\s+|(?<!/)[;,:|="'`()\[\]]++(?!/)""")
_BETWEEN_LISTS = re.compile(r"\]\s*,?\s*\[")
_MAY_HOLD_ONE = re.compile(r"/|\], ?\[|[01]\S\S|\dx\d|\S{16}")
_RUNS = re.compile(r"[01a-z]+")


def read(line: str, place: str, options: ReadOptions) -> list[Piece]:
    """The puzzles on a line, each with any answer after it. The other words are their caption."""
    if not _MAY_HOLD_ONE.search(line):
        return []
    grids = []
    if found := unruly.ID.search(line):
        grids, line = [unruly.as_grid(found, place)], line.replace(found[0], " ")
    line = "/".join(part.strip() for part in line.split("/")) if " /" in line else line
    if not grids and (rows := _spaced_rows(line, options) or _listed_rows(line, options)):
        return [RawGrid(place, rows)]
    size, words = stated_size(line) or _leading_size(line), []
    for token in _BETWEEN.split(line):
        if rows := _rows(token, size or options.size, options):
            grids.append(RawGrid(place, rows, size=size))
        else:
            words.append(token)
    if len(grids) == 2 and is_nearly_full(grids[1]) and not is_nearly_full(grids[0]):
        grids = [grids[0]._replace(answer=grids[1])]
    caption = tidy(" ".join(words))
    named = grids and caption and not (size and re.fullmatch(r"\d+( ?[x×X] ?\d+)?", caption))
    return [*([CaptionLine(caption, states_size=False)] if named else []), *grids]


def _leading_size(line: str) -> GridSize | None:
    """As in `6;…`, if that many squares follow: otherwise it numbers the puzzle."""
    found = re.match(r"\s*(\d{1,2})[;:,]\s*([^\s;,]+)", line, re.A)
    side = int(found[1]) if found else 0
    return (side, side) if found and len(found[2]) == side * side else None


def _spaced_rows(line: str, options: ReadOptions) -> list[str]:
    """`. 1 . 0/. . 0 ./…`, or with spaces for the empty squares, ` 1 0/  0 /…`."""
    rows = line.split("/")
    if len(rows) < 4 or " " not in line.strip() or not known_marks(options) >= set("".join(rows)):
        return []
    if all(len(token) == 1 for row in rows for token in row.split()) and len(rows[1]) > len(rows):
        return [row.replace(" ", "") for row in rows]
    return rows if len(set(map(len, rows))) == 1 else []


def _listed_rows(line: str, options: ReadOptions) -> list[str]:
    """A list of lists, as a program prints it: `[[0, None, 1, 0], [1, 0, None, 1], …]`."""
    parts = [part.rpartition("[")[2].partition("]")[0] for part in _BETWEEN_LISTS.split(line)]
    rows = [[mark_of(item.strip(" '\"")) or "!" for item in part.split(",")] for part in parts]
    known = sum(mark in known_marks(options) for row in rows for mark in row)
    is_grid = min(len(rows), len(rows[0])) >= 4 and 2 * known > sum(map(len, rows))
    return list(map("".join, rows)) if is_grid else []


def _rows(token: str, size: GridSize | None, options: ReadOptions) -> list[str]:
    """The rows that a word holds, or all its squares as one row."""
    known = sum(map(known_marks(options).__contains__, token))
    if "/" in token:
        return _between_slashes(token, known)
    area = size[0] * size[1] if size else 0
    if known >= 0.9 * len(token) and len(token) >= FEWEST_SQUARES:
        is_ornament = len(set(token)) == 1 and len(token) != area
        if not is_ornament and (known == len(token) or not _RUNS.fullmatch(token)):
            return [token]
    if _is_run_lengths(token, area):
        return [_from_runs(token)]
    return [token] if _has_other_marks(token, area) else []


def _between_slashes(token: str, known: int) -> list[str]:
    """`.1.0/..0./.0../11.0`, or the same in run lengths, `a1a0/b0a/a0b/11a0`."""
    rows = token.strip("/").split("/")
    even = len(rows) > 1 and len(set(map(len, rows))) == 1 and not BLANKS.isdisjoint(token)
    plain = known >= 0.8 * sum(map(len, rows))
    if plain and (even or (len(rows) >= 4 and len(token) >= FEWEST_SQUARES)):
        return rows
    expanded = [_from_runs(row) for row in rows if _RUNS.fullmatch(row)]
    whole = len(expanded) == len(rows) >= 4 and len(set(map(len, expanded))) == 1
    return expanded if whole and "1" in token else []


def _is_run_lengths(token: str, area: int) -> bool:
    """Such as `a1a0b0b0b11a0`, and not a word such as `puzzle10`."""
    digits = token.count("0") + token.count("1")
    if not (_RUNS.fullmatch(token) and 2 <= digits < len(token) <= 2048):
        return False
    count = len(_from_runs(token))
    fits = count == area or isqrt(count) ** 2 == count >= FEWEST_SQUARES
    if re.search("[a-y][a-z]", token):  # run lengths seldom put two letters together
        return fits and digits >= 4 and 3 * digits >= len(token)
    return fits or len(token) >= 10


def _has_other_marks(token: str, area: int) -> bool:
    """A grid's worth of blanks and two other marks. It is kept, so that the marks are reported."""
    marks = set(token) - BLANKS
    if len(token) < FEWEST_SQUARES or len(marks) != 2 or marks == set(token):
        return False
    is_drawn = any(not mark.isalnum() and mark < "\u25a0" for mark in marks)
    return not is_drawn and (len(token) == area or isqrt(len(token)) ** 2 == len(token))


def _from_runs(token: str) -> str:
    """a is one empty square, b is two, and so on."""
    return "".join(mark if mark in "01" else "." * (ord(mark) - ord("a") + 1) for mark in token)
