"""Which puzzle opens: today's, a new one, or the one that a link names."""

from datetime import date

import pytest
from web.visitor import HOPELESS, PINNED, SMALL, link_to

from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.chance import Chance
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid
from publisher.logic.levels import GENERATED
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import as_puzzle, decide

# Visitors' results and shared links rest on these. They never change.
DAILY_IDS = [
    (0, "2026-11-02", 6, "6x6-medium-784151692"),
    (0, "2026-11-02", 8, "8x8-medium-282944604"),
    (7, "2026-12-25", 14, "14x14-medium-209885186"),
    (-3, "2028-02-29", 10, "10x10-medium-210562288"),
    (2**53 - 1, "2099-12-31", 12, "12x12-medium-842776981"),
]
TRIAL_AND_ERROR = Grid(
    10,
    10,
    ".0..1.1....0......0......1.......0.10............1"
    ".......00....0...0...0..1.1...............1...1.0.",
)
SLOW_ID = "32x32-hard-20"


def daily(day, side=8, seed=0):
    """The recipe as docs/web.md gives it."""
    number = Chance(seed % 2**64, int(day.replace("-", "")), side).below(10**9)
    return puzzle_from_id(f"{side}x{side}-medium-{number}")


def test_the_daily_recipe_is_pinned(visit):
    page = visit().page
    for seed, day, side, pinned in DAILY_IDS:
        script = "([seed, day, side]) => ((SITE.seed = seed), dailyId(day, side))"
        assert page.evaluate(script, [seed, day, side]) == pinned == daily(day, side, seed).id


def test_today_has_a_medium_puzzle_of_each_size_and_opens_with_8x8(visit):
    visitor = visit()
    assert visitor.grid == daily("2026-11-04").grid
    assert visitor.text("play-title") == "Puzzle 3"
    assert visitor.text("play-about") == "4 November · 8 × 8 · Medium"
    for side in (6, 8, 10, 12, 14):
        visitor.press(f"{side}×{side}")
        assert visitor.grid == daily("2026-11-04", side).grid
    assert visitor.open().grid.size == "14x14"


def test_language_does_not_change_the_puzzle_but_the_seed_does(visit, site):
    assert visit(address=site(lang="de")).grid == daily("2026-11-04").grid
    other = visit(address=site(seed=7, start=date(2026, 1, 1), symbols="xo"))
    assert other.grid == daily("2026-11-04", seed=7).grid != daily("2026-11-04").grid
    assert other.text("play-title") == "Puzzle 308"
    assert other.page.get_by_label("O / X").is_checked()


@pytest.mark.parametrize(
    ("zone", "now", "day", "title"),
    [
        ("Pacific/Auckland", "2026-11-01T11:30Z", "2026-11-02", "Puzzle 1"),
        ("America/Los_Angeles", "2026-11-02T07:30Z", "2026-11-01", "Daily puzzle"),
        ("Europe/Amsterdam", "2027-03-28T22:30Z", "2027-03-29", "Puzzle 148"),
    ],
)
def test_the_day_is_the_visitors_own(visit, zone, now, day, title):
    visitor = visit(now=now, timezone_id=zone)
    assert (visitor.grid, visitor.text("play-title")) == (daily(day).grid, title)


def test_an_untouched_puzzle_gives_way_at_midnight(visit, expect):
    visitor = visit(now="2026-11-04T23:59:50+09:00", timezone_id="Asia/Tokyo")
    visitor.clock.run_for(9000)
    assert visitor.text("play-title") == "Puzzle 3"
    visitor.clock.run_for(2000)
    expect(visitor.page.locator("#play-title")).to_have_text("Puzzle 4")
    assert visitor.ready().grid == daily("2026-11-05").grid


def test_a_game_in_progress_outlasts_midnight_and_a_reload(visit):
    visitor = visit(now="2026-11-04T23:59:50Z")
    visitor.write((*visitor.grid.empties()[0], "1"))
    begun = visitor.grid
    visitor.clock.run_for(20_000)
    assert "new day" in visitor.note.inner_text()
    assert visitor.grid == visitor.reload().grid == begun
    visitor.press("Open today’s puzzle")
    assert visitor.grid == daily("2026-11-05").grid
    visitor.page.get_by_role("link", name="8 × 8 · Medium · 0:20").click()
    assert (visitor.ready().grid, visitor.text("play-title")) == (begun, "Puzzle 3")


