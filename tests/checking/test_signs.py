import json
import re
from itertools import pairwise, product
from pathlib import Path

import openpyxl
import pytest
from samples import SIX, spelt

import publisher
from publisher.checking.attempt import compared
from publisher.document.measures import parse_paper
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id

PUZZLE = puzzle_from_id("6x6-medium-signs-1")
LINES = [
    line
    for line in map("".join, product("01", repeat=6))
    if line.count("1") == 3 and not re.search("000|111", line)
]


def solutions(grid, rows=()):
    """By brute force, for a 6x6 without rule 3."""
    if len(rows) == 6:
        return 1
    found = 0
    for line in LINES:
        so_far = [*rows, line]
        columns = list(map("".join, zip(*so_far, strict=True)))
        if (
            re.fullmatch(grid.rows[len(rows)], line)
            and all(any(full.startswith(column) for full in LINES) for column in columns)
            and all(
                (so_far[r - 1][c - 1] == so_far[r2 - 1][c2 - 1]) == (mark == "=")
                for r, c, r2, c2, mark in grid.signs
                if r2 == len(so_far)
            )
        ):
            found += solutions(grid, so_far)
    return found


def mistyped(grid, sign):
    return grid.with_signs(each.flipped() if each == sign else each for each in grid.signs)


SLIP = next(s for s in PUZZLE.grid.signs if not solutions(mistyped(PUZZLE.grid, s)))
BROKEN = mistyped(PUZZLE.grid, SLIP)


def checked(bitpress, *args, **more):
    result = bitpress("check", *args, "--format", "jsonl", **more)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("sign", PUZZLE.grid.signs)
def test_verdict_conflict_and_suspects_agree_with_brute_force(bitpress, sign):
    grid = mistyped(PUZZLE.grid, sign)
    (found,) = checked(bitpress, "-", stdin=json.dumps(grid.record()))
    assert (Grid.from_record(found), found["rule3"]) == (grid, False)
    assert found["verdict"] == ["none", "unique", "multiple"][min(solutions(grid), 2)]
    if found["verdict"] != "unique":
        suspects = [list(each) for each in grid.signs if solutions(mistyped(grid, each)) == 1]
        assert found["suspect_signs"] == suspects and list(sign.flipped()) in suspects
    if found["verdict"] == "none":
        others = set(grid.squares()) - set(map(tuple, found["conflict"]))
        assert not solutions(grid.without(others).with_signs(found["conflict_signs"]))


@pytest.mark.parametrize("ending", ["txt", "jsonl", "json", "csv", "docx", "xlsx"])
def test_a_mended_copy_reads_back_with_signs_and_authors(bitpress, ending):
    strict = puzzle_from_id("6x6-easy-signs-rule3-1")
    records = [
        {"rows": SIX},
        {**BROKEN.record(), "solution": PUZZLE.solution, "author": "Ann Lee", "name": "Owl"},
        {**strict.grid.record(), "rule3": True},
    ]
    Path("a.json").write_text(json.dumps(records))
    told = " ".join(bitpress("check", "a.json", "--fix", f"b.{ending}").stdout.split())
    assert re.search("The [=×] in .* is most likely a typing error", told)
    assert [
        (Grid.from_record(each), each.get("author"), each["rule3"], each["problems"])
        for each in checked(bitpress, f"b.{ending}")
    ] == [
        (Grid.from_rows(SIX), None, True, []),
        (PUZZLE.grid, "Ann Lee", False, []),
        (strict.grid, None, True, []),
    ]


def test_a_level_is_reached_with_the_same_signs(bitpress):
    bitpress("check", "-", "--fix", "b.txt", "--to-level", "easy", stdin=str(PUZZLE.grid))
    (after,) = publisher.check("b.txt")
    assert (after.level, after.signs, after.solution) == ("easy", PUZZLE.signs, PUZZLE.solution)


def test_puzzles_that_differ_only_in_signs_are_no_duplicates(bitpress):
    grids = [PUZZLE.grid, BROKEN, list(PUZZLE.grid.images())[5]]
    found = checked(bitpress, "-", stdin=json.dumps([grid.record() for grid in grids]))
    assert ["duplicate" in str(each["problems"]) for each in found] == [False, False, True]


def test_the_terminal_and_the_report_show_every_sign(bitpress):
    shown = bitpress("check", "-", "--report", "r.html", stdin=str(BROKEN)).stdout
    drawn = shown.split("As read")[1].split("[ ] may be")[0]
    assert len(re.findall("[=x]", drawn)) == len(BROKEN.signs)
    assert f"[{SLIP.flipped().mark}]" in drawn
    assert Path("r.html").read_text().count('<span class="sign') == len(BROKEN.signs)


def test_solve_and_export_use_the_signs(bitpress):
    assert publisher.solve(PUZZLE.rows, signs=PUZZLE.signs).solutions == (PUZZLE.solution,)
    assert "sign" in {step.kind for step in publisher.steps(PUZZLE.rows, signs=PUZZLE.signs)}
    assert bitpress("solve", "-", stdin=str(PUZZLE.grid)).stdout == spelt(PUZZLE.solution)
    Path("a.jsonl").write_text(json.dumps({**PUZZLE.grid.record(), "author": "Ann Lee"}))
    bitpress("export", "a.jsonl", "-o", "out")
    index = Path("out/index.csv").read_text("utf-8")
    assert "by Ann Lee" in index and "×" in index


def test_a_reader_who_copied_a_sign_wrongly_is_told():
    attempt = compared(PUZZLE, BROKEN)
    assert (attempt.outcome, {*attempt.signs}) == ("miscopied", {SLIP, SLIP.flipped()})
    assert compared(PUZZLE, PUZZLE.grid.with_signs(())).outcome == "unfinished"


def test_no_page_of_a_mended_spreadsheet_ends_within_a_grid(bitpress):
    ids = ["14x14-easy-1", "6x6-easy-signs-1", "20x20-easy-1", "10x10-easy-signs-1"]
    records = [puzzle_from_id(id).grid.record() for id in ids]
    bitpress("check", "-", "--fix", "b.xlsx", stdin=json.dumps(records))
    sheet = openpyxl.load_workbook("b.xlsx").active
    breaks = [0, *(each.id for each in sheet.row_breaks.brk), sheet.max_row]
    assert len(breaks) > 2
    for last, end in pairwise(breaks):
        assert not any(cell.border.left and cell.border.left.style for cell in sheet[last + 1])
        height = sum(sheet.row_dimensions[row].height for row in range(last + 1, end + 1))
        room = parse_paper("a4")[1] - 72 * (sheet.page_margins.top + sheet.page_margins.bottom)
        assert height * sheet.page_setup.scale / 100 < room
