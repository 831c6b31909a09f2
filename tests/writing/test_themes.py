import shutil
from pathlib import Path

import pdfplumber
import pytest

from publisher.layout import Layout

BOOK = ["book", "--size", "4", "--count", "1", "--layout", "own", "-o", "b.pdf"]
RELEASED = Path(__file__).parents[1] / "release/layout"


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


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic.css", "serif.css"])
def test_a_released_themes_css_takes_effect(bitpress, name):
    write(f"book/{name}", (RELEASED / "book" / name).read_text() + "h1 { color: lime }")
    assert bitpress(*BOOK).exit_code == 0
    assert (0, 1, 0) in {char["non_stroking_color"] for char in chars()}
