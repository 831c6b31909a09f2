"""Who gets which puzzles, and the pictures of the rules, without printing anything."""

import re
import warnings

import oracle
import pytest

from publisher.document.picture import GridStyle
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.drawings import pictured_rules, wording
from publisher.editions.worksheet.lesson import lesson_for
from publisher.editions.worksheet.mixes import mixes_for
from publisher.editions.worksheet.repeats import traces
from publisher.editions.worksheet.stock import deal_stock
from publisher.editions.worksheet.supply import Supply
from publisher.errors import BitpressError, BitpressWarning
from publisher.language.catalogue import Words, catalogue
from publisher.logic.levels import KINDS
from publisher.logic.puzzle import puzzles_for
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec
from publisher.progress import quietly
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings


def dealt(pupils, per_page, seed=1, week=None, **options):
    worksheet = read_settings(WorksheetSettings, None, options)
    pupils = [Pupil()] * pupils if isinstance(pupils, int) else pupils
    supply = Supply(worksheet, seed, quietly, week and week.step)
    return supply.deal(mixes_for(pupils, worksheet, week), per_page)


def secret(puzzles):
    return {trace for puzzle in puzzles for trace in traces(puzzle)}


def spread(hands):
    sums = [sum(puzzle.score for puzzle in hand) for hand in hands]
    return max(sums) / min(sums)


def different(hands, part):
    return len({getattr(puzzle, part) for hand in hands for puzzle in hand})


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("size", [6, 10])
def test_sheets_are_equally_hard_and_share_nothing(size, level, per_page):
    hands = dealt(30, per_page, size=size, level=level)
    assert {len(hand) for hand in hands} == {per_page}
    assert spread(hands) <= 1.1
    assert different(hands, "rows") == different(hands, "solution") == 30 * per_page


