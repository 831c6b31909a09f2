"""From drawings to grids: the one way of recognising a grid, behind every format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isqrt

from publisher.formats import headings
from publisher.formats.marks import BLANKS, is_sound, spell_all
from publisher.formats.one_line import FEWEST_SQUARES, is_nearly_full
from publisher.formats.pieces import Aside, Caption, Drawing, Hints, Piece, Size
from publisher.logic.grid import MAX_SIDE, MIN_SIDE

Headed = tuple[list[Caption], Drawing]


def recognise(pieces: Iterable[Piece], hints: Hints, asides: Counter[Aside]) -> list[Drawing]:
    """Each grid with what its heading says: spelt in 0, 1 and dots, or else with a fault."""
    headed: list[Headed] = []
    captions: list[Caption] = []
    for piece in pieces:
        if isinstance(piece, Drawing):
            if not _is_ornament(piece, captions, headed):
                headed.append((captions, piece))
                captions = []
        elif isinstance(piece, Caption):
            captions.append(piece)
        elif isinstance(piece, Aside):
            asides[piece] += 1
    _give_levels_back(headed, captions)
    headed = [
        (captions if n == 0 else [], part)
        for captions, drawing in _joined(headed, hints)
        for n, part in enumerate(_parted(drawing, hints))
    ]
    drawings = []
    for captions, drawing in headed:
        if captions:
            headings.describe(drawing, captions)
            drawing.size = _bare_size(captions[-1], drawing) or drawing.size
        _shape(drawing, drawing.size, hints)
        drawings.append(drawing)
        if drawing.answer:
            size = (len(drawing.rows[0]), len(drawing.rows)) if drawing.rows else None
            _shape(drawing.answer, size, hints, strict=False)
    _check_numbers(headed)
    spell_all(drawings + [drawing.answer for drawing in drawings if drawing.answer], hints)
    return drawings


def _is_ornament(drawing: Drawing, captions: list[Caption], before: list[Headed]) -> bool:
    """A lone line of dots, or a short one such as "xoxo", unless it goes on from a row before."""
    if len(drawing.rows) != 1 or drawing.fault or drawing.is_answer is not None or drawing.size:
        return False
    row = drawing.rows[0]
    if (
        before
        and not captions
        and before[-1][1].rows[-1:]
        and len(before[-1][1].rows[-1]) == len(row)
    ):
        return False
    return (
        not row
        or (len(set(row)) == 1 and row[0] != "." and row[0] in BLANKS)
        or (row.isalpha() and len(row) < 6)
    )


def _give_levels_back(headed: list[Headed], last: list[Caption]) -> None:
    """Where levels stand under their grids, the last grid has one after it and the first none."""

    def level(captions: list[Caption]) -> bool:
        return bool(captions) and bool(headings.LEVEL_LINE.match(captions[0].text))

    followers = [captions for captions, _ in headed[1:]] + [last]
    after = [n for n, captions in enumerate(followers) if level(captions)]
    if not headed or not after or any(headings.LEVEL_LINE.match(c.text) for c in headed[0][0]):
        return
    last_puzzle = max((n for n, (_, d) in enumerate(headed) if not is_nearly_full(d)), default=0)
    if after[-1] >= last_puzzle:
        for n in after:
            owner = n - 1 if n and is_nearly_full(headed[n][1]) else n
            headed[owner][1].labels += (followers[n].pop(0).text,)


def _joined(headed: list[Headed], hints: Hints) -> Iterator[Headed]:
    """Rows that empty lines or a page's end have parted belong together if they make a square."""
    n = 0
    while n < len(headed):
        captions, first = headed[n]
        width, end, rows = len(first.rows[0]) if first.rows else 0, n + 1, list(first.rows)
        if 0 < len(rows) < width <= MAX_SIDE and first.is_answer is None:
            singly = len(rows) == 1 and isqrt(width) ** 2 != width
            for more, drawing in headed[end : end + 2 * MAX_SIDE]:
                alike = len(drawing.rows) == 1 if singly else len(rows) < width
                if more or drawing.is_answer is not None or not drawing.rows or not alike:
                    break
                if abs(len(drawing.rows[0]) - width) > singly or (
                    len(rows) == width
                    and len(drawing.rows) == 1
                    and _square_follows(headed, end, width)
                ):
                    break
                rows, end = rows + drawing.rows, end + 1
            parts = [drawing for _, drawing in headed[n:end]]
            apart = all(is_sound(_folded(part.rows), hints) for part in parts[:2])
            if (
                end > n + 1
                and (singly or len(rows) == width)
                and (not apart or is_sound(rows, hints))
            ):
                places = [part.row_place(r) for part in parts for r in range(len(part.rows))]
                fault = next((part.fault for part in parts if part.fault), None)
                first = replace(first, rows=rows, locate=places.__getitem__, fault=fault)
            else:
                end = n + 1
        is_leader = (
            len(first.rows) == 1
            and not first.rows[0].strip(".")
            and first.is_answer is None
            and not first.size
        )
        if not is_leader:
            yield captions, first
        elif end < len(headed):
            headed[end][0][:0] = captions
        n = end


