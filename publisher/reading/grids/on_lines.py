"""The marks that stand on a printed grid's lines: signs that are typed, or drawn in strokes."""

from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from math import dist
from statistics import median

from publisher.reading.files.visible import WHITE, are_alike
from publisher.reading.grids.arrange import middle
from publisher.reading.grids.ruling import RuledLines
from publisher.reading.grids.signs import MEANING, SHAPE
from publisher.reading.seen import Cell, Glyph, Graphic

LARGEST = 0.6  # of a square: a larger shape is no sign
FARTHEST = 0.15  # of a square, from the line


def find(
    lattice: RuledLines, glyphs: list[Glyph], graphics: list[Graphic]
) -> tuple[dict[Cell, str], list[Glyph], list[Graphic]]:
    """The marks, as `signs.added_to` takes them, and the other glyphs and graphics in the grid.

    A sign on the top or bottom line is kept too, since the grid may go on on another page.
    """
    marks: dict[Cell, str] = {}
    in_squares = []
    for glyph in glyphs:
        if at := _place_of_glyph(lattice, glyph):
            if marks.setdefault(at, glyph.text) != glyph.text:
                marks[at] += glyph.text
        elif lattice.holds(*middle(glyph)):
            in_squares.append(glyph)
    pitch = min(median(b - a for a, b in pairwise(lines)) for lines in lattice[:2])
    drawn: dict[Cell | None, list[Graphic]] = defaultdict(list)
    for graphic in graphics:
        drawn[_place_of_shape(lattice, graphic, pitch)].append(graphic)
    for at, shapes in drawn.items():
        if at and ((mark := _drawn_sign(shapes)) != SHAPE or _is_inside(lattice, at)):
            marks.setdefault(at, mark)
    return marks, in_squares, drawn[None]


def _place(lattice: RuledLines, x: float, y: float, across: float, down: float) -> Cell | None:
    """A point's place in squares and gaps, if it is this near to one line. None at a crossing."""
    r, c = _position(lattice.ys, y, down), _position(lattice.xs, x, across)
    is_within = -1 <= r < 2 * len(lattice.ys) - 2 and 0 <= c < 2 * len(lattice.xs) - 3
    return (r, c) if is_within and (r + c) % 2 else None


def _position(lines: list[float], at: float, reach: float) -> int:
    after = bisect(lines, at - reach)
    return 2 * after - (1 if after < len(lines) and lines[after] <= at + reach else 2)


def _is_inside(lattice: RuledLines, at: Cell) -> bool:
    return 0 <= at[0] < 2 * len(lattice.ys) - 3


def _place_of_glyph(lattice: RuledLines, glyph: Glyph) -> Cell | None:
    """The line that runs through a sign makes it look struck out."""
    left, top, right, bottom, text = glyph[:5]
    if text.isspace() or glyph.look.left_out not in (None, "struck-out"):
        return None
    is_symbol = text not in MEANING and (text.isalnum() or not text.isascii())
    if is_symbol and not (any(lattice.gap) or glyph.look.left_out):
        return None  # a symbol across two merged squares, which is reported as that
    across = max(lattice.gap[0] / 2, (right - left) / 4)
    down = max(lattice.gap[1] / 2, (bottom - top) / 4)
    at = _place(lattice, *middle(glyph), across, down)
    return at if at and (text in MEANING or _is_inside(lattice, at)) else None


def _place_of_shape(lattice: RuledLines, shape: Graphic, pitch: float) -> Cell | None:
    width, height = shape.size
    if not 0.1 * pitch < max(width, height) < LARGEST * pitch or not is_shown(shape):
        return None
    (x, y), (across, down), reach = middle(shape), lattice.gap, FARTHEST * pitch
    if not (at := _place(lattice, x, y, max(across / 2, reach), max(down / 2, reach))):
        return None
    r, c = at
    if r % 2:
        line, ends, gap = lattice.ys[(r + 1) // 2], lattice.xs[c // 2 :][:2], down
        off, along, thickness, length = y - line, x, height, width
    else:
        line, ends, gap = lattice.xs[(c + 1) // 2], lattice.ys[r // 2 :][:2], across
        off, along, thickness, length = x - line, y, width, height
    # It may be a piece of the line itself: a dash, or the side of a narrow cell or a cut row.
    is_line = thickness < length / 1.5 and abs(abs(off) - gap / 2) < 0.5
    is_side = length > 0.7 * (ends[1] - ends[0])
    return None if is_line or is_side or abs(along - sum(ends) / 2) > 0.25 * pitch else at


def is_shown(graphic: Graphic) -> bool:
    return graphic.is_stroked or graphic.image is not None or is_coloured(graphic)


def is_coloured(graphic: Graphic) -> bool:
    return graphic.fill is not None and not are_alike(graphic.fill, WHITE)


def _drawn_sign(shapes: list[Graphic]) -> str:
    """Two parallel bars are =, and two that cross are ×. A disc behind them does not count."""
    shapes = list(
        {shape[:4] + tuple(shape.lines): shape for shape in shapes if shape.lines}.values()
    )
    lines = [line for shape in shapes for line in shape.lines]
    longest = max((dist(*line) for line in lines), default=0)
    steps = [
        (x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in lines if dist((x0, y0), (x1, y1)) > longest / 2
    ]
    slopes = {_slope(*step) for step in steps}
    are_concentric = len(shapes) == 2 and dist(*map(middle, shapes)) < longest / 8
    if slopes in ({"-"}, {"|"}) and len(shapes) == 2 and not are_concentric:
        return "="
    if slopes == {"/", "\\"} and (are_concentric or (len(shapes) == 1 and len(lines) >= 11)):
        return "×"
    return SHAPE


def _slope(across: float, down: float) -> str:
    if min(abs(across), abs(down)) < max(abs(across), abs(down)) / 4:
        return "-" if abs(across) > abs(down) else "|"
    return "\\" if across * down > 0 else "/"
