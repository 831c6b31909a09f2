"""Puzzles with = and x between their squares."""

import json
import math
import random
import time
from itertools import product
from pathlib import Path

import oracle
import pytest

from publisher.batch.draw import batch, fingerprint
from publisher.errors import BitpressError
from publisher.logic import lines, repairs, solver
from publisher.logic.grid import Grid, Sign
from publisher.logic.levels import GENERATED
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.repairs import Mender
from publisher.logic.rules import Rules, breaches, is_solution
from publisher.logic.sign_reasons import has_open_signs, plainest
from publisher.logic.spec import parse_id
from publisher.logic.tuning import tuned
from publisher.play_links import grid_name
from publisher.writing.records import as_csv, as_fields, as_text, refuse_inexpressible

PUBLISHED = Path(__file__).parents[3] / "shared" / "data" / "signs.jsonl"
SMALL = Grid.from_rows(["0...", "...1"], [(1, 2, 1, 3, "="), (2, 4, 1, 4, "×")])


def count_solutions(grid, rules):
    return len(oracle.solutions(grid.rows, rules.rule3, rules.odd, signs=grid.signs))


def with_flipped(grid, sign):
    return grid.with_signs(each.flipped() if each == sign else each for each in grid.signs)


def test_signs_are_sorted_typed_and_recorded():
    assert SMALL.signs == (Sign(1, 2, 1, 3, "="), Sign(1, 4, 2, 4, "x"))
    assert str(SMALL) == "0 .=. .\n      x\n. . . 1"
    assert Grid.from_record(json.loads(json.dumps(SMALL.record()))) == SMALL
    assert SMALL.with_signs(()).record() == {"rows": ["0...", "...1"]}


@pytest.mark.parametrize(
    ("signs", "message"),
    [
        ("=", "must be a list"),
        ([[1, 1, 1, 2]], "not a sign"),
        ([[1, 1, 1, 2, "+"]], "not a sign"),
        ([[1, "1", 1, 2, "="]], "not a sign"),
        ([[0, 1, 1, 1, "="]], "outside"),
        ([[2, 4, 3, 4, "="]], "outside"),
        ([[1, 1, 2, 2, "="]], "neighbouring"),
        ([[1, 1, 1, 2, "="], [1, 2, 1, 1, "x"]], "both = and x"),
    ],
)
def test_signs_that_make_no_sense(signs, message):
    with pytest.raises(BitpressError, match=message):
        SMALL.with_signs(signs)


@pytest.mark.parametrize("id", ["6x6-medium-signs-1", "6x8-expert-signs-rule3-2"])
def test_turns_mirrors_and_swaps_carry_the_signs(id):
    puzzle = puzzle_from_id(id)
    grid = puzzle.grid
    images = [*grid.images(), *grid.swapped().images()]
    assert len({image.key for image in images}) == 16
    assert {fingerprint(image) for image in images} == {fingerprint(grid)}
    assert {solver.decide(image, puzzle.rules)[2:] for image in images} == {
        (puzzle.level, puzzle.score)
    }
    others = grid.with_signs(()), with_flipped(grid, grid.signs[0]), grid.with_signs(grid.signs[1:])
    assert len({fingerprint(each) for each in (grid, *others)}) == 4


def test_what_ledgers_and_printed_links_hold_never_changes():
    assert SMALL.with_signs(()).canonical() == "4:...01..."
    assert SMALL.canonical() == "4:. . . 0      x1 .=. ."
    puzzle = Puzzle.of(SMALL, SMALL, "easy", 0, Rules(False))
    assert grid_name(puzzle) == "play-4x2-norule3-ARI.A6I"  # the signs are the bytes 3 and 162


def test_records_and_ids():
    puzzle = puzzle_from_id("6x6-hard-signs-rule3-1")
    assert puzzle.rule3 and not puzzle_from_id("6x6-easy-signs-1").rule3
    assert Puzzle.from_record(json.loads(json.dumps(puzzle.record()))) == puzzle
    assert as_text(puzzle).startswith("# 6x6-hard-signs-rule3-1 (hard, with rule 3)\n")
    plain = puzzle_from_id("6x6-easy-1")
    head, first, second = as_csv(as_fields(p.record()) for p in (plain, puzzle)).splitlines()
    assert head.endswith(",signs") and first.endswith(",") and second.endswith(']]"')
    with pytest.raises(BitpressError, match="cannot hold signs"):
        refuse_inexpressible("unruly", 6, 6, signs=True)
    for id, message in (("hard-signs", "--rule3"), ("easy-signs-min71", "0 to 70")):
        with pytest.raises(BitpressError, match=message):
            parse_id(f"6x6-{id}-1")


def random_lines(count):
    rng = random.Random(1)
    for _ in range(count):
        length, odd = rng.randint(4, 10), rng.choice(["extra-one", "either"])
        text = "".join(rng.choices("01.", [1, 1, 7], k=length))
        yield text, "".join(rng.choices("=x ", [2, 2, 9], k=length - 1)), odd


def test_a_line_has_the_ways_that_keep_its_signs():
    for text, marks, odd in random_lines(300):
        ways = oracle.ways(text, odd, marks)
        ones = tuple(sum(way[p] == "1" for way in ways) for p in range(len(text)))
        assert lines.tally(text, Rules(odd=odd).quota(len(text)), marks) == (len(ways), ones)


