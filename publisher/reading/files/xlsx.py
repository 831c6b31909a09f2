"""Excel workbooks."""

import colorsys
import gc
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import range_boundaries

from publisher.reading.files import office
from publisher.reading.files.flow import BLOCK_LINES
from publisher.reading.files.office import DRAWING, RELATIONSHIP
from publisher.reading.files.sheet_cells import SIDES, formatted, refuse_too_many_cells, sheet_of
from publisher.reading.files.source import opening
from publisher.reading.files.visible import BLACK, WHITE, blend, cell_text, from_hex, settled
from publisher.reading.seen import Cell, Colour, Look, Passage, PictureFile, Seen, Sheet, Span

LARGE_FILE = 100_000  # bytes
SMALL_OBJECT = 500_000  # EMU, about 14 mm: such a shape or picture stands in one cell

_SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}sheet"
_ANCHOR = "{http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing}"
_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\b[^>]*?\bref="(\w+:\w+)"')
_GREYS = {"darkGray": 0.75, "mediumGray": 0.5, "lightGray": 0.25, "gray125": 0.12, "gray0625": 0.06}


def read(data: bytes) -> list[Seen]:
    seen = _seen(data)
    if len(data) > LARGE_FILE:
        gc.collect()  # openpyxl's cells refer to their sheet, so only this frees them
    return seen


def _seen(data: bytes) -> list[Seen]:
    with opening("a spreadsheet"):
        file = _Workbook(office.ordinary(data))
        sheets = [file.sheet(sheet) for sheet in file.book.worksheets]
        placed = {picture.data for sheet in sheets for _, picture in sheet.pictures}
        media = (file.archive.read(n) for n in file.archive.namelist() if n.startswith("xl/media/"))
        others = enumerate((data for data in media if data not in placed), 1)
        boxes = [box for sheet in sheets if not sheet.hidden for box in file.text_boxes(sheet.name)]
        return [*sheets, *boxes, *(PictureFile(f"picture {n}", data) for n, data in others)]


def _survey(archive: zipfile.ZipFile, parts: list[str]) -> bool:
    """Whether there are formulas. Refuses what would fill the memory, before openpyxl loads it."""
    cells, has_formulas = 0, False
    for xml in map(archive.read, parts):
        cells += xml.count(b"c r=")
        for found in _RANGE.finditer(xml):
            left, top, right, bottom = range_boundaries(found[1].decode())
            cells += ((right or 2**14) - (left or 1) + 1) * ((bottom or 2**20) - (top or 1) + 1)
        refuse_too_many_cells(cells)
        has_formulas |= bool(re.search(rb"[<:]f[ >]", xml))
    return has_formulas


def _theme(xml: bytes | None) -> list[Colour | None]:
    scheme = fromstring(xml).find(f".//{DRAWING}clrScheme") if xml else None
    if scheme is None:
        return [WHITE, BLACK]
    colours = [
        from_hex(each[0].get("lastClr") or each[0].get("val")) for each in scheme if len(each)
    ]
    return [*colours[1::-1], *colours[3:1:-1], *colours[4:]]  # Excel counts the light ones first


def _position(anchor: Element, corner: str) -> Cell:
    row, column = (anchor.findtext(f"{_ANCHOR}{corner}/{_ANCHOR}{k}", "0") for k in ("row", "col"))
    return int(row), int(column)


def _is_small(anchor: Element) -> bool:
    if (size := anchor.find(f"{_ANCHOR}ext")) is not None:
        return max(int(size.get("cx", 0)), int(size.get("cy", 0))) < SMALL_OBJECT
    corners = zip(_position(anchor, "from"), _position(anchor, "to"), strict=True)
    return all(end - start <= 1 for start, end in corners)


def _hidden_columns(sheet: Any) -> set[int]:
    hidden = (c for c in sheet.column_dimensions.values() if (c.hidden or c.width == 0) and c.min)
    return {c for column in hidden for c in range(column.min - 1, min(column.max, 2**14))}


