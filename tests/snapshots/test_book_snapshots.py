from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

BOOK = ["book", "--title", "Binary Puzzles", "--author", "An Author", "--seed", 1, "-o", "b.pdf"]


def test_classic_with_guide_and_hints(run, snapshot):
    run(*BOOK, "--size", "6,10", "--level", "medium", "--count", 2, "--hints", "--printer", "kdp")
    snapshot("b.pdf")


def test_modern_with_circles_and_codes(run, snapshot):
    link = ["--play-url", "https://example.org/play/"]
    run(*BOOK, "--theme", "modern", "--size", "6x8", "--count", 3, "--symbols", "circles", *link)
    snapshot("b.pdf")


def test_large_print(run, snapshot):
    run(*BOOK, "--large-print", "--lang", "nl", "--size", 8, "--level", "easy", "--count", 2)
    snapshot("b.pdf")


def test_booklet(run, snapshot):
    run(*BOOK, "--booklet", "--size", 6, "--level", "easy", "--count", 2)
    snapshot("b.pdf")


def test_signs_in_suns_and_moons(run, snapshot):
    kinds = ["--size", 6, "--level", "medium", "--count", 2, "--trim", "6x9in"]
    run(*BOOK, *kinds, "--signs", "--symbols", "sun-moon", "--hints", "--openers")
    snapshot("b.pdf")


def test_children(run, snapshot):
    run(*BOOK, "--theme", "children", "--size", 4, "--count", 4, "--symbols", "sun-moon")
    snapshot("b.pdf")


def test_own_pages_on_a_screen(run, snapshot):
    Path("r.toml").write_text(
        'introduction = "Some *words*."\n[[page]]\ntext = "For Sam"\n'
        '[[page]]\nwhere = "back"\nheading = "Also by"\ntext = "- One\\n- Two"\n'
        '[[section]]\nheading = "First"\ntext = "Begin here."\nsize = 6\ncount = 2\n'
    )
    run(*BOOK, "r.toml", "--printer", "screen", "--no-cover", "--volume", 1, "--trim", "4x6in")
    snapshot("b.pdf")
