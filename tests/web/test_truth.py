"""The page says nothing that is false."""

import json
from pathlib import Path

import pytest
from web.test_paper import DIALOG, holds
from web.test_solver import TINY, verdict
from web.visitor import HOPELESS, SMALL, link_to

from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import decide
from publisher.play_links import sheet_link
from publisher.writing.records import as_text

JOURNAL_KEY = "bitpress.journal.v1"
# As version 1 wrote it. Every later release must read it.
JOURNAL = (Path(__file__).parent / "journal-v1.json").read_text()


def test_starting_again_keeps_the_clock(visit):
    player = visit(SMALL.id)
    player.solve(SMALL, leave=1)
    player.clock.fast_forward(300_000)
    player.press_twice("Start again")
    player.solve(SMALL)
    assert "Your time is 5:00, without help" in player.note.inner_text()


@pytest.mark.parametrize("seen", ["solved", "shown"])
@pytest.mark.parametrize("again", ["restart", "clear", "clear, and by its grid"])
def test_retyping_a_known_answer_is_no_solve_without_help(visit, seen, again):
    player = visit(SMALL.id)
    player.solve(SMALL, leave=1)
    player.clock.fast_forward(60_000)
    player.solve(SMALL) if seen == "solved" else player.press_twice("Show solution")
    player.press_twice("Start again" if again == "restart" else "Clear my results")
    best = player.stored["best"]
    player.open(link_to(SMALL.grid) if "grid" in again else SMALL.id)
    assert player.grid == SMALL.grid
    player.solve(SMALL)
    assert "with a look at the solution" in player.note.inner_text()
    assert player.stored["best"] == best


@pytest.mark.parametrize("way", ["solution", "step", "print", "another grid"])
def test_an_answer_from_the_solver_or_the_printer_is_help(visit, way):
    player = visit(SMALL.id)
    square = SMALL.grid.empties()[0]
    player.write((*square, SMALL.answer[square]))
    if way == "print":
        player.printed()
    else:
        copied = puzzle_from_id("6x6-medium-4").grid if way == "another grid" else player.grid
        player.follow(link_to(copied, "solve"))
        player.press("Next step") if way == "step" else verdict(player, "Show solution")
        player.follow(SMALL.id)
    player.solve(SMALL)
    is_help = way != "another grid"
    assert ("with a look" in player.note.inner_text(), not player.stored["best"]) == (is_help,) * 2


def test_a_solution_shown_by_the_release_is_remembered_when_results_are_cleared(visit):
    shown = {"squares": SMALL.answer.cells, "state": "shown", "revealed": True}
    game = shown | {"ms": 0, "hints": 0, "checks": 0}
    player = visit().store(json.dumps({"version": 1, "games": {SMALL.id: game}}))
    player.press_twice("Clear my results")
    player.open(SMALL.id).solve(SMALL)
    assert "with a look at the solution" in player.note.inner_text()


def test_with_storage_full_no_best_time_is_claimed(visit):
    player = visit(SMALL.id, script="Storage.prototype.setItem = () => { throw new Error('full') }")
    player.solve(SMALL, leave=1)
    assert "not saving" in player.note.inner_text()
    player.solve(SMALL)
    assert "not saving" in player.note.inner_text()
    assert "best" not in player.note.inner_text()


def test_the_journal_sample_is_read_and_rubbish_is_not(visit):
    def reopen(journal):
        player.open().page.evaluate(
            f"(text) => localStorage.setItem('{JOURNAL_KEY}', text)", journal
        )
        return player.open(SMALL.id)

    player = visit().store((Path(__file__).parent / "stored-v1.json").read_text())
    trail = json.loads(JOURNAL)["trails"][SMALL.id]
    spoilt = [{"past": ["1" * 36]}, {"past": "x"}, {"now": "0"}, {"told": None}]
    parts = [{"trails": {SMALL.id: trail | change}, "seen": 3, "sheets": []} for change in spoilt]
    for rubbish in ["{", "null", *(json.dumps({"version": 1} | part) for part in parts)]:
        assert reopen(rubbish).button("Undo").is_disabled(), rubbish
    reopen(JOURNAL).press("Undo")
    assert player.grid == SMALL.grid
    seen = puzzle_from_id("6x6-easy-1")
    player.open(seen.id).solve(seen)
    assert "with a look at the solution" in player.note.inner_text()


def test_tables_are_read_with_their_blank_cells(visit):
    cells = [[held.replace(".", " ") for held in row] for row in TINY.rows]
    framed = ["| " + " | ".join(row) + " |" for row in cells]
    tables = [
        framed,
        ["|".join(row) for row in cells],
        [framed[0], "|---|:-:|---|---|", *framed[1:]],
        [line for row in framed for line in ("+---+---+---+---+", row)],
        ["┌───┬───┬───┬───┐", *(row.replace("|", "│") for row in framed), "└───┴───┴───┴───┘"],
        [f"{row[:2]} | {row[2:]}" for row in TINY.rows],
        [line for row in TINY.rows for line in (row, "")],
    ]
    solver = visit("solve")
    for lines in tables:
        solver.write((1, 1, "1"))
        solver.paste("\n".join(lines))
        assert solver.grid == TINY, lines


