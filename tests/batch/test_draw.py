from itertools import product

import oracle
import pytest

from publisher.batch.draw import EXPERT_4X4, Sampler, batch
from publisher.errors import BitpressError, BitpressWarning
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec

pytestmark = pytest.mark.usefixtures("kernel")


def likenesses(rows):
    """Every turn, mirror image and swap, worked out afresh."""
    found = set()
    for _ in range(4):
        rows = tuple("".join(line) for line in zip(*rows[::-1], strict=True))
        for image in (rows, rows[::-1]):
            found |= {image, tuple(row.translate({48: 49, 49: 48}) for row in image)}
    return frozenset(found)


def test_the_seed_alone_decides():
    specs = [Spec(6, 6, "easy"), Spec(8, 8, "hard")]
    one = list(batch(specs, 150, seed=5, jobs=1))
    assert one == list(batch(specs, 150, seed=5, jobs=3))
    assert one[:20] + one[150:170] == list(batch(specs, 20, seed=5))
    assert not {p.id for p in one} & {p.id for p in batch(specs, 150, seed=6)}


def test_a_seed_gives_its_ids_for_good():
    assert next(batch([Spec(7, 7, "medium")], 1, seed=1)).id == "7x7-medium-460978743219"


@pytest.mark.slow
def test_there_are_378_easy_4x4_puzzles():
    spec = Spec(4, 4, "easy")
    assert len({likenesses(puzzle.rows) for puzzle in batch([spec], 378, seed=1)}) == 378
    with pytest.raises(BitpressError, match="378 new ones were found and 379 are needed"):
        list(batch([spec], 379, seed=1))


def test_a_shape_and_its_turn_share_no_puzzle():
    specs = [Spec(4, 6, "medium"), Spec(6, 4, "medium")]
    puzzles = list(batch(specs, 100, seed=1))
    assert len({likenesses(puzzle.rows) for puzzle in puzzles}) == 200
    assert puzzles[:10] + puzzles[100:110] == list(batch(specs, 10, seed=1))


def test_answers_differ_until_the_size_has_no_more():
    sampler, spec = Sampler(distinct_answers=True), Spec(4, 4, "easy")
    assert len({puzzle.solution for puzzle in sampler.draw(spec, 72, 1)}) == 72
    with pytest.warns(BitpressWarning, match="some answers repeat"):
        list(sampler.draw(spec, 1, 2))


def test_a_level_that_the_options_rule_out():
    with pytest.raises(BitpressError, match="Lower --min-givens"):
        list(batch([Spec(10, 10, "expert", min_givens=90)], 1, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize(("rule3", "expected"), [(True, EXPERT_4X4), (False, 0)])
def test_the_number_of_expert_4x4_puzzles_by_trying_every_grid(kernel, rule3, expected):
    answers = {min(likenesses(rows)) for rows in oracle.solutions(["...."] * 4, rule3, limit=100)}
    found = set()
    for rows in answers:
        for cells in product(*((held, ".") for held in "".join(rows))):
            grid = Grid(4, 4, "".join(cells))
            if kernel.grade(grid, Rules(rule3)).level == "expert":
                found.add(likenesses(tuple(grid.rows)))
                assert cells.count(".") == 8
    assert len(answers) >= 10 and len(found) == expected
    with pytest.raises(BitpressError, match="expert 4x4 puzzles with these options"):
        list(batch([Spec(4, 4, "expert", Rules(rule3))], expected + 1, seed=1))
