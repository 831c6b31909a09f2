"""Plain text and Markdown: runs of rows become grids, and the other lines captions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from publisher.groups import consecutive
from publisher.reading.files.delimited import is_separated, separator_of
from publisher.reading.grids import cells, looks, one_line, signs, typed, typed_signs
from publisher.reading.grids.headings import tidy
from publisher.reading.grids.line_kinds import CELL_WORDS, LONGEST_LINE, LineKind
from publisher.reading.grids.marks import OR_NAME_MARKS, known_marks
from publisher.reading.grids.neighbours import classify
from publisher.reading.messages import Remark
from publisher.reading.pieces import (
    CaptionLine,
    Locate,
    Piece,
    RawGrid,
    ReadOptions,
    Skipped,
    Unjudged,
)
from publisher.reading.seen import Passage

_IN_GRID = (LineKind.ROW, LineKind.RULE)
_STRANGE = Remark(
    "These lines look like a grid, in marks that are not known. Write each square as 0, 1 or a dot"
    + OR_NAME_MARKS,
    "unclear-marks",
)
_LONE_SIGN = re.compile(r"(?<!=)=(?!=)")
_STROKE = re.compile(r"\s*([-_*–—])(?: ?\1)*\s*")


def passage(text: str) -> Passage:
    lines = re.split(r"\r{0,2}\n|[\r\v\x85\u2028\u2029]", text)
    return Passage(lines, lambda n: f"line {n + 1}")


def read_all(parts: Iterable[Piece | Passage], options: ReadOptions) -> list[Piece]:
    """With each passage among some pieces read in its turn."""
    pieces: list[Piece] = []
    for part in parts:
        pieces += read(part, options) if isinstance(part, Passage) else [part]
    return pieces


def read(text: Passage, options: ReadOptions) -> list[Piece]:
    signed = {b.lines[0]: b for b in typed_signs.blocks(text.lines, text.locate, options)}
    in_grids = {n for block in signed.values() for n in block.lines}
    others = ["" if n in in_grids else line for n, line in enumerate(text.lines)]
    lines, kinds = classify(others, options)
    for n in signed:
        kinds[n] = LineKind.WORDS  # so that it is a run by itself
    pieces: list[Piece] = []
    heads: list[str] = []  # the parts of the last caption, which may head grids side by side
    for run in _runs(kinds):
        if (n := run[0]) in signed:
            found = _with_looks([signed[n].grid], text, signed[n].rows)
        elif kinds[n] is LineKind.STRANGE:
            found = [RawGrid(text.locate(n), [], fault=_STRANGE)]
        elif kinds[n] in _IN_GRID:
            found = _in_run(run, lines, kinds, text, options)
            in_grids.update([n - 1, *run] if found else ())
            if len(heads) == len(found) > 1:  # "Puzzle 1    Puzzle 2"
                pieces.pop()
                found = list(chain(*zip(map(CaptionLine, map(tidy, heads)), found, strict=True)))
        elif found := _with_looks(one_line.read(lines[n], text.locate(n), options), text, run):
            in_grids.add(n)
        else:
            if words := tidy(text.lines[n][:LONGEST_LINE].lstrip("> ")):
                pieces.append(CaptionLine(words, text.states_size))
                heads = re.split(r"\s{2,}|\t", lines[n].strip())
            continue
        pieces += found
        heads = []
    return pieces + _hidden_grids(text, in_grids, options)


def _in_run(
    run: list[int], lines: list[str], kinds: list[LineKind], text: Passage, options: ReadOptions
) -> list[Piece]:
    """A lone = between its rows looks like a drawn rule. It is a sign that could not be placed."""
    parts = _parts(lines, [n for n in run if kinds[n] is LineKind.ROW])
    if parts and any(kinds[n] is LineKind.RULE and _LONE_SIGN.search(lines[n]) for n in run[1:-1]):
        return [RawGrid(text.locate(run[0]), [], fault=signs.UNCLEAR)]
    return [
        piece
        for part in parts
        for piece in _with_looks(_grids(lines, part, text.locate, options), text, part)
    ]


def _runs(kinds: list[LineKind]) -> Iterator[list[int]]:
    """The lines of each grid together, and each other line that is not empty by itself."""
    alike = [LineKind.ROW if kind in _IN_GRID else kind for kind in kinds]
    for kind, group in groupby(range(len(kinds)), alike.__getitem__):
        if kind in (LineKind.ROW, LineKind.STRANGE):
            yield list(group)
        elif kind is not LineKind.EMPTY:
            yield from ([n] for n in group)


def _with_looks(pieces: Iterable[Piece], text: Passage, rows: Sequence[int]) -> list[Piece]:
    if not text.spans:
        return list(pieces)
    above, *lines = (text.spans.get(n, ()) for n in (rows[0] - 1, *rows))
    return [looks.of_lines(p, lines, above) if isinstance(p, RawGrid) else p for p in pieces]


def _hidden_grids(text: Passage, in_grids: set[int], options: ReadOptions) -> list[Piece]:
    """Lines outside the grids, from which a grid's worth of marks and little else is left out."""
    found: list[Piece] = []
    for run in consecutive(sorted(text.spans.keys() - in_grids)):
        hidden = "".join(s.text for n in run for s in text.spans[n] if s.look.left_out).split()
        marks = sum(len(word) for word in hidden if known_marks(options).issuperset(word))
        if marks >= one_line.FEWEST_SQUARES and 2 * marks > sum(map(len, hidden)):
            found.append(Unjudged(Skipped.HIDDEN_GRID, text.locate(run[0])))
    return found


