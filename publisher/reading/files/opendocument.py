"""OpenDocument texts and spreadsheets, which share their tables and styles."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from lxml import etree

from publisher.errors import BitpressError
from publisher.reading.files.flow import FlowCell, FlowPart, FlowTable, Marker, seen_in, text_of
from publisher.reading.files.sheet_cells import SIDES, refuse_too_many_cells, sheet_of
from publisher.reading.files.source import opening
from publisher.reading.files.visible import from_hex, settled
from publisher.reading.seen import PLAIN, Cell, Look, PictureFile, Seen, Sheet, Span

LONGEST_RUN = 64  # a style repeated further than this dresses the whole sheet, not a grid

_OFFICE, _TABLE, _STYLE, _TEXT, _DRAW, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "style", "text", "drawing", "xsl-fo-compatible")
)
_SIGNS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_SKIPPED = {f"{_OFFICE}annotation", f"{_TEXT}tracked-changes", f"{_TEXT}note", f"{_OFFICE}forms"}
_SHAPES = {_DRAW + name for name in ("rect", "ellipse", "circle", "custom-shape", "control")}
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def read(data: bytes) -> list[Seen]:
    with opening("an OpenDocument file"):
        file = _OpenDocument(data)
        if file.body.tag == f"{_OFFICE}text":
            return seen_in(file.flow(file.body, PLAIN))
        if file.body.tag != f"{_OFFICE}spreadsheet":
            raise BitpressError(
                "It is an OpenDocument drawing or presentation. Export it as a PDF."
            )
        return [file.sheet(table) for table in file.body.iterchildren(f"{_TABLE}table")]


def _lines(table: Any, kind: str) -> Iterator[tuple[Any, range]]:
    """A table's rows or columns, which may be in groups, with the positions that each takes."""

    def within(parent: Any) -> Iterator[Any]:
        for child in parent:
            if child.tag == f"{_TABLE}table-{kind}":
                yield child
            elif kind in child.tag:
                yield from within(child)

    return _repeated(within(table), kind)


def _repeated(elements: Iterable[Any], kind: str) -> Iterator[tuple[Any, range]]:
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{kind}s-repeated", 1))
        yield element, range(start, stop)
        start = stop


def _hidden(table: Any, kind: str) -> set[int]:
    hidden = (
        span
        for line, span in _lines(table, kind)
        if line.get(f"{_TABLE}visibility", "visible") != "visible"
    )
    return {n for span in hidden if span.start < 2**20 for n in span[:10_000]}


