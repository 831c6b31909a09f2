"""Each user's whole job in a browser, from an empty folder to the downloaded file."""

import re
import shutil
import tomllib
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import oracle
from click.testing import CliRunner
from PIL import Image, ImageDraw
from printed import assert_sound, texts
from studio.running import running

import publisher
from publisher.cli import command

DATA = Path(__file__).parents[1] / "data"


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def recipe(studio, name):
    return tomllib.loads((studio.folder / name).read_text("utf-8"))


def read_back(pdf, studio):
    """The puzzles on the downloaded pages, at the places that the manifest gives."""
    shutil.copy(studio.folder / "output" / f"{pdf.stem}.manifest.json", pdf.parent)
    return assert_sound(pdf)


def test_the_first_screen(page, expect, audit):
    expect(page.locator(".starter img")).to_have_count(6)
    audit()
    page.get_by_role("button", name="A weekly page").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Series")
    page.get_by_role("link", name="Bitpress").click()
    expect(page.get_by_role("link", name="The Weekly Binary").first).to_be_visible()


def test_a_teacher(page, expect, studio, downloaded, audit, tmp_path):
    click(page, "Worksheets")
    page.get_by_label("Your class").fill("Zoë Müller\nBen Kign\n<b>Ali</b> Khan\nMia Wong")
    page.get_by_label("Pupil 2", exact=True).fill("Ben King")
    page.get_by_label("Level of pupil 1").select_option("medium")
    page.get_by_label("Your class").press("Control+End")
    page.keyboard.insert_text("\nSam Roy")
    expect(page.get_by_label("Pupil 5", exact=True)).to_have_value("Sam Roy")
    page.get_by_label("Level of pupil 4").select_option("hard")
    while "hard" not in str(studio.call("worksheet/recall")):
        page.wait_for_timeout(50)
    expect(page.locator(".sheet img").first).to_be_visible()
    page.reload()
    expect(page.get_by_label("Pupil 2", exact=True)).to_have_value("Ben King")
    audit()
    sheets = downloaded("Make the PDF")
    names = ["Zoë Müller", "Ben King", "<b>Ali</b> Khan", "Mia Wong", "Sam Roy"]
    assert all(name in text for name, text in zip(names, texts(sheets), strict=False))
    first = read_back(sheets, studio)
    assert [entry["level"] for entry in first[::4]] == ["medium", "easy", "easy", "hard", "easy"]

    rows = zip(names, ["medium", "", "", "hard", ""], strict=True)
    (roster := tmp_path / "7b.csv").write_text(
        "Name,Level\n" + "".join(f"{n},{v}\n" for n, v in rows)
    )
    same = {"extends": studio.folder / "worksheet.toml", "output": tmp_path / "same.pdf"}
    assert publisher.worksheet(roster=roster, **same).files[0].read_bytes() == sheets.read_bytes()

    click(page, "Lost sheet")
    codes = page.get_by_label("The sheet’s code")
    codes.select_option(index=1)
    expect(page.get_by_label("The name to print")).to_have_value("Ben King")
    again = downloaded("Make the PDF")
    assert "Ben King" in texts(again)[0]
    assert [e["rows"] for e in read_back(again, studio)] == [e["rows"] for e in first[4:8]]

    click(page, "Late pupil")
    page.get_by_label("Pupil 1", exact=True).fill("Noor Aziz")
    late = downloaded("Make the PDF")
    assert "Noor Aziz" in texts(late)[0]
    assert not {str(e["rows"]) for e in read_back(late, studio)} & {str(e["rows"]) for e in first}

    click(page, "A course")
    page.get_by_label("Weeks").fill("2")
    with ZipFile(downloaded("Make the PDF")) as course:
        assert course.namelist() == ["worksheet-week-1.pdf", "worksheet-week-2.pdf"]


def test_a_list_that_is_not_plain_is_asked_about(page, expect):
    click(page, "Worksheets")
    listed = b"Who,Other,Level\nAnn Lee,Tom Lee,red\nBo Ray,Sue Ray,blue\nCy Fox,Al Fox,red\n"
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": listed}
    page.get_by_label("Choose a file…").set_input_files(file)
    page.locator(".question").get_by_label("Ann Lee").click()
    page.get_by_label("Level for “red”").select_option("easy")
    page.get_by_label("Level for “blue”").select_option("hard")
    expect(page.get_by_label("Pupil 2", exact=True)).to_have_value("Bo Ray")
    expect(page.get_by_label("Level of pupil 2")).to_have_value("hard")


