"""Signs between squares are painted, and read back by the proof."""

from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest

from publisher.document.model import Document
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.writing.pdf import to_pdf

SIGNS = [[1, 2, 1, 3, "="], [1, 1, 2, 1, "="], [3, 2, 3, 3, "x"], [3, 4, 4, 4, "x"]]
GRID = Grid.from_rows(["0...", "...1", "....", ".0.."], SIGNS)


def printed(symbols="digits", cell=30):
    style = HouseStyle()
    return to_pdf(Document.of_picture(Picture(GRID, cell, style.grid(symbols)), style)).pdf


@pytest.mark.parametrize("cell", [11, 60])
@pytest.mark.parametrize("symbols", ["digits", "xo", "circles", "sun-moon"])
def test_each_sign_stands_on_the_middle_of_its_line(symbols, cell):
    with pdfplumber.open(BytesIO(printed(symbols, cell))) as pdf:
        (page,) = pdf.pages
        strokes = [s for s in page.lines + page.curves if 0 < s["width"] < cell / 3]
        edge = (page.width - 4 * cell) / 2

    def halves(low, high):
        return round(((low + high) / 2 - edge) * 2 / cell)

    found = [
        (halves(s["top"], s["bottom"]), halves(s["x0"], s["x1"]), "x" if s["height"] else "=")
        for s in strokes
    ]
    assert sorted(found) == sorted(2 * [(r + r2 - 1, c + c2 - 1, m) for r, c, r2, c2, m in SIGNS])


@pytest.mark.parametrize("slip", ["dropped", "flipped", "moved"])
def test_the_proof_finds_a_wrong_sign(monkeypatch, slip):
    first, *others = GRID.signs
    painted = {
        "dropped": [],
        "flipped": [first.flipped()],
        "moved": [first._replace(row=2, row2=3)],
    }
    wrong, shapes = replace(GRID, signs=(*painted[slip], *others)), Picture.shapes
    monkeypatch.setattr(Picture, "shapes", lambda self: shapes(replace(self, grid=wrong)))
    with pytest.raises(BitpressError, match=r"The proof failed.*other signs"):
        printed()
