"""Which marks stand for 0, for 1 and for an empty square. The whole file decides."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain, product
from math import isqrt
from typing import Any, NamedTuple

from publisher.logic.engine import ENGINE
from publisher.logic.grid import EMPTY, MAX_SIDE, MIN_SIDE, Grid
from publisher.logic.rules import ODD_CONVENTIONS, Rules, why_impossible
from publisher.messages import Message, Option
from publisher.reading.messages import Remark, either
from publisher.reading.pieces import RawGrid, ReadOptions

Marks = frozenset[str]

BLANKS = frozenset(".-_*?·•∙⋅–—−‐□☐⬜◻▫")
BLANK_WORDS = frozenset({"", "-1", "−1", "null", "none", "nan", "nil"})
OR_NAME_MARKS = Message(
    ", or name the file's own marks with ", Option("marks"), " and ", Option("blank"), "."
)
_OR_TWO_BLANKS = Message(
    "Mend it; or add ",
    Option("blank", "."),
    " if both mean an empty square, or ",
    Option("marks"),
    " if one is a symbol.",
)
LARGEST_SAMPLE = 50  # grids that decide between two alphabets
FEWEST_BLANKS = 0.2  # a 2 or an x in fewer of the squares than this may be a slip of the finger


class Alphabet(NamedTuple):
    """`blank` is a mark that could also be a symbol. Without it, the usual blanks serve."""

    zero: str
    one: str
    blank: str = ""

    @property
    def symbols(self) -> Marks:
        return frozenset({self.zero, self.one})

    @property
    def marks(self) -> Marks:
        return self.symbols.union(self.blank or BLANKS | {" "})

    def in_digits(self, text: str) -> str:
        return text.translate(_table(self))


_WITHOUT_PLAIN = str.maketrans("", "", "01.")
_PAIRS = ("01", "OX", "WB", "○●", "12", "◯●", "⚪⚫", "O×", "☀☾")
_DOUBLING = ("012", "120", "01X", "01E", "OXE", "WBE", "WBX", "12X", "12E", "○●X", "○●E")
DIGITS, _ZERO_IS_BLANK = Alphabet("0", "1"), Alphabet("1", "2", "0")


@lru_cache
def alphabets(options: ReadOptions) -> tuple[Alphabet, ...]:
    pairs = [options.marks.upper()] if options.marks else _PAIRS
    blank = (options.blank or "").upper()
    usual = [Alphabet(*pair) for pair in pairs if not blank or blank not in pair]
    if blank and blank not in BLANKS:
        return tuple(alphabet._replace(blank=blank) for alphabet in usual)
    doubling = [Alphabet(*marks) for marks in _DOUBLING if marks[:2] in pairs and not blank]
    return (*usual, *doubling)


@lru_cache
def known_marks(options: ReadOptions) -> Marks:
    marks = BLANKS.union(*(alphabet.marks for alphabet in alphabets(options)))
    return marks | {mark.lower() for mark in marks}


@lru_cache(maxsize=256)
def _table(alphabet: Alphabet) -> dict[int, str]:
    meaning = dict.fromkeys(alphabet.marks, EMPTY) | {alphabet.zero: "0", alphabet.one: "1"}
    cases = ((case, mark) for mark in meaning for case in (mark, mark.lower()))
    return {ord(case): meaning[mark] for case, mark in cases if len(case) == 1}


@lru_cache(maxsize=1024)
def mark_of(cell: str) -> str | None:
    """The one character for a cell, or None if it holds more than a square can."""
    cell = cell.strip().replace("\ufe0f", "")
    if len(cell) == 1:
        return {"０": "0", "１": "1"}.get(cell, cell)
    cell = cell.lower()
    words = {"true": "1", "false": "0", "1.0": "1", "0.0": "0", "2.0": "2", "-1.0": " "}
    return " " if cell in BLANK_WORDS else words.get(cell)


def is_nearly_full(grid: RawGrid) -> bool:
    """Whether two marks take nine squares in ten, whatever the alphabet turns out to be."""
    text = grid.cells.upper()
    counts = sorted(text.count(mark) for mark in set(text) - BLANKS - {" "})[-2:]
    return len(counts) == 2 and sum(counts) >= 0.9 * len(text) and 2 * counts[0] > counts[1]


def folded(line: str, width: int = 0) -> list[str]:
    """A puzzle on one line as rows: those of a square, unless a width is given."""
    width = width or isqrt(len(line)) or 1
    return [line[start : start + width] for start in range(0, len(line), width)]


def marks_in(rows: Sequence[str]) -> Marks:
    return frozenset("".join(rows).upper())


@lru_cache(maxsize=1024)
def readings(marks: Marks, options: ReadOptions) -> tuple[Alphabet, ...]:
    """The alphabets that give these marks different meanings, likeliest first."""
    fitting = [alphabet for alphabet in alphabets(options) if marks <= alphabet.marks]
    whole = [alphabet for alphabet in fitting if alphabet.symbols <= marks]
    sample = "".join(marks)
    meanings: dict[str, Alphabet] = {}
    for alphabet in whole or fitting:
        meanings.setdefault(alphabet.in_digits(sample), alphabet)
    return tuple(meanings.values())


def in_digits(grids: list[RawGrid], options: ReadOptions) -> list[RawGrid]:
    """Each grid and its answer in 0, 1 and dots, or else with a fault."""
    every = grids + [grid.answer for grid in grids if grid.answer]
    are_plain = not "".join(grid.cells for grid in every).translate(_WITHOUT_PLAIN)
    if are_plain and not (options.marks or options.blank):
        return grids
    chosen = _alphabets_of(every, options)

    def rewritten(grid: RawGrid) -> RawGrid:
        if grid.answer:
            grid = grid._replace(answer=rewritten(grid.answer))
        if grid.fault or grid.is_settled:
            return grid
        alphabet = chosen[marks := marks_in(grid.rows)]
        if alphabet is None or _mixes_blanks(marks, alphabet, options):
            return grid._replace(fault=_fault(grid, marks, options))
        return grid._replace(rows=list(map(alphabet.in_digits, grid.rows)))

    return list(map(rewritten, grids))


def _alphabets_of(grids: list[RawGrid], options: ReadOptions) -> dict[Marks, Alphabet | None]:
    """The alphabet for each set of marks that these grids use."""
    groups: dict[Marks, list[RawGrid]] = {}
    for grid in grids:
        if not (grid.fault or grid.is_settled):
            groups.setdefault(marks_in(grid.rows), []).append(grid)
    has_blanks = any(marks & BLANKS for marks in groups)
    chosen = {marks: _evident(marks, group, has_blanks, options) for marks, group in groups.items()}
    in_use = {alphabet for alphabet in chosen.values() if alphabet}
    if _ZERO_IS_BLANK in in_use and (group := groups.get(frozenset("01"))):
        sample = [grid.rows for grid in group[:LARGEST_SAMPLE]]  # no 2 may be among the givens
        chosen[frozenset("01")] = min(DIGITS, _ZERO_IS_BLANK, key=partial(_misfit, sample))
    return {marks: chosen[marks] or _as_elsewhere(marks, in_use, options) for marks in groups}


def _evident(
    marks: Marks, group: list[RawGrid], has_blanks: bool, options: ReadOptions
) -> Alphabet | None:
    """The alphabet that these grids show by themselves. `has_blanks`: the file has dots."""
    choices = [a for a in readings(marks, options) if a.symbols <= marks]
    sample = [grid.rows for grid in group[:LARGEST_SAMPLE]]
    text = "".join(map("".join, sample)).upper()
    if len(choices) > 1:
        (least, best), (next_least, _) = sorted((_misfit(sample, a), a) for a in choices)[:2]
        is_clear = next_least > 2 * least + 2
        choices = [best] if is_clear else [a for a in choices if _all_sound(sample, a)]
    if len(choices) != 1:
        return None
    (best,) = choices
    may_be_slip = best.blank and not options.blank and _is_rare(best.blank, text)
    return None if may_be_slip and (has_blanks or not _all_sound(sample, best)) else best


def _is_rare(mark: str, text: str) -> bool:
    return text.count(mark) < FEWEST_BLANKS * len(text)


def _as_elsewhere(marks: Marks, in_use: set[Alphabet], options: ReadOptions) -> Alphabet | None:
    """For grids that show too little: the alphabet of the file's other grids."""
    fitting = [a for a in alphabets(options) if marks <= a.marks]
    pairs = {alphabet[:2] for alphabet in in_use}
    one_sided = [a for a in fitting if a[:2] in pairs and not a.symbols <= marks]
    fitting = [a for a in fitting if a in in_use] or one_sided
    if len({alphabet.in_digits("".join(marks)) for alphabet in fitting}) == 1:
        return fitting[0]
    choices = readings(marks, options)
    return choices[0] if choices and not choices[0].symbols <= marks else None


