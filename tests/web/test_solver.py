import pytest
from web.visitor import HOPELESS, SMALL, link_to

from publisher.language.catalogue import Words
from publisher.language.sentences import explain
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules, is_solution
from publisher.logic.solver import walk
from publisher.writing.records import as_text

TINY = Grid.from_rows([".1.0", "..0.", ".0..", "11.0"])


@pytest.fixture
def solver(visit):
    return visit("solve")


def verdict(solver, button="Check the grid"):
    solver.press(button)
    solver.note.locator("strong").wait_for()
    return " ".join(solver.note.inner_text().split())


def test_a_grid_is_typed_at_any_size_and_lives_in_the_link(visit):
    solver = visit()
    solver.press("Solve a grid")
    solver.page.get_by_label("Width").select_option("16")
    solver.page.get_by_label("Height").select_option("4")
    solver.page.get_by_label("Rule 3").uncheck()
    solver.square(4, 16).click()
    solver.write((1, 2, "x"), (2, 2, "0"), (2, 2, "Backspace"))
    typed = Grid.blank(16, 4).filled([(4, 16, "0"), (1, 2, "1")])
    assert solver.link == link_to(typed, "solve", rule3=False)
    other = visit(solver.link)
    assert (other.grid, other.page.get_by_label("Rule 3").is_checked()) == (typed, False)
    other.page.get_by_label("Width").select_option("4")
    assert other.grid == Grid.blank(4, 4).filled([(1, 2, "1")])


def test_pasted_rows_in_the_usual_spellings(solver):
    spellings = [
        ".1.0\r\n..0.\r\n.0..\r\n11.0\r\n",
        "4\n.1.0\n..0.\n.0..\n11.0",
        ".1.0 / ..0. / .0.. / 11.0",
        "_ X _ O\n_ _ o _\n\n- O - -\nx x ? O",
        "\t1\t\t0\n\t\t0\t\n\t0\t\t\n1\t1\t\t0\n",
        TINY.cells,
    ]
    for text in spellings:
        solver.write((1, 1, "1"))
        solver.paste(text)
        assert solver.grid == TINY, text
    odd = puzzle_from_id("7x10-medium-norule3-either-8")
    solver.paste(as_text(odd))
    assert solver.link == link_to(odd.grid, "solve", False, "either")


def test_pasting_onto_the_grid(visit):
    solver = visit("solve", permissions=["clipboard-read", "clipboard-write"])
    solver.page.evaluate("(text) => navigator.clipboard.writeText(text)", str(TINY))
    solver.square(1, 1).focus()
    solver.keys("ControlOrMeta+v")
    assert solver.grid == TINY


def test_a_bad_paste_names_its_fault_and_changes_nothing(solver):
    faults = {
        " \n": "no grid",
        "01..\n0.2.": "Row 2 holds “2”",
        "01..\n0..\n....": "row 1 has 4 squares, and row 2 has 3",
        "." * 33 + "\n" + "." * 33: "33 × 2",
    }
    for text, message in faults.items():
        solver.paste(text)
        assert message in solver.note.inner_text()
    assert solver.grid == Grid.blank(8, 8)


def test_next_step_goes_on_to_the_end(solver):
    solver.press("Next step")
    assert "No square follows" in solver.note.inner_text()
    solver.paste(str(TINY))
    for grid, step in walk(TINY, Rules()):
        assert solver.grid == grid
        solver.press("Next step")
        assert explain(step, grid, Rules(), Words()) in solver.note.inner_text()
        assert solver.marked("to fill in") == {fill[:2] for fill in step.fills}
        solver.press("Fill it in")
    solver.reload().press("Next step")
    assert "The grid is full" in solver.note.inner_text()
    solver.write((1, 2, "Delete"))  # the steps may have rested on it
    assert solver.grid == TINY.without([(1, 2)])


def test_each_verdict(solver, verdicts):
    told = {
        ("none", None): "No solution",
        ("multiple", None): "Several solutions",
        ("unique", "easy"): "One solution Logic alone finishes it. Level: Easy.",
        ("unique", "hard"): "One solution Logic alone finishes it. Level: Hard.",
        ("unique", "expert"): "One solution Logic alone does not finish it: it takes a what-if.",
        ("unique", "search"): "One solution Logic alone does not finish it: it takes trial",
    }
    for kind, message in told.items():
        known = next(v for v in verdicts if (v["verdict"], v.get("level")) == kind)
        solver.follow(link_to(Grid.from_rows(known["rows"]), "solve", known["rule3"], known["odd"]))
        assert verdict(solver).startswith(message)


