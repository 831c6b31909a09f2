"""What a grid's look means, in every format: text left out, fills as symbols, marked givens."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain

from publisher.reading.grids.marks import BLANKS, folded, is_nearly_full
from publisher.reading.messages import Remark, left_out
from publisher.reading.pieces import Givens, Piece, RawGrid
from publisher.reading.seen import Cell, Colour, Look, Sheet, Span, look_of

SMALLEST = 4  # squares a side: in a smaller table, colours are decoration
FEWEST_GIVENS = 0.1  # of the squares: fewer in another look are a highlight
DARK = 110  # of 255: such a fill on an empty square is no mere highlight

Looks = Sequence[Sequence[Look]]

_UNKNOWN = {
    "formula": (
        "holds a formula with no saved value. Open the file in a spreadsheet and save it again.",
        "formula",
    ),
    "condition": (
        "has conditional formatting that may hide it. Remove that, or save the sheet as a PDF.",
        "unclear-colours",
    ),
    "line": ("lies on a line, as in merged squares. Give each symbol a square.", "no-grid"),
    "picture": (
        "holds a picture or a shape. Type the symbols, or save the document as a PDF.",
        "unreadable-picture",
    ),
}
_UNCLEAR = Remark(
    "The squares are coloured, and it is not clear which colour is 0, which is 1 and which is "
    "empty. Use a light and a dark colour on white, or type the digits.",
    "unclear-colours",
)
_FILLS = Remark("Filled squares were read as symbols. Of two, the darker is 1.", "fills")
_DECORATION = Remark("The colour of some empty squares was taken for decoration.", "fills-ignored")


def without_hidden_lines(sheet: Sheet) -> tuple[Sheet, list[int], list[int]]:
    """The sheet as it shows, and the stored number of each of its rows and columns."""
    height = max(len(sheet.rows), max((r + 1 for r, _ in sheet.borders), default=0))
    width = max(chain(map(len, sheet.rows), (c + 1 for _, c in sheet.borders)), default=0)
    down = [r for r in range(height + 100) if r not in sheet.hidden_rows]
    across = [c for c in range(width + 100) if c not in sheet.hidden_columns]
    if not (sheet.hidden_rows or sheet.hidden_columns):
        return sheet, down, across
    rows = [
        [cell for c, cell in enumerate(row) if c not in sheet.hidden_columns]
        for r, row in enumerate(sheet.rows)
        if r not in sheet.hidden_rows
    ]
    row_at, column_at = ({stored: n for n, stored in enumerate(each)} for each in (down, across))
    borders = {
        (row_at[r], column_at[c]): sides
        for (r, c), sides in sheet.borders.items()
        if r in row_at and c in column_at
    }
    return sheet._replace(rows=rows, borders=borders), down, across


def hidden_lines(sheet: Sheet, down: range, across: range) -> tuple[Remark, ...]:
    """Notes on the hidden ones among these rows and columns."""
    rows = sum(r in sheet.hidden_rows for r in down)
    columns = sum(c in sheet.hidden_columns for c in across)
    return left_out(+Counter({"hidden-rows": rows, "hidden-columns": columns}))


def with_notes(pieces: list[Piece], notes: tuple[Remark, ...]) -> list[Piece]:
    return [p.with_notes(*notes) if isinstance(p, RawGrid) else p for p in pieces]


def of_cells(grid: RawGrid, cells: Sequence[Sequence[str]]) -> RawGrid:
    """A grid, with what the look of its cells adds to their text."""
    looks = [list(map(look_of, row)) for row in cells]
    for r, row in enumerate(looks):
        for c, look in enumerate(row):
            if look.unknown:
                text, key = _UNKNOWN[look.unknown]
                text = f"Square {c + 1} of {grid.row_place(r)} {text}"
                return grid._replace(fault=Remark(text, key, row=r + 1, column=c + 1))
    counts = Counter(look.left_out for row in looks for look in row if look.left_out)
    grid = grid.with_notes(*left_out(counts))
    if grid.fault or len(set(map(len, looks))) > 1 or min(grid.shape) < SMALLEST:
        return grid
    return _with_givens(_with_fills(grid, looks), looks)


def of_lines(grid: RawGrid, lines: Sequence[Sequence[Span]], above: Sequence[Span]) -> RawGrid:
    """Like `of_cells`, for typed rows. A row that is wholly left out is in `above`."""
    spans = [span for line in (above, *lines) for span in line]
    counts = Counter(
        look.left_out for text, look in spans if look.left_out for _ in "".join(text.split())
    )
    grid = grid.with_notes(*left_out(counts))
    if grid.fault or len(lines) != len(grid.rows):
        return grid
    looks = []
    for row, line in zip(grid.rows, lines, strict=True):
        own = [look for text, look in line if not look.left_out for sign in text if sign in row]
        looks.append(([Look()] * len(row) + own)[-len(row) :])  # a number may lead the row
    return _with_givens(grid, looks)


def shows_something(cells: Sequence[Sequence[str]]) -> bool:
    """Whether a table has text, or something that may stand in for it."""
    if any(map(any, cells)):
        return True
    if len(cells) < SMALLEST or min(map(len, cells)) < SMALLEST:
        return False
    looks = [list(map(look_of, row)) for row in cells]
    fills = [[look.fill for look in row] for row in looks]
    return any(look.unknown for row in looks for look in row) or not _is_decoration(fills)


def textless_marks(rows: Sequence[Sequence[str]]) -> set[Cell]:
    """The empty cells of a sheet that may hold a symbol. Decoration comes in stripes and blocks."""
    looks = {
        (r, c): look_of(cell)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if type(cell) is not str and not cell
    }
    fills = {cell: look.fill for cell, look in looks.items() if look.fill}
    in_stripes = Counter(
        fill
        for (r, c), fill in fills.items()
        if fills.get((r, c - 1)) == fill == fills.get((r, c + 1))
        or fills.get((r - 1, c)) == fill == fills.get((r + 1, c))
    )
    symbols = {
        fill for fill, count in Counter(fills.values()).items() if 8 * in_stripes[fill] < count
    }
    return {cell for cell, look in looks.items() if look.unknown or look.fill in symbols}


def _is_decoration(pattern: Sequence[Sequence[Hashable]]) -> bool:
    """Plain, striped or chequered, or with a frame or a header."""
    rows = set(map(tuple, pattern))
    if all(len(set(row)) <= 1 for row in rows):
        return True
    counts = Counter(chain(*pattern))
    others = counts.total() - max(counts.values())
    return len(rows) <= 2 and others >= min(len(pattern), len(pattern[0]))


def _brightness(colour: Colour | None) -> float:
    return 255 if colour is None else 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _with_fills(grid: RawGrid, looks: Looks) -> RawGrid:
    """Fills are symbols where they stand in for digits: alone, or beside one typed symbol."""
    fills = [[look.fill for look in row] for row in looks]
    squares = list(zip(grid.cells.upper(), chain(*fills), strict=True))
    typed = {mark for mark, _ in squares} - BLANKS - {" "}
    bare = Counter(fill for mark, fill in squares if mark not in typed)
    is_half = all(abs(2 * count - len(squares)) <= len(squares) / 10 for count in bare.values())
    if not any(bare) or _is_decoration(fills):
        return grid
    if len(bare) == 1 and not (len(typed) == 1 and is_half):
        return grid  # the squares to fill in are shaded
    if len(typed) > 1:
        if min(map(_brightness, bare)) < DARK:
            return grid._replace(fault=_UNCLEAR)
        return grid.with_notes(_DECORATION)
    symbols = sorted(bare, key=_brightness, reverse=True)
    if len(symbols) + len(typed) == 3:
        symbols = _without_blank(symbols, fills)
    elif not is_half:  # only a full grid needs no colour for empty squares
        symbols = []
    return _in_colours(grid, squares, typed, symbols)


def _in_colours(
    grid: RawGrid,
    squares: list[tuple[str, Colour | None]],
    typed: set[str],
    symbols: list[Colour | None],
) -> RawGrid:
    """`symbols` are two colours, the lighter first, or one beside the `typed` mark."""
    if len(symbols) + len(typed) != 2 or any(m in typed and fill in symbols for m, fill in squares):
        return grid._replace(fault=_UNCLEAR)
    own, other = "10" if typed & set("1●⚫B") else "01"
    meaning = dict(zip(symbols, other if typed else "01", strict=True))
    cells = "".join(own if mark in typed else meaning.get(fill, ".") for mark, fill in squares)
    return grid._replace(rows=folded(cells, grid.shape[0]), is_settled=True).with_notes(_FILLS)


def _without_blank(
    colours: list[Colour | None], fills: list[list[Colour | None]]
) -> list[Colour | None]:
    """White is for empty squares, unless another colour alone stands three in a row."""
    lines: Iterable[Sequence[Colour | None]] = (*fills, *zip(*fills, strict=True))
    threes = (three for line in lines for three in zip(line, line[1:], line[2:], strict=False))
    crowded = {a for a, b, c in threes if a == b == c and a in colours}
    if None in colours and (None in crowded or not crowded):
        crowded = {None}
    return [colour for colour in colours if colour not in crowded] if len(crowded) == 1 else []


def _with_givens(grid: RawGrid, looks: Looks) -> RawGrid:
    """In a full grid, bold marks the givens. Failing that, the rarer colour or shade does."""
    if grid.fault or grid.is_settled or not is_nearly_full(grid):
        return grid
    marks, every = grid.cells, list(chain(*looks))
    colours = [look.colour for look in every]
    is_pale = [c is not None and max(c) - min(c) < 20 and min(c) > 100 for c in colours]
    for key, marked in (
        ("givens-bold", [look.bold for look in every]),
        ("givens-coloured", [not pale for pale in is_pale]),
        ("givens-coloured", _rarer(colours)),
        ("givens-coloured", _rarer([look.fill for look in every])),
    ):
        width, count = grid.shape[0], sum(marked)
        pattern = [marked[start : start + width] for start in range(0, len(marked), width)]
        is_one_symbol = len(set(zip(marks, marked, strict=False))) <= 2  # such as every 1 in red
        is_ornament = is_one_symbol or (len(pattern) > 1 and _is_decoration(pattern))
        if FEWEST_GIVENS * len(marks) <= count < len(marks) and not is_ornament:
            how = "in bold" if key == "givens-bold" else "that stand out by colour"
            text = f"The {count} squares {how} were read as givens, and the rest as the answer."
            return grid._replace(givens=Givens(tuple(marked), Remark(text, key)))
    return grid


def _rarer(colours: list[Colour | None]) -> list[bool]:
    """The coloured squares, unless they are clearly the most."""
    usual = None if None in colours else Counter(colours).most_common(1)[0][0]
    differs = [colour != usual for colour in colours]
    return differs if sum(differs) <= 0.55 * len(colours) else [not each for each in differs]
