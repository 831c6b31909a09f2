from itertools import product

import pytest
from samples import (
    EIGHT,
    EIGHT_ANSWER,
    FOUR,
    FOUR_ANSWER,
    SHY,
    SIX,
    SIX_ANSWER,
    TALL,
    changed,
    spelt,
)

from publisher.errors import BitpressError
from publisher.logic.puzzle import puzzle_from_id

CELLS = ["0", "1", ""]
MARKS = ["01.", "01-", "01_", "01*", "01?", "01·", "012", "01x", "01e", "OX.", "ox-", "WB.", "wbe"]
MARKS += ["○●·", "12.", "120"]
LAYOUTS = [
    ("", "{}"),
    (" ", "{}"),
    (" ", "   {} "),
    ("  ", "{}"),
    ("\t", "{}"),
    (",", "{}"),
    (", ", "[{}],"),
    (";", "{};"),
    ("|", "{}"),
    (" | ", "| {} |"),
    ("", "|{}|"),
    (" ", "| {} |"),
    (" ", "{n:>2} {}"),
    (" ", "{n:>2} | {}"),
    ("", "{n}: {}"),
    ("", "Row {n}: {}"),
    (" ", "{n} {} {n}"),
    ("", "> {}"),
    ("", '"{}",'),
    ("", "{}\r"),
    ("", "{}\n"),
]


@pytest.mark.parametrize(("between", "line"), LAYOUTS)
def test_every_spelling_in_every_layout(grids, between, line):
    for marks, puzzles in product(MARKS, ([SHY], [EIGHT, TALL, SIX])):
        text = "".join(
            f"Puzzle {n}\n{spelt(p, marks, between, line)}\n" for n, p in enumerate(puzzles, 1)
        )
        assert grids(text) == puzzles, text


@pytest.mark.parametrize(
    ("between", "line"),
    [
        ("", "{}"),
        (" ", "{}"),
        ("", "|{}|"),
        (" ", "| {} |"),
        ("|", "|{}|"),
        ("|", "{}"),
        (" │ ", "│ {} │"),
    ],
)
@pytest.mark.parametrize("rows", [SIX, SHY, EIGHT, TALL])
def test_spaces_for_empty_squares(grids, rows, between, line):
    assert grids("Title\n" + spelt(rows, "01 ", between, line)) == [rows]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("between", ",;\t")
@pytest.mark.parametrize("blank", ["", "-1", "null", " "])
def test_fields(grids, name, between, blank):
    text = "\n".join(spelt(rows, ["0", "1", blank], between) for rows in (SHY, TALL, SIX, EIGHT))
    assert grids(text, name) == [SHY, TALL, SIX, EIGHT]


def flat(rows):
    return "".join(rows)


def markdown(rows, header):
    rule = "|" + ":-:|" * len(rows[0]) + "\n"
    body = spelt(rows, "01 ", " | ", "| {} |").splitlines(keepends=True)
    return "".join([header or body.pop(0), rule, *body])


def beside(*puzzles, between=""):
    lines = zip(*(spelt(rows, "01.", between).splitlines() for rows in puzzles), strict=True)
    return "".join("    ".join(line) + "\n" for line in lines)


