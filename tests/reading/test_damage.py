"""One damaged square never gives a different grid without a word."""

import json
import random
from itertools import product

import pytest
from samples import EIGHT, SIX
from saved_grids import FORMATS, Square, saved, workbook

from publisher.errors import BitpressError
from publisher.reading.files.source import READER_FAILED
from publisher.reading.manuscript import manuscript_from

SLIPS = ["7", "2", "l", "O", "x", "00", "10", "1.", "#REF!", "yes", "'1", "#", "é"]


def typed(between, line="{}", blank=".", before="Puzzle 1\n"):
    def write(cells):
        rows = (between.join(cell or blank for cell in row) for row in cells)
        return (
            before + "".join(line.format(r, n=n) + "\n" for n, r in enumerate(rows, 1))
        ).encode()

    return write


def styled(write):
    return lambda cells: write([[Square(cell) for cell in row] for row in cells])


TEXTS = {
    "a.txt": typed(""),
    "bare.txt": typed("", before=""),
    "spaced.txt": typed(" "),
    "numbered.txt": typed(" ", "{n}: {}"),
    "tabs.txt": typed("\t", blank=""),
    "a.md": typed(" | ", "| {} |", " "),
    "a.csv": typed(",", blank="", before=""),
    "titled.csv": typed(";", blank=""),
    "dots.csv": typed(",", before=""),
    "line.txt": lambda cells: typed("", before="")(cells).replace(b"\n", b""),
    "slashes.txt": lambda cells: typed("", before="")(cells).strip().replace(b"\n", b"/"),
    "lists.json": lambda cells: json.dumps([cells, cells]).encode(),
    "rows.json": lambda cells: json.dumps(
        {"rows": typed("", before="")(cells).decode().split()}
    ).encode(),
    "a.eml": typed("", before="MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n\n"),
}
DOCUMENTS = {f"a.{kind}": styled(write) for kind, write in FORMATS.items()}
DOCUMENTS["loose.xlsx"] = styled(lambda grid: saved(workbook(grid, ruled=False)))


def misreadings(name, write, rows, slips):
    """The damaged files that give some other grid, with no fault or note."""
    sound = [[held.strip(".") for held in row] for row in rows]
    assert manuscript_from(write(sound), name).entries[0].grid.rows == rows
    for r, c in product(range(len(rows)), repeat=2):
        for slip in slips():
            cells = [list(row) for row in sound]
            cells[r][c] = slip
            try:
                entries = manuscript_from(write(cells), name).entries
            except BitpressError as error:
                assert READER_FAILED not in str(error)
                continue
            meant = [
                row[:c] + slip.strip("'.") + row[c + 1 :] if n == r else row
                for n, row in enumerate(rows)
            ]
            if not any(e.fault or e.notes for e in entries) and any(
                e.grid.rows != meant for e in entries
            ):
                yield (r + 1, c + 1, slip, [entry.grid.rows for entry in entries])


@pytest.mark.slow
@pytest.mark.parametrize("rows", [SIX, EIGHT], ids=["6x6", "8x8"])
@pytest.mark.parametrize("name", TEXTS)
def test_in_text(name, rows):
    assert list(misreadings(name, TEXTS[name], rows, lambda: SLIPS)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", DOCUMENTS)
def test_in_documents(name):
    chance, rows = random.Random(name), EIGHT if name == "loose.xlsx" else SIX
    assert list(misreadings(name, DOCUMENTS[name], rows, lambda: chance.sample(SLIPS, 2))) == []
