"""A puzzle editor's daily strip for two papers, over three sittings. It lies far in the future."""

import csv

from printed import texts
from studio.user import file

import publisher

MONDAY = "2097-01-07"


def strips(files):
    """The puzzle of each strip by its file's name, read from the PDF."""
    found = {p.name: next(iter(publisher.check(p))) for p in files if "puzzle" in p.name}
    assert all(finding.verdict == "unique" for finding in found.values())
    return {name: tuple(finding.rows) for name, finding in found.items()}


def test_three_sittings(user, expect):
    sound = list(publisher.generate(8, "medium", 3, seed=5))
    sent = [f"Puzzle {n} by Ida Voss\n" + "\n".join(p.rows) for n, p in enumerate(sound, 1)]
    sent.append("Puzzle 4 by Max Roth\n" + "\n".join(["1......."] + ["........"] * 7))
    ledger = user.folder / "daily.ledger.sqlite"

    page = user.sit_down()
    user.begin("A daily strip", "Daily")
    user.field("start").fill("0002-01-07")
    user.sees("year in full", '[data-at="start"] > .error')
    user.field("start").fill(MONDAY)
    for number, name in enumerate(("Herald", "Courant")):
        user.click("Add a client")
        user.field(f"client.{number}.name").fill(name)
    card = page.locator('[data-at="client.1"]')
    expect(card.get_by_role("checkbox", name="Strips")).to_be_checked()
    card.get_by_role("checkbox", name="Email").check()
    user.field("client.1.lang").select_option("nl")
    user.saved()
    assert user.recipe("daily.toml")["client"][1]["editions"] == ["strips", "email"]

    user.click("Inbox")
    page.get_by_label("Choose files…").set_input_files(file("sent.txt", "\n\n".join(sent)))
    user.sees("several solutions", ".submissions .faulty")
    user.click("Reject: Puzzle 1")
    user.sees("Puzzle 1", ".submissions .rejected")
    user.click("Earlier: Puzzle 3")
    expect(page.locator("ol.submissions b")).to_have_text(
        [f"Puzzle {n} by Ida Voss" for n in (3, 2)]
    )
    user.audit()
    user.click("Issues")
    user.click("Thursday, 10 January 2097")
    user.click("Skip")
    page.get_by_role("button", name="Week", exact=True).click()
    user.click("Publish 6 issues…")
    user.confirm("Cancel")
    page.route("**/work/change", lambda route: route.abort(), times=2)
    user.field("title").fill("Daily Grid")
    user.sees("Your last change is not saved")
    user.click("Publish 6 issues…")
    user.confirm("Publish")
    user.sees("Nothing was done")
    assert not ledger.exists()
    user.click("Drop my change")
    expect(user.field("title")).to_have_value("Daily")
    user.click("Publish 6 issues…")
    user.confirm("Publish")
    week = strips(user.download("Download for Herald"))
    assert list(week)[:2] == [f"herald-2097-01-0{6 + n}-puzzle-00{n}.pdf" for n in (1, 2)]
    assert len(set(week.values())) == 6
    assert list(week.values())[:2] == [sound[2].rows, sound[1].rows]
    user.audit()

    page = user.sit_down()
    user.open("Daily")
    user.sees("are fixed", '[data-at="start"] > .caution')
    user.click("Friday, 11 January 2097")
    user.click("Replace…")
    user.confirm("Replace")
    user.sees("Take back the replacement")
    ((friday, new),) = strips(user.download("Download for Herald")).items()
    assert new not in week.values()
    user.click("Take back the replacement")
    user.sees("as they were")
    user.click("Add a note…")
    page.get_by_role("dialog").get_by_role("textbox").fill("Sorry for Monday")
    user.confirm("Add the note")
    before = ledger.read_bytes()
    files = user.download("Download for Herald")
    assert strips(files) == {friday: week[friday]}
    assert "Sorry for Monday" in " ".join(texts(files[0]))
    assert ledger.read_bytes() == before
    user.click("Sunday, 13 January 2097")
    user.sees("issue 6", ".issue")
    user.click("Withdraw…")
    user.confirm("Withdraw")
    expect(user.button("Sunday, 13 January 2097: Due")).to_be_visible()

    page = user.sit_down()
    user.open("Daily")
    user.click("Take back the withdrawal")
    expect(user.button("Sunday, 13 January 2097: Published")).to_be_visible()
    user.click("Status")
    user.sees("Issue 7, Monday, 14 January 2097", "dl")
    (listed,) = user.download("Download the list")
    rows = csv.DictReader(listed.read_text("utf-8-sig").splitlines())
    assert [row["author"] for row in rows] == ["Ida Voss"] * 2 + [""] * 4
    user.click("Inbox")
    user.click("Check the file: Puzzle 4")
    user.sees("4 puzzles, 1 to look at")

    # A reader can only ask about a puzzle that has appeared.
    (user.folder / "old.toml").write_text('title = "Old"\nstart = 2020-01-06\nsize = 6')
    user.studio.on("old.toml", "series/publish", first="2020-01-06", last="2020-01-06", force=False)
    page.goto(f"{user.studio.address}#work/old.toml")
    user.click("Readers")
    page.get_by_label("Puzzle number").fill("1")
    user.click("Look up")
    answer = page.locator(".found .grid").last.get_attribute("aria-label").partition(": ")[2]
    page.get_by_label("The reader’s grid").fill(answer.replace(", ", "\n"))
    (letter,) = user.download("Write the reply")
    assert "Old" in texts(letter)[0]
    user.sees("The letter is in your downloads")
