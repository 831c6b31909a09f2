import re

import pytest

from publisher.errors import BitpressError
from publisher.language.catalogue import Words, catalogue
from publisher.language.sentences import explain, short_rules
from publisher.layout import Layout
from publisher.logic.levels import KINDS
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import walk

OTHER_LANGUAGES = ["nl", "fr", "de", "es"]


def values_by_key(words, prefix=""):
    """The values that each text needs. Names of symbols are a matter of grammar."""
    found, free = (
        {},
        set(catalogue("en")["symbols"]["digits"]) | {"count", "others", "this", "a_this", "these"},
    )
    for key, entry in words.items():
        if isinstance(entry, dict) and "other" in entry:
            entry = " ".join(entry.values())
        if isinstance(entry, dict):
            found |= values_by_key(entry, f"{prefix}{key}.")
        else:
            found[prefix + key] = set(re.findall(r"\{(\w+)\}", str(entry))) - free
    return found


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_each_language_says_all_that_english_says(lang):
    assert values_by_key(catalogue(lang)) == values_by_key(catalogue("en"))


@pytest.mark.parametrize("lang", ["en", *OTHER_LANGUAGES])
@pytest.mark.parametrize("symbols", ["digits", "xo", "circles"])
def test_each_step_names_its_squares(lang, symbols):
    puzzles = map(puzzle_from_id, ["8x8-expert-5", "6x6-medium-signs-1"])
    words, kinds = Words(lang, symbols), set()
    for grid, step, rules in ((*at, p.rules) for p in puzzles for at in walk(p.grid, p.rules)):
        text = explain(step, grid, rules, words)
        kinds.add(step.kind)
        for row, column, symbol in step.fills:
            assert {str(row), str(column)} <= set(re.findall(r"\d+", text))
            assert words.one(symbol) in text
    assert kinds == set(KINDS)


def test_printed_rules_match_the_puzzle():
    assert "as many Os as Xs. No two rows" in short_rules(6, 6, Rules(), Words(symbols="xo"))
    assert "1s outnumber 0s by one" in short_rules(7, 7, Rules(), Words())
    assert "one more of either" in short_rules(7, 8, Rules(odd="either"), Words())
    assert short_rules(6, 6, Rules(rule3=False), Words()).endswith("may repeat.")


def test_a_users_language_falls_back_on_english(tmp_path):
    (tmp_path / "languages/it").mkdir(parents=True)
    (tmp_path / "languages/it/puzzle.toml").write_text('[levels]\neasy = "Facile"')
    words = Words("it", layout=Layout(tmp_path))
    assert (words("levels.easy"), words("levels.hard")) == ("Facile", "Hard")
    with pytest.raises(BitpressError, match="de, en, es, fr, nl"):
        Words("it")


def test_plurals_and_lists_follow_the_language(tmp_path):
    (tmp_path / "languages/pl-PL").mkdir(parents=True)
    forms = '{ one = "pole", few = "pola", other = "pól" }'
    (tmp_path / "languages/pl-PL/own.toml").write_text(
        f'squares = {forms}\n[joints]\nand = "oraz"\nor = "lub"', "utf-8"
    )
    polish = Words("pl-pl", layout=Layout(tmp_path))
    assert [polish("squares", count=n) for n in (1, 3, 5, 22)] == ["pole", "pola", "pól", "pola"]
    assert polish.series(["1", "2", "3"]) == "1, 2 oraz 3"
    assert Words("fr")("check.squares", count=0, number=0) == "0 case"
    assert Words("es").series(["1", "2", "3"], "or") == "1, 2 o 3"
    assert Words().series(["1", "2", "3"]) == "1, 2 and 3"
    assert Words("de").number(1000) == "1.000"
