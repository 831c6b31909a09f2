"""Calls written for release 1.0.0 still bind, and its records keep their fields."""

import dataclasses
import inspect

import pytest

import publisher

# For each function: the arguments that may be given by position, then those given by name only.
SIGNATURES = {
    "generate": ("size level count", "seed rule3 odd min_givens symmetry jobs"),
    "from_id": ("id", ""),
    "solve": ("rows", "rule3 odd timeout"),
    "steps": ("rows", "rule3 odd lang"),
    "book": ("recipe", "output title size level count seed source printer trim cover layout"),
    "column": ("", "output width strip previous_answer first_number size level count source"),
    "worksheet": ("", "output pupils roster same per_page lesson practise size level source"),
    "series": ("recipe", "date ahead replace output title paper seed layout"),
    "export": ("file", "output format dpi width tint first_number symbols"),
    "site": ("", "output title lang seed start symbols layout"),
    "preflight": ("file printer", "trim stock"),
}
REQUIRED = {"from_id": 1, "solve": 1, "steps": 1, "series": 1, "export": 1, "preflight": 2}
FIELDS = {
    "Puzzle": "rows solution level score rule3 odd id",
    "Solved": "verdict solutions level score",
    "Step": "kind line index because fills text",
    "Finding": "file place name rows verdict level score solution solutions add conflict suspects"
    " spare problems",
    "Fault": "rule pages text",
    "Publication": "files pages puzzles seed",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_calls_bind(name):
    signature = inspect.signature(getattr(publisher, name))
    positional, named = (names.split() for names in SIGNATURES[name])
    bound = signature.bind(*positional, **dict.fromkeys(named))
    assert [bound.arguments[each] for each in positional] == positional
    signature.bind(**dict.fromkeys(positional + named))
    signature.bind(*positional[: REQUIRED.get(name, 0)])


def test_check_binds():
    named = ["rule3", "odd", "answers", "against", "levels", "details", "timeout", "jobs"]
    inspect.signature(publisher.check).bind("a.txt", "b.txt", **dict.fromkeys(named))


@pytest.mark.parametrize("name", FIELDS)
def test_records_keep_their_fields(name):
    record, released = getattr(publisher, name), FIELDS[name].split()
    assert [field.name for field in dataclasses.fields(record)][: len(released)] == released
    inspect.signature(record).bind(*released)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(object.__new__(record), released[0], None)


def test_names_remain():
    released = {*SIGNATURES, *FIELDS, "check", "BitpressError", "BitpressWarning"}
    assert released <= set(publisher.__all__)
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
