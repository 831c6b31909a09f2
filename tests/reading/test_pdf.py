import io
import json
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from samples import EIGHT, EIGHT_ANSWER, FOUR, SHY, SIX, SIX_ANSWER, TALL
from saved_grids import Square, proof, saved, squares

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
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


def test_a_heading_that_touches_a_table_with_gaps_is_still_above_it(entries):
    """The page ends with the next heading, which must not pass for a caption under the grid."""
    proof = Proof()
    edges = [n // 2 * (CELL + 13) + n % 2 * CELL for n in range(12)]
    for rows, headings in ((SIX, {762: "Puzzle 1", 570: "Puzzle 2"}), (SHY, {})):
        proof.grid([60 + edge for edge in edges], [760 - edge for edge in edges])
        for top, row in zip(edges[::2], rows, strict=True):
            for left, held in zip(edges[::2], row, strict=True):
                proof.drawCentredString(69 + left, 747 - top, held.strip("."))
        for y, heading in headings.items():
            proof.drawString(60, y, heading)
        proof.showPage()
    found = [(entry.name, entry.grid.rows) for entry in entries(proof.getpdfdata())]
    assert found == [("Puzzle 1", SIX), ("Puzzle 2", SHY)]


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


def cut(grid, at):
    """A grid of `Square`s on two pages, of which the second starts with row `at`."""
    first, second = (
        pikepdf.open(io.BytesIO(proof(p).getpdfdata())) for p in (grid[:at], grid[at:])
    )
    content = second.pages[0].Contents
    content.write(content.read_bytes().replace(b"(Puzzle 1)", b"()"))
    first.pages.extend(second.pages)
    return saved(first)


LOOKS = {
    "bold": lambda given, held: Square(held, bold=given),
    "red": lambda given, held: Square(held, colour="red" if given else None),
    "shaded": lambda given, held: Square(held, fill="gray25" if given else None),
    "colours": lambda given, held: Square(fill=("yellow", "blue")[int(held)] if given else None),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_cut_after_any_row_keeps_the_look_of_the_givens(grids, look):
    grid = squares(EIGHT_ANSWER, lambda r, c, held: LOOKS[look](EIGHT[r][c] != ".", held))
    assert [grids(cut(grid, at)) for at in range(1, 8)] == [[EIGHT]] * 7


@pytest.mark.parametrize("at", [2, 4, 6, 8, 11])
def test_a_tall_grid_cut_by_the_end_of_a_page(grids, at):
    assert grids(cut(squares(TALL), at)) == [TALL]


@pytest.mark.parametrize("sliver", [1, 2, 2.9, 4, 8])
def test_an_empty_row_cut_near_its_foot_is_kept(grids, sliver):
    rows, proof = [*EIGHT[:3], 8 * ".", *EIGHT[4:]], Proof()
    for part, shift in ((rows[:4], 4 * CELL - sliver), (rows[3:], sliver)):
        is_first = part[0] == rows[0]
        top, bottom = (790, 760 - shift) if is_first else (760 - CELL + shift, 0)
        xs, ys = [60 + c * CELL for c in range(9)], [760 - r * CELL for r in range(len(part) + 1)]
        proof.lines([(x, min(top, 760), x, max(bottom, ys[-1])) for x in xs])
        proof.lines([(xs[0], y, xs[-1], y) for y in ys if bottom <= y <= top])
        proof.puzzle(60, 760, part, "Puzzle 1" if is_first else "", ruling=None)
        proof.showPage()
    assert grids(proof.getpdfdata()) == [rows]


def test_whole_grids_on_two_pages_are_not_joined(grids):
    wide = ["".join(column) for column in zip(*TALL, strict=True)]
    assert grids(cut(squares(SIX + SHY), 6)) == [SIX, SHY]
    assert grids(cut(squares(wide + wide[::-1]), 8)) == [wide, wide[::-1]]


def test_a_sheet_cut_by_the_side_of_a_page(grids):
    proof = Proof()
    proof.puzzle(450, 760, [row[:5] for row in EIGHT], "Puzzle 1")
    proof.showPage()
    proof.puzzle(50, 760, [row[5:] for row in EIGHT])
    assert grids(proof.getpdfdata()) == [EIGHT]


@pytest.mark.parametrize(
    "footer", ["file:///home/ann/week 7.html", "C:\\Users\\ann\\7.docx", "Page 7", "1/2", "1"]
)
def test_a_footer_is_no_name(entries, footer):
    proof = Proof()
    proof.drawString(60, 120, "Spring")
    proof.drawString(60, 20, footer)
    proof.showPage()
    proof.puzzle(60, 760, SIX)
    assert [(entry.name, entry.labels) for entry in entries(proof.getpdfdata())] == [
        ("Spring", ("Spring",))
    ]


def test_a_heading_at_the_foot_of_each_page_heads_the_next(entries):
    proof = Proof()
    proof.drawString(60, 120, "Puzzle 1")
    proof.showPage()
    proof.puzzle(60, 760, SIX)
    proof.drawString(60, 635, "Puzzle 2")
    proof.showPage()
    proof.puzzle(60, 760, EIGHT)
    assert [entry.name for entry in entries(proof.getpdfdata())] == ["Puzzle 1", "Puzzle 2"]


@pytest.mark.parametrize("is_ruled", [True, False])
@pytest.mark.parametrize("pages", ["down", "across"])
def test_a_list_across_pages_keeps_each_name_and_level(entries, is_ruled, pages):
    rows = [
        ["Name", "Level", "Rows"],
        ["Oak", "easy", "/".join(SIX)],
        ["Elm", "hard", "/".join(SHY)],
        ["Ash", "medium", "/".join(SIX[::-1])],
    ]
    parts = (
        [rows[:2], rows[2:]] if pages == "down" else [[r[:2] for r in rows], [r[2:] for r in rows]]
    )
    proof = Proof()
    for part in parts:
        xs = [60 + 70 * c for c in range(len(part[0]))]
        if is_ruled:
            proof.grid([*xs, xs[-1] + 250], [700 - 20 * r for r in range(len(part) + 1)])
        for r, row in enumerate(part):
            for x, text in zip(xs, row, strict=True):
                proof.drawString(x + 3, 686 - 20 * r, text)
        proof.showPage()
    found = [[e.name, *e.labels, "/".join(e.grid.rows)] for e in entries(proof.getpdfdata())]
    assert found == rows[1:]


def test_typed_rows_cut_by_the_end_of_a_page(grids):
    proof = Proof()
    for top, rows in ((150, TALL[:5]), (760, TALL[5:]), (760, EIGHT)):
        lines = proof.beginText(60, top)
        lines.textLines(rows)
        proof.drawText(lines)
        proof.showPage()
    assert grids(proof.getpdfdata()) == [TALL, EIGHT]


def strokes(*lines):
    return lambda proof, x, y: proof.lines([(x + a, y + b, x + c, y + d) for a, b, c, d in lines])


def bars(proof, x, y):
    for up in (-2, 1):
        proof.rect(x - 3, y + up, 6, 1, stroke=0, fill=1)


def typed(mark):
    return lambda proof, x, y: proof.drawCentredString(x, y - 3.5, mark)


@pytest.mark.parametrize(
    ("draw", "mark"),
    [
        (strokes((-3, 1, 3, 1), (-3, -1, 3, -1)), "="),
        (strokes((1, -3, 1, 3), (-1, -3, -1, 3)), "="),
        (strokes((-3, -3, 3, 3), (-3, 3, 3, -3)), "x"),
        (bars, "="),
        (typed("="), "="),
        (typed("×"), "x"),
        (typed("x"), "x"),
        (typed("<"), None),
        (typed("v"), None),
        (strokes((-3, 0, 3, 3), (-3, 0, 3, -3)), None),
        (lambda proof, x, y: proof.circle(x, y, 2, fill=1), None),
    ],
)
def test_a_mark_on_a_line_is_a_sign_or_an_error(entries, draw, mark):
    signs = [(r, 2, r, 3) for r in (3, 5)], [(5, c, 6, c) for c in range(1, 7)]
    for some in signs:
        proof = Proof()
        proof.puzzle(60, 760, SIX)
        for r, c, r2, c2 in some:
            draw(proof, 60 + CELL * (c + c2 - 1) / 2, 760 - CELL * (r + r2 - 1) / 2)
        (entry,) = entries(proof.getpdfdata())
        assert entry.grid == (mark and Grid.from_rows(SIX, [(*at, mark) for at in some]))


@pytest.mark.slow
@pytest.mark.parametrize("symbols", ["xo", "circles"])
def test_our_own_signs(bitpress, tmp_path, symbols):
    path = tmp_path / "a.pdf"
    bitpress(
        "column",
        "--signs",
        "--size",
        "10",
        "--width",
        "45mm",
        "--symbols",
        symbols,
        "--seed",
        "1",
        "-o",
        path,
    )
    printed, listed = (
        read_manuscript(p).entries for p in (path, path.with_suffix(".manifest.json"))
    )
    assert [e.grid for e in printed] == [e.grid for e in listed]
    assert all(entry.grid.signs for entry in printed)


@pytest.mark.slow
def test_pictures_side_by_side_are_read_one_by_one(grids):
    page = Proof()
    for left, rows in ((60, FOUR), (204, FOUR[::-1])):
        with pypdfium2.PdfDocument(proof(squares(rows)).getpdfdata()) as pdf:
            picture = pdf[0].render(scale=3, crop=(97, 601, 396, 139)).to_pil()
        page.drawImage(ImageReader(picture), left, 500, 144, 144)
    assert grids(page.getpdfdata()) == [FOUR, FOUR[::-1]]