def test_every_reason_given_for_a_line_step_is_true():
    arguments = set()
    for text, marks, odd in random_lines(2500):
        quota = Rules(odd=odd).quota(len(text))
        easy = *lines.signs(text, marks), *lines.pairs(text), *lines.gaps(text)
        if easy or list(lines.counts(text, quota)) or not has_open_signs(text, marks):
            continue
        if list(lines.agreed(text, quota, marks=marks)):
            reason, ways = plainest(text, marks, quota), oracle.ways(text, odd, marks)
            arguments.add(reason.argument)
            assert reason.fills and all(w[p] == s for w in ways for p, s in reason.fills)
            for need, way in product(reason.needs, [] if reason.trial else ways):
                assert sum(way[p] == reason.symbol for p in need.positions) >= need.amount
    assert arguments >= {"beside", "placed", "double", "breaks"}


@pytest.mark.parametrize(
    "name",
    [
        "4x4-medium-signs",
        "4x4-expert-signs",
        "6x6-easy-signs",
        "6x6-medium-signs-rotate",
        "6x6-easy-signs-min70",
        "7x7-expert-signs-rotate",
        "5x8-hard-signs-rule3-either",
        "10x10-medium-signs",
    ],
)
def test_what_a_generated_puzzle_promises(kernel, name):
    spec = parse_id(f"{name}-0")[0]
    for puzzle in batch([spec], 8, 1, 1):
        grid, level = puzzle.grid, GENERATED.index(spec.level)
        found = oracle.solutions(grid.rows, puzzle.rule3, puzzle.odd, signs=grid.signs)
        assert found == [list(puzzle.solution)]
        finished = [kernel.reach(grid, puzzle.rules, each).is_full for each in GENERATED]
        assert finished.index(True) == level
        assert 1 <= len(grid.givens()) <= 3 * len(grid.signs)
        assert all(
            "." in (grid[one], grid[other]) for one, other in (s.squares for s in grid.signs)
        )
        if spec.symmetry == "rotate":
            turned = list(grid.images())[2]
            assert turned.empties() == grid.empties()
            assert [s.squares for s in turned.signs] == [s.squares for s in grid.signs]


def test_a_broken_sign_is_a_breach_and_no_solution():
    puzzle = puzzle_from_id("6x6-easy-signs-1")
    sign = puzzle.signs[0]
    (breach,) = breaches(with_flipped(puzzle.answer, sign), puzzle.rules)
    assert (breach.broken, breach.squares) == ("sign", sign.squares)
    assert not is_solution(puzzle.answer, with_flipped(puzzle.grid, sign), puzzle.rules)


@pytest.mark.parametrize("patience", [1, 300], ids=["by SAT", "by search"])
def test_a_mistyped_sign_is_judged_blamed_and_suspected(monkeypatch, patience):
    monkeypatch.setattr(solver, "PATIENCE", patience)
    monkeypatch.setattr(repairs, "PATIENCE", patience)
    monkeypatch.setattr(repairs, "GENERATED", GENERATED if patience > 1 else ())
    conflicts = 0
    for number in range(10):
        puzzle = puzzle_from_id(f"6x6-expert-signs-{number}")
        rules, wrong = puzzle.rules, puzzle.signs[number % 4].flipped()
        grid = with_flipped(puzzle.grid, wrong.flipped())
        expected = count_solutions(grid, rules)
        assert len(solver.two_solutions(grid, rules, math.inf)) == expected
        mender = Mender(grid, rules, math.inf)
        mending = [s for s in grid.signs if count_solutions(with_flipped(grid, s), rules) == 1]
        assert wrong in mending and mender.suspect_signs() == mending
        if not expected:
            conflicts += 1
            squares, signs = mender.conflict(), set(mender.conflict_signs())
            core = grid.without(set(grid.squares()) - set(squares)).with_signs(signs)
            assert wrong in signs and not count_solutions(core, rules)
            assert all(count_solutions(core.without([square]), rules) for square in squares)
            assert all(count_solutions(core.with_signs(signs - {s}), rules) for s in signs)
    assert conflicts


def test_repairs_and_tuning_keep_the_signs():
    puzzle = puzzle_from_id("6x6-medium-signs-1")
    rules, meant = puzzle.rules, puzzle.answer.with_signs(())  # as a typed answer is
    grid = puzzle.grid.without(given[:2] for given in puzzle.grid.givens()[1:])
    two = solver.decide(grid, rules).solutions
    added = Mender(grid, rules, time.monotonic() + 60).additions(two, meant)
    assert solver.decide(grid.filled(added), rules).solutions == (puzzle.answer,)
    easy = tuned(puzzle.grid, meant, rules, "easy", 60)
    assert easy.signs == puzzle.signs and solver.decide(easy, rules).level == "easy"


@pytest.mark.skipif(not PUBLISHED.exists(), reason="needs the published puzzles")
def test_published_puzzles_and_their_week():
    scores = {}
    for known in map(json.loads, PUBLISHED.read_text().splitlines()):
        decision = solver.decide(Grid.from_record(known), Rules(False))
        assert (decision.level, decision.solutions[0].rows) == (known["level"], known["solution"])
        scores.setdefault(known["publisher_label"], []).append(decision.score)
    pairs = list(
        product(scores["Saturday"] + scores["Sunday"], scores["Monday"] + scores["Tuesday"])
    )
    assert sum(late > early for late, early in pairs) / len(pairs) >= 0.88
