"""What `save` replaces, keeps and refuses, on files that stand in for real ones."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from publisher import from_id
from publisher.errors import BitpressError, warnings_to
from publisher.files import scratch_for
from publisher.jobs.save import save_folder, save_set
from publisher.settings.book import BookSettings

NOON = 1_593_604_800  # 2020-07-01, in every time zone but the farthest east


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def made(stem, number, *endings):
    record = json.dumps(from_id(f"6x6-easy-{number}").record())
    files = {Path(stem + end): f"{number}{end}".encode() for end in (".pdf", *endings)}
    return files | {Path(f"{stem}.manifest.json"): f'{{"puzzles": [\n{record}\n]}}'.encode()}


def on_disk():
    return {path.as_posix() for path in Path().rglob("*") if path.is_file()}


def saved(how, files, place, *more, inputs=(), force=False, **options):
    for name in on_disk():
        os.utime(name, (NOON, NOON))
    with warnings_to((told := []).append):
        how(files, Path(place), BookSettings(), inputs, *more, force=force, **options)
    return told


def test_other_puzzles_are_kept_with_their_whole_set():
    saved(save_set, made("a", 1, ".cover.pdf"), "a.pdf")
    told = saved(save_set, made("a", 2), "a.pdf")
    assert told == [
        "a.pdf held other puzzles, so it is kept as a-2020-07-01.pdf. So is the rest of its set."
    ]
    saved(save_set, made("a", 3), "a.pdf")
    stems = ("a", "a-2020-07-01", "a-2020-07-01-2")
    pairs = {stem + end for stem in stems for end in (".pdf", ".manifest.json")}
    assert on_disk() == pairs | {"a-2020-07-01.cover.pdf"}
    assert Path("a-2020-07-01.pdf").read_text() == "1.pdf"


def test_the_same_puzzles_replace_the_whole_set_and_no_other():
    saved(save_set, made("a-week-9", 1), "a-week-9.pdf")
    saved(save_set, made("a-week-1", 1, ".key.pdf") | {Path("a.teacher.pdf"): b"t"}, "a.pdf")
    assert saved(save_set, made("a", 1), "a.pdf") == []
    assert on_disk() == {"a.pdf", "a.manifest.json", "a-week-9.pdf", "a-week-9.manifest.json"}


def test_a_file_that_was_written_in_is_kept():
    saved(save_set, made("a", 1), "a.pdf")
    Path("a.pdf").write_text("with notes")
    assert "was changed" in saved(save_set, made("a", 1), "a.pdf")[0]
    assert Path("a-2020-07-01.pdf").read_text() == "with notes"


def test_a_set_of_the_release_is_known_by_its_names():
    for path, content in made("a", 1, ".cover.pdf").items():
        path.write_bytes(content)
    assert saved(save_set, made("a", 1), "a.pdf") == []
    assert on_disk() == {"a.pdf", "a.manifest.json"}


def test_a_manifest_cannot_name_files_elsewhere():
    Path("out/a").mkdir(parents=True)
    Path("mine.txt").write_text("mine")
    record = {"files": {"/../../mine.txt": None}, "puzzles": [from_id("6x6-easy-1").record()]}
    Path("out/a.manifest.json").write_text(json.dumps(record))
    saved(save_set, made("out/a", 1), "out/a.pdf", force=True)
    assert Path("mine.txt").read_text() == "mine"


def test_force_keeps_no_copy_and_replaces_a_strange_file():
    saved(save_set, made("a", 1, ".key.pdf"), "a.pdf")
    Path("a.cover.pdf").write_text("drawn by hand")
    with pytest.raises(BitpressError, match=r"a\.cover\.pdf was not made by this job.*--force"):
        saved(save_set, made("a", 2, ".cover.pdf"), "a.pdf")
    assert Path("a.pdf").read_text() == "1.pdf"
    assert saved(save_set, made("a", 2, ".cover.pdf"), "a.pdf", force=True) == []
    assert on_disk() == {"a.pdf", "a.cover.pdf", "a.manifest.json"}


def test_force_never_touches_a_ledger_or_an_input():
    with closing(sqlite3.connect("a.pdf")) as database:
        database.execute("CREATE TABLE issues (number)")
    with pytest.raises(BitpressError, match="is a ledger"):
        saved(save_set, made("a", 1), "a.pdf", force=True)
    saved(save_set, made("b", 1, ".key.pdf"), "b.pdf")
    with pytest.raises(BitpressError, match="is an input"):
        saved(save_set, made("b", 2), "b.pdf", inputs=[Path("b.key.pdf")], force=True)


def test_a_rerun_clears_what_a_killed_run_left():
    scratch_for(Path("a.pdf")).touch()
    saved(save_set, made("a", 1), "a.pdf")
    assert on_disk() == {"a.pdf", "a.manifest.json"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot open a folder")
def test_the_folder_is_synced_after_its_files(monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda fd: (synced.append(os.fstat(fd).st_ino), fsync(fd)))
    saved(save_set, made("new/a", 1), "new/a.pdf")
    pdf, new, here = (Path(name).stat().st_ino for name in ("new/a.pdf", "new", "."))
    assert synced.index(pdf) < min(synced.index(new), synced.index(here))


@pytest.mark.parametrize(
    ("place", "kept"), [("out", "out-2020-07-01"), (".", "earlier-2020-07-01")]
)
def test_a_folder_keeps_its_pictures_together_and_leaves_other_files(place, kept):
    def pictures(*numbers):
        files = {Path(place, f"svg/puzzle-{n}.svg"): b"%d" % each for n, each in enumerate(numbers)}
        return saved(save_folder, files, place, [from_id(f"6x6-easy-{n}") for n in numbers])

    pictures(1, 2)
    Path(place, "notes.txt").touch()
    assert pictures(1, 2) == []
    assert pictures(3) == [f"{place} held other puzzles, so it is kept as {kept}."]
    here = {
        Path(place, name).as_posix() for name in ("svg/puzzle-0.svg", "notes.txt", ".manifest.json")
    }
    assert on_disk() == here | {
        f"{kept}/{n}" for n in ("svg/puzzle-0.svg", "svg/puzzle-1.svg", ".manifest.json")
    }


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "unruly"])
def test_generate_keeps_its_earlier_batch_and_replaces_nothing_else(bitpress, form):
    def generate(seed, name="p.txt"):
        return bitpress("generate", "--size", 6, "--seed", seed, "--format", form, "-o", name)

    generate(1)
    first = Path("p.txt").read_text()
    assert generate(1).stderr == ""
    assert "kept as" in generate(2).stderr
    assert [path.read_text() for path in Path().glob("p-*.txt")] == [first]
    Path("book.toml").write_text('# 6x6 puzzles\ntitle = "Mine"\n')
    assert generate(1, "book.toml").exit_code == 2
    assert "Mine" in Path("book.toml").read_text()


@pytest.mark.parametrize("job", ["book", "column", "worksheet"])
def test_a_last_slash_names_a_folder_that_is_not_there_yet(bitpress, job):
    assert bitpress(job, "--size", 6, "-o", "spring/").exit_code == 0
    assert len(list(Path("spring").glob("*.pdf"))) == 1
    assert not Path("spring.pdf").exists()


@pytest.mark.parametrize("job", [["book"], ["column"], ["column", "--strip"], ["worksheet"]])
@pytest.mark.parametrize("fault", [("--size", "big"), ("--from", "empty.txt")])
def test_a_refused_job_leaves_no_folder(bitpress, job, fault):
    Path("empty.txt").touch()
    assert bitpress(*job, *fault, "-o", "spring/").exit_code == 2
    assert not Path("spring").exists()


@pytest.mark.parametrize("job", ["book", "worksheet"])
def test_a_first_run_may_avoid_the_folder_that_it_makes(bitpress, job):
    assert bitpress(job, "--size", 4, "--against", "spring", "-o", "spring/").exit_code == 0


def test_a_file_is_no_folder(bitpress):
    Path("spring").write_text("mine")
    assert "Name another folder" in bitpress("book", "-o", "spring/").stderr
