"""Links into the web edition. Printed as QR codes, they must keep working for good."""

import re
from base64 import urlsafe_b64encode

from publisher.errors import BitpressError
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
    """`play-WxH[-norule3][-either]-GRID`, which unlike an id does not name the level."""
    return f"play-{puzzle.grid.size}{puzzle.rules.suffix()}-{_packed(puzzle.grid.cells)}"


def _packed(cells: str) -> str:
    """Five squares a byte in base 3 (empty, 0, 1), the first lowest; then unpadded base64url."""
    groups = (cells[i : i + _SQUARES_A_BYTE] for i in range(0, len(cells), _SQUARES_A_BYTE))
    packed = bytes(sum(".01".index(held) * 3**p for p, held in enumerate(g)) for g in groups)
    return urlsafe_b64encode(packed).decode().rstrip("=")