def test_rule_3_decides_the_verdict(visit):
    solver = visit(link_to(Grid.from_rows(["0101", "0101", "....", "...."]), "solve"))
    assert verdict(solver).startswith("No solution The marked squares break a rule.")
    assert len(solver.marked("two equal lines")) == 8
    solver.page.get_by_label("Rule 3").uncheck()
    assert verdict(solver).startswith("One solution")


def test_an_impossible_shape_is_named_at_once(solver):
    solver.page.get_by_label("Width").select_option("6")
    solver.page.get_by_label("Height").select_option("16")
    assert "No 6 × 16 grid exists under rule 3" in solver.note.inner_text()
    solver.page.get_by_label("Height").select_option("7")
    assert "Make it square" in verdict(solver)
    solver.page.get_by_label("A line of odd length").select_option("either")
    assert verdict(solver).startswith("Several solutions")


def test_show_solution_and_clear_grid(visit):
    solver = visit(link_to(SMALL.grid, "solve"))
    verdict(solver, "Show solution")
    assert solver.grid == SMALL.answer
    solver.press("Hide solution", "Clear grid")
    assert solver.grid == SMALL.grid
    solver.confirm()
    assert solver.grid == Grid.blank(6, 6)
    assert "one of them" in verdict(solver, "Show solution")
    assert is_solution(solver.grid, Grid.blank(6, 6), Rules())
    assert len(solver.marked("solutions differ here")) >= 4


def test_a_hard_grid_is_undecided_and_the_page_stays_alive(visit, expect):
    solver = visit(link_to(HOPELESS, "solve"))
    solver.press("Check the grid")
    solver.clock.run_for(9900)
    assert solver.note.inner_text() == "Working on it…"
    solver.clock.run_for(100)
    expect(solver.note).to_contain_text("Undecided")
    solver.press("Check the grid")
    solver.write((1, 8, "1"))  # a verdict on the grid as it was must not follow
    solver.clock.run_for(20_000)
    assert (solver.grid[1, 8], solver.note.inner_text()) == ("1", "")


def test_a_damaged_link_gets_a_message_and_an_empty_grid(visit):
    solver = visit(link_to(TINY, "solve")[:-2])
    assert "damaged" in solver.text("notice")
    assert solver.grid == Grid.blank(8, 8)


@pytest.mark.parametrize(
    "typed", [".1.0\n..0.\n.0..\n11.0\n\n", ". 1 . 0 \n. . 0\n. 0\n1 1 . 0 ", "_1_0??0*-0--11_01"]
)
def test_rows_are_typed_as_in_a_text(visit, typed):
    solver = visit(link_to(Grid.blank(4, 4), "solve"))
    solver.page.keyboard.type(typed)
    assert solver.grid == TINY
    assert ("typed already" in solver.note.inner_text()) == typed.endswith("1")
    solver.keys("Backspace", "1")
    assert solver.grid == TINY.without([(4, 4)]).filled([(4, 4, "1")])


def test_typing_goes_to_the_grid_once_the_size_is_chosen(solver):
    solver.page.get_by_label("Width").select_option("4")
    solver.page.get_by_label("Height").focus()
    solver.page.get_by_label("Height").select_option("4")
    solver.page.keyboard.type("10")
    assert solver.grid == Grid.from_rows(["10..", *["...."] * 3])
    solver.button("Solve a grid").focus()
    solver.keys("Tab", "1", "0", "Tab", "6", "1", "1", "0")
    assert solver.grid == Grid.from_rows(["110.......", *["." * 10] * 5])


def test_x_among_digits_is_never_taken_for_a_1_in_silence(solver):
    spaced = "\n".join(" ".join(row) for row in TINY.rows)
    for text in (str(TINY).replace(".", "x"), spaced.replace(".", "X")):
        solver.paste("01\n10")
        solver.paste(text)
        assert solver.grid == TINY, text
    for text in ("x1.0\n..0.\n.0..\n11.0", "0xx0\nxxxx\nx0xx\nxxxx", "o1o0\noo0o\no0oo\n11o0"):
        solver.paste(text)
        assert (solver.grid, "not clear what" in solver.note.inner_text()) == (TINY, True), text
    solver.square(1, 1).focus()
    solver.keys("1", "x")
    assert "Type a dot" in solver.note.inner_text()
