"""Tables that the end of a page cut in two. They are joined before their cells are read."""

from itertools import pairwise
from statistics import median

from publisher.reading.grids import ruled, table
from publisher.reading.grids.arrange import Patch, TextRun, middle
from publisher.reading.grids.headings import is_numbered
from publisher.reading.grids.page import PageContent
from publisher.reading.grids.ruled import RuledTable
from publisher.reading.grids.ruling import are_aligned
from publisher.reading.pieces import ReadOptions
from publisher.reading.seen import PLAIN, look_of

WHOLE_ROW = 0.85  # of the usual height: a lower row at a page's end is a piece of one


def join(pages: list[PageContent], options: ReadOptions) -> None:
    """From the last page back, since a long list runs over many."""
    for page, following in reversed(list(pairwise(pages))):
        starts = [each for each in following.tables if _is_outermost(each, following, -1)]
        for upper in (each for each in page.tables if _is_outermost(each, page, 1)):
            alike = (each for each in starts if _have_same_columns(upper, each))
            lower = min(
                alike, key=lambda t: abs(t.lattice.xs[0] - upper.lattice.xs[0]), default=None
            )
            if not lower:
                continue
            between = _words_beyond(upper, page, 1) + _words_beyond(lower, following, -1)
            if _is_cut(upper, lower, between, options):
                page.tables[page.tables.index(upper)] = _stacked(upper, lower)
                following.tables.remove(lower)
                starts.remove(lower)


def _lies_beyond(other: Patch | TextRun, own: Patch, side: int) -> bool:
    """`side` is 1 for below, and -1 for above."""
    return middle(other)[1] > own.bottom if side > 0 else middle(other)[1] < own.top


def _is_outermost(own: RuledTable, page: PageContent, side: int) -> bool:
    patch = own.patch
    in_line = (each for each in page.patches if each.left < patch.right and patch.left < each.right)
    return not any(_lies_beyond(other, patch, side) for other in in_line)


def _words_beyond(own: RuledTable, page: PageContent, side: int) -> list[str]:
    return [run.text for run in page.words if _lies_beyond(run, own.patch, side)]


def _have_same_columns(upper: RuledTable, lower: RuledTable) -> bool:
    above, below = upper.lattice.xs, lower.lattice.xs
    return upper.width == lower.width and are_aligned(above, below, below[0] - above[0])


def _is_cut(upper: RuledTable, lower: RuledTable, between: list[str], options: ReadOptions) -> bool:
    whole = _stacked(upper, lower)
    if not (upper.holds_marks and lower.holds_marks):
        return not between and not whole.holds_marks  # a list of puzzles
    width, height = whole.shape
    if between and (width != height or any(map(is_numbered, between))):
        return False
    sound = [ruled.is_sound_grid(part, options) for part in (upper, lower, whole)]
    return are_one_grid(width, upper.shape[1], lower.shape[1], sound)


def are_one_grid(width: int, above: int, below: int, sound: list[bool]) -> bool:
    """For so many rows above and below a page's end. Half of an answer is often sound too."""
    is_upper_sound, is_lower_sound, is_whole_sound = sound
    if above == below and above + below != width and is_upper_sound and is_lower_sound:
        return False
    if is_whole_sound:
        return True
    return min(above, below) < width and not (is_upper_sound and is_lower_sound)


def _stacked(upper: RuledTable, lower: RuledTable) -> RuledTable:
    """The next page may repeat the table's header, and the page may end inside a row."""
    rows, heights, places = [*upper.rows], [*upper.heights], [*upper.places]
    is_header = lower.rows[0] == rows[0] and (upper.title or table.numbers_columns(rows[0]))
    skipped = int(bool(is_header) and len(lower.rows) > 1)
    usual = median(heights[:-1] + lower.heights[1:] or [max(heights + lower.heights)])
    last, first, row = heights[-1] / usual, lower.heights[skipped] / usual, lower.rows[skipped]
    if upper.holds_marks:
        is_split = max(last, first) < WHOLE_ROW and last + first > 0.6
    else:
        is_split = bool(rows[-1][0]) and not row[0]
    if is_split:
        rows[-1], heights[-1], skipped = list(map(_one_cell, rows[-1], row)), usual, skipped + 1
    else:
        skipped += first < 0.6 and not any(row)
        # A sliver on the next page is too thin to be a row, and makes the first one there higher.
        is_stub = last + max(first - 1, 0) < WHOLE_ROW and first < 1.1
        if is_stub and not any(rows[-1]) and len(rows) > 1:
            del rows[-1], heights[-1], places[-1]
    whole = upper.joined(lower, (len(rows) - skipped, 0), rows + lower.rows[skipped:])
    whole.places, whole.heights = places + lower.places[skipped:], heights + lower.heights[skipped:]
    return whole


def _one_cell(above: str, below: str) -> str:
    if above and below:
        return above + (" " if above[-1].isalpha() else "") + below
    return below if below or (not above and look_of(above) == PLAIN) else above
