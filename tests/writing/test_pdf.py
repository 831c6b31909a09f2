import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pdfplumber
import pytest

from publisher.document.measures import Frame
from publisher.document.model import Document, Flow
from publisher.document.packing import Place
from publisher.document.picture import GridStyle, Picture
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.logic.grid import OTHER
from publisher.logic.puzzle import puzzle_from_id
from publisher.writing.pdf import to_pdf

PUZZLE = puzzle_from_id("6x8-easy-1")


@pytest.fixture
def print_one(tmp_path):
    body = "{% extends 'base.html' %}{% block body %}{{ box(picture) }}{% endblock %}"
    (tmp_path / "one.html").write_text(body)
    style, frame = HouseStyle(layout=Layout(tmp_path)), Frame.plain(300, 400, 30)
    return lambda picture: to_pdf(Document([Flow("one.html", frame, {"picture": picture})], style))


def test_a_box_is_where_the_page_shows_it(print_one):
    """This pins WeasyPrint's anchors: two corners, in CSS pixels from the top."""
    proofed = print_one(Picture.of_puzzle(PUZZLE, 1, 20, GridStyle()))
    assert proofed.grids[0].box == pytest.approx((30, 208, 152, 370), abs=0.01)
    with pdfplumber.open(BytesIO(proofed.pdf)) as pdf:
        (border,) = pdf.pages[0].rects
        edges = [border[edge] for edge in ("x0", "y0", "x1", "y1")]
        assert edges == pytest.approx((31, 209, 151, 369), abs=0.01)


@pytest.mark.parametrize("symbols", ["digits", "xo", "circles"])
@pytest.mark.parametrize("make", [Picture.of_puzzle, Picture.of_answer])
@pytest.mark.parametrize("dropped", [True, False])
def test_the_proof_catches_one_wrong_square(print_one, symbols, make, dropped):
    right = make(PUZZLE, 7, 20, GridStyle(symbols))
    row, column, symbol = right.grid.givens()[-1]
    wrong = replace(
        right, grid=right.grid.filled([(row, column, "." if dropped else OTHER[symbol])])
    )
    with pytest.raises(BitpressError, match=f"{right.role} 7 on page 1"):
        print_one(wrong)


def test_the_proof_catches_an_answer_that_is_no_solution(print_one):
    false = replace(PUZZLE, solution=tuple(PUZZLE.answer.swapped().rows))
    with pytest.raises(BitpressError, match="The proof failed"):
        print_one(Picture.of_answer(false, 1, 20, GridStyle()))


def test_without_pango_the_user_is_told_what_to_install(tmp_path):
    script = (
        "import cffi, publisher.cli\n"
        "def missing(*_): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = missing\n"
        "publisher.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "book"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, b"", [])
    assert done.stderr.startswith(b"Error: Printing needs the Pango library")
    assert b"DYLD_FALLBACK_LIBRARY_PATH" in done.stderr
    assert b"WEASYPRINT_DLL_DIRECTORIES" in done.stderr


def test_an_install_on_a_network_share_prints(print_one, monkeypatch):
    """There, Windows gives every file a URL with a host."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share{path.as_posix()}")
    assert print_one(Picture.of_puzzle(PUZZLE, 1, 20, GridStyle())).pages == 1


@pytest.mark.parametrize("symbols", ["digits", "circles", "sun-moon"])
@pytest.mark.parametrize("cell", [10, 30])
def test_a_corner_number_is_not_taken_for_a_symbol(print_one, symbols, cell):
    numbers = {square[:2]: n for n, square in enumerate(PUZZLE.answer.givens()[:12], 1)}
    picture = Picture(PUZZLE.answer, cell, GridStyle(symbols), PUZZLE.grid, numbers=numbers)
    with pdfplumber.open(BytesIO(print_one(picture).pdf)) as pdf:
        assert {"2", "9"} <= {char["text"] for char in pdf.pages[0].chars}
    wrong = replace(picture, grid=PUZZLE.answer.swapped(), role="answer", puzzle=PUZZLE)
    with pytest.raises(BitpressError, match="The proof failed"):
        print_one(wrong)


@pytest.mark.parametrize(("top", "clear"), [(0, False), (161, False), (162, True)])
def test_grids_that_overlap_stop_the_job(style_with, top, clear):
    style = style_with("<div class='page'>{{ box(grid, low) }}{{ box(grid, high) }}</div>")
    places = {"low": Place(100, top, 0), "high": Place(0, 0, 0)}
    run = Flow("page.html", Frame.plain(300, 400, 30), {"grid": Picture(PUZZLE.grid, 20), **places})
    with nullcontext() if clear else pytest.raises(BitpressError, match="runs into its neighbour"):
        to_pdf(Document([run], style))
