"""A teacher with two classes, over three sittings."""

import json
import re

from printed import texts
from studio.user import file, puzzles_on

NAMES = ["Zoë Müller", "Ben King", "<b>Ali</b> Khan", "Mia Wong"]
POLISH = "Name\nMichał Kozłowski\nŁucja Wójcik\nPaweł Żak\n".encode("cp1250")


def test_three_sittings(user, expect):
    def on(pdf, stem):
        return list(puzzles_on(pdf, user.folder / f"output/{stem}.manifest.json").values())

    page = user.sit_down()
    user.audit()
    user.begin("Worksheets for a class", "7B")
    page.get_by_label("Names to add").fill("Zoë Müller\nBen Kign\n<b>Ali</b> Khan")
    page.get_by_label("Pupil 2", exact=True).fill("Ben King")
    page.get_by_label("Level of pupil 1").select_option("medium")
    page.get_by_label("Names to add").fill("Zoë Müller\nBen Kign\n<b>Ali</b> Khan\nMia Wong")
    user.sees("4 pupils")
    user.click("Remove pupil 3")
    user.sees("3 pupils")
    user.saved()
    held = []
    page.route("**/work/undo", lambda route: held.append(route), times=1)
    user.click("Undo")
    page.get_by_label("Keep the names").check()  # before the answer to Undo has come
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    user.sees("4 pupils")
    user.saved()
    page.get_by_role("checkbox", name="Easy").uncheck()
    user.click("Make the sheets")
    user.sees("Choose at least one", '[data-at="level"] > .error')
    assert not (user.folder / "output").exists()
    page.get_by_role("checkbox", name="Easy").check()
    (sheets,) = user.download(lambda: user.button("Make the sheets").dblclick())
    (key,) = user.download("Download the key")
    assert (sheets.name, key.name) == ("7b-set-1.pdf", "7b-set-1.key.pdf")
    assert all(
        name in text and "7B" in text for name, text in zip(NAMES, texts(sheets), strict=True)
    )
    first = on(sheets, "7b/7b-set-1")
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    user.audit()

    user.go_home()
    user.begin("Worksheets for a class", "8C")
    page.get_by_label("Choose a list…").set_input_files(file("8c.csv", POLISH))
    user.sees("Which spelling is right?")
    user.click("Make the sheets")
    user.sees("Finish adding the list")
    user.click("Michał")
    (other,) = user.download("Make the sheets")
    assert "Michał Kozłowski" in texts(other)[0]
    assert not set(on(other, "8c/8c-set-1")) & set(first)
    assert "encoding" not in user.recipe("8c.toml")

    page = user.sit_down()
    user.open("8C")
    user.sees("No names are kept")
    user.click("Set 1")
    assert user.download("8c-set-1.pdf")[0].read_bytes() == other.read_bytes()
    user.go_home()
    user.open("7B")
    expect(page.get_by_label("Level of pupil 1")).to_have_value("medium")
    user.click("Set 1")
    user.sees("Up to date")
    user.click("Lost sheet")
    page.get_by_role("dialog").get_by_role("combobox").select_option(index=1)
    expect(page.get_by_label("The name to print")).to_have_value("Ben King")
    again = user.download(lambda: user.confirm("Print it again"))[0]
    assert "Ben King" in texts(again)[0]
    assert on(again, f"7b/{again.stem}") == first[4:8]
    user.click("Late pupil")
    page.get_by_role("dialog").get_by_label("Name").fill("Noor Aziz")
    late = user.download(lambda: user.confirm("Make the sheet"))[0]
    assert "Noor Aziz" in texts(late)[0]
    assert not set(on(late, f"7b/{late.stem}")) & set(first)
    user.sees("5 pupils")
    user.sees("Up to date")

    page = user.sit_down()
    user.open("7B")
    page.get_by_label("Level of pupil 1").select_option("")
    user.field("weeks").fill("2")
    weeks = [pdf for pdf in user.download("Make the course") if "week" in pdf.name]
    assert [pdf.name for pdf in weeks] == ["7b-set-2-week-1.pdf", "7b-set-2-week-2.pdf"]
    for pdf in weeks:
        assert not set(on(pdf, f"7b/{pdf.stem}")) & set(first)
        manifest = json.loads((user.folder / f"output/7b/{pdf.stem}.manifest.json").read_text())
        assert {puzzle["level"] for puzzle in manifest["puzzles"]} == {"easy"}
    user.click("Set 1")
    user.sees("Made with an earlier list or other choices")
    assert (user.folder / "output/7b/7b-set-1.pdf").read_bytes() == sheets.read_bytes()
    user.field("weeks").fill("")
    user.click("Make it again with the changes…")
    user.download(lambda: user.confirm("Make it again"))
    page.get_by_text("Before it was made again").click()
    dated = page.get_by_role("button", name=re.compile(r"7b-set-1-[\d-]+\.pdf"))
    assert user.download(dated.click)[0].read_bytes() == sheets.read_bytes()
    user.audit()
    assert "Ben King" in (user.folder / "7b.names.txt").read_text("utf-8")
    user.click("Delete it")
    user.saved()
    files = [path for path in user.place.rglob("*") if path.is_file()]
    kept = [path for path in files if path.suffix not in (".pdf", ".zip")]
    assert not [p for p in kept if b"King" in p.read_bytes() or b"owski" in p.read_bytes()]


def test_a_whole_job_by_keyboard_alone(user, expect):
    def tab_to(control):
        expect(control).to_be_attached()
        for _ in range(150):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    page = user.sit_down()
    tab_to(user.button("Worksheets for a class"))
    page.keyboard.press("Enter")
    page.keyboard.type("5A\n")
    tab_to(page.get_by_label("Names to add"))
    page.keyboard.type(
        "Who,Other,Level\nAnn Lee,Tom Lee,red\nBo Ray,Sue Ray,blue\nCy Fox,Al Fox,red"
    )
    tab_to(user.button("Add these names"))
    page.keyboard.press("Enter")
    tab_to(page.locator(".question").get_by_label("Ann Lee"))
    page.keyboard.press("Space")
    for word, key in (("red", "e"), ("blue", "m")):
        tab_to(page.get_by_label(f"Level for “{word}”"))
        page.keyboard.press(key)
    expect(page.get_by_label("Level of pupil 2")).to_have_value("medium")
    tab_to(user.button("Make the sheets"))
    sheets = user.download(lambda: page.keyboard.press("Enter"))[0]
    assert all(n in t for n, t in zip(["Ann Lee", "Bo Ray", "Cy Fox"], texts(sheets), strict=True))
    tab_to(user.button("Lost sheet"))
    page.keyboard.press("Enter")
    tab_to(user.button("Print it again"))
    assert "Ann Lee" in texts(user.download(lambda: page.keyboard.press("Enter"))[0])[0]
