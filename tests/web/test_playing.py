import pytest
from web.visitor import SMALL

from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.engine import ENGINE
from publisher.logic.grid import OTHER
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.solver import walk

RIGHT = [(*square, SMALL.answer[square]) for square in SMALL.grid.empties()]
WRONG = [(row, column, OTHER[symbol]) for row, column, symbol in RIGHT]


@pytest.fixture
def player(visit):
    return visit(SMALL.id)


def counters(visitor):
    return [visitor.text(name) for name in ("time", "empties", "hints", "checks")]


def test_a_tap_cycles_through_the_symbols(visit):
    player, labels = visit(SMALL.id, has_touch=True), []
    for _ in range(4):
        labels.append(player.square(1, 2).get_attribute("aria-label"))
        player.square(1, 2).tap()
    assert labels == [f"Row 1, column 2, {held}" for held in ("empty", "0", "1", "empty")]


def test_keys_write_and_erase(player):
    player.square(1, 1).focus()
    keys = ["0", "1", "o", "x", "Backspace", "O", "X", "Delete", "Space", "Enter", "Control+0", "7"]
    held = [player.keys(key) or player.grid[1, 1] for key in keys]
    assert "".join(held) == "0101.01.0111"


def test_keys_move_and_stop_at_the_edges(player):
    player.button("Expert").focus()
    moves = [
        *[("Tab", 1, 1), ("ArrowUp", 1, 1), ("ArrowLeft", 1, 1), ("ArrowDown", 2, 1)],
        *[("ArrowRight", 2, 2), ("End", 2, 6), ("ArrowRight", 2, 6), ("ArrowLeft", 2, 5)],
        *[("PageDown", 6, 5), ("ArrowDown", 6, 5), ("ArrowUp", 5, 5), ("Home", 5, 1)],
        ("Control+End", 6, 6),
    ]
    for key, row, column in moves:
        player.keys(key)
        focused = player.page.evaluate("document.activeElement.ariaLabel")
        assert focused.startswith(f"Row {row}, column {column},"), key
    player.keys("Tab")
    assert player.page.evaluate("document.activeElement.id") == "undo"


def test_givens_cannot_change(player):
    row, column, symbol = SMALL.grid.givens()[0]
    player.square(row, column).click()
    player.keys(OTHER[symbol], "Delete", "p", OTHER[symbol])
    assert player.grid == SMALL.grid
    assert player.marked("given") == {given[:2] for given in SMALL.grid.givens()}


def test_symbols_can_be_letters_or_colours_and_are_remembered(player):
    def disc(square):
        return player.square(*square).evaluate(
            """(square) => getComputedStyle(square, "::before").background"""
        )

    player.write((1, 1, "0"), (1, 2, "1"))
    player.page.get_by_label("O / X").check()
    assert [player.square(1, column).inner_text() for column in (1, 2)] == ["O", "X"]
    assert "three Os or three Xs" in player.text("rules")
    player.page.get_by_label("Colours").check()
    assert player.reload().labels[0][:2] == ["Row 1, column 1, blue", "Row 1, column 2, amber"]
    assert "rgb(45, 98, 214)" in disc((1, 1))
    assert "rgb(242, 171, 37)" in disc((1, 2))
    assert "gradient" not in disc((1, 1))
    assert "radial-gradient" in disc(SMALL.grid.givens()[0][:2])


def test_broken_rules_are_marked_until_that_is_switched_off(player):
    def row(number, columns=range(1, 7)):
        return {(number, column) for column in columns}

    player.write(*[(1, column, "1") for column in (1, 2, 3)])
    assert player.marked("three alike") == row(1, (1, 2, 3))
    player.write((1, 3, "Delete"), (1, 4, "1"), (1, 5, "1"))
    assert player.marked("too many in a line") == row(1, (1, 2, 4, 5))
    second = SMALL.solution[1]
    player.write(*[(r, column, held) for r in (1, 2) for column, held in enumerate(second, 1)])
    assert player.marked("two equal lines") == row(1) | row(2)
    player.page.get_by_label("Mark broken rules").uncheck()
    assert player.marked("two equal lines") == set()


