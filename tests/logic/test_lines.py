import random
from itertools import product

import oracle
import pytest

from publisher.logic import lines
from publisher.logic.rules import Rules, legal_lines


@pytest.mark.parametrize(
    ("side", "count"), [(4, 6), (6, 14), (8, 34), (10, 84), (12, 208), (14, 518)]
)
def test_legal_lines_are_those_of_oeis_a177790(side, count):
    assert legal_lines(side, Rules()) == count == len(oracle.legal(side))


@pytest.mark.parametrize("odd", ["extra-one", "either"])
def test_agreement_is_that_of_the_listed_ways(odd):
    rng = random.Random(1)
    for _ in range(1500):
        length = rng.randint(2, 13)
        text = "".join(rng.choices("01.", [1, 1, 3], k=length))
        ways, quota = oracle.ways(text, odd), Rules(odd=odd).quota(length)
        struck = frozenset(rng.sample(ways, min(len(ways), rng.randint(0, 3))))
        left = [way for way in ways if way not in struck]
        options = {p: {way[p] for way in left} for p, held in enumerate(text) if held == "."}
        expected = [(p, *symbols) for p, symbols in options.items() if len(symbols) == 1]
        assert lines.tally(text, quota).ways == len(ways)
        assert [
            fill for move in lines.agreed(text, quota, struck) for fill in move.fills
        ] == expected


def test_a_line_of_four_needs_no_line_step():
    """Which is why medium 4x4 is refused without a search."""
    quota = Rules().quota(4)
    for text in map("".join, product("01.", repeat=4)):
        if any(lines.agreed(text, quota)):
            assert [*lines.pairs(text), *lines.gaps(text), *lines.counts(text, quota)]
