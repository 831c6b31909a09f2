import shutil
from pathlib import Path

import pdfplumber
import pytest

from publisher.document.unused import warn_of_unused
from publisher.errors import warnings_to
from publisher.layout import Layout

BOOK = ["book", "--size", "4", "--count", "1", "--layout", "own", "-o", "b.pdf"]


def write(name, text):
    Path("own", name).parent.mkdir(parents=True, exist_ok=True)
    Path("own", name).write_text(text)


def chars():
    with pdfplumber.open("b.pdf") as pdf:
        return [char for page in pdf.pages for char in page.chars]


@pytest.mark.slow
def test_a_folder_is_a_theme(bitpress, house):
    faces = '{ regular = "Quill-Regular.otf", bold = "Quill-Bold.otf" }'
    write("themes/quill/theme.toml", f"[fonts]\ngrid = {faces}\ntext = {faces}\n")
    write("themes/quill/theme.css", "h1 { color: red }")
    assert "quill" in Layout(Path("own")).themes()
    assert "Quill-Regular.otf" in bitpress(*BOOK, "--theme", "quill").stderr
    for font in house.glob("Quill*"):
        shutil.copy(font, "own/themes/quill")
    done = bitpress(*BOOK, "--theme", "quill")
    assert done.exit_code == 0, done.stderr
    names = {c["fontname"].split("+")[1][:5] for c in chars() if c["text"].isalnum()}
    assert names == {"House", "Quill"}
    assert (1, 0, 0) in {char["non_stroking_color"] for char in chars()}


def test_what_a_layout_holds_in_vain_is_named(tmp_path):
    files = {
        "book/cover.html": "",
        "book/front.html": '{% include "book/crest.html" %}{{ say("book.motto") }}',
        "book/crest.html": "",
        "themes/almanac/theme.css": "",
        "languages/en/book.toml": '[book]\ncontents = "Inside"\nmotto = "Think"\ngone = "Old"',
        "output/site/index.html": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with warnings_to((told := []).append):
        warn_of_unused(Layout(tmp_path))
    assert len(told) == 2
    assert "cover.html has no effect" in told[0]
    assert "no effect: book.gone." in told[1]
