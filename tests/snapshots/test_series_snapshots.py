from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RECIPE = """
title = "The Weekly Binary"
subtitle = "Three puzzles"
start = 2027-01-04
every = "week"
seed = 1
answers = "{answers}"

[[section]]
heading = "Warm-up"
size = 6
level = "easy"

[[section]]
size = [8, 10]
level = "medium"
"""


@pytest.mark.parametrize("answers", ["same-issue", "next-issue"])
def test_issue(run, snapshot, answers):
    Path("weekly.toml").write_text(RECIPE.format(answers=answers))
    run("series", "weekly.toml", "--date", "2027-01-04", "--ahead", 1, "-o", "issues")
    snapshot(max(Path("issues").rglob("*.pdf")))