def _square_follows(headed: list[Headed], start: int, width: int) -> bool:
    rest = headed[start : start + width]
    return len(rest) == width and all(len(d.rows) == 1 and not more for more, d in rest)


def _parted(drawing: Drawing, hints: Hints) -> list[Drawing]:
    """Some blocks hold more than one grid: one a line, or a puzzle that touches its answer."""
    rows, height = drawing.rows, len(drawing.rows)
    if height < 2 or drawing.fault or drawing.is_answer is not None:
        return [drawing]
    width = len(rows[0])
    if width >= FEWEST_SQUARES and _is_one_a_line(rows, hints):
        return [
            replace(drawing, place=drawing.row_place(r), rows=[row], locate=None)
            for r, row in enumerate(rows)
        ]
    if width == height or min(width, height) < 4 or len(set(map(len, rows))) > 1:
        return [drawing]
    if width // 2 == height:
        halves = [[row[:height] for row in rows], [row[-height:] for row in rows]]
        spacer = width % 2 == 1 and all(row[height] == " " for row in rows)
        parts = [replace(drawing, rows=half) for half in halves]
    elif height == 2 * width:
        lower = replace(
            drawing,
            place=drawing.row_place(width),
            rows=rows[width:],
            locate=lambda r: drawing.row_place(r + width),
        )
        spacer, parts = False, [replace(drawing, rows=rows[:width]), lower]
    else:
        return [drawing]
    answered = (
        max(width, height) % 2 == 0 and is_nearly_full(parts[1]) and not is_nearly_full(parts[0])
    )
    return (
        parts
        if spacer
        or (answered and not is_sound(rows, hints))
        or (answered and all(is_sound(p.rows, hints) for p in parts))
        else [drawing]
    )


def _is_one_a_line(rows: list[str], hints: Hints) -> bool:
    length = Counter(map(len, rows)).most_common(1)[0][0]
    if hints.size and len(rows) != hints.size[1] and length == hints.size[0] * hints.size[1]:
        return True
    if isqrt(length) ** 2 != length:
        return length > MAX_SIDE and 3 * len(rows) < length
    if length > MAX_SIDE and len(rows) != length:
        return True
    if length <= MAX_SIDE and len(rows) == length and is_sound(rows, hints):
        return False
    sample = rows[:MAX_SIDE]
    mostly_sound = 2 * sum(is_sound(_folded([row]), hints) for row in sample) > len(sample)
    is_full = BLANKS.isdisjoint("".join(rows))
    return len(rows) < 4 or (mostly_sound and (is_full or not is_sound(rows, hints)))


def _folded(rows: list[str], width: int = 0) -> list[str]:
    if len(rows) != 1 or not rows[0]:
        return rows
    width = width or isqrt(len(rows[0]))
    return [rows[0][start : start + width] for start in range(0, len(rows[0]), width)]


