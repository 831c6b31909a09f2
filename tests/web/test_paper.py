"""From the browser to paper, and from paper to the browser."""

import json
import re

import pypdfium2
import pytest
from web.visitor import SMALL

from publisher.logic.puzzle import puzzle_from_id

DIALOG = "window.print = () => document.body.setAttribute('data-printed', '')"


def printed(visitor, button, paper="A4"):
    """The text of each page."""
    visitor.press(button)
    visitor.page.wait_for_selector("[data-printed]")
    with pypdfium2.PdfDocument(visitor.page.pdf(format=paper)) as pdf:
        return [page.get_textpage().get_text_bounded() for page in pdf]


def holds(text, cells):
    return cells.replace(".", "") in "".join(text.split())


@pytest.mark.parametrize(("symbols", "glyphs"), [("Colours", "01"), ("O / X", "OX")])
def test_this_puzzle_then_its_answer_and_colours_as_digits(visit, symbols, glyphs):
    visitor, spelt = (
        visit(SMALL.id, script=DIALOG, color_scheme="dark"),
        str.maketrans("01", glyphs),
    )
    visitor.page.get_by_label(symbols).check()
    visitor.write((3, 1, "1"))
    puzzle, answer = printed(visitor, "This puzzle and its answer")
    assert "Fill the grid with {}s and {}s.".format(*glyphs) in puzzle
    assert holds(puzzle, SMALL.id + SMALL.grid.cells.translate(spelt))
    assert holds(answer, SMALL.answer.cells.translate(spelt))
    assert "Hint" not in puzzle + answer


@pytest.mark.parametrize(
    ("kind", "count", "paper", "pages"),
    [
        ("10x10-hard", 2, "A4", 1),
        ("12x12-easy", 4, "Letter", 1),
        ("8x8-expert-norule3", 6, "Letter", 1),
        ("14x14-medium", 6, "A4", 2),
    ],
)
def test_new_puzzles_of_the_current_kind_with_answers_on_later_pages(
    visit, site, kind, count, paper, pages
):
    address = site(title="A title so long that it takes two lines of the sheet. " * 3)
    visitor = visit(f"{kind}-1", address=address, script=DIALOG)
    *puzzles, answers = printed(visitor, f"{count} new ones", paper)
    ids = re.findall(rf"{kind}-\d+", "\n".join(puzzles))
    assert (len(puzzles), len(set(ids))) == (pages, count)
    for puzzle in map(puzzle_from_id, ids):
        assert holds("".join(puzzles), puzzle.id + puzzle.grid.cells)
        assert holds(answers, puzzle.id + puzzle.answer.cells)
    assert ("may repeat" in puzzles[0]) == ("norule3" in kind)


def order(command, submitted, folder):
    """The arguments that print one puzzle as out/2027-01-04.pdf."""
    rows = puzzle_from_id("10x8-medium-norule3-4").rows
    (folder / "sent.jsonl").write_text(json.dumps({"rows": rows, "rule3": False}))
    if command == "series":
        section = 'from = "sent.jsonl"' if submitted else 'size = 8\nlevel = "hard"'
        recipe = f'start = 2027-01-04\nevery = "week"\nseed = 5\n[[section]]\n{section}\ncount = 1'
        (folder / "weekly.toml").write_text(recipe)
        return ["weekly.toml", "--date", "2027-01-04", "-o", "out"]
    one = ["--per-page", 1] if command == "worksheet" else ["--count", 1]
    source = ["--from", "sent.jsonl"] if submitted else ["--size", 8, "--seed", 5, *one]
    wide = ["--width", "92mm"] if command == "column" else []
    return [*source, *wide, "-o", "out/2027-01-04.pdf"]


@pytest.mark.parametrize("command", ["book", "column", "worksheet", "series"])
@pytest.mark.parametrize("submitted", [False, True], ids=["generated", "submitted"])
def test_a_printed_qr_code_opens_its_grid(visit, site, bitpress, tmp_path, command, submitted):
    import zxingcpp

    host = "https://example.org/play/"
    result = bitpress(command, *order(command, submitted, tmp_path), "--play-url", host)
    assert result.exit_code == 0, result.stderr
    (entry,) = json.loads((tmp_path / "out/2027-01-04.manifest.json").read_text())["puzzles"]
    with pypdfium2.PdfDocument(tmp_path / "out/2027-01-04.pdf") as pdf:
        picture = pdf[entry["puzzle"]["page"] - 1].render(scale=300 / 72).to_pil()
    (code,) = zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)
    address, _, link = code.text.partition("#")
    assert address.partition("?")[0] == host
    assert link.startswith("play-10x8-norule3-") == submitted

    visitor = visit(link, address=site() + address.removeprefix(host))
    assert visitor.grid.rows == entry["rows"]
    visitor.press("Hint", "Fill it in")
    assert visitor.grid.rows != entry["rows"]
    visitor.press_twice("Show solution")
    assert visitor.grid.rows == entry["solution"]
