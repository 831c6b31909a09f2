"""From drawings to grids: the one way of recognising a grid, behind every format."""

import re
from collections import Counter
from collections.abc import Iterable
from math import isqrt

from publisher.logic.grid import MAX_SIDE, MIN_SIDE
from publisher.reading.grids import blocks, headings, match_captions
from publisher.reading.grids.blocks import Headed, folded
from publisher.reading.grids.marks import is_sound, spell_all
from publisher.reading.grids.one_line import FEWEST_SQUARES, is_nearly_full
from publisher.reading.pieces import Caption, Piece, RawGrid, ReadOptions, Size, Skipped


def recognise(
    pieces: Iterable[Piece], hints: ReadOptions, asides: Counter[Skipped]
) -> list[RawGrid]:
    """Each grid with what its heading says: spelt in 0, 1 and dots, or else with a fault."""
    headed: list[Headed] = []
    captions: list[Caption] = []
    for piece in pieces:
        if isinstance(piece, RawGrid) and not blocks.is_ornament(piece):
            if not (piece.fault or (piece.rows and any(piece.rows))):
                piece.fault = "The grid has no squares. Write its rows in 0, 1 and dots."
            headed.append((captions, piece))
            captions = []
        elif isinstance(piece, Caption):
            captions.append(piece)
        elif isinstance(piece, Skipped):
            asides[piece] += 1
    match_captions.settle(headed, captions)
    headed = [
        (captions if n == 0 else [], part)
        for captions, drawing in blocks.joined(headed, hints)
        for n, part in enumerate(blocks.parted(drawing, hints))
    ]
    for captions, drawing in headed:
        if captions:
            headings.describe(drawing, captions)
        _shape(drawing, drawing.size, hints)
        if drawing.size and not drawing.fault and sorted(drawing.size) != sorted(_size(drawing)):
            drawing.fault = _misfit("{}x{}".format(*drawing.size), drawing)
        if drawing.answer:
            _shape(drawing.answer, None if drawing.fault else _size(drawing), hints)
    _check_numbers(headed)
    drawings = [drawing for _, drawing in headed]
    spell_all(drawings + [drawing.answer for drawing in drawings if drawing.answer], hints)
    return drawings


def _size(drawing: RawGrid) -> Size:
    return len(drawing.rows[0]), len(drawing.rows)


def _shape(drawing: RawGrid, size: Size | None, hints: ReadOptions) -> None:
    """Fold a puzzle on one line, and see that the rows make a grid."""
    if len(drawing.rows) == 1 and not drawing.fault:
        _fold(drawing, size or hints.size, hints)
    if drawing.fault:
        return
    rows, (width, height) = drawing.rows, _size(drawing)
    if len(set(map(len, rows))) > 1:
        counts = Counter(map(len, rows))
        usual = max(counts, key=lambda length: (counts[length], length == height))
        r = next(r for r, row in enumerate(rows) if len(row) != usual)
        drawing.fault = (
            f"There are {len(rows[r])} squares in {drawing.row_place(r)}, and the other rows have "
            f"{usual}. Add or remove a square there."
        )
    elif not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        drawing.fault = (
            f"The grid is {width}x{height}; each side must be from {MIN_SIDE} to {MAX_SIDE}. "
            "If these are several grids, put an empty line between them."
        )


def _fold(drawing: RawGrid, size: Size | None, hints: ReadOptions) -> None:
    (line,), drawing.locate = drawing.rows, None
    is_whole = len(line) >= FEWEST_SQUARES or drawing.is_answer is not None
    if size and size[0] * size[1] == len(line) > 0:
        across, down = (folded(line, side) for side in size)  # a size is written either way round
        turned = size[0] != size[1] and not is_sound(across, hints) and is_sound(down, hints)
        drawing.rows = down if turned else across
    elif isqrt(len(line)) ** 2 == len(line) > 0 and is_whole:
        drawing.rows = folded(line)
    else:
        needs = f"{size[0]}x{size[1]} has {size[0] * size[1]}" if size else "no square grid has"
        drawing.fault = (
            f"The line holds {len(line)} squares, where {needs}{'' if size else ' that many'}. "
            "Add what is missing, or give a rectangle's size with --size."
        )


def _check_numbers(headed: list[Headed]) -> None:
    """A bare number above a grid is its side, its number, or the count of the file's puzzles."""
    bare = {
        n: int(captions[-1].text)
        for n, (captions, _) in enumerate(headed)
        if captions and captions[-1].states_size and re.fullmatch(r"[0-9]{1,2}", captions[-1].text)
    }
    values = list(bare.values())
    for k, (n, value) in enumerate(bare.items()):
        captions, drawing = headed[n]
        in_sequence = value - 1 in values[max(k - 2, 0) : k] or value + 1 in values[k + 1 : k + 3]
        if drawing.fault or (_size(drawing) == (value, value) and not in_sequence):
            continue
        if in_sequence or value < 2 or (value < 4 and is_nearly_full(drawing)):
            drawing.number, drawing.name = value, drawing.name or str(value)
            continue
        gives_sides = sorted(c.text for c in captions[-2:]) == sorted(map(str, _size(drawing)))
        counts = n == 0 and value in (len(headed), sum(not is_nearly_full(d) for _, d in headed))
        if not (gives_sides or counts):
            drawing.fault = _misfit(str(value), drawing)


def _misfit(stated: str, drawing: RawGrid) -> str:
    width, height = _size(drawing)
    return (
        f"The size is given as {stated}, but the grid is {width}x{height}. "
        "Add the missing squares, or correct the size."
    )
