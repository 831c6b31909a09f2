from pathlib import Path

import pytest

from publisher.errors import BitpressError
from publisher.settings.book import BookSettings
from publisher.settings.load import read_settings


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "r.toml").write_bytes(text.encode(encoding))
        return read_settings(BookSettings, tmp_path / "r.toml", options)

    return read


def test_all_errors_come_at_once_with_their_lines(read):
    with pytest.raises(BitpressError) as caught:
        read(
            'titel = "A"\nisbn = "978-0-306-40615-8"\n\n[[section]]\nsize = "6x16"\n\n'
            '[[section]]\ncount = true\nlevel = "tricky"\nseed = 3\n'
        )
    lines = [line.partition("r.toml, ")[2] for line in str(caught.value).splitlines()[1:]]
    expected = [
        "line 1: titel: There is no such key. The nearest is title.",
        "line 2: isbn: 978-0-306-40615-8 has a wrong digit: the others call for the check digit 7",
        "line 4: section 1: No 6x16 grid exists",
        "line 8: count: Give a whole number",
        "line 9: level: 'tricky' will not do",
        "line 10: seed: This key belongs at the top",
    ]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_an_option_beats_a_section_which_beats_the_top(read):
    book = read(
        'title = "A"\nsize = 6\ncount = 1\n[[section]]\nsize = 8\n[[section]]', count=5, title="B"
    )
    assert (book.title, [(s.size, s.count) for s in book.sections]) == (
        "B",
        [(["8"], 5), (["6"], 5)],
    )


def test_paths_are_relative_to_the_recipe(read, tmp_path):
    (tmp_path / "in.txt").touch()
    assert read('[[section]]\nfrom = "in.txt"').sections[0].source == tmp_path / "in.txt"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(read, encoding):
    book = read('Title = "Één"\r\nlarge-print = true\r\n[section]\r\nlevel = "Easy"\r\n', encoding)
    assert (book.title, book.large_print, book.sections[0].level) == ("Één", True, ["easy"])


@pytest.mark.parametrize("isbn", ["978-0-306-40615-7", "ISBN 9780306406157", "0-8044-2957-X"])
def test_valid_isbns(read, isbn):
    assert read(f'isbn = "{isbn}"').isbn == isbn.removeprefix("ISBN ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = “A”", "line 1.*straight"),
        ("seed =\xa03", "no-break space"),
        ("version = 3", "later Bitpress"),
        ('from = "C:\\Users\\x.txt"', "with / and not"),
        ("section = 3", r"\[\[section\]\]"),
        ("# nothing", "is empty"),
    ],
)
def test_recipes_that_will_not_do(read, text, message):
    with pytest.raises(BitpressError, match=message):
        read(text)


def test_the_starter_recipe_builds_and_is_never_overwritten(bitpress):
    assert bitpress("new", "book", "b.toml").exit_code == 0
    written = Path("b.toml").read_text(encoding="utf-8")
    assert bitpress("book", "b.toml", "--count", 1).exit_code == 0
    assert Path("output/binary-puzzles-for-the-train.pdf").exists()
    assert bitpress("new", "book", "b.toml").exit_code == 2
    assert Path("b.toml").read_text(encoding="utf-8") == written
