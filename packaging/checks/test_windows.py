"""Windows' own Python under Wine, and the installer. `wine.py` sets them up."""

import os
import pwd
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import bundle
import pdfplumber
import pytest
import using
import wine
from printed import texts
from using import Program, finish, wait_for

PYTHON = ["wine", wine.PYTHON / "python.exe"]
DRIVE = wine.PREFIX / "drive_c"
PROFILE = DRIVE / "users" / pwd.getpwuid(os.getuid()).pw_name
INSTALLED = PROFILE / "AppData/Local/Programs/Bitpress"
SMALL_BOOK = "book --size 6 --level easy --count 2 --seed 1"


@pytest.fixture(scope="session", autouse=True)
def server():
    with wine.server():
        yield


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "Mes énigmes d'été").mkdir()
    return path


@pytest.fixture
def python(folder):
    return Program(PYTHON, folder, wine.environment())


@pytest.fixture
def bitpress(folder):
    return Program([*PYTHON, "-m", "publisher"], folder, wine.environment())


@contextmanager
def holding(python, statement):
    """Another Windows program runs the statement, and stays open."""
    holder = python.start("-c", f"{statement}; print(flush=True); import sys; sys.stdin.read()")
    assert holder.stdout.readline(), finish(holder)
    try:
        yield
    finally:
        finish(holder)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_pinned_ids_give_their_grids(python):
    assert python("-c 'import sys; print(sys.platform)'").strip() == "win32"
    assert "C kernel" in python(f"'{wine.PROJECT}/tools/check_pinned.py' 'C kernel'")


def test_a_book_has_the_puzzles_that_it_has_here(bitpress, tmp_path):
    Program([sys.executable, "-m", "publisher"], tmp_path)(using.BOOK)
    printed = using.make_book(bitpress)
    assert printed == using.printed_puzzles(tmp_path / "book.pdf")
    bitpress("preflight book.pdf --printer kdp")
    bitpress("export book.manifest.json --format png -o pictures")
    assert tuple(bitpress.records("check pictures/puzzle-001.png")[0]["rows"]) == printed[0]


def test_photos_and_manuscripts_are_read(bitpress):
    using.read_photos(bitpress)
    using.read_manuscripts(bitpress)


def test_a_worksheet_has_its_names(bitpress):
    assert "Łukasz Żak" in using.make_sheets(bitpress, ["Łukasz Żak", "Zoë Müller"])


def test_the_other_jobs_read_back(bitpress, folder):
    bitpress("column --size 6 --seed 1 -o column.pdf")
    assert using.printed_puzzles(folder / "column.pdf")
    (puzzle,) = bitpress.records("generate --size 6 --level easy --count 1 --seed 1")
    (folder / "grid.txt").write_text("\n".join(puzzle["rows"]))
    assert bitpress("solve grid.txt").split() == puzzle["solution"]
    bitpress("check grid.txt --report report.pdf")
    assert "grid.txt" in " ".join(texts(folder / "report.pdf"))
    bitpress("site --title Łamigłówki -o site")
    assert "Łamigłówki" in (folder / "site/index.html").read_text("utf-8")