class _Workbook:
    def __init__(self, file: io.BytesIO) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(file.getvalue()))
        index = self.archive.read("xl/workbook.xml")
        links = office.related(self.archive, "xl/workbook.xml")
        self.parts = {
            sheet.get("name"): links[id]
            for sheet in fromstring(index).iter(_SHEET)
            if (id := sheet.get(f"{RELATIONSHIP}id")) in links
        }
        has_formulas = _survey(self.archive, list(self.parts.values()))
        self.book = openpyxl.load_workbook(file, data_only=True, rich_text=True, keep_links=False)
        self.formulas = openpyxl.load_workbook(file, read_only=True) if has_formulas else None
        # Programs that cannot calculate save 0 for every formula, and ask Excel to calculate.
        self.is_uncalculated = bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', index))
        self.theme = _theme(self.book.loaded_theme)
        self.styles: dict[int, tuple[Look, frozenset[str], str]] = {}

    def sheet(self, sheet: Any) -> Sheet:
        refuse_too_many_cells(sheet.max_row * sheet.max_column)
        anchors = list(self._anchors(sheet.title))
        unknown = dict.fromkeys(self._unsaved(sheet), "formula")
        unknown |= {
            _position(anchor, "from"): "picture" for anchor, _ in anchors if _is_small(anchor)
        }
        merged = [
            (range(m.min_row - 1, m.max_row), range(m.min_col - 1, m.max_col))
            for m in sheet.merged_cells.ranges
        ]
        return sheet_of(sheet.title, *self._cells(sheet, unknown), merged)._replace(
            hidden_rows={
                r - 1 for r, row in sheet.row_dimensions.items() if row.hidden or row.ht == 0
            },
            hidden_columns=_hidden_columns(sheet),
            hidden=sheet.sheet_state != "visible",
            pictures=[(_position(a, "from"), PictureFile("", data)) for a, data in anchors if data],
        )

    def _cells(
        self, sheet: Any, unknown: dict[Cell, str]
    ) -> tuple[dict[Cell, str], dict[Cell, frozenset[str]]]:
        """The text that shows in each, and its ruled sides."""
        conditions = list(self._conditions(sheet))
        shows_zeros = sheet.sheet_view.showZeros is not False
        cells, borders, alike = {}, {}, dict[Any, str]()
        for cell in self._stored_cells(sheet):
            at, value = (cell.row - 1, cell.column - 1), cell.value
            if value is None and not cell.has_style and at not in unknown:
                continue
            look, sides, code = self._style(cell)
            for covers, rule in conditions if value is not None else ():
                if cell.coordinate in covers:
                    look, code = self._under(rule, value, look, code)
            if at in unknown:
                look = look._replace(unknown=unknown[at])  # type: ignore[arg-type]
            key = at if isinstance(value, CellRichText) else (repr(value), code, look)
            if key not in alike:
                alike[key] = cell_text(self._spans(value, code, look, shows_zeros), look)
            cells[at] = alike[key]
            if sides:
                borders[at] = sides
        return cells, borders

    def text_boxes(self, name: str) -> Iterator[Passage]:
        for anchor, _ in self._anchors(name):
            lines = [
                "".join(t.text or "" for t in p.iter(f"{DRAWING}t"))
                for p in anchor.iter(f"{DRAWING}p")
            ]
            if len(lines) >= BLOCK_LINES:
                places = [f"{name}, row {_position(anchor, 'from')[0] + 1}"] * len(lines)
                yield Passage(lines, places.__getitem__)

    def _stored_cells(self, sheet: Any) -> Iterator[Any]:
        """openpyxl would make a cell for every gap, and one stray cell may leave millions."""
        stored = re.findall(rb'c r="([A-Z]+\d+)"', self.archive.read(self.parts[sheet.title]))
        if stored and sheet.max_row * sheet.max_column > 100_000 + 10 * len(stored):
            return (sheet[coordinate.decode()] for coordinate in stored)
        return (cell for row in sheet.iter_rows() for cell in row)

    def _spans(self, value: object, code: str, look: Look, shows_zeros: bool) -> list[Span]:
        if not isinstance(value, CellRichText):
            return [formatted(value, code, look, shows_zeros)]
        looks = (look if isinstance(run, str) else self._with_font(look, run.font) for run in value)
        return [formatted(str(run), code, own) for run, own in zip(value, looks, strict=True)]

    def _colour(self, colour: Any) -> Colour | None:
        found = None
        with suppress(AttributeError, IndexError):  # there is none, or it is automatic
            if colour.type == "theme":
                found = self.theme[colour.theme]
            else:
                found = from_hex(
                    colour.rgb if colour.type == "rgb" else COLOR_INDEX[colour.indexed]
                )
        if found is None or not colour.tint:
            return found
        hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in found))
        light += colour.tint * (light if colour.tint < 0 else 1 - light)
        red, green, blue = (round(255 * p) for p in colorsys.hls_to_rgb(hue, light, saturation))
        return red, green, blue

    def _with_font(self, look: Look, font: Any) -> Look:
        colour = self._colour(font.color) or BLACK
        return look._replace(
            bold=bool(font.b), colour=colour, left_out="struck-out" if font.strike else None
        )

    def _fill(self, fill: Any) -> Colour | None:
        if stops := getattr(fill, "stop", None):
            return self._colour(stops[0].color)
        if not getattr(fill, "patternType", None):
            return None
        ink = self._colour(fill.fgColor) or BLACK
        return blend(ink, 1 if fill.patternType == "solid" else _GREYS.get(fill.patternType, 0.4))

    def _style(self, cell: Any) -> tuple[Look, frozenset[str], str]:
        if (style := cell.style_id) not in self.styles:
            look = self._with_font(Look(fill=self._fill(cell.fill)), cell.font)
            ruled = (side for side in SIDES if getattr(getattr(cell.border, side), "style", None))
            self.styles[style] = look, frozenset(ruled), cell.number_format
        return self.styles[style]

    def _conditions(self, sheet: Any) -> Iterator[tuple[Any, Any]]:
        """The rules of conditional formatting with their cells, the weakest first."""
        for each in sheet.conditional_formatting:
            yield from ((each.sqref, rule) for rule in reversed(each.rules) if rule.dxf)

    def _under(self, rule: Any, value: object, look: Look, code: str) -> tuple[Look, str]:
        """A test for one value is applied. Any other matters only if it may hide or show text."""
        font, fill, number = rule.dxf.font, rule.dxf.fill, rule.dxf.numFmt
        other_code = number.formatCode if number else code
        other = look._replace(
            colour=(font and self._colour(font.color)) or look.colour,
            fill=(getattr(fill, "bgColor", None) and self._colour(fill.bgColor)) or look.fill,
            left_out="struck-out" if font and font.strike else look.left_out,
        )
        is_equality = rule.type == "cellIs" and rule.operator == "equal"
        if is_equality and re.fullmatch(r'-?\d+|".*"', rule.formula[0]):
            written = f'"{value}"' if isinstance(value, str) else str(value)
            is_met = rule.formula[0].lower() == written.lower()
            return (other, other_code) if is_met else (look, code)
        before, after = formatted(value, code, look), formatted(value, other_code, other)
        if settled(before.look).left_out != settled(after.look).left_out:
            return look._replace(unknown="condition"), code
        return look, code

    def _unsaved(self, sheet: Any) -> list[Cell]:
        """The cells with a formula whose result the file does not hold."""
        if self.formulas is None:
            return []
        stored = self.formulas[sheet.title]
        stored.reset_dimensions()  # the size that a sheet states is often wrong
        rows = stored.iter_rows()
        cells = [sheet.cell(c.row, c.column) for row in rows for c in row if c.data_type == "f"]
        all_zero = self.is_uncalculated and not any(cell.value for cell in cells)
        return [
            (cell.row - 1, cell.column - 1)
            for cell in cells
            if all_zero or (cell.value is None and cell.data_type == "n")
        ]

    def _anchors(self, name: str) -> Iterator[tuple[Element, bytes]]:
        """Where each shape and picture lies on a sheet, with the picture's file."""
        for part in office.related(self.archive, self.parts[name]).values():
            if part.startswith("xl/drawings/") and part.endswith(".xml"):
                links = office.related(self.archive, part)
                for anchor in fromstring(self.archive.read(part)):
                    images = (b.get(f"{RELATIONSHIP}embed") for b in anchor.iter(f"{DRAWING}blip"))
                    files = [self.archive.read(links[id]) for id in images if id in links]
                    yield from ((anchor, file) for file in files or [b""])
