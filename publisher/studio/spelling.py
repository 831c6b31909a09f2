"""A recipe that is not in Unicode. The studio saves no guess, so its owner picks the spelling."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from publisher.errors import BitpressError
from publisher.paths import read_file
from publisher.reading.files.encoding import WESTERN, WORDS_SHOWN, UnsureEncoding
from publisher.settings.recipe import recipe_text


class NotUnicode(BitpressError):
    """`spellings` has a few of the recipe's words as each likely encoding gives them."""

    def __init__(self, path: Path, spellings: dict[str, list[str]]) -> None:
        super().__init__(f"{path} does not say how its accents are stored. Open it to settle that.")
        self.spellings = spellings


def unicode_text(path: Path) -> str:
    try:
        text = recipe_text(path)
    except UnsureEncoding as unsure:
        spellings = {each.encoding: list(each.words) for each in unsure.readings}
        raise NotUnicode(path, spellings) from None
    if _is_unicode(read_file(path)):
        return text
    words = [word for word in dict.fromkeys(re.findall(r'[^\s"]+', text)) if not word.isascii()]
    raise NotUnicode(path, {WESTERN: words[:WORDS_SHOWN]})


def _is_unicode(content: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        content.decode()
        return True
    return content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
