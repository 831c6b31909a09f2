"""Books, columns and exports from a ledger."""

import csv
from datetime import date, timedelta
from pathlib import Path

import printed
import pytest
from serial import LEDGER, QUICK, grids, recipe, run

DAILY = QUICK + 'every = "day"\nsize = 6\nfirst_number = 101\n'
MARCH = "--since", "2020-03-02", "--until", "2020-03-04"


@pytest.fixture
def published(bitpress):
    recipe(DAILY, start="2020-02-28")
    run("2020-03-06")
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


def test_puzzles_that_have_not_appeared_draw_a_warning(bitpress):
    recipe(DAILY, start=(today := date.today()) - timedelta(1))
    run(today + timedelta(5))
    assert "not appeared yet" in bitpress("export", LEDGER, "-o", "a").stderr
    assert "Warning" not in bitpress("export", LEDGER, "--until", today, "-o", "b").stderr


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
