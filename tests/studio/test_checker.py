"""Somebody who checks an author's manuscript and types a grid, over three sittings."""

import re

import oracle
from PIL import Image, ImageDraw
from printed import texts
from studio.user import file

import publisher


def test_three_sittings(user, expect, tmp_path):
    def choose(chosen):
        with page.expect_file_chooser() as chooser:
            user.click("Check a manuscript")
        chooser.value.set_files(chosen)

    sound, other = publisher.generate(6, "easy", 2, seed=1)
    loose = "\n".join(other.rows).replace("0", ".", 2).replace("1", ".", 1)
    sent = file("sent.txt", "Puzzle 1\n" + "\n".join(sound.rows) + f"\n\nPuzzle 2\n{loose}\n")

    page = user.sit_down()
    choose(sent)
    expect(page.locator(".findings b")).to_have_text(["Puzzle 2", "Puzzle 1"])
    user.sees("solutions", ".verdict")
    expect(page.locator(".repair .changed").first).to_be_visible()
    user.audit()
    user.click("Take this repair")
    user.sees("Sound", ".verdict")
    user.click("Undo")
    user.sees("solutions", ".verdict")
    user.click("Take this repair")
    user.sees("2 puzzles, all sound")

    page = user.sit_down()
    user.open("sent.txt")
    user.sees("2 puzzles, all sound")
    told = " ".join(texts(user.download("Download the report")[0]))
    assert "solutions" in told and "What we changed" in told and "nothing that needs" not in told
    mended = list(publisher.check(user.download("Download a mended copy")[0]))
    assert [len(oracle.solutions(list(f.rows), True, "extra-one")) for f in mended] == [1, 1]
    user.click("Puzzle 2")
    user.click("Back to how it arrived")
    user.sees("Out of date")
    user.click("Undo")
    user.go_home()
    choose(sent)
    user.sees("2 puzzles, 1 to look at")

    user.go_home()
    user.begin("Type a grid", "Mine")
    page.get_by_label("Size of the grid").fill("4")
    page.keyboard.press("Enter")
    page.keyboard.type(".1.0..0..0..1..0")
    user.sees("solutions", ".verdict")
    page.get_by_label("Between row 4, column 1 and row 4, column 2").click()
    user.sees("Sound", ".verdict")
    expect(page.get_by_role("img", name="0110, 1001, 0011, 1100")).to_be_visible()
    page.get_by_label("Row 4, column 2:", exact=False).first.press("Shift+ArrowLeft")
    expect(page.get_by_label("column 1 and row 4, column 2: different")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.get_by_label("column 1 and row 4, column 2: the same")).to_be_visible()

    page = user.sit_down()
    user.open("Mine")
    user.sees("Sound", ".verdict")
    printed = next(iter(publisher.check(user.download("Print")[0])))
    assert list(printed.rows) == [".1.0", "..0.", ".0..", "1..0"]
    user.click("Send to…")
    user.confirm("Send")
    page.get_by_role("link", name="Open “Mine”").click()
    user.sees("1 puzzle", ".facts")

    user.go_home()
    (tmp_path / "p.txt").write_text("\n".join(sound.rows))
    publisher.export(tmp_path / "p.txt", format="png", output=tmp_path / "pictures")
    row, column = divmod("".join(sound.rows).index("."), 6)
    with Image.open(tmp_path / "pictures/puzzle-001.png") as picture:
        x, y, cell = (picture.width / 6 * n for n in (column + 0.5, row + 0.5, 1))
        blot = [(x - cell / 4, y - cell / 4), (x + cell / 3, y), (x - cell / 5, y + cell / 4)]
        ImageDraw.Draw(picture).polygon(blot, fill="black")
        picture.save(tmp_path / "blotted.png")
    choose(tmp_path / "blotted.png")
    expect(page.get_by_role("img", name="The grid in the picture")).to_be_visible()
    page.get_by_label(re.compile(f"Row {row + 1}, column {column + 1}: .*doubtful")).press("Delete")
    expect(page.locator(".verdict")).to_have_text("Picture unclear · easy")
    user.click("They match the picture")
    expect(page.locator(".verdict")).to_have_text("Sound · easy")
