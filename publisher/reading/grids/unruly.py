"""Game ids from Unruly, in Simon Tatham's Puzzle Collection."""

import re

from publisher.logic.grid import EMPTY, MAX_SIDE
from publisher.logic.rules import StatedRules
from publisher.reading.grids.marks import folded
from publisher.reading.pieces import RawGrid

LONGEST_SKIP = 25

# Letters alone may also be a grid in O and X or in W and B, after its size.
ID = re.compile(
    r"(?<!\d)(\d{1,4})x(\d{1,4})(u)?(?:d[a-z])?"
    r"(?:(#)\w+|:(?![oxeOXE]{16}|[wbexWBEX]{16})([a-zA-Z]+)(?![\w./*?-]*[\d/_*?-]|\.[\w.]))",
    re.A,
)


def as_grid(found: re.Match[str], place: str) -> RawGrid:
    """Each letter skips some squares, then places a 0 (lower case) or a 1 (upper case)."""
    width, height = int(found[1]), int(found[2])
    if found[4]:
        fault = (
            "This Unruly id holds only a random seed, after the #. "
            "In Unruly choose Game, Specific, and copy the id that has a colon."
        )
        return RawGrid(place, [], fault=fault)
    if not (2 <= width <= MAX_SIDE and 2 <= height <= MAX_SIDE):
        fault = f"The grid is {width}x{height}; each side must be from 2 to {MAX_SIDE}."
        return RawGrid(place, [], fault=fault)
    cells = "".join(
        EMPTY * LONGEST_SKIP
        if letter in "zZ"
        else EMPTY * (ord(letter.lower()) - ord("a")) + "01"[letter.isupper()]
        for letter in found[5]
    )
    if len(cells) != width * height + 1:  # the last letter lands one past the end
        fault = (
            f"This Unruly id holds {len(cells) - 1} squares, and {width}x{height} has "
            f"{width * height}. Copy the whole id again."
        )
        return RawGrid(place, [], fault=fault)
    rows = folded(cells[:-1], width)
    return RawGrid(place, rows, stated=StatedRules(bool(found[3])), is_answer=False)


def game_id(rows: tuple[str, ...], rule3: bool) -> str:
    letters, skipped = "", 0
    for held in "".join(rows) + "0":
        if held == EMPTY:
            skipped += 1
            continue
        whole, rest = divmod(skipped, LONGEST_SKIP)
        run = "z" * whole + chr(ord("a") + rest)
        letters += run.upper() if held == "1" else run
        skipped = 0
    return f"{len(rows[0])}x{len(rows)}{'u' if rule3 else ''}:{letters}"
