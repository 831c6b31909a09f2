"""Sample files whose stored cells differ from what their author sees, through the command."""

import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "data" / "as-seen"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(bitpress, name):
    expected = EXPECTED[name]
    told = bitpress("check", SAMPLES / name)
    listed = bitpress("check", SAMPLES / name, "--format", "jsonl")
    records = [json.loads(line) for line in listed.stdout.splitlines()]
    grids = [record["rows"] for record in records if record["rows"]]
    if "refused" in expected or (told.exit_code == 2 and "or_refused" in expected):
        assert told.exit_code == 2 and not grids
        assert expected.get("refused", expected.get("or_refused")) in told.output.lower()
    elif "first" in expected:
        assert grids[0] == expected["first"]
        assert expected["never"] not in {p["code"] for r in records for p in r["problems"]}
    else:
        assert (grids, told.exit_code < 2) == (expected["grids"], True)
        assert expected.get("mentions", "") in told.output.lower()