SIXTEEN = list(puzzle_from_id("16x16-easy-1").rows)
WIDE = list(puzzle_from_id("16x12-easy-1").rows)
FORMS = {
    "count and sizes": (f"2\n6\n{spelt(SIX)}8\n{spelt(EIGHT)}", [SIX, EIGHT]),
    "count first": (f"2\n{spelt(SIX)}\n{spelt(EIGHT)}", [SIX, EIGHT]),
    "numbers": (f"7\n{spelt(SIX)}8\n{spelt(SHY)}9\n{spelt(EIGHT)}", [SIX, SHY, EIGHT]),
    "size either way": (f"12x8\n{spelt(TALL)}\n8 12\n{spelt(TALL)}", [TALL, TALL]),
    "underlined title": (
        f"Week 1\n------\n{spelt(SIX)}\n* * *\n\nWeb\n======\n{spelt(SHY)}",
        [SIX, SHY],
    ),
    "dashes between": (f"{spelt(SIX)}----------\n{spelt(SHY)}", [SIX, SHY]),
    "a date above": (f"2021-12-01\n{spelt(EIGHT)}", [EIGHT]),
    "a letter": (
        f"Dear Bob,\n\nWell...\n......\n\n{spelt(SIX)}\nxoxo\n\n-- \n0101 204 2010\n",
        [SIX],
    ),
    "code fence": (f"```text\n{spelt(SIX)}```\n", [SIX]),
    "comments": (f"// mine\n{spelt(SIX, line='{}  # row {n}')}", [SIX]),
    "column numbers": (f"  1 2 3 4 5 6\n{spelt(SIX, '01.', ' ', '{n} {}')}", [SIX]),
    "compact numbers": (f"  123456\n{spelt(SIX, line='{n} {}')}", [SIX]),
    "column letters": (f"  A B C D E F\n{spelt(SIX, '01.', ' ', '{n} {}')}", [SIX]),
    "bands": (f"{spelt(SIX[:3])}\n{spelt(SIX[3:])}", [SIX]),
    "groups": ("".join(f"{row[:4]} {row[4:]}\n" for row in EIGHT), [EIGHT]),
    "side by side": (beside(SIX, SHY), [SIX, SHY]),
    "spaced side by side": (beside(SIX, SHY, between=" "), [SIX, SHY]),
    "empty header": (markdown(SHY, "|" + "   |" * 6 + "\n"), [SHY]),
    "row as header": (markdown(SIX, None) + "\n" + markdown(SHY, None), [SIX, SHY]),
    "python": ("grid = [" + spelt(SIX, ["0", "1", "None"], ", ", "[{}],") + "]", [SIX]),
    "one line": (flat(FOUR), [FOUR]),
    "lines of 4x4": (f"{flat(FOUR)}\n" * 5, [FOUR] * 5),
    "36 lines of 6x6": (f"{flat(SIX)}\n" * 36, [SIX] * 36),
    "lines of two sizes": (f"{flat(SIX)}\n{flat(EIGHT)}\n", [SIX, EIGHT]),
    "16x16": (spelt(SIXTEEN), [SIXTEEN]),
    "16x12": (spelt(WIDE), [WIDE]),
    "size and line": (
        f"8x12;{flat(TALL)}\n12x8:{flat(TALL)}\n6;{flat(SIX)}\n8x12\n{flat(TALL)}",
        [TALL, TALL, SIX, TALL],
    ),
    "named lines": (f"1. {flat(SIX)} easy\nPuzzle 2: {flat(EIGHT)}", [SIX, EIGHT]),
    "spaced line": (" ".join(flat(SIX)), [SIX]),
    "spaced slashes": (
        " / ".join(FOUR) + "\n" + " / ".join(" ".join(row) for row in SIX),
        [FOUR, SIX],
    ),
    "run lengths": ("a1f0a0g11b0d1b1c0a\n6x6:a1f0a0g11b0d1b1c0a", [SIX, SIX]),
    "tiny": ("2\n1.\n..\n", [["1.", ".."]]),
    "empty grid": ("....\n" * 4, [["...."] * 4]),
    "full grid": (spelt(SIX_ANSWER), [SIX_ANSWER]),
    "no 2 among the givens": (
        f"0100\n0000\n0001\n1000\n\n{spelt(SIX, '120')}",
        [[".0..", "....", "...0", "0..."], SIX],
    ),
    "mixed alphabets": (f"{spelt(SIX)}\n{spelt(SHY, 'OX-')}", [SIX, SHY]),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(grids, form):
    text, expected = FORMS[form]
    assert grids(text) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings(entries, encoding):
    (entry,) = entries(f"Rätsel für März\r\n{spelt(EIGHT).replace('...', '…')}".encode(encoding))
    assert (entry.name, entry.grid.rows) == ("Rätsel für März", EIGHT)


FAULTS = {
    "letter O": ("\n".join(changed(SIX, 2, 3, "O")), "Square 3 of line 2"),
    "letter l": ("\n".join(changed(SIX, 6, 1, "l")), "'l'"),
    "a 2 among dots": ("\n".join(changed(SIX, 1, 1, "2")), "'2'"),
    "a 2 in a full grid": ("\n".join(changed(SIX_ANSWER, 2, 1, "2")), "line 2 is '2'"),
    "long row": ("\n".join([*SIX[:5], SIX[5] + "."]), "line 6"),
    "very short row": ("\n".join([*SIX[:3], "11.", *SIX[4:]]), "line 4"),
    "lost row": ("8\n" + spelt(EIGHT[1:]), "8x7"),
    "wrong size": ("Grid 10x10\n" + spelt(EIGHT), "10x10"),
    "lost comma": (spelt(SIX, CELLS, ",").replace("1,1,,", "1,1,"), "line 4"),
    "lost field": (spelt(SIX, "01.", ",").replace("1,1,.,", "1,1,"), "line 4"),
    "too large": (("0." * 17 + "\n") * 34, "32"),
    "line cut short": (flat(EIGHT)[:-1], "63"),
    "rectangle on a line": (flat(TALL), "--size"),
    "unknown marks": (spelt(EIGHT, "AB."), "--marks"),
    "star as a symbol": (spelt(EIGHT, "o*."), "--marks"),
    "seed only": ("10x10u#12345", "seed"),
    "short unruly id": ("6x6u:BgbHAcECd", "whole id"),
    "two readings": ("0120\n1201\n2012\n0120\n", "--blank"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_the_next_puzzle_is_read(grids, fault):
    text, named = FAULTS[fault]
    first, second = grids(f"{text}\n\nNext\n{spelt(SHY)}")
    assert isinstance(first, str) and named.lower() in first.lower()
    assert second == SHY


def test_no_slip_in_one_square_goes_unseen(grids):
    for row, column, mark, between in product(
        range(1, 7), (1, 3, 6), ["", "7", "l", "00"], ["", " "]
    ):
        text = "\n".join(between.join(line) for line in changed(SIX, row, column, mark))
        (found,) = grids(text)
        assert f"line {row}" in found.lower(), text


def test_options_settle_a_reading(grids):
    assert grids(spelt(EIGHT, "AB."), marks="AB") == [EIGHT]
    assert grids(spelt(EIGHT, "01#"), blank="#") == [EIGHT]
    assert grids(flat(TALL), size=(8, 12)) == [TALL]
    assert grids("0120\n1201\n2012\n0120\n", blank="0") == [[".01.", "01.0", "1.01", ".01."]]


SIX_TEXT, EIGHT_TEXT = spelt(SIX), spelt(EIGHT)
ANSWERS = {
    "beneath": f"{SIX_TEXT}\n{spelt(SIX_ANSWER)}\n{EIGHT_TEXT}\n{spelt(EIGHT_ANSWER)}",
    "touching": f"{SIX_TEXT}{spelt(SIX_ANSWER)}\n{EIGHT_TEXT}Lösung\n{spelt(EIGHT_ANSWER)}",
    "beside": f"{beside(SIX, SIX_ANSWER)}\n{beside(EIGHT, EIGHT_ANSWER, between=' ')}",
    "in order": f"{SIX_TEXT}\n{EIGHT_TEXT}\nAnswers\n{spelt(SIX_ANSWER)}\n{spelt(EIGHT_ANSWER)}",
    "by number": f"No. 41\n{SIX_TEXT}No. 42\n{EIGHT_TEXT}"
    f"Answer 42\n{spelt(EIGHT_ANSWER)}Answer 41\n{spelt(SIX_ANSWER)}",
    "by fit": f"{SIX_TEXT}\n{EIGHT_TEXT}\n{spelt(EIGHT_ANSWER)}\n{spelt(SIX_ANSWER)}",
    "on the line": f"{flat(SIX)},{flat(SIX_ANSWER)}\n8x8;{flat(EIGHT)};{flat(EIGHT_ANSWER)}",
}


@pytest.mark.parametrize("where", ANSWERS)
def test_answers_wherever_they_stand(entries, where):
    found = [(entry.grid.rows, entry.answer.grid.rows) for entry in entries(ANSWERS[where])]
    assert found == [(SIX, SIX_ANSWER), (EIGHT, EIGHT_ANSWER)]


def test_a_wide_puzzle_and_its_answer_are_not_the_halves_of_a_square(entries):
    puzzle = puzzle_from_id("12x6-easy-1")
    (entry,) = entries(f"{spelt(puzzle.rows)}\n{spelt(puzzle.solution)}")
    assert (entry.grid, entry.answer.grid) == (puzzle.grid, puzzle.answer)


def test_small_answers_on_the_line(entries):
    found = entries(f"{flat(FOUR)} {flat(FOUR_ANSWER)}\n" * 3)
    assert [(e.grid.rows, e.answer.grid.rows) for e in found] == [(FOUR, FOUR_ANSWER)] * 3


def test_a_level_under_its_grid_stays_with_it(entries):
    found = entries(f"A\n{SIX_TEXT}Level: easy\n\nB\n{EIGHT_TEXT}Level: medium\n")
    assert [entry.labels[-1] for entry in found] == ["Level: easy", "Level: medium"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "Dear editor,\n\nsee 10/10/2020 or call 0110 1001.\n---\n",
        "a,b,c\n1,2,3\n4,5,6\n",
    ],
)
def test_a_file_with_no_grid_is_an_error(entries, text):
    with pytest.raises(BitpressError, match=r"puzzles\.txt: (It is empty|No grid)"):
        entries(text)


def test_a_row_that_looks_like_a_size(grids):
    assert grids(spelt(FOUR, "01*")) == grids(spelt(FOUR, "01*"), blank="*") == [FOUR]


@pytest.mark.parametrize("heading", ["", "A finished grid\n", "Example 1\n"])
def test_a_full_grid_nearby_is_no_answer_without_evidence(entries, heading):
    other = [row.translate(str.maketrans("01", "10")) for row in SIX_ANSWER]
    found = entries(f"Puzzle 1\n{SIX_TEXT}\n{heading}{spelt(other)}")
    assert [(entry.grid.rows, entry.answer) for entry in found] == [(SIX, None), (other, None)]
    (entry,) = entries(f"Puzzle 1\n{SIX_TEXT}\nSolution\n{spelt(other)}")
    assert entry.answer.grid.rows == other


@pytest.mark.parametrize(
    "block",
    [
        spelt(SIX_ANSWER, "AR."),
        spelt(SIX, ["red", "blue", "-"], " "),
        spelt(SIX, ["red", "blue", ""], ","),
        spelt(SIX, "🔴🔵⬜"),
        spelt(SIX, "🟥🟦⬛"),
        flat(SIX).replace("0", "r").replace("1", "g"),
    ],
)
def test_a_block_in_unknown_marks_is_not_passed_over(entries, block):
    first, second = entries(f"Monday\n{EIGHT_TEXT}\nTuesday\n{block}")
    assert (first.grid.rows, second.name, second.grid) == (EIGHT, "Tuesday", None)


@pytest.mark.parametrize("heading", ["Second", "Banana", "Week 1", "Monday", "No. 12", "Exodus"])
def test_a_heading_as_long_as_a_row_is_no_row(entries, heading):
    found = entries(f"{SIX_TEXT}\n{heading}\n{spelt(SHY)}{heading}\n{SIX_TEXT}")
    assert [(e.name, e.grid.rows) for e in found] == [(None, SIX), (heading, SHY), (heading, SIX)]


@pytest.mark.parametrize("after", range(1, 8))
def test_an_empty_line_in_a_csv_file(grids, after):
    lines = spelt(EIGHT, CELLS, ";").splitlines(keepends=True)
    assert grids("".join([*lines[:after], "\n", *lines[after:]]), "a.csv") == [EIGHT]


def test_a_sheet_saved_as_csv_pads_its_smaller_grids(grids):
    small = [row + ".." for row in SIX]
    text = f"Monday,,,,,,,\n{spelt([*small, '.' * 8, '.' * 8], CELLS, ',')}"
    assert grids(f"{text}Tuesday,,,,,,,\n{spelt(EIGHT, CELLS, ',')}", "a.csv") == [SIX, EIGHT]


def test_the_fields_of_a_typed_grid_count_though_a_part_of_it_is_sound(grids):
    rows = [*(row + ".." for row in SIX), "." * 8, "." * 8]
    assert grids(f"Monday\n{spelt(['........', *rows[:-1]], CELLS, ',')}", "a.csv") == [
        ["........", *rows[:-1]]
    ]
