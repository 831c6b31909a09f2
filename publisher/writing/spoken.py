"""What a screen reader says for a grid."""

from publisher.document.picture import Picture
from publisher.language.catalogue import Words
from publisher.logic.grid import EMPTY, SAME, SYMBOLS


def grid_heading(picture: Picture, words: Words) -> str:
    grid = picture.grid
    role = picture.role if picture.puzzle else "diagram"
    return words(
        f"spoken.{role}",
        number=picture.caption_number or picture.number,
        rows=grid.height,
        columns=grid.width,
    )


def grid_rows(picture: Picture, words: Words) -> list[str]:
    """Only what is printed, such as "Row 2: 1, empty (same as the next), empty, 0." """
    words, grid = words.with_symbols(picture.style.symbols), picture.grid
    names = {symbol: words.name(symbol) for symbol in SYMBOLS} | {EMPTY: words("spoken.empty")}
    notes = {square: [words(f"spoken.{mark}")] for square, mark in picture.marks.items()}
    for sign in grid.signs:
        key = f"spoken.{'same' if sign.mark == SAME else 'different'}_{sign.direction}"
        notes.setdefault(sign.squares[0], []).append(words(key))
    rows = [[names[symbol] for symbol in row] for row in grid.rows]
    for (row, column), said in notes.items():
        rows[row - 1][column - 1] += f" ({'; '.join(said)})"
    return [words("spoken.row", number=n, squares=", ".join(row)) for n, row in enumerate(rows, 1)]
