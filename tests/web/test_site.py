"""The `site` command."""

import json
import re
import socket
import subprocess
import sys
from datetime import date

import pytest
from web.visitor import LANGUAGES, SMALL

from publisher import site as write_site
from publisher.errors import BitpressError
from publisher.language.catalogue import Words, catalogue


def settings(folder):
    page = (folder / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def own_layout(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_without_options_it_writes_one_page_the_same_each_time(bitpress, tmp_path):
    result = bitpress("site")
    (page,) = (tmp_path / "output" / "site").iterdir()
    assert (result.exit_code, tmp_path / result.stdout.strip()) == (0, page)
    assert page.read_bytes() == write_site(output=tmp_path / "again").read_bytes()
    assert (settings(page.parent)["seed"], settings(page.parent)["start"]) == (0, "2026-11-02")


def test_a_rebuild_keeps_the_daily_puzzles_unless_told_otherwise(bitpress, tmp_path):
    bitpress("site", "-o", "www", "--seed", 7, "--start", "2027-01-04")
    said = bitpress("site", "-o", "www", "--title", "New", "--symbols", "circles").stderr
    assert said.startswith("In another folder, --seed 7 --start 2027-01-04 gives the same")
    built = settings(tmp_path / "www")
    assert [built[key] for key in ("seed", "start", "symbols")] == [7, "2027-01-04", "colours"]
    assert "The seed was 7" in bitpress("site", "-o", "www", "--seed", 0).stderr
    assert settings(tmp_path / "www")["seed"] == 0


def test_a_site_with_other_dailies_is_kept_unless_forced(bitpress, tmp_path):
    def pages():
        return len(list((tmp_path / "www").iterdir()))

    bitpress("site", "-o", "www", "--signs")
    assert "--signs gives the same" in bitpress("site", "-o", "www", "--title", "New").stderr
    first = (tmp_path / "www/index.html").read_bytes()
    assert (settings(tmp_path / "www")["signs"], pages()) == (True, 1)
    assert "it is kept as" in bitpress("site", "-o", "www", "--no-signs").stderr
    assert [path.read_bytes() for path in tmp_path.glob("www/index-*.html")] == [first]
    bitpress("site", "-o", "www", "--seed", 3, "--force")
    assert (settings(tmp_path / "www")["seed"], pages()) == (3, 2)
    own_layout(tmp_path, {"home/index.html": "My own page"})
    assert bitpress("site", "-o", "home", "--force").exit_code == 0


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_plurals_agree_with_python(visit, site, lang):
    page, words = visit(address=site(lang=lang)).page, Words(lang)
    said = page.evaluate("[0, 1, 2, 1e6].map((count) => say('web.wrong', { count }))")
    assert said == [words("web.wrong", count=count) for count in (0, 1, 2, 10**6)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--lang", "xx"], "use one of de, en, es, fr, nl"),
        (["--start", "2026-02-30"], "--start"),
        (["--seed", 2**53], "15 digits"),
        (["--port", 8000], "Add --serve"),
        (["--layout", "missing"], "does not exist"),
        (["-o", "home"], "was not made by this job"),
        (["-o", "home/index.html"], "Name a folder"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(bitpress, tmp_path, arguments, message):
    own_layout(tmp_path, {"home/index.html": "My own page"})
    result = bitpress("site", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["My own page"]


def test_a_layout_replaces_files_and_words(tmp_path):
    files = {"web/styles/theme.css": ":root { --paper: pink }"}
    files["languages/en/web.toml"] = "[web]\nhint = 'Nudge <me>'"
    layout = own_layout(tmp_path / "own", files)
    page = write_site(output=tmp_path, layout=layout, start=date(2027, 1, 1)).read_text("utf-8")
    assert "--paper: pink" in page
    assert "Nudge &lt;me&gt;" in page


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("web/parts/lesson.html", "\n{{ unknown }}", r"lesson\.html, line 2"),
        ("web/parts/lesson.html", "{{ inline('logo.svg') }}", "web/logo.svg"),
        ("web/parts/lesson.html", "{{ inline('../../beside.txt') }}", "the layout lacks"),
        ("web/styles/theme.css", "</style>", r"theme\.css holds"),
        ("fonts/NotoSans-Bold.ttf", "no font", "TrueType"),
    ],
)
def test_a_faulty_layout_is_named(tmp_path, name, text, message):
    own_layout(tmp_path, {f"own/{name}": text, "own/web/.keep": "", "beside.txt": "not for it"})
    with pytest.raises(BitpressError, match=message):
        write_site(output=tmp_path / "www", layout=tmp_path / "own")
    assert not (tmp_path / "www").exists()


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_each_language_has_every_text_with_the_same_names(lang):
    def names(entry):
        if isinstance(entry, dict):
            return {key: names(value) for key, value in entry.items()}
        return set(re.findall(r"\{\w+\}", entry))

    assert names(catalogue(lang)["web"]) == names(catalogue("en")["web"])


def test_the_preview_serves_a_site_that_works_under_any_path(visit, tmp_path):
    write_site(output=tmp_path / "deep" / "er path")
    command = [sys.executable, "-m", "publisher", "site", "-o", tmp_path, "--serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as preview:
        try:
            said = next(line for line in preview.stderr if line.startswith("Preview"))
            address = re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
            assert visit(address=address).grid.size == "8x8"
            assert visit(SMALL.id, address=f"{address}deep/er%20path/").grid == SMALL.grid
        finally:
            preview.terminate()


def test_a_port_in_use_is_named(bitpress):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = bitpress("site", "--serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "Choose another with --port" in result.stderr) == (2, True)


def test_a_browser_without_webassembly_is_told_so(browser, site, expect):
    with browser.new_context() as context:
        context.add_init_script("delete window.WebAssembly")
        page = context.new_page()
        page.goto(site())
        expect(page.get_by_role("alert")).to_contain_text("needs JavaScript and WebAssembly")
