from pathlib import Path

import pytest

from publisher.paths import BUILT_IN


def copied():
    return sorted(p.relative_to("own").as_posix() for p in Path("own").rglob("*") if p.is_file())


def test_only_the_parts_named_are_copied(bitpress):
    assert bitpress("new", "layout", "own", "book/front.html").exit_code == 0
    assert copied() == ["book/front.html"]
    assert Path("own/book/front.html").read_bytes() == (BUILT_IN / "book/front.html").read_bytes()
    assert bitpress("new", "layout", "own", "column").exit_code == 0
    assert {name.partition("/")[0] for name in copied()} == {"book", "column"}
    assert "column/strip.html" in copied()


def test_an_edited_part_is_never_replaced(bitpress):
    Path("own/column").mkdir(parents=True)
    Path("own/column/column.css").write_text("mine")
    assert bitpress("new", "layout", "own", "column").exit_code == 2
    assert (copied(), Path("own/column/column.css").read_text()) == (["column/column.css"], "mine")


def test_an_unknown_part_lists_those_that_there_are(bitpress):
    assert "book/front.html" in bitpress("new", "layout", "own", "book/title.html").stderr
    assert "worksheet" in bitpress("new", "layout", "own", "sheets").stderr
    assert not Path("own").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "option"), [("covers/pencil", "--cover-design"), ("themes/children", "--theme")]
)
def test_a_copied_design_works_under_a_new_name(bitpress, part, option):
    assert bitpress("new", "layout", "own", part).exit_code == 0
    Path("own", part).rename(Path("own", part).with_name("mine"))
    book = ("book", "--size", 6, "--count", 1, "--cover", "--spine", "5mm", "--layout", "own")
    done = bitpress(*book, option, "mine")
    assert done.exit_code == 0, done.stderr
    assert any(name.endswith("OFL.txt") for name in copied())
