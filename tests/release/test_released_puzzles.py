"""The recipes and seeds of both releases give the same puzzles under the same numbers.

The expected files were written by those releases. Never regenerate them.
"""

import json
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
JOBS = {
    "book-sampler": "book --count 2 --seed 4",
    "book-options": "book --size 6,8x6 --level easy,hard --count 3 --seed 5 --min-givens 30",
    "book-recipe": "book book.toml",
    "book-booklet": "book booklet.toml",
    "book-large-print": "book large-print.toml",
    "book-starter": "book starter-book.toml --seed 2",
    "book-children": "book children.toml",
    "book-swapped": "book swapped.toml",
    "book-from": "book --from puzzles.jsonl",
    "column-sheet": "column --size 6,8 --count 3 --seed 6 --first-number 120",
    "column-from": "column --from puzzles.jsonl",
    "series-weekly": "series weekly.toml --date 2027-01-04 --ahead 1",
    "series-daily": "series daily.toml --date 2027-01-08 --ahead 2",
    "series-starter": "series starter-series.toml --seed 2 --date 2030-01-07",
    "worksheet-default": "worksheet --seed 7",
    "worksheet-pupils": "worksheet --pupils 3 --size 6,8 --level medium --seed 8",
    "worksheet-roster": "worksheet --roster class.csv --seed 9",
    "worksheet-course": "worksheet --pupils 2 --weeks 3 --seed 3",
    "worksheet-same": "worksheet --roster class.csv --same --lesson --seed 9",
}
BATCHES = {
    "default": "--seed 1",
    "levels": "--size 6,10 --level easy,medium,hard,expert --count 2 --seed 2",
    "variants": "--size 7,6x9 --level easy,medium --odd either --no-rule3 --seed 3",
    "styles": "--size 8 --level easy --min-givens 45 --symmetry rotate --count 2 --seed 4",
}


def line(puzzle):
    return f"{puzzle['id']} {puzzle['level']} {'/'.join(puzzle['rows'])}"


def assert_as_released(name, lines):
    assert lines
    released = (HERE / "puzzles" / f"{name}.txt").read_text().splitlines()
    if name == "series-daily":  # strips had manifests too, and one answered a puzzle nobody saw
        lines, released = set(lines), set(released) - {released[0]}
    assert lines == released


@pytest.mark.slow
@pytest.mark.parametrize("name", JOBS)
def test_printed_puzzles(bitpress, name):
    shutil.copytree(HERE / "recipes", ".", dirs_exist_ok=True)
    Path("class.csv").write_text("name,level,size\nAda,,\nBram,medium,\nChloe,easy,8\nDev,,\n")
    bitpress(
        "generate", "--size", "8,6", "--level", "hard,easy", "--seed", 3, "-o", "puzzles.jsonl"
    )
    Path("out").mkdir()
    # The changelog's upgrade steps: for a seed as an option, and for a series begun in mid-run.
    steps = ["--pick", "any"] if "--seed" in JOBS[name] and ".toml" not in JOBS[name] else []
    steps += ["--force"] if name in ("series-daily", "series-starter") else []
    result = bitpress(*JOBS[name].split(), *steps, "-o", "out")
    assert result.exit_code == 0, result.stderr
    manifests = sorted(p for p in Path("out").rglob("*.manifest.json") if ".key." not in p.name)
    puzzles = (each for file in manifests for each in json.loads(file.read_text())["puzzles"])
    assert_as_released(name, [f"{each['number']} {line(each)}" for each in puzzles])


@pytest.mark.parametrize("name", BATCHES)
def test_generated_puzzles(bitpress, name):
    result = bitpress("generate", *BATCHES[name].split(), "--format", "jsonl")
    puzzles = map(json.loads, result.stdout.splitlines())
    assert_as_released(f"generate-{name}", list(map(line, puzzles)))
