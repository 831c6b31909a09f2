"""What the words beside a grid say of it: name, number, size, rules, and whether it answers."""

import re
from collections.abc import Sequence

from publisher.reading.pieces import Caption, RawGrid, Size

LONGEST_HEADING = 12  # words
NEAREST = 4  # captions above a grid that may be about it

ANSWER = re.compile(
    r"\b(?:solutions?|answers?|solved|l(?:ö|oe|o)sung(?:en)?|oplossing(?:en)?|antwoord(?:en)?"
    r"|soluci(?:ón|on|ones)|respuestas?|réponses?|corrigés?)(?![^\W\d_])",
    re.I,
)
EARLIER = re.compile(r"\b(?:previous|yesterday|last|vorige?\w?|letzte\w?|précédent|anterior)", re.I)
LEVEL_LINE = re.compile(
    r"\W*(?:level|difficulty|grade)\b|\W*(?:\w+ )?(?:easy|medium|hard|expert)\W*$", re.I
)
BARE_SIZE = re.compile(r"(\d{1,2})(?:(?:\s*[x×X*,;]\s*|\s+)(\d{1,2}))?", re.A)

_LEADING_SIGNS = re.compile(r"^(?:#+(?!\d)|//)?[\s%*=_-]*")
_SIZE = re.compile(r"(?<![\d.])(\d{1,2})\s?[x×X]\s?(\d{1,2})(?!\d|\.\d|\s?(?:in|cm|mm)\b)", re.A)
_ID = re.compile(r"\b\d{1,2}x\d{1,2}-[a-z]+(?:-[a-z0-9]+)*-\d+\b", re.A)
_NO_RULE3 = re.compile(r"\b(?:no|without)[ -]?rule ?3|rule ?3\W{1,3}(?:off|false|no)\b", re.I)
_ODD = re.compile(r"(?:\bodd\W{1,3}|(?<=\w)-(?=either-))(either|extra-one)", re.I)
_OTHER_NUMBERS = re.compile(
    r"(?:rule|page|p\.|level|difficulty|score|size)\W{0,2}\d+"
    r"|\d+[-./]\d+[-./]\d+|\d+:\d\d|\d+ \w+s\b",  # a date, a time, or "12 puzzles"
    re.I,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)", re.A)
NUMBERED = re.compile(
    r"(?:puzzle|solution|answer|grid|\bn[or]\.?|#)\s*(\d{1,9})(?!\d)", re.I | re.A
)


def is_heading(text: str) -> bool:
    """Short, and no sentence."""
    words = text.count(" ") + 1
    return len(text) <= 120 and words <= (
        4 if text.endswith((".", ",", "?", "!")) else LONGEST_HEADING
    )


def tidy(text: str) -> str:
    """Without the signs of a comment, of Markdown, or of a table's empty cells."""
    text = " ".join(text[:400].split()).strip(' ,;|"').rstrip(" *=_:#-")
    return _LEADING_SIGNS.sub("", text, count=1)


def stated_size(text: str) -> Size | None:
    sizes = {(int(width), int(height)) for width, height in _SIZE.findall(text)}
    return sizes.pop() if len(sizes) == 1 else None


def number_in(text: str) -> int | None:
    text = _SIZE.sub("", _ID.sub("", text))
    if found := NUMBERED.search(text):
        return int(found[1])
    found = _NUMBER.search(_OTHER_NUMBERS.sub("", text))
    return int(found[0]) if found else None


def describe(drawing: RawGrid, captions: Sequence[Caption]) -> None:
    """Fill in from the captions above a drawing what its reader did not know."""
    near = [c for c in reversed(captions[-NEAREST:]) if is_heading(c.text)]
    if not near:
        return
    texts = [c.text for c in near if not (c.states_size and BARE_SIZE.fullmatch(c.text))]
    titles = [text for text in texts if not LEVEL_LINE.match(text)] or texts
    numbered = next(((t, n) for t in titles if (n := number_in(t)) is not None), None)
    if drawing.name is None and titles:
        drawing.name = numbered[0] if numbered else titles[0]
    if drawing.number is None and numbered:
        drawing.number = numbered[1]
    drawing.labels = (*texts, *drawing.labels)
    if near[0].states_size and near[0] == captions[-1]:
        bare = BARE_SIZE.fullmatch(near[0].text)
        stated = (int(bare[1]), int(bare[2])) if bare and bare[2] else stated_size(near[0].text)
        drawing.size = drawing.size or stated
    said = "\n".join(texts)
    if drawing.rule3 is None and _NO_RULE3.search(said):
        drawing.rule3 = False
    if drawing.odd is None and (odd := _ODD.search(said)):
        drawing.odd = "either" if odd[1].lower() == "either" else "extra-one"
    if drawing.id is None and (id := _ID.search(said)):
        drawing.id = id[0]
