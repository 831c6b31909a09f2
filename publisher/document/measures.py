"""Lengths, paper sizes and the frame of a page. Every length is in points."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from publisher.errors import BitpressError

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0, "pc": 12.0, "p": 12.0}
UNITS |= {"pica": 12.0, "picas": 12.0}
PAPERS = {
    "a3": (297 * MM, 420 * MM),
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "a6": (105 * MM, 148 * MM),
    "b5": (176 * MM, 250 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
    "half-letter": (5.5 * INCH, 8.5 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "tabloid": (11 * INCH, 17 * INCH),
}
SMALLEST_PAPER, LARGEST_PAPER = 90 * MM, 1000 * MM

_NUMBER = r"(\d{1,5}(?:[.,]\d+)?|[.,]\d+)"
_UNIT = f"({'|'.join(sorted(UNITS, key=len, reverse=True))})"


class Box(NamedTuple):
    """A rectangle on a page, measured from its lower left corner."""

    left: float
    bottom: float
    right: float
    top: float

    def holds(self, other: "Box", slack: float = 0.05) -> bool:
        return (
            other.left >= self.left - slack
            and other.bottom >= self.bottom - slack
            and other.right <= self.right + slack
            and other.top <= self.top + slack
        )

    def overlaps(self, other: "Box", slack: float = 0.05) -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.top, other.top) - max(self.bottom, other.bottom)) > slack

    def moved(self, right: float, up: float = 0) -> "Box":
        return Box(self.left + right, self.bottom + up, self.right + right, self.top + up)


@dataclass(frozen=True)
class Frame:
    """A trimmed page and the margins of its type area. On odd pages, `inside` is on the left.

    Running heads stand in those margins, but no ink comes within `safe` of the trim.
    """

    width: float
    height: float
    top: float
    bottom: float
    inside: float
    outside: float
    safe: float
    bleed: float = 0

    @classmethod
    def plain(cls, width: float, height: float, margin: float) -> "Frame":
        """The same margin all round, and half of it for a running head."""
        return cls(width, height, margin, margin, margin, margin, safe=margin / 2)

    @property
    def area_width(self) -> float:
        return self.width - self.inside - self.outside

    @property
    def area_height(self) -> float:
        return self.height - self.top - self.bottom


def parse_length(text: str) -> float:
    """Such as 45mm, 1.83in, or 10p6 for ten picas and six points."""
    typed = text.strip().lower()
    if picas := re.fullmatch(r"(\d{1,3})p(\d{1,2}(?:\.\d+)?)", typed):
        return int(picas[1]) * 12 + float(picas[2])
    if not (match := re.fullmatch(rf"{_NUMBER}\s*{_UNIT}", typed)):
        raise BitpressError(
            f"{text!r} is not a length. Give it with a unit: 45mm, 4.5cm, 1.83in, 128pt or 11pc."
        )
    return float(match[1].replace(",", ".")) * UNITS[match[2]]


def parse_paper(text: str) -> tuple[float, float]:
    typed = text.strip().lower()
    if typed in PAPERS:
        return PAPERS[typed]
    if not (match := re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?\s*[x×]\s*{_NUMBER}\s*{_UNIT}", typed)):
        raise BitpressError(
            f"{text!r} is not a paper size. Use {', '.join(PAPERS)}, "
            "or width by height as 6x9in or 148x210mm."
        )
    size = parse_length(match[1] + (match[2] or match[4])), parse_length(match[3] + match[4])
    if not all(SMALLEST_PAPER <= side <= LARGEST_PAPER for side in size):
        raise BitpressError(
            f"The paper size {text} is out of range: each side must be from "
            f"{in_mm(SMALLEST_PAPER)} to {in_mm(LARGEST_PAPER)}."
        )
    return size


def in_mm(length: float) -> str:
    return f"{round(length / MM, 1):g} mm"


def in_inches(length: float) -> str:
    return f"{round(length / INCH, 3):g} in"


def paper_name(width: float, height: float) -> str:
    inches = f"{round(width / INCH, 3):g}x{round(height / INCH, 3):g} in"
    return f"{inches} ({width / MM:.0f}x{height / MM:.0f} mm)"
