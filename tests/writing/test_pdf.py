import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest

from publisher.document.measures import Frame
from publisher.document.picture import Picture, Style
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.logic.grid import OTHER
from publisher.logic.puzzle import puzzle_from_id
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import run_press
from publisher.writing.typeset import Typesetter

PUZZLE = puzzle_from_id("6x8-easy-1")


@pytest.fixture
def set_one(tmp_path):
    body = "{% extends 'base.html' %}{% block body %}{{ box(picture) }}{% endblock %}"
    (tmp_path / "one.html").write_text(body)
    setter = Typesetter(Words(), Layout(tmp_path))
    return lambda picture: setter.set("one.html", Frame.plain(300, 400, 30), picture=picture)


def test_a_box_is_where_the_page_shows_it(set_one):
    """This pins WeasyPrint's anchors: two corners, in CSS pixels from the top."""
    proofed = run_press([set_one(Picture.of_puzzle(PUZZLE, 1, 20, Style()))], PdfOptions())
    assert proofed.grids[0].box == pytest.approx((30, 208, 152, 370), abs=0.01)
    with pdfplumber.open(BytesIO(proofed.pdf)) as pdf:
        (border,) = pdf.pages[0].rects
        edges = [border[edge] for edge in ("x0", "y0", "x1", "y1")]
        assert edges == pytest.approx((31, 209, 151, 369), abs=0.01)


@pytest.mark.parametrize("symbols", ["digits", "xo", "circles"])
@pytest.mark.parametrize("make", [Picture.of_puzzle, Picture.of_answer])
@pytest.mark.parametrize("dropped", [True, False])
def test_the_proof_catches_one_wrong_square(set_one, symbols, make, dropped):
    right = make(PUZZLE, 7, 20, Style(symbols))
    row, column, symbol = right.grid.givens()[-1]
    wrong = replace(
        right, grid=right.grid.filled([(row, column, "." if dropped else OTHER[symbol])])
    )
    with pytest.raises(BitpressError, match=f"{right.role} 7 on page 1"):
        run_press([set_one(wrong)], PdfOptions())


def test_the_proof_catches_an_answer_that_is_no_solution(set_one):
    false = replace(PUZZLE, solution=tuple(PUZZLE.answer.swapped().rows))
    with pytest.raises(BitpressError, match="The proof failed"):
        run_press([set_one(Picture.of_answer(false, 1, 20, Style()))], PdfOptions())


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