def test_a_publisher_makes_a_book(page, expect, studio, downloaded, audit, tmp_path):
    click(page, "A puzzle book")
    page.get_by_label("Title", exact=True).fill("Ones & <Zeros>")
    page.get_by_text("First steps").click()
    page.locator('[data-at="section.0.count"] input').fill("many")
    expect(page.locator('[data-at="section.0.count"] .error')).to_contain_text("whole number")
    page.locator('[data-at="section.0.count"] input').fill("4")
    page.locator('[data-at="section.0"]').get_by_role("button", name="Move down").click()
    click(page, "Add a page")
    page.locator('[data-at="page.0.text"] textarea').fill("She lives by the *sea*.")
    page.get_by_role("radio", name="Modern").check()
    Image.radial_gradient("L").resize((900, 900)).save(logo := tmp_path / "Our Logo.png")
    page.get_by_label("Choose a file: Logo").set_input_files(logo)
    expect(page.locator('[data-at="logo"] input').first).to_have_value("files/our-logo.png")
    expect(page.locator(".facts")).to_contain_text(re.compile(r"38 puzzles · spine [\d.]+ mm"))
    expect(page.locator(".preflight")).to_have_text("Passes our checks for Amazon KDP")
    assert page.locator(".sheet img").count() < 6 < page.locator(".sheet").count()
    audit()
    before = publisher.book(studio.folder / "book.toml", output=tmp_path / "before.pdf")

    page.locator(".bar").get_by_role("button", name="Puzzles").click()
    page.get_by_role("button", name="Swap puzzle 1", exact=True).click()
    expect(page.get_by_role("button", name="Undo the swap of 1")).to_be_visible()
    click(page, "Make the printer’s files")
    inside, cover = downloaded("ones-zeros.pdf"), downloaded("ones-zeros.cover.pdf")
    printed = read_back(inside, studio)
    moved = [e["number"] for e, p in zip(printed, before.puzzles, strict=True) if e["id"] != p.id]
    assert moved == [1]
    assert "She lives by the sea" in " ".join(texts(inside))
    assert "Ones & <Zeros>" in texts(inside)[0]
    assert publisher.preflight(inside, "kdp") == []
    made = publisher.book(studio.folder / "book.toml", output=tmp_path / "same.pdf").files
    assert {inside.read_bytes(), cover.read_bytes()} <= {path.read_bytes() for path in made}
    assert "# the same seed gives the same book" in (studio.folder / "book.toml").read_text("utf-8")


def test_a_recipe_changed_elsewhere_is_not_overwritten(page, expect, studio):
    (path := studio.folder / "b.toml").write_text('title = "A"\nseed = 1\nsize = 4\ncount = 1\n')
    page.goto(f"{studio.address}#book/b.toml")
    expect(page.locator(".sheet img").first).to_be_visible()
    path.write_text(theirs := path.read_text() + 'author = "Theirs"\n')
    page.get_by_label("Title", exact=True).fill("Mine")
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert path.read_text() == theirs
    click(page, "Add my change to it")
    expect(page.locator("#saved")).to_have_text("Saved in b.toml")
    assert path.read_text() == theirs.replace('"A"', '"Mine"')


def test_a_slow_answer_never_replaces_a_newer_one(page, expect, studio):
    (studio.folder / "b.toml").write_text("seed = 1\n[[section]]\nsize = 4\ncount = 1\n")
    page.goto(f"{studio.address}#book/b.toml")
    expect(page.locator(".facts")).to_contain_text("1 puzzle")
    page.evaluate(
        """() => { window.seen = new Set(); new MutationObserver(() => seen.add(
        document.querySelector('.facts').textContent.match(/(\\d+) puzzle/)[1]
        )).observe(document.querySelector('.bar'), {childList: true}) }"""
    )
    held = []
    page.route("**/book/plan", lambda route: held.append((route, route.fetch())), times=1)
    page.get_by_text("Section 1").click()
    count = page.locator('[data-at="section.0.count"] input')
    count.fill("2")
    while not held:
        page.wait_for_timeout(50)
    count.fill("3")
    while recipe(studio, "b.toml")["section"][0]["count"] != 3:
        page.wait_for_timeout(50)
    expect(page.locator("#saved")).to_have_text("Saved in b.toml")
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator(".facts")).to_contain_text("3 puzzles")
    assert page.evaluate("[...seen]") == ["3"]


