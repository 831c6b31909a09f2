import re

import pytest

from publisher.errors import BitpressError
from publisher.logic.rules import SUFFIX, UNSTATED, Rules, StatedRules

WRITTEN = {
    Rules(): "",
    Rules(rule3=False): "-norule3",
    Rules(odd="either"): "-either",
    Rules(False, "either"): "-norule3-either",
}


@pytest.mark.parametrize(("rules", "suffix"), WRITTEN.items())
def test_each_way_to_write_the_rules_reads_back(rules, suffix):
    assert rules.suffix() == suffix
    assert rules.suffix("_") == suffix.replace("-", "_")
    assert re.fullmatch(SUFFIX, suffix)
    assert Rules.from_suffix(suffix) == Rules.from_suffix(rules.suffix("_")) == rules
    assert StatedRules.from_record(rules.record()) == rules.stated()
    assert StatedRules.from_heading(f"Puzzle 1 ({', '.join(rules.notes())})").resolved() == rules


def test_an_option_overrules_only_what_it_states():
    in_file = StatedRules(False, "either")
    assert StatedRules(rule3=True).over(in_file).resolved() == Rules(True, "either")
    assert UNSTATED.over(in_file).resolved() == Rules(False, "either")
    assert UNSTATED.resolved() == Rules()


@pytest.mark.parametrize("record", [{"rule3": "perhaps"}, {"odd": "even"}, {"odd": []}])
def test_a_record_with_unknown_rules_is_refused(record):
    with pytest.raises(BitpressError, match=f"Its {next(iter(record))} is"):
        StatedRules.from_record(record)
