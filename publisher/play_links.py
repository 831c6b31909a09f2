"""Links into the web edition. Printed as QR codes, they must keep working for good."""

import re
from base64 import urlsafe_b64encode

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle

_SQUARES_A_BYTE = 5  # 3^5 = 243


def site_address(site: str) -> str:
    if not re.fullmatch(r"https?://[^\s/#]+\S{0,300}", site, re.IGNORECASE):
        raise BitpressError(
            f"{site!r} is not a web address. Give it in full, as https://example.org/play/."
        )
    return site.partition("#")[0]


def play_link(site: str, puzzle: Puzzle) -> str:
    """`site#ID`, or for a puzzle without an id `site#play-…`."""
    return f"{site_address(site)}#{puzzle.id or grid_name(puzzle)}"


def sheet_link(site: str, puzzle: Puzzle, symbols: str) -> str:
    """`site?sheet=SYMBOLS#play-…`, which opens in a worksheet's symbols and hides the level.

    The symbols stand in the query, so a site that is too old to know them still opens the grid.
    """
    address = site_address(site)
    joint = "&" if "?" in address else "?"
    return f"{address}{joint}sheet={symbols}#{grid_name(puzzle)}"


def grid_name(puzzle: Puzzle) -> str:
    """`play-WxH[-norule3][-either]-GRID[.SIGNS]`, which unlike an id does not name the level."""
    grid = puzzle.grid
    signs = "." + _packed(_gaps(grid), " =x") if grid.signs else ""
    return f"play-{grid.size}{puzzle.rules.suffix()}-{_packed(grid.cells, '.01')}{signs}"


def _gaps(grid: Grid) -> str:
    """A mark or a space for each gap within the rows, then for each gap between two rows."""
    marks: dict[tuple[int, int, str], str] = {
        (sign.row, sign.column, sign.direction): sign.mark for sign in grid.signs
    }
    gaps = [(r, c, "row") for r, c in grid.squares() if c < grid.width]
    gaps += [(r, c, "column") for r, c in grid.squares() if r < grid.height]
    return "".join(marks.get(gap, " ") for gap in gaps)


def _packed(cells: str, digits: str) -> str:
    """Five characters a byte in base 3, the first lowest; then unpadded base64url."""
    groups = (cells[i : i + _SQUARES_A_BYTE] for i in range(0, len(cells), _SQUARES_A_BYTE))
    packed = bytes(sum(digits.index(held) * 3**p for p, held in enumerate(g)) for g in groups)
    return urlsafe_b64encode(packed).decode().rstrip("=")
