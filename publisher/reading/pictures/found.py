"""What is found in a picture."""

from typing import NamedTuple

from publisher.logic.grid import Sign, Square

SURE = 0.9  # a square with less confidence is in doubt


class PictureGrid(NamedTuple):
    """A grid as it was read, the right way up.

    `rows` are in 0, 1 and dots, with the best guess for a square in doubt. `confidence` has a
    number from 0 to 1 for each square. `straightened` is a JPEG of the grid alone, from edge to
    edge, so that its squares divide it evenly. `box` is where the grid lies in the picture: left,
    top, right and bottom, as shares of its width and height. `note` says what was left out or
    assumed, and why a whole grid is in doubt. A mark on a line that is not surely one of the
    `signs` puts both its squares in doubt.
    """

    rows: tuple[str, ...]
    confidence: tuple[tuple[float, ...], ...]
    straightened: bytes
    box: tuple[float, float, float, float]
    note: str | None = None
    signs: tuple[Sign, ...] = ()

    @property
    def doubtful(self) -> tuple[Square, ...]:
        return tuple(
            (row, column)
            for row, line in enumerate(self.confidence, 1)
            for column, confidence in enumerate(line, 1)
            if confidence < SURE
        )


class RefusedGrid(NamedTuple):
    """A grid that gives no puzzle, and the reason in a sentence or two.

    With `maybe_puzzle` it could not be read; without, it is a sudoku, a crossword or a table.
    """

    reason: str
    box: tuple[float, float, float, float]
    maybe_puzzle: bool = False


FoundGrid = PictureGrid | RefusedGrid
