"""A class list's bytes as text.

A list has too few accents for detection by statistics, which turns Zoë into Zoл. So of the
encodings that offices save in, take the one that spells the likeliest names.
"""

import re
import unicodedata
from contextlib import suppress

from publisher.formats.source import decode

_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœšž"
# Each encoding, likeliest first, with the alphabets that it is used for.
_ALPHABETS = {
    "cp1252": [_WESTERN],
    "mac_roman": [_WESTERN],
    "cp850": [_WESTERN],
    "cp1250": ["ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "ćčđšž", "ăâîşţ"],
    "cp1254": ["âçğıîöşûüİ"],
}
_BLUNDER = 5  # counts for so many unusual letters


def names_text(data: bytes) -> str:
    detected = decode(data)
    if b"\0" in data or data.endswith(detected.encode()):  # UTF-16 or UTF-8, beyond doubt
        return detected
    readings: list[tuple[int, str]] = []
    for encoding, alphabets in _ALPHABETS.items():
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            unusual = min(_unusual(text, alphabet) for alphabet in alphabets)
            readings.append((_BLUNDER * _blunders(text) + unusual, text))
    if not any(map(_is_latin, (c for c in detected if not c.isascii()))):  # Cyrillic or Greek
        readings.append((_BLUNDER * _blunders(detected), detected))
    return min(readings, key=lambda reading: reading[0])[1]


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")


def _unusual(text: str, alphabet: str) -> int:
    usual = alphabet + alphabet.upper()
    return sum(c.isalpha() and not c.isascii() and c not in usual for c in text)


def _blunders(text: str) -> int:
    """Words that no name has, such as Pawe³, JŸrgen, Mar’a, Zoл and Èâàí."""
    count = 0
    for word in re.findall(r"[A-Za-z\x80-\x9f\xa1-\uffff]+", text):
        word = re.sub(r"^\w’|’s$|°$", "", word)  # O’Brien, Ben’s, N°
        if word.isascii() or len(word) == 1:
            continue
        scripts = {_is_latin(letter) for letter in word}
        accents_only = scripts == {True} and len(word) > 2 and not re.search("[A-Za-z]", word)
        stray_capital = (
            any(c.isupper() and not c.isascii() for c in word[1:]) and not word.isupper()
        )
        count += (not word.isalpha()) + (len(scripts) > 1) + accents_only + stray_capital
        count += word[:1].islower() and not word[0].isascii()
    return count
