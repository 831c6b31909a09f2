"""Printers' profiles, read from printers.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from publisher.document.measures import INCH, Box
from publisher.errors import BitpressError

Stock = Literal["white", "cream"]
Trim = tuple[float, float]

COVER_BLEED = 0.125 * INCH
_TRIM_SLACK = 0.01  # inches: A4 is 11.693 long, and is listed as 11.69


@dataclass(frozen=True)
class Printer:
    """Lengths are in inches here, and in points once a method returns them."""

    name: str
    margin: float  # kept free of ink, from the trim
    cover_margin: float = 0  # kept free of text, from the trim
    press: bool = False  # grey ink, and an even number of pages
    links: bool = False
    gutters: list[tuple[int, float]] = field(default_factory=list)  # up to so many pages
    bleed: float = 0  # on all four sides of an interior
    outer_bleed: float = 0  # which an interior may have, on all sides but the spine's
    fewest_pages: int = 1
    most_pages: list[tuple[float, float, int, int]] = field(default_factory=list)
    smallest_trim: tuple[float, float] = (0, 0)
    largest_trim: tuple[float, float] = (1000, 1000)
    smallest_type: float = 0
    thinnest_line: float = 0
    lightest_grey: float = 0  # share of ink
    image_dpi: int = 0
    blank_run: int | None = None
    last_page_blank: bool = False
    pdfx: bool = False  # PDF/X-1a, and so colour as CMYK
    most_ink: float = 4  # the four inks' shares together
    refuses: list[str] = field(default_factory=list)
    spine_per_page: dict[str, float] = field(default_factory=dict)
    spine_extra: float = 0
    spine_text_from: int = 0  # pages
    keeps_barcode_area: bool = False  # white, since the printer may put a barcode there

    def spine(self, pages: int, stock: Stock) -> float | None:
        """None where we have no sourced figure."""
        if stock not in self.spine_per_page:
            return None
        return INCH * (pages * self.spine_per_page[stock] + self.spine_extra)

    def gutter(self, pages: int) -> float:
        """The inside margin."""
        steps = self.gutters or [(0, self.margin)]
        return INCH * next((inches for most, inches in steps if pages <= most), steps[-1][1])

    def page_limit(self, trim: Trim, stock: Stock) -> int | None:
        for width, height, white, cream in self.most_pages:
            if _within(trim, (0, 0), (width, height)):
                return cream if stock == "cream" else white
        return None

    def why_not(self, trim: Trim) -> str | None:
        if _within(trim, self.smallest_trim, self.largest_trim):
            return None
        (w1, h1), (w2, h2) = self.smallest_trim, self.largest_trim
        return f"{self.name} prints trims from {w1:g}x{h1:g} to {w2:g}x{h2:g} in"


def barcode_area(trim_width: float) -> Box:
    """On the back cover, from its trim: 2 by 1.2 in, and 0.25 in from the spine and the foot."""
    right, bottom = trim_width - 0.25 * INCH, 0.25 * INCH
    return Box(right - 2 * INCH, bottom, right, bottom + 1.2 * INCH)


def _within(trim: Trim, low: Trim, high: Trim) -> bool:
    sides = zip(low, trim, high, strict=True)
    return all(a - _TRIM_SLACK <= side / INCH <= b + _TRIM_SLACK for a, side, b in sides)


@cache
def profiles() -> dict[str, Printer]:
    tables = tomllib.loads(files(__package__).joinpath("printers.toml").read_text("utf-8"))
    return {name: _profile(name, parts) for name, parts in tables.items()}


def _profile(name: str, parts: list[dict[str, Any]]) -> Printer:
    figures = {key: value for part in parts for key, value in part.items() if key != "source"}
    return Printer(name, **figures)


def printer_named(name: str) -> Printer:
    if name not in profiles():
        raise BitpressError(f"There is no printer {name!r}; use one of {', '.join(profiles())}.")
    return profiles()[name]
