"""A publisher's book, its second volume and its large-print edition, over three sittings."""

import re

from printed import texts
from studio.user import puzzles_on

import publisher


def test_three_sittings(user, expect):
    def made(stem, name):
        user.click("Make the printer’s files")
        user.sees("Up to date")
        (pdf,) = user.download(name)
        return pdf, puzzles_on(pdf, next(user.folder.glob(f"output/*/{stem}.manifest.json")))

    # These two remake the book at every pause. They run once, at the end of the last sitting.
    at_rest = re.compile("book/(thumbnail|preflight)")
    user.context.route(at_rest, lambda route: route.fulfill(json={"conflict": True}))
    page = user.sit_down()
    user.begin("A puzzle book", "Harbour")
    user.field("printer").select_option("home")
    user.field("cover").uncheck()
    user.field("hints").uncheck()
    for _ in range(3):
        page.locator('[data-at="section.0"] > summary').click()
        user.button("Remove", page.locator('[data-at="section.0"]')).click()
    user.click("Undo")
    page.locator('[data-at="section.0"] > summary').click()
    user.field("section.0.size").fill("6")
    page.locator('[data-at="section.0.level"]').get_by_label("Easy").check()
    page.locator('[data-at="section.0.level"]').get_by_label("Hard").uncheck()
    user.field("section.0.count").fill("many")
    user.sees("whole number", '[data-at="section.0.count"] > .error')
    user.field("section.0.count").fill("4")
    user.sees("4 puzzles", ".facts")
    pdf, before = made("harbour", "harbour.pdf")
    assert "Markdown" not in " ".join(texts(pdf))
    user.audit()

    page = user.sit_down()
    user.open("Harbour")
    user.sees("Up to date")
    user.button("Puzzles", page.locator(".bar")).click()
    page.get_by_role("button", name="Swap puzzle 2", exact=True).dblclick()
    user.sees("Out of date")
    other = user.tab(page.url)
    user.field("title").fill("Ones & <Zeros>")
    expect(other.locator('[data-at="author"] input')).to_be_visible()
    user.saved()
    other.locator('[data-at="author"] input').fill("Kim Park")
    expect(other.locator("#saved")).to_have_text("Not saved")
    user.button("Make the printer’s files", other).click()
    expect(other.locator(".notes")).to_contain_text("Nothing was done")
    user.button("Add my change to it", other).click()
    expect(other.locator('[data-at="title"] input')).to_have_value("Ones & <Zeros>")
    expect(other.locator("#saved")).to_have_text("Saved")
    other.close()
    user.click("Make the printer’s files")  # this tab is behind now, and is brought up to date
    expect(user.field("author")).to_have_value("Kim Park")
    pdf, swapped = made("harbour", "ones-zeros.pdf")
    assert [number for number in before if before[number] != swapped[number]] == [2]
    assert "Ones & <Zeros>" in texts(pdf)[0] and "Kim Park" in texts(pdf)[0]
    same = publisher.book(user.folder / "harbour.toml", output=user.place / "same.pdf")
    assert same.files[0].read_bytes() == pdf.read_bytes()

    page = user.sit_down()
    user.open("Ones & <Zeros>")
    user.click("Undo")  # the author, from the sitting before
    expect(user.field("author")).to_have_value("")
    user.click("Redo")
    user.click("Next volume")
    page.wait_for_url("**ones-zeros-2.toml")
    expect(page.locator(".made")).to_have_count(0)
    second = made("ones-zeros-2", "ones-zeros-2.pdf")[1]
    assert list(second) == [5, 6, 7, 8]
    assert not set(second.values()) & set(swapped.values())
    user.click("Another edition…")
    user.confirm("Start the edition")
    user.sees("This edition prints the puzzles of the book")
    assert made("ones-zeros-2-large-print", "ones-zeros-2")[1] == second

    user.context.unroute(at_rest)
    user.field("subtitle").fill("For tired eyes")
    expect(page.locator(".preflight")).to_have_text("Every grid proofed")
    page.get_by_role("radio", name="Modern").scroll_into_view_if_needed()
    expect(page.locator(".thumbnails img").first).to_be_visible()

    user.go_home()
    expect(page.locator(".shelf li")).to_have_count(3)
    user.sees("volume 2 · large print", ".shelf")
    user.click("Put away: ")
    user.sees("Put away (1)")
    user.audit()
    user.click("Undo")
    expect(page.locator(".shelf details")).to_have_count(0)
