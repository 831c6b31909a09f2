import pytest
from samples import EIGHT, spelt

from publisher.errors import BitpressError, BitpressWarning
from publisher.reading.files.encoding import to_text


@pytest.mark.parametrize("bits", ["8", "8-sig", "16", "16-le", "16-be", "32"])
def test_unicode_draws_no_warning(bits):
    text = "Иван Петров\nZoë Smith\nAnna de Vries 0.1"
    assert to_text(text.encode(f"utf-{bits}")) == (text, None)


@pytest.mark.parametrize(
    ("text", "encoding", "word"),
    [
        ("“Rätsel” für die Märzausgabe, größer als üblich…\n0··1\n1……0", "cp1252", "für"),
        ("Łamigłówki dla początkujących, część pierwsza", "cp1250", "część"),
        ("Головоломка для начинающих 1\n0··1", "cp1251", "Головоломка"),
        ("Γρίφος για αρχάριους 1", "cp1253", "Γρίφος"),
    ],
)
def test_an_older_encoding_is_named_with_some_words_and_the_option(text, encoding, word):
    read, warning = to_text(text.encode(encoding))
    assert read == text
    assert f"read as {encoding}:" in warning and word in warning and "--encoding" in warning


@pytest.mark.parametrize(("text", "encoding"), [("Zoë", "cp1252"), ("Jiří", "cp1250")])
def test_a_few_bytes_draw_the_warning_and_the_option_settles_them(text, encoding):
    guess, warning = to_text(text.encode(encoding))
    assert f": {guess}." in warning
    assert to_text(text.encode(encoding), encoding) == (text, None)


def test_an_accent_far_into_a_file_counts():
    text = "0.1.\n" * 100_000 + "Rätsel"
    assert to_text(text.encode()) == (text, None)


def test_a_manuscript_warns_under_its_name(entries):
    data = f"Rätsel für März\r\n{spelt(EIGHT).replace('...', '…')}".encode("cp1252")
    with pytest.warns(BitpressWarning, match=r"puzzles\.txt: .*cp125.*Rätsel.*--encoding"):
        (guessed,) = entries(data)
    (told,) = entries(data, encoding="cp1252")
    assert (told.name, told.grid.rows, guessed.grid.rows) == ("Rätsel für März", EIGHT, EIGHT)


def test_padding_with_nul_is_not_part_of_a_grid(grids):
    assert grids(spelt(EIGHT).encode() + bytes(2)) == [EIGHT]
    assert grids(spelt(EIGHT).encode() + bytes(500), encoding="utf-8") == [EIGHT]


@pytest.mark.parametrize(
    ("data", "encoding", "named"),
    [
        (bytes(range(256)), None, "not text"),
        (b"Zo\xeb", "utf-8", "not text in utf-8"),
        (b"Zoe", "klingon", "no encoding 'klingon'"),
    ],
)
def test_refusals(data, encoding, named):
    with pytest.raises(BitpressError, match=named):
        to_text(data, encoding)


def test_the_warning_shows_the_word_that_a_wrong_guess_would_spoil():
    listed = "José\nMaría\nGarcía\nAndré\nRaúl\nRamón\nÁlvaro\nMuñoz"
    text, warning = to_text(listed.encode("cp1252"))
    assert f": {text.split()[-1]}, " in warning
