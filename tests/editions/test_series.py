"""Which puzzles an issue gets, on which days, and that they stay."""

import csv
import io
import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import oracle
import pytest
from serial import LEDGER, QUICK, all_differ, days, grids, images, query, recipe, run, tree
from serial import today as today

SMALL = QUICK + "size = 6\ncount = 2\n"
DAILY = QUICK + 'every = "day"\nsize = 6\n'

pytestmark = pytest.mark.usefixtures("bitpress")  # an empty folder


def submissions(bitpress, count, seed=5):
    made = bitpress("generate", "--size", 8, "--count", count, "--seed", seed, "--format", "jsonl")
    return [json.loads(line) for line in made.stdout.splitlines()]


def submit(puzzles):
    Path("readers.txt").write_text("\n\n".join("\n".join(rows) for rows in puzzles))


@pytest.mark.slow
def test_a_year_of_weekly_issues_has_no_repeat():
    recipe(QUICK + '[[section]]\nsize = 4\nlevel = "easy"\ncount = 4\n[[section]]\nsize = 6')
    run("2027-01-04", "--ahead", 51)
    assert days() == [str(date(2027, 1, 4) + timedelta(weeks=n)) for n in range(52)]
    assert sorted(path.name for path in Path("out").iterdir()) == days()
    rows = query("SELECT number, rows, solution FROM puzzle")
    assert [number for number, _, _ in rows] == list(range(1, 261))
    assert all_differ(grids())
    assert all(oracle.solutions(given.split("/")) == [full.split("/")] for _, given, full in rows)
    assert not query("SELECT 1 FROM puzzle GROUP BY issue, solution HAVING count(*) > 1")


@pytest.mark.slow
def test_a_small_size_gives_all_that_it_has_and_then_says_so():
    recipe(QUICK + 'size = 4\nlevel = "easy"\ncount = 7')
    run("2028-01-10")
    assert len(grids()) == 378 and all_differ(grids())
    assert "easy 4x4 puzzles have run out" in run("2028-01-17", status=2).stderr
    assert len(days()) == 54


def test_the_order_of_asking_does_not_matter():
    recipe(SMALL)
    for day in ("2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25"):
        run(day, "--jobs", 1)
    in_order, files = grids(), tree("out")
    LEDGER.unlink()
    for day in ("2027-01-31", "2027-01-05", "2027-01-20", "2027-01-11"):
        run(day, "--jobs", 3)
    assert (grids(), tree("out")) == (in_order, files)


def test_without_a_seed_a_series_is_stable_and_its_own():
    recipe(SMALL, seed=None)
    run("2027-01-04")
    begun = LEDGER.read_bytes()
    run("2027-02-01")
    first = grids()
    LEDGER.write_bytes(begun)
    run("2027-02-01")
    assert grids() == first and all_differ(first)
    LEDGER.unlink()
    shutil.rmtree("out")
    run("2027-02-01")
    assert all_differ(first + grids())


def test_the_default_is_today(bitpress, today):
    recipe(DAILY)
    for day in ("2027-01-04", "2027-01-06"):
        today(day)
        assert bitpress("series", "s.toml").exit_code == 0
    assert sorted(path.name for path in Path("output/s").iterdir()) == ["2027-01-04", "2027-01-06"]


@pytest.mark.parametrize(
    ("start", "every", "day", "expected"),
    [
        ("2026-12-21", "week", "2027-01-03", ["2026-12-21", "2026-12-28"]),
        ("2026-12-28", "week", "2027-01-04", ["2026-12-28", "2027-01-04"]),
        ("2028-02-22", "week", "2028-03-06", ["2028-02-22", "2028-02-29"]),
        ("2027-12-31", "day", "2028-01-01", ["2027-12-31", "2028-01-01"]),
        ("2028-02-28", "day", "2028-03-01", ["2028-02-28", "2028-02-29", "2028-03-01"]),
        ("2100-02-28", "day", "2100-03-01", ["2100-02-28", "2100-03-01"]),
    ],
)
def test_year_ends_and_leap_days(start, every, day, expected):
    recipe(SMALL + f'every = "{every}"', start)
    run(day)
    assert days() == expected
    assert [path.name for path in Path("out").iterdir()] == expected[-1:]


