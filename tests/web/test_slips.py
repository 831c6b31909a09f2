"""No slip of the finger loses work, and nothing moves under it."""

import json
from datetime import date

import pytest
from web.test_puzzles import daily
from web.test_storage import SAMPLE
from web.visitor import DESKTOP, PHONE, SMALL, link_to

from publisher.logic.grid import Grid

FIRST = [(*square, SMALL.answer[square]) for square in SMALL.grid.empties()][:3]
BEGUN = SMALL.grid.filled(FIRST)
SOLVE_SMALL = link_to(SMALL.grid, "solve")
SCREENS = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
# Where each square and control stands in the document, but for those of a note.
PLACES = """() => [...document.querySelectorAll("button, a, select, textarea, [role=gridcell]")]
    .filter((node) => node.checkVisibility() && !node.closest(".note"))
    .map((node) => node.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x, y + scrollY, width, height].map(Math.round))"""


@pytest.mark.parametrize("way", ["double tap", "held Enter"])
def test_one_gesture_does_not_both_ask_and_confirm(visit, way):
    player = visit(SMALL.id, **PHONE).store(SAMPLE)
    begun = player.grid
    for name in ("Start again", "Show solution", "Clear my results"):
        if way == "double tap":
            player.double_tap(name)
        else:
            player.button(name).focus()
            for _ in range(4):
                player.page.keyboard.down("Enter")
                player.clock.run_for(700)
            player.page.keyboard.up("Enter")
        assert player.button("Tap again").is_visible(), name
        assert (player.grid, player.stored["best"]) == (begun, json.loads(SAMPLE)["best"]), name
    player.hesitate().keys("Enter")
    assert player.stored["best"] == {}


@pytest.mark.parametrize("name", ["Start again", "Show solution"])
def test_undo_takes_back_a_restart_or_a_solution_even_after_a_reload(visit, name):
    player = visit(SMALL.id)
    player.write(*FIRST)
    player.press_twice(name)
    assert player.grid != BEGUN
    player.reload().press("Undo")
    assert player.grid == BEGUN
    player.reload().press("Undo", "Undo", "Redo")
    assert player.grid == SMALL.grid.filled(FIRST[:2])
    player.press("Redo", "Redo")
    assert "Solved" not in player.note.inner_text()


@SCREENS
def test_a_double_tap_in_the_solver_fills_in_one_step_and_no_more(visit, screen):
    solver = visit("solve", **screen)
    solver.paste(str(SMALL.grid))
    solver.write(FIRST[0])  # so that the grid differs from the paste
    for _ in range(3):
        before = solver.grid
        solver.hesitate().press("Next step")
        fills = [(*square, SMALL.answer[square]) for square in solver.marked("to fill in")]
        solver.double_tap("Fill it in")
        assert (solver.grid, solver.note.inner_text()) == (before.filled(fills), "")
        assert solver.button("Tap again").count() == 0


def test_a_double_tap_on_hint_does_not_press_what_comes_to_cover_it(visit):
    player = visit(SMALL.id, **PHONE)
    player.button("Hint").evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    player.page.evaluate("scrollBy(0, 16)")
    player.double_tap("Hint")
    assert (player.grid, player.button("Fill it in").is_visible()) == (SMALL.grid, True)


def test_quick_taps_on_one_square_and_its_neighbour_all_count(visit):
    player = visit("14x14-medium-12", **PHONE)
    for square in [(1, 5), (1, 5), (1, 6)]:
        player.square(*square).tap()
    assert (player.grid[1, 5], player.grid[1, 6]) == ("1", "0")


@SCREENS
def test_nothing_shifts_during_play_or_at_midnight(visit, screen):
    player = visit(now="2026-11-04T23:59:00Z", **screen)
    places = player.page.evaluate(PLACES)
    player.write((*player.grid.empties()[0], "1"))
    for name in ("Check", "Hint", "Start again", "Pencil", "Undo"):
        player.button(name).dispatch_event("click")
        assert player.page.evaluate(PLACES) == places, name
    player.keys("p", "h", "f")
    scrolled = player.page.evaluate("scrollY")
    player.clock.run_for(70_000)
    assert "new day" in player.note.inner_text()
    assert (player.page.evaluate(PLACES), player.page.evaluate("scrollY")) == (places, scrolled)


@SCREENS
def test_nothing_shifts_in_the_solver(visit, screen):
    solver = visit(SOLVE_SMALL, **screen)
    places = solver.page.evaluate(PLACES)
    for name in ("Next step", "Fill it in", "Use these rows", "Check the grid", "Clear grid"):
        solver.button(name).dispatch_event("click")
        assert solver.page.evaluate(PLACES) == places, name


