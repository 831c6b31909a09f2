"""Books, columns and exports from a ledger."""

import csv
from pathlib import Path

import printed
import pytest
from serial import LEDGER, QUICK, grids, recipe, run
from serial import today as today

DAILY = QUICK + 'every = "day"\nsize = 6\nfirst_number = 101\n'
MARCH = "--since", "2020-03-02", "--until", "2020-03-04"


@pytest.fixture
def published(bitpress):
    recipe(DAILY, start="2020-02-28")
    run("2020-02-28", "--ahead", 7)
    return dict(enumerate(grids(), 101))


@pytest.mark.slow
@pytest.mark.parametrize("job", ["book", "column"])
def test_dates_choose_and_numbers_stay(bitpress, published, job):
    result = bitpress(job, "--from", LEDGER, *MARCH, "--keep-numbers", "-o", "a.pdf")
    assert result.exit_code == 0 and "appeared" not in result.stderr
    listed = printed.assert_sound("a.pdf")
    assert {e["number"]: e["rows"] for e in listed} == {n: published[n] for n in (104, 105, 106)}
    assert "3 March 2020" in printed.texts("a.pdf")[listed[1]["puzzle"]["page"] - 1]


@pytest.mark.parametrize(("more", "first"), [([], 1), (["--keep-numbers"], 104)])
@pytest.mark.usefixtures("published")
def test_an_export_by_date(bitpress, more, first):
    assert bitpress("export", LEDGER, *MARCH, *more, "-o", "p").exit_code == 0
    rows = list(csv.DictReader(Path("p/index.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["Puzzle 104", "Puzzle 105", "Puzzle 106"]
    assert rows[0]["@puzzle"] == f"puzzle-{first:03}.svg"
    assert rows[0].get("date") == ("2020-03-02" if more else None)


def test_only_what_has_appeared_is_taken_unless_until_asks(bitpress, today):
    def exported(*more):
        assert bitpress("export", LEDGER, "--keep-numbers", *more, "-o", "p").exit_code == 0
        return sorted(int(path.stem[-3:]) for path in Path("p").glob("puzzle-*"))

    recipe(DAILY)
    run("2027-01-04")
    assert "--until 2027-01-04" in bitpress("export", LEDGER).stderr
    today("2027-01-06")
    run("2027-01-06", "--ahead", 2)
    assert exported() == [101, 103]
    assert exported("--until", "2027-01-07") == [101, 103, 104]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (f"column --from {LEDGER} --since 2021-01-01", "from 2020-02-28 to 2020-03-06"),
        (f"export {LEDGER} --since 2020-03-04 --until 2020-03-02", "Swap them"),
        (f"export {LEDGER} --keep-numbers --first-number 3", "leave out --first-number"),
        ("column --since 2020-03-04", "series' ledger"),
    ],
)
@pytest.mark.usefixtures("published")
def test_a_choice_that_cannot_be_made_is_refused(bitpress, arguments, words):
    result = bitpress(*arguments.split())
    assert result.exit_code == 2 and words in result.stderr
