import pytest

from publisher.errors import BitpressError
from publisher.reading.files.encoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('title = "Zoë"', "cp1252"),
        ("“Rätsel” für Søren – 6×6 à l’école…\n0··1\n×O××\n1……0", "cp1252"),
        ("Synnøve, Giosuè, Håkansson, João", "cp1252"),
        ("Łamigłówki", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Головоломка 1\n0··1", "cp1251"),
        ("Γρίφος 1", "cp1253"),
        *[
            ("Иван Петров\nZoë 0.1", f"utf-{bits}")
            for bits in ["8", "8-sig", "16", "16-le", "16-be", "32"]
        ],
    ],
)
def test_a_short_text_keeps_its_letters(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [b"0.1.\n.1.0\n\0", b"0.1.\n\0.1.0\n", b"0.1.\n.1.0\n" + bytes(500)]
)
def test_a_stray_nul_does_not_make_a_file_utf_16(data):
    assert decode(data) == "0.1.\n.1.0\n"


def test_other_bytes_are_not_text():
    with pytest.raises(BitpressError, match="not text"):
        decode(bytes(range(256)))