def test_a_paste_that_could_be_misread_is_refused(visit):
    one, other = puzzle_from_id("8x8-easy-1"), puzzle_from_id("8x8-easy-2")
    doubtful = [
        f"{one.grid}\n{other.grid}",
        f"{one.grid}\n\n{other.grid}",
        as_text(one) + as_text(other),
        "\n".join(f"{left}   {right}" for left, right in zip(one.rows, other.rows, strict=True)),
        f"{one.grid.cells[:16]}\n{other.grid.cells[:16]}",
        "\n".join(",".join(row) + "," for row in TINY.rows),
        "| | | | |\n|---|---|---|---|\n" + "\n".join(f"|{'|'.join(row)}|" for row in TINY.rows),
        "\n".join(as_text(one).splitlines()[:-2]),
    ]
    solver = visit(link_to(SMALL.grid, "solve"))
    for text in doubtful:
        solver.paste(text)
        assert "set the width and the height first" in solver.note.inner_text(), text
        assert solver.grid == SMALL.grid
    solver.paste(" 1 0\n1 0 \n 0 1\n11  ")
    assert (solver.grid, "Write a dot" in solver.note.inner_text()) == (SMALL.grid, True)
    solver.page.get_by_label("Width").select_option("8")
    solver.page.get_by_label("Height").select_option("16")
    solver.paste(doubtful[0])
    assert solver.grid == Grid.from_rows([*one.rows, *other.rows])


def test_only_a_statement_of_the_rules_changes_them(visit):
    solver = visit(link_to(TINY, "solve", rule3=False))
    headings = {"# From Tuesday (page 4)": False, "# 4x4-easy-1 (easy)": True, "# no rule 3": False}
    for heading, ticked in headings.items():
        solver.paste(f"{heading}\n{TINY}")
        assert solver.page.get_by_label("Rule 3").is_checked() == ticked, heading


def test_steps_that_end_badly_under_rule_3_say_so(visit, expect):
    puzzles = (puzzle_from_id(f"6x6-medium-norule3-{number}") for number in range(99))
    puzzle = next(p for p in puzzles if decide(p.grid, Rules()).verdict == "none")
    solver = visit(link_to(puzzle.grid, "solve"))
    solver.keys(*"hf" * 30, "h")
    expect(solver.note).to_contain_text("Without rule 3 this grid can be solved")
    solver.press("Switch rule 3 off")
    assert (solver.grid, verdict(solver)[:12]) == (puzzle.grid, "One solution")
    solver.paste("000.\n....\n....\n....")
    solver.page.get_by_label("Rule 3").check()
    assert "rule 3" not in verdict(solver)


def test_the_solver_prints_one_of_several_solutions_as_that(visit):
    solver = visit(link_to(Grid.blank(6, 6), "solve"), script=DIALOG)
    verdict(solver, "Show solution")
    assert "One of several solutions" in solver.printed()[1]
    assert "Answer" not in solver.printed()[1]
    solver.paste(str(SMALL.grid))
    solver.hesitate().press("Print")
    solver.page.wait_for_selector("[data-printed]")
    (page,) = solver.printed()
    assert holds(page, SMALL.grid.cells)
    verdict(solver, "Show solution")
    assert "Answers" in solver.printed()[1]


def test_nothing_blank_is_printed_while_a_puzzle_is_made(visit):
    visitor = visit(link_to(HOPELESS), script=DIALOG)
    assert visitor.text("print-this") == "This puzzle"
    visitor.page.evaluate("Worker.prototype.postMessage = () => {}; location.hash = '8x8-easy-1'")
    visitor.page.wait_for_selector("[data-state=waiting]")
    assert visitor.button("This puzzle and its answer").is_disabled()
    assert "still being made" in visitor.printed()[0]


def test_a_worksheets_link_opens_in_its_symbols_and_hides_the_level(visit, site):
    query, link = sheet_link("https://example.org/", SMALL, "circles")[20:].split("#")
    pupil = visit(script=DIALOG)
    pupil.page.get_by_label("O / X").check()
    pupil.page.goto(f"{site()}{query}#{link}")
    assert pupil.ready().labels[1][2] == "Row 2, column 3, white, given"
    assert "white circle" in pupil.text("invitation")
    pupil.write((1, 1, SMALL.answer[1, 1]))
    pupil.open(link)  # as from the list of unfinished games
    assert "white circle" in pupil.text("invitation")
    pupil.page.get_by_label("0 / 1").check()
    pupil.solve(SMALL)
    shown = [pupil.text("play"), pupil.page.title(), *pupil.printed()]
    assert ("Solved!" in shown[0], "Medium" in str(shown), pupil.stored["best"]) == (
        True,
        False,
        {},
    )
