"""Several papers on one ledger, and each edition that they can take."""

import email
import email.policy
import re
import shutil
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

import oracle
import pdfplumber
import printed
import pytest
from lxml import html
from PIL import Image
from serial import LEDGER, QUICK, all_differ, days, grids, index, query, recipe, rows_on, run, tree
from serial import today as today

DAILY = 'every = "day"\nanswers = "next-issue"\nsize = 6\n'
TWO = """title = "Binary"
[[client]]
name = "The Gazette"
title = "Gazette Binary"
editions = ["issue", "strips"]
width = "60mm"
height = "110mm"
[[client]]
name = "Krant"
lang = "nl"
symbols = "xo"
editions = ["issue", "pictures", "email"]
picture_format = "pdf"
"""
DECEMBER = """skip = ["2027-12-11 to 2027-12-20", 2027-12-25]
[[section]]
weekdays = "mon-sat"
[[section]]
heading = "Christmas special"
dates = [2027-12-24]
size = 10
[[client]]
name = "A"
editions = ["strips"]
width = "60mm"
height = "120mm"
[[client]]
name = "B"
editions = ["pictures"]
lang = "de"
[[client]]
name = "C"
editions = ["pictures", "site"]
"""

pytestmark = [pytest.mark.usefixtures("bitpress"), pytest.mark.slow]


def test_each_client_gets_its_own_look_and_no_solution_early():
    recipe(DAILY + TWO)
    run("2027-01-04", "--ahead", 1)
    assert sorted(path.name for path in Path("out").iterdir()) == ["Krant", "The Gazette"]
    assert printed.texts("out/The Gazette/2027-01-05.pdf")[0].startswith("Gazette Binary Issue 2")
    dutch = printed.texts("out/Krant/2027-01-05.pdf")[0]
    assert dutch.startswith("Binary Editie 2") and " X " in dutch
    assert not [name for name in tree("out") if "manifest" in name or "answer-002" in name]
    for pdf in ("The Gazette/2027-01-05/strips/puzzle-002.pdf", "Krant/2027-01-05.pdf"):
        assert rows_on(f"out/{pdf}") == [grids()[1], *oracle.solutions(grids()[0])]


def test_a_client_keeps_its_title_until_it_is_restyled():
    recipe(DAILY + TWO)
    run("2027-01-04")
    before = tree("out")
    changed = TWO.replace("Gazette Binary", "Renamed")
    recipe(DAILY + changed + '[[client]]\nname = "Late"\ntitle = "Latecomer"')
    assert "title" in run("2027-01-04").stderr
    assert tree("out").items() > before.items()
    assert printed.texts("out/Late/2027-01-04.pdf")[0].startswith("Latecomer")
    run("2027-01-04", "--restyle")
    assert printed.texts("out/The Gazette/2027-01-04.pdf")[0].startswith("Renamed")


@pytest.mark.parametrize(
    "names", [["../up"], ["a/b"], [""], ["NUL"], ["COM¹"], ["x."], ["Post", "post"]]
)
def test_a_name_that_is_no_folder_of_its_own_is_refused(names):
    recipe(QUICK + "".join(f'[[client]]\nname = "{name}"\n' for name in names))
    assert "folder" in run("2027-01-04", status=2).stderr
    assert list(tree(".")) == ["s.toml"]


@pytest.mark.parametrize("client", ["", '[[client]]\nname = "A"'])
@pytest.mark.parametrize("edition", ["issue", "strips", "pictures", "email", "site"])
def test_no_file_of_another_series_is_overwritten(edition, client):
    recipe(f'size = 6\neditions = ["{edition}"]\n{client}')
    run("2027-01-04")
    run("2027-01-04", "--replace")  # its own are
    before = tree("out")
    LEDGER.unlink()
    recipe(f'size = 6\neditions = ["{edition}"]\n{client}', seed=2)
    assert "another series" in run("2027-01-04", status=2).stderr
    assert tree("out") == before


def test_a_client_has_its_own_house_style():
    Image.new("RGB", (900, 300), "red").crop((-90, -90, 990, 390)).save("logo.png")
    for name in ("NotoSerif-Regular.ttf", "NotoSerif-Bold.ttf"):
        shutil.copy(Path(__file__).parents[2] / "layouts/fonts" / name, name)
    Path("house.toml").write_text('logo = "logo.png"\nfont = "NotoSerif-Regular.ttf"')
    own = 'name = "Own"\nextends = "house.toml"\naccent = "#ff0000"'
    editions = 'editions = ["issue", "strips", "email"]\nheight = "90mm"\n'
    recipe(f'{DAILY}{editions}[[client]]\n{own}\n[[client]]\nname = "Plain"')
    run("2027-01-04")
    for name in ("2027-01-04.pdf", "2027-01-04/strips/puzzle-001.pdf"):
        for client, styled in (("Own", True), ("Plain", False)):
            with pdfplumber.open(f"out/{client}/{name}") as pdf:
                page = pdf.pages[0]
                assert bool(page.images) == styled
                assert all("Sans" not in char["fontname"] for char in page.chars) == styled
                colours = page.to_image(72).original.convert("RGB").getcolors(1 << 24)
            red = any(r - g > 100 for _, (r, g, _) in colours)
            assert red == (styled and "strips" not in name)
    assert "#ff0000" in Path("out/Own/2027-01-04/email/email.html").read_text()
    assert Path("out/Own/2027-01-04/email/logo.png").exists()


