import json
from pathlib import Path

import pytest
from web.visitor import SMALL, Visitor

from publisher.logic.puzzle import puzzle_from_id

# As version 1 wrote it. Every later release must read it.
SAMPLE = (Path(__file__).parent / "stored-v1.json").read_text()


def rows(visitor, table):
    return [
        " ".join(row.split())
        for row in visitor.page.locator(f"#{table} tbody tr").all_inner_texts()
    ]


def solve_in(visitor, puzzle, seconds, *help_used):
    visitor.follow(puzzle.id).solve(puzzle, leave=1)
    visitor.press(*help_used)
    visitor.clock.fast_forward(seconds * 1000)
    visitor.solve(puzzle)
    return visitor.note.inner_text()


def test_a_game_survives_a_reload_and_a_look_elsewhere(visit):
    player = visit(SMALL.id)
    player.press("Hint", "Fill it in", "Check")
    player.clock.run_for(7000)
    begun = player.grid
    player.reload().clock.run_for(2000)
    player.press("Solve a grid")
    player.clock.run_for(9000)
    assert player.open(SMALL.id).grid == begun
    assert [player.text(name) for name in ("time", "hints", "checks")] == ["0:09", "1", "1"]


def test_best_times_count_only_solves_without_help(visit):
    player = visit()
    puzzles = [puzzle_from_id(f"6x6-easy-{number}") for number in range(5)]
    assert "best yet" in solve_in(player, puzzles[0], 50)
    assert "best yet" not in solve_in(player, puzzles[1], 60)
    assert "best yet" not in solve_in(player, puzzles[2], 5, "Hint")
    assert "best yet" not in solve_in(player, puzzles[3], 5, "Check")
    assert "best yet" in solve_in(player, puzzles[4], 40)
    assert "best yet" in solve_in(player, SMALL, 70)
    assert rows(player.reload(), "best")[:2] == ["6 × 6 0:40 1:10 – –", "8 × 8 – – – –"]


def test_a_daily_result_is_the_first_solve_and_is_kept_for_60_days(visit):
    player = visit(now="2026-11-02T12:00Z")
    puzzle = puzzle_from_id("8x8-medium-282944604")
    solve_in(player, puzzle, 75)
    player.press_twice("Start again")
    player.solve(puzzle)
    assert player.button("8×8").get_attribute("title") == "Solved!"
    player.clock.set_system_time("2027-01-01T12:00Z")
    assert rows(player.open(), "days") == ["2 Nov – 1:15 – – –"]
    player.clock.set_system_time("2027-01-02T12:00Z")
    assert rows(player.open(), "days") == []
    player.press("Hint")
    assert player.stored["daily"] == {}


def test_the_stored_sample_is_read_and_written_back_unchanged(visit):
    player = visit(SMALL.id).store(SAMPLE)
    assert [label.split(", ")[2:4] for label in player.labels[0][2:4]] == [
        ["empty", "pencilled O"],
        ["empty", "pencilled X"],
    ]
    assert player.grid == SMALL.grid.filled([(1, 1, "1"), (1, 2, "0")])
    assert [player.text(name) for name in ("time", "hints", "checks")] == ["1:23", "2", "1"]
    assert rows(player, "days") == ["2 Nov 0:45* with 1 hint 3:12 – – –"]
    assert {
        "8 × 8 – 3:12 – –",
        "10 × 10 · Trial and error 1:02:03",
        "7 × 10 · Easy · either 1:01",
    } < set(rows(player, "best"))
    player.press("New puzzle")
    assert player.link.startswith("6x6-hard-")
    assert player.stored == json.loads(SAMPLE)


def test_clearing_results_keeps_settings_and_unfinished_games(visit):
    player = visit().store(SAMPLE)
    player.press("Clear my results")
    assert player.stored == json.loads(SAMPLE)
    player.confirm()
    assert player.stored == json.loads(SAMPLE) | {"best": {}, "daily": {}}
    assert rows(player, "days") == []


def test_rubbish_in_storage_is_ignored(visit):
    game = json.loads(SAMPLE)["games"][SMALL.id]
    spoilt = [{"squares": "0" * 36}, {"squares": "01"}, {"ms": -1}, {"hints": "2"}, {"state": 3}]
    parts = [
        {"settings": {"symbols": "runes", "side": 7, "level": [], "constructor": 1}},
        {"settings": [], "games": 3, "best": "x", "daily": None},
        {"best": {"8x8-medium": "fast", "junk": 1}, "daily": {"a": {}, "b": game | {"day": "x"}}},
        {"games": {"__proto__": game, "junk": game, SMALL.id: None}},
        {"version": 2, "games": {SMALL.id: game}},
        *({"games": {SMALL.id: game | change}} for change in spoilt),
        {"games": {SMALL.id: game | {"squares": SMALL.grid.cells, "state": "solved"}}},
    ]
    player = visit(SMALL.id)
    for text in ["", "{", "null", "[1]", *(json.dumps({"version": 1} | part) for part in parts)]:
        assert player.store(text).grid == SMALL.grid, text
        player.solve(SMALL)
        assert "Solved!" in player.note.inner_text(), text


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["blocked", "full"],
)
def test_the_game_works_without_storage(visit, script):
    player = visit(SMALL.id, script=script)
    player.page.get_by_label("O / X").check()
    player.solve(SMALL)
    assert "Solved!" in player.note.inner_text()
    assert player.square(1, 1).inner_text() in "OX"
    assert rows(player, "best")[0] == "6 × 6 – 0:00 – –"


def test_two_tabs_do_not_undo_each_others_moves(visit, expect):
    first = visit(SMALL.id, now=None)
    second = Visitor(first.page.context.new_page(), first.address).open(SMALL.id)
    first.write((1, 1, "1"))
    expect(second.square(1, 1)).to_have_text("1")
    second.write((1, 2, "0"))
    expect(first.square(1, 2)).to_have_text("0")
    assert first.reload().grid == SMALL.grid.filled([(1, 1, "1"), (1, 2, "0")])
