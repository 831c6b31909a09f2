"""A few sound puzzles, to be written out in many ways."""

SIX = [".1....", "..0.0.", "......", "11..0.", "...1..", "1...0."]
SIX_ANSWER = ["011010", "100101", "001011", "110100", "010110", "101001"]
# Its first row and its last column are empty.
SHY = ["......", "0...0.", ".1.1..", "..0.0.", "0.....", ".1..0."]
EIGHT = "10.0..1./.......0/...0..../......1./...0.0.0/..1....0/.0....../..1..1..".split("/")  # noqa: SIM905
EIGHT_ANSWER = "10101010/11010100/01001101/00110011/11001010/01101100/10010011/00110101".split("/")  # noqa: SIM905
TALL = [
    *("10.0.01.", "...1..0.", ".....1..", ".0..11..", ".......1", "...1.1.."),
    *("..0.....", "0..1.1..", ".0..1...", "01..10..", "0....11.", ".1......"),
]
FOUR = [".1.0", "..0.", ".0..", "11.0"]
FOUR_ANSWER = ["0110", "1001", "0011", "1100"]


def spelt(rows, marks="01.", between="", line="{}"):
    """`marks` stand for 0, 1 and an empty square. `line` may use the row's number, {n}."""
    table = dict(zip("01.", marks, strict=True))
    return "".join(
        line.format(between.join(table[held] for held in row), n=n) + "\n"
        for n, row in enumerate(rows, 1)
    )


def changed(rows, row, column, mark):
    """With another mark in one square, counted from 1."""
    text = rows[row - 1]
    return [*rows[: row - 1], text[: column - 1] + mark + text[column:], *rows[row:]]
