"""`layout/` is a user's copy of the layouts, as `bitpress new layout` wrote it in release 1.0.0.

Every job must work with it, and with any one of its files. Never edit it.
"""

import shutil
from pathlib import Path

import printed
import pytest

HERE = Path(__file__).parent
LAYOUT = HERE / "layout"
LINK = "--play-url https://example.org/play/"
BOOK = "book --size 6,8 --count 2 --seed 1 --hints"
JOBS = {
    "classic": f"{BOOK} --printer kdp --cover {LINK}",
    "modern": f"{BOOK} --theme modern --printer screen --lang de --symbols circles",
    "large-print": f"{BOOK} --large-print --lang fr",
    "column": f"column --count 2 --seed 1 {LINK}",
    "worksheet": f"worksheet --pupils 2 --lesson --two-sided --seed 1 --lang nl {LINK}",
    "series": f"series weekly.toml --date 2027-01-04 --lang es {LINK}",
}
OTHER_JOBS = {
    "strips": ("column --strip --previous-answer --count 2 --seed 1", "*.pdf"),
    "daily": ("series daily.toml --date 2027-01-04 --ahead 1", "*.pdf"),
    "practice": ("worksheet --practise gap --seed 1", "*.pdf"),
    "export": ("export puzzles.jsonl", "*.svg"),
    "site": ("site --seed 1", "index.html"),
}

pytestmark = pytest.mark.slow


@pytest.fixture
def run(bitpress):
    def run(words, layout=LAYOUT, output="out"):
        shutil.copytree(HERE / "recipes", ".", dirs_exist_ok=True)
        Path("out").mkdir()
        result = bitpress(*words.split(), "--layout", layout, "-o", output)
        assert result.exit_code == 0, result.stderr

    return run


def assert_sound_pdf():
    (manifest,) = Path("out").rglob("*.manifest.json")
    pdf = manifest.with_name(manifest.name.replace(".manifest.json", ".pdf"))
    assert printed.assert_sound(pdf)
    return " ".join(printed.texts(pdf))


@pytest.mark.parametrize("name", JOBS)
def test_whole_layout_prints_sound_puzzles(run, name):
    run(JOBS[name])
    assert_sound_pdf()


@pytest.mark.parametrize("name", OTHER_JOBS)
def test_whole_layout_with_other_jobs(bitpress, run, name):
    words, pattern = OTHER_JOBS[name]
    bitpress("generate", "--size", 6, "--seed", 1, "-o", "puzzles.jsonl")
    run(words)
    assert list(Path("out").rglob(pattern))


def test_whole_layout_with_a_walkthrough(run):
    run("solve 6x6-easy-1 --steps", output="out/steps.pdf")
    assert all(printed.texts("out/steps.pdf"))


@pytest.mark.parametrize(
    "file",
    ["base.html", "base.css"]
    + [f"book/{name}.html" for name in ("book", "front", "guide", "hints", "macros", "pages")]
    + ["book/book.css", "book/cover.html"],
)
def test_one_file_of_it_with_a_book(run, file):
    copy = Path("mine", file)
    copy.parent.mkdir(parents=True)
    shutil.copy(LAYOUT / file, copy)
    run(f"{BOOK} --printer kdp --cover", "mine")
    assert_sound_pdf()


@pytest.mark.parametrize("theme", ["classic", "modern"])
def test_edits_to_it_reach_the_page(run, theme):
    shutil.copytree(LAYOUT, "mine")
    with Path(f"mine/book/{theme}.css").open("a") as css:
        css.write("h1::after { content: ' MINE'; }")
    run(f"{BOOK} --theme {theme}", "mine")
    assert "MINE" in assert_sound_pdf()
