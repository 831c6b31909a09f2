"""The game in a frame on somebody's own page."""

import re
from pathlib import Path

import pytest
from web.test_series_site import DAILY, PUZZLES, SUBMITTED
from web.visitor import HIDDEN_HINTS, READY

from publisher.logic.puzzle import puzzle_from_id

GUIDE = Path(__file__).parents[2] / "docs" / "web.md"
FRAMES = [(320, 320), (320, 480), (360, 640), (519, 400), (520, 320), (700, 400), (1000, 700)]
CUT_OFF = """() => [...document.querySelectorAll("html, h2, p, button, select, dd, .square")]
    .filter((node) => node.checkVisibility() && !node.matches(".unseen, [role=status] p"))
    .filter((node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        const spills = node.scrollWidth > node.clientWidth + 1;
        return isOutside || spills || (node.matches("html") && node.scrollHeight > innerHeight);
    })
    .map((node) => node.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(("link", "lang"), [("", "en"), ("14x14-medium-norule3-2", "de")])
def test_it_is_only_the_game_and_fits_any_frame(visit, site, link, lang):
    page = visit(link, address=f"{site(lang=lang)}?embed", has_touch=True).page
    for width, height in FRAMES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CUT_OFF) == [], (width, height)
        page.keyboard.press("h")
        assert page.evaluate(CUT_OFF) == [], (width, height, "with a hint")
        page.keyboard.press("f")
    assert page.get_by_role("heading").all_inner_texts() == [page.inner_text("#play-title")]


def test_hints_leave_their_squares_in_view(visit, site):
    frame = {"viewport": {"width": 320, "height": 640}}
    page = visit("10x10-hard-1", address=f"{site()}?embed", **frame).page
    assert page.evaluate(HIDDEN_HINTS) == []


def test_the_line_in_the_guide_shows_each_days_puzzle(visit, series_site, tmp_path, expect):
    line = re.search(r"<iframe .*</iframe>", GUIDE.read_text(encoding="utf-8"))[0]
    host = tmp_path / "article.html"
    host.write_text(line.replace("https://example.org/play/", series_site(DAILY)))
    page = visit(now="2026-11-05T23:59:50Z").page
    page.goto(host.as_uri())
    frame, steps = page.frames[1], page.evaluate("history.length")
    frame.wait_for_function(READY)
    assert frame.get_by_role("gridcell").count() == len(SUBMITTED.grid.cells)
    page.clock.run_for(11_000)
    expect(frame.locator("#play-title")).to_have_text("Puzzle 6")
    expect(frame.get_by_role("gridcell")).to_have_count(len(PUZZLES[6].grid.cells))
    frame.get_by_title("Choose a puzzle").select_option(index=2)
    expect(frame.locator("#play-title")).to_have_text("Puzzle 4")
    assert page.evaluate("history.length") == steps


def test_a_shared_result_links_to_the_whole_site(visit, site):
    puzzle = puzzle_from_id("6x6-easy-1")
    script = "delete Navigator.prototype.clipboard"
    player = visit(puzzle.id, address=f"{site()}?embed", script=script)
    player.solve(puzzle)
    player.press("Copy result")
    assert player.page.get_by_role("textbox").input_value().endswith(f"{site()}#{puzzle.id}")
