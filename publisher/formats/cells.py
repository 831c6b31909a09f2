"""The grids among the cells of a sheet or the fields of a CSV file."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from publisher.formats import extent, table
from publisher.formats.arrange import Patch, Words, arrange
from publisher.formats.extent import Box, Cell
from publisher.formats.headings import stated_size
from publisher.formats.marks import BLANKS, is_sound, known_marks, mark_of
from publisher.formats.one_line import is_nearly_full
from publisher.formats.pieces import Aside, Drawing, Hints, Locate, Piece
from publisher.formats.sheets import Sheet
from publisher.logic.grid import MAX_SIDE

FEWEST_MARKS = 3  # fewer are a note or a number, unless they are all that there is


def in_sheet(sheet: Sheet, place: Callable[[Box], str], row: Locate, hints: Hints) -> list[Piece]:
    return _Search(sheet.rows, place, row, hints, framed=False).run(
        list(extent.bordered(sheet.borders))
    )


def in_fields(rows: table.Cells, line: Locate, hints: Hints) -> list[Piece]:
    """Unlike a sheet, delimited text shows its empty outer cells."""
    return _Search(rows, lambda box: line(box.top), line, hints, framed=True).run([])


class _Search:
    """Takes the grids out of the cells one by one. What is left is the words about them."""

    def __init__(
        self,
        rows: table.Cells,
        place: Callable[[Box], str],
        row: Locate,
        hints: Hints,
        framed: bool,
    ) -> None:
        self.rows, self.place, self.row, self.hints, self.framed = rows, place, row, hints, framed
        self.left = {
            (r, c): text for r, row in enumerate(rows) for c, text in enumerate(row) if text
        }
        self.filled = frozenset(self.left)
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

    def _drawing(self, box: Box) -> Drawing:
        return table.drawing(self._cells(box), self.place(box), lambda r: self.row(box.top + r))

    def _take(self, box: Box, pieces: list[Piece]) -> None:
        self.patches.append(Patch(*box, pieces))
        for cell in box.cells():
            self.left.pop(cell, None)
            self.taken.add(cell)

    def _take_table(self, box: Box) -> None:
        if max(box.width, box.height) > 2 * MAX_SIDE + 1 or not self.taken.isdisjoint(box.cells()):
            return  # a whole sheet that is ruled says nothing of its grids
        cells = self._cells(box)
        if not any(map(any, cells)) and box.width != box.height:
            self._take(box, [Aside.EMPTY])
        elif pieces := table.read(
            cells, self.place(box), lambda r: self.row(box.top + r), self.hints
        ):
            self._take(box, pieces)
            above = [(box.top - 1, c) for c in range(box.left, box.right)]
            for edge in (above, [(r, box.left - 1) for r in range(box.top, box.bottom)]):
                if table.counts_up([self.left.get(cell, "") for cell in edge]):
                    for cell in edge:
                        del self.left[cell]

    def _numbered(self) -> Iterator[Box]:
        """The grids that have their columns numbered above them, or their rows to their left."""

        def run(r: int, c: int, down: int, across: int) -> int:
            first, n = table.ordinal(self.left.get((r, c), "")), 0
            while (
                first in (0, 1)
                and table.ordinal(self.left.get((r + n * down, c + n * across), "")) == first + n
            ):
                n += 1
            return n if n >= 4 else 0

        for r, c in list(self.left):
            if width := run(r, c, 0, 1):
                skip = run(r + 1, c, 1, 0) > 0  # the corner holds a 0
                if height := run(r + 1, c - 1 + skip, 1, 0):
                    yield Box(r + 1, c + skip, r + 1 + height, c + width)
        for r, c in list(self.left):  # numbers on one side only are set aside
            for down, across in ((0, 1), (1, 0)):
                for n in range(run(r, c, down, across)):
                    del self.left[r + n * down, c + n * across]

    def _clusters(self) -> Iterator[list[Cell]]:
        marks = {cell for cell, text in self.left.items() if mark_of(text) is not None}
        by_row: dict[int, list[int]] = defaultdict(list)
        for r, c in self.left:
            by_row[r].append(c)
        for (
            r,
            columns,
        ) in by_row.items():  # a number alone on its row, or beside a word, is a heading
            lone = [(r, c) for c in columns if (r, c) in marks]
            texts = [self.left[r, c] for c in columns]
            unknown = all(self.left[cell] not in known_marks(self.hints) for cell in lone)
            beside_word = any(
                len(self.left.get((r, c - 1), "")) > 2 and (r, c - 1) not in marks for _, c in lone
            )
            is_size = (
                unknown
                and len(texts) <= 2
                and all(map(str.isdigit, texts))
                and columns[0] == min(by_row.get(r + 1, columns) + by_row.get(r + 2, []) + columns)
            )
            if len(lone) <= 2 and (
                beside_word or is_size or (self.framed and len(self.rows[r]) == 1)
            ):
                marks.difference_update(lone)
        if not marks:
            return
        rightmost, marked = max(c for _, c in marks), {r for r, _ in marks}
        breaks = sorted(
            r for r, columns in by_row.items() if r not in marked and columns[0] <= rightmost
        )
        for _, band in groupby(sorted(marks), lambda cell: bisect_right(breaks, cell[0])):
            for cluster in extent.carve(list(band)):
                known = sum(mark_of(self.left[cell]) in known_marks(self.hints) for cell in cluster)
                box = Box.around(cluster)
                is_list = min(box.width, box.height) == 1 and (
                    box.width < 6 or known < len(cluster)
                )
                is_alone = len(cluster) == len(self.left) == known and self.framed
                looks_like_grid = 2 * known >= len(cluster) or min(box.width, box.height) >= 4
                if is_alone or (len(cluster) >= FEWEST_MARKS and not is_list and looks_like_grid):
                    yield cluster

    def _take_cluster(self, marks: list[Cell]) -> None:
        box = Box.around(marks)
        first = [cell for cell in marks if cell[0] == box.top]
        rest = [cell for cell in marks if cell[0] > box.top]
        if first == [(box.top, box.left)] and self.left.get(first[0], "0") in "123456789" and rest:
            below = Box.around(rest)
            if (
                below.is_even
                and below.width == below.height == box.width
                and (box.height % 2 or not is_sound(self._drawing(box).rows, self.hints))
            ):
                box = below  # that was the puzzle's number
        drawing = self._drawing(box)
        text = "".join(drawing.rows)
        shows_blanks = " " not in text or not BLANKS.isdisjoint(text) or is_nearly_full(drawing)
        if not (shows_blanks or drawing.fault or max(box.width, box.height) > MAX_SIDE):
            box, drawing = self._widened(box)
        if self.framed and not drawing.fault:
            drawing.fault = self._ragged(box)
        self._take(box, [drawing])

    def _widened(self, box: Box) -> tuple[Box, Drawing]:
        """The grid's true extent, though outer rows or columns of it may be empty."""
        inside = set(box.cells())

        def is_free(option: Box) -> bool:
            margin = set(option.cells()) - inside
            return margin.isdisjoint(self.filled) and margin.isdisjoint(self.taken)

        options = list(filter(is_free, extent.widenings(box)))
        near = (
            self.left.get((box.top - up, c), "")
            for up in (1, 2, 3)
            for c in range(box.left - 2, box.right)
        )
        size = self.hints.size or next(filter(None, map(stated_size, near)), None)
        options = [
            o for o in options if size and sorted(size) == sorted((o.width, o.height))
        ] or options
        if self.framed:
            shown = [
                o
                for o in options
                if o.bottom <= len(self.rows)
                and all(len(row) >= o.right for row in self.rows[o.top : o.bottom])
            ]
            options = [o for o in shown if o.is_even] or shown or options
            whole = Box(0, 0, len(self.rows), len(self.rows[box.top]))
            if (
                box not in options
                and not shown
                and whole.right >= box.right
                and box.width != box.height
            ):
                options.append(box)
        if box in options and box.is_even and box.width == box.height:
            options = [box]
        if len(options) < 2:
            box = options[0] if options else box
            return box, self._drawing(box)
        sound = [option for option in options if is_sound(self._drawing(option).rows, self.hints)]
        if len(sound) == 1:
            drawing = self._drawing(sound[0])
            if sound[0] != box:
                drawing.note = f"An outer row or column is empty; the grid was read as {sound[0]}."
            return sound[0], drawing
        if not sound and box in options and box.is_even:
            return box, self._drawing(box)
        drawing = self._drawing(box)
        choices = " or ".join(f"--cells {option}" for option in (sound or options)[:4])
        drawing.fault = (
            "An outer row or column of this grid may be empty, and nothing shows which. "
            f"Put borders round the grid, or add {choices}."
        )
        return box, drawing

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