def test_the_email_shows_the_issue_in_three_forms():
    title = "Één <b> & Bcc: x@example.org"
    recipe(f'{DAILY}editions = ["email"]\ntitle = "{title}"\nplay_url = "https://example.org/"')
    run("2027-01-04", "--ahead", 1)
    folder, (first, second) = Path("out/2027-01-05/email"), grids()
    fragment = html.fragment_fromstring((folder / "email.html").read_text("ascii"))
    assert fragment.tag == "table" and fragment.findtext(".//h1") == title
    assert not fragment.xpath("//style | //script | //link | //*[@class]")
    assert fragment.xpath("//img/@src") == ["puzzle-002.png", "answer-001.png"]
    alt = fragment.xpath("//img/@alt")[0].partition("Row by row: ")[2]
    assert alt.replace("empty", ".").replace(" ", "").split(";") == second

    text = (folder / "email.txt").read_text("utf-8")
    rows = [line.replace(" ", "") for line in re.findall(r"^[01. ]{11}$", text, re.M)]
    assert rows == second + oracle.solutions(first)[0]

    message = email.message_from_bytes(
        (folder / "email.eml").read_bytes(), policy=email.policy.SMTP
    )
    assert message["Subject"].startswith(title) and not message["Bcc"] and not message["To"]
    assert message.get_body(["plain"]).get_content().splitlines() == text.splitlines()
    (related,) = (p for p in message.walk() if p.get_content_type() == "multipart/related")
    assert related.get_param("type") == "text/html"
    parts = {part["Content-ID"]: part for part in message.walk()}
    body = html.fromstring(message.get_body(["html"]).get_content())
    assert len(body.xpath("//img")) == 2 and not any(part.defects for part in message.walk())
    for image in body.xpath("//img"):
        part = parts[f"<{image.get('src').removeprefix('cid:')}>"]
        assert part.get_content() == (folder / part.get_filename()).read_bytes()
        width = Image.open(BytesIO(part.get_content())).width
        assert width == pytest.approx(2 * int(image.get("width")), abs=2)

    before = tree("out")
    run("2027-01-05")
    assert tree("out") == before


def test_the_site_has_the_issues_that_were_made_before_a_failure(bitpress):
    bitpress("generate", "--size", 6, "--count", 2, "--seed", 5, "-o", "readers.txt")
    recipe('editions = ["site"]\n[[section]]\nfrom = "readers.txt"')
    assert "has run out" in run("2027-01-04", "--ahead", 2, status=2).stderr
    after_failure = tree("out")
    run("2027-01-11")
    assert list(after_failure) == ["site/index.html"] and tree("out") == after_failure


def test_christmas_with_holidays_a_special_and_three_clients():
    recipe(DAILY + DECEMBER, start="2027-12-09")
    month = [date(2027, 12, 9) + timedelta(n) for n in range(20)]
    off = {date(2027, 12, n) for n in (*range(11, 21), 25)}
    due = [str(day) for day in month if day.weekday() < 6 and day not in off]
    told = run("2027-12-09", "--ahead", len(due) - 1).stderr
    assert days() == due and all_differ(grids())
    puzzles = query("SELECT number, issue FROM puzzle")
    assert [number for number, _ in puzzles] == list(range(1, len(due) + 2))
    rows = dict(enumerate(grids(), 1))
    special = query("SELECT number FROM puzzle WHERE heading IS NOT NULL")[0][0]
    assert told.count("separately") == 1 and f"answer-{special:03}.pdf" in told

    for issue, day in enumerate(due, 1):
        today, before = ([n for n, i in puzzles if i == each] for each in (issue, issue - 1))
        for client in "BC":
            listed = index(f"out/{client}/{day}")
            assert [int(row["number"]) for row in listed if row["@puzzle"]] == today
            assert [int(row["number"]) for row in listed if row["@answer"]] == before
        strips = Path(f"out/A/{day}/strips")
        names = [f"puzzle-{n:03}.pdf" for n in today] + [
            f"answers/answer-{n:03}.pdf" for n in before
        ]
        assert sorted(tree(strips)) == sorted(names)
        if before:
            assert rows_on(strips / names[0]) == [
                rows[today[0]],
                *oracle.solutions(rows[before[0]]),
            ]
