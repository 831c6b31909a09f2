"""What a line of text is by its own marks: a row of a grid, a drawn rule, a number or words."""

import re
from enum import Enum, auto

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import table
from publisher.reading.grids.headings import BARE_SIZE
from publisher.reading.grids.marks import BLANKS, known_marks, readings
from publisher.reading.pieces import ReadOptions

LONGEST_LINE = 10_000  # the largest puzzle and its answer, spaced out, take less
CELL_WORDS = re.compile(r"(?i)(?<![^\s|,;])(?:-1|null|none|nan|[01]\.0)(?![^\s|,;])")
PLAIN_ROW = re.compile(r"[01.]{4,}")
DRAWN_RULE = re.compile(r"[\s|:+=~\-\u2500-\u257f]+")
FIRST_LABEL = re.compile(r"(?i)^[\s|]*(?:row ?|r)?(?:\d{1,2}|[a-z])[.:)]?(?=[\s|,;])")
DATE = re.compile(r"(?:19|20)\d\d[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.](?:19|20)\d\d")
HEADING = re.compile(r"(?!None|Null)([A-Z][a-z]{3,})(?: [\w.()]+){0,2}:?")  # for speed alone

_LOOK_ALIKES = str.maketrans(
    {"…": "...", "‥": "..", "０": "0", "１": "1", "．": "."}
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\0\u200b\u200e\u200f\ufeff\ufe0f\x1a\f", "")
    | dict.fromkeys("│┃║¦┆┊", "|")
)
_QUOTING_OR_COMMENT = re.compile(
    r"^(?:> ?)+|(?<=\S)\s{1,80}(?:#|//)\s(?![\s\d.|]*$).*|^\s*(?:```|~~~).*|^`|`$"
)
_BRACKETS = re.compile(r"^\s*(?:\w+\s*=\s*)?[\[({]+|[\])}]{1,9}[,;]?\s*$")
_LAST_LABEL = re.compile(r"(?<=[\s|])(?:[3-9]|\d\d)[\s|]*$")
_NUMBER = re.compile(r"\d{1,3}[.):]?")
_SIGN_IN_FIELD = re.compile(r"""(?<![^|\t,;])[ "']*[=≠][ "]*(?![^|\t,;])""")
_SENTENCE = re.compile(r"[acdf-np-vyz][a-z]{2} [a-z]{2}")
_SEPARATORS = frozenset(" \t|,;\"'")


class LineKind(Enum):
    EMPTY = auto()
    RULE = auto()  # inside a grid and no row of it: a drawn line, or the numbers of the columns
    ROW = auto()
    SHORT = auto()  # a size or a number, unless the grid is tiny
    WORDS = auto()
    STRANGE = auto()  # a row of a grid in symbols or words that we do not know


def obvious_kind(line: str) -> LineKind | None:
    """Most lines of a long text need none of the slower questions."""
    if not line:
        return LineKind.EMPTY
    if PLAIN_ROW.fullmatch(line):
        return LineKind.ROW
    if _SENTENCE.search(line[:200]) and not re.search("[#/]|null|none|nan ", line):
        return LineKind.WORDS
    return None


def without_markup(line: str) -> str:
    """`> 0.1.  # first` gives `0.1.`, and `grid = [[0, 1, 1, 0],` gives `0, 1, 1, 0`."""
    line = _QUOTING_OR_COMMENT.sub("", line[:LONGEST_LINE].translate(_LOOK_ALIKES))
    is_list = line.rstrip(" ,;").endswith(("]", "}", ")")) and line.count(",") > 1
    return _BRACKETS.sub("", line) if is_list else line


def kind_of(line: str, options: ReadOptions) -> LineKind:
    bare, has_tabs = line.strip(), line.count("\t") >= 3
    if not bare:
        return LineKind.ROW if has_tabs else LineKind.EMPTY
    if sum(map(line.count, "|\t,;")) >= 4 and _SIGN_IN_FIELD.search(line):
        return kind_of(_SIGN_IN_FIELD.sub(".", line), options)  # as in `0,=,,,1`
    if _is_heading_or_comment(bare, options):
        return LineKind.WORDS
    if _is_drawn_rule(bare):
        return LineKind.RULE
    if is_number(bare) or len(bare) < 4:
        return LineKind.ROW if has_tabs and is_pure(line, options) else LineKind.SHORT
    tokens = re.split(r"[\s|,;]+", bare)
    if table.numbers_columns(tokens) or table.counts_up(bare.strip("| ")):
        return LineKind.RULE
    if DATE.fullmatch(bare) or (len(tokens) > 1 and max(map(len, tokens)) > MAX_SIDE):
        return LineKind.WORDS
    return LineKind.ROW if _is_row(line, options) else LineKind.WORDS


def _is_heading_or_comment(bare: str, options: ReadOptions) -> bool:
    heading = HEADING.fullmatch(bare)
    opening = heading[1] if heading else "#" if bare[0] == "#" else ""
    return not known_marks(options).issuperset(opening)


def _is_drawn_rule(bare: str) -> bool:
    """`+--+--+` and `|---|---|` are rules. `------` and `| - | - |` may be empty rows."""
    if not DRAWN_RULE.fullmatch(bare):
        return False
    return bool(bare.strip("-| \t")) or len(re.findall(r"-- ?\|", bare)) > 1


def _is_row(line: str, options: ReadOptions) -> bool:
    """Such as `0 . 1 .`, or with the row's number, `3: 0 . 1 .`."""
    unlabelled = _LAST_LABEL.sub("", FIRST_LABEL.sub("", line))
    return is_pure(line, options) or (len(unlabelled.strip()) > 3 and is_pure(unlabelled, options))


def is_number(line: str) -> bool:
    return bool(_NUMBER.fullmatch(line.strip()) or BARE_SIZE.fullmatch(line.strip()))


def marks_of(line: str) -> list[str]:
    return [mark for mark in CELL_WORDS.sub(".", line) if mark not in _SEPARATORS]


def is_pure(line: str, options: ReadOptions) -> bool:
    """Whether all its marks belong to one alphabet, and are not a word such as "Web"."""
    marks = frozenset(CELL_WORDS.sub("", line).upper()) - _SEPARATORS - BLANKS - {"×"}
    return bool(readings(marks, options)) and not re.fullmatch(r"\s*[EWBOX][a-z]{2,3}\W?\s*", line)
