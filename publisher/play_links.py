"""Links into the web edition. Printed as QR codes, they must keep working for good."""

from base64 import urlsafe_b64encode
from urllib.parse import urlsplit

from publisher.errors import BitpressError
from publisher.logic.puzzle import Puzzle

_SQUARES_A_BYTE = 5  # 3^5 = 243


def play_link(site: str, puzzle: Puzzle) -> str:
    """`site#ID`, or for a puzzle without an id `site#play-WxH[-norule3][-either]-GRID`."""
    parts = urlsplit(site)
    if parts.scheme not in ("http", "https") or not parts.netloc or any(map(str.isspace, site)):
        raise BitpressError(
            f"{site!r} is not a web address. Give --play-url in full, as https://example.org/play/."
        )
    rules = "-norule3" * (not puzzle.rule3) + "-either" * (puzzle.odd == "either")
    name = puzzle.id or f"play-{puzzle.grid.size}{rules}-{_packed(puzzle.grid.cells)}"
    return f"{site.partition('#')[0]}#{name}"


def _packed(cells: str) -> str:
    """Five squares a byte in base 3 (empty, 0, 1), the first lowest; then unpadded base64url."""
    groups = (cells[i : i + _SQUARES_A_BYTE] for i in range(0, len(cells), _SQUARES_A_BYTE))
    packed = bytes(sum(".01".index(held) * 3**p for p, held in enumerate(g)) for g in groups)
    return urlsafe_b64encode(packed).decode().rstrip("=")
