"""A file's bytes as text.

The older encodings do not say what they are, and a class list or a heading has too few accents
for the libraries' statistics, which turn Zoë into Zoл. So the likeliest spelling wins.
"""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from publisher.errors import BitpressError

# The likeliest first.
WINDOWS = ("cp1252", "cp1250", "cp1254", "cp1251", "cp1253")
SPREADSHEETS = ("cp1252", "mac_roman", "cp850", *WINDOWS[1:])  # Excel offers Mac and DOS too

# The letters beyond a to z, language by language.
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòù", "æøåé", "åäöéšž")
# In the West these are more often another encoding's letters: Dšhn, Dîhn, Matuliæ, Kovaè, Jiøí.
_RARE = re.compile(r"[žÌÈ]|š[^aeiou\W]|î(?![tns])|õ(?!e)|û(?![lrt])|[aio][æèá]\b|ø[íá]")
_ALPHABETS = {
    "cp1250": ("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "ćčđšž", "ăâîşţ"),
    "cp1254": ("âçğıîöşûüİ",),
    "cp1251": ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ",),
    "cp1253": ("αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊΐ",),
}
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BLUNDER = 5  # counts for so many unusual letters
_SAMPLE = 2000  # words


def decode(data: bytes, older: Sequence[str] = WINDOWS) -> str:
    """As Unicode, or else in the best of the `older` encodings."""
    with suppress(UnicodeDecodeError):
        if wide := _wide(data):
            if "\0" not in (text := data.decode(wide).rstrip("\0")):
                return text
        elif b"\0" not in data or not re.search(rb"[\1-\10]", data):
            return data.replace(b"\0", b"").decode("utf-8-sig")  # some programs pad with NUL
    if b"\0" not in data:
        found = re.finditer(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]{0,50}", data)
        words = b" ".join(word[0] for word in islice(found, _SAMPLE))
        for encoding in sorted(older, key=lambda encoding: _oddness(words, encoding)):
            with suppress(UnicodeDecodeError):
                return data.decode(encoding)
    raise BitpressError("It is not text. Save it as UTF-8 text, or as xlsx, docx or PDF.")


def _wide(data: bytes) -> str | None:
    """UTF-16 without its mark shows by its NULs, all on one side."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4000].rstrip(b"\0")
    for side, encoding in enumerate(("utf-16-be", "utf-16-le")):
        high, low = start[side::2], start[1 - side :: 2]
        if 0 in high and 0 not in low and 2 * sum(byte < 5 for byte in high) > len(high):
            return encoding
    return None


def _oddness(sample: bytes, encoding: str) -> float:
    """A Western list mixes languages, but a word does not. Any other list is of one language."""
    text = sample.decode(encoding, errors="replace")
    words = text.split()
    if encoding in _ALPHABETS:
        unusual: float = _unusual(text, _ALPHABETS[encoding])
    else:
        unusual = sum(_unusual(word, _WESTERN) for word in words) + len(_RARE.findall(text)) / 2
    return _BLUNDER * sum(map(_blunders, words)) + unusual


def _unusual(text: str, alphabets: Sequence[str]) -> int:
    letters = [c for c in text if c.isalpha() and not c.isascii()]
    return min(sum(c not in own and c.lower() not in own for c in letters) for own in alphabets)


def _blunders(word: str) -> int:
    """Spellings that no language has, such as Pawe³, JŸrgen, Mar’a, Zoл, Èâàí and Zdenìk."""
    word = re.sub(r"^\w’|’s$|°$|^[·…×OXox]+$", "", word)  # O’Brien, Ben’s, N°, a row of a grid
    if word.isascii() or len(word) == 1:
        return 0
    latin = {letter < "\u0370" for letter in word if letter.isalpha()}
    signs = (
        not word.isalpha(),
        len(latin) > 1,
        latin == {True} and len(word) > 2 and not re.search("[A-Za-z]", word),
        any(c.isupper() and not c.isascii() for c in word[1:]) and not word.isupper(),
        bool(re.search(r"ς\w|^[ЬЪЫ]|ì\w", word)),
    )
    return sum(signs)