def test_an_editor(page, expect, studio, downloaded, audit, tmp_path):
    click(page, "A weekly page")
    page.get_by_label("Start", exact=True).fill("2027-01-04")
    for name in ("herald", "courant"):
        click(page, "Add a client")
        page.locator(".card[open]").get_by_label("Name", exact=True).fill(name)
    page.locator(".card[open]").get_by_label("Language").select_option("nl")
    expect(page.locator("#saved")).to_have_text("Saved in weekly.toml")
    while "January 2027" not in (shown := page.locator(".month h2").inner_text()):
        click(page, "The month after" if "2026" in shown else "The month before")
        expect(page.locator(".month h2")).not_to_have_text(shown)
    click(page, "Monday, 11 January 2027: Due, issue 2")
    expect(page.locator(".issue")).to_contain_text("issue 2")
    page.get_by_role("button", name="Skip", exact=True).click()
    expect(page.get_by_role("button", name="Monday, 18 January 2027: Due, issue 2")).to_be_visible()
    click(page, "Monday, 4 January 2027")
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    audit()
    click(page, "Publish…")
    click(page, "Not now")
    assert [path.name for path in studio.folder.iterdir()] == ["weekly.toml"]  # and no ledger
    seen = studio.call("series/show", name="weekly.toml", day="2027-01-04", client="", file="")
    preview = studio.call("pages", id=seen["shown"]["id"], numbers=[1], width=400)["pages"]

    click(page, "Publish…")
    page.get_by_role("dialog").get_by_role("button", name="Publish").click()
    issue = downloaded("Download for courant")
    found = list(publisher.check(issue))
    assert len(found) == 4
    assert all(
        oracle.solutions(list(f.rows), True, "extra-one") == [list(f.solution)] for f in found
    )
    assert "Oplossingen" in " ".join(texts(issue))
    fixed = studio.call("series/show", name="weekly.toml", day="2027-01-04", client="", file="")
    assert studio.call("pages", id=fixed["shown"]["id"], numbers=[1], width=400)["pages"] == preview
    (made,) = publisher.series(
        studio.folder / "weekly.toml", date=date(2027, 1, 4), output=tmp_path / "o"
    )
    assert issue.read_bytes() in {path.read_bytes() for path in made.files}

    page.get_by_label("Puzzle number").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".found .grid").first).to_have_attribute(
        "aria-label", re.compile(re.escape(", ".join(found[1].rows)))
    )


def test_a_checker(page, expect, studio, downloaded, audit, monkeypatch):
    sound, other = publisher.generate(6, "easy", 2, seed=1)
    loose = "\n".join(other.rows).replace("0", ".", 2).replace("1", ".", 1)
    text = "Puzzle 1\n" + "\n".join(sound.rows) + f"\n\nPuzzle 2\n{loose}\n"
    click(page, "Check puzzles")
    file = {"name": "sent.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Choose files…").set_input_files(file)
    expect(page.locator(".findings b")).to_have_text(["Puzzle 2", "Puzzle 1"])
    expect(page.locator(".verdict")).to_contain_text("solutions")
    audit()
    report = downloaded("Download the report")
    assert "Puzzle 2" in " ".join(texts(report))
    monkeypatch.chdir(studio.folder)
    CliRunner().invoke(command, ["check", "files/sent.txt", "--report", "same.pdf"])
    assert report.read_bytes() == Path("same.pdf").read_bytes()

    click(page, "Take this repair")
    expect(page.locator(".verdict")).to_contain_text("Sound")
    click(page, "Undo")
    expect(page.locator(".verdict")).to_contain_text("solutions")
    click(page, "Take this repair")
    expect(page.get_by_role("heading", name="2 puzzles, all sound")).to_be_visible()
    expect(page.locator("#saved")).to_have_text("Saved in checking.json")
    mended = list(publisher.check(downloaded("Download a mended copy")))
    assert [len(oracle.solutions(list(f.rows), True, "extra-one")) for f in mended] == [1, 1]

    with running(studio.folder) as restarted:
        work = restarted.call("check/open")["work"]
        listed = restarted.finish(restarted.call("check/list", work=work))["findings"]
        assert [finding["status"] for finding in listed] == [0, 0]


def test_doubtful_squares_are_confirmed_beside_the_picture(page, expect, tmp_path):
    (puzzle,) = publisher.generate(6, "easy", seed=1)
    (tmp_path / "p.txt").write_text("\n".join(puzzle.rows))
    publisher.export(tmp_path / "p.txt", format="png", output=tmp_path)
    row, column = divmod("".join(puzzle.rows).index("."), 6)
    with Image.open(tmp_path / "puzzle-001.png") as picture:
        x, y, cell = (picture.width / 6 * n for n in (column + 0.5, row + 0.5, 1))
        blot = [(x - cell / 4, y - cell / 4), (x + cell / 3, y), (x - cell / 5, y + cell / 4)]
        ImageDraw.Draw(picture).polygon(blot, fill="black")
        picture.save(tmp_path / "blotted.png")
    click(page, "Check puzzles")
    page.get_by_label("Choose files…").set_input_files(tmp_path / "blotted.png")
    expect(page.get_by_role("img", name="The grid in the picture")).to_be_visible()
    square = page.get_by_label(re.compile(f"Row {row + 1}, column {column + 1}: .*, doubtful"))
    square.press("Delete")
    expect(page.locator(".verdict")).to_have_text("Picture unclear · easy")
    expect(page.get_by_role("heading", name="1 puzzle, 1 to look at")).to_be_visible()
    click(page, "They match the picture")
    expect(page.locator(".verdict")).to_have_text("Sound · easy")


def test_a_grid_is_typed_by_keyboard(page, expect):
    click(page, "Check puzzles")
    page.get_by_label("Size of the grid").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Row 1, column 1")).to_be_focused()
    page.keyboard.type(".1.0..0..0..11.0")
    expect(page.locator(".verdict")).to_contain_text("Sound")
    expect(page.get_by_role("img", name="0110, 1001, 0011, 1100")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("1")
    expect(page.locator(".verdict")).to_contain_text("No solution")
