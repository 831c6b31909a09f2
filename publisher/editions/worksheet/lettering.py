"""Names and codes as drawings, so that sheets which differ only in them are typeset once."""

import re

from publisher.document.faces import Family
from publisher.document.ornaments import Label
from publisher.document.shapes import Group, Member

SMALLEST = 10  # points; a name that needs smaller type is typeset, on two lines
# Latin, Greek and Cyrillic letters stand side by side. Other scripts need shaping.
_NEEDS_NO_SHAPING = re.compile("[ -~\xa1-\u024f\u0384-\u045f\u1e00-\u1eff’]+")


def painted(
    text: str, width: float, largest: float, centred: bool = False, *, family: Family
) -> Group | None:
    """One bold line in a box of this width. None if the text has to be typeset."""
    face = family.bold
    if not _NEEDS_NO_SHAPING.fullmatch(text) or face.lacks(set(text)):
        return None
    size = min(largest, int(2 * width / face.advance(text)) / 2)
    if size < min(SMALLEST, largest):
        return None
    label = Label(text, size, face)
    left = (width - label.width) / 2 if centred else 0
    return Group(width, largest * face.digit_height, [Member(label, left, 0)])
