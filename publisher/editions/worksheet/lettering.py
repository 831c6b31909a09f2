"""Names, codes and a week's title as drawings.

Pages that differ only in their drawings are typeset once, for a whole class and for every week.
"""

import re
from typing import Literal

from publisher.document.fonts import Fonts
from publisher.document.ornaments import Label
from publisher.document.shapes import Group, Member

SMALLEST = 0.7  # of the size asked for; a text that needs smaller type is typeset, on two lines
# Latin, Greek and Cyrillic letters stand side by side. Other scripts need shaping.
_NEEDS_NO_SHAPING = re.compile("[ -~\xa1-\u024f\u0384-\u045f\u1e00-\u1eff’…]+")


def painted(
    fonts: Fonts,
    text: str,
    width: float,
    size: float,
    font: Literal["regular", "bold", "heading"] = "bold",
    align: float = 0,
) -> Group | None:
    """One line in a box of this width, or None if the text has to be typeset.

    `align` is 0 for the left, 0.5 for the middle and 1 for the right.
    """
    face = fonts.heading.bold if font == "heading" else fonts.text.face(font == "bold")
    if not _NEEDS_NO_SHAPING.fullmatch(text) or face.lacks(set(text)):
        return None
    label = Label(text, min(size, int(2 * width / face.advance(text)) / 2), face)
    if label.size < max(SMALLEST * size, 7):
        return None
    return Group(width, size * face.digit_height, [Member(label, align * (width - label.width), 0)])
