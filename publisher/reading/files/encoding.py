"""A file's bytes as text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.messages import Message, Option
from publisher.reading.files.source import NothingToRead

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# Western European, Central European, Turkish, Cyrillic and Greek.
WINDOWS = (WESTERN, "cp1250", "cp1254", "cp1251", "cp1253")
SPREADSHEETS = (*WINDOWS, "mac-roman", "cp850")  # as Excel saves CSV for a Mac and for MS-DOS
WORDS_SHOWN = 4

_LETTER, _SMALL = r"[^\W\d_¹²³¼½¾]", "[a-zß-öø-ÿ]"
_SIGN = "[¹³¼¾£¥¢¤¯¦¨¬¸†‡‰ƒˆ˜]"
# What text in another encoding looks like when it is read as Western European.
_MISREAD = re.compile(
    "[ðþýÐÞÝ]"  # Yiðit for Yiğit
    f"|{_LETTER}{_SIGN}|{_SIGN}{_LETTER}"  # Koz³owski for Kozłowski
    f"|{_SMALL}[¿¡‚„‘ŠŒŽŸ]"  # Bo¿ena for Bożena, JosŽ for José
    f"|{_SMALL}[º”]{_SMALL}"  # Bj”rn for Björn
    "|[œŒ](?![uiUI])"  # Wiœniewski for Wiśniewski, but not cœur
    r"|[øØ][íá]|[aeiou][æø]|ì[a-z]|[íá]è|\bÈ[a-z]"  # Jiøí for Jiří, Petroviæ for Petrović
)
# In a name, though not in prose: Pi–eiro for Piñeiro, Fr’as for Frías, LŽon for Léon.
_MISREAD_NAME = re.compile(rf"[^\w\s\x00-\x7f’·“”]|{_SMALL}’{_SMALL}|\wŽ{_SMALL}")


class Spelling(NamedTuple):
    """A few of a file's accented words, as one encoding spells them."""

    encoding: str
    words: tuple[str, ...]


class UnsureEncoding(BitpressError):
    """The user must pick one of the `readings`."""

    def __init__(self, readings: Iterable[Spelling], place: str = "") -> None:
        self.readings = tuple(readings)
        choices = (
            Message("\n  ", Option("encoding", each.encoding), "  ", "; ".join(each.words))
            for each in self.readings
        )
        super().__init__(
            f"{place}: " if place else "",
            "It is not saved as Unicode, so its accents can be read in several ways. Choose the "
            "spelling that is right, or save it as UTF-8.",
            *choices,
        )

    def at(self, place: object) -> "UnsureEncoding":
        """The same question, after the file's name."""
        return UnsureEncoding(self.readings, str(place))


def to_text(data: bytes, encoding: str | None = None) -> tuple[str, Message | None]:
    """For a file that is only checked: its text, and a warning if the encoding is a guess."""
    taken = encoding or _likely(data, WINDOWS)[0]
    text = _decode(data, taken)
    if encoding or taken in UNICODE:
        return text, None
    examples = ", ".join(_decode(word, taken) for word in _telling_words(data, WINDOWS))
    warning = Message(
        f"It is not saved as Unicode, and was read as {taken}: {examples}. If these are misspelt, "
        "save it as UTF-8, or give ",
        Option("encoding"),
        f" one of {', '.join(WINDOWS)}.",
    )
    return text, warning


def printed_text(data: bytes, encoding: str | None = None, older: Sequence[str] = WINDOWS) -> str:
    """For text that will be printed. The only guess that is trusted is Western European."""
    if encoding:
        return _decode(data, encoding)
    likely = _likely(data, older)
    text = _decode(data, likely[0])
    if likely[0] in UNICODE:
        return text
    western = data.decode(WESTERN, "replace")
    if _MISREAD.search(western):
        raise UnsureEncoding(_readings(data, [*likely, *older]))
    if text != western:
        raise UnsureEncoding(_readings(data, [WESTERN, *likely, *older]))
    return text


def refuse_misread_names(data: bytes, names: Iterable[str]) -> None:
    """A closer look at the names in a list that `printed_text` has read."""
    odd = (word for name in names for word in name.split() if _MISREAD_NAME.search(word))
    # A file holds a word's Western European bytes only if that encoding was guessed.
    if any(word.encode(WESTERN, "replace") in data for word in odd):
        raise UnsureEncoding(_readings(data, SPREADSHEETS))


def _likely(data: bytes, older: Sequence[str]) -> list[str]:
    """The encodings that the bytes may be in, the likeliest first."""
    import chardet

    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=[*UNICODE, *older],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if found[0]["encoding"] is None:
        raise NothingToRead("It is not text. Save it as UTF-8 text, or as xlsx, docx or PDF.")
    return [each["encoding"] for each in found if each["encoding"]]


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise BitpressError(
            f"There is no encoding {encoding!r}. Give ",
            Option("encoding"),
            f" one such as {', '.join(WINDOWS)}.",
        ) from error
    except UnicodeError as error:
        raise BitpressError(
            f"It is not text in {encoding}. Save it as UTF-8, or name its encoding with ",
            Option("encoding"),
            ".",
        ) from error


def _readings(data: bytes, encodings: Sequence[str]) -> Iterator[Spelling]:
    """One for each spelling that the encodings give."""
    older = [name for name in dict.fromkeys(encodings) if name in SPREADSHEETS]
    words, texts = _telling_words(data, older), set()
    for encoding in older:
        with suppress(UnicodeError):
            if (text := data.decode(encoding)) not in texts:
                texts.add(text)
                yield Spelling(encoding, tuple(word.decode(encoding) for word in words))


def _telling_words(data: bytes, encodings: Sequence[str]) -> list[bytes]:
    """The words on which the encodings disagree most: Muñoz before José."""
    words = (found[0] for found in re.finditer(rb'[^\s,;"<>=]+', data) if not found[0].isascii())
    word_with: dict[int, bytes] = {}
    for word in islice(words, 1000):
        for byte in word:
            word_with.setdefault(byte, word[:30])

    def spellings(byte: int) -> int:
        return len({bytes([byte]).decode(encoding, "replace") for encoding in encodings})

    telling = sorted((byte for byte in word_with if byte > 127), key=spellings, reverse=True)
    return list(dict.fromkeys(word_with[byte] for byte in telling))[:WORDS_SHOWN]
