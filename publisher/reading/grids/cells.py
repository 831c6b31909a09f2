"""The grids among the cells of a sheet or the fields of a CSV file."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from publisher.logic.grid import MAX_SIDE
from publisher.reading.files.sheets import Sheet
from publisher.reading.grids import extent, table
from publisher.reading.grids.arrange import Patch, Words, arrange
from publisher.reading.grids.extent import Box, Cell
from publisher.reading.grids.headings import stated_size
from publisher.reading.grids.marks import BLANKS, is_sound, known_marks, mark_of
from publisher.reading.grids.one_line import FEWEST_SQUARES, is_nearly_full
from publisher.reading.pieces import Locate, Piece, RawGrid, ReadOptions, Skipped

FEWEST_MARKS = 3  # fewer are a note or a number, unless they are all that there is


def in_sheet(
    sheet: Sheet, place: Callable[[Box], str], row: Locate, hints: ReadOptions
) -> list[Piece]:
    return _Search(sheet.rows, place, row, hints, framed=False).run(
        list(extent.bordered(sheet.borders))
    )


def in_fields(rows: table.Cells, line: Locate, hints: ReadOptions) -> list[Piece]:
    """Unlike a sheet, delimited text shows its empty outer cells."""
    return _Search(rows, lambda box: line(box.top), line, hints, framed=True).run([])


class _Search:
    """Takes the grids out of the cells one by one. What is left is the words about them."""

    def __init__(
        self,
        rows: table.Cells,
        place: Callable[[Box], str],
        row: Locate,
        hints: ReadOptions,
        framed: bool,
    ) -> None:
        self.rows, self.place, self.row, self.hints, self.framed = rows, place, row, hints, framed
        self.left = {
            (r, c): text for r, row in enumerate(rows) for c, text in enumerate(row) if text
        }
        self.known = known_marks(hints)
        self.occupied = set(self.left)
        self.taken: set[Cell] = set()
        self.patches: list[Patch] = []

    def run(self, bordered: list[Box]) -> list[Piece]:
        for box in map(Box.parse, self.hints.cells):
            if not self.left.keys().isdisjoint(box.cells()):
                self._take(box, [self._drawing(box)])
        for box in bordered:
            self._take_table(box)
        for box in self._numbered():
            self._take_table(box)
        for marks in self._clusters():
            self._take_cluster(marks)
        words = [Words(r, c, r + 1, c + 1, text) for (r, c), text in self.left.items()]
        return arrange(self.patches, words, lambda top: self.row(int(top)), line_height=1)

    def _cells(self, box: Box) -> list[list[str]]:
        columns = range(box.left, box.right)
        return [[self.left.get((r, c), "") for c in columns] for r in range(box.top, box.bottom)]

    def _drawing(self, box: Box) -> RawGrid:
        return table.drawing(self._cells(box), self.place(box), lambda r: self.row(box.top + r))

    def _take(self, box: Box, pieces: list[Piece]) -> None:
        self.patches.append(Patch(*box, pieces))
        for cell in box.cells():
            self.left.pop(cell, None)
            self.taken.add(cell)
            self.occupied.add(cell)

    def _take_table(self, box: Box) -> None:
        if max(box.width, box.height) > 2 * MAX_SIDE + 1 or not self.taken.isdisjoint(box.cells()):
            return  # a whole sheet that is ruled says nothing of its grids
        cells = self._cells(box)
        if not any(map(any, cells)) and box.width != box.height:
            self._take(box, [Skipped.EMPTY])
        elif pieces := table.read(
            cells, self.place(box), lambda r: self.row(box.top + r), self.hints
        ):
            self._take(box, pieces)

    def _numbered(self) -> Iterator[Box]:
        """The grids that have their columns numbered above them, or their rows to their left."""

        def count(r: int, c: int, down: int, across: int) -> int:
            """How many cells count up from this one, if they are enough to number a grid."""
            cells = ((r + n * down, c + n * across) for n in range(2 * MAX_SIDE))
            labels = (table.ordinal(self.left.get(cell, "")) for cell in cells)
            if (first := next(labels)) not in (0, 1):
                return 0
            length = next((n for n, label in enumerate(labels, 1) if label != first + n), 0)
            return length if length >= 4 else 0

        for r, c in list(self.left):
            if (width := count(r, c, 0, 1)) and (height := count(r + 1, c - 1, 1, 0)):
                yield Box(r + 1, c, r + 1 + height, c + width)
        for r, c in list(self.left):  # the numbers themselves are no words about a grid
            for down, across in ((0, 1), (1, 0)):
                for n in range(count(r, c, down, across)):
                    del self.left[r + n * down, c + n * across]

    def _clusters(self) -> Iterator[list[Cell]]:
        """The marks of each grid that has neither borders nor numbers."""
        by_row: dict[int, list[int]] = defaultdict(list)
        for r, c in self.left:
            by_row[r].append(c)
        marks: list[Cell] = []
        breaks = [r for r, row in enumerate(self.rows) if self.framed and len(row) < 2]
        rightmost = max((c for (_, c), text in self.left.items() if mark_of(text)), default=0)
        for r, columns in by_row.items():
            follows_marks = bool(marks) and marks[-1][0] == r - 1
            if not self._is_heading(r, columns, follows_marks):
                marks += ((r, c) for c in columns if mark_of(self.left[r, c]))
            elif columns[0] <= rightmost:
                breaks.append(r)
        breaks.sort()
        for _, band in groupby(marks, lambda cell: bisect_right(breaks, cell[0])):
            yield from filter(self._looks_like_grid, self._carved(list(band)))

    def _carved(self, marks: list[Cell]) -> list[list[Cell]]:
        """A sound puzzle stays whole, unless each of its parts is sound by itself."""
        parts, box = extent.carve(marks), Box.around(marks)
        if len(parts) == 1 or max(box.width, box.height) > MAX_SIDE or not self._is_sound(box):
            return parts
        extents = (extent.widenings(Box.around(part)) for part in parts)
        return parts if all(any(map(self._is_sound, boxes)) for boxes in extents) else [marks]

    def _is_sound(self, box: Box) -> bool:
        return is_sound(self._drawing(box).rows, self.hints)

    def _is_heading(self, r: int, columns: list[int], follows_marks: bool) -> bool:
        """Whether a row holds words, a size, or a number after a word, and no squares."""
        texts = [self.left[r, c] for c in columns]
        single = [c for c in columns if mark_of(self.left[r, c])]
        if self.framed and len(self.rows[r]) == 1:
            return True
        if follows_marks and max(map(len, texts)) <= 2:
            return False
        is_size = len(texts) <= 2 and all(t.isdigit() and t not in self.known for t in texts)
        labels = [self.left.get((r, c - 1), "") for c in single]
        return is_size or (len(single) <= 2 and all(len(t) > 2 and not mark_of(t) for t in labels))

    def _looks_like_grid(self, marks: list[Cell]) -> bool:
        known = sum(mark_of(self.left[cell]) in self.known for cell in marks)
        box = Box.around(marks)
        if self.framed and known == len(self.left):
            return True
        if min(box.width, box.height) == 1:
            return known == box.width >= FEWEST_SQUARES
        is_large = min(box.width, box.height) >= 4
        beside = ((r, c) for r in range(box.top, box.bottom) for c in (box.left - 1, box.right))
        is_part_of_a_list = 2 * sum(cell in self.left for cell in beside) > box.height
        return is_large or (2 * known >= len(marks) >= FEWEST_MARKS and not is_part_of_a_list)

    def _take_cluster(self, marks: list[Cell]) -> None:
        box = self._without_number(marks)
        drawing = self._drawing(box)
        text = "".join(drawing.rows)
        shows_edges = " " not in text or not BLANKS.isdisjoint(text) or is_nearly_full(drawing)
        if not (shows_edges or drawing.fault or max(box.width, box.height) > MAX_SIDE):
            box, drawing = self._widened(box)
        if self.framed:
            drawing.fault = self._ragged(box) or drawing.fault
        self._take(box, [drawing])

    def _without_number(self, marks: list[Cell]) -> Box:
        """A lone digit above the corner of a whole square grid is the puzzle's number."""
        box = Box.around(marks)
        rest = [cell for cell in marks if cell != (box.top, box.left)]
        if not rest or self.left.get((box.top, box.left), "0") not in "123456789":
            return box
        below = Box.around(rest)
        is_whole = below.top > box.top and below.is_even and below.height == box.width
        return below if is_whole and not self._is_sound(box) else box

    def _widened(self, box: Box) -> tuple[Box, RawGrid]:
        """The grid's true extent, though outer rows or columns of it may be empty."""
        options = self._extents(box)
        likely = options if len(options) == 1 else list(filter(self._is_sound, options))
        if (
            box in options and box.is_even
        ):  # as most grids are, so it takes a sound rival to doubt it
            is_plain = box.width == box.height and box in likely
            likely = [box] if is_plain else list(dict.fromkeys([box, *likely]))
        if len(likely) == 1:
            (chosen,), drawing = likely, self._drawing(likely[0])
            if not self.framed and (chosen != box or box.width != box.height or not box.is_even):
                drawing.note = (
                    f"No borders show the grid's edges. It was read as the cells {chosen}."
                )
            return chosen, drawing
        drawing = self._drawing(box)
        choices = sorted(likely or options, key=lambda option: not option.is_even)
        drawing.fault = (
            "An outer row or column of this grid may be empty, and nothing shows which. "
            f"Put borders round it, or add {' or '.join(f'--cells {c}' for c in choices)}."
        )
        return box, drawing

    def _extents(self, box: Box) -> list[Box]:
        """Those that the neighbouring cells, a stated size and the file's own edges allow."""
        if self.framed and (frame := self._frame(box)):
            return [frame]
        inside = set(box.cells())
        margins = {option: set(option.cells()) - inside for option in extent.widenings(box)}
        options = [o for o, margin in margins.items() if margin.isdisjoint(self.occupied)]
        above = Box(box.top - 3, box.left - 2, box.top, box.right).cells()
        stated = [stated_size(self.left[cell]) for cell in above if cell in self.left]
        size = next(filter(None, [self.hints.size, *reversed(stated)]), None)
        options = [o for o in options if size and {*size} == {o.width, o.height}] or options
        if self.framed:
            shown = [
                o for o in options if o.bottom <= len(self.rows) and self._fields(o) >= o.right
            ]
            filling = [o for o in shown if o.width == self._fields(o)]
            options = [o for o in shown if o.is_even] or filling or options
        return options or [box]

    def _frame(self, box: Box) -> Box | None:
        """All the fields of a grid's lines and of the empty ones beside them, if that is a grid."""
        top, bottom, fields = box.top, box.bottom, self._fields(box)
        empty = [""] * fields
        while top and self.rows[top - 1] == empty and box.top - top <= MAX_SIDE:
            top -= 1
        while self.rows[bottom : bottom + 1] == [empty] and bottom - box.bottom <= MAX_SIDE:
            bottom += 1
        frame = Box(top, 0, bottom, fields)
        if fields < box.right or not self.occupied.isdisjoint(
            set(frame.cells()) - set(box.cells())
        ):
            return None
        hidden = max(frame.width - box.width, frame.height - box.height)
        if box.is_even and box.width == box.height:
            # A spreadsheet saves the empty cells before a grid, and never those after it.
            is_grid = frame.width == frame.height and (frame.bottom, fields) != box[2:]
        else:
            is_grid = frame.width == frame.height or (frame.is_even and hidden <= extent.WIDEST_GAP)
        return frame if is_grid and hidden <= extent.WIDEST_GAP + 1 else None

    def _fields(self, box: Box) -> int:
        return min(map(len, self.rows[box.top : box.bottom]))

    def _ragged(self, box: Box) -> str | None:
        """A lost separator shifts the rest of its row. Some writers drop all those at the end."""
        rows = {r: self.rows[r] for r in range(box.top, min(box.bottom, len(self.rows)))}
        lengths = Counter(map(len, rows.values()))
        if len(lengths) == 1 or not any(row and not row[-1] for row in rows.values()):
            return None
        usual = lengths.most_common(1)[0][0]
        r = next(r for r, row in rows.items() if len(row) != usual)
        return (
            f"The row at {self.row(r)} has {len(rows[r])} fields, and the others have {usual}. "
            "Add or remove a separator there."
        )
