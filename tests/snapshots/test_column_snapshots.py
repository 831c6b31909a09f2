from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def test_sheet(run, snapshot):
    run("column", "--title", "Binary", "--size", "6,8", "--count", 3, "--seed", 1, "-o", "c.pdf")
    snapshot("c.pdf")


def test_strip(run, snapshot):
    strips = ["--strip", "--previous-answer", "--width", "92mm"]
    run("column", *strips, "--size", 8, "--count", 2, "--seed", 1, "-o", "strips")
    snapshot(max(Path("strips").glob("*2.pdf")))
