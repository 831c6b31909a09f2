"""Every `sh` and `python` block of the manual runs, and every link in it leads somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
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
    roster = openpyxl.Workbook()
    for name in ("Name", "Zoë Müller", "Ben King"):
        roster.active.append([name])
    roster.save(tmp_path / "class.xlsx")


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
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
