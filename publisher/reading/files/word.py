"""Word documents: tables, and grids typed in paragraphs."""

import io
from collections.abc import Iterator
from itertools import count
from typing import Any

import docx

from publisher.reading.files.source import opening
from publisher.reading.grids import records, table
from publisher.reading.pieces import Passage, Piece, ReadOptions, Skipped

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SIGNS = {
    f"{_W}tab": "\t",
    f"{_W}br": "\n",
    f"{_W}cr": "\n",
    f"{_W}noBreakHyphen": "-",
    f"{_W}sym": "\ufffd",
}
_UNSEEN = {_FALLBACK, f"{_W}del", f"{_W}moveFrom", f"{_W}pPr"}


def read(data: bytes, hints: ReadOptions) -> list[Piece]:
    with opening("a Word document"):
        body = docx.Document(io.BytesIO(data)).element.body
    pictures = [Skipped.PICTURE for _ in body.iter(_PICTURE, f"{_W}object")]
    return [*_Document(hints).blocks(body), *pictures]


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost of these inside an element. Tracked changes count as accepted."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


def _text(paragraph: Any) -> str:
    parts = _within(paragraph, f"{_W}t", f"{_W}txbxContent", *_SIGNS)
    return "".join(
        part.text or "" if part.tag == f"{_W}t" else _SIGNS.get(part.tag, "") for part in parts
    )


def _span(element: Any, path: str, default: int) -> int:
    found = element.find(path)
    value = "" if found is None else found.get(f"{_W}val", "")
    return int(value) if value.isdecimal() and len(value) < 3 else default


class _Document:
    def __init__(self, hints: ReadOptions) -> None:
        self.hints, self.paragraphs, self.tables = hints, count(1), count(1)

    def blocks(self, parent: Any, place: str | None = None) -> Iterator[Piece]:
        lines: list[str] = []
        places: list[str] = []
        for block in _within(parent, f"{_W}p", f"{_W}tbl"):
            if block.tag == f"{_W}p":
                typed = _text(block).split("\n")
                lines += typed
                places += [place or f"paragraph {next(self.paragraphs)}"] * len(typed)
                boxes = _within(block, f"{_W}txbxContent")
                inner = [piece for box in boxes for piece in self.blocks(box, places[-1])]
            else:
                inner = list(self._table(block))
            if inner:
                yield Passage(lines, places.__getitem__)
                yield from inner
                lines, places = [], []
        yield Passage(lines, places.__getitem__)

    def _table(self, element: Any) -> Iterator[Piece]:
        place = f"table {next(self.tables)}"
        rows = [r for r in _within(element, f"{_W}tr") if r.find(f"{_W}trPr/{_W}del") is None]
        texts = [self._row(row) for row in rows]
        if texts and element.find(f".//{_W}tbl") is None:
            if not any(map(any, texts)):
                is_square = len(texts) == len(texts[0]) >= 4
                yield table.drawing(texts, place) if is_square else Skipped.EMPTY
                return
            found = records.in_table(texts, lambda r: f"{place}, row {r + 1}", self.hints)
            found = found or table.read(texts, place, lambda r: f"row {r + 1}", self.hints)
            if found:
                yield from found
                return
        # A table that lays out the page. A row of headings may stand above a row of grids.
        above: list[list[Piece]] = []
        for r, row in enumerate(rows, 1):
            cells = [
                list(self.blocks(cell, f"{place}, row {r}")) for cell in _within(row, f"{_W}tc")
            ]
            is_headings = len(cells) > 1 and all(
                len(cell) == 1 and isinstance(cell[0], Passage) and len(cell[0].lines) <= 2
                for cell in cells
            )
            if len(above) == len(cells) and not is_headings:
                cells, above = [head + cell for head, cell in zip(above, cells, strict=True)], []
            yield from (piece for cell in above for piece in cell)
            above = cells if is_headings else []
            yield from (piece for cell in cells if not is_headings for piece in cell)
        yield from (piece for cell in above for piece in cell)

    def _row(self, row: Any) -> list[str]:
        cells = [""] * _span(row, f"{_W}trPr/{_W}gridBefore", 0)
        for cell in _within(row, f"{_W}tc"):
            cells.append("\n".join(map(_text, _within(cell, f"{_W}p"))).strip())
            cells += [""] * (_span(cell, f"{_W}tcPr/{_W}gridSpan", 1) - 1)
        return cells
