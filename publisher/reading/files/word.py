"""Word documents: tables, and grids typed in paragraphs."""

import io
from collections.abc import Iterator
from itertools import count
from typing import Any

import docx

from publisher.reading.files.source import opening
from publisher.reading.pieces import ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Passage, Seen, Table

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


def read(data: bytes, options: ReadOptions) -> list[Seen]:
    with opening("a Word document"):
        body = docx.Document(io.BytesIO(data)).element.body
    pictures = enumerate(body.iter(_PICTURE, f"{_W}object"), 1)
    skipped = [Unjudged(Skipped.PICTURE, f"picture {n}") for n, _ in pictures]
    return [*_Document().blocks(body), *skipped]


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
    def __init__(self) -> None:
        self.paragraphs, self.tables = count(1), count(1)

    def blocks(self, parent: Any, place: str | None = None) -> Iterator[Seen]:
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
                inner = [self._table(block)]
            if inner:
                yield Passage(lines, places.__getitem__)
                yield from inner
                lines, places = [], []
        yield Passage(lines, places.__getitem__)

    def _table(self, element: Any) -> Table:
        place = f"table {next(self.tables)}"
        rows = [r for r in _within(element, f"{_W}tr") if r.find(f"{_W}trPr/{_W}del") is None]
        contents = [
            [list(self.blocks(cell, f"{place}, row {r}")) for cell in _within(row, f"{_W}tc")]
            for r, row in enumerate(rows, 1)
        ]
        return Table(place, [self._row(row) for row in rows], contents)

    def _row(self, row: Any) -> list[str]:
        cells = [""] * _span(row, f"{_W}trPr/{_W}gridBefore", 0)
        for cell in _within(row, f"{_W}tc"):
            cells.append("\n".join(map(_text, _within(cell, f"{_W}p"))).strip())
            cells += [""] * (_span(cell, f"{_W}tcPr/{_W}gridSpan", 1) - 1)
        return cells
