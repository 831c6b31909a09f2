import pytest

pytestmark = pytest.mark.slow


def test_cover(run, snapshot):
    words = ["--title", "Binary Puzzles", "--subtitle", "For the train", "--author", "An Author"]
    puzzles = ["--size", 6, "--level", "easy", "--count", 2, "--seed", 1]
    run("book", *words, *puzzles, "--printer", "kdp", "--cover", "-o", "b.pdf")
    snapshot("b.cover.pdf")
