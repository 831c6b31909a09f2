"""Signs between the squares, in every form that can hold them."""

import json
from pathlib import Path

import pytest
from openpyxl import styles
from samples import SIX, SIX_ANSWER, spelt
from saved_grids import FORMATS, Square, saved, workbook

import publisher
from publisher.logic.grid import Grid

PUBLISHED = Path(__file__).parents[3] / "shared" / "data" / "signs.jsonl"
SIGNS = [[1, 1, 1, 2, "="], [1, 2, 2, 2, "x"], [3, 6, 4, 6, "="], [6, 5, 6, 6, "x"]]
SIGNED = Grid.from_rows(["..1...", "1....0", "......", ".1..0.", "...1..", "0....."], SIGNS)


def cells_of(grid, blank="", cross="×"):
    """With a cell for each square, and one for each gap."""
    cells = [[""] * (2 * grid.width - 1) for _ in range(2 * grid.height - 1)]
    for r, c in grid.squares():
        cells[2 * r - 2][2 * c - 2] = grid[r, c].replace(".", blank)
    for r, c, r2, c2, mark in grid.signs:
        cells[r + r2 - 2][c + c2 - 2] = mark.replace("x", cross)
    return cells


def joined(cells, between="", line="{}"):
    return "".join(line.format(between.join(c or " " for c in row)) + "\n" for row in cells)


def spaced(grid, between="", cross="x"):
    return joined(cells_of(grid, ".", cross), between)


def boxed(grid):
    cells = [[""] * (2 * grid.width - 1), *cells_of(grid), [""] * (2 * grid.width - 1)]
    return "".join(
        "".join(f" {c or ' '} " if n % 2 else c or "|" for n, c in enumerate(["", *row, ""])) + "\n"
        if r % 2
        else "+" + "+".join(f"-{c or '-'}-" for c in row[::2]) + "+\n"
        for r, row in enumerate(cells)
    )


def numbered(grid):
    lines = enumerate(spaced(grid).splitlines())
    return "".join(f"{'' if n % 2 else n // 2 + 1:<2} {line}\n" for n, line in lines)


def styled(cells):
    return [list(map(Square, row)) for row in cells]


def squares_ruled(grid):
    book, thin = workbook(styled(cells_of(grid)), ruled=False), styles.Side("thin")
    for r, c in grid.squares():
        book.active.cell(1 + 2 * r, 2 * c).border = styles.Border(thin, thin, thin, thin)
    return saved(book)


def in_a_row(signs):
    return lambda g: f'name,rows,signs\nOne,{"/".join(g.rows)},"{signs(g.record()["signs"])}"\n'


TEXTS = {
    "close.txt": spaced,
    "wide.txt": lambda g: spaced(g, " ", "×"),
    "no-empty-lines.txt": lambda g: "\n".join(filter(str.strip, spaced(g).splitlines())),
    "headed.txt": lambda g: f"Puzzle 1\n---------\n{spaced(g)}Level: easy",
    "quoted.txt": lambda g: joined(cells_of(g, "."), line="> {}"),
    "noughts.txt": lambda g: spaced(g, cross="×").translate(str.maketrans("01", "OX")),
    "small-x.txt": lambda g: spaced(g).translate(str.maketrans("01", "OX")),
    "suns.txt": lambda g: spaced(g).translate(str.maketrans("01.=", "☀☾_‖")),
    "numbered.txt": numbered,
    "boxed.txt": boxed,
    "bars.md": lambda g: joined(cells_of(g), " | ", "| {} |"),
    "dots.csv": lambda g: joined(cells_of(g, "."), ","),
    "tabs.txt": lambda g: joined(cells_of(g, ".", "x"), "\t"),
    "record.json": lambda g: json.dumps(g.record()),
    "beside.json": lambda g: json.dumps({"puzzle": {"rows": g.rows}, "signs": g.signs}),
    "edges.json": lambda g: json.dumps({"rows": g.rows, "signes": g.signs}),
    "typed.json": lambda g: json.dumps({"rows": spaced(g).splitlines()}),
    "cells.json": lambda g: json.dumps(cells_of(g)),
    "list.csv": in_a_row(lambda signs: json.dumps(signs).replace('"', '""')),
    "plain.csv": in_a_row(lambda signs: "; ".join(" ".join(map(str, s)) for s in signs)),
}
DOCUMENTS = {
    **{f"a.{k}": lambda g, write=write: write(styled(cells_of(g))) for k, write in FORMATS.items()},
    "squares.xlsx": squares_ruled,
    "loose.xlsx": lambda g: saved(workbook(styled(cells_of(g, ".")), ruled=False)),
}


def generated(size, count=1):
    return [p.grid for p in publisher.generate(size=size, signs=True, count=count, seed=3)]


