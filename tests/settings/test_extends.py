from pathlib import Path

import pytest

from publisher.errors import BitpressError
from publisher.settings.book import BookSettings
from publisher.settings.column import ColumnSettings
from publisher.settings.load import read_settings


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text=""):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
        return Path(name)

    return write


def test_the_nearest_file_wins_and_paths_stay_beside_their_own(write):
    write("house/art.png")
    write("house/group.toml", 'publisher = "Group"\nlang = "nl"\ncover_picture = "art.png"')
    write("house/house.toml", 'extends = "group.toml"\nlang = "fr"\nauthor = "A"\nsize = 8')
    recipe = write("b.toml", 'extends = "house/house.toml"\nauthor = "B"\n[[section]]\ncount = 2')
    book = read_settings(BookSettings, recipe, {})
    assert (book.publisher, book.lang, book.author) == ("Group", "fr", "B")
    assert (book.cover_picture, book.sections[0].size) == (Path("house/art.png"), ["8"])


def test_a_job_passes_over_the_keys_of_other_jobs(write):
    write("house.toml", 'lang = "de"\nisbn = "9780306406157"\nevery = "day"\nper_page = 2')
    column = read_settings(ColumnSettings, None, {"extends": "house.toml"})
    assert (column.lang, column.sections[0].per_page) == ("de", None)


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ('\nlnag = "de"', "^house.toml, line 2: lnag: There is no such key. The nearest is lang"),
        ("seed = true", "^house.toml, line 1: seed: Give a whole number"),
        ('extends = "b.toml"', "^house.toml, line 1: extends: b.toml extends itself"),
        ('extends = "gone.toml"', "^house.toml, line 1: extends: gone.toml does not exist"),
    ],
)
def test_a_mistake_is_told_in_its_own_file(write, house, message):
    write("house.toml", house)
    with pytest.raises(BitpressError, match=message):
        read_settings(BookSettings, write("b.toml", 'extends = "house.toml"'), {})
