"""The ledger under damage, rivalry, kills and a full disk."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import oracle
import printed
import pytest
from serial import (
    LEDGER,
    QUICK,
    all_differ,
    days,
    finish,
    grids,
    index,
    query,
    recipe,
    run,
    start,
    tree,
)
from serial import today as today

from publisher.batch import ledger
from publisher.errors import BitpressError
from publisher.reading.manuscript import read_manuscript

STORED = Path(__file__).parents[1] / "data" / "formats"
SMALL = QUICK + "size = 6\ncount = 2"
THIRD = ("--date", "2027-01-18", "-o", "out", "--force")


@pytest.fixture
def published(bitpress):
    assert bitpress("series", recipe(SMALL), *THIRD).exit_code == 0


def refused_untouched(bitpress, *words):
    before = tree(".")
    for arguments in (("series", "s.toml", "--date", "2027-02-01"), ("series", "s.toml", "--list")):
        result = bitpress(*arguments)
        assert result.exit_code == 2
        assert all(word in result.stderr for word in (LEDGER.name, *words))
    assert bitpress("book", "--from", LEDGER).exit_code == 2
    assert tree(".") == before


@pytest.mark.usefixtures("published")
@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("PRAGMA user_version = 4", "later Bitpress"),
        ("PRAGMA application_id = 7", "not the ledger"),
        ("UPDATE puzzle SET rows = replace(rows, '0', '1') WHERE number = 3", "issue 2 has been"),
        ("UPDATE issue SET first_day = 'soon' WHERE number = 1", "issue 1 has been altered"),
        ("DELETE FROM puzzle WHERE number = 6", "issue 3 has been altered"),
        ("DELETE FROM issue WHERE number = 2", "issue 2 is missing"),
        ("DELETE FROM issue WHERE number = 3", "issue 3 is missing"),
        ("DELETE FROM series", "damaged"),
        ("INSERT INTO avoided VALUES ('what', 'x')", "damaged"),
        ("INSERT INTO detail VALUES (3, NULL, 'Me', NULL, 0)", "issue 2 has been altered"),
        ("UPDATE written SET answers = '[1]'", "issue 3 has been altered"),
        ("DROP TABLE avoided", "damaged"),
        ("INSERT INTO client VALUES (2, 'A', 'T', '', 'en', 'a4', NULL)", "issue 2 has been"),
    ],
)
def test_an_altered_or_newer_ledger_is_refused(bitpress, sql, words):
    query(sql)
    refused_untouched(bitpress, words)


@pytest.mark.usefixtures("published")
@pytest.mark.parametrize("keep", [0, 50, 4096, 9000, -100])
def test_a_ledger_cut_short_is_refused(bitpress, keep):
    LEDGER.write_bytes(LEDGER.read_bytes()[:keep])
    refused_untouched(bitpress, "damaged")


@pytest.mark.usefixtures("published")
@pytest.mark.slow
def test_a_changed_byte_is_noticed_or_harmless():
    data, chance = LEDGER.read_bytes(), random.Random(1)
    sound, noticed = ledger.issues_in(data), 0
    for place in chance.sample([n for n, byte in enumerate(data) if byte], 1000):
        changed = data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]
        try:
            assert ledger.issues_in(changed) == sound
        except BitpressError:
            noticed += 1
    assert noticed > 500


@pytest.mark.slow
def test_a_stored_version_1_ledger_reprints_and_carries_on(bitpress):
    for name in ("series-1.toml", "series-1.ledger.sqlite"):
        shutil.copy(STORED / name, name)
    stored = Path("series-1.ledger.sqlite")
    before = grids(stored)
    assert query("PRAGMA user_version", stored) == [(1,)]

    result = bitpress("series", "series-1.toml", "--date", "2027-01-11", "--ahead", 1, "-o", ".")
    assert result.exit_code == 0
    assert [entry["rows"] for entry in printed.assert_sound("2027-01-11.pdf")] == before[3:]
    assert "Issue 2 Week of 11 January 2027" in printed.texts("2027-01-11.pdf")[0]
    assert [entry["number"] for entry in printed.entries("2027-01-18.pdf")] == [7, 8, 9]
    assert grids(stored)[:6] == before and all_differ(grids(stored))


@pytest.mark.slow
def test_check_and_book_read_a_ledger_with_its_rules(bitpress):
    recipe(
        QUICK + '[[section]]\nsize = "6x8"\nrule3 = false\n[[section]]\nsize = 7\nodd = "either"'
    )
    bitpress("series", "s.toml", *THIRD)
    checked = bitpress("check", LEDGER, "--format", "jsonl")
    records = list(map(json.loads, checked.stdout.splitlines()))
    assert checked.exit_code == 0
    assert [record["rows"] for record in records] == grids()
    assert records[2]["place"] == "issue 2 (2027-01-11), puzzle 3"

    assert (
        bitpress("book", "--from", LEDGER, "--until", "2027-01-18", "-o", "all.pdf").exit_code == 0
    )
    assert sorted(entry["rows"] for entry in printed.assert_sound("all.pdf")) == sorted(grids())

    Path("new.txt").write_text("\n".join(reversed(grids()[1])))
    against = bitpress("check", "new.txt", "--odd", "either", "--against", LEDGER, "--format=jsonl")
    assert [problem["code"] for problem in json.loads(against.stdout)["problems"]] == ["duplicate"]


@pytest.mark.slow
def test_runs_at_once_all_succeed_and_agree(tmp_path):
    recipe(SMALL, seed=None, folder=tmp_path)
    weeks = ["2027-03-01", "2027-01-04", "2027-03-01", "2027-02-01"]
    runs = [
        start(tmp_path, "--date", day, "--ahead", "8", "-o", f"out{n % 3}", "--force")
        for n, day in enumerate(weeks)
    ]
    assert [finish(run) for run in runs] == [0] * 4
    assert len(days(tmp_path / LEDGER)) == 17 and all_differ(grids(tmp_path / LEDGER))
    first, *others = (tree(tmp_path / f"out{n}" / "2027-03-01") for n in range(3))
    assert len(first) == 6 and others == [first, first]
    assert [path.name for path in tmp_path.glob("*ledger*")] == [LEDGER.name]


@pytest.mark.usefixtures("published")
def test_a_run_does_not_wait_for_ever(bitpress, monkeypatch):
    monkeypatch.setattr(ledger, "PATIENCE", 0.1)
    with closing(sqlite3.connect(LEDGER, isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        result = bitpress("series", "s.toml", *THIRD)
    assert result.exit_code == 2 and "Another run" in result.stderr


@pytest.mark.usefixtures("published")
def test_reading_the_file_in_the_same_process_does_not_cancel_the_lock():
    rival = (
        "import sqlite3; sqlite3.connect('s.ledger.sqlite', timeout=0).execute('BEGIN EXCLUSIVE')"
    )
    with ledger.open_ledger(LEDGER, to_write=True):
        assert ledger.is_ledger(LEDGER) and len(read_manuscript(LEDGER).entries) == 6
        told = subprocess.run([sys.executable, "-c", rival], capture_output=True, text=True).stderr
    assert "database is locked" in told


def test_a_ledger_is_begun_where_there_are_no_links(bitpress, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("os.link", refuse)
    assert bitpress("series", recipe(SMALL), *THIRD).exit_code == 0
    assert len(grids()) == 6


def assert_next_run_finishes(bitpress, monkeypatch, folder, whole):
    monkeypatch.chdir(folder)
    for name, content in tree(folder).items():
        if name.startswith("out/") and not name.endswith(".part"):
            assert content == whole[name]
    if LEDGER.exists():
        assert bitpress("series", "s.toml", "--list").exit_code == 0
    assert bitpress("series", "s.toml", *THIRD).exit_code == 0
    after = tree(folder)
    assert after.keys() == whole.keys()
    assert all(after[name] == whole[name] for name in whole if name != LEDGER.name)


@pytest.mark.usefixtures("published")
@pytest.mark.slow
def test_a_run_killed_at_any_point_is_finished_by_the_next(bitpress, monkeypatch, tmp_path_factory):
    whole, puzzles = tree("."), grids()
    for point in count(0, 47):
        recipe(SMALL, folder=(folder := tmp_path_factory.mktemp("killed")))
        if (status := finish(start(folder, *THIRD, dies_at=point))) == 0:
            break
        assert status == 9
        assert_next_run_finishes(bitpress, monkeypatch, folder, whole)
        assert grids() == puzzles
    assert point > 150


@pytest.mark.slow
@pytest.mark.parametrize("dies", [False, True], ids=["full disk", "killed in mid-write"])
def test_a_write_that_is_cut_off_leaves_a_sound_ledger(
    bitpress, monkeypatch, tmp_path_factory, dies
):
    pytest.importorskip("resource")
    text = QUICK + "size = 14\nlevel = 'easy'\ncount = 8"
    bitpress("series", recipe(text), *THIRD)
    whole, puzzles = tree("."), grids()
    assert oracle.solutions(puzzles[-1]) == [query("SELECT solution FROM puzzle")[-1][0].split("/")]
    # From too little for a new ledger, through too little for the issues, to too little for an SVG.
    for room in range(1000, len(whole[LEDGER.name]) + 4096, 12288):
        recipe(text, folder=(folder := tmp_path_factory.mktemp("full")))
        status = finish(start(folder, *THIRD, room=room, dies_when_full=dies))
        if room < len(whole[LEDGER.name]):
            assert status < 0 if dies else status == 2
        assert dies or not list(folder.rglob("*.part"))
        assert_next_run_finishes(bitpress, monkeypatch, folder, whole)
        assert grids() == puzzles


def stored_as_s(version, folder=Path()):
    """A stored ledger under a recipe that is quick to run, and has a holiday and a client."""
    shutil.copy(STORED / f"series-{version}.ledger.sqlite", folder / LEDGER)
    recipe(f'{SMALL}\nskip = [2027-01-18]\n[[client]]\nname = "A"', folder=folder)


def test_only_a_change_brings_a_ledger_up_to_date(bitpress):
    stored_as_s(1)
    before = LEDGER.read_bytes()
    assert bitpress("series", "s.toml", "--list").exit_code == 0 and LEDGER.read_bytes() == before
    run("2027-01-25")
    assert query("PRAGMA user_version") == [(3,)]
    assert ledger.issues_in(LEDGER.read_bytes())[:2] == ledger.issues_in(before)
    assert days() == ["2027-01-04", "2027-01-11", "2027-01-25"]
    told = bitpress("series", "s.toml", "--withdraw", "--date", "2027-01-04").stderr
    assert "never used again: puzzles 1 to 8" in told  # version 1 does not say what was written


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_a_kill_during_the_upgrade_leaves_either_version_whole(
    monkeypatch, tmp_path_factory, version
):
    stored = STORED / f"series-{version}.ledger.sqlite"
    old = {t: query(f"SELECT * FROM {t}", stored) for t in ("issue", "puzzle")}
    versions, outcomes = [], set()
    for point in count(60, 17):
        stored_as_s(version, folder := tmp_path_factory.mktemp("killed"))
        monkeypatch.chdir(folder)
        assert finish(start(folder, "--date", "2027-01-25", "-o", "out", dies_at=point)) == 9
        was_writing = Path(f"{LEDGER}-journal").exists()
        versions.append((query("PRAGMA user_version")[0][0], was_writing))
        run("2027-01-25")
        assert all(query(f"SELECT * FROM {t}")[: len(rows)] == rows for t, rows in old.items())
        outcomes.add(str(grids()))
        if versions[-1][0] == 3:
            break
    assert (version, True) in versions and len(outcomes) == 1


def test_a_stored_version_2_ledger_knows_its_clients_and_what_was_written(bitpress):
    stored_as_s(2)
    before = grids()
    assert query("PRAGMA user_version") == [(2,)]
    run("2027-01-11")
    assert "Stored for A" in Path("out/A/2027-01-11/pictures/index.csv").read_text()
    told = bitpress("series", "s.toml", "--withdraw", "--date", "2027-01-04").stderr
    assert "back in the queue: puzzles 1 to 2." in told and len(before) == 4


@pytest.mark.slow
def test_files_from_before_the_ledger_kept_digests_are_still_its_own(bitpress):
    recipe("size = 6")
    run("2027-01-04")
    query("DELETE FROM file")
    assert "Warning" not in run("2027-01-04", "--symbols", "xo").stderr
    assert sorted(tree("out")) == ["2027-01-04.manifest.json", "2027-01-04.pdf"]


def test_a_stored_version_3_ledger_knows_signs_authors_notes_and_answers(bitpress, today):
    stored_as_s(3)
    assert query("PRAGMA user_version") == [(3,)]
    today("2027-01-06")
    run("2027-01-06")
    puzzle, answer = index("out/A/2027-01-06")
    assert (puzzle["author"], puzzle["note"]) == ("Stored Author", "A stored note.")
    assert answer["@answer"] == "answer-001.svg"
    history = ledger.read_history(LEDGER)
    for listing in (listing for issue in history.issues for listing in issue.listings):
        given = listing.puzzle
        solutions = oracle.solutions(given.rows, rule3=False, signs=given.signs)
        assert given.signs and solutions == [list(given.solution)]
    assert [bool(grid.signs) for grid in history.avoided] == [True]
