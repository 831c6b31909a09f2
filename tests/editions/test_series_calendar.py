"""Holidays, months and specials, and the calendar that the studio shows."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from serial import LEDGER, QUICK, all_differ, days, grids, index, query, recipe, run, tree
from serial import today as today

from publisher.jobs.series.archive import find_puzzle
from publisher.jobs.series.preview import calendar, plan_series
from publisher.jobs.series.write import write_series
from publisher.settings.load import read_settings
from publisher.settings.series import SeriesSettings

WEEKLY = QUICK + "size = 6\n"
DAILY = WEEKLY + 'every = "day"\nanswers = "next-issue"\n'

pytestmark = pytest.mark.usefixtures("bitpress")  # an empty folder


def settings(**options):
    return read_settings(SeriesSettings, Path("s.toml"), options)


@pytest.mark.parametrize(
    "skip",
    [
        "[2027-01-05, 2027-01-06, 2027-01-07]",
        '"2027-01-05 to 2027-01-07"',
        '["2027-01-05..2027-01-06", "2027-01-07"]',
        '["2027-01-05 – 2027-01-07"]',
        "[[2027-01-05, 2027-01-07]]",
        "[{from = 2027-01-05, to = 2027-01-07}]",
    ],
)
def test_skipped_days_take_no_number_and_the_answer_waits(skip):
    recipe(DAILY + f"skip = {skip}")
    run("2027-01-04")
    assert "no issue" in run("2027-01-06").stderr
    assert "Warning" not in run("2027-01-08").stderr
    assert query("SELECT number, first_day FROM issue") == [(1, "2027-01-04"), (2, "2027-01-08")]
    shown = [(row["@puzzle"], row["@answer"]) for row in index("out/2027-01-08")]
    assert shown == [("puzzle-002.svg", ""), ("", "answer-001.svg")]


@pytest.mark.parametrize(
    ("skip", "words"),
    [
        ('["2027-01-07 to 2027-01-05"]', "ends before it begins"),
        ('["2027-01-05 and 2027-01-07"]', "will not do"),
        ('["25/12/2027"]', "will not do"),
        ('["2027-02-30"]', "will not do"),
        ("[[2027-01-05, 2027-01-06, 2027-01-07]]", "will not do"),
    ],
)
def test_a_skip_that_is_unclear_is_refused(skip, words):
    recipe(DAILY + f"skip = {skip}")
    assert words in run("2027-01-04", status=2).stderr
    assert list(tree(".")) == ["s.toml"]


def test_a_week_is_skipped_by_its_first_day():
    recipe(WEEKLY + "skip = [2027-01-11, 2027-01-20]")
    told = run("2027-01-04", "--ahead", 1).stderr
    assert days() == ["2027-01-04", "2027-01-18"]
    assert "skip has 2027-01-20" in told and "has changed" not in told


def test_a_week_of_dailies_loses_only_the_skipped_day():
    recipe(WEEKLY + 'skip = [2027-01-04, 2027-01-06]\n[[section]]\nweekdays = "mon-thu"')
    run("2027-01-04")
    assert query("SELECT number, day FROM puzzle") == [(1, "2027-01-05"), (2, "2027-01-07")]


def test_a_skip_that_comes_too_late_says_how_to_apply_it(bitpress):
    recipe(DAILY)
    run("2027-01-04", "--ahead", 2)
    recipe(DAILY + "skip = [2027-01-05]")
    assert "--withdraw --date 2027-01-05" in run("2027-01-06").stderr
    bitpress("series", "s.toml", "--withdraw", "--date", "2027-01-05")
    assert "Warning" not in run("2027-01-06").stderr
    assert days() == ["2027-01-04", "2027-01-06"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("2027-11-01", ["2027-11-01", "2027-12-01", "2028-01-01", "2028-02-01"]),
        ("2027-12-31", ["2027-12-31", "2028-01-31", "2028-02-29", "2028-03-31"]),
    ],
)
def test_months_follow_each_other_without_a_gap(start, expected):
    recipe(WEEKLY + 'every = "month"', start)
    for day in expected:
        assert "Warning" not in run(date.fromisoformat(day) + timedelta(27)).stderr
    assert days() == expected
    ends = [date.fromisoformat(day) for (day,) in query("SELECT last_day FROM issue")]
    assert [str(end + timedelta(1)) for end in ends[:-1]] == expected[1:]


@pytest.mark.parametrize(("every", "issue"), [("day", 3), ("week", 1), ("month", 1)])
def test_a_section_with_dates_runs_on_those_alone(every, issue):
    special = "[[section]]\n[[section]]\nheading = 'Special'\ndates = [2027-01-06]"
    recipe(WEEKLY + f'every = "{every}"\n{special}')
    run("2027-01-04", "--ahead", 4)
    assert query("SELECT issue FROM puzzle WHERE heading = 'Special'") == [(issue,)]
    assert len(grids()) == 6


def test_a_series_of_specials_ends_with_the_last():
    recipe(DAILY + "[[section]]\ndates = [2027-04-01, 2027-12-25]")
    run("2027-01-04", "--ahead", 5)
    assert days() == ["2027-04-01", "2027-12-25"]
    assert "no issue" in run("2028-01-01").stderr


@pytest.mark.slow
def test_a_mistyped_year_loses_no_submission(bitpress):
    bitpress("generate", "--size", 6, "--count", 60, "--seed", 5, "-o", "readers.jsonl")
    queue = [json.loads(line)["rows"] for line in Path("readers.jsonl").read_text().splitlines()]
    recipe(QUICK + '[[section]]\nfrom = "readers.jsonl"')
    run("2027-01-04")
    assert "--withdraw --date 2027-01-11" in run("2028-01-10").stderr
    run("2027-01-25")  # written after all, so a reader may have seen it
    told = bitpress("series", "s.toml", "--withdraw", "--date", "2027-01-11").stderr
    assert "back in the queue: puzzles 2 to 3, 5 to 53." in told
    assert "never used again: puzzles 4, 54." in told
    run("2027-01-11", "--ahead", 51)
    assert grids() == queue[:3] + queue[4:53] + queue[54:55] and all_differ(grids())


def test_replacing_an_unwritten_issue_loses_no_submission(bitpress):
    bitpress("generate", "--size", 6, "--count", 9, "--seed", 5, "-o", "readers.jsonl")
    recipe(QUICK + '[[section]]\nfrom = "readers.jsonl"')
    run("2027-01-11")
    first = grids()[0]
    assert "back to the queue: number 1" in run("2027-01-04", "--replace").stderr
    run("2027-01-18")
    assert grids()[2] == first and all_differ(grids())


def test_the_calendar_foretells_the_numbers_and_touches_nothing():
    recipe(DAILY + 'skip = [2027-01-07]\n[[section]]\nweekdays = "mon-sat"\ncount = 2')
    week = date(2027, 1, 4), date(2027, 1, 11)
    before = calendar(settings(), *week)
    assert list(tree(".")) == ["s.toml"]
    run("2027-01-05")
    ledger = LEDGER.read_bytes()
    entries = calendar(settings(), *week)
    states = ["fixed", "published", "due", "skipped", "due", "due", "due"]
    assert [entry.state for entry in entries] == states and LEDGER.read_bytes() == ledger
    run("2027-01-11")
    numbered = (
        "SELECT first_day, issue, min(p.number) FROM puzzle p JOIN issue i ON issue = i.number"
    )
    for each in (before, entries):
        foretold = [(str(e.period.first), e.number, e.puzzles[0]) for e in each if e.number]
        assert foretold == query(f"{numbered} GROUP BY issue")
    assert calendar(settings(), *week)[3].state == "skipped"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Also fixed")
@pytest.mark.parametrize("seed", [1, None])
def test_a_preview_has_the_puzzles_of_the_real_run(seed):
    recipe(DAILY + '[[client]]\nname = "A"\n[[client]]\nname = "B"', seed=seed)
    for day in ("2027-01-06", "2027-01-09"):
        before = tree(".")
        plan = plan_series(settings(date=day), ledger_seed=7)
        assert tree(".") == before and not plan.is_fixed
        (made,) = write_series(settings(date=day, force=True), ledger_seed=7)
        assert made.issue == plan.issue and list(made.by_client) == ["A", "B"]
        shown = {each.role: each.puzzle.rows for each in plan.documents["A"][f"{day}.pdf"].expected}
        assert list(shown["puzzle"]) == grids()[-1]
    assert list(shown["answer"]) == grids()[2]
    issue, listing = find_puzzle(settings(), 4)
    assert (str(issue.day_of(listing)), list(listing.puzzle.rows)) == ("2027-01-07", grids()[3])
