from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

MANUSCRIPT = """\
Puzzle 1
1..0
..0.
.0..
.1.0

Puzzle 2
1...
....
..0.
....

Puzzle 3
11.1
1...
..00
.0.0
"""


def test_printed_report(run, snapshot):
    Path("puzzles.txt").write_text(MANUSCRIPT)
    run("check", "puzzles.txt", "--report", "report.pdf", status=1)
    snapshot("report.pdf")
