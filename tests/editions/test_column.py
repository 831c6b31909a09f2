from pathlib import Path

import pdfplumber
import pytest
from printed import assert_sound, entries, rows_in, texts

MM = 72 / 25.4

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("width", "points", "paper", "across"),
    [("45mm", 45 * MM, "a4", 4), ("1.83in", 131.76, "letter", 4), ("22p6", 270, "a3", 2)],
)
def test_the_grid_fills_the_column(bitpress, width, points, paper, across):
    result = bitpress("column", "--width", width, "--paper", paper, "--count", 14, "-o", "c.pdf")
    assert result.exit_code == 0, result.stderr
    listed, pages = assert_sound("c.pdf"), texts("c.pdf")
    boxes = [entry["puzzle"]["box"] for entry in listed]
    assert all(right - left == pytest.approx(points, abs=0.01) for left, _, right, _ in boxes)
    assert len({round(box[0]) for box in boxes}) == across
    assert max(e["puzzle"]["page"] for e in listed) < min(e["answer"]["page"] for e in listed)
    for entry in listed:
        page = pages[entry["puzzle"]["page"] - 1]
        assert f"No. {entry['number']} Medium" in page
        assert f"Answer on page {entry['answer']['page']}" in page


@pytest.mark.parametrize("symbols", ["xo", "circles"])
def test_other_symbols_read_back(bitpress, symbols):
    bitpress("column", "--symbols", symbols, "--size", "6x8", "--count", 2, "-o", "c.pdf")
    assert len(assert_sound("c.pdf")) == 2


def test_strips(bitpress):
    options = ("--strip", "--previous-answer", "--first-number", 41, "--size", "6x10", "--count", 2)
    assert bitpress("column", *options, "-o", "s").exit_code == 0
    assert sorted(path.name for path in Path("s").glob("*.pdf")) == [
        "puzzle-041.pdf",
        "puzzle-042.pdf",
    ]
    previous, own = entries("s/puzzle-042.pdf")
    assert (previous["puzzle"], own["answer"]) == (None, None)
    assert previous["rows"] == entries("s/puzzle-041.pdf")[0]["rows"]
    with pdfplumber.open("s/puzzle-042.pdf") as pdf:
        (page,) = pdf.pages
        assert page.width == pytest.approx(45 * MM, abs=0.01)
        assert rows_in(page, own["puzzle"]["box"], 6, 10) == own["rows"]
        assert rows_in(page, previous["answer"]["box"], 6, 10) == previous["solution"]
        assert previous["answer"]["box"][1] < 0.5  # no spare paper beneath
        filled = page.chars + [shape for shape in page.rects + page.curves if shape["fill"]]
        assert {thing["non_stroking_color"] for thing in filled} <= {0, (0,)}
        assert min(char["size"] for char in page.chars) >= 6.99


def test_small_cells_warn_and_tiny_ones_are_refused(bitpress):
    assert "cramped" in bitpress("column", "--size", 12, "--count", 1).stderr
    result = bitpress("column", "--size", 14, "-o", "no.pdf")
    assert (result.exit_code, Path("no.pdf").exists()) == (2, False)
    assert "at most 12 squares, or a width of 50 mm" in result.stderr


@pytest.mark.parametrize(
    ("width", "message"), [("45", "with a unit"), ("3mm", "from 25 mm"), ("30cm", "larger --paper")]
)
def test_widths_that_will_not_do(bitpress, width, message):
    result = bitpress("column", "--width", width)
    assert (result.exit_code, message in result.stderr) == (2, True)