@pytest.mark.parametrize(
    ("start", "day", "words"),
    [
        ("2027-01-04", "2027-01-03", "starts on 2027-01-04"),
        ("2027-01-04", "2207-01-04", "Check the years"),
        ("9999-12-27", "9999-12-31", "calendar ends"),
    ],
)
def test_a_date_outside_the_series_leaves_nothing(start, day, words):
    recipe(SMALL, start)
    assert words in run(day, status=2).stderr
    assert list(tree(".")) == ["s.toml"]


def test_weekdays_choose_sections_and_a_day_without_one_has_no_issue():
    recipe(
        DAILY + '[[section]]\nweekdays = "Fri-Sat"\nlevel = "hard"\n'
        '[[section]]\nweekdays = ["monday", "sat"]\nlevel = "easy"'
    )
    sunday = run("2027-01-10")
    assert (sunday.stdout, "no issue for Sunday" in sunday.stderr) == ("", True)
    run("2027-01-10", "--ahead", 1)
    assert days() == ["2027-01-04", "2027-01-08", "2027-01-09", "2027-01-11"]
    levels = [(1, "easy"), (2, "hard"), (3, "hard"), (3, "easy"), (4, "easy")]
    assert query("SELECT issue, level FROM puzzle") == levels


def test_a_changed_calendar_applies_after_the_published_issues():
    recipe(SMALL)
    run("2027-01-11")
    recipe(SMALL, "2026-12-31")
    assert "2027-01-11" in run("2027-01-14").stdout
    assert "start or every has changed" in run("2027-01-21").stderr
    assert run("2027-01-19").stdout == ""
    run("2027-01-01", status=2)
    recipe(DAILY)
    run("2027-01-29")
    assert days() == ["2027-01-04", "2027-01-11", "2027-01-21", "2027-01-28", "2027-01-29"]
    assert [number for (number,) in query("SELECT number FROM puzzle")] == list(range(1, 9))


def test_numbers_carry_on_from_an_older_series():
    recipe(SMALL + "first_issue = 40\nfirst_number = 1200")
    run("2027-01-04")
    recipe(SMALL)
    run("2027-01-04", "--replace", "--ahead", 1)
    numbers = [(40, 1200), (40, 1201), (41, 1202), (41, 1203)]
    assert query("SELECT issue, number FROM puzzle") == numbers


def test_imported_puzzles_are_avoided_however_they_are_turned(bitpress):
    recipe(SMALL)
    run("2027-01-11")
    earlier = grids()
    LEDGER.unlink()
    shutil.rmtree("out")
    submit(list(images(rows))[3 + n] for n, rows in enumerate(earlier))
    for count in (4, 0):
        assert f"avoids: {count}." in bitpress("series", "s.toml", "--import", "readers.txt").stderr
    run("2027-01-11", "--force")
    assert len(grids()) == 4 and all_differ(earlier + grids())


def test_submissions_come_in_order_however_the_file_is_edited(bitpress):
    made = submissions(bitpress, 8)
    puzzles = [record["rows"] for record in made]
    submit(puzzles)
    recipe(QUICK + '[[section]]\nfrom = "readers.txt"')
    assert "running out" not in run("2027-01-11").stderr
    assert grids() == puzzles[:2]

    cells = "/".join(puzzles[1])
    at = cells.index(".")
    mended = (cells[:at] + "/".join(made[1]["solution"])[at] + cells[at + 1 :]).split("/")
    submit([puzzles[0][::-1], mended, puzzles[5], puzzles[5][::-1], puzzles[2], puzzles[3]])
    told = run("2027-01-18").stderr
    assert "puzzle 2 of the series with a given added" in told
    assert "2 unpublished left, too few for the issue of 2027-02-08" in told

    ended = run("2027-01-25", "--ahead", 3, status=2)
    assert "readers.txt has run out" in ended.stderr and "2027-02-01" in ended.stdout
    assert grids() == [puzzles[n] for n in (0, 1, 5, 2, 3)]


def test_replacing_keeps_the_numbers_and_never_reuses_a_puzzle():
    recipe(SMALL)
    run("2027-01-18")
    old = grids()
    run("2027-01-11", "--replace")
    second = grids()
    assert (second[:2], second[4:]) == (old[:2], old[4:])
    run("2027-01-11", "--replace")
    assert all_differ(old + second[2:4] + grids()[2:4])

    recipe(QUICK + "size = 6\ncount = 3")
    before = LEDGER.read_bytes()
    assert "--ahead 1" in run("2027-01-11", "--replace", status=2).stderr
    assert LEDGER.read_bytes() == before
    run("2027-01-11", "--replace", "--ahead", 1)
    assert query("SELECT min(number) FROM puzzle GROUP BY issue") == [(1,), (3,), (6,)]


