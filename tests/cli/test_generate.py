import csv
import json
from pathlib import Path

import oracle
import pytest


def test_each_size_and_level(bitpress):
    options = ("--size", "6,7x8", "--level", "easy,expert", "--odd", "either", "--no-rule3")
    result = bitpress("generate", *options, "--count", 2, "--seed", 1, "--format", "jsonl")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, result.stderr) == (0, "")
    kinds = [(6, 6, "easy"), (6, 6, "expert"), (7, 8, "easy"), (7, 8, "expert")]
    assert [(r["width"], r["height"], r["level"]) for r in records[::2]] == kinds
    for record in records:
        assert record["rule3"] is False
        assert oracle.solutions(record["rows"], False, record["odd"]) == [record["solution"]]
        assert bitpress("solve", record["id"]).stdout.split() == record["solution"]


def test_a_fresh_seed_is_shown(bitpress):
    first = bitpress("generate", "--size", 6)
    seed = first.stderr.split("--seed ")[1].split()[0]
    assert bitpress("generate", "--size", 6, "--seed", seed).stdout == first.stdout


def test_the_format_follows_the_name(bitpress):
    bitpress("generate", "--size", 6, "--count", 3, "-o", "new/p.csv")
    rows = list(csv.DictReader(Path("new/p.csv").read_text().splitlines()))
    assert [len(row["rows"].split("/")) for row in rows] == [6, 6, 6]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--size 6x16", "only 14 exist"),
        ("--size 7x9", "--odd either"),
        ("--size 33", "from 4 to 32"),
        ("--size ten", "not a size"),
        ("--size 4 --level medium", "no medium 4x4"),
        ("--size 4 --level hard --count 900", "have run out"),
        ("--level hard --no-rule3", "no hard level"),
        ("--min-givens 101", "0 to 90"),
        ("--count 10000001", "10,000,000"),
        ("--size 7 --format unruly", "Unruly has no 7x7"),
    ],
)
@pytest.mark.parametrize("to", ["", "-o p.txt"])
def test_a_request_that_cannot_be_met(bitpress, options, message, to):
    result = bitpress("generate", *options.split(), *to.split(), "--seed", 1)
    assert (result.exit_code, result.stdout, list(Path().iterdir())) == (2, "", [])
    assert message in result.stderr


def test_an_error_names_its_option_once(bitpress):
    result = bitpress("generate", "--signs", "--min-givens", 80)
    assert result.stderr == "Error: --min-givens is 80; use a percentage from 0 to 70.\n"