def test_the_solver_keeps_its_steps_and_can_undo(visit):
    solver = visit(SOLVE_SMALL)
    solver.press("Next step", "Fill it in", "Next step", "Fill it in")
    stepped = solver.grid
    row, column, _ = min(set(stepped.givens()) - set(SMALL.grid.givens()))
    solver.square(row, column).click()
    assert (solver.grid, "A step filled" in solver.note.inner_text()) == (stepped, True)
    solver.square(*SMALL.grid.givens()[0][:2]).click()
    assert "Undo brings them back" in solver.note.inner_text()
    solver.press_twice("Clear grid")
    solver.paste("01\n10")
    solver.reload().press("Undo", "Undo", "Undo")
    assert solver.grid == stepped
    solver.keys("Control+y", "Control+y")
    assert solver.grid == Grid.blank(6, 6)


def test_givens_come_back_after_a_smaller_size(visit):
    solver = visit(SOLVE_SMALL)
    for label, side in [("Width", 2), ("Height", 3), ("Width", 6), ("Height", 6)]:
        solver.page.get_by_label(label).select_option(str(side))
    assert solver.grid == SMALL.grid
    solver.page.get_by_label("Width").select_option("4")
    solver.press_twice("Clear grid")
    solver.page.get_by_label("Width").select_option("6")
    assert solver.grid == Grid.blank(6, 6)


def test_yesterdays_game_is_there_after_a_look_at_another_size(visit):
    player = visit(now="2026-11-04T23:59:00Z")
    player.write((*player.grid.empties()[0], "1"))
    begun = player.grid
    player.press("10×10", "8×8")
    player.clock.run_for(70_000)
    assert player.reload().grid == begun
    player.press("Today’s puzzle", "12×12")
    assert player.reload().grid == daily("2026-11-05", 12).grid
    player.page.locator("#play").get_by_role("link", name="Puzzle 3 · Wed 4 November").click()
    assert player.ready().grid == begun


@pytest.mark.parametrize(
    "names", [[], ["Show solution"], ["Show solution", "Start again"]], ids=str
)
def test_yesterdays_game_keeps_its_undo(visit, names):
    player = visit(now="2026-11-04T23:59:00Z")
    first, second = player.grid.empties()[:2]
    player.write((*first, "1"))
    begun = player.grid
    player.write((*second, "0"))
    for name in names:
        player.press_twice(name)
    player.clock.fast_forward(70_000)
    assert player.reload().text("play-title") == "Puzzle 3"
    player.open().page.locator("#unfinished a").click()
    player.ready().hesitate().press(*["Undo"] * (1 + len(names)))
    assert player.grid == begun


def test_a_copied_grid_is_there_on_the_next_visit(visit):
    solver = visit("solve")
    solver.paste(str(SMALL.grid))
    solver.page.evaluate(
        """() => range(30).forEach((n) =>
            journal.change(() => journal.setTrail(`game ${n}`, journal.trailTo("", "01"))))"""
    )
    solver.open().press("Solve a grid")
    assert solver.grid == SMALL.grid
    solver.open(link_to(Grid.blank(4, 4), "solve")).press("Undo")
    assert solver.grid == SMALL.grid


def test_every_unfinished_game_is_listed_by_number_and_date(visit):
    def record(puzzle, state):
        effort = {"ms": 1000, "hints": 0, "checks": 0, "revealed": False}
        return {"squares": puzzle.grid.cells, "state": state, **effort}

    begun = [daily(f"2026-11-{day:02}", 6) for day in range(2, 8)]
    games = {puzzle.id: record(puzzle, "playing") for puzzle in begun}
    games |= {f"6x6-easy-{number}": record(SMALL, "solved") for number in range(60)}
    player = visit(SMALL.id, now="2027-09-01T12:00Z")
    player.store(json.dumps({"version": 1, "games": games})).write(FIRST[0])
    assert player.reload().page.locator("#unfinished a").all_inner_texts() == [
        f"Puzzle {day - 1} · {date(2026, 11, day):%a}, {day} November 2026 · 6 × 6 · Medium · 0:01"
        for day in range(7, 1, -1)
    ]
    assert "Puzzle 6" in player.text("offer")
    assert len(player.stored["games"]) == 50 + 7


@pytest.mark.parametrize("link", ["", SMALL.id])
def test_tapping_the_size_or_level_that_is_chosen_keeps_the_game(visit, link):
    player = visit(link)
    player.write((*player.grid.empties()[0], "1"))
    begun = player.grid
    player.press(*(["6×6", "Medium"] if link else ["8×8"]))
    assert (player.grid, player.link, player.button("Undo").is_enabled()) == (begun, link, True)
