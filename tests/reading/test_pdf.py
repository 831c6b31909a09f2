import io
import json
from pathlib import Path

import pikepdf
import pytest
from reportlab.pdfgen.canvas import Canvas
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, TALL
from saved_grids import saved

from publisher.errors import BitpressError
from publisher.reading.manuscript import manuscript_from, read_manuscript
from publisher.reading.pieces import Skipped, Unjudged

CELL = 18


class Proof(Canvas):
    """A typesetter's page."""

    def __init__(self):
        super().__init__(io.BytesIO())

    def puzzle(self, left, top, rows, heading="", ruling="lines"):
        xs = [left + c * CELL for c in range(len(rows[0]) + 1)]
        ys = [top - r * CELL for r in range(len(rows) + 1)]
        self.drawString(left, top + 8, heading)
        if ruling == "lines":
            self.grid(xs, ys)
        if ruling == "open":
            self.lines([(x, ys[0], x, ys[-1]) for x in xs[1:-1]])
            self.lines([(xs[0], y, xs[-1], y) for y in ys[1:-1]])
        if ruling == "bars":
            for bar in [(x, ys[-1], 0.6, top - ys[-1]) for x in xs] + [
                (left, y, xs[-1] - left, 0.6) for y in ys
            ]:
                self.rect(*bar, stroke=0, fill=1)
        for y, row in zip(ys[1:], rows, strict=True):
            for x, held in zip(xs, row, strict=False):
                if ruling == "boxes":
                    self.rect(x, y, CELL, CELL)
                if ruling == "tiles":
                    self.roundRect(x + 1, y + 1, CELL - 2, CELL - 2, 2)
                if held != ".":
                    self.drawCentredString(x + CELL / 2, y + 5, held)


@pytest.mark.parametrize("ruling", ["lines", "open", "bars", "boxes", "tiles"])
def test_ways_to_rule_a_grid(entries, ruling):
    proof = Proof()
    proof.rect(20, 20, 550, 800)
    proof.puzzle(300, 760, EIGHT, "Puzzle 2 (medium)", ruling)
    proof.puzzle(60, 760, SHY, "Puzzle 1", ruling)
    proof.puzzle(60, 500, TALL, "Puzzle 3", ruling)
    proof.drawString(290, 40, "12")
    proof.showPage()
    proof.puzzle(60, 760, EIGHT_ANSWER, "Solution 2", ruling)
    found = entries(proof.getpdfdata())
    assert [(e.name, e.grid.rows, e.answer and e.answer.grid.rows) for e in found] == [
        ("Puzzle 1", SHY, None),
        ("Puzzle 2 (medium)", EIGHT, EIGHT_ANSWER),
        ("Puzzle 3", TALL, None),
    ]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_answer(entries, angle):
    proof = Proof()
    proof.puzzle(60, 760, SIX)
    proof.translate(300, 300)
    proof.rotate(angle)
    proof.puzzle(0, 0, SIX_ANSWER)
    (entry,) = entries(proof.getpdfdata())
    assert entry.answer.grid.rows == SIX_ANSWER


def test_a_table_cut_by_the_end_of_a_page(grids):
    proof = Proof()
    proof.puzzle(60, 140, EIGHT[:5], "Puzzle 1")
    proof.drawString(290, 20, "Page 1")
    proof.showPage()
    proof.puzzle(60, 800, EIGHT[5:])
    assert grids(proof.getpdfdata()) == [EIGHT]


def test_captions_under_their_grids(entries):
    proof = Proof()
    for number, (left, top, rows) in enumerate(
        [(60, 760, SIX), (260, 760, SHY), (60, 620, EIGHT)], 1
    ):
        proof.puzzle(left, top, rows)
        proof.drawString(left, top - len(rows) * CELL - 14, f"No. {number}")
    found = [(entry.name, entry.grid.rows) for entry in entries(proof.getpdfdata())]
    assert found == [("No. 1", SIX), ("No. 2", SHY), ("No. 3", EIGHT)]


