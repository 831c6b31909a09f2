import json

import pytest
from oracle import solutions
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, changed, spelt

from publisher.checking.accept import printable_puzzles
from publisher.checking.summary import Summary
from publisher.errors import BitpressError, BitpressWarning
from publisher.jobs.check import findings_in
from publisher.logic.puzzle import puzzle_from_id
from publisher.settings.check import CheckSettings

AMBIGUOUS = changed(EIGHT, 1, 1, ".")


@pytest.fixture
def check(tmp_path):
    def run(text, **options):
        (path := tmp_path / "puzzles.txt").write_text(text, encoding="utf-8")
        return [
            finding.record()
            for finding in findings_in(CheckSettings(files=[path], **options), Summary())
        ]

    return run


@pytest.fixture
def check_rows(tmp_path):
    def run(rows, **options):
        (path := tmp_path / "grid.txt").write_text(spelt(rows), encoding="utf-8")
        (finding,) = findings_in(CheckSettings(files=[path], **options), Summary())
        return finding

    return run


def puzzles_from(path):
    return [each.puzzle for each in printable_puzzles(path)]


def codes(record):
    return [problem["code"] for problem in record["problems"]]


@pytest.mark.slow
def test_recorded_verdicts(verdicts, check):
    quick = [known for known in verdicts if len(known["rows"]) <= 16]  # in their repairs
    records = check("\n".join(map(json.dumps, quick)), jobs=2)
    for known, found in zip(quick, records, strict=True):
        keys = ("rows", "verdict", "level", "solution")
        assert [found.get(key) for key in keys] == [known.get(key) for key in keys]
        if found["verdict"] == "multiple" and known.get("count"):
            assert found["count"] == known["count"] or min(found["count"], known["count"]) >= 10


def test_a_valid_answer_to_an_ambiguous_grid_is_not_wrong(check):
    for answer in solutions(AMBIGUOUS, limit=3):
        (found,) = check(f"{spelt(AMBIGUOUS)}Answer\n{spelt(answer)}")
        assert (found["verdict"], found["count"], codes(found)) == ("multiple", 3, [])
        assert all(answer[row - 1][column - 1] == symbol for row, column, symbol in found["add"])


def test_the_given_that_contradicts_the_answer_comes_first(check):
    puzzle, others = puzzle_from_id("8x8-medium-1"), 0
    for row, column, symbol in puzzle.grid.givens():
        typed = changed(puzzle.rows, row, column, "10"[int(symbol)])
        (found,) = check(f"{spelt(typed)}\n{spelt(puzzle.solution)}")
        assert f"row {row}, column {column}" in found["problems"][0]["text"]
        if found["verdict"] != "unique":
            assert found["suspects"][0] == [row, column]
            others += len(found["suspects"]) - 1
    assert others


@pytest.mark.parametrize(
    ("answer", "code", "named"),
    [
        (changed(SIX_ANSWER, 3, 1, "1"), "wrong-answer", "row 3, column 1"),
        (changed(SIX_ANSWER, 3, 1, "."), "wrong-answer", "nothing in row 3, column 1"),
        (EIGHT_ANSWER, "wrong-answer", "is 8x8"),
        (changed(SIX_ANSWER, 3, 1, ""), "unreadable-answer", "line 10"),
    ],
)
def test_faulty_answers(check, answer, code, named):
    (found,) = check(f"{spelt(SIX)}Solution\n{spelt(answer)}")
    assert codes(found) == [code] and named in found["problems"][0]["text"]


def test_a_visible_breach_in_words(check_rows):
    finding = check_rows(changed(SIX, 4, 3, "1"))
    assert finding.problems[0].text == "Row 4 has three 1s together, in columns 1 to 3."
    assert finding.conflict == ((4, 1), (4, 2), (4, 3))


@pytest.mark.parametrize(
    ("kind", "option"), [("6x6-easy-norule3", "--no-rule3"), ("7x7-easy-either", "--odd either")]
)
def test_sound_under_other_rules(check_rows, kind, option):
    puzzles = (puzzle_from_id(f"{kind}-{number}") for number in range(50))
    rows = next(p.rows for p in puzzles if not solutions(p.rows))
    assert option in check_rows(rows).problem("other-rules").text


@pytest.mark.parametrize(
    ("heading", "levels", "is_wrong"),
    [
        ("Puzzle 1 (easy)", None, False),
        ("Puzzle 1 - HARD", None, True),
        ("Difficulty: medium", None, True),
        ("Very hard", None, False),
        ("Fiendish", None, False),
        ("Richard's", None, False),
        ("I found this one rather hard to set.", None, False),
        ("Hard", "off", False),
        ("Medium", "medium=easy", False),
        ("Very hard", "hard=easy,very hard=medium/hard", True),
    ],
)
def test_claimed_levels(check, heading, levels, is_wrong):
    (found,) = check(f"{heading}\n{spelt(SIX)}", levels=levels)
    assert codes(found) == ["wrong-level"] * is_wrong


def test_duplicates_say_how(check):
    turned = ["".join(column) for column in zip(*reversed(SIX), strict=True)]
    copies = [SIX, SHY, turned, SIX[::-1], spelt(SIX, "10.").split(), SIX]
    texts = [
        r["problems"] and r["problems"][0]["text"] for r in check("\n".join(map(spelt, copies)))
    ]
    endings = [", turned.", ", mirrored.", ", with 0 and 1 swapped.", "."]
    assert texts == [[], [], *(f"It is the same as the puzzle at line 1{e}" for e in endings)]


