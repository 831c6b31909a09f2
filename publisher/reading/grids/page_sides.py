"""A spreadsheet prints the columns that do not fit on later pages, at the same heights."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from publisher.reading.grids import one_line, records, ruled
from publisher.reading.grids.arrange import TextRun, lines_of, phrases
from publisher.reading.grids.page import PageContent
from publisher.reading.grids.ruled import RuledTable
from publisher.reading.grids.ruling import are_aligned
from publisher.reading.pieces import ReadOptions

MARGIN = 0.22  # of the page's width: a grid that ends farther from the edge was not cut by it
MOST_PAGES = 100  # from a row's first page to its second


class Cut(NamedTuple):
    page: PageContent
    left: RuledTable
    later: PageContent
    right: RuledTable


def join(pages: list[PageContent], options: ReadOptions) -> None:
    _join_grids(pages, options)
    _join_lists(pages, options)


def _join_grids(pages: list[PageContent], options: ReadOptions) -> None:
    """All the cut grids of a sheet go on the same number of pages later. One good fit shows it."""
    cuts: dict[int, list[Cut]] = defaultdict(list)
    at_edge: list[tuple[int, RuledTable]] = []
    for n, page in enumerate(pages):
        for right in (t for t in page.tables if t.lattice.xs[0] < MARGIN * page.width):
            for earlier, left in at_edge:
                if _may_continue(left, right):
                    cuts[n - earlier].append(Cut(pages[earlier], left, page, right))
        at_edge += ((n, t) for t in page.tables if t.lattice.xs[-1] > (1 - MARGIN) * page.width)
        del at_edge[:-MOST_PAGES]
    for alike in (alike for alike in cuts.values() if _one_fits(alike, options)):
        for page, left, later, right in alike:
            if left in page.tables and right in later.tables:
                page.tables[page.tables.index(left)] = _side_by_side(left, right)
                later.tables.remove(right)


def _may_continue(left: RuledTable, right: RuledTable) -> bool:
    """Two squares, or two titled grids, are the same place on two pages of a book."""
    are_whole = right.title or (left.width == right.width == len(left.rows))
    is_level = len(left.rows) == len(right.rows) and are_aligned(left.lattice.ys, right.lattice.ys)
    return is_level and not are_whole and left.holds_marks and right.holds_marks


def _one_fits(cuts: list[Cut], options: ReadOptions) -> bool:
    """Whether any two parts make a square, or a sound puzzle that the right part alone is not."""
    above = 0  # the rows of the part before, since the page's end may cut a grid as well
    for _, left, _, right in cuts[:20]:
        is_square = left.width + right.width in (len(left.rows), len(left.rows) + above)
        parts = left, right, _side_by_side(left, right)
        sound_left, sound_right, sound_whole = (ruled.is_sound_grid(t, options) for t in parts)
        if is_square and (sound_whole or not (sound_left and sound_right)):
            return True
        if sound_whole and not sound_right:
            return True
        above = len(left.rows)
    return False


def _side_by_side(left: RuledTable, right: RuledTable) -> RuledTable:
    rows = [a + b for a, b in zip(left.rows, right.rows, strict=True)]
    return left.joined(right, (0, left.width), rows)


def _join_lists(pages: list[PageContent], options: ReadOptions) -> None:
    """Some pages of names and levels under a header, then as many with a grid on each line."""
    lines = [_lines(page) for page in pages]
    tops = [[line[0].top for line in own] for own in lines]
    for start, own in enumerate(lines):
        if not any(records.meaning(run.text) for line in own[:3] for run in line):
            continue
        for count in range(1, min((len(pages) - start) // 2, MOST_PAGES) + 1):
            left, right = range(start, start + count), range(start + count, start + 2 * count)
            if not all(tops[n] and are_aligned(tops[n], tops[n + count]) for n in left):
                continue
            on_left = any(_lists_grids(lines[n], options) for n in left)
            if on_left != any(_lists_grids(lines[n], options) for n in right):
                for n in left:
                    _move_beside(pages[n], pages[n + count], lines[n], lines[n + count])
                    lines[n + count], tops[n + count] = [], []
                break


def _lines(page: PageContent) -> list[list[TextRun]]:
    """All its text, ruled or not. Nothing if it has a grid."""
    if page.grids or any(table.holds_marks for table in page.tables):
        return []
    in_tables = (phrases(table.glyphs[page.place], 3) for table in page.tables)
    return lines_of([*page.words, *(run for runs in in_tables for run in runs)])


def _lists_grids(lines: list[list[TextRun]], options: ReadOptions) -> bool:
    return any(one_line.read(run.text, "", options) for line in lines[:3] for run in line)


def _move_beside(
    page: PageContent, rest: PageContent, own: list[list[TextRun]], others: list[list[TextRun]]
) -> None:
    page.words = list(chain(*own))
    for run in chain(*others):
        page.words.append(run._replace(left=run.left + page.width, right=run.right + page.width))
    page.tables, rest.tables, rest.words = [], [], []
