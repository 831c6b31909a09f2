"""The puzzles in a file of any format, as they arrived."""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.rules import Odd, Rules
from publisher.reading.files.encoding import to_text
from publisher.reading.files.source import members, name_of, naming, read_bytes
from publisher.reading.grids import answers, text
from publisher.reading.grids.recognise import recognise
from publisher.reading.pieces import NO_OPTIONS, Piece, RawGrid, ReadOptions, Skipped

# How a file starts, something that it holds, and the module whose `read(data, hints)` yields its
# pieces. The first that fits reads the file, and a file that none fits is text.
FORMATS = (
    (b"%PDF-", b"", "pdf"),
    (b"SQLite format 3\0", b"", "ledger"),
    (b"PK\x03\x04", b"word/document", "word"),
    (b"PK\x03\x04", b"xl/workbook.xml", "workbook"),
    (b"PK\x03\x04", b"opendocument.spreadsheet", "workbook"),
    (b"\xd0\xcf\x11\xe0", "Workbook".encode("utf-16-le"), "workbook"),
)
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"<svg")
_OPENING = 500_000  # characters: so far a long text is searched, to refuse a wrong file quickly
_SCAN = (
    "A scan or a photo cannot be read. Ask for the file that it was made from, "
    "or type the grid as rows of 0, 1 and dots."
)


class ReadPuzzle(NamedTuple):
    """One puzzle of a manuscript. Without a `grid`, `fault` says why it cannot be read.

    `labels` are the texts that may claim a level. `rule3` and `odd` are None unless the file
    states them. `note` tells how a doubt about the reading was settled.
    """

    place: str
    grid: Grid | None
    fault: str | None = None
    name: str | None = None
    labels: tuple[str, ...] = ()
    rule3: bool | None = None
    odd: Odd | None = None
    id: str | None = None
    note: str | None = None
    answer: "ReadPuzzle | None" = None

    def rules(self, rule3: bool | None = None, odd: str | None = None) -> Rules:
        """What the user asks for, or else what the file states, or else the usual rules."""
        stated = self.rule3 is not False if rule3 is None else rule3
        return Rules(stated, odd or self.odd or "extra-one")  # type: ignore[arg-type]  # Rules checks


class Manuscript(NamedTuple):
    entries: list[ReadPuzzle]
    asides: Counter[Skipped]


def read_manuscript(
    path: Path, hints: ReadOptions = NO_OPTIONS, key: Path | None = None
) -> Manuscript:
    """Every puzzle in a file, in order. `key` is a second file, which holds the answers."""
    asides: Counter[Skipped] = Counter()
    puzzles, left_over = answers.pair(_drawings(path, hints, asides))
    with naming(path):
        if not puzzles:
            raise BitpressError(
                "It holds answers and no puzzles. Check the file of puzzles, "
                "and name this one with --answers."
            )
    if key:
        found = [drawing.answer or drawing for drawing in _drawings(key, hints, asides)]
        found = [
            d for d in found if d.fault or 5 * "".join(d.rows).count(".") < len("".join(d.rows))
        ]
        for answer in found:
            answer.place = f"{key.name}, {answer.place}"
        left_over += answers.pair_across(puzzles, found)
        with naming(key):
            if not any(puzzle.answer for puzzle in puzzles):
                raise BitpressError(
                    f"None of its grids answers a puzzle in {path}. Check the name."
                )
    asides[Skipped.ANSWER] += len(left_over)
    return Manuscript([_entry(puzzle) for puzzle in puzzles], +asides)


def read_pieces(pieces: Iterable[Piece], hints: ReadOptions) -> list[ReadPuzzle]:
    """Puzzles that come from no file."""
    return [_entry(found) for found in recognise(text.expand(pieces, hints), hints, Counter())]


def _drawings(path: Path, hints: ReadOptions, asides: Counter[Skipped]) -> list[RawGrid]:
    data = read_bytes(path)
    with naming(path):
        drawings = recognise(text.expand(_pieces(data, path, hints), hints), hints, asides)
        if not drawings:
            raise BitpressError(_why_none(asides))
    return drawings


def _pieces(data: bytes, path: Path, hints: ReadOptions) -> Iterable[Piece]:
    for start, held, module in FORMATS:
        if data.startswith(start) and held in data:
            pieces: Iterable[Piece] = import_module(f"publisher.reading.files.{module}").read(
                data, hints
            )
            return pieces
    if (
        data.startswith(_PICTURES)
        or data[4:8] == b"ftyp"
        or (data[:2], data[6:10]) == (b"BM", bytes(4))
    ):
        raise BitpressError(f"It is a picture. {_SCAN}")
    if data.startswith(b"PK\x03\x04") and not members(data):
        raise BitpressError("It is damaged or cut short. Ask for it again.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x1f\x8b")):
        raise BitpressError(
            "It is an archive, a locked file, or a kind of document that cannot be read. "
            "Unpack it, or save it as docx, xlsx, PDF or text."
        )
    content = _text(data, name_of(path), hints.encoding)
    if not content.strip():
        raise BitpressError("It is empty. Put a grid in it, as rows of 0, 1 and dots.")
    suffix = path.suffix.lower()
    if content.lstrip()[0] in "[{" or suffix in (".json", ".jsonl"):
        from publisher.reading.files import json_shapes

        if (found := json_shapes.read(content, hints, suffix.startswith(".json"))) is not None:
            return found
    if len(content) > 4 * _OPENING:
        opening = _in_text(content[:_OPENING].rpartition("\n")[0], suffix, hints)
        if not recognise(text.expand(opening, hints), hints, Counter()):
            raise BitpressError(
                f"No grid was found in its first {_OPENING:,} characters. Check that it is the "
                "right file, or cut what stands before the first grid."
            )
    return _in_text(content, suffix, hints)


def _text(data: bytes, name: str, encoding: str | None) -> str:
    if data.isascii() and b"\0" not in data and not encoding:
        return data.decode()  # loading chardet would take longer than the rest of `solve`
    content, warning = to_text(data, encoding)
    if warning:
        warn(f"{name}: {warning}")
    return content


def _in_text(content: str, suffix: str, hints: ReadOptions) -> Iterable[Piece]:
    if any(separator in content[:10_000] for separator in ",;\t"):
        from publisher.reading.files import csv_table

        if csv_table.is_table(content, suffix):
            return csv_table.read(content, hints)
    return [text.passage(content)]


def _why_none(asides: Counter[Skipped]) -> str:
    if asides[Skipped.PICTURE]:
        return f"It holds pictures, and no grid in real text. {_SCAN}"
    if asides[Skipped.EMPTY] or asides[Skipped.DIAGRAM]:
        return "It holds no puzzle, only empty grids or diagrams. Check that it is the right file."
    return "No grid was found in it. Write each row on a line of its own, in 0, 1 and dots."


def _entry(drawing: RawGrid) -> ReadPuzzle:
    rows = drawing.rows
    return ReadPuzzle(
        drawing.place,
        None if drawing.fault else Grid(len(rows[0]), len(rows), "".join(rows)),
        drawing.fault,
        drawing.name,
        drawing.labels,
        drawing.rule3,
        drawing.odd,
        drawing.id,
        drawing.note,
        _entry(drawing.answer) if drawing.answer else None,
    )
