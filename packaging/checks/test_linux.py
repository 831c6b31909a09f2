"""The Linux archive, used by an ordinary user on a system with no Python, Pango or fonts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import bundle
import pytest
import using
from using import Program, finish, wait_for

BARE = bundle.PROJECT / "build/bare"
AS_ROOT, USER = ([], 1000) if os.getuid() == 0 else (["sudo"], os.getuid())
APART = [*AS_ROOT, "unshare", "--mount"]  # so that no mount outlives its command
XVFB = ["Xvfb", "-displayfd", "1", "-noreset"]
ENTER = """set -e
bare=$1 program=$2 home=$3 user=$4
shift 4
mount -t proc proc "$bare/proc"
mount --bind -o ro "$program" "$bare/opt"
mount --bind "$home" "$bare/home"
exec chroot --userspec "$user:$user" "$bare" env -i -C /home HOME=/home PATH=/usr/bin "$@"
"""


@pytest.fixture(scope="session")
def archive():
    (found,) = bundle.DIST.glob(f"bitpress-{bundle.VERSION}-linux-*.tar.xz")
    return found


@pytest.fixture(scope="session")
def unpacked(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    yield folder / f"bitpress-{bundle.VERSION}"
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def bare():
    if not (ready := BARE.with_suffix(".ready")).exists():
        subprocess.run([*AS_ROOT, "rm", "-rf", "--one-file-system", BARE], check=True)
        subprocess.run([*APART, "debootstrap", "--variant=minbase", "bookworm", BARE], check=True)
        ready.touch()
    for absent in ("usr/bin/python*", "usr/lib/*/libpango*", "usr/share/fonts", "etc/fonts"):
        assert not list(BARE.glob(absent))
    return BARE


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "home").mkdir()
    os.chown(folder, USER, -1)
    return folder


@pytest.fixture
def inside(bare, unpacked, home):
    entering = [*APART, "sh", "-c", ENTER, "sh", bare, unpacked, home, str(USER)]
    return lambda *command: Program([*entering, *command], home)


@pytest.fixture
def bitpress(inside):
    return inside("/opt/bitpress")


def test_the_archive_is_small_and_has_its_notices(archive, unpacked):
    assert archive.stat().st_size < 160_000_000
    notices = (unpacked / "NOTICES.txt").read_text("utf-8")
    for part in ("libpango-1.0.so.0: LGPL", "libheif", "CaDiCaL", "SIL OPEN FONT", "Python 3."):
        assert part in notices
    for gpl_only in ("libreadline*", "libgdbm*", "DarkGarden*", "hyph_cs*"):
        assert not list(unpacked.rglob(gpl_only))


def test_its_book_is_that_of_a_pip_install(bitpress, tmp_path):
    assert "C kernel" in bitpress("--version")
    using.make_book(bitpress)
    Program([bundle.PROGRAMS / "bitpress"], tmp_path)(using.BOOK)
    made = sorted(path.name for path in tmp_path.glob("*.pdf"))
    assert len(made) > 1
    for name in made:
        assert (bitpress.folder / name).read_bytes() == (tmp_path / name).read_bytes()


def test_the_workflows_check_passes(unpacked):
    check = [sys.executable, bundle.HERE / "try_download.py", unpacked / "bitpress"]
    assert b"read back" in subprocess.check_output(check)


def test_it_reads_photos_and_manuscripts(bitpress):
    using.read_photos(bitpress)
    using.read_manuscripts(bitpress)
    using.read_an_old_encoding(bitpress)


def test_it_makes_a_series_and_a_site(bitpress, home):
    bitpress("new series weekly.toml")
    bitpress("series weekly.toml --editions issue,strips,pictures,email,site -o issues")
    assert using.printed_puzzles(next(home.glob("issues/*.pdf")))
    bitpress("site -o site")
    assert (home / "site/index.html").stat().st_size


def test_a_pupils_name_is_set_in_a_font_of_the_system(bitpress, home):
    shutil.copytree("/usr/share/fonts/truetype/wqy", home / ".local/share/fonts")
    assert "王芳" in using.make_sheets(bitpress, ["王芳", "Ben King"])


def test_a_double_click_opens_the_studio(inside, home, browser, expect, tmp_path):
    (home / "browser").write_text('#!/bin/sh\nenv >/home/settings\necho "$1" >>/home/opened\n')
    (home / "browser").chmod(0o755)
    launcher = inside("BROWSER=/home/browser", "/opt/bitpress-studio")
    first = launcher.start()
    try:
        wait_for((home / "opened").exists, first)
        launcher("")
        page, again = (home / "opened").read_text().split()
        assert page == again
        assert "/opt" not in (home / "settings").read_text()
        using.teach_and_quit(browser, expect, (home / Path(page).name).as_uri(), tmp_path)
        assert finish(first)[0] == 0
    finally:
        first.terminate()
    assert list(home.glob("Documents/Bitpress/**/*.pdf"))


def test_a_window_says_why_it_cannot_start(unpacked, home):
    """Outside the bare system, since a window needs the desktop's own libxcb."""
    (home / "Documents").write_text("a file, where a folder should be")
    with subprocess.Popen(XVFB, stdout=subprocess.PIPE, text=True) as screen:
        display = f":{screen.stdout.readline().strip()}"
        settings = {"DISPLAY": display, "HOME": str(home)}
        launcher = Program([unpacked / "bitpress-studio"], home, settings).start()
        windows = ["xwininfo", "-display", display, "-root", "-tree"]
        try:
            wait_for(lambda: b"cannot start" in subprocess.check_output(windows), launcher)
        finally:
            launcher.terminate()
            screen.terminate()
    assert "BitpressError" in (home / ".local/state/Bitpress/bitpress.log").read_text()
