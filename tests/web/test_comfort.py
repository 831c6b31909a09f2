"""Hints, keys, links and touch targets."""

from io import BytesIO

import pytest
from PIL import Image
from web.test_solver import TINY
from web.test_storage import SAMPLE
from web.visitor import HIDDEN_HINTS, PHONE, SMALL, link_to

from publisher.logic.engine import ENGINE
from publisher.logic.grid import OTHER, Grid
from publisher.logic.puzzle import puzzle_from_id

SMALL_TARGETS = """() => [...document.querySelectorAll("a,button,select,textarea,summary,input")]
    .map((node) => node.closest("label") ?? node)
    .filter((node) => node.checkVisibility())
    .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map((node) => node.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize(("link", "lang"), [("14x14-expert-1", "en"), ("8x8-expert-2", "de")])
def test_each_hint_is_in_view_with_its_squares_on_a_short_phone(visit, site, link, lang):
    assert visit(link, address=site(lang=lang), **PHONE).page.evaluate(HIDDEN_HINTS) == []


@pytest.mark.parametrize(("query", "height"), [("", 560), ("?embed", 640)])
def test_a_very_long_hint_scrolls_and_leaves_its_squares_in_view(visit, site, query, height):
    frame = {"viewport": {"width": 360, "height": height}}
    page = visit("10x10-hard-1", address=site() + query, **frame).page
    page.evaluate("void (explain = () => 'Many more words. '.repeat(90))")
    assert page.evaluate(HIDDEN_HINTS) == []


def test_a_hint_stays_until_its_squares_are_filled_and_counts_once(visit):
    puzzle = puzzle_from_id("14x14-medium-12")
    first, second = ENGINE.next_step(puzzle.grid, puzzle.rules).fills
    player = visit(puzzle.id)
    player.press("Hint")
    sentence = player.note.inner_text()
    player.write((*first[:2], OTHER[first[2]]), first)
    assert (player.note.inner_text(), second[:2] in player.marked("to fill in")) == (sentence, True)
    player.press("Check")
    player.clock.run_for(4000)
    assert player.note.inner_text() == sentence
    player.press("Hint")
    player.reload().press("Hint")
    player.write(second)
    assert (player.note.inner_text(), player.text("hints")) == ("", "1")
    player.press("Hint")
    assert player.text("hints") == "2"


def test_keys_work_at_once_and_through_a_hint(visit):
    player = visit(SMALL.id)
    player.keys(SMALL.answer[1, 1], "ArrowRight", SMALL.answer[1, 2])
    grid = SMALL.grid.filled([(1, column, SMALL.answer[1, column]) for column in (1, 2)])
    assert player.grid == grid
    player.keys("h", "f")
    grid = grid.filled(ENGINE.next_step(grid, SMALL.rules).fills)
    assert player.grid == grid
    fill = min(ENGINE.next_step(grid, SMALL.rules).fills)
    player.keys("h", fill[2])  # the cursor has gone to the hint's square
    assert player.grid == grid.filled([fill])
    player.press("Check")
    player.keys("Backspace")
    assert player.grid == grid


def test_typing_advances_in_the_solver(visit):
    solver = visit(link_to(Grid.blank(4, 4), "solve"))
    solver.keys(*TINY.cells[:5], "1", "Backspace", *TINY.cells[5:])
    assert solver.grid == TINY
    solver.page.get_by_label("Or paste its rows").press_sequentially("10hf")
    assert (solver.grid, solver.note.inner_text()) == (TINY, "")


def test_a_link_survives_the_end_of_a_sentence(visit):
    visitor = visit()
    for link in (SMALL.id, link_to(SMALL.grid), link_to(SMALL.grid, "solve")):
        for ending in (".", ")", ").", "]", ",", "%22", "%E2%80%9D"):
            assert visitor.follow(link + ending).grid == SMALL.grid, link + ending
            assert visitor.text("notice").strip() == ""


def test_a_damaged_link_stays_in_the_address(visit):
    visitor = visit()
    for link in ("6x6-medum-3", link_to(SMALL.grid)[:-2], link_to(SMALL.grid, "solve")[:-2]):
        assert "damaged" in visitor.open(link).text("notice")
        assert visitor.link == link


def test_touch_targets_are_44_px(visit):
    visitor = visit("8x8-easy-1", **PHONE).store(SAMPLE)
    for selector in ("#hint", "[value=today]", "[value=solve]", "#next-step"):
        visitor.page.locator(selector).dispatch_event("click")
        assert visitor.ready().page.evaluate(SMALL_TARGETS) == [], selector


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_wrong_square_is_plain_to_see_in_colours(visit, scheme):
    def brightness():
        return Image.open(BytesIO(player.square(1, 1).screenshot())).convert("L").tobytes()

    player = visit(SMALL.id, color_scheme=scheme, **PHONE)
    player.page.get_by_label("Colours").check()
    player.write((1, 1, OTHER[SMALL.answer[1, 1]]))
    player.square(1, 2).focus()
    before = brightness()
    player.button("Check").dispatch_event("click")
    changed = sum(abs(old - new) > 60 for old, new in zip(before, brightness(), strict=True))
    assert changed > len(before) / 2


def test_the_lessons_pictures_have_a_key(visit):
    key = visit().page.locator(".lesson .key span").all_inner_texts()
    assert key == ["The reason", "To fill in", "Would follow", "Tried, and ruled out"]
