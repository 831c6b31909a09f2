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
    content = read_file(path)
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeDecodeError):
        return re.sub(r"\r\n?", "\n", content.decode("utf-16" if is_wide else "utf-8-sig"))
    try:
        words = dict.fromkeys(re.findall(r'[^\s"]+', recipe_text(path)))
        spellings = {WESTERN: [word for word in words if not word.isascii()][:WORDS_SHOWN]}
    except UnsureEncoding as unsure:
        spellings = {each.encoding: list(each.words) for each in unsure.readings}
    raise NotUnicode(path, spellings)
