"""Submissions, earlier publications, and the files that `check` and `solve` may replace."""

import json
import warnings
from importlib import import_module
from pathlib import Path

import pytest
from samples import EIGHT, SIX, changed, spelt

from publisher.checking.accept import submissions
from publisher.checking.published import published
from publisher.errors import BitpressError

pytestmark = pytest.mark.usefixtures("bitpress")  # which runs each test in a folder of its own

AMBIGUOUS = changed(EIGHT, 1, 1, ".")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def manifest(rows, **more):
    return json.dumps({"version": 1, **more, "puzzles": [{"rows": rows, "number": 1}]})


def test_a_faulty_puzzle_or_file_does_not_stop_the_rest():
    Path("in").mkdir()
    assert submissions(Path("in")) == []
    text = f"Puzzle 1 by Ann Lee\n{spelt(AMBIGUOUS)}\nPuzzle 2 by Bo Ek\n{spelt(SIX)}"
    write({"in/a.docx": "PK\3\4", "in/b.txt": text})
    broken, ambiguous, sound = submissions(Path("in"))
    assert (broken.place, broken.puzzle) == (None, None) and "a.docx" in broken.fault
    assert (ambiguous.author, ambiguous.puzzle) == ("Ann Lee", None)
    assert "several solutions" in ambiguous.fault
    assert (list(sound.puzzle.rows), sound.puzzle.author, sound.fault) == ([*SIX], "Bo Ek", None)


def test_an_empty_archive_does_not_stop_a_report(bitpress):
    write({"a.txt": spelt(SIX)})
    Path("archive").mkdir()
    assert bitpress("check", "a.txt", "--against", "archive", "--report", "r.html").exit_code == 0
    assert Path("r.html").exists()


@pytest.mark.parametrize("step", ["read_manuscript", "examine"])
def test_a_crash_in_one_file_leaves_the_others_checked(bitpress, monkeypatch, step):
    module = import_module("publisher.checking.check_files")
    real = getattr(module, step)
    monkeypatch.setattr(module, step, lambda f, *a: 1 / 0 if str(f) == "a.txt" else real(f, *a))
    write({"a.txt": spelt(EIGHT), "b.txt": spelt(SIX)})
    result = bitpress("check", "a.txt", "b.txt")
    assert result.exit_code == 2 and "a.txt: Bitpress failed" in result.stderr
    assert "b.txt, line 1: sound" in result.stdout


@pytest.mark.parametrize("name", ["b.manifest.json", "b.jsonl", "b.ledger.sqlite"])
@pytest.mark.parametrize("text", ["", '{"rows": ["1.", ".."]}\n{"rows": ["1'])
def test_a_record_that_cannot_be_read_stops_the_job(name, text):
    write({"out/a.manifest.json": manifest(SIX), f"out/{name}": text})
    with pytest.raises(BitpressError, match=f"{name}.*could be repeated"):
        published(["out"])


def test_a_sets_other_files_draw_no_warning_and_own_versions_are_left_out():
    Path("out").mkdir()
    assert published(["out"]) == []
    write({"out/a.manifest.json": manifest(SIX, title="Mine"), "out/a.toml": "seed = 1"})
    write({"out/b.manifest.json": manifest(EIGHT, files={"-notes.pdf": ""})})
    write({f"out/{name}": "x" for name in ("a.pdf", "a.key.pdf", "a.cover.pdf", "b-notes.pdf")})
    with warnings.catch_warnings(action="error"):
        assert len(published(["out"])) == 2
        (other,) = published(["out"], is_own=lambda _, values: values.get("title") == "Mine")
    assert other.grid.rows == [*EIGHT]


def test_exported_pictures_count_as_published(bitpress):
    write({"a.txt": spelt(SIX)})
    bitpress("export", "a.txt", "-o", "out/pictures")
    with warnings.catch_warnings(action="error"):
        assert [each.grid.rows for each in published(["out"])] == [[*SIX]]


@pytest.mark.parametrize("ending", ["txt", "jsonl", "json", "csv", "docx", "xlsx"])
def test_a_copy_keeps_an_earlier_copy_and_never_replaces_a_manuscript(bitpress, ending):
    write({"a.txt": spelt(SIX), "b.txt": spelt(EIGHT), f"theirs.{ending}": spelt(AMBIGUOUS)})
    result = bitpress("check", "--fix", f"theirs.{ending}", "a.txt")
    assert result.exit_code == 2 and Path(f"theirs.{ending}").read_text() == spelt(AMBIGUOUS)
    for source, copies in (("a.txt", 1), ("a.txt", 1), ("b.txt", 2)):
        assert bitpress("check", source, "--fix", f"copy.{ending}").exit_code == 0
        assert len(list(Path().glob("copy*"))) == copies
    assert bitpress("check", "a.txt", "--fix", f"theirs.{ending}", "--force").exit_code == 0
    assert bitpress("check", "a.txt", "--fix", "a.txt", "--force").exit_code == 2


@pytest.mark.slow
def test_a_report_replaces_a_report_and_nothing_else(bitpress):
    write({"a.txt": spelt(SIX), "page.html": "<h1>Mine</h1>"})
    for name in ("r.html", "r.pdf"):
        for lang in ("en", "nl"):
            assert bitpress("check", "a.txt", "--report", name, "--lang", lang).exit_code == 0
    for paper in ("a4", "letter"):
        assert bitpress("solve", "a.txt", "--steps", "-o", "s.pdf", "--paper", paper).exit_code == 0
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert len(before) == 5
    assert bitpress("check", "a.txt", "--report", "page.html").exit_code == 2
    assert bitpress("check", "a.txt", "--report", "s.pdf").exit_code == 2
    assert bitpress("solve", "a.txt", "--steps", "-o", "r.pdf").exit_code == 2
    assert before == {path: path.read_bytes() for path in Path().iterdir()}