def test_a_hint_presents_the_next_step(player):
    def paint(square):
        return player.square(*square).evaluate("(it) => getComputedStyle(it).backgroundColor")

    step = ENGINE.next_step(SMALL.grid, SMALL.rules)
    player.press("Hint", "Hint")
    assert explain(step, SMALL.grid, SMALL.rules, Words()) in player.note.inner_text()
    assert player.note.get_attribute("aria-live") == "polite"
    assert player.marked("reason for the hint") == set(step.because)
    assert player.marked("to fill in") == {fill[:2] for fill in step.fills}
    assert len({paint(step.because[0]), paint(step.fills[0][:2]), paint((1, 1))}) == 3
    assert (player.grid, player.text("hints")) == (SMALL.grid, "1")
    player.press("Fill it in")
    assert player.grid == SMALL.grid.filled(step.fills)
    assert (player.marked("to fill in"), player.note.inner_text()) == (set(), "")
    assert player.page.evaluate("document.activeElement.id") == "hint"


def test_a_what_if_draws_its_chain(visit):
    puzzle = puzzle_from_id("6x6-expert-4")
    grid, step = next(each for each in walk(puzzle.grid, puzzle.rules) if each[1].chain)
    player = visit(puzzle.id)
    player.write(*set(grid.givens()) - set(puzzle.grid.givens()))
    player.press("Hint")
    for symbol in "01":
        drawn = {(*square, symbol) for square in player.marked(f"on trial: {symbol}")}
        assert drawn == {fill for fill in step.chain if fill[2] == symbol}
    assert player.grid == grid


def test_a_hint_marks_a_mistake_first(player):
    player.write(RIGHT[0], WRONG[3])
    player.keys("h")
    assert (player.marked("wrong"), player.marked("to fill in")) == ({WRONG[3][:2]}, set())
    assert "row {}, column {} is wrong".format(*WRONG[3]) in player.note.inner_text()
    player.press("Erase it")
    assert player.grid == SMALL.grid.filled(RIGHT[:1])


def test_check_marks_wrong_squares_for_four_seconds(player):
    player.press("Check")
    assert player.note.inner_text() == "No mistakes so far."
    player.write(WRONG[0], RIGHT[1], WRONG[5])
    player.clock.run_for(2000)
    player.press("Check")
    player.clock.run_for(3999)
    assert player.marked("wrong") == {WRONG[0][:2], WRONG[5][:2]}
    assert player.note.inner_text() == "2 squares are wrong."
    player.clock.run_for(1)
    assert (player.marked("wrong"), player.text("checks")) == (set(), "2")


def test_undo_and_redo(player):
    assert player.button("Undo").is_disabled()
    player.write(*RIGHT[:2])
    player.press("Undo", "Undo", "Redo")
    assert player.grid == SMALL.grid.filled(RIGHT[:1])
    player.keys("Control+y")
    assert player.grid == SMALL.grid.filled(RIGHT[:2])
    player.keys("Control+z")
    player.write(RIGHT[2])
    assert player.grid == SMALL.grid.filled([RIGHT[0], RIGHT[2]])
    assert player.button("Redo").is_disabled()


def test_starting_again_takes_two_taps_and_time_and_help_still_count(player):
    player.press("Hint", "Fill it in", "Check", "Start again")
    begun = player.grid
    player.clock.run_for(5000)
    player.press("Start again")  # the first tap has lapsed
    assert player.grid == begun != SMALL.grid
    player.confirm()
    player.clock.run_for(3000)
    assert (player.grid, counters(player)) == (SMALL.grid, ["0:08", str(len(RIGHT)), "1", "1"])
    player.solve(SMALL)
    assert "with 1 hint and 1 check" in player.note.inner_text()
    assert player.stored["best"] == {}


