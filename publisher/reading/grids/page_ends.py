"""What the end of a page cut in two is joined, before anything is made of its cells or looks."""

from itertools import groupby, pairwise
from statistics import median

from publisher.reading.grids import one_line, ruled, table
from publisher.reading.grids.arrange import Patch, TextRun, lines_of, middle
from publisher.reading.grids.headings import is_numbered
from publisher.reading.grids.marks import is_sound, mark_of
from publisher.reading.grids.page import PageContent, patch_of
from publisher.reading.grids.ruled import RuledTable
from publisher.reading.grids.ruling import are_aligned
from publisher.reading.pieces import RawGrid, ReadOptions
from publisher.reading.seen import PLAIN, look_of

WHOLE_ROW = 0.85  # of the usual height: a lower row at a page's end is a piece of one


def join_downwards(pages: list[PageContent], options: ReadOptions) -> None:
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
            if _is_cut(upper, lower, whole := _stacked(upper, lower), between, options):
                page.tables[page.tables.index(upper)] = whole
                following.tables.remove(lower)
                starts.remove(lower)


def _lies_beyond(other: Patch | TextRun, own: Patch, side: int) -> bool:
    """`side` is 1 for below, and -1 for above."""
    return middle(other)[1] > own.bottom if side > 0 else middle(other)[1] < own.top


def _is_outermost(own: RuledTable, page: PageContent, side: int) -> bool:
    patch, others = patch_of(own), [*map(patch_of, page.tables), *page.pictured]
    return not any(
        _lies_beyond(o, patch, side) and o.left < patch.right and patch.left < o.right
        for o in others
    )


def _words_beyond(own: RuledTable, page: PageContent, side: int) -> list[str]:
    return [run.text for run in page.words if _lies_beyond(run, patch_of(own), side)]


def _have_same_columns(upper: RuledTable, lower: RuledTable) -> bool:
    above, below = upper.lattice.xs, lower.lattice.xs
    return upper.width == lower.width and are_aligned(above, below, below[0] - above[0])


def _is_cut(
    upper: RuledTable,
    lower: RuledTable,
    whole: RuledTable,
    between: list[str],
    options: ReadOptions,
) -> bool:
    if not (_holds_marks(upper) and _holds_marks(lower)):
        return not between and not _holds_marks(whole)  # a list of puzzles
    width, height = _shape(whole)
    if width == height and not any(map(is_numbered, between)):
        return not (_is_sound(upper, options) and _is_sound(lower, options))
    if between:
        return False
    if min(_shape(upper)[1], _shape(lower)[1]) < width:
        return not (_is_sound(upper, options) and _is_sound(lower, options))
    return _is_sound(whole, options) and not _is_sound(upper, options)


def _squares(part: RuledTable) -> table.CellTexts:
    """Without a title, or the numbers of rows and columns."""
    rows = [row for row in part.rows[bool(part.title) :] if not table.numbers_columns(row)]
    return table.without_row_numbers(rows)


def _shape(part: RuledTable) -> tuple[int, int]:
    rows = _squares(part)
    return len(rows[0]) if rows else part.width, len(rows)


def _holds_marks(part: RuledTable) -> bool:
    filled = [
        mark_of(cell)
        for row in part.rows[bool(part.title) and len(part.rows) > 1 :]
        for cell in row
        if cell
    ]
    return 2 * filled.count(None) <= len(filled) or _is_one_title(part)


def _is_one_title(part: RuledTable) -> bool:
    return (
        len(part.rows) == 1
        and is_numbered(part.title)
        and part.width >= 4
        and "/" not in part.title
    )


def _is_sound(part: RuledTable, options: ReadOptions) -> bool:
    grids = (p for p in ruled.read(part, options) if isinstance(p, RawGrid) and not p.fault)
    return any(len(g.rows) >= 4 and is_sound(g.rows, options, g.signs) for g in grids)


