"""The sample manuscripts: whole, cut short and damaged."""

import json
import random
from pathlib import Path

import pytest

from publisher.errors import BitpressError
from publisher.reading.files.source import READER_FAILED, read_bytes

SAMPLES = Path(__file__).parents[1] / "data" / "manuscripts"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_grids_problems_and_refusals(bitpress, name):
    listed = bitpress("check", SAMPLES / name, "--format", "jsonl")
    records = [json.loads(line) for line in listed.stdout.splitlines()]
    expected = EXPECTED[name]
    assert [record["rows"] for record in records if record["rows"]] == expected["grids"]
    problems = {str(n): p for n, record in enumerate(records, 1) for p in record["problems"]}
    if "refused" in expected:
        assert expected["refused"] in problems["1"]["text"]
    else:
        assert {n: p["code"] for n, p in problems.items()} == expected.get("problems", {})


@pytest.mark.parametrize("name", ["workbook.xlsx", "no-borders.ods", "tables.docx", "tables.pdf"])
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_file_cut_short_is_refused(entries, name, share):
    data = (SAMPLES / name).read_bytes()
    with pytest.raises(BitpressError, match="cut short"):
        entries(data[: int(share * len(data))], name)


@pytest.mark.filterwarnings("ignore:.*not saved as Unicode")
@pytest.mark.parametrize("name", EXPECTED)
def test_damage_gives_entries_or_one_error(entries, name):
    data, chance = (SAMPLES / name).read_bytes(), random.Random(name)
    for _ in range(40 if len(data) < 2000 else 3):
        damaged = bytearray(data)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(damaged) + 1)
            damaged[at : at + chance.randrange(9)] = chance.choices(b'012.x \n\n\t,|/-"[7', k=2)
        try:
            found = entries(bytes(damaged), name)
            assert all(entry.grid or READER_FAILED not in entry.fault for entry in found)
        except BitpressError as error:
            assert name in str(error) and READER_FAILED not in str(error)


def test_what_is_no_file_or_too_large(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(100_000_001)
    for name, named in (("large", "100 MB"), ("missing", "does not exist"), (".", "folder")):
        with pytest.raises(BitpressError, match=named):
            read_bytes(tmp_path / name)
