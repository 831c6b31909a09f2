"""The one grid painter: a puzzle, an answer or a diagram, as shapes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from publisher.document.faces import NOTO_SANS, SUN_AND_MOON, Family
from publisher.document.loops import loop, runs
from publisher.document.measures import MM, Box
from publisher.document.shapes import (
    Disc,
    ImageFile,
    Letters,
    Outline,
    Patches,
    Phrase,
    Shape,
    Stamp,
    Strokes,
)
from publisher.logic.grid import EMPTY, SAME, Grid, Sign, Square
from publisher.logic.puzzle import Puzzle
from publisher.logic.steps import Deduction

Role = Literal["puzzle", "answer", "diagram"]
# because: shaded, or in pure black in a loop. target: framed. wrong: framed and struck.
Mark = Literal["because", "target", "wrong"]

LETTERS = {
    "digits": {"0": "0", "1": "1"},
    "xo": {"0": "O", "1": "X"},
    "sun-moon": {"0": "☀", "1": "☾"},
}
INNER_LINE, BORDER, ANSWER_BORDER = 0.75, 2.0, 1.5
TINT = 0.85
DEEP_TINT = 0.7  # in a diagram whose symbols cover much of their squares
CORNER_SHIFT = 0.11  # of a cell, by which a symbol makes way for a number
SMALLEST_CELL, SMALLEST_ANSWER_CELL = 6 * MM, 3.5 * MM


@dataclass(frozen=True)
class GridStyle:
    """`tint` is off for newsprint and photocopies, which take pure black only.

    `shade` is the grey of a tint. `pictures` stand for 0 and 1 if `symbols` is "pictures".
    """

    symbols: str = "digits"
    tint: bool = True
    smallest_type: float = 7
    font: Family = NOTO_SANS
    pictures: tuple[ImageFile, ...] = ()
    shade: float = TINT


@dataclass(frozen=True)
class Picture:
    """Squares of `grid` that are empty in `givens` are set lighter, as if written in.

    `labels` numbers the rows and columns, and `numbers` stand small in the corners of squares.
    `puzzle` and `number` go into the manifest and the proof.
    """

    grid: Grid
    cell: float
    style: GridStyle = field(default_factory=GridStyle)
    givens: Grid | None = None
    marks: Mapping[Square, Mark] = field(default_factory=dict)
    labels: bool = False
    role: Role = "diagram"
    puzzle: Puzzle | None = None
    number: int = 0
    label_size: float | None = None
    numbers: Mapping[Square, int] = field(default_factory=dict)
    caption_number: int | None = None  # if the page calls it by another number than the manifest

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle, number: int, cell: float, style: GridStyle) -> "Picture":
        return cls(puzzle.grid, cell, style, role="puzzle", puzzle=puzzle, number=number)

    @classmethod
    def of_answer(cls, puzzle: Puzzle, number: int, cell: float, style: GridStyle) -> "Picture":
        """Without its signs, which are too small to read at an answer's size."""
        answer = puzzle.answer.with_signs(())
        return cls(answer, cell, style, puzzle.grid, role="answer", puzzle=puzzle, number=number)

    @classmethod
    def of_step(cls, grid: Grid, step: Deduction, cell: float, style: GridStyle) -> "Picture":
        """The position with the step taken; for a what-if, with the wrong turn pencilled in."""
        marks: dict[Square, Mark] = dict.fromkeys(step.because, "because")
        marks |= {fill[:2]: "wrong" if step.chain else "target" for fill in step.fills}
        numbers = {fill[:2]: number for number, fill in enumerate(step.chain, 1)}
        filled = grid.filled(step.chain or step.fills)
        return cls(filled, cell, style, grid, marks, labels=True, numbers=numbers)

    @property
    def border(self) -> float:
        return ANSWER_BORDER if self.role == "answer" or self.cell < SMALLEST_CELL else BORDER

    @property
    def width(self) -> float:
        return self.outline.right

    @property
    def height(self) -> float:
        return self.outline.top + (1.3 * self._label_size if self.labels else 0)

    @property
    def outline(self) -> Box:
        """The outer edge of the border."""
        left = 0.6 * self._label_size * (len(str(self.grid.height)) + 1) if self.labels else 0
        width, height = (n * self.cell + self.border for n in (self.grid.width, self.grid.height))
        return Box(left, 0, left + width, height)

    @property
    def tag(self) -> str:
        """A label in the PDF by which `check` tells puzzles, answers and diagrams apart."""
        if self.puzzle is None:
            return "BP_diagram"
        return f"BP_{self.role}_{self.number}{self.puzzle.rules.suffix('_')}"

    @property
    def _label_size(self) -> float:
        return max(self.style.smallest_type, self.label_size or 0.36 * self.cell)

    def shapes(self) -> Iterator[Shape]:
        width, height, cell = self.grid.width, self.grid.height, self.cell
        left, bottom = self.outline.left + self.border / 2, self.border / 2
        right, top = left + width * cell, bottom + height * cell
        xs = [left + c * cell for c in range(width)]  # of each square's lower left corner
        ys = [top - (r + 1) * cell for r in range(height)]

        if shaded := self._shaded():
            yield Patches([(xs[c - 1], ys[r - 1], cell, cell) for r, c in shaded], self._shade)
        lines = [(x, bottom, x, top) for x in xs[1:]] + [(left, y, right, y) for y in ys[:-1]]
        yield Strokes(lines, INNER_LINE)
        yield Outline(left, bottom, right - left, top - bottom, self.border)
        yield from self._symbols(xs, ys, shaded)
        for (row, column), mark in self.marks.items():
            yield from self._mark(mark, xs[column - 1], ys[row - 1])
        for run in runs(self._looped()):
            first, last = ((xs[c - 1] + cell / 2, ys[r - 1] + cell / 2) for r, c in run)
            yield loop(first, last, cell)
        for sign in self.grid.signs:
            yield from self._sign(sign, xs, ys)
        for (row, column), number in self.numbers.items():
            yield self._corner_number((row, column), number, xs[column - 1], ys[row - 1])
        if self.labels:
            yield from self._labels(xs, ys)

    @property
    def _shade(self) -> float:
        slight = self.role == "answer" or self.style.symbols in ("digits", "xo")
        return self.style.shade if slight else min(self.style.shade, DEEP_TINT)

    def _shaded(self) -> list[Square]:
        if not self.style.tint:
            return []
        if self.role == "answer" and self.givens:
            width, cells = self.grid.width, self.givens.cells
            return [
                (i // width + 1, i % width + 1) for i, held in enumerate(cells) if held != EMPTY
            ]
        return [square for square, mark in self.marks.items() if mark == "because"]

    def _looped(self) -> list[Square]:
        reason = [square for square, mark in self.marks.items() if mark == "because"]
        return [] if self.style.tint else reason

    def _size(self, given: bool) -> float:
        """Of a symbol. With no tint to show an answer's givens, their size has to."""
        if self.role == "answer" and self.style.tint:
            share = 0.68
        else:
            share = (0.75 if self.role == "answer" else 0.68) if given else 0.56
        if self.style.symbols == "sun-moon" and self._looped():  # these are as wide as a loop
            share *= 0.8
        return max(share * self.cell, self.style.smallest_type)

    def _symbols(self, xs: list[float], ys: list[float], shaded: list[Square]) -> Iterator[Shape]:
        """The givens, then what is written in, then each symbol that makes way for a number."""
        width, cell = self.grid.width, self.cell
        cells, givens = list(self.grid.cells), (self.givens or self.grid).cells
        x, y, shift = xs[0] + cell / 2, ys[0] + cell / 2, CORNER_SHIFT * cell
        for row, column in self.numbers:
            index = (row - 1) * width + column - 1
            rows = [""] * (row - 1) + [cells[index].rjust(column, EMPTY)]
            yield from self._symbol_rows(rows, x + shift, y - shift, givens[index] != EMPTY, shaded)
            cells[index] = EMPTY
        for given in (True, False) if self.givens else (True,):
            pairs = zip(cells, givens, strict=True)
            held = "".join([symbol if (g != EMPTY) == given else EMPTY for symbol, g in pairs])
            rows = [held[start : start + width] for start in range(0, len(held), width)]
            yield from self._symbol_rows(rows, x, y, given, shaded)

    def _symbol_rows(
        self, rows: list[str], x: float, y: float, given: bool, shaded: list[Square]
    ) -> Iterator[Shape]:
        """Rows of one weight, with the first square's middle at `x` and `y`."""
        style, cell = self.style, self.cell
        if style.symbols in LETTERS:
            face = SUN_AND_MOON if style.symbols == "sun-moon" else style.font.face(given)
            table = str.maketrans(LETTERS[style.symbols] | {EMPTY: " "})
            text, size = "\n".join(rows).translate(table), self._size(given)
            if text.strip():
                yield Letters(x, y - size * face.digit_height / 2, text, size, face, cell)
            return
        for row, symbols in enumerate(rows, 1):
            for column, symbol in enumerate(symbols, 1):
                # A circle or a picture shrinks to let the shading show.
                pointed = self.marks.get((row, column)) == "because"
                radius = cell * (0.22 if not given else 0.26 if pointed else 0.32)
                radius = min(radius, 0.26 * cell) if self.grid.signs else radius
                at = x + (column - 1) * cell, y - (row - 1) * cell
                if symbol != EMPTY and style.symbols == "circles":
                    weight = max(INNER_LINE, cell * (0.05 if given else 0.03))
                    yield Disc(*at, radius, symbol == "1", weight)
                elif symbol != EMPTY:
                    ground = self._shade if (row, column) in shaded else 1
                    yield Stamp(*at, 2 * radius + 0.16 * cell, style.pictures[int(symbol)], ground)

    def _sign(self, sign: Sign, xs: list[float], ys: list[float]) -> Iterator[Shape]:
        """Two strokes on a cleared piece of line. It is too small and thin to be taken for an X."""
        cell = self.cell
        x = (xs[sign.column - 1] + xs[sign.column2 - 1] + cell) / 2
        y = (ys[sign.row - 1] + ys[sign.row2 - 1] + cell) / 2
        weight, half = max(INNER_LINE, 0.042 * cell), max(1.5, 0.11 * cell)
        clear = half + max(0.8, 0.06 * cell)
        yield Patches([(x - clear, y - clear, 2 * clear, 2 * clear)], 1)
        if sign.mark == SAME:
            apart = max(0.8, 0.052 * cell)
            yield Strokes([(x - half, y + d, x + half, y + d) for d in (apart, -apart)], weight)
        else:
            arm = 0.85 * half
            yield Strokes([(x - arm, y - d, x + arm, y + d) for d in (arm, -arm)], weight)

    def _corner_number(self, square: Square, number: int, x: float, y: float) -> Shape:
        size, face = max(self.style.smallest_type, 0.27 * self.cell), self.style.font.regular
        inset = self._frame_weight + 0.3 if square in self.marks else 0.07 * self.cell
        top = y + self.cell - inset
        return Phrase(x + inset, top - size * face.digit_height, str(number), size, face)

    @property
    def _frame_weight(self) -> float:
        return max(1.5, 0.09 * self.cell)

    def _mark(self, mark: Mark, x: float, y: float) -> Iterator[Shape]:
        cell = self.cell
        if mark != "because":
            weight = self._frame_weight
            yield Outline(x + weight / 2, y + weight / 2, cell - weight, cell - weight, weight)
        if mark == "wrong":
            yield Strokes([(x + 1, y + 1, x + cell - 1, y + cell - 1)], INNER_LINE)

    def _labels(self, xs: list[float], ys: list[float]) -> Iterator[Shape]:
        size, half = self._label_size, self.cell / 2
        face = self.style.font.regular
        digit = size * face.advance("0")
        for number, x in enumerate(xs, 1):
            first = x + half - digit * (len(str(number)) - 1) / 2
            yield Letters(first, self.outline.top + 0.45 * size, str(number), size, face, digit)
        for number, y in enumerate(ys, 1):
            first = self.outline.left - 0.5 * size - digit * (len(str(number)) - 0.5)
            yield Letters(
                first, y + half - size * face.digit_height / 2, str(number), size, face, digit
            )


def cell_to_fill(width: float, columns: int, role: Role = "puzzle") -> float:
    """The cell with which a grid without labels is exactly this wide."""
    cell = (width - BORDER) / columns
    if role == "answer" or (width - ANSWER_BORDER) / columns < SMALLEST_CELL:
        return (width - ANSWER_BORDER) / columns
    return max(cell, SMALLEST_CELL)
