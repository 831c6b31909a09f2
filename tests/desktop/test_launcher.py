"""A double click, with a script in place of the browser and standard output for the window."""

import json
import logging
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from studio.running import Client

from publisher.desktop import log, private
from publisher.errors import BitpressError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it moves the home folder")
LAUNCH = """
from publisher.desktop import launcher
launcher.tell = lambda *words: print(*words, flush=True)
launcher.main()
"""


class Desk:
    def __init__(self, home, ending):
        self.home, self.ending = home, ending
        self.private = home / ".local/state/Bitpress"
        (home / "opened").touch()
        (home / "browser").write_text('#!/bin/sh\necho "$1" >> ~/opened\n')
        (home / "browser").chmod(0o755)

    def click(self, browser="browser"):
        given = {"HOME": self.home, "BROWSER": self.home / browser, "PATH": os.defpath}
        command = [sys.executable, "-c", LAUNCH]
        process = subprocess.Popen(command, env=given, stdout=subprocess.PIPE, text=True)
        self.ending.enter_context(process)
        self.ending.callback(process.kill)
        return process

    def shown(self, times):
        """The studio that the browser was sent to, once it has been opened so many times."""
        deadline = time.monotonic() + 300
        while len(opened := (self.home / "opened").read_text().split()) < times:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert not any("token" in argument for argument in opened)
        self.link = self.home / Path(opened[-1]).name
        return Client(None, re.findall(r'href="(.*?)"', self.link.read_text())[0])


@pytest.fixture
def desk(tmp_path):
    with ExitStack() as ending:
        yield Desk(tmp_path, ending)


@pytest.mark.slow
def test_two_clicks_at_once_give_one_studio_whose_token_is_private(desk):
    clicks = [desk.click(), desk.click()]
    studio = desk.shown(2)
    assert studio.call("shelf")["folder"] == str(desk.home / "Documents/Bitpress")
    files = [path for path in desk.home.rglob("*") if path.is_file()]
    holders = [path for path in files if studio.token in path.read_text()]
    assert holders and {path.stat().st_mode & 0o777 for path in holders} == {0o600}
    studio.call("quit")
    assert [click.wait(300) for click in clicks] == [0, 0]
    assert not any(path.exists() for path in holders)


@pytest.mark.slow
def test_a_chosen_folder_outlasts_a_crash_and_a_missing_drive(desk):
    first, stick = desk.click(), desk.home / "stick"
    desk.shown(1).call("folder/change", path=str(stick))
    first.kill()
    first.wait()
    stick.rmdir()

    second = desk.click()
    assert desk.shown(2).call("shelf")["folder"] == str(desk.home / "Documents/Bitpress")
    second.terminate()
    assert f"You last worked in {stick}" in second.communicate()[0]
    assert not stick.exists() and not desk.link.exists()

    stick.mkdir()
    desk.click()
    assert desk.shown(3).call("shelf")["folder"] == str(stick)


@pytest.mark.slow
def test_without_a_browser_a_window_says_so_and_names_the_log(desk):
    click = desk.click(browser="none")
    said = click.communicate()[0]
    assert click.returncode == 2 and "Choose a default browser" in said
    assert "BitpressError" in Path(said.split()[-1]).read_text()


def test_the_log_holds_no_errors_text(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger("publisher.studio"), "handlers", [])
    log.start_log(tmp_path / "log")
    pupil = "Zabriskie"
    try:
        try:
            (tmp_path / pupil).read_text()
        except OSError as error:
            raise BitpressError(pupil) from error
    except BitpressError as error:
        log.log_failure(error)
        logging.getLogger("publisher.studio.app").exception(pupil)
    written = (tmp_path / "log").read_text()
    assert "FileNotFoundError 2" in written and "test_launcher.py" in written
    assert pupil not in written


@pytest.mark.parametrize(
    ("stored", "folder"),
    [(json.dumps({"version": 1, "folder": "/srv/é"}), Path("/srv/é")), ("", None), ("[]", None)],
)
def test_the_stored_folder_is_read_or_passed_over(tmp_path, monkeypatch, stored, folder):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (private.private_folder() / "folder.json").write_text(stored)
    assert private.remembered_folder() == folder
