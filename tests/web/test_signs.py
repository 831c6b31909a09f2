"""Puzzles with = and × between their squares."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from web.test_puzzles import daily
from web.test_solver import verdict
from web.visitor import HIDDEN_HINTS, LANGUAGES, PHONE, link_to, shape_of

from publisher.language.catalogue import Words, catalogue
from publisher.language.sentences import explain, rule_keys
from publisher.logic.grid import OTHER, Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.solver import walk
from publisher.play_links import grid_name
from publisher.writing.records import as_text

PINNED = (Path(__file__).parents[1] / "data" / "pinned-signs.jsonl").read_text().splitlines()
SIGNED = puzzle_from_id("6x6-medium-signs-1")
TYPED = "0 .=. .\n=\n. . . 1\n\n. .=. .\n      x\n. 0 . ."
SMALL_SIGNS = [(1, 1, 2, 1, "="), (1, 2, 1, 3, "="), (3, 2, 3, 3, "="), (3, 4, 4, 4, "x")]
SMALL = Grid.from_rows(["0...", "...1", "....", ".0.."]).with_signs(SMALL_SIGNS)
# The signs as they are drawn, each by the squares on either side of it.
DRAWN = """(nodes) => nodes.map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const beside = [...node.closest(".sheet").querySelectorAll("[role=gridcell]")].filter((it) => {
        const box = it.getBoundingClientRect();
        return box.left < x + width && x < box.right && box.top < y + height && y < box.bottom;
    });
    const places = beside.flatMap((it) => it.ariaLabel.match(/\\d+/g).slice(0, 2).map(Number));
    return [...places, node.dataset.mark.replace("×", "x")];
})"""


def drawn(visitor, which=""):
    signs = visitor.page.locator(f".board .gap{which}:has(svg):visible").evaluate_all(DRAWN)
    return tuple(sorted(map(tuple, signs)))


def tap_line(solver, first, second):
    one, other = (solver.square(*square).bounding_box() for square in (first, second))
    x, y = ((one[at] + other[at] + one["width"]) / 2 for at in "xy")
    solver.page.touchscreen.tap(x, y)


def test_ids_give_pythons_grids_and_links(visit):
    puzzles = [Puzzle.from_record(json.loads(line)) for line in PINNED]
    made = visit().page.evaluate(
        """(ids) => ids.map((id) => {
            const { spec, number, name } = readLink(id).id;
            const { shape, givens, solution } = kernel.make(spec, number);
            const link = gridLink("play", shape, givens);
            return [name, link, readLink(link).play.name, solution];
        })""",
        [puzzle.id for puzzle in puzzles],
    )
    assert made == [[p.id, grid_name(p), grid_name(p), p.answer.cells] for p in puzzles]


def test_hints_say_what_python_says(visit):
    kinds = ["6x6-medium-signs", "7x7-medium-signs", "8x8-expert-signs", "8x10-hard-signs-rule3"]
    puzzles = [puzzle_from_id(f"{kind}-{number}") for kind in kinds for number in range(5)]
    steps = [(step, grid, p.rules) for p in puzzles for grid, step in walk(p.grid, p.rules)]
    steps = [each for each in steps if each[0].kind not in ("pair", "gap", "count")]
    assert {step.kind for step, _, _ in steps} == {"sign", "line", "rule3", "what-if"}
    grids = [[shape_of(grid, rules), link_to(grid), grid.cells] for _, grid, rules in steps]
    page = visit().page
    for lang, symbols in zip(LANGUAGES, ["digits", "xo", "colours", "xo", "digits"], strict=True):
        said = page.evaluate(
            """(text) => {
                const [grids, symbols, catalogue] = JSON.parse(text);
                const words = new Words(symbols, catalogue);
                return grids.map(([plain, link, cells]) => {
                    const shape = { ...plain, signs: readLink(link).play.shape.signs };
                    return explain(kernel.nextStep(shape, cells), shape, words);
                });
            }""",
            json.dumps([grids, symbols, catalogue(lang)]),
        )
        words = Words(lang, symbols)
        assert said == [explain(*each, words) for each in steps], lang


@pytest.mark.parametrize("link", [SIGNED.id, grid_name(SIGNED)])
def test_signs_are_seen_heard_taught_and_played(visit, link):
    player = visit(link, **PHONE)
    assert (player.grid, drawn(player)) == (SIGNED.grid, SIGNED.signs)
    rules = [Words()(f"rules.{key}") for key in rule_keys(6, 6, SIGNED.rules, signs=True)]
    assert player.page.locator("#rules li").all_inner_texts() == rules
    example = player.page.locator("#example-sign")
    square, sign = (example.locator(part).first.bounding_box() for part in (".square", ".gap"))
    assert square["x"] < sign["x"] < square["x"] + square["width"] < sign["x"] + sign["width"]
    assert player.page.evaluate(HIDDEN_HINTS) == []
    assert player.grid == SIGNED.answer
    player.page.locator("#play-note").get_by_text("Another").click()
    assert player.link.startswith("6x6-medium-signs-")


def test_a_broken_sign_is_marked_with_its_squares(visit):
    player = visit(SIGNED.id)
    sign = next(s for s in SIGNED.signs if set(s.squares) <= set(SIGNED.grid.empties()))
    first, second = sign.squares
    player.write((*first, SIGNED.answer[first]), (*second, OTHER[SIGNED.answer[second]]))
    assert (drawn(player, ".broken"), player.marked("breaks a sign")) == ((sign,), {first, second})
    player.write((*second, SIGNED.answer[second]))
    assert (drawn(player, ".broken"), player.marked("breaks a sign")) == ((), set())


def test_puzzles_that_differ_only_in_signs_are_two_games(visit):
    differ = SIGNED.answer[1, 1] != SIGNED.answer[1, 2]
    assert not any(sign[:4] == (1, 1, 1, 2) for sign in SIGNED.signs)
    other = SIGNED.grid.with_signs([*SIGNED.signs, (1, 1, 1, 2, "=x"[differ])])
    player = visit(grid_name(SIGNED))
    player.press("Hint", "Fill it in")
    begun = player.grid
    assert player.follow(link_to(other, rule3=False)).grid == other
    assert player.follow(grid_name(SIGNED)).grid == begun != SIGNED.grid


def test_a_damaged_link_never_opens_without_its_signs(visit):
    visitor, link = visit(), grid_name(SIGNED)
    for damaged in (link[:-1], link.partition(".")[0], f"{link}.AA", "6x6-easy-signs-norule3-1"):
        assert "damaged" in visitor.follow(damaged).text("notice"), damaged


def test_a_site_with_signs_has_them_daily_and_at_every_level(visit, site):
    visitor = visit(address=site(signs=True))
    today = puzzle_from_id(daily("2026-11-04").id.replace("medium", "medium-signs"))
    assert (visitor.grid, visitor.text("play-title")) == (today.grid, "Puzzle 3")
    visitor.solve(today)
    assert visitor.page.locator("#best tbody tr").count() == 5
    kinds = []
    for choice in ("New puzzle", "6×6", "Hard", "Easy"):
        visitor.hesitate().press(choice)
        kinds.append(visitor.link.rpartition("-")[0])
    assert kinds == [
        "8x8-medium-signs",
        "6x6-medium-signs",
        "6x6-hard-signs-rule3",
        "6x6-easy-signs",
    ]


def test_each_printed_puzzle_has_its_own_signs(visit):
    visitor = visit(SIGNED.id, script="print = () => (document.body.dataset.printed = 1)")
    visitor.press("2 new ones")
    visitor.page.wait_for_selector("[data-printed]")
    assert "= joins two alike" in visitor.printed()[0]
    figures = visitor.page.locator("#paper figure").evaluate_all(
        """(figures) => figures.map((figure) => [
            figure.querySelector("span").textContent,
            [...figure.querySelectorAll(".sign")].map((sign) => [
                ...["y", "x"].map((at) => Math.round(2 * sign[at].baseVal.value + 0.34)),
                sign.lastChild.getAttribute("d").includes("h"),
            ]),
        ])"""
    )
    assert len(figures) == 4
    for puzzle_id, signs in figures:
        known = puzzle_from_id(puzzle_id).signs
        assert signs == [[r + r2 - 1, c + c2 - 1, mark == "="] for r, c, r2, c2, mark in known]


def test_a_tap_on_a_line_sets_a_sign(visit):
    solver = visit(link_to(SMALL.with_signs(()), "solve"), **PHONE)
    solver.page.get_by_label("Signs:").check()
    assert not solver.page.get_by_label("Rule 3").is_checked()
    solver.page.get_by_role("grid").scroll_into_view_if_needed()
    for sign in SMALL.signs:
        for _ in range(1 if sign.mark == "=" else 2):
            tap_line(solver, *sign.squares)
    for _ in range(3):
        tap_line(solver, (2, 2), (2, 3))
    assert (solver.grid, drawn(solver)) == (SMALL, SMALL.signs)
    solver.page.get_by_label("Width").select_option("2")
    solver.page.get_by_label("Width").select_option("4")
    assert solver.reload().grid == SMALL
    solver.page.get_by_label("Signs:").uncheck()
    assert solver.grid == SMALL.with_signs(())
    solver.press("Undo")
    assert solver.grid == SMALL


def test_signs_are_set_by_keys_and_buttons(visit):
    from axe_playwright_python.sync_playwright import Axe

    solver = visit(link_to(Grid.blank(4, 4), "solve"), now=None)
    solver.keys("Shift+ArrowDown")
    assert solver.text("announcer") == "same as the square below"
    solver.keys("Shift+ArrowLeft")
    assert "none on that side" in solver.note.inner_text()
    solver.page.keyboard.type("0 .=. .\n. . . 1\n. .=. .\n. 0")
    solver.square(3, 4).focus()
    solver.press("Sign below", "Sign below")
    assert solver.grid == SMALL
    results = Axe().run(solver.page)
    assert results.violations_count == 0, results.generate_report()


def test_pasted_signs_in_the_usual_spellings(visit):
    cells = [line.ljust(7).replace(".", " ") for line in TYPED.splitlines()]
    spellings = [
        TYPED,
        TYPED.replace("x", "×").replace("\n=", "\n‖").replace("\n", "\r\n"),
        TYPED.replace("\n\n", "\n").replace("0", "O").replace("1", "X"),
        "\n".join(f"   {line}" for line in TYPED.splitlines()).strip(),
        "\n".join(" ".join(line) for line in TYPED.splitlines()),
        "\n".join("\t".join(cell.strip() for cell in line) for line in cells),
    ]
    solver = visit("solve")
    for text in spellings:
        solver.paste("01\n10")
        solver.paste(text)
        assert (solver.grid, solver.page.get_by_label("Rule 3").is_checked()) == (SMALL, False), (
            text
        )
    crosses = SMALL.with_signs([(1, 2, 1, 3, "x"), (3, 4, 4, 4, "x")])
    for text in (str(crosses), str(crosses).replace("0", "O").replace("1", "X")):
        solver.paste(text)
        assert solver.grid == crosses
    for puzzle in (puzzle_from_id("8x8-hard-signs-rule3-1"), replace(SIGNED, author="Ada")):
        solver.paste(as_text(puzzle))
        assert (solver.grid, verdict(solver)[:12]) == (puzzle.grid, "One solution")
        assert solver.page.get_by_label("Rule 3").is_checked() == puzzle.rule3


def test_a_mark_that_cannot_be_placed_refuses_the_paste(visit):
    faulty = [
        TYPED.replace("\n=", "\n ="),
        TYPED.replace("      x", "     x"),
        TYPED.replace(".=.", ".<."),
        TYPED.replace("      x", "      ^"),
        TYPED.replace("0 .=", "0 .=x"),
        TYPED.replace(". . . 1", ". . . 1="),
        f"=\n{TYPED}",
        f"{TYPED}\nx",
        "0 . . .\n x\n. . . 1\n. . . .\n. 0 . .",
        "| 0 |   |\n+-=-+---+\n|   | 1 |",
        "| 0 |   |\n+-x-+---+\n|   | 1 |",
        "0\t=\t\t1\n\t1\t\t",
    ]
    solver = visit("solve")
    for text in faulty:
        solver.paste(text)
        assert (solver.grid, bool(solver.note.inner_text())) == (Grid.blank(8, 8), True), text
