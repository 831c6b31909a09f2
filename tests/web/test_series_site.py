"""The site of a series, whose puzzles are the printed ones."""

import json
from dataclasses import replace
from datetime import date

import pytest
from web.test_paper import holds
from web.visitor import issue, link_to

from publisher.batch.issue import IssueNote, Listing
from publisher.document.style import HouseStyle
from publisher.editions.site import series_page
from publisher.logic.puzzle import puzzle_from_id

PUZZLES = {number: puzzle_from_id(f"6x6-easy-{number}") for number in range(1, 9)}
SUBMITTED = replace(puzzle_from_id("10x8-hard-4"), id=None, author="<b>Ada</b>")
GUEST = Listing(5, SUBMITTED, "<i>Guest</i>", None, "xo")
# There is no issue on 5 November.
DAILY = [
    issue(3, "2026-10-30", PUZZLES[3].id, answers_later=True),
    issue(4, "2026-11-03", PUZZLES[4].id, answers_later=True, answers=(3,)),
    issue(5, "2026-11-04", GUEST, answers_later=True, answers=(4,)),
    issue(6, "2026-11-06", PUZZLES[6].id, answers_later=True, answers=(5,)),
]


@pytest.fixture(scope="module")
def paper(series_site):
    return series_site(DAILY, subtitle="Every day")


def archive(visitor):
    return visitor.page.locator("#archive a:visible").all_inner_texts()


def test_the_page_holds_no_solution_and_no_id_and_is_the_same_each_time():
    page = series_page(DAILY, HouseStyle(), title=None).decode()
    assert page == series_page(DAILY, HouseStyle(), title=None).decode()
    for puzzle in (SUBMITTED, PUZZLES[6]):
        assert link_to(puzzle.grid) in page
        assert not any(text in page for text in (link_to(puzzle.answer), puzzle.solution[0] + '"'))
    assert PUZZLES[6].id not in page


def test_the_site_command_leaves_a_series_site_alone(bitpress, tmp_path):
    page = series_page(DAILY, HouseStyle(), title=None)
    (tmp_path / "index.html").write_bytes(page)
    assert "was not made by this job" in bitpress("site", "-o", tmp_path).stderr
    assert (tmp_path / "index.html").read_bytes() == page


def test_todays_puzzle_is_the_printed_one_under_its_number_and_date(visit, paper):
    reader = visit(address=paper)
    assert (reader.grid, reader.text("play-title")) == (SUBMITTED.grid, "Puzzle 5")
    assert reader.text("play-about") == "4 November · <i>Guest</i> · by <b>Ada</b> · 10 × 8 · Hard"
    assert reader.page.get_by_label("O / X").is_checked()
    assert reader.page.get_by_role("heading", level=1).inner_text().split("\n")[1] == "Every day"
    reader.solve(SUBMITTED)
    assert "Puzzle 5" in reader.text("days")


def test_the_archive_and_a_number_open_what_is_out_and_nothing_else(visit, paper):
    reader = visit("no-4", address=paper)
    assert (reader.grid, reader.text("play-title")) == (PUZZLES[4].grid, "Puzzle 4")
    assert [line[:8] for line in archive(reader)] == ["Puzzle 5", "Puzzle 4"]
    reader.page.get_by_text("October 2026").click()
    reader.hesitate().page.get_by_role(
        "link", name="Puzzle 3 · Fri 30 October · 6 × 6 · Easy"
    ).click()
    assert (reader.ready().grid, reader.link) == (PUZZLES[3].grid, "no-3")
    for link in ("no-6", "no-99"):
        assert "has come out yet" in reader.follow(link).text("notice")
        assert reader.grid == SUBMITTED.grid


def test_an_issue_made_ahead_appears_at_the_visitors_midnight(visit, paper, expect):
    reader = visit(address=paper, now="2026-11-05T23:59:50+09:00", timezone_id="Asia/Tokyo")
    reader.clock.run_for(9000)
    assert (reader.text("play-title"), len(archive(reader))) == ("Puzzle 5", 2)
    reader.clock.run_for(2000)
    expect(reader.page.locator("#play-title")).to_have_text("Puzzle 6")
    assert (reader.ready().grid, len(archive(reader))) == (PUZZLES[6].grid, 3)