def test_our_tags_give_role_and_rules_and_hide_no_other_grid(tmp_path):
    proof = Proof()
    tagged = {"puzzle_8_norule3": SIX, "answer_7": EIGHT_ANSWER, "diagram": SHY}
    for column, (tag, rows) in enumerate(tagged.items()):
        proof.addLiteral(f"/BP_{tag} BMC")
        proof.puzzle(40 + 170 * column, 760, rows)
        proof.addLiteral("EMC")
    proof.puzzle(40, 400, TALL)
    (path := tmp_path / "a.pdf").write_bytes(proof.getpdfdata())
    found, unjudged = read_manuscript(path)
    assert [(entry.grid.rows, entry.stated.rule3) for entry in found] == [
        (SIX, False),
        (TALL, None),
    ]
    assert [each.kind for each in unjudged] == [Skipped.DIAGRAM, Skipped.ANSWER]


def test_typed_rows(grids):
    proof = Proof()
    lines = proof.beginText(60, 760)
    lines.setFont("Courier", 11)
    lines.textLines(["Puzzle 1", *SIX, "", "Puzzle 2", *map(" ".join, EIGHT)])
    proof.drawText(lines)
    assert grids(proof.getpdfdata()) == [SIX, EIGHT]


def test_empty_grids_are_listed_with_their_headings():
    proof = Proof()
    proof.puzzle(60, 760, SIX)
    proof.puzzle(260, 760, ["......"] * 6, "Try it here")
    (entry,), unjudged = manuscript_from(proof.getpdfdata(), "a.pdf")
    assert (entry.grid.rows, unjudged) == (SIX, [Unjudged(Skipped.EMPTY, "page 1", "Try it here")])


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_is_shown_turned(entries, angle):
    proof = Proof()
    proof.translate(300, 400)
    proof.rotate(angle)
    proof.puzzle(-200, 60, SIX, "Puzzle 1")
    proof.puzzle(0, 60, EIGHT, "Puzzle 2")
    with pikepdf.open(io.BytesIO(proof.getpdfdata())) as pdf:
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = angle, [20, 30, 580, 800]
        found = entries(saved(pdf))
    assert [(e.name, e.grid.rows) for e in found] == [("Puzzle 1", SIX), ("Puzzle 2", EIGHT)]


def test_typed_rows_with_spaces_for_empty_squares(grids):
    proof, rows = Proof(), ["1   0 ", "0  1  ", "1    1", "0 0   ", "1   11", "0    0"]
    lines = proof.beginText(60, 760)
    lines.setFont("Courier", 11)
    lines.textLines(rows, trim=0)
    proof.drawText(lines)
    assert grids(proof.getpdfdata()) == [[row.replace(" ", ".") for row in rows]]


def test_too_many_pages(entries):
    proof = Proof()
    for _ in range(2001):
        proof.showPage()
    with pytest.raises(BitpressError, match="limit is 2,000"):
        entries(proof.getpdfdata())


def test_a_card_with_a_rule_above_and_a_mark_that_touches_the_grid(grids):
    proof = Proof()
    proof.addLiteral("60 600 108 190 re 60 600 108 188 re f*")
    proof.rect(150, 760, 5, 5, fill=1)
    proof.puzzle(60, 760, SIX, "Puzzle 1")
    assert grids(proof.getpdfdata()) == [SIX]


PRINTOUTS = Path(__file__).parents[1] / "data" / "printouts"
PRINTED = json.loads((PRINTOUTS / "expected.json").read_text())


@pytest.mark.parametrize("name", PRINTED)
def test_what_real_programs_print(name):
    found = read_manuscript(PRINTOUTS / name).entries
    assert [entry.fault or entry.grid.rows for entry in found] == PRINTED[name]["grids"]
    assert found[0].name == PRINTED[name].get("name", "Puzzle 1 (easy)")
