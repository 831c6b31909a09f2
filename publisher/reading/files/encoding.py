"""A file's bytes as text."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.reading.files.source import NothingToRead

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = ("cp1252", "cp1250", "cp1254", "cp1251", "cp1253")
SPREADSHEETS = (*WINDOWS, "mac-roman", "cp850")  # Excel also saves for Mac and DOS


class Decoded(NamedTuple):
    """`warning` is for the user, after the file's name, when the encoding is a guess."""

    text: str
    warning: str | None = None


def to_text(data: bytes, encoding: str | None = None, older: Sequence[str] = WINDOWS) -> Decoded:
    """Decode as `encoding`. Without one, chardet chooses among Unicode and the `older` ones."""
    taken = encoding or _detect(data, older)
    try:
        text = data.decode(taken).removeprefix("\ufeff")
    except LookupError as error:
        raise BitpressError(
            f"There is no encoding {taken!r}. Give --encoding one such as {', '.join(older)}."
        ) from error
    except UnicodeError as error:
        raise BitpressError(
            f"It is not text in {taken}. Save it as UTF-8, or name its encoding with --encoding."
        ) from error
    if encoding or taken in UNICODE:
        return Decoded(text)
    examples = _example_words(text, taken, older)
    return Decoded(
        text,
        f"It is not saved as Unicode, and was read as {taken}: {', '.join(examples)}. "
        f"If these are misspelt, save it as UTF-8, or give --encoding one of {', '.join(older)}.",
    )


def _example_words(text: str, taken: str, older: Sequence[str]) -> list[str]:
    """Words in which a wrong guess would show: José looks right in most encodings, Muñoz in few."""
    accented = (word[0] for word in re.finditer(r"[^\s,;\"]+", text) if not word[0].isascii())
    word_with: dict[str, str] = {}
    for word in islice(accented, 1000):
        for letter in word:
            if not letter.isascii():
                word_with.setdefault(letter, word[:30])

    def encodings_alike(letter: str) -> int:
        """How many encodings read its byte as this same letter."""
        return sum(letter.encode(taken).decode(other, "replace") == letter for other in older)

    letters = sorted(word_with, key=encodings_alike)
    return list(dict.fromkeys(word_with[letter] for letter in letters))[:5]


def _detect(data: bytes, older: Sequence[str]) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=[*UNICODE, *older], max_bytes=len(data) + 1, compat_names=False
    )
    if found["encoding"] is None:
        raise NothingToRead("It is not text. Save it as UTF-8 text, or as xlsx, docx or PDF.")
    return found["encoding"]
