"""A book's measures: trim, margins, type sizes and cell sizes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from publisher.document import packing
from publisher.document.faces import Face
from publisher.document.measures import INCH, MM, Frame, in_inches, paper_name, parse_paper
from publisher.document.ornaments import Label
from publisher.document.packing import Cells
from publisher.document.picture import GridStyle
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.printers.profiles import Printer, printer_named
from publisher.settings.book import BookSettings, parse_margins

LARGE_PRINT = 18.0
OVERHANG = 0.7 * MM  # of an italic letter, beyond its line
# With smaller cells, the 18 pt row numbers of large print would be taken for givens.
CELL_FOR_LABELS = 14 * MM
LARGEST_CELL, LARGEST_ANSWER_CELL = 42 * MM, 13 * MM


@dataclass(frozen=True)
class Design:
    """`size` is that of the body type, and `gap` the least room between two puzzles."""

    book: BookSettings
    style: HouseStyle
    frame: Frame
    size: float
    gap: float

    @classmethod
    def of(cls, book: BookSettings, style: HouseStyle, pages: int) -> "Design":
        """Its inside margin is what the printer asks for a book of that many pages."""
        trim, printer = trim_of(book, style), printer_named(book.printer)
        size: float = 11 if trim[0] > 190 * MM else 10 if trim[0] > 120 * MM else 9
        size = LARGE_PRINT if book.large_print else size * theme_option(style, "type_scale", 1.0)
        small = size if book.large_print else 0.8 * size
        return cls(book, style, _frame(book, trim, printer, pages, size, small), size, 2 * size)

    @property
    def printer(self) -> Printer:
        return printer_named(self.book.printer)

    @property
    def width(self) -> float:
        return self.frame.area_width

    @property
    def height(self) -> float:
        return self.frame.area_height

    @property
    def small(self) -> float:
        """The size of captions and running heads."""
        return self.size if self.book.large_print else 0.8 * self.size

    @property
    def head_gap(self) -> float:
        """Between the running head and the type area."""
        return min(self.frame.top - _edge(self.printer) - 1.3 * self.small, 2.2 * self.small)

    @property
    def foot_gap(self) -> float:
        """Between the type area and the page number."""
        if self.book.margins:
            return 1.2 * self.small
        return min(self.frame.bottom - _edge(self.printer) - 1.2 * self.small, 1.8 * self.small)

    @property
    def heading_room(self) -> float:
        """The height of a one-line heading above grids."""
        return (3.6 if self.book.large_print else 5) * self.size

    @property
    def cells(self) -> Cells:
        usual = packing.LARGE_WRITING if self.book.large_print else packing.WRITING
        return self._at_least(usual, "cell", LARGEST_CELL)

    @property
    def answer_cells(self) -> Cells:
        usual = packing.LARGE_READING if self.book.large_print else packing.READING
        return self._at_least(usual, "answer_cell", LARGEST_ANSWER_CELL)

    @cached_property
    def ordinary(self) -> "Design":
        """The same book without large print."""
        return Design.of(replace(self.book, large_print=False), self.style, 0)

    @cached_property
    def caption_face(self) -> Face:
        fonts = self.style.fonts
        italic = self.style.theme.fonts["text"].italic and not self.book.large_print
        italic = italic and theme_option(self.style, "italic_captions", True)
        return fonts.text.italic or fonts.text.regular if italic else fonts.grid.regular

    def caption_width(self, text: str) -> float:
        return self.small * (self.caption_face.advance(text) + 0.3)

    def folio(self, page: int) -> Label:
        """A page number to paint, in the font that the typeset ones have."""
        family = self.style.fonts.grid if self.book.large_print else self.style.fonts.text
        face = family.face(theme_option(self.style, "bold_folios", False))
        return Label(str(page), self.small, face, silent=True)

    def grid_style(self, symbols: str) -> GridStyle:
        return self.style.grid(symbols, True, LARGE_PRINT if self.book.large_print else 7)

    def _at_least(self, usual: Cells, name: str, largest: float) -> Cells:
        smallest = MM * theme_option(self.style, f"smallest_{name}_mm", 0.0)
        preferred = MM * theme_option(self.style, f"preferred_{name}_mm", 0.0)
        smallest = max(usual.smallest, smallest)
        return Cells(smallest, max(usual.preferred, preferred, smallest), largest)


def theme_option(style: HouseStyle, key: str, default: Any) -> Any:
    """A key under [book] in the theme's theme.toml."""
    value = style.theme.options.get("book", {}).get(key, default)
    if not isinstance(value, int | float if isinstance(default, float) else type(default)):
        raise BitpressError(
            f"In the theme {style.theme.name}, {key} is {value!r}. "
            f"Give a value like {default!r} in its theme.toml."
        )
    return value


def trim_of(book: BookSettings, style: HouseStyle) -> tuple[float, float]:
    printer = printer_named(book.printer)
    if book.booklet and (printer.press or printer.links):
        raise BitpressError(
            f"A booklet is for a desktop printer, not {printer.name}. Use ",
            Option("printer", "home"),
            ".",
        )
    usual = "a5" if book.booklet else "a4"
    if printer.press:
        usual = "8.5x11in" if book.large_print else theme_option(style, "trim", "6x9in")
    trim = parse_paper(book.trim or usual)
    if reason := printer.why_not(trim):
        raise BitpressError(f"The trim is {paper_name(*trim)}, and {reason}. Choose another.")
    return trim


def _edge(printer: Printer) -> float:
    """How near to the trim a running head or a page number may come."""
    return max(printer.margin * INCH, 6 * MM)


def _frame(
    book: BookSettings,
    trim: tuple[float, float],
    printer: Printer,
    pages: int,
    size: float,
    small: float,
) -> Frame:
    """Margins in proportion to the page, or as the book gives them."""
    width, height = trim
    safe, gutter = printer.margin * INCH, printer.gutter(pages)
    edge, folio = _edge(printer), 2.4 * small
    ends = max(0.082 * height, edge + 2.5 * size)
    bottom = max(ends - 0.6 * size, edge + folio)
    top = 2 * ends - bottom
    outside = max(0.088 * width, safe + OVERHANG)
    inside = outside if printer.links else max(gutter + 0.03 * width, outside + 2 * MM)

    given = parse_margins(book.margins) if book.margins else {}
    for side, length in given.items():
        least = gutter if side == "inside" else safe
        if length < least - 0.05:
            raise BitpressError(
                f"A margin of {in_inches(length)} is too narrow: {printer.name} asks for "
                f"{in_inches(least)}{' inside this book' if side == 'inside' else ''}. "
                "Widen ",
                Option("margins"),
                ".",
            )
    if "all" in given:
        given = dict.fromkeys(("top", "bottom", "inside", "outside"), given["all"]) | given
    if "top" in given:
        top = max(given["top"], edge) + 3.5 * small
    if "bottom" in given:
        bottom = max(given["bottom"], edge) + folio
    outside = max(given.get("outside", outside), safe + OVERHANG)
    inside = max(given.get("inside", inside), gutter + OVERHANG)
    if given and min(width - inside - outside, height - top - bottom) < 50 * MM:
        raise BitpressError(
            "These margins leave under 50 mm to print on. Narrow ", Option("margins"), "."
        )
    return Frame(width, height, top, bottom, inside, outside, safe, printer.bleed * INCH)