def test_new_puzzles_of_any_size_and_level_carry_their_id(visit):
    visitor, links = visit(), []
    choices = [
        "New puzzle",
        "Another",
        "6×6",
        *map(str.title, GENERATED),
        "10×10",
        "12×12",
        "14×14",
    ]
    for choice in choices:
        visitor.hesitate().press(choice)
        links.append(visitor.link)
        assert visitor.grid == puzzle_from_id(visitor.link).grid
    assert len(set(links)) == len(links)
    assert [link.rpartition("-")[0] for link in links] == [
        *["8x8-medium", "8x8-medium", "6x6-medium"],
        *[f"6x6-{level}" for level in GENERATED],
        *["10x10-expert", "12x12-expert", "14x14-expert"],
    ]
    visitor.page.go_back()
    assert visitor.ready().grid == puzzle_from_id(links[-2]).grid


@pytest.mark.parametrize("submitted", [False, True])
def test_all_that_print_can_carry_opens_and_plays_under_its_own_rules(visit, submitted):
    visitor, say = visit(), Words()
    unusual = [r for r in PINNED if r["width"] != r["height"] or r["width"] in (4, 7, 9, 32)]
    for record in [*unusual, next(r for r in PINNED if r["id"] == "8x8-expert-norule3-9")]:
        puzzle = puzzle_from_id(record["id"])
        link = link_to(puzzle.grid, "play", puzzle.rule3, puzzle.odd) if submitted else puzzle.id
        assert visitor.follow(link).grid == puzzle.grid
        assert say(f"levels.{puzzle.level}") in visitor.text("play-title")
        rules = [
            say(f"rules.{key}") for key in rule_keys(puzzle.width, puzzle.height, puzzle.rules)
        ]
        assert visitor.page.locator("#rules li").all_inner_texts() == rules
        assert ("may repeat" in visitor.text("unusual")) != puzzle.rule3
        if len(puzzle.grid.cells) < 100:
            visitor.solve(puzzle)
            assert "Solved!" in visitor.note.inner_text()
        else:
            visitor.press("Hint", "Fill it in")
            assert visitor.grid == puzzle.grid.filled(ENGINE.next_step(puzzle.grid, Rules()).fills)


def test_hints_finish_a_puzzle_that_takes_trial_and_error(visit):
    puzzle = as_puzzle(TRIAL_AND_ERROR, Rules(), decide(TRIAL_AND_ERROR, Rules()))
    assert puzzle.level == "search"
    visitor = visit(link_to(puzzle.grid))
    assert visitor.text("play-title") == "10 × 10 · Trial and error"
    told = visitor.page.evaluate(
        """() => Array.from({ length: 100 }, () => {
            document.querySelector("#hint").click();
            const note = document.querySelector("#play-note");
            if (note.dataset.tone !== "hint") return "";
            const text = note.textContent;
            note.querySelector("button").click();
            return text;
        }).join()"""
    )
    assert "Trying both symbols shows" in told
    assert visitor.grid == puzzle.answer
    visitor.press_twice("Start again")
    visitor.press("Another")
    assert visitor.link.startswith("10x10-expert-")


def test_a_submitted_grid_plays_while_its_search_goes_on(visit):
    visitor = visit(link_to(HOPELESS))
    visitor.write((1, 8, "1"))
    assert visitor.grid == HOPELESS.filled([(1, 8, "1")])
    visitor.press_twice("Show solution")
    assert "not been found yet" in visitor.note.inner_text()
    visitor.press("Check")
    assert "No mistake shows" in visitor.note.inner_text()


def test_a_slow_id_leaves_the_page_alive(visit, expect):
    visitor = visit()
    state = visitor.page.evaluate(
        """async (id) => {
            await new Promise((resolve) => ((onhashchange = resolve), (location.hash = id)));
            const state = document.querySelector("#play").dataset.state;
            document.querySelector("[value=solve]").click();
            return state;
        }""",
        SLOW_ID,
    )
    assert state == "waiting"
    expect(visitor.button("Next step")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.page.locator("#play-title")).to_have_text("32 × 32 · Hard")
    assert visitor.ready().grid.size == "32x32"


def test_a_damaged_link_gets_a_message_and_todays_puzzle(visit):
    whole = link_to(SMALL.grid)
    damaged = {
        "rubbish": "names no puzzle",
        "%E0%A4%A": "names no puzzle",
        "<img src=x>": "names no puzzle",
        "6x16-easy-1": "names no puzzle",
        "99x99-easy-1": "names no puzzle",
        whole[:-1]: "names no puzzle",
        whole[:-4] + "____": "names no puzzle",
        "8x8-easy-v2-1": "newer kind",
        "4x4-expert-min90-1": "No puzzle has the id",
        link_to(Grid.blank(6, 6)): "exactly one solution",
        link_to(Grid.blank(6, 16)): "exactly one solution",
    }
    visitor = visit()
    for link, message in damaged.items():
        assert message in visitor.follow(link).text("notice"), link
        assert visitor.grid == daily("2026-11-04").grid
    visitor.press("New puzzle")
    assert visitor.text("notice").strip() == ""
