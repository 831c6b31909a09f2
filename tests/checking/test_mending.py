import json
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import docx
import openpyxl
import pytest
from PIL import Image
from samples import EIGHT, EIGHT_ANSWER, SIX, SIX_ANSWER, changed, spelt

from publisher.checking.accept import printable_puzzles
from publisher.checking.check_files import check_files, judged_again
from publisher.checking.copies import copy_bytes
from publisher.checking.folders import ReadFile
from publisher.checking.mend import as_edited, repairs
from publisher.checking.summary import Summary
from publisher.errors import BitpressError
from publisher.jobs.check import mend_all, report_bytes
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.reading.manuscript import Manuscript, ReadPuzzle, manuscript_from
from publisher.reading.pictures.found import PictureGrid
from publisher.settings.check import CheckSettings

HARD, GENEROUS = puzzle_from_id("8x8-hard-1"), puzzle_from_id("8x8-easy-min50-1")
UNREADABLE = spelt(changed(SIX, 3, 1, ""))


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def judged(*entries):
    findings = list(check_files([ReadFile("a.png", entries, [])], CheckSettings(), []))
    return findings, Summary.of(findings)


def test_a_claimed_level_is_kept(bitpress):
    lost = HARD.grid.without([HARD.grid.givens()[0][:2]])
    Path("a.txt").write_text(f"Easy\n{spelt(lost.rows)}Answer\n{spelt(HARD.solution)}")
    assert "level to" not in bitpress("check", "a.txt", "--fix", "b.txt").stdout
    (after,) = records(bitpress("check", "b.txt", "--format", "jsonl"))
    assert (after["level"], after["solution"], after["problems"]) == ("easy", [*HARD.solution], [])
    assert lost.agrees_with(Grid.from_rows(after["rows"]))


@pytest.mark.parametrize("ending", ["txt", "jsonl", "json", "csv", "docx", "xlsx"])
@pytest.mark.parametrize("lang", ["en", "de"])
def test_each_copy_reads_back_at_the_level_asked_for(bitpress, ending, lang):
    text = f"Puzzle 1\n{spelt(HARD.rows)}\nPuzzle 2\n{UNREADABLE}\nPuzzle 3\n{spelt(GENEROUS.rows)}"
    Path("a.txt").write_text(text)
    bitpress("check", "a.txt", "--fix", f"b.{ending}", "--to-level", "medium", "--lang", lang)
    after = [r for r in records(bitpress("check", f"b.{ending}", "--format", "jsonl")) if r["rows"]]
    assert [(r["name"][:8], r["level"], tuple(r["solution"]), r["problems"]) for r in after] == [
        ("Puzzle 1", "medium", HARD.solution, []),
        ("Puzzle 3", "medium", GENEROUS.solution, []),
    ]
    if ending == "docx":
        copy = " ".join(paragraph.text for paragraph in docx.Document("b.docx").paragraphs)
    elif ending == "xlsx":
        copy = str(list(openpyxl.load_workbook("b.xlsx").active.values))
    else:
        copy = Path(f"b.{ending}").read_text("utf-8")
    assert re.search(r"(?s)Puzzle 1.*Puzzle 2 \((line|Zeile) 12\).*Puzzle 3", copy)


def test_a_level_out_of_reach_is_said(bitpress):
    Path("a.txt").write_text(spelt(puzzle_from_id("4x4-easy-1").rows))
    result = bitpress("check", "a.txt", "--fix", "b.txt", "--to-level", "medium")
    assert result.exit_code == 1 and "cannot be made medium" in result.stdout
    assert "(easy)" in Path("b.txt").read_text()


def test_word_and_excel_mark_just_the_changed_squares(bitpress):
    typed = {"name": "=1+1\x07", "rows": changed(EIGHT, 2, 8, "1"), "solution": EIGHT_ANSWER}
    for name in ("b.docx", "b.xlsx"):
        bitpress("check", "-", "--fix", name, stdin=json.dumps(typed))
    marked = [
        (t, r, c, cell.text)
        for t, table in enumerate(docx.Document("b.docx").tables)
        for r, row in enumerate(table.rows, 1)
        for c, cell in enumerate(row.cells, 1)
        if "w:shd" in cell._tc.xml
    ]
    assert marked == [(0, 2, 8, "0")]
    cells = [cell for row in openpyxl.load_workbook("b.xlsx").active for cell in row]
    assert [cell.value for cell in cells if cell.fill.fill_type] == [0]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=1+1")] == ["s"]


