import csv
import json
from pathlib import Path

import pytest
from oracle import solutions
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, changed, spelt

import publisher

SUBMISSION = Path(__file__).parents[1] / "data" / "manuscripts" / "submission.txt"
RULES = [[], ["--size", "6x8", "--no-rule3"], ["--size", "7x9", "--odd", "either"]]


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def facts(records):
    return [(r["rows"], r["solution"], r["level"], r["rule3"], r["odd"]) for r in records]


def test_the_highest_status_applies_and_nothing_stops_the_rest(bitpress):
    Path("sound.txt").write_text(f"{spelt(SIX)}\n{spelt(SHY)}")
    Path("open.txt").write_text(spelt(changed(EIGHT, 1, 1, ".")))
    sound = bitpress("check", "sound.txt")
    assert (sound.exit_code, sound.stdout.splitlines()[-1]) == (0, "2 puzzles: 2 sound.")
    assert bitpress("check", ".").exit_code == 1
    result = bitpress(
        "check",
        "missing.txt",
        "-",
        "open.txt",
        "--format",
        "jsonl",
        stdin="01\n0.7\n\n" + spelt(SIX),
    )
    assert result.exit_code == 2 and "missing.txt does not exist" in result.stderr
    assert [record["verdict"] for record in records(result)][-2:] == ["unique", "multiple"]


def test_marks_are_legible_without_colour(bitpress):
    shown = bitpress("check", SUBMISSION).stdout
    assert "1 <1> 0  .  0" in shown and "1  0 {0} 0" in shown and "\x1b" not in shown


def test_details(bitpress):
    result = bitpress(
        "check", "-", "--details", "--format", "jsonl", stdin=spelt(changed(SIX, 1, 1, "0"))
    )
    (record,) = records(result)
    assert [1, 1] in record["spare"] and record["steps"]["pair"] and not record["steps"]["line"]
    assert "spare" not in records(bitpress("check", "-", "--format", "jsonl", stdin=spelt(SIX)))[0]


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "unruly"])
@pytest.mark.parametrize("rules", [*RULES, ["--size", "4,16", "--level", "easy"]])
def test_what_generate_writes_reads_back(bitpress, form, rules):
    request = ["generate", "--seed", 1, "--count", 17, *rules, "--format"]
    written = bitpress(*request, form)
    if written.exit_code:
        assert "Unruly has no" in written.stderr
        return
    result = bitpress("check", "-", "--format", "jsonl", stdin=written.stdout)
    assert result.exit_code == 0
    assert facts(records(result)) == facts(records(bitpress(*request, "jsonl")))


@pytest.mark.parametrize(
    "request_",
    [
        ["book", *RULES[1]],
        ["book", "--size", "8", "--symbols", "xo", "--lang", "de"],
        ["column", *RULES[2]],
        ["column", "--symbols", "circles"],
    ],
)
@pytest.mark.slow
def test_what_is_printed_reads_back(bitpress, request_):
    assert (
        bitpress(*request_, "--level", "easy", "--count", 3, "--seed", 1, "-o", "a.pdf").exit_code
        == 0
    )
    printed = json.loads(Path("a.manifest.json").read_text())["puzzles"]
    for name in ("a.pdf", "a.manifest.json", "."):
        result = bitpress("check", name, "--format", "jsonl")
        assert (result.exit_code, facts(records(result))) == (0, facts(printed))


@pytest.mark.slow
def test_a_folder_of_strips_holds_each_puzzle_once(bitpress):
    bitpress("column", "--strip", "--previous-answer", "--count", 2, "-o", "strips")
    for name, count in (("strips", 2), (sorted(Path("strips").glob("puzzle*.pdf"))[1], 1)):
        result = bitpress("check", name, "--format", "jsonl")
        assert (result.exit_code, len(records(result))) == (0, count)


def test_against_earlier_publications(bitpress):
    Path("old.txt").write_text("Week 7\n" + spelt(SIX[::-1], "XO-"))
    result = bitpress("check", "-", "--against", "old.txt", stdin=spelt(SIX))
    assert result.exit_code == 1 and "Week 7 at old.txt, line 2" in result.stdout


@pytest.mark.parametrize("name", ["mended.txt", "mended.jsonl", "mended.json", "mended.csv"])
def test_fix_mends_what_is_settled_and_no_more(bitpress, name):
    lost = changed(SHY, 2, 1, ".")
    assert len(solutions(lost)) == 2
    original = (
        f"=1+1 (medium)\n{spelt(changed(EIGHT, 2, 8, '1'))}Answer\n{spelt(EIGHT_ANSWER)}\n"
        f"Second\n{spelt(SIX)}Answer\n{spelt(changed(SIX_ANSWER, 1, 1, '1'))}\nThird\n{spelt(lost)}"
    )
    Path("a.txt").write_text(original)
    told = bitpress("check", "a.txt", "--fix", name).stdout
    assert "changed the 1 to a 0 in row 2, column 8" in told and "Left alone a.txt, line 36" in told
    after = records(bitpress("check", name, "--format", "jsonl"))
    assert [(r["rows"], r["problems"]) for r in after] == [(EIGHT, []), (SIX, []), (lost, [])]
    assert Path("a.txt").read_text() == original


def test_a_name_stays_text_in_the_mended_csv(bitpress):
    bitpress("check", "-", "--fix", "a.csv", stdin=json.dumps({"name": "=1+1", "rows": SIX}))
    (row,) = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert row["name"] == "'=1+1"


@pytest.mark.parametrize(
    "options",
    [
        ["--fix", "a.txt"],
        ["--fix", "b.pdf"],
        ["--to-level", "easy"],
        ["--report", "b.doc"],
        ["--levels", "easy=simple"],
        ["--marks", "A"],
        ["--cells", "B2"],
    ],
)
def test_bad_requests_are_refused_before_any_work(bitpress, options):
    Path("a.txt").write_text(spelt(SIX))
    result = bitpress("check", "a.txt", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert [path.read_text() for path in Path().iterdir()] == [spelt(SIX)]


def test_details_name_blemishes_as_advice(bitpress):
    answer = publisher.from_id("8x8-easy-1").answer
    block = [(r, c) for r in range(2, 6) for c in range(3, 7)]
    ones = answer.without((r, c) for r, c, symbol in answer.givens() if symbol == "0")
    bare = next(
        grid
        for puzzle in publisher.generate(8, "easy", 50, seed=1)
        if publisher.solve((grid := puzzle.answer.without(block)).rows).verdict == "unique"
    )
    for grid, advice in (
        (ones, "Advice: 32 of its 32 givens are 1s."),
        (bare, "4 by 4 squares is empty, with its top left corner in row 2, column 3."),
    ):
        result = bitpress("check", "-", "--details", stdin=str(grid))
        assert result.exit_code == 0 and advice in " ".join(result.stdout.split())
        assert "Advice" not in bitpress("check", "-", stdin=str(grid)).stdout
