"""What changes comes into view on a phone, and in a frame."""

import pytest
from web.test_series_site import DAILY, PUZZLES
from web.test_storage import SAMPLE
from web.visitor import PHONE, SMALL

from publisher.logic.grid import OTHER

BLOCKED = "Storage.prototype.setItem = () => { throw new Error('full') }"
BROKEN_QUOTES = """() => {
    const [note, heights] = [document.querySelector("#play-note"), []];
    while (note.dataset.tone !== "solved") {
        document.querySelector("#hint").click();
        for (const quote of note.querySelectorAll(".quote")) heights.push(quote.offsetHeight);
        note.querySelector("[data-action=fill_in]").click();
    }
    return [heights.length, heights.filter((height) => height > 30)];
}"""


@pytest.mark.parametrize("name", ["Puzzle 4", "Puzzle 5"], ids=["another", "the open one"])
def test_a_tap_in_the_archive_shows_the_game(visit, series_site, expect, name):
    reader = visit(address=series_site(DAILY), **PHONE)
    reader.page.get_by_role("link", name=name).tap()
    expect(reader.ready().page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
    expect(reader.page.get_by_role("heading", name=name)).to_be_in_viewport(ratio=0.99)
    expect(reader.page.get_by_role("heading", name=name)).to_be_focused()


def test_enter_on_an_unfinished_game_shows_it(visit, expect):
    player = visit(**PHONE).store(SAMPLE)
    player.page.locator("#unfinished a").press("Enter")
    expect(player.ready().page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
    assert player.link == SMALL.id
    player.page.go_back()
    assert player.ready().text("play-title") == "Puzzle 3"


@pytest.mark.parametrize("query", ["", "?embed"])
@pytest.mark.parametrize("news", ["a rule is broken", "new day", "not saving"])
def test_news_is_seen_beside_the_grid_and_nothing_shifts(visit, site, expect, news, query):
    script = BLOCKED if news == "not saving" else None
    link = SMALL.id if "rule" in news else ""
    player = visit(link, address=site() + query, now="2026-11-04T23:59:50Z", script=script, **PHONE)
    grid, below = player.page.get_by_role("grid"), player.page.locator("#restart, #keys")
    places = "(nodes) => nodes.map((node) => Math.round(node.getBoundingClientRect().y + scrollY))"
    last, before = player.grid.empties()[-1], below.evaluate_all(places)
    if link:
        player.solve(SMALL, leave=1)
    player.write((*last, OTHER[SMALL.answer[last]] if link else "1"))
    box = grid.bounding_box()
    player.clock.run_for(11_000 if news == "new day" else 1)
    expect(player.note).to_contain_text(news)
    expect(player.note).to_be_in_viewport(ratio=0.99)
    note = player.page.locator("#play-note").bounding_box()
    assert note["y"] + note["height"] <= box["y"] or note["y"] >= box["y"] + box["height"]
    assert (grid.bounding_box(), below.evaluate_all(places)) == (box, before)
    player.press("Close")
    if not link:
        player.write((*last, "0"))
        expect(player.note).to_be_hidden()


@pytest.mark.parametrize("symbols", ["digits", "sun-moon"])
def test_a_quoted_line_is_not_broken(visit, site, symbols):
    page = visit("14x14-medium-12", address=site(symbols=symbols), **PHONE).page
    count, broken = page.evaluate(BROKEN_QUOTES)
    assert (count > 3, broken) == (True, [])


def test_the_archive_marks_what_was_solved_for_good(visit, series_site):
    reader = visit("no-4", address=series_site(DAILY))
    reader.solve(PUZZLES[4])
    reader.follow("no-5").press("Hint", "Fill it in")
    reader.clock.set_system_time("2027-03-01T12:00Z")
    links = reader.open().page.locator("#month-2026-11 a")
    assert [text.split("\n")[1:] for text in links.all_inner_texts()] == [[], ["Begun"], ["Solved"]]
    reader.press_twice("Clear my results")
    assert "Solved" not in reader.text("archive")


def test_a_game_from_a_frames_menu_hears_of_the_new_day(visit, site):
    player = visit(address=f"{site()}?embed", now="2026-11-04T23:59:55Z", **PHONE)
    player.page.get_by_title("Choose a puzzle").select_option(index=0)
    player.ready().clock.run_for(6000)
    player.press("Open today’s puzzle")
    assert player.text("play-title") == "Puzzle 4"