def test_an_edit_is_judged_again_and_each_repair_works():
    settings, text = CheckSettings(), spelt(changed(EIGHT, 1, 1, "."))
    file = ReadFile.of("pasted", lambda: manuscript_from(text.encode(), "pasted"))
    (finding,) = check_files([file], settings, [])
    offered = repairs(finding, 10)
    assert len(offered) == 1 + len(finding.suspects) == 3
    for repair in offered:
        again = judged_again(finding, repair.grid, settings)
        assert (again.status, again.level) == (0, repair.level)
        assert mend_all([again], settings)[0].changes == repair.changes


def pictured(rows, doubt):
    Image.new("RGB", (120, 120), "white").save(jpeg := BytesIO(), "JPEG")
    sure = [[0.5 if (r, c) == doubt else 1 for c in range(1, 7)] for r in range(1, 7)]
    picture = PictureGrid(tuple(rows), sure, jpeg.getvalue(), (0, 0, 1, 1))
    return ReadPuzzle("picture 1", Grid.from_rows(rows), picture=picture)


def test_a_square_in_doubt_is_never_sound_and_is_left_to_correct():
    (clear,), _ = judged(pictured(SIX, None))
    assert (clear.status, clear.record()["from_picture"], clear.record()["doubtful"]) == (
        0,
        True,
        [],
    )
    (answered,), _ = judged(pictured(SIX, None)._replace(answer=pictured(SIX_ANSWER, (1, 1))))
    assert (answered.status, answered.record()["answer_doubtful"]) == (1, [[1, 1]])
    (finding,), summary = judged(pictured(SIX, (2, 3)))
    assert (finding.verdict, finding.status, finding.record()["doubtful"]) == (
        "unique",
        1,
        [[2, 3]],
    )
    settings = replace(CheckSettings(), to_level="medium")
    copy = copy_bytes(mend_all([finding], settings), ".txt", settings).decode()
    assert "not clear in row 2, column 3" in copy and spelt(SIX) in copy
    page = report_bytes([finding], summary, ".html", settings).decode()
    assert page.count("data:image/jpeg") == page.count('doubt">') - 1 == 1  # and its key
    assert judged_again(finding, finding.grid, settings).status == 0


def test_a_picture_in_doubt_is_not_printed_and_solve_says_so(bitpress, monkeypatch):
    doubtful = Manuscript([pictured(SIX, (2, 3))], [])
    for module in ("publisher.checking.accept", "publisher.reading.manuscript"):
        monkeypatch.setattr(f"{module}.read_manuscript", lambda *_: doubtful)
    with pytest.raises(BitpressError, match=r"not clear in row 2, column 3.*--fix"):
        printable_puzzles(Path("a.png"))
    solved = bitpress("solve", "a.png")
    assert solved.exit_code == 1 and "not clear in row 2, column 3" in solved.stderr


def test_after_an_edit_the_report_tells_of_the_file_as_it_arrived():
    arrived = Grid.from_rows(changed(EIGHT, 1, 1, "."))
    (finding,), _ = judged(ReadPuzzle("line 1", arrived))
    repair, settings = repairs(finding, 10)[0], CheckSettings()
    (fill,) = set(repair.grid.givens()) - set(arrived.givens())
    assert arrived.filled([fill]) == repair.grid
    edited = judged_again(finding, repair.grid, settings)
    page = report_bytes([edited], Summary.of([edited]), ".html", settings).decode()
    before, after = page.split("<h2>What we changed</h2>")
    assert "nothing that needs" not in page and "1 with several solutions" in before
    assert "Now: sound" in after and "Added a {2} in row {0}, column {1}.".format(*fill) in after

    def drawn(part, caption):
        table = part.split(f'aria-label="{caption}"')[1].split("</table>")[0]
        return "".join(held or "." for held in re.findall(r"(?<!<tr>)<td[^>]*>(\d?)</td>", table))

    assert drawn(before, "As read") == arrived.cells and "As read" not in after
    assert drawn(after, "After our changes") == repair.grid.cells
    assert judged_again(edited, arrived, settings) == finding


def test_correcting_a_square_in_doubt_is_no_change_to_the_puzzle():
    row, column, _ = Grid.from_rows(SIX).givens()[0]
    (finding,), _ = judged(pictured(changed(SIX, row, column, "."), (row, column)))
    corrected = judged_again(finding, Grid.from_rows(SIX), CheckSettings())
    assert (corrected.status, corrected.arrived, as_edited(corrected).changes) == (0, None, ())