def _mixes_blanks(marks: Marks, alphabet: Alphabet, options: ReadOptions) -> bool:
    """An empty cell among dots is a lost square, and a star among dots may be the other symbol."""
    blanks = marks - alphabet.symbols
    doubtful = " " in blanks or not alphabet.symbols <= marks
    return len(blanks) > 1 and doubtful and not options.blank


def _misfit(sample: list[list[str]], alphabet: Alphabet) -> int:
    """How often the rules are broken in plain sight."""
    columns = [map("".join, zip(*rows, strict=False)) for rows in sample]
    lines = list(map(alphabet.in_digits, chain(*sample, *columns)))
    return sum(
        line.count(symbol * 3) + (line.count(symbol) > (len(line) + 1) // 2)
        for line in lines
        for symbol in "01"
    )


def _all_sound(sample: list[list[str]], alphabet: Alphabet) -> bool:
    return all(_finishes([alphabet.in_digits(row) for row in rows]) for rows in sample)


def is_sound(
    rows: Sequence[str], options: ReadOptions, signs: Sequence[Sequence[Any]] = ()
) -> bool:
    """Whether steps finish these rows under some rules: strong evidence for a reading."""
    return any(
        _finishes(list(map(a.in_digits, rows)), signs) for a in readings(marks_in(rows), options)
    )


def _finishes(rows: list[str], signs: Sequence[Sequence[Any]] = ()) -> bool:
    width, height, cells = max(map(len, rows), default=0), len(rows), "".join(rows)
    in_range = MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE
    if not in_range or set(map(len, rows)) != {width} or cells.strip("01."):
        return False
    grid = Grid(width, height, cells).with_signs(signs)
    every = product((True, False), ODD_CONVENTIONS)
    for rules in {Rules(*each).for_shape(width, height) for each in every}:
        reached = not why_impossible(width, height, rules) and ENGINE.reach(grid, rules, "expert")
        if reached and reached.is_full:
            return True
    return False


def _fault(grid: RawGrid, marks: Marks, options: ReadOptions) -> str:
    counts = Counter(grid.cells.upper())
    choices = [a for a in readings(marks, options) if a.blank]
    if len(choices) > 1 and min(counts[a.blank] for a in choices) > 2:
        held, cure = ", ".join(sorted(marks)), either(Option("blank", a.blank) for a in choices)
        text = f"The grid holds {held}, and it is not clear which is an empty square. Add "
        return Remark(Message(text, cure, "."), "unclear-marks")
    usual = [a for a in alphabets(options) if not choices or not a.blank] or choices
    nearest = max(usual or [DIGITS], key=lambda alphabet: sum(counts[m] for m in alphabet.marks))
    return _stray_mark(grid, nearest, counts)


def _stray_mark(grid: RawGrid, nearest: Alphabet, counts: Counter[str]) -> Remark:
    """Name the first mark outside the alphabet, or else the first of a second kind of blank."""
    strays, blanks = counts.keys() - nearest.marks, counts.keys() - nearest.symbols
    cure = (
        f"Write each square as {nearest.zero}, {nearest.one} or {nearest.blank or 'a dot'}"
        + OR_NAME_MARKS
    )
    if not strays:
        commonest = max(sorted(blanks), key=counts.__getitem__)
        strays = blanks - {commonest}
        cure = f"Other empty squares are {_shown(commonest)}. " + _OR_TWO_BLANKS
    squares = ((r, c, mark) for r, row in enumerate(grid.rows) for c, mark in enumerate(row))
    r, c, mark = next(square for square in squares if strays.intersection(square[2].upper()))
    text = f"Square {c + 1} of {grid.row_place(r)} is {_shown(mark)}. " + cure
    if mark == " ":
        return Remark(text, "lost-square", row=r + 1, column=c + 1)
    if sum(counts[stray] for stray in strays) > len(grid.rows):  # too many for a typing error
        return Remark(text, "unclear-marks")
    return Remark(text, "bad-square", row=r + 1, column=c + 1, held=mark)


def _shown(mark: str) -> str:
    return "left empty" if mark == " " else repr(mark)