class _OpenDocument:
    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = set(self.archive.namelist())
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        parts = [
            etree.fromstring(self.archive.read(name), parser)
            for name in ("styles.xml", "content.xml")
            if name in self.names
        ]
        self.styles: dict[Any, Any] = {
            style.get(f"{_STYLE}name"): style
            for part in parts
            for style in part.iter(f"{_STYLE}style")
        }
        self.properties: dict[str | None, dict[str, str]] = {None: {}}
        self.body: Any = next(parts[-1].iter(f"{_OFFICE}body"))[0]

    def _style(self, name: str | None) -> dict[str, str]:
        """A style's properties, with those that it inherits."""
        if name not in self.properties:
            found = self.properties[name] = {}
            if (style := self.styles.get(name)) is not None:
                found |= self._style(style.get(f"{_STYLE}parent-style-name"))
                for group in style:
                    if border := group.get(f"{_FO}border"):
                        found |= {f"{_FO}border-{side}": border for side in SIDES}
                    if group.get(f"{_FO}color"):
                        found[f"{_STYLE}use-window-font-color"] = "false"
                    found |= group.attrib
        return self.properties[name]

    def _look(self, look: Look, style_name: str | None) -> Look:
        if not (style := self._style(style_name)):
            return look
        left_out, colour = look.left_out, from_hex(style.get(f"{_FO}color")) or look.colour
        if (line := style.get(f"{_STYLE}text-line-through-style")) and left_out != "hidden-text":
            left_out = None if line == "none" else "struck-out"
        weight = style.get(f"{_FO}font-weight")
        return look._replace(
            bold=weight in ("bold", "600", "700", "800", "900") if weight else look.bold,
            colour=None if style.get(f"{_STYLE}use-window-font-color") == "true" else colour,
            fill=from_hex(style.get(f"{_FO}background-color")) or look.fill,
            left_out="hidden-text" if style.get(f"{_TEXT}display") == "none" else left_out,
        )

    def flow(self, parent: Any, look: Look, has_text: bool = False) -> Iterator[FlowPart]:
        def text(stored: str | None) -> list[Span]:
            return [Span(re.sub(r"[ \t\r\n]+", " ", stored), look)] if stored and has_text else []

        yield from text(parent.text)
        for child in parent:
            inner = self._look(look, child.get(f"{_TEXT}style-name"))
            if child.get(f"{_TEXT}display") == "none" or child.get(f"{_TEXT}is-hidden") == "true":
                inner = inner._replace(left_out="hidden-text")
            elif child.tag == f"{_TEXT}placeholder" or child.get("showing-place-holder") == "true":
                inner = inner._replace(left_out="placeholder")
            yield from self._element(child, inner, has_text)
            yield from text(child.tail)

    def _element(self, element: Any, look: Look, has_text: bool) -> Iterator[FlowPart]:
        tag = element.tag
        if tag in (f"{_TEXT}p", f"{_TEXT}h"):
            yield from self.flow(element, look, has_text=True)
            yield Marker.PARAGRAPH_END
        elif tag == f"{_TEXT}s":
            yield Span(" " * min(int(element.get(f"{_TEXT}c", 1)), 200), look)
        elif tag in _SIGNS:
            yield Span(_SIGNS[tag], look)
        elif tag == f"{_TABLE}table":
            yield from (self._table(element, look), Marker.BLOCK_EDGE)
        elif tag == f"{_DRAW}image":
            path = element.get("{http://www.w3.org/1999/xlink}href", "").removeprefix("./")
            if not look.left_out:
                yield PictureFile("", self.archive.read(path) if path in self.names else b"")
        elif tag in _SHAPES and not "".join(element.itertext()).strip():
            yield Marker.DRAWING
        elif tag not in _SKIPPED:
            yield from self.flow(element, look, has_text and not str(tag).startswith(_DRAW))

    def _cell(self, element: Any, look: Look) -> FlowCell | None:
        if element.tag != f"{_TABLE}table-cell":
            return None
        content = list(self.flow(element, look))
        shown = "".join(part.text for part in content if isinstance(part, Span)).strip()
        values = (
            element.get(_OFFICE + name) for name in ("value", "boolean-value", "string-value")
        )
        value = next(filter(None, values), None)
        has_paragraph = Marker.PARAGRAPH_END in content
        if value is None:
            if element.get(f"{_TABLE}formula") and not has_paragraph:
                look = look._replace(unknown="formula")
        elif has_paragraph and not shown:  # its number format shows nothing
            content.append(Span(value, look._replace(left_out="invisible-text")))
        elif not shown or value in ("true", "false") or re.fullmatch(r"\d[.,]0+", shown):
            content = [Span(value, look)]
        return FlowCell(content, look)

    def _table(self, table: Any, look: Look) -> FlowTable:
        rows = []
        for row, down in _lines(table, "row"):
            cells: list[FlowCell | None] = []
            for cell, across in _repeated(row.iterchildren(*_CELLS), "column"):
                inner = self._look(look, row.get(f"{_TABLE}style-name"))
                inner = self._look(inner, cell.get(f"{_TABLE}style-name"))
                cells += [self._cell(cell, inner)] * len(across[:LONGEST_RUN])
            rows += [cells] * len(down[:LONGEST_RUN])
        return FlowTable(rows, _hidden(table, "row"), _hidden(table, "column"))

    def sheet(self, table: Any) -> Sheet:
        name = table.get(f"{_TABLE}name", "")
        cells: dict[Cell, str] = {}
        pictures: list[tuple[Cell, PictureFile]] = []
        borders, merged = {}, []
        for element, style_name, down, across in self._stored_cells(table):
            refuse_too_many_cells(len(cells) + len(down) * len(across))
            style, look = self._style(style_name), self._look(PLAIN, style_name)
            if (cell := self._cell(element, look)) and len(element):
                if (other := style.get(f"{_STYLE}apply-style-name")) and settled(
                    self._look(look, other)
                ).left_out:
                    cell = FlowCell(cell.content, look._replace(unknown="condition"))
                held = [part for part in cell.content if isinstance(part, PictureFile)]
                pictures += (((down[0], across[0]), picture) for picture in held)
            cells.update(dict.fromkeys(product(down, across), text_of(cell)))
            if sides := {s for s in SIDES if style.get(f"{_FO}border-{s}", "none") != "none"}:
                borders.update(dict.fromkeys(product(down, across), frozenset(sides)))
            high, wide = (
                int(element.get(f"{_TABLE}number-{k}-spanned", 1)) for k in ("rows", "columns")
            )
            if high * wide > 1:
                merged.append((range(down[0], down[0] + high), range(across[0], across[0] + wide)))
        for shapes in table.iterchildren(f"{_TABLE}shapes"):  # those anchored to the page
            pictures += (
                ((0, 0), p) for p in self.flow(shapes, PLAIN) if isinstance(p, PictureFile)
            )
        return sheet_of(name, cells, borders, merged)._replace(
            hidden_rows=_hidden(table, "row"),
            hidden_columns=_hidden(table, "column"),
            hidden=self._style(table.get(f"{_TABLE}style-name")).get(f"{_TABLE}display") == "false",
            pictures=pictures,
        )

    def _stored_cells(self, table: Any) -> Iterator[tuple[Any, str | None, range, range]]:
        """Each cell that holds something or may be part of a grid, with its style and extent."""
        usual = [
            (span, c.get(f"{_TABLE}default-cell-style-name")) for c, span in _lines(table, "column")
        ]
        for row, down in _lines(table, "row"):
            for cell, across in _repeated(row.iterchildren(*_CELLS), "column"):
                own = cell.get(f"{_TABLE}style-name") or row.get(f"{_TABLE}default-cell-style-name")
                is_empty = not (len(cell) or cell.get(f"{_OFFICE}value-type"))
                for span, style in (
                    [(across, own)]
                    if own or not usual
                    else [*usual, (range(usual[-1][0].stop, across.stop), None)]
                ):
                    part = range(max(span.start, across.start), min(span.stop, across.stop))
                    if part and not (is_empty and max(len(down), len(part)) > LONGEST_RUN):
                        yield cell, style, down, part
