"""From pieces to grids, in passes that are the same for every format."""

import re
from collections import Counter
from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from publisher.logic.grid import MAX_SIDE, MIN_SIDE
from publisher.messages import Message, Option
from publisher.reading.grids import blocks, bylines, headings
from publisher.reading.grids.blocks import Headed
from publisher.reading.grids.marks import folded, in_digits, is_nearly_full, is_sound
from publisher.reading.grids.match_captions import Gaps, with_own_captions
from publisher.reading.grids.one_line import FEWEST_SQUARES
from publisher.reading.messages import Remark
from publisher.reading.pieces import (
    CaptionLine,
    GridSize,
    Piece,
    RawGrid,
    ReadOptions,
    Skipped,
    Unjudged,
)

LONGEST_LANDMARK = 60  # characters


class Recognised(NamedTuple):
    grids: list[RawGrid]
    unjudged: list[Unjudged]


def recognise(pieces: Iterable[Piece], options: ReadOptions) -> Recognised:
    """Each grid with what its heading says: in 0, 1 and dots, or else with a fault."""
    grids, gaps, unjudged = _sorted_out(pieces)
    if any(caption.author for gap in gaps for caption in gap):
        grids = bylines.with_authors(grids, gaps)
        gaps = [[caption for caption in gap if caption.text] for gap in gaps]
    headed = with_own_captions(grids, gaps)
    headed = blocks.one_grid_each(headed, options)
    headed = [(above, _shaped(headings.described(grid, above), options)) for above, grid in headed]
    return Recognised(in_digits(_with_bare_numbers(headed), options), unjudged)


def _sorted_out(pieces: Iterable[Piece]) -> tuple[list[RawGrid], Gaps, list[Unjudged]]:
    """The grids, the captions before each and after the last, and what is not judged."""
    grids, gaps, unjudged, words = [], [list[CaptionLine]()], [], None
    for piece in pieces:
        if isinstance(piece, CaptionLine):
            gaps[-1].append(bylines.without_byline(piece))
            words = gaps[-1][-1].text or words
            continue
        heading = _shortened(words) if words and gaps[-1] else None
        if isinstance(piece, Unjudged):
            # A picture that cannot be opened is a puzzle if its heading says so.
            is_puzzle = piece.kind is Skipped.PICTURE and headings.is_numbered(heading)
            if not (is_puzzle and piece.reason):
                is_near = piece.kind not in (Skipped.HIDDEN_SHEET, Skipped.HIDDEN_GRID)
                unjudged.append(piece._replace(heading=heading) if is_near else piece)
                continue
            piece = RawGrid(piece.place, [], fault=Remark(piece.reason, "unreadable-picture"))
        if blocks.is_ornament(piece):
            continue
        if not (piece.fault or any(piece.rows)):
            piece = piece._replace(
                fault="The grid has no squares. Write its rows in 0, 1 and dots."
            )
        if words and piece.place.startswith(("table ", "paragraph ", "picture ")):
            piece = piece._replace(landmark=_shortened(words))
        grids.append(piece)
        gaps.append([])
    return grids, gaps, unjudged


def _shortened(words: str) -> str:
    if len(words) <= LONGEST_LANDMARK:
        return words
    return "… " + words[-LONGEST_LANDMARK:].partition(" ")[2]


def _shaped(grid: RawGrid, options: ReadOptions, usual: GridSize | None = None) -> RawGrid:
    """With a puzzle on one line folded, and a fault if the rows make no grid. Its answer too."""
    if len(grid.rows) == 1 and not grid.fault:
        grid = _folded(grid, usual or grid.size or options.size, options)
    if not grid.fault and (fault := _wrong_shape(grid)):
        grid = grid._replace(fault=fault)
    answer = grid.answer and _shaped(grid.answer, options, None if grid.fault else grid.shape)
    return grid._replace(answer=answer) if answer else grid


def _wrong_shape(grid: RawGrid) -> str | None:
    rows, (width, height) = grid.rows, grid.shape
    if len(set(map(len, rows))) > 1:
        counts = Counter(map(len, rows))
        usual = max(counts, key=lambda length: (counts[length], length == height))
        r = next(r for r, row in enumerate(rows) if len(row) != usual)
        text = (
            f"There are {len(rows[r])} squares in {grid.row_place(r)}, and the other rows have "
            f"{usual}. Add or remove a square there."
        )
        return Remark(text, "row-length", row=r + 1, count=len(rows[r]), usual=usual)
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        text = (
            f"The grid is {width}x{height}; each side must be from {MIN_SIDE} to {MAX_SIDE}. "
            "If these are several grids, put an empty line between them."
        )
        return Remark(text, "size-range", width=width, height=height)
    if grid.size and sorted(grid.size) != sorted(grid.shape):
        return _misfit("{}x{}".format(*grid.size), grid)
    return None


def _folded(grid: RawGrid, size: GridSize | None, options: ReadOptions) -> RawGrid:
    (line,) = grid.rows
    is_whole = len(line) >= FEWEST_SQUARES or grid.is_answer is not None
    if size and size[0] * size[1] == len(line) > 0:
        across, down = (folded(line, side) for side in size)  # a size is written either way round
        turned = size[0] != size[1] and not is_sound(across, options) and is_sound(down, options)
        return grid._replace(rows=down if turned else across, locate=None)
    if isqrt(len(line)) ** 2 == len(line) > 0 and is_whole:
        return grid._replace(rows=folded(line), locate=None)
    needs = (
        f"{size[0]}x{size[1]} has {size[0] * size[1]}" if size else "no square grid has that many"
    )
    text = Message(
        f"The line holds {len(line)} squares, where {needs}. "
        "Add what is missing, or give a rectangle's size with ",
        Option("size"),
        ".",
    )
    return grid._replace(fault=Remark(text, "line-length", count=len(line)))


def _with_bare_numbers(headed: list[Headed]) -> list[RawGrid]:
    """A bare number above a grid is its side, its number, or the count of the file's puzzles."""
    grids = [grid for _, grid in headed]
    bare = {
        n: int(captions[-1].text)
        for n, (captions, _) in enumerate(headed)
        if captions and captions[-1].states_size and re.fullmatch(r"[0-9]{1,2}", captions[-1].text)
    }
    values = list(bare.values())
    for k, (n, value) in enumerate(bare.items()):
        in_sequence = value - 1 in values[max(k - 2, 0) : k] or value + 1 in values[k + 1 : k + 3]
        counts = n == 0 and value in (len(grids), sum(not is_nearly_full(g) for g in grids))
        grids[n] = _under_number(*headed[n], in_sequence, counts)
    return grids


def _under_number(
    captions: list[CaptionLine], grid: RawGrid, in_sequence: bool, counts: bool
) -> RawGrid:
    value = int(captions[-1].text)
    if grid.fault or (grid.shape == (value, value) and not in_sequence):
        return grid
    if in_sequence or value < 2 or (value < 4 and is_nearly_full(grid)):
        return grid._replace(number=value, name=grid.name or str(value))
    gives_sides = sorted(c.text for c in captions[-2:]) == sorted(map(str, grid.shape))
    return grid if gives_sides or counts else grid._replace(fault=_misfit(str(value), grid))


def _misfit(stated: str, grid: RawGrid) -> str:
    width, height = grid.shape
    text = (
        f"The size is given as {stated}, but the grid is {width}x{height}. "
        "Add the missing squares, or correct the size."
    )
    return Remark(text, "size-mismatch", stated=stated, width=width, height=height)
