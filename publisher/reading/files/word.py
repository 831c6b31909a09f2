"""Word documents. Tracked changes count as accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from publisher.reading.files import office
from publisher.reading.files.flow import FlowCell, FlowPart, FlowTable, Marker, seen_in
from publisher.reading.files.office import DRAWING, RELATIONSHIP
from publisher.reading.files.source import opening
from publisher.reading.files.visible import BLACK, WHITE, from_hex
from publisher.reading.seen import Attachment, Colour, Look, PictureFile, Seen, Span

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_OLD_IMAGE = "{urn:schemas-microsoft-com:vml}imagedata"
_EMBEDDED = "{urn:schemas-microsoft-com:office:office}OLEObject"
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "\ufffd"}
_SKIPPED = {_FALLBACK, "del", "moveFrom", "pPr", "rPr", "sdtPr", "tcPr"}
_WITH_IDS = {f"{_W}p", f"{_W}r", f"{_W}tc"}  # their attributes only tell them apart
_HIGHLIGHTS = {"none": None, "black": BLACK, "white": WHITE}
_COLOURED = (160, 160, 96)  # stands for a colour that hides neither black nor white text


def read(data: bytes) -> list[Seen]:
    with opening("a Word document"):
        return seen_in(_WordFile(zipfile.ZipFile(office.ordinary(data))).body())


def _find(element: Any, path: str) -> Any:
    for name in path.split("/"):
        if element is None:
            break
        element = next(element.iterchildren(_W + name), None)
    return element


def _value(element: Any, path: str, attribute: str = "val") -> str | None:
    """None without such an element, and "" if it lacks the attribute."""
    found = _find(element, path)
    return None if found is None else str(found.get(_W + attribute, ""))


def _is_on(element: Any, path: str) -> bool:
    return _value(element, path) not in (None, "0", "false", "off")


def _count(element: Any, path: str, usual: int) -> int:
    value = _value(element, path) or ""
    return int(value) if value.isdecimal() and len(value) < 3 else usual


def _children(element: Any, name: str) -> Iterator[Any]:
    """Rows and cells may be wrapped in content controls."""
    for child in element:
        if child.tag == _W + name:
            yield child
        elif str(child.tag).removeprefix(_W) not in _SKIPPED:
            yield from _children(child, name)


def _shading(properties: Any, behind: Colour | None) -> Colour | None:
    """A pattern counts as the blend of its two colours."""
    if properties is None or (pattern := _value(properties, "shd")) in (None, "nil"):
        return behind
    fill = from_hex(_value(properties, "shd", "fill")) or behind
    percent = str(pattern).removeprefix("pct")
    share = (
        int(percent) if percent.isdecimal() else {"": 0, "clear": 0, "solid": 100}.get(percent, 50)
    )
    ink = from_hex(_value(properties, "shd", "color")) or BLACK
    red, green, blue = (a + (b - a) * share // 100 for a, b in zip(fill or WHITE, ink, strict=True))
    return red, green, blue


def _with_font(look: Look, font: Any) -> Look:
    if font is None:
        return look
    left_out = look.left_out
    for name, reason in (
        ("strike", "struck-out"),
        ("dstrike", "struck-out"),
        ("vanish", "hidden-text"),
    ):
        if _is_on(font, name):
            left_out = reason  # type: ignore[assignment]
        elif _value(font, name) and left_out == reason and not _is_on(font, "strike"):
            left_out = None
    if _value(font, "sz") in ("1", "2"):  # half points
        left_out = "invisible-text"
    colour, highlight = _value(font, "color"), _value(font, "highlight") or "none"
    return look._replace(
        bold=look.bold if _value(font, "b") is None else _is_on(font, "b"),
        colour=look.colour if colour is None else from_hex(colour),
        fill=_HIGHLIGHTS.get(highlight, _COLOURED) or _shading(font, look.fill),
        left_out=left_out,
    )


class _WordFile:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.main = next(
            p for p in office.related(archive, "").values() if p.startswith("word/doc")
        )
        self.links = office.related(archive, self.main)
        self.styles: dict[str | None, Any] = {}
        for part in (part for part in self.links.values() if re.search(r"/styles\d*\.xml$", part)):
            styles = etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))
            self.styles = {style.get(f"{_W}styleId"): style for style in styles}
        self.cells: dict[Any, list[FlowCell | None]] = {}

    def body(self) -> Iterator[FlowPart]:
        """Table by table, since the whole tree of a thousand grids takes half a gigabyte."""
        page, ends = Look(), [f"{_W}background", f"{_W}tbl", f"{_W}body"]
        for _, element in etree.iterparse(
            self.archive.open(self.main), tag=ends, resolve_entities=False
        ):
            if element.tag == f"{_W}background":
                page = Look(fill=from_hex(element.get(f"{_W}color")))
            elif element.tag == f"{_W}body":
                yield from self.flow(element, page)
            elif (body := element.getparent()).tag == f"{_W}body":
                before = body.index(element)
                yield from self.flow(body[: before + 1], page)
                element.clear()
                element.tag = "done"  # the parser still needs it in its place
                del body[:before]

    def flow(self, parent: Any, look: Look) -> Iterator[FlowPart]:
        for child in parent:
            name = str(child.tag).removeprefix(_W)
            if name in ("t", f"{_MATH}t"):
                yield Span(child.text or "", look)
            elif name in _SIGNS:
                yield Span(_SIGNS[name], look)
            elif name == "p":
                own = _find(child, "pPr")
                styled = self._styled(look, _value(own, "pStyle"))
                yield from self.flow(child, styled._replace(fill=_shading(own, styled.fill)))
                yield Marker.PARAGRAPH_END
            elif name in ("r", f"{_MATH}r"):
                own = _find(child, "rPr")
                yield from self.flow(
                    child, _with_font(self._styled(look, _value(own, "rStyle")), own)
                )
            elif name == "tbl":
                yield from (self._table(child, look), Marker.BLOCK_EDGE)
            elif name == "sdt" and _is_on(child, "sdtPr/showingPlcHdr"):
                yield from self.flow(child, look._replace(left_out="placeholder"))
            elif name == "ddList":  # an old form's list stores only the number of its choice
                chosen = child.findall(f"{_W}listEntry")[_count(child, "result", 0) :][:1]
                yield from (Span(entry.get(f"{_W}val", ""), look) for entry in chosen)
            elif name in ("drawing", "pict", "object", "altChunk"):
                yield from () if look.left_out else self._objects(child, look)
            elif name not in _SKIPPED:
                yield from self.flow(child, look)

    def _styled(self, look: Look, style_id: str | None, depth: int = 0) -> Look:
        if style_id is None or (style := self.styles.get(style_id)) is None or depth > 20:
            return look
        look = self._styled(look, _value(style, "basedOn"), depth + 1)
        fill = _shading(_find(style, "pPr"), _shading(_find(style, "tcPr"), look.fill))
        return _with_font(look._replace(fill=fill), _find(style, "rPr"))

    def _table(self, table: Any, look: Look) -> FlowTable:
        look = self._styled(look, _value(table, "tblPr/tblStyle"))
        look = look._replace(fill=_shading(_find(table, "tblPr"), look.fill))
        kept = [row for row in _children(table, "tr") if _find(row, "trPr/del") is None]
        rows = []
        for row in kept:
            cells: list[FlowCell | None] = [FlowCell()] * _count(row, "trPr/gridBefore", 0)
            for cell in _children(row, "tc"):
                control = cell.getparent().getparent()
                is_placeholder = control is not table and _is_on(control, "sdtPr/showingPlcHdr")
                cells += self._cells(
                    cell, look._replace(left_out="placeholder") if is_placeholder else look
                )
            rows.append(cells)
        return FlowTable(rows, {r for r, row in enumerate(kept) if _is_on(row, "trPr/hidden")})

    def _cells(self, cell: Any, look: Look) -> list[FlowCell | None]:
        """One for each column that it spans. A book of grids has only a few different cells."""
        parts = [
            (e.tag, e.text, len(e), *(() if e.tag in _WITH_IDS else e.items())) for e in cell.iter()
        ]
        if known := self.cells.get(key := (look, *parts)):
            return known
        own = _find(cell, "tcPr")
        inner = look._replace(fill=_shading(own, look.fill))
        is_merged = {_value(own, "vMerge"), _value(own, "hMerge")} & {"", "continue"}
        first = None if is_merged else FlowCell(list(self.flow(cell, inner)), inner)
        cells = [first, *[None] * (_count(own, "gridSpan", 1) - 1)]
        if len(parts) < 100 and len(self.cells) < 1000:
            self.cells[key] = cells
        return cells

    def _objects(self, element: Any, look: Look) -> Iterator[FlowPart]:
        """Pictures, text boxes, and workbooks or documents that are embedded."""
        for embedded in element.iter(_EMBEDDED, f"{_W}altChunk"):
            name, data = self._part(embedded.get(f"{RELATIONSHIP}id"))
            if data and not name.endswith(".bin"):
                yield Attachment(name, data)
                return
        images = list(element.iter(f"{DRAWING}blip", _OLD_IMAGE))
        for image in images:
            link = image.get(f"{RELATIONSHIP}embed") or image.get(f"{RELATIONSHIP}id")
            yield PictureFile("", self._part(link)[1])
        boxes = list(_children(element, "txbxContent"))
        for box in boxes:
            yield Marker.BLOCK_EDGE
            yield from self.flow(box, Look(fill=look.fill))
        if not images and not boxes:
            yield Marker.DRAWING

    def _part(self, link_id: str | None) -> tuple[str, bytes]:
        """Its name and its bytes, or nothing if it lies outside the file."""
        path = self.links.get(link_id)
        return (path.rpartition("/")[2], self.archive.read(path)) if path else ("", b"")
