from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def test_named_sheets_and_key(run, snapshot):
    Path("class.csv").write_text("name,level\nAda,easy\nBram,medium\n")
    run("worksheet", "--roster", "class.csv", "--title", "Logic", "--seed", 1, "-o", "w.pdf")
    snapshot("w.pdf")


def test_lesson(run, snapshot):
    run("worksheet", "--lesson", "--per-page", 2, "--seed", 1, "-o", "w.pdf")
    snapshot("w.pdf")


def test_practice(run, snapshot):
    run("worksheet", "--practise", "gap", "--per-page", 6, "--seed", 1, "-o", "w.pdf")
    snapshot("w.pdf")