@pytest.mark.parametrize("options", [{}, {"min_givens": 0}, {"level": "hard"}])
@pytest.mark.parametrize("per_page", [1, 2])
def test_4x4_is_fair_up_to_its_72_answers(per_page, options):
    hands = dealt(72 // per_page, per_page, size=4, **options)
    assert spread(hands) <= 1.1 and different(hands, "solution") == 72


@pytest.mark.slow
def test_a_class_too_large_for_the_answers_is_warned():
    with pytest.warns(BitpressWarning, match="too few full 4x4 grids"):
        hands = dealt(30, 6, size=4)
    assert different(hands, "rows") == 180 and spread(hands) <= 1.1
    assert all(different([hand], "solution") == 6 for hand in hands)


@pytest.mark.slow
def test_a_class_too_large_for_the_puzzles_is_refused():
    with warnings.catch_warnings(), pytest.raises(BitpressError, match="needs 400 different 4x4"):
        warnings.simplefilter("ignore")
        dealt(100, 4, size=4, min_givens=0)


def test_the_number_of_givens_does_not_tell_the_level():
    levels = ["easy", "medium", "hard", "expert"]
    hands = dealt([Pupil(level=level) for level in levels], 4)
    assert [{puzzle.level for puzzle in hand} for hand in hands] == [{level} for level in levels]
    assert {"".join(puzzle.rows).count(".") for hand in hands for puzzle in hand} == {21}


def test_a_list_of_levels_puts_each_on_every_sheet():
    hands = dealt(10, 4, level="easy,hard")
    assert {tuple(p.level for p in hand) for hand in hands} == {("easy", "easy", "hard", "hard")}
    assert spread(hands) <= 1.1


@pytest.mark.parametrize(
    "options", [{"level": "hard"}, {"practise": "pair"}, {"week": Week(3, "count", 30)}]
)
def test_no_printed_grid_is_lopsided_or_has_a_bare_block(options):
    def is_blemished(rows):
        fewer, more = sorted(map("".join(rows).count, "01"))
        corners = ((r, c) for r in range(4) for c in range(4))
        bare = (all(row[c : c + 3] == "..." for row in rows[r : r + 3]) for r, c in corners)
        return more > 2 * fewer or any(bare)

    for pick in ("best", "any"):
        hands = dealt(10, 4, pick=pick, **options)
        assert any(is_blemished(p.rows) for hand in hands for p in hand) == (pick == "any")


@pytest.mark.parametrize("step", ["sign", "pair", "gap", "count"])
def test_every_sign_in_a_course_still_says_something(step):
    for puzzle in (p for hand in dealt(3, 4, signs=True, week=Week(1, step, 45)) for p in hand):
        assert puzzle.signs
        for row, column, row2, column2, mark in puzzle.signs:
            squares = (row - 1, column - 1), (row2 - 1, column2 - 1)
            assert "." in [puzzle.rows[r][c] for r, c in squares]
            assert len({puzzle.solution[r][c] for r, c in squares}) == (1 if mark == "=" else 2)


def test_each_wrong_picture_of_a_sign_breaks_it():
    rules = pictured_rules(wording([(6, 6, Rules(False), True)]), False, Words(), GridStyle())
    assert [(rule.right.spoken, rule.wrong.spoken) for rule in rules[2:4]] == [
        ("1 = 1", "1 = 0"),
        ("1 × 0", "1 × 1"),
    ]


def easiest_step(rows):
    """Read from the rules alone."""
    groups = rows, ["".join(column) for column in zip(*rows, strict=True)]
    lines = [(line, group) for group in groups for line in group if "." in line]

    def settles(line, ways):
        return any(held == "." and len({w[p] for w in ways}) == 1 for p, held in enumerate(line))

    tests = {
        "pair": lambda line, _: re.search(r"\.(00|11)|(00|11)\.", line),
        "gap": lambda line, _: re.search(r"0\.0|1\.1", line),
        "count": lambda line, _: len(line) // 2 in (line.count("0"), line.count("1")),
        "line": lambda line, _: settles(line, oracle.ways(line)),
        "rule3": lambda line, group: settles(line, set(oracle.ways(line)) - set(group)),
    }
    return next(kind for kind, test in tests.items() if any(test(*line) for line in lines))


@pytest.mark.parametrize("kind", ["pair", "gap", "count", "line", "rule3"])
def test_in_an_exercise_its_step_is_the_easiest(kind):
    hands = dealt(8, 2, practise=kind)
    assert spread(hands) <= 1.1 and different(hands, "solution") == 16
    for puzzle in (puzzle for hand in hands for puzzle in hand):
        assert easiest_step(puzzle.rows) == kind
        assert oracle.solutions(puzzle.rows) == [list(puzzle.solution)]
    (topic,) = lesson_for(hands[0], kind, "rule3", secret(hands[0])).topics
    assert len(topic.examples) >= 3 and len(topic.exercises) == 3
    assert {easiest_step(each.grid.rows) for each in (*topic.examples, *topic.exercises)} == {kind}


def test_puzzles_from_a_file_are_evened_out():
    stock = sorted(puzzles_for(Spec(8, 8, "medium"), tuple(range(40))), key=lambda p: p.score)
    assert spread([stock[:4], stock[-4:]]) > 1.3
    hands = deal_stock(stock, [Pupil()] * 10, 4)
    assert spread(hands) <= 1.1 and different(hands, "rows") == 40


@pytest.mark.parametrize("pupils", [5, 36])
def test_the_lesson_gives_no_answer_away(pupils):
    puzzles = [puzzle for hand in dealt(pupils, 2, size=4, level="hard") for puzzle in hand]
    topics = lesson_for(puzzles, None, None, secret(puzzles)).topics
    shown = [each.grid.rows for topic in topics for each in (*topic.examples, *topic.exercises)]
    answers = {tuple(oracle.solutions(rows)[0]) for rows in shown}
    assert answers and answers.isdisjoint(puzzle.solution for puzzle in puzzles)


def test_the_lesson_teaches_every_level_of_the_class():
    hands = dealt([Pupil(level=level) for level in ("easy", "medium", "hard", "expert")], 2)
    puzzles = [puzzle for hand in hands for puzzle in hand]
    topics = lesson_for(puzzles, None, None, secret(puzzles)).topics
    assert {each.step.kind for topic in topics for each in topic.examples} == set(KINDS) - {"sign"}


@pytest.mark.parametrize("rule3", [True, False])
@pytest.mark.parametrize(
    ("side", "odd"), [(4, "extra-one"), (6, "extra-one"), (7, "extra-one"), (7, "either")]
)
def test_each_wrong_picture_breaks_its_own_rule_and_no_other(side, odd, rule3):
    def broken(rows):
        ones = oracle.allowed_ones(len(rows[0]), odd)
        return [
            any("000" in row or "111" in row for row in rows),
            any(row.count("1") not in ones for row in rows),
            rule3 and len(set(rows)) < len(rows),
        ]

    keys = wording([(side, side, Rules(rule3, odd))])
    rules = pictured_rules(keys, side == 4, Words(), GridStyle())
    assert [rule.wrong is not None for rule in rules] == [True, True, rule3]
    for index, rule in enumerate(rules):
        assert not any(broken(rule.right.grid.rows))
        if rule.wrong:
            faults = broken(rule.wrong.grid.rows)
            # Three alike in a row of four are also too many.
            assert faults[index] and sum(faults) == 1 + (side == 4 and index == 0)


@pytest.mark.parametrize("lang", ["nl", "fr", "de", "es"])
def test_every_language_has_every_text(lang):
    def keys(table):
        return {k: keys(v) if isinstance(v, dict) else None for k, v in table.items()}

    assert keys(catalogue(lang)["worksheet"]) == keys(catalogue("en")["worksheet"])