def test_withdrawing_undoes_a_slip_in_the_date(bitpress):
    recipe(SMALL)
    run("2027-02-01")
    old = grids()
    assert bitpress("series", "s.toml", "--withdraw", "--date", "2027-01-12").exit_code == 0
    assert days() == ["2027-01-04"]
    run("2027-02-01")
    assert grids()[:8] == old[:8] and all_differ(old + grids()[8:])


def test_listing_and_looking_up(bitpress):
    recipe(SMALL + "[[section]]\nheading = '=SUM(A1)'")
    assert "no ledger yet" in bitpress("series", "s.toml", "--list").stderr
    run("2027-01-11")

    def told(*arguments):
        return bitpress("series", "s.toml", *arguments).stdout

    second = "2027-01-11 issue 2 puzzles 3-4 6x6 medium"
    assert " ".join(told("--list").splitlines()[1].split()) == second
    table = list(csv.DictReader(io.StringIO(told("--list", "--format", "csv"))))
    assert [row["rows"].split("/") for row in table] == grids()
    assert {row["heading"] for row in table} == {"'=SUM(A1)"}
    assert ",'=SUM(A1)," in Path("out/2027-01-11/pictures/index.csv").read_text()

    record = json.loads(told("--lookup", 3, "--format", "jsonl"))
    assert (record["issue"], record["date"], record["rows"]) == (2, "2027-01-11", grids()[2])
    solved = bitpress("solve", stdin=told("--lookup", 3)).stdout.split()
    assert [solved] == oracle.solutions(grids()[2])
    assert "it holds 1 to 4" in bitpress("series", "s.toml", "--lookup", 9).stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('title = "No start"', "start: This key is needed"),
        ("start = 20270104", "line 1: start: 20270104 will not do"),
        ('start = "4/1/2027"', "Give a date"),
        ('start = 2027-01-04\nevery = "year"', "'day' or 'month'"),
        ('start = 2027-01-04\n[[section]]\nweekdays = ["t"]', "line 3: weekdays: 't' is not a"),
        ('start = 2027-01-04\n[[section]]\nweekday = "mon"', "nearest is weekdays"),
        ('start = 2027-01-04\neditions = ["poster"]', "line 2: editions"),
        ('start = 2027-01-04\nlang = "xx"', "no language"),
        ('start = 2027-01-04\nledger = "nowhere/s.sqlite"', "ledger cannot be used"),
    ],
)
def test_a_bad_recipe_is_refused(text, words):
    Path("s.toml").write_text(text)
    assert words in run("2027-01-04", status=2).stderr
    assert list(tree(".")) == ["s.toml"]


@pytest.mark.parametrize(
    "arguments", ["--list --replace", "--withdraw", "--format csv", "--lookup 1 --ahead 2"]
)
def test_options_that_do_not_go_together_are_refused(bitpress, arguments):
    assert bitpress("series", recipe(SMALL), *arguments.split()).exit_code == 2
    assert list(tree(".")) == ["s.toml"]


def test_next_weeks_issue_before_the_series_starts():
    recipe(SMALL)
    run("2026-12-30", "--ahead", 1)
    assert days() == ["2027-01-04"]


def test_issues_that_are_fixed_and_not_written_are_named():
    recipe(SMALL)
    told = run("2027-01-25").stderr
    assert "issue 1 (2027-01-04) to issue 3 (2027-01-18)" in told
    told = run("2027-02-08").stderr
    assert "--withdraw --date 2027-02-01" in told


@pytest.mark.slow
def test_another_series_issue_is_not_overwritten():
    recipe("size = 6")
    run("2027-01-04")
    before = Path("out/2027-01-04.pdf").read_bytes()
    LEDGER.unlink()
    recipe("size = 6", seed=2)
    assert "another series" in run("2027-01-04", status=2).stderr
    assert (Path("out/2027-01-04.pdf").read_bytes(), days()) == (before, [])


def test_a_date_in_another_order_names_the_right_one():
    recipe(start="04-01-2027")
    assert "year, month and day" in run("2027-01-04", status=2).stderr
