"""Each reason is checked against the line itself, by trying every way to finish it."""

from itertools import product

import pytest

from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.reasons import links, parts, shortage
from publisher.logic.solver import walk

KINDS = ["6x6-hard", "8x8-expert", "7x7-medium", "9x8-hard-either", "12x12-medium"]


def positions(kind, *wanted):
    for puzzle in (puzzle_from_id(f"{kind}-{number}") for number in range(6)):
        for grid, step in walk(puzzle.grid, puzzle.rules):
            if step.kind in wanted:
                yield step, grid, puzzle.rules


def endings(text):
    """Under rule 1 alone."""
    ways = map("".join, product(*("01" if held == "." else held for held in text)))
    return {way for way in ways if "000" not in way and "111" not in way}


@pytest.mark.parametrize("kind", KINDS)
def test_every_square_of_a_step_has_a_true_reason(kind):
    steps = list(positions(kind, "line", "rule3"))
    assert steps
    for step, grid, rules in steps:
        told = parts(step, grid, rules)
        assert sorted(fill for _, part in told for fill in part.fills) == sorted(step.fills)
        for before, part in told:
            assert parts(part, before, rules) == [(before, part)]
            row, column, right = part.fills[0]
            wrong = before.filled([(row, column, "10"[int(right)])]).text(part.line)
            quota = rules.quota(len(wrong))
            if part.kind == "rule3":
                legal = {w for w in endings(wrong) if all(w.count(s) <= quota.of(s) for s in "01")}
                lines = before.rows if part.line.direction == "row" else before.columns
                assert legal == {lines[twin - 1] for twin in part.twins}
            if part.kind == "line":
                trial, needs = shortage(part, before, rules)
                symbol, other = part.symbol, "10"[int(part.symbol)]
                left = quota.of(symbol) - trial.count(symbol)
                assert endings(trial) == endings(wrong)
                assert len(needs) == left + 1 if left else other * 3 in trial.replace(".", other)
                assert len({p for group in needs for p in group}) == sum(map(len, needs))
                for way, group in product(endings(trial), needs):
                    assert symbol in [way[p] for p in group]


@pytest.mark.parametrize("kind", ["6x6-expert", "8x8-expert-norule3", "9x9-expert"])
def test_every_link_of_a_chain_has_a_true_reason(kind):
    steps = list(positions(kind, "what-if"))
    assert steps
    for step, grid, rules in steps:
        found = links(step, grid, rules)
        assert [fill for fill, *_ in found] == list(step.chain[1:])
        for done, ((row, column, symbol), easy, line) in enumerate(found, 1):
            text = grid.filled([*step.chain[:done], (row, column, "?")]).text(line)
            other = "10"[int(symbol)]
            assert (
                "?" in text
                and {
                    "pair": f"?{other * 2}" in text or f"{other * 2}?" in text,
                    "gap": f"{other}?{other}" in text,
                    "count": text.count(other) == rules.quota(len(text)).of(other),
                }[easy]
            )
