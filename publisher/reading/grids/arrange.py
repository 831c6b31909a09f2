"""Grids and words that stand anywhere on a page or a sheet, put in reading order."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from publisher.groups import split
from publisher.reading.grids.signs import MEANING
from publisher.reading.pieces import Piece
from publisher.reading.seen import PLAIN, Glyph, Graphic, PagePoint, Passage, Span

SAME_LINE = 3.0  # points
BETWEEN_PHRASES = "   "
MOST_COMPARED = 60  # grids around some words that may be theirs


class Patch(NamedTuple):
    """A grid, and where it stands. Measures grow downwards."""

    top: float
    left: float
    bottom: float
    right: float
    pieces: list[Piece]

    def holds(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom


class TextRun(NamedTuple):
    top: float
    left: float
    bottom: float
    right: float
    text: str
    spans: Sequence[Span] = ()  # of printed text that does not look plain
    xs: Sequence[float] = ()  # of printed text: the middle of each character


def middle(thing: Glyph | Graphic | TextRun | Patch) -> PagePoint:
    return (thing.left + thing.right) / 2, (thing.top + thing.bottom) / 2


def phrases(glyphs: list[Glyph], widest_space: float) -> list[TextRun]:
    """Runs of characters on a line."""
    from_top = sorted(glyphs, key=lambda glyph: glyph.top)
    found: list[TextRun] = []
    for line in split(from_top, lambda line, glyph: glyph.top - line[-1].top > SAME_LINE):
        line.sort(key=lambda glyph: glyph.left)
        found += map(_phrase, split(line, lambda run, g: g.left - run[-1].right > widest_space))
    return [phrase for phrase in found if phrase.text or phrase.spans]


def _phrase(glyphs: list[Glyph]) -> TextRun:
    """Some programs leave a gap between words, and write no space."""
    shown = [glyph for glyph in glyphs if not glyph.look.left_out]
    text, xs = "", []
    for a, b in pairwise(shown + shown[-1:]):
        written = a.text + " " if b.left - a.right > (a.bottom - a.top) / 6 else a.text
        text += written
        xs += [(a.left + a.right) / 2] * len(written)
    is_plain = all(glyph.look == PLAIN for glyph in glyphs)
    spans = [] if is_plain else [Span(glyph.text, glyph.look) for glyph in glyphs]
    first, last, indent = glyphs[0], glyphs[-1], len(text) - len(text.lstrip())
    xs = xs[indent : len(text.rstrip())] if len(text) < 200 else []
    return TextRun(first.top, first.left, last.bottom, last.right, text.strip(), spans, xs)


def lines_of(words: list[TextRun]) -> list[list[TextRun]]:
    """From the top, and each from the left."""
    from_top = sorted(words, key=lambda each: each[:2])
    lines = split(from_top, lambda line, each: middle(each)[1] > line[0].bottom)
    return [sorted(line, key=lambda each: each.left) for line in lines]


def arrange(
    patches: list[Patch],
    words: list[TextRun],
    locate: Callable[[float], str],
    line_height: float,
    is_printed: bool = False,
    below: bool = False,
) -> list[Piece | Passage]:
    """Each grid after the words that belong to it. `locate` names the place at some height.

    With `below`, words close under a grid are its caption.
    """
    patches = in_reading_order(patches)
    by_top = sorted(range(len(patches)), key=lambda n: patches[n].top)
    tops = [patches[n].top for n in by_top]
    owned: list[list[TextRun]] = [[] for _ in range(len(patches) + 1)]
    for each in words:
        level = bisect_left(tops, each.top)
        near = by_top[max(level - MOST_COMPARED, 0) : level + MOST_COMPARED]
        owned[_owner(each, patches, near, line_height, below)].append(each)
    pieces: list[Piece | Passage] = []
    for n, theirs in enumerate(owned):
        if theirs:
            pieces.append(_passage(theirs, locate, is_printed))
        pieces += patches[n].pieces if n < len(patches) else []
    return pieces


def in_reading_order(patches: list[Patch]) -> list[Patch]:
    from_top = sorted(patches, key=lambda patch: patch.top)
    bands = split(from_top, lambda band, patch: patch.top >= middle(band[0])[1])
    return [patch for band in bands for patch in sorted(band, key=lambda patch: patch.left)]


def beside(words: TextRun, patch: Patch) -> float:
    """How far apart they stand sideways."""
    return max(patch.left - words.right + 0.01, words.left - patch.right + 0.01, 0)


def _owner(
    words: TextRun, patches: list[Patch], near: list[int], line_height: float, below: bool
) -> int:
    _, y = middle(words)

    def distance(n: int) -> float:
        patch = patches[n]
        if patch.top <= y <= patch.bottom:
            return 2 * beside(words, patch) + 2 * line_height
        if y < patch.top:
            return patch.top - y + 2 * beside(words, patch)
        is_under = below and not beside(words, patch) and y - patch.bottom < 2.5 * line_height
        return 0 if is_under else inf

    best = min(near, key=distance, default=None)
    return len(patches) if best is None or distance(best) == inf else best


def _passage(words: list[TextRun], locate: Callable[[float], str], is_printed: bool) -> Passage:
    rows = lines_of(words)
    lines: list[str] = []
    tops: list[float] = []
    spans: dict[int, list[Span]] = {}
    for n, row in enumerate(rows):
        if n and row[0].top - rows[n - 1][0].bottom >= 0.9 * (row[0].bottom - row[0].top):
            lines.append("")
            tops.append(row[0].top)
        if any(each.spans for each in row):
            spans[len(lines)] = [s for each in row for s in each.spans or [Span(each.text)]]
        own = _texts(row, rows[n - 1] if n else rows[min(1, len(rows) - 1)])
        lines += own
        tops += [row[0].top] * len(own)
    return Passage(lines, lambda n: locate(tops[n]), not is_printed, spans)


def _texts(row: list[TextRun], neighbour: list[TextRun]) -> list[str]:
    texts = [each.text for each in row if each.text]
    if "\n" in "".join(texts):  # a cell may hold a whole grid, a row to a line
        return "\n\n".join(texts).splitlines()
    line = BETWEEN_PHRASES.join(texts)
    are_signs = row[0].xs and MEANING.keys() >= set(line.split()) and neighbour is not row
    return [_under(_marks(row), _marks(neighbour)) if are_signs else line]


def _marks(row: list[TextRun]) -> list[tuple[float, int, str]]:
    """Where each mark stands on the page and in the text of its line."""
    marks, start = [], 0
    for run in (run for run in row if run.text):
        marks += [
            (x, start + n, mark)
            for n, (x, mark) in enumerate(zip(run.xs, run.text, strict=False))
            if mark != " "
        ]
        start += len(run.text) + len(BETWEEN_PHRASES)
    return marks


def _under(signs: list[tuple[float, int, str]], row: list[tuple[float, int, str]]) -> str:
    """A line of signs, indented so that each is under the mark that it is under on the page."""
    line = ""
    for x, _, sign in signs:
        _, offset, _ = min(row, key=lambda mark: abs(mark[0] - x), default=(0, 0, ""))
        line = line.ljust(offset) + sign
    return line
