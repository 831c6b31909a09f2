"""Plain text and Markdown: which lines are rows of a grid, and which are words about it."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby

from publisher.formats import one_line, table, typed
from publisher.formats.headings import BARE_SIZE, tidy
from publisher.formats.marks import BLANKS, known_marks, readings
from publisher.formats.pieces import Caption, Drawing, Hints, Locate, Passage, Piece
from publisher.logic.grid import MAX_SIDE

LONGEST_LINE = 10_000  # the largest puzzle and its answer, spaced out, take less

_SPELLING = str.maketrans(
    {"…": "...", "‥": "..", "０": "0", "１": "1", "．": "."}
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\ufe0f\x1a\f", "")
    | dict.fromkeys("│┃║¦┆┊", "|")
)
_PLAIN = re.compile(r"[01.]{4,}")
_DRESSING = re.compile(r"^(?:> ?)+|(?<=\S)\s{1,80}(?:#|//)\s.*|^\s*(?:```|~~~).*|^`|`$")
_BRACKETS = re.compile(r"^\s*(?:\w+\s*=\s*)?[\[({]+|[\])}]+[,;]?\s*$")
_DRAWN_RULE = re.compile(r"[\s|:+=~\-\u2500-\u257f]+")
_WORDS = re.compile(r"(?i)(?<![^\s|,;])(?:-1|null|none|nan|[01]\.0)(?![^\s|,;])|\*\*(?=\w\*\*)")
_ROW_NUMBER = re.compile(r"(?i)^[\s|]*(?:row ?|r)?(?:\d{1,2}|[a-z])[.:)]?(?=[\s|,;])")
_LAST_NUMBER = re.compile(r"(?<=[\s|])(?:[3-9]|\d\d)[\s|]*$")
_NUMBER = re.compile(r"\d{1,3}[.):]?")
_DATE = re.compile(r"(?:19|20)\d\d[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.](?:19|20)\d\d")
_SEPARATORS = frozenset(" \t|,;\"'")


class _Kind(Enum):
    EMPTY = auto()
    RULE = auto()  # a drawn line, or the numbers of the columns
    ROW = auto()
    SHORT = auto()  # a size or a number, unless the grid is tiny
    WORDS = auto()


def passage(text: str) -> Passage:
    return Passage(re.split(r"\r*\n|[\r\v\x85\u2028\u2029]", text), lambda n: f"line {n + 1}")


def expand(pieces: Iterable[Piece], hints: Hints) -> Iterator[Piece]:
    """The same pieces, with each passage read."""
    for piece in pieces:
        if isinstance(piece, Passage):
            yield from _read(piece, hints)
        else:
            yield piece


def _read(text: Passage, hints: Hints) -> Iterator[Piece]:
    lines, kinds = list(text.lines), []
    for n, line in enumerate(lines):
        if _PLAIN.fullmatch(line):
            kinds.append(_Kind.ROW)
        else:
            lines[n] = _undressed(line[:LONGEST_LINE])
            kinds.append(_kind(lines[n], hints))
    _adopt(lines, kinds, hints)
    in_grid = (_Kind.ROW, _Kind.RULE)
    held: list[Piece] = []  # the last line of words, which may head grids side by side
    heads: list[str] = []
    for is_run, group in groupby(range(len(lines)), lambda n: kinds[n] in in_grid):
        if is_run:
            found = list(_run(lines, list(group), kinds, text.locate, hints))
            if len(heads) > 1 and len(heads) == len(found):
                held = []
                found = [
                    p
                    for head, piece in zip(heads, found, strict=True)
                    for p in (Caption(tidy(head), False), piece)
                ]
            yield from (*held, *found)
            held, heads = [], []
            continue
        for n in group:
            if kinds[n] is not _Kind.EMPTY:
                yield from held
                whole = one_line.read(lines[n], text.locate(n), hints)
                words = tidy(text.lines[n][:LONGEST_LINE].lstrip("> "))
                held = whole or [Caption(words, text.states_size)] * bool(words)
                heads = [] if whole else re.split(r"\s{2,}|\t", lines[n].strip())
    yield from held


def _undressed(line: str) -> str:
    line = _DRESSING.sub("", line.translate(_SPELLING))
    return (
        _BRACKETS.sub("", line)
        if line.rstrip(" ,;").endswith(("]", "}", ")")) and line.count(",") > 1
        else line
    )


def _kind(line: str, hints: Hints) -> _Kind:
    bare = line.strip()
    if not bare:
        return _Kind.ROW if line.count("\t") >= 3 else _Kind.EMPTY
    if bare[0] == "#" and "#" not in known_marks(hints):
        return _Kind.WORDS
    if _DRAWN_RULE.fullmatch(bare) and (
        set(bare) - set("-| \t") or len(re.findall(r"--+ ?(?:\||$)", bare)) > 1
    ):
        return _Kind.RULE
    if _NUMBER.fullmatch(bare) or BARE_SIZE.fullmatch(bare) or len(bare) < 4:
        return _Kind.SHORT
    labels = re.split(r"[\s|,;]+", bare)
    if table.numbers_columns(labels) or table.counts_up(bare.strip("| ")):
        return _Kind.RULE
    if _DATE.fullmatch(bare) or (len(labels) > 1 and max(map(len, labels)) > MAX_SIDE):
        return _Kind.WORDS
    unnumbered = _LAST_NUMBER.sub("", _ROW_NUMBER.sub("", line))
    is_row = _is_pure(line, hints) or (len(unnumbered.strip()) > 3 and _is_pure(unnumbered, hints))
    return _Kind.ROW if is_row else _Kind.WORDS


def _is_pure(line: str, hints: Hints) -> bool:
    """Whether all its marks belong to one alphabet."""
    marks = frozenset(_WORDS.sub("", line).upper()) - _SEPARATORS - BLANKS
    return bool(readings(marks, hints)) and not re.fullmatch(r"\W*[EWBOX][a-z]{2,3}\W*", line)


def _adopt(lines: list[str], kinds: list[_Kind], hints: Hints) -> None:
    """A line with a slip in it, or with little in it, is a row if its neighbours are."""
    doubtful = [
        n
        for n, kind in enumerate(kinds)
        if kind is not _Kind.ROW and kind is not _Kind.RULE and lines[n]
    ]
    for n in doubtful:  # with a slip in every row, or in marks that nobody knows
        block = lines[n : n + 4]
        if len(block) == 4 and kinds[n] is _Kind.WORDS and _is_strange_grid(block, hints):
            kinds[n : n + 4] = [_Kind.ROW] * 4
    for order, side in ((doubtful, -1), (doubtful[::-1], 1)):
        for n in order:
            near = n + side
            while 0 <= near < len(lines) and kinds[near] is _Kind.RULE and abs(near - n) < 3:
                near += side
            if (
                0 <= near < len(lines)
                and kinds[near] is _Kind.ROW
                and _belongs(lines[n], lines[near], hints)
            ):
                kinds[n] = _Kind.ROW
    start = 0
    for kind, group in groupby(list(kinds)):
        end = start + len(list(group))
        if kind is _Kind.SHORT and _Kind.ROW not in kinds[end : end + 1]:
            tiny = [
                n
                for n in range(start, end)
                if len(lines[n].strip()) > 1 and _is_pure(lines[n], hints)
            ]
            for n in tiny if len(tiny) > 1 else ():
                kinds[n] = _Kind.ROW
        start = end


def _is_strange_grid(block: list[str], hints: Hints) -> bool:
    if not 4 <= len(block[0]) <= 4 * MAX_SIDE or len({len(line.rstrip()) for line in block}) > 1:
        return False
    text = "".join(block)
    marks = set(text) - _SEPARATORS - BLANKS
    is_short = len(max(block[0].split(), key=len, default="")) <= MAX_SIDE and "/" not in text
    has_blanks = 4 * sum(map(BLANKS.__contains__, text)) >= len(text.replace(" ", ""))
    return is_short and len(marks) <= 9 and has_blanks and not re.search(r"[A-Z][a-z]{2}|#", text)


def _belongs(line: str, row: str, hints: Hints) -> bool:
    marks, theirs = ([mark for mark in each if mark not in _SEPARATORS] for each in (line, row))
    if (
        BLANKS.isdisjoint(row)
        and "|" not in row
        and re.search(r"^ {1,80}\S|\S  |\S\S | \S\S|^ +$|^\S+ {2}", row + " " * row.endswith(" "))
    ):
        # The neighbour may have spaces for empty squares.
        sparse = len(theirs) < 0.7 * len(row.rstrip()) or len(theirs) < 4
        uneven = not re.fullmatch(r"\s*(?:\S\s{1,3}){3,80}\S\s?", row) or "  " in row.strip()
        if (
            sparse
            and uneven
            and set(marks) <= set(theirs) | set("01OXWBoxwb")
            and (marks or len(line) == len(row))
        ):
            return not BARE_SIZE.fullmatch(line) or len(line) == len(row) or line.strip() != "10"
    if not marks:
        return False
    known = sum(map(known_marks(hints).__contains__, marks))
    if (
        len(marks) < 4
        and not _NUMBER.fullmatch(line.strip())
        and not BARE_SIZE.fullmatch(line.strip())
    ):
        return (
            known == len(marks) and not line.strip().isalpha() and len(set(marks) & set(theirs)) > 0
        )
    if re.search(r"[A-Z][a-z]{2}|^\s*(?:#\s|//)", line) or _DATE.fullmatch(line.strip()):
        return False
    for separator in "|\t,;":
        if row.count(separator) >= 3:
            return (
                abs(line.count(separator) - row.count(separator)) <= 1
                and 2 * known >= len(marks) > 1
                or (line.count(separator) == row.count(separator) and len(marks) == 1)
            )
    alike = abs(len(marks) - len(theirs)) <= 1 and abs(len(line.split()) - len(row.split())) <= 1
    return (
        alike
        and len(marks) >= 4
        and 2 * known >= len(marks)
        and not BARE_SIZE.fullmatch(line.strip())
    )


def _run(
    lines: list[str], run: list[int], kinds: list[_Kind], locate: Locate, hints: Hints
) -> Iterator[Piece]:
    """The grids in some neighbouring lines that are all rows or drawn rules."""
    for part in _parts(lines, run, kinds):
        rows = [lines[n] for n in part]

        def place(row: int, part: list[int] = part) -> str:
            return locate(part[min(row, len(part) - 1)])

        if not "".join(rows).strip("01."):
            yield Drawing(place(0), rows, place)
        elif separator := _separator(rows):
            from publisher.formats import cells

            fields = [[field.strip(" \"'") for field in row.split(separator)] for row in rows]
            for piece in cells.in_fields(fields, place, hints):
                words = isinstance(piece, Passage) and [Caption(tidy(t)) for t in piece.lines if t]
                yield from [piece] if words is False else words
        else:
            yield from typed.read(rows, place, hints)


def _parts(lines: list[str], run: list[int], kinds: list[_Kind]) -> list[list[int]]:
    """The rows, without underlines, and parted where a drawn line divides two grids."""
    rows = [n for n in run if kinds[n] is _Kind.ROW]
    strokes = {n for n in rows if re.fullmatch(r"([-_*–—])(?: ?\1)*", lines[n].strip())}
    real = [n for n in rows if n not in strokes]
    if strokes and not real:
        return [rows] if len(rows) >= 4 else []
    if strokes:
        used, lengths = set("".join(lines[n] for n in real)), {len(lines[n].strip()) for n in real}
        is_square = len(real) == len(lines[real[0]].replace(" ", ""))
        rows = [
            n
            for n in rows
            if n not in strokes
            or (
                lines[n].strip()[0] in used
                and not (is_square and len(lines[n].strip()) not in lengths)
            )
        ]
    if not rows or len(rows) == len(run):
        return [rows] if rows else []
    if "|" in lines[rows[0]]:
        return [_without_empty_header(lines, rows)]
    parts = [
        [n for _, n in part] for _, part in groupby(enumerate(rows), lambda each: each[1] - each[0])
    ]
    return parts if min(map(len, parts)) >= 2 else [rows]


def _without_empty_header(lines: list[str], rows: list[int]) -> list[int]:
    """A Markdown table must have a header, so authors leave it empty or put the first row in it."""
    is_markdown = len(rows) > 3 and rows[1] == rows[0] + 2 and rows[2] == rows[1] + 1
    if not is_markdown or lines[rows[0]].strip("| \t"):
        return rows
    width = lines[rows[0]].count("|") - 1
    return rows[1:] if len(rows) == width + 1 or (len(rows) != width and len(rows) % 2) else rows


def _separator(rows: list[str]) -> str | None:
    """The sign between the squares, if each stands in a field of its own."""
    for separator in "\t;,":
        if 2 * sum(separator in row for row in rows) > len(rows) and "|" not in rows[0]:
            fields = [field.strip(" \"'") for row in rows for field in row.split(separator)]
            long = sum(len(field) > 1 and not _WORDS.fullmatch(field) for field in fields)
            if 2 * long < len(rows) or 8 * long < len(fields):
                return separator
    return None