def test_a_solution_waits_for_the_next_issue_by_every_way(visit, paper):
    reader = visit(address=paper, now="2026-11-06T12:00Z")
    puzzle = PUZZLES[6]
    for link in ("no-6", puzzle.id, link_to(puzzle.grid), link_to(puzzle.grid, "solve")):
        reader.open(link).press("Show solution")
        assert reader.note.inner_text() == "The solution comes with the next issue.", link
        (page,) = reader.printed()
        assert (reader.grid, holds(page, puzzle.grid.cells)) == (puzzle.grid, True)
        assert ("Puzzle 6" in page) != link.startswith("solve")
    reader.open("no-5").press_twice("Show solution")
    assert (reader.grid, len(reader.printed())) == (SUBMITTED.answer, 2)


def test_a_code_that_is_scanned_early_opens_without_number_or_solution(visit, paper):
    reader = visit(PUZZLES[6].id, address=paper)
    reader.press("Show solution")
    assert (reader.text("play-title"), reader.grid) == ("6 × 6 · Easy", PUZZLES[6].grid)
    assert "next issue" in reader.note.inner_text()


def test_a_weekly_issues_puzzles_and_notes_appear_on_their_own_days(visit, series_site):
    listings = [Listing(n, PUZZLES[n], day=date(2026, 11, n + 1)) for n in range(1, 7)]
    notes = (IssueNote(date(2026, 11, 3), "<b>Sorry</b>"), IssueNote(date(2026, 11, 5), "Later"))
    week = issue(1, "2026-11-02", *listings, Listing(7, PUZZLES[7]), notes=notes)
    reader = visit(address=series_site([week]))
    assert (reader.grid, reader.text("editor-notes")) == (PUZZLES[3].grid, "<b>Sorry</b>")
    assert reader.page.locator("#numbers button").all_inner_texts() == ["1", "2", "3", "7"]
    assert len(archive(reader)) == 4
    assert "has come out yet" in reader.follow("no-4").text("notice")
    reader.follow(PUZZLES[4].id).press("Show solution")
    assert reader.grid == PUZZLES[4].grid
    reader.clock.set_system_time("2026-11-05T12:00Z")
    reader.open().press_twice("Show solution")
    assert (reader.grid, "Later" in reader.text("editor-notes")) == (PUZZLES[4].answer, True)


def test_a_solution_waits_for_the_issue_that_prints_it(visit, series_site):
    ahead = [DAILY[1], replace(DAILY[2], answers=()), replace(DAILY[3], answers=(4, 5))]
    reader = visit("no-4", address=series_site(ahead))
    reader.press("Show solution")
    assert "next issue" in reader.note.inner_text()


def test_before_the_first_issue_there_is_a_puzzle_to_practise_on(visit, paper):
    reader = visit(address=paper, now="2026-10-29T12:00Z")
    assert "to practise on" in reader.text("notice")
    assert (reader.text("play-title"), archive(reader)) == ("8 × 8 · Medium", [])


def test_a_site_without_a_series_has_numbers_too(visit):
    visitor = visit("no-1")
    assert visitor.grid == puzzle_from_id("8x8-medium-282944604").grid
    assert "has come out yet" in visitor.follow("no-4").text("notice")


def test_the_series_command_puts_its_printed_puzzle_on_the_site(visit, bitpress, tmp_path):
    from axe_playwright_python.sync_playwright import Axe

    recipe = 'start = 2020-01-06\nseed = 5\neditions = ["issue", "site"]\nfirst_number = 41'
    (tmp_path / "paper.toml").write_text(f"{recipe}\n[[section]]\nsize = 6\ncount = 2")
    assert bitpress("series", "paper.toml", "--date", "2020-01-06", "-o", "out").exit_code == 0
    printed = json.loads((tmp_path / "out/2020-01-06.manifest.json").read_text())["puzzles"]
    reader = visit(address=(tmp_path / "out/site/index.html").as_uri(), now=None)
    assert (reader.text("play-title"), reader.grid.rows) == ("Puzzle 41", printed[0]["rows"])
    assert reader.follow("no-42").grid.rows == printed[1]["rows"]
    results = Axe().run(reader.page)
    assert results.violations_count == 0, results.generate_report()
