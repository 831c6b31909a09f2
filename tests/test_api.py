import dataclasses
from datetime import date
from pathlib import Path

import pytest
from printed import assert_sound

import publisher

ROWS = [".1.0", "..0.", ".0..", "11.0"]
SOLUTION = ("0110", "1001", "0011", "1100")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_public_name_is_there():
    assert all(getattr(publisher, name).__name__ == name for name in publisher.__all__)
    assert not hasattr(publisher, "Grid")


def test_generate_solve_and_steps():
    puzzles = list(publisher.generate([6, "6x8"], "easy,hard", 2, seed=1))
    assert len(puzzles) == 8
    for puzzle in puzzles:
        assert publisher.from_id(puzzle.id) == puzzle
        expected = publisher.Solved("unique", (puzzle.solution,), puzzle.level, puzzle.score)
        assert publisher.solve(puzzle.rows) == expected
    assert publisher.solve("\n".join(ROWS)).solutions == (SOLUTION,)
    first = publisher.steps(ROWS)[0]
    assert dataclasses.astuple(first)[:5] == ("pair", "row", 4, ((4, 1), (4, 2)), ((4, 3, "0"),))
    with pytest.raises(publisher.BitpressError, match="only 14 exist"):
        publisher.generate("6x16")


def test_check():
    Path("p.txt").write_text("\n".join([*ROWS, "", "000.", "....", "....", "...."]))
    sound, broken = publisher.check("p.txt")
    assert (sound.verdict, sound.solution, sound.problems) == ("unique", SOLUTION, ())
    assert (broken.verdict, broken.conflict) == ("none", ((1, 1), (1, 2), (1, 3)))
    assert "three" in broken.problems[0][1].lower()


@pytest.mark.slow
def test_printing():
    with pytest.warns(publisher.BitpressWarning, match="needs 18 pages"):
        book = publisher.book(size=6, count=2, seed=3, printer="ingram", output="b.pdf")
    assert (book.files[0], book.seed) == (Path("b.pdf"), 3)
    assert [entry["id"] for entry in assert_sound("b.pdf")] == [p.id for p in book.puzzles]
    assert publisher.preflight("b.pdf", "ingram") == []
    assert "pages" in {fault.rule for fault in publisher.preflight("b.pdf", "kdp")}
    column = publisher.column(source="b.manifest.json", width="50mm")
    assert column.puzzles == book.puzzles
    assert len(assert_sound(publisher.worksheet(pupils=2, per_page=2).files[0])) == 4
    assert publisher.export("b.manifest.json", output="e").files[1] == Path("e/puzzle-001.svg")
    assert "Daily" in publisher.site(title="Daily").read_text(encoding="utf-8")
    with pytest.raises(publisher.BitpressError, match="nearest is title"):
        publisher.book(titel="A")


def test_series():
    Path("s.toml").write_text("start = 2027-01-04\nsize = 6")
    issues = publisher.series("s.toml", date=date(2027, 1, 6), ahead=1, output="o")
    assert [issue.files[0].name for issue in issues] == ["2027-01-04.pdf", "2027-01-11.pdf"]