def _grids(
    lines: list[str], part: list[int], locate: Locate, options: ReadOptions
) -> Iterator[Piece]:
    def place(row: int) -> str:
        return locate(part[min(row, len(part) - 1)])

    rows = [lines[n] for n in part]
    if not "".join(rows).strip("01."):
        yield RawGrid(place(0), rows, place)
    elif separator := _separator(rows):
        fields = [[field.strip(" \"'") for field in row.split(separator)] for row in rows]
        yield from read_all(cells.in_fields(fields, place, options), options)
    else:
        yield from typed.read(rows, place, options)


def _parts(lines: list[str], rows: list[int]) -> list[list[int]]:
    """The rows of a run without underlines, parted where a drawn line divides two grids."""
    if not (rows := _without_strokes(lines, rows)):
        return []
    parts = consecutive(rows)
    if len(parts) > 1 and "|" in lines[rows[0]]:
        return [_without_empty_header(lines, rows)]
    return parts if min(map(len, parts)) >= 2 else [rows]


def _without_strokes(lines: list[str], rows: list[int]) -> list[int]:
    """A line of dashes is an empty row only where the other rows use dashes too."""
    strokes = {n for n in rows if _STROKE.fullmatch(lines[n])}
    if not strokes:
        return rows
    if not (real := [lines[n].strip() for n in rows if n not in strokes]):
        return rows if len(rows) >= 4 else []
    used, lengths = set("".join(real)), set(map(len, real))
    is_square = len(real) == len(real[0].replace(" ", ""))

    def is_row(stroke: str) -> bool:
        return stroke[0] in used and (len(stroke) in lengths or not is_square)

    return [n for n in rows if n not in strokes or is_row(lines[n].strip())]


def _without_empty_header(lines: list[str], rows: list[int]) -> list[int]:
    """A Markdown table must have a header, so authors leave it empty or put the first row in it."""
    is_markdown = len(rows) > 3 and rows[1] == rows[0] + 2 and rows[2] == rows[1] + 1
    if not is_markdown or lines[rows[0]].strip("| \t"):
        return rows
    width = lines[rows[0]].count("|") - 1
    return rows[1:] if len(rows) == width + 1 or (len(rows) != width and len(rows) % 2) else rows


def _separator(rows: list[str]) -> str | None:
    """What parts the squares, if each stands in a field of its own: `0,,1,` and not `0.1.,1..0`."""
    separator = separator_of(rows)
    if not separator or "|" in rows[0] or not is_separated(rows, separator):
        return None
    fields = [field.strip(" \"'") for row in rows for field in row.split(separator)]
    long = sum(len(field) > 1 and not CELL_WORDS.fullmatch(field) for field in fields)
    return separator if 2 * long < len(rows) or 8 * long < len(fields) else None