@pytest.mark.parametrize("name", TEXTS | DOCUMENTS)
def test_every_form(entries, name):
    one_kind = [SIGNED.with_signs(SIGNS[n::2]) for n in (0, 1)]
    for grid in [SIGNED, *one_kind, *(generated("8x6") + generated(10) if name in TEXTS else [])]:
        (entry,) = entries((TEXTS | DOCUMENTS)[name](grid), name)
        assert (entry.fault, entry.grid, entry.rules().rule3) == (None, grid, False)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="needs the published puzzles")
def test_published_puzzles_as_people_type_them(entries):
    grids = [Grid.from_record(json.loads(line)) for line in PUBLISHED.read_text().splitlines()]
    text = "".join(f"Puzzle {n}\n{spaced(grid)}\n" for n, grid in enumerate(grids, 1))
    assert [entry.grid for entry in entries(text)] == grids


def test_one_empty_line_parts_grids_and_not_their_rows(entries):
    grids = [*generated(6, 3), *generated("6x12"), *generated(8)]
    for some in (grids[:3], grids[3:4], grids[2::2]):
        assert [entry.grid for entry in entries("\n".join(map(spaced, some)))] == some


@pytest.mark.parametrize("between", ["", " "])
def test_an_answer_under_its_puzzle(entries, between):
    grid = Grid.from_rows(SIX, [[1, 2, 1, 3, "="], [1, 1, 2, 1, "x"]])
    (entry,) = entries(f"{spaced(grid)}\n{spelt(SIX_ANSWER, between=between)}")
    assert (entry.grid, entry.answer.grid.rows) == (grid, SIX_ANSWER)


def test_a_heading_may_ask_for_rule_3(entries):
    (entry,) = entries(f"Puzzle 1 (with rule 3)\n{spaced(SIGNED)}")
    assert entry.rules().rule3


@pytest.mark.parametrize("name", ["close.txt", "boxed.txt", "dots.csv", "bars.md", *DOCUMENTS])
@pytest.mark.parametrize("at", [(0, 3), (5, 4)])
@pytest.mark.parametrize("others", [SIGNS, []])
def test_a_mark_that_is_no_sign_is_an_error(entries, name, at, others):
    r, c = at[0] // 2 + 1, at[1] // 2 + 1
    odd = (r, c, r + at[0] % 2, c + at[1] % 2, "<")
    grid = Grid(6, 6, SIGNED.cells, (*others, odd))
    (entry,) = entries((TEXTS | DOCUMENTS)[name](grid), name)
    assert entry.fault and not entry.grid


@pytest.mark.parametrize(
    "text",
    [
        "0 . . 1\n =\n. . 1 .\n. . . .\n1 . . 0",  # at a corner
        "0 . . 1\n. . 1 .\n. . . .\n1 . . 0\n=",
        "0 . . 1=\n. . 1 .\n. . . .\n1 . . 0",
        "0 = . . 1\n    x\n. . 1 .\n. . . .\n1 . . 0",  # under one square and above another
        "|0 . . 1|\n|  =    |\n|. . 1 .|\n|. . . .|\n|1 . . 0|",
        "0  1 1\n=\n  1   \n 0  1 \n1    0\n   0  \n0  1  ",
        json.dumps({"rows": SIX, "signs": [[0, 0, 0, 1, "="]]}),
        json.dumps({"rows": SIX, "signs": True}),
        json.dumps({"rows": SIX, "constraints": [{"a": 1, "b": 2, "type": "="}]}),
        "rows,signs\n" + "/".join(SIX) + ",1 1 1 2 <",
    ],
)
def test_a_sign_without_a_place_is_an_error(entries, text):
    (entry,) = entries(text)
    assert "sign" in entry.fault


def test_without_borders_or_dots_the_puzzle_must_be_sound(entries):
    def read(grid):
        (entry,) = entries(saved(workbook(styled(cells_of(grid)), ruled=False)), "a.xlsx")
        return entry

    grids = generated(6, 6)
    assert all(e.grid == g or e.fault.key == "unclear-signs" for g in grids if (e := read(g)))
    assert any(read(grid).grid for grid in grids)
    assert read(SIGNED).fault.key == "unclear-signs"


@pytest.mark.parametrize("mark", "-_")
@pytest.mark.parametrize("line", [0, 1, 5, 10])
def test_a_dash_for_a_sign_is_one_error(entries, mark, line):
    lines = spaced(SIGNED).splitlines()
    lines[line] = lines[line].replace("=", mark).replace("x", mark)
    (entry,) = entries("\n".join(lines))
    assert (entry.fault.key, entry.fault.values["held"]) == ("bad-sign", mark)
