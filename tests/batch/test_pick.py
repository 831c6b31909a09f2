from dataclasses import replace
from itertools import pairwise, product

import pytest

from publisher.batch.draw import Sampler, batch, fingerprint
from publisher.batch.pick import CLIMB, EFFORTS, aim_for
from publisher.logic.blemishes import Blemish, blemishes
from publisher.logic.grid import Grid
from publisher.logic.levels import LEVELS
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.reach import reach
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec, parse_id
from publisher.settings.column import ColumnSettings
from publisher.settings.load import settings_from
from publisher.settings.recipe import read_recipe


def kind(name):
    return parse_id(f"{name}-0")[0]


def effort_of(puzzle, pick):
    own = parse_id(puzzle.id)[0]
    aims = {effort: aim_for(replace(own, min_givens=0), pick, effort) for effort in EFFORTS}
    return next(e for e, aim in aims.items() if aim.spec == own and puzzle.score in aim.scores)


def faults(puzzle):
    """Straight from the wording in the manual."""
    grid, side = puzzle.grid, 4 if min(puzzle.width, puzzle.height) >= 8 else 3
    symbols = [given[2] for given in grid.givens()]
    if max(map(symbols.count, "01")) / len(symbols) > 2 / 3:
        yield "lopsided"
    bare = set(grid.empties()) - {square for sign in grid.signs for square in sign.squares}
    offsets = list(product(range(side), repeat=2))
    if any(all((r + down, c + right) in bare for down, right in offsets) for r, c in bare):
        yield "bare-block"
    if puzzle.level != "easy":
        below = reach(grid, puzzle.rules, LEVELS[LEVELS.index(puzzle.level) - 1])
        if len(below.empties()) / len(grid.empties()) < 1 / 5:
            yield "tie-break"


def test_blemishes_are_found_as_the_manual_words_them():
    seen = set()
    for puzzle in batch(list(map(kind, ["6x8-medium", "10x8-hard", "6x6-easy-signs"])), 20, 1):
        found = [each.kind for each in blemishes(puzzle.grid, puzzle.rules, puzzle.level)]
        assert [each for each in found if "sign" not in each] == list(faults(puzzle))
        seen.update(found)
    assert seen >= {"lopsided", "bare-block", "tie-break", "one-sign"}


def test_a_blemish_says_where_and_how_much():
    grid = Grid.from_rows(["1.1...", "......", "......", "1.0...", "1.1.1.", ".0...."])
    block = tuple(product((1, 2, 3), (4, 5, 6)))
    assert blemishes(grid, Rules(), "easy") == [
        Blemish("lopsided", 6, 8, "1"),
        Blemish("bare-block", 3, squares=block),
    ]
    idle = Grid.from_rows(["..10", "1001", "0110", "1001"], [(1, 1, 1, 2, "x")])
    assert blemishes(idle, Rules(False), "easy") == [Blemish("idle-signs", total=1)]


@pytest.mark.parametrize("name", ["6x6-easy", "7x7-hard", "10x10-hard", "6x6-medium-signs"])
def test_the_best_have_no_blemish_and_keep_their_ids(kernel, name):
    puzzles = list(batch([kind(name)], 6, 1, 1, pick="best"))
    assert not [fault for puzzle in puzzles for fault in faults(puzzle)]
    assert puzzles == [puzzle_from_id(puzzle.id) for puzzle in puzzles]


@pytest.mark.parametrize("name", ["8x8-easy", "10x10-medium", "8x8-hard", "8x8-medium-signs"])
def test_each_effort_scores_above_the_one_before(kernel, name):
    drawn = [list(batch([kind(name)], 8, 2, 1, pick="best", effort=e)) for e in EFFORTS]
    scores = [[puzzle.score for puzzle in puzzles] for puzzles in drawn]
    assert all(max(lower) < min(higher) for lower, higher in pairwise(scores))
    assert [effort_of(puzzles[0], "best") for puzzles in drawn] == list(EFFORTS)


def test_an_effort_is_about_a_fifth_of_its_level(kernel):
    efforts = [effort_of(puzzle, "any") for puzzle in batch([kind("10x10-hard")], 500, 3, 1)]
    assert all(60 <= efforts.count(effort) <= 140 for effort in EFFORTS)


def test_the_gentlest_easy_puzzles_have_more_givens():
    first, second = (next(batch([Spec(10, 10, "easy")], 1, 1, effort=e)) for e in (1, 2))
    assert (len(first.grid.givens()), len(second.grid.givens())) == (45, 35)


@pytest.mark.parametrize("name", ["8x8-easy", "8x8-hard"])
def test_a_section_climbs_through_all_efforts_whatever_its_length_or_threads(kernel, name):
    def drawn(count, jobs):
        return list(Sampler(jobs).draw(kind(name), count, 1, pick="best", climb=True))

    section = drawn(100, 1)
    scores = [section[CLIMB.index(effort)].score for effort in EFFORTS]
    assert scores == sorted(set(scores))
    efforts = [effort_of(puzzle, "best") for puzzle in section]
    assert all(10 <= efforts.count(effort) <= 35 for effort in EFFORTS)
    assert (drawn(100, 3), drawn(2, 1)) == (section, section[:2])


@pytest.mark.slow
def test_choosing_does_not_run_a_size_out(kernel):
    puzzles = list(batch([Spec(4, 4, "easy")], 370, 1, 1, pick="best", effort=5))  # of 378
    assert len({fingerprint(puzzle.grid) for puzzle in puzzles}) == 370


@pytest.mark.parametrize(
    ("text", "options", "pick"),
    [
        ("", {}, "best"),
        ("", {"seed": 1}, "best"),
        ("seed = 1", {}, "any"),
        ("seed = 1\nversion = 1", {}, "any"),
        ("version = 1", {}, "best"),
        ("seed = 1\nversion = 2", {}, "best"),
        ("seed = 1\npick = 'best'", {}, "best"),
        ("seed = 1", {"pick": "best"}, "best"),
        ("seed = 1\nversion = 2", {"pick": "any"}, "any"),
    ],
)
def test_an_older_recipe_with_a_seed_keeps_its_puzzles(tmp_path, text, options, pick):
    (tmp_path / "column.toml").write_text(f"size = 6\n{text}")
    settings = settings_from(ColumnSettings, read_recipe(tmp_path / "column.toml"), options)
    assert [section.pick for section in settings.sections] == [pick]
