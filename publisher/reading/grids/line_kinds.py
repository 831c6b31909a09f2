"""Which lines of a text are rows of a grid: by their own marks, then by their neighbours."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, groupby, pairwise

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import table, typed
from publisher.reading.grids.headings import BARE_SIZE, stated_size
from publisher.reading.grids.marks import BLANKS, known_marks, mark_of, readings
from publisher.reading.pieces import ReadOptions

LONGEST_LINE = 10_000  # the largest puzzle and its answer, spaced out, take less
CELL_WORDS = re.compile(r"(?i)(?<![^\s|,;])(?:-1|null|none|nan|[01]\.0)(?![^\s|,;])")

_SAME_SIGNS = str.maketrans(
    {"…": "...", "‥": "..", "０": "0", "１": "1", "．": "."}
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\0\u200b\u200e\u200f\ufeff\ufe0f\x1a\f", "")
    | dict.fromkeys("│┃║¦┆┊", "|")
)
_PLAIN = re.compile(r"[01.]{4,}")
_QUOTING_OR_COMMENT = re.compile(
    r"^(?:> ?)+|(?<=\S)\s{1,80}(?:#|//)\s(?![\s\d.|]*$).*|^\s*(?:```|~~~).*|^`|`$"
)
_BRACKETS = re.compile(r"^\s*(?:\w+\s*=\s*)?[\[({]+|[\])}]{1,9}[,;]?\s*$")
_DRAWN_RULE = re.compile(r"[\s|:+=~\-\u2500-\u257f]+")
_FIRST_LABEL = re.compile(r"(?i)^[\s|]*(?:row ?|r)?(?:\d{1,2}|[a-z])[.:)]?(?=[\s|,;])")
_LAST_LABEL = re.compile(r"(?<=[\s|])(?:[3-9]|\d\d)[\s|]*$")
_NUMBER = re.compile(r"\d{1,3}[.):]?")
_DATE = re.compile(r"(?:19|20)\d\d[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.](?:19|20)\d\d")
_A_WORD = re.compile(r"[A-Z][a-z]{2}|[ACDF-NP-VYZ][a-z]|^\s*(?:#\s|//)")
_HEADING = re.compile(r"(?!None|Null)([A-Z][a-z]{3,})(?: [\w.()]+){0,2}:?")  # for speed alone
_SENTENCE = re.compile(r"[acdf-np-vyz][a-z]{2} [a-z]{2}")
_SEPARATORS = frozenset(" \t|,;\"'")


class LineKind(Enum):
    EMPTY = auto()
    RULE = auto()  # inside a grid and no row of it: a drawn line, or the numbers of the columns
    ROW = auto()
    SHORT = auto()  # a size or a number, unless the grid is tiny
    WORDS = auto()
    STRANGE = auto()  # a row of a grid in symbols or words that we do not know


def classify(text: Sequence[str], options: ReadOptions) -> tuple[list[str], list[LineKind]]:
    """The lines without markup, and the kind of each."""
    lines, kinds = list(text), [LineKind.ROW] * len(text)
    others = []
    for n, line in enumerate(lines):
        if not line:
            kinds[n] = LineKind.EMPTY
        elif _PLAIN.fullmatch(line):
            continue
        elif _SENTENCE.search(line[:200]) and not re.search("[#/]|null|none|nan ", line):
            kinds[n] = LineKind.WORDS  # which spares a long text all the questions below
        else:
            lines[n] = _without_markup(line[:LONGEST_LINE])
            kinds[n] = _kind(lines[n], options)
            others.append(n)
    doubtful = [n for n in others if lines[n] and kinds[n] not in (LineKind.ROW, LineKind.RULE)]
    if any(lines[n].startswith(" ") or "  " in lines[n] for n in others):
        _take_spaced_out(lines, kinds, options)
    _take_slips(lines, kinds, doubtful, options)
    _take_strange(lines, kinds)
    _take_tiny(lines, kinds, options)
    _close_double_spacing(kinds)
    return lines, kinds


def _without_markup(line: str) -> str:
    line = _QUOTING_OR_COMMENT.sub("", line.translate(_SAME_SIGNS))
    is_list = line.rstrip(" ,;").endswith(("]", "}", ")")) and line.count(",") > 1
    return _BRACKETS.sub("", line) if is_list else line


def _kind(line: str, options: ReadOptions) -> LineKind:
    bare = line.strip()
    if not bare:
        return LineKind.ROW if line.count("\t") >= 3 else LineKind.EMPTY
    if (heading := _HEADING.fullmatch(bare)) and not known_marks(options).issuperset(heading[1]):
        return LineKind.WORDS
    if bare[0] == "#" and "#" not in known_marks(options):
        return LineKind.WORDS
    # Dashes alone may be an empty row, unless bars cut them up as under a Markdown header.
    if _DRAWN_RULE.fullmatch(bare) and (
        bare.strip("-| \t") or len(re.findall(r"-- ?\|", bare)) > 1
    ):
        return LineKind.RULE
    if _is_number(bare) or len(bare) < 4:
        return LineKind.ROW if line.count("\t") >= 3 and _is_pure(line, options) else LineKind.SHORT
    tokens = re.split(r"[\s|,;]+", bare)
    if table.numbers_columns(tokens) or table.counts_up(bare.strip("| ")):
        return LineKind.RULE
    if _DATE.fullmatch(bare) or (len(tokens) > 1 and max(map(len, tokens)) > MAX_SIDE):
        return LineKind.WORDS
    unlabelled = _LAST_LABEL.sub("", _FIRST_LABEL.sub("", line))
    is_row = _is_pure(line, options) or (
        len(unlabelled.strip()) > 3 and _is_pure(unlabelled, options)
    )
    return LineKind.ROW if is_row else LineKind.WORDS


def _is_number(line: str) -> bool:
    return bool(_NUMBER.fullmatch(line.strip()) or BARE_SIZE.fullmatch(line.strip()))


def _marks(line: str) -> list[str]:
    return [mark for mark in CELL_WORDS.sub(".", line) if mark not in _SEPARATORS]


def _is_pure(line: str, options: ReadOptions) -> bool:
    """Whether all its marks belong to one alphabet, and are not a word such as "Web"."""
    marks = frozenset(CELL_WORDS.sub("", line).upper()) - _SEPARATORS - BLANKS
    return bool(readings(marks, options)) and not re.fullmatch(r"\s*[EWBOX][a-z]{2,3}\W?\s*", line)


def _spans(flags: Sequence[bool]) -> Iterator[range]:
    start = 0
    for flag, group in groupby(flags):
        span = range(start, start := start + len(list(group)))
        if flag:
            yield span


def _take_spaced_out(lines: list[str], kinds: list[LineKind], options: ReadOptions) -> None:
    """Where spaces stand for empty squares, a row may look like a number, or like nothing."""
    symbols = known_marks(options) - BLANKS

    def may_be_row(n: int) -> bool:
        if lines[n].strip():
            return symbols.issuperset(lines[n]) and not stated_size(lines[n])
        beside = [*lines[max(n - 1, 0) : n], *lines[n + 1 : n + 2]]
        return len(lines[n]) >= 4 and len(lines[n]) in map(len, beside)

    for span in _spans(list(map(may_be_row, range(len(lines))))):
        span = span[lines[span[0]] == str(len(span) - 1) :]  # that was the size
        block = [lines[n] for n in span]
        if 2 * sum(" " in line for line in block) > len(block) > 3 and typed.spaces_are_squares(
            block
        ):
            kinds[span.start : span.stop] = [LineKind.ROW] * len(span)


def _take_slips(
    lines: list[str], kinds: list[LineKind], doubtful: list[int], options: ReadOptions
) -> None:
    """A row with a slip in it must stay in its grid, so that the slip is reported."""
    for n in doubtful:
        if kinds[n] is LineKind.WORDS and _is_strange_grid(lines[n : n + 4]):
            kinds[n : n + 4] = [LineKind.ROW] * 4
    for order, side in ((doubtful, -1), (doubtful[::-1], 1)):
        for n in order:
            beside = (k for k in (n + side, n + 2 * side) if 0 <= k < len(lines))
            near = next((k for k in beside if kinds[k] is not LineKind.RULE), n)
            if (
                kinds[near] is LineKind.ROW
                and kinds[n] is not LineKind.ROW
                and _resembles(lines[n], lines[near], options)
            ):
                kinds[n] = LineKind.ROW
    runs = list(_spans([kind is LineKind.ROW for kind in kinds]))
    for above, below in pairwise(runs):
        between = above.stop
        if below.start == between + 1 and kinds[between] in (LineKind.SHORT, LineKind.WORDS):
            widths = {len(_marks(lines[n])) for n in (above[-1], below[0])}
            if widths == {len(above) + 1 + len(below)}:  # it is what the square lacks
                kinds[between] = LineKind.ROW


def _is_strange_grid(block: list[str]) -> bool:
    """Four like lines with many blanks, in marks that no alphabet has."""
    if len(block) < 4 or len({len(line.rstrip()) for line in block}) > 1:
        return False
    text = "".join(block)
    if not 4 <= len(_marks(block[0])) <= MAX_SIDE or _A_WORD.search(text) or "/" in text:
        return False
    marks = _marks(text)
    return len(set(marks)) <= 10 and 4 * sum(mark in BLANKS for mark in marks) >= len(marks)


def _has_one_bad_square(line: str, row: str, options: ReadOptions) -> bool:
    """Whether a line would be like this row, but for one square that may hold anything."""
    for separator in "|\t,;":
        if row.count(separator) >= 3:
            fields = line.split(separator)
            strange = sum(mark_of(field) not in known_marks(options) for field in fields)
            return len(fields) == row.count(separator) + 1 and strange == 1
    if _FIRST_LABEL.match(row) and not _is_pure(row, options):
        line, row = _FIRST_LABEL.sub("", line), _FIRST_LABEL.sub("", row)
    marks, theirs = "".join(_marks(line)), "".join(_marks(row))
    bad = marks.strip(theirs + "01.")
    return (
        bool(bad)
        and len(marks) - len(bad) == len(theirs) - 1 >= 3
        and len(line.split()) == len(row.split())
    )


def _resembles(line: str, row: str, options: ReadOptions) -> bool:
    if _HEADING.fullmatch(line) and _PLAIN.fullmatch(row):
        return False
    if _has_one_bad_square(line, row, options):
        return True
    marks, theirs = _marks(line), _marks(row)
    if (
        len(line.strip()) == len(row.strip()) >= 4
        and len(marks) == len(theirs)
        and _is_pure(line, options)
    ):
        return True  # though it may look like a size, as 11*0 does
    if not marks or _is_number(line) or _A_WORD.search(line) or _DATE.fullmatch(line.strip()):
        return False
    known = sum(mark in known_marks(options) for mark in marks)
    for separator in "|\t,;":
        if row.count(separator) >= 3:
            fields = re.split(r"\s*[|\t,;]\s*", line.strip())
            alike = abs(line.count(separator) - row.count(separator)) <= 1
            return alike and (2 * known >= len(marks) or max(map(len, fields)) <= 2)
    if len(marks) < 4:
        return known == len(marks) and not line.strip().isalpha() and marks[0] in theirs
    spaced_alike = abs(len(line.split()) - len(row.split())) <= 1
    return spaced_alike and abs(len(marks) - len(theirs)) <= 1 and 2 * known >= len(marks)


def _take_strange(lines: list[str], kinds: list[LineKind]) -> None:
    """Four lines or more, with equally many squares of only two or three kinds."""
    reached = 0
    for n, kind in enumerate(kinds):
        if kind is not LineKind.WORDS or n < reached or len(set(lines[n][:40])) > 14:
            continue
        separator = next((mark for mark in "|\t,; " if lines[n].strip().count(mark) >= 3), "")
        width, seen = len(squares := _squares(lines[n], separator)), set(squares)
        if width < 4 or len(seen) > 3:
            continue
        start, reached = n, n
        for k in chain(range(n, min(n + MAX_SIDE, len(lines))), range(n - 1, -1, -1)):
            if k in (start - 1, reached):
                squares = _squares(lines[k], separator)
                if len(squares) == width and len(seen.union(squares)) <= 3:
                    seen.update(squares)
                    start, reached = min(start, k), max(reached, k + 1)
            elif k < n:
                break
        height, is_drawn = reached - start, any(map(_DRAWN_RULE.fullmatch, seen - BLANKS))
        if (
            min(width, height) >= 4
            and width <= 2 * height
            and not is_drawn
            and len(set(lines[start:reached])) >= 3
        ):
            kinds[start:reached] = [LineKind.STRANGE] * height


def _squares(line: str, separator: str) -> list[str]:
    if separator in ("", " "):
        return line.split() if separator else list(line.strip())
    return [field.strip() for field in line.split(separator)]


def _take_tiny(lines: list[str], kinds: list[LineKind], options: ReadOptions) -> None:
    for span in _spans([kind is LineKind.SHORT for kind in kinds]):
        rows = [n for n in span if len(lines[n].strip()) > 1 and _is_pure(lines[n], options)]
        if len(rows) > 1 and LineKind.ROW not in kinds[span.stop : span.stop + 1]:
            for n in rows:
                kinds[n] = LineKind.ROW


def _close_double_spacing(kinds: list[LineKind]) -> None:
    """Text pasted from a word processor has an empty line after every row."""
    pattern = "".join(
        "r" if kind is LineKind.ROW else " " if kind is LineKind.EMPTY else "w" for kind in kinds
    )
    for found in re.finditer(r"(?<!r)r(?: r(?!r)){3,}", pattern):
        for n in range(found.start() + 1, found.end(), 2):
            kinds[n] = LineKind.RULE