def test_piped_output_is_utf_8(bitpress, folder):
    (folder / "Łukasz.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    assert "Łukasz.txt" in bitpress("check *.txt")
    assert bitpress.records("check *.txt")[0]["file"] == "Łukasz.txt"


def test_without_pango_our_advice_is_all_that_is_said(folder):
    bitpress = Program([*PYTHON, "-m", "publisher"], folder, wine.environment(with_pango=False))
    status, output, errors = bitpress.attempt(*SMALL_BOOK.split())
    assert (status, output) == (2, "") and errors.startswith("Error: Printing needs the Pango")


def test_a_title_that_names_a_device_gives_a_file(bitpress, folder):
    bitpress(f"{SMALL_BOOK} --title COM¹")
    (book,) = folder.glob("output/*.pdf")
    assert book.stem not in ("com¹", "com1") and using.printed_puzzles(book)


def test_a_file_that_is_held_open_stops_the_job_and_nothing_changes(bitpress, python, folder):
    bitpress(f"{SMALL_BOOK} -o book.pdf")
    before, again = contents(folder), f"{SMALL_BOOK} --title Other -o book.pdf"
    with holding(python, "held = open('book.pdf', 'rb')"):
        status, _, errors = bitpress.attempt(*again.split())
    assert status == 2 and "open in another program" in errors
    assert contents(folder) == before
    bitpress(again)
    assert "Other" in texts(folder / "book.pdf")[0]


def test_a_series_waits_for_a_locked_ledger(bitpress, python, folder):
    def issues():
        return [using.printed_puzzles(path) for path in folder.glob("issues/*.pdf")]

    recipe = "version = 1\ntitle = 'Weekly'\nstart = 2027-01-04\n[[section]]\nsize = 6\n"
    (folder / "weekly.toml").write_text(recipe)
    command, started = "series weekly.toml -o issues --ledger ledger.sqlite", time.monotonic()
    bitpress(f"{command} --date 2027-01-04")
    long_enough = 1.5 * (time.monotonic() - started)
    lock = "import sqlite3; db = sqlite3.connect('ledger.sqlite'); db.execute('BEGIN EXCLUSIVE')"
    with holding(python, lock):
        waiting = bitpress.start(*command.split(), "--date", "2027-01-11")
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(long_enough)
        assert len(issues()) == 1
    status, _, errors = finish(waiting)
    assert status == 0, errors
    first, second = issues()
    assert first and second and not set(first) & set(second)


def test_the_studio_works_in_a_browser(bitpress, browser, expect, tmp_path):
    studio = bitpress.start("studio", "--port", "0", "--no-browser")
    using.teach_and_quit(browser, expect, studio.stdout.readline().decode().strip(), tmp_path)
    assert finish(studio)[0] == 0


@pytest.fixture(scope="session")
def installer(server):
    """It holds the stand-in for Pango, so it stays out of dist/."""
    words = bundle.freezing(wine.HOME)
    words = [wine.windows_path(word) if isinstance(word, Path) else word for word in words]
    environment = wine.environment()
    environment["WINEPATH"] = wine.windows_path(wine.PYTHON / "Library/bin")
    wine.run(*PYTHON, *words, env=environment)
    # Debian's 64-bit Wine runs no 32-bit installer.
    options = ["-XTarget amd64-unicode", "-DUNCOMPRESSED"]
    bundle.pack_installer(wine.HOME / "frozen", path := wine.HOME / "for-tests.exe", *options)
    return path


def test_install_use_upgrade_and_uninstall(installer, folder, browser, expect, tmp_path):
    def program(path):
        environment = wine.environment(with_pango=False)
        environment["BROWSER"] = "cmd /c echo %s >> C:/opened.txt"
        return Program(["wine", path], folder, environment)

    work, opened = PROFILE / "Documents/Bitpress", DRIVE / "opened.txt"
    for earlier in (INSTALLED, work):
        shutil.rmtree(earlier, ignore_errors=True)
    opened.write_text("")
    program(installer)("/S")
    assert list(PROFILE.glob("AppData/Roaming/Microsoft/Windows/Start Menu/*/Bitpress.lnk"))
    assert "libpango-1.0-0.dll: LGPL" in (INSTALLED / "NOTICES.txt").read_text("utf-8")
    bitpress = program(INSTALLED / "bitpress.exe")
    assert "C kernel" in bitpress("--version")
    using.make_book(bitpress)
    using.read_photos(bitpress)
    using.read_an_old_encoding(bitpress)
    using.make_sheets(bitpress, ["किरण", "Ben King"])
    with pdfplumber.open(folder / "sheets.pdf") as sheets:
        assert any("क" in char["text"] for char in sheets.chars)

    launcher = program(INSTALLED / "bitpress-studio.exe")
    studio = launcher.start()
    wait_for(opened.read_text, studio)
    launcher("")
    address, again = opened.read_text().split()
    assert address == again
    assert program(installer).attempt("/S")[0] != 0  # not while the studio runs
    using.teach_and_quit(browser, expect, address, tmp_path)
    assert finish(studio)[0] == 0

    made = contents(work)
    assert any(path.suffix == ".pdf" for path in made)
    (INSTALLED / "mine.toml").write_text("saved beside the program")
    (INSTALLED / "_internal/stale.dll").touch()
    program(installer)("/S")
    assert not (INSTALLED / "_internal/stale.dll").exists()
    assert "C kernel" in bitpress("--version")
    # Given its folder, the uninstaller works in place, and so can be waited for.
    in_place = f"_?=C:\\{INSTALLED.relative_to(DRIVE)}".replace("/", "\\")
    assert program(INSTALLED / "uninstall.exe").attempt("/S", in_place)[0] == 0
    assert {path.name for path in INSTALLED.iterdir()} - {"uninstall.exe"} == {"mine.toml"}
    assert contents(work) == made
