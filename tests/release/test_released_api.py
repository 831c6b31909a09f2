"""Calls written for the release (commit 0ae7ac9) still work, and its records keep their fields.

`api.json` was written from that release's signatures. Never regenerate it.
"""

import dataclasses
import inspect
import json
import re
from pathlib import Path

import pytest

import publisher

RELEASED = json.loads((Path(__file__).parent / "api.json").read_text())
FUNCTIONS = [name for name, held in RELEASED.items() if "named" in held]
RECORDS = [name for name, held in RELEASED.items() if "fields" in held]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_arguments_keep_their_places_and_defaults(name):
    parameters = inspect.signature(getattr(publisher, name)).parameters.values()
    positional = [p.name for p in parameters if p.kind < p.KEYWORD_ONLY]
    variable = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    required = [p.name for p in parameters if p.default is p.empty and p.kind not in variable]
    assert positional[: len(RELEASED[name]["positional"])] == RELEASED[name]["positional"]
    assert set(required) <= set(RELEASED[name]["required"])


@pytest.mark.filterwarnings("ignore:.*has no effect")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_keywords_are_still_taken(name, tmp_path):
    """Every value is unusable, so the job stops, and must call only the last name unknown."""
    function, named = getattr(publisher, name), RELEASED[name]["named"]
    parameters = inspect.signature(function).parameters
    if "options" not in parameters:
        assert set(named) <= set(parameters)
        return
    (tmp_path / "recipe.toml").write_text('title = "A"')
    required = [tmp_path / "recipe.toml"] * len(RELEASED[name]["required"])
    encoding = {"encoding": "utf-8"} if "encoding" in named else {}  # the recipe must be read
    with pytest.raises(publisher.BitpressError) as refusal:
        function(*required, **dict.fromkeys([*named, "nonsense"], b"?") | encoding)
    assert re.findall(r"(\w+): There is no such argument", str(refusal.value)) == ["nonsense"]


@pytest.mark.parametrize("name", RECORDS)
def test_records_keep_their_fields(name):
    record, released = getattr(publisher, name), RELEASED[name]["fields"]
    assert [field.name for field in dataclasses.fields(record)][: len(released)] == released
    inspect.signature(record).bind(*released)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(object.__new__(record), released[0], None)


def test_names_remain():
    assert {*RELEASED, "BitpressError", "BitpressWarning"} <= set(publisher.__all__)
    assert issubclass(publisher.BitpressError, Exception)
    assert issubclass(publisher.BitpressWarning, Warning)


def test_a_puzzle_keeps_its_properties_and_defaults():
    (puzzle,) = publisher.generate(seed=1)
    assert (puzzle.width, puzzle.height, puzzle.level) == (10, 10, "medium")
    assert (puzzle.rule3, puzzle.odd) == (True, "extra-one")
    keys = {"id", "width", "height", "rule3", "odd", "level", "score", "rows", "solution"}
    assert keys <= set(puzzle.record())
    assert publisher.from_id(puzzle.id) == puzzle
    assert publisher.solve(puzzle.rows).solutions == (puzzle.solution,)
    assert publisher.solve("\n".join(puzzle.rows)).verdict == "unique"
    assert sum(len(step.fills) for step in publisher.steps(puzzle.rows)) == "".join(
        puzzle.rows
    ).count(".")