def _bare_size(caption: Caption, drawing: Drawing) -> Size | None:
    found = caption.states_size and headings.BARE_SIZE.fullmatch(caption.text)
    return (int(found[1]), int(found[2])) if found and found[2] else None


def _shape(drawing: Drawing, size: Size | None, hints: Hints, strict: bool = True) -> None:
    """Fold a puzzle on one line, and see that the rows make a grid of the size stated."""
    if drawing.fault:
        return
    if len(drawing.rows) == 1:
        _fold(drawing, size or hints.size, hints)
    rows = drawing.rows
    lengths = set(map(len, rows))
    width, height = max(lengths, default=0), len(rows)
    if drawing.fault:
        return
    if len(lengths) > 1:
        counts = Counter(map(len, rows))
        usual = max(counts, key=lambda length: (counts[length], length == height))
        r = next(r for r, row in enumerate(rows) if len(row) != usual)
        drawing.fault = (
            f"The row at {drawing.row_place(r)} has {len(rows[r])} squares, and the others have "
            f"{usual}. Add or remove a square there."
        ).replace("The row at row", "Row")
    elif not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        drawing.fault = (
            f"The grid is {width}x{height}; each side must be from {MIN_SIDE} to {MAX_SIDE}. "
            "If these are several grids, put an empty line between them."
        )
    elif strict and size and size not in ((width, height), (height, width)):
        drawing.fault = _misfit(f"{size[0]}x{size[1]}", drawing)


def _fold(drawing: Drawing, size: Size | None, hints: Hints) -> None:
    count = len(drawing.rows[0])
    if size and size[0] * size[1] == count > 0:
        across, down = (_folded(drawing.rows, side) for side in size)
        turned = size[0] != size[1] and not is_sound(across, hints) and is_sound(down, hints)
        drawing.rows = down if turned else across
    elif isqrt(count) ** 2 == count and (count >= FEWEST_SQUARES or drawing.is_answer is not None):
        drawing.rows = _folded(drawing.rows)
    else:
        needs = f"{size[0]}x{size[1]} has {size[0] * size[1]}" if size else "that is no square grid"
        drawing.fault = (
            f"The line holds {count} squares, and {needs}. Add what is missing, "
            "or give a rectangle's size with --size."
        )
    drawing.locate = None


def _check_numbers(headed: list[Headed]) -> None:
    """A bare number above a grid is its side, its number, or the count of the file's puzzles."""
    bare = {
        n: int(captions[-1].text)
        for n, (captions, _) in enumerate(headed)
        if captions and captions[-1].states_size and re.fullmatch(r"[0-9]{1,2}", captions[-1].text)
    }
    if not bare:
        return
    puzzles = sum(not is_nearly_full(drawing) for _, drawing in headed)
    values = list(bare.values())
    for k, (n, value) in enumerate(bare.items()):
        drawing = headed[n][1]
        if drawing.fault or len(drawing.rows) == len(drawing.rows[0]) == value:
            continue
        in_sequence = value - 1 in values[max(k - 2, 0) : k] or value + 1 in values[k + 1 : k + 3]
        above = [caption.text for caption in headed[n][0][-2:-1]]
        if in_sequence or value < 2 or (value < 4 and is_nearly_full(drawing)):
            drawing.number, drawing.name = value, drawing.name or str(value)
        elif sorted(map(str, (len(drawing.rows), len(drawing.rows[0])))) == sorted(
            [*above, str(value)]
        ):
            continue  # width and height on lines of their own
        elif n > 0 or value not in (puzzles, len(headed)):
            drawing.fault = _misfit(str(value), drawing)


def _misfit(stated: str, drawing: Drawing) -> str:
    return (
        f"The size is given as {stated}, but the grid is {len(drawing.rows[0])}x{len(drawing.rows)}. "
        "Add the missing squares, or correct the size."
    )
