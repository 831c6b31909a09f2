"""Every square of a rectangular grid, found again in each kind of picture."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pdfplumber
import printed
import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from PIL import Image

MM = 72 / 25.4
SVG = "{http://www.w3.org/2000/svg}"
SYMBOLS = ["digits", "xo", "circles"]


@pytest.fixture(params=["6x10", "12x8"])
def puzzle(bitpress, request):
    """Its rows and its answer, by role. It stands in p.jsonl."""
    bitpress("generate", "--size", request.param, "--count", 1, "--seed", 3, "-o", "p.jsonl")
    rows = json.loads(Path("p.jsonl").read_text())["rows"]
    (answer,) = oracle.solutions(rows)
    return {"puzzle": rows, "answer": answer}


def export(bitpress, *arguments):
    result = bitpress("export", "p.jsonl", "-o", "out", *arguments)
    assert result.exit_code == 0, result.stderr


def rows_in_pixels(image, width, height):
    """A 0, an O and a white circle have no ink at their centre; their partners do, or beside it."""
    image = image.convert("L")
    across, down = image.width / width, image.height / height

    def symbol(row, column):
        x, y = (column + 0.5) * across, (row + 0.5) * down
        # The border shifts the outer squares a little towards the middle.
        x += (image.width / 2 - x) * 2 / (width * 8 * MM + 2)
        y += (image.height / 2 - y) * 2 / (height * 8 * MM + 2)

        def inked(half_width, half_height):
            dx, dy = half_width * across, half_height * down
            return image.crop((x - dx, y - dy, x + dx, y + dy)).getextrema()[0] < 100

        return "1" if inked(0.04, 0.02) else "0" if inked(0.36, 0.36) else "."

    return ["".join(symbol(row, column) for column in range(width)) for row in range(height)]


def rows_in_svg(path, width, height):
    """By geometry alone: a 0 or an O has two contours, and a 1 or an X has one."""
    root = ElementTree.parse(path).getroot()
    _, _, right, top = map(float, root.get("viewBox").split())
    assert root.find(f"{SVG}g").get("transform").startswith("matrix(1 0 0 -1 0 ")
    glyphs = {glyph.get("id"): glyph.get("d") for glyph in root.find(f"{SVG}defs")}
    found = [
        (float(disc.get("cx")), float(disc.get("cy")), "1" if disc.get("fill") == "#000" else "0")
        for disc in root.iter(f"{SVG}circle")
    ]
    for use in root.iter(f"{SVG}use"):
        x, y, scale = map(float, re.findall(r"[\d.]+", use.get("transform")))
        parse_path(glyphs[use.get("{http://www.w3.org/1999/xlink}href")[1:]], pen := RecordingPen())
        xs, ys = zip(*(point for _, points in pen.value for point in points), strict=True)
        contours = sum(verb == "moveTo" for verb, _ in pen.value)
        middle = x + scale * (min(xs) + max(xs)) / 2, y + scale * (min(ys) + max(ys)) / 2
        found.append((*middle, {2: "0", 1: "1"}[contours]))
    rows = [[""] * width for _ in range(height)]
    for x, y, symbol in found:
        (row, down), (column, across) = (
            divmod((1 - y / top) * height, 1),
            divmod(x / right * width, 1),
        )
        assert 0.38 < down < 0.62 and 0.38 < across < 0.62
        rows[int(row)][int(column)] += symbol
    return ["".join(square or "." for square in row) for row in rows]


@pytest.mark.parametrize("symbols", SYMBOLS)
def test_svg_needs_no_font_and_has_every_square(bitpress, puzzle, symbols):
    export(bitpress, "--symbols", symbols, "--width", "92mm")
    for role, rows in puzzle.items():
        path = Path(f"out/{role}-001.svg")
        assert rows_in_svg(path, len(rows[0]), len(rows)) == rows
        assert 'width="92mm"' in path.read_text()
        assert not re.search("<text|font", path.read_text())


@pytest.mark.parametrize("symbols", SYMBOLS)
def test_png_has_every_square_at_its_dpi(bitpress, puzzle, symbols):
    export(bitpress, "--format", "png", "--dpi", 200, "--symbols", symbols)
    for role, rows in puzzle.items():
        with Image.open(f"out/{role}-001.png") as image:
            assert rows_in_pixels(image, len(rows[0]), len(rows)) == rows
            assert image.info["dpi"] == pytest.approx((200, 200), abs=0.1)
            assert image.width == pytest.approx((len(rows[0]) * 8 * MM + 2) * 200 / 72, abs=1)


@pytest.mark.parametrize("symbols", SYMBOLS)
def test_pdf_has_every_square_and_nothing_around_it(bitpress, puzzle, symbols):
    export(bitpress, "--format", "pdf", "--symbols", symbols, "--width", "4in")
    for role, rows in puzzle.items():
        with pdfplumber.open(f"out/{role}-001.pdf") as document:
            (page,) = document.pages
            assert printed.rows_in(page, page.bbox, len(rows[0]), len(rows)) == rows
            assert page.width == pytest.approx(288, abs=0.01)
        assert printed.entries(f"out/{role}-001.pdf")[0][role]["box"] == pytest.approx(
            page.bbox, abs=0.01
        )


def test_a_strip_has_every_square_in_black_alone(bitpress, puzzle):
    bitpress("column", "--strip", "--from", "p.jsonl", "--width", "92mm", "-o", "out")
    for role, pdf in (("puzzle", "out/puzzle-001.pdf"), ("answer", "out/answers/answer-001.pdf")):
        rows, (entry,) = puzzle[role], printed.entries(pdf)
        with pdfplumber.open(pdf) as document:
            (page,) = document.pages
            assert printed.rows_in(page, entry[role]["box"], len(rows[0]), len(rows)) == rows
            assert page.width == pytest.approx(92 * MM, abs=0.01)
            filled = page.chars + [shape for shape in page.rects if shape["fill"]]
            assert {thing["non_stroking_color"] for thing in filled} <= {0, (0,)}


def test_without_tint_an_answer_has_no_grey(bitpress, puzzle):
    export(bitpress)
    assert "#d9d9d9" in Path("out/answer-001.svg").read_text()
    export(bitpress, "--no-tint")
    assert set(re.findall('"#([0-9a-f]+)"', Path("out/answer-001.svg").read_text())) == {
        "000",
        "fff",
    }


def test_the_index_names_every_file_and_keeps_names_as_text(bitpress):
    rows = [".1.0", "..0.", ".0..", "11.0"]
    records = [{"name": "=1+1", "rows": rows}, {"name": 'Één, "twee"', "rows": ["01", "1."]}]
    Path("p.jsonl").write_text("\n".join(map(json.dumps, records)))
    export(bitpress, "--first-number", 9, "--lang", "nl", "--play-url", "https://example.org/")
    with Path("out/index.csv").open(encoding="utf-8", newline="") as file:
        index = list(csv.DictReader(file))
    assert [row["name"] for row in index] == ["'=1+1", 'Één, "twee"']
    assert (index[0]["@puzzle"], index[1]["@answer"]) == ("puzzle-009.svg", "answer-010.svg")
    named = {row[column] for row in index for column in ("@puzzle", "@answer")}
    assert named | {"index.csv", "index-indesign.txt", ".manifest.json"} == {
        path.name for path in Path("out").iterdir()
    }
    assert index[0]["link"].startswith("https://example.org/#play-4x4-")
    assert "nullen" in index[0]["rules"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--width 10mm", "Change the width"),
        ("--width wide", "not a length"),
        ("--dpi 0", "--dpi"),
        ("--format png --dpi 2400 --width 900mm", "million pixels"),
    ],
)
def test_a_bad_request_leaves_no_file(bitpress, puzzle, arguments, words):
    result = bitpress("export", "p.jsonl", "-o", "out", *arguments.split())
    assert result.exit_code == 2 and words in result.stderr
    assert not Path("out").exists()


def test_standard_input_and_rules_from_the_options(bitpress):
    twins = "01.1\n0101\n1010\n1010\n"
    assert "no solution" in bitpress("export", "-", stdin=twins).stderr
    assert bitpress("export", "-", "--no-rule3", stdin=twins).exit_code == 0
    assert rows_in_svg("output/pictures/answer-001.svg", 4, 4) == ["0101", "0101", "1010", "1010"]
    assert bitpress("export", "nowhere.txt").stderr.startswith("Error: nowhere.txt does not exist")


def test_a_flawed_puzzle_stops_the_job_and_an_input_is_kept(bitpress):
    Path("p.txt").write_text("0...\n....\n....\n...1\n")
    assert "several solutions" in bitpress("export", "p.txt", "-o", "out").stderr
    bitpress("generate", "--size", 6, "--seed", 1, "-o", "index.csv")
    before = Path("index.csv").read_bytes()
    assert bitpress("export", "index.csv", "-o", ".").exit_code == 2
    assert Path("index.csv").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["index.csv", "p.txt"]


def test_the_index_for_indesign_is_utf16_with_the_same_rows(bitpress):
    records = [{"name": name, "rows": ["01", "1."]} for name in ('Één, "twee"', "-5 °C")]
    Path("p.jsonl").write_text("\n".join(map(json.dumps, records)))
    export(bitpress)
    data = Path("out/index-indesign.txt").read_bytes()
    assert data.startswith(b"\xff\xfen\0")
    rows = list(csv.DictReader(data.decode("utf-16").splitlines(), delimiter="\t"))
    assert [row["name"] for row in rows] == ['Één, "twee"', "\N{ZERO WIDTH SPACE}-5 °C"]
    assert rows[0] == next(csv.DictReader(Path("out/index.csv").read_text("utf-8").splitlines()))


@pytest.mark.slow
@pytest.mark.parametrize("job", [["export", "p.txt"], ["column", "--strip", "--from", "p.txt"]])
def test_other_puzzles_in_the_default_folder_are_kept(bitpress, job):
    for seed in (1, 2):
        bitpress("generate", "--size", 6, "--seed", seed, "-o", "p.txt")
        result = bitpress(*job)
    assert "held other puzzles" in result.stderr
    assert len({path.read_bytes() for path in Path("output").glob("*/puzzle-001.???")}) == 2