def _stacked(upper: RuledTable, lower: RuledTable) -> RuledTable:
    """The page may also end inside a row, and the next may repeat the table's header."""
    rows, heights, places = [*upper.rows], [*upper.heights], [*upper.places]
    skipped = int(lower.rows[0] == rows[0] and bool(upper.title or table.numbers_columns(rows[0])))
    usual = median(heights[:-1] + lower.heights[1:] or [max(heights + lower.heights)])
    last, first = (
        heights[-1] / usual,
        lower.heights[skipped:][0] / usual if lower.rows[skipped:] else 1,
    )
    if max(last, first) < WHOLE_ROW and last + first > 0.6:
        rows[-1] = [
            b if _shows(b) and not a else a + b if a and b else a
            for a, b in zip(rows[-1], lower.rows[skipped], strict=True)
        ]
        heights[-1], skipped = usual, skipped + 1
    else:
        if last < WHOLE_ROW and not any(rows[-1]) and len(rows) > 1:
            del rows[-1], heights[-1], places[-1]
        skipped += first < WHOLE_ROW and not any(lower.rows[skipped])
    shift = len(rows) - skipped
    return RuledTable(
        upper.lattice,
        rows + lower.rows[skipped:],
        places + lower.places[skipped:],
        heights + lower.heights[skipped:],
        upper.signs | {(r + 2 * shift, c): mark for (r, c), mark in lower.signs.items()},
        upper.title,
        upper.glyphs | lower.glyphs,
        ruled.unreadable(places[0]) if upper.drawn or lower.drawn else None,
    )


def _shows(cell: str) -> bool:
    return bool(cell) or look_of(cell) != PLAIN


def join_sideways(pages: list[PageContent], options: ReadOptions) -> None:
    """A spreadsheet prints the columns that do not fit on later pages, at the same height."""
    waiting: list[tuple[PageContent, RuledTable]] = []
    for page in pages:
        for right in list(page.tables):
            pairs = ((p, t) for p, t in waiting if p is not page and _may_continue(t, right))
            for earlier, left in pairs:
                if _is_cut_sideways(left, whole := _side_by_side(left, right), options):
                    earlier.tables[earlier.tables.index(left)] = whole
                    page.tables.remove(right)
                    waiting.remove((earlier, left))
                    break
            else:
                if not _holds_marks(right) or _shape(right)[0] < _shape(right)[1]:
                    waiting = [*waiting[-200:], (page, right)]
    _join_lists(pages, options)


def _may_continue(left: RuledTable, right: RuledTable) -> bool:
    return len(left.rows) == len(right.rows) and are_aligned(left.lattice.ys, right.lattice.ys)


def _is_cut_sideways(left: RuledTable, whole: RuledTable, options: ReadOptions) -> bool:
    if not _holds_marks(left):
        return len(set(whole.rows[0])) == whole.width and bool(ruled.read(whole, options))
    is_square = len(set(_shape(whole))) == 1
    return (is_square or _is_sound(whole, options)) and not _is_sound(left, options)


def _side_by_side(left: RuledTable, right: RuledTable) -> RuledTable:
    return RuledTable(
        left.lattice,
        [a + b for a, b in zip(left.rows, right.rows, strict=True)],
        left.places,
        left.heights,
        left.signs | {(r, c + 2 * left.width): mark for (r, c), mark in right.signs.items()},
        left.title,
        left.glyphs | right.glyphs,
        ruled.unreadable(left.places[0]) if left.drawn or right.drawn else None,
    )


def _join_lists(pages: list[PageContent], options: ReadOptions) -> None:
    """The same for a list without borders: pages of names, then as many of grids."""
    if any(page.tables or page.pictured for page in pages):
        return
    runs = [list(run) for _, run in groupby(pages, lambda page: _lists_grids(page, options))]
    for left, right in pairwise(runs):
        pairs = list(zip(left[-len(right) :], right, strict=False))
        if all(_have_same_lines(*pair) for pair in pairs):
            for page, rest in pairs:
                by = page.width
                moved = (
                    run._replace(left=run.left + by, right=run.right + by) for run in rest.words
                )
                rest.words, page.words = [*page.words, *moved], []
                rest.width += by


def _lists_grids(page: PageContent, options: ReadOptions) -> bool:
    lines = lines_of(page.words)[:10]
    holding = sum(any(one_line.read(run.text, "", options) for run in line) for line in lines)
    return 2 * holding >= len(lines) > 0


def _have_same_lines(one: PageContent, other: PageContent) -> bool:
    tops = [[line[0].top for line in lines_of(page.words)] for page in (one, other)]
    return bool(tops[0]) and are_aligned(tops[0], tops[1])
