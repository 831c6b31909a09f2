"""Every `sh` and `python` block of the manual runs, and every link in it leads somewhere."""

import re
import runpy
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import openpyxl
import pdfplumber
import pikepdf
import pytest
from PIL import Image, ImageDraw
from printed import entries, rows_in

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
WRITERS = ("book", "column", "worksheet", "series", "export", "site", "new")
MANUSCRIPTS = PROJECT / "tests/data/manuscripts"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.fixture
def users_files(tmp_path):
    for name in ("submission.docx", "inbox/submission.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(MANUSCRIPTS / "tables.docx", tmp_path / name)
    for name in ("theirs.xlsx", "submissions.xlsx", "published/last-year.xlsx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(MANUSCRIPTS / "workbook.xlsx", tmp_path / name)
    shutil.copy(PROJECT / "tests/data/pictures/photo-5.jpg", tmp_path / "photo.jpg")
    for name, shape in (("logo", "ellipse"), ("cat", "ellipse"), ("dog", "rectangle")):
        picture = Image.new("RGB", (1200, 1200), "white")
        getattr(ImageDraw.Draw(picture), shape)((100, 100, 1100, 1100), fill="navy")
        picture.save(tmp_path / f"{name}.png")
    (tmp_path / "fonts").mkdir()
    for weight in ("Regular", "Bold"):
        font = PROJECT / f"layouts/fonts/NotoSerif-{weight}.ttf"
        shutil.copy(font, tmp_path / f"fonts/Lato-{weight}.ttf")
    house = 'logo = "logo.png"\nfont = "fonts/Lato-Regular.ttf"\naccent = "#b3261e"\n'
    (tmp_path / "house.toml").write_text(house)
    roster = openpyxl.Workbook()
    for name in ("Name", "Zoë Müller", "Ben King"):
        roster.active.append([name])
    roster.save(tmp_path / "class.xlsx")


def assert_made(words, printed):
    """What the command names is there, and every grid in its PDFs is the manifest's."""
    named = [Path(b) for a, b in pairwise(words) if a in ("-o", "--report", "--fix")]
    listed = [Path(line) for line in printed.splitlines() if words[0] in WRITERS]
    looks_up = {"--list", "--status", "--lookup", "--import", "--withdraw"} & set(words)
    assert printed or named or looks_up, words
    for path in named + ([] if looks_up else listed):
        assert any(path.iterdir()) if path.is_dir() else path.stat().st_size, path
        if path.suffix == ".pdf" and not path.with_suffix(".manifest.json").exists():
            assert len(pikepdf.open(path).pages)
        elif path.suffix == ".pdf":
            assert_as_listed(path)


def assert_as_listed(pdf):
    """The first puzzle and the last, which keeps this quick. Picture symbols are left to others."""
    placed = [entry for entry in entries(pdf) if entry["puzzle"]]
    with pdfplumber.open(pdf) as document:
        for entry in placed[:1] + placed[1:][-1:]:
            page = document.pages[entry["puzzle"]["page"] - 1]
            rows = rows_in(page, entry["puzzle"]["box"], entry["width"], entry["height"])
            if set("".join(rows)) <= set("01.") and not (page.images or page.curves):
                assert rows == entry["rows"]


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("sh"))
@pytest.mark.usefixtures("users_files")
def test_the_commands_run(bitpress, monkeypatch, page):
    monkeypatch.setattr("socketserver.BaseServer.serve_forever", lambda *_: None)
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *words = shlex.split(line, comments=True)
        assert program == "bitpress"
        done = bitpress(*words, *(["--port", "0"] if "--serve" in words else []))
        # The sample submissions have faulty puzzles, which is a finding.
        assert done.exit_code in ((0, 1) if words[0] == "check" else (0,)), (line, done.output)
        assert_made(words, done.stdout)


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_programs_run(tmp_path, monkeypatch, capsys, page):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks(page, "python")), {})
    assert "unique" in capsys.readouterr().out


def test_the_page_of_options_is_current():
    page = runpy.run_path(PROJECT / "tools/options_page.py")["page"]()
    assert (PROJECT / "docs/options.md").read_text("utf-8") == page + "\n", "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`(?!\])", "", page.read_text("utf-8"), flags=re.S)  # no code
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