def test_showing_the_solution_takes_two_taps_and_is_help(player):
    player.press("Show solution")
    assert player.grid == SMALL.grid
    player.confirm()
    player.square(1, 1).click()
    assert (player.grid, player.note.inner_text()) == (SMALL.answer, "This is the solution.")
    player.reload().press_twice("Start again")
    player.solve(SMALL)
    assert "with a look at the solution" in player.note.inner_text()
    assert player.stored["best"] == {}


def test_time_runs_from_the_first_move_to_the_solve_while_the_grid_is_in_sight(player):
    def after(seconds):
        player.clock.fast_forward(seconds * 1000)
        return player.text("time")

    assert after(30) == "0:00"
    player.write(RIGHT[0])
    assert after(65) == "1:05"
    assert player.text("empties") == str(len(RIGHT) - 1)
    player.hide_tab(True)
    assert after(600) == "1:05"
    player.hide_tab(False)
    assert after(5) == "1:10"
    player.press("Pause")
    assert not player.page.get_by_role("grid").is_visible()
    assert player.button("Hint").is_disabled()
    assert after(600) == "1:10"
    assert not player.reload().page.get_by_role("grid").is_visible()
    player.button("Resume").first.click()
    assert after(3600) == "1:01:10"
    player.solve(SMALL)
    assert after(60) == "1:01:10"
    assert "Your time is 1:01:10, without help." in player.note.inner_text()


def test_a_full_grid_with_a_mistake_is_not_solved(player):
    player.solve(SMALL, leave=1)
    player.write(WRONG[-1])
    assert player.note.inner_text() == "The grid is full, but a rule is broken."
    player.write(RIGHT[-1], WRONG[-1])
    assert (player.grid, "Solved!" in player.note.inner_text()) == (SMALL.answer, True)


def test_the_result_is_copied_with_its_link(visit, expect):
    player = visit(permissions=["clipboard-read", "clipboard-write"], now="2026-11-02T08:00Z")
    puzzle = puzzle_from_id("8x8-medium-282944604")
    player.press("Hint", "Fill it in")
    player.clock.fast_forward(192_000)
    player.solve(puzzle)
    player.press("Copy result")
    expect(player.button("Copied")).to_be_visible()
    assert player.page.evaluate("navigator.clipboard.readText()") == (
        "Binary Puzzles · Puzzle 1 · 8 × 8 · Medium: solved in 3:12, with 1 hint. "
        f"{player.address}#{puzzle.id}"
    )


def test_without_a_clipboard_the_result_is_handed_over(visit):
    player = visit(SMALL.id, script="delete Navigator.prototype.clipboard")
    player.solve(SMALL)
    player.press("Copy result")
    assert player.page.get_by_role("textbox").input_value().endswith(f"#{SMALL.id}")


def test_pencil_marks_are_no_moves_in_ink(player):
    player.write(RIGHT[5])
    player.press("Pencil")
    player.write((1, 1, "1"), (1, 2, "1"), (1, 3, "1"), WRONG[5])
    player.square(1, 4).click()
    player.press("Check")
    assert player.note.inner_text() == "No mistakes so far."
    assert player.reload().marked("pencilled 1") == {(1, 1), (1, 2), (1, 3)}
    assert (player.marked("pencilled 0"), player.marked("three alike")) == ({(1, 4)}, set())
    assert player.grid == SMALL.grid.filled([RIGHT[5]])
    player.write((1, 1, "0"), (1, 2, "Delete"))
    assert (player.grid[1, 1], player.marked("pencilled 1")) == ("0", {(1, 3)})


def test_counts_beside_each_line_are_optional(player):
    tallies = player.page.locator("#play .tallies > *")
    assert not tallies.first.is_visible()
    player.page.get_by_label("Show counts beside each line").check()
    player.write((1, 1, "1"), (1, 2, "1"), (1, 3, "0"))
    grid = player.grid
    counts = [[str(grid.text(line).count(symbol)) for symbol in "01"] for line in grid.lines]
    assert [text.split() for text in tallies.all_inner_texts()] == counts
    assert "row has 1 × 0 and 2 × 1" in player.labels[0][5]
