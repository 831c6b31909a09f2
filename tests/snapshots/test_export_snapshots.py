from pathlib import Path

import pytest


@pytest.fixture
def exported(run):
    def export(kind, side):
        run("generate", "--size", 6, "--level", "easy", "--seed", 1, "-o", "puzzles.jsonl")
        run("export", "puzzles.jsonl", "--format", kind, "-o", "out")
        files = Path("out").glob(f"*.{kind}")
        return next(file for file in files if ("answer" in file.name) == (side == "answer"))

    return export


@pytest.mark.parametrize("side", ["puzzle", "answer"])
def test_pdf(exported, snapshot, side):
    snapshot(exported("pdf", side))


def test_svg(exported, file_regression):
    svg = exported("svg", "answer").read_text("utf-8")
    file_regression.check(svg, encoding="utf-8", newline="\n", extension=".svg")
