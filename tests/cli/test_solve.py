import json
import subprocess
import sys
from pathlib import Path

import pytest
from oracle import solutions
from samples import EIGHT, EIGHT_ANSWER, FOUR, FOUR_ANSWER, SIX, SIX_ANSWER, changed, spelt

EXAMPLE = ["....0.", "00....", ".0.0..", "...0.0", "......", "0....0"]


@pytest.mark.parametrize("text", [spelt(FOUR), "4\n" + spelt(FOUR), spelt(FOUR, "OX_", " ")])
def test_only_the_solved_rows(bitpress, text):
    result = bitpress("solve", stdin=text)
    assert (result.exit_code, result.stdout, result.stderr) == (0, spelt(FOUR_ANSWER), "")


def test_an_id(bitpress):
    made = json.loads(bitpress("generate", "--no-rule3", "--seed", 1, "--format", "jsonl").stdout)
    assert bitpress("solve", made["id"]).stdout.split() == made["solution"]
    assert bitpress("solve", "6x6u:BgbHAcECdb").stdout.split() == SIX_ANSWER


def test_a_file_of_several(bitpress):
    Path("a.txt").write_text(f"{spelt(SIX)}\n{spelt(EIGHT)}")
    refused = bitpress("solve", "a.txt")
    assert refused.exit_code == 2 and "--number" in refused.stderr
    assert bitpress("solve", "a.txt", "--number", 2).stdout.split() == EIGHT_ANSWER


def test_several_solutions_and_none(bitpress):
    rows = changed(EIGHT, 1, 1, ".")
    several = bitpress("solve", stdin=spelt(rows))
    assert several.exit_code == 1 and "several solutions" in several.stderr
    assert several.stdout.split() in solutions(rows, limit=9)
    none = bitpress("solve", "--steps", stdin=spelt(changed(SIX, 4, 3, "1")))
    assert (none.exit_code, none.stdout) == (1, "") and "Row 4 has three 1s" in none.stderr


def test_steps_and_hint(bitpress):
    lines = bitpress("solve", "--steps", "--format", "jsonl", stdin=spelt(EXAMPLE)).stdout
    steps = [json.loads(line) for line in lines.splitlines()]
    assert len(steps) == 23
    assert [(step["kind"], step["line"], step["index"]) for step in steps[:3]] == [
        ("pair", "row", 2),
        ("pair", "column", 2),
        ("pair", "column", 4),
    ]
    rows = EXAMPLE
    for fill in (fill for step in steps for fill in step["fills"]):
        rows = changed(rows, *fill)
    assert [rows] == solutions(EXAMPLE)
    assert bitpress("solve", "--hint", stdin=spelt(EXAMPLE)).stdout == steps[0]["text"] + "\n"
    assert "rij 2" in bitpress("solve", "--hint", "--lang", "nl", stdin=spelt(EXAMPLE)).stdout


@pytest.mark.slow
def test_the_steps_as_a_pdf(bitpress):
    assert bitpress("solve", "--steps", "-o", "steps.pdf", stdin=spelt(FOUR)).exit_code == 0
    assert Path("steps.pdf").read_bytes().startswith(b"%PDF")
    assert bitpress("solve", "-o", "steps.txt", stdin=spelt(FOUR)).exit_code == 2


def test_a_plain_grid_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "publisher", "solve"]
    result = subprocess.run(command, input=spelt(SIX), capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"pycryptosat", "rich", "jinja2", "openpyxl", "pydantic"}
