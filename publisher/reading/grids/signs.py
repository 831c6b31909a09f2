"""The signs = and × between squares: in a record's list, or in the narrow cells of a table."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from publisher.errors import BitpressError
from publisher.logic.grid import DIFFERENT, SAME, Sign, SignMark
from publisher.reading.grids.marks import known_marks
from publisher.reading.messages import Remark
from publisher.reading.pieces import NO_OPTIONS, RawGrid
from publisher.reading.seen import Cell, look_of

# A spreadsheet saves = as '= in some files, to tell it from a formula.
MEANING: dict[str, SignMark] = {
    **dict.fromkeys([*"=＝‖∥", "'="], SAME),
    **dict.fromkeys("xX×✕✖⨯✗≠", DIFFERENT),
}
SURE = frozenset(MEANING) - set("xX×")  # these three may also be a symbol or an empty square
SHAPE = "◆"  # stands for anything drawn that is no sign
UNCLEAR = Remark(
    "The grid has signs, and it is not clear between which squares they stand. Put each right "
    "between its two squares, and give every square a 0, a 1, a dot or a border.",
    "unclear-signs",
)

_LISTED = re.compile(r"(\d{1,3})\D+?(\d{1,3})\D+?(\d{1,3})\D+?(\d{1,3})[\s,;:\"']*([=xX×])")


def listed(value: object) -> Sequence[Sequence[Any]]:
    """The `signs` of a record: a list, or in a sheet a text such as "1,1,1,2,= 1,2,2,2,x"."""
    if isinstance(value, str) and not _LISTED.sub("", value).strip(" \n,;/|[]()\"'"):
        return [(*map(int, found[:4]), found[4]) for found in _LISTED.findall(value)]
    if isinstance(value, list):
        return value
    if not value:
        return ()
    raise BitpressError(
        f"Its signs are {str(value)[:30]!r}. Write each as the row and column of both squares, "
        'then = or x, as in [1, 2, 1, 3, "="].'
    )


def between_squares(cells: Sequence[Sequence[str]]) -> dict[Cell, str] | None:
    """What stands in a table's narrow cells. None if all its cells are squares.

    | 0 | = |   |   | 1 |
    |   |   | × |   |   |
    | 1 |   |   |   |   |
    """
    height, width = len(cells), len(cells[0]) if cells else 0
    if not (height % 2 and width % 2) or min(height, width) < 3 or {*map(len, cells)} != {width}:
        return None
    held = dict(_held(cells))
    between = {(r, c): text for (r, c), text in held.items() if r % 2 or c % 2}
    signs = [text for (r, c), text in between.items() if (r + c) % 2 and text in MEANING]
    if not SURE.isdisjoint(signs):
        return between if 2 * len(signs) >= len(between) else None
    strange = sum(text not in known_marks(NO_OPTIONS) | MEANING.keys() for text in between.values())
    is_spaced_out = len(signs) + strange == len(between) and len(held) >= 4
    return between if is_spaced_out and min(height, width) >= 7 else None


def _held(cells: Sequence[Sequence[str]]) -> Iterator[tuple[Cell, str]]:
    for r, row in enumerate(cells):
        for c, cell in enumerate(row):
            text = cell.strip().replace("\ufe0f", "")
            if text or look_of(cell).unknown:
                yield (r, c), text or SHAPE


def added_to(grid: RawGrid, between: dict[Cell, str]) -> RawGrid:
    """`between` counts squares and the gaps between them alike: (0, 1) follows the first square."""
    width, height = grid.shape
    signs = []
    for (r, c), held in between.items():
        if not ((r + c) % 2 and 0 <= r < 2 * height - 1 and 0 <= c < 2 * width - 1):
            return grid._replace(fault=grid.fault or UNCLEAR)
        ends = r // 2 + 1, c // 2 + 1, (r + 1) // 2 + 1, (c + 1) // 2 + 1
        if held not in MEANING:
            return grid._replace(fault=grid.fault or _bad_sign(*ends, held[:20]))
        signs.append(Sign(*ends, MEANING[held]))
    return grid._replace(signs=signs) if signs else grid


def _bad_sign(row: int, column: int, row2: int, column2: int, held: str) -> Remark:
    text = (
        f"Between row {row}, column {column} and row {row2}, column {column2} stands {held!r}. "
        "Write = or × there, or nothing."
    )
    return Remark(text, "bad-sign", row=row, column=column, row2=row2, column2=column2, held=held)