def test_answers_in_a_second_file(check, tmp_path):
    wrong = changed(EIGHT_ANSWER, 2, 1, "0")
    (key := tmp_path / "key.txt").write_text(f"2.\n{spelt(wrong)}\n1.\n{spelt(SIX_ANSWER)}")
    found = check(f"{spelt(SIX)}\n{spelt(EIGHT)}", answers=key)
    assert list(map(codes, found)) == [[], ["wrong-answer"]]


def test_where_logic_stops(check_rows, verdicts):
    known = next(each for each in verdicts if each.get("level") == "search")
    finding = check_rows(known["rows"], rule3=known["rule3"], odd=known["odd"])
    assert finding.grid.agrees_with(finding.stuck) and not finding.stuck.is_full
    assert finding.stuck.agrees_with(finding.solutions[0])


def test_a_verdict_stands_when_the_repairs_run_out_of_time(check_rows):
    found = check_rows(AMBIGUOUS, timeout=1e-9).record()
    assert (found["verdict"], found["add"], found["suspects"]) == ("multiple", None, None)
    assert codes(found) == ["out-of-time"]


def test_an_id_is_kept_only_if_it_gives_the_grid(tmp_path):
    made = puzzle_from_id("6x6-easy-norule3-5")
    records = [made.record(), {"id": made.id, "rows": SIX}, {"id": "6x6-easy-v2-1", "rows": SHY}]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    first, *others = puzzles_from(path)
    assert first == made
    assert [(list(p.rows), p.id) for p in others] == [(SIX, None), (SHY, None)]


def test_a_faulty_puzzle_is_not_printed(tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{spelt(SIX)}\n{spelt(AMBIGUOUS)}")
    with pytest.raises(BitpressError, match=r"a\.txt, line 8.*several solutions.*bitpress check"):
        puzzles_from(path)


def test_printing_warns_of_an_answer_that_is_not_the_solution(tmp_path):
    wrong = changed(EIGHT_ANSWER, 2, 1, "0")
    text = f"{spelt(SIX)}Solution\n{spelt(SIX_ANSWER)}\n{spelt(EIGHT)}Solution\n{spelt(wrong)}"
    (path := tmp_path / "puzzles.txt").write_text(text)
    with pytest.warns(BitpressWarning, match="author's answer is not") as caught:
        puzzles = puzzles_from(path)
    assert len(caught) == 1
    assert [list(puzzle.solution) for puzzle in puzzles] == [list(SIX_ANSWER), list(EIGHT_ANSWER)]


@pytest.mark.parametrize("answers", ["", "above", "under"])
@pytest.mark.parametrize("name", ["Puzzle {} ({})", "Figure {}: {}"])
def test_captions_under_their_grids(check, name, answers):
    puzzles = [puzzle_from_id(f"6x6-{level}-1") for level in ("easy", "medium", "hard")]
    names = [name.format(n, puzzle.level) for n, puzzle in enumerate(puzzles, 1)]
    text = "Here are 3 puzzles\n"
    text += "".join(f"{spelt(p.rows)}{name}\n\n" for p, name in zip(puzzles, names, strict=True))
    for n, puzzle in enumerate(puzzles if answers else [], 1):
        parts = [f"Solution {n}\n", spelt(puzzle.solution)]
        text += "".join(parts if answers == "above" else parts[::-1]) + "\n"
    assert [(found["name"], codes(found)) for found in check(text)] == [(n, []) for n in names]


def test_a_caption_under_one_grid_does_not_displace_its_heading(check):
    (found,) = check(f"Puzzle 1\n{spelt(SIX)}Puzzle 2 follows\n")
    assert found["name"] == "Puzzle 1"


def test_a_chapters_level_holds_up_to_the_next_heading(check):
    headings = ["Easy puzzles\nNo. 1", "No. 2", "No. 3 (medium)", "Fiendish\nNo. 4", "No. 5"]
    grids = (spelt(puzzle_from_id(f"6x6-medium-{n}").rows) for n in range(5))
    found = check("\n".join(f"{h}\n{grid}" for h, grid in zip(headings, grids, strict=True)))
    assert list(map(codes, found)) == [["wrong-level"], ["wrong-level"], [], [], []]


def test_a_full_grid_is_not_printed_as_a_puzzle(check, tmp_path):
    (found,) = check(f"Puzzle 1\n{spelt(SIX_ANSWER)}")
    assert "--answers" in found["note"]
    with pytest.raises(BitpressError, match="Puzzle 1 has no empty square"):
        puzzles_from(tmp_path / "puzzles.txt")


def test_swapped_answers_are_named_and_the_copy_keeps_the_levels(check, bitpress, tmp_path):
    one, two = (puzzle_from_id(f"6x6-easy-{n}") for n in (1, 2))
    found = check(
        f"Puzzle 1 (easy)\n{spelt(one.rows)}Puzzle 2 (hard)\n{spelt(two.rows)}"
        f"Answer 1\n{spelt(two.solution)}Answer 2\n{spelt(one.solution)}"
    )
    assert "It fits Puzzle 2 (hard) at line 9" in found[0]["problems"][0]["text"]
    assert "It fits Puzzle 1 (easy) at line 2" in found[1]["problems"][0]["text"]
    bitpress("check", "puzzles.txt", "--fix", "copy.json")
    copy = json.loads((tmp_path / "copy.json").read_text())
    assert [record["level"] for record in copy] == ["easy", "hard"]


def test_a_lost_row_is_named(check_rows):
    assert "A row is likely missing" in check_rows(EIGHT[:-1]).problem("impossible-shape").text
